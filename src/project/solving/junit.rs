//! Verdicts as JUnit XML, for a studio's continuous integration.

use std::fmt;
use std::path::Path;

use crate::base::diagnostic::{Error, printable};
use crate::base::output;
use crate::project::Verdict;

const OPENING: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"levelboard\">\n";

struct Case {
    name: String,
    /// A case that does not pass has the tag `failure` or `error`, and a message.
    trouble: Option<(&'static str, String)>,
}

/// The result is safe between tags, and in an attribute in double quotes.
fn escaped(text: &str) -> String {
    maud::html! { (printable(text)) }.into_string()
}

/// What is left open is an error, and never a pass.
fn case(name: &str, holds: Option<bool>, detail: impl FnOnce() -> String) -> Case {
    let trouble = match holds {
        Some(true) => None,
        Some(false) => Some(("failure", detail())),
        None => Some(("error", "It could not be decided.".to_owned())),
    };
    Case { name: name.to_owned(), trouble }
}

fn cases(verdict: &Verdict) -> Vec<Case> {
    let solvable = case("It can be won.", verdict.solvable, || fmt::from_fn(|f| verdict.write_failure(f)).to_string());
    let has_fault = verdict.soft_locks.iter().any(|lock| !lock.accepted);
    let is_clear =
        (has_fault || verdict.has_all_soft_locks).then_some(!has_fault).filter(|_| verdict.assumes.is_empty());
    let soft_locks = case("It has no soft-lock that it does not accept.", is_clear, || {
        fmt::from_fn(|f| verdict.write_soft_locks(f)).to_string()
    });
    let expectations = verdict.expectations.iter().map(|one| case(&one.text, one.holds, || one.to_string()));
    let cases = (!verdict.is_meant_unsolvable).then_some(solvable).into_iter().chain([soft_locks]).chain(expectations);
    if verdict.open_questions.is_empty() {
        return cases.collect();
    }
    let questions = verdict.open_questions.iter().map(|one| {
        let guess = one.guess.as_ref().map(|guess| format!(" Guess: {guess}")).unwrap_or_default();
        Case { name: one.question.clone(), trouble: Some(("error", format!("The question is open.{guess}"))) }
    });
    questions.chain(cases.map(as_guessed)).collect()
}

fn as_guessed(Case { name, trouble }: Case) -> Case {
    let detail = match trouble {
        None => "It holds if the guesses are right.".to_owned(),
        Some(("failure", detail)) => format!("It fails if the guesses are right.\n{detail}"),
        Some((_, detail)) => detail,
    };
    Case { name, trouble: Some(("error", detail)) }
}

/// Writes a test suite for each level, under the name given with it. A level that could not be read is an error.
/// Only an earlier report is replaced.
pub fn write_junit<'a>(
    path: impl AsRef<Path>,
    levels: impl IntoIterator<Item = (&'a str, &'a Result<Verdict, Error>)>,
) -> Result<(), Error> {
    output::require_replaceable(path.as_ref(), |text| text.lines().take(2).eq(OPENING.lines()))?;
    let mut xml = OPENING.to_owned();
    for (level, result) in levels {
        let unread = |error: &Error| {
            vec![Case { name: "It can be read.".to_owned(), trouble: Some(("error", error.to_string())) }]
        };
        let (level, cases) = (escaped(level), result.as_ref().map_or_else(unread, cases));
        let [failures, errors] = ["failure", "error"]
            .map(|tag| cases.iter().filter(|case| case.trouble.as_ref().is_some_and(|one| one.0 == tag)).count());
        xml += &format!(
            "  <testsuite name=\"{level}\" tests=\"{}\" failures=\"{failures}\" errors=\"{errors}\">\n",
            cases.len()
        );
        for Case { name, trouble } in cases {
            let trouble = trouble.map(|(tag, detail)| {
                let lines = Vec::from_iter(detail.trim().lines().map(escaped));
                format!("<{tag} message=\"{}\">{}</{tag}>", lines.first().map_or("", String::as_str), lines.join("\n"))
            });
            xml += &format!(
                "    <testcase classname=\"{level}\" name=\"{}\">{}</testcase>\n",
                escaped(&name),
                trouble.unwrap_or_default()
            );
        }
        xml += "  </testsuite>\n";
    }
    xml += "</testsuites>\n";
    output::replace_with_bytes(path.as_ref(), xml.as_bytes())
}

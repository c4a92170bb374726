//! One part of the questionnaire as a form, and that form read back.
//!
//! Fields go by the numbers of questions and options, since an id might hint at its answer.

use super::Pages;
use crate::base::markup::escaped;
use crate::study::collect::participants::{Answers, Draft};
use crate::study::collect::{Item, Kind, Questionnaire, SCALE};

const MAX_CHARACTERS: usize = 4000;

pub(in crate::study::collect) struct Questions<'a> {
    questionnaire: &'a Questionnaire,
    part: usize,
}

/// Why a part comes back to its sender.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::study::collect) enum Refusal {
    Faults,
    /// The form had answers that another tab has since changed.
    Outdated,
}

impl<'a> Questions<'a> {
    pub fn of(questionnaire: &'a Questionnaire, part: usize) -> Option<Self> {
        (part < questionnaire.parts.len()).then_some(Self { questionnaire, part })
    }

    fn numbered(&self) -> impl Iterator<Item = (usize, &'a Item)> {
        let parts = &self.questionnaire.parts;
        let before: usize = parts[..self.part].iter().map(|part| part.questions.len()).sum();
        (before + 1..).zip(&parts[self.part].questions)
    }

    /// What was filled in, right or wrong. `None` if the form is that of another part.
    pub fn read(&self, fields: &[(String, String)]) -> Option<Draft> {
        let values = |name: String| fields.iter().filter(move |field| field.0 == name).map(|field| field.1.as_str());
        values("part".to_owned()).next().filter(|part| part.parse() == Ok(self.part + 1))?;
        let given = |(number, item): (usize, &Item)| {
            let values = Vec::from_iter(values(format!("q{number}")));
            let answers = match item.kind {
                Kind::Number | Kind::Text => values.first().map(|text| tidied(text)).into_iter().collect(),
                _ => {
                    let is_chosen = |number: &usize| values.contains(&number.to_string().as_str());
                    Vec::from_iter((1..).zip(offered(item)).filter(|(at, _)| is_chosen(at)).map(|(_, answer)| answer))
                }
            };
            (item.id.clone(), answers.into_iter().filter(|answer| !answer.is_empty()).collect())
        };
        let changed_at = |(number, item): (usize, &Item)| {
            Some((item.id.clone(), values(format!("t{number}")).next()?.parse().ok()?))
        };
        let (answers, changed_at) = (self.numbered().map(given), self.numbered().filter_map(changed_at));
        Some(Draft { answers: answers.collect(), changed_at: changed_at.collect() })
    }

    pub fn accepts(&self, answers: &Answers) -> bool {
        self.numbered().all(|(_, item)| fault(item, given(answers, item)).is_none())
    }

    pub fn page(&self, tag: &str, draft: &Draft, refusal: Option<Refusal>) -> String {
        let (mut questions, mut faults) = (String::new(), String::new());
        if refusal == Some(Refusal::Outdated) {
            faults += "<li>You changed some answers in another tab. They are now shown here. Please check them.</li>";
        }
        for (number, item) in self.numbered() {
            let (given, changed_at) = (given(&draft.answers, item), draft.changed_at.get(&item.id));
            let fault = fault(item, given).filter(|_| refusal.is_some());
            questions += &question(number, item, given, changed_at.copied().unwrap_or(0), fault);
            faults.extend(fault.map(|fault| format!("<li><a href=\"#q{number}\">Question {number}</a>: {fault}</li>")));
        }
        if !faults.is_empty() {
            faults = format!(include_str!("faults.html"), faults = faults);
        }
        let (part, parts) = (self.part + 1, self.questionnaire.parts.len());
        let body = format!(
            include_str!("part.html"),
            tag = tag,
            part = part,
            parts = parts,
            faults = faults,
            questions = questions,
            label = if part == parts { "Finish" } else { "Next part" }
        );
        let title = self.questionnaire.parts[self.part].title.trim();
        let pages = Pages { questionnaire: self.questionnaire, tag };
        pages.page(
            &format!("part {part}"),
            if title.is_empty() { "Questions" } else { title },
            &(body + &pages.leaving()),
        )
    }
}

fn given<'a>(answers: &'a Answers, item: &Item) -> &'a [String] {
    answers.get(&item.id).map_or(&[], Vec::as_slice)
}

/// The answers that can be ticked, as they are stored.
fn offered(item: &Item) -> Vec<String> {
    match item.kind {
        Kind::Scale => (1..=SCALE.len()).map(|point| point.to_string()).collect(),
        _ => item.kind.options().to_vec(),
    }
}

/// Keeps enough of a text that is too long for its writer to shorten it.
fn tidied(text: &str) -> String {
    let kept = text.chars().filter(|&c| !c.is_control() || matches!(c, '\n' | '\t')).take(2 * MAX_CHARACTERS);
    String::from_iter(kept).trim().to_owned()
}

fn fault(item: &Item, given: &[String]) -> Option<&'static str> {
    match (&item.kind, given) {
        (_, []) => (!item.is_optional).then_some("Please answer this question."),
        (Kind::Choice(_) | Kind::Scale, [_, _, ..]) => Some("Please choose one answer."),
        (Kind::Number, [text]) if !text.parse().is_ok_and(f64::is_finite) => Some("Please give a number in digits."),
        (_, [text]) if text.chars().count() > MAX_CHARACTERS => Some("Please shorten this answer."),
        _ => None,
    }
}

fn question(number: usize, item: &Item, given: &[String], changed_at: i64, fault: Option<&str>) -> String {
    let marks = format!("class=\"question\" data-number=\"{number}\" data-changed=\"{changed_at}\"");
    let remark = match (&item.kind, item.is_optional) {
        (Kind::Choices(_), true) => " <small>Optional. Choose all that apply.</small>",
        (Kind::Choices(_), false) => " <small>Choose all that apply.</small>",
        (_, true) => " <small>Optional.</small>",
        (_, false) => "",
    };
    // Within the label, a screen reader says the fault along with the question.
    let fault = fault.map(|fault| format!(" <strong>{fault}</strong>")).unwrap_or_default();
    let label = format!("{number}. <bdi>{}</bdi>{remark}{fault}", escaped(&item.text));
    // On a checkbox, `required` would ask for that very one.
    let is_required = !item.is_optional && !matches!(item.kind, Kind::Choices(_));
    let field = format!("name=\"q{number}\"{}", if is_required { " required" } else { "" });
    let typed = Vec::from_iter(given.iter().flat_map(|text| text.lines()).map(escaped)).join("\n");
    let tick = |(at, answer): (usize, &String)| {
        let (input, words) = match item.kind {
            Kind::Scale => ("radio", format!("<b>{answer}</b> {}", SCALE[at])),
            Kind::Choices(_) => ("checkbox", escaped(answer)),
            _ => ("radio", escaped(answer)),
        };
        let (value, checked) = (at + 1, if given.contains(answer) { " checked" } else { "" });
        format!("<label><input type=\"{input}\" {field} value=\"{value}\"{checked}><span>{words}</span></label>\n")
    };
    let control = match item.kind {
        Kind::Number => format!("<input type=\"number\" step=\"any\" id=\"q{number}\" {field} value=\"{typed}\">"),
        Kind::Text => format!(
            "<textarea id=\"q{number}\" {field} rows=\"3\" maxlength=\"{MAX_CHARACTERS}\" dir=\"auto\">\
             {typed}</textarea>"
        ),
        _ => {
            let (kind, ticks) = (item.kind.word(), String::from_iter(offered(item).iter().enumerate().map(tick)));
            return format!(
                "<fieldset {marks} id=\"q{number}\"><legend>{label}</legend>\n\
                 <div class=\"options {kind}\">\n{ticks}</div></fieldset>\n"
            );
        }
    };
    format!("<div {marks}><label for=\"q{number}\">{label}</label>\n{control}</div>\n")
}

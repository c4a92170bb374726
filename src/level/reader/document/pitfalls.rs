//! Notices valid YAML that seldom says what was meant: text that a comment cuts short, and a key left blank.

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::yaml::{Node, Value, keyword};

const TEXT_KEYS: [&str; 7] = ["title", "revision", "label", "says", "narrates", "thwarted", "caption"];
/// A rule that lacks one of these keys is still valid, but means something else.
const RULE_KEYS: [&str; 8] = ["needs", "when", "if", "where", "effects", "then", "kind", "patrol"];
const PLACE_KEYS: [&str; 3] = ["in", "held-by", "patrol"];
/// Down to this depth, the keys are the top ones and the designer's names.
const DEPTH_OF_NAMES: usize = 1;

pub(super) fn warn_of_pitfalls(root: &Node, report: &mut Report) {
    look_through(root, 0, false, report);
}

/// With `are_lines`, the keys are speakers, and every value is text.
fn look_through(node: &Node, depth: usize, are_lines: bool, report: &mut Report) {
    let entries = match &node.value {
        Value::Scalar { .. } => return,
        Value::List(items) => return items.iter().for_each(|item| look_through(item, depth + 1, are_lines, report)),
        Value::Map(entries) => entries,
    };
    let word = |key: &Node| keyword(key.text().unwrap_or_default());
    let has_place = || entries.iter().any(|(key, value)| PLACE_KEYS.contains(&word(key).as_str()) && !value.is_null());
    for (key, value) in entries.iter() {
        let word = word(key);
        let is_one_of = |keys: &[&str]| keys.contains(&word.as_str());
        if word.starts_with("x-") || report.is_long() {
            continue;
        } else if are_lines || is_one_of(&TEXT_KEYS) {
            cut_short(key, value).into_iter().for_each(|warning| report.add(warning));
        } else if depth > DEPTH_OF_NAMES
            && is_blank(key, value)
            && (is_one_of(&RULE_KEYS) || is_one_of(&PLACE_KEYS) && !has_place())
        {
            let warning = Diagnostic::warning(format!("`{word}` is left blank, and so says nothing")).at(&key.span);
            report.add(warning.hint(format!("fill it in, or write `{word}: ~` if that is meant")));
        }
        look_through(value, depth + 1, word == "lines" && depth > DEPTH_OF_NAMES, report);
    }
}

/// Returns what follows a key's colon on its line.
fn after_colon(key: &Node) -> &str {
    key.span.rest_of_line().trim_start().trim_start_matches(':').trim_start()
}

fn is_blank(key: &Node, value: &Node) -> bool {
    value.is_null() && after_colon(key).chars().next().is_none_or(|next| matches!(next, ',' | '}' | '#'))
}

/// People put a space after the `#` of a comment, and none in `key #2`.
fn cut_short(key: &Node, value: &Node) -> Option<Diagnostic> {
    let is_quoted = value.span.text().starts_with(['"', '\'']);
    let (rest, span) = match value.value {
        _ if is_blank(key, value) => (after_colon(key), &key.span),
        Value::Scalar { .. } if !is_quoted => (value.span.rest_of_line().strip_prefix(' ')?, &value.span),
        _ => return None,
    };
    let lost = rest.strip_prefix('#').filter(|lost| lost.starts_with(|next: char| !next.is_whitespace()))?;
    let warning = Diagnostic::warning(format!("`#{}` is read as a comment, and left out of the text", lost.trim_end()));
    Some(warning.at(span).hint("put the whole text between double quotes, or a space after the `#` of a comment"))
}

//! Writes values as the shipped levels have them: on one line where they fit.

use serde_json::Value as Json;

/// A longer collection gets a line for each of its parts.
const MAX_LINE_WIDTH: usize = 96;

/// Writes a text, in quotes only where it needs them.
pub(crate) fn scalar(text: &str) -> String {
    let is_plain = text.starts_with(char::is_alphanumeric)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_.'!/()=<>+".contains(c))
        && !["null", "Null", "NULL"].contains(&text);
    if is_plain || text.parse().is_ok_and(f64::is_finite) { text.to_owned() } else { quoted(text) }
}

pub(crate) fn quoted(text: &str) -> String {
    let escaped = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".to_owned(),
        _ if needs_escape(c) => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    };
    format!("\"{}\"", String::from_iter(text.chars().map(escaped)))
}

/// Returns whether YAML forbids the character, or our reader would drop or change it.
pub(crate) fn needs_escape(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{a0}' | '\u{200b}' | '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub(crate) fn in_flow(value: &Json) -> String {
    match value {
        Json::String(text) => scalar(text),
        Json::Array(items) => format!("[{}]", Vec::from_iter(items.iter().map(in_flow)).join(", ")),
        Json::Object(entries) => {
            let entries = entries.iter().map(|(key, value)| format!("{}: {}", scalar(key), in_flow(value)));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
        Json::Null | Json::Bool(_) | Json::Number(_) => value.to_string(),
    }
}

/// Returns what follows the colon of a key that stands at `column`. A section of a file always gets lines of its own.
pub(crate) fn after_key(value: &Json, column: usize) -> String {
    let (flow, lead) = (in_flow(value), format!("\n{}", " ".repeat(column + 2)));
    let is_long = column == 0 || column + flow.len() > MAX_LINE_WIDTH;
    match value {
        Json::Object(entries) if is_long && !entries.is_empty() => entries
            .iter()
            .map(|(key, value)| format!("{lead}{}:{}", scalar(key), after_key(value, column + 2)))
            .collect(),
        Json::Array(items) if is_long && !items.is_empty() => {
            items.iter().map(|item| format!("{lead}-{}", after_dash(item, column + 2))).collect()
        }
        _ => format!(" {flow}"),
    }
}

fn after_dash(item: &Json, column: usize) -> String {
    if item.is_object() { format!(" {}", after_key(item, column).trim_start()) } else { format!(" {}", in_flow(item)) }
}

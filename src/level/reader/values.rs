//! Reads the plain values that many sections of a level share: names, costs and times.

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{fold, is_name};
use crate::base::yaml::{Fields, Node};

const DEFAULT_SECONDS: u32 = 4;
/// No time in a story may be longer than a day.
pub(super) const MAX_SECONDS: i32 = 86_400;

pub(super) fn name_of(node: &Node) -> Result<&str, Diagnostic> {
    let text = node.text().map_err(|_| node.expected("a name"))?;
    if is_name(text) {
        return Ok(text);
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let example = if words.is_empty() { "guard-room".to_owned() } else { words.join("-") };
    Err(node
        .expected("a name")
        .hint(format!("a name is one word of letters, digits, `-` and `_`, such as `{example}`")))
}

/// Returns the name, key and value of each entry of a section, and reports those whose key is no name.
pub(super) fn named_entries<'a>(section: Option<&'a Node>, report: &mut Report) -> Vec<(&'a str, &'a Node, &'a Node)> {
    let entries = section.and_then(|node| report.take(node.entries())).unwrap_or_default();
    entries.iter().filter_map(|(key, value)| Some((report.take(name_of(key))?, key, value))).collect()
}

pub(super) fn folded_names(nodes: &[Node], report: &mut Report) -> Vec<String> {
    nodes.iter().filter_map(|node| report.take(name_of(node))).map(fold).collect()
}

pub(super) fn cost(fields: &Fields, report: &mut Report) -> u32 {
    let read = |node: &Node| {
        u32::try_from(node.integer()?).map_err(|_| node.expected("a cost of 0 or more").hint("0 makes a step free"))
    };
    fields.value("cost", read, report).unwrap_or(1)
}

pub(super) fn seconds(fields: &Fields, key: &str, report: &mut Report) -> Option<u32> {
    fields.value(key, |node| node.whole(1..=MAX_SECONDS), report).map(i32::unsigned_abs)
}

/// Returns how many seconds an action or a walk takes in a story.
pub(super) fn duration(fields: &Fields, report: &mut Report) -> u32 {
    seconds(fields, "takes", report).unwrap_or(DEFAULT_SECONDS)
}

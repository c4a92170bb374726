//! Lays a level over the files that it includes, giving one tree.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::name::fold;
use crate::base::yaml::edit::plain;
use crate::base::yaml::write::in_flow;
use crate::base::yaml::{Node, Value, keyword};

/// Every file adds to these sections.
const LISTS: [&str; 7] = ["doors", "facts", "every-step", "off-turn", "fail", "optional", "open-questions"];
/// In these sections, `name: off` takes an entry away.
const RULES: [&str; 3] = ["actions", "reactions", "styles"];
const NAMED: [&str; 10] =
    ["kinds", "rooms", "cast", "things", "numbers", "counted", "entails", "door-needs", "approaches", "pins"];
/// The keys of these sections are the format's own, so any file may set one again.
const SETTINGS: [&str; 3] = ["film", "story", "expect"];

/// A layer holds the top keys of one file.
pub(super) struct Layer {
    pub sections: Vec<(&'static str, Node)>,
    /// The file includes these layers, directly or by way of others.
    pub builds_on: BTreeSet<usize>,
    pub span: Span,
}

/// Merges the layers into one tree. The last layer is the level's own.
pub(super) fn flatten(layers: &[Layer], report: &mut Report) -> Option<Node> {
    let span = &layers.last()?.span;
    let keys = BTreeSet::from_iter(layers.iter().flat_map(|layer| &layer.sections).map(|(key, _)| *key));
    let section = |key: &'static str| {
        let parts = layers.iter().enumerate().flat_map(|(index, layer)| {
            layer.sections.iter().filter(|(own, _)| *own == key).map(move |(_, node)| (index, node))
        });
        let parts = Vec::from_iter(parts);
        let last = parts.iter().rfind(|(_, node)| !node.is_null()).or(parts.last())?.1;
        let value = match key {
            _ if parts.len() == 1 => last.value.clone(),
            _ if LISTS.contains(&key) => {
                Value::List(parts.iter().flat_map(|(_, node)| node.items()).cloned().collect())
            }
            "on-patrol" => {
                let is_replaced = |layer: &usize| {
                    parts.iter().any(|(other, node)| !node.is_null() && layers[*other].builds_on.contains(layer))
                };
                let kept = parts.iter().filter(|(layer, _)| !is_replaced(layer));
                Value::List(kept.flat_map(|(_, node)| node.items()).cloned().collect())
            }
            _ if [&RULES[..], &NAMED, &SETTINGS].concat().contains(&key) => entries(key, &parts, layers, report),
            _ => last.value.clone(),
        };
        let key = Node { value: Value::Scalar { text: key.into(), is_null: false }, span: span.clone() };
        Some((key, Node { value, span: last.span.clone() }))
    };
    Some(Node { value: Value::Map(keys.into_iter().filter_map(section).collect()), span: span.clone() })
}

/// A changed entry keeps its place, as the order of reactions matters.
fn entries(section: &str, parts: &[(usize, &Node)], layers: &[Layer], report: &mut Report) -> Value {
    let mut all: Vec<Option<(Node, Node)>> = Vec::new();
    // Each name maps to its place, and to the layer, key and value that last wrote it.
    let mut written: FxHashMap<String, (usize, usize, &Node, &Node)> = FxHashMap::default();
    let (has_rules, has_settings) = (RULES.contains(&section), SETTINGS.contains(&section));
    for &(layer, node) in parts {
        for (key, value) in report.take(node.entries()).unwrap_or_default() {
            let (name, is_off) = (key.text().unwrap_or_default(), has_rules && value.flag().is_ok_and(|is_on| !is_on));
            let folded = if has_settings { keyword(name) } else { fold(name) };
            let place = written.get(&folded).map_or(all.len(), |&(place, ..)| place);
            all.resize(all.len().max(place + 1), None);
            let known = || all.iter().flatten().filter_map(|(key, _)| key.text().ok());
            let may_differ = has_settings && matches!(value.value, Value::Map(_)) && section != "expect";
            let fault = match written.insert(folded, (place, layer, key, value)) {
                Some((_, earlier, old_key, old))
                    if !(may_differ || layers[layer].builds_on.contains(&earlier) || say_the_same(old, value)) =>
                {
                    Some(written_twice(name, &old_key.span, &key.span))
                }
                None if is_off => {
                    Some(Diagnostic::error(format!("nothing that is included has `{name}`")).suggest(name, known()))
                }
                _ if section == "actions" && !is_off && all[place].is_none() && !is_an_action(value) => {
                    Some(no_action_to_change(name).suggest(name, known()))
                }
                _ => None,
            };
            fault.into_iter().for_each(|error| report.add(error.at(&key.span)));
            let joined = all[place].take().map_or_else(|| value.clone(), |(_, old)| changed(&old, value));
            all[place] = (!is_off).then(|| (key.clone(), joined));
        }
    }
    Value::Map(all.into_iter().flatten().collect())
}

fn written_twice(name: &str, first: &Span, again: &Span) -> Diagnostic {
    Diagnostic::error(format!("`{name}` is also at {}", first.seen_from(again)))
        .hint("rename one of the two, or have this file include the other, to change its entry")
}

fn no_action_to_change(name: &str) -> Diagnostic {
    Diagnostic::error(format!("there is no action `{name}` to change")).hint("a new action needs `with` or `effects`")
}

/// Returns whether an entry is a whole action, and not just a change to one.
fn is_an_action(value: &Node) -> bool {
    let is_its_own =
        |(key, _): &(Node, Node)| matches!(keyword(key.text().unwrap_or_default()).as_str(), "with" | "effects");
    value.entries().map_or(true, |keys| keys.iter().any(is_its_own))
}

/// Compares two values whatever their layout and comments. The order of keys counts, as that of parameters matters.
fn say_the_same(one: &Node, other: &Node) -> bool {
    in_flow(&plain(one)) == in_flow(&plain(other))
}

/// An entry with parameters of its own is a new one. Any other changes only the keys that it has.
fn changed(old: &Node, new: &Node) -> Node {
    let word = |(key, _): &(Node, Node)| keyword(key.text().unwrap_or_default());
    match (&old.value, &new.value) {
        (Value::Map(_), _) if new.is_null() => old.clone(),
        (Value::Map(old_keys), Value::Map(new_keys)) => {
            let written = BTreeSet::from_iter(new_keys.iter().map(word));
            let kept = old_keys.iter().filter(|entry| !written.contains("with") && !written.contains(&word(entry)));
            Node { value: Value::Map(kept.chain(new_keys.iter()).cloned().collect()), span: new.span.clone() }
        }
        _ => new.clone(),
    }
}

//! Changes what a YAML text says, and as little else as can be: its comments and its layout stay.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Plain};

use super::write::{after_key, in_flow, scalar};
use super::{Node, Value, keyword, parse};
use crate::diagnostic::{Diagnostic, Error, Report, Source};

/// `change` gets what the text says, with every scalar as a string. `name` stands for the file in messages.
pub(crate) fn edited(
    name: &str,
    text: &str,
    change: impl FnOnce(&mut Plain) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut text = if text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let mut root = tree(name, &text)?;
    let (mut wanted, mut seen) = (plain(&root), FxHashSet::default());
    change(&mut wanted)?;
    // Each splice is checked by reading the text again. One in an anchor changes its aliases too, and never settles.
    while let Some(splice) = (Text(&text)).first_difference(&root, Slot::Root, &wanted) {
        let tangled = || {
            let error = Diagnostic::error(format!("{name} cannot be changed here without changing more"));
            error.at(&splice.old.span).hint("make this change in your editor, or write out the anchors and aliases")
        };
        text = splice.applied(&text);
        seen.insert(siphasher::sip::SipHasher13::new().hash(text.as_bytes())).then_some(()).ok_or_else(tangled)?;
        (seen.len() < MOST_SPLICES).then_some(()).ok_or_else(tangled)?;
        root = tree(name, &text).map_err(|_| tangled())?;
    }
    Ok(text)
}

const MOST_SPLICES: usize = 2000;
const LOOK_AHEAD: usize = 32;

/// The value under `key`, in whatever spelling. It is added if it is missing.
pub(crate) fn entry<'p>(map: &'p mut Plain, key: &str) -> &'p mut Plain {
    let own = map.as_object().and_then(|map| map.keys().find(|own| keyword(own) == keyword(key)).cloned());
    if !map.is_object() {
        *map = Plain::Object(Map::new());
    }
    &mut map[own.as_deref().unwrap_or(key)]
}

pub(crate) fn remove_entry(map: &mut Plain, key: &str) {
    map.as_object_mut().into_iter().for_each(|map| map.retain(|own, _| keyword(own) != keyword(key)));
}

/// Makes a list of one item that stands alone, or of nothing.
pub(crate) fn list(value: &mut Plain) -> &mut Vec<Plain> {
    if !value.is_array() {
        *value = Plain::Array(Vec::from_iter(Some(value.take()).filter(|one| !is_empty(one))));
    }
    value.as_array_mut().expect("it is a list")
}

fn tree(name: &str, text: &str) -> Result<Node, Error> {
    let (source, mut report) = (Source::new(name, text), Report::default());
    let root = parse(&source, &mut report);
    report.finish()?;
    Ok(root.ok_or_else(|| Diagnostic::error(format!("{name} is empty")))?)
}

pub(crate) fn plain(node: &Node) -> Plain {
    match &node.value {
        Value::Scalar { is_null: true, .. } => Plain::Null,
        Value::Scalar { text, .. } => Plain::from(&**text),
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Map(entries) => entries.iter().map(|(key, value)| (key_of(key), plain(value))).collect(),
    }
}

fn key_of(key: &Node) -> &str {
    key.text().unwrap_or_default()
}

fn is_empty(value: &Plain) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}

/// Where a node stands.
#[derive(Clone, Copy)]
enum Slot<'n> {
    Root,
    Item,
    Under { key: &'n Node, is_in_flow: bool },
}

struct Splice {
    range: Range<usize>,
    text: String,
    /// The node that it is within.
    old: Node,
}

impl Splice {
    /// The comments of what it takes out are kept, on lines of their own above it.
    fn applied(&self, text: &str) -> String {
        let (start, indent) =
            (Text(text).line_start(self.range.start), " ".repeat(Text(text).indent(self.range.start)));
        let is_comment = |&at: &usize| text[..at].ends_with(char::is_whitespace) && !is_in_scalar(&self.old, at);
        let (mut comments, mut from) = (String::new(), self.range.start);
        while let Some(at) = text[from..self.range.end].match_indices('#').map(|(at, _)| from + at).find(is_comment) {
            comments += &format!("{indent}{}\n", &text[at..Text(text).line_end(at)]);
            from = Text(text).line_end(at).min(self.range.end);
        }
        [&text[..start], &comments, &text[start..self.range.start], &self.text, &text[self.range.end..]].concat()
    }
}

fn is_in_scalar(node: &Node, at: usize) -> bool {
    match &node.value {
        Value::Scalar { .. } => node.span.range().contains(&at),
        Value::List(items) => items.iter().any(|item| is_in_scalar(item, at)),
        Value::Map(entries) => entries.iter().any(|(key, value)| is_in_scalar(key, at) || is_in_scalar(value, at)),
    }
}

/// It ends with a line end.
#[derive(Clone, Copy)]
struct Text<'t>(&'t str);

impl Text<'_> {
    fn line_start(self, at: usize) -> usize {
        self.0[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(self, at: usize) -> usize {
        self.0[at..].find('\n').map_or(self.0.len(), |length| at + length)
    }

    fn indent(self, at: usize) -> usize {
        self.0[self.line_start(at)..].bytes().take_while(|&byte| byte == b' ').count()
    }

    fn column(self, at: usize) -> usize {
        at - self.line_start(at)
    }

    fn is_flow(node: &Node) -> bool {
        let mut words = node.span.text().split_whitespace().skip_while(|word| word.starts_with(['&', '!']));
        words.next().is_some_and(|word| word.starts_with(['{', '[']))
    }

    fn after_colon(self, key: &Node) -> usize {
        let end = key.span.range().end;
        end + self.0[end..].trim_start_matches(' ').strip_prefix(':').map_or(0, |rest| self.0.len() - end - rest.len())
    }

    /// A block's own span runs on over the comments that follow it.
    fn end(self, node: &Node) -> usize {
        let own = node.span.range().start + node.span.text().trim_end().len();
        match &node.value {
            _ if Self::is_flow(node) => own,
            Value::Scalar { .. } => own,
            Value::List(items) => items.iter().map(|item| self.end(item)).max().unwrap_or(own),
            Value::Map(entries) => entries.iter().map(|entry| self.end_of_entry(entry)).max().unwrap_or(own),
        }
    }

    fn end_of_entry(self, (key, value): &(Node, Node)) -> usize {
        let colon = self.after_colon(key);
        if value.is_null() && !self.0[colon..].trim_start_matches(' ').starts_with(['~', 'n', 'N']) {
            return colon;
        }
        self.end(value).max(colon)
    }

    fn first_difference(self, node: &Node, slot: Slot, wanted: &Plain) -> Option<Splice> {
        match (&node.value, wanted) {
            (Value::Map(entries), Plain::Object(wanted)) if !entries.is_empty() => {
                self.in_map(node, entries, slot, wanted)
            }
            (Value::List(items), Plain::Array(wanted)) if !items.is_empty() => self.in_list(node, items, wanted),
            _ if is_empty(wanted) && is_empty(&plain(node)) => None,
            (Value::Scalar { text, is_null: false }, Plain::String(wanted)) if **text == **wanted => None,
            (Value::Scalar { text, .. }, Plain::Number(_) | Plain::Bool(_)) if **text == *in_flow(wanted) => None,
            _ => Some(self.replacement(node, slot, wanted)),
        }
    }

    fn replacement(self, node: &Node, slot: Slot, wanted: &Plain) -> Splice {
        let (range, text) = match slot {
            Slot::Root | Slot::Item => (node.span.range().start..self.end(node), in_flow(wanted)),
            Slot::Under { key, is_in_flow } => {
                let range = self.after_colon(key)..self.end_of_entry(&(key.clone(), node.clone()));
                let text = match is_in_flow {
                    true => format!(" {}", in_flow(wanted)),
                    false => after_key(wanted, self.column(key.span.range().start)),
                };
                // A comment at the end of the key's line stays there.
                let is_bare = range.is_empty() && text.starts_with('\n');
                (if is_bare { self.line_end(range.end)..self.line_end(range.end) } else { range }, text)
            }
        };
        Splice { range, text, old: node.clone() }
    }

    fn in_map(self, node: &Node, entries: &[(Node, Node)], slot: Slot, wanted: &Map<String, Plain>) -> Option<Splice> {
        let is_in_flow = Self::is_flow(node);
        let places = Vec::from_iter(entries.iter().map(|entry| entry.0.span.range().start..self.end_of_entry(entry)));
        let is_new = |(key, _): &(&String, &Plain)| entries.iter().all(|(own, _)| key_of(own) != *key);
        if let Some((key, value)) = wanted.iter().find(is_new) {
            let last = places.iter().max_by_key(|place| place.end)?;
            let (column, gap) = (self.column(last.start), matches!(slot, Slot::Root) && !value.is_string());
            let (at, text) = match is_in_flow {
                true => (last.end, format!(", {}: {}", scalar(key), in_flow(value))),
                false => {
                    let lead = "\n".repeat(1 + usize::from(gap)) + &" ".repeat(column);
                    (self.line_end(last.end), format!("{lead}{}:{}", scalar(key), after_key(value, column)))
                }
            };
            return Some(Splice { range: at..at, text, old: node.clone() });
        }
        entries.iter().enumerate().find_map(|(index, (key, value))| match wanted.get(key_of(key)) {
            Some(wanted) => self.first_difference(value, Slot::Under { key, is_in_flow }, wanted),
            None => Some(self.removal(node, &places, index)),
        })
    }

    fn in_list(self, node: &Node, items: &[Node], wanted: &[Plain]) -> Option<Splice> {
        let is_flow = Self::is_flow(node);
        let place = |item: &Node| {
            let start = item.span.range().start;
            (if is_flow { start } else { self.0[..start].rfind('-').unwrap_or(start) })..self.end(item)
        };
        let places = Vec::from_iter(items.iter().map(place));
        let mut pairs = items.iter().zip(wanted).enumerate();
        let first = pairs.find_map(|(index, (item, own))| Some((index, self.first_difference(item, Slot::Item, own)?)));
        // A short list that changes throughout takes one splice, and not one for each number.
        let differs = |(item, own): &(&Node, &Plain)| self.first_difference(item, Slot::Item, own).is_some();
        let is_bare = is_flow && !node.span.text().contains(['\n', '&', '*', '"', '\'']);
        if first.is_some() && is_bare && items.iter().zip(wanted).filter(differs).nth(1).is_some() {
            return Some(self.replacement(node, Slot::Item, &wanted.into()));
        }
        let agree = |item: usize, own: usize| items.get(item).zip(wanted.get(own)).is_some_and(|pair| !differs(&pair));
        // An item is taken out if the next that is wanted follows it, and changed if what follows it stays.
        let is_gone = |index: usize| {
            let is_longer = items.len() > wanted.len();
            (1..=LOOK_AHEAD).any(|ahead| agree(index + ahead, index)) || is_longer && !agree(index + 1, index + 1)
        };
        match first {
            Some((index, _)) if is_gone(index) => Some(self.removal(node, &places, index)),
            None if items.len() > wanted.len() => Some(self.removal(node, &places, wanted.len())),
            Some((_, splice)) => Some(splice),
            None => {
                let (next, last) = (in_flow(wanted.get(items.len())?), places.last()?);
                let (at, text) = match is_flow {
                    true => (last.end, format!(", {next}")),
                    false => (self.line_end(last.end), format!("\n{}- {next}", " ".repeat(self.column(last.start)))),
                };
                Some(Splice { range: at..at, text, old: node.clone() })
            }
        }
    }

    /// Of one of the entries or items of `node`, which lie at `places`.
    fn removal(self, node: &Node, places: &[Range<usize>], index: usize) -> Splice {
        let own = places[index].clone();
        let has_own_lines = !Self::is_flow(node) && self.column(own.start) == self.indent(own.start);
        let range = match (places.get(index + 1), index.checked_sub(1)) {
            _ if has_own_lines => self.line_start(own.start)..(self.line_end(own.end) + 1).min(self.0.len()),
            (Some(next), _) => own.start..next.start,
            (None, Some(last)) => places[last].end..own.end,
            (None, None) => own,
        };
        Splice { range: range.start..range.end.max(range.start), text: String::new(), old: node.clone() }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn changed(text: &str, change: impl FnOnce(&mut Plain)) -> String {
        let change = |all: &mut Plain| {
            change(all);
            Ok(())
        };
        edited("level.yaml", text, change).unwrap_or_else(|error| format!("refused: {error}"))
    }

    fn pinned(text: &str) -> String {
        changed(text, |all| *entry(entry(entry(all, "pins"), "take key"), "idiom") = json!("insert"))
    }

    #[test]
    fn a_value_is_added_in_the_manner_of_what_is_there() {
        for (before, after) in [
            ("hero: ann # me\n# end", "hero: ann # me\n\npins:\n  take key: {idiom: insert}\n# end\n"),
            ("Pins:   # none\nhero: ann\n", "Pins:   # none\n  take key: {idiom: insert}\nhero: ann\n"),
            ("pins: {}\n", "pins:\n  take key: {idiom: insert}\n"),
            ("pins: {go: {when: leaving}}  # !\n", "pins: {go: {when: leaving}, take key: {idiom: insert}}  # !\n"),
            ("{\"hero\": \"ann\"}", "{\"hero\": \"ann\", pins: {take key: {idiom: insert}}}\n"),
            (
                "pins:\n    go:\n        caption: |\n            Off.\n\n# Next\nhero: ann\n",
                "pins:\n    go:\n        caption: |\n            Off.\n    take key: {idiom: insert}\n\n# Next\nhero: ann\n",
            ),
            ("pins:\n  take key:\n    idiom: full  # why\n", "pins:\n  take key:\n    idiom: insert  # why\n"),
        ] {
            assert_eq!(pinned(before), after);
        }
    }

    #[test]
    fn what_is_removed_leaves_its_comments() {
        let text = "cuts:\n  # First\n  - at: 1 # soon\n    idiom: 'a # b'\n  - {at: 5, camera: 2}\nstyle: calm\n";
        let without_first = changed(text, |all| drop(list(entry(all, "cuts")).remove(0)));
        assert_eq!(without_first, "cuts:\n  # First\n  # soon\n  - {at: 5, camera: 2}\nstyle: calm\n");
        let without_times =
            changed(text, |all| list(entry(all, "cuts")).iter_mut().for_each(|cut| remove_entry(cut, "at")));
        assert_eq!(without_times, "cuts:\n  # First\n  # soon\n  - idiom: 'a # b'\n  - {camera: 2}\nstyle: calm\n");
    }

    #[test]
    fn items_keep_their_comments_as_others_come_and_go() {
        let text =
            changed("doors:\n  - a\n  - b # second\n  - c # third\n", |all| all["doors"] = json!(["b", "c", "d"]));
        assert_eq!(text, "doors:\n  - b # second\n  - c # third\n  - d\n");
    }

    #[test]
    fn any_text_is_read_back_as_it_was_given() {
        for words in
            ["a: b", "# no", "", " pad ", "null", "two\nlines", "{who}", "it's \"so\"", "- x", "é, ü", "\u{85}\u{7f}"]
        {
            let text = changed("says: old\nlist: [a]\n", |all| {
                *entry(all, "says") = json!(words);
                list(entry(all, "list")).push(json!(words));
            });
            assert_eq!(plain(&tree("", &text).unwrap()), json!({"says": words, "list": ["a", words]}), "{text}");
        }
    }

    #[test]
    fn a_change_that_an_alias_would_spread_is_refused() {
        let refusal = pinned("pins:\n  go: &same {idiom: full}\n  take key: *same\n");
        assert!(refusal.starts_with("refused") && refusal.contains("anchors"), "{refusal}");
    }
}

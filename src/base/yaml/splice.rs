//! Finds the stretches of a YAML text that must change for it to say something else, and changes them.

use std::ops::Range;

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json};

use super::edit::{is_empty, key_of, plain};
use super::write::{after_key, in_flow, scalar};
use super::{Node, Value};

const LOOK_AHEAD: usize = 32;

/// Says where a node stands in its parent.
#[derive(Clone, Copy)]
pub(super) enum Slot<'n> {
    Root,
    Item,
    Under { key: &'n Node, is_in_flow: bool },
}

pub(super) struct Splice {
    range: Range<usize>,
    text: String,
    /// The splice lies within this node.
    pub old: Node,
}

/// Of the splices that share a line, only the first is made. The comments of what one takes out are kept, on lines of
/// their own above it.
pub(super) fn spliced(text: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|splice| splice.range.start);
    let (mut result, mut copied, mut last) = (String::new(), 0, None);
    for Splice { range, text: new, old } in splices {
        let start = Text(text).line_start(range.start);
        if start < copied || last.replace(start) == Some(start) {
            continue;
        }
        result += &text[copied..start];
        let is_comment = |&at: &usize| text[..at].ends_with(char::is_whitespace) && !is_in_scalar(&old, at);
        let (indent, mut from) = (" ".repeat(Text(text).indent(range.start)), range.start);
        while let Some(at) = text[from..range.end].match_indices('#').map(|(at, _)| from + at).find(is_comment) {
            result += &format!("{indent}{}\n", &text[at..Text(text).line_end(at)]);
            from = Text(text).line_end(at).min(range.end);
        }
        result.extend([&text[start..range.start], &new]);
        copied = range.end;
    }
    result + &text[copied..]
}

fn is_in_scalar(node: &Node, at: usize) -> bool {
    match &node.value {
        Value::Scalar { .. } => node.span.range().contains(&at),
        Value::List(items) => items.iter().any(|item| is_in_scalar(item, at)),
        Value::Map(entries) => entries.iter().any(|(key, value)| is_in_scalar(key, at) || is_in_scalar(value, at)),
    }
}

/// The text of a YAML file, which must end with a line end.
#[derive(Clone, Copy)]
pub(super) struct Text<'t>(pub &'t str);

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

    pub fn differences(self, node: &Node, slot: Slot, wanted: &Json) -> Vec<Splice> {
        match (&node.value, wanted) {
            (Value::Map(entries), Json::Object(wanted)) if !entries.is_empty() => {
                self.in_map(node, entries, slot, wanted)
            }
            (Value::List(items), Json::Array(wanted)) if !items.is_empty() => self.in_list(node, items, wanted),
            _ if is_empty(wanted) && is_empty(&plain(node)) => Vec::new(),
            (Value::Scalar { text, is_null: false }, Json::String(wanted)) if **text == **wanted => Vec::new(),
            (Value::Scalar { text, .. }, Json::Number(_) | Json::Bool(_)) if **text == *in_flow(wanted) => Vec::new(),
            _ => vec![self.replacement(node, slot, wanted)],
        }
    }

    fn replacement(self, node: &Node, slot: Slot, wanted: &Json) -> Splice {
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

    fn in_map(self, node: &Node, entries: &[(Node, Node)], slot: Slot, wanted: &Map<String, Json>) -> Vec<Splice> {
        let (is_in_flow, known) =
            (Self::is_flow(node), FxHashSet::from_iter(entries.iter().map(|(key, _)| key_of(key))));
        let places = Vec::from_iter(entries.iter().map(|entry| entry.0.span.range().start..self.end_of_entry(entry)));
        let last = places.iter().max_by_key(|place| place.end).cloned().unwrap_or_default();
        let written = |(key, value): (&String, &Json)| {
            let (column, gap) = (self.column(last.start), matches!(slot, Slot::Root) && !value.is_string());
            let lead = "\n".repeat(1 + usize::from(gap)) + &" ".repeat(column);
            match is_in_flow {
                true => format!(", {}: {}", scalar(key), in_flow(value)),
                false => format!("{lead}{}:{}", scalar(key), after_key(value, column)),
            }
        };
        let text = String::from_iter(wanted.iter().filter(|(key, _)| !known.contains(key.as_str())).map(written));
        // New entries come first, so that the mapping is never empty on the way.
        if !text.is_empty() {
            let at = if is_in_flow { last.end } else { self.line_end(last.end) };
            return vec![Splice { range: at..at, text, old: node.clone() }];
        }
        let changes = entries.iter().enumerate().flat_map(|(index, (key, value))| match wanted.get(key_of(key)) {
            Some(wanted) => self.differences(value, Slot::Under { key, is_in_flow }, wanted),
            None => vec![self.removal(node, &places, index)],
        });
        changes.collect()
    }

    fn in_list(self, node: &Node, items: &[Node], wanted: &[Json]) -> Vec<Splice> {
        let is_flow = Self::is_flow(node);
        let place = |item: &Node| {
            let start = item.span.range().start;
            (if is_flow { start } else { self.0[..start].rfind('-').unwrap_or(start) })..self.end(item)
        };
        let places = Vec::from_iter(items.iter().map(place));
        let differs = |(item, own): &(&Node, &Json)| !self.differences(item, Slot::Item, own).is_empty();
        // A short list that changes throughout takes one splice, and not one for each number.
        let is_bare = is_flow && !node.span.text().contains(['\n', '&', '*', '"', '\'']);
        if is_bare && items.iter().zip(wanted).filter(differs).count() + items.len().saturating_sub(wanted.len()) > 1 {
            return vec![self.replacement(node, Slot::Item, &wanted.into())];
        }
        let agree = |item: usize, own: usize| items.get(item).zip(wanted.get(own)).is_some_and(|pair| !differs(&pair));
        // An item is taken out if the next that is wanted follows it, and changed if what follows it stays.
        let is_gone = |item: usize, own: usize| {
            let is_longer = items.len() - item > wanted.len() - own;
            (1..=LOOK_AHEAD).any(|ahead| agree(item + ahead, own)) || is_longer && !agree(item + 1, own + 1)
        };
        let (mut splices, mut next) = (Vec::new(), 0);
        for (index, item) in items.iter().enumerate() {
            let changes = wanted.get(next).map(|own| self.differences(item, Slot::Item, own));
            match changes.filter(|changes| changes.is_empty() || !is_gone(index, next)) {
                Some(changes) => {
                    splices.extend(changes);
                    next += 1;
                }
                None => splices.push(self.removal(node, &places, index)),
            }
        }
        if let Some(last) = places.last().filter(|_| next < wanted.len()) {
            let (at, lead) = match is_flow {
                true => (last.end, ", ".to_owned()),
                false => (self.line_end(last.end), format!("\n{}- ", " ".repeat(self.column(last.start)))),
            };
            let text = wanted[next..].iter().map(|item| lead.clone() + &in_flow(item)).collect();
            splices.push(Splice { range: at..at, text, old: node.clone() });
        }
        splices
    }

    /// Removes one of the entries or items of `node`, which lie at `places`.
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

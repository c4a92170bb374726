//! Builds the tree from parser events, resolving anchors and merges.

use std::sync::Arc;

use granit_parser::{Event, Parser, ScalarStyle, ScanError};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Node, Value};
use crate::base::diagnostic::{Diagnostic, Report, Source, Span};
use crate::base::name::fold;

/// Readers recurse over the tree, so its depth bounds their stack.
const MAX_DEPTH: usize = 100;
/// Aliases can make a small file stand for a huge tree.
const MAX_NODES: usize = 2_000_000;
/// A long text counts as one more node for each run of this many bytes.
const BYTES_PER_NODE: usize = 64;

#[derive(Clone)]
struct SizedNode {
    node: Node,
    nodes: usize,
    depth: usize,
}

struct OpenCollection {
    is_map: bool,
    anchor: usize,
    start: usize,
    children: Vec<Node>,
    /// The file had this many nodes when the collection opened.
    nodes_before: usize,
    depth_within: usize,
}

/// Returns the file's one document, or `None` after an error that leaves no tree.
pub(crate) fn parse(source: &Arc<Source>, report: &mut Report) -> Option<Node> {
    if report.has_errors() && source.text.contains('\0') {
        return None;
    }
    let tree = build(source, report);
    report.take(tree)
}

fn build(source: &Arc<Source>, report: &mut Report) -> Result<Node, Diagnostic> {
    let mut open: Vec<OpenCollection> = Vec::new();
    let mut anchors: FxHashMap<usize, SizedNode> = FxHashMap::default();
    let (mut root, mut nodes): (Option<Node>, usize) = (None, 0);
    for event in Parser::new_from_str(&source.text) {
        let (event, place) = event.map_err(|error| syntax_error(source, &error))?;
        let range = place.byte_range().unwrap_or(0..0);
        let span = Span::new(source, range.clone());
        let (done, anchor) = match event {
            Event::Scalar { value, style, anchor_id, .. } => {
                let is_plain = matches!(style, ScalarStyle::Plain { .. });
                let is_null = is_plain && matches!(&*value, "" | "~" | "null" | "Null" | "NULL");
                let weight = 1 + value.len() / BYTES_PER_NODE;
                let node = Node { value: Value::Scalar { text: value.into(), is_null }, span: span.clone() };
                (SizedNode { node, nodes: weight, depth: 1 }, anchor_id)
            }
            Event::Alias { anchor_id, .. } => {
                let inside_itself = || Diagnostic::error("this alias stands inside its own anchor").at(&span);
                (anchors.get(&anchor_id).ok_or_else(inside_itself)?.clone(), 0)
            }
            Event::SequenceStart { anchor_id, .. } | Event::MappingStart { anchor_id, .. } => {
                let is_map = matches!(event, Event::MappingStart { .. });
                let (start, children) = (range.start, Vec::new());
                open.push(OpenCollection {
                    is_map,
                    anchor: anchor_id,
                    start,
                    children,
                    nodes_before: nodes,
                    depth_within: 0,
                });
                check_size(nodes, open.len(), &span)?;
                continue;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => {
                let Some(collection) = open.pop() else { continue };
                let OpenCollection { is_map, anchor, start, children, nodes_before, depth_within } = collection;
                let value = if is_map { Value::Map(pair_up(&children, report)) } else { Value::List(children.into()) };
                let node = Node { value, span: Span::new(source, start..range.end) };
                let within = std::mem::replace(&mut nodes, nodes_before) - nodes_before;
                (SizedNode { node, nodes: within + 1, depth: depth_within + 1 }, anchor)
            }
            _ => continue,
        };
        nodes += done.nodes;
        check_size(nodes, open.len() + done.depth, &span)?;
        if anchor != 0 {
            anchors.insert(anchor, done.clone());
        }
        match open.last_mut() {
            Some(parent) => {
                parent.depth_within = parent.depth_within.max(done.depth);
                parent.children.push(done.node);
            }
            None if done.node.is_null() => {}
            None if root.is_none() => root = Some(done.node),
            None => {
                let error = Diagnostic::error("a second document begins here").at(&done.node.span);
                return Err(error.hint("remove the `---` above it, or move it to a file of its own"));
            }
        }
    }
    root.ok_or_else(|| Diagnostic::error(format!("{} is empty", source.name)))
}

fn check_size(nodes: usize, depth: usize, span: &Span) -> Result<(), Diagnostic> {
    if nodes > MAX_NODES {
        Err(Diagnostic::too_large(format!("with its aliases, the file holds over {MAX_NODES} values by here")).at(span))
    } else if depth > MAX_DEPTH {
        Err(Diagnostic::error(format!("this is nested over {MAX_DEPTH} deep")).at(span))
    } else {
        Ok(())
    }
}

/// Merged keys come first and written ones override them in place, which is the order that PyYAML gives.
fn pair_up(children: &[Node], report: &mut Report) -> Arc<[(Node, Node)]> {
    let (merges, written): (Vec<_>, Vec<_>) =
        children.as_chunks::<2>().0.iter().partition(|[key, _]| key.span.text() == "<<");
    let mut entries: Vec<(Node, Node)> = Vec::new();
    let mut places: FxHashMap<String, usize> = FxHashMap::default();
    let mut put = |name: String, key: &Node, value: &Node| {
        let place = *places.entry(name).or_insert(entries.len());
        match entries.get_mut(place) {
            Some(entry) => *entry = (key.clone(), value.clone()),
            None => entries.push((key.clone(), value.clone())),
        }
    };
    for merged in merges.iter().flat_map(|[_, value]| value.items().iter().rev()) {
        for (key, value) in report.take(merged.entries()).unwrap_or_default() {
            put(fold(key.text().unwrap_or_default()), key, value);
        }
    }
    let mut seen = FxHashSet::default();
    for [key, value] in written {
        let Some(text) = report.take(key.text()) else { continue };
        let name = fold(text);
        if seen.insert(name.clone()) {
            put(name, key, value);
        } else {
            report.add(duplicate_key(key));
        }
    }
    entries.into()
}

pub(super) fn duplicate_key(key: &Node) -> Diagnostic {
    Diagnostic::error(format!("duplicate key `{}`", key.text().unwrap_or_default()))
        .at(&key.span)
        .hint("rename one of the two, or join them")
}

fn syntax_error(source: &Arc<Source>, error: &ScanError) -> Diagnostic {
    let at = error.marker().byte_offset().unwrap_or(0);
    let line = source.text.lines().nth(error.marker().line().saturating_sub(1)).unwrap_or_default();
    let problem = error.info();
    let hint = if line.trim_start_matches(' ').starts_with('\t') || problem.contains("tab") {
        "indent with spaces, not tabs"
    } else if problem.contains("anchor") {
        "an alias `*name` needs an anchor `&name` above it"
    } else if problem.contains("quote") {
        "close the quotation, and write a `\\` inside it as `\\\\`"
    } else if line.contains(": {") && !line.trim_end().ends_with(['}', ',']) {
        "close the `{`, or put text that starts with `{` between double quotes"
    } else if problem.contains("bracket") || problem.contains("flow") {
        "check the commas, and that every `[` and `{` is closed"
    } else if line.matches(": ").count() > 1 && !line.contains('{') {
        "put text that has a `: ` in it between double quotes"
    } else {
        "check the indentation and the `: ` after each key, on this line and the one above"
    };
    Diagnostic::error(format!("not valid YAML: {problem}")).at(&Span::new(source, at..at + 1)).hint(hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_syntax_error_names_its_cause_and_a_cure() {
        let mistakes = [
            ("title: Act 1: Escape\n", "mapping values are not allowed", "text that has a `: ` in it"),
            ("title: \"Escape\n", "unclosed quote", "close the quotation"),
            ("title: \"C:\\games\"\n", "unknown escape", "write a `\\` inside it"),
            ("goal: [a, b\n", "unclosed bracket", "every `[` and `{` is closed"),
            ("rooms:\n\thall: {}\n", "tab", "indent with spaces"),
            ("things:\n  a: {in: hall}\n   b: {in: hall}\n", "expected key", "check the indentation"),
            ("hero: *diver\n", "unknown anchor", "needs an anchor"),
        ];
        for (text, cause, cure) in mistakes {
            let source = Source::new("level.yaml", text);
            let error =
                crate::base::diagnostic::Error::from(build(&source, &mut Report::default()).err().unwrap()).to_string();
            assert!(error.lines().next().unwrap().contains(cause) && error.contains(cure), "{error}");
        }
    }
}

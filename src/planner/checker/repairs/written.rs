//! Finds where the needs and effects of a rule are written.

use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Report, Span};
use crate::base::yaml::edit::plain;
use crate::base::yaml::write::in_flow;
use crate::base::yaml::{self, Node, Value, keyword};
use crate::level::pddl;
use crate::level::rules::{Notation, Rules};
use crate::planner::search::{Budget, Halt};

const EFFORT_TO_PARSE_A_BYTE: usize = 8;

/// One need or effect.
pub(super) struct Part {
    pub span: Span,
    /// This is the part as it is written, on one line.
    pub text: String,
    /// This says how often the level says it, through aliases. It is `None` if it has an anchor of its own, and so
    /// cannot be dropped.
    pub uses: Option<usize>,
}

pub(super) struct Written<'w> {
    rules: &'w Rules,
    budget: &'w Budget<'w>,
    /// The name of each file maps to its parsed text.
    trees: FxHashMap<String, Option<Node>>,
}

impl<'w> Written<'w> {
    pub fn new(rules: &'w Rules, budget: &'w Budget) -> Self {
        Self { rules, budget, trees: FxHashMap::default() }
    }

    /// Returns what stands under `key` in the entry at `owner`, in the order in which it is read.
    pub fn parts(&mut self, owner: &Span, key: &str) -> Result<Vec<Part>, Halt> {
        let source = owner.source();
        if self.rules.notation == Notation::Pddl {
            self.budget.spend(EFFORT_TO_PARSE_A_BYTE * source.text.len())?;
            let spans = pddl::parts_of_action(owner, if key == "effects" { ":effect" } else { ":precondition" });
            let words = |span: &Span| {
                let code = span.text().lines().filter_map(|line| line.split(';').next());
                Vec::from_iter(code.flat_map(str::split_whitespace)).join(" ")
            };
            return Ok(spans.into_iter().map(|span| Part { text: words(&span), span, uses: Some(1) }).collect());
        }
        if !self.trees.contains_key(&source.name) {
            self.budget.spend(EFFORT_TO_PARSE_A_BYTE * source.text.len())?;
            self.trees.insert(source.name.clone(), yaml::parse(source, &mut Report::default()));
        }
        let Some(root) = &self.trees[&source.name] else { return Ok(Vec::new()) };
        let entries = entry_at(root, owner).and_then(|entry| entry.entries().ok()).unwrap_or_default();
        let mut leaves = Vec::new();
        for (_, value) in entries.iter().filter(|(own, _)| keyword(own.text().unwrap_or_default()) == key) {
            value.items().iter().for_each(|item| flatten(item, &mut leaves));
        }
        self.budget.spend((1 + leaves.len()) * source.text.len() / 8)?;
        let part = |leaf: &Node| Part {
            span: leaf.span.clone(),
            text: leaf.text().map_or_else(|_| in_flow(&plain(leaf)), str::to_owned),
            uses: uses(root, &leaf.span),
        };
        Ok(leaves.into_iter().map(part).collect())
    }
}

/// Returns the node at `span`, or the value of the key there.
fn entry_at<'n>(node: &'n Node, span: &Span) -> Option<&'n Node> {
    let is_it = |node: &Node| node.span.range() == span.range();
    match &node.value {
        _ if is_it(node) => Some(node),
        Value::Scalar { .. } => None,
        Value::List(items) => items.iter().find_map(|item| entry_at(item, span)),
        Value::Map(entries) => {
            entries.iter().find_map(|(key, value)| if is_it(key) { Some(value) } else { entry_at(value, span) })
        }
    }
}

fn flatten<'n>(node: &'n Node, leaves: &mut Vec<&'n Node>) {
    match &node.value {
        Value::List(items) => items.iter().for_each(|item| flatten(item, leaves)),
        _ => leaves.push(node),
    }
}

/// A key that starts with `x-` is only a home for anchors, so what stands there is no use.
fn uses(node: &Node, leaf: &Span) -> Option<usize> {
    let of_child = |child: &Node| match child.span.range() == leaf.range() {
        true => node.span.covers(leaf).then_some(1),
        false => uses(child, leaf),
    };
    let counts =
        |key: &Node| !key.text().is_ok_and(|key| key.starts_with(['x', 'X']) && keyword(key).starts_with("x-"));
    match &node.value {
        Value::Scalar { .. } => Some(0),
        Value::List(items) => items.iter().map(of_child).sum(),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| Some(of_child(value)? * usize::from(counts(key)))).sum()
        }
    }
}

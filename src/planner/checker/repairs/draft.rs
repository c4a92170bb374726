//! Makes changes in the texts of a level's files.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value as Plain;

use super::candidates::{Candidate, Change};
use crate::base::diagnostic::{Report, Span};
use crate::base::yaml::edit::{edited, entry, list, plain, remove_entry};
use crate::base::yaml::{self, Node, Value};
use crate::level::pddl;
use crate::level::rules::{Notation, Rules};
use crate::planner::analysis::place_of;

/// The new texts of some files, by their names.
pub(crate) type Texts = BTreeMap<String, String>;

/// Whole lines of a file, and those that take their place. They have no line ends.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// This is the file, if the level only includes it, or is read from PDDL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// This says where the lines start, from 1, once the edits before this one are made.
    pub line: usize,
    /// These are the lines to take out, if any.
    pub old: Vec<String>,
    /// These are the lines to put in, if any.
    pub new: Vec<String>,
}

/// A level with some changes made.
#[derive(Clone, Default)]
pub(super) struct Draft {
    pub changes: Vec<Candidate>,
    pub texts: Texts,
    pub edits: Vec<Edit>,
}

impl Draft {
    /// Returns `None` if the change cannot be made without changing more, as an alias may require, or if it changes
    /// nothing.
    pub fn with(&self, rules: &Rules, candidate: &Candidate) -> Option<Self> {
        let (mut draft, place) = (self.clone(), candidate.change.place());
        let source = place.source();
        self.changes
            .iter()
            .all(|other| other.text != candidate.text || other.change.place().range() != place.range())
            .then_some(())?;
        draft.changes.push(candidate.clone());
        let changes = draft.changes.iter().map(|one| &one.change).filter(|one| one.place().is_in_file_of(place));
        let text = match rules.notation {
            Notation::Pddl => pddl::without(&source.text, changes.map(Change::place)),
            Notation::Yaml => {
                let wanted = changed(&yaml::parse(source, &mut Report::default())?, &Vec::from_iter(changes), true);
                let replace = |all: &mut Plain| {
                    *all = wanted;
                    Ok(())
                };
                edited(&source.name, &source.text, replace).ok()?
            }
        };
        let file = place_of(rules, Some(place)).1;
        draft.edits.push(Edit::between(self.texts.get(&source.name).unwrap_or(&source.text), &text, file)?);
        draft.texts.insert(source.name.clone(), text);
        Some(draft)
    }
}

impl Edit {
    fn between(old: &str, new: &str, file: Option<String>) -> Option<Self> {
        let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines()));
        let start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        let end = old[start..].iter().rev().zip(new[start..].iter().rev()).take_while(|(old, new)| old == new).count();
        let [old, new] =
            [old, new].map(|all| Vec::from_iter(all[start..all.len() - end].iter().map(|&line| line.into())));
        (old != new).then_some(Self { file, line: start + 1, old, new })
    }
}

/// Returns what `node` is to say. An alias has the place of its anchor, so what is dropped from one is dropped from
/// all.
fn changed(node: &Node, changes: &[&Change], is_root: bool) -> Plain {
    let is_at = |node: &Node, span: &Span| node.span.range() == span.range();
    let is_dropped = |node: &Node| changes.iter().any(|one| matches!(one, Change::Drop(span) if is_at(node, span)));
    let of_entry = |(key, value): &(Node, Node)| {
        let mut wanted = if is_dropped(value) { Plain::Array(Vec::new()) } else { changed(value, changes, false) };
        for change in changes {
            if let Change::StartIn(thing, room) = change
                && is_at(key, thing)
            {
                *entry(&mut wanted, "in") = room.as_str().into();
                remove_entry(&mut wanted, "held-by");
            }
        }
        (key.text().unwrap_or_default().to_owned(), wanted)
    };
    let mut wanted = match &node.value {
        Value::Scalar { .. } => return plain(node),
        Value::List(items) => {
            return items.iter().filter(|item| !is_dropped(item)).map(|item| changed(item, changes, false)).collect();
        }
        Value::Map(entries) => entries.iter().map(of_entry).collect(),
    };
    for change in changes {
        match change {
            Change::AddFact(_, fact) if is_root => list(entry(&mut wanted, "facts")).push(fact.as_str().into()),
            Change::BothWays(door) if is_at(node, door) => {
                let ends = ["from", "to"].map(|key| entry(&mut wanted, key).take());
                ["from", "to"].iter().for_each(|key| remove_entry(&mut wanted, key));
                *entry(&mut wanted, "between") = ends.into_iter().collect();
            }
            _ => {}
        }
    }
    wanted
}

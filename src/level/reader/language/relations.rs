//! Gathers the designer's relations, which are declared by use. It keeps the uses consistent, and catches misspelt
//! ones.

use rustc_hash::FxHashMap;

use super::symbols::SymbolTable;
use crate::base::diagnostic::{Diagnostic, Report, Span, closest};
use crate::base::name::{fold, printed};
use crate::base::yaml::Node;
use crate::level::reader::document::is_in_built_in_library;
use crate::level::reader::values::named_entries;
use crate::level::rules::{Relation, RelationId, Sense};

const BUILT_IN: [&str; 3] = ["in", "has", "near"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Use {
    Tested,
    Set,
    Removed,
}

struct Entry {
    relation: Relation,
    /// Each use comes with its number of objects and its place.
    mentions: Vec<(Use, usize, Span)>,
}

impl Entry {
    /// A range without 0 gives a starting value of the designer's choosing.
    fn is_set(&self) -> bool {
        self.relation.start() != 0
            || self.relation.sense.objects().is_some()
            || self.mentions.iter().any(|(usage, ..)| *usage == Use::Set)
    }
}

#[derive(Default)]
pub(crate) struct Relations {
    entries: Vec<Entry>,
    ids: FxHashMap<String, RelationId>,
    /// An effect could not be read, so "nothing sets it" might be wrong.
    pub may_miss_setters: bool,
    /// These folded relations may be tested though nothing sets them.
    pub optional: Vec<String>,
}

/// Returns the name of the relation for `who wants goal`.
pub(crate) fn wanting(goal: &str) -> String {
    format!("wants {goal}")
}

impl Relations {
    pub fn declare(&mut self, word: &str, range: Option<(i32, i32)>, sense: Sense) -> RelationId {
        let id = RelationId(self.entries.len() as u32);
        self.ids.insert(fold(word), id);
        self.entries.push(Entry {
            relation: Relation { range, sense, ..Relation::plain(printed(word)) },
            mentions: Vec::new(),
        });
        id
    }

    pub fn named(&self, word: &str) -> Option<RelationId> {
        self.ids.get(&fold(word)).copied()
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.ids.keys().map(String::as_str)
    }

    pub fn get(&self, id: RelationId) -> &Relation {
        &self.entries[id.0 as usize].relation
    }

    pub fn sense(&self, id: RelationId) -> Sense {
        self.get(id).sense
    }

    pub fn is_set(&self, id: RelationId) -> bool {
        self.entries[id.0 as usize].is_set()
    }

    pub fn is_optional(&self, word: &str) -> bool {
        self.optional.contains(&fold(word))
    }

    /// Notes one use of a word as a relation, and declares the relation if the word is new.
    pub fn mention(
        &mut self,
        word: &str,
        objects: usize,
        as_number: bool,
        usage: Use,
        span: Span,
    ) -> Result<RelationId, Diagnostic> {
        let known = self.named(word);
        if let Some(own) = known.and_then(|id| self.sense(id).objects()).filter(|&own| own != objects || !as_number) {
            let error = Diagnostic::error(format!("in a story, `{word}` is a feeling")).at(&span);
            return Err(error.hint(format!("write `who {word}{} >= 3`, or choose another word", " whom".repeat(own))));
        }
        let is_number = known.is_some_and(|id| self.entries[id.0 as usize].relation.range.is_some());
        if as_number && !is_number {
            let numbers = self.entries.iter().filter(|entry| entry.relation.range.is_some());
            let hint = match closest(word, numbers.map(|entry| entry.relation.name.as_str())) {
                Some(near) => format!("did you mean `{near}`?"),
                None => format!("declare its range under `numbers`: `{word}: [0, 10]`"),
            };
            return Err(Diagnostic::error(format!("`{word}` is not a number")).at(&span).hint(hint));
        }
        if is_number && !as_number {
            let example = if usage == Use::Tested { ">= 1" } else { "= 1" };
            let error = Diagnostic::error(format!("`{word}` is a number, and needs an operator")).at(&span);
            return Err(error.hint(format!("follow it with something like `{example}`")));
        }
        let id = known.unwrap_or_else(|| self.declare(word, None, Sense::Plain));
        self.entries[id.0 as usize].mentions.push((usage, objects, span));
        Ok(id)
    }

    /// Declares the relations of the `numbers` section.
    pub fn declare_numbers(&mut self, section: Option<&Node>, report: &mut Report) {
        for (name, key, value) in named_entries(section, report) {
            if BUILT_IN.iter().chain(&["is", "not"]).any(|word| *word == fold(name)) || self.named(name).is_some() {
                let error = Diagnostic::error(format!("`{name}` is built in, and cannot be declared")).at(&key.span);
                report.add(error.hint("choose another word"));
                continue;
            }
            let range = report.take(range(value));
            self.declare(name, range.or(Some((0, 1))), Sense::Plain);
        }
    }

    /// Reports the uses that disagree or that look misspelt. It is called once every fact has been read.
    pub fn check(&self, symbols: &SymbolTable, report: &mut Report) {
        let entries = &self.entries;
        let set = entries.iter().filter(|entry| entry.is_set()).map(|entry| entry.relation.name.as_str());
        let known: Vec<&str> = set.chain(BUILT_IN).chain(symbols.entity_names()).chain(symbols.kinds.names()).collect();
        for entry in entries {
            let name = &entry.relation.name;
            check_objects(entry, &self.optional).into_iter().for_each(|error| report.add(error));
            if self.is_optional(name) {
                continue;
            } else if entry.is_set() {
                near_miss(entry, &self.optional).into_iter().for_each(|warning| report.add(warning));
                continue;
            }
            let near =
                closest(name, known.iter().copied().take_while(|_| !report.is_long()).filter(|word| word != name));
            if near.is_none() && self.may_miss_setters {
                continue;
            }
            let hint = match (near, entry.mentions.first()) {
                (Some(near), _) => format!("did you mean `{near}`?"),
                (None, Some((_, 1, _))) => {
                    "set it under `facts`, or in an effect, or use `in`, `has` or `near`".to_owned()
                }
                (None, _) => "set it under `facts`, or in an effect".to_owned(),
            };
            // A level may turn off the one rule of a library that sets a relation, and cannot mend the rules that test it.
            for (usage, _, span) in entry.mentions.iter().filter(|(.., span)| !is_in_built_in_library(span)) {
                let problem = match usage {
                    Use::Tested => Diagnostic::error(format!("`{name}` is tested, but nothing sets it")),
                    _ => Diagnostic::warning(format!("`{name}` is made false, but nothing makes it true")),
                };
                report.add(problem.at(span).hint(&hint));
            }
        }
    }

    pub fn to_vec(&self) -> Vec<Relation> {
        self.entries.iter().map(|entry| entry.relation.clone()).collect()
    }
}

/// Nothing else would show that an optional relation is misspelt where it is set.
fn near_miss(entry: &Entry, optional: &[String]) -> Option<Diagnostic> {
    let (name, (_, _, span)) = (&entry.relation.name, entry.mentions.first()?);
    let is_tested = entry.mentions.iter().any(|(usage, ..)| *usage == Use::Tested);
    let near =
        closest(name, optional.iter().map(String::as_str)).filter(|_| !is_tested && span.inclusion().is_none())?;
    Some(
        Diagnostic::warning(format!("`{name}` is set, but nothing tests it"))
            .at(span)
            .hint(format!("did you mean `{near}`?")),
    )
}

/// Blames the uses that differ from the commonest number of objects.
fn check_objects(entry: &Entry, optional: &[String]) -> Vec<Diagnostic> {
    let mut counts: FxHashMap<usize, usize> = FxHashMap::default();
    for (_, objects, _) in &entry.mentions {
        *counts.entry(*objects).or_default() += 1;
    }
    // A library is right about its own words.
    let weight = |(_, objects, span): &&(Use, usize, Span)| (span.inclusion().is_some(), counts[objects]);
    let Some((_, usual, model)) = entry.mentions.iter().rev().max_by_key(weight) else {
        return Vec::new();
    };
    let others = optional.iter().map(String::as_str).filter(|word| *word != fold(&entry.relation.name));
    let hint = closest(&entry.relation.name, others)
        .map_or("give it the same number everywhere, or use two words".to_owned(), |near| {
            format!("did you mean `{near}`?")
        });
    let blame = |(_, objects, span): &(Use, usize, Span)| {
        let (name, plural) = (&entry.relation.name, if *objects == 1 { "" } else { "s" });
        Diagnostic::error(format!(
            "`{name}` has {objects} object{plural} here, but {usual} at {}",
            model.seen_from(span)
        ))
        .at(span)
        .hint(&hint)
    };
    entry.mentions.iter().filter(|(_, objects, _)| objects != usual).map(blame).collect()
}

fn range(node: &Node) -> Result<(i32, i32), Diagnostic> {
    let error = |message: &str| Diagnostic::error(message).at(&node.span).hint("write `[lowest, highest]`");
    let [lowest, highest] = node.items() else { return Err(error("a range is two whole numbers")) };
    match (lowest.integer()?, highest.integer()?) {
        (lowest, highest) if lowest > highest => Err(error("this range is empty")),
        range => Ok(range),
    }
}

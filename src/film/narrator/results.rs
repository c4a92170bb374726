//! Says what a deed has changed: facts that will matter, and numbers and feelings by degree.

use super::Narrator;
use super::phrasing::{FactPhrases, Pattern};
use super::prose::{Clause, Piece, filled};
use crate::base::name::readable;
use crate::level::rules::{Atom, Sense};
use crate::level::story::{Cause, Change};
use crate::level::wording::{MIN_FEELING_SHIFT, feeling_shift};

/// What has been told is not given as a cause for so many cues.
const FRESH_CUES: usize = 2;
/// A caption that has so many of the first letters of a relation's name is taken to have told that fact.
const STEM_LETTERS: usize = 4;

impl<'t> Narrator<'t, '_> {
    pub(super) fn results(&mut self, index: usize) -> Option<Clause> {
        let first = *self.cues[index].events.first().filter(|_| self.last_kind != "setting-out")?;
        let next = self.cues[index + 1..].iter().find_map(|cue| cue.events.first().copied());
        let events = (first..next.unwrap_or(self.story.events.len())).map(|number| &self.story.events[number]);
        // A clock ticks and feelings fade whatever is done.
        let events = events.take_while(|event| !matches!(event.cause, Cause::Staging { is_new_scene: true, .. }));
        let changes = Vec::from_iter(
            events.filter(|event| !matches!(event.cause, Cause::Clock)).flat_map(|event| &event.changes),
        );
        let world_clause = changes.iter().find_map(|&change| Some((change, self.world_clause(index, change, next)?)));
        self.told.extend(world_clause.as_ref().map(|(change, _)| (*change, index + FRESH_CUES)));
        let mut clauses =
            world_clause.map(|(_, clause)| clause).into_iter().chain(self.feeling_clauses(index, &changes));
        match (clauses.next()?, clauses.next()) {
            (first, Some(second)) => self.sentence("results", &[("first", &first), ("second", &second)]),
            (first, None) => self.sentence("result", &[("first", &first)]),
        }
    }

    /// Tells a change to the world, if it is worth telling. `next` is the first event of the next cue, which can give a
    /// fact as its cause instead.
    fn world_clause(&self, index: usize, change: &Change, next: Option<usize>) -> Option<Clause> {
        let (Change::Fact { atom, .. } | Change::Number { atom, .. }) = change else { return None };
        let relation =
            Some(self.stage.rules.relation(atom.relation)).filter(|relation| relation.sense == Sense::Plain)?;
        let stem = String::from_iter(readable(&relation.name).chars().take(STEM_LETTERS));
        let is_needed = |(&later, needs): (&usize, &Vec<(usize, &Change)>)| {
            (Some(later) != next) && needs.iter().any(|(_, need)| std::ptr::eq(*need, change))
        };
        match *change {
            Change::Number { from, to, .. } => self.degree(atom, [from, to]),
            _ if self.cues[index].caption.to_lowercase().contains(&stem) => None,
            _ if !self.stage.cast.is_visible(change) && !self.links.iter().any(is_needed) => None,
            Change::Fact { holds: true, .. } => self.fact(atom, |phrases| &phrases.begins),
            _ => self.fact(atom, |phrases| &phrases.ends),
        }
    }

    /// Tells the two feelings that move the most from before the cue to after it.
    fn feeling_clauses(&self, index: usize, changes: &[&Change]) -> Vec<Clause> {
        let (cue, rules) = (self.cues[index], self.stage.rules);
        let whole = |change: &&Change| {
            let Change::Number { atom, .. } = change else { return None };
            let [from, to] = [&cue.before, &cue.after].map(|state| state.value(rules, atom));
            let shift = feeling_shift(rules, &Change::Number { atom: atom.clone(), from, to })
                .filter(|&shift| shift >= MIN_FEELING_SHIFT)?;
            Some((-shift, atom.clone(), self.degree(atom, [from, to])?))
        };
        let mut all = Vec::from_iter(changes.iter().filter_map(whole));
        all.sort_by(|a, b| (a.0, &a.1).cmp(&(b.0, &b.1)));
        all.dedup_by(|a, b| a.1 == b.1);
        all.into_iter().take(2).map(|(.., clause)| clause).collect()
    }

    /// Tells a number's new degree, or returns `None` if the words for the two values are the same.
    fn degree(&self, key: &Atom, values: [i32; 2]) -> Option<Clause> {
        let relation = self.stage.rules.relation(key.relation);
        let [old, new] = values.map(|value| self.phrasing.degree(&relation.name, value, relation.range?));
        Some(self.about(key, new.filter(|_| new != old)?))
    }

    pub(super) fn fact(&self, key: &Atom, form: fn(&FactPhrases) -> &Option<Pattern>) -> Option<Clause> {
        let name = &self.stage.rules.relation(key.relation).name;
        Some(self.about(key, self.phrasing.fact(name, key.entities.len() > 1, form)?))
    }

    fn about(&self, key: &Atom, pattern: &str) -> Clause {
        let objects = key.entities[1..].iter().flat_map(|&object| [Piece::Text(" ".to_owned()), Piece::Name(object)]);
        let relation = Piece::Text(readable(&self.stage.rules.relation(key.relation).name));
        let objects = Vec::from_iter(objects.skip(1));
        filled(pattern, &[("who", &[Piece::Name(key.entities[0])]), ("relation", &[relation]), ("whom", &objects)])
    }
}

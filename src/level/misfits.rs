//! Notices facts that a library would heed, if only their names had the right kinds.

use rustc_hash::FxHashMap;

use super::Reader;
use super::relations::Use;
use crate::diagnostic::{Diagnostic, Span};
use crate::name::{EntityId, fold};
use crate::rules::{Phrase, RelationId, Term};

#[derive(Default)]
pub(super) struct Misfits {
    /// By relation and place among its terms: the kinds and names that rules test there.
    tested: FxHashMap<(RelationId, usize), Vec<String>>,
    /// The names that are set there.
    set: Vec<((RelationId, usize), EntityId, Span)>,
}

impl Reader {
    pub(super) fn note_terms(&mut self, phrase: &Phrase, usage: Use, span: &Span) {
        for (nth, term) in phrase.terms.iter().enumerate() {
            let place = (phrase.relation, nth);
            let words = match (usage, *term) {
                (Use::Tested, Term::Parameter(slot)) => self.scope[slot].kinds.clone(),
                (Use::Tested, Term::Entity(entity)) => vec![fold(&self.rules.entity(entity).name)],
                (Use::Set, Term::Entity(entity)) => {
                    self.misfits.set.push((place, entity, span.clone()));
                    continue;
                }
                _ => continue,
            };
            let tested = self.misfits.tested.entry(place).or_default();
            let new = Vec::from_iter(words.into_iter().filter(|word| !tested.contains(word)));
            tested.extend(new);
        }
    }

    /// Only for relations that are optional, as they are those of libraries.
    pub(super) fn warn_of_misfits(&mut self) {
        for (place, entity, span) in &self.misfits.set {
            let (relation, own) = (&self.rules.relation(place.0).name, self.rules.entity(*entity));
            let is_optional = self.relations.optional.contains(&fold(relation));
            let Some(tested) = self.misfits.tested.get(place).filter(|_| is_optional) else { continue };
            let kinds = || tested.iter().filter_map(|word| Some((word, self.names.kinds.get(word)?)));
            if tested.contains(&fold(&own.name)) || kinds().any(|(_, kind)| kind.members.contains(entity)) {
                continue;
            }
            let fitting = kinds().filter(|(_, kind)| kind.sort == own.sort).map(|(word, _)| format!("`kind: {word}`"));
            let (fitting, name) = (Vec::from_iter(fitting), &own.name);
            let warning =
                Diagnostic::warning(format!("no rule heeds this, as none tests `{relation}` of what `{name}` is"));
            let warning = warning.at(&span.narrow(name));
            self.report.add_once(match fitting.is_empty() {
                true => warning,
                false => warning.hint(format!("give `{name}` {}", fitting.join(" or "))),
            });
        }
    }
}

//! Records what each relation is tested of and set of, for the checks that need the whole level.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::relations::Use;
use super::symbols::SymbolTable;
use crate::base::diagnostic::Span;
use crate::base::name::EntityId;
use crate::level::rules::{Phrase, RelationId, Term};

#[derive(Default)]
pub(crate) struct Usage {
    /// Maps a relation and a column among its terms to the kinds and names that rules test there.
    tested: FxHashMap<(RelationId, usize), Vec<String>>,
    /// Maps a relation to the kinds and names that a library or an included file tests as its subject.
    library_subjects: BTreeMap<RelationId, BTreeSet<String>>,
    /// These are the phrases that a fact or an effect sets.
    assertions: Vec<(Phrase, Span)>,
}

impl Usage {
    /// The parameters that `phrase` names must be in scope.
    pub fn record(&mut self, phrase: &Phrase, usage: Use, span: &Span, symbols: &SymbolTable) {
        if usage != Use::Tested {
            return self.assertions.extend((usage == Use::Set).then(|| (phrase.clone(), span.clone())));
        }
        for (column, &term) in phrase.terms.iter().enumerate() {
            let words = symbols.kinds_of(term);
            if column == 0 && span.inclusion().is_some() {
                self.library_subjects.entry(phrase.relation).or_default().extend(words.iter().cloned());
            }
            let tested = self.tested.entry((phrase.relation, column)).or_default();
            let new = Vec::from_iter(words.into_iter().filter(|word| !tested.contains(word)));
            tested.extend(new);
        }
    }

    pub fn assertions(&self) -> &[(Phrase, Span)] {
        &self.assertions
    }

    /// Returns the kinds and names that rules test in one column of a relation, unless nothing tests that column.
    pub fn tested_at(&self, relation: RelationId, column: usize) -> Option<&[String]> {
        self.tested.get(&(relation, column)).map(Vec::as_slice)
    }

    pub fn has_library_words(&self) -> bool {
        !self.library_subjects.is_empty()
    }

    /// Returns the relations that a library tests of `subject`.
    pub fn library_words_for(&self, subject: EntityId, symbols: &SymbolTable) -> impl Iterator<Item = RelationId> {
        let all = self.library_subjects.iter();
        all.filter(move |(_, words)| words.iter().any(|word| symbols.stands_for(word, subject))).map(|(id, _)| *id)
    }

    /// Returns whether any fact or effect sets `relation` with `entity` among its terms, by name.
    pub fn is_set_of(&self, relation: RelationId, entity: EntityId) -> bool {
        let entity = Term::Entity(entity);
        self.assertions.iter().any(|(phrase, _)| phrase.relation == relation && phrase.terms.contains(&entity))
    }

    /// Returns the first place where the level's own file sets a relation, from the start of `rule` on.
    pub fn where_set(&self, relation: RelationId, rule: Option<&Span>) -> Option<Span> {
        let own =
            self.assertions.iter().filter(|(phrase, span)| phrase.relation == relation && span.inclusion().is_none());
        own.map(|(_, span)| span).find(|span| rule.is_none_or(|rule| rule.range().start <= span.range().start)).cloned()
    }
}

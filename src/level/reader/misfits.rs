//! Notices facts that a library would heed, if only they had the right word, order or kinds.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Reader;
use super::relations::Use;
use crate::base::diagnostic::{Diagnostic, Span, closest};
use crate::base::name::{EntityId, fold};
use crate::level::rules::{Phrase, RelationId, Term};

#[derive(Default)]
pub(super) struct Misfits {
    /// By relation and place among its terms: the kinds and names that rules test there.
    tested: FxHashMap<(RelationId, usize), Vec<String>>,
    /// By relation: the kinds and names that a library or an included file tests as its subject.
    library_subjects: BTreeMap<RelationId, BTreeSet<String>>,
    set: Vec<(Phrase, Span)>,
}

impl Misfits {
    pub fn has_library_words(&self) -> bool {
        !self.library_subjects.is_empty()
    }

    /// Whether any fact or effect sets `relation` with `entity` among its terms, by name.
    pub fn is_set_of(&self, relation: RelationId, entity: EntityId) -> bool {
        self.set.iter().any(|(phrase, _)| phrase.relation == relation && phrase.terms.contains(&Term::Entity(entity)))
    }

    /// The first place where the level's own file sets a relation, from the start of `rule` on.
    pub fn where_set(&self, relation: RelationId, rule: Option<&Span>) -> Option<Span> {
        let own = self.set.iter().filter(|(phrase, span)| phrase.relation == relation && span.inclusion().is_none());
        own.map(|(_, span)| span).find(|span| rule.is_none_or(|rule| rule.range().start <= span.range().start)).cloned()
    }
}

impl Reader {
    pub(super) fn note_terms(&mut self, phrase: &Phrase, usage: Use, span: &Span) {
        if usage != Use::Tested {
            return self.misfits.set.extend((usage == Use::Set).then(|| (phrase.clone(), span.clone())));
        }
        for (nth, term) in phrase.terms.iter().enumerate() {
            let words = match *term {
                Term::Parameter(slot) => self.scope[slot].kinds.clone(),
                Term::Entity(entity) => vec![fold(&self.rules.entity(entity).name)],
            };
            if nth == 0 && span.inclusion().is_some() {
                self.misfits.library_subjects.entry(phrase.relation).or_default().extend(words.iter().cloned());
            }
            let tested = self.misfits.tested.entry((phrase.relation, nth)).or_default();
            let new = Vec::from_iter(words.into_iter().filter(|word| !tested.contains(word)));
            tested.extend(new);
        }
    }

    /// Only about relations that are optional, as they are those of libraries.
    pub(super) fn warn_of_misfits(&mut self) {
        for (phrase, span) in std::mem::take(&mut self.misfits.set) {
            let is_optional = self.relations.optional.contains(&fold(&self.rules.relation(phrase.relation).name));
            let warnings = match (is_optional, self.misfits.tested.contains_key(&(phrase.relation, 0))) {
                (true, true) => self.wrong_terms(&phrase, &span),
                (false, false) => Vec::from_iter(self.wrong_word(&phrase, &span)),
                _ => continue,
            };
            warnings.into_iter().for_each(|warning| self.report.add_once(warning));
        }
    }

    /// Whether `word` is its name or one of its kinds.
    fn stands_for(&self, word: &str, entity: EntityId) -> bool {
        word == fold(&self.rules.entity(entity).name)
            || self.names.kinds.get(word).is_some_and(|kind| kind.members.contains(&entity))
    }

    /// The relations that a library tests of `subject`.
    pub(super) fn library_words_for(&self, subject: EntityId) -> impl Iterator<Item = RelationId> {
        let all = self.misfits.library_subjects.iter();
        all.filter(move |(_, words)| words.iter().any(|word| self.stands_for(word, subject))).map(|(id, _)| *id)
    }

    fn is_heeded_at(&self, place: (RelationId, usize), entity: EntityId) -> bool {
        self.misfits.tested.get(&place).into_iter().flatten().any(|word| self.stands_for(word, entity))
    }

    fn is_heeded(&self, relation: RelationId, [subject, object]: [EntityId; 2]) -> bool {
        self.is_heeded_at((relation, 0), subject)
            && self.is_heeded_at((relation, 1), object)
            && !self.misfits.tested.contains_key(&(relation, 2))
    }

    /// A word that nothing tests, between names that suit a library's word.
    fn wrong_word(&self, phrase: &Phrase, span: &Span) -> Option<Diagnostic> {
        let (relation, optional) = (self.rules.relation(phrase.relation), &self.relations.optional);
        let [Term::Entity(subject), Term::Entity(object)] = phrase.terms[..] else { return None };
        // A slip of spelling has a warning of its own.
        if relation.range.is_some() || closest(&relation.name, optional.iter().map(String::as_str)).is_some() {
            return None;
        }
        let suits = |word: &&String| self.relations.named(word).is_some_and(|id| self.is_heeded(id, [subject, object]));
        let meant = Vec::from_iter(optional.iter().filter(suits).map(|word| format!("`{word}`")));
        let hint = format!("did you mean {}? If not, list the word under `optional`", meant.join(" or "));
        let warning = Diagnostic::warning(format!("`{}` is set, but nothing tests it", relation.name));
        (!meant.is_empty()).then(|| warning.at(&span.narrow(&relation.name)).hint(hint))
    }

    fn wrong_terms(&self, phrase: &Phrase, span: &Span) -> Vec<Diagnostic> {
        let (id, relation) = (phrase.relation, &self.rules.relation(phrase.relation).name);
        if let [Term::Entity(first), Term::Entity(second)] = phrase.terms[..]
            && !self.is_heeded(id, [first, second])
            && self.is_heeded(id, [second, first])
        {
            let [first, second] = [first, second].map(|entity| &self.rules.entity(entity).name);
            let warning = Diagnostic::warning(format!("no rule heeds `{relation}` this way round")).at(span);
            return vec![warning.hint(format!("did you mean `{second} {relation} {first}`?"))];
        }
        let misfit = |(nth, term): (usize, &Term)| {
            let Term::Entity(entity) = *term else { return None };
            let tested = self.misfits.tested.get(&(id, nth)).filter(|_| !self.is_heeded_at((id, nth), entity))?;
            let own = self.rules.entity(entity);
            let suits = |word: &&String| self.names.kinds.get(*word).is_some_and(|kind| kind.sort == own.sort);
            let kinds = Vec::from_iter(tested.iter().filter(suits).map(|word| format!("`kind: {word}`")));
            let warning = Diagnostic::warning(format!("no rule heeds `{relation}` for the likes of `{}`", own.name));
            let warning = warning.at(&span.narrow(&own.name));
            Some(match kinds.is_empty() {
                true => warning,
                false => warning.hint(format!("give `{}` {}", own.name, kinds.join(" or "))),
            })
        };
        phrase.terms.iter().enumerate().filter_map(misfit).collect()
    }
}

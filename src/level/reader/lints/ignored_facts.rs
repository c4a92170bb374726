//! Notices facts that a library would heed, if only they had the right word, order or kinds.

use crate::base::diagnostic::{Diagnostic, Report, Span, closest};
use crate::base::name::EntityId;
use crate::level::reader::language::relations::Relations;
use crate::level::reader::language::symbols::SymbolTable;
use crate::level::reader::language::usage::Usage;
use crate::level::rules::{Phrase, RelationId, Rules, Term};

pub(crate) struct IgnoredFacts<'a> {
    pub rules: &'a Rules,
    pub symbols: &'a SymbolTable,
    pub relations: &'a Relations,
    pub usage: &'a Usage,
}

impl IgnoredFacts<'_> {
    /// Compares the facts only with the relations that are optional, as those belong to libraries.
    pub fn warn(&self, report: &mut Report) {
        for (phrase, span) in self.usage.assertions() {
            let is_optional = self.relations.is_optional(&self.rules.relation(phrase.relation).name);
            let warnings = match (is_optional, self.usage.tested_at(phrase.relation, 0).is_some()) {
                (true, true) => self.wrong_terms(phrase, span),
                (false, false) => Vec::from_iter(self.wrong_word(phrase, span)),
                _ => continue,
            };
            warnings.into_iter().for_each(|warning| report.add_once(warning));
        }
    }

    fn is_heeded_at(&self, (relation, column): (RelationId, usize), entity: EntityId) -> bool {
        self.usage.tested_at(relation, column).into_iter().flatten().any(|word| self.symbols.stands_for(word, entity))
    }

    fn is_heeded(&self, relation: RelationId, [subject, object]: [EntityId; 2]) -> bool {
        self.is_heeded_at((relation, 0), subject)
            && self.is_heeded_at((relation, 1), object)
            && self.usage.tested_at(relation, 2).is_none()
    }

    /// Warns of a word that nothing tests, between names that suit a library's word.
    fn wrong_word(&self, phrase: &Phrase, span: &Span) -> Option<Diagnostic> {
        let (relation, optional) = (self.rules.relation(phrase.relation), &self.relations.optional);
        let [Term::Entity(subject), Term::Entity(object)] = phrase.terms[..] else { return None };
        // A misspelt word has a warning of its own.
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
            let tested = self.usage.tested_at(id, nth).filter(|_| !self.is_heeded_at((id, nth), entity))?;
            let own = self.rules.entity(entity);
            let suits = |word: &&String| self.symbols.kinds.get(word).is_some_and(|kind| kind.sort == own.sort);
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

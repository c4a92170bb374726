//! The names and kinds that a level declares, and what a word means where it is used.

use rustc_hash::FxHashMap;

use super::Reader;
use super::kinds::Kind;
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::{EntityId, Sort, fold, is_name};
use crate::base::yaml::Node;
use crate::level::rules::Term;

/// All names here are folded.
#[derive(Default)]
pub(super) struct Names {
    pub entities: FxHashMap<String, EntityId>,
    pub kinds: FxHashMap<String, Kind>,
    /// In the order of `story.goals`.
    pub goals: Vec<String>,
    /// Kinds whose own declaration failed, so that their uses need no second error.
    pub broken_kinds: Vec<String>,
}

pub(super) fn name_of(node: &Node) -> Result<&str, Diagnostic> {
    let text = node.text().map_err(|_| node.expected("a name"))?;
    if is_name(text) {
        return Ok(text);
    }
    let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let example = if words.is_empty() { "guard-room".to_owned() } else { words.join("-") };
    Err(node
        .expected("a name")
        .hint(format!("a name is one word of letters, digits, `-` and `_`, such as `{example}`")))
}

impl Reader {
    pub(super) fn parameter_named(&self, word: &str) -> Option<usize> {
        let folded = fold(word);
        self.scope.iter().position(|declared| declared.folded == folded)
    }

    pub(super) fn known_term(&self, word: &str) -> Option<Term> {
        let entity = || self.names.entities.get(&fold(word)).copied().map(Term::Entity);
        self.parameter_named(word).map(Term::Parameter).or_else(entity)
    }

    pub(super) fn term(&self, word: &str, span: &Span) -> Result<Term, Diagnostic> {
        self.known_term(word).ok_or_else(|| {
            let error = Diagnostic::error(format!("unknown name `{word}`")).at(&span.narrow(word));
            if self.names.kinds.contains_key(&fold(word)) {
                return error.hint(format!("`{word}` is a kind: name one of them, or use `some: {{x: {word}}}`"));
            }
            let parameters = self.scope.iter().map(|declared| declared.folded.as_str());
            self.suggesting(
                error,
                word,
                parameters.chain(self.rules.entities.iter().map(|entity| entity.name.as_str())),
            )
        })
    }

    /// The declared entity that `node` names, which must be of one of `sorts`.
    pub(super) fn entity_of(&self, node: &Node, sorts: &[Sort]) -> Result<EntityId, Diagnostic> {
        let word = name_of(node)?;
        let wanted = sorts.iter().map(|sort| sort.word()).collect::<Vec<_>>().join(" or ");
        let message = match self.names.entities.get(&fold(word)).map(|&id| (id, self.rules.entity(id).sort)) {
            Some((id, sort)) if sorts.contains(&sort) => return Ok(id),
            Some((_, sort)) => format!("`{word}` is a {}, not a {wanted}", sort.word()),
            None => format!("no {wanted} named `{word}`"),
        };
        let fitting = self.rules.entities.iter().filter(|entity| sorts.contains(&entity.sort));
        let section = match sorts[0] {
            Sort::Room => "rooms",
            _ => "cast",
        };
        let error = Diagnostic::error(message).at(&node.span).hint(format!("declare it under `{section}`"));
        Err(self.suggesting(error, word, fitting.map(|entity| entity.name.as_str())))
    }

    /// To compare every slip with every name would take minutes in a big level.
    pub(super) fn suggesting<'a>(
        &self,
        error: Diagnostic,
        word: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> Diagnostic {
        if self.report.is_long() { error } else { error.suggest(word, known) }
    }

    /// The sorts that a term may turn out to be.
    pub(super) fn sorts_of(&self, term: Term) -> Vec<Sort> {
        match term {
            Term::Entity(id) => vec![self.rules.entity(id).sort],
            Term::Parameter(slot) => self.scope[slot].sorts.clone(),
        }
    }
}

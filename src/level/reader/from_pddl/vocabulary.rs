//! Loads the words by which types, predicates and actions give away what they mean. `vocabulary.yaml` explains them.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::catalog::embedded;

pub(super) static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| embedded(include_str!("vocabulary.yaml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Vocabulary {
    pub types: TypeWords,
    pub looks: DefaultLooks,
    pub predicates: PredicateWords,
    pub actions: ActionWords,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TypeWords {
    pub places: WordList,
    pub doors: WordList,
    pub heroes: WordList,
    pub people: WordList,
    pub anyone: WordList,
    pub titles: WordList,
    pub lookless: WordList,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct DefaultLooks {
    pub mover: String,
    pub named_hero: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct PredicateWords {
    pub at: WordList,
    pub placing: WordList,
    pub on_top: WordList,
    pub holding: WordList,
    pub held: WordList,
    pub shown_as: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(super) struct ActionWords {
    pub fillers: WordList,
    pub particles: WordList,
    pub joined_particles: Vec<String>,
    pub prepositions: BTreeMap<String, String>,
    pub walk_panel: String,
    pub panels: BTreeMap<String, VerbPanel>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VerbPanel {
    pub panel: String,
    pub unless: WordList,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct WordList(Vec<String>);

impl WordList {
    pub fn contains(&self, word: &str) -> bool {
        self.0.iter().any(|own| own == word)
    }

    /// Returns whether any part of `name` is in the list.
    pub fn occurs_in(&self, name: &str) -> bool {
        words(name).any(|word| self.contains(word))
    }

    /// Returns whether any of `names` ends in a word of the list, or in its plural.
    pub fn ends_any(&self, names: &[String]) -> bool {
        let mut last_words = names.iter().filter_map(|name| words(name).next_back());
        last_words.any(|word| self.contains(word) || word.strip_suffix('s').is_some_and(|word| self.contains(word)))
    }
}

/// Returns the parts of a name, each without any number at its end.
pub(super) fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(['-', '_'])
        .map(|word| word.trim_end_matches(|letter: char| letter.is_ascii_digit()))
        .filter(|word| !word.is_empty())
}

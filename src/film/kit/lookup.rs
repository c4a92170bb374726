//! Finds the entry for a look, or for the words of a name.

use std::collections::BTreeMap;

use super::{Character, DoorLook, Kit, Prop, RelationLook, Theme};
use crate::base::diagnostic::{Diagnostic, Spanned};
use crate::base::geometry::Color;
use crate::base::yaml::keyword;

pub(crate) trait Entry: Sized {
    /// A level names such an entry under this key.
    const KEY: &str;

    fn aliases(&self) -> &[String];
    fn all(kit: &Kit) -> &BTreeMap<String, Self>;
}

macro_rules! entry {
    ($($entry:ty: $key:literal in $section:ident),*) => {$(
        impl Entry for $entry {
            const KEY: &str = $key;

            fn aliases(&self) -> &[String] {
                &self.aliases
            }

            fn all(kit: &Kit) -> &BTreeMap<String, Self> {
                &kit.$section
            }
        }
    )*};
}

entry!(Prop: "look" in props, Character: "look" in characters, DoorLook: "look" in doors, Theme: "theme" in themes,
    RelationLook: "relation" in relations);

impl Kit {
    /// Finds an entry by its name, or else by an alias.
    pub fn find<T: Entry>(&self, word: &str) -> Option<(&str, &T)> {
        let (all, word) = (T::all(self), keyword(word));
        let by_alias = || all.iter().find(|(_, entry)| entry.aliases().iter().any(|alias| keyword(alias) == word));
        all.get_key_value(&word).or_else(by_alias).map(|(name, entry)| (name.as_str(), entry))
    }

    /// Guesses by the first of `names` that fits, whole or by one of its words, the last word
    /// first: `master-key` is a key.
    pub fn guess<'a, T: Entry>(&self, names: impl IntoIterator<Item = &'a str>) -> Option<(&str, &T)> {
        let words = names.into_iter().flat_map(|name| [name].into_iter().chain(name.rsplit(['-', '_', ' '])));
        words.into_iter().find_map(|word| self.find(word).or_else(|| self.find(word.strip_suffix('s')?)))
    }

    /// Returns the entry that the designer asked for, or else a guess from `clues`, or else `stand_in`.
    /// Warns if what was asked for is unknown.
    pub fn choose<'a, T: Entry>(
        &self,
        asked: Option<&'a Spanned<String>>,
        clues: impl IntoIterator<Item = &'a str>,
        stand_in: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> (&str, &T) {
        if let Some(found) = asked.and_then(|asked| self.find(&asked.value)) {
            return found;
        }
        let guessed = self.guess(asked.map(|asked| asked.value.as_str()).into_iter().chain(clues));
        let (name, entry) = guessed.or_else(|| self.find(stand_in)).expect("the names of stand-ins are checked");
        if let Some(Spanned { value, span }) = asked {
            let warning = Diagnostic::warning(format!("unknown {} `{value}`: `{name}` stands in", T::KEY)).at(span);
            warnings.push(warning.suggest(value, T::all(self).keys().map(String::as_str)));
        }
        (name, entry)
    }

    /// Returns the colour of the first colour word in `texts`: `red-key` is red.
    pub fn color_in(&self, texts: [&str; 2]) -> Option<Color> {
        let mut words = texts.into_iter().flat_map(|text| text.split(['-', '_', ' '])).map(keyword);
        let word = words.find(|word| self.defaults.colors.named.iter().any(|name| keyword(&name.value) == *word))?;
        Some(self.colors[&word])
    }

    /// The spare colours are handed out in turn.
    pub fn spare_color(&self, turn: usize) -> Option<Color> {
        let spare = &self.defaults.colors.spare;
        Some(self.colors[&keyword(&spare[turn.checked_rem(spare.len())?].value)])
    }
}

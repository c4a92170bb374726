//! Gives rooms and pieces valid names of their own, which they keep from one import to the next.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::base::name::{fold, printed};
use crate::import::words::words;

/// These are the kinds, relations and parameters of the written rules, and words that facts or YAML read otherwise.
const RESERVED: &str = "room door character thing item fixture hero key lock chest switch trigger exit monster person \
    plate who what target holder tool place is not in has near open locked down out fits keeps opens shuts pulled \
    tripped pressed taken worth reached-from null";
const MAX_WORDS: usize = 6;

pub(crate) struct Names {
    /// Names are keyed by the id of what bears them. The name of what is gone is never given again, as a rule may still
    /// use it.
    pub given: BTreeMap<String, String>,
    taken: BTreeSet<String>,
    last_numbers: FxHashMap<String, usize>,
}

impl Names {
    /// `own` are the names that the designer has declared.
    pub fn new(given: BTreeMap<String, String>, own: impl IntoIterator<Item = String>) -> Self {
        let known = RESERVED.split_whitespace().map(str::to_owned).chain(given.values().cloned()).chain(own);
        Self { taken: known.map(|name| fold(&name)).collect(), given, last_numbers: FxHashMap::default() }
    }

    /// One of several with the same title is numbered, even the first.
    pub fn give(&mut self, id: &str, stem: &str, is_one_of_several: bool) -> String {
        if let Some(name) = self.given.get(id) {
            return name.clone();
        }
        let mut name = stem.to_owned();
        let mut needs_number = is_one_of_several;
        while needs_number || !self.taken.insert(fold(&name)) {
            let number = self.last_numbers.entry(stem.to_owned()).and_modify(|number| *number += 1).or_insert(1);
            (name, needs_number) = (format!("{stem}-{number}"), false);
        }
        self.given.insert(id.to_owned(), name.clone());
        name
    }
}

/// Makes a name of a title, or returns `usual` if it has no letters or digits.
pub(crate) fn stem(title: &str, usual: &str) -> String {
    let words =
        Vec::from_iter(words(title).into_iter().filter(|word| word.contains(char::is_alphanumeric)).take(MAX_WORDS));
    if words.is_empty() { usual.to_owned() } else { printed(&words.join("-")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_gives_a_valid_name_of_its_own() {
        let mut names = Names::new(BTreeMap::new(), ["Lamp".to_owned()]);
        let titles = ["Key", "key", "lamp", "{a: b}, #c", "ΚΛΕΙΔΊ", "κλειδί", "鍵", "???", "null"];
        let given = titles.map(|title| names.give(title, &stem(title, "item"), false));
        assert_eq!(given, ["key-1", "key-2", "lamp-1", "a-b-c", "κλειδί", "κλειδί-1", "鍵", "item-1", "null-1"]);
    }
}

//! Compares and prints names of any script, and defines the ids that stand for them.

use caseless::Caseless;
use unicode_normalization::UnicodeNormalization;

/// A room, character, thing or named door. Ids run in that order, each section as in the file,
/// which is also the order in which bindings are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct EntityId(pub u32);

impl EntityId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The four built-in kinds that every other kind descends from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sort {
    Room,
    Character,
    Thing,
    Door,
}

impl Sort {
    pub fn word(self) -> &'static str {
        match self {
            Sort::Room => "room",
            Sort::Character => "character",
            Sort::Thing => "thing",
            Sort::Door => "door",
        }
    }

    pub fn is_movable(self) -> bool {
        matches!(self, Sort::Character | Sort::Thing)
    }
}

/// Returns what two spellings share if they differ only in case or Unicode form.
pub(crate) fn fold(name: &str) -> String {
    let name = name.trim();
    if name.is_ascii() { name.to_ascii_lowercase() } else { name.nfd().default_case_fold().nfc().collect() }
}

/// Returns the form of a name that is printed in steps.
pub(crate) fn printed(name: &str) -> String {
    name.trim().to_lowercase().nfc().collect()
}

/// Returns whether `text` is one word of any script, with digits, `-` and `_`.
pub(crate) fn is_name(text: &str) -> bool {
    // Persian and Indic spelling needs the zero-width joiners.
    let allowed = |c: char| {
        c.is_alphanumeric()
            || matches!(c, '-' | '_' | '\u{200c}' | '\u{200d}')
            || unicode_normalization::char::is_combining_mark(c)
    };
    !text.is_empty() && text.chars().all(allowed)
}

/// Writes a count with its noun, as in "1 solution" and "2 solutions".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes a name as words, so that `fire-alarm` gives "fire alarm".
pub(crate) fn readable(name: &str) -> String {
    let words: Vec<&str> = name.split(['-', '_']).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { name.to_owned() } else { words.join(" ") }
}

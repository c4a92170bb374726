//! Spells a name so that any planner takes it: in ASCII, starting with a letter, and as no keyword.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const RESERVED: [&str; 16] = [
    "and",
    "or",
    "not",
    "imply",
    "exists",
    "forall",
    "when",
    "either",
    "increase",
    "decrease",
    "assign",
    "object",
    "number",
    "total-cost",
    "preference",
    "oneof",
];

pub(crate) fn plain(text: &str) -> String {
    let spelt = |letter: char| match letter {
        'a'..='z' | '0'..='9' | '-' | '_' => letter.to_string(),
        _ if letter.is_alphanumeric() => format!("u{:x}", u32::from(letter)),
        _ => "_".to_owned(),
    };
    let name = String::from_iter(text.to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).map(spelt));
    if name.starts_with(|letter: char| letter.is_ascii_lowercase()) && !RESERVED.contains(&name.as_str()) {
        name
    } else {
        format!("x{name}")
    }
}

//! Splits a name into words, however a game spells it. `RedKey2`, `red_key.002` and `red key 2` have the same words.

use unicode_normalization::UnicodeNormalization;

use crate::base::name::{fold, is_name};

pub(super) fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.nfkc());
    let mut words = vec![String::new()];
    for (index, &letter) in letters.iter().enumerate() {
        let (before, after) = (index.checked_sub(1).map_or(' ', |index| letters[index]), letters.get(index + 1));
        let ends_capitals = before.is_uppercase() && after.is_some_and(|next| next.is_lowercase() && *next != 's');
        let is_in_word = is_name(letter.encode_utf8(&mut [0; 4])) && !matches!(letter, '-' | '_');
        let begins = letter.is_uppercase() && (before.is_lowercase() || ends_capitals);
        if !is_in_word || begins || letter.is_numeric() != before.is_numeric() {
            words.push(String::new());
        }
        words.last_mut().into_iter().for_each(|word| word.extend(is_in_word.then_some(letter)));
    }
    let plain = |word: &String| word.parse::<u64>().map_or_else(|_| fold(word), |number| number.to_string());
    words.iter().filter(|word| !word.is_empty()).map(plain).collect()
}

/// Returns the words of a name as they are compared, with each plural as its singular.
pub(super) fn stems(name: &str) -> Vec<String> {
    let stem = |word: String| {
        let short = word.strip_suffix("es").filter(|rest| rest.ends_with("ch") || rest.ends_with('x'));
        short
            .or(word.strip_suffix('s').filter(|rest| rest.len() > 2 && !rest.ends_with('s')))
            .unwrap_or(&word)
            .to_owned()
    };
    words(name).into_iter().map(stem).collect()
}

/// Returns where `phrase` stands in `words`.
pub(super) fn position(words: &[String], phrase: &[String]) -> Option<usize> {
    words.windows(phrase.len().max(1)).position(|part| part == phrase)
}

pub(super) fn is_number(word: &str) -> bool {
    word.chars().all(char::is_numeric)
}

/// Returns a name without the number that tells it from its like, as in `Door.001` and `door_2`.
pub(super) fn unnumbered(name: &str) -> &str {
    let bare = name.trim_end_matches(|c: char| c.is_numeric() || " ._-#".contains(c));
    if bare.is_empty() { name } else { bare }
}

/// Returns `cave` for `../maps/cave.tmx`. A text that is no path stays as it is.
pub(super) fn file_stem(text: &str) -> &str {
    let name = text.rsplit(['/', '\\']).next().unwrap_or(text);
    let is_ending = |ending: &str| ending.starts_with(char::is_alphabetic) && ending.len() <= 6;
    name.rsplit_once('.').filter(|(_, ending)| is_ending(ending)).map_or(name, |(stem, _)| stem)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_do_not_matter() {
        for name in ["RedKey2", "red_key.002", " RED KEY-2", "redKeys2", "ＲｅｄＫｅｙ２"] {
            assert_eq!(stems(name), ["red", "key", "2"]);
        }
        assert_eq!(words("NPCSpawn"), ["npc", "spawn"]);
        assert_eq!(words("Ключ: 鍵 {x}"), ["ключ", "鍵", "x"]);
    }
}

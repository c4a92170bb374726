//! Inflects English verbs, and knows the words that go with them, which `verbs.yaml` lists.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::base::catalog::embedded;

static VERBS: LazyLock<Verbs> = LazyLock::new(|| embedded(include_str!("verbs.yaml")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Verbs {
    particles: Vec<String>,
    handing: BTreeMap<String, String>,
}

pub(super) fn is_particle(word: &str) -> bool {
    VERBS.particles.iter().any(|particle| particle == word)
}

/// Returns the word that leads on to the person, if the object of `verb` is a thing that changes hands.
pub(super) fn handing_preposition(verb: &str) -> Option<&'static str> {
    VERBS.handing.get(verb).map(String::as_str)
}

/// Returns the -s form of a verb. Words of other scripts stay as they are.
pub(crate) fn third_person(verb: &str) -> String {
    match verb.as_bytes() {
        letters if !letters.iter().all(u8::is_ascii_lowercase) => verb.to_owned(),
        b"have" => "has".to_owned(),
        [.., before, b'y'] if !b"aeiou".contains(before) => format!("{}ies", &verb[..verb.len() - 1]),
        [.., b's' | b'x' | b'z' | b'o'] | [.., b'c' | b's', b'h'] => format!("{verb}es"),
        _ => format!("{verb}s"),
    }
}

/// Returns the -ing form of an English verb. Words of other scripts stay as they are.
pub(super) fn gerund(verb: &str) -> String {
    let is_vowel = |letter: u8| b"aeiou".contains(&letter);
    let letters = verb.as_bytes();
    let syllables = letters.chunk_by(|a, b| is_vowel(*a) == is_vowel(*b)).filter(|run| is_vowel(run[0])).count();
    match *letters {
        _ if !letters.iter().all(u8::is_ascii_lowercase) => verb.to_owned(),
        [.., b'i', b'e'] => format!("{}ying", &verb[..verb.len() - 2]),
        [_, .., before, b'e'] if !b"eoy".contains(&before) => format!("{}ing", &verb[..verb.len() - 1]),
        [.., before, vowel, last]
            if syllables == 1 && !is_vowel(before) && is_vowel(vowel) && !is_vowel(last) && !b"wxy".contains(&last) =>
        {
            format!("{verb}{}ing", char::from(last))
        }
        _ => format!("{verb}ing"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn verbs_agree_with_one_actor() {
        let verbs = ["take", "pry", "pay", "push", "go", "have", "ждать"];
        assert_eq!(verbs.map(super::third_person), ["takes", "pries", "pays", "pushes", "goes", "has", "ждать"]);
    }

    #[test]
    fn gerunds_follow_english_spelling() {
        let verbs = ["shoot", "page", "stun", "tie", "see", "use", "row", "trigger", "pry", "ждать"];
        let gerunds =
            ["shooting", "paging", "stunning", "tying", "seeing", "using", "rowing", "triggering", "prying", "ждать"];
        assert_eq!(verbs.map(super::gerund), gerunds);
    }
}

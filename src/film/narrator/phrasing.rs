//! Reads the narrator's wording, which is data: the built-in phrasing, with a designer's on top.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::base::catalog;
use crate::base::diagnostic::{Diagnostic, Error, Report, Spanned};
use crate::base::yaml::keyword;
use crate::level::setting::Pronoun;
use crate::level::setting::split_sentence;

/// These are the kinds of sentence, each with its slots.
const SENTENCES: [(&str, &[&str]); 11] = [
    ("wish", &["who", "goal"]),
    ("purpose", &["who", "goal", "deed"]),
    ("foresight", &["who", "later", "deed"]),
    ("cause", &["who", "state", "deed"]),
    ("meanwhile", &["who", "deed"]),
    ("sequel", &["who", "deed"]),
    ("setting-out", &["who", "deed"]),
    ("arrival", &["who", "deed"]),
    ("result", &["first"]),
    ("results", &["first", "second"]),
    ("won", &[]),
];
const RELATION_SLOTS: &[&str] = &["who", "relation", "whom"];

pub(super) type Pattern = Spanned<String>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Phrasing {
    sentences: BTreeMap<String, Vec<Pattern>>,
    facts: BTreeMap<String, FactPhrases>,
    numbers: BTreeMap<String, Vec<Pattern>>,
    pub(super) pronouns: BTreeMap<Pronoun, Cases>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FactPhrases {
    pub holds: Option<Pattern>,
    pub begins: Option<Pattern>,
    pub ends: Option<Pattern>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Cases {
    pub subject: Option<String>,
    pub object: Option<String>,
    pub own: Option<String>,
}

impl Phrasing {
    pub fn load(own_folders: &[PathBuf]) -> Result<Self, Error> {
        let mut report = Report::default();
        let files = catalog::read_files("phrasing", own_folders, &mut report)?;
        let merged = files.into_iter().map(|(_, root)| root).reduce(|base, top| catalog::overlay(&base, &top));
        let phrasing: Self = merged.and_then(|merged| report.take(merged.read())).unwrap_or_default();
        for (name, patterns) in &phrasing.sentences {
            match (SENTENCES.iter().find(|(kind, _)| *kind == keyword(name)), patterns.first()) {
                (Some((_, slots)), _) => patterns.iter().for_each(|pattern| check(pattern, slots, &mut report)),
                (None, Some(first)) => {
                    let error = Diagnostic::error(format!("the narrator has no sentence `{name}`")).at(&first.span);
                    report.add(error.suggest(name, SENTENCES.map(|(kind, _)| kind)));
                }
                (None, None) => {}
            }
        }
        let of_facts = phrasing.facts.values().flat_map(|fact| [&fact.holds, &fact.begins, &fact.ends]).flatten();
        of_facts.chain(phrasing.numbers.values().flatten()).for_each(|one| check(one, RELATION_SLOTS, &mut report));
        report.finish().map(|_| phrasing)
    }

    /// Returns the pattern for the `nth` use of a kind of sentence, or `None` if the designer has turned it off.
    pub(super) fn sentence(&self, kind: &str, nth: usize) -> Option<&str> {
        let patterns = entry(&self.sentences, kind)?;
        spoken(&patterns[nth.checked_rem(patterns.len())?])
    }

    pub(super) fn fact(
        &self,
        relation: &str,
        has_objects: bool,
        form: fn(&FactPhrases) -> &Option<Pattern>,
    ) -> Option<&str> {
        let names = [relation, if has_objects { "linking" } else { "plain" }];
        spoken(names.iter().find_map(|name| form(entry(&self.facts, name)?).as_ref())?)
    }

    pub(super) fn degree(&self, relation: &str, value: i32, (lowest, highest): (i32, i32)) -> Option<&str> {
        let usual =
            if relation.ends_with('s') && !relation.ends_with("ss") && lowest == 0 { "count" } else { "amount" };
        let degrees = entry(&self.numbers, relation).or_else(|| entry(&self.numbers, usual))?;
        let (last, [above, span]) =
            (degrees.len().checked_sub(1)?, [value, highest].map(|one| one.abs_diff(lowest) as usize));
        let index = match above {
            0 => 0,
            _ if above >= span || last < 2 => last,
            _ => 1 + (2 * above - 1) * (last - 1) / (2 * (span - 1)),
        };
        spoken(&degrees[index])
    }
}

fn entry<'m, T>(map: &'m BTreeMap<String, T>, name: &str) -> Option<&'m T> {
    map.iter().find(|(key, _)| keyword(key) == keyword(name)).map(|(_, value)| value)
}

fn spoken(pattern: &Pattern) -> Option<&str> {
    Some(pattern.value.as_str()).filter(|text| !text.trim().is_empty())
}

fn check(pattern: &Pattern, slots: &[&str], report: &mut Report) {
    split_sentence(&pattern.value, |word| {
        if !slots.contains(&word) {
            let error = Diagnostic::error(format!("`{{{word}}}` means nothing here")).at(&pattern.span.narrow(word));
            report.add(error.suggest(word, slots.iter().copied()));
        }
        None
    });
}

#[cfg(test)]
mod tests {
    #[test]
    fn degrees_share_the_range_and_keep_its_ends_apart() {
        let phrasing = super::Phrasing::load(&[]).unwrap();
        let words = |value| phrasing.degree("joy", value, (0, 10)).and_then(|text| text.rsplit(' ').next());
        let expected = [None, Some("pleased"), Some("pleased"), Some("happy"), Some("delighted"), Some("overjoyed")];
        assert_eq!([0, 1, 3, 4, 9, 10].map(words), expected);
        assert!(phrasing.degree("bullets", 0, (0, 1)).unwrap().contains("no {relation} left"));
    }
}

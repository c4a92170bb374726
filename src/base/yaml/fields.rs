//! Reads a mapping with a fixed set of keys, and reports every unknown key.

use super::parse::duplicate_key;
use super::{Node, keyword};
use crate::base::diagnostic::{Diagnostic, Report, closest};

#[derive(Default)]
pub(crate) struct Fields<'a> {
    found: Vec<(&'static str, &'a Node)>,
    pub has_unknown_keys: bool,
}

impl<'a> Fields<'a> {
    /// `owner` names the mapping in messages: "a room".
    pub fn read(node: &'a Node, owner: &str, keys: &[&'static str], report: &mut Report) -> Self {
        let mut fields = Self::default();
        let mut misspelt = Vec::new();
        for (key, value) in report.take(node.entries()).unwrap_or_default() {
            let written = key.text().unwrap_or_default();
            let word = keyword(written);
            match keys.iter().find(|&&known| known == word) {
                Some(known) if fields.written(known).is_some() => report.add(duplicate_key(key)),
                Some(known) => fields.found.push((known, value)),
                // Such keys are a home for anchors and for other tools' notes.
                None if word.starts_with("x-") => {}
                None => {
                    fields.has_unknown_keys = true;
                    let error = Diagnostic::error(format!("unknown key `{written}` in {owner}")).at(&key.span);
                    report.add(match written.split_once(':') {
                        Some((key, value)) => error.hint(format!("put a space after the colon: `{key}: {value}`")),
                        None => error.suggest(&word, keys.iter().copied()),
                    });
                    misspelt.extend(closest(&word, keys.iter().copied()).map(|meant| (meant, value)));
                }
            }
        }
        // Reading on with the likely key keeps one slip from causing a dozen errors.
        fields.found.extend(misspelt);
        fields
    }

    /// Returns the value under `key`, unless it is missing or empty.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.written(key).filter(|node| !node.is_null())
    }

    /// Returns the value under `key`, even if it is empty.
    pub fn written(&self, key: &str) -> Option<&'a Node> {
        self.found.iter().find(|(known, _)| *known == key).map(|&(_, node)| node)
    }

    pub fn items(&self, key: &str) -> &'a [Node] {
        self.get(key).map_or(&[], Node::items)
    }

    /// Reads the value under `key`, if there is one, noting any error.
    pub fn value<T>(
        &self,
        key: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Diagnostic>,
        report: &mut Report,
    ) -> Option<T> {
        report.take(read(self.get(key)?))
    }
}

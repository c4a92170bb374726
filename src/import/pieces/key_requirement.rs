//! Handles locks that need several keys: all of a list, or so many of a sort.

use std::collections::BTreeMap;

use super::Piece;
use crate::import::Notes;
use crate::import::map::{Attributes, MAX_ENTITIES, Value};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Meaning;
use crate::import::words::{is_number, stems, words};

/// The keys that the fields of a lock ask for.
pub(crate) struct KeyRequirement {
    /// These are the names of keys from all the fields.
    pub names: Vec<String>,
    /// This is the longest list of names or references that one field has. `key1` and `key2` are one field.
    list: Vec<String>,
    count: usize,
}

impl KeyRequirement {
    pub fn of(attributes: &Attributes, mapping: &Mapping) -> Self {
        let counts =
            mapping.texts(attributes, Meaning::KeyCount).into_iter().filter_map(|text| text.parse::<f64>().ok());
        let mut requirement = Self { names: Vec::new(), list: Vec::new(), count: counts.fold(1.0, f64::max) as usize };
        let mut lists = BTreeMap::<Vec<String>, Vec<String>>::new();
        for (field, value) in &attributes.fields {
            let Some(meaning @ (Meaning::Key | Meaning::Locked)) = mapping.meaning(field) else { continue };
            let list = lists.entry(stems(field).into_iter().filter(|word| !is_number(word)).collect()).or_default();
            // `keys: 3` is a count, where `keys: [3, 4]` and `key: 3` would be names.
            let is_count = || {
                words(field).iter().any(|word| word == "keys")
                    && attributes.fields.iter().filter(|(other, _)| other == field).count() == 1
            };
            match (value, value.text()) {
                (Value::Reference(id), _) => list.push(id.clone()),
                (_, Some("1" | "yes")) if meaning == Meaning::Locked => {}
                (_, Some(text)) if is_number(text) && is_count() => {
                    requirement.count = text.parse().unwrap_or(usize::MAX)
                }
                (_, Some(text)) => {
                    let names = text.split([',', ';', '+', '&', '\n']).map(str::trim).filter(|name| !name.is_empty());
                    list.extend(names.clone().map(str::to_owned));
                    requirement.names.extend(names.map(str::to_owned));
                }
                _ => {}
            }
        }
        requirement.list = lists.into_values().max_by_key(Vec::len).unwrap_or_default();
        requirement
    }

    pub fn is_list(&self) -> bool {
        self.list.len() > 1
    }

    /// `lock` has all the keys that fit it, and `is_named` says whether one of them goes by a name or an id.
    pub fn apply(
        &self,
        lock: &mut Piece,
        name: &str,
        is_named: impl Fn(usize, &str) -> bool,
        mapping: &Mapping,
        notes: &mut Notes,
    ) {
        let fitting = |wanted: &String| Vec::from_iter(lock.keys.iter().copied().filter(|&key| is_named(key, wanted)));
        let mut sorts = Vec::from_iter(self.list.iter().map(fitting).filter(|keys| !keys.is_empty()));
        let listed = if mapping.takes_any_key { 1 } else { sorts.len() };
        sorts.sort_unstable();
        sorts.dedup();
        if self.names.len() > self.list.len().max(1) {
            notes.warn(format!(
                "{name} asks for `{}` in different fields, and each is taken to fit",
                self.names.join("`, `")
            ));
        }
        let needed = listed.max(self.count).min(MAX_ENTITIES);
        if needed < 2 || lock.keys.is_empty() {
            return;
        }
        notes.guess(format!("{name} needs {needed} keys, which are put in one at a time"));
        if lock.keys.len() < needed {
            notes.warn(format!("{name} needs {needed} keys, and the map has {}: it stays locked", lock.keys.len()));
        }
        if sorts.len() == needed {
            lock.spares = sorts.into_iter().filter(|keys| keys.len() > 1).collect();
        } else if sorts.len() > 1 {
            notes.warn(format!("{name} needs {needed} keys of {} sorts, and any mix of them opens it", sorts.len()));
        }
        lock.keys_needed = needed;
    }
}

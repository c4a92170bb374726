//! Brings what changed in the map into a level that the designer may have changed too. In a conflict, theirs stays.

use std::collections::BTreeSet;

use serde_json::{Map, Value as Json};

use super::level::SOURCE_KEY;
use crate::base::diagnostic::{Error, Report, Source};
use crate::base::name::{fold, is_name};
use crate::base::yaml::edit::{edited, list, plain};
use crate::base::yaml::write::in_flow;
use crate::base::yaml::{self, keyword};

/// The items of these lists are merged one by one. Any other list, such as `at` or `goal`, is one value.
const SETS: [&str; 7] = ["doors", "facts", "needs", "effects", "when", "optional", "open-questions"];

pub(crate) fn parsed(name: &str, text: &str) -> Result<Json, Error> {
    let (source, mut report) = (Source::new(name, text), Report::default());
    let root = yaml::parse(&source, &mut report);
    report.finish().map(|_| root.as_ref().map(plain).unwrap_or_default())
}

/// Returns the value under a key in whatever spelling, or `null`.
pub(crate) fn under<'p>(map: &'p Json, key: &str) -> &'p Json {
    let respelt = || map.as_object()?.iter().find(|(own, _)| keyword(own) == keyword(key)).map(|(_, value)| value);
    map.get(key).or_else(respelt).unwrap_or(&Json::Null)
}

/// Returns the kinds, rooms, doors, cast and things of a level.
pub(crate) fn declared(level: &Json) -> BTreeSet<String> {
    let sections = ["kinds", "rooms", "cast", "things"].into_iter().filter_map(|key| under(level, key).as_object());
    let doors = items(under(level, "doors"));
    let doors = doors.iter().filter_map(|door| under(door, "name").as_str());
    sections.flat_map(Map::keys).map(String::as_str).chain(doors).map(fold).collect()
}

/// `base` is what the last import made, `new` what this one made, and `own` the level as it is.
pub(crate) fn merged(name: &str, [base, new, own]: [&str; 3], conflicts: &mut Vec<String>) -> Result<String, Error> {
    if own == base {
        return Ok(new.to_owned());
    }
    let (before, after) = (parsed(name, base)?, parsed(name, new)?);
    edited(name, &with_new_comments([base, new, own]), |level| {
        *level = value("", [&before, &after, level], conflicts);
        let gone = &(&declared(&before) - &declared(&after)) - &declared(level);
        for (section, value) in level
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| !["title", "open-questions", SOURCE_KEY].contains(&&***key))
        {
            let mut used = BTreeSet::new();
            add_words(value, &mut used);
            conflicts.extend(
                gone.intersection(&used)
                    .map(|name| format!("`{section}` still uses `{name}`, which is gone from the map")),
            );
        }
        Ok(())
    })
}

fn add_words(value: &Json, words: &mut BTreeSet<String>) {
    match value {
        Json::String(text) => words.extend(text.split([' ', '{', '}']).filter(|word| is_name(word)).map(fold)),
        Json::Array(items) => items.iter().for_each(|item| add_words(item, words)),
        Json::Object(entries) => {
            let is_wording = |key: &str| ["label", "look", "theme", "says", "panel"].contains(&key);
            entries.iter().filter(|(key, _)| !is_wording(key)).for_each(|(_, value)| add_words(value, words));
        }
        _ => {}
    }
}

/// The import's own comments follow the map too. New ones go at the end of those that open the file.
fn with_new_comments([base, new, own]: [&str; 3]) -> String {
    let comments = |text| BTreeSet::from_iter(str::lines(text).filter(|line| line.starts_with('#')));
    let (before, after, present) = (comments(base), comments(new), comments(own));
    let mut lines = Vec::from_iter(own.lines().filter(|line| after.contains(line) || !before.contains(line)));
    let heading = new.lines().take_while(|line| line.starts_with('#'));
    let at = lines.iter().take_while(|line| line.starts_with('#')).count();
    lines.splice(at..at, heading.filter(|line| !before.contains(line) && !present.contains(line)));
    lines.join("\n") + "\n"
}

/// `null` stands for a value that is not there.
fn value(path: &str, [base, new, own]: [&Json; 3], conflicts: &mut Vec<String>) -> Json {
    let key = path.rsplit(": ").next().unwrap_or_default();
    // A whole section comes and goes with its entries, but a removed room is not an empty one.
    let is_map = |value: &Json| value.is_object() || value.is_null() && !path.contains(": ");
    if new == base || is_same(new, own) {
        own.clone()
    } else if SETS.contains(&&*keyword(key)) {
        let merged = entries(path, [base, new, own].map(keyed).each_ref(), conflicts);
        Some(merged)
            .filter(|merged| !merged.is_empty())
            .map_or(Json::Null, |merged| merged.into_iter().map(|(_, item)| item).collect())
    } else if [new, own].into_iter().all(is_map) && (base.is_null() || base.is_object()) {
        let merged = entries(path, [base, new, own], conflicts);
        if merged.is_empty() && new.is_null() { Json::Null } else { merged.into() }
    } else if is_same(own, base) {
        new.clone()
    } else {
        let shown = |value: &Json| if value.is_null() { "nothing".to_owned() } else { format!("`{}`", in_flow(value)) };
        conflicts.push(format!(
            "`{path}`: the map now gives {}, but you have {}, which is kept",
            shown(new),
            shown(own)
        ));
        own.clone()
    }
}

fn entries(path: &str, [base, new, own]: [&Json; 3], conflicts: &mut Vec<String>) -> Map<String, Json> {
    let keys = |map: &Json| Vec::from_iter(map.as_object().into_iter().flat_map(Map::keys).cloned());
    let known = BTreeSet::from_iter(keys(own).iter().map(|key| keyword(key)));
    let mut merged = Map::new();
    for key in keys(own).into_iter().chain(keys(new).into_iter().filter(|key| !known.contains(&keyword(key)))) {
        let path = if path.is_empty() { key.clone() } else { format!("{path}: {key}") };
        let value = value(&path, [base, new, own].map(|map| under(map, &key)), conflicts);
        if !value.is_null() || own.get(&key).is_some_and(Json::is_null) {
            merged.insert(key, value);
        }
    }
    // `at` is measured within a room, so the map's value is of no use for what the designer has put in another room.
    if !under(new, "in").is_null() && merged.iter().all(|(key, room)| keyword(key) != "in" || room != under(new, "in"))
    {
        merged.retain(|key, _| keyword(key) != "at" || !under(own, key).is_null());
        merged.iter_mut().filter(|(key, _)| keyword(key) == "at").for_each(|(_, at)| *at = under(own, "at").clone());
    }
    merged
}

fn items(value: &Json) -> Vec<Json> {
    std::mem::take(list(&mut value.clone()))
}

/// One item may stand for a list of it.
fn is_same(one: &Json, other: &Json) -> bool {
    one == other || (one.is_array() != other.is_array()) && items(one) == items(other)
}

/// Keys a list's items by what each is known by: a door by its name or its rooms, and anything else by all that it
/// says.
fn keyed(value: &Json) -> Json {
    let mut keyed = Map::new();
    for item in items(value) {
        let mut ends = Vec::from_iter(
            ["between", "from", "to"].iter().flat_map(|key| items(under(&item, key))).map(|end| in_flow(&end)),
        );
        if !under(&item, "between").is_null() {
            ends.sort();
        }
        let by_ends = (!ends.is_empty()).then(|| ends.join(" to "));
        let mut key = under(&item, "name")
            .as_str()
            .map(str::to_owned)
            .or(by_ends)
            .unwrap_or_else(|| in_flow(&item).replace(": ", " "));
        while keyed.contains_key(&key) {
            key += " again";
        }
        keyed.insert(key, item);
    }
    keyed.into()
}

//! Changes what a YAML text says, and as little else as can be: its comments and its layout stay.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json};

use super::splice::{Slot, Text, spliced};
use super::{Node, Value, keyword, parse};
use crate::base::diagnostic::{Diagnostic, Error, Report, Source};

/// `change` gets what the text says, with every scalar as a string. `name` stands for the file in messages.
pub(crate) fn edited(
    name: &str,
    text: &str,
    change: impl FnOnce(&mut Json) -> Result<(), Error>,
) -> Result<String, Error> {
    let mut text = if text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") };
    let mut root = tree(name, &text)?;
    let (mut wanted, mut seen) = (plain(&root), FxHashSet::default());
    change(&mut wanted)?;
    // Each round is checked by reading the text again. A splice in an anchor changes its aliases too, and never settles.
    loop {
        let splices = Text(&text).differences(&root, Slot::Root, &wanted);
        let Some(place) = splices.first().map(|splice| splice.old.span.clone()) else { return Ok(text) };
        let tangled = || {
            let error = Diagnostic::conflict(format!("{name} cannot be changed here without changing more"));
            error.at(&place).hint("make this change in your editor, or write out the anchors and aliases")
        };
        if seen.len() == MAX_ROUNDS {
            let error =
                Diagnostic::too_large(format!("over {MAX_ROUNDS} changes fall on one line of {name}")).at(&place);
            return Err(error.hint("give each entry a line of its own").into());
        }
        text = spliced(&text, splices);
        seen.insert(siphasher::sip::SipHasher13::new().hash(text.as_bytes())).then_some(()).ok_or_else(tangled)?;
        root = tree(name, &text).map_err(|_| tangled())?;
    }
}

const MAX_ROUNDS: usize = 2000;

/// Returns the value under `key`, in whatever spelling. The key is added if it is missing.
pub(crate) fn entry<'p>(map: &'p mut Json, key: &str) -> &'p mut Json {
    let own = map.as_object().and_then(|map| map.keys().find(|own| keyword(own) == keyword(key)).cloned());
    if !map.is_object() {
        *map = Json::Object(Map::new());
    }
    &mut map[own.as_deref().unwrap_or(key)]
}

pub(crate) fn remove_entry(map: &mut Json, key: &str) {
    map.as_object_mut().into_iter().for_each(|map| map.retain(|own, _| keyword(own) != keyword(key)));
}

/// Makes a list of one item that stands alone, or of nothing.
pub(crate) fn list(value: &mut Json) -> &mut Vec<Json> {
    if !value.is_array() {
        *value = Json::Array(Vec::from_iter(Some(value.take()).filter(|one| !is_empty(one))));
    }
    value.as_array_mut().expect("it is a list")
}

fn tree(name: &str, text: &str) -> Result<Node, Error> {
    let (source, mut report) = (Source::new(name, text), Report::default());
    let root = parse(&source, &mut report);
    report.finish()?;
    Ok(root.ok_or_else(|| Diagnostic::error(format!("{name} is empty")))?)
}

pub(crate) fn plain(node: &Node) -> Json {
    match &node.value {
        Value::Scalar { is_null: true, .. } => Json::Null,
        Value::Scalar { text, .. } => Json::from(&**text),
        Value::List(items) => items.iter().map(plain).collect(),
        Value::Map(entries) => entries.iter().map(|(key, value)| (key_of(key), plain(value))).collect(),
    }
}

pub(super) fn key_of(key: &Node) -> &str {
    key.text().unwrap_or_default()
}

pub(super) fn is_empty(value: &Json) -> bool {
    value.is_null() || value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(Map::is_empty)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn changed(text: &str, change: impl FnOnce(&mut Json)) -> String {
        let change = |all: &mut Json| {
            change(all);
            Ok(())
        };
        edited("level.yaml", text, change).unwrap_or_else(|error| format!("refused: {error}"))
    }

    fn pinned(text: &str) -> String {
        changed(text, |all| *entry(entry(entry(all, "pins"), "take key"), "idiom") = json!("insert"))
    }

    #[test]
    fn a_value_is_added_in_the_manner_of_what_is_there() {
        for (before, after) in [
            ("hero: ann # me\n# end", "hero: ann # me\n\npins:\n  take key: {idiom: insert}\n# end\n"),
            ("Pins:   # none\nhero: ann\n", "Pins:   # none\n  take key: {idiom: insert}\nhero: ann\n"),
            ("pins: {}\n", "pins:\n  take key: {idiom: insert}\n"),
            ("pins: {go: {when: leaving}}  # !\n", "pins: {go: {when: leaving}, take key: {idiom: insert}}  # !\n"),
            ("{\"hero\": \"ann\"}", "{\"hero\": \"ann\", pins: {take key: {idiom: insert}}}\n"),
            (
                "pins:\n    go:\n        caption: |\n            Off.\n\n# Next\nhero: ann\n",
                "pins:\n    go:\n        caption: |\n            Off.\n    take key: {idiom: insert}\n\n# Next\nhero: ann\n",
            ),
            ("pins:\n  take key:\n    idiom: full  # why\n", "pins:\n  take key:\n    idiom: insert  # why\n"),
        ] {
            assert_eq!(pinned(before), after);
        }
    }

    #[test]
    fn what_is_removed_leaves_its_comments() {
        let text = "cuts:\n  # First\n  - at: 1 # soon\n    idiom: 'a # b'\n  - {at: 5, camera: 2}\nstyle: calm\n";
        let without_first = changed(text, |all| drop(list(entry(all, "cuts")).remove(0)));
        assert_eq!(without_first, "cuts:\n  # First\n  # soon\n  - {at: 5, camera: 2}\nstyle: calm\n");
        let without_times =
            changed(text, |all| list(entry(all, "cuts")).iter_mut().for_each(|cut| remove_entry(cut, "at")));
        assert_eq!(without_times, "cuts:\n  # First\n  # soon\n  - idiom: 'a # b'\n  - {camera: 2}\nstyle: calm\n");
    }

    #[test]
    fn items_keep_their_comments_as_others_come_and_go() {
        let text =
            changed("doors:\n  - a\n  - b # second\n  - c # third\n", |all| all["doors"] = json!(["b", "c", "d"]));
        assert_eq!(text, "doors:\n  - b # second\n  - c # third\n  - d\n");
    }

    #[test]
    fn thousands_of_changes_are_made_at_once() {
        let lines = |line: &dyn Fn(usize) -> String| String::from_iter((0..3000).map(line));
        let before = format!(
            "rooms:\n{}facts:\n{}",
            lines(&|n| format!("  r{n}: {{floor: 0}} # {n}\n")),
            lines(&|n| format!("  - f{n}\n"))
        );
        let after = changed(&before, |all| {
            (0..3000).for_each(|n| all["rooms"][format!("r{n}")]["floor"] = json!("1"));
            all["facts"] = (0..6000).step_by(2).map(|n| format!("f{n}")).collect();
        });
        let wanted = format!(
            "rooms:\n{}facts:\n{}",
            lines(&|n| format!("  r{n}: {{floor: 1}} # {n}\n")),
            lines(&|n| format!("  - f{}\n", 2 * n))
        );
        assert!(after == wanted, "{}", &after[..200]);
    }

    #[test]
    fn any_text_is_read_back_as_it_was_given() {
        for words in
            ["a: b", "# no", "", " pad ", "null", "two\nlines", "{who}", "it's \"so\"", "- x", "é, ü", "\u{85}\u{7f}"]
        {
            let text = changed("says: old\nlist: [a]\n", |all| {
                *entry(all, "says") = json!(words);
                list(entry(all, "list")).push(json!(words));
            });
            assert_eq!(plain(&tree("", &text).unwrap()), json!({"says": words, "list": ["a", words]}), "{text}");
        }
    }

    #[test]
    fn a_change_that_an_alias_would_spread_is_refused() {
        let refusal = pinned("pins:\n  go: &same {idiom: full}\n  take key: *same\n");
        assert!(refusal.starts_with("refused") && refusal.contains("anchors"), "{refusal}");
    }
}

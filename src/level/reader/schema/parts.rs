//! Builds the pieces that a JSON Schema is put together from.

use serde_json::{Map, Value, json};

/// A row has a key, its value, and what an editor says of it.
pub(super) type Row<'a> = (&'a str, Value, &'a str);

pub(super) fn text() -> Value {
    json!({"type": ["string", "number", "boolean"]})
}

pub(super) fn number() -> Value {
    json!({"type": "number"})
}

pub(super) fn whole() -> Value {
    json!({"type": "integer"})
}

pub(super) fn flag() -> Value {
    json!({"enum": [true, false, "yes", "no", "on", "off"]})
}

pub(super) fn numbers(least: usize, most: usize) -> Value {
    json!({"type": "array", "items": number(), "minItems": least, "maxItems": most})
}

pub(super) fn one_of(words: &[&str]) -> Value {
    json!({"enum": words})
}

/// Allows any text, and offers these words.
pub(super) fn such_as(words: &[impl AsRef<str>]) -> Value {
    json!({"anyOf": [{"enum": Vec::from_iter(words.iter().map(AsRef::as_ref))}, text()]})
}

pub(super) fn either(one: Value, other: Value) -> Value {
    json!({"anyOf": [one, other]})
}

/// Allows a list, or one item alone.
pub(super) fn list(item: Value) -> Value {
    json!({"anyOf": [{"type": ["array", "null"], "items": item}, item]})
}

/// Allows a mapping whose keys the designer chooses.
pub(super) fn named(value: Value) -> Value {
    json!({"type": ["object", "null"], "additionalProperties": value})
}

pub(super) fn defined(name: &str) -> Value {
    json!({"$ref": format!("#/definitions/{name}")})
}

/// Allows a mapping with these keys, and any that start with `x-`.
pub(super) fn keys(groups: &[&[Row]]) -> Value {
    let property = |(key, value, about): &Row| {
        // Draft 7 ignores what stands beside a reference.
        let mut value = if value.get("$ref").is_some() { json!({"allOf": [value]}) } else { value.clone() };
        value["description"] = json!(about);
        (key.to_string(), value)
    };
    let properties = Map::from_iter(groups.iter().copied().flatten().map(property));
    json!({"type": ["object", "null"], "properties": properties, "patternProperties": {"^x-": {}}, "additionalProperties": false})
}

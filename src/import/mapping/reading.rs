//! Says what one tile, layer or entity is, and what its fields mean.

use super::Mapping;
use super::answers::Selector;
use super::names::Basis;
use super::roles::{Meaning, Role};
use crate::import::map::{Attributes, Value};
use crate::import::words::{file_stem, is_number, stems, unnumbered, words};

/// A longer text is a sentence, and not the name of a kind.
const MAX_KIND_WORDS: usize = 3;

#[derive(Clone, PartialEq)]
pub(crate) struct Field {
    pub name: String,
    pub value: Value,
    /// This is `None` while the field is unread.
    pub meaning: Option<Meaning>,
    /// The designer's mapping gives the field's meaning.
    pub is_told: bool,
    /// The field is from the mapping, and not from the map.
    pub is_given: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Reading {
    pub role: Role,
    pub basis: Basis,
    /// A mapping file picks out this and its like by these words, such as `class Gate`.
    pub subject: String,
    pub fields: Vec<Field>,
}

impl Reading {
    pub fn values(&self, meaning: Meaning) -> impl Iterator<Item = &Value> {
        self.fields.iter().filter(move |field| field.meaning == Some(meaning)).map(|field| &field.value)
    }

    pub fn texts(&self, meaning: Meaning) -> impl Iterator<Item = &str> {
        self.values(meaning).filter_map(Value::text)
    }

    pub fn flag(&self, meaning: Meaning) -> Option<bool> {
        self.values(meaning).find_map(|value| match value {
            Value::Flag(flag) => Some(*flag),
            _ => None,
        })
    }

    pub fn number(&self, meaning: Meaning) -> Option<f64> {
        self.values(meaning).find_map(|value| value.written()?.parse().ok().filter(|own: &f64| own.is_finite()))
    }

    /// Returns the subject as a designer would say it: `Gate` for `class Gate`, but all of `layer Doors`.
    pub fn name(&self) -> &str {
        self.subject.strip_prefix("class ").unwrap_or(&self.subject)
    }

    /// Returns whether a field, or its own name, says that it is locked.
    pub fn claims_lock(&self, attributes: &Attributes, mapping: &Mapping) -> bool {
        let is_named = |name: &str| words(name).iter().any(|word| mapping.words.meaning(word) == Some(Meaning::Locked));
        let mut said = [Meaning::Locked, Meaning::Key].into_iter().flat_map(|meaning| self.values(meaning));
        self.flag(Meaning::Locked) != Some(false)
            && (said.any(Value::is_set)
                || self.role.can_be_locked()
                    && self.role != Role::Chest
                    && self.values(Meaning::KeyCount).any(Value::is_set)
                || [&*attributes.class, &attributes.name].into_iter().chain(self.texts(Meaning::Type)).any(is_named))
    }
}

impl Mapping {
    /// Reads an entity, which has its `id` and lies on `layer`.
    pub fn read_entity(&self, attributes: &Attributes, id: &str, layer: &Attributes) -> Reading {
        let (mut own, of_layer) = (self.read(attributes, id), self.read_layer(layer));
        if own.role == Role::Unknown
            || of_layer.basis == Basis::Told && own.basis != Basis::Told && of_layer.role == Role::Ignored
        {
            (own.role, own.basis) = (of_layer.role, of_layer.basis);
        }
        own.inherit(&of_layer, |field| field.is_given);
        if own.subject.is_empty() {
            own.subject = of_layer.subject;
        }
        own
    }

    pub fn read_layer(&self, layer: &Attributes) -> Reading {
        let mut reading = self.by_words(layer);
        let names = Vec::from_iter([&layer.name, &layer.class].into_iter().chain(&layer.tags).map(|name| words(name)));
        self.answer(&mut reading, |selector| matches!(selector, Selector::Layer(name) if names.contains(name)));
        Reading { subject: format!("layer {}", layer.name), ..reading }
    }

    /// Reads a tile, or an entity apart from its layer.
    pub fn read(&self, attributes: &Attributes, id: &str) -> Reading {
        let mut reading = self.by_words(attributes);
        if self.answers.classes.is_empty() {
            return reading;
        }
        let names =
            [&*attributes.class, &attributes.name].into_iter().chain(reading.texts(Meaning::Type).map(file_stem));
        let names = names.chain(attributes.tags.iter().map(String::as_str));
        let names = Vec::from_iter(names.flat_map(|name| [stems(name), stems(unnumbered(name))]));
        let address =
            attributes.address.rsplit_once(' ').and_then(|(set, number)| Some((words(set), number.parse().ok()?)));
        self.answer(&mut reading, |selector| match selector {
            Selector::Layer(_) => false,
            Selector::Class(name) => names.contains(name),
            Selector::With(name, wanted) => {
                attributes.fields.iter().any(|(own, value)| words(own) == *name && words(&value.to_string()) == *wanted)
            }
            Selector::Tile(wanted, ranges) => address
                .as_ref()
                .is_some_and(|(set, number)| set == wanted && ranges.iter().any(|range| range.contains(number))),
            Selector::Object(wanted) => id == wanted,
        });
        // A field by which the designer picks something out has been read.
        for answer in &self.answers.classes {
            let Selector::With(name, _) = &answer.value.selector else { continue };
            let unread =
                reading.fields.iter_mut().filter(|field| field.meaning.is_none() && words(&field.name) == *name);
            unread.for_each(|field| (field.meaning, field.is_told) = (Some(Meaning::Ignored), true));
        }
        reading
    }

    fn answer(&self, reading: &mut Reading, fits: impl Fn(&Selector) -> bool) {
        for answer in self.answers.classes.iter().filter(|answer| fits(&answer.value.selector)) {
            answer.is_used.set(true);
            answer.value.role.into_iter().for_each(|role| (reading.role, reading.basis) = (role, Basis::Told));
            reading.fields.retain(|own| answer.value.fields.iter().all(|new| new.meaning != own.meaning));
            reading.fields.extend(answer.value.fields.iter().cloned());
        }
    }

    fn field(&self, owner: &Attributes, name: &str, value: &Value) -> Field {
        let class = if owner.class.is_empty() { unnumbered(&owner.name) } else { &owner.class };
        let told = (!self.answers.fields.is_empty()).then(|| [[words(class), words(name)].concat(), words(name)]);
        let told =
            told.into_iter().flatten().find_map(|name| self.answers.fields.iter().rfind(|own| own.value.name == name));
        told.inspect(|answer| answer.is_used.set(true));
        let meaning = told.map(|answer| answer.value.meaning).or_else(|| self.words.meaning(name));
        Field { name: name.to_owned(), value: value.clone(), meaning, is_told: told.is_some(), is_given: false }
    }

    /// Finds a role by the address, the class, the `type`, the name, a tag, a flag such as `door: true`, or a short
    /// text in any other field. The designer's own words go first.
    fn by_words(&self, attributes: &Attributes) -> Reading {
        let fields = attributes.fields.iter().map(|(name, value)| self.field(attributes, name, value)).collect();
        let mut reading = Reading { fields, ..Reading::default() };
        let class = |name: &str| format!("class {}", unnumbered(name));
        let names = [&*attributes.class].into_iter().chain(reading.texts(Meaning::Type).map(file_stem));
        let names = Vec::from_iter(names.chain([&*attributes.name]).chain(attributes.tags.iter().map(String::as_str)));
        let addressed = self.words.role_of_whole(&attributes.address).filter(|(_, basis)| *basis == Basis::Told);
        let mut found = Vec::from_iter(addressed.map(|role| (role, format!("tile {}", attributes.address), None)));
        found.extend(names.iter().filter_map(|name| Some((self.words.role_in(name)?, class(name), None))));
        let named = Vec::from_iter(found.iter().map(|((role, _), ..)| *role));
        for (index, field) in reading.fields.iter().enumerate() {
            let (is_free, is_look) = (
                field.meaning.is_none(),
                field.meaning == Some(Meaning::Ignored)
                    && !field.is_told
                    && field.value.written().is_some_and(|text| file_stem(text) != text),
            );
            let role = match &field.value {
                Value::Flag(true) => {
                    self.words.role_of_whole(&field.name).filter(|_| field.meaning != Some(Meaning::Ignored))
                }
                Value::Flag(false) => self
                    .words
                    .role_of_whole(&field.name)
                    .filter(|own| own.0 == Role::Floor)
                    .map(|own| (Role::Wall, own.1)),
                // `solidType: full` says as much as `solid: true`.
                value
                    if is_free
                        && value.is_set()
                        && self.words.role_in(&field.name) == Some((Role::Wall, Basis::Named))
                        && named.is_empty() =>
                {
                    Some((Role::Wall, Basis::Named))
                }
                Value::Text(text)
                    if (is_free || is_look && named.is_empty()) && words(file_stem(text)).len() <= MAX_KIND_WORDS =>
                {
                    // Such a text overrules no name, but is read if it says the same.
                    self.words.role_in(file_stem(text)).filter(|own| named.is_empty() || named.contains(&own.0))
                }
                _ => None,
            };
            found.extend(role.map(|role| (role, format!("with {}={}", field.name, field.value), Some(index))));
        }
        let unknown = || {
            let name =
                names.iter().find(|name| !words(name).iter().all(|word| is_number(word))).map(|name| class(name));
            let field = reading.fields.iter().find(|field| field.meaning.is_none() && field.value.is_set());
            let field =
                field.filter(|_| !attributes.address.is_empty()).map(|own| format!("with {}={}", own.name, own.value));
            name.or(field).or((!attributes.address.is_empty()).then(|| format!("tile {}", attributes.address)))
        };
        // Water that is marked as solid is a wall.
        let rank = |&((role, basis), ..): &((Role, Basis), String, Option<usize>)| {
            (basis != Basis::Told, matches!(role, Role::Open | Role::Floor | Role::Block))
        };
        let Some(((role, basis), subject, _)) = found.iter().min_by_key(|one| rank(one)).cloned() else {
            return Reading { subject: unknown().unwrap_or_default(), ..reading };
        };
        // A field that gives the role is read. So is `solid: true` on a door, but `open: true` keeps its own meaning.
        for (own, index) in found.iter().filter_map(|&((own, _), _, index)| Some((own, index?))) {
            let field = &mut reading.fields[index];
            if own == role && field.meaning != Some(Meaning::Locked) || own.is_terrain() && field.meaning.is_none() {
                field.meaning = Some(Meaning::Type);
            }
        }
        // What an item is said to hold is what it is.
        let held = reading
            .fields
            .iter_mut()
            .filter(|field| role.is_item() && role != Role::Block && field.meaning == Some(Meaning::Contents));
        held.for_each(|field| field.meaning = Some(Meaning::Type));
        Reading { role, basis, subject, ..reading }
    }
}

impl Reading {
    /// Takes those fields of `base` that are `wanted`, unless it has one of the same name.
    pub fn inherit(&mut self, base: &Reading, wanted: impl Fn(&Field) -> bool) {
        let is_new = |field: &&Field| wanted(field) && self.fields.iter().all(|own| own.name != field.name);
        let inherited = Vec::from_iter(base.fields.iter().filter(is_new).cloned());
        self.fields.extend(inherited);
    }
}

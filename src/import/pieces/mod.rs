//! Recognises a map's entities, and what they hold.

pub(crate) mod channels;
pub(crate) mod key_requirement;
pub(crate) mod links;
pub(crate) mod locks;
pub(crate) mod signals;

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Attributes, Entity, MAX_ENTITIES, Map, Value, too_many};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::{Meaning, Role};
use crate::import::words::{is_number, position, stems, words};

/// An entity with its role in the level. Other pieces refer to it by its index in the list of all.
pub(crate) struct Piece {
    pub area: usize,
    pub entity: Entity,
    pub role: Role,
    /// A player would call the piece by this title.
    pub title: String,
    pub holder: Option<usize>,
    pub room: Option<usize>,
    /// Only a way that does not lead through a wall has a destination.
    pub leads_to: Option<Destination>,
    /// These items fit the lock, and `keys_needed` of them open it.
    pub keys: Vec<usize>,
    pub keys_needed: usize,
    /// Only one key of each of these sets counts.
    pub spares: Vec<Vec<usize>>,
    /// Any one of these switches, triggers and enemies opens the piece.
    pub causes: Vec<usize>,
    /// Any one of these shuts the piece. One that is also among `causes` toggles it.
    pub closers: Vec<usize>,
    pub starts_open: bool,
    pub is_used_up: bool,
    /// A missing piece is not in the map, but a lock needs it.
    pub is_missing: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Piece(usize),
    Area(usize),
    Point(glam::DVec2),
}

impl Piece {
    /// Returns the piece that this way leads to, if its destination is a piece.
    pub fn arrival(&self) -> Option<usize> {
        match self.leads_to {
            Some(Destination::Piece(other)) => Some(other),
            _ => None,
        }
    }

    pub fn new(area: usize, entity: Entity, role: Role) -> Self {
        let (title, keys, causes) = (String::new(), Vec::new(), Vec::new());
        Self {
            area,
            entity,
            role,
            title,
            keys,
            causes,
            keys_needed: 1,
            spares: Vec::new(),
            closers: Vec::new(),
            starts_open: false,
            holder: None,
            room: None,
            leads_to: None,
            is_used_up: false,
            is_missing: false,
        }
    }

    /// Makes an item that has no place on the map.
    pub fn item(area: usize, id: String, name: &str, role: Role) -> Self {
        let attributes = Attributes { class: name.to_owned(), ..Attributes::default() };
        Self { title: name.to_owned(), ..Self::new(area, Entity { id, attributes, ..Entity::default() }, role) }
    }

    /// Returns whether the piece is locked at any time.
    pub fn is_locked(&self) -> bool {
        self.has_opener() || !self.closers.is_empty()
    }

    /// Returns all that opens or shuts the piece by a signal.
    pub fn senders(&self) -> impl Iterator<Item = usize> {
        self.causes.iter().chain(&self.closers).copied()
    }

    pub fn has_opener(&self) -> bool {
        !self.keys.is_empty() || !self.causes.is_empty()
    }

    /// Returns whether the piece stands in a wall's opening.
    pub fn is_barrier(&self) -> bool {
        self.role == Role::Door && self.leads_to.is_none()
    }

    /// Describes the piece so that the designer can find it in the editor.
    pub fn described(&self, map: &Map) -> String {
        let area = &map.areas[self.area];
        let at = map
            .metres
            .map_or((self.entity.at - area.origin.as_dvec2()).floor(), |cell| (self.entity.at * cell).round())
            + 0.0;
        format!("`{}` at ({}, {}) of {}", self.title, at.x, at.y, area.name)
    }

    pub fn references<'p>(&'p self, mapping: &'p Mapping) -> impl Iterator<Item = (Option<Meaning>, &'p str)> {
        let all = self.entity.attributes.fields.iter().filter_map(|(field, value)| match value {
            Value::Reference(id) => Some((mapping.meaning(field), &**id)),
            _ => None,
        });
        all.filter(|(meaning, _)| *meaning != Some(Meaning::Ignored))
    }
}

impl Attributes {
    /// Returns whether a field or its own name says that it is locked.
    pub fn claims_lock(&self, mapping: &Mapping) -> bool {
        let said = [Meaning::Locked, Meaning::Key, Meaning::KeyCount].map(|meaning| mapping.values(self, meaning));
        let is_named = |name: &String| words(name).iter().any(|word| mapping.meaning(word) == Some(Meaning::Locked));
        let is_denied = said[0].contains(&&Value::Flag(false));
        !is_denied
            && (said.concat().into_iter().any(Value::is_set) || [&self.class, &self.name].into_iter().any(is_named))
    }
}

/// Takes the map's entities. An unknown one goes by what it does, and failing that is left out.
pub(crate) fn recognise(map: &mut Map, mapping: &Mapping, notes: &mut Notes) -> Vec<Piece> {
    let (mut pieces, mut unknown) = (Vec::new(), BTreeMap::<String, usize>::new());
    for (index, area) in map.areas.iter_mut().enumerate() {
        for entity in std::mem::take(&mut area.entities) {
            let known = mapping.role_of(&entity.attributes, &entity.layer);
            let mut piece = Piece::new(index, entity, known.unwrap_or(Role::Ignored));
            let attributes = &piece.entity.attributes;
            let name = [&attributes.class, &attributes.name].into_iter().find(|name| !name.is_empty());
            let name = match (name, &*piece.entity.layer) {
                (Some(name), _) => format!("`{name}`"),
                (None, "") => "a nameless object".to_owned(),
                (None, layer) => format!("a nameless object in `{layer}`"),
            };
            let guess = match known {
                None if !mapping.texts(attributes, Meaning::Contents).is_empty() => Some((Role::Chest, "holds things")),
                None | Some(Role::Wall) if attributes.claims_lock(mapping) => Some((Role::Door, "has a lock")),
                None if mapping.values(attributes, Meaning::Destination).into_iter().any(Value::is_set) => {
                    Some((Role::Teleporter, "has a destination"))
                }
                _ => None,
            };
            if let Some((role, reason)) = guess {
                notes.guess(format!("{name} {reason}, so it is a {}", role.word()));
                piece.role = role;
            } else if piece.role == Role::Ignored {
                *unknown.entry(name).or_default() += 1;
                // Once the links are known, it is seen whether the piece passes a signal on or gives one.
                if known.is_none() && piece.references(mapping).next().is_some() {
                    piece.role = Role::Relay;
                }
            }
            pieces.push(piece);
        }
    }
    unknown.iter().for_each(|(name, count)| notes.leave_out(format!("{name} ({count})")));
    pieces
}

/// Gives each piece a title and an id of its own, and adds the items that pieces hold.
pub(crate) fn complete(pieces: &mut Vec<Piece>, mapping: &Mapping) -> Result<(), Diagnostic> {
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for index in 0..pieces.len() {
        let piece = &mut pieces[index];
        let count = counts.entry(piece.entity.id.clone()).and_modify(|count| *count += 1).or_default();
        if *count > 0 {
            piece.entity.id += &format!(" #{count}");
        }
        piece.title = title(piece, mapping);
        if piece.role == Role::Item {
            piece.role = item_role(&piece.title, mapping);
        }
        if !piece.role.can_hold() {
            continue;
        }
        let (area, id) = (piece.area, piece.entity.id.clone());
        let listed = mapping
            .texts(&piece.entity.attributes, Meaning::Contents)
            .into_iter()
            .flat_map(|text| text.split([',', ';', '\n']));
        let mut names = Vec::from_iter(listed.map(str::trim).filter(|name| !is_number(name)).map(str::to_owned));
        // A flag such as `drops_key: true` names an item too.
        let is_held = |(field, value): &&(String, Value)| {
            *value == Value::Flag(true) && mapping.meaning(field) == Some(Meaning::Contents)
        };
        names.extend(piece.entity.attributes.fields.iter().filter(is_held).filter_map(|(field, _)| words(field).pop()));
        for (place, name) in names.iter().enumerate() {
            let id = format!("{id} {name} {}", names[..place].iter().filter(|other| *other == name).count());
            pieces.push(Piece { holder: Some(index), ..Piece::item(area, id, name, item_role(name, mapping)) });
        }
        if pieces.len() > MAX_ENTITIES {
            return Err(too_many(MAX_ENTITIES, "entities"));
        }
    }
    Ok(())
}

fn item_role(name: &str, mapping: &Mapping) -> Role {
    mapping.role_named(name).filter(|role| *role == Role::Key).unwrap_or(Role::Item)
}

fn title(piece: &Piece, mapping: &Mapping) -> String {
    let (attributes, role) = (&piece.entity.attributes, piece.role);
    let is_telling = |name: &&str| words(name).iter().any(|word| !is_number(word)) && !name.starts_with('#');
    let field = |meaning| mapping.texts(attributes, meaning).into_iter().find(is_telling);
    let item = role.is_item().then(|| field(Meaning::Contents)).flatten();
    let given = [Some(&*attributes.name), field(Meaning::Type), item, field(Meaning::Name), Some(&*attributes.class)];
    let name = given.into_iter().flatten().find(is_telling).unwrap_or(role.word());
    let adding = |name: String, more: &str, both: String| {
        if position(&stems(&name), &stems(more)).is_some() { name } else { both }
    };
    match role {
        Role::Key | Role::Door => {
            let noun =
                if mapping.role_named(&attributes.class) == Some(role) { &attributes.class } else { role.word() };
            let name = match mapping.role_named(name) {
                Some(own) if own == role => name.to_owned(),
                _ => adding(name.to_owned(), noun, format!("{name} {noun}")),
            };
            field(Meaning::Channel)
                .map_or(name.clone(), |colour| adding(name.clone(), colour, format!("{colour} {name}")))
        }
        _ => name.to_owned(),
    }
}

//! Defines a piece: an entity with its role in the level.

use std::rc::Rc;

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::import::map::{Attributes, Entity, Map, Value};
use crate::import::mapping::{Mapping, Meaning, Reading, Role};
use crate::import::words::{file_stem, stems, unnumbered, words};

/// Other pieces refer to a piece by its index in the list of all.
#[derive(Clone, Default)]
pub(crate) struct Piece {
    pub area: usize,
    pub entity: Entity,
    pub reading: Reading,
    /// This is the role of the reading, until the map gives evidence of another.
    pub role: Role,
    /// The piece is made of tiles, and not of an entity.
    pub is_tile: bool,
    /// The mapping puts the piece there, in place of the terrain that the map has.
    pub is_added: bool,
    /// A player would call the piece by this title.
    pub title: String,
    pub holder: Option<usize>,
    pub room: Option<usize>,
    /// The piece can be reached from these rooms too.
    pub other_rooms: Vec<usize>,
    /// Only a way that does not lead through a wall has a destination.
    pub leads_to: Option<Destination>,
    /// The lock refers to these items, or they to it.
    pub linked_keys: Vec<usize>,
    /// The lock opens when all of these needs are met. A plate needs a block.
    pub keys: Vec<Need>,
    /// Any one of these switches, plates, triggers and enemies opens the piece, unless it needs them all.
    pub causes: Vec<usize>,
    pub needs_all_causes: bool,
    /// Any one of these shuts the piece. One that is also among `causes` toggles it.
    pub closers: Vec<usize>,
    /// The switch is linked to something that has no bearing on play, such as a light.
    pub works_scenery: bool,
    pub starts_open: bool,
    /// A missing piece is not in the map, but a lock needs it.
    pub is_missing: bool,
    /// The piece is a leaf of this door, or a lock on this way, and has no part of its own in the level.
    pub part_of: Option<usize>,
}

/// So many of some pieces must be had, defeated or pressed. Items count for what they are worth.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Need {
    pub among: Rc<[usize]>,
    pub count: usize,
    pub is_used_up: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Destination {
    Piece(usize),
    Area(usize),
    Point(usize, DVec2),
}

/// Returns every piece that one of the needs counts. Many locks share one set, which is gone through once.
pub(crate) fn needed<'n>(needs: impl Iterator<Item = &'n Need>) -> FxHashSet<usize> {
    let sets = FxHashMap::from_iter(needs.map(|need| (need.among.as_ptr(), &need.among)));
    sets.into_values().flat_map(|set| set.iter().copied()).collect()
}

impl Need {
    pub fn any(among: impl Into<Rc<[usize]>>) -> Self {
        Self { among: among.into(), count: 1, is_used_up: false }
    }

    pub fn all(among: impl Into<Rc<[usize]>>, pieces: &[Piece]) -> Self {
        let need = Self::any(among);
        Self { count: need.supply(pieces), ..need }
    }

    pub fn supply(&self, pieces: &[Piece]) -> usize {
        self.among.iter().map(|&one| pieces[one].worth()).sum()
    }
}

impl Piece {
    pub fn new(area: usize, entity: Entity, reading: Reading) -> Self {
        Self { area, entity, role: reading.role, reading, ..Self::default() }
    }

    /// Makes a piece that the map has no entity for.
    pub fn made(area: usize, id: String, name: &str, role: Role) -> Self {
        let attributes = Attributes { class: name.to_owned(), ..Attributes::default() };
        let reading = Reading { role, subject: format!("class {name}"), ..Reading::default() };
        Self { title: name.to_owned(), ..Self::new(area, Entity { id, attributes, ..Entity::default() }, reading) }
    }

    /// Returns the piece that this way leads to, if its destination is a piece.
    pub fn arrival(&self) -> Option<usize> {
        match self.leads_to {
            Some(Destination::Piece(other)) => Some(other),
            _ => None,
        }
    }

    pub fn destination_area(&self, pieces: &[Piece]) -> Option<usize> {
        self.leads_to.map(|destination| match destination {
            Destination::Piece(other) => pieces[other].area,
            Destination::Area(area) | Destination::Point(area, _) => area,
        })
    }

    /// Returns whether the piece is locked at any time.
    pub fn is_locked(&self) -> bool {
        self.role.can_be_locked() && (self.has_opener() || !self.closers.is_empty())
    }

    pub fn has_opener(&self) -> bool {
        !self.keys.is_empty() || !self.linked_keys.is_empty() || !self.causes.is_empty()
    }

    pub fn claims_lock(&self, mapping: &Mapping) -> bool {
        self.reading.claims_lock(&self.entity.attributes, mapping)
    }

    /// Returns all that opens or shuts the piece by a signal.
    pub fn senders(&self) -> impl Iterator<Item = usize> {
        self.causes.iter().chain(&self.closers).copied()
    }

    /// Returns whether the piece stands in a wall's opening.
    pub fn is_barrier(&self) -> bool {
        self.role == Role::Door && self.leads_to.is_none()
    }

    /// Returns whether the piece has walls close by on two opposite sides, and open space on the other two.
    pub fn stands_in_opening(&self, is_open: impl Fn(usize, DVec2) -> bool) -> bool {
        let [min, max] = self.entity.bounds();
        let is_open = |way: DVec2, cells: f64| is_open(self.area, self.entity.at + way * ((max - min) / 2.0 + cells));
        let is_walled = |way: DVec2| !is_open(way, 0.5) || !is_open(way, 1.5);
        DVec2::AXES.into_iter().any(|way| [way, -way].into_iter().all(|way| is_open(way, 0.5) && is_walled(way.perp())))
    }

    /// Returns whether the piece has a place of its own on the map, to which the hero can go.
    pub fn stands(&self) -> bool {
        self.role.is_thing() && self.holder.is_none() && !self.is_missing && !self.is_barrier()
    }

    pub fn worth(&self) -> usize {
        let given = self.reading.number(Meaning::KeyCount).filter(|_| self.role.is_item());
        given.map_or(1, |count| count.clamp(1.0, 10_000.0) as usize)
    }

    /// Returns the words of each channel that the piece is on.
    pub fn channels(&self) -> impl Iterator<Item = Vec<String>> {
        let given = self.reading.values(Meaning::Channel).filter_map(Value::token);
        given.flat_map(|text| text.split([',', ';'])).map(words).filter(|channel| !channel.is_empty())
    }

    /// Returns the names by which another piece may refer to this one alone.
    pub fn own_names(&self) -> impl Iterator<Item = Vec<String>> {
        let fields = self.reading.values(Meaning::Name).filter_map(|value| value.written());
        fields.chain([&*self.entity.attributes.name]).map(words).filter(|name| !name.is_empty())
    }

    /// Returns the names that the piece has in common with its like.
    pub fn class_names(&self) -> Vec<Vec<String>> {
        let Attributes { class, name, tags, .. } = &self.entity.attributes;
        let names =
            [&**class, unnumbered(name), self.reading.name()].into_iter().chain(tags.iter().map(String::as_str));
        let mut names = Vec::from_iter(names.chain(self.reading.texts(Meaning::Type).map(file_stem)).map(stems));
        names.retain(|name| !name.is_empty());
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Returns all the rooms from which the piece can be reached.
    pub fn rooms(&self) -> impl Iterator<Item = usize> {
        self.room.into_iter().chain(self.other_rooms.iter().copied())
    }

    pub fn place(&self) -> (usize, DVec2) {
        (self.area, self.entity.at)
    }

    /// Describes the piece so that the designer can find it in the editor.
    pub fn described(&self, map: &Map) -> String {
        format!("`{}` at {}", self.title, map.place(self.place()))
    }

    /// Returns the id of a question of some sort about this piece and its like.
    pub fn question_id(&self, sort: &str) -> String {
        format!("{sort} {}", self.reading.name())
    }
}

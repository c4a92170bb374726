//! Decides what a level has of a puzzle, and what each part is called.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::names::{Names, stem};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Role;
use crate::import::plan::Plan;
use crate::import::plan::grid::{Cell, middle};
use crate::import::puzzle::Puzzle;
use crate::import::words::{is_number, words};

pub(crate) struct Draft<'d> {
    pub map: &'d Map,
    pub plan: &'d Plan,
    pub puzzle: &'d Puzzle,
    pub mapping: &'d Mapping,
    /// These are the names of the rooms and the pieces that the level has.
    pub rooms: BTreeMap<usize, String>,
    pub pieces: BTreeMap<usize, String>,
}

/// A room has no id in the map, and is known again by a cell that it had: `room 3 4 Cellar`.
const ROOM: &str = "room ";

impl<'d> Draft<'d> {
    pub fn new(
        map: &'d Map,
        plan: &'d Plan,
        puzzle: &'d Puzzle,
        mapping: &'d Mapping,
        names: &mut Names,
        notes: &mut Notes,
    ) -> Self {
        let mut draft = Self { map, plan, puzzle, mapping, rooms: BTreeMap::new(), pieces: BTreeMap::new() };
        draft.name_rooms(names);
        let wanted = draft.wanted(notes);
        let title = |index: usize| if index == puzzle.hero { "player" } else { &puzzle.pieces[index].title };
        let stems = Vec::from_iter(wanted.iter().map(|&index| stem(title(index), puzzle.pieces[index].role.word())));
        let counts = counted(&stems);
        for (&index, stem) in wanted.iter().zip(&stems) {
            let id = if index == puzzle.hero {
                "hero".to_owned()
            } else {
                format!("piece {}", puzzle.pieces[index].entity.id)
            };
            draft.pieces.insert(index, names.give(&id, stem, counts[&**stem] > 1));
        }
        draft
    }

    fn name_rooms(&mut self, names: &mut Names) {
        let mut old = BTreeMap::new();
        for id in names.given.keys() {
            old.extend(self.room_at(id).filter(|room| !old.contains_key(room)).map(|room| (room, id.clone())));
        }
        let title = |&room: &usize| {
            let (room, area) = (&self.plan.rooms[room], &self.map.areas[self.plan.rooms[room].area].name);
            let title = room.region.map(|region| &self.puzzle.pieces[region].title);
            let qualifiers = title.map(|title| self.mapping.qualifiers(title, Role::Room).join(" "));
            let telling = qualifiers.filter(|qualifiers| qualifiers.contains(char::is_alphabetic)).or(title.cloned());
            stem(
                &telling.unwrap_or_else(|| if self.map.areas.len() > 1 { shortened(area) } else { String::new() }),
                "room",
            )
        };
        let stems = Vec::from_iter(self.puzzle.rooms.iter().map(title));
        let (counts, mut regions, mut ids) = (counted(&stems), BTreeSet::new(), BTreeSet::new());
        for (&index, stem) in self.puzzle.rooms.iter().zip(&stems) {
            let (room, area) = (&self.plan.rooms[index], &self.map.areas[self.plan.rooms[index].area]);
            let mean = room.cells.iter().map(|&at| middle(at)).sum::<glam::DVec2>() / room.cells.len() as f64;
            let heart = room.cells.iter().min_by_key(|&&at| (middle(at).distance_squared(mean) * 4.0) as u64);
            let heart = heart.copied().unwrap_or_default();
            let by_region = room.region.filter(|&region| regions.insert(region));
            let id = by_region.map(|region| format!("piece {}", self.puzzle.pieces[region].entity.id));
            let IVec2 { x, y } = heart - self.origin_of(room.area);
            let id = id.or_else(|| old.remove(&index)).unwrap_or_else(|| format!("{ROOM}{x} {y} {}", area.name));
            // Two levels may have one name.
            let id = if ids.insert(id.clone()) { id } else { format!("{id} {index}") };
            self.rooms.insert(index, names.give(&id, stem, counts[&**stem] > 1));
        }
    }

    /// A level of a world may be moved. A lone map keeps its coordinates as it grows.
    fn origin_of(&self, area: usize) -> IVec2 {
        if self.map.areas.len() > 1 && self.map.metres.is_none() { self.map.areas[area].origin } else { IVec2::ZERO }
    }

    fn room_at(&self, id: &str) -> Option<usize> {
        let mut parts = id.strip_prefix(ROOM)?.splitn(3, ' ');
        let mut along = || parts.next()?.parse().ok().filter(|along: &i32| along.unsigned_abs() < 1 << 29);
        let (at, name) = (IVec2::new(along()?, along()?), parts.next()?);
        let area = self.map.areas.iter().position(|area| area.name == name)?;
        let Cell::Room(room) = self.plan.areas[area].cells.get(at + self.origin_of(area))? else { return None };
        Some(room as usize)
    }

    /// Returns the pieces that the level has. What a lock needs is among them, even if it is nowhere.
    fn wanted(&self, notes: &mut Notes) -> BTreeSet<usize> {
        let pieces = &self.puzzle.pieces;
        let mut wanted = BTreeSet::from_iter(self.puzzle.passages.iter().filter_map(|passage| passage.piece));
        let is_opener =
            BTreeSet::from_iter(pieces.iter().flat_map(|piece| piece.senders().chain(piece.keys.iter().copied())));
        wanted.insert(self.puzzle.hero);
        for (index, piece) in pieces.iter().enumerate() {
            match piece.role {
                Role::Trigger if !is_opener.contains(&index) => {
                    notes.leave_out(format!("{}, which opens nothing", piece.described(self.map)))
                }
                Role::Exit
                | Role::Key
                | Role::Item
                | Role::Switch
                | Role::Trigger
                | Role::Chest
                | Role::Enemy
                | Role::Person => {
                    if piece.room.is_none() && piece.holder.is_none() && !piece.is_missing {
                        notes.warn(format!("{} is in no room, so it is off stage", piece.described(self.map)));
                    }
                    if piece.role == Role::Switch && !is_opener.contains(&index) {
                        notes.warn(format!("{} opens nothing", piece.described(self.map)));
                    }
                    // What another start holds is left out with it.
                    let is_held = piece
                        .holder
                        .is_none_or(|holder| pieces[holder].role != Role::Start || holder == self.puzzle.hero);
                    wanted.extend((is_held || is_opener.contains(&index)).then_some(index));
                }
                _ => {}
            }
        }
        wanted
    }

    /// Returns the pieces of some roles, with their names.
    pub fn of<'s>(&'s self, is_wanted: impl Fn(Role) -> bool + 's) -> impl Iterator<Item = (usize, &'s str)> {
        self.pieces
            .iter()
            .filter(move |(index, _)| is_wanted(self.puzzle.pieces[**index].role))
            .map(|(&index, name)| (index, &**name))
    }

    pub fn has(&self, role: Role) -> bool {
        self.of(|own| own == role).next().is_some()
    }
}

/// The rooms of a level that has only a number, such as `World_Level_2`, are called `room 2`.
fn shortened(level: &str) -> String {
    let (numbers, rest): (Vec<_>, Vec<_>) = words(level).into_iter().partition(|word| is_number(word));
    let is_bare = rest.iter().all(|word| ["world", "level", "map"].contains(&word.as_str()));
    if is_bare && !numbers.is_empty() { format!("room {}", numbers.join(" ")) } else { level.to_owned() }
}

fn counted(stems: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    stems.iter().for_each(|stem| *counts.entry(&**stem).or_default() += 1);
    counts
}

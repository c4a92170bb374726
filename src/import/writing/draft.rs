//! Decides what a level has of a puzzle, and what each part is called.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::names::{Names, stem};
use super::room_names::titles;
use super::tallies::Tallies;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role};
use crate::import::pieces::needed;
use crate::import::plan::Plan;
use crate::import::plan::grid::Cell;
use crate::import::puzzle::Puzzle;

pub(crate) struct Draft<'d> {
    pub map: &'d Map,
    pub plan: &'d Plan,
    pub puzzle: &'d Puzzle,
    pub mapping: &'d Mapping,
    /// These are the names of the rooms and the pieces that the level has.
    pub rooms: BTreeMap<usize, String>,
    pub pieces: BTreeMap<usize, String>,
    pub room_labels: BTreeMap<usize, String>,
    pub tallies: Tallies,
}

/// A room has no id in the map, and is known again by a cell that it had: `room 3 4 Cellar`.
const ROOM: &str = "room ";

impl<'d> Draft<'d> {
    pub fn new(map: &'d Map, plan: &'d Plan, puzzle: &'d Puzzle, mapping: &'d Mapping, names: &mut Names) -> Self {
        let (rooms, pieces, room_labels) = Default::default();
        let mut draft =
            Self { map, plan, puzzle, mapping, rooms, pieces, room_labels, tallies: Tallies::new(map, puzzle, names) };
        draft.name_rooms(names);
        let wanted = draft.wanted();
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
        let (stems, labels): (Vec<_>, Vec<_>) =
            titles(self.map, self.plan, self.puzzle, self.mapping).into_iter().map(|own| (own.stem, own.label)).unzip();
        self.room_labels =
            self.puzzle.rooms.iter().zip(labels).filter_map(|(&room, label)| Some((room, label?))).collect();
        let (counts, mut regions, mut ids) = (counted(&stems), BTreeSet::new(), BTreeSet::new());
        for (&index, stem) in self.puzzle.rooms.iter().zip(&stems) {
            let (room, area) = (&self.plan.rooms[index], &self.map.areas[self.plan.rooms[index].area]);
            let by_region = room.region.filter(|&region| regions.insert(region));
            let id = by_region.map(|region| format!("piece {}", self.puzzle.pieces[region].entity.id));
            let IVec2 { x, y } = room.middle_cell() - self.origin_of(room.area);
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
    fn wanted(&self) -> BTreeSet<usize> {
        let Puzzle { pieces, passages, hero, .. } = self.puzzle;
        let mut wanted = BTreeSet::from_iter(
            passages.iter().flat_map(|passage| passage.piece.iter().chain(&passage.behind).copied()),
        );
        wanted.extend(needed(self.puzzle.needs()).into_iter().chain([*hero]));
        wanted.extend(pieces.iter().filter(|piece| piece.role.can_be_locked()).flat_map(|piece| piece.senders()));
        // What another start holds is left out with it.
        let is_held = |holder: usize| pieces[holder].role != Role::Start || holder == *hero;
        let is_wanted = |&index: &usize| {
            let role = pieces[index].role;
            role.is_thing()
                && !role.is_way()
                && !matches!(role, Role::Start | Role::Trigger)
                && pieces[index].holder.is_none_or(is_held)
        };
        wanted.extend((0..pieces.len()).filter(is_wanted));
        wanted.retain(|&piece| !self.tallies.is_piled(piece));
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

fn counted(stems: &[String]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    stems.iter().for_each(|stem| *counts.entry(&**stem).or_default() += 1);
    counts
}

//! Asks about what the rooms show to be amiss: parts that nothing joins, and locks that stop nobody.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;

use super::Puzzle;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Role;
use crate::import::pieces::{Piece, ask_what_it_is, needed};
use crate::import::plan::Plan;
use crate::import::plan::grid::Cell;

impl Puzzle {
    pub(super) fn ask(&self, map: &Map, plan: &Plan, notes: &mut Notes) {
        let mattering = self.mattering();
        self.ask_about_unjoined(map, plan, &mattering, notes);
        self.ask_about_locks(map, plan, notes);
        self.ask_about_outer_doors(map, plan, notes);
        for (index, piece) in self.pieces.iter().enumerate().filter(|(_, piece)| piece.stands() && piece.room.is_none())
        {
            if matches!(piece.role, Role::Item | Role::Enemy | Role::Person) && !mattering.contains(&index) {
                continue;
            }
            let question = format!("How does the hero get to {}? It is in no room.", piece.described(map));
            notes.ask(piece.question_id("no-room"), question, "It cannot be reached.").at(piece.place());
        }
        // In a side view, what is unknown may be a lift or a spring.
        let reached = self.reachable(plan, vec![self.start()], false);
        let is_beyond =
            |piece: &&Piece| plan.is_side_view && piece.room.is_some() && !piece.rooms().any(|room| reached[room]);
        let entered =
            BTreeSet::from_iter(self.rooms.iter().filter(|&&room| reached[room]).map(|&room| plan.rooms[room].area));
        let areas = &BTreeSet::from_iter(
            mattering.iter().map(|&piece| &self.pieces[piece]).filter(is_beyond).map(|piece| piece.area),
        ) & &entered;
        for piece in self.pieces.iter().filter(|piece| piece.role == Role::Unknown && areas.contains(&piece.area)) {
            ask_what_it_is(piece, "is in a level where the hero's jump falls short", Role::Unknown, map, notes);
        }
    }

    /// Returns the pieces that could have a part in winning: by their role, or as something needs them or what they hold.
    fn mattering(&self) -> FxHashSet<usize> {
        let mut all = needed(self.needs());
        all.extend(self.pieces.iter().flat_map(Piece::senders));
        all.extend(Vec::from_iter(all.iter().filter_map(|&piece| self.pieces[piece].holder)));
        let by_role =
            |role: Role| role.is_switch() || role.is_way() || matches!(role, Role::Key | Role::Exit | Role::Chest);
        all.extend((0..self.pieces.len()).filter(|&piece| by_role(self.pieces[piece].role)));
        all
    }

    fn ask_about_unjoined(&self, map: &Map, plan: &Plan, mattering: &FxHashSet<usize>, notes: &mut Notes) {
        let zones = self.zones(plan, |_| true);
        let mut seen = BTreeSet::from([zones[self.start()]]);
        let mut contents = BTreeMap::<usize, usize>::new();
        for (index, room) in self.pieces.iter().enumerate().filter_map(|(index, piece)| Some((index, piece.room?))) {
            // A coin that no jump reaches is no part of the map's plan, unless something needs it.
            if !plan.is_side_view || mattering.contains(&index) {
                let known = contents.entry(room).or_insert(index);
                *known = if mattering.contains(known) { *known } else { index };
            }
        }
        let is_whole = |room: usize| !plan.is_side_view || self.mains[plan.rooms[room].area] == Some(room);
        for room in contents
            .keys()
            .copied()
            .chain(self.rooms.iter().copied().filter(|&room| is_whole(room)))
            .filter(|&room| seen.insert(zones[room]))
        {
            let (place, content) = (plan.rooms[room].heart(), contents.get(&room));
            let with = content.map(|&piece| format!(", which has `{}`", self.pieces[piece].title)).unwrap_or_default();
            let question = format!(
                "How does the hero get to the room at {}{with}? No door joins it to the rest.",
                map.place(place)
            );
            notes.ask("unjoined-rooms", question, "It cannot be reached.").at(place);
        }
    }

    /// A door in no opening leads to what the map does not show, and may be the true way out.
    fn ask_about_outer_doors(&self, map: &Map, plan: &Plan, notes: &mut Notes) {
        let parting = self.passages.iter().filter(|passage| passage.ends[0] != passage.ends[1]);
        let parting =
            BTreeSet::from_iter(parting.flat_map(|passage| passage.piece.iter().chain(&passage.behind).copied()));
        for door in plan
            .doors
            .iter()
            .filter(|door| (plan.is_side_view || !parting.contains(&door.piece)) && map.metres.is_none())
        {
            let piece = &self.pieces[door.piece];
            let is_open =
                |area, at: glam::DVec2| matches!(plan.cell(area, at.floor().as_ivec2()), Cell::Room(_) | Cell::Door(_));
            if !piece.is_locked() && piece.role == Role::Door && !piece.stands_in_opening(is_open) {
                let question = format!("Where does {} lead? It stands between no two rooms.", piece.described(map));
                let asked = notes.ask(piece.question_id("dead-end"), question, "It leads nowhere that matters.");
                asked
                    .at(piece.place())
                    .answer(&piece.reading.subject, "exit")
                    .answer(&piece.reading.subject, "teleporter");
            }
        }
    }

    fn ask_about_locks(&self, map: &Map, plan: &Plan, notes: &mut Notes) {
        let is_guarded =
            |room: &usize| plan.rooms[*room].region.is_some_and(|region| !self.pieces[region].keys.is_empty());
        let zones = self.zones(plan, |passage| {
            !passage.is_one_way && self.is_free(passage) && !passage.ends.iter().any(is_guarded)
        });
        let parting = self.passages.iter().filter(|passage| zones[passage.ends[0]] != zones[passage.ends[1]]);
        let stopping = BTreeSet::from_iter(parting.flat_map(|passage| self.locks_of(passage)));
        let is_door = |piece: &Piece| piece.is_barrier() || piece.role.is_way() && piece.leads_to.is_some();
        for (index, door) in self.pieces.iter().enumerate().filter(|(_, piece)| is_door(piece)) {
            if door.is_locked() && !stopping.contains(&index) {
                let question =
                    format!("What does {} bar? It is locked, but no room lies behind it alone.", door.described(map));
                let asked = notes.ask(door.question_id("idle-lock"), question, "It stops nobody.").at(door.place());
                match door.is_barrier() {
                    true => asked.answer(&door.reading.subject, "exit"),
                    false => asked.answer("world", "linked"),
                };
            }
        }
    }
}

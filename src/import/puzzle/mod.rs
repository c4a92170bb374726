//! Puts the pieces in rooms, joins rooms by teleporters, and settles the start, the goal and which rooms matter.

pub(crate) mod goal;
pub(crate) mod one_way;

use std::collections::{BTreeSet, VecDeque};

use crate::import::Notes;
use crate::import::map::{Entity, Map};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Role;
use crate::import::pieces::{Destination, Piece};
use crate::import::plan::Plan;
use crate::import::plan::passages::Passage;

const UNREACHABLE: usize = usize::MAX;

pub(crate) struct Puzzle {
    pub pieces: Vec<Piece>,
    pub passages: Vec<Passage>,
    /// The level has these rooms of the plan.
    pub rooms: Vec<usize>,
    pub hero: usize,
    pub is_start_guessed: bool,
    pub goal: Goal,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Exit,
    /// An item or a room is only ever guessed to be the goal.
    Item(usize),
    Room(usize),
}

impl Puzzle {
    /// The plan has at least one room.
    pub fn new(
        map: &Map,
        plan: &Plan,
        pieces: Vec<Piece>,
        passages: Vec<Passage>,
        mapping: &Mapping,
        notes: &mut Notes,
    ) -> Self {
        let mut puzzle =
            Self { pieces, passages, rooms: Vec::new(), hero: 0, is_start_guessed: false, goal: Goal::Exit };
        let mut mains = vec![None; map.areas.len()];
        let choices = puzzle.place_pieces(plan, &mut mains);
        puzzle.add_teleports(map, plan, &mains, notes);
        puzzle.chain_areas(map, &mains, notes);
        puzzle.choose_start(map, mains.iter().flatten().next().copied().unwrap_or(0), notes);
        puzzle.direct_doors(map, plan, mapping, notes);
        let locks = puzzle.distances(plan, |passage| puzzle.locks_of(passage).next().is_some());
        for (index, rooms) in choices {
            let piece = &mut puzzle.pieces[index];
            // A button in a wall is on the side that comes first.
            piece.room = rooms.iter().copied().min_by_key(|&room| locks[room]);
            if rooms
                .iter()
                .any(|&room| locks[room] != UNREACHABLE && Some(locks[room]) != piece.room.map(|own| locks[own]))
            {
                notes.guess(format!("{} is in a wall, and is put on the side nearer the start", piece.described(map)));
            }
        }
        puzzle.keep_rooms(plan, &mains, notes);
        puzzle
    }

    /// Puts each piece in a room, and finds each area's main room. It returns the pieces that could be in one of
    /// several rooms.
    fn place_pieces(&mut self, plan: &Plan, mains: &mut [Option<usize>]) -> Vec<(usize, Vec<usize>)> {
        let (mut choices, mut counts) = (Vec::new(), vec![0; plan.rooms.len()]);
        let stands = |piece: &Piece| piece.holder.is_none() && !piece.is_missing && !piece.is_barrier();
        let is_thing = |piece: &Piece| {
            !matches!(piece.role, Role::Room | Role::Wall | Role::Floor | Role::Open | Role::Ignored | Role::Relay)
        };
        for (index, piece) in self.pieces.iter_mut().enumerate().filter(|(_, piece)| stands(piece) && is_thing(piece)) {
            match plan.rooms_near(piece.area, piece.entity.at)[..] {
                [] => {}
                [room] => (piece.room, counts[room]) = (Some(room), counts[room] + 1),
                ref rooms => choices.push((index, rooms.to_vec())),
            }
        }
        // The space around a building is often the largest, and runs along the edge.
        let score = |index: usize| {
            let (room, cells) = (&plan.rooms[index], &plan.areas[plan.rooms[index].area].cells);
            let on_edge = |at: &&glam::IVec2| cells.get(**at - 1).is_none() || cells.get(**at + 1).is_none();
            let is_inside = room.cells.iter().filter(on_edge).count() < cells.size.min_element() as usize;
            (counts[index] > 0 || room.region.is_some(), is_inside && room.cells.len() > 8, room.cells.len())
        };
        let scores = Vec::from_iter((0..plan.rooms.len()).map(score));
        for (index, room) in plan.rooms.iter().enumerate() {
            if mains[room.area].is_none_or(|main| scores[index] > scores[main]) {
                mains[room.area] = Some(index);
            }
        }
        choices.iter().for_each(|(index, rooms)| {
            self.pieces[*index].room = rooms.iter().copied().max_by_key(|&room| scores[room])
        });
        choices.retain(|&(index, _)| !self.pieces[index].role.is_way() && self.pieces[index].role != Role::Start);
        choices
    }

    fn add_teleports(&mut self, map: &Map, plan: &Plan, mains: &[Option<usize>], notes: &mut Notes) {
        let arrivals = BTreeSet::from_iter(self.pieces.iter().filter_map(Piece::arrival));
        for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| piece.role.is_way() && !piece.is_barrier())
        {
            let near = |area, point| plan.rooms_near(area, point).first().copied();
            let (to, back) = match piece.leads_to {
                Some(Destination::Piece(other)) => {
                    let far = &self.pieces[other];
                    let is_mutual =
                        far.leads_to == Some(Destination::Piece(index)) && !far.is_locked() && !piece.is_locked();
                    (far.room.or_else(|| near(far.area, far.entity.at)), is_mutual.then_some(other))
                }
                Some(Destination::Area(area)) => (self.room_of(Role::Start, area).or(mains[area]), None),
                Some(Destination::Point(point)) => (near(piece.area, point), None),
                None if arrivals.contains(&index) && !piece.is_locked() => continue,
                None => (None, None),
            };
            match piece.room.zip(to) {
                Some(_) if back.is_some_and(|other| other < index) => {}
                Some((from, to)) => {
                    self.passages.push(Passage {
                        ends: [from, to],
                        is_one_way: back.is_none(),
                        piece: Some(index),
                        ..Passage::default()
                    });
                }
                None if piece.is_locked() => {
                    notes.warn(format!("{} is locked, but leads nowhere in the map", piece.described(map)))
                }
                None => notes.leave_out(format!("{}, which leads nowhere in the map", piece.described(map))),
            }
        }
    }

    fn room_of(&self, role: Role, area: usize) -> Option<usize> {
        self.pieces.iter().filter(|piece| piece.role == role && piece.area == area).find_map(|piece| piece.room)
    }

    /// Levels that are played in turn lead from the exit of one to the start of the next.
    fn chain_areas(&mut self, map: &Map, mains: &[Option<usize>], notes: &mut Notes) {
        let mut is_entered = vec![false; map.areas.len()];
        for piece in &self.pieces {
            match piece.leads_to {
                Some(Destination::Piece(other)) if self.pieces[other].area != piece.area => {
                    is_entered[self.pieces[other].area] = true
                }
                Some(Destination::Area(area)) => is_entered[area] = true,
                _ => {}
            }
        }
        for area in (1..map.areas.len()).filter(|&area| map.areas[area].follows && !is_entered[area]) {
            let Some(to) = self.room_of(Role::Start, area).or(mains[area]) else { continue };
            let mut ways = Vec::new();
            for (index, exit) in self
                .pieces
                .iter_mut()
                .enumerate()
                .filter(|(_, piece)| piece.role == Role::Exit && piece.area == area - 1)
            {
                (exit.role, exit.leads_to) = (Role::Door, Some(Destination::Area(area)));
                ways.extend(exit.room.map(|from| (from, Some(index))));
            }
            ways.extend(mains[area - 1].filter(|_| ways.is_empty()).map(|from| (from, None)));
            let passage = |(from, piece)| Passage { ends: [from, to], is_one_way: true, piece, ..Passage::default() };
            self.passages.extend(ways.into_iter().map(passage));
            notes.guess(format!("{} leads on to {}", map.areas[area - 1].name, map.areas[area].name));
        }
    }

    fn choose_start(&mut self, map: &Map, main: usize, notes: &mut Notes) {
        let is_start = |&index: &usize| self.pieces[index].role == Role::Start && self.pieces[index].room.is_some();
        let starts = Vec::from_iter((0..self.pieces.len()).filter(is_start));
        self.hero = starts.first().copied().unwrap_or(self.pieces.len());
        self.is_start_guessed = starts.len() != 1;
        if starts.is_empty() {
            self.pieces.push(Piece { room: Some(main), ..Piece::new(0, Entity::default(), Role::Start) });
        } else if starts.len() > 1 {
            notes.guess(format!("of {} starts, {} is the one", starts.len(), self.pieces[self.hero].described(map)));
        }
    }

    pub fn start(&self) -> usize {
        self.pieces[self.hero].room.unwrap_or(0)
    }

    /// Returns for each room the passages that lead from it, each with the room beyond.
    pub fn ways_out(&self, plan: &Plan, ignores_one_way: bool) -> Vec<Vec<(&Passage, usize)>> {
        let mut ways = vec![Vec::new(); plan.rooms.len()];
        for passage @ Passage { ends: [from, to], is_one_way, .. } in &self.passages {
            ways[*from].push((passage, *to));
            ways[*to].extend((ignores_one_way || !is_one_way).then_some((passage, *from)));
        }
        ways
    }

    /// Returns the locked pieces on a passage.
    pub fn locks_of<'p>(&'p self, passage: &'p Passage) -> impl Iterator<Item = usize> {
        passage.piece.iter().chain(&passage.behind).copied().filter(|&piece| self.pieces[piece].is_locked())
    }

    /// Returns for each room the fewest passages that `counts` accepts between it and the start, or `UNREACHABLE`.
    pub fn distances(&self, plan: &Plan, counts: impl Fn(&Passage) -> bool) -> Vec<usize> {
        let (ways, mut distances) = (self.ways_out(plan, false), vec![UNREACHABLE; plan.rooms.len()]);
        let mut queue = VecDeque::from([(self.start(), 0)]);
        while let Some((room, distance)) = queue.pop_front() {
            if distances[room] != UNREACHABLE {
                continue;
            }
            distances[room] = distance;
            for &(passage, next) in &ways[room] {
                if counts(passage) { queue.push_back((next, distance + 1)) } else { queue.push_front((next, distance)) }
            }
        }
        distances
    }

    /// A space that holds nothing and leads to nothing, such as that outside the walls, is no room.
    fn keep_rooms(&mut self, plan: &Plan, mains: &[Option<usize>], notes: &mut Notes) {
        let (ways, mut kept) = (self.ways_out(plan, true), BTreeSet::new());
        let spread = |kept: &mut BTreeSet<usize>, mut stack: Vec<usize>| {
            while let Some(room) = stack.pop() {
                if kept.insert(room) {
                    stack.extend(ways[room].iter().map(|&(_, next)| next));
                }
            }
        };
        let named =
            (0..plan.rooms.len()).filter(|&room| plan.rooms[room].region.is_some() && plan.rooms[room].cells.len() > 3);
        let by_doors = self.passages.iter().filter(|passage| passage.piece.is_some()).map(|passage| passage.ends[0]);
        spread(&mut kept, self.pieces.iter().filter_map(|piece| piece.room).chain(named).chain(by_doors).collect());
        let with_rooms = BTreeSet::from_iter(kept.iter().map(|&room| plan.rooms[room].area));
        spread(
            &mut kept,
            mains.iter().flatten().copied().filter(|&main| !with_rooms.contains(&plan.rooms[main].area)).collect(),
        );
        if kept.len() < plan.rooms.len() {
            notes.leave_out(format!(
                "spaces that are empty and lead nowhere, such as outside the walls ({})",
                plan.rooms.len() - kept.len()
            ));
        }
        self.passages.retain(|passage| kept.contains(&passage.ends[0]));
        self.rooms = kept.into_iter().collect();
    }
}

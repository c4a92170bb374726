//! Puts the pieces in rooms, joins rooms by teleporters, and settles the start, the goal and which rooms matter.

mod goal;
mod one_way;
mod progress;
mod questions;
mod ways;
mod zones;

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role, Scope};
use crate::import::pieces::{Ends, Need, Piece};
use crate::import::plan::Plan;
use crate::import::plan::passages::Passage;
pub(crate) use goal::Goal;

const UNREACHABLE: usize = usize::MAX;

pub(crate) struct Puzzle {
    pub pieces: Vec<Piece>,
    pub passages: Vec<Passage>,
    /// The level has these rooms of the plan.
    pub rooms: Vec<usize>,
    pub hero: usize,
    pub goal: Goal,
    /// Each area may have a start, and has a main room unless it has none at all.
    pub starts: Vec<Option<usize>>,
    mains: Vec<Option<usize>>,
}

impl Puzzle {
    /// The plan has at least one room.
    pub fn new(map: &Map, plan: &Plan, pieces: Vec<Piece>, ends: &Ends, mapping: &Mapping, notes: &mut Notes) -> Self {
        let (passages, none) = (crate::import::plan::passages::find(plan, &pieces, notes), vec![None; map.areas.len()]);
        let mut puzzle =
            Self { pieces, passages, rooms: Vec::new(), hero: 0, goal: Goal::Exit, starts: none.clone(), mains: none };
        let choices = puzzle.place_pieces(plan);
        puzzle.choose_starts(map, plan, ends.start_area, notes);
        puzzle.add_teleports(map, plan, notes);
        puzzle.close_edges_at_doors(plan);
        if map.is_in_turn {
            puzzle.chain_areas(map, plan, ends.goal.as_ref(), notes);
        }
        puzzle.direct_doors(map, plan, mapping, notes);
        puzzle.choose_sides(choices, map, plan, notes);
        if mapping.settings.channel_scope == Some(Scope::Room) {
            puzzle.keep_causes_near(plan);
        }
        puzzle.settle_goal(map, plan, ends.goal.as_ref(), notes);
        puzzle.add_respawning(map, plan, mapping.settings.respawns, notes);
        puzzle.keep_rooms(plan, notes);
        puzzle.ask(map, plan, notes);
        puzzle
    }

    /// A button in a wall is on the side that comes first.
    fn choose_sides(&mut self, choices: Vec<(usize, Vec<usize>)>, map: &Map, plan: &Plan, notes: &mut Notes) {
        let locks = self.distances(plan, |passage| !self.is_free(passage));
        for (index, rooms) in choices {
            let piece = &mut self.pieces[index];
            piece.room = rooms.iter().copied().min_by_key(|&room| locks[room]);
            let differs =
                |&room: &usize| locks[room] != UNREACHABLE && Some(locks[room]) != piece.room.map(|own| locks[own]);
            if rooms.iter().any(differs) {
                let question = format!("On which side of its wall is {}?", piece.described(map));
                notes
                    .ask(piece.question_id("in-wall"), question, "It is on the side nearer the start.")
                    .at(piece.place());
            }
        }
    }

    /// Puts each piece in a room, and finds each area's main room. It returns the pieces that could be in one of
    /// several rooms.
    fn place_pieces(&mut self, plan: &Plan) -> Vec<(usize, Vec<usize>)> {
        let (mut choices, mut counts) = (Vec::new(), vec![0; plan.rooms.len()]);
        for (index, piece) in self.pieces.iter_mut().enumerate().filter(|(_, piece)| piece.stands()) {
            if let Some([room, others @ ..]) = plan.touched_from.get(&index).map(Vec::as_slice) {
                (piece.room, piece.other_rooms, counts[*room]) = (Some(*room), others.to_vec(), counts[*room] + 1);
                continue;
            }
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
            if self.mains[room.area].is_none_or(|main| scores[index] > scores[main]) {
                self.mains[room.area] = Some(index);
            }
        }
        choices.iter().for_each(|(index, rooms)| {
            self.pieces[*index].room = rooms.iter().copied().max_by_key(|&room| scores[room])
        });
        choices.retain(|&(index, _)| !self.pieces[index].role.is_way() && self.pieces[index].role != Role::Start);
        choices
    }

    /// Of an area's starts, the one whose name is surest counts. What a way leads to is no start, if there is another.
    fn choose_starts(&mut self, map: &Map, plan: &Plan, told_area: Option<usize>, notes: &mut Notes) {
        let arrivals = BTreeSet::from_iter(self.pieces.iter().filter_map(Piece::arrival));
        let all =
            (0..self.pieces.len()).filter(|&at| self.pieces[at].role == Role::Start && self.pieces[at].room.is_some());
        let rank = |&start: &usize| {
            let own = &self.pieces[start];
            (
                told_area.is_some_and(|area| area != own.area) && !map.is_in_turn,
                Reverse(own.reading.basis),
                arrivals.contains(&start),
            )
        };
        let mut all = Vec::from_iter(all);
        all.sort_by_key(rank);
        all.iter().for_each(|&start| _ = self.starts[self.pieces[start].area].get_or_insert(start));
        let first_area = told_area.or(map.is_in_turn.then_some(0));
        let hero = first_area.map_or(all.first().copied(), |area| self.starts[area]);
        for &other in &all {
            let Some(own) = (if map.is_in_turn { self.starts[self.pieces[other].area] } else { hero }) else {
                continue;
            };
            if rank(&other) == rank(&own) && self.pieces[other].room != self.pieces[own].room {
                let question =
                    format!("Where does the hero start? {} is a start too.", self.pieces[other].described(map));
                let asked = notes.ask("starts", question, format!("At {}.", self.pieces[own].described(map)));
                asked.at(self.pieces[other].place()).answer("start", "NAME");
            }
        }
        self.hero = hero.unwrap_or(self.pieces.len());
        if hero.is_none() {
            let main = first_area
                .and_then(|area| self.mains[area])
                .or(self.mains.iter().flatten().next().copied())
                .unwrap_or(0);
            let (area, at) = plan.rooms[main].heart();
            let asked = notes.ask(
                "start",
                "Where does the hero start? The map does not say.",
                format!("At {}.", map.place((area, at))),
            );
            asked.at((area, at)).answer("start", "NAME").answer("start", "{level: LEVEL, at: [X, Y]}");
            self.pieces.push(Piece { room: Some(main), ..Piece::made(area, String::new(), "start", Role::Start) });
            self.pieces[self.hero].entity.at = at;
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

    /// Lists all that locks, plates, passages and the goal need.
    pub fn needs(&self) -> impl Iterator<Item = &Need> {
        let of_passages = self.passages.iter().flat_map(|passage| passage.needs.iter().flatten());
        let of_goal = if let Goal::Pieces(need) = &self.goal { Some(need) } else { None };
        self.pieces
            .iter()
            .filter(|piece| piece.role != Role::Ignored)
            .flat_map(|piece| &piece.keys)
            .chain(of_passages)
            .chain(of_goal)
    }

    pub fn is_free(&self, passage: &Passage) -> bool {
        passage.needs.is_empty() && self.locks_of(passage).next().is_none()
    }

    /// Says for each room whether it can be come to from one of `rooms`, or lead to one, if every lock were open.
    pub fn reachable(&self, plan: &Plan, mut rooms: Vec<usize>, is_backward: bool) -> Vec<bool> {
        let (mut nexts, mut reached) = (vec![Vec::new(); plan.rooms.len()], vec![false; plan.rooms.len()]);
        for &Passage { ends, is_one_way, .. } in &self.passages {
            let (from, to) = (ends[usize::from(is_backward)], ends[usize::from(!is_backward)]);
            nexts[from].push(to);
            nexts[to].extend((!is_one_way).then_some(from));
        }
        while let Some(room) = rooms.pop() {
            if !std::mem::replace(&mut reached[room], true) {
                rooms.extend(&nexts[room]);
            }
        }
        reached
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

    /// A space that holds nothing and leads to nothing, such as that outside the walls, is no room. Nor is a ledge from
    /// which the hero could only fall into the level.
    fn keep_rooms(&mut self, plan: &Plan, notes: &mut Notes) {
        let (ways, mut kept) = (self.ways_out(plan, !plan.is_side_view), BTreeSet::new());
        let spread = |kept: &mut BTreeSet<usize>, mut stack: Vec<usize>| {
            while let Some(room) = stack.pop() {
                if kept.insert(room) {
                    let onward =
                        ways[room].iter().filter(|(passage, _)| !passage.is_anywhere || passage.ends[0] == room);
                    stack.extend(onward.map(|&(_, next)| next));
                }
            }
        };
        let named =
            (0..plan.rooms.len()).filter(|&room| plan.rooms[room].region.is_some() && plan.rooms[room].cells.len() > 3);
        let by_doors = self.passages.iter().filter(|passage| passage.piece.is_some()).map(|passage| passage.ends[0]);
        let with_pieces = self.pieces.iter().filter(|piece| piece.role.is_thing()).filter_map(|piece| piece.room);
        spread(
            &mut kept,
            with_pieces.chain(named).chain(by_doors).chain(self.goal_rooms().into_iter().take(1)).collect(),
        );
        let with_rooms = BTreeSet::from_iter(kept.iter().map(|&room| plan.rooms[room].area));
        spread(
            &mut kept,
            self.mains.iter().flatten().copied().filter(|&main| !with_rooms.contains(&plan.rooms[main].area)).collect(),
        );
        if kept.len() < plan.rooms.len() {
            let count = plan.rooms.len() - kept.len();
            notes.leave_out(format!("spaces that are empty and lead nowhere, such as outside the walls ({count})"));
        }
        self.passages.retain(|passage| passage.ends.iter().all(|room| kept.contains(room)));
        self.pieces.iter_mut().for_each(|piece| piece.other_rooms.retain(|room| kept.contains(room)));
        self.rooms = kept.into_iter().collect();
    }
}

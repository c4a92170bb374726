//! Adds the passages that the plan does not have: teleporters, the way from one level to the next, and respawning.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec2;

use super::Puzzle;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Meaning, Role};
use crate::import::pieces::{Destination, Piece, ToldGoal};
use crate::import::plan::Plan;
use crate::import::plan::passages::Passage;

impl Puzzle {
    pub(super) fn add_teleports(&mut self, map: &Map, plan: &Plan, notes: &mut Notes) {
        let arrivals = BTreeSet::from_iter(self.pieces.iter().filter_map(Piece::arrival));
        let mut ways_in = vec![Vec::new(); map.areas.len()];
        self.pieces.iter().filter(|piece| piece.leads_to.is_some()).for_each(|way| ways_in[way.area].push(way));
        for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| piece.role.is_way() && !piece.is_barrier())
        {
            let near = |area, point| plan.rooms_near(area, point).first().copied();
            let (to, back) = match piece.leads_to {
                Some(Destination::Piece(other)) => {
                    let far = &self.pieces[other];
                    let is_plain = |end: &Piece| !end.is_locked() && end.other_rooms.is_empty();
                    let is_mutual = far.leads_to == Some(Destination::Piece(index)) && is_plain(far) && is_plain(piece);
                    (far.room.or_else(|| near(far.area, far.entity.at)), is_mutual.then_some(other))
                }
                Some(Destination::Area(area)) => {
                    let is_back =
                        |way: &&&Piece| area != piece.area && way.destination_area(&self.pieces) == Some(piece.area);
                    let backs = BTreeSet::from_iter(ways_in[area].iter().filter(is_back).filter_map(|way| way.room));
                    let known = backs.first().copied().or(self.starts[area].and_then(|start| self.pieces[start].room));
                    if backs.len() > 1
                        || known.is_none() && plan.rooms.iter().filter(|room| room.area == area).count() > 1
                    {
                        let question =
                            format!("Where in {} does {} arrive?", map.areas[area].name, piece.described(map));
                        let asked = notes.ask(
                            piece.question_id("arrival"),
                            question,
                            "At a way back, or else in the main room.",
                        );
                        asked.at(piece.place()).answer("field NAME", "arrival");
                    }
                    (known.or(self.mains[area]), None)
                }
                Some(Destination::Point(area, point)) => (near(area, point), None),
                None if arrivals.contains(&index) && !piece.is_locked() => continue,
                None => (None, None),
            };
            match to {
                Some(_) if back.is_some_and(|other| other < index) => {}
                Some(to) => {
                    let way = |from| Passage {
                        ends: [from, to],
                        is_one_way: back.is_none(),
                        piece: Some(index),
                        ..Passage::default()
                    };
                    self.passages.extend(piece.rooms().map(way));
                }
                None => {
                    let named = piece
                        .reading
                        .texts(Meaning::Destination)
                        .next()
                        .map(|name| format!(" `{name}` is not in the map."));
                    let question = format!("Where does {} lead?{}", piece.described(map), named.unwrap_or_default());
                    let asked = notes.ask(piece.question_id("dead-end"), question, "It leads nowhere that matters.");
                    asked.at(piece.place()).answer(&piece.reading.subject, "exit");
                }
            }
        }
    }

    /// A door that leads to the next level, and stands where the two touch, is the way across that edge.
    pub(super) fn close_edges_at_doors(&mut self, plan: &Plan) {
        let mut doors = BTreeMap::<[usize; 2], Vec<DVec2>>::new();
        for way in &self.pieces {
            let Some(far) = way.destination_area(&self.pieces).filter(|&far| far != way.area) else { continue };
            doors.entry([way.area.min(far), way.area.max(far)]).or_default().push(way.entity.at);
        }
        self.passages.retain(|passage| {
            let [one, other] = passage.ends.map(|room| plan.rooms[room].area);
            let is_at_door = |at: DVec2| {
                doors
                    .get(&[one.min(other), one.max(other)])
                    .into_iter()
                    .flatten()
                    .any(|door| door.distance(at) <= plan.reach().into())
            };
            passage.piece.is_some() || !passage.at.is_some_and(is_at_door)
        });
    }

    /// Returns the subject of a door or a teleporter that leads nowhere, as that may be an exit by another name.
    pub(super) fn likely_exit(&self) -> &str {
        let parting = self.passages.iter().filter(|passage| passage.ends[0] != passage.ends[1] && !passage.is_one_way);
        let parting = BTreeSet::from_iter(parting.filter_map(|passage| passage.piece));
        let is_idle = |(index, way): &(usize, &Piece)| {
            way.role.is_way() && way.leads_to.is_none() && !way.is_locked() && !parting.contains(index)
        };
        self.pieces.iter().enumerate().find(is_idle).map_or("class CLASS", |(_, way)| &way.reading.subject)
    }

    /// Levels that are played in turn lead from the exit or the goal of one to the start of the next.
    pub(super) fn chain_areas(&mut self, map: &Map, plan: &Plan, goal: Option<&ToldGoal>, notes: &mut Notes) {
        let likely = self.likely_exit().to_owned();
        let is_onward = |way: &Piece| way.destination_area(&self.pieces).filter(|&area| area > way.area);
        let entered = BTreeSet::from_iter(self.pieces.iter().filter_map(is_onward));
        let mut exits = vec![Vec::new(); map.areas.len()];
        (0..self.pieces.len())
            .filter(|&at| self.pieces[at].role == Role::Exit)
            .for_each(|exit| exits[self.pieces[exit].area].push(exit));
        for (area, next) in (0..map.areas.len() - 1).map(|area| (area, area + 1)) {
            let Some(to) = self.starts[next].and_then(|start| self.pieces[start].room).or(self.mains[next]) else {
                continue;
            };
            let way = |from, piece| Passage { ends: [from, to], is_one_way: true, piece, ..Passage::default() };
            if self.starts[next].is_none() && !entered.contains(&next) {
                let question = format!("Where does the hero start in {}?", map.areas[next].name);
                let asked = notes.ask("level-start", question, "In its main room.").at(plan.rooms[to].heart());
                asked.answer("class CLASS", "start").answer("skip-levels", "[LEVEL]");
            }
            if let Some(need) = self.need_of_goal(goal, Some(area)) {
                let rooms = (0..plan.rooms.len()).filter(|&room| plan.rooms[room].area == area);
                self.passages.extend(rooms.map(|from| Passage {
                    needs: vec![vec![need.clone()]],
                    is_anywhere: true,
                    ..way(from, None)
                }));
                exits[area].iter().for_each(|&exit| self.pieces[exit].role = Role::Ignored);
            } else if !exits[area].is_empty() {
                for &exit in &exits[area] {
                    (self.pieces[exit].role, self.pieces[exit].leads_to) = (Role::Door, Some(Destination::Area(next)));
                    self.passages.extend(self.pieces[exit].rooms().map(|from| way(from, Some(exit))));
                }
            } else if let Some(main) = self.mains[area].filter(|_| !entered.contains(&next)) {
                self.passages.push(way(main, None));
                let question = format!("How is {} left for the next level? It has no exit.", map.areas[area].name);
                let asked =
                    notes.ask("level-exit", question, "From its main room, at any time.").at(plan.rooms[main].heart());
                asked.answer(&likely, "exit").answer("goal", "all CLASS").answer("skip-levels", "[LEVEL]");
            }
        }
        notes.guess("the levels are played in turn, and each keeps its keys and channels to itself");
    }

    /// Where death is the only way back from a room of a side view, it matters what comes after.
    pub(super) fn add_respawning(&mut self, map: &Map, plan: &Plan, respawns: Option<bool>, notes: &mut Notes) {
        let (reached, leads_on) =
            (self.reachable(plan, vec![self.start()], false), self.reachable(plan, self.goal_rooms(), true));
        let zones = self.zones(plan, |passage| !passage.is_one_way && self.is_free(passage));
        let with_locks = BTreeSet::from_iter(
            self.needs()
                .flat_map(|need| need.among.first().copied())
                .chain(self.pieces.iter().flat_map(Piece::senders))
                .map(|own| self.pieces[own].area),
        );
        let drops = BTreeSet::from_iter(
            self.passages
                .iter()
                .filter(|passage| passage.is_one_way && passage.at.is_some())
                .map(|passage| zones[passage.ends[1]]),
        );
        for (index, room) in plan.rooms.iter().enumerate().filter(|(index, room)| room.has_hazard && reached[*index]) {
            let own_start = self.starts[room.area].filter(|_| map.is_in_turn).and_then(|start| self.pieces[start].room);
            let start = own_start.unwrap_or(self.start());
            let may_strand =
                !leads_on[index] && leads_on[start] || drops.contains(&zones[index]) && with_locks.contains(&room.area);
            match respawns {
                _ if zones[index] == zones[start] => {}
                Some(true) => self.passages.push(Passage {
                    ends: [index, start],
                    is_one_way: true,
                    is_anywhere: true,
                    ..Passage::default()
                }),
                None if may_strand => {
                    let question = format!(
                        "Does the hero respawn? From {}, to die may be the only way back.",
                        map.place(room.heart())
                    );
                    notes.ask("respawns", question, "Death is game over.").at(room.heart()).answer("respawns", "yes");
                }
                _ => {}
            }
        }
    }
}

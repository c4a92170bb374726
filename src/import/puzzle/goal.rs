//! Settles what wins the level: an exit, what the mapping says, or else a guess.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Puzzle, progress};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Role;
use crate::import::pieces::{Need, ToldGoal};
use crate::import::plan::Plan;

#[derive(Clone, PartialEq)]
pub(crate) enum Goal {
    Exit,
    Pieces(Need),
    Room(usize),
}

impl Puzzle {
    /// Returns what the mapping's goal needs of one area, or of them all.
    pub(super) fn need_of_goal(&self, told: Option<&ToldGoal>, area: Option<usize>) -> Option<Need> {
        let Some(ToldGoal::Pieces { pieces, needs_all }) = told else { return None };
        let own =
            Vec::from_iter(pieces.iter().copied().filter(|&own| area.is_none_or(|area| self.pieces[own].area == area)));
        (!own.is_empty()).then(|| if *needs_all { Need::all(own, &self.pieces) } else { Need::any(own) })
    }

    /// Leaves only the exits that win.
    pub(super) fn settle_goal(&mut self, map: &Map, plan: &Plan, told: Option<&ToldGoal>, notes: &mut Notes) {
        let last = map.is_in_turn.then(|| map.areas.len() - 1);
        let need = self.need_of_goal(told, last);
        for (index, exit) in self.pieces.iter_mut().enumerate().filter(|(_, piece)| piece.role == Role::Exit) {
            let wins = match told {
                Some(ToldGoal::Exits(exits)) => exits.contains(&index),
                Some(ToldGoal::Area(area)) => exit.area == *area,
                _ => need.is_none(),
            };
            exit.role = if wins { Role::Exit } else { Role::Ignored };
        }
        let exits = Vec::from_iter(self.pieces.iter().filter(|piece| piece.role == Role::Exit && piece.room.is_some()));
        if told.is_none() && BTreeSet::from_iter(exits.iter().map(|exit| exit.area)).len() > 1 {
            let asked = notes.ask(
                "exits",
                "Which exit ends the game? Several levels have one that leads nowhere.",
                "Any of them does.",
            );
            asked
                .answer("goal", "LEVEL")
                .answer("world", "in-turn")
                .places
                .extend(exits.iter().map(|exit| exit.place()));
        }
        self.goal = match (need, told) {
            (Some(need), _) => Goal::Pieces(need),
            _ if !exits.is_empty() => Goal::Exit,
            (_, Some(ToldGoal::Area(area))) if self.mains[*area].is_some() => {
                Goal::Room(self.mains[*area].unwrap_or(0))
            }
            _ => self.guess_goal(map, plan, last, notes),
        };
    }

    /// Returns the item or the room that takes longest to get to, and of levels in turn, one in the last.
    fn guess_goal(&self, map: &Map, plan: &Plan, last: Option<usize>, notes: &mut Notes) -> Goal {
        let (progress, counts) = (progress::of(self, plan), |area: usize| last.is_none_or(|last| area == last));
        // What a start holds is the hero's already, or is left out with that start.
        let is_prize = |&index: &usize| {
            let piece = &self.pieces[index];
            piece.role.is_item()
                && counts(piece.area)
                && piece.holder.is_none_or(|holder| self.pieces[holder].role != Role::Start)
        };
        let prizes = (0..self.pieces.len()).filter(is_prize);
        let item = prizes.filter_map(|index| Some((progress.pieces[index]?, Reverse(index)))).max();
        let rooms = (0..plan.rooms.len()).filter(|&room| counts(plan.rooms[room].area));
        let farthest = rooms.filter_map(|room| Some((progress.rooms[room]?, room))).max();
        let unreached = last.and_then(|last| self.mains[last]).unwrap_or(self.start());
        let ((last_round, _), room) = farthest.unwrap_or(((0, 0), unreached));
        let (goal, place, guess) = match item {
            Some(((round, _), Reverse(item))) if round >= last_round => {
                let piece = &self.pieces[item];
                (
                    Goal::Pieces(Need::any([item])),
                    piece.place(),
                    format!("To take {}, which takes longest to get.", piece.described(map)),
                )
            }
            _ => {
                let place = plan.rooms[room].heart();
                (Goal::Room(room), place, format!("To get to {}, which takes longest to reach.", map.place(place)))
            }
        };
        let asked = notes.ask("goal", "What wins the game? The map has no exit.", guess).at(place);
        asked.answer("goal", "NAME").answer("goal", "all CLASS").answer(self.likely_exit(), "exit");
        goal
    }

    /// Returns the rooms in which the level may be won.
    pub(super) fn goal_rooms(&self) -> Vec<usize> {
        match &self.goal {
            Goal::Exit => {
                self.pieces.iter().filter(|piece| piece.role == Role::Exit).flat_map(|exit| exit.rooms()).collect()
            }
            Goal::Pieces(need) => {
                need.among.iter().flat_map(|&own| self.pieces[self.pieces[own].holder.unwrap_or(own)].rooms()).collect()
            }
            Goal::Room(room) => vec![*room],
        }
    }
}

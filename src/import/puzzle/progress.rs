//! Plays a puzzle roughly, with keys that never run out and doors that never shut, to see what takes longest.

use std::collections::VecDeque;

use super::Puzzle;
use crate::import::pieces::{Need, Piece};
use crate::import::plan::Plan;
use crate::import::plan::passages::Passage;

/// Counts the rounds of opening whatever can be opened, and then the rooms that were reached before.
pub(super) type Time = (usize, usize);

/// Says when each room is reached, and each piece taken or used.
pub(super) struct Progress {
    pub rooms: Vec<Option<Time>>,
    pub pieces: Vec<Option<Time>>,
}

pub(super) fn of(puzzle: &Puzzle, plan: &Plan) -> Progress {
    let (ways, mut contents) = (puzzle.ways_out(plan, false), vec![Vec::new(); plan.rooms.len()]);
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        puzzle.pieces[piece.holder.unwrap_or(index)].rooms().for_each(|room| contents[room].push(index));
    }
    let mut progress = Progress { rooms: vec![None; plan.rooms.len()], pieces: vec![None; puzzle.pieces.len()] };
    let (mut queue, mut shut, mut waiting, mut order) = (VecDeque::from([puzzle.start()]), Vec::new(), Vec::new(), 0);
    for round in 0.. {
        while let Some(room) = queue.pop_front() {
            if progress.rooms[room].is_some() {
                continue;
            }
            (progress.rooms[room], order) = (Some((round, order)), order + 1);
            waiting.extend(contents[room].iter().map(|&piece| (piece, order)));
            for &(passage, next) in &ways[room] {
                if puzzle.is_free(passage) { queue.push_back(next) } else { shut.push((passage, next)) }
            }
        }
        let outer = |piece: usize| &puzzle.pieces[puzzle.pieces[piece].holder.unwrap_or(piece)];
        let got = Vec::from_iter(waiting.extract_if(.., |(piece, _)| progress.opens(outer(*piece), puzzle)));
        got.iter().for_each(|&(piece, order)| _ = progress.pieces[piece].get_or_insert((round, order)));
        queue.extend(shut.extract_if(.., |(passage, _)| progress.passes(passage, puzzle)).map(|(_, next)| next));
        if queue.is_empty() && got.is_empty() {
            break;
        }
    }
    progress
}

impl Progress {
    fn meets(&self, needs: &[Need], puzzle: &Puzzle) -> bool {
        let had = |need: &Need| -> usize {
            need.among
                .iter()
                .filter(|&&own| self.pieces[own].is_some())
                .take(need.count)
                .map(|&own| puzzle.pieces[own].worth())
                .sum()
        };
        needs.iter().all(|need| had(need) >= need.count)
    }

    fn opens(&self, lock: &Piece, puzzle: &Puzzle) -> bool {
        let worked = lock.causes.iter().filter(|&&cause| self.pieces[cause].is_some()).count();
        !lock.is_locked()
            || lock.starts_open
            || worked >= if lock.needs_all_causes { lock.causes.len() } else { 1 }
            || !lock.keys.is_empty() && self.meets(&lock.keys, puzzle)
    }

    fn passes(&self, passage: &Passage, puzzle: &Puzzle) -> bool {
        puzzle.locks_of(passage).all(|lock| self.opens(&puzzle.pieces[lock], puzzle))
            && (passage.needs.is_empty() || passage.needs.iter().any(|needs| self.meets(needs, puzzle)))
    }
}

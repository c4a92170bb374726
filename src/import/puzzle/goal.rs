//! Plays a puzzle roughly, with keys that never run out, to guess a goal and to see what cannot be reached.

use std::collections::VecDeque;

use super::{Goal, Puzzle};
use crate::import::mapping::roles::Role;
use crate::import::pieces::Piece;
use crate::import::plan::Plan;

/// Says for each room when it is reached: after how many rounds of opening whatever can be opened, and after how many
/// other rooms.
pub(crate) type Progress = Vec<Option<(usize, usize)>>;

pub(crate) fn progress(puzzle: &Puzzle, plan: &Plan) -> Progress {
    let (ways, mut reached) = (puzzle.ways_out(plan, false), vec![None; plan.rooms.len()]);
    let (mut queue, mut shut, mut order) = (VecDeque::from([puzzle.start()]), Vec::new(), 0);
    for round in 0.. {
        while let Some(room) = queue.pop_front() {
            if reached[room].is_some() {
                continue;
            }
            (reached[room], order) = (Some((round, order)), order + 1);
            for &(passage, next) in &ways[room] {
                if puzzle.locks_of(passage).next().is_some() {
                    shut.push((passage, next))
                } else {
                    queue.push_back(next)
                }
            }
        }
        let opens = |lock: usize| time_opened(puzzle, &reached, &puzzle.pieces[lock], MAX_DEPTH).is_some();
        queue.extend(shut.extract_if(.., |(passage, _)| puzzle.locks_of(passage).all(opens)).map(|(_, next)| next));
        if queue.is_empty() {
            break;
        }
    }
    reached
}

/// Keys in locked chests are followed only this deep, as keys may lock each other in.
const MAX_DEPTH: usize = 2;

/// Returns when a lock can first be opened.
fn time_opened(puzzle: &Puzzle, reached: &Progress, lock: &Piece, depth: usize) -> Option<(usize, usize)> {
    if lock.starts_open {
        return Some((0, 0));
    }
    let limit = if depth == MAX_DEPTH { usize::MAX } else { 16 };
    let had = |openers: &[usize], needed: usize| {
        let times = openers.iter().take(limit).filter_map(|&opener| time_obtained(puzzle, reached, opener, depth));
        let times = Vec::from_iter(times.take(needed));
        times.iter().max().copied().filter(|_| times.len() == needed)
    };
    // Spare keys of one sort do not make up for another.
    let spare = |keys: &Vec<usize>| {
        keys.iter().filter(|&&key| time_obtained(puzzle, reached, key, 0).is_some()).count().saturating_sub(1)
    };
    let by_keys =
        had(&lock.keys, lock.keys_needed + lock.spares.iter().filter(|_| depth == MAX_DEPTH).map(spare).sum::<usize>());
    by_keys.or_else(|| had(&lock.causes, 1)).map(|(round, order)| (round + 1, order))
}

/// Returns when a piece can first be taken or used.
fn time_obtained(puzzle: &Puzzle, reached: &Progress, piece: usize, depth: usize) -> Option<(usize, usize)> {
    let outer = &puzzle.pieces[puzzle.pieces[piece].holder.unwrap_or(piece)];
    let there = reached[outer.room?]?;
    if outer.is_locked() {
        Some(there.max(time_opened(puzzle, reached, outer, depth.checked_sub(1)?)?))
    } else {
        Some(there)
    }
}

/// Returns an exit, or else the item or the room that takes longest to get to.
pub(crate) fn choose(puzzle: &Puzzle, reached: &Progress) -> Goal {
    if puzzle.pieces.iter().any(|piece| piece.role == Role::Exit && piece.room.is_some()) {
        return Goal::Exit;
    }
    // What a start holds is the hero's already, or is left out with that start.
    let is_prize = |(_, piece): &(usize, &Piece)| {
        piece.role.is_item() && piece.holder.is_none_or(|holder| puzzle.pieces[holder].role != Role::Start)
    };
    let prizes = puzzle.pieces.iter().enumerate().filter(is_prize);
    let item = prizes
        .filter_map(|(index, _)| Some((time_obtained(puzzle, reached, index, MAX_DEPTH)?, std::cmp::Reverse(index))))
        .max();
    let ((last_round, _), room) =
        reached.iter().enumerate().filter_map(|(room, when)| Some(((*when)?, room))).max().unwrap_or_default();
    match item {
        Some(((round, _), item)) if round >= last_round => Goal::Item(item.0),
        _ => Goal::Room(room),
    }
}

//! Finds the passages that the plan itself has: through its doors, and where two rooms meet.

use std::collections::{BTreeMap, BTreeSet};

use glam::{DVec2, IVec2};

use super::grid::{Cell, STEPS, block, middle};
use super::{Door, Plan};
use crate::import::Notes;
use crate::import::pieces::{Need, Piece};

/// A way through doors in a row may be this many cells long.
const MAX_THICKNESS: i32 = 32;

#[derive(Clone, Default)]
pub(crate) struct Passage {
    pub ends: [usize; 2],
    pub is_one_way: bool,
    /// The passage goes through this door or teleporter.
    pub piece: Option<usize>,
    /// These doors stand right behind the passage, and must be open too.
    pub behind: Vec<usize>,
    /// If there are any of these sets of needs, all of one must be met.
    pub needs: Vec<Vec<Need>>,
    /// The passage leaves from anywhere in its room, and so keeps no room in the level.
    pub is_anywhere: bool,
    pub at: Option<DVec2>,
    /// For a door in a wall, this step leads through it from its first room.
    pub onward: IVec2,
}

pub(crate) fn find(plan: &Plan, pieces: &[Piece], notes: &mut Notes) -> Vec<Passage> {
    if plan.is_side_view {
        return plan.jumps.clone();
    }
    let mut passages = Vec::new();
    for door in &plan.doors {
        let (found, piece) = (through(plan, door, pieces[door.piece].area), &pieces[door.piece]);
        passages.extend(found.into_iter().filter(|passage| passage.ends[0] != passage.ends[1] || piece.is_locked()));
    }
    // A plain door that leads through a locked one is only its frame.
    let locks = BTreeSet::from_iter(
        passages.iter().filter_map(|passage| passage.piece).filter(|&door| pieces[door].is_locked()),
    );
    passages.retain(|own| {
        own.piece.is_some_and(|door| locks.contains(&door)) || !own.behind.iter().any(|door| locks.contains(door))
    });
    let with_doors = BTreeSet::from_iter(passages.iter().flat_map(|passage| passage.ends));
    let joined = BTreeSet::from_iter(passages.iter().map(|passage| sorted(passage.ends)));
    for (ends, contacts) in contacts(plan) {
        let [one, other] = ends.map(|room| &plan.rooms[room]);
        let is_by_door = |&(at, _): &(IVec2, DVec2)| {
            block(at - 1, at + 2).any(|at| matches!(plan.cell(one.area, at), Cell::Door(_)))
        };
        if one.region.is_some() && other.region.is_some() {
            let is_unwalled = !plan.areas[one.area].has_walls && ends.iter().all(|room| with_doors.contains(room));
            if is_unwalled || joined.contains(&ends) && contacts.iter().any(is_by_door) {
                notes.guess("regions that touch have a wall between them, where doors are marked");
                continue;
            }
        }
        let mean = contacts.iter().map(|&(_, point)| point).sum::<DVec2>() / contacts.len() as f64;
        let points = contacts.iter().map(|&(_, point)| point);
        let nearest = points.min_by(|a, b| a.distance(mean).total_cmp(&b.distance(mean))).unwrap_or(mean);
        let at = Some(if nearest.distance(mean) <= 0.5 && (nearest - mean).abs().min_element() == 0.0 {
            mean
        } else {
            nearest
        });
        passages.push(Passage { ends, at, ..Passage::default() });
    }
    passages
}

fn sorted([one, other]: [usize; 2]) -> [usize; 2] {
    [one.min(other), one.max(other)]
}

/// Returns, for each two rooms that meet, the cells of the first with the points at which they touch.
fn contacts(plan: &Plan) -> BTreeMap<[usize; 2], Vec<(IVec2, DVec2)>> {
    let mut contacts = BTreeMap::<_, Vec<_>>::new();
    for (index, room) in plan.rooms.iter().enumerate() {
        let is_doorway = |at: &IVec2| plan.areas[room.area].doorways.get(*at) == Some(true);
        for (&at, step) in room.cells.iter().flat_map(|at| STEPS.map(|step| (at, step))) {
            if let Cell::Room(other) = plan.cell(room.area, at + step)
                && other as usize > index
            {
                let point =
                    [at, at + step].into_iter().find(is_doorway).map_or(middle(at).midpoint(middle(at + step)), middle);
                contacts.entry([index, other as usize]).or_default().push((at, point));
            }
        }
    }
    contacts
}

/// Says what lies on one side of a door.
#[derive(Default)]
struct Side {
    room: Option<usize>,
    /// This many cells of wall lie on the way.
    walls: i32,
    doors: Vec<usize>,
    /// The room is met in a gap that leads to another.
    is_doorway: bool,
}

/// Ranks a line through a door by its walls, whether it stays in one room, its other doors, its length, and whether it
/// ends in a gap.
type Rank = (i32, bool, usize, i32, bool);

/// A door leads the way that has the least wall. A wide one may join more than two rooms.
fn through(plan: &Plan, door: &Door, area: usize) -> Vec<Passage> {
    let (size, centre) = (door.end - door.min, (door.min + door.end).as_dvec2() / 2.0);
    let mut lines = Vec::new();
    for axis in IVec2::AXES.into_iter().filter(|_| size.min_element() > 0) {
        for first in block(door.min, door.end - axis * (size - 1)) {
            let [back, ahead] =
                [(first - axis, -axis), (first + axis * size, axis)].map(|(at, step)| side(plan, area, at, step));
            let (Some(one), Some(other)) = (back.room.or(ahead.room), ahead.room.or(back.room)) else { continue };
            let (doors, is_by_gap) = (back.doors.len() + ahead.doors.len(), back.is_doorway || ahead.is_doorway);
            let rank = (back.walls + ahead.walls, one == other, doors, size.dot(axis), is_by_gap);
            let aside = (middle(first) - centre).perp_dot(axis.as_dvec2()).abs();
            let mut behind = [back.doors, ahead.doors].concat();
            // Other doors may lie over it.
            let own = (0..size.dot(axis)).map(|along| plan.cell(area, first + axis * along));
            behind.extend(own.filter_map(|cell| if let Cell::Door(top) = cell { Some(top as usize) } else { None }));
            behind.retain(|&other| other != door.piece);
            behind.dedup();
            lines.push((
                rank,
                aside,
                Passage {
                    ends: [one, other],
                    piece: Some(door.piece),
                    behind,
                    at: Some(middle(first) + axis.as_dvec2() * (centre - middle(first))),
                    onward: axis,
                    ..Passage::default()
                },
            ));
        }
    }
    lines.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    let (best, mut seen) = (lines.first().map(|line| line.0), BTreeSet::new());
    // A door that is larger than its opening may have rooms right beside it on any of its sides.
    let is_direct =
        |&(walls, is_loop, doors, ..): &Rank| (walls, is_loop, doors) == (0, false, 0) && size.min_element() > 1;
    let equal = lines
        .into_iter()
        .filter(|(rank, _, passage)| (Some(*rank) == best || is_direct(rank)) && seen.insert(sorted(passage.ends)));
    let max = if plan.areas[area].has_walls { usize::MAX } else { 1 };
    let mut passages = Vec::from_iter(equal.map(|(.., passage)| passage).take(max));
    if let [only] = &mut passages[..] {
        only.at = Some(centre);
    }
    passages
}

fn side(plan: &Plan, area: usize, from: IVec2, step: IVec2) -> Side {
    let mut side = Side::default();
    for count in 0..MAX_THICKNESS {
        match plan.cell(area, from + step * count) {
            Cell::Room(room) => {
                let is_doorway = plan.areas[area].doorways.get(from + step * count) == Some(true);
                return Side { room: Some(room as usize), is_doorway, ..side };
            }
            Cell::Door(door) => side.doors.push(door as usize),
            _ if side.walls < plan.reach() => side.walls += 1,
            _ => break,
        }
    }
    Side { walls: plan.reach() + 1, ..Side::default() }
}

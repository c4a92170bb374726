//! Traces the shape of each room. It reaches to the middle of its walls, so that rooms on the two sides of one wall
//! touch.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use crate::import::plan::grid::{Cell, Grid, STEPS, block};
use crate::import::plan::{AreaPlan, Plan};

const NONE: u32 = u32::MAX;

/// Returns for each room in `kept` the corners of its outside, and then those of each hole in it, in cells.
pub(crate) fn trace(plan: &Plan, kept: &[usize]) -> BTreeMap<usize, Vec<Vec<DVec2>>> {
    let mut outlines = BTreeMap::<_, Vec<_>>::new();
    for rooms in kept.chunk_by(|&one, &other| plan.rooms[one].area == plan.rooms[other].area) {
        let mut halves = halves(plan, &plan.areas[plan.rooms[rooms[0]].area], rooms);
        unpinch(&mut halves);
        let mut is_traced = halves.like(false);
        for at in halves.places().filter(|&at| halves[at] != NONE && halves.get(at - IVec2::X) != Some(halves[at])) {
            if !is_traced[at] {
                outlines.entry(halves[at] as usize).or_default().push(ring(&halves, at, &mut is_traced));
            }
        }
    }
    outlines
}

/// Returns whether a wall's cell has one room on two sides. The wall then keeps all its thickness, as halves would
/// leave none.
fn parts_room(room: u32, owner: impl Fn(IVec2) -> u32) -> bool {
    let round = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)];
    let is_own = round.map(|step| owner(step.into()) == room);
    let stretches = (0..8).filter(|&nth| is_own[nth] && !is_own[(nth + 1) % 8]).count();
    stretches > 1 || is_own[0] && is_own[4] || is_own[2] && is_own[6]
}

/// Returns the room of each quarter of a cell.
fn halves(plan: &Plan, area_plan: &AreaPlan, rooms: &[usize]) -> Grid<u32> {
    let cells = &area_plan.cells;
    let mut owners = cells.like(NONE);
    for &room in rooms {
        plan.rooms[room].cells.iter().filter(|&&at| !area_plan.doorways[at]).for_each(|&at| owners[at] = room as u32);
    }
    // A region keeps what its doors cover of it.
    let by_region =
        BTreeMap::from_iter(rooms.iter().filter_map(|&room| Some((plan.rooms[room].region? as u32 + 1, room as u32))));
    let mut edge = Vec::from_iter(cells.places().filter(|&at| !area_plan.has_walls && owners[at] != NONE));
    while let Some(at) = edge.pop() {
        for next in STEPS.map(|step| at + step) {
            if matches!(cells.get(next), Some(Cell::Door(_)))
                && owners[next] == NONE
                && by_region.get(&area_plan.regions[next]) == Some(&owners[at])
            {
                owners[next] = owners[at];
                edge.push(next);
            }
        }
    }
    let mut halves = Grid::new(cells.origin * 2, cells.size * 2, NONE);
    let owner = |at: IVec2| owners.get(at).unwrap_or(NONE);
    for at in cells.places() {
        let is_wall = owners[at] == NONE
            && area_plan.has_walls
            && (area_plan.doorways[at] || matches!(cells[at], Cell::Wall | Cell::Door(_)));
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let out = quarter * 2 - 1;
            let near = || {
                [out * IVec2::X, out * IVec2::Y, out]
                    .map(|step| owner(at + step))
                    .into_iter()
                    .find(|&room| room != NONE)
                    .filter(|&room| cells[at] != Cell::Wall || !parts_room(room, |step| owner(at + step)))
            };
            halves[at * 2 + quarter] = if is_wall { near().unwrap_or(NONE) } else { owners[at] };
        }
    }
    halves
}

/// An outline must not touch itself, and a room must be in one part.
fn unpinch(halves: &mut Grid<u32>) {
    let mut stack = Vec::new();
    for start in block(halves.origin, halves.origin + halves.size - 1) {
        stack.push(start);
        while let Some(at) = stack.pop() {
            let [a, b, c, d] = [at, at + IVec2::X, at + IVec2::Y, at + 1].map(|at| halves.get(at).unwrap_or(NONE));
            let pinched = if a == d && a != NONE && b != a && c != a {
                at
            } else if b == c && b != NONE && a != b && d != b {
                at + IVec2::X
            } else {
                continue;
            };
            halves[pinched] = NONE;
            stack.extend(block(pinched - 1, pinched + 1));
        }
    }
    let mut largest = BTreeMap::<u32, Vec<IVec2>>::new();
    for (room, mut part) in halves.clone().into_components(NONE) {
        let best = largest.entry(room).or_default();
        if part.len() > best.len() {
            std::mem::swap(best, &mut part);
        }
        part.into_iter().for_each(|at| halves[at] = NONE);
    }
}

/// Walks round from the north-west corner of `top`, with its room on the left. It marks the cells whose west side it
/// passes.
fn ring(halves: &Grid<u32>, top: IVec2, is_traced: &mut Grid<bool>) -> Vec<DVec2> {
    let (mut corners, mut at, mut heading) = (vec![top.as_dvec2() / 2.0], top + IVec2::Y, IVec2::Y);
    while at != top {
        let left = -heading.perp();
        let is_room = |side: IVec2| halves.get(at + (heading + side - 1) / 2) == Some(halves[top]);
        let next = if !is_room(left) {
            left
        } else if is_room(-left) {
            -left
        } else {
            heading
        };
        corners.extend((next != heading).then_some(at.as_dvec2() / 2.0));
        if next == IVec2::Y {
            is_traced[at] = true;
        }
        (at, heading) = (at + next, next);
    }
    corners
}

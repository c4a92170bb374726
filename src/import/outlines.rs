//! The shape of each room. It reaches to the middle of its walls, so that rooms on the two sides of one touch.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};

use super::grid::{Cell, Grid, STEPS, block, crossings, middle};
use super::map::bounds;
use super::plan::{Plan, Sheet};

/// In cells.
#[derive(Default)]
pub(super) struct Outline {
    /// Anticlockwise, as seen with north up. Pillars within it are left out.
    pub corners: Vec<DVec2>,
    /// The largest within it: its least corner and its greatest.
    pub rectangle: [DVec2; 2],
}

const NONE: u32 = u32::MAX;

/// Of the rooms in `kept`.
pub(super) fn trace(plan: &Plan, kept: &[usize]) -> BTreeMap<usize, Outline> {
    let mut outlines = BTreeMap::new();
    for rooms in kept.chunk_by(|&one, &other| plan.rooms[one].area == plan.rooms[other].area) {
        let mut halves = halves(plan, &plan.sheets[plan.rooms[rooms[0]].area], rooms);
        unpinch(&mut halves);
        let mut tops = tops(&halves);
        let mut corners = BTreeMap::from_iter(tops.iter().map(|(&room, &top)| (room, corners(&halves, top))));
        if open_rings(&mut halves, &tops, &mut corners) {
            unpinch(&mut halves);
            tops = self::tops(&halves);
            corners = tops.iter().map(|(&room, &top)| (room, self::corners(&halves, top))).collect();
        }
        let rectangles = rectangles(&halves);
        for (room, corners) in corners {
            let (corners, rectangle) =
                (corners.into_iter().map(|at| at / 2.0).collect(), rectangles[&room].map(|at| at.as_dvec2() / 2.0));
            outlines.insert(room as usize, Outline { corners, rectangle });
        }
    }
    outlines
}

/// The room of each quarter of a cell.
fn halves(plan: &Plan, sheet: &Sheet, rooms: &[usize]) -> Grid<u32> {
    let cells = &sheet.cells;
    let mut owners = cells.like(NONE);
    for &room in rooms {
        plan.rooms[room].cells.iter().filter(|&&at| !sheet.doorways[at]).for_each(|&at| owners[at] = room as u32);
    }
    // A region keeps what its doors cover of it.
    let by_region =
        BTreeMap::from_iter(rooms.iter().filter_map(|&room| Some((plan.rooms[room].region? as u32 + 1, room as u32))));
    let mut edge = Vec::from_iter(cells.places().filter(|&at| !sheet.has_walls && owners[at] != NONE));
    while let Some(at) = edge.pop() {
        for next in STEPS.map(|step| at + step) {
            if matches!(cells.get(next), Some(Cell::Door(_)))
                && owners[next] == NONE
                && by_region.get(&sheet.regions[next]) == Some(&owners[at])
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
            && sheet.has_walls
            && (sheet.doorways[at] || matches!(cells[at], Cell::Wall | Cell::Door(_)));
        for quarter in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE] {
            let out = quarter * 2 - 1;
            let near = || {
                [out * IVec2::X, out * IVec2::Y, out]
                    .map(|step| owner(at + step))
                    .into_iter()
                    .find(|&room| room != NONE)
            };
            halves[at * 2 + quarter] = if is_wall { near().unwrap_or(NONE) } else { owners[at] };
        }
    }
    halves
}

/// An outline must not touch itself, and a room must be in one part.
fn unpinch(halves: &mut Grid<u32>) {
    let mut waiting = Vec::new();
    for start in block(halves.origin, halves.origin + halves.size - 1) {
        waiting.push(start);
        while let Some(at) = waiting.pop() {
            let [a, b, c, d] = [at, at + IVec2::X, at + IVec2::Y, at + 1].map(|at| halves.get(at).unwrap_or(NONE));
            let pinched = if a == d && a != NONE && b != a && c != a {
                at
            } else if b == c && b != NONE && a != b && d != b {
                at + IVec2::X
            } else {
                continue;
            };
            halves[pinched] = NONE;
            waiting.extend(block(pinched - 1, pinched + 1));
        }
    }
    let mut largest = BTreeMap::<u32, Vec<IVec2>>::new();
    for (room, mut part) in halves.clone().into_patches(NONE) {
        let best = largest.entry(room).or_default();
        if part.len() > best.len() {
            std::mem::swap(best, &mut part);
        }
        part.into_iter().for_each(|at| halves[at] = NONE);
    }
}

/// The first cell of each room.
fn tops(halves: &Grid<u32>) -> BTreeMap<u32, IVec2> {
    let mut tops = BTreeMap::new();
    for at in halves.places().filter(|&at| halves[at] != NONE && halves.get(at - IVec2::X) != Some(halves[at])) {
        tops.entry(halves[at]).or_insert(at);
    }
    tops
}

/// Walks round a room from the corner of its first cell, with the room on the left.
fn corners(halves: &Grid<u32>, top: IVec2) -> Vec<DVec2> {
    let (mut corners, mut at, mut heading) = (vec![top.as_dvec2()], top + IVec2::Y, IVec2::Y);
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
        corners.extend((next != heading).then_some(at.as_dvec2()));
        (at, heading) = (at + next, next);
    }
    corners
}

/// An outline has no holes, so a room that runs all round another gets a slit. Gives whether any did.
fn open_rings(halves: &mut Grid<u32>, tops: &BTreeMap<u32, IVec2>, outlines: &mut BTreeMap<u32, Vec<DVec2>>) -> bool {
    let mut has_cut = false;
    for (&ring, outline) in outlines {
        let [least, most] = bounds(outline.iter().copied()).unwrap_or_default();
        for (_, &top) in tops
            .iter()
            .filter(|(room, top)| **room != ring && middle(**top).cmpgt(least).all() && middle(**top).cmplt(most).all())
        {
            let mut at = top;
            while crossings(outline, middle(top).y).iter().filter(|&&x| x < middle(top).x).count() % 2 == 1 {
                while halves.get(at).is_some_and(|room| room != ring) {
                    at.y -= 1;
                }
                while halves.get(at) == Some(ring) {
                    (halves[at], has_cut) = (NONE, true);
                    at.y -= 1;
                }
                let first = block(least.as_ivec2(), most.as_ivec2()).find(|&at| halves[at] == ring);
                let Some(first) = first else { break };
                *outline = corners(halves, first);
                if halves.get(at).is_none() {
                    break;
                }
            }
        }
    }
    has_cut
}

/// The largest rectangle in each room. Its shorter side counts for more, so that it is no mere strip.
fn rectangles(halves: &Grid<u32>) -> BTreeMap<u32, [IVec2; 2]> {
    let merit = |[least, end]: [IVec2; 2]| ((end - least).min_element().min(4), (end - least).element_product());
    let (mut best, mut heights) = (BTreeMap::<u32, [IVec2; 2]>::new(), vec![0; halves.size.x as usize]);
    for y in halves.origin.y..halves.origin.y + halves.size.y {
        // Where each height that is still open began.
        let (mut open, mut last) = (Vec::<(i32, i32)>::new(), NONE);
        for x in halves.origin.x..=halves.origin.x + halves.size.x {
            let (room, mut height, mut from) = (halves.get(IVec2::new(x, y)).unwrap_or(NONE), 0, x);
            if let Some(own) = heights.get_mut((x - halves.origin.x) as usize) {
                *own = if halves.get(IVec2::new(x, y - 1)) == Some(room) { *own + 1 } else { 1 };
                height = *own;
            }
            while let Some((began, tall)) = open.pop_if(|(_, tall)| room != last || *tall > height) {
                let found = [IVec2::new(began, y + 1 - tall), IVec2::new(x, y + 1)];
                let own = best.entry(last).or_insert(found);
                *own = std::cmp::max_by_key(found, *own, |rectangle| merit(*rectangle));
                from = if room == last { began } else { x };
            }
            open.extend(open.last().is_none_or(|&(_, tall)| tall < height).then_some((from, height)));
            last = room;
        }
    }
    best
}

//! Divides an area's open cells into rooms: by its regions, and elsewhere at its doors and at narrow gaps.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::grid::{Cell, Grid, STEPS, block, middle};
use crate::base::diagnostic::Diagnostic;
use crate::import::map::too_many;

/// This limit is for all areas together, and counts the spaces that are left out later.
const MAX_SPACES: usize = 20_000;
/// A zone below this number is a region, and is one more than the index of its piece.
const FIRST_FOUND: u32 = 1 << 24;

#[derive(Default)]
pub(crate) struct Room {
    pub area: usize,
    /// This piece marks the room out, or names it.
    pub region: Option<usize>,
    pub cells: Vec<IVec2>,
    /// In a side view, the hero can die from here.
    pub has_hazard: bool,
}

impl Room {
    /// Returns the room's cell that is nearest to its middle.
    pub fn middle_cell(&self) -> IVec2 {
        let mean = self.cells.iter().map(|&at| middle(at)).sum::<DVec2>() / self.cells.len() as f64;
        self.cells
            .iter()
            .min_by_key(|&&at| (middle(at).distance_squared(mean) * 4.0) as u64)
            .copied()
            .unwrap_or_default()
    }

    /// Returns a place that stands for the room.
    pub fn heart(&self) -> (usize, DVec2) {
        (self.area, middle(self.middle_cell()))
    }
}

/// `zones` has the regions. This returns the cells that are only a doorway, and no part of a room's shape.
pub(crate) fn divide(
    area: usize,
    cells: &mut Grid<Cell>,
    mut zones: Grid<u32>,
    widest_gap: i32,
    rooms: &mut Vec<Room>,
) -> Result<Grid<bool>, Diagnostic> {
    zones.places().filter(|&at| cells[at] != Cell::Open).for_each(|at| zones[at] = 0);
    let mut next = FIRST_FOUND;
    mark_wide_spaces(cells, &mut zones, widest_gap + 1, &mut next);
    let doorways = assign_narrow_patches(cells, &mut zones, widest_gap, &mut next);
    for (zone, patch) in zones.into_components(0) {
        if rooms.len() == MAX_SPACES {
            return Err(too_many(MAX_SPACES, "separate spaces"));
        }
        patch.iter().for_each(|&at| cells[at] = Cell::Room(rooms.len() as u32));
        rooms.push(Room {
            area,
            region: (zone < FIRST_FOUND).then(|| zone as usize - 1),
            cells: patch,
            has_hazard: false,
        });
    }
    Ok(doorways)
}

/// A space is all that a square too wide for any gap can slide over. Two that overlap are one, as no straight wall
/// could part them.
fn mark_wide_spaces(cells: &Grid<Cell>, zones: &mut Grid<u32>, side: i32, next: &mut u32) {
    // `squares` has the side of the largest free square that ends at each cell.
    let (mut squares, mut fits) = (cells.like(0), cells.like(false));
    for at in cells.places().filter(|&at| cells[at] == Cell::Open && zones[at] == 0) {
        let before = |step: IVec2| squares.get(at - step).unwrap_or(0);
        squares[at] = 1 + before(IVec2::X).min(before(IVec2::Y)).min(before(IVec2::ONE));
        fits[at] = squares[at] >= side;
    }
    let (first, mut overlaps) = (*next + 1, FxHashSet::default());
    for (_, corners) in fits.into_components(false) {
        *next += 1;
        for corner in corners {
            let is_inner = squares[corner] > side;
            for at in block(if is_inner { corner } else { corner + 1 - side }, corner + 1) {
                match zones[at] {
                    0 => zones[at] = *next,
                    other if other != *next => overlaps.extend([(other, *next)]),
                    _ => {}
                }
            }
        }
    }
    // Overlapping spaces are joined by union-find, with the earliest as the root.
    let mut parents = Vec::from_iter(0..(*next + 1 - first) as usize);
    for (one, other) in overlaps {
        let [one, other] = [one, other].map(|zone| find_root(&mut parents, (zone - first) as usize));
        parents[one.max(other)] = one.min(other);
    }
    for at in zones.places() {
        if let Some(space) = zones[at].checked_sub(first) {
            zones[at] = first + find_root(&mut parents, space as usize) as u32;
        }
    }
}

pub(crate) fn find_root(parents: &mut [usize], mut space: usize) -> usize {
    while parents[space] != space {
        parents[space] = parents[parents[space]];
        space = parents[space];
    }
    space
}

/// Of what is left, a nook or a gap joins the space beside it, and a longer passage is a room of its own.
fn assign_narrow_patches(cells: &Grid<Cell>, zones: &mut Grid<u32>, widest_gap: i32, next: &mut u32) -> Grid<bool> {
    let (mut left, mut doorways) = (cells.like(false), cells.like(false));
    cells.places().for_each(|at| left[at] = cells[at] == Cell::Open && zones[at] == 0);
    for (_, patch) in left.into_components(false) {
        let zone_at = |at: IVec2| zones.get(at).filter(|&zone| zone != 0);
        let mut beside = Vec::from_iter(patch.iter().flat_map(|&at| STEPS.map(|step| at + step)).filter_map(zone_at));
        beside.sort_unstable();
        beside.dedup();
        for &at in &patch {
            let parts =
                |step: IVec2| zone_at(at - step).zip(zone_at(at + step)).is_some_and(|(one, other)| one != other);
            doorways[at] = parts(IVec2::X) || parts(IVec2::Y);
        }
        let zone = match beside[..] {
            [zone] if patch.len() as i32 <= 3 * widest_gap * widest_gap => zone,
            [zone, _] if patch.len() as i32 <= widest_gap * (widest_gap + 1) => zone,
            _ => {
                patch.iter().for_each(|&at| doorways[at] = false);
                *next += 1;
                *next
            }
        };
        patch.into_iter().for_each(|at| zones[at] = zone);
    }
    doorways
}

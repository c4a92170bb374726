//! Makes the floor plan, in which every cell of every area is a wall, a door or a part of a room.

pub(crate) mod grid;
pub(crate) mod passages;
pub(crate) mod rooms;
pub(crate) mod terrain;
pub(crate) mod view;

use glam::{DVec2, IVec2};

use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Role;
use crate::import::pieces::Piece;
use grid::{Cell, Grid, RasterBudget, block, middle};
use rooms::{Room, divide};
use terrain::Terrain;

/// A door is stretched by up to this many metres to fill its opening, and looks this far through a wall.
const REACH: f64 = 3.0;
/// A door that is a point or a sheet must still part the cells on its two sides.
const MIN_DOOR_THICKNESS: f64 = 0.7;

pub(crate) struct Plan {
    pub areas: Vec<AreaPlan>,
    pub rooms: Vec<Room>,
    pub doors: Vec<Door>,
    /// A cell has sides of this many metres.
    pub metres: f64,
}

/// The plan of one area.
pub(crate) struct AreaPlan {
    pub cells: Grid<Cell>,
    pub doorways: Grid<bool>,
    /// Each cell has one more than the index of the piece whose region it is in, or 0.
    pub regions: Grid<u32>,
    pub has_walls: bool,
    /// These areas touch this one.
    pub beside: Vec<usize>,
}

pub(crate) struct Door {
    pub piece: usize,
    pub min: IVec2,
    pub end: IVec2,
}

impl Plan {
    pub fn new(
        map: &Map,
        terrains: Vec<Terrain>,
        pieces: &[Piece],
        mapping: &Mapping,
        is_side_view: bool,
        budget: &mut RasterBudget,
        notes: &mut Notes,
    ) -> Result<Self, Diagnostic> {
        let mut plan = Self {
            areas: Vec::new(),
            rooms: Vec::new(),
            doors: Vec::new(),
            metres: map.metres.unwrap_or(mapping.cell),
        };
        let mut by_area = vec![Vec::new(); map.areas.len()];
        pieces.iter().enumerate().for_each(|(index, piece)| by_area[piece.area].push((index, piece)));
        for (area, (mut terrain, own)) in terrains.into_iter().zip(by_area).enumerate() {
            let of = |role| own.iter().copied().filter(move |(_, piece)| piece.role == role);
            let regions = regions(&terrain.cells, of(Role::Room).collect(), budget)?;
            if !is_side_view {
                terrain.keep_to_floors(&regions, &Vec::from_iter(of(Role::Start).map(|(_, start)| start.entity.at)));
            }
            let (first, Terrain { mut cells, has_walls, .. }) = (plan.doors.len(), terrain);
            for (index, piece) in of(Role::Door).filter(|(_, piece)| piece.is_barrier()) {
                let ([min, max], half) =
                    (piece.entity.bounds(), (MIN_DOOR_THICKNESS / plan.metres / 2.0 - 0.5).max(0.0));
                let [min, end] = cells.within([min.min(piece.entity.at - half), max.max(piece.entity.at + half)]);
                budget.spend((end - min).element_product().into())?;
                block(min, end).for_each(|at| cells[at] = Cell::Door(index as u32));
                plan.doors.push(Door { piece: index, min, end });
            }
            let reach = plan.reach();
            for door in plan.doors[first..].iter_mut().filter(|_| has_walls) {
                if door.fill_opening(&mut cells, reach) && map.metres.is_none() {
                    notes.guess(format!(
                        "{} is narrower than its opening, and shuts all of it",
                        pieces[door.piece].described(map)
                    ));
                }
            }
            let widest_gap = (mapping.widest_gap / plan.metres).round() as i32;
            let doorways = divide(area, &mut cells, regions.clone(), widest_gap, &mut plan.rooms)?;
            plan.areas.push(AreaPlan { cells, doorways, regions, has_walls, beside: areas_beside(map, area) });
            // A point names the room that it is in.
            for (index, piece) in of(Role::Room).filter(|(_, piece)| piece.entity.shapes.is_empty()) {
                plan.rooms_near(area, piece.entity.at)
                    .first()
                    .into_iter()
                    .for_each(|&room| plan.rooms[room].region = Some(index));
            }
        }
        if plan.rooms.is_empty() {
            notes.warn("the map has no open space, so its first level is taken as one room".to_owned());
            plan.rooms.push(Room { area: 0, region: None, cells: plan.areas[0].cells.places().collect() });
        }
        Ok(plan)
    }

    /// Returns `REACH` in cells.
    pub fn reach(&self) -> i32 {
        (REACH / self.metres).clamp(3.0, 12.0) as i32
    }

    /// A cell beyond the area's edge may be in the next one.
    pub fn cell(&self, area: usize, at: IVec2) -> Cell {
        let area_plan = &self.areas[area];
        let beyond = || area_plan.beside.iter().find_map(|&other| self.areas[other].cells.get(at));
        area_plan.cells.get(at).or_else(beyond).unwrap_or(Cell::Void)
    }

    /// Returns the room at a point, or else those that are about equally near it, the largest first.
    pub fn rooms_near(&self, area: usize, point: DVec2) -> Vec<usize> {
        let cells = &self.areas[area].cells;
        let inside = point.floor().as_ivec2().clamp(cells.origin, cells.origin + cells.size - 1);
        if let Cell::Room(room) = cells[inside] {
            return vec![room as usize];
        }
        let found = block(inside - self.reach(), inside + self.reach() + 1).filter_map(|at| match cells.get(at)? {
            Cell::Room(room) => Some((room as usize, middle(at).distance(point))),
            _ => None,
        });
        let found = Vec::from_iter(found);
        let nearest = found.iter().map(|&(_, distance)| distance).fold(f64::INFINITY, f64::min);
        let mut rooms =
            Vec::from_iter(found.iter().filter(|(_, distance)| *distance < nearest + 0.3).map(|&(room, _)| room));
        rooms.sort_unstable_by_key(|&room| (std::cmp::Reverse(self.rooms[room].cells.len()), room));
        rooms.dedup();
        rooms
    }
}

/// A smaller region lies over a larger one.
fn regions(
    cells: &Grid<Cell>,
    mut pieces: Vec<(usize, &Piece)>,
    budget: &mut RasterBudget,
) -> Result<Grid<u32>, Diagnostic> {
    let size = |piece: &Piece| (piece.entity.bounds()[1] - piece.entity.bounds()[0]).element_product() as u64;
    pieces.sort_by_cached_key(|(_, piece)| std::cmp::Reverse(size(piece)));
    let mut regions = cells.like(0);
    for (index, piece) in pieces {
        cells.under(&piece.entity.shapes, budget)?.into_iter().for_each(|at| regions[at] = index as u32 + 1);
    }
    Ok(regions)
}

fn areas_beside(map: &Map, area: usize) -> Vec<usize> {
    let own = &map.areas[area];
    let touches = |other: &usize| {
        let other = &map.areas[*other];
        other.floor == own.floor
            && other.origin.cmple(own.origin + own.size).all()
            && own.origin.cmple(other.origin + other.size).all()
    };
    (0..map.areas.len()).filter(|&other| other != area).filter(touches).collect()
}

impl Door {
    /// Stretches the door to the walls on both sides, if they are near. Otherwise players would walk round it.
    fn fill_opening(&mut self, cells: &mut Grid<Cell>, reach: i32) -> bool {
        let (size, centre) = (self.end - self.min, (self.min + self.end - 1).div_euclid(IVec2::splat(2)));
        let open =
            |from: IVec2, step: IVec2| (0..=reach).find(|&count| cells.get(from + step * count) != Some(Cell::Open));
        let gaps = |axis: IVec2| {
            let on_line = |corner: IVec2| centre + axis * (corner - centre);
            Some((axis, open(on_line(self.min - 1), -axis)?, open(on_line(self.end), axis)?))
        };
        let lengthwise =
            IVec2::AXES.into_iter().filter(|axis| size.min_element() > 0 && size.dot(*axis) + 1 >= size.max_element());
        let best = lengthwise.filter_map(gaps).min_by_key(|(_, before, after)| before + after);
        let Some((axis, before, after)) = best.filter(|(_, before, after)| (1..=reach).contains(&(before + after)))
        else {
            return false;
        };
        (self.min, self.end) = (self.min - axis * before, self.end + axis * after);
        for at in block(self.min, self.end) {
            if cells[at] == Cell::Open {
                cells[at] = Cell::Door(self.piece as u32);
            }
        }
        true
    }
}

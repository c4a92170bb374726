//! Makes the floor plan, in which every cell of every area is a wall, a door or a part of a room.

mod bounds;
pub(crate) mod doubts;
pub(crate) mod grid;
pub(crate) mod passages;
mod rooms;
mod side;
pub(crate) mod terrain;
pub(crate) mod tiles;
pub(crate) mod view;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role, World};
use crate::import::pieces::Piece;
use grid::{Cell, Grid, RasterBudget, block, middle};
use passages::Passage;
pub(crate) use rooms::find_root;
use rooms::{Room, divide};
use terrain::{Surface, Terrain};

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
    pub is_side_view: bool,
    /// A side view has these passages, and its pieces are touched from these rooms.
    pub jumps: Vec<Passage>,
    pub touched_from: FxHashMap<usize, Vec<usize>>,
}

/// The plan of one area.
pub(crate) struct AreaPlan {
    pub terrain: Terrain,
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
            metres: map.metres.unwrap_or(mapping.settings.cell),
            is_side_view,
            jumps: Vec::new(),
            touched_from: FxHashMap::default(),
        };
        let mut by_area = vec![Vec::new(); map.areas.len()];
        pieces.iter().enumerate().for_each(|(index, piece)| by_area[piece.area].push((index, piece)));
        for (area, (terrain, own)) in terrains.into_iter().zip(by_area).enumerate() {
            let of = |role| own.iter().copied().filter(move |(_, piece)| piece.role == role);
            let regions = regions(&terrain.surfaces, of(Role::Room).collect(), budget)?;
            let starts = Vec::from_iter(of(Role::Start).map(|(_, start)| start.entity.at));
            let mut cells =
                if is_side_view { terrain.cells_from_side() } else { terrain.cells_from_above(&regions, &starts) };
            let (first, has_walls) = (plan.doors.len(), cells.places().any(|at| cells[at] == Cell::Wall));
            // Where doors overlap, the cells go to one that is locked.
            let mut doors = Vec::from_iter(of(Role::Door).filter(|(_, piece)| piece.is_barrier()));
            doors.sort_by_key(|(_, piece)| piece.is_locked());
            for (index, piece) in doors {
                let ([min, max], half) =
                    (piece.entity.bounds(), (MIN_DOOR_THICKNESS / plan.metres / 2.0 - 0.5).max(0.0));
                let [min, end] = cells.within([min.min(piece.entity.at - half), max.max(piece.entity.at + half)]);
                budget.spend((end - min).element_product().into())?;
                block(min, end).for_each(|at| cells[at] = Cell::Door(index as u32));
                plan.doors.push(Door { piece: index, min, end });
            }
            let reach = plan.reach();
            for door in plan.doors[first..].iter_mut().filter(|_| has_walls) {
                let piece = &pieces[door.piece];
                if door.fill_opening(&mut cells, reach) && map.metres.is_none() && piece.is_locked() {
                    let question =
                        format!("Can the hero pass beside {}? It is narrower than its opening.", piece.described(map));
                    notes
                        .ask(piece.question_id("narrow-door"), question, "It shuts all of the opening.")
                        .at(piece.place());
                }
            }
            let widest_gap = (mapping.settings.widest_gap / plan.metres).round() as i32;
            let doorways = match is_side_view {
                true => cells.like(false),
                false => divide(area, &mut cells, regions.clone(), widest_gap, &mut plan.rooms)?,
            };
            let is_apart = map.is_in_turn || mapping.settings.world == Some(World::Linked);
            let beside = if is_apart { Vec::new() } else { areas_beside(map, area) };
            plan.areas.push(AreaPlan { terrain, cells, doorways, regions, has_walls, beside });
        }
        if is_side_view {
            side::divide(
                &mut plan,
                pieces,
                mapping,
                mapping.settings.keeps_keys_in_level(map.is_in_turn),
                budget,
                notes,
            )?;
        }
        // A point names the room that it is in. In a side view, any region does no more than that.
        let is_label = |piece: &Piece| piece.role == Role::Room && (is_side_view || piece.entity.shapes.is_empty());
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| is_label(piece)) {
            if let Some(&room) = plan.rooms_near(piece.area, piece.entity.at).first() {
                plan.rooms[room].region = Some(index);
            }
        }
        plan.ask_about_bounds(map, mapping, notes);
        if plan.rooms.is_empty() {
            let asked = notes.ask(
                "floor",
                "Where can the hero walk? The map has no open space.",
                "Its first level is one room.",
            );
            asked.answer("tile NAME NUMBER", "floor");
            plan.rooms.push(Room { cells: plan.areas[0].cells.places().collect(), ..Room::default() });
        }
        Ok(plan)
    }

    /// Returns `REACH` in cells.
    pub fn reach(&self) -> i32 {
        (REACH / self.metres).clamp(3.0, 12.0) as i32
    }

    /// Returns the area that has a cell, which is `area` or one beside it.
    pub fn area_at(&self, area: usize, at: IVec2) -> Option<usize> {
        [area]
            .into_iter()
            .chain(self.areas[area].beside.iter().copied())
            .find(|&own| self.areas[own].cells.get(at).is_some())
    }

    pub fn cell(&self, area: usize, at: IVec2) -> Cell {
        self.area_at(area, at).map_or(Cell::Void, |own| self.areas[own].cells[at])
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
    cells: &Grid<Surface>,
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

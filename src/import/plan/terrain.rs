//! Reads walls and floors out of tiles and objects, and makes pieces of the tiles that stand for something.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::grid::{Cell, Grid, RasterBudget, block, middle};
use super::tiles::{TileUse, Tiles};
use crate::base::diagnostic::Diagnostic;
use crate::import::map::{Entity, Layer, MAX_ENTITIES, Map, bounds, rectangle, too_many};
use crate::import::mapping::{Basis, Reading, Role};
use crate::import::pieces::Piece;

/// Says what the layers of an area put on a cell. Where they differ, the greatest counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) enum Surface {
    Bare,
    Decorated,
    Floor,
    Hazard,
    /// A bridge can be crossed, whatever hazard lies under it.
    Open,
    Platform,
    Spring,
    Ladder,
    Wall,
    /// A ladder lies on a wall. From the side it leads through, but from above the wall stands.
    Hatch,
}

pub(crate) struct Terrain {
    pub surfaces: Grid<Surface>,
    /// These cells have a role that is only guessed. They are listed by its subject, and by that role.
    pub doubts: BTreeMap<(String, Role), Vec<IVec2>>,
}

impl Surface {
    fn of(role: Role) -> Self {
        match role {
            Role::Wall => Surface::Wall,
            Role::Floor => Surface::Floor,
            Role::Hazard => Surface::Hazard,
            Role::Open => Surface::Open,
            Role::Platform => Surface::Platform,
            Role::Ladder => Surface::Ladder,
            Role::Spring => Surface::Spring,
            _ => Surface::Decorated,
        }
    }

    /// Returns whether the hero of a side view can hold on to it.
    pub fn holds(self) -> bool {
        matches!(self, Surface::Spring | Surface::Ladder | Surface::Hatch)
    }

    pub fn is_solid_from_side(self) -> bool {
        matches!(self, Surface::Wall | Surface::Floor)
    }
}

pub(crate) fn read(
    map: &Map,
    tiles: &Tiles,
    pieces: &mut Vec<Piece>,
    budget: &mut RasterBudget,
) -> Result<Vec<Terrain>, Diagnostic> {
    let blank = |area| Terrain { surfaces: Grid::over(area, Surface::Bare), doubts: BTreeMap::new() };
    let mut terrains = Vec::from_iter(map.areas.iter().map(blank));
    for piece in pieces.iter().filter(|piece| piece.role.is_terrain() || piece.role == Role::Spring) {
        let terrain = &mut terrains[piece.area];
        let mut cells = terrain.surfaces.under(&piece.entity.shapes, budget)?;
        // A moving platform can be stood on anywhere along its way.
        for point in
            piece.reading.fields.iter().filter_map(|field| field.value.point()).filter(|_| piece.role == Role::Platform)
        {
            cells.extend(terrain.surfaces.under(&[vec![piece.entity.at, point]], budget)?);
        }
        cells.iter().for_each(|&at| terrain.raise(at, Surface::of(piece.role)));
        if matches!(piece.role, Role::Hazard | Role::Open) && piece.reading.basis != Basis::Told {
            terrain.doubts.entry((piece.reading.subject.clone(), piece.role)).or_default().extend(cells);
        }
    }
    for (index, (area, terrain)) in map.areas.iter().zip(&mut terrains).enumerate() {
        for layer in &area.layers {
            let (of_layer, uses) = &tiles.layers[&layer.attributes.name];
            budget.spend(layer.tiles.len() as f64 * (layer.tile_size.element_product().min(1e9) - 1.0).max(0.0))?;
            let mut doubted = FxHashMap::<u32, Vec<IVec2>>::default();
            for (at, tile) in layer.placed() {
                let (own, [min, end]) = (&uses[&tile], terrain.surfaces.within(layer.bounds_of(at)));
                block(min, end).for_each(|at| terrain.raise(at, Surface::of(own.role)));
                own.doubt.iter().for_each(|_| doubted.entry(tile).or_default().extend(block(min, end)));
            }
            for (tile, cells) in BTreeMap::from_iter(doubted) {
                terrain
                    .doubts
                    .entry((uses[&tile].doubt.clone().unwrap_or_default(), uses[&tile].role))
                    .or_default()
                    .extend(cells);
            }
            TileLayer { map, area: index, layer, of_layer, readings: &tiles.readings, uses }
                .add_pieces(pieces, budget)?;
        }
    }
    for piece in pieces.iter().filter(|piece| piece.is_added) {
        let surfaces = &mut terrains[piece.area].surfaces;
        surfaces.under(&piece.entity.shapes, budget)?.into_iter().for_each(|at| surfaces[at] = Surface::of(piece.role));
    }
    Ok(terrains)
}

struct TileLayer<'t> {
    map: &'t Map,
    area: usize,
    layer: &'t Layer,
    of_layer: &'t Reading,
    readings: &'t [Reading],
    uses: &'t FxHashMap<u32, TileUse>,
}

impl TileLayer<'_> {
    /// Like tiles that touch are one door, one switch or one flight of stairs.
    fn add_pieces(&self, pieces: &mut Vec<Piece>, budget: &mut RasterBudget) -> Result<(), Diagnostic> {
        let is_piece = |role: Role| !role.is_terrain() && !matches!(role, Role::Ignored | Role::Unknown);
        let (layer, tiles) = (self.layer, &self.map.tiles);
        let mut likes =
            Grid::new(IVec2::ZERO, IVec2::new(layer.width as i32, (layer.tiles.len() / layer.width.max(1)) as i32), 0);
        let mut firsts: FxHashMap<(Role, &str), u32> = FxHashMap::default();
        for (at, tile) in layer.placed().filter(|(_, tile)| is_piece(self.uses[tile].role)) {
            let (role, own) = (self.uses[&tile].role, tile as usize - 1);
            let first = *firsts.entry((role, &tiles[own].attributes.class)).or_insert(tile);
            let is_like = self.readings[first as usize - 1].fields == self.readings[own].fields && !role.is_item();
            likes[at] = if is_like { first } else { tile };
        }
        for (tile, patch) in likes.into_components(0) {
            let role = self.uses[&tile].role;
            // A door is a rectangle, and one that was bent round a corner would cover the room.
            let [min, max] = bounds(patch.iter().map(|at| at.as_dvec2())).unwrap_or_default();
            let is_bent = role == Role::Door && (max - min + 1.0).element_product() > patch.len() as f64;
            let is_apart = role.is_item() || matches!(role, Role::Enemy | Role::Plate) || is_bent;
            for part in patch.chunks(if is_apart { 1 } else { patch.len() }) {
                let piece = self.piece(tile, role, part);
                // The piece's copy of the fields and of the cells takes memory.
                budget.spend(200.0 * (piece.reading.fields.len() + part.len()) as f64)?;
                pieces.push(piece);
                if pieces.len() > MAX_ENTITIES {
                    return Err(too_many(MAX_ENTITIES, "entities"));
                }
            }
        }
        Ok(())
    }

    fn piece(&self, tile: u32, role: Role, cells: &[IVec2]) -> Piece {
        let (layer, area, mut reading) =
            (self.layer, &self.map.areas[self.area], self.readings[tile as usize - 1].clone());
        if reading.role != role {
            (reading.role, reading.basis, reading.subject) = (role, self.of_layer.basis, self.of_layer.subject.clone());
        }
        reading.inherit(self.of_layer, |_| true);
        let [min, max] = bounds(cells.iter().flat_map(|&at| layer.bounds_of(at))).unwrap_or_default();
        let entity = Entity {
            id: format!("{} {} {}", area.name, layer.attributes.name, min - area.origin.as_dvec2()),
            attributes: self.map.tiles[tile as usize - 1].attributes.clone(),
            layer: layer.attributes.clone(),
            at: min.midpoint(max),
            shapes: cells.iter().map(|&at| rectangle(layer.bounds_of(at))).collect(),
        };
        Piece { is_tile: true, ..Piece::new(self.area, entity, reading) }
    }
}

impl Layer {
    fn placed(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let place = |index: usize| IVec2::new((index % self.width) as i32, (index / self.width) as i32);
        self.tiles.iter().enumerate().filter(|(_, tile)| **tile != 0).map(move |(index, &tile)| (place(index), tile))
    }

    fn bounds_of(&self, at: IVec2) -> [DVec2; 2] {
        [at, at + 1].map(|corner| self.origin + corner.as_dvec2() * self.tile_size)
    }
}

impl Terrain {
    fn raise(&mut self, at: IVec2, surface: Surface) {
        let both = [surface, self.surfaces[at]];
        if both.contains(&Surface::Ladder) && both.contains(&Surface::Wall) {
            self.surfaces[at] = Surface::Hatch;
        } else if surface > self.surfaces[at] {
            self.surfaces[at] = surface;
        }
    }

    pub fn has(&self, wanted: Surface) -> bool {
        self.surfaces.places().any(|at| self.surfaces[at] == wanted)
    }

    pub fn at(&self, point: DVec2) -> Option<Surface> {
        self.surfaces.get(point.clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).floor().as_ivec2())
    }

    /// Returns which cells are open, as a map that is seen from the side has them.
    pub fn cells_from_side(&self) -> Grid<Cell> {
        self.surfaces.map(|surface| if surface.is_solid_from_side() { Cell::Wall } else { Cell::Open })
    }

    /// Returns which cells are open. What has no floor is not, unless somebody starts there. `rooms` are floors too.
    pub fn cells_from_above(&self, rooms: &Grid<u32>, starts: &[DVec2]) -> Grid<Cell> {
        let mut cells = self.surfaces.map(|surface| {
            if matches!(surface, Surface::Wall | Surface::Hatch | Surface::Hazard) { Cell::Wall } else { Cell::Open }
        });
        let has_floors = self.has(Surface::Floor);
        let is_on_rooms = !has_floors && !self.has(Surface::Wall) && rooms.places().any(|at| rooms[at] != 0);
        let is_bare = |at: IVec2| rooms[at] == 0 && (is_on_rooms || has_floors && self.surfaces[at] == Surface::Bare);
        let bare = Vec::from_iter(rooms.places().filter(|&at| cells[at] == Cell::Open && is_bare(at)));
        if !bare.iter().any(|&at| starts.iter().take(8).any(|start| (*start - middle(at)).abs().max_element() < 0.5)) {
            bare.into_iter().for_each(|at| cells[at] = Cell::Void);
        }
        cells
    }
}

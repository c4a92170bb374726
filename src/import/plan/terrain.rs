//! Reads walls and floors out of tiles and objects, and makes entities of the tiles that stand for something.

use std::collections::BTreeSet;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::grid::{Cell, Grid, RasterBudget, block, middle};
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Area, Attributes, Content, Entity, Layer, MAX_ENTITIES, Map, bounds, rectangle, too_many};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::Role;
use crate::import::pieces::Piece;

/// Says what the layers of an area put on a cell. Where they differ, the greatest counts.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Surface {
    Bare,
    Decorated,
    Floor,
    Wall,
}

pub(crate) struct Terrain {
    pub cells: Grid<Cell>,
    pub has_walls: bool,
    /// If the area marks its floors, this grid says where there is something to stand on.
    floors: Option<Grid<Surface>>,
}

pub(crate) fn read(
    map: &Map,
    pieces: &mut Vec<Piece>,
    mapping: &Mapping,
    budget: &mut RasterBudget,
    notes: &mut Notes,
) -> Result<Vec<Terrain>, Diagnostic> {
    let tile_role = |attributes: &Attributes| match mapping.role_of(attributes, "") {
        None | Some(Role::Wall) if attributes.claims_lock(mapping) => Some(Role::Door),
        role => role,
    };
    let roles = Vec::from_iter(map.tiles.iter().map(|tile| tile_role(&tile.attributes)));
    let layer_role = |layer: &Layer| mapping.role_of(&layer.attributes, "").filter(|_| layer.content != Content::Art);
    let mut layers = map.areas.iter().flat_map(|area| &area.layers);
    let names_walls = roles.contains(&Some(Role::Wall)) || layers.any(|layer| layer_role(layer) == Some(Role::Wall));
    let (mut grids, mut seen) = (Vec::new(), BTreeSet::new());
    for (index, area) in map.areas.iter().enumerate() {
        let mut surfaces = Grid::over(area, Surface::Bare);
        for layer in &area.layers {
            let (of_layer, is_values) = (layer_role(layer), layer.content == Content::Values);
            let role = |tile: u32| match (roles[tile as usize - 1], of_layer) {
                (own @ Some(Role::Door | Role::Key), Some(Role::Ignored)) => own,
                (_, Some(Role::Ignored)) => of_layer,
                (None | Some(Role::Ignored), Some(Role::Wall)) => of_layer,
                (None | Some(Role::Ignored | Role::Open), _) if map.tiles[tile as usize - 1].collides => {
                    Some(Role::Wall)
                }
                (None, None) if is_values && !names_walls => Some(Role::Wall),
                (own, _) => own.or(of_layer),
            };
            budget.spend(layer.tiles.len() as f64 * (layer.tile_size.element_product().min(1e9) - 1.0).max(0.0))?;
            for (at, tile) in layer.placed() {
                let new = match role(tile) {
                    Some(Role::Wall) => Surface::Wall,
                    Some(Role::Floor) => Surface::Floor,
                    _ => Surface::Decorated,
                };
                let [min, end] = surfaces.within(layer.bounds_of(at));
                block(min, end).for_each(|at| surfaces.raise(at, new));
                if is_values && seen.insert(tile) {
                    note_value(
                        &map.tiles[tile as usize - 1].attributes,
                        roles[tile as usize - 1],
                        role(tile),
                        of_layer,
                        notes,
                    );
                }
            }
            add_pieces(map, index, layer, role, pieces, budget)?;
        }
        grids.push(surfaces);
    }
    for piece in pieces.iter().filter(|piece| matches!(piece.role, Role::Wall | Role::Floor)) {
        let (surfaces, new) =
            (&mut grids[piece.area], if piece.role == Role::Wall { Surface::Wall } else { Surface::Floor });
        surfaces.under(&piece.entity.shapes, budget)?.into_iter().for_each(|at| surfaces.raise(at, new));
    }
    Ok(map.areas.iter().zip(grids).map(|(area, surfaces)| Terrain::new(area, surfaces)).collect())
}

fn note_value(value: &Attributes, own: Option<Role>, role: Option<Role>, of_layer: Option<Role>, notes: &mut Notes) {
    let name = if value.class.is_empty() { &value.address } else { &value.class };
    match (own, role) {
        (None, Some(Role::Wall)) if of_layer.is_none() => notes.guess(format!("cells of `{name}` are walls")),
        (Some(Role::Open), _) => notes.guess(format!("cells of `{name}` can be crossed")),
        (None, None) => notes.leave_out(format!("cells of `{name}`, which are taken as floor")),
        _ => {}
    }
}

/// Like tiles that touch are one door, one switch or one flight of stairs.
fn add_pieces(
    map: &Map,
    area: usize,
    layer: &Layer,
    role_of: impl Fn(u32) -> Option<Role>,
    pieces: &mut Vec<Piece>,
    budget: &mut RasterBudget,
) -> Result<(), Diagnostic> {
    let is_piece = |role: &Role| !matches!(role, Role::Wall | Role::Floor | Role::Open | Role::Ignored);
    let mut likes =
        Grid::new(IVec2::ZERO, IVec2::new(layer.width as i32, (layer.tiles.len() / layer.width.max(1)) as i32), 0);
    let mut firsts: FxHashMap<(Role, &str), u32> = FxHashMap::default();
    for (at, tile, role) in layer.placed().filter_map(|(at, tile)| Some((at, tile, role_of(tile).filter(is_piece)?))) {
        let own = &map.tiles[tile as usize - 1].attributes;
        let first = *firsts.entry((role, &own.class)).or_insert(tile);
        likes[at] =
            if map.tiles[first as usize - 1].attributes.fields == own.fields && !role.is_item() { first } else { tile };
    }
    for (tile, patch) in likes.into_components(0) {
        let Some(role) = role_of(tile) else { continue };
        let mut attributes = map.tiles[tile as usize - 1].attributes.clone();
        attributes.inherit(&Attributes { fields: layer.attributes.fields.clone(), ..Attributes::default() });
        // A door is a rectangle, and one that was bent round a corner would cover the room.
        let [min, max] = bounds(patch.iter().map(|at| at.as_dvec2())).unwrap_or_default();
        let is_bent = role == Role::Door && (max - min + 1.0).element_product() > patch.len() as f64;
        for part in patch.chunks(if role.is_item() || role == Role::Enemy || is_bent { 1 } else { patch.len() }) {
            let [min, max] = bounds(part.iter().flat_map(|&at| layer.bounds_of(at))).unwrap_or_default();
            let shapes = part.iter().map(|&at| rectangle(layer.bounds_of(at))).collect();
            let place = &map.areas[area];
            let id = format!("{} {} {}", place.name, layer.attributes.name, min - place.origin.as_dvec2());
            let entity = Entity {
                id,
                attributes: attributes.clone(),
                layer: layer.attributes.name.clone(),
                at: min.midpoint(max),
                shapes,
            };
            // The piece's copy of the fields and of the cells takes memory.
            budget.spend(200.0 * (attributes.fields.len() + part.len()) as f64)?;
            pieces.push(Piece::new(area, entity, role));
            if pieces.len() > MAX_ENTITIES {
                return Err(too_many(MAX_ENTITIES, "entities"));
            }
        }
    }
    Ok(())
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

impl Grid<Surface> {
    fn raise(&mut self, at: IVec2, surface: Surface) {
        if surface > self[at] {
            self[at] = surface;
        }
    }
}

impl Terrain {
    fn new(area: &Area, surfaces: Grid<Surface>) -> Self {
        let mut cells = Grid::over(area, Cell::Open);
        surfaces.places().filter(|&at| surfaces[at] == Surface::Wall).for_each(|at| cells[at] = Cell::Wall);
        let has = |wanted| surfaces.places().any(|at| surfaces[at] == wanted);
        Self { cells, has_walls: has(Surface::Wall), floors: has(Surface::Floor).then_some(surfaces) }
    }

    /// Takes away what has no floor, unless somebody starts there. `rooms` are floors too.
    pub fn keep_to_floors(&mut self, rooms: &Grid<u32>, starts: &[DVec2]) {
        let is_on_rooms = self.floors.is_none() && !self.has_walls && rooms.places().any(|at| rooms[at] != 0);
        let is_bare = |at: IVec2| {
            rooms[at] == 0 && self.floors.as_ref().map_or(is_on_rooms, |surfaces| surfaces[at] == Surface::Bare)
        };
        let bare = Vec::from_iter(rooms.places().filter(|&at| self.cells[at] == Cell::Open && is_bare(at)));
        if !bare.iter().any(|&at| starts.iter().take(8).any(|start| (*start - middle(at)).abs().max_element() < 0.5)) {
            bare.into_iter().for_each(|at| self.cells[at] = Cell::Void);
        }
    }
}

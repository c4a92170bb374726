//! Says what each tile is on each layer, by its own words, its layer's, and what stands on it.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::import::map::{Content, Layer, Map, Tile};
use crate::import::mapping::{Basis, Mapping, Reading, Role};
use crate::import::pieces::Piece;

/// One tile, as the layers of one name use it.
#[derive(Default)]
pub(crate) struct TileUse {
    pub role: Role,
    pub count: usize,
    pub is_value: bool,
    /// If the role is only a guess, a mapping file can settle it by this subject.
    pub doubt: Option<String>,
    /// This many pieces stand on it.
    standing: usize,
    pub is_art: bool,
}

pub(crate) struct Tiles {
    /// There is a reading for each of the map's tiles.
    pub readings: Vec<Reading>,
    /// Each layer's name has its reading, and the uses of its tiles by their numbers.
    pub layers: BTreeMap<String, (Reading, FxHashMap<u32, TileUse>)>,
}

impl Tiles {
    pub fn read(map: &Map, pieces: &[Piece], mapping: &Mapping) -> Self {
        let read = |tile: &Tile| {
            let reading = mapping.read(&tile.attributes, "");
            let may_be_door = matches!(reading.role, Role::Unknown | Role::Wall) && reading.basis != Basis::Told;
            Reading {
                role: if may_be_door && reading.claims_lock(&tile.attributes, mapping) {
                    Role::Door
                } else {
                    reading.role
                },
                ..reading
            }
        };
        let mut tiles = Self { readings: map.tiles.iter().map(read).collect(), layers: BTreeMap::new() };
        let mut standing = vec![Vec::new(); map.areas.len()];
        let needs_floor = |piece: &&Piece| piece.role.is_thing() && !piece.role.is_way();
        pieces.iter().filter(needs_floor).for_each(|piece| standing[piece.area].push(piece.entity.at));
        for (layer, points) in map
            .areas
            .iter()
            .zip(&standing)
            .flat_map(|(area, points)| area.layers.iter().map(move |layer| (layer, points)))
        {
            let read = || (mapping.read_layer(&layer.attributes), FxHashMap::default());
            let (_, uses) = tiles.layers.entry(layer.attributes.name.clone()).or_insert_with(read);
            for run in layer.tiles.chunk_by(u32::eq).filter(|run| run[0] != 0) {
                let own = uses.entry(run[0]).or_default();
                own.count += run.len();
                (own.is_value, own.is_art) = (layer.content == Content::Values, layer.content == Content::Art);
            }
            points
                .iter()
                .filter_map(|&point| layer.tile_at(point))
                .for_each(|tile| uses.entry(tile).or_default().standing += 1);
        }
        tiles.settle(map, standing.iter().map(Vec::len).sum());
        tiles
    }

    fn settle(&mut self, map: &Map, pieces: usize) {
        let has_named_walls = self.readings.iter().any(|tile| tile.role == Role::Wall);
        let names_walls = has_named_walls
            || self
                .layers
                .values()
                .any(|(layer, uses)| layer.role == Role::Wall && uses.values().any(|own| !own.is_art));
        for (layer, uses) in self.layers.values_mut() {
            let is_ground = uses.values().any(|own| own.standing > 0);
            for (&number, own) in uses.iter_mut() {
                let (tile, reading) = (&map.tiles[number as usize - 1], &self.readings[number as usize - 1]);
                let is_layer_told = layer.basis == Basis::Told;
                // Art is only what it depicts, and values are for the game's logic whatever their layer is called.
                let is_overruled = own.is_art || own.is_value && layer.role == Role::Ignored;
                let of_layer = if is_overruled && !is_layer_told { Role::Unknown } else { layer.role };
                let is_stood_on = 2 * own.standing > pieces;
                own.role = match (reading.role, of_layer) {
                    (_, Role::Ignored) if is_layer_told => Role::Ignored,
                    (role, _) if reading.basis == Basis::Told => role,
                    (role, _) if is_layer_told && !role.is_thing() => of_layer,
                    (role @ (Role::Door | Role::Key), Role::Ignored) => role,
                    (_, Role::Ignored) => Role::Ignored,
                    (Role::Unknown, Role::Wall | Role::Unknown)
                        if is_stood_on && (own.is_value || of_layer == Role::Wall) =>
                    {
                        Role::Floor
                    }
                    (Role::Unknown | Role::Ignored, Role::Wall) => Role::Wall,
                    (Role::Unknown | Role::Ignored | Role::Open, _) if tile.collides => Role::Wall,
                    (Role::Unknown, Role::Unknown) if own.is_value && !names_walls => Role::Wall,
                    (Role::Unknown, Role::Unknown) if own.is_art && !tile.attributes.says_something() => Role::Ignored,
                    (Role::Unknown, _) => of_layer,
                    (role, _) => role,
                };
                let is_marked = own.is_value
                    || !tile.attributes.class.is_empty()
                    || reading.fields.iter().any(|field| field.meaning.is_none() && field.value.is_set())
                    || own.is_art && !tile.attributes.tags.is_empty();
                let is_unsure = match own.role {
                    _ if reading.basis == Basis::Told || is_layer_told => false,
                    Role::Hazard => true,
                    Role::Open => !is_stood_on,
                    Role::Wall => reading.role == Role::Unknown && is_marked,
                    Role::Unknown => {
                        if is_marked {
                            own.standing == 0
                        } else {
                            !is_ground && !own.is_art
                        }
                    }
                    _ => false,
                };
                let is_own = reading.role != Role::Unknown || is_marked;
                own.doubt = is_unsure.then(|| if is_own { &reading.subject } else { &layer.subject }.clone());
            }
        }
        // Where no value is named a wall, the commonest is one beyond doubt.
        let walls = self
            .layers
            .values_mut()
            .flat_map(|(_, uses)| uses)
            .filter(|(_, own)| own.is_value && own.role == Role::Wall);
        if let Some((_, commonest)) =
            walls.max_by_key(|(number, own)| (own.count, **number)).filter(|_| !has_named_walls)
        {
            commonest.doubt = None;
        }
    }
}

impl Layer {
    fn tile_at(&self, point: glam::DVec2) -> Option<u32> {
        let at = ((point - self.origin) / self.tile_size).floor();
        let is_within = at.min_element() >= 0.0 && at.x < self.width as f64 && at.y < self.tiles.len() as f64;
        self.tiles
            .get(is_within.then(|| at.y as usize * self.width + at.x as usize)?)
            .copied()
            .filter(|&tile| tile != 0)
    }
}

//! Defines a map as every reader gives it. Places are in cells, with y growing southward. It knows nothing of what
//! names mean.

use std::rc::Rc;

use glam::{DVec2, IVec2};

use super::words::{file_stem, words};
use crate::base::diagnostic::Diagnostic;

pub(super) const MAX_CELLS: usize = 1 << 22;
/// This limit is for all layers together.
const MAX_TILES: usize = 1 << 25;
/// A smaller layer counts as this many tiles.
const MIN_LAYER_TILES: usize = 256;
const MAX_AREAS: usize = 2000;
pub(super) const MAX_ENTITIES: usize = 100_000;
const MAX_FIELDS_IN_ALL: usize = 1_000_000;
const MAX_CORNERS: usize = 6_000_000;
/// An area may reach this many cells from the origin.
const MAX_DISTANCE: f64 = 1e8;

#[derive(Default)]
pub(super) struct Map {
    pub areas: Vec<Area>,
    /// The numbers in layers stand for these tiles, counted from 1.
    pub tiles: Vec<Tile>,
    /// In a format that has real sizes, a cell has sides of this many metres.
    pub metres: Option<f64>,
    /// If this is true, the areas are played one after another, wherever they lie.
    pub is_in_turn: bool,
    /// These names belong to no tile or entity, and may tell how the game is viewed.
    pub view_hints: Vec<String>,
    counts: Counts,
}

/// Counts how much of each limit the map has used so far.
#[derive(Default)]
struct Counts {
    tiles: usize,
    entities: usize,
    cells: usize,
    fields: usize,
    corners: usize,
}

/// An LDtk level, a Tiled map, or a storey of a blockout.
#[derive(Default)]
pub(super) struct Area {
    pub name: String,
    /// Fields may name the area by this id, in a format that has one.
    pub id: String,
    /// These are the words of the name.
    pub words: Vec<String>,
    pub origin: IVec2,
    pub size: IVec2,
    pub floor: i32,
    /// A cell has this many pixels, in a format that has them.
    pub cell_pixels: DVec2,
    pub layers: Vec<Layer>,
    pub entities: Vec<Entity>,
}

pub(super) struct Layer {
    /// The chunks of a layer share its attributes.
    pub attributes: Rc<Attributes>,
    pub content: Content,
    pub origin: DVec2,
    pub tile_size: DVec2,
    pub width: usize,
    /// Tiles are stored row by row, and 0 is no tile.
    pub tiles: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Content {
    /// The layer is painted for the game's logic, and so is likely to mean something.
    Values,
    Tiles,
    /// The layer has tiles beside a layer of values. Its name tells only what they depict.
    Art,
}

#[derive(Clone, Default)]
pub(super) struct Tile {
    pub attributes: Attributes,
    pub collides: bool,
}

#[derive(Clone, Default)]
pub(super) struct Entity {
    /// References use this id, which stays the same as the map is edited.
    pub id: String,
    pub attributes: Attributes,
    pub layer: Rc<Attributes>,
    pub at: DVec2,
    /// A shape is a polygon, or a line of two points. An entity that is a point has none.
    pub shapes: Vec<Vec<DVec2>>,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Attributes {
    pub class: String,
    pub name: String,
    pub tags: Vec<String>,
    /// A mapping file can name a tile by this address, which is its tileset or layer and its number.
    pub address: String,
    /// A list gives one field for each of its items.
    pub fields: Vec<(String, Value)>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Value {
    Text(String),
    Flag(bool),
    /// The value is the id of an entity.
    Reference(String),
    Point(DVec2),
}

impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Value::Text(text) => f.write_str(text),
            Value::Flag(flag) => flag.fmt(f),
            Value::Reference(_) => f.write_str("a reference"),
            Value::Point(_) => f.write_str("a point"),
        }
    }
}

impl Map {
    /// Finds an area by its name, its id, or the path of its file.
    pub fn area_named(&self, name: &str) -> Option<usize> {
        let own = words(file_stem(name));
        self.areas.iter().position(|area| area.words == own || area.id == name && !name.is_empty())
    }

    /// Returns the point that a designer means by a cell of an area, or by metres in a format that has them.
    pub fn point_of(&self, area: usize, given: DVec2) -> DVec2 {
        self.metres.map_or(self.areas[area].origin.as_dvec2() + given + 0.5, |side| given / side)
    }

    /// Describes a place so that the designer can find it in the editor.
    pub fn place(&self, (area, at): (usize, DVec2)) -> String {
        let area = &self.areas[area];
        let at = self.metres.map_or((at - area.origin.as_dvec2()).floor(), |cell| (at * cell).round()) + 0.0;
        format!("({}, {}) of {}", at.x, at.y, area.name)
    }

    /// Call it before the layer's tiles are read.
    pub fn count_tiles(&mut self, [width, height]: [f64; 2]) -> Result<usize, Diagnostic> {
        if width < 0.0 || height < 0.0 {
            return Err(Diagnostic::error("its size is negative"));
        }
        let tiles = (width as usize).saturating_mul(height as usize);
        count(&mut self.counts.tiles, tiles.max(MIN_LAYER_TILES), MAX_TILES, "tiles").map(|()| tiles)
    }

    pub fn count_entity(&mut self, entity: &Entity) -> Result<(), Diagnostic> {
        count(&mut self.counts.entities, 1, MAX_ENTITIES, "entities")?;
        count(&mut self.counts.fields, entity.attributes.fields.len(), MAX_FIELDS_IN_ALL, "fields")?;
        count(&mut self.counts.corners, entity.shapes.iter().map(Vec::len).sum(), MAX_CORNERS, "corners of shapes")
    }

    /// `area` gets the cells from `min` to `max`.
    pub fn add(&mut self, area: Area, [min, max]: [DVec2; 2]) -> Result<(), Diagnostic> {
        let (min, size) = (min.round(), (max.round() - min.round()).max(DVec2::ONE));
        count(&mut self.counts.cells, size.element_product() as usize, MAX_CELLS, "cells")?;
        if !min.abs().cmplt(DVec2::splat(MAX_DISTANCE)).all() {
            return Err(Diagnostic::error(format!("it lies over {MAX_DISTANCE} cells from the origin")));
        }
        self.areas.push(Area { words: words(&area.name), origin: min.as_ivec2(), size: size.as_ivec2(), ..area });
        if self.areas.len() > MAX_AREAS { Err(too_many(MAX_AREAS, "levels")) } else { Ok(()) }
    }
}

fn count(counter: &mut usize, more: usize, limit: usize, what: &str) -> Result<(), Diagnostic> {
    *counter = counter.saturating_add(more);
    if *counter > limit { Err(too_many(limit, what)) } else { Ok(()) }
}

pub(super) fn too_many(limit: usize, what: &str) -> Diagnostic {
    Diagnostic::too_large(format!("the map has over {limit} {what}")).hint("import a part of it at a time")
}

impl Entity {
    pub fn bounds(&self) -> [DVec2; 2] {
        bounds(self.shapes.iter().flatten().copied()).unwrap_or([self.at; 2])
    }
}

impl Attributes {
    pub fn says_something(&self) -> bool {
        !self.tags.is_empty() || !self.fields.is_empty()
    }

    /// Takes from `base` what it does not say itself.
    pub fn inherit(&mut self, base: &Attributes) {
        for (own, inherited) in [&mut self.class, &mut self.name, &mut self.address].into_iter().zip([
            &base.class,
            &base.name,
            &base.address,
        ]) {
            if own.is_empty() {
                own.clone_from(inherited);
            }
        }
        self.tags.extend(base.tags.iter().cloned());
        let is_new = |(name, _): &&(String, Value)| self.fields.iter().all(|(own, _)| own != name);
        let inherited = Vec::from_iter(base.fields.iter().filter(is_new).cloned());
        self.fields.extend(inherited);
    }
}

/// Returns the least and the greatest corner.
pub(super) fn bounds(points: impl IntoIterator<Item = DVec2>) -> Option<[DVec2; 2]> {
    points.into_iter().map(|point| [point; 2]).reduce(|[min, max], [point, _]| [min.min(point), max.max(point)])
}

pub(super) fn rectangle([min, max]: [DVec2; 2]) -> Vec<DVec2> {
    vec![min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
}

impl Value {
    /// Returns the text as it is written, even if that is `0`.
    pub fn written(&self) -> Option<&str> {
        if let Value::Text(text) = self { Some(text) } else { None }
    }

    /// Returns the text, unless it is one of the ways in which editors write "nothing".
    pub fn text(&self) -> Option<&str> {
        let nothing = ["", "none", "null", "nil", "no", "0", "0.0", "-1"];
        self.written().filter(|text| !nothing.iter().any(|word| word.eq_ignore_ascii_case(text)))
    }

    /// Returns the text as a channel has it, for which `0` is as good as any other.
    pub fn token(&self) -> Option<&str> {
        self.text().or(self.written().filter(|&text| text == "0"))
    }

    pub fn point(&self) -> Option<DVec2> {
        if let Value::Point(point) = self { Some(*point) } else { None }
    }

    pub fn is_set(&self) -> bool {
        self.text().is_some() || matches!(self, Value::Flag(true) | Value::Reference(_) | Value::Point(_))
    }
}

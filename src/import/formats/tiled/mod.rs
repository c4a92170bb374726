//! Reads a Tiled map, or a world of them, with the tilesets and templates that it refers to. It never opens an image.

mod cells;
mod objects;
mod properties;
mod world;
mod xml;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::files::{Files, JsonFields, add_field, beside, inside, stem};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::import::Notes;
use crate::import::map::{Area, Attributes, Content, Entity, Layer, Map, Tile, bounds, too_many};
use crate::import::words::file_stem;
use objects::TileImage;
use properties::CustomTypes;

pub(crate) use world::is_world;
pub(crate) use xml::from_xml;

/// A map may use this many different tiles.
const MAX_TILE_KINDS: usize = 200_000;

struct Reader<'r> {
    map: Map,
    files: &'r mut Files,
    notes: &'r mut Notes,
    /// This cache has the linked tilesets and templates. One that cannot be read is `null`.
    linked: FxHashMap<PathBuf, Rc<Json>>,
    types: CustomTypes,
}

/// The map that is being read.
struct MapFile<'s> {
    path: &'s Path,
    /// This prefix keeps the ids of a world's maps apart.
    scope: String,
    cell: DVec2,
    /// Each tileset comes with its first global tile number.
    tilesets: Vec<(u32, Rc<Json>)>,
    tiles: FxHashMap<u32, u32>,
    area: Area,
}

pub(crate) fn read(path: &Path, root: &Json, files: &mut Files, notes: &mut Notes) -> Result<Map, Error> {
    let types = CustomTypes::of_project(path, files, notes);
    let mut reader = Reader { map: Map::default(), files, notes, linked: FxHashMap::default(), types };
    if !is_world(root) {
        reader.read_map(path, root, DVec2::ZERO, String::new()).map_err(inside(path.display()))?;
        return Ok(reader.map);
    }
    for (name, origin) in world::maps(path, root, reader.notes).map_err(inside(path.display()))? {
        let file = beside(path, &name);
        let document = reader.files.document(&file)?;
        reader.read_map(&file, &document, origin, format!("{name} ")).map_err(inside(file.display()))?;
    }
    Ok(reader.map)
}

impl Reader<'_> {
    fn read_map(&mut self, path: &Path, root: &Json, origin: DVec2, scope: String) -> Result<(), Diagnostic> {
        let orientation = root.text("orientation");
        if !["orthogonal", ""].contains(&&*orientation) {
            return Err(Diagnostic::error(format!(
                "the map is {orientation}, and only orthogonal maps can be imported"
            )));
        }
        let cell = DVec2::new(root.positive("tilewidth")?, root.positive("tileheight")?);
        let area = Area { name: stem(path), cell_pixels: cell, ..Area::default() };
        let mut map_file = MapFile { path, scope, cell, tilesets: Vec::new(), tiles: FxHashMap::default(), area };
        for tileset in root.list("tilesets")? {
            map_file.tilesets.push((tileset.number_or("firstgid", 1.0)? as u32, self.tileset(path, tileset)));
        }
        map_file.tilesets.sort_by_key(|(first, _)| *first);
        let origin = (origin / cell).round();
        self.layers(&mut map_file, root, origin, &[])?;
        self.map.view_hints.extend(self.types.attributes(root, "").fields.into_iter().map(|(name, _)| name));
        let mut extent = [origin, origin + root.pair("width", "height")?];
        // A map that states no size is as large as what is on it, like an infinite one.
        if ["true", "1"].contains(&&*root.text("infinite")) || extent[0].cmpge(extent[1]).any() {
            let size = |layer: &Layer| DVec2::new(layer.width as f64, (layer.tiles.len() / layer.width.max(1)) as f64);
            let chunks = map_file.area.layers.iter().flat_map(|layer| [layer.origin, layer.origin + size(layer)]);
            let objects = map_file.area.entities.iter().map(Entity::bounds).flat_map(|[a, b]| [a.floor(), b.ceil()]);
            extent = bounds(chunks.chain(objects)).unwrap_or(extent);
        }
        self.map.add(map_file.area, extent)
    }

    fn layers(
        &mut self,
        map_file: &mut MapFile,
        owner: &Json,
        origin: DVec2,
        groups: &[String],
    ) -> Result<(), Diagnostic> {
        for layer in owner.list("layers")? {
            self.layer(map_file, layer, origin, groups).map_err(inside(format!("layer `{}`", layer.text("name"))))?;
        }
        Ok(())
    }

    fn layer(
        &mut self,
        map_file: &mut MapFile,
        layer: &Json,
        origin: DVec2,
        groups: &[String],
    ) -> Result<(), Diagnostic> {
        let (name, origin) = (layer.text("name"), origin + layer.pair("offsetx", "offsety")? / map_file.cell);
        let (class, tags) = (layer.text("class"), groups.to_vec());
        let mut attributes = Attributes { class, tags, ..self.types.attributes(layer, "") };
        self.types.add_defaults(&mut attributes);
        let attributes = Rc::new(attributes);
        // The nearest group comes first.
        self.layers(map_file, layer, origin, &[&[attributes.class.clone(), name.clone()], groups].concat())?;
        self.map.view_hints.push(name);
        for object in layer.list("objects")? {
            let entity =
                self.object(map_file, object, origin).map_err(inside(format!("object {}", object.text("id"))))?;
            self.map.count_entity(&entity)?;
            map_file.area.entities.push(Entity { layer: attributes.clone(), ..entity });
        }
        if layer["type"] != "tilelayer" {
            return Ok(());
        }
        for part in if layer["chunks"].is_null() { std::slice::from_ref(layer) } else { layer.list("chunks")? } {
            let size = [part.number("width")?, part.number("height")?];
            let mut tiles = cells::unpacked(layer, &part["data"], self.map.count_tiles(size)?)?;
            for tile in tiles.iter_mut().filter(|tile| **tile != 0) {
                *tile = self.tile(map_file, *tile)?;
            }
            let (attributes, origin) = (attributes.clone(), origin + part.pair("x", "y")?);
            let (content, tile_size, width) = (Content::Tiles, DVec2::ONE, size[0] as usize);
            map_file.area.layers.push(Layer { attributes, content, origin, tile_size, width, tiles });
        }
        Ok(())
    }

    /// Returns the number in `Map::tiles` of a global tile number.
    fn tile(&mut self, map_file: &mut MapFile, number: u32) -> Result<u32, Diagnostic> {
        if let Some(&tile) = map_file.tiles.get(&number) {
            return Ok(tile);
        }
        if self.map.tiles.len() >= MAX_TILE_KINDS {
            return Err(too_many(MAX_TILE_KINDS, "different tiles"));
        }
        let found = map_file.tileset_of(number).map(|(first, tileset)| tile_of(tileset, number - first, &self.types));
        let mut tile = found.unwrap_or_default();
        self.types.add_defaults(&mut tile.attributes);
        self.map.tiles.push(tile);
        Ok(*map_file.tiles.entry(number).or_insert(self.map.tiles.len() as u32))
    }

    fn object(&mut self, map_file: &mut MapFile, object: &Json, origin: DVec2) -> Result<Entity, Diagnostic> {
        let file = object["template"].as_str().map(|file| beside(map_file.path, file));
        let template = file.as_ref().map(|file| self.linked(file, "template")).unwrap_or_default();
        let mut attributes = self.types.attributes(object, &map_file.scope);
        attributes.inherit(&self.types.attributes(&template["object"], &map_file.scope));
        let gid = |owner: &Json| owner.number_or("gid", 0.0).map(|gid| gid as u32 & cells::TILE_BITS);
        let shown_tile = match (gid(object)?, gid(&template["object"])?, &file) {
            (0, number @ 1.., Some(file)) => {
                let first = template["tileset"].number_or("firstgid", 1.0)? as u32;
                Some((number.saturating_sub(first), self.tileset(file, &template["tileset"])))
            }
            (number, ..) => map_file.tileset_of(number).map(|(first, tileset)| (number - first, tileset.clone())),
        };
        let mut image = TileImage::default();
        if let Some((number, tileset)) = shown_tile {
            attributes.inherit(&tile_of(&tileset, number, &self.types).attributes);
            image = TileImage::of(&tileset, number)?;
        }
        self.types.add_defaults(&mut attributes);
        if attributes.class.is_empty() {
            attributes.tags.extend(file.as_deref().map(stem));
        }
        let (at, mut shapes) = objects::geometry(object, &template["object"], image)?;
        shapes.iter_mut().flatten().for_each(|point| *point = origin + *point / map_file.cell);
        // Maps from before Tiled 0.11 have no ids.
        let id =
            Some(object.text("id")).filter(|id| !id.is_empty()).unwrap_or_else(|| format!("{} {at}", attributes.class));
        Ok(Entity {
            id: map_file.scope.clone() + &id,
            attributes,
            at: origin + at / map_file.cell,
            shapes,
            layer: Rc::default(),
        })
    }

    fn tileset(&mut self, file: &Path, entry: &Json) -> Rc<Json> {
        match entry["source"].as_str() {
            // Tiled has a few tilesets built in, for its own rules.
            Some(source) if source.starts_with(":/") || source.starts_with("qrc:") => Rc::default(),
            Some(source) => self.linked(&beside(file, source), "tileset"),
            None => Rc::new(indexed(entry.clone())),
        }
    }

    /// What a linked file links to in turn is followed only from a template to its tileset, so there are no cycles.
    fn linked(&mut self, path: &Path, what: &str) -> Rc<Json> {
        let read = || {
            let document = self.files.document(path).map(indexed).inspect_err(|error| {
                let cause = error.diagnostics().first().map(Diagnostic::message).unwrap_or_default();
                ask_about_unread(&format!("the {what}"), path, cause, self.notes);
            });
            Rc::new(document.unwrap_or_default())
        };
        self.linked.entry(path.to_owned()).or_insert_with(read).clone()
    }
}

impl MapFile<'_> {
    fn tileset_of(&self, number: u32) -> Option<&(u32, Rc<Json>)> {
        self.tilesets[..self.tilesets.partition_point(|(first, _)| *first <= number)].last().filter(|_| number > 0)
    }
}

fn ask_about_unread(what: &str, path: &Path, cause: &str, notes: &mut Notes) {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let question = format!("What is in {what} {name}? It could not be read.");
    notes.warnings.push(Diagnostic::warning(cause));
    notes.ask(format!("unread {name}"), question, "It defines no walls, locks or keys.");
}

/// Keys a tileset's `tiles` by their ids, as they were before Tiled 1.2.
fn indexed(mut tileset: Json) -> Json {
    if let Some(Json::Array(tiles)) = tileset.get_mut("tiles") {
        tileset["tiles"] = std::mem::take(tiles).into_iter().map(|tile| (tile.text("id"), tile)).collect();
    }
    tileset
}

fn tile_of(tileset: &Json, number: u32, types: &CustomTypes) -> Tile {
    let own = &tileset["tiles"][number.to_string()];
    let mut attributes =
        Attributes { address: format!("{} {number}", tileset.text("name")), ..types.attributes(own, "") };
    // In a collection of images, a file's name may be all that says what a tile is.
    if attributes.class.is_empty() && own["image"].is_string() {
        attributes.tags.push(file_stem(&own.text("image")).to_owned());
    }
    add_field(&mut attributes.fields, "", &tileset["tileproperties"][number.to_string()]);
    let collides = own["objectgroup"].list("objects").is_ok_and(|shapes| !shapes.is_empty());
    Tile { attributes, collides }
}

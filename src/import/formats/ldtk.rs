//! Reads an LDtk project, of one world or several, with its levels inside it or in files of their own.

use std::path::Path;
use std::rc::Rc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use serde_json::Value as Json;

use super::files::{Files, JsonFields, MAX_FIELDS, add_field, as_number, as_text, as_whole, beside, inside};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::import::map::{Area, Attributes, Content, Entity, Layer, Map, Tile, Value, rectangle};

/// Levels that have no place in one world are set this many cells apart.
const LEVEL_SPACING: f64 = 4.0;

struct Reader<'p> {
    map: Map,
    definitions: &'p Json,
    /// A cell has sides of this many pixels.
    cell: f64,
    has_values: bool,
    /// Tiles are keyed by layer, tileset and number, as a level may give a layer another tileset.
    tiles: FxHashMap<(String, String, u32), u32>,
}

pub(crate) fn read(path: &Path, project: &Json, files: &mut Files) -> Result<Map, Error> {
    let in_file = inside(path.display());
    let mut reader = Reader::new(project).map_err(&in_file)?;
    let worlds = project.list("worlds").map_err(&in_file)?;
    let mut west = None;
    for world in if worlds.is_empty() { std::slice::from_ref(project) } else { worlds } {
        let layout = world.text("worldLayout");
        let (levels, is_linear) = (world.list("levels").map_err(&in_file)?, layout.starts_with("Linear"));
        let min = levels.iter().filter_map(|level| as_number(&level["worldX"])).reduce(f64::min).unwrap_or(0.0);
        let shift = DVec2::X * west.map_or(0.0, |west| west - min / reader.cell);
        let mut next = DVec2::X * west.unwrap_or(0.0);
        for (index, entry) in levels.iter().enumerate() {
            let external = entry["externalRelPath"].as_str().filter(|_| entry["layerInstances"].is_null());
            let own = external.map(|file| files.document(&beside(path, file))).transpose()?;
            let in_level = inside(format!("{}: level `{}`", path.display(), entry.text("identifier")));
            let placed = entry.pair("worldX", "worldY").map_err(&in_level)? / reader.cell + shift;
            let origin = if is_linear { next } else { placed }.round();
            reader.map.is_in_turn |= is_linear && index > 0;
            let size = reader.level(own.as_ref().unwrap_or(entry), origin).map_err(in_level)?;
            next += (size + LEVEL_SPACING) * if layout == "LinearVertical" { DVec2::Y } else { DVec2::X };
        }
        west =
            reader.map.areas.iter().map(|area| f64::from(area.origin.x + area.size.x) + LEVEL_SPACING).reduce(f64::max);
    }
    if reader.map.areas.is_empty() {
        return Err(in_file(Diagnostic::error("the project has no levels")).into());
    }
    Ok(reader.map)
}

impl<'p> Reader<'p> {
    fn new(project: &'p Json) -> Result<Self, Diagnostic> {
        let definitions = &project["defs"];
        let of_values = definitions.list("layers")?.iter().filter(|layer| layer["__type"] == "IntGrid");
        let sizes = Result::<Vec<f64>, _>::from_iter(of_values.map(|layer| layer.positive("gridSize")))?;
        let usual = project.positive("defaultGridSize").unwrap_or(16.0);
        let (cell, has_values) = (sizes.iter().copied().reduce(f64::min).unwrap_or(usual), !sizes.is_empty());
        Ok(Self { map: Map::default(), definitions, cell, has_values, tiles: FxHashMap::default() })
    }

    /// Adds a level to the map, and returns its size.
    fn level(&mut self, level: &Json, origin: DVec2) -> Result<DVec2, Diagnostic> {
        let size = (DVec2::new(level.positive("pxWid")?, level.positive("pxHei")?) / self.cell).ceil();
        let floor = level.number_or("worldDepth", 0.0)? as i32;
        let mut area = Area {
            name: level.text("identifier"),
            id: level.text("iid"),
            floor,
            cell_pixels: DVec2::splat(self.cell),
            ..Area::default()
        };
        for layer in level.list("layerInstances")? {
            let part = format!("layer `{}`", layer.text("__identifier"));
            self.layer(layer, origin, &mut area).map_err(inside(part))?;
        }
        self.map.view_hints.extend(level.list("fieldInstances")?.iter().map(|field| field.text("__identifier")));
        self.map.add(area, [origin, origin + size]).map(|()| size)
    }

    fn layer(&mut self, layer: &Json, origin: DVec2, area: &mut Area) -> Result<(), Diagnostic> {
        let origin = origin + layer.pair("__pxTotalOffsetX", "__pxTotalOffsetY")? / self.cell;
        let (name, side) = (layer.text("__identifier"), layer.positive("__gridSize")?);
        let attributes = Rc::new(Attributes { name, ..Attributes::default() });
        for entity in layer.list("entityInstances")? {
            let part = format!("entity `{}`", entity.text("__identifier"));
            let mut entity = self.entity(entity, origin, side).map_err(inside(part))?;
            self.map.count_entity(&entity)?;
            if entity.id.is_empty() {
                entity.id = format!("{} {} {}", area.name, entity.attributes.class, entity.at - origin);
            }
            area.entities.push(Entity { layer: attributes.clone(), ..entity });
        }
        let is_values = layer["__type"] == "IntGrid";
        let art = if self.has_values { Content::Art } else { Content::Tiles };
        let has_tiles = !layer.list("gridTiles")?.is_empty() || !layer.list("autoLayerTiles")?.is_empty();
        for content in is_values.then_some(Content::Values).into_iter().chain(has_tiles.then_some(art)) {
            let size = [layer.number("__cWid")?, layer.number("__cHei")?];
            let (mut tiles, width) = (vec![0; self.map.count_tiles(size)?], size[0] as usize);
            let painted =
                if content == Content::Values { values(layer, tiles.len())? } else { placed(layer, side, width)? };
            let mut known = FxHashMap::default();
            for (cell, number) in painted {
                let tile = *known.entry(number).or_insert_with(|| self.tile(layer, content, number));
                // Of tiles that are stacked in a cell, one with a meaning is not lost under one without.
                let has_meaning = |tile: u32| tile > 0 && self.map.tiles[tile as usize - 1].attributes.says_something();
                tiles
                    .get_mut(cell)
                    .filter(|own| has_meaning(tile) || !has_meaning(**own))
                    .into_iter()
                    .for_each(|own| *own = tile);
            }
            let attributes = Rc::new(Attributes { name: name_of(layer, content), ..Attributes::default() });
            let tile_size = DVec2::splat(side / self.cell);
            area.layers.push(Layer { attributes, content, origin, tile_size, width, tiles });
        }
        Ok(())
    }

    fn definition(&self, section: &str, uid: &Json) -> &'p Json {
        let all = self.definitions.list(section).unwrap_or_default();
        all.iter().find(|definition| definition["uid"] == *uid).unwrap_or(&Json::Null)
    }

    fn tile(&mut self, layer: &Json, content: Content, number: u32) -> u32 {
        let key = (name_of(layer, content), layer.text("__tilesetDefUid"), number);
        if let Some(&tile) = self.tiles.get(&key) {
            return tile;
        }
        let mut attributes = Attributes { address: format!("{} {number}", key.0), ..Attributes::default() };
        if content == Content::Values {
            let definition = self.definition("layers", &layer["layerDefUid"]);
            let [values, groups] =
                ["intGridValues", "intGridValuesGroups"].map(|key| definition.list(key).unwrap_or_default());
            let is_it =
                |(own, value): &(u32, &Json)| as_whole(&value["value"]).unwrap_or(*own as usize) == number as usize;
            let value = (1..).zip(values).find(is_it).map_or(&Json::Null, |(_, value)| value);
            attributes.class = value.text("identifier");
            attributes.tags = groups
                .iter()
                .filter(|group| group["uid"] == value["groupUid"])
                .map(|group| group.text("identifier"))
                .collect();
        } else {
            let tileset = self.definition("tilesets", &layer["__tilesetDefUid"]);
            let [tags, notes] = ["enumTags", "customData"].map(|key| tileset.list(key).unwrap_or_default());
            let has_it = |tag: &&Json| tag.list("tileIds").is_ok_and(|tiles| tiles.contains(&number.into()));
            attributes.tags = tags.iter().filter(has_it).map(|tag| tag.text("enumValueId")).collect();
            // A tile's custom data is free text, which is often JSON.
            for data in notes.iter().filter(|note| note["tileId"] == number).filter_map(|note| note["data"].as_str()) {
                match serde_json::from_str(data) {
                    Ok(fields @ Json::Object(_)) => add_field(&mut attributes.fields, "", &fields),
                    _ => attributes.tags.push(as_text(&data.into())),
                }
            }
        }
        self.map.tiles.push(Tile { attributes, collides: false });
        *self.tiles.entry(key).or_insert(self.map.tiles.len() as u32)
    }

    fn entity(&self, entity: &Json, origin: DVec2, side: f64) -> Result<Entity, Diagnostic> {
        // Older versions keep the size and the pivot only in the definition.
        let definition = self.definition("entities", &entity["defUid"]);
        let size = if entity["width"].is_null() { definition } else { entity }.pair("width", "height")?;
        let pivot = entity.numbers("__pivot")?.map_or(definition.pair("pivotX", "pivotY")?, DVec2::from);
        let pixels = entity.numbers("px")?.ok_or_else(|| Diagnostic::error("`px` is missing"))?;
        let min = origin + (DVec2::from(pixels) - size * pivot) / self.cell;
        let tags = entity.list("__tags")?.iter().map(as_text).collect();
        let mut attributes = Attributes { class: entity.text("__identifier"), tags, ..Attributes::default() };
        for field in entity.list("fieldInstances")? {
            let (name, value) = (field.text("__identifier"), &field["__value"]);
            for item in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice).iter().take(MAX_FIELDS) {
                if item["entityIid"].is_string() {
                    attributes.fields.push((name.clone(), Value::Reference(item.text("entityIid"))));
                } else if item["cx"].is_number() {
                    let point = origin + (item.pair("cx", "cy")? + 0.5) * side / self.cell;
                    attributes.fields.push((name.clone(), Value::Point(point)));
                } else if !item.is_object() {
                    add_field(&mut attributes.fields, &name, item);
                }
            }
        }
        let (max, id) = (min + size / self.cell, entity.text("iid"));
        Ok(Entity { id, attributes, at: min.midpoint(max), shapes: vec![rectangle([min, max])], layer: Rc::default() })
    }
}

/// The tiles that an IntGrid layer paints count as a layer apart, as their numbers are not those of its values.
fn name_of(layer: &Json, content: Content) -> String {
    let is_painted = layer["__type"] == "IntGrid" && content != Content::Values;
    layer.text("__identifier") + if is_painted { " tiles" } else { "" }
}

/// Returns each painted cell of an IntGrid layer, with its value.
fn values(layer: &Json, cells: usize) -> Result<Vec<(usize, u32)>, Diagnostic> {
    let (rows, mut painted) = (layer.list("intGridCsv")?, Vec::new());
    if !rows.is_empty() && rows.len() != cells {
        return Err(Diagnostic::error(format!("it has {} values for {cells} cells", rows.len())));
    }
    for (cell, value) in rows.iter().enumerate() {
        let value = as_whole(value).ok_or_else(|| Diagnostic::error(format!("`{value}` is no IntGrid value")))?;
        painted.extend((value > 0).then_some((cell, value as u32)));
    }
    // Before LDtk 0.8, only painted cells were listed, with values from 0.
    for cell in layer.list("intGrid")?.iter().filter(|_| rows.is_empty()) {
        painted.push((cell.number("coordId")? as usize, (cell.number("v")? + 1.0) as u32));
    }
    Ok(painted)
}

/// Returns the cell and the number of each tile, whether it was placed by hand or by a rule.
fn placed(layer: &Json, side: f64, width: usize) -> Result<Vec<(usize, u32)>, Diagnostic> {
    let one = |tile: &Json| {
        let [x, y] = tile.numbers("px")?.unwrap_or_default().map(|pixels| (pixels / side).round() as usize);
        let cell = y.saturating_mul(width).saturating_add(x.min(width.saturating_sub(1)));
        Ok((cell, tile.number_or("t", 0.0)? as u32))
    };
    layer.list("gridTiles")?.iter().chain(layer.list("autoLayerTiles")?).map(one).collect()
}

//! Reads a glTF blockout as a plan of each storey. It needs no images, and can do without the buffers.

mod meshes;
mod nodes;

use std::path::Path;

use glam::{DVec2, DVec3, Vec3Swizzles};
use serde_json::Value as Json;

use super::files::{Files, document, inside, stem};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::gltf_file;
use crate::import::Notes;
use crate::import::map::{Area, Attributes, Entity, MAX_CELLS, Map, Value, bounds};
use crate::import::mapping::{Mapping, Role};
use meshes::{Meshes, Triangle};
use nodes::Object;

/// A cell has sides of this many metres, unless the scene is too large for that.
const MIN_CELL_SIDE: f64 = 0.25;
/// Floors whose heights differ by less than this are one storey.
const MIN_STOREY_HEIGHT: f64 = 2.0;
/// Walls are cut at this height, below the lintels.
const SECTION_HEIGHT: f64 = 0.6;
const MIN_SIDE: f64 = 4.0;

pub(crate) fn read_binary(
    path: &Path,
    bytes: &[u8],
    files: &mut Files,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Map, Error> {
    let glb = gltf_file::chunks(bytes)
        .map_err(|cause| Diagnostic::error(format!("cannot read {}: {cause}", path.display())))?;
    read(path, &document(path, &glb.json)?, glb.bin.map(Vec::from), files, mapping, notes)
}

pub(crate) fn read(
    path: &Path,
    root: &Json,
    buffer: Option<Vec<u8>>,
    files: &mut Files,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Map, Error> {
    let mut meshes = Meshes::new(path, root, buffer, files);
    let objects = nodes::objects(root, &mut meshes, mapping).map_err(inside(path.display()))?;
    if meshes.has_placeholders {
        notes.guess("meshes that are missing, compressed or very fine are taken as boxes");
    }
    Ok(plan(&stem(path), &objects).map_err(inside(path.display()))?)
}

fn plan(name: &str, objects: &[Object]) -> Result<Map, Diagnostic> {
    let storeys = storeys(objects);
    let is_built = |object: &&Object| matches!(object.role, Some(Role::Room | Role::Floor | Role::Wall));
    // A backdrop is no part of the level.
    let counts = |object: &&Object| object.role.is_some_and(|role| role != Role::Ignored);
    let has_building = objects.iter().any(|object| is_built(&object));
    let corners = objects.iter().filter(|object| !has_building || counts(object)).flat_map(Object::corners);
    let [min, max] = bounds(corners.map(DVec3::xz)).unwrap_or_default();
    if !min.is_finite() || !max.is_finite() {
        return Err(Diagnostic::error("its nodes are scaled beyond all measure"));
    }
    let margin = ((MIN_SIDE - (max - min)) / 2.0).max(DVec2::ZERO);
    let extent = |cell: f64| [((min - margin) / cell).floor(), ((max + margin) / cell).ceil()];
    let fits =
        |&cell: &f64| (extent(cell)[1] - extent(cell)[0]).element_product() * storeys.len() as f64 <= MAX_CELLS as f64;
    let cell = [1.0, 2.0, 4.0, 8.0].map(|times| times * MIN_CELL_SIDE).into_iter().find(fits);
    let cell = cell.ok_or_else(|| Diagnostic::error("the scene is kilometres wide").hint("export it in metres"))?;
    let mut map = Map::default();
    map.metres = Some(cell);
    let mut areas = Vec::from_iter(storeys.iter().map(|_| Vec::new()));
    let mut flights = std::collections::BTreeSet::new();
    for object in objects {
        let [bottom, top] = object.heights();
        let storey_at =
            |height: f64| storeys.partition_point(|&floor| floor <= height + SECTION_HEIGHT).saturating_sub(1);
        let mut entity = object.entity(storeys[storey_at(bottom)], cell);
        if object.role == Some(Role::Wall) {
            for storey in storey_at(bottom) + 1..=storey_at(top - 2.0 * SECTION_HEIGHT) {
                let upper = object.entity(storeys[storey], cell);
                map.count_entity(&upper)?;
                areas[storey].push(upper);
            }
        } else if object.role == Some(Role::Stairs) && storey_at(top) > storey_at(bottom) {
            // The two ends of a flight are linked by ids, and a modelling program may give two flights one name.
            if !flights.insert(entity.id.clone()) {
                entity.id = format!("{} {}", entity.id, flights.len());
                flights.insert(entity.id.clone());
            }
            let mut head = Entity { id: format!("{} top", entity.id), ..entity.clone() };
            head.attributes.fields.push((String::new(), Value::Reference(entity.id.clone())));
            entity.attributes.fields.push((String::new(), Value::Reference(head.id.clone())));
            areas[storey_at(top)].push(head);
        }
        map.count_entity(&entity)?;
        areas[storey_at(bottom)].push(entity);
    }
    let ground = storeys.partition_point(|&floor| floor < -MIN_STOREY_HEIGHT / 2.0) as i32;
    for (floor, entities) in (-ground..).zip(areas) {
        let name = if floor == 0 { name.to_owned() } else { format!("{name} floor {floor}") };
        map.add(Area { name, floor, entities, ..Area::default() }, extent(cell))?;
    }
    Ok(map)
}

/// Returns the height of each storey, from the lowest. There is at least one.
fn storeys(objects: &[Object]) -> Vec<f64> {
    let of = |roles: &[Role]| {
        let built = objects.iter().filter(|object| object.role.is_some_and(|role| roles.contains(&role)));
        // One walks on top of a slab, and on the bottom of a volume.
        let surface = |[bottom, top]: [f64; 2]| if top - bottom < MIN_STOREY_HEIGHT / 2.0 { top } else { bottom };
        Vec::from_iter(built.filter(|object| !object.triangles.is_empty()).map(Object::heights).map(surface))
    };
    let mut heights = of(&[Role::Room, Role::Floor]);
    if heights.is_empty() {
        heights.push(of(&[Role::Wall]).into_iter().reduce(f64::min).unwrap_or(0.0));
    }
    heights.sort_by(f64::total_cmp);
    heights.dedup_by(|higher, lower| *higher - *lower < MIN_STOREY_HEIGHT);
    heights
}

impl Object {
    fn corners(&self) -> impl Iterator<Item = DVec3> {
        self.triangles.iter().flatten().copied().chain(self.triangles.is_empty().then_some(self.origin))
    }

    fn heights(&self) -> [f64; 2] {
        bounds(self.corners().map(DVec3::xy)).unwrap_or_default().map(|corner| corner.y)
    }

    fn entity(&self, floor: f64, cell: f64) -> Entity {
        let flat = |triangle: &Triangle| triangle.map(DVec3::xz).to_vec();
        let mut shapes = Vec::from_iter(self.triangles.iter().map(flat));
        if self.role == Some(Role::Wall) {
            let cut =
                Vec::from_iter(self.triangles.iter().filter_map(|triangle| section(triangle, floor + SECTION_HEIGHT)));
            // A plain box has no doorway in it, and is solid.
            if cut.is_empty() || shapes.len() > 12 {
                shapes.clear();
            }
            shapes.extend(cut);
        }
        shapes.iter_mut().flatten().for_each(|point| *point /= cell);
        let [min, max] = bounds(self.corners().map(DVec3::xz)).unwrap_or_default();
        let (id, at) = (self.attributes.name.clone(), min.midpoint(max) / cell);
        let layer = Attributes { name: self.layer.clone(), ..Attributes::default() }.into();
        Entity { id, attributes: self.attributes.clone(), layer, at, shapes }
    }
}

/// Returns the line in which a triangle crosses a height.
fn section(&[a, b, c]: &Triangle, height: f64) -> Option<Vec<DVec2>> {
    let crossing = [(a, b), (b, c), (c, a)].into_iter().filter(|(from, to)| (from.y < height) != (to.y < height));
    let points = Vec::from_iter(crossing.map(|(from, to)| from.lerp(to, (height - from.y) / (to.y - from.y)).xz()));
    (points.len() == 2).then_some(points)
}

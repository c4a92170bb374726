//! Gathers a glTF scene's nodes into objects: each node whose name means something, with the meshes below it.

use glam::{DMat4, DQuat, DVec3};
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::meshes::{Meshes, Triangle, cuboid};
use crate::base::diagnostic::Diagnostic;
use crate::import::formats::files::{JsonFields, MAX_FIELDS, add_field, as_text, as_whole, inside};
use crate::import::map::{Attributes, MAX_ENTITIES, Value, too_many};
use crate::import::mapping::{Mapping, Role};

const MAX_TRIANGLES: usize = 2_000_000;

pub(super) struct Object {
    pub attributes: Attributes,
    pub role: Option<Role>,
    pub origin: DVec3,
    pub triangles: Vec<Triangle>,
    /// The object is in the group of this name.
    pub layer: String,
}

#[derive(Clone, Default)]
struct Parent {
    transform: DMat4,
    /// Plain meshes become part of this object.
    owner: Option<usize>,
    /// The name of a group, such as `Rooms`, says what its members are.
    group: String,
}

pub(super) fn objects(root: &Json, meshes: &mut Meshes, mapping: &Mapping) -> Result<Vec<Object>, Diagnostic> {
    let nodes = root.list("nodes")?;
    if nodes.len() > MAX_ENTITIES {
        return Err(too_many(MAX_ENTITIES, "nodes"));
    }
    let mut stack = Vec::from_iter(roots(root)?.into_iter().rev().map(|node| (node, Parent::default())));
    let (mut objects, mut seen, mut triangles) = (Vec::new(), FxHashSet::default(), 0);
    while let Some((index, parent)) = stack.pop() {
        let node = nodes.get(index).ok_or_else(|| Diagnostic::error(format!("there is no node {index}")))?;
        let in_node = inside(format!("node {index} `{}`", node.text("name")));
        if !seen.insert(index) {
            return Err(in_node(Diagnostic::error("it has two parents, or is its own ancestor")));
        }
        let own = match &node["mesh"] {
            Json::Null => Vec::new(),
            mesh => meshes.triangles(mesh).map_err(&in_node)?,
        };
        let instances = instances(node, meshes).map_err(&in_node)?;
        triangles += own.len().max(1) * instances.len();
        if triangles > MAX_TRIANGLES {
            return Err(too_many(MAX_TRIANGLES, "triangles"));
        }
        let attributes = attributes(node, as_whole(&node["mesh"]).map_or(&Json::Null, |mesh| &root["meshes"][mesh]));
        // Each instance is an object of its own, as two walls may have a doorway between them.
        let mut inherited = parent.clone();
        for instance in instances {
            let placed = own.iter().map(|triangle| triangle.map(|corner| instance.transform_point3(corner))).collect();
            inherited =
                add(&mut objects, node, attributes.clone(), placed, parent.clone(), mapping).map_err(&in_node)?;
        }
        stack.extend(
            indices(node, "children").map_err(in_node)?.into_iter().rev().map(|child| (child, inherited.clone())),
        );
    }
    Ok(objects)
}

fn roots(root: &Json) -> Result<Vec<usize>, Diagnostic> {
    if let Some(scene) = root.list("scenes")?.get(root.number_or("scene", 0.0)? as usize) {
        return indices(scene, "nodes");
    }
    let nodes = root.list("nodes")?;
    let children = FxHashSet::from_iter(nodes.iter().flat_map(|node| indices(node, "children").unwrap_or_default()));
    Ok((0..nodes.len()).filter(|node| !children.contains(node)).collect())
}

fn indices(owner: &Json, key: &str) -> Result<Vec<usize>, Diagnostic> {
    let wrong = |item: &Json| Diagnostic::error(format!("`{item}` in `{key}` is not the number of a node"));
    owner.list(key)?.iter().map(|item| as_whole(item).ok_or_else(|| wrong(item))).collect()
}

/// A node has the name and the `extras` of its mesh, unless it has its own.
fn attributes(node: &Json, mesh: &Json) -> Attributes {
    let [mut own, of_mesh] = [node, mesh].map(|part| {
        let mut attributes = Attributes { name: part.text("name"), ..Attributes::default() };
        add_extras(&mut attributes.fields, "extras", &part["extras"]);
        attributes
    });
    own.inherit(&of_mesh);
    own
}

/// Blender writes a property that points to an object as a mapping of that object's `name` and `type`.
fn add_extras(fields: &mut Vec<(String, Value)>, name: &str, value: &Json) {
    match value {
        _ if fields.len() >= MAX_FIELDS => {}
        Json::Object(members) if members.len() == 2 && value["type"] == "Object" && value["name"].is_string() => {
            fields.push((as_text(&name.into()), Value::Reference(value.text("name"))))
        }
        Json::Object(members) => members.iter().for_each(|(name, value)| add_extras(fields, name, value)),
        Json::Array(items) => items.iter().for_each(|item| add_extras(fields, name, item)),
        _ => add_field(fields, name, value),
    }
}

/// Returns where `EXT_mesh_gpu_instancing` puts each copy of a node's mesh, within the node.
fn instances(node: &Json, meshes: &Meshes) -> Result<Vec<DMat4>, Diagnostic> {
    let given = &node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
    let read = |key: &str, size: usize| match &given[key] {
        Json::Null => Ok(Vec::new()),
        accessor => meshes.vectors(accessor, size).ok_or_else(|| {
            Diagnostic::error(format!("the `{key}` of its instances cannot be read"))
                .hint("export it without GPU instances")
        }),
    };
    let (moves, turns, scales) = (read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?);
    let instance = |index: usize| {
        DMat4::from_scale_rotation_translation(
            scales.get(index).map_or(DVec3::ONE, |scale| scale.truncate()),
            turns.get(index).and_then(|turn| turn.try_normalize()).map_or(DQuat::IDENTITY, DQuat::from_vec4),
            moves.get(index).map_or(DVec3::ZERO, |by| by.truncate()),
        )
    };
    Ok((0..moves.len().max(turns.len()).max(scales.len()).max(1)).map(instance).collect())
}

/// Adds a node to the objects, and returns what its children inherit.
fn add(
    objects: &mut Vec<Object>,
    node: &Json,
    attributes: Attributes,
    mut triangles: Vec<Triangle>,
    parent: Parent,
    mapping: &Mapping,
) -> Result<Parent, Diagnostic> {
    let local = transform(node)?;
    let (transform, has_children) = (parent.transform * local, !node.list("children")?.is_empty());
    let group = Attributes { name: parent.group.clone(), ..Attributes::default() };
    let role =
        Some(mapping.read_entity(&attributes, &attributes.name, &group).role).filter(|&role| role != Role::Unknown);
    if triangles.is_empty() && has_children && (role.is_none() || mapping.words.is_plural(&attributes.name)) {
        return Ok(Parent { transform, group: if role.is_some() { attributes.name } else { parent.group }, ..parent });
    }
    // An empty that is drawn as a cube reaches as far as its scale.
    let is_scaled = (local.x_axis.length() - 1.0).abs() + (local.z_axis.length() - 1.0).abs() > 0.01;
    if triangles.is_empty() && !has_children && is_scaled && role == Some(Role::Room) {
        triangles = cuboid(DVec3::NEG_ONE, DVec3::ONE);
    }
    triangles.iter_mut().flatten().for_each(|corner| *corner = transform.transform_point3(*corner));
    // The leaf of a door and the floor of a room are parts of them, unless they have properties of their own.
    let is_part = |owner: &usize| match (objects[*owner].role, role) {
        (Some(Role::Room), Some(Role::Floor)) => true,
        (outer, inner) => {
            attributes.fields.is_empty()
                && outer.is_some()
                && (inner.is_none() || inner == outer && outer != Some(Role::Room))
        }
    };
    if let Some(owner) = parent.owner.filter(is_part) {
        objects[owner].triangles.extend(triangles);
        return Ok(Parent { transform, ..parent });
    }
    objects.push(Object { attributes, role, origin: transform.w_axis.truncate(), triangles, layer: parent.group });
    Ok(Parent { transform, owner: Some(objects.len() - 1), group: String::new() })
}

fn transform(node: &Json) -> Result<DMat4, Diagnostic> {
    if let Some(matrix) = node.numbers("matrix")? {
        return Ok(DMat4::from_cols_array(&matrix));
    }
    let turn = node.numbers("rotation")?.and_then(|turn| glam::DVec4::from(turn).try_normalize());
    Ok(DMat4::from_scale_rotation_translation(
        node.numbers("scale")?.map_or(DVec3::ONE, DVec3::from),
        turn.map_or(DQuat::IDENTITY, DQuat::from_vec4),
        node.numbers("translation")?.map_or(DVec3::ZERO, DVec3::from),
    ))
}

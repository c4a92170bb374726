//! The nodes of the scene, as they are told frame by frame where they are, and the animation that comes of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::GLTF_FROM_SET;
use super::document::{Document, Usage};
use super::morph::Morph;
use crate::base::geometry::Mesh;
use crate::film::export::curve::{Blend, Curve, Keys};

/// What moves more metres a second than this has jumped.
const MAX_SPEED: f32 = 14.0;
/// A translation may be off by so many metres, and a scale by this fraction.
const TOLERANCE: f32 = 1e-3;
/// The parts of a quaternion may be off by a thirtieth of a degree, and those of a joint by a fifth.
const TURN_TOLERANCE: f32 = 3e-4;
const JOINT_TOLERANCE: f32 = 2e-3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NodeId(pub usize);

#[derive(Default)]
pub(super) struct Node {
    pub name: String,
    /// A name from the level is kept even if another node comes first with the same.
    pub is_level_name: bool,
    pub is_joint: bool,
    /// Other fields, such as the node's mesh or camera, are held as they are written.
    pub fields: serde_json::Map<String, Value>,
    parent: Option<NodeId>,
    translation: Curve,
    rotation: Curve,
    scale: Curve,
    morph: Option<Morph>,
    /// Only a node that comes and goes has a frame on which it was last shown.
    last_shown: Option<usize>,
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The nodes that have shown a mesh are found by their parent and its name.
    forms: BTreeMap<(NodeId, String), Vec<NodeId>>,
    frames: usize,
    frames_a_second: f32,
}

impl Tree {
    pub fn new(frames: usize, frames_a_second: u32) -> Self {
        Self { nodes: Vec::new(), forms: BTreeMap::new(), frames, frames_a_second: frames_a_second as f32 }
    }

    pub fn add(&mut self, parent: Option<NodeId>, name: &str) -> NodeId {
        self.nodes.push(Node { name: name.to_owned(), parent, ..Node::default() });
        NodeId(self.nodes.len() - 1)
    }

    pub fn node(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.0]
    }

    pub fn set(&mut self, id: NodeId, field: &str, value: impl Into<Value>) {
        self.node(id).fields.insert(field.to_owned(), value.into());
    }

    /// `place` is in its parent's frame, with the axes of the set.
    pub fn put(&mut self, id: NodeId, frame: usize, place: Affine3A, is_jump: bool) {
        let (node, (size, turn, at)) = (self.node(id), place.to_scale_rotation_translation());
        let turn = Quat::from_vec4((GLTF_FROM_SET * turn.xyz()).extend(turn.w).normalize_or(glam::Vec4::W));
        // Two quaternions stand for each turn, and the one nearer to the last is taken.
        let is_flipped = node.rotation.last().is_some_and(|last| Quat::from_slice(last).dot(turn) < 0.0);
        node.translation.push(frame, &(GLTF_FROM_SET * at).to_array(), is_jump);
        node.rotation.push(frame, &if is_flipped { -turn } else { turn }.to_array(), is_jump);
        node.scale.push(frame, &size.xzy().to_array(), is_jump);
    }

    /// Places a node that has no size on the frames on which it is not shown. Returns whether it came or jumped.
    pub fn show(&mut self, id: NodeId, frame: usize, place: Affine3A) -> bool {
        let (stride, at) = (MAX_SPEED / self.frames_a_second, GLTF_FROM_SET * Vec3::from(place.translation));
        let node = self.node(id);
        let gone = node.last_shown.replace(frame).map_or(0, |last| last + 1);
        if gone < frame {
            node.scale.push(gone, &[0.0; 3], true);
        }
        let is_jump =
            gone < frame || node.translation.last().is_some_and(|last| Vec3::from_slice(last).distance(at) > stride);
        self.put(id, frame, place, is_jump);
        is_jump
    }

    /// Meshes that differ in more than where their points are get a node each, as do those that are seen at once.
    pub fn show_mesh(&mut self, parent: NodeId, name: &str, frame: usize, mesh: &Arc<Mesh>, place: Affine3A) {
        let key = (parent, name.to_owned());
        let is_free = |id: &NodeId| {
            let node = &self.nodes[id.0];
            node.last_shown != Some(frame) && node.morph.as_ref().is_some_and(|morph| morph.fits(mesh))
        };
        let id = self.forms.get(&key).into_iter().flatten().copied().find(is_free).unwrap_or_else(|| {
            let id = self.add(Some(parent), name);
            self.forms.entry(key).or_default().push(id);
            id
        });
        let is_jump = self.show(id, frame, place);
        self.node(id).morph.get_or_insert_with(|| Morph::new(mesh)).show(frame, mesh, is_jump);
    }

    /// Writes the nodes and their animation, and returns the roots.
    pub fn write(mut self, document: &mut Document, title: &str) -> Vec<usize> {
        self.tell_names_apart();
        let (mut children, mut roots) = (vec![Vec::new(); self.nodes.len()], Vec::new());
        for (index, node) in self.nodes.iter().enumerate() {
            node.parent.map_or(&mut roots, |parent| &mut children[parent.0]).push(index);
        }
        let (mut channels, mut samplers) = (Vec::new(), Vec::new());
        for (index, (mut node, children)) in self.nodes.into_iter().zip(children).enumerate() {
            if let Some(gone) = node.last_shown.map(|last| last + 1).filter(|&gone| gone < self.frames) {
                node.scale.push(gone, &[0.0; 3], true);
            }
            let (mut entry, moves) = node.write(document);
            if !children.is_empty() {
                entry["children"] = children.into();
            }
            document.add("nodes", entry);
            for (path, keys) in moves {
                channels.push(json!({"sampler": samplers.len(), "target": {"node": index, "path": path}}));
                samplers.push(sampler(document, path, &keys, self.frames_a_second));
            }
        }
        if !channels.is_empty() {
            document.add("animations", json!({"name": title, "channels": channels, "samplers": samplers}));
        }
        roots
    }

    /// Engines find nodes by name.
    fn tell_names_apart(&mut self) {
        let (mut taken, mut counts) = (FxHashSet::default(), BTreeMap::new());
        for is_level_name in [true, false] {
            for node in self.nodes.iter_mut().filter(|node| node.is_level_name == is_level_name) {
                let wanted = node.name.clone();
                let count = counts.entry(wanted.clone()).or_insert(1_usize);
                while !taken.insert(node.name.clone()) {
                    *count += 1;
                    node.name = format!("{wanted} {count}");
                }
            }
        }
    }
}

impl Node {
    /// Returns the node's entry, as it is on the first frame, and the keys of each property that changes.
    fn write(self, document: &mut Document) -> (Value, Vec<(&'static str, Keys)>) {
        let (mut entry, mut moves) = (Value::Object(self.fields), Vec::new());
        entry["name"] = self.name.as_str().into();
        let turn_tolerance = if self.is_joint { JOINT_TOLERANCE } else { TURN_TOLERANCE };
        for (path, curve, usual, blend, tolerance) in [
            ("translation", &self.translation, &[0.0; 3][..], Blend::Straight, TOLERANCE),
            ("rotation", &self.rotation, &[0.0, 0.0, 0.0, 1.0][..], Blend::Spherical, turn_tolerance),
            ("scale", &self.scale, &[1.0; 3][..], Blend::Straight, TOLERANCE),
        ] {
            let is_unusual = |first: &&[f32]| first.iter().zip(usual).any(|(own, usual)| (own - usual).abs() > 1e-5);
            if let Some(first) = curve.values().next().filter(is_unusual) {
                entry[path] = first.into();
            }
            moves.extend(curve.keys(blend, tolerance).map(|keys| (path, keys)));
        }
        if let Some(morph) = &self.morph {
            let (targets, weights, tolerance) = morph.finish();
            if let Some(mesh) = document.mesh(&self.name, &morph.base, &targets, &[]) {
                entry["mesh"] = mesh.into();
                moves.extend(weights.keys(Blend::Straight, tolerance).map(|keys| ("weights", keys)));
            }
        }
        (entry, moves)
    }
}

fn sampler(document: &mut Document, path: &str, Keys { keys, is_stepped }: &Keys, frames_a_second: f32) -> Value {
    // Hours into a film, two keys may round to one time.
    let times = keys.iter().scan(-1.0_f32, |last, key| {
        *last = (key.time / frames_a_second).max(last.next_up());
        Some(*last)
    });
    let values = Vec::from_iter(keys.iter().flat_map(|key| key.value.iter().copied()));
    let width = if path == "weights" { 1 } else { keys[0].value.len() };
    json!({
        "input": document.bounded_floats(&Vec::from_iter(times), 1, Usage::Other),
        "output": document.floats(&values, width, Usage::Other),
        "interpolation": if *is_stepped { "STEP" } else { "LINEAR" },
    })
}

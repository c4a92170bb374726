//! Writes a mesh: its triangles' colours go to their corners, and what glows gets a material of its own.

use glam::Vec3;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::GLTF_FROM_SET;
use super::document::{Component, Document, UNLIT, Usage};
use crate::base::geometry::{Color, Mesh};
use crate::film::kit::Binding;

/// A morph target says how each point of a mesh moves, and its normal.
pub(super) struct Target {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

fn linear(channel: u8) -> u16 {
    let srgb = f32::from(channel) / 255.0;
    let light = if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) };
    (light * f32::from(u16::MAX)).round() as u16
}

/// Returns four joints and their weights. A slot with no weight must name joint 0.
fn slots(binding: &Binding) -> ([u8; 4], [f32; 4]) {
    let (mut joints, mut weights) = ([0; 4], [0.0; 4]);
    let pulling = Vec::from_iter(binding.iter().filter(|(_, weight)| *weight > 1e-3).take(4));
    let total: f32 = pulling.iter().map(|(_, weight)| weight).sum();
    for (slot, (joint, weight)) in pulling.into_iter().enumerate() {
        (joints[slot], weights[slot]) = (joint.index() as u8, weight / total);
    }
    (joints, weights)
}

impl Document {
    /// `bindings` has an entry for each point, or is empty. Returns `None` if there is nothing to be seen.
    pub fn mesh(&mut self, name: &str, mesh: &Mesh, targets: &[Target], bindings: &[Binding]) -> Option<usize> {
        let primitives = Vec::from_iter(
            [false, true].into_iter().filter_map(|glows| self.primitive(mesh, glows, targets, bindings)),
        );
        (!primitives.is_empty()).then(|| self.intern("meshes", name, json!({"primitives": primitives})))
    }

    fn primitive(&mut self, mesh: &Mesh, glows: bool, targets: &[Target], bindings: &[Binding]) -> Option<Value> {
        let (mut places, mut points, mut indices) = (FxHashMap::default(), Vec::<(usize, Color)>::new(), Vec::new());
        for (corners, material) in
            mesh.triangles.iter().zip(&mesh.materials).filter(|(_, material)| material.glows == glows)
        {
            if corners.iter().all(|&corner| mesh.positions[corner as usize].is_finite()) {
                indices.extend(corners.map(|corner| {
                    *places.entry((corner, material.color)).or_insert_with(|| {
                        points.push((corner as usize, material.color));
                        points.len() as u32 - 1
                    })
                }));
            }
        }
        if indices.is_empty() {
            return None;
        }
        let of_points = |vector: &dyn Fn(usize) -> Vec3| {
            Vec::from_iter(points.iter().flat_map(|&(point, _)| (GLTF_FROM_SET * vector(point)).to_array()))
        };
        let colors = points.iter().flat_map(|(_, Color(channels))| channels.map(linear).into_iter().chain([u16::MAX]));
        let colors = colors.flat_map(u16::to_le_bytes).collect();
        let mut attributes = json!({
            "POSITION": self.bounded_floats(&of_points(&|point| mesh.positions[point]), 3, Usage::Vertices),
            "NORMAL": self.floats(&of_points(&|point| mesh.normals[point].normalize_or(Vec3::Z)), 3, Usage::Vertices),
            "COLOR_0": self.accessor(colors, Component::Short, 4, Usage::Vertices, json!({"normalized": true})),
        });
        if !bindings.is_empty() {
            let (joints, weights): (Vec<_>, Vec<_>) = points.iter().map(|&(point, _)| slots(&bindings[point])).unzip();
            attributes["JOINTS_0"] =
                self.accessor(joints.concat(), Component::Byte, 4, Usage::Vertices, json!({})).into();
            attributes["WEIGHTS_0"] = self.floats(weights.as_flattened(), 4, Usage::Vertices).into();
        }
        // The greatest short is no index: it ends a strip.
        let (bytes, component) = match points.len() < usize::from(u16::MAX) {
            true => (indices.iter().flat_map(|&index| (index as u16).to_le_bytes()).collect(), Component::Short),
            false => (indices.iter().flat_map(|index| index.to_le_bytes()).collect(), Component::Int),
        };
        let indices = self.accessor(bytes, component, 1, Usage::Indices, json!({}));
        let mut primitive = json!({"attributes": attributes, "indices": indices, "material": self.material(glows)});
        if !targets.is_empty() {
            let target = |target: &Target| {
                json!({
                    "POSITION": self.bounded_floats(&of_points(&|point| target.positions[point]), 3, Usage::Vertices),
                    "NORMAL": self.floats(&of_points(&|point| target.normals[point]), 3, Usage::Vertices),
                })
            };
            primitive["targets"] = targets.iter().map(target).collect();
        }
        Some(primitive)
    }

    fn material(&mut self, glows: bool) -> usize {
        let mut material = json!({"pbrMetallicRoughness": {"metallicFactor": 0.0, "roughnessFactor": 0.9}});
        if glows {
            material["extensions"] = json!({UNLIT: {}});
        }
        self.intern("materials", if glows { "glowing" } else { "matte" }, material)
    }
}

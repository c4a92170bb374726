//! Meshes on the GPU, kept for as long as anything else has them.

use std::rc::Rc;
use std::sync::{Arc, Weak};

use glium::backend::Context;
use glium::{VertexBuffer, implement_vertex};
use rustc_hash::FxHashMap;

use super::Failure;
use crate::base::geometry::{Color, Mesh};

#[derive(Clone, Copy)]
pub(super) struct Vertex {
    position: [f32; 3],
    normal: [f32; 3],
    /// The bytes are red, green, blue and luma. The luma of ink is 0.
    color: [u8; 4],
    /// The low bits are the number of the part, and above them are the flags of common.glsl.
    code: f32,
}

implement_vertex!(Vertex, position, normal, color, code);

/// The weak pointer keeps a mesh's address from being used again.
#[derive(Default)]
pub(super) struct Meshes(FxHashMap<*const Mesh, (Weak<Mesh>, VertexBuffer<Vertex>)>);

impl Meshes {
    pub fn load<'m>(
        &mut self,
        context: &Rc<Context>,
        meshes: impl Iterator<Item = &'m Arc<Mesh>>,
    ) -> Result<(), Failure> {
        self.0.retain(|_, (mesh, _)| mesh.strong_count() > 0);
        for mesh in meshes {
            if let std::collections::hash_map::Entry::Vacant(entry) = self.0.entry(Arc::as_ptr(mesh)) {
                entry.insert((Arc::downgrade(mesh), VertexBuffer::new(context, &corners(mesh))?));
            }
        }
        Ok(())
    }

    /// Returns the buffer of a mesh, which must have been loaded.
    pub fn buffer(&self, mesh: &Arc<Mesh>) -> &VertexBuffer<Vertex> {
        &self.0[&Arc::as_ptr(mesh)].1
    }
}

/// Triangles share no corners, as each has its own material. Two are swapped because pictures are drawn top row first.
fn corners(mesh: &Mesh) -> Vec<Vertex> {
    let mut corners = Vec::with_capacity(3 * mesh.triangles.len());
    for (&[a, b, c], material) in mesh.triangles.iter().zip(&mesh.materials) {
        let indices = [a, c, b].map(|index| index as usize);
        let [a, b, c] = indices.map(|index| mesh.normals[index]);
        let flags = u32::from(material.glows)
            | u32::from(material.is_unlined) << 1
            | u32::from(a.dot(b).min(a.dot(c)) > 0.9999) << 2;
        let (code, [red, green, blue]) = ((u32::from(material.part) | flags << 16) as f32, material.color.0);
        corners.extend(indices.map(|index| Vertex {
            position: mesh.positions[index].into(),
            normal: mesh.normals[index].into(),
            color: [
                red,
                green,
                blue,
                if material.color == Color::INK { 0 } else { (material.color.luma() as u8).max(1) },
            ],
            code,
        }));
    }
    corners
}

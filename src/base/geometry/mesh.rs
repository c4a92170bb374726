//! Defines meshes of coloured triangles, and the builder that all shapes are drawn into.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use glam::{Affine3A, Vec3};

use super::ray::Bvh;
use super::{Bounds, Color, Ray};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Material {
    pub color: Color,
    /// Lines are drawn where parts meet, so a pattern shares the part of what it lies on.
    pub part: u16,
    /// A glowing material takes neither shade nor shadow.
    pub glows: bool,
    /// An unlined material, such as that of a patch of light, gets no outline.
    pub is_unlined: bool,
}

/// Triangles wind anticlockwise seen from outside.
#[derive(Debug)]
pub(crate) struct Mesh {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    /// Each triangle has one material.
    pub materials: Vec<Material>,
    pub bounds: Bounds,
    bvh: OnceLock<Bvh>,
}

impl Hash for Mesh {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let points = self.positions.iter().chain(&self.normals).flat_map(|point| point.to_array().map(f32::to_bits));
        let materials = self.materials.iter().flat_map(
            |&Material { color: Color([red, green, blue]), part, glows, is_unlined }| {
                [u32::from_le_bytes([red, green, blue, 2 * u8::from(glows) + u8::from(is_unlined)]), part.into()]
            },
        );
        // One long slice is hashed many times as fast as its parts.
        Vec::from_iter(points.chain(materials)).hash(hasher);
        self.triangles.as_flattened().hash(hasher);
    }
}

impl Mesh {
    /// Compares two meshes by their contents, as a figure that lies still is modelled anew for each frame.
    pub fn looks_like(&self, other: &Self) -> bool {
        (&self.positions, &self.normals, &self.triangles, &self.materials)
            == (&other.positions, &other.normals, &other.triangles, &other.materials)
    }

    pub fn corners(&self, triangle: usize) -> [Vec3; 3] {
        self.triangles[triangle].map(|index| self.positions[index as usize])
    }

    /// Returns the triangles whose corners pass `is_wanted`.
    pub fn part(&self, is_wanted: impl Fn([Vec3; 3]) -> bool) -> Mesh {
        let mut builder = MeshBuilder::default();
        for index in (0..self.triangles.len()).filter(|&index| is_wanted(self.corners(index))) {
            builder.material = self.materials[index];
            builder.triangle(
                self.triangles[index].map(|corner| (self.positions[corner as usize], self.normals[corner as usize])),
            );
        }
        builder.finish()
    }

    /// Returns the mesh with each point moved a little, and the normals as they were.
    pub fn bent(&self, bend: impl Fn(Vec3) -> Vec3) -> Mesh {
        let positions = self.positions.iter().map(|&point| bend(point)).collect();
        let (normals, triangles, materials) = (self.normals.clone(), self.triangles.clone(), self.materials.clone());
        MeshBuilder { positions, normals, triangles, materials, ..MeshBuilder::default() }.finish()
    }

    /// Returns whether the surface passes within `radius` of `point`, or closes round it.
    pub fn touches(&self, point: Vec3, radius: f32) -> bool {
        let tree = self.bvh.get_or_init(|| Bvh::new(self));
        // Faces are met only from the front. One that is met on the way back to the point is turned away from it.
        let leaves_by = |way: Vec3| {
            let limit = self.hit(&Ray::new(point, way), f32::MAX).unwrap_or(self.bounds.size().length() + 0.01) - 1e-3;
            tree.hit(&Ray::new(point + way * limit, -way), limit).is_some()
        };
        let is_enclosed = || [Vec3::X, Vec3::Y, Vec3::Z].into_iter().all(|axis| leaves_by(axis) && leaves_by(-axis));
        tree.is_near(point, radius) || self.bounds.distance_to(point) == 0.0 && is_enclosed()
    }

    /// Returns how far the ray goes before it first meets a face that is turned toward it, if before `limit`.
    pub fn hit(&self, ray: &Ray, limit: f32) -> Option<f32> {
        self.bvh.get_or_init(|| Bvh::new(self)).hit(ray, limit)
    }
}

#[derive(Default)]
pub(crate) struct MeshBuilder {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    materials: Vec<Material>,
    transform: Affine3A,
    material: Material,
    placements: usize,
}

impl MeshBuilder {
    /// Starts a new outlined part.
    pub fn part(&mut self, color: Color) -> &mut Self {
        self.material = Material { color, part: self.material.part.wrapping_add(1), ..Material::default() };
        self
    }

    /// Changes colour within the current part, so that no line is drawn.
    pub fn pattern(&mut self, color: Color) -> &mut Self {
        self.material = Material { color, part: self.material.part, ..Material::default() };
        self
    }

    /// Draws as a part of its own if `is_apart`, then goes on with the current one.
    pub fn alternate_part(&mut self, is_apart: bool, draw: impl FnOnce(&mut Self)) {
        let current = self.material;
        self.material.part ^= u16::from(is_apart) << 15;
        draw(self);
        self.material = current;
    }

    pub fn glowing(&mut self, glows: bool) -> &mut Self {
        self.material.glows = glows;
        self
    }

    pub fn unlined(&mut self, is_unlined: bool) -> &mut Self {
        self.material.is_unlined = is_unlined;
        self
    }

    /// Draws in the frame of `transform`, which may mirror.
    pub fn within(&mut self, transform: Affine3A, draw: impl FnOnce(&mut Self)) {
        let outer = self.transform;
        self.transform = outer * transform;
        self.placements += 1;
        draw(self);
        self.transform = outer;
    }

    /// Counts the triangles, or the parts that were placed if those are more.
    pub fn size(&self) -> usize {
        self.triangles.len().max(self.placements)
    }

    /// Adds a patch that is shaded smoothly across its own triangles.
    pub fn surface(&mut self, points: &[Vec3], triangles: impl IntoIterator<Item = [usize; 3]>) {
        let first = self.positions.len();
        let is_mirrored = self.transform.matrix3.determinant() < 0.0;
        self.positions.extend(points.iter().map(|&point| self.transform.transform_point3(point)));
        self.normals.resize(self.positions.len(), Vec3::ZERO);
        for [a, b, c] in triangles {
            let corners = if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|index| first + index);
            let [a, b, c] = corners.map(|index| self.positions[index]);
            let normal = (b - a).cross(c - a);
            if normal.length_squared() > 1e-18 {
                corners.iter().for_each(|&index| self.normals[index] += normal);
                self.triangles.push(corners.map(|index| index as u32));
                self.materials.push(self.material);
            }
        }
        self.normals[first..].iter_mut().for_each(|normal| *normal = normal.normalize_or(Vec3::Z));
    }

    /// Adds one triangle, from its corners and their normals. The builder's frame is not applied.
    pub fn triangle(&mut self, corners: [(Vec3, Vec3); 3]) {
        let first = self.positions.len() as u32;
        self.positions.extend(corners.map(|(point, _)| point));
        self.normals.extend(corners.map(|(_, normal)| normal.normalize_or(Vec3::Z)));
        self.triangles.push([first, first + 1, first + 2]);
        self.materials.push(self.material);
    }

    /// Adds a flat convex face, seen from the side where its corners run anticlockwise.
    pub fn face(&mut self, corners: &[Vec3]) {
        self.surface(corners, (2..corners.len()).map(|i| [0, i - 1, i]));
    }

    pub fn finish(self) -> Mesh {
        let Self { positions, normals, triangles, materials, .. } = self;
        let bounds = Bounds::around(positions.iter().copied());
        Mesh { positions, normals, triangles, materials, bounds, bvh: OnceLock::new() }
    }
}

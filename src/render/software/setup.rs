//! Projects, clips and culls a scene's triangles, and sorts them into tiles.

use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::raster::{HALO, INNER};
use crate::geometry::Paint;
use crate::scene::{Layer, Lens, Object, Scene, View};

/// A value that is linear across the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    pub per_x: f32,
    pub per_y: f32,
    /// At the origin of the triangle's frame.
    pub base: f32,
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        self.per_x * point.x + (self.per_y * point.y + self.base)
    }
}

/// What the rasteriser needs of a triangle. Its corners are in samples, and run clockwise on the screen.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub corners: [Vec2; 3],
    /// Where its planes are measured from: on the screen, so that they keep their precision there.
    pub origin: Vec2,
    /// Greater is nearer. Under a lens, the reciprocal of depth.
    pub nearness: Plane,
}

impl Shape {
    /// `None` for a back face or one that misses every sample of `size`.
    pub fn new(corners: [Vec2; 3], nearness: [f32; 3], size: Vec2) -> Option<Self> {
        let [a, b, c] = corners;
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let misses = max.cmplt(Vec2::ZERO).any()
            || min.cmpgt(size).any()
            || (min + 0.5).floor().cmpeq((max + 0.5).floor()).any();
        let mut shape = Self { corners, origin: a.clamp(Vec2::ZERO, size), nearness: Plane::default() };
        ((b - a).perp_dot(c - a) > 1e-4 && !misses).then(|| {
            shape.nearness = shape.plane(nearness);
            shape
        })
    }

    /// The plane through a value at each corner.
    pub fn plane(&self, values: [f32; 3]) -> Plane {
        let wide = |v: Vec2| [f64::from(v.x), f64::from(v.y)];
        let ([[ax, ay], [bx, by], [cx, cy]], [ox, oy]) = (self.corners.map(wide), wide(self.origin));
        let [at_a, at_b, at_c] = values.map(f64::from);
        let per_area = 1.0 / ((bx - ax) * (cy - ay) - (by - ay) * (cx - ax));
        let per_x = ((at_b - at_a) * (cy - ay) - (at_c - at_a) * (by - ay)) * per_area;
        let per_y = ((at_c - at_a) * (bx - ax) - (at_b - at_a) * (cx - ax)) * per_area;
        Plane { per_x: per_x as f32, per_y: per_y as f32, base: (at_a + per_x * (ox - ax) + per_y * (oy - ay)) as f32 }
    }

    pub fn extent(&self) -> (Vec2, Vec2) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Triangle {
    pub shape: Shape,
    /// In the eye's frame, at each corner.
    pub normals: [Vec3; 3],
    pub paint: Paint,
    pub object: u32,
    pub is_subject: bool,
    pub is_flat: bool,
}

pub(super) struct Triangles {
    all: Vec<Triangle>,
    bins: Vec<Vec<u32>>,
    pub columns: usize,
    pub size: [usize; 2],
}

impl Triangles {
    pub fn new(scene: &Scene, view: &View, size: [usize; 2]) -> Self {
        let screen = Vec2::new(size[0] as f32, size[1] as f32);
        let projector = view.lens.projector(screen.x / screen.y);
        let mut shown: Vec<(usize, &Object)> =
            scene.objects.iter().enumerate().filter(|(_, o)| view.shows(o) && projector.may_see(&o.bounds)).collect();
        // Near objects first, so that far ones fail the depth test without a write.
        shown.sort_by_cached_key(|(_, object)| object.bounds.distance_to(view.lens.position).to_bits());
        let by_object: Vec<_> = shown.par_iter().map(|&(index, object)| project(object, index, view, screen)).collect();
        let all = by_object.concat();
        let [columns, rows] = [0, 1].map(|axis| size[axis].div_ceil(INNER[axis]));
        let mut bins = vec![Vec::new(); columns * rows];
        for (id, triangle) in all.iter().enumerate() {
            let (min, max) = triangle.shape.extent();
            let tiles = |axis: usize, count: usize| {
                let tile = |sample: f32| (sample as usize / INNER[axis]).min(count - 1);
                tile(min[axis] - HALO as f32)..=tile(max[axis] + HALO as f32)
            };
            for row in tiles(1, rows) {
                tiles(0, columns).for_each(|column| bins[row * columns + column].push(id as u32));
            }
        }
        Self { all, bins, columns, size }
    }

    /// `None` for the backdrop.
    #[inline(always)]
    pub fn get(&self, id: u32) -> Option<&Triangle> {
        self.all.get(id as usize)
    }

    pub fn bin(&self, column: usize, row: usize) -> &[u32] {
        &self.bins[row * self.columns + column]
    }
}

fn project(object: &Object, index: usize, view: &View, screen: Vec2) -> Vec<Triangle> {
    let mesh = &object.mesh;
    let eye_from_mesh = view.lens.eye_from_set() * object.set_from_mesh;
    let turn_normal = eye_from_mesh.matrix3.inverse().transpose();
    let focal = screen.x / 2.0 / view.lens.spread(1.0).x;
    let on_screen = |eye: Vec3A| screen / 2.0 + Vec2::new(eye.x, -eye.y) * (focal / eye.z);
    let eyes: Vec<Vec3A> = mesh.positions.iter().map(|&point| eye_from_mesh.transform_point3a(point.into())).collect();
    let points: Vec<Vec2> = eyes.iter().map(|&eye| on_screen(eye)).collect();
    let normal = |corner: usize| (turn_normal * mesh.normals[corner]).normalize_or_zero();
    let is_subject = object.layer == Layer::Subject;
    let mut triangles = Vec::new();
    for (&[a, b, c], &paint) in mesh.triangles.iter().zip(&mesh.paints) {
        // The screen's Y runs down, so a front face is clockwise there once two corners are swapped.
        let corners = [a, c, b].map(|corner| corner as usize);
        let mut add = |shape: Shape, normals: [Vec3; 3]| {
            let is_flat = normals[0].dot(normals[1]).min(normals[0].dot(normals[2])) > 0.9999;
            triangles.push(Triangle { shape, normals, paint, object: index as u32, is_subject, is_flat });
        };
        if corners.iter().all(|&corner| eyes[corner].z >= Lens::NEAR) {
            if let Some(shape) = Shape::new(corners.map(|c| points[c]), corners.map(|c| 1.0 / eyes[c].z), screen) {
                add(shape, corners.map(normal));
            }
        } else if corners.iter().any(|&corner| eyes[corner].z >= Lens::NEAR) {
            let kept = clip_near(corners.map(|corner| (eyes[corner], normal(corner))));
            for fan in (2..kept.len()).map(|i| [kept[0], kept[i - 1], kept[i]]) {
                if let Some(shape) =
                    Shape::new(fan.map(|(eye, _)| on_screen(eye)), fan.map(|(eye, _)| 1.0 / eye.z), screen)
                {
                    add(shape, fan.map(|(_, normal)| normal));
                }
            }
        }
    }
    triangles
}

fn clip_near(corners: [(Vec3A, Vec3); 3]) -> Vec<(Vec3A, Vec3)> {
    let mut kept = Vec::with_capacity(4);
    for (here, next) in (0..3).map(|i| (corners[i], corners[(i + 1) % 3])) {
        let is_ahead = here.0.z >= Lens::NEAR;
        if is_ahead {
            kept.push(here);
        }
        if is_ahead != (next.0.z >= Lens::NEAR) {
            // Always from the kept corner, so that neighbours cut their shared edge at the very same point.
            let (inside, outside) = if is_ahead { (here, next) } else { (next, here) };
            let share = (inside.0.z - Lens::NEAR) / (inside.0.z - outside.0.z);
            kept.push((inside.0.lerp(outside.0, share), inside.1.lerp(outside.1, share)));
        }
    }
    kept
}

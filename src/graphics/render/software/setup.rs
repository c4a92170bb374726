//! Projects, clips and culls a scene's triangles, and sorts them into tiles.

use fearless_simd::{Level, Simd, dispatch};
use glam::{Mat3A, Vec2, Vec3, Vec3A};

use super::lanes::nearest;
use super::occlusion::OcclusionBuffer;
use super::raster::{Plane, Shape, may_cover};
use super::reuse::DirtyRegions;
use super::tile::{HALO, INNER, STRIP, halo_for};
use crate::base::geometry::Material;
use crate::graphics::render::look::Look;
use crate::graphics::scene::{Layer, Lens, Object, Scene, View};

/// A triangle with this id stands in for what is behind everything.
pub(super) const BACKDROP: u32 = 0;
/// With no perspective, nearness is this less the depth. Otherwise it is the reciprocal of the depth.
pub(super) const FAR: f32 = 500.0;

/// These flags lie above the colour in a triangle's material.
pub(super) const IS_SUBJECT: u32 = 1 << 24;
pub(super) const GLOWS: u32 = 1 << 25;
pub(super) const IS_FLOOR: u32 = 1 << 26;
pub(super) const IS_UNLINED: u32 = 1 << 27;
pub(super) const IS_FLAT: u32 = 1 << 28;
pub(super) const IS_BACKDROP: u32 = 1 << 29;

#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(super) struct Triangle {
    pub shape: Shape,
    /// This plane gives normal·light.
    pub lit: Plane,
    /// This plane is positive where the rim light falls.
    pub rim: Plane,
    pub material: u32,
    /// This hash is the same for triangles of one part, nearly of one colour, with no crease between them.
    pub surface: u32,
    pub object: u32,
    pub part: u16,
    /// The normal is in the mesh's frame.
    pub normal: Vec3,
}

#[derive(Default)]
pub(super) struct Triangles {
    pub all: Vec<Triangle>,
    /// A tile needs so many rows above and below its own.
    pub halo: usize,
    pub size: [usize; 2],
    /// Each column of tiles has a bin of triangles for each strip.
    bins: Vec<Vec<u32>>,
    strips: usize,
    /// These are one mesh's points on the screen, with their nearness, which is -1 behind the lens.
    points: Vec<Vec3A>,
}

/// Takes a point in the eye's frame to the screen, with its nearness.
#[inline(always)]
fn on_screen(look: &Look, eye: Vec3A) -> Vec3A {
    let (scale, nearness) = match look.projector.orthographic_depth {
        Some(depth) => (look.focal / depth, FAR - eye.z),
        None => (look.focal * (1.0 / eye.z), 1.0 / eye.z),
    };
    let nearness = if eye.z >= Lens::NEAR { nearness } else { -1.0 };
    Vec3A::new(look.centre.x + eye.x * scale, look.centre.y - eye.y * scale, nearness)
}

/// Returns the box on the screen round some points of the set, unless one is behind the lens.
pub(super) fn screen_box(look: &Look, points: [Vec3; 8]) -> Option<(Vec3A, Vec3A)> {
    let points = points.map(|point| on_screen(look, look.projector.eye_from_set.transform_point3a(point.into())));
    let (min, max) =
        points.iter().fold((Vec3A::MAX, Vec3A::MIN), |(min, max), &point| (min.min(point), max.max(point)));
    (min.z > 0.0).then_some((min, max))
}

impl Triangles {
    /// For a film, give what is `dirty`. Objects elsewhere are then left out, as are those that seem to be behind a
    /// wall or are smaller than a sample.
    pub fn set_up(&mut self, level: Level, scene: &Scene, view: &View, look: &Look, dirty: Option<&DirtyRegions>) {
        self.all.clear();
        self.all.push(Triangle { material: IS_BACKDROP | GLOWS, object: u32::MAX, ..Triangle::default() });
        let shown = (0..).zip(&scene.objects).filter(|(_, one)| view.shows(one) && look.projector.may_see(&one.bounds));
        let (mut shell, rest): (Vec<_>, Vec<_>) = shown.partition(|(_, object)| object.layer == Layer::Shell);
        // Near walls go first, so that whole blocks of far ones are found to be hidden.
        shell.sort_by_cached_key(|(_, object)| object.bounds.distance_to(view.lens.position).to_bits());
        for (index, object) in shell {
            dispatch!(level, simd => self.add(simd, object, index, look));
        }
        let mut walls = OcclusionBuffer::new(look.screen);
        dispatch!(level, simd => for triangle in &self.all[..if dirty.is_some() { self.all.len() } else { 0 }] {
            walls.add(simd, &triangle.shape);
        });
        let is_culled = |(min, max): (Vec3A, Vec3A)| (max - min).truncate().max_element() < 1.0 || walls.hide(min, max);
        for (index, object) in rest {
            let area = screen_box(look, object.bounds.corners());
            if dirty.is_none_or(|dirty| dirty.meets(area) && !area.is_some_and(is_culled)) {
                dispatch!(level, simd => self.add(simd, object, index, look));
            }
        }
        self.sort(look);
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, _: S, object: &Object, index: u32, look: &Look) {
        let (mesh, eye_from_mesh) = (&*object.mesh, look.projector.eye_from_set * object.set_from_mesh);
        let (shader, size) = (VertexShader::new(object, index, look), look.screen.extend(0.0).into());
        self.points.resize(mesh.positions.len(), Vec3A::ZERO);
        for (point, &position) in self.points.iter_mut().zip(&mesh.positions) {
            *point = on_screen(look, eye_from_mesh.transform_point3a(position.into()));
        }
        for (&[a, b, c], material) in mesh.triangles.iter().zip(&mesh.materials) {
            // The screen's Y runs down, so a front face is clockwise there once two corners are swapped.
            let [a, b, c] = [a as usize, c as usize, b as usize];
            let corners = [self.points[a], self.points[b], self.points[c]];
            if corners[0].min(corners[1]).min(corners[2]).z > 0.0 {
                if may_cover(corners, size) {
                    let normals = [mesh.normals[a], mesh.normals[b], mesh.normals[c]];
                    self.all.push(shader.triangle(Shape::new(corners, size), normals, *material));
                }
            } else if corners[0].max(corners[1]).max(corners[2]).z > 0.0 {
                let corner = |at: usize| (eye_from_mesh.transform_point3a(mesh.positions[at].into()), mesh.normals[at]);
                self.add_clipped([a, b, c].map(corner), &shader, *material);
            }
        }
    }

    /// Each corner is in the eye's frame, with its normal.
    #[inline(never)]
    fn add_clipped(&mut self, corners: [(Vec3A, Vec3); 3], shader: &VertexShader, material: Material) {
        let (mut kept, size) = (Vec::with_capacity(4), shader.look.screen.extend(0.0).into());
        for (here, next) in (0..3).map(|i| (corners[i], corners[(i + 1) % 3])) {
            let is_ahead = here.0.z >= Lens::NEAR;
            kept.extend(is_ahead.then_some(here));
            if is_ahead != (next.0.z >= Lens::NEAR) {
                // The cut is measured from the kept corner, so that neighbours cut their shared edge at the very same
                // point.
                let (inside, outside) = if is_ahead { (here, next) } else { (next, here) };
                let fraction = (inside.0.z - Lens::NEAR) / (inside.0.z - outside.0.z);
                kept.push((inside.0.lerp(outside.0, fraction).with_z(Lens::NEAR), inside.1.lerp(outside.1, fraction)));
            }
        }
        for fan in (2..kept.len()).map(|i| [kept[0], kept[i - 1], kept[i]]) {
            let corners = fan.map(|(eye, _)| on_screen(shader.look, eye));
            if may_cover(corners, size) {
                self.all.push(shader.triangle(Shape::new(corners, size), fan.map(|(_, normal)| normal), material));
            }
        }
    }

    fn sort(&mut self, look: &Look) {
        self.halo = halo_for(look);
        self.size = look.screen.as_usizevec2().to_array();
        self.strips = (self.size[1] + self.halo).div_ceil(STRIP);
        self.bins.resize_with(self.size[0].div_ceil(INNER[0]) * self.strips, Vec::new);
        self.bins.iter_mut().for_each(Vec::clear);
        let (margin, last, halo) = (Vec2::new(HALO as f32, 0.01), look.screen - 1.0, self.halo);
        let bin = |point: Vec2| {
            let sample = nearest(point.min(last).max(Vec2::ZERO));
            [sample.x as usize / INNER[0], (sample.y as usize + halo) / STRIP]
        };
        for (id, triangle) in self.all.iter().enumerate().skip(1) {
            let (min, max) = triangle.shape.extent();
            let (first, last) = (bin(min - margin), bin(max + margin - Vec2::Y));
            for column in first[0]..last[0] + 1 {
                for strip in first[1]..last[1] + 1 {
                    self.bins[column * self.strips + strip].push(id as u32);
                }
            }
        }
    }

    /// Returns the column and row of each tile.
    pub fn tiles(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let [columns, rows] = [0, 1].map(|axis| self.size[axis].div_ceil(INNER[axis]));
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [column, row]))
    }

    #[inline(always)]
    pub fn bin(&self, [column, row]: [usize; 2], strip: usize) -> &[u32] {
        &self.bins[column * self.strips + row * (INNER[1] / STRIP) + strip]
    }
}

/// Gives one object's triangles their colour and light.
struct VertexShader<'l> {
    look: &'l Look,
    /// Takes a normal to how much it faces the light, the rim light, and away from the lens.
    facings: Mat3A,
    up: Vec3,
    object: u32,
    is_subject: bool,
}

impl<'l> VertexShader<'l> {
    fn new(object: &Object, index: u32, look: &'l Look) -> Self {
        let [x, y, z] = [0, 1, 2].map(|axis| object.set_from_mesh.matrix3.col(axis).normalize_or_zero());
        let turn = Mat3A::from_cols(x, y, z);
        let facings = Mat3A::from_cols(look.light.into(), look.rim.into(), look.forward.into()).transpose() * turn;
        Self { look, facings, up: turn.row(2).into(), object: index, is_subject: object.layer == Layer::Subject }
    }

    #[inline(always)]
    fn lights(&self, normal: Vec3) -> Vec2 {
        let facings = self.facings * Vec3A::from(normal);
        Vec2::new(facings.x, (facings.y - 0.7).min(facings.z + 0.42))
    }

    /// Light is interpolated across the screen: curved surfaces have triangles too small for perspective to matter.
    #[inline(always)]
    fn triangle(&self, shape: Shape, [a, b, c]: [Vec3; 3], material: Material) -> Triangle {
        let (is_flat, level) = (a.dot(b).min(a.dot(c)) > 0.9999, |base: f32| Plane { base, ..Plane::default() });
        let [lit, rim] = match is_flat {
            true => [level(self.lights(a).x), level(-1.0)],
            false => shape.planes([self.lights(a), self.lights(b), self.lights(c)]),
        };
        let [red, green, blue] = self.look.color(material, self.is_subject).0;
        let is_floor = is_flat && !self.is_subject && !material.glows && a.dot(self.up) > 0.99;
        let flags = (IS_SUBJECT * u32::from(self.is_subject))
            | (GLOWS * u32::from(material.glows))
            | (IS_FLOOR * u32::from(is_floor))
            | (IS_UNLINED * u32::from(material.is_unlined))
            | (IS_FLAT * u32::from(is_flat));
        let facet = if is_flat { (a.dot(Vec3::new(7.0, 49.0, 343.0)) + 12_582_912.0).to_bits() } else { 0 };
        let (material, part) = (u32::from_le_bytes([red, green, blue, 0]) | flags, material.part);
        let surface = ((self.object + 1) << 16 | u32::from(part))
            ^ facet.wrapping_mul(0x9e37_79b1)
            ^ (material & 0xf0_f0f0).wrapping_mul(0x85eb_ca6b);
        Triangle { shape, lit, rim, material, surface, object: self.object, part, normal: a }
    }
}

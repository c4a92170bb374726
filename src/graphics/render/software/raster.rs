//! Finds the samples that a triangle covers.

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::{Vec2, Vec3A};

use super::lanes::{Floats, LANES, lane_numbers, nearest};

/// A plane is a value that is linear across the screen.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plane {
    pub per_x: f32,
    pub per_y: f32,
    /// This is the value at the triangle's origin.
    pub base: f32,
}

impl Plane {
    #[inline(always)]
    pub fn at(&self, point: Vec2) -> f32 {
        self.per_x * point.x + (self.per_y * point.y + self.base)
    }
}

/// A shape is what the rasteriser needs of a triangle. Its corners are in samples, and run clockwise on the screen.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    pub corners: [Vec2; 3],
    /// Planes are measured from this point, which lies on the screen so that they keep their precision there.
    pub origin: Vec2,
    /// Nearness is a reversed depth: the greater it is, the nearer the point.
    pub nearness: Plane,
}

/// Returns whether a triangle faces the front and may cover a sample of `size`. Each corner has its nearness as Z.
#[inline(always)]
pub(super) fn may_cover([a, b, c]: [Vec3A; 3], size: Vec3A) -> bool {
    /// Adding this rounds to a whole number.
    const ROUNDING: f32 = 12_582_912.0;
    let (min, max) = (a.min(b).min(c).max(Vec3A::ZERO), a.max(b).max(c).min(size));
    let is_front = (b - a).truncate().perp_dot((c - a).truncate()) > 1e-4;
    is_front & ((min + ROUNDING).cmplt(max + ROUNDING).bitmask() & 3 == 3)
}

impl Shape {
    #[inline(always)]
    pub fn new([a, b, c]: [Vec3A; 3], size: Vec3A) -> Self {
        let origin = a.max(Vec3A::ZERO).min(size).truncate();
        let from_a = |corner: Vec3A| corner.as_dvec3() - a.as_dvec3();
        let normal = from_a(b).cross(from_a(c));
        let slopes = normal.truncate() * (-1.0 / normal.z);
        let base = f64::from(a.z) + slopes.dot(origin.as_dvec2() - a.truncate().as_dvec2());
        let nearness = Plane { per_x: slopes.x as f32, per_y: slopes.y as f32, base: base as f32 };
        Self { corners: [a.truncate(), b.truncate(), c.truncate()], origin, nearness }
    }

    /// Returns two planes, which go through the two values that each corner is given.
    #[inline(always)]
    pub fn planes(&self, [at_a, at_b, at_c]: [Vec2; 3]) -> [Plane; 2] {
        let [a, b, c] = self.corners;
        let (to_b, to_c, offset) = (b - a, c - a, self.origin - a);
        let per_area = 1.0 / to_b.perp_dot(to_c);
        let per_x = ((at_b - at_a) * to_c.y - (at_c - at_a) * to_b.y) * per_area;
        let per_y = ((at_c - at_a) * to_b.x - (at_b - at_a) * to_c.x) * per_area;
        let base = at_a + per_x * offset.x + per_y * offset.y;
        [Plane { per_x: per_x.x, per_y: per_y.x, base: base.x }, Plane { per_x: per_x.y, per_y: per_y.y, base: base.y }]
    }

    #[inline(always)]
    pub fn extent(&self) -> (Vec2, Vec2) {
        let [a, b, c] = self.corners;
        (a.min(b).min(c), a.max(b).max(c))
    }

    /// Returns the three edge functions, which are positive inside: how they grow across and down, and their values at
    /// `origin`. Neighbours get exactly opposite values, so no sample falls between them.
    #[inline(always)]
    pub fn edges(&self, origin: Vec2) -> [Vec3A; 3] {
        let [a, b, c] = self.corners;
        let (x, y) = (Vec3A::new(a.x, b.x, c.x) - origin.x, Vec3A::new(a.y, b.y, c.y) - origin.y);
        let (next_x, next_y) = (glam::Vec3Swizzles::yzx(x), glam::Vec3Swizzles::yzx(y));
        [y - next_y, next_x - x, x * next_y - y * next_x]
    }
}

/// A target takes the samples that a triangle covers.
pub(super) trait Target {
    /// Takes the vector that starts at sample `at`.
    fn put<S: Simd>(&mut self, simd: S, at: usize, inside: mask32x16<S>, nearness: Floats<S>);
}

/// Draws a triangle into a patch of `size` samples at `corner`, whose width is a multiple of the lanes.
#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, shape: &Shape, corner: Vec2, size: [usize; 2], target: &mut impl Target) {
    let ((min, max), whole) = (shape.extent(), Vec2::new(size[0] as f32, size[1] as f32));
    let within = |point: Vec2| nearest((point - corner).max(Vec2::ZERO).min(whole));
    let (min, max, origin) = (within(min - 0.01), within(max + 0.01), corner + 0.5);
    let [across, down, base] = shape.edges(origin);
    let depth = Plane { base: shape.nearness.at(origin - shape.origin), ..shape.nearness };
    let is_wide = size[1] > LANES && max.x > min.x + 3 * LANES as i32;
    for y in min.y..max.y {
        let starts = down * y as f32 + base;
        let (mut from, mut to) = (min.x, max.x);
        if is_wide {
            let crossings = -starts / across;
            from =
                from.max(Vec3A::select(across.cmpgt(Vec3A::ZERO), crossings - 1.0, Vec3A::ZERO).max_element() as i32);
            to = to.min(Vec3A::select(across.cmplt(Vec3A::ZERO), crossings + 2.0, Vec3A::MAX).min_element() as i32);
        }
        let row_depth = depth.per_y * y as f32 + depth.base;
        let mut x = from & -(LANES as i32);
        while x < to {
            let xs = lane_numbers(simd) + x as f32;
            let least = (xs * across.x + starts.x).min(xs * across.y + starts.y).min(xs * across.z + starts.z);
            target.put(simd, y as usize * size[0] + x as usize, least.simd_ge(0.0), xs * depth.per_x + row_depth);
            x += LANES as i32;
        }
    }
}

//! A coarse picture of the walls, which shows what is in other rooms and need not be drawn.

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::{Vec2, Vec3A};

use super::lanes::{Floats, LANES, floats};
use super::raster::{Plane, Shape, Target, fill};

/// A cell has so many samples each way. What shows only through a narrower slit may be lost.
const CELL: f32 = 8.0;
/// Smaller triangles than so many samples hide too little to be worth drawing.
const MIN_AREA: f32 = 2000.0;

pub(super) struct OcclusionBuffer {
    nearness: Vec<f32>,
    size: [usize; 2],
}

impl Target for OcclusionBuffer {
    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, at: usize, inside: mask32x16<S>, nearness: Floats<S>) {
        let old = floats(simd, &self.nearness, at);
        inside.select(old.max(nearness), old).store_slice(&mut self.nearness[at..at + LANES]);
    }
}

impl OcclusionBuffer {
    pub fn new(screen: Vec2) -> Self {
        let size = [((screen.x / CELL) as usize + 1).next_multiple_of(LANES), (screen.y / CELL) as usize + 1];
        Self { nearness: vec![0.0; size[0] * size[1]], size }
    }

    #[inline(always)]
    pub fn add<S: Simd>(&mut self, simd: S, &Shape { corners: [a, b, c], origin, nearness }: &Shape) {
        if (b - a).perp_dot(c - a) > 2.0 * MIN_AREA {
            let nearness = Plane { per_x: nearness.per_x * CELL, per_y: nearness.per_y * CELL, ..nearness };
            let shape = Shape { corners: [a / CELL, b / CELL, c / CELL], origin: origin / CELL, nearness };
            fill(simd, &shape, Vec2::ZERO, self.size, self);
        }
    }

    /// Returns whether all of a box on the screen is hidden. Z is nearness.
    pub fn hide(&self, min: Vec3A, max: Vec3A) -> bool {
        let cells = |axis: usize| {
            let cell = |sample: f32| ((sample / CELL) as usize).min(self.size[axis] - 1);
            cell(min[axis] - CELL)..=cell(max[axis] + CELL)
        };
        cells(1).all(|row| self.nearness[row * self.size[0]..][cells(0)].iter().all(|&wall| wall > max.z))
    }
}

//! Finds the nearest triangle at each sample of a tile.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};
use glam::Vec2;

use super::setup::{Plane, Shape, Triangles};

pub(super) const LANES: usize = 8;
/// Samples drawn beyond each side of a tile, because outlines reach in from there.
pub(super) const HALO: usize = 8;
/// The samples that a tile contributes to the picture.
pub(super) const INNER: [usize; 2] = [256, 80];
pub(super) const OUTER: [usize; 2] = [INNER[0] + 2 * HALO, INNER[1] + 2 * HALO];
pub(super) const BACKDROP: u32 = u32::MAX;

pub(super) struct Tile {
    /// Where its first sample lies on the screen.
    pub corner: Vec2,
    pub nearness: Vec<f32>,
    pub ids: Vec<u32>,
    pub channels: [Vec<f32>; 3],
    pub ink: Vec<f32>,
}

impl Tile {
    pub fn new() -> Self {
        // A vector may start at any sample, so there is room for one more at the end.
        let samples = OUTER[0] * OUTER[1] + 2 * LANES;
        let zeros = || vec![0.0; samples];
        Self {
            corner: Vec2::ZERO,
            nearness: zeros(),
            ids: vec![0; samples],
            channels: [zeros(), zeros(), zeros()],
            ink: zeros(),
        }
    }

    #[inline(always)]
    pub fn index(x: usize, y: usize) -> usize {
        y * OUTER[0] + x
    }

    /// The middle of a sample, on the screen.
    #[inline(always)]
    pub fn point(&self, x: usize, y: usize) -> Vec2 {
        self.corner + Vec2::new(x as f32 + 0.5, y as f32 + 0.5)
    }

    #[inline(always)]
    pub fn rasterise<S: Simd>(&mut self, simd: S, triangles: &Triangles, column: usize, row: usize) {
        self.corner = Vec2::new((column * INNER[0]) as f32, (row * INNER[1]) as f32) - HALO as f32;
        self.nearness.fill(0.0);
        self.ids.fill(BACKDROP);
        for &id in triangles.bin(column, row) {
            if let Some(triangle) = triangles.get(id) {
                fill(simd, &triangle.shape, self.corner, OUTER, &mut self.nearness, Some((&mut self.ids, id)));
            }
        }
    }
}

/// 0, 1, 2 … across the lanes.
#[inline(always)]
pub(super) fn lane_numbers<S: Simd>(simd: S) -> f32x8<S> {
    f32x8::from_slice(simd, &[0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0])
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, values: &[f32], at: usize) -> f32x8<S> {
    f32x8::from_slice(simd, &values[at..at + LANES])
}

#[inline(always)]
pub(super) fn store<S: Simd>(vector: f32x8<S>, values: &mut [f32], at: usize) {
    vector.store_slice(&mut values[at..at + LANES]);
}

/// Positive inside, measured from `origin`. Neighbours get exactly opposite values, so no sample falls between them.
#[inline(always)]
pub(super) fn edge(from: Vec2, to: Vec2, origin: Vec2) -> Plane {
    let (ax, ay) = (f64::from(from.x) - f64::from(origin.x), f64::from(from.y) - f64::from(origin.y));
    let (bx, by) = (f64::from(to.x) - f64::from(origin.x), f64::from(to.y) - f64::from(origin.y));
    Plane { per_x: from.y - to.y, per_y: to.x - from.x, base: (ax * by - ay * bx) as f32 }
}

/// Draws a triangle into a patch of `size` samples at `corner`, whose width is a multiple of the lanes.
#[inline(always)]
pub(super) fn fill<S: Simd>(
    simd: S,
    shape: &Shape,
    corner: Vec2,
    size: [usize; 2],
    nearness: &mut [f32],
    mut ids: Option<(&mut [u32], u32)>,
) {
    let (min, max) = shape.extent();
    let (min, max) = (min - corner + 0.5, max - corner + 0.5);
    let (left, right) = (min.x as usize, (max.x as usize).min(size[0]));
    let origin = corner + 0.5;
    let [a, b, c] = shape.corners;
    let edges = [edge(a, b, origin), edge(b, c, origin), edge(c, a, origin)];
    let depth = Plane { base: shape.nearness.at(origin - shape.origin), ..shape.nearness };
    let is_wide = right > left + 4 * LANES;
    for y in min.y as usize..(max.y as usize).min(size[1]) {
        let row = y as f32;
        let starts =
            [edges[0].at(Vec2::new(0.0, row)), edges[1].at(Vec2::new(0.0, row)), edges[2].at(Vec2::new(0.0, row))];
        let (mut from, mut to) = (left, right);
        if is_wide {
            for (edge, start) in edges.iter().zip(starts) {
                if edge.per_x > 0.0 {
                    from = from.max((-start / edge.per_x - 1.0) as usize);
                } else if edge.per_x < 0.0 {
                    to = to.min((-start / edge.per_x + 2.0) as usize);
                }
            }
        }
        let row_depth = depth.at(Vec2::new(0.0, row));
        let mut x = from / LANES * LANES;
        while x < to {
            let at = y * size[0] + x;
            let xs = lane_numbers(simd) + x as f32;
            let inside = (xs * edges[0].per_x + starts[0])
                .min(xs * edges[1].per_x + starts[1])
                .min(xs * edges[2].per_x + starts[2])
                .simd_ge(0.0);
            let (new, old) = (xs * depth.per_x + row_depth, load(simd, nearness, at));
            let wins = inside & new.simd_gt(old);
            store(wins.select(new, old), nearness, at);
            if let Some((ids, id)) = &mut ids {
                let ids = &mut ids[at..at + LANES];
                wins.select(u32x8::splat(simd, *id), u32x8::from_slice(simd, ids)).store_slice(ids);
            }
            x += LANES;
        }
    }
}

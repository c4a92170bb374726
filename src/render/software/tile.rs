//! One tile's samples, and the nearest triangle at each. It is drawn in strips, each a row of blocks.

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::{Vec2, Vec3A};

use super::lanes::{Aligned, Floats, LANES, Words, floats, lane_numbers, words};
use super::raster::{Plane, Shape, Target, fill};
use super::setup::{BACKDROP, Triangles};

/// Samples drawn beyond the left and right of a tile, because outlines reach in from there. It is also the most that
/// are drawn above and below.
pub(super) const HALO: usize = 8;
/// A block is a vector wide, and a strip has a block for each lane.
pub(super) const WIDTH: usize = LANES * LANES;
/// The rows of a strip, which fits the fastest cache.
pub(super) const STRIP: usize = 8;
/// The samples that a tile contributes to the picture.
pub(super) const INNER: [usize; 2] = [WIDTH - 2 * HALO, 15 * STRIP];
const SAMPLES: usize = WIDTH * (INNER[1] + 2 * HALO);

pub(super) struct Tile {
    /// Its column and row.
    pub place: [usize; 2],
    /// Where its first sample lies on the screen.
    pub corner: Vec2,
    /// The rows that it has above and below its inner ones.
    pub halo: usize,
    /// These two are fewer at the edges of the screen.
    pub blocks: usize,
    pub strips: usize,
    pub nearness: Aligned<f32>,
    pub ids: Aligned<u32>,
    /// RGB, and then sharpness.
    pub colors: Aligned<u32>,
    /// From 0 to 255.
    pub ink: Aligned<u8>,
    /// The boxes of the shadow map that its blocks lie in.
    pub footprints: Vec<[Vec3A; 2]>,
}

impl Default for Tile {
    fn default() -> Self {
        let (nearness, ids, colors) = (Aligned::new(SAMPLES), Aligned::new(SAMPLES), Aligned::new(SAMPLES));
        let ink = Aligned::new(SAMPLES);
        Self {
            place: [0; 2],
            corner: Vec2::ZERO,
            halo: HALO,
            blocks: 0,
            strips: 0,
            nearness,
            ids,
            colors,
            ink,
            footprints: Vec::new(),
        }
    }
}

struct Strip<'t> {
    nearness: &'t mut [f32; STRIP * WIDTH],
    ids: &'t mut [u32; STRIP * WIDTH],
    id: u32,
}

impl Target for Strip<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, at: usize, inside: mask32x16<S>, nearness: Floats<S>) {
        // This changes nothing, but shows the compiler that it is in bounds.
        let at = at & (STRIP * WIDTH - LANES);
        let old = floats(simd, self.nearness, at);
        let wins = inside & nearness.simd_gt(old);
        wins.select(nearness, old).store_slice(&mut self.nearness[at..at + LANES]);
        wins.select(Words::splat(simd, self.id), words(simd, self.ids, at)).store_slice(&mut self.ids[at..at + LANES]);
    }
}

impl Strip<'_> {
    /// Tests all blocks at once, and draws only those that the triangle touches and may show in. Nothing in a block is
    /// farther than its lane of `farthest`.
    #[inline(always)]
    fn fill_blocks<S: Simd>(&mut self, simd: S, shape: &Shape, corner: Vec2, blocks: usize, farthest: &mut Floats<S>) {
        let ([across, down, base], (min, max)) = (shape.edges(corner + 0.5), shape.extent());
        let depth = Plane { base: shape.nearness.at(corner + 0.5 - shape.origin), ..shape.nearness };
        // These reach half a sample beyond a block, which is more than any rounding.
        let (middles, half) = (lane_numbers(simd) * LANES as f32 + 7.5, Vec2::new(8.0, STRIP as f32 / 2.0));
        let (level, slack) = (down * (half.y - 0.5) + base, across.abs() * half.x + down.abs() * half.y);
        let edges = [middles * across.x + level.x, middles * across.y + level.y, middles * across.z + level.z];
        let nearness = middles * depth.per_x + (depth.per_y * (half.y - 0.5) + depth.base);
        let range = depth.per_x.abs() * half.x + depth.per_y.abs() * half.y;
        let touched = least(edges, slack).simd_ge(0.0)
            & middles.simd_gt(min.x - corner.x - 8.5)
            & middles.simd_lt(max.x - corner.x + 7.5)
            & (nearness + range).simd_ge(*farthest);
        let covered = least(edges, -slack).simd_gt(0.0);
        *farthest = covered.select(farthest.max(nearness - range), *farthest);
        let (mut left, covered) = (touched.to_bitmask() & ((1 << blocks) - 1), covered.to_bitmask());
        while left != 0 {
            let block = left.trailing_zeros() as usize;
            left &= left - 1;
            let xs = lane_numbers(simd) + (block * LANES) as i32 as f32;
            let (edges, nearness) = ([xs * across.x, xs * across.y, xs * across.z], xs * depth.per_x);
            if covered >> block & 1 == 1 {
                for y in 0..STRIP {
                    let nearness = nearness + (depth.per_y * y as f32 + depth.base);
                    self.put(simd, y * WIDTH + block * LANES, mask32x16::splat(simd, true), nearness);
                }
            } else {
                for y in 0..STRIP {
                    let inside = least(edges, down * y as f32 + base).simd_ge(0.0);
                    self.put(simd, y * WIDTH + block * LANES, inside, nearness + (depth.per_y * y as f32 + depth.base));
                }
            }
        }
    }
}

#[inline(always)]
fn least<S: Simd>([a, b, c]: [Floats<S>; 3], added: Vec3A) -> Floats<S> {
    (a + added.x).min(b + added.y).min(c + added.z)
}

impl Tile {
    pub fn start(&mut self, triangles: &Triangles, place: [usize; 2]) {
        let ([left, top], [width, height]) = ([place[0] * INNER[0], place[1] * INNER[1]], triangles.size);
        self.footprints.clear();
        (self.place, self.halo) = (place, triangles.halo);
        self.corner = Vec2::new(left as f32 - HALO as f32, top as f32 - self.halo as f32);
        self.blocks = (width - left + HALO).div_ceil(LANES).min(LANES);
        self.strips = (height - top + self.halo).min(INNER[1] + 2 * self.halo).div_ceil(STRIP);
    }

    pub fn inner_ids(&self, y: usize) -> &[u32] {
        &self.ids[(self.halo + y) * WIDTH + HALO..][..INNER[0]]
    }

    #[inline(always)]
    pub fn rasterise<S: Simd>(&mut self, simd: S, triangles: &Triangles, strip: usize) {
        let (nearness, ids) = (&mut self.nearness.as_chunks_mut().0[strip], &mut self.ids.as_chunks_mut().0[strip]);
        nearness.fill(0.0);
        ids.fill(BACKDROP);
        let (mut target, mut farthest) = (Strip { nearness, ids, id: BACKDROP }, Floats::splat(simd, 0.0));
        let corner = self.corner + Vec2::Y * (strip * STRIP) as f32;
        for &id in triangles.bin(self.place, strip) {
            let shape = &triangles.all[id as usize].shape;
            let (min, max) = shape.extent();
            target.id = id;
            if max.x - min.x > LANES as f32 || max.y - min.y > 2.0 * STRIP as f32 {
                target.fill_blocks(simd, shape, corner, self.blocks, &mut farthest);
            } else {
                fill(simd, shape, corner, [WIDTH, STRIP], &mut target);
            }
        }
    }
}

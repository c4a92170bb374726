//! One tile's samples, and the nearest triangle at each. It is drawn in strips, each a row of blocks.

use std::ops::Range;

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::{USizeVec2, Vec2, Vec3A};

use super::lanes::{Aligned, Floats, LANES, Words, floats, lane_numbers, words};
use super::raster::{Plane, Shape, Target, fill};
use super::setup::{BACKDROP, Triangles};
use crate::base::geometry::Rect;
use crate::graphics::render::look::Look;

/// So many samples are drawn beyond the left and right of a tile, because outlines reach in from there. No more than
/// that are drawn above and below.
pub(super) const HALO: usize = 8;
/// A block is a vector wide, and a strip has a block for each lane.
pub(super) const WIDTH: usize = LANES * LANES;
/// A strip has so many rows, which fits the fastest cache.
pub(super) const STRIP: usize = 8;
/// A tile contributes so many samples to the picture, across and down.
pub(super) const INNER: [usize; 2] = [WIDTH - 2 * HALO, 15 * STRIP];
const SAMPLES: usize = WIDTH * (INNER[1] + 2 * HALO);

/// Returns the rows that a tile needs above and below its own.
pub(super) fn halo_for(look: &Look) -> usize {
    (look.widest_radius() as usize + 2).next_multiple_of(STRIP / 2).min(HALO)
}

/// A block's footprint is the box of the shadow map that it lies in. A tile's footprints are listed strip by strip.
pub(super) type Footprints = Vec<[Vec3A; 2]>;

/// Returns the footprints of a tile that has not been drawn, on which no shadow falls.
pub(super) fn no_footprints() -> Footprints {
    vec![[Vec3A::MAX; 2]; SAMPLES / (LANES * STRIP)]
}

/// A patch is some of a tile's inner samples: from the `first` column and row of blocks, up to the `end` ones.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub first: USizeVec2,
    pub end: USizeVec2,
}

impl Patch {
    pub const WHOLE: Self = Self { first: USizeVec2::ZERO, end: USizeVec2::new(INNER[0] / LANES, INNER[1] / STRIP) };

    /// Returns the smallest patch that covers all inner samples of `area`, if it has any.
    pub fn round(area: Rect) -> Option<Self> {
        let (block, most) = (Vec2::new(LANES as f32, STRIP as f32), Self::WHOLE.end.as_vec2());
        // Most tiles lie elsewhere, and rounding is dear.
        if area.max.cmple(Vec2::ZERO).any() || area.min.cmpge(most * block).any() {
            return None;
        }
        let [first, end] = [(area.min / block).floor(), (area.max / block).ceil()]
            .map(|at| at.max(Vec2::ZERO).min(most).as_usizevec2());
        first.cmplt(end).all().then_some(Self { first, end })
    }

    pub fn with(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), end: self.end.max(other.end) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.first.max(other.first).cmplt(self.end.min(other.end)).all()
    }
}

pub(super) struct Tile {
    /// The place is the tile's column and row.
    pub place: [usize; 2],
    /// The tile's first sample lies here on the screen.
    pub corner: Vec2,
    /// The tile has so many rows above and below its inner ones.
    pub halo: usize,
    /// Only this patch of the tile is wanted.
    pub patch: Patch,
    /// The blocks and strips that are drawn reach a halo beyond the patch, and end with the screen.
    pub blocks: Range<usize>,
    pub strips: Range<usize>,
    pub nearness: Aligned<f32>,
    pub ids: Aligned<u32>,
    /// A colour's bytes are red, green, blue and sharpness.
    pub colors: Aligned<u32>,
    /// The cover of ink runs from 0 to 255.
    pub ink: Aligned<u8>,
}

impl Default for Tile {
    fn default() -> Self {
        let (nearness, ids, colors) = (Aligned::new(SAMPLES), Aligned::new(SAMPLES), Aligned::new(SAMPLES));
        let ink = Aligned::new(SAMPLES);
        Self {
            place: [0; 2],
            corner: Vec2::ZERO,
            halo: HALO,
            patch: Patch::WHOLE,
            blocks: 0..0,
            strips: 0..0,
            nearness,
            ids,
            colors,
            ink,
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
    /// Tests all blocks at once, and draws only those that have a bit in `blocks`, and that the triangle touches and may
    /// show in. Nothing in a block is farther than its lane of `farthest`.
    #[inline(always)]
    fn fill_blocks<S: Simd>(&mut self, simd: S, shape: &Shape, corner: Vec2, blocks: u64, farthest: &mut Floats<S>) {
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
        let (mut left, covered) = (touched.to_bitmask() & blocks, covered.to_bitmask());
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
    pub fn start(&mut self, triangles: &Triangles, place: [usize; 2], patch: Patch) {
        let ([left, top], [width, height]) = ([place[0] * INNER[0], place[1] * INNER[1]], triangles.size);
        (self.place, self.halo, self.patch) = (place, triangles.halo, patch);
        self.corner = Vec2::new(left as f32 - HALO as f32, top as f32 - self.halo as f32);
        self.blocks = patch.first.x..(width - left + HALO).div_ceil(LANES).min(patch.end.x + 1);
        self.strips =
            patch.first.y..(height - top + self.halo).min(patch.end.y * STRIP + 2 * self.halo).div_ceil(STRIP);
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
        let [left, right] = [self.blocks.start, self.blocks.end].map(|block| corner.x + (block * LANES) as f32);
        let blocks = ((1 << self.blocks.end) - 1) & !((1 << self.blocks.start) - 1);
        for &id in triangles.bin(self.place, strip) {
            let shape = &triangles.all[id as usize].shape;
            let (min, max) = shape.extent();
            if max.x < left || min.x > right {
                continue;
            }
            target.id = id;
            if max.x - min.x > LANES as f32 || max.y - min.y > 2.0 * STRIP as f32 {
                target.fill_blocks(simd, shape, corner, blocks, &mut farthest);
            } else {
                fill(simd, shape, corner, [WIDTH, STRIP], &mut target);
            }
        }
    }
}

//! One tile's samples, and the nearest triangle at each.

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::Vec2;

use super::lanes::{Aligned, Floats, LANES, Words, floats, words};
use super::raster::{Target, fill};
use super::setup::{BACKDROP, Triangles};

/// Samples drawn beyond the left and right of a tile, because outlines reach in from there. It is also the most that
/// are drawn above and below.
pub(super) const HALO: usize = 8;
/// The samples that a tile contributes to the picture.
pub(super) const INNER: [usize; 2] = [320, 72];
pub(super) const WIDTH: usize = INNER[0] + 2 * HALO;
const SAMPLES: usize = WIDTH * (INNER[1] + 2 * HALO);

pub(super) struct Tile {
    /// Its column and row.
    pub place: [usize; 2],
    /// Where its first sample lies on the screen.
    pub corner: Vec2,
    /// The rows that it has above and below its inner ones.
    pub halo: usize,
    pub nearness: Aligned<f32>,
    pub ids: Aligned<u32>,
    /// As in [`Triangle`](super::setup::Triangle).
    pub surfaces: Aligned<u32>,
    /// RGB, and then sharpness.
    pub colors: Aligned<u32>,
    pub ink: Aligned<f32>,
}

impl Default for Tile {
    fn default() -> Self {
        Self {
            place: [0; 2],
            corner: Vec2::ZERO,
            halo: HALO,
            nearness: Aligned::new(SAMPLES),
            ids: Aligned::new(SAMPLES),
            surfaces: Aligned::new(SAMPLES),
            colors: Aligned::new(SAMPLES),
            ink: Aligned::new(SAMPLES),
        }
    }
}

struct Nearest<'t> {
    nearness: &'t mut [f32],
    ids: &'t mut [u32],
    id: u32,
}

impl Target for Nearest<'_> {
    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, at: usize, inside: mask32x16<S>, nearness: Floats<S>) {
        let old = floats(simd, self.nearness, at);
        let wins = inside & nearness.simd_gt(old);
        wins.select(nearness, old).store_slice(&mut self.nearness[at..at + LANES]);
        wins.select(Words::splat(simd, self.id), words(simd, self.ids, at)).store_slice(&mut self.ids[at..at + LANES]);
    }
}

impl Tile {
    pub fn rows(&self) -> usize {
        INNER[1] + 2 * self.halo
    }

    pub fn inner_ids(&self, y: usize) -> &[u32] {
        &self.ids[(self.halo + y) * WIDTH + HALO..][..INNER[0]]
    }

    #[inline(always)]
    pub fn rasterise<S: Simd>(&mut self, simd: S, triangles: &Triangles, place: [usize; 2]) {
        (self.place, self.halo) = (place, triangles.halo);
        self.corner = Vec2::new((place[0] * INNER[0]) as f32 - HALO as f32, (place[1] * INNER[1]) as f32 - self.halo as f32);
        let size = [WIDTH, self.rows()];
        let mut target = Nearest { nearness: &mut self.nearness[..SAMPLES], ids: &mut self.ids[..SAMPLES], id: BACKDROP };
        target.nearness[..size[0] * size[1]].fill(0.0);
        target.ids[..size[0] * size[1]].fill(BACKDROP);
        for &id in triangles.bin(place) {
            target.id = id;
            fill(simd, &triangles.all[id as usize].shape, self.corner, size, &mut target);
        }
    }
}

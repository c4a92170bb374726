//! Lays a tile's ink over its colours, and averages its samples into pixels.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};

use super::raster::{HALO, INNER, LANES, Tile, load};
use crate::geometry::Color;

/// Writes into `band`, whose rows are `width` pixels, from pixel `left`. `scale` is 1 or 2 samples each way.
#[inline(always)]
pub(super) fn write_pixels<S: Simd>(simd: S, tile: &Tile, scale: usize, band: &mut [u8], width: usize, left: usize) {
    let right = width.min(left + INNER[0] / scale);
    for (y, line) in band.chunks_mut(width * 4).enumerate() {
        for (step, pixels) in line[left * 4..right * 4].chunks_mut(LANES * 4).enumerate() {
            let at = Tile::index(HALO + step * LANES * scale, HALO + y * scale);
            let mut packed = i32x8::splat(simd, 0xff << 24);
            for channel in 0..3 {
                let mut value = inked(simd, tile, channel, at);
                if scale == 2 {
                    let below = at + Tile::index(0, 1);
                    let first = value + inked(simd, tile, channel, below);
                    let second = inked(simd, tile, channel, at + LANES) + inked(simd, tile, channel, below + LANES);
                    value = (first.unzip_low(second) + first.unzip_high(second)) * 0.25;
                }
                packed |= (value + 0.5).max(0.0).min(255.0).to_int::<i32x8<S>>() << (8 * channel as u32);
            }
            for (pixel, value) in pixels.as_chunks_mut::<4>().0.iter_mut().zip(packed.as_slice()) {
                *pixel = value.to_le_bytes();
            }
        }
    }
}

#[inline(always)]
fn inked<S: Simd>(simd: S, tile: &Tile, channel: usize, at: usize) -> f32x8<S> {
    let color = load(simd, &tile.channels[channel], at);
    color - (color - f32::from(Color::INK.0[channel])) * load(simd, &tile.ink, at)
}

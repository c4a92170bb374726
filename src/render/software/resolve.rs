//! Lays a tile's ink over its colours, and averages its samples into pixels.

use fearless_simd::{Simd, prelude::*};

use super::lanes::{Floats, LANES, as_byte, byte, floats, words};
use super::tile::{HALO, INNER, Tile, WIDTH};
use crate::geometry::Color;
use crate::render::Frame;

/// `scale` is 1 or 2 samples each way.
#[inline(always)]
pub(super) fn write_pixels<S: Simd>(simd: S, tile: &Tile, scale: usize, frame: &mut Frame) {
    let (width, [left, top]) = (frame.size[0], [tile.place[0] * INNER[0] / scale, tile.place[1] * INNER[1] / scale]);
    let right = width.min(left + INNER[0] / scale);
    for (y, line) in frame.rgba.chunks_mut(width * 4).skip(top).take(INNER[1] / scale).enumerate() {
        for (step, pixels) in line[left * 4..right * 4].chunks_mut(LANES * 4).enumerate() {
            let at = (tile.halo + y * scale) * WIDTH + HALO + step * LANES * scale;
            let mut packed = words(simd, &tile.colors, at) & (0xff << 24);
            for channel in 0..3 {
                let mut value = inked(simd, tile, channel, at);
                if scale == 2 {
                    let first = value + inked(simd, tile, channel, at + WIDTH);
                    let second = inked(simd, tile, channel, at + LANES) + inked(simd, tile, channel, at + WIDTH + LANES);
                    value = (first.unzip_low(second) + first.unzip_high(second)) * 0.25;
                }
                packed |= as_byte(value, channel);
            }
            match pixels.len() {
                64 => packed.to_bytes().store_slice(pixels),
                length => pixels.copy_from_slice(&packed.to_bytes().as_slice()[..length]),
            }
        }
    }
}

#[inline(always)]
fn inked<S: Simd>(simd: S, tile: &Tile, channel: u32, at: usize) -> Floats<S> {
    let color = byte(words(simd, &tile.colors, at), channel);
    color - (color - f32::from(Color::INK.0[channel as usize])) * floats(simd, &tile.ink, at)
}

//! Lays a tile's ink over its colours, and averages its samples into pixels.

use fearless_simd::{Simd, prelude::*, u8x16, u16x32};

use super::lanes::{LANES, Words, words};
use super::tile::{HALO, INNER, Patch, STRIP, Tile, WIDTH};
use crate::base::geometry::Color;
use crate::graphics::render::Frame;

/// `scale` is 1 or 2 samples each way.
#[inline(always)]
pub(super) fn write_pixels<S: Simd>(simd: S, tile: &Tile, scale: usize, frame: &mut Frame) {
    let (width, [left, top]) = (frame.size[0], [tile.place[0] * INNER[0] / scale, tile.place[1] * INNER[1] / scale]);
    let (right, colors, ink) = (width.min(left + INNER[0] / scale), &*tile.colors, &*tile.ink);
    let Patch { first, end } = tile.patch;
    let rows = frame.rgba.chunks_mut(width * 4).skip(top).enumerate();
    for (y, line) in rows.take(end.y * STRIP / scale).skip(first.y * STRIP / scale) {
        let steps = line[left * 4..right * 4].chunks_mut(LANES * 4).enumerate();
        for (step, pixels) in steps.take(end.x.div_ceil(scale)).skip(first.x / scale) {
            let at = (tile.halo + y * scale) * WIDTH + HALO + step * LANES * scale;
            let mut pairs = inked(simd, colors, ink, at);
            if scale == 2 {
                let (beside, below) = (inked(simd, colors, ink, at + LANES), inked(simd, colors, ink, at + WIDTH));
                let last = inked(simd, colors, ink, at + WIDTH + LANES);
                for index in 0..2 {
                    let (first, second) = (pairs[index] + below[index], beside[index] + last[index]);
                    pairs[index] = (first.unzip_low(second) + first.unzip_high(second) + 0x2_0002) >> 2 & 0xff_00ff;
                }
            }
            let bytes = (pairs[0] | pairs[1] << 8).to_bytes();
            match pixels.len() {
                64 => bytes.store_slice(pixels),
                length => pixels.copy_from_slice(&bytes.as_slice()[..length]),
            }
        }
    }
}

/// Returns inked colours as red with blue, and green with sharpness, each in half a word.
#[inline(always)]
fn inked<S: Simd>(simd: S, colors: &[u32], ink: &[u8], at: usize) -> [Words<S>; 2] {
    let (low, high) = u8x16::from_slice(simd, &ink[at..at + LANES]).widen();
    let (low, high) = low.combine(high).widen();
    let (ink, colors, [red, green, blue]) = (low.combine(high), words(simd, colors, at), Color::INK.0);
    let fractions = [ink | ink << 16, ink];
    let mut pairs = [colors & 0xff_00ff, colors >> 8 & 0xff_00ff];
    for (index, dark) in [u32::from(red) | u32::from(blue) << 16, green.into()].into_iter().enumerate() {
        let (fraction, dark): (u16x32<S>, u16x32<S>) = (fractions[index].bitcast(), Words::splat(simd, dark).bitcast());
        let own: u16x32<S> = pairs[index].bitcast();
        pairs[index] = ((own * (u16x32::splat(simd, 256) - fraction) + dark * fraction + 128) >> 8).bitcast();
    }
    pairs
}

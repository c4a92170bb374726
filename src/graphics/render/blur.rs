//! Depth of field. A renderer leaves each pixel's sharpness in its alpha, and this blurs by it.

use fearless_simd::{Level, Simd, dispatch};

use super::Frame;

/// The blurred copy has about this many rows, whatever the size of the picture.
const ROWS: usize = 240;

/// A cell sums colours, weighted by how blurred they are, and then the weights. What is sharp thus does not bleed.
type Cell = [f32; 4];

pub(super) fn soften(frame: &mut Frame) {
    dispatch!(Level::new(), simd => soften_with(simd, frame));
}

#[inline(always)]
fn soften_with<S: Simd>(_: S, frame: &mut Frame) {
    let [width, height] = frame.size;
    let step = (width.min(height) / ROWS).max(1);
    let (columns, pixels) = (width.div_ceil(step), frame.rgba.as_chunks_mut::<4>().0);
    let coarse = spread(gathered(pixels, width, step), columns);
    // These hold two coarse rows, stretched to the full width.
    let (mut above, mut below) = (vec![[0; 4]; width], vec![[0; 4]; width]);
    stretch(&coarse[..columns], step, &mut below);
    let mut reached = 0;
    for (y, line) in pixels.chunks_exact_mut(width).enumerate() {
        let place = (256 * (2 * y + 1) / (2 * step)).saturating_sub(128);
        if place / 256 >= reached {
            reached += 1;
            std::mem::swap(&mut above, &mut below);
            stretch(&coarse[(reached * columns).min(coarse.len() - columns)..][..columns], step, &mut below);
        }
        for ((pixel, above), below) in line.iter_mut().zip(&above).zip(&below) {
            let soft = mixed(u32::from_le_bytes(*above), u32::from_le_bytes(*below), place as u32 % 256);
            let own = u32::from_le_bytes(*pixel);
            *pixel = (mixed(soft, own, (own >> 24) + (own >> 31)) | 0xff << 24).to_le_bytes();
        }
    }
}

/// Mixes the red, green and blue of two pixels. `fraction` runs from 0 to 256.
#[inline(always)]
pub(super) fn mixed(from: u32, to: u32, fraction: u32) -> u32 {
    let even = ((from & 0xff_00ff) * (256 - fraction) + (to & 0xff_00ff) * fraction + 0x80_0080) >> 8 & 0xff_00ff;
    even | ((from & 0xff00) * (256 - fraction) + (to & 0xff00) * fraction + 0x8000) >> 8 & 0xff00
}

#[inline(always)]
fn gathered(pixels: &[[u8; 4]], width: usize, step: usize) -> Vec<Cell> {
    let mut cells = Vec::with_capacity(pixels.len() / (step * step) + 2 * width);
    let mut sums = [vec![0_u32; width], vec![0; width], vec![0; width], vec![0; width]];
    for lines in pixels.chunks(width * step) {
        for (channel, sums) in sums.iter_mut().enumerate() {
            sums.fill(0);
            for line in lines.chunks_exact(width) {
                for (sum, pixel) in sums.iter_mut().zip(line) {
                    let pixel = u32::from_le_bytes(*pixel);
                    *sum += (256 - (pixel >> 24)) * if channel == 3 { 1 } else { pixel >> (8 * channel) & 0xff };
                }
            }
        }
        for left in (0..width).step_by(step) {
            let sum = |channel: usize| sums[channel][left..width.min(left + step)].iter().sum::<u32>() as f32;
            cells.push([sum(0), sum(1), sum(2), sum(3)]);
        }
    }
    cells
}

/// Blurs across and down, and divides the weights out.
#[inline(always)]
fn spread(cells: Vec<Cell>, columns: usize) -> Vec<u32> {
    let mut spread = cells.clone();
    for (line, from) in spread.chunks_exact_mut(columns).zip(cells.chunks_exact(columns)) {
        add_neighbours(line.as_flattened_mut(), from.as_flattened(), 4);
    }
    let across = spread.clone();
    add_neighbours(spread.as_flattened_mut(), across.as_flattened(), 4 * columns);
    let mut colors = vec![0; spread.len()];
    for (color, cell) in colors.iter_mut().zip(&spread) {
        // Adding 2^23 leaves the nearest whole number in the low bits.
        let byte = |channel: usize| (cell[channel] / cell[3] + 8_388_608.0).to_bits() & 0xff;
        *color = byte(0) | byte(1) << 8 | byte(2) << 16;
    }
    colors
}

#[inline(always)]
fn add_neighbours(sums: &mut [f32], values: &[f32], apart: usize) {
    let apart = apart.min(values.len());
    for (sum, value) in sums[apart..].iter_mut().zip(values) {
        *sum += value * 0.7;
    }
    for (sum, value) in sums.iter_mut().zip(&values[apart..]) {
        *sum += value * 0.7;
    }
}

#[inline(always)]
fn stretch(coarse: &[u32], step: usize, line: &mut [[u8; 4]]) {
    let (margin, rest) = line.split_at_mut((step / 2).min(line.len()));
    margin.fill(coarse[0].to_le_bytes());
    let (first, stride) = (if step.is_multiple_of(2) { 128 / step as u32 } else { 0 }, 256 / step as u32);
    for (index, pixels) in rest.chunks_mut(step).enumerate() {
        let (from, to) = (coarse[index], coarse[(index + 1).min(coarse.len() - 1)]);
        for (nth, pixel) in (0..).zip(pixels) {
            *pixel = mixed(from, to, first + nth * stride).to_le_bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_edge_is_blurred_only_where_it_is_out_of_focus() {
        let pixel = |x: usize, y: usize| [if x < 365 { 0 } else { 200 }, 9, 9, if y < 360 { 255 } else { 0 }];
        let rgba = (0..721).flat_map(|y| (0..731).flat_map(move |x| pixel(x, y))).collect();
        let mut frame = Frame { size: [731, 721], rgba };
        soften(&mut frame);
        let at = |x: usize, y: usize| &frame.rgba[(y * 731 + x) * 4..][..4];
        assert_eq!([at(364, 100), at(365, 100), at(730, 720)], [[0, 9, 9, 255], [200, 9, 9, 255], [200, 9, 9, 255]]);
        assert!((50..150).contains(&at(364, 500)[0]) && at(364, 500)[1..] == [9, 9, 255]);
    }
}

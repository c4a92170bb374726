//! The pencil style: graphite lines, and hatching in place of tones.

use crate::graphics::render::Frame;

/// The renderer keeps its pale tones above this, so what is darker is a line.
const LINE: f32 = 125.0;
/// Tones lighter than this are left as bare paper.
const BARE: f32 = 236.0;
/// The hardest stroke has this grey.
const GRAPHITE: f32 = 52.0;
/// Pressure is a smudge, which grows with the shade and with its square, and hatching on top of that.
const SMUDGE_LINEAR: f32 = 0.1;
const SMUDGE_SQUARE: f32 = 0.42;
const HATCHING: f32 = 0.4;
const MIN_PITCH: f32 = 5.0;
/// Strokes lie so many pixels apart in a picture 1248 wide.
const PITCH: f32 = 7.5;

/// Returns noise from 0 to 1, which is the same on every run.
fn speck(x: i32, y: i32) -> f32 {
    let mixed = (x as u32).wrapping_mul(0x9E37_79B1) ^ (y as u32).wrapping_mul(0x85EB_CA77);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x2C1B_3C6D) >> 24) as f32 / 255.0
}

/// Returns how hard the pencil presses at a point of one layer of hatching. Strokes wander, and fade in and out.
fn stroke(across: f32, along: f32, layer: i32) -> f32 {
    let number = across.floor() as i32;
    let phase = along * 0.07 + speck(number, layer) * 40.0;
    let swing = (phase.fract().abs() - 0.5).abs() * 2.0;
    let off_line = (across - across.floor() - 0.38 - 0.24 * swing).abs();
    (1.0 - off_line / 0.2).max(0.0) * (0.55 + 0.45 * swing)
}

/// Takes a picture that was rendered pale.
pub(super) fn hatch(frame: &mut Frame) {
    let [width, height] = frame.size;
    let pitch = (PITCH * ((width * height) as f32 / (1248.0 * 702.0)).sqrt()).max(MIN_PITCH);
    for (index, pixel) in frame.rgba.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let (column, row) = (index % width, index / width);
        let (x, y, grain) = (column as f32 / pitch, row as f32 / pitch, speck(column as i32, row as i32));
        let tone = crate::base::geometry::Color([pixel[0], pixel[1], pixel[2]]).luma();
        let shade = ((BARE - tone) / (BARE - LINE)).clamp(0.0, 1.0);
        let layers = stroke(0.8 * x + 0.6 * y, 0.6 * x - 0.8 * y, 1) * (shade * 2.2 - 0.3).clamp(0.0, 1.0)
            + stroke(0.5 * x - 0.87 * y, 0.87 * x + 0.5 * y, 2) * (shade * 2.5 - 1.3).clamp(0.0, 1.0);
        let line = ((LINE + 25.0 - tone) / 90.0).clamp(0.0, 1.0);
        let shading = SMUDGE_SQUARE * shade * shade + SMUDGE_LINEAR * shade + HATCHING * layers;
        let pressure = (shading.max(line) * (0.8 + 0.3 * grain)).min(1.0);
        pixel[..3].fill((255.0 - (255.0 - GRAPHITE) * pressure) as u8);
    }
}

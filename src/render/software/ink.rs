//! Outlines: a dab of ink wherever neighbouring samples show a silhouette, a seam, a step in depth or a crease.

use fearless_simd::{Simd, prelude::*};
use glam::{Vec2, Vec3A};

use super::lanes::{Floats, LANES, Words, floats, lane_numbers, words};
use super::setup::{BACKDROP, FAR, IS_FLAT, IS_SUBJECT, IS_UNLINED, Triangle, Triangles};
use super::tile::{INNER, Tile, WIDTH};
use crate::render::look::{
    CREASE, INNER_LINE, LINE_SCALES, Look, MAX_LINE_RADIUS, SEE_THROUGH, SET_LINE, SILHOUETTE, STEP_LINE,
};

/// Colours that differ by less than this show no stairs where they meet.
const LEAST_CONTRAST: u8 = 10;

struct Pen<'l> {
    look: &'l Look,
    usual_depth: f32,
    /// Whether to blend the colours across each edge too, in place of supersampling.
    smooths: bool,
}

impl Pen<'_> {
    #[inline(always)]
    fn depth(&self, nearness: f32) -> f32 {
        if self.look.projector.flat_depth.is_some() { FAR - nearness } else { 1.0 / nearness.max(1e-5) }
    }

    #[inline(always)]
    fn nearness(&self, depth: f32) -> f32 {
        if self.look.projector.flat_depth.is_some() { FAR - depth } else { 1.0 / depth.max(0.01) }
    }

    /// The radius and opacity of the line between two triangles, if there is one.
    #[inline(always)]
    fn line(&self, near: &Triangle, far: &Triangle, depths: [f32; 2], far_point: Vec2) -> Option<(f32, f32)> {
        let gap = depths[1] - depths[0];
        if near.paint & IS_UNLINED != 0 || far.paint & IS_UNLINED != 0 && gap < 0.02 {
            return None;
        }
        // A slope is no step: the near triangle's plane, carried on, must miss the far sample too.
        let is_step = gap > 0.03 + depths[0] * 0.004
            && self.depth(near.shape.nearness.at(far_point - near.shape.origin)) < depths[1] * 0.998 - 0.02;
        let (is_apart, is_seam) = (near.object != far.object, near.part != far.part);
        let (are_flat, bend) = (near.paint & far.paint & IS_FLAT != 0, near.normal.dot(far.normal));
        let is_lined = is_apart | is_seam | is_step | (are_flat & (bend < CREASE));
        let (width, opacity) = if near.paint & IS_SUBJECT != 0 || !is_step && far.paint & IS_SUBJECT != 0 {
            let (width, opacity) = match () {
                _ if is_apart => SILHOUETTE,
                _ if is_step && gap > 0.12 => STEP_LINE,
                _ if is_lined => INNER_LINE,
                _ => return None,
            };
            let scale = (self.usual_depth / self.look.projector.flat_depth.unwrap_or(depths[0])).sqrt();
            (width * scale.clamp(LINE_SCALES[0], LINE_SCALES[1]), opacity)
        } else if is_lined || (near.paint | far.paint) & IS_FLAT != 0 && bend < 0.3 {
            let distance = self.look.focus_distance;
            (SET_LINE.0, SET_LINE.1 * (1.0 - ((depths[0] - distance) / (10.0 + 2.0 * distance)).clamp(0.0, 0.6)))
        } else {
            return None;
        };
        Some(((width * self.look.samples_per_pixel / 2.0).min(MAX_LINE_RADIUS), opacity))
    }
}

#[inline(always)]
pub(super) fn outline<S: Simd>(simd: S, tile: &mut Tile, triangles: &Triangles, look: &Look, smooths: bool) {
    let (pen, rows) = (Pen { look, usual_depth: look.usual_depth(), smooths }, tile.rows());
    tile.ink[..rows * WIDTH].fill(0.0);
    // Beyond the screen, triangles were culled, and their absence is no edge.
    let first = (-tile.corner).max(Vec2::ZERO).as_usizevec2();
    let end = (look.screen - tile.corner).as_usizevec2().min(glam::USizeVec2::new(WIDTH, rows));
    let mut found = [0_u16; WIDTH + LANES];
    for y in first.y..end.y {
        for (right, down) in [(1, 0), (0, 1)] {
            let mut count = 0;
            for x in (0..if y + down < end.y { end.x } else { 0 }).step_by(LANES) {
                let is_within = (1 << (end.x - right - x).min(LANES)) - (1 << first.x.saturating_sub(x));
                let mut lanes = may_be_edges(simd, tile, &pen, y * WIDTH + x, right + down * WIDTH) & is_within;
                while lanes != 0 {
                    found[count] = x as u16 + lanes.trailing_zeros() as u16;
                    (lanes, count) = (lanes & (lanes - 1), count + 1);
                }
            }
            for &x in &found[..count] {
                mark_edge(simd, tile, triangles, &pen, [x.into(), y], [right, down]);
            }
        }
    }
}

/// A bit for each sample from `at` that may need a line or a blend between it and the one that is `apart` further on.
#[inline(always)]
fn may_be_edges<S: Simd>(simd: S, tile: &Tile, pen: &Pen, at: usize, apart: usize) -> u64 {
    let differ = words(simd, &tile.ids, at).simd_ne(words(simd, &tile.ids, at + apart));
    let (here, there) = (floats(simd, &tile.nearness, at), floats(simd, &tile.nearness, at + apart));
    let least_step = match pen.look.projector.flat_depth {
        Some(_) => Floats::splat(simd, 0.03),
        None => here.min(there) * 0.004 + here * there * 0.03,
    };
    let mut is_edge = words(simd, &tile.surfaces, at).simd_ne(words(simd, &tile.surfaces, at + apart))
        | (here - there).abs().simd_gt(least_step);
    if pen.smooths {
        let (here, there) = (words(simd, &tile.colors, at).to_bytes(), words(simd, &tile.colors, at + apart).to_bytes());
        let contrast = Words::from_bytes((here.max(there) - here.min(there)).saturating_sub(LEAST_CONTRAST));
        is_edge |= (contrast & 0xff_ffff).simd_ne(0);
    }
    (differ & is_edge).to_bitmask()
}

#[inline(always)]
fn mark_edge<S: Simd>(simd: S, tile: &mut Tile, triangles: &Triangles, pen: &Pen, [x, y]: [usize; 2], way: [usize; 2]) {
    let (first, second) = (y * WIDTH + x, (y + way[1]) * WIDTH + x + way[0]);
    let is_reversed = tile.nearness[second] > tile.nearness[first];
    let (at_near, at_far) = if is_reversed { (second, first) } else { (first, second) };
    let (mut start, mut step) = (Vec2::new(x as i32 as f32, y as i32 as f32), Vec2::new(way[0] as f32, way[1] as f32));
    (start, step) = if is_reversed { (start + step, -step) } else { (start, step) };
    if tile.ids[at_near] == BACKDROP {
        return;
    }
    let (near, far) = (&triangles.all[tile.ids[at_near] as usize], &triangles.all[tile.ids[at_far] as usize]);
    let (depths, from) = ([pen.depth(tile.nearness[at_near]), pen.depth(tile.nearness[at_far])], tile.corner + start + 0.5);
    let mut share = leaves(near, from, step);
    if share > 1.0 {
        share = 1.0 - leaves(far, from + step, -step);
        share = if share < 0.0 { 0.5 } else { share };
    }
    if pen.smooths && y + 1 >= tile.halo && y + way[1] <= tile.halo + INNER[1] {
        let (covered, other) = if share < 0.5 { (at_near, at_far) } else { (at_far, at_near) };
        tile.colors[covered] = blended(tile.colors[covered], tile.colors[other], ((share - 0.5).abs() * 256.0) as u32);
    }
    if let Some((radius, opacity)) = pen.line(near, far, depths, from + step) {
        dab(simd, tile, start + step * share, radius, opacity, pen.nearness(depths[0] - SEE_THROUGH));
    }
}

/// `share` runs from 0 to 256. The first colour keeps its sharpness.
#[inline(always)]
fn blended(from: u32, to: u32, share: u32) -> u32 {
    let even = ((from & 0xff_00ff) * (256 - share) + (to & 0xff_00ff) * share + 0x80_0080) >> 8 & 0xff_00ff;
    from & 0xff << 24 | even | ((from & 0xff00) * (256 - share) + (to & 0xff00) * share + 0x8000) >> 8 & 0xff00
}

/// After how much of `step` the way from `from` leaves a triangle. It is over 1 if it does not.
#[inline(always)]
fn leaves(triangle: &Triangle, from: Vec2, step: Vec2) -> f32 {
    let [across, down, inside] = triangle.shape.edges(from);
    let fall = -(across * step.x + down * step.y);
    Vec3A::select(fall.cmpgt(Vec3A::ZERO), inside.max(Vec3A::ZERO) / fall, Vec3A::splat(2.0)).min_element()
}

#[inline(always)]
fn dab<S: Simd>(simd: S, tile: &mut Tile, centre: Vec2, radius: f32, opacity: f32, max_nearness: f32) {
    // A line thinner than a sample is drawn paler instead.
    let (reach, opacity) = (radius.max(0.5) + 0.5, opacity * (radius * 2.0).min(1.0));
    let (first, end) = ((centre - reach + 1.0).as_ivec2(), (centre + reach + 1.0).as_ivec2());
    // It fades over its last sample, by the square of the distance, which takes no root.
    let slope = opacity / (2.0 * reach - 1.0);
    let (top, bottom) = (first.y.max(tile.halo as i32), end.y.min((tile.halo + INNER[1]) as i32));
    let mut x = first.x.max(0) & -(LANES as i32);
    while x < end.x.min(WIDTH as i32) {
        let across = lane_numbers(simd) + (x as f32 - centre.x);
        let level = (across * across - reach * reach) * -slope;
        for y in top..bottom {
            let (at, down) = (y as usize * WIDTH + x as usize, y as f32 - centre.y);
            let (old, shows) = (floats(simd, &tile.ink, at), floats(simd, &tile.nearness, at).simd_lt(max_nearness));
            shows.select(old.max((level - down * down * slope).min(opacity)), old).store_slice(&mut tile.ink[at..at + LANES]);
        }
        x += LANES as i32;
    }
}

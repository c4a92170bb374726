//! Outlines: a dab of ink wherever neighbouring samples show a silhouette, a seam, a step in depth or a crease.

use fearless_simd::{Simd, prelude::*, u32x8};
use glam::Vec2;

use super::raster::{HALO, INNER, LANES, OUTER, Tile, lane_numbers, load, store};
use super::setup::{Triangle, Triangles};

/// Line widths are in pixels of a panel of this area.
const REFERENCE_AREA: f32 = 624.0 * 351.0;
/// Each line's width and opacity.
const SILHOUETTE: (f32, f32) = (1.9, 1.0);
const INNER_LINE: (f32, f32) = (0.85, 0.9);
const SET_LINE: (f32, f32) = (0.7, 0.55);
/// The cosine of 44°.
const CREASE: f32 = 0.72;
/// A line does not show through what is this many metres nearer.
const SEE_THROUGH: f32 = 0.25;

pub(super) struct Pen {
    samples_per_pixel: f32,
    focal: f32,
    focus_distance: f32,
}

impl Pen {
    pub fn new(screen: Vec2, focal: f32, focus_distance: f32) -> Self {
        Self { samples_per_pixel: (screen.element_product() / REFERENCE_AREA).sqrt(), focal, focus_distance }
    }

    /// The radius and opacity of the line between two triangles, if there is one.
    #[inline(always)]
    fn line(&self, near: &Triangle, far: Option<&Triangle>, depths: [f32; 2], far_point: Vec2) -> Option<(f32, f32)> {
        if near.paint.is_unlined || far.is_some_and(|far| far.paint.is_unlined && depths[1] - depths[0] < 0.02) {
            return None;
        }
        let is_whole = far.is_some_and(|far| far.object == near.object);
        let is_step = depths[1] - depths[0] > 0.03 + depths[0] * 0.004 && {
            // A slope is no step: the near triangle's plane, carried on, must miss the far sample too.
            let carried_on = near.shape.nearness.at(far_point - near.shape.origin);
            carried_on * depths[1] > 1.0 + 0.02 / depths[1] + 0.002
        };
        let is_seam = far.is_some_and(|far| far.paint.part != near.paint.part);
        let (width, opacity) = if near.is_subject || (!is_step && far.is_some_and(|far| far.is_subject)) {
            let (width, opacity) = match () {
                _ if !is_whole => SILHOUETTE,
                _ if is_step && depths[1] - depths[0] > 0.12 => (INNER_LINE.0 * 1.5, 1.0),
                _ if is_seam
                    || is_step
                    || far.is_some_and(|far| near.is_flat && far.is_flat && is_crease(near, far)) =>
                {
                    INNER_LINE
                }
                _ => return None,
            };
            // Lines thin with the size of things on the screen, or far figures would be all ink.
            let pixels_per_metre = self.focal / self.samples_per_pixel / depths[0];
            (width * (pixels_per_metre / 170.0).sqrt().clamp(0.4, 1.35), opacity)
        } else if !is_whole || is_seam || is_step || far.is_some_and(|far| is_crease(near, far)) {
            let fading = ((depths[0] - self.focus_distance) / (10.0 + 2.0 * self.focus_distance)).clamp(0.0, 0.6);
            (SET_LINE.0, SET_LINE.1 * (1.0 - fading))
        } else {
            return None;
        };
        Some(((width * self.samples_per_pixel / 2.0).min(HALO as f32 - 1.5), opacity))
    }
}

#[inline(always)]
fn is_crease(a: &Triangle, b: &Triangle) -> bool {
    (a.is_flat || b.is_flat) && a.normals[0].dot(b.normals[0]) < if a.is_flat && b.is_flat { CREASE } else { 0.3 }
}

/// With `smooth`, also blends the colours across each edge, in place of supersampling.
#[inline(always)]
pub(super) fn outline<S: Simd>(simd: S, tile: &mut Tile, triangles: &Triangles, pen: &Pen, smooth: bool) {
    tile.ink.fill(0.0);
    let screen = Vec2::new(triangles.size[0] as f32, triangles.size[1] as f32);
    for y in 0..OUTER[1] - 1 {
        for first in (0..OUTER[0]).step_by(LANES) {
            let at = Tile::index(first, y);
            let here = u32x8::from_slice(simd, &tile.ids[at..at + LANES]);
            for (dx, dy) in [(1, 0), (0, 1)] {
                let next = at + Tile::index(dx, dy);
                let mut differing =
                    (!here.simd_eq(u32x8::from_slice(simd, &tile.ids[next..next + LANES]))).to_bitmask();
                while differing != 0 {
                    let x = first + differing.trailing_zeros() as usize;
                    differing &= differing - 1;
                    // Beyond the screen, triangles were culled, and their absence is no edge.
                    let is_on_screen =
                        tile.point(x, y).min_element() > 0.0 && tile.point(x + dx, y + dy).cmplt(screen).all();
                    if x + dx < OUTER[0] && is_on_screen {
                        mark_edge(simd, tile, triangles, pen, [(x, y), (x + dx, y + dy)], smooth);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn mark_edge<S: Simd>(
    simd: S,
    tile: &mut Tile,
    triangles: &Triangles,
    pen: &Pen,
    mut samples: [(usize, usize); 2],
    smooth: bool,
) {
    let mut indices = [Tile::index(samples[0].0, samples[0].1), Tile::index(samples[1].0, samples[1].1)];
    if tile.nearness[indices[1]] > tile.nearness[indices[0]] {
        samples.swap(0, 1);
        indices.swap(0, 1);
    }
    let Some(near) = triangles.get(tile.ids[indices[0]]) else { return };
    let far = triangles.get(tile.ids[indices[1]]);
    let depths = [1.0 / tile.nearness[indices[0]], 1.0 / tile.nearness[indices[1]].max(1e-5)];
    let (from, to) = (tile.point(samples[0].0, samples[0].1), tile.point(samples[1].0, samples[1].1));
    let line = pen.line(near, far, depths, to);
    let blends = smooth && far.is_none_or(|far| far.paint.color != near.paint.color);
    if line.is_none() && !blends {
        return;
    }
    let share = match (leaves(near, from, to), far) {
        (Some(share), _) => share,
        (None, Some(far)) => leaves(far, to, from).map_or(0.5, |share| 1.0 - share),
        (None, None) => 0.5,
    };
    let is_shaded =
        |(x, y): (usize, usize)| (HALO - 1..=HALO + INNER[0]).contains(&x) && (HALO - 1..=HALO + INNER[1]).contains(&y);
    if blends && is_shaded(samples[0]) && is_shaded(samples[1]) {
        let (covered, other) = if share < 0.5 { (indices[0], indices[1]) } else { (indices[1], indices[0]) };
        for channel in &mut tile.channels {
            channel[covered] += (channel[other] - channel[covered]) * (share - 0.5).abs();
        }
    }
    if let Some((radius, opacity)) = line {
        let centre = from.lerp(to, share) - tile.point(0, 0);
        dab(simd, tile, centre, radius, opacity, 1.0 / (depths[0] - SEE_THROUGH).max(0.01));
    }
}

/// How far from `from` to `to` the way leaves a triangle, if it does.
#[inline(always)]
fn leaves(triangle: &Triangle, from: Vec2, to: Vec2) -> Option<f32> {
    let corners = &triangle.shape.corners;
    let mut first = f32::INFINITY;
    for index in 0..3 {
        let (a, along) = (corners[index], corners[(index + 1) % 3] - corners[index]);
        let (inside, outside) = (along.perp_dot(from - a).max(0.0), along.perp_dot(to - a));
        if outside < 0.0 {
            first = first.min(inside / (inside - outside));
        }
    }
    (first <= 1.0).then_some(first)
}

#[inline(always)]
fn dab<S: Simd>(simd: S, tile: &mut Tile, centre: Vec2, radius: f32, opacity: f32, max_nearness: f32) {
    // A line thinner than a sample is drawn paler instead.
    let (reach, opacity) = (radius.max(0.5) + 0.5, opacity * (radius * 2.0).min(1.0));
    let (first, last) = (centre - reach + 1.0, centre + reach + 1.0);
    for y in (first.y as usize).max(HALO)..(last.y as usize).min(HALO + INNER[1]) {
        let dy = y as f32 - centre.y;
        let mut x = (first.x as usize).max(HALO);
        while x < (last.x as usize).min(HALO + INNER[0]) {
            let (at, dx) = (Tile::index(x, y), lane_numbers(simd) + (x as f32 - centre.x));
            let cover = (((dx * dx + dy * dy).sqrt() - reach) * -1.0).min(1.0) * opacity;
            let old = load(simd, &tile.ink, at);
            let shows = load(simd, &tile.nearness, at).simd_lt(max_nearness);
            store(shows.select(old.max(cover), old), &mut tile.ink, at);
            x += LANES;
        }
    }
}

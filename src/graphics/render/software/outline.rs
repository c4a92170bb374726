//! Outlines: a splat of ink wherever neighbouring samples show a silhouette, a seam, a step in depth or a crease.
//!
//! The pairs of samples are listed, and the list is worked through in passes that have next to no branches.

use fearless_simd::{Simd, prelude::*, u8x16};
use glam::{Vec2, Vec3A};

use super::lanes::{Aligned, Floats, LANES, Words, floats, has, lane_numbers, nearest, saturate, whole, words};
use super::setup::{FAR, IS_BACKDROP, IS_FLAT, IS_SUBJECT, IS_UNLINED, Triangle, Triangles};
use super::tile::{INNER, STRIP, Tile, WIDTH};
use crate::graphics::render::blur::mixed;
use crate::graphics::render::look::{
    CREASE, INNER_LINE, LINE_SCALES, Look, MAX_LINE_RADIUS, SEE_THROUGH, SET_LINE, SILHOUETTE, STEP_LINE,
};

/// These flags take the low bits of the nearer triangle's material.
const IS_APART: u32 = 1;
const IS_SEAM: u32 = 2;

pub(super) struct Outliner {
    /// These are the surface hashes of the row above a strip, and then of the strip.
    surfaces: Aligned<u32>,
    /// A pair is twice the index of its first sample, and 1 more if the second is below it and not beside it.
    pairs: Vec<u32>,
    splats: Vec<Splat>,
    /// A blend is a sample, a colour, and how many 256ths of it to take. Blends wait for the end of the tile, so that
    /// no blended colour is blended on, and a patch gets the bytes that a whole tile would.
    blends: Vec<(u32, u32, u32)>,
}

/// Each lane holds one pair of samples. In an array of two, the nearer sample comes first.
#[derive(Default)]
struct Edges {
    materials: [[u32; LANES]; 2],
    nearness: [[f32; LANES]; 2],
    /// This is the nearness of the nearer triangle's plane at the farther sample.
    carried_on: [f32; LANES],
    bend: [f32; LANES],
    /// The edge lies here in the tile.
    centres: [Vec2; LANES],
}

impl Default for Outliner {
    fn default() -> Self {
        Self {
            surfaces: Aligned::new((STRIP + 1) * WIDTH),
            pairs: vec![0; 2 * STRIP * WIDTH + 2 * LANES],
            splats: Vec::new(),
            blends: Vec::new(),
        }
    }
}

impl Outliner {
    /// Makes room for the surface hashes of the next strip.
    pub fn next_surfaces(&mut self) -> &mut [u32] {
        self.surfaces.copy_within(STRIP * WIDTH..(STRIP + 1) * WIDTH, 0);
        &mut self.surfaces[WIDTH..]
    }

    /// Inks the edges of the last row of the strip before, and all but the last of this one. What lies below has not
    /// been drawn yet, so it all waits for [`Outliner::lay`]. With `smooths`, colours are blended across edges too.
    #[inline(always)]
    pub fn trace<S: Simd>(&mut self, simd: S, tile: &Tile, strip: usize, job: &Job) {
        let count = self.list(simd, tile, strip, job.look);
        for pairs in self.pairs[..count].chunks(LANES) {
            let mut edges = Edges::default();
            let (ids, nearness, colors) = (&*tile.ids, &*tile.nearness, &*tile.colors);
            for (lane, &pair) in pairs.iter().enumerate().take(LANES) {
                let (first, is_down) = (pair as usize / 2, pair & 1);
                let second = first + 1 + is_down as usize * (WIDTH - 1);
                let is_reversed = nearness[second] > nearness[first];
                let near = std::hint::select_unpredictable(is_reversed, second, first);
                let far = first + second - near;
                let step =
                    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][is_down as usize + 2 * usize::from(is_reversed)];
                let start = Vec2::new((near % WIDTH) as i32 as f32, (near / WIDTH) as i32 as f32);
                let (one, other) = (&job.triangles.all[ids[near] as usize], &job.triangles.all[ids[far] as usize]);
                let from = tile.corner + 0.5 + start;
                let mut fraction = leaves(one, from, step);
                if fraction > 1.0 {
                    fraction = 1.0 - leaves(other, from + step, -step);
                    fraction = if fraction < 0.0 { 0.5 } else { fraction };
                }
                if job.smooths {
                    let covered = std::hint::select_unpredictable(fraction < 0.5, near, far);
                    let amount = nearest(Vec2::splat((fraction - 0.5).abs() * 256.0)).x as u32;
                    self.blends.push((covered as u32, colors[first + second - covered], amount));
                }
                let relation =
                    (IS_APART * u32::from(one.object != other.object)) | (IS_SEAM * u32::from(one.part != other.part));
                (edges.materials[0][lane], edges.materials[1][lane]) = (one.material & !3 | relation, other.material);
                (edges.nearness[0][lane], edges.nearness[1][lane]) = (nearness[near], nearness[far]);
                edges.carried_on[lane] = one.shape.nearness.at(from + step - one.shape.origin);
                (edges.bend[lane], edges.centres[lane]) = (one.normal.dot(other.normal), start + step * fraction);
            }
            add_splats(simd, &edges, pairs.len(), job.look, &mut self.splats);
        }
    }

    /// Puts on the tile all that has been traced.
    #[inline(always)]
    pub fn lay<S: Simd>(&mut self, simd: S, tile: &mut Tile) {
        let colors = &mut *tile.colors;
        for (sample, other, fraction) in self.blends.drain(..) {
            // A colour keeps its sharpness.
            let own = &mut colors[sample as usize];
            *own = *own & 0xff << 24 | mixed(*own, other, fraction);
        }
        lay_splats(simd, tile, &self.splats);
        self.splats.clear();
    }

    /// Lists the pairs that may need a line or a blend, and returns how many there are.
    #[inline(always)]
    fn list<S: Simd>(&mut self, simd: S, tile: &Tile, strip: usize, look: &Look) -> usize {
        // Beyond the screen and the patch, triangles were culled, and their absence is no edge.
        let first = (-tile.corner).max(Vec2::Y * (tile.strips.start * STRIP) as f32);
        let end = (look.screen - tile.corner).min(Vec2::new((tile.blocks.end * LANES) as f32, WIDTH as f32));
        let (ids, nearness, surfaces) = (&*tile.ids, &*tile.nearness, &*self.surfaces);
        let [least, linear, square] =
            if look.projector.orthographic_depth.is_some() { [0.03, 0.0, 0.0] } else { [0.0, 0.0036, 0.027] };
        let (lanes, mut count) = (whole(lane_numbers(simd)) << 1, 0);
        let rows = (strip * STRIP).max(first.y as usize + 1) - 1..((strip + 1) * STRIP - 1).min(end.y as usize - 1);
        for y in rows {
            let (ids, nearness) = (&ids[y * WIDTH..][..2 * WIDTH], &nearness[y * WIDTH..][..2 * WIDTH]);
            let surfaces = &surfaces[(y + 1 - strip * STRIP) * WIDTH..][..2 * WIDTH];
            for x in (tile.blocks.start..tile.blocks.end.min(LANES)).map(|block| block * LANES) {
                let (id, here, surface) = (words(simd, ids, x), floats(simd, nearness, x), words(simd, surfaces, x));
                let (least_step, xs) = ((here * square + linear) * here + least, lane_numbers(simd) + x as i32 as f32);
                let is_within = xs.simd_ge(first.x) & xs.simd_lt(end.x - 1.0);
                for (is_down, next) in [(0, x + 1), (1, x + WIDTH)] {
                    let is_step = id.simd_ne(words(simd, ids, next))
                        & (here - floats(simd, nearness, next)).abs().simd_gt(least_step);
                    let is_edge = (is_step | surface.simd_ne(words(simd, surfaces, next))) & is_within;
                    (lanes + (2 * (y * WIDTH + x) as u32 + is_down))
                        .compress(is_edge)
                        .store_slice(&mut self.pairs[count..][..LANES]);
                    count += is_edge.to_bitmask().count_ones() as usize;
                }
            }
        }
        count
    }
}

pub(super) struct Job<'j> {
    pub triangles: &'j Triangles,
    pub look: &'j Look,
    pub smooths: bool,
}

/// A splat is a disc of ink. It fades over its last sample by the square of the distance, which takes no root.
#[derive(Clone, Copy)]
struct Splat {
    centre: Vec2,
    reach: f32,
    /// Opacity runs from 0 to 255.
    opacity: f32,
    slope: f32,
    max_nearness: f32,
}

#[inline(always)]
fn depth_at<S: Simd>(simd: S, nearness: &[f32], look: &Look) -> Floats<S> {
    let nearness = floats(simd, nearness, 0);
    if look.projector.orthographic_depth.is_some() { -nearness + FAR } else { nearness.max(1e-5).recip() }
}

/// Decides which of the first `count` edges have a line, and how bold it is.
#[inline(always)]
fn add_splats<S: Simd>(simd: S, edges: &Edges, count: usize, look: &Look, splats: &mut Vec<Splat>) {
    let (near, far, bend) =
        (words(simd, &edges.materials[0], 0), words(simd, &edges.materials[1], 0), floats(simd, &edges.bend, 0));
    let (depth, far_depth) = (depth_at(simd, &edges.nearness[0], look), depth_at(simd, &edges.nearness[1], look));
    let (gap, none) = (far_depth - depth, Floats::splat(simd, 0.0));
    // A slope is no step: the near triangle's plane, carried on, must miss the far sample too.
    let is_step =
        gap.simd_gt(depth * 0.004 + 0.03) & depth_at(simd, &edges.carried_on, look).simd_lt(far_depth * 0.998 - 0.02);
    let is_of_subject = has(near, IS_SUBJECT) | !is_step & has(far, IS_SUBJECT);
    let is_crease =
        has(near & far, IS_FLAT) & bend.simd_lt(CREASE) | !is_of_subject & has(near | far, IS_FLAT) & bend.simd_lt(0.3);
    let is_unlined = has(near, IS_UNLINED | IS_BACKDROP) | has(far, IS_UNLINED) & gap.simd_lt(0.02);
    let is_lined = (has(near, IS_APART | IS_SEAM) | is_step | is_crease) & !is_unlined;
    let (is_apart, is_deep) = (has(near, IS_APART), is_step & gap.simd_gt(0.12));
    let width = is_apart.select(none + SILHOUETTE.0, is_deep.select(none + STEP_LINE.0, none + INNER_LINE.0));
    let opacity = is_apart.select(none + SILHOUETTE.1, is_deep.select(none + STEP_LINE.1, none + INNER_LINE.1));
    let (distance, max_nearness) = match look.projector.orthographic_depth {
        Some(flat) => (none + flat, -depth + (FAR + SEE_THROUGH)),
        None => (depth, (depth - SEE_THROUGH).max(0.01).recip()),
    };
    let scale = (distance.recip() * look.usual_depth()).sqrt().max(LINE_SCALES[0]).min(LINE_SCALES[1]);
    let fading = saturate((depth - look.focus_distance) * (1.0 / (10.0 + 2.0 * look.focus_distance))).min(0.6);
    let radius =
        (is_of_subject.select(width * scale, none + SET_LINE.0) * (look.samples_per_pixel / 2.0)).min(MAX_LINE_RADIUS);
    // A line thinner than a sample is drawn paler instead.
    let opacity = is_of_subject.select(opacity, (fading - 1.0) * -SET_LINE.1) * (radius * 2.0).min(1.0) * 255.0;
    let reach = radius.max(0.5) + 0.5;
    let slope = opacity / (reach * 2.0 - 1.0);
    let (reach, opacity, slope, max_nearness) =
        (reach.to_array(), opacity.to_array(), slope.to_array(), max_nearness.to_array());
    let mut left = is_lined.to_bitmask() & ((1 << count) - 1);
    while left != 0 {
        let at = left.trailing_zeros() as usize % LANES;
        left &= left - 1;
        splats.push(Splat {
            centre: edges.centres[at],
            reach: reach[at],
            opacity: opacity[at],
            slope: slope[at],
            max_nearness: max_nearness[at],
        });
    }
}

/// Returns the fraction of `step` after which the way from `from` leaves a triangle. It is over 1 if it does not.
#[inline(always)]
fn leaves(triangle: &Triangle, from: Vec2, step: Vec2) -> f32 {
    let [across, down, inside] = triangle.shape.edges(from);
    let fall = -(across * step.x + down * step.y);
    Vec3A::select(fall.cmpgt(Vec3A::ZERO), inside.max(Vec3A::ZERO) / fall, Vec3A::splat(2.0)).min_element()
}

#[inline(always)]
fn lay_splats<S: Simd>(simd: S, tile: &mut Tile, splats: &[Splat]) {
    let (ink, nearness) = (&mut *tile.ink, &*tile.nearness);
    let (least, most) = (Vec2::new(0.0, tile.halo as f32), Vec2::new(WIDTH as f32, (tile.halo + INNER[1]) as f32));
    ink.fill(0);
    for &Splat { centre, reach, opacity, slope, max_nearness } in splats {
        let (first, end) = (nearest((centre - reach + 0.5).max(least)), nearest((centre + reach + 0.5).min(most)));
        let mut x = first.x & -(LANES as i32);
        while x < end.x {
            let across = lane_numbers(simd) + (x as f32 - centre.x);
            let level = (across * across - reach * reach) * -slope;
            for y in first.y..end.y {
                let (at, down) = (y as usize * WIDTH + x as usize, y as f32 - centre.y);
                let cover = whole((level - down * down * slope).min(opacity).max(0.0));
                let (low, high) =
                    floats(simd, nearness, at).simd_lt(max_nearness).select(cover, Words::splat(simd, 0)).split();
                let (low, high) = low.narrow(high).split();
                let ink = &mut ink[at..at + LANES];
                u8x16::from_slice(simd, ink).max(low.narrow(high)).store_slice(ink);
            }
            x += LANES as i32;
        }
    }
}

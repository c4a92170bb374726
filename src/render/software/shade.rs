//! Colours a tile: three hard bands of light, a rim, shadows, haze and vignette.
//! It works along runs of samples that show one triangle, so its inputs are the same in every lane.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};
use glam::{Affine3A, Vec2, Vec3, Vec3A};

use super::ink::Pen;
use super::raster::{HALO, INNER, LANES, Tile, lane_numbers, load, store};
use super::setup::{Triangle, Triangles};
use super::shadow::ShadowMap;
use crate::geometry::Color;
use crate::scene::{Contact, Scene, View};

/// Where normal·light parts the bands, and what each band multiplies a colour by, brightest first.
struct Bands {
    splits: [f32; 2],
    tints: [Vec3; 3],
    haze_share: f32,
    vignette: f32,
}

const SUBJECT: Bands = Bands {
    splits: [0.45, 0.12],
    tints: [Vec3::new(1.03, 1.01, 0.98), Vec3::new(0.88, 0.84, 0.87), Vec3::new(0.68, 0.63, 0.75)],
    haze_share: 0.3,
    vignette: 0.0,
};
const SET: Bands = Bands {
    splits: [0.34, -0.3],
    tints: [Vec3::new(1.09, 1.06, 1.0), Vec3::new(0.98, 0.94, 0.92), Vec3::new(0.82, 0.78, 0.84)],
    haze_share: 1.0,
    vignette: 0.24,
};
const RIM_LIFT: Vec3 = Vec3::new(18.0, 23.0, 31.0);
const MAX_HAZE: f32 = 0.42;
const CONTACT_DARKNESS: f32 = 0.3;

pub(super) struct Shading<'a> {
    scene: &'a Scene,
    shadows: ShadowMap,
    pub pen: Pen,
    screen: Vec2,
    focal: f32,
    /// Directions in the eye's frame.
    light: Vec3,
    rim: Vec3,
    up: Vec3,
    set_from_eye: Affine3A,
    map_from_eye: Affine3A,
    haze_start: f32,
    haze_per_metre: f32,
}

/// Three values in each lane.
type Triple<S> = [f32x8<S>; 3];

#[inline(always)]
fn dot<S: Simd>([x, y, z]: Triple<S>, with: Vec3) -> f32x8<S> {
    x * with.x + y * with.y + z * with.z
}

#[inline(always)]
fn saturate<S: Simd>(value: f32x8<S>) -> f32x8<S> {
    value.max(0.0).min(1.0)
}

#[inline(always)]
fn mix<S: Simd>(from: f32x8<S>, to: f32, share: f32x8<S>) -> f32x8<S> {
    from - (from - to) * share
}

fn channels(color: Color) -> Vec3 {
    Vec3::from(color.0.map(f32::from))
}

/// The set is paler than the subjects. What is painted in ink, as eyes are, stays dark.
fn pale(color: Color, is_subject: bool) -> Vec3 {
    let share = color.luma() / 255.0;
    Vec3::splat(match is_subject {
        _ if color == Color::INK => 40.0,
        true => 122.0 + 150.0 * share,
        false if share < 0.3 => 140.0,
        false => 175.0 + 100.0 * share,
    })
}

impl<'a> Shading<'a> {
    pub fn new(scene: &'a Scene, view: &View, samples: [usize; 2], shadows: ShadowMap) -> Self {
        let screen = Vec2::new(samples[0] as f32, samples[1] as f32);
        let eye_from_set = view.lens.eye_from_set();
        let (light, set_from_eye) = (eye_from_set.transform_vector3(view.light), eye_from_set.inverse());
        let focal = screen.x / 2.0 / view.lens.spread(1.0).x;
        let distance = view.focus_distance();
        Self {
            scene,
            pen: Pen::new(screen, focal, distance),
            screen,
            focal,
            light,
            rim: Vec3::new(-light.x.signum(), 0.3, 0.0).normalize(),
            up: eye_from_set.transform_vector3(Vec3::Z),
            set_from_eye,
            map_from_eye: shadows.map_from_set * set_from_eye,
            shadows,
            haze_start: distance + 0.5,
            haze_per_metre: MAX_HAZE / (12.0 + 2.0 * distance),
        }
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, tile: &mut Tile, triangles: &Triangles) {
        // One sample more on each side, for the smoothing of edges.
        let end = HALO + INNER[0] + 1;
        for y in HALO - 1..=HALO + INNER[1] {
            let mut x = HALO - 1;
            while x < end {
                let id = tile.ids[Tile::index(x, y)];
                let run = x..run_end(simd, &tile.ids[Tile::index(0, y)..], x, end);
                x = run.end;
                match triangles.get(id) {
                    Some(triangle) => self.shade_run(simd, tile, triangle, run, y),
                    None => {
                        let [top, bottom] = self.scene.backdrop;
                        let color = channels(top).lerp(channels(bottom), tile.point(0, y).y / self.screen.y);
                        let color = if self.scene.is_pale { Vec3::splat(255.0) } else { color };
                        for channel in 0..3 {
                            tile.channels[channel][Tile::index(0, y)..][run.clone()].fill(color[channel]);
                        }
                    }
                }
            }
        }
    }

    /// Writes whole vectors, and so past the run's end, where the next run overwrites it.
    #[inline(always)]
    fn shade_run<S: Simd>(&self, simd: S, tile: &mut Tile, triangle: &Triangle, run: std::ops::Range<usize>, y: usize) {
        let bands = if triangle.is_subject { &SUBJECT } else { &SET };
        let (mut base, mut haze_color) = (channels(triangle.paint.color), channels(self.scene.haze));
        if self.scene.is_pale {
            (base, haze_color) = (pale(triangle.paint.color, triangle.is_subject), Vec3::splat(255.0));
        }
        let is_lit = !triangle.paint.glows;
        let tones =
            if is_lit { [base * bands.tints[0], base * bands.tints[1], base * bands.tints[2]] } else { [base; 3] };
        let is_floor = is_lit && !triangle.is_subject && triangle.is_flat && triangle.normals[0].dot(self.up) > 0.99;
        let mut x = run.start;
        while x < run.end {
            let (point, at) = (tile.point(x, y), Tile::index(x, y));
            let live = (run.end - x).min(LANES);
            // Lanes past the run repeat its last sample, so that they stay on the triangle.
            let steps = lane_numbers(simd).min((live - 1) as f32);
            let plane = &triangle.shape.nearness;
            let depth =
                f32x8::splat(simd, 1.0) / (steps * plane.per_x + plane.at(point - triangle.shape.origin)).max(1e-4);
            let (right, up) = (steps + (point.x - self.screen.x / 2.0), self.screen.y / 2.0 - point.y);
            let eye = [right * depth / self.focal, depth * (up / self.focal), depth];

            let normal = normals(simd, triangle, point, steps);
            let lit = dot(normal, self.light);
            // Narrow ramps in place of steps keep the bands' edges smooth at one sample a pixel.
            let mut to_middle = saturate((lit - bands.splits[0]) * -30.0 + 0.5);
            let mut to_dark = saturate((lit - bands.splits[1]) * -30.0 + 0.5);
            if is_lit && to_dark.simd_lt(1.0).any_true() {
                // A subject in shadow loses only its highlights, and so stays brighter than the set.
                let band = if triangle.is_subject { &mut to_middle } else { &mut to_dark };
                *band = band.max(self.shadow(simd, eye, live));
            }
            let mut on_rim = f32x8::splat(simd, 0.0);
            if triangle.is_subject && is_lit && !triangle.is_flat {
                on_rim =
                    saturate((dot(normal, self.rim) - 0.7) * 30.0) * saturate((normal[2] + 0.42) * 30.0) * to_middle;
            }
            let haze = ((depth - self.haze_start) * self.haze_per_metre).max(0.0).min(MAX_HAZE) * bands.haze_share;
            let (across, down) = (right * (2.0 / self.screen.x), up * (2.0 / self.screen.y));
            let off_centre = (across * across + down * down) * 0.5;
            let mut dimming = off_centre * if self.scene.is_pale { 0.0 } else { bands.vignette };
            if is_floor {
                dimming += self.contact_shade(simd, eye) * CONTACT_DARKNESS;
            }
            for channel in 0..3 {
                let banded = mix(
                    mix(f32x8::splat(simd, tones[0][channel]), tones[1][channel], to_middle),
                    tones[2][channel],
                    to_dark,
                );
                let rimmed = mix(banded, base[channel] * 0.92 + RIM_LIFT[channel], on_rim);
                // Green is dimmed most, so that darkness turns a warm violet.
                let dimmed = mix(mix(rimmed, haze_color[channel], haze), [30.0, 8.0, 30.0][channel], dimming);
                store(dimmed, &mut tile.channels[channel], at);
            }
            x += LANES;
        }
    }

    #[inline(always)]
    fn shadow<S: Simd>(&self, simd: S, eye: Triple<S>, live: usize) -> f32x8<S> {
        let [x, y, z] = transform(&self.map_from_eye, eye);
        let mut cover = [0.0; LANES];
        if self.shadows.may_shade(Vec3A::new(x[0], y[0], z[0])) || self.shadows.may_shade(Vec3A::new(x[7], y[7], z[7]))
        {
            for (lane, cover) in cover[..live].iter_mut().enumerate() {
                *cover = self.shadows.cover(Vec3A::new(x[lane], y[lane], z[lane]));
            }
        }
        saturate((load(simd, &cover, 0) - 0.5) * 3.0 + 0.5)
    }

    #[inline(always)]
    fn contact_shade<S: Simd>(&self, simd: S, eye: Triple<S>) -> f32x8<S> {
        let [x, y, z] = transform(&self.set_from_eye, eye);
        let (first, span) = (Vec2::new(x[0], y[0]), (x[7] - x[0]).abs() + (y[7] - y[0]).abs());
        let mut shade = f32x8::splat(simd, 0.0);
        for &Contact { centre, direction, radii } in &self.scene.contacts {
            let reach = radii.max_element() + span;
            if first.distance_squared(centre.truncate()) < reach * reach && (z[0] - centre.z).abs() < 0.1 {
                let (dx, dy) = (x - centre.x, y - centre.y);
                let across = (dx * direction.y - dy * direction.x) / radii.x;
                let along = (dx * direction.x + dy * direction.y) / radii.y;
                let inside = saturate((across * across + along * along - 1.0) * -1.3);
                shade = shade.max(inside * inside * (inside * -2.0 + 3.0));
            }
        }
        shade
    }
}

#[inline(always)]
fn transform<S: Simd>(by: &Affine3A, point: Triple<S>) -> Triple<S> {
    let (rows, shift) = (by.matrix3.transpose(), by.translation);
    [
        dot(point, rows.x_axis.into()) + shift.x,
        dot(point, rows.y_axis.into()) + shift.y,
        dot(point, rows.z_axis.into()) + shift.z,
    ]
}

/// Interpolated across the screen: curved surfaces have triangles too small for perspective to matter.
#[inline(always)]
fn normals<S: Simd>(simd: S, triangle: &Triangle, point: Vec2, steps: f32x8<S>) -> Triple<S> {
    let [at_a, at_b, at_c] = triangle.normals;
    if triangle.is_flat {
        return [f32x8::splat(simd, at_a.x), f32x8::splat(simd, at_a.y), f32x8::splat(simd, at_a.z)];
    }
    let [a, b, c] = triangle.shape.corners;
    let (to_b, to_c, offset) = (b - a, c - a, point - a);
    let per_area = 1.0 / to_b.perp_dot(to_c);
    let start = at_a + ((at_b - at_a) * offset.perp_dot(to_c) + (at_c - at_a) * to_b.perp_dot(offset)) * per_area;
    let per_x = ((at_b - at_a) * to_c.y - (at_c - at_a) * to_b.y) * per_area;
    let [x, y, z] = [steps * per_x.x + start.x, steps * per_x.y + start.y, steps * per_x.z + start.z];
    let per_length = f32x8::splat(simd, 1.0) / (x * x + y * y + z * z + 1e-9).sqrt();
    [x * per_length, y * per_length, z * per_length]
}

/// Where the id at `from` ends, at most at `limit`.
#[inline(always)]
fn run_end<S: Simd>(simd: S, ids: &[u32], from: usize, limit: usize) -> usize {
    let mut x = from;
    while x < limit {
        let differs = (!u32x8::from_slice(simd, &ids[x..x + LANES]).simd_eq(ids[from])).to_bitmask();
        if differs != 0 {
            return limit.min(x + differs.trailing_zeros() as usize);
        }
        x += LANES;
    }
    limit
}

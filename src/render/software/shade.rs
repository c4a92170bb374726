//! Colours a tile: three hard bands of light, a rim, shadows, haze and vignette.

use fearless_simd::{Simd, mask32x16, prelude::*};
use glam::{Affine3A, Vec2, Vec3};

use super::lanes::{Floats, LANES, Words, as_byte, byte, floats, lane_numbers, saturate, words};
use super::setup::{FAR, GLOWS, IS_BACKDROP, IS_FLOOR, IS_SUBJECT, Triangles, screen_box};
use super::shadow::ShadowMap;
use super::tile::{INNER, Tile, WIDTH};
use crate::geometry::{Bounds, Rect};
use crate::render::look::{CONTACT_DARKNESS, DARKNESS, Look, MAX_HAZE, RAMP, RIM_LIFT, SET, SUBJECT};
use crate::scene::{Contact, Scene};

pub(super) struct Shading<'a> {
    look: &'a Look,
    shadows: &'a ShadowMap,
    texels: usize,
    set_from_eye: Affine3A,
    map_from_eye: Affine3A,
    /// Each with where it lies on the screen.
    contacts: Vec<(Contact, Rect)>,
}

/// What the triangles under one vector of samples give.
struct Samples<S: Simd> {
    paint: Words<S>,
    lit: Floats<S>,
    rim: Floats<S>,
    nearness: Floats<S>,
    /// The middle of the first, on the screen.
    point: Vec2,
}

#[inline(always)]
fn mix<S: Simd>(from: Floats<S>, to: impl SimdInto<Floats<S>, S>, share: Floats<S>) -> Floats<S> {
    from - (from - to.simd_into(from.token())) * share
}

#[inline(always)]
fn has<S: Simd>(paint: Words<S>, flags: u32) -> mask32x16<S> {
    (paint & flags).simd_ne(0)
}

#[inline(always)]
fn transform<S: Simd>(by: &Affine3A, [x, y, z]: [Floats<S>; 3]) -> [Floats<S>; 3] {
    let (m, shift) = (by.matrix3, by.translation);
    [
        x * m.x_axis.x + y * m.y_axis.x + z * m.z_axis.x + shift.x,
        x * m.x_axis.y + y * m.y_axis.y + z * m.z_axis.y + shift.y,
        x * m.x_axis.z + y * m.y_axis.z + z * m.z_axis.z + shift.z,
    ]
}

impl<'a> Shading<'a> {
    pub fn new(scene: &Scene, look: &'a Look, shadows: &'a ShadowMap) -> Self {
        let (set_from_eye, frame) = (look.projector.eye_from_set.inverse(), shadows.frame());
        let on_screen = |&contact: &Contact| {
            let reach = Vec2::splat(contact.radii.max_element()).extend(0.02);
            let bounds = Bounds { min: contact.centre - reach, max: contact.centre + reach };
            let area = screen_box(look, bounds.corners()).map(|(min, max)| Rect { min: min.truncate(), max: max.truncate() });
            look.projector.may_see(&bounds).then(|| (contact, area.unwrap_or(Rect::at(Vec2::ZERO, look.screen))))
        };
        Self {
            look,
            shadows,
            texels: frame.texels,
            set_from_eye,
            map_from_eye: Affine3A::from_translation(Vec3::Z * frame.bias) * frame.map_from_set * set_from_eye,
            contacts: scene.contacts.iter().filter_map(on_screen).collect(),
        }
    }

    #[inline(always)]
    pub fn shade<S: Simd>(&self, simd: S, tile: &mut Tile, triangles: &Triangles) {
        let area = Rect::at(tile.corner, Vec2::new(WIDTH as f32, tile.rows() as f32));
        let mut contacts = Vec::new();
        for y in 0..tile.rows() {
            // One row more above and below, for the smoothing of edges.
            let is_shaded = (tile.halo - 1..=tile.halo + INNER[1]).contains(&y);
            let down = tile.corner.y + y as f32 + 0.5;
            contacts.clear();
            for one @ (_, at) in &self.contacts {
                if at.min.y < down && down < at.max.y && at.min.x < area.max.x && area.min.x < at.max.x {
                    contacts.push(one);
                }
            }
            for x in (0..WIDTH).step_by(LANES) {
                let (at, point) = (y * WIDTH + x, Vec2::new(tile.corner.x + x as f32 + 0.5, down));
                let samples = gather(simd, tile, triangles, at, point);
                let colors = match () {
                    _ if !is_shaded => samples.paint,
                    _ if has(samples.paint, IS_SUBJECT | GLOWS).any_true() => self.color::<S, true>(simd, samples, &contacts),
                    _ => self.color::<S, false>(simd, samples, &contacts),
                };
                colors.store_slice(&mut tile.colors[at..at + LANES]);
            }
        }
    }

    /// Without `IS_MIXED`, every sample is of the set and takes light.
    #[inline(always)]
    fn color<S: Simd, const IS_MIXED: bool>(&self, simd: S, samples: Samples<S>, contacts: &[&(Contact, Rect)]) -> Words<S> {
        let (look, Samples { paint, lit, rim, nearness, point }) = (self.look, samples);
        let (is_subject, glows, none) = (has(paint, IS_SUBJECT), has(paint, GLOWS), Floats::splat(simd, 0.0));
        macro_rules! of_layer {
            ($($field:tt)*) => {{
                let of_set = Floats::splat(simd, SET.$($field)*);
                if IS_MIXED { is_subject.select(Floats::splat(simd, SUBJECT.$($field)*), of_set) } else { of_set }
            }};
        }
        let (right, up) = (lane_numbers(simd) + (point.x - look.centre.x), look.centre.y - point.y);
        let (depth, per_sample) = match look.projector.flat_depth {
            Some(flat) => (-nearness + FAR, none + flat / look.focal),
            None => {
                let depth = nearness.max(1e-4).recip();
                (depth, depth * (1.0 / look.focal))
            }
        };
        let eye = [right * per_sample, per_sample * up, depth];
        let mut to_middle = saturate((of_layer!(splits[0]) - lit) * RAMP + 0.5);
        let mut to_dark = saturate((of_layer!(splits[1]) - lit) * RAMP + 0.5);
        let cover = self.shadows.cover(simd, self.texels, transform(&self.map_from_eye, eye), to_dark.simd_lt(1.0) & !glows);
        // A subject in shadow loses only its highlights, and so stays brighter than the set.
        if IS_MIXED {
            to_middle = to_middle.max(is_subject.select(cover, none));
        }
        to_dark = to_dark.max(if IS_MIXED { is_subject.select(none, cover) } else { cover });
        let on_rim = (is_subject & !glows).select(saturate(rim * RAMP) * to_middle, none);
        let haze = ((depth - look.haze_start) * look.haze_per_metre).max(0.0).min(MAX_HAZE) * of_layer!(haze_share);
        let (across, down) = (right * (2.0 / look.screen.x), up * (2.0 / look.screen.y));
        let mut dimming = (across * across + down * down) * (0.5 * look.vignette) * of_layer!(vignette);
        if !contacts.is_empty() && has(paint, IS_FLOOR).any_true() {
            dimming += has(paint, IS_FLOOR).select(self.contact_shade(simd, eye, point, contacts), none) * CONTACT_DARKNESS;
        }
        let mut packed = Words::splat(simd, 0xff << 24);
        if look.blur > 0.0 {
            packed = as_byte(saturate((depth - look.focus_depth).abs() / depth * -look.blur + 1.25) * 255.0, 3);
        }
        for channel in 0..3 {
            let base = byte(paint, channel as u32);
            let tint = mix(of_layer!(tints[0][channel]), of_layer!(tints[1][channel]), to_middle);
            let mut value = base * mix(tint, of_layer!(tints[2][channel]), to_dark);
            if IS_MIXED {
                value = mix(glows.select(base, value), base * 0.92 + RIM_LIFT[channel], on_rim);
            }
            value = mix(mix(value, f32::from(look.haze.0[channel]), haze), DARKNESS[channel], dimming);
            if IS_MIXED {
                let [top, bottom] = [f32::from(look.backdrop[0].0[channel]), f32::from(look.backdrop[1].0[channel])];
                let backdrop = top + (bottom - top) * (point.y / look.screen.y).clamp(0.0, 1.0);
                value = has(paint, IS_BACKDROP).select(none + backdrop, value);
            }
            packed |= as_byte(value, channel as u32);
        }
        packed
    }

    #[inline(always)]
    fn contact_shade<S: Simd>(&self, simd: S, eye: [Floats<S>; 3], point: Vec2, contacts: &[&(Contact, Rect)]) -> Floats<S> {
        let mut shade = Floats::splat(simd, 0.0);
        for &&(Contact { centre, direction, radii }, area) in contacts {
            if area.min.x < point.x + LANES as f32 && point.x < area.max.x {
                let [x, y, z] = transform(&self.set_from_eye, eye);
                let (dx, dy) = (x - centre.x, y - centre.y);
                let across = (dx * direction.y - dy * direction.x) * (1.0 / radii.x.max(0.01));
                let along = (dx * direction.x + dy * direction.y) * (1.0 / radii.y.max(0.01));
                let inside = saturate((across * across + along * along - 1.0) * -1.3);
                shade = (z - centre.z).abs().simd_lt(0.1).select(shade.max(inside * inside * (inside * -2.0 + 3.0)), shade);
            }
        }
        shade
    }
}

/// Looks each triangle up once, however many of the samples show it. Also notes their surfaces.
#[inline(always)]
fn gather<S: Simd>(simd: S, tile: &mut Tile, triangles: &Triangles, at: usize, point: Vec2) -> Samples<S> {
    let (ids, none) = (words(simd, &tile.ids, at), Floats::splat(simd, 0.0));
    let (mut paint, mut surfaces, mut lit, mut rim, mut left) = (ids, ids, none, none, (1_u64 << LANES) - 1);
    while left != 0 {
        let id = tile.ids[at + left.trailing_zeros() as usize];
        let (triangle, shows) = (&triangles.all[id as usize], ids.simd_eq(id));
        let offset = point - triangle.shape.origin;
        paint = shows.select(Words::splat(simd, triangle.paint), paint);
        surfaces = shows.select(Words::splat(simd, triangle.surface), surfaces);
        lit = shows.select(lane_numbers(simd) * triangle.lit.per_x + triangle.lit.at(offset), lit);
        rim = shows.select(lane_numbers(simd) * triangle.rim.per_x + triangle.rim.at(offset), rim);
        left &= !shows.to_bitmask();
    }
    surfaces.store_slice(&mut tile.surfaces[at..at + LANES]);
    Samples { paint, lit, rim, nearness: floats(simd, &tile.nearness, at), point }
}

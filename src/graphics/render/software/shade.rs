//! Colours a strip: three hard bands of light, a rim, shadows, haze and vignette.
//!
//! It goes down each block in short passes, as a processor overlaps the turns of a short loop best.

use fearless_simd::{Simd, prelude::*};
use glam::{Affine3A, Vec2, Vec3, Vec3A};

use super::lanes::{Floats, LANES, Words, as_byte, byte, floats, has, lane_numbers, saturate, words};
use super::setup::{FAR, GLOWS, IS_BACKDROP, IS_FLOOR, IS_SUBJECT, Triangles, screen_box};
use super::shadow::ShadowMap;
use super::tile::{STRIP, Tile, WIDTH};
use crate::base::geometry::Rect;
use crate::graphics::render::look::{CONTACT_DARKNESS, DARKNESS, Look, MAX_HAZE, RAMP, RIM_LIFT, SET, SUBJECT};
use crate::graphics::scene::{Contact, Scene};

pub(super) struct Shading<'a> {
    look: &'a Look,
    shadows: &'a ShadowMap,
    texels: usize,
    set_from_eye: Affine3A,
    map_from_eye: Affine3A,
    /// Each contact shadow comes with where it lies on the screen.
    contacts: Vec<(Contact, Rect)>,
    haze: [f32; 3],
}

/// A block's values are held as a vector for each row.
struct Block<S: Simd> {
    /// The middle of the block's first sample lies here on the screen.
    point: Vec2,
    material: [Words<S>; STRIP],
    lit: [Floats<S>; STRIP],
    rim: [Floats<S>; STRIP],
    depth: [Floats<S>; STRIP],
    shadow: [Floats<S>; STRIP],
    contact: [Floats<S>; STRIP],
}

#[inline(always)]
fn transform<S: Simd>(by: &Affine3A, [x, y, z]: [Floats<S>; 3]) -> [Floats<S>; 3] {
    let (m, shift) = (by.matrix3, by.translation);
    [
        x * m.x_axis.x + y * m.y_axis.x + (z * m.z_axis.x + shift.x),
        x * m.x_axis.y + y * m.y_axis.y + (z * m.z_axis.y + shift.y),
        x * m.x_axis.z + y * m.y_axis.z + (z * m.z_axis.z + shift.z),
    ]
}

impl<'a> Shading<'a> {
    pub fn new(scene: &Scene, look: &'a Look, shadows: &'a ShadowMap) -> Self {
        let (set_from_eye, frame) = (look.projector.eye_from_set.inverse(), shadows.frame());
        let on_screen = |&contact: &Contact| {
            let bounds = contact.bounds();
            let area =
                screen_box(look, bounds.corners()).map(|(min, max)| Rect { min: min.truncate(), max: max.truncate() });
            look.projector.may_see(&bounds).then(|| (contact, area.unwrap_or(Rect::at(Vec2::ZERO, look.screen))))
        };
        Self {
            look,
            shadows,
            texels: frame.texels,
            set_from_eye,
            map_from_eye: Affine3A::from_translation(Vec3::Z * frame.bias) * frame.map_from_set * set_from_eye,
            contacts: scene.contacts.iter().filter_map(on_screen).collect(),
            haze: look.haze.0.map(f32::from),
        }
    }

    /// `surfaces` gets the surface hashes of the strip's samples, and `footprints` the footprints of its blocks.
    #[inline(always)]
    pub fn shade<S: Simd>(
        &self,
        simd: S,
        tile: &mut Tile,
        strip: usize,
        triangles: &Triangles,
        surfaces: &mut [u32],
        footprints: &mut [[Vec3A; 2]],
    ) {
        let (none, corner) = ([Floats::splat(simd, 0.0); STRIP], tile.corner + Vec2::Y * (strip * STRIP) as f32 + 0.5);
        let material = [Words::splat(simd, 0); STRIP];
        let mut block =
            Block { point: corner, material, lit: none, rim: none, depth: none, shadow: none, contact: none };
        let (first, surfaces) = (strip * STRIP * WIDTH, &mut surfaces[..STRIP * WIDTH]);
        let (ids, nearness) = (&tile.ids[first..][..STRIP * WIDTH], &tile.nearness[first..][..STRIP * WIDTH]);
        let colors = &mut tile.colors[first..][..STRIP * WIDTH];
        for x in (tile.blocks.start..tile.blocks.end.min(LANES)).map(|block| block * LANES) {
            block.point.x = corner.x + x as i32 as f32;
            let flags = gather(simd, &mut block, ids, x, triangles, surfaces);
            for y in 0..STRIP {
                let nearness = floats(simd, nearness, y * WIDTH + x);
                block.depth[y] = if self.look.projector.orthographic_depth.is_some() {
                    -nearness + FAR
                } else {
                    nearness.max(1e-4).recip()
                };
            }
            let has_shadow = self.find_shadows(simd, &mut block, &mut footprints[strip * LANES + x / LANES]);
            let has_contact = flags & IS_FLOOR != 0 && self.find_contacts(simd, &mut block);
            if flags & (IS_SUBJECT | GLOWS) == 0 {
                for y in 0..STRIP {
                    self.color::<S, false>(simd, &block, y).store_slice(&mut colors[y * WIDTH + x..][..LANES]);
                }
            } else {
                for y in 0..STRIP {
                    self.color::<S, true>(simd, &block, y).store_slice(&mut colors[y * WIDTH + x..][..LANES]);
                }
            }
            for y in 0..if self.look.blur > 0.0 { STRIP } else { 0 } {
                let blur = (block.depth[y] - self.look.focus_depth).abs() / block.depth[y] * self.look.blur;
                let color = words(simd, colors, y * WIDTH + x) & 0xff_ffff;
                (color | as_byte(saturate(-blur + 1.25) * 255.0, 3)).store_slice(&mut colors[y * WIDTH + x..][..LANES]);
            }
            if has_shadow {
                block.shadow = none;
            }
            if has_contact {
                block.contact = none;
            }
        }
    }

    /// Returns a row of a block, in the eye's frame.
    #[inline(always)]
    fn eye<S: Simd>(&self, simd: S, block: &Block<S>, y: usize) -> [Floats<S>; 3] {
        let (offset, depth) = ((block.point - self.look.centre) / self.look.focal, block.depth[y]);
        let scale = match self.look.projector.orthographic_depth {
            Some(flat) => Floats::splat(simd, flat),
            None => depth,
        };
        let per_sample = 1.0 / self.look.focal;
        [(lane_numbers(simd) * per_sample + offset.x) * scale, scale * -(offset.y + y as f32 * per_sample), depth]
    }

    /// Fills in the block's cast shadows, and returns whether there may be any.
    #[inline(always)]
    fn find_shadows<S: Simd>(&self, simd: S, block: &mut Block<S>, footprint: &mut [Vec3A; 2]) -> bool {
        let (mut nearest, mut farthest) = (block.depth[0], block.depth[0]);
        for depth in block.depth {
            (nearest, farthest) = (nearest.min(depth), farthest.max(depth));
        }
        let (look, matrix) = (self.look, self.map_from_eye.matrix3);
        let middle = (block.point + Vec2::new(7.5, 3.5) - look.centre) / look.focal;
        let (mut min, mut max) = (Vec3A::MAX, Vec3A::MIN);
        for depth in [nearest.reduce_min(), farthest.reduce_max()] {
            let scale = look.projector.orthographic_depth.unwrap_or(depth);
            let point = self.map_from_eye.transform_point3a(Vec3A::new(middle.x * scale, -middle.y * scale, depth));
            let reach = (matrix.x_axis.abs() * 7.5 + matrix.y_axis.abs() * 3.5) * (scale / look.focal);
            (min, max) = (min.min(point - reach), max.max(point + reach));
        }
        *footprint = [min, max];
        let may_shade = self.shadows.may_shade(self.texels, min, max);
        for y in 0..if may_shade { STRIP } else { 0 } {
            let wanted = block.lit[y].simd_gt(SET.splits[1] - 0.5 / RAMP) & !has(block.material[y], GLOWS);
            block.shadow[y] =
                self.shadows.cover(simd, self.texels, transform(&self.map_from_eye, self.eye(simd, block, y)), wanted);
        }
        may_shade
    }

    /// Fills in the block's contact shadows, and returns whether there may be any.
    #[inline(always)]
    fn find_contacts<S: Simd>(&self, simd: S, block: &mut Block<S>) -> bool {
        let (own, mut is_found) = (Rect::at(block.point, Vec2::new(LANES as f32, STRIP as f32)), false);
        for &(Contact { centre, direction, radii }, area) in &self.contacts {
            if area.overlap(&own).cmpgt(Vec2::ZERO).all() {
                let radii = radii.max(Vec2::splat(0.01));
                let (across, along) = (direction.perp() / radii.x, direction / radii.y);
                let turn = glam::Mat3::from_cols(across.extend(0.0), along.extend(0.0), Vec3::Z).transpose();
                let unit_from_eye = Affine3A::from_mat3_translation(turn, turn * -centre) * self.set_from_eye;
                for y in 0..STRIP {
                    let [across, along, up] = transform(&unit_from_eye, self.eye(simd, block, y));
                    let inside = saturate((across * across + along * along - 1.0) * -1.3);
                    let shade = inside * inside * (inside * -2.0 + 3.0) * CONTACT_DARKNESS;
                    let is_on = up.abs().simd_lt(0.1) & has(block.material[y], IS_FLOOR);
                    block.contact[y] = is_on.select(block.contact[y].max(shade), block.contact[y]);
                }
                is_found = true;
            }
        }
        is_found
    }

    /// Without `IS_MIXED`, every sample is of the set and takes light.
    #[inline(always)]
    fn color<S: Simd, const IS_MIXED: bool>(&self, simd: S, block: &Block<S>, y: usize) -> Words<S> {
        let (look, material, shadow) = (self.look, block.material[y], block.shadow[y]);
        let (is_subject, glows, none) = (has(material, IS_SUBJECT), has(material, GLOWS), Floats::splat(simd, 0.0));
        macro_rules! of_layer {
            ($bands:ident => $value:expr) => {{
                let of_set = {
                    let $bands = &SET;
                    Floats::splat(simd, $value)
                };
                if IS_MIXED {
                    is_subject.select(
                        {
                            let $bands = &SUBJECT;
                            Floats::splat(simd, $value)
                        },
                        of_set,
                    )
                } else {
                    of_set
                }
            }};
        }
        let unlit = block.lit[y] * -RAMP;
        // A subject in shadow loses only its highlights, and so stays brighter than the set.
        let to_middle = (unlit + of_layer!(b => b.splits[0] * RAMP + 0.5)).max(shadow).min(1.0);
        let darkest = if IS_MIXED { is_subject.select(none, shadow) } else { shadow };
        let to_dark = (unlit + of_layer!(b => b.splits[1] * RAMP + 0.5)).max(darkest).min(1.0);
        let on_rim = (is_subject & !glows).select(saturate(block.rim[y] * RAMP) * to_middle, none);
        let mut haze = ((block.depth[y] - look.haze_start) * look.haze_per_metre).max(0.0).min(MAX_HAZE);
        if IS_MIXED {
            haze *= of_layer!(b => b.haze_strength);
        }
        let (offset, scale) = (block.point - look.centre, (2.0 * look.vignette) / (look.screen * look.screen));
        let (across, down) = (lane_numbers(simd) + offset.x, offset.y + y as f32);
        let dimming =
            (across * across * scale.x + down * down * scale.y) * of_layer!(b => b.vignette) + block.contact[y];
        let hazy = haze - haze * dimming;
        let (clear, mut packed) = (-dimming + 1.0 - hazy, Words::splat(simd, 0xff << 24));
        for channel in 0..3 {
            let base = byte(material, channel as u32);
            let mut value = base
                * (of_layer!(b => b.tints[0][channel])
                    + to_middle * of_layer!(b => b.tints[1][channel] - b.tints[0][channel])
                    + to_dark * of_layer!(b => b.tints[2][channel] - b.tints[1][channel]));
            if IS_MIXED {
                value = glows.select(base, value + (base * 0.92 + RIM_LIFT[channel] - value) * on_rim);
            }
            value = value * clear + (hazy * self.haze[channel] + dimming * DARKNESS[channel]);
            if IS_MIXED {
                let [top, bottom] = [f32::from(look.backdrop[0].0[channel]), f32::from(look.backdrop[1].0[channel])];
                let backdrop = top + (bottom - top) * ((block.point.y + y as f32) / look.screen.y).clamp(0.0, 1.0);
                value = has(material, IS_BACKDROP).select(Floats::splat(simd, backdrop), value);
            }
            packed |= as_byte(value, channel as u32);
        }
        packed
    }
}

/// Looks each triangle of a block up once, however many of its samples show it. Returns all the flags that they have.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    block: &mut Block<S>,
    ids: &[u32],
    x: usize,
    triangles: &Triangles,
    surfaces: &mut [u32],
) -> u32 {
    let (mut left, mut flags, mut rows) = (u128::MAX, 0, block.material);
    for (y, row) in rows.iter_mut().enumerate() {
        *row = words(simd, ids, y * WIDTH + x);
    }
    let mut found = rows;
    while left != 0 {
        let sample = left.trailing_zeros() as usize;
        let id = ids[sample / LANES * WIDTH + x + sample % LANES];
        let triangle = &triangles.all[id as usize];
        let offset = block.point - triangle.shape.origin;
        let lit = lane_numbers(simd) * triangle.lit.per_x + triangle.lit.at(offset);
        for y in 0..STRIP {
            let shows = rows[y].simd_eq(id);
            block.material[y] = shows.select(Words::splat(simd, triangle.material), block.material[y]);
            found[y] = shows.select(Words::splat(simd, triangle.surface), found[y]);
            block.lit[y] = shows.select(lit + triangle.lit.per_y * y as f32, block.lit[y]);
            left &= !(u128::from(shows.to_bitmask()) << (y * LANES));
        }
        if triangle.material & IS_SUBJECT != 0 {
            let rim = lane_numbers(simd) * triangle.rim.per_x + triangle.rim.at(offset);
            for (y, row) in rows.iter().enumerate() {
                block.rim[y] = row.simd_eq(id).select(rim + triangle.rim.per_y * y as f32, block.rim[y]);
            }
        }
        flags |= triangle.material;
    }
    for (y, found) in found.iter().enumerate() {
        found.store_slice(&mut surfaces[y * WIDTH + x..][..LANES]);
    }
    flags
}

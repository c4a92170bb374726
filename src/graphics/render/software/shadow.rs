//! The shadow map: what the sun sees of the figures and furniture round the focus.

use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch, mask32x16, prelude::*, u16x16};
use glam::{Vec2, Vec3A};

use super::lanes::{Floats, LANES, Words, greater, nearest, saturate, whole};
use super::raster::{Shape, Target, fill, may_cover};
use crate::graphics::render::look::ShadowFrame;
use crate::graphics::scene::{Layer, Object, Scene, View};

const TOP: f32 = u16::MAX as f32;
/// A cell has so many texels each way.
const CELL: usize = 16;

#[derive(Default)]
pub(super) struct ShadowMap {
    frame: Option<ShadowFrame>,
    heights: Heights,
    /// The set's shadows are kept for as long as the same furniture stands under the same frame.
    set_heights: Heights,
    furniture: Vec<Object>,
    points: Vec<Vec3A>,
}

/// Heights are measured toward the sun, and are 0 where there is nothing.
#[derive(Clone, Default)]
struct Heights {
    texels: Vec<u16>,
    /// No texel of a cell is higher than its peak.
    peaks: Vec<f32>,
    /// Each cell says whether it has been drawn on.
    touched: Vec<bool>,
}

impl Target for Heights {
    #[inline(always)]
    fn put<S: Simd>(&mut self, simd: S, at: usize, inside: mask32x16<S>, nearness: Floats<S>) {
        let (low, high) = whole(inside.select(saturate(nearness) * TOP, Floats::splat(simd, 0.0))).split();
        let texels = &mut self.texels[at..at + LANES];
        u16x16::from_slice(simd, texels).max(low.narrow(high)).store_slice(texels);
    }
}

impl ShadowMap {
    pub fn frame(&self) -> ShadowFrame {
        self.frame.expect("the map has been drawn")
    }

    pub fn draw(&mut self, level: Level, scene: &Scene, view: &View, frame: ShadowFrame) {
        let casters = scene.objects.iter().filter(|object| view.shows(object) && frame.has_shadow_of(object));
        let (subjects, furniture): (Vec<_>, Vec<_>) = casters.partition(|object| object.layer == Layer::Subject);
        let is_same = |(a, b): (&&Object, &Object)| Arc::ptr_eq(&a.mesh, &b.mesh) && a.set_from_mesh == b.set_from_mesh;
        let is_kept = furniture.len() == self.furniture.len() && furniture.iter().zip(&self.furniture).all(is_same);
        if self.frame != Some(frame) || !is_kept {
            let (texels, cells) = (frame.texels * frame.texels, (frame.texels / CELL).pow(2));
            self.set_heights.texels.clear();
            self.set_heights.texels.resize(texels, 0);
            (self.set_heights.peaks, self.set_heights.touched) = (vec![0.0; cells], vec![false; cells]);
            for object in &furniture {
                dispatch!(level, simd => cast(simd, object, &frame, &mut self.points, &mut self.set_heights));
            }
            (self.frame, self.furniture) = (Some(frame), furniture.into_iter().cloned().collect());
            self.heights.texels.clone_from(&self.set_heights.texels);
            self.heights.touched = vec![false; cells];
        }
        self.heights.peaks.clone_from(&self.set_heights.peaks);
        for (cell, is_touched) in self.heights.touched.iter_mut().enumerate().filter(|(_, is_touched)| **is_touched) {
            let first = (cell / (frame.texels / CELL) * frame.texels + cell % (frame.texels / CELL)) * CELL;
            for at in (first..).step_by(frame.texels).take(CELL) {
                self.heights.texels[at..at + CELL].copy_from_slice(&self.set_heights.texels[at..at + CELL]);
            }
            *is_touched = false;
        }
        for object in subjects {
            dispatch!(level, simd => cast(simd, object, &frame, &mut self.points, &mut self.heights));
        }
    }

    /// Returns false only if no point of a box in the map's frame is shaded.
    #[inline(always)]
    pub fn may_shade(&self, texels: usize, min: Vec3A, max: Vec3A) -> bool {
        let ([left, top], [right, bottom]) = (cell_at(min - 2.0, texels), cell_at(max + 2.0, texels));
        let (mut peak, is_large) = (0.0, (right - left + 1) * (bottom - top + 1) > 40);
        for row in top..if is_large { top } else { bottom + 1 } {
            for &other in &self.heights.peaks[row * (texels / CELL)..][left..=right] {
                peak = greater(peak, other);
            }
        }
        is_large || peak > greater(min.z, 0.0)
    }

    /// Returns how much each of `wanted` points is shaded, from 0 to 1. They are in the map's frame, with the bias
    /// added.
    #[inline(always)]
    pub fn cover<S: Simd>(&self, simd: S, texels: usize, [x, y, z]: [Floats<S>; 3], wanted: mask32x16<S>) -> Floats<S> {
        let none = Floats::splat(simd, 0.0);
        let wanted = wanted & x.min(y).simd_gt(2.0) & x.max(y).simd_lt(texels as f32 - 2.0);
        if !wanted.any_true() {
            return none;
        }
        let (x, y) = (wanted.select(x, none + 2.0) - 1.0, wanted.select(y, none + 2.0) - 1.0);
        let (left, top, level) =
            (x.floor(), y.floor(), wanted.select(whole(saturate(z) * TOP), Words::splat(simd, 0xffff)));
        let first = whole(top * texels as f32 + left);
        // The middle texel and its neighbour say whether there is an edge about.
        let middle = self.pairs(simd, first + (texels as u32 + 1));
        let (is_shaded, beside) = ((middle & 0xffff).simd_gt(level), (middle >> 16).simd_gt(level));
        if !(is_shaded | beside).any_true() {
            return none;
        }
        // Spline weights round off the texels' corners.
        let (across, down, mut cover) = (spline(x - left), spline(y - top), none);
        for (row, down) in down.into_iter().enumerate() {
            let start = first + (row * texels) as u32;
            let (left, right) = (self.pairs(simd, start), if row == 1 { middle } else { self.pairs(simd, start + 1) });
            let sum = (left & 0xffff).simd_gt(level).select(across[0], none)
                + (left >> 16).simd_gt(level).select(across[1], none)
                + (right >> 16).simd_gt(level).select(across[2], none);
            cover += sum * down;
        }
        saturate(cover * 3.0 - 1.0)
    }

    /// Returns two texels side by side in each lane.
    #[inline(always)]
    fn pairs<S: Simd>(&self, simd: S, at: Words<S>) -> Words<S> {
        let (heights, mut pairs) = (&self.heights.texels[..], [0; LANES]);
        let last = heights.len().saturating_sub(2);
        assert!(last + 1 < heights.len());
        for (pair, &at) in pairs.iter_mut().zip(at.as_slice()) {
            let at = (at as usize).min(last);
            *pair = u32::from(heights[at]) | u32::from(heights[at + 1]) << 16;
        }
        Words::from_slice(simd, &pairs)
    }
}

#[inline(always)]
fn cell_at(point: Vec3A, texels: usize) -> [usize; 2] {
    let texel = nearest((point - 0.5).max(Vec3A::ZERO).min(Vec3A::splat(texels as f32 - 1.0)).truncate());
    [texel.x as usize / CELL, texel.y as usize / CELL]
}

#[inline(always)]
fn spline<S: Simd>(fraction: Floats<S>) -> [Floats<S>; 3] {
    [(fraction - 1.0) * (fraction - 1.0) * 0.5, fraction - fraction * fraction + 0.5, fraction * fraction * 0.5]
}

/// Draws the faces turned from the sun. They are dark anyway, so casting from them leaves lit faces free of speckles.
#[inline(always)]
fn cast<S: Simd>(simd: S, object: &Object, frame: &ShadowFrame, points: &mut Vec<Vec3A>, heights: &mut Heights) {
    let (map_from_mesh, size) = (frame.map_from_set * object.set_from_mesh, Vec3A::splat(frame.texels as f32));
    points.resize(object.mesh.positions.len(), Vec3A::ZERO);
    for (point, &position) in points.iter_mut().zip(&object.mesh.positions) {
        *point = map_from_mesh.transform_point3a(position.into());
    }
    for &[a, b, c] in &object.mesh.triangles {
        let corners = [points[a as usize], points[c as usize], points[b as usize]];
        if may_cover(corners, size) {
            fill(simd, &Shape::new(corners, size), Vec2::ZERO, [frame.texels; 2], heights);
            let (min, max) = (corners[0].min(corners[1]).min(corners[2]), corners[0].max(corners[1]).max(corners[2]));
            let ([left, top], [right, bottom]) = (cell_at(min, frame.texels), cell_at(max, frame.texels));
            for row in top..bottom + 1 {
                for cell in row * (frame.texels / CELL) + left..row * (frame.texels / CELL) + right + 1 {
                    (heights.peaks[cell], heights.touched[cell]) = (greater(heights.peaks[cell], max.z), true);
                }
            }
        }
    }
}

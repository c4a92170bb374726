//! The shadow map: what the light sees of the figures and furniture round the focus.

use fearless_simd::{Level, dispatch};
use glam::{Affine3A, Mat3, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::raster::fill;
use super::setup::Shape;
use crate::scene::{Object, Scene, View};

const BAND: usize = 64;
const BLOCK: usize = 16;
/// Keeps every height toward the light above the 0 that marks an empty texel.
const LIFT: f32 = 200.0;

pub(super) struct ShadowMap {
    /// To texels across, and metres toward the light.
    pub map_from_set: Affine3A,
    texels: usize,
    heights: Vec<f32>,
    /// The greatest height in and round each block, which rules out most lookups.
    peaks: Vec<f32>,
    bias: f32,
}

impl ShadowMap {
    pub fn new(instructions: Level, scene: &Scene, view: &View, texels: usize) -> Self {
        // In steps, so that shadows' edges do not crawl as the camera moves.
        let radius = (view.focus_distance() * 0.8 + 2.2).ceil();
        let per_metre = texels as f32 / (2.0 * radius);
        let across = view.light.cross(Vec3::Z).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(across * per_metre, view.light.cross(across) * per_metre, view.light).transpose();
        let middle = Vec2::splat(texels as f32 / 2.0).extend(LIFT);
        let map_from_set = Affine3A::from_mat3_translation(axes, (middle - axes * view.focus).round());
        let casters = scene.objects.par_iter().filter(|object| object.casts_shadow && view.shows(object));
        let shapes: Vec<Vec<Shape>> = casters.map(|object| far_sides(object, &map_from_set, texels as f32)).collect();
        let mut bins = vec![Vec::new(); texels / BAND];
        for shape in shapes.iter().flatten() {
            let (min, max) = shape.extent();
            bins.iter_mut().take(max.y as usize / BAND + 1).skip(min.y as usize / BAND).for_each(|bin| bin.push(shape));
        }
        let mut heights = vec![0.0; texels * texels];
        heights.par_chunks_mut(texels * BAND).zip(&bins).enumerate().for_each(|(band, (heights, bin))| {
            let corner = Vec2::new(0.0, (band * BAND) as f32);
            dispatch!(instructions, simd => for shape in bin {
                fill(simd, shape, corner, [texels, BAND], heights, None);
            });
        });
        let peaks = peaks(shapes.iter().flatten(), texels / BLOCK);
        Self { map_from_set, texels, heights, peaks, bias: 0.018 + 2.0 / per_metre }
    }

    /// Whether anything near `point`, in the map's frame, stands between it and the light.
    #[inline(always)]
    pub fn may_shade(&self, point: Vec3A) -> bool {
        let blocks = self.texels / BLOCK;
        let (x, y) = (point.x as i32 as usize / BLOCK, point.y as i32 as usize / BLOCK);
        x < blocks && y < blocks && self.peaks[y * blocks + x] > point.z
    }

    /// How much of the nine nearest texels shades `point`, from 0 to 1. Spline weights round off the texels' corners.
    #[inline(always)]
    pub fn cover(&self, point: Vec3A) -> f32 {
        let (x, y) = ((point.x - 1.0) as i32 as usize, (point.y - 1.0) as i32 as usize);
        if x >= self.texels - 2 || y >= self.texels - 2 {
            return 0.0;
        }
        let weights =
            |share: f32| [(1.0 - share) * (1.0 - share) / 2.0, 0.5 + share * (1.0 - share), share * share / 2.0];
        let ([left, middle, right], level) = (weights(point.x - 1.0 - x as f32), point.z + self.bias);
        let row = |down: usize| {
            let texels = &self.heights[(y + down) * self.texels + x..][..3];
            f32::from(texels[0] > level) * left
                + f32::from(texels[1] > level) * middle
                + f32::from(texels[2] > level) * right
        };
        let down = weights(point.y - 1.0 - y as f32);
        row(0) * down[0] + row(1) * down[1] + row(2) * down[2]
    }
}

/// The faces turned from the light. They are dark anyway, so casting from them leaves lit faces free of speckles.
fn far_sides(object: &Object, map_from_set: &Affine3A, texels: f32) -> Vec<Shape> {
    let area = object.bounds.transformed(map_from_set);
    if area.max.truncate().min_element() < 0.0 || area.min.truncate().max_element() > texels {
        return Vec::new();
    }
    let map_from_mesh = map_from_set * object.set_from_mesh;
    let points: Vec<Vec3> = object.mesh.positions.iter().map(|&point| map_from_mesh.transform_point3(point)).collect();
    let shape = |&[a, b, c]: &[u32; 3]| {
        let corners = [a, c, b].map(|corner| points[corner as usize]);
        Shape::new(corners.map(Vec3::truncate), corners.map(|corner| corner.z), Vec2::splat(texels))
    };
    object.mesh.triangles.iter().filter_map(shape).collect()
}

fn peaks<'a>(shapes: impl Iterator<Item = &'a Shape>, blocks: usize) -> Vec<f32> {
    let mut peaks = vec![0.0_f32; blocks * blocks];
    for shape in shapes {
        let top = shape.corners.iter().map(|&corner| shape.nearness.at(corner - shape.origin)).fold(0.0, f32::max);
        let (min, max) = shape.extent();
        let reach = |axis: usize| {
            let block = |texel: f32| (texel as usize / BLOCK).min(blocks - 1);
            block(min[axis] - BLOCK as f32 / 2.0)..=block(max[axis] + BLOCK as f32 / 2.0)
        };
        for row in reach(1) {
            peaks[row * blocks..][reach(0)].iter_mut().for_each(|peak| *peak = peak.max(top));
        }
    }
    peaks
}

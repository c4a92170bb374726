//! A tiled visibility-buffer rasteriser. Each tile is drawn, shaded and inked in one go, while it is in the cache.
//!
//! Tiles do not depend on one another and no multiply-add is fused, so the bytes are the same on any number of
//! threads and any vector instructions.

mod ink;
mod raster;
mod resolve;
mod setup;
mod shade;
mod shadow;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::{Frame, Quality, Renderer};
use crate::scene::{Scene, View};
use raster::{HALO, INNER, Tile};
use setup::Triangles;
use shade::Shading;

pub(crate) struct Software {
    instructions: Level,
}

impl Software {
    /// Picks the widest vector instructions that this processor has.
    pub fn new() -> Self {
        Self { instructions: Level::new() }
    }
}

impl Renderer for Software {
    fn draw(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Frame {
        let (scale, shadow_texels) = match quality {
            Quality::Print => (2, 2048),
            Quality::Film => (1, 1024),
        };
        let samples = size.map(|pixels| pixels * scale);
        let (triangles, shadows) = rayon::join(
            || Triangles::new(scene, view, samples),
            || shadow::ShadowMap::new(self.instructions, scene, view, shadow_texels),
        );
        let shading = Shading::new(scene, view, samples, shadows);
        let mut rgba = vec![0; size[0] * size[1] * 4];
        let bands = rgba.par_chunks_mut(size[0] * 4 * INNER[1] / scale).enumerate();
        bands.for_each_init(Tile::new, |tile, (row, band)| {
            dispatch!(self.instructions, simd => draw_band(simd, tile, &triangles, &shading, row, scale, band));
        });
        Frame { size, rgba }
    }

    fn tags(&self, scene: &Scene, view: &View, size: [usize; 2]) -> Vec<u32> {
        let triangles = Triangles::new(scene, view, size);
        let mut tags = vec![0; size[0] * size[1]];
        tags.par_chunks_mut(size[0] * INNER[1]).enumerate().for_each_init(Tile::new, |tile, (row, band)| {
            for column in (0..triangles.columns).filter(|&column| !triangles.bin(column, row).is_empty()) {
                dispatch!(self.instructions, simd => tile.rasterise(simd, &triangles, column, row));
                for (y, line) in band.chunks_mut(size[0]).enumerate() {
                    let seen = &tile.ids[Tile::index(HALO, HALO + y)..][..INNER[0]];
                    for (tag, &id) in line[column * INNER[0]..].iter_mut().zip(seen) {
                        *tag = triangles.get(id).map_or(0, |triangle| scene.objects[triangle.object as usize].tag);
                    }
                }
            }
        });
        tags
    }
}

#[inline(always)]
fn draw_band<S: Simd>(
    simd: S,
    tile: &mut Tile,
    triangles: &Triangles,
    shading: &Shading,
    row: usize,
    scale: usize,
    band: &mut [u8],
) {
    let width = triangles.size[0] / scale;
    for column in 0..triangles.columns {
        tile.rasterise(simd, triangles, column, row);
        shading.shade(simd, tile, triangles);
        ink::outline(simd, tile, triangles, &shading.pen, scale == 1);
        resolve::write_pixels(simd, tile, scale, band, width, column * INNER[0] / scale);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Affine3A, Vec3};

    use super::*;
    use crate::geometry::{Color, MeshBuilder};
    use crate::scene::{Layer, Lens, Object};

    fn object(layer: Layer, draw: impl FnOnce(&mut MeshBuilder)) -> Object {
        let mut builder = MeshBuilder::default();
        draw(builder.part(Color::hex(0xC0C0C0)));
        Object::new(Arc::new(builder.finish()), Affine3A::IDENTITY, layer)
    }

    fn ball_on_floor() -> (Scene, View) {
        let floor = object(Layer::Shell, |m| m.cuboid(Vec3::new(-50.0, -50.0, -1.0), Vec3::new(50.0, 50.0, 0.0)));
        let ball = object(Layer::Subject, |m| m.ellipsoid(Vec3::Z, Vec3::splat(0.5), 48));
        let view = View::new(Lens::new(Vec3::new(0.0, -3.0, 2.5), Vec3::Z, 30.0), Vec3::Z);
        (Scene { objects: vec![floor.tagged(1), ball.tagged(2)], ..Scene::default() }, view)
    }

    #[test]
    fn a_square_covers_the_pixels_that_the_lens_predicts() {
        // A 36 mm lens sees 4 m across at 4 m, so a metre is 100 pixels of 400.
        let square = object(Layer::Subject, |m| m.cuboid(Vec3::new(-0.5, 4.0, -0.5), Vec3::new(0.5, 4.1, 0.5)));
        let scene = Scene { objects: vec![square.tagged(7)], ..Scene::default() };
        let tags = Software::new().tags(&scene, &View::new(Lens::new(Vec3::ZERO, Vec3::Y, 36.0), Vec3::Y), [400, 300]);
        assert_eq!(tags.iter().filter(|&&tag| tag == 7).count(), 100 * 100);
    }

    #[test]
    fn a_floor_that_passes_behind_the_lens_has_no_holes() {
        let (scene, view) = ball_on_floor();
        let tags = Software::new().tags(&scene, &view, [501, 283]);
        assert!(tags.iter().all(|&tag| tag != 0));
        assert_eq!(tags[141 * 501 + 250], 2);
    }

    #[test]
    fn a_ball_shades_the_floor_on_the_side_away_from_the_light() {
        let (scene, view) = ball_on_floor();
        let frame = Software::new().draw(&scene, &view, [480, 270], Quality::Print);
        let red_at = |point: Vec3| {
            let at = view.lens.projector(16.0 / 9.0).project(point).unwrap();
            frame.rgba[((at.y * 270.0) as usize * 480 + (at.x * 480.0) as usize) * 4]
        };
        let shadow = Vec3::Z - view.light / view.light.z;
        assert!(red_at(shadow) + 30 < red_at(shadow * Vec3::new(-1.0, 1.0, 1.0)));
    }

    #[test]
    fn vector_instructions_do_not_change_the_bytes() {
        let (scene, view) = ball_on_floor();
        for quality in [Quality::Print, Quality::Film] {
            let [widest, plainest] = [Level::new(), Level::baseline()]
                .map(|instructions| Software { instructions }.draw(&scene, &view, [333, 190], quality).rgba);
            assert!(widest == plainest);
        }
    }
}

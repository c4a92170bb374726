//! A tiled visibility-buffer rasteriser. Each tile is drawn, shaded and inked in one go, while it is in the cache.
//!
//! One thread draws a whole picture. No multiply-add is fused, so the bytes are the same with any vector instructions.

mod lanes;
mod occlusion;
mod outline;
mod raster;
mod resolve;
mod reuse;
mod setup;
mod shade;
mod shadow;
mod tile;

use std::cell::RefCell;
use std::thread::LocalKey;

use fearless_simd::{Level, dispatch};

use super::look::{Look, ShadowFrame};
use super::{Frame, Quality, Renderer, blur};
use crate::base::diagnostic::Error;
use crate::graphics::scene::{Scene, View};
use reuse::{DirtyRegions, PreviousFrame};
use setup::Triangles;
use shade::Shading;
use shadow::ShadowMap;
use tile::{INNER, Patch, Tile};

pub(crate) struct Software {
    instructions: Level,
    workspace: &'static LocalKey<RefCell<Workspace>>,
}

/// A workspace is what a thread keeps from one picture to the next. None of it changes the result.
#[derive(Default)]
struct Workspace {
    triangles: Triangles,
    shadows: ShadowMap,
    tile: Tile,
    outliner: outline::Outliner,
    previous: PreviousFrame,
}

thread_local! {
    static WORKSPACE: RefCell<Workspace> = RefCell::default();
    /// A second picture in each frame would undo all that the first keeps.
    static INSET_WORKSPACE: RefCell<Workspace> = RefCell::default();
}

impl Software {
    /// Picks the widest vector instructions that this processor has.
    pub fn new() -> Self {
        Self { instructions: Level::new(), workspace: &WORKSPACE }
    }

    /// Returns a renderer for small pictures that are drawn by turns with the frames of a film.
    pub fn for_insets() -> Self {
        Self { workspace: &INSET_WORKSPACE, ..Self::new() }
    }

    pub fn picture(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Frame {
        let ((scale, texels), level) = (quality.resolution(), self.instructions);
        let look = Look::new(scene, view, size.map(|pixels| pixels * scale));
        let mut frame = self.workspace.with_borrow_mut(|Workspace { triangles, shadows, tile, outliner, previous }| {
            let (map, is_film) = (ShadowFrame::new(view, texels), quality == Quality::Film);
            let (is_still, dirty) = if is_film {
                previous.update(scene, view, size, &look, &map)
            } else {
                (false, DirtyRegions::all(size.map(|pixels| pixels * scale)))
            };
            let kept = previous.frame.take().filter(|_| is_still);
            let mut frame = kept.unwrap_or_else(|| Frame { size, rgba: vec![0; size[0] * size[1] * 4] });
            triangles.set_up(level, scene, view, &look, is_film.then_some(&dirty));
            shadows.draw(level, scene, view, map);
            let (shading, job) =
                (Shading::new(scene, &look, shadows), outline::Job { triangles, look: &look, smooths: is_film });
            let footprints = previous.footprints(triangles.tiles().count());
            for (index, (place, footprints)) in triangles.tiles().zip(footprints).enumerate() {
                let Some(patch) = dirty.patch(index) else { continue };
                tile.start(triangles, place, patch);
                for strip in tile.strips.clone() {
                    dispatch!(level, simd => tile.rasterise(simd, triangles, strip));
                    dispatch!(level, simd => shading.shade(simd, tile, strip, triangles, outliner.next_surfaces(), footprints));
                    dispatch!(level, simd => outliner.trace(simd, tile, strip, &job));
                }
                dispatch!(level, simd => outliner.lay(simd, tile));
                dispatch!(level, simd => resolve::write_pixels(simd, tile, scale, &mut frame));
            }
            previous.frame = is_still.then(|| frame.clone());
            frame
        });
        if view.blur > 0.0 {
            blur::soften(&mut frame);
        }
        frame
    }
}

impl Renderer for Software {
    fn draw(&self, scene: &Scene, view: &View, size: [usize; 2], quality: Quality) -> Result<Frame, Error> {
        Ok(self.picture(scene, view, size, quality))
    }
}

/// Returns the tag of the object seen at each pixel.
pub(crate) fn tags(scene: &Scene, view: &View, size: [usize; 2]) -> Vec<u32> {
    let (mut tags, level) = (vec![0; size[0] * size[1]], Level::new());
    WORKSPACE.with_borrow_mut(|Workspace { triangles, tile, .. }| {
        triangles.set_up(level, scene, view, &Look::new(scene, view, size), None);
        for place in triangles.tiles() {
            tile.start(triangles, place, Patch::WHOLE);
            if tile.strips.clone().all(|strip| triangles.bin(place, strip).is_empty()) {
                continue;
            }
            for strip in tile.strips.clone() {
                dispatch!(level, simd => tile.rasterise(simd, triangles, strip));
            }
            for (y, line) in tags.chunks_mut(size[0]).skip(place[1] * INNER[1]).take(INNER[1]).enumerate() {
                for (tag, &id) in line[place[0] * INNER[0]..].iter_mut().zip(tile.inner_ids(y)) {
                    *tag = scene.objects.get(triangles.all[id as usize].object as usize).map_or(0, |object| object.tag);
                }
            }
        }
    });
    tags
}

/// Returns the fraction of the objects with `tag` that nothing hides. `seen` are the [`tags`] of the whole scene.
pub(crate) fn visible_fraction(scene: &Scene, view: &View, size: [usize; 2], seen: &[u32], tag: u32) -> f32 {
    let objects = scene.objects.iter().filter(|object| object.tag == tag).cloned().collect();
    let alone = tags(&Scene { objects, ..Scene::default() }, view, size);
    let [seen, whole] = [seen, &alone].map(|tags| tags.iter().filter(|&&other| other == tag).count());
    seen as f32 / whole.max(1) as f32
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use glam::{Affine3A, Vec3};

    use super::*;
    use crate::base::geometry::{Color, MeshBuilder};
    use crate::graphics::scene::{Layer, Lens, Object};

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
        let tags = tags(&scene, &View::new(Lens::new(Vec3::ZERO, Vec3::Y, 36.0), Vec3::Y), [400, 300]);
        assert_eq!(tags.iter().filter(|&&tag| tag == 7).count(), 100 * 100);
    }

    #[test]
    fn a_floor_that_passes_behind_the_lens_has_no_holes() {
        let (scene, view) = ball_on_floor();
        let tags = tags(&scene, &view, [501, 283]);
        assert!(tags.iter().all(|&tag| tag != 0));
        assert_eq!(tags[141 * 501 + 250], 2);
    }

    #[test]
    fn a_ball_shades_the_floor_on_the_side_away_from_the_light() {
        let (scene, view) = ball_on_floor();
        let frame = Software::new().picture(&scene, &view, [480, 270], Quality::Print);
        let red_at = |point: Vec3| {
            let at = view.lens.projector(16.0 / 9.0).project(point).unwrap();
            frame.rgba[((at.y * 270.0) as usize * 480 + (at.x * 480.0) as usize) * 4]
        };
        let shadow = Vec3::Z - view.light / view.light.z;
        assert!(red_at(shadow) + 30 < red_at(shadow * Vec3::new(-1.0, 1.0, 1.0)));
    }

    #[test]
    fn a_picture_that_reuses_the_last_one_has_the_bytes_of_a_fresh_one() {
        let (mut scene, view) = ball_on_floor();
        let draw = |scene: &Scene| Software::new().picture(scene, &view, [1280, 720], Quality::Film).rgba;
        for step in 0..6 {
            // Once the ball is high up, out of the frame, only its shadow shows.
            let place = Affine3A::from_translation(Vec3::X * 0.2 * step as f32 + view.sun * 0.9 * step as f32);
            scene.objects[1] = Object::new(scene.objects[1].mesh.clone(), place, Layer::Subject);
            let fresh = std::thread::scope(|scope| scope.spawn(|| draw(&scene)).join().unwrap());
            assert!(draw(&scene) == fresh, "{step}");
        }
    }

    #[test]
    fn vector_instructions_do_not_change_the_bytes() {
        let (scene, view) = ball_on_floor();
        for quality in [Quality::Print, Quality::Film] {
            let [widest, plainest] = [Level::new(), Level::baseline()].map(|instructions| {
                // Each picture is drawn on a thread of its own, which has kept nothing.
                let draw =
                    || Software { instructions, ..Software::new() }.picture(&scene, &view, [333, 190], quality).rgba;
                std::thread::scope(|scope| scope.spawn(draw).join().unwrap())
            });
            assert!(widest == plainest);
        }
    }
}

//! Under a camera that stands still, only the tiles in which something changed are drawn again.

use std::sync::Arc;

use glam::{Vec2, Vec3A};

use super::setup::screen_box;
use super::tile::{HALO, INNER};
use crate::geometry::{Bounds, Rect};
use crate::render::Frame;
use crate::render::look::{Look, ShadowFrame};
use crate::scene::{Contact, Layer, Object, Scene, View};

/// The last picture, and what it was drawn from.
#[derive(Default)]
pub(super) struct Past {
    taken: Option<(View, [usize; 2], Scene)>,
    /// Kept only once the camera has stood for two pictures.
    pub frame: Option<Frame>,
    /// For each tile, the boxes of the shadow map that its blocks lie in.
    pub footprints: Vec<Vec<[Vec3A; 2]>>,
}

/// The parts of the screen that have to be drawn.
pub(super) struct Stale {
    columns: usize,
    tiles: Vec<bool>,
}

impl Stale {
    pub fn all(size: [usize; 2]) -> Self {
        let columns = size[0].div_ceil(INNER[0]);
        Self { columns, tiles: vec![true; columns * size[1].div_ceil(INNER[1])] }
    }

    pub fn has(&self, tile: usize) -> bool {
        self.tiles[tile]
    }

    /// Those that a box on the screen reaches, with its outline. With no box, all of them.
    fn under(&self, area: Option<(Vec3A, Vec3A)>) -> impl Iterator<Item = usize> + use<> {
        let (columns, size) = (self.columns, Vec2::new(INNER[0] as f32, INNER[1] as f32));
        let area = area.map(|(min, max)| Rect { min: min.truncate(), max: max.truncate() }.grown(HALO as f32 + 1.0));
        let own = move |tile: usize| Rect::at(Vec2::new((tile % columns) as f32, (tile / columns) as f32) * size, size);
        (0..self.tiles.len()).filter(move |&tile| area.is_none_or(|area| area.intersects(&own(tile))))
    }

    pub fn meets(&self, area: Option<(Vec3A, Vec3A)>) -> bool {
        self.under(area).any(|tile| self.tiles[tile])
    }

    fn mark(&mut self, look: &Look, bounds: &Bounds) {
        if look.projector.may_see(bounds) {
            self.under(screen_box(look, bounds.corners())).for_each(|tile| self.tiles[tile] = true);
        }
    }
}

/// Those in one list and not the other. Both are mostly in the same order.
fn changed<'t, T>(old: &'t [T], new: &'t [T], is_same: impl Fn(&T, &T) -> bool) -> Vec<&'t T> {
    let missing = |from: &'t [T], other: &'t [T]| {
        let is_kept = |&(index, one): &(usize, &T)| {
            other[index.min(other.len())..].iter().chain(other).any(|own| is_same(one, own))
        };
        Vec::from_iter(from.iter().enumerate().filter(|entry| !is_kept(entry)).map(|(_, one)| one))
    };
    [missing(old, new), missing(new, old)].concat()
}

impl Past {
    /// Takes note of a picture that is about to be drawn. Gives whether the camera stands, and what is stale.
    pub fn update(
        &mut self,
        scene: &Scene,
        view: &View,
        size: [usize; 2],
        look: &Look,
        map: &ShadowFrame,
    ) -> (bool, Stale) {
        let (mut stale, old) = (Stale::all(size), self.taken.replace((view.clone(), size, scene.clone())));
        self.footprints.resize_with(stale.tiles.len(), Vec::new);
        let air = |scene: &Scene| (scene.backdrop, scene.haze, scene.is_pale);
        let Some((_, _, old)) =
            old.filter(|(seen, drawn, old)| seen == view && *drawn == size && air(old) == air(scene))
        else {
            self.frame = None;
            return (false, stale);
        };
        let is_same = |a: &Object, b: &Object| {
            Arc::ptr_eq(&a.mesh, &b.mesh)
                && (a.set_from_mesh, a.layer, a.cut, a.casts_shadow)
                    == (b.set_from_mesh, b.layer, b.cut, b.casts_shadow)
        };
        let objects = changed(&old.objects, &scene.objects, is_same);
        // Walls decide what else is drawn at all.
        if self.frame.is_some() && objects.iter().all(|object| object.layer != Layer::Shell) {
            stale.tiles.fill(false);
            for object in objects {
                stale.mark(look, &object.bounds);
                let shadow = object.bounds.transformed(&map.map_from_set);
                let is_under = |[min, max]: &[Vec3A; 2]| {
                    Rect { min: min.truncate(), max: max.truncate() }.grown(3.0).intersects(&shadow.footprint())
                        && min.z <= shadow.max.z
                };
                for (is_stale, footprints) in
                    stale.tiles.iter_mut().zip(&self.footprints).filter(|_| object.casts_shadow)
                {
                    *is_stale = *is_stale || footprints.iter().any(is_under);
                }
            }
            changed(&old.contacts, &scene.contacts, Contact::eq)
                .into_iter()
                .for_each(|contact| stale.mark(look, &contact.bounds().grown(0.1)));
        }
        (true, stale)
    }
}

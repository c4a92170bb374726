//! Under a camera that stands still, only the patches in which something changed are drawn again.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3A};

use super::lanes::LANES;
use super::setup::screen_box;
use super::tile::{Footprints, HALO, INNER, Patch, STRIP, halo_for, no_footprints};
use crate::base::geometry::{Bounds, Rect};
use crate::graphics::render::Frame;
use crate::graphics::render::look::{Look, ShadowFrame};
use crate::graphics::scene::{Contact, Layer, Object, Scene, View};

const TRIANGLES_PER_PIECE: usize = 96;

/// This holds the last picture, and what it was drawn from.
#[derive(Default)]
pub(super) struct PreviousFrame {
    taken: Option<(View, [usize; 2], Scene)>,
    /// The picture is kept only once the camera has stood still for two.
    pub frame: Option<Frame>,
    /// Each tile has its own footprints.
    footprints: Vec<Footprints>,
}

/// The dirty regions are the part of each tile that has to be drawn.
pub(super) struct DirtyRegions {
    columns: usize,
    patches: Vec<Option<Patch>>,
}

impl DirtyRegions {
    pub fn all(size: [usize; 2]) -> Self {
        let columns = size[0].div_ceil(INNER[0]);
        Self { columns, patches: vec![Some(Patch::WHOLE); columns * size[1].div_ceil(INNER[1])] }
    }

    pub fn patch(&self, tile: usize) -> Option<Patch> {
        self.patches[tile]
    }

    /// Returns where a tile's inner samples start on the screen.
    fn corner(&self, tile: usize) -> Vec2 {
        Vec2::new((tile % self.columns * INNER[0]) as f32, (tile / self.columns * INNER[1]) as f32)
    }

    /// Returns the patch of a tile that a box on the screen reaches with its outline. With no box, that is all of it.
    fn under(&self, tile: usize, area: Option<(Vec3A, Vec3A)>) -> Option<Patch> {
        let Some((min, max)) = area else { return Some(Patch::WHOLE) };
        let corner = self.corner(tile);
        Patch::round(Rect { min: min.truncate() - corner, max: max.truncate() - corner }.grown(HALO as f32 + 1.0))
    }

    pub fn meets(&self, area: Option<(Vec3A, Vec3A)>) -> bool {
        let mut patches = self.patches.iter().enumerate().filter_map(|(tile, patch)| Some((tile, (*patch)?)));
        patches.any(|(tile, patch)| self.under(tile, area).is_some_and(|other| other.meets(patch)))
    }

    fn add(&mut self, tile: usize, patch: Option<Patch>) {
        if let Some(patch) = patch {
            self.patches[tile] = Some(self.patches[tile].map_or(patch, |own| own.with(patch)));
        }
    }

    fn mark(&mut self, look: &Look, corners: [Vec3; 8]) {
        if look.projector.may_see(&Bounds::around(corners)) {
            let area = screen_box(look, corners);
            (0..self.patches.len()).for_each(|tile| self.add(tile, self.under(tile, area)));
        }
    }

    /// Marks an object piece by piece, as one box round a figure covers several times what the figure does.
    fn mark_object(&mut self, look: &Look, object: &Object, map: &ShadowFrame, footprints: &[Footprints]) {
        let casts = object.casts_shadow && map.has_shadow_of(object);
        if !casts && !look.projector.may_see(&object.bounds) {
            return;
        }
        let (mesh, mut in_map) = (&object.mesh, Vec::new());
        for triangles in mesh.triangles.chunks(TRIANGLES_PER_PIECE) {
            let piece = Bounds::around(triangles.as_flattened().iter().map(|&corner| mesh.positions[corner as usize]));
            let corners = piece.corners().map(|corner| object.set_from_mesh.transform_point3(corner));
            self.mark(look, corners);
            in_map.extend(corners.map(|corner| map.map_from_set.transform_point3(corner)));
        }
        if casts {
            self.mark_shadow(footprints, &Bounds::around(in_map), halo_for(look));
        }
    }

    /// `shadow` is a box of the shadow map. `halo` is the rows that a tile has above its inner ones.
    fn mark_shadow(&mut self, footprints: &[Footprints], shadow: &Bounds, halo: usize) {
        let (area, size) = (shadow.footprint().grown(3.0), Vec2::new(LANES as f32, STRIP as f32));
        for (tile, footprints) in footprints.iter().enumerate() {
            for (block, [min, max]) in footprints.iter().enumerate() {
                if min.z <= shadow.max.z && area.intersects(&Rect { min: min.truncate(), max: max.truncate() }) {
                    let place = Vec2::new((block % LANES) as f32, (block / LANES) as f32);
                    let corner = place * size - Vec2::new(HALO as f32, halo as f32);
                    // A colour is blended into its neighbours.
                    self.add(tile, Patch::round(Rect::at(corner, size).grown(1.0)));
                }
            }
        }
    }
}

/// Returns the items that only one of the lists has. Both are mostly in the same order.
fn changed<'t, T>(old: &'t [T], new: &'t [T], is_same: impl Fn(&T, &T) -> bool) -> Vec<&'t T> {
    let missing = |from: &'t [T], other: &'t [T]| {
        let is_kept = |&(index, one): &(usize, &T)| {
            other[index.min(other.len())..].iter().chain(other).any(|own| is_same(one, own))
        };
        Vec::from_iter(from.iter().enumerate().filter(|entry| !is_kept(entry)).map(|(_, one)| one))
    };
    [missing(old, new), missing(new, old)].concat()
}

impl PreviousFrame {
    /// Makes room for the footprints of so many tiles.
    pub fn footprints(&mut self, tiles: usize) -> &mut [Footprints] {
        self.footprints.resize_with(tiles, no_footprints);
        &mut self.footprints
    }

    /// Takes note of a picture that is about to be drawn. Returns whether the camera stands still, and what is dirty.
    pub fn update(
        &mut self,
        scene: &Scene,
        view: &View,
        size: [usize; 2],
        look: &Look,
        map: &ShadowFrame,
    ) -> (bool, DirtyRegions) {
        let (mut dirty, old) = (DirtyRegions::all(size), self.taken.replace((view.clone(), size, scene.clone())));
        let air = |scene: &Scene| (scene.backdrop, scene.haze, scene.is_pale);
        let Some((_, _, old)) =
            old.filter(|(seen, drawn, old)| seen == view && *drawn == size && air(old) == air(scene))
        else {
            self.frame = None;
            return (false, dirty);
        };
        let is_same = |a: &Object, b: &Object| {
            (a.set_from_mesh, a.layer, a.cut, a.casts_shadow) == (b.set_from_mesh, b.layer, b.cut, b.casts_shadow)
                && (Arc::ptr_eq(&a.mesh, &b.mesh) || a.tag == b.tag && a.tag != 0 && a.mesh.looks_like(&b.mesh))
        };
        let objects = changed(&old.objects, &scene.objects, is_same);
        // Walls decide what else is drawn at all.
        if self.frame.is_some() && objects.iter().all(|object| object.layer != Layer::Shell) {
            dirty.patches.fill(None);
            objects.into_iter().for_each(|object| dirty.mark_object(look, object, map, &self.footprints));
            changed(&old.contacts, &scene.contacts, Contact::eq)
                .into_iter()
                .for_each(|contact| dirty.mark(look, contact.bounds().grown(0.1).corners()));
        }
        (true, dirty)
    }
}

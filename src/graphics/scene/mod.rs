//! One instant as meshes (`Scene`), and a lens with its light and cutaway (`View`). Knows nothing of levels.

mod lens;
mod view;

use std::sync::Arc;

use glam::{Affine3A, Vec2, Vec3};

use crate::base::geometry::{Bounds, Color, Mesh, Ray};

pub(crate) use lens::{Lens, Projector};
pub(crate) use view::View;

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub objects: Vec<Object>,
    pub contacts: Vec<Contact>,
    /// The backdrop has one colour at the top of the frame, and another at the bottom.
    pub backdrop: [Color; 2],
    pub haze: Color,
    /// Every colour is drawn as a light grey, which leaves the darks to the lines.
    pub is_pale: bool,
}

#[derive(Clone)]
pub(crate) struct Object {
    pub mesh: Arc<Mesh>,
    pub set_from_mesh: Affine3A,
    /// The bounds are in the set's frame.
    pub bounds: Bounds,
    pub layer: Layer,
    pub cut: Cut,
    /// The tag is the object's id in masks, or 0 if it has none.
    pub tag: u32,
    pub casts_shadow: bool,
}

impl Object {
    pub fn new(mesh: Arc<Mesh>, set_from_mesh: Affine3A, layer: Layer) -> Self {
        let bounds = mesh.bounds.transformed(&set_from_mesh);
        Self { mesh, set_from_mesh, bounds, layer, cut: Cut::Never, tag: 0, casts_shadow: layer != Layer::Shell }
    }

    pub fn tagged(self, tag: u32) -> Self {
        Self { tag, ..self }
    }

    pub fn with_cut(self, cut: Cut) -> Self {
        Self { cut, ..self }
    }

    pub fn shadowless(self) -> Self {
        Self { casts_shadow: false, ..self }
    }

    /// Returns whether `point` is in the object, or within about `radius` of it.
    pub fn touches(&self, point: Vec3, radius: f32) -> bool {
        self.bounds.distance_to(point) < radius && {
            let scale =
                [0, 1, 2].map(|axis| self.set_from_mesh.matrix3.col(axis).length()).into_iter().fold(0.0, f32::max);
            self.mesh.touches(self.set_from_mesh.inverse().transform_point3(point), radius / scale)
        }
    }

    pub fn hit(&self, ray: &Ray, limit: f32) -> Option<f32> {
        ray.enters(&self.bounds, limit)
            .then(|| self.mesh.hit(&ray.transformed(&self.set_from_mesh.inverse()), limit))?
    }
}

/// A layer says how an object is shaded and outlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// Walls, floors and ceilings are muted, and cast no shadow.
    Shell,
    Furniture,
    /// The story's characters and things are bright, and boldly outlined.
    Subject,
}

/// A cut says what a cutaway does to an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cut {
    Never,
    /// The object is left out of every cutaway.
    Overhead,
    /// The object is left out where this wall is cut.
    With(WallLine),
    /// The object is drawn only where this wall is cut.
    Stub(WallLine),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallLine {
    pub ends: [Vec2; 2],
}

/// A contact shadow is a soft dark ellipse on the floor, which seats something on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    pub centre: Vec3,
    /// This unit vector lies along the second radius.
    pub direction: Vec2,
    pub radii: Vec2,
}

impl Contact {
    pub fn bounds(&self) -> Bounds {
        let reach = Vec2::splat(self.radii.max_element()).extend(0.02);
        Bounds { min: self.centre - reach, max: self.centre + reach }
    }
}

//! One instant as meshes (`Scene`), and a lens with its light and cutaway (`View`). Knows nothing of levels.

use std::sync::Arc;

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};

use crate::geometry::{Bounds, Color, Mesh, Ray, raised, turned};

#[derive(Clone, Default)]
pub(crate) struct Scene {
    pub objects: Vec<Object>,
    pub contacts: Vec<Contact>,
    /// The colour behind everything, at the top of the frame and at the bottom.
    pub backdrop: [Color; 2],
    pub haze: Color,
    /// Every colour is drawn as a light grey, which leaves the darks to the lines.
    pub is_pale: bool,
}

#[derive(Clone)]
pub(crate) struct Object {
    pub mesh: Arc<Mesh>,
    pub set_from_mesh: Affine3A,
    /// In the set's frame.
    pub bounds: Bounds,
    pub layer: Layer,
    pub cut: Cut,
    /// What it counts as in masks; 0 for nothing.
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

    pub fn hit(&self, ray: &Ray, limit: f32) -> Option<f32> {
        ray.enters(&self.bounds, limit)
            .then(|| self.mesh.hit(&ray.transformed(&self.set_from_mesh.inverse()), limit))?
    }
}

/// How an object is shaded and outlined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layer {
    /// Walls, floors and ceilings: muted, and casting no shadow.
    Shell,
    Furniture,
    /// The story's characters and things: bright, and boldly outlined.
    Subject,
}

/// What a cutaway does to an object.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cut {
    Never,
    /// Left out of every cutaway.
    Overhead,
    /// Left out where this wall is cut.
    With(WallLine),
    /// Drawn only where this wall is cut.
    Stub(WallLine),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct WallLine {
    pub ends: [Vec2; 2],
}

/// A soft dark ellipse on the floor, which seats something on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub centre: Vec3,
    /// A unit vector along the second radius.
    pub direction: Vec2,
    pub radii: Vec2,
}

/// A camera for a 36 mm frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lens {
    pub position: Vec3,
    pub target: Vec3,
    pub millimetres: f32,
    /// In degrees.
    pub roll: f32,
}

impl Lens {
    pub const NEAR: f32 = 0.06;

    pub fn new(position: Vec3, target: Vec3, millimetres: f32) -> Self {
        Self { position, target, millimetres, roll: 0.0 }
    }

    pub fn forward(&self) -> Vec3 {
        (self.target - self.position).normalize_or(Vec3::Y)
    }

    /// To the eye's frame: X right, Y up, Z ahead.
    pub fn eye_from_set(&self) -> Affine3A {
        let forward = self.forward();
        let right =
            Quat::from_axis_angle(forward, self.roll.to_radians()) * forward.cross(Vec3::Z).normalize_or(Vec3::X);
        Affine3A::from_mat3(Mat3::from_cols(right, right.cross(forward), forward).transpose())
            * Affine3A::from_translation(-self.position)
    }

    /// The tangents of half the view's width and height.
    pub fn spread(&self, aspect: f32) -> Vec2 {
        Vec2::new(1.0, 1.0 / aspect) * 18.0 / self.millimetres
    }

    pub fn vertical_degrees(&self, aspect: f32) -> f32 {
        2.0 * libm::atanf(self.spread(aspect).y).to_degrees()
    }

    pub fn projector(&self, aspect: f32) -> Projector {
        Projector { eye_from_set: self.eye_from_set(), spread: self.spread(aspect), position: self.position }
    }
}

/// Maps between the set and the frame, which runs from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy)]
pub(crate) struct Projector {
    eye_from_set: Affine3A,
    spread: Vec2,
    position: Vec3,
}

impl Projector {
    /// `None` for a point behind the lens.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let eye = self.eye_from_set.transform_point3(point);
        (eye.z > Lens::NEAR).then(|| Vec2::new(eye.x, -eye.y) / (self.spread * eye.z) / 2.0 + 0.5)
    }

    /// The ray through a point of the frame. Its distances are depths.
    pub fn ray(&self, point: Vec2) -> Ray {
        let eye = ((point * 2.0 - 1.0) * self.spread * Vec2::new(1.0, -1.0)).extend(1.0);
        Ray::new(self.position, self.eye_from_set.matrix3.transpose() * eye)
    }

    /// False only if all of `bounds` is out of the frame.
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        let sides = bounds.corners().map(|corner| {
            let eye = self.eye_from_set.transform_point3(corner);
            let edge = self.spread * eye.z;
            [eye.x > edge.x, eye.x < -edge.x, eye.y > edge.y, eye.y < -edge.y, eye.z < Lens::NEAR]
        });
        (0..5).all(|side| sides.iter().any(|outside| !outside[side]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct View {
    pub lens: Lens,
    /// A unit vector toward the light.
    pub light: Vec3,
    /// The middle of the action. Haze, line weights and shadows are scaled to it.
    pub focus: Vec3,
    /// If given, ceilings go, and so does each wall that would hide one of these points.
    pub cutaway: Option<Vec<Vec2>>,
}

impl View {
    /// Lit from above the camera's left shoulder.
    pub fn new(lens: Lens, focus: Vec3) -> Self {
        Self { lens, light: raised(turned(-lens.forward().truncate(), -36.0), 46.0), focus, cutaway: None }
    }

    /// Moves the light over the camera's other shoulder, if that is the side that `front` faces.
    pub fn light_toward(&mut self, front: Vec2) {
        let other = raised(turned(-self.lens.forward().truncate(), 36.0), 46.0);
        self.light = if other.truncate().dot(front) > self.light.truncate().dot(front) { other } else { self.light };
    }

    pub fn focus_distance(&self) -> f32 {
        self.lens.position.distance(self.focus).max(0.5)
    }

    pub fn shows(&self, object: &Object) -> bool {
        match object.cut {
            Cut::Never => true,
            Cut::Overhead => self.cutaway.is_none(),
            Cut::With(wall) => !self.cuts(wall),
            Cut::Stub(wall) => self.cuts(wall),
        }
    }

    fn cuts(&self, WallLine { ends: [a, b] }: WallLine) -> bool {
        /// Farther than this, a wall hides little from a raised camera.
        const REACH: f32 = 7.0;
        let side = |point: Vec2| (b - a).perp_dot(point - a) > 0.0;
        let is_near = |point: Vec2| crate::geometry::Rect::around([a, b]).distance_to(point) < REACH;
        self.cutaway.iter().flatten().any(|&point| side(point) != side(self.lens.position.truncate()) && is_near(point))
    }
}

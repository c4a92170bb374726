//! A lens with its light, focus and cutaway.

use glam::{Vec2, Vec3};

use super::{Cut, Lens, Object, WallLine};
use crate::base::geometry::{raised, turned};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub lens: Lens,
    /// This unit vector points toward the light.
    pub light: Vec3,
    /// Shadows are cast from this direction. It stays put under a moving camera, whose light goes along with it.
    pub sun: Vec3,
    /// The focus is the middle of the action. Haze, line weights and shadows are scaled to it.
    pub focus: Vec3,
    /// If there are such points, ceilings go, and so does each wall that would hide one of them.
    pub cutaway: Option<Vec<Vec2>>,
    /// What lies before and behind the focus is blurred this much, from 0 to 1.
    pub blur: f32,
}

impl View {
    /// The view is lit from above the camera's left shoulder.
    pub fn new(lens: Lens, focus: Vec3) -> Self {
        let light = raised(turned(-lens.forward().truncate(), -36.0), 46.0);
        Self { lens, light, sun: light, focus, cutaway: None, blur: 0.0 }
    }

    /// Moves the light over the camera's other shoulder, if that is the side that `front` faces.
    pub fn light_toward(&mut self, front: Vec2) {
        let other = raised(turned(-self.lens.forward().truncate(), 36.0), 46.0);
        self.light = if other.truncate().dot(front) > self.light.truncate().dot(front) { other } else { self.light };
        self.sun = self.light;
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

    pub fn cuts(&self, WallLine { ends: [a, b] }: WallLine) -> bool {
        /// Farther than this, a wall hides little from a raised camera.
        const REACH: f32 = 7.0;
        let side = |point: Vec2| (b - a).perp_dot(point - a) > 0.0;
        let is_near = |point: Vec2| crate::base::geometry::Rect::around([a, b]).distance_to(point) < REACH;
        self.cutaway.iter().flatten().any(|&point| side(point) != side(self.lens.position.truncate()) && is_near(point))
    }
}

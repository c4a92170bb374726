//! Where a picture is taken from, and how the set maps into it.

use glam::{Affine3A, Mat3, Quat, Vec2, Vec3};

use crate::base::geometry::{Bounds, Ray};

/// A lens is a camera for a 36 mm frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub position: Vec3,
    pub target: Vec3,
    pub millimetres: f32,
    /// The roll is in degrees.
    pub roll: f32,
    /// This direction is upright in the picture, before any roll.
    pub up: Vec3,
    /// The middle of the frame lies so far right of the axis, and above it, as tangents.
    pub shift: Vec2,
    /// With no perspective, everything is as large as it would be at the target.
    pub is_orthographic: bool,
    /// A window shows what lies behind one of several screens, where a vignette or a blur would show at the seams.
    pub is_window: bool,
}

impl Lens {
    pub const NEAR: f32 = 0.06;

    pub fn new(position: Vec3, target: Vec3, millimetres: f32) -> Self {
        Self {
            position,
            target,
            millimetres,
            roll: 0.0,
            up: Vec3::Z,
            shift: Vec2::ZERO,
            is_orthographic: false,
            is_window: false,
        }
    }

    pub fn forward(&self) -> Vec3 {
        (self.target - self.position).normalize_or(Vec3::Y)
    }

    /// Returns the transform to the eye's frame, which has X right, Y up and Z ahead.
    pub fn eye_from_set(&self) -> Affine3A {
        let forward = self.forward();
        let right =
            Quat::from_axis_angle(forward, self.roll.to_radians()) * forward.cross(self.up).normalize_or(Vec3::X);
        Affine3A::from_mat3(Mat3::from_cols(right, right.cross(forward), forward).transpose())
            * Affine3A::from_translation(-self.position)
    }

    /// Returns the tangents of half the view's width and height.
    pub fn spread(&self, aspect: f32) -> Vec2 {
        Vec2::new(1.0, 1.0 / aspect) * 18.0 / self.millimetres
    }

    pub fn vertical_degrees(&self, aspect: f32) -> f32 {
        2.0 * libm::atanf(self.spread(aspect).y).to_degrees()
    }

    pub fn projector(&self, aspect: f32) -> Projector {
        Projector {
            eye_from_set: self.eye_from_set(),
            spread: self.spread(aspect),
            shift: self.shift,
            position: self.position,
            orthographic_depth: self.is_orthographic.then(|| self.position.distance(self.target).max(Self::NEAR)),
        }
    }
}

/// Maps between the set and the frame, which runs from (0, 0) at the top left to (1, 1).
#[derive(Clone, Copy)]
pub(crate) struct Projector {
    pub eye_from_set: Affine3A,
    pub spread: Vec2,
    pub shift: Vec2,
    pub position: Vec3,
    /// With no perspective, everything has the scale of this depth.
    pub orthographic_depth: Option<f32>,
}

impl Projector {
    /// Returns `None` for a point behind the lens.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let eye = self.eye_from_set.transform_point3(point);
        let tangents = eye.truncate() / self.orthographic_depth.unwrap_or(eye.z) - self.shift;
        (eye.z > Lens::NEAR).then(|| tangents / self.spread * Vec2::new(0.5, -0.5) + 0.5)
    }

    /// Returns the ray through a point of the frame. Its distances are depths.
    pub fn ray(&self, point: Vec2) -> Ray {
        let tangents = (point * 2.0 - 1.0) * self.spread * Vec2::new(1.0, -1.0) + self.shift;
        let turn = self.eye_from_set.matrix3.transpose();
        match self.orthographic_depth {
            Some(depth) => Ray::new(self.position + turn * (tangents * depth).extend(0.0), turn * Vec3::Z),
            None => Ray::new(self.position, turn * tangents.extend(1.0)),
        }
    }

    /// Returns false only if all of `bounds` is out of the frame.
    pub fn may_see(&self, bounds: &Bounds) -> bool {
        let (centre, half) = (self.eye_from_set.transform_point3(bounds.centre()), bounds.size() / 2.0);
        let (turn, widening) = (self.eye_from_set.matrix3.transpose(), f32::from(self.orthographic_depth.is_none()));
        let reaches = |inward: Vec3, least: f32| inward.dot(centre) + (turn * inward).abs().dot(half) >= least;
        let is_within = |outward: Vec2| {
            let edge = outward.abs().dot(self.spread) + outward.dot(self.shift);
            reaches((-outward).extend(edge * widening), -edge * self.orthographic_depth.unwrap_or(0.0))
        };
        reaches(Vec3::Z, Lens::NEAR) && [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y].into_iter().all(is_within)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_is_seen_where_its_ray_goes_under_every_kind_of_lens() {
        let plain = Lens::new(Vec3::new(1.0, -4.0, 2.0), Vec3::Z, 30.0);
        let point = Vec3::new(0.6, 1.0, 0.4);
        for lens in [plain, Lens { shift: Vec2::new(0.2, -0.1), ..plain }, Lens { is_orthographic: true, ..plain }] {
            let (projector, speck) = (lens.projector(1.5), |at: Vec3| Bounds::around([at - 0.002, at + 0.002]));
            assert!(projector.ray(projector.project(point).unwrap()).enters(&speck(point), 99.0));
            for step in -40..40 {
                let at = point + Vec3::new(0.2, 0.0, 0.03) * step as f32;
                let is_in = (projector.project(at).unwrap() - 0.5).abs().max_element() < 0.5;
                assert_eq!(projector.may_see(&speck(at)), is_in);
            }
        }
    }
}

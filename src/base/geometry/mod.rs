//! Defines meshes, rays, colours and the outlines of floors, in metres with Z up. It knows nothing of levels.

mod bounds;
mod color;
mod gaps;
mod mesh;
mod outline;
mod ray;
mod rings;
mod shapes;
mod tiling;

use glam::{Affine3A, Quat, Vec2, Vec3};

pub(crate) use bounds::{Bounds, Rect};
pub(crate) use color::Color;
pub(crate) use gaps::{Gap, gap_between};
pub(crate) use mesh::{Material, Mesh, MeshBuilder};
pub(crate) use outline::{Grown, Outline, ROOM_REACH, ROOM_SIDES};
pub(crate) use ray::Ray;
pub(crate) use shapes::Ring;

/// Takes yaw, pitch and roll in degrees. Positive angles turn left, lean forward and tip right, and roll applies first.
pub(crate) fn rotation([yaw, pitch, roll]: [f32; 3]) -> Quat {
    Quat::from_rotation_z(yaw.to_radians())
        * Quat::from_rotation_x(-pitch.to_radians())
        * Quat::from_rotation_y(roll.to_radians())
}

/// Returns the turn about Z that brings +Y, the front of every model, round to `direction`.
pub(crate) fn facing(direction: Vec2) -> Quat {
    Quat::from_rotation_z(libm::atan2f(-direction.x, direction.y))
}

/// Returns `direction` turned left by `degrees`.
pub(crate) fn turned(direction: Vec2, degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians()).rotate(direction)
}

/// Returns the unit vector along `direction`, raised by `degrees`.
pub(crate) fn raised(direction: Vec2, degrees: f32) -> Vec3 {
    let (sine, cosine) = libm::sincosf(degrees.to_radians());
    (direction.normalize_or(Vec2::Y) * cosine).extend(sine)
}

/// Turns `from` toward `to` by a fraction of the shorter way round.
pub(crate) fn turn_toward(from: Vec2, to: Vec2, fraction: f32) -> Vec2 {
    Vec2::from_angle(libm::atan2f(from.perp_dot(to), from.dot(to)) * fraction).rotate(from)
}

/// Eases from 0 at `from` to 1 at `to`.
pub(crate) fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    let t = if to == from { f32::from(x >= to) } else { ((x - from) / (to - from)).clamp(0.0, 1.0) };
    t * t * (3.0 - 2.0 * t)
}

pub(crate) fn lerp(from: f32, to: f32, fraction: f32) -> f32 {
    from + (to - from) * fraction
}

/// Rounds a number for a file that people read. The result is never minus zero.
pub(crate) fn rounded(value: f32, places: i32) -> f64 {
    (f64::from(value) * 10_f64.powi(places)).round() / 10_f64.powi(places) + 0.0
}

/// Rounds a polyline's corners by cutting them off, twice over.
pub(crate) fn smoothed(points: &[Vec2]) -> Vec<Vec2> {
    let cut = |points: &[Vec2]| -> Vec<Vec2> {
        let inner = points.array_windows().flat_map(|[a, b]| [a.lerp(*b, 0.25), a.lerp(*b, 0.75)]);
        points.first().copied().into_iter().chain(inner).chain(points.last().copied()).collect()
    };
    cut(&cut(points))
}

/// Returns the item with the highest score, and the first of those that tie.
pub(crate) fn best<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f32) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, item)| item)
}

/// Stands a model at `at` with its front toward `direction`.
pub(crate) fn placed(at: Vec3, direction: Vec2) -> Affine3A {
    Affine3A::from_rotation_translation(facing(direction), at)
}

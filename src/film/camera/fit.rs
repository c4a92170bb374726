//! Places a lens so that given points just fit in its frame.

use glam::{Vec2, Vec3};

use crate::graphics::scene::Lens;

/// The focal lengths of idioms are written for a frame of this shape.
const REFERENCE_ASPECT: f32 = 16.0 / 9.0;
/// The points never fill more than this fraction of the frame's width.
const MAX_FILL_ACROSS: f32 = 0.9;
/// The lens stays so many metres back from the nearest point.
const MIN_DEPTH: f32 = 0.45;

#[derive(Clone, Copy)]
pub(super) struct Fit {
    /// The focal length, as it would be for a frame of 16 by 9.
    pub millimetres: f32,
    /// The fraction of the frame that the points take up.
    pub fill: f32,
    pub aspect: f32,
}

/// Returns a lens that looks along `forward` from as near as it can. Any room to spare across the frame is used to
/// bring `lead`'s point toward its place, from -1 at the left edge to 1 at the right.
pub(super) fn fitted(points: &[Vec3], forward: Vec3, fit: Fit, lead: Option<(Vec3, f32)>) -> Lens {
    // A taller frame takes a longer lens, or its top and bottom would stretch.
    let (fill, millimetres) = (fit.fill, (fit.millimetres * (REFERENCE_ASPECT / fit.aspect).max(1.0).sqrt()).round());
    let right = forward.cross(Vec3::Z).normalize_or(Vec3::X);
    let (up, whole) = (right.cross(forward), Lens::new(Vec3::ZERO, forward, millimetres).spread(fit.aspect));
    let spread = whole * Vec2::new(fill.min(MAX_FILL_ACROSS), fill);
    // This measures how far the points reach past each side of a frustum whose tip is at the origin.
    let reach = |axis: Vec3, spread: f32| {
        [1.0, -1.0]
            .map(|side| points.iter().map(|point| point.dot(axis * side - forward * spread)).fold(f32::MIN, f32::max))
    };
    let ([to_right, to_left], [above, below]) = (reach(right, spread.x), reach(up, spread.y));
    let nearest = points.iter().map(|point| point.dot(forward)).fold(f32::MAX, f32::min);
    let depth =
        (-(to_right + to_left) / (2.0 * spread.x)).min(-(above + below) / (2.0 * spread.y)).min(nearest - MIN_DEPTH);
    let (leftmost, rightmost) = (to_right + spread.x * depth, -to_left - spread.x * depth);
    let desired = lead.map(|(point, place)| point.dot(right) - place * whole.x * (point.dot(forward) - depth));
    let across =
        desired.map_or((leftmost + rightmost) / 2.0, |desired| desired.max(leftmost).min(rightmost.max(leftmost)));
    let position = right * across + up * (above - below) / 2.0 + forward * depth;
    let middle = points.iter().sum::<Vec3>() / points.len().max(1) as f32;
    Lens::new(position, position + forward * (middle - position).dot(forward), millimetres)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fitted_points_are_in_the_frame_and_reach_its_margin() {
        let points = [Vec3::new(3.0, 1.0, 0.0), Vec3::new(4.0, 2.5, 1.8), Vec3::new(2.0, 2.0, 0.7)];
        for forward in [Vec3::Y, Vec3::new(-0.6, 0.64, -0.48)] {
            let projector =
                fitted(&points, forward, Fit { millimetres: 35.0, fill: 0.8, aspect: 1.5 }, Some((points[0], -0.33)))
                    .projector(1.5);
            let offsets = points.map(|point| (projector.project(point).unwrap() - 0.5).abs().max_element());
            assert!((offsets.into_iter().fold(0.0, f32::max) - 0.4).abs() < 1e-3);
        }
    }
}

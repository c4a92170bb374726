//! Paths for the common shapes. Each is `None` if it has no extent.

use glam::Vec2;
use tiny_skia::{Path, PathBuilder};

use crate::base::geometry::{Outline, Rect, lerp};

fn through(points: &[Vec2]) -> Option<PathBuilder> {
    let (first, rest) = points.split_first()?;
    let mut path = PathBuilder::new();
    path.move_to(first.x, first.y);
    rest.iter().for_each(|point| path.line_to(point.x, point.y));
    Some(path)
}

pub(crate) fn polyline(points: &[Vec2]) -> Option<Path> {
    through(points)?.finish()
}

/// Returns a line in dashes, each about `dash` long.
pub(crate) fn dashed(points: &[Vec2], dash: f32) -> Option<Path> {
    let mut path = PathBuilder::new();
    for &[from, to] in points.array_windows() {
        let count = (from.distance(to) / dash / 2.0).round().clamp(1.0, 500.0);
        for nth in 0..count as u16 {
            let [start, end] = [0.2, 0.8].map(|fraction| from.lerp(to, (f32::from(nth) + fraction) / count));
            path.move_to(start.x, start.y);
            path.line_to(end.x, end.y);
        }
    }
    path.finish()
}

pub(crate) fn polygon(points: &[Vec2]) -> Option<Path> {
    let mut path = through(points)?;
    path.close();
    path.finish()
}

/// `onto` takes each corner to the canvas.
pub(crate) fn outline(outline: &Outline, onto: impl Fn(Vec2) -> Vec2) -> Option<Path> {
    let mut path = PathBuilder::new();
    for ring in outline.rings() {
        path.push_path(&polygon(&Vec::from_iter(ring.into_iter().map(&onto)))?);
    }
    path.finish()
}

pub(crate) fn rectangle(area: Rect) -> Option<Path> {
    polygon(&area.corners())
}

pub(crate) fn circle(centre: Vec2, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(centre.x, centre.y, radius)
}

pub(crate) fn rounded(area: Rect, radius: f32) -> Option<Path> {
    /// A Bézier handle goes this fraction of the way to the corner to make a quarter circle.
    const HANDLE: f32 = 0.552;
    let (corners, radius) = (area.corners(), radius.min(area.size().min_element() / 2.0));
    let mut path = through(&[corners[0].move_towards(corners[3], radius)])?;
    for (index, &corner) in corners.iter().enumerate() {
        let [from, to] = [3, 1].map(|step| corner.move_towards(corners[(index + step) % 4], radius));
        let [a, b] = [from, to].map(|end| end.lerp(corner, HANDLE));
        path.line_to(from.x, from.y);
        path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y);
    }
    path.close();
    path.finish()
}

/// Returns a rectangle with scallops of about `size` all round.
pub(crate) fn cloud(area: Rect, size: f32) -> Option<Path> {
    let corners = area.grown(-2.0).corners();
    let mut path = through(&corners[..1])?;
    for (index, &from) in corners.iter().enumerate() {
        let side = corners[(index + 1) % 4] - from;
        let count = (side.length() / size).round().max(1.0);
        for nth in 1..=count as u16 {
            let end = from + side * f32::from(nth) / count;
            let bulge = end - side / count / 2.0 - side.normalize_or_zero().perp() * size * 0.5;
            path.quad_to(bulge.x, bulge.y, end.x, end.y);
        }
    }
    path.close();
    path.finish()
}

/// Returns an arrow along a polyline. Its half-width grows from `tail` to `neck`.
pub(crate) fn arrow(spine: &[Vec2], [tail, neck]: [f32; 2]) -> Option<Path> {
    let length: f32 = spine.array_windows().map(|[a, b]| a.distance(*b)).sum();
    let at = |distance: f32| {
        let mut left = distance.max(0.0);
        for &[a, b] in spine.array_windows() {
            if left <= a.distance(b) {
                return a.move_towards(b, left);
            }
            left -= a.distance(b);
        }
        spine[spine.len() - 1]
    };
    let tip = *spine.last().filter(|_| length > 1.0)?;
    let barb = neck * 2.1;
    let shaft = length - (barb * 1.45).min(length * 0.6);
    let head_across = (tip - at(shaft)).normalize_or_zero().perp();
    let side = |sign: f32| {
        let edge = (0..16).map(move |step| {
            let fraction = step as f32 / 16.0;
            let across = (at(shaft * fraction + 2.0) - at(shaft * fraction - 2.0)).normalize_or_zero().perp();
            at(shaft * fraction) + across * lerp(tail, neck, fraction) * sign
        });
        edge.chain([neck, barb].map(|half| at(shaft) + head_across * half * sign))
    };
    polygon(&side(1.0).chain([tip]).chain(side(-1.0).rev()).collect::<Vec<_>>())
}

//! Defines a floor whose sides run along the axes: a rectangle, or any such polygon, with holes.

use std::sync::Arc;

use glam::Vec2;

use super::rings::{self, Fault, sides};
use super::tiling::Tiling;
use super::{Rect, best};

/// A room's sides lie in this range. No figure can pass a narrower room, and the walls of a wider one would take too
/// much memory.
pub(crate) const ROOM_SIDES: [f32; 2] = [1.0, 300.0];
/// Farther from the origin, single precision makes figures shake.
pub(crate) const ROOM_REACH: f32 = 4000.0;

#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub bounds: Rect,
    /// A plain rectangle needs no polygon.
    polygon: Option<Arc<Polygon>>,
}

#[derive(Debug)]
struct Polygon {
    rings: Vec<Vec<Vec2>>,
    parts: Vec<Rect>,
    notches: Vec<Rect>,
    /// These are all the maximal rectangles within the floor, the roomiest first.
    spaces: Vec<Rect>,
    wings: Vec<Rect>,
}

/// An outline with every side moved out, or in.
#[derive(Clone, Copy)]
pub(crate) struct Grown<'o> {
    outline: &'o Outline,
    margin: f32,
}

impl From<Rect> for Outline {
    fn from(bounds: Rect) -> Self {
        Self { bounds, polygon: None }
    }
}

impl Outline {
    /// The first of `rings` is the outside, and the rest are holes. Each may run either way round.
    pub fn new(rings: &[Vec<Vec2>]) -> Result<Self, Fault> {
        let rings = rings::checked(rings)?;
        let bounds = Rect::around(rings.iter().flatten().copied());
        if rings.iter().flatten().count() == 4 {
            return Ok(bounds.into());
        }
        let tiling = Tiling::new(&rings);
        let (mut spaces, mut wings) = (tiling.largest(), Vec::<Rect>::new());
        let roominess = |space: &Rect| space.size().element_product() * space.size().min_element().min(5.0);
        spaces.sort_by(|one, other| roominess(other).total_cmp(&roominess(one)));
        for space in &spaces {
            let is_new = |point: Vec2| !wings.iter().any(|wing| wing.grown(0.3).contains(point));
            let mut probes = space.grown(-0.8).corners().into_iter().chain([space.centre()]);
            let adds_floor = wings.is_empty() || space.size().min_element() > 0.9 && probes.any(is_new);
            wings.extend(adds_floor.then_some(*space));
        }
        let polygon = Polygon { parts: tiling.divided(true), notches: tiling.divided(false), rings, spaces, wings };
        Ok(Self { bounds, polygon: Some(Arc::new(polygon)) })
    }

    pub fn is_drawable(&self) -> bool {
        let is_wide = |space: &Rect| space.size().min_element() > ROOM_SIDES[0] - 0.01;
        self.spaces().iter().any(is_wide)
            && self.bounds.size().max_element() <= ROOM_SIDES[1]
            && self.bounds.min.abs().max_element() <= ROOM_REACH
    }

    fn rectangles(&self, of: impl Fn(&Polygon) -> &[Rect]) -> &[Rect] {
        self.polygon.as_deref().map_or(std::slice::from_ref(&self.bounds), of)
    }

    fn spaces(&self) -> &[Rect] {
        self.rectangles(|polygon| &polygon.spaces)
    }

    /// Returns rectangles that make up the floor, and do not overlap.
    pub fn parts(&self) -> &[Rect] {
        self.rectangles(|polygon| &polygon.parts)
    }

    /// Returns a few large rectangles that cover nearly all of the floor, the roomiest first. They may overlap.
    pub fn wings(&self) -> &[Rect] {
        self.rectangles(|polygon| &polygon.wings)
    }

    /// Returns rectangles that make up the rest of its bounds.
    pub fn notches(&self) -> &[Rect] {
        self.polygon.as_deref().map_or(&[], |polygon| &polygon.notches)
    }

    /// Returns the corners of the outside and of each hole, with the floor on the left.
    pub fn rings(&self) -> Vec<Vec<Vec2>> {
        self.polygon.as_deref().map_or_else(|| vec![self.bounds.corners().to_vec()], |polygon| polygon.rings.clone())
    }

    pub fn sides(&self) -> Vec<[Vec2; 2]> {
        self.rings().iter().flat_map(|ring| sides(ring)).collect()
    }

    /// Returns the roomiest rectangle within the floor.
    pub fn body(&self) -> Rect {
        self.spaces()[0]
    }

    pub fn centre(&self) -> Vec2 {
        self.body().centre()
    }

    pub fn area(&self) -> f32 {
        self.parts().iter().map(|part| part.size().element_product()).sum()
    }

    /// Returns the roomiest rectangle of floor that `point` is well inside, or else the one that it is nearest to
    /// being in.
    pub fn space_at(&self, point: Vec2) -> Rect {
        best(self.spaces(), |space| space.depth_of(point).min(0.3)).copied().unwrap_or(self.bounds)
    }

    /// Returns how far `point` is from the nearest side, along an axis. The depth is negative outside.
    pub fn depth_of(&self, point: Vec2) -> f32 {
        self.spaces().iter().map(|space| space.depth_of(point)).fold(f32::NEG_INFINITY, f32::max)
    }

    /// A negative margin shrinks the outline.
    pub fn grown(&self, margin: f32) -> Grown<'_> {
        Grown { outline: self, margin }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.bounds.contains(point) && self.parts().iter().any(|part| part.contains(point))
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        best(self.parts().iter().map(|part| part.nearest(point)), |near| -near.distance(point)).unwrap_or(point)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        point.distance(self.nearest(point))
    }

    pub fn covers(&self, area: &Rect) -> bool {
        self.bounds.contains(area.min) && self.bounds.contains(area.max) && !self.cuts_into(area)
    }

    /// Returns whether one of the notches overlaps `area`.
    pub fn cuts_into(&self, area: &Rect) -> bool {
        self.notches().iter().any(|notch| notch.intersects(area))
    }

    /// Returns whether one of its notches lies between two points.
    pub fn separates(&self, one: Vec2, other: Vec2) -> bool {
        self.notches().iter().any(|notch| notch.blocks(one, other))
    }

    /// Returns whether the floor and `area` share more than an edge.
    pub fn intersects(&self, area: &Rect) -> bool {
        self.bounds.intersects(area) && self.parts().iter().any(|part| part.intersects(area))
    }

    /// Returns a point that is well inside both floors.
    pub fn shared_with(&self, other: &Self) -> Option<Vec2> {
        let own = if self.bounds.intersects(&other.bounds) { self.parts() } else { &[] };
        own.iter().find_map(|part| {
            other.parts().iter().find(|theirs| theirs.intersects(part)).map(|theirs| part.clipped(theirs).centre())
        })
    }
}

impl Grown<'_> {
    /// What is too narrow for the margin is left out, unless it is the body.
    fn spaces(&self) -> impl Iterator<Item = Rect> {
        let (margin, spaces) = (self.margin, self.outline.spaces());
        let wide = spaces[1..].iter().filter(move |space| space.size().min_element() >= -2.0 * margin);
        spaces[..1].iter().chain(wide).map(move |space| space.grown(margin))
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.outline.bounds.grown(self.margin).contains(point) && self.spaces().any(|space| space.contains(point))
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        best(self.spaces().map(|space| space.nearest(point)), |near| -near.distance(point)).unwrap_or(point)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        point.distance(self.nearest(point))
    }
}

#[cfg(test)]
impl Outline {
    /// Makes an outline of rings that are known to be valid.
    pub fn through(rings: &[&[[i8; 2]]]) -> Self {
        let ring = |ring: &&[[i8; 2]]| ring.iter().map(|&[x, y]| Vec2::new(x.into(), y.into())).collect();
        Self::new(&Vec::from_iter(rings.iter().map(ring))).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bent_floor_knows_its_inside_from_its_notch() {
        let bent = Outline::through(&[&[[0, 0], [0, 8], [2, 8], [2, 4], [10, 4], [10, 0]]]);
        assert_eq!((bent.area(), bent.centre(), bent.wings().len()), (48.0, Vec2::new(5.0, 2.0), 2));
        assert!(bent.contains(Vec2::new(1.0, 7.0)) && !bent.contains(Vec2::new(3.0, 5.0)));
        // Where its parts meet, there is no wall.
        assert_eq!(bent.depth_of(Vec2::new(1.0, 4.0)), 1.0);
        assert_eq!(bent.grown(-0.5).nearest(Vec2::new(8.0, 6.0)), Vec2::new(8.0, 3.5));
        assert!(bent.separates(Vec2::new(1.0, 7.0), Vec2::new(9.0, 3.0)));
        assert!(bent.shared_with(&bent.notches()[0].into()).is_none());
    }

    #[test]
    fn a_hole_is_no_floor_and_a_rectangle_has_no_bends() {
        let ring = Outline::through(&[&[[0, 0], [9, 0], [9, 9], [0, 9]], &[[3, 3], [6, 3], [6, 6], [3, 6]]]);
        assert_eq!((ring.area(), ring.wings().len(), ring.distance_to(Vec2::splat(4.0))), (72.0, 4, 1.0));
        let is_floor_on_left = |&[a, b]: &[Vec2; 2]| ring.contains(a.midpoint(b) + (b - a).perp() * 0.01);
        assert!(ring.sides().iter().all(is_floor_on_left));
        assert!(Outline::through(&[&[[0, 0], [2, 0], [4, 0], [4, 4], [0, 4], [0, 0]]]).polygon.is_none());
    }
}

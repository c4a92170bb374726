//! Defines axis-aligned boxes and rectangles.

use glam::{Affine3A, BVec3, Vec2, Vec3, Vec3A};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// Returns the box round some points, or a point at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut points = points.into_iter().map(Vec3A::from);
        let first = points.next().unwrap_or_default();
        let (min, max) = points.fold((first, first), |(min, max), point| (min.min(point), max.max(point)));
        Self { min: min.into(), max: max.into() }
    }

    pub fn centre(&self) -> Vec3 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|i| Vec3::select(BVec3::new(i & 1 != 0, i & 2 != 0, i & 4 != 0), self.max, self.min))
    }

    pub fn transformed(&self, transform: &Affine3A) -> Self {
        Self::around(self.corners().map(|corner| transform.transform_point3(corner)))
    }

    pub fn distance_to(&self, point: Vec3) -> f32 {
        point.distance(point.clamp(self.min, self.max))
    }

    pub fn footprint(&self) -> Rect {
        Rect { min: self.min.truncate(), max: self.max.truncate() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn at(corner: Vec2, size: Vec2) -> Self {
        Self { min: corner, max: corner + size }
    }

    pub fn centred(centre: Vec2, size: Vec2) -> Self {
        Self::at(centre - size / 2.0, size)
    }

    /// Returns the rectangle round some points, or a point at the origin if there are none.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        Bounds::around(points.into_iter().map(|point| point.extend(0.0))).footprint()
    }

    pub fn centre(&self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    /// Returns the corners anticlockwise from `min`.
    pub fn corners(&self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    /// Moves every side out by `margin`. A negative margin shrinks the rectangle, at most to its centre.
    pub fn grown(&self, margin: f32) -> Self {
        Self { min: (self.min - margin).min(self.centre()), max: (self.max + margin).max(self.centre()) }
    }

    pub fn contains(&self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmple(self.max).all()
    }

    pub fn nearest(&self, point: Vec2) -> Vec2 {
        point.max(self.min).min(self.max)
    }

    pub fn distance_to(&self, point: Vec2) -> f32 {
        point.distance(self.nearest(point))
    }

    /// Returns how far `point` is from the nearest side, along an axis. The depth is negative outside.
    pub fn depth_of(&self, point: Vec2) -> f32 {
        (point - self.min).min(self.max - point).min_element()
    }

    /// Returns the intersection, whose size is negative if the two are apart.
    pub fn clipped(&self, other: &Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// Returns how far the two overlap along each axis. A gap is a negative overlap.
    pub fn overlap(&self, other: &Self) -> Vec2 {
        self.max.min(other.max) - self.min.max(other.min)
    }

    /// Returns whether the two rectangles share more than an edge.
    pub fn intersects(&self, other: &Self) -> bool {
        self.overlap(other).min_element() > 0.01
    }

    /// Returns whether the segment from `a` to `b` passes through the inside.
    pub fn blocks(&self, a: Vec2, b: Vec2) -> bool {
        let (inner, along) = (self.grown(-1e-3), b - a);
        let across = along.perp();
        let apart = (inner.centre() - a).dot(across).abs() > (inner.size() / 2.0).dot(across.abs());
        !apart && inner.overlap(&Self::around([a, b])).min_element() >= 0.0
    }
}

//! Finds where two floors face each other, so that a way could join them.

use glam::Vec2;

use super::{Outline, Rect, best};

/// A way between two floors may be this long at most, and must have the width below.
const MAX_WAY_LENGTH: f32 = 16.0;
const MIN_WAY_WIDTH: f32 = 0.9;

/// The space straight between a side of one floor and a side of another. It may have no depth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub area: Rect,
    /// This axis crosses the gap.
    pub axis: usize,
    /// This unit vector points from the first floor to the second.
    pub onward: Vec2,
}

/// Returns the space straight between two rectangles, and the axis that crosses it.
pub(crate) fn gap_between(one: &Rect, other: &Rect) -> Option<(Rect, usize)> {
    let overlap = one.overlap(other);
    let axis = (0..2).find(|&axis| overlap[axis] <= 0.01 && overlap[1 - axis] > 0.01)?;
    Some((Rect::around([one.min.max(other.min), one.max.min(other.max)]), axis))
}

impl Gap {
    pub fn depth(&self) -> f32 {
        self.area.size()[self.axis]
    }

    pub fn width(&self) -> f32 {
        self.area.size()[1 - self.axis]
    }

    /// Returns the point half way across that is nearest to `point`, and at least `margin` from both ends.
    pub fn middle_near(&self, point: Vec2, margin: f32) -> Vec2 {
        let mut middle = self.area.centre();
        middle[1 - self.axis] = self.area.grown(-margin).nearest(point)[1 - self.axis];
        middle
    }
}

impl Outline {
    /// Returns the gaps that are short enough for a way. Something else may lie in them.
    pub fn gaps_to(&self, other: &Self) -> Vec<Gap> {
        let gap = |&[start, end]: &[Vec2; 2], &[far_start, far_end]: &[Vec2; 2]| {
            let (area, axis) = gap_between(&Rect::around([start, end]), &Rect::around([far_start, far_end]))?;
            let onward = Vec2::AXES[axis] * (start - end).perp()[axis].signum();
            let faces = (end - start).dot(far_end - far_start) < 0.0 && (far_start - start).dot(onward) >= -0.01;
            Some(Gap { area, axis, onward }).filter(|gap| faces && gap.depth() <= MAX_WAY_LENGTH)
        };
        let theirs = other.sides();
        self.sides().iter().flat_map(|own| theirs.iter().filter_map(|far| gap(own, far))).collect()
    }

    /// Returns the gap nearest to `point` through which a way leads from it to `other`, and crosses neither.
    pub fn way_to(&self, other: &Self, point: Vec2) -> Option<Gap> {
        let is_passable = |gap: &Gap| {
            let size = gap.onward.abs() * gap.depth() + gap.onward.perp().abs() * MIN_WAY_WIDTH;
            let way = Rect::centred(gap.middle_near(point, MIN_WAY_WIDTH / 2.0), size);
            gap.width() >= MIN_WAY_WIDTH && !self.intersects(&way) && !other.intersects(&way)
        };
        let passable = self.gaps_to(other).into_iter().filter(is_passable);
        best(passable, |gap| -gap.area.distance_to(point) - 0.01 * gap.depth())
    }
}

//! Two forms that the stage's tuning numbers take.

use crate::base::geometry::smoothstep;

/// This term of a score rewards each metre of a distance, until there is enough of it.
pub(super) struct Capped {
    pub weight: f32,
    pub up_to: f32,
}

impl Capped {
    pub fn of(&self, metres: f32) -> f32 {
        self.weight * metres.min(self.up_to)
    }
}

/// Rises smoothly from 0 to 1 as `value` goes from the first edge to the second.
pub(super) fn ramp([from, to]: [f32; 2], value: f32) -> f32 {
    smoothstep(from, to, value)
}

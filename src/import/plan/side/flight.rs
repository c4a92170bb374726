//! Follows all the jumps and falls that start from one row of cells.
//!
//! Each cell that the hero rises or sinks earns a share of a step sideways. A full jump thus covers its length, and one
//! under a low ceiling less.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::footing::{Footing, Stance};
use crate::import::mapping::Jump;

/// Below the row of take-off the hero falls faster, and so earns only this fraction.
const FALLING_SHARE: f32 = 0.5;
const TOLERANCE: f32 = 1e-3;

/// The hero is in a column, with so many steps sideways in hand.
#[derive(Clone, Copy)]
struct Flier {
    x: i32,
    area: usize,
    steps: f32,
}

pub(super) struct Flight<'f, V> {
    pub footing: &'f Footing<'f>,
    /// The flight starts from this ledge, and so does not end on it.
    pub ledge: usize,
    pub jump: Jump,
    /// This hears of every cell that is come to, with its area.
    pub visit: V,
}

impl<V: FnMut(usize, IVec2, Stance)> Flight<'_, V> {
    pub fn fly(&mut self, area: usize, take_off: &[IVec2]) {
        let Some(row) = take_off.first().map(|first| first.y) else { return };
        let gain = self.jump.length as f32 / (2 * self.jump.height.max(1)) as f32;
        // The first step is the one that leaves the edge.
        let start = take_off.iter().map(|at| Flier { x: at.x, area, steps: 1.0 }).collect();
        let mut rising = vec![self.spread(row, start, false)];
        for height in 1..=self.jump.height {
            let from = self.moved(&rising[rising.len() - 1], gain);
            rising.push(self.spread(row - height, from, false));
        }
        let mut falling = Vec::new();
        for y in row - self.jump.height.. {
            falling = self.moved(&falling, if y > row { gain * FALLING_SHARE } else { gain });
            falling.extend(rising.pop().unwrap_or_default());
            if falling.is_empty() && rising.is_empty() {
                break;
            }
            falling = self.spread(y, falling, true);
        }
    }

    fn moved(&self, fliers: &[Flier], gain: f32) -> Vec<Flier> {
        let most = 1.0 + self.jump.length as f32 / 2.0;
        fliers.iter().map(|flier| Flier { steps: (flier.steps + gain).min(most), ..*flier }).collect()
    }

    /// Spends steps along a row. It returns those who can go on up, or down if they are falling.
    fn spread(&mut self, y: i32, mut fliers: Vec<Flier>, is_falling: bool) -> Vec<Flier> {
        let mut best = FxHashMap::<i32, (Flier, bool)>::default();
        fliers.sort_unstable_by(|one, other| one.steps.total_cmp(&other.steps));
        while let Some(mut flier) = fliers.pop() {
            if best.get(&flier.x).is_some_and(|(other, _)| other.steps + TOLERANCE >= flier.steps) {
                continue;
            }
            let at = IVec2::new(flier.x, y);
            let stance = self.footing.stance(&mut flier.area, at);
            (self.visit)(flier.area, at, stance);
            let is_own = stance.ledge() == Some(self.ledge);
            let (is_over, is_firm) = match stance {
                Stance::Blocked | Stance::Deadly => (true, true),
                Stance::InDoor { .. } => (!is_own, false),
                Stance::Standing { is_firm, .. } => (is_falling && !is_own, is_falling && is_firm),
                Stance::Airborne => (false, false),
            };
            best.insert(flier.x, (flier, !is_over && !is_firm));
            if !is_over && flier.steps + TOLERANCE >= 1.0 {
                fliers.extend([-1, 1].map(|step| Flier { x: flier.x + step, steps: flier.steps - 1.0, ..flier }));
            }
        }
        best.into_values().filter_map(|(flier, goes_on)| goes_on.then_some(flier)).collect()
    }
}

//! Compares the means of independent groups. It knows nothing of tables or wording.
//!
//! What the data leave undefined is `None`, never NaN.

mod anova;
mod distributions;
mod pairs;
mod sample;
mod studentized_range;
#[cfg(test)]
mod tests;

pub(crate) use anova::{Effect, FTest, anova, effect, levene, welch};
pub(crate) use pairs::{Comparison, games_howell, hedges_g, tukey};
pub(crate) use sample::{Description, Sample};

/// Every interval has this level. The normal percentile in `pairs` goes with it.
const CONFIDENCE: f64 = 0.95;

/// A value other than zero must have a size in this range, in which squares and ratios can neither overflow nor vanish.
pub(crate) const MAGNITUDES: std::ops::RangeInclusive<f64> = 1e-50..=1e50;

/// An interval has its lower end first.
pub(crate) type Interval = [f64; 2];

fn around(centre: f64, margin: f64) -> Interval {
    [centre - margin, centre + margin]
}

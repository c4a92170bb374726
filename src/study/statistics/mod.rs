//! Compares the means of independent groups. Knows nothing of tables or wording.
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

/// The level of every interval. The normal percentile in `pairs` goes with it.
const CONFIDENCE: f64 = 0.95;

/// The sizes of values, other than zero, whose squares and ratios can neither overflow nor vanish.
pub(crate) const MAGNITUDES: std::ops::RangeInclusive<f64> = 1e-50..=1e50;

/// The lower end and the upper.
pub(crate) type Interval = [f64; 2];

fn around(centre: f64, margin: f64) -> Interval {
    [centre - margin, centre + margin]
}

//! Holds one group's values, and what describes them.

use serde::Serialize;

use super::distributions::t_critical;
use super::{CONFIDENCE, Interval, around};

/// A sample has at least one value. Sums are taken from the least, so that many equal leading digits cost no precision,
/// and equal values have a variance of exactly zero.
#[derive(Clone, Debug)]
pub(crate) struct Sample {
    sorted: Vec<f64>,
    mean_above_least: f64,
    /// This is the sum of the squared deviations from the mean.
    pub(super) squares: f64,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Description {
    pub n: usize,
    pub mean: f64,
    /// The standard deviation divides by n − 1.
    pub sd: Option<f64>,
    /// This is the confidence interval of the mean, by Student's t.
    pub interval: Option<Interval>,
    pub median: f64,
    pub min: f64,
    pub max: f64,
}

impl Sample {
    pub fn new(mut values: Vec<f64>) -> Option<Self> {
        values.sort_by(f64::total_cmp);
        let least = *values.first()?;
        let mean_above_least = values.iter().map(|value| value - least).sum::<f64>() / values.len() as f64;
        let mut sample = Self { sorted: values, mean_above_least, squares: 0.0 };
        sample.squares = sample.deviations().map(|deviation| deviation * deviation).sum();
        Some(sample)
    }

    /// Returns the values in rising order.
    pub fn values(&self) -> &[f64] {
        &self.sorted
    }

    pub fn varies(&self) -> bool {
        self.squares > 0.0
    }

    pub fn describe(&self) -> Description {
        let n = self.sorted.len();
        let mean = self.sorted[0] + self.mean_above_least;
        let margin = || t_critical(1.0 - CONFIDENCE, self.size() - 1.0) * self.variance_of_mean().sqrt();
        Description {
            n,
            mean,
            sd: (n > 1).then(|| self.variance().sqrt()),
            interval: (n > 1).then(|| around(mean, margin())),
            median: self.sorted[(n - 1) / 2].midpoint(self.sorted[n / 2]),
            min: self.sorted[0],
            max: self.sorted[n - 1],
        }
    }

    pub(super) fn size(&self) -> f64 {
        self.sorted.len() as f64
    }

    fn variance(&self) -> f64 {
        self.squares / (self.size() - 1.0)
    }

    pub(super) fn variance_of_mean(&self) -> f64 {
        self.variance() / self.size()
    }

    /// Returns this mean less the other.
    pub(super) fn above(&self, other: &Self) -> f64 {
        (self.sorted[0] - other.sorted[0]) + (self.mean_above_least - other.mean_above_least)
    }

    pub(super) fn deviations(&self) -> impl Iterator<Item = f64> {
        self.sorted.iter().map(|value| (value - self.sorted[0]) - self.mean_above_least)
    }
}

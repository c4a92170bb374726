//! Makes post-hoc tests of every pair of groups. Each takes two or more groups of two or more values.

use serde::Serialize;

use super::anova::pooled_variance;
use super::studentized_range::StudentizedRange;
use super::{CONFIDENCE, Interval, Sample, around};

/// This is the 97.5th percentile of the normal distribution.
const NORMAL_CRITICAL: f64 = 1.959_963_984_540_054;

/// `p` and `interval` allow for the number of pairs.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Comparison {
    /// These are the indices of the groups, the lower first.
    #[serde(skip)]
    pub pair: [usize; 2],
    /// The difference is the first mean less the second.
    pub difference: f64,
    pub interval: Interval,
    pub q: f64,
    pub df: f64,
    pub p: f64,
}

fn pairs(groups: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..groups).flat_map(move |a| (a + 1..groups).map(move |b| [a, b]))
}

/// Makes Tukey's test, in Kramer's form for unequal sizes. The result is empty if no group varies.
pub(crate) fn tukey(groups: &[&Sample]) -> Vec<Comparison> {
    let (range, (variance, df)) = (StudentizedRange::new(groups.len()), pooled_variance(groups));
    let critical = range.critical(1.0 - CONFIDENCE, df);
    let compare = |pair: [usize; 2]| {
        let [a, b] = pair.map(|index| groups[index]);
        let (difference, error) = (a.above(b), (variance * (1.0 / a.size() + 1.0 / b.size()) / 2.0).sqrt());
        let q = difference.abs() / error;
        Comparison { pair, difference, interval: around(difference, critical * error), q, df, p: range.tail(q, df) }
    };
    pairs(groups.len()).filter(|_| variance > 0.0).map(compare).collect()
}

/// This test does not assume equal variances. It leaves out a pair in which neither group varies.
pub(crate) fn games_howell(groups: &[&Sample]) -> Vec<Comparison> {
    let range = StudentizedRange::new(groups.len());
    let compare = |pair: [usize; 2]| {
        let [a, b] = pair.map(|index| groups[index]);
        let variance = a.variance_of_mean() + b.variance_of_mean();
        let df_term = |group: &Sample| (group.variance_of_mean() / variance).powi(2) / (group.size() - 1.0);
        let (difference, error, df) = (a.above(b), (variance / 2.0).sqrt(), 1.0 / (df_term(a) + df_term(b)));
        let (q, margin) = (difference.abs() / error, range.critical(1.0 - CONFIDENCE, df) * error);
        Comparison { pair, difference, interval: around(difference, margin), q, df, p: range.tail(q, df) }
    };
    pairs(groups.len()).filter(|pair| pair.iter().any(|&index| groups[index].varies())).map(compare).collect()
}

/// Returns the difference in pooled standard deviations, without small samples' bias, and its large-sample interval.
pub(crate) fn hedges_g(a: &Sample, b: &Sample) -> Option<(f64, Interval)> {
    let (variance, df) = pooled_variance(&[a, b]);
    (variance > 0.0).then(|| {
        let correction = libm::exp(libm::lgamma(df / 2.0) - libm::lgamma((df - 1.0) / 2.0)) / (df / 2.0).sqrt();
        let g = correction * a.above(b) / variance.sqrt();
        let error = (1.0 / a.size() + 1.0 / b.size() + g * g / (2.0 * (a.size() + b.size()))).sqrt();
        (g, around(g, NORMAL_CRITICAL * error))
    })
}

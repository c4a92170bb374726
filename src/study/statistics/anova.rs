//! Tests all groups at once. Each test takes two or more groups of two or more values.

use serde::Serialize;

use super::distributions::{f_tail, noncentral_f_below, solve_decreasing, weighted_mean};
use super::{CONFIDENCE, Interval, Sample};

#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct FTest {
    pub f: f64,
    #[serde(serialize_with = "whole_if_it_is")]
    pub df1: f64,
    #[serde(serialize_with = "whole_if_it_is")]
    pub df2: f64,
    pub p: f64,
}

/// The fraction of the variance that the groups account for.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Effect {
    pub eta_squared: f64,
    pub eta_squared_interval: Option<Interval>,
    /// ω² is less biased than η², and is below zero when F is below one.
    pub omega_squared: f64,
}

impl FTest {
    fn new(f: f64, df1: f64, df2: f64) -> Self {
        Self { f, df1, df2, p: f_tail(f, df1, df2) }
    }
}

fn whole_if_it_is<S: serde::Serializer>(df: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if df.fract() == 0.0 { serializer.serialize_u64(*df as u64) } else { serializer.serialize_f64(*df) }
}

/// Returns the variance within groups, and its degrees of freedom.
pub(super) fn pooled_variance(groups: &[&Sample]) -> (f64, f64) {
    let df: f64 = groups.iter().map(|group| group.size() - 1.0).sum();
    (groups.iter().map(|group| group.squares).sum::<f64>() / df, df)
}

/// Returns the weighted sum of the squared distances of the means from their weighted mean.
fn spread_of_means(groups: &[&Sample], weight: impl Fn(&Sample) -> f64) -> f64 {
    let means = || groups.iter().map(|group| (weight(group), group.above(groups[0])));
    let centre = weighted_mean(means());
    means().map(|(weight, mean)| weight * (mean - centre).powi(2)).sum()
}

/// Makes Fisher's one-way analysis of variance, or returns `None` if no group varies.
pub(crate) fn anova(groups: &[&Sample]) -> Option<FTest> {
    let ((within, df2), df1) = (pooled_variance(groups), groups.len() as f64 - 1.0);
    (within > 0.0).then(|| FTest::new(spread_of_means(groups, Sample::size) / df1 / within, df1, df2))
}

/// Makes Levene's test, centred on the mean as in SPSS. It returns `None` if within each group all values are equally
/// far from its mean.
pub(crate) fn levene(groups: &[&Sample]) -> Option<FTest> {
    /// Distances that differ by less than this fraction of the variance differ only by rounding.
    const ROUNDING: f64 = 1e-20;
    let distances = groups.iter().filter_map(|group| Sample::new(group.deviations().map(f64::abs).collect()));
    let distances = Vec::from_iter(distances);
    let distances = Vec::from_iter(&distances);
    anova(&distances).filter(|_| pooled_variance(&distances).0 > ROUNDING * pooled_variance(groups).0)
}

/// Welch's test does not assume equal variances. This returns `None` unless every group varies.
pub(crate) fn welch(groups: &[&Sample]) -> Option<FTest> {
    groups.iter().all(|group| group.varies()).then(|| {
        let (count, weight) = (groups.len() as f64, |group: &Sample| 1.0 / group.variance_of_mean());
        let total: f64 = groups.iter().map(|group| weight(group)).sum();
        let imbalance = groups.iter().map(|group| (1.0 - weight(group) / total).powi(2) / (group.size() - 1.0));
        let df2 = (count * count - 1.0) / (3.0 * imbalance.sum::<f64>());
        let correction = 1.0 + 2.0 * (count - 2.0) / (3.0 * df2);
        FTest::new(spread_of_means(groups, weight) / (count - 1.0) / correction, count - 1.0, df2)
    })
}

/// Works out the effect size from the result of `anova`. The interval inverts the noncentral F distribution.
pub(crate) fn effect(&FTest { f, df1, df2, .. }: &FTest) -> Effect {
    /// Beyond this, the beta function is no longer exact enough.
    const MAX_NONCENTRALITY: f64 = 1e8;
    let (total, tail) = (df1 + df2 + 1.0, (1.0 - CONFIDENCE) / 2.0);
    let end = |chance: f64| {
        let noncentrality = solve_decreasing(chance, |noncentrality| noncentral_f_below(f, df1, df2, noncentrality));
        noncentrality / (noncentrality + total)
    };
    Effect {
        eta_squared: df1 * f / (df1 * f + df2),
        eta_squared_interval: (df1 * f < MAX_NONCENTRALITY).then(|| [1.0 - tail, tail].map(end)),
        omega_squared: df1 * (f - 1.0) / (df1 * (f - 1.0) + total),
    }
}

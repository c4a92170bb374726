//! Works out tails and critical values of F and t, from the incomplete beta function.

use statrs::function::beta::beta_reg;

/// Returns the chance of a ratio greater than `f`.
pub(super) fn f_tail(f: f64, df1: f64, df2: f64) -> f64 {
    beta_reg(df2 / 2.0, df1 / 2.0, df2 / (df2 + df1 * f))
}

/// Returns the value that t exceeds, to either side, with the chance `tails`.
pub(super) fn t_critical(tails: f64, df: f64) -> f64 {
    solve_decreasing(tails, |t| f_tail(t * t, 1.0, df))
}

/// Returns the chance of a ratio below `f` under the noncentral F distribution, which is a Poisson mixture of central
/// ones.
pub(super) fn noncentral_f_below(f: f64, df1: f64, df2: f64, noncentrality: f64) -> f64 {
    let (x, mean) = (df1 * f / (df2 + df1 * f), noncentrality / 2.0);
    if mean == 0.0 {
        return 1.0 - f_tail(f, df1, df2);
    }
    let reach = 10.0 * mean.sqrt() + 20.0;
    // A wide Poisson distribution is so smooth that a few terms in each standard deviation give the whole sum.
    let stride = (mean.sqrt() / 8.0).max(1.0) as usize;
    let terms = ((mean - reach).max(0.0) as u64..(mean + reach) as u64).step_by(stride).map(|count| count as f64);
    weighted_mean(terms.map(|count| {
        let weight = libm::exp(count * libm::log(mean) - mean - libm::lgamma(count + 1.0));
        (weight, beta_reg(df1 / 2.0 + count, df2 / 2.0, x))
    }))
}

/// Each term is a weight and a value.
pub(super) fn weighted_mean(terms: impl Iterator<Item = (f64, f64)>) -> f64 {
    let (weights, sum) = terms.fold((0.0, 0.0), |(weights, sum), (weight, it)| (weights + weight, sum + weight * it));
    sum / weights
}

/// Finds by the Illinois method where a chance that falls from zero on reaches `target`. It returns zero if the chance
/// starts below that.
pub(super) fn solve_decreasing(target: f64, chance: impl Fn(f64) -> f64) -> f64 {
    const MAX_STEPS: usize = 200;
    let probe = |x: f64| (x, chance(x) - target);
    let (mut old, mut new) = (probe(0.0), probe(4.0));
    if old.1 <= 0.0 {
        return 0.0;
    }
    while new.1 > 0.0 {
        (old, new) = (new, probe(2.0 * new.0));
    }
    for _ in 0..MAX_STEPS {
        if new.1.abs() < 1e-13 || (new.0 - old.0).abs() < 1e-12 * new.0 {
            break;
        }
        let next = probe(new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1));
        old = if (next.1 > 0.0) == (new.1 > 0.0) { (old.0, old.1 / 2.0) } else { new };
        new = next;
    }
    new.0
}

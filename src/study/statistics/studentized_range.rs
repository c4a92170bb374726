//! Works out the distribution of the range of several normal values, divided by an estimate of their standard
//! deviation.
//!
//! Both of its integrals are of smooth bells, on which the plain trapezoid rule converges exponentially.

use std::f64::consts::{SQRT_2, TAU};

use super::distributions::{solve_decreasing, weighted_mean};

const STEP: f64 = 0.2;
/// The integral reaches this many steps to each side. The normal density is below 1e-18 further out.
const REACH: i32 = 46;
/// A weight whose logarithm is below this is not summed.
const NEGLIGIBLE: f64 = -40.0;

pub(super) struct StudentizedRange {
    groups: usize,
    /// The nodes are the places at which the greatest of the values may lie.
    nodes: Vec<Node>,
}

struct Node {
    at: f64,
    /// This is the chance that one value is lower.
    below: f64,
    /// This is the chance that the greatest lies within this step.
    weight: f64,
}

impl StudentizedRange {
    pub fn new(groups: usize) -> Self {
        let node = |step: i32| {
            let at = f64::from(step) * STEP;
            let (below, density) = (normal_below(at), libm::exp(-at * at / 2.0) / TAU.sqrt());
            Node { at, below, weight: STEP * groups as f64 * density * libm::pow(below, groups as f64 - 1.0) }
        };
        let nodes = (-REACH..=REACH).map(node).filter(|node| libm::log(node.weight) > NEGLIGIBLE);
        Self { groups, nodes: nodes.collect() }
    }

    /// Returns the chance of a value greater than `q`. It is averaged over the logarithm of the estimate.
    pub fn tail(&self, q: f64, df: f64) -> f64 {
        let step = (0.35 / df.sqrt()).min(0.08);
        let side = |first: i32, direction: f64| {
            let logs = (first..).map(move |count| f64::from(count) * step * direction);
            let weighed = logs.map(move |log| (df * (log - libm::expm1(2.0 * log) / 2.0), log));
            weighed.take_while(|&(log_weight, _)| log_weight > NEGLIGIBLE)
        };
        let estimates = side(0, 1.0).chain(side(1, -1.0));
        let tails = estimates.map(|(log_weight, log)| (libm::exp(log_weight), self.range_tail(q * libm::exp(log))));
        weighted_mean(tails).min(1.0)
    }

    pub fn critical(&self, tail: f64, df: f64) -> f64 {
        solve_decreasing(tail, |q| self.tail(q, df))
    }

    /// Returns the chance that some value lies more than `width` below the greatest.
    fn range_tail(&self, width: f64) -> f64 {
        weighted_mean(self.nodes.iter().map(|node| {
            let one_outside = (normal_below(node.at - width) / node.below).min(1.0);
            // This is 1 − (1 − x)ⁿ, worked out without losing a small x.
            (node.weight, -libm::expm1((self.groups - 1) as f64 * libm::log1p(-one_outside)))
        }))
    }
}

fn normal_below(z: f64) -> f64 {
    libm::erfc(-z / SQRT_2) / 2.0
}

//! What the designer means the level to be: its approaches and expectations.

use std::ops::RangeInclusive;

use super::{Pattern, Step};
use crate::base::diagnostic::Spanned;

#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub approaches: Vec<Approach>,
    pub expectations: Vec<Spanned<Expectation>>,
    /// Soft-locks that do not fail the check.
    pub accepted: Vec<Pattern>,
}

#[derive(Clone, Debug)]
pub(crate) struct Approach {
    pub name: String,
    /// A play takes it if it fits one pattern from each list.
    pub uses: Vec<Vec<Pattern>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Solvable(bool),
    Solutions(RangeInclusive<u64>),
    /// Of the fastest plan.
    Cost(RangeInclusive<u64>),
    /// A style or an approach, by its index, and whether the level can be won so.
    Style(usize, bool),
    Approach(usize, bool),
    Before(Pattern, Pattern),
    Unskippable(Pattern),
    /// Each written step is a list of those that it may mean, of which the cheapest that is possible is taken.
    Play(Vec<Vec<Step>>, PlayEnd),
}

/// How things stand after some steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PlayEnd {
    Won,
    Winnable,
    Stuck,
    GameOver,
}

//! Holds what the designer means the level to be: its approaches and expectations.

use std::ops::RangeInclusive;

use super::{Pattern, Step};
use crate::base::diagnostic::Spanned;

#[derive(Clone, Debug, Default)]
pub(crate) struct Intent {
    pub approaches: Vec<Approach>,
    pub expectations: Vec<Spanned<Expectation>>,
    /// Soft-locks that fit these patterns do not fail the check.
    pub accepted: Vec<Pattern>,
    pub open_questions: Vec<OpenQuestion>,
}

/// Something that the level only guesses about the game. While it has one, the level neither passes nor fails.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct OpenQuestion {
    /// A mapping file accepts the guess by this id, if `import` asked the question.
    pub id: Option<String>,
    /// This is what is asked.
    pub question: String,
    /// The level is written as if this were the answer.
    pub guess: Option<String>,
    /// The question is written on this line.
    pub line: usize,
    /// That line is in this file, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Approach {
    pub name: String,
    /// A play takes the approach if it fits one pattern from each list.
    pub uses: Vec<Vec<Pattern>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Expectation {
    Solvable(bool),
    Solutions(RangeInclusive<u64>),
    /// The cost of the cheapest plan lies in this range.
    Cost(RangeInclusive<u64>),
    /// These two give the index of a style or an approach, and whether the level can be won that way.
    Style(usize, bool),
    Approach(usize, bool),
    Before(Pattern, Pattern),
    Unskippable(Pattern),
    /// Each written step is a list of the steps that it may mean. The cheapest of them that is possible is taken.
    Play(Vec<Vec<Step>>, PlayEnd),
}

/// A play's end is how things stand after its steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum PlayEnd {
    Won,
    Winnable,
    Stuck,
    GameOver,
}

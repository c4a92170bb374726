//! What the page can ask to see: a solution, a soft-lock, a saved story or a walk.

use serde::Deserialize;

use super::edition::Edition;
use super::{Bench, stepping};
use crate::base::diagnostic::Error;
use crate::project::interactive::{Move, Playthrough};

/// Numbers are from 1.
#[derive(Clone, Deserialize, PartialEq)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Subject {
    Solution {
        number: usize,
    },
    SoftLock {
        number: usize,
    },
    /// The plan that breaks an expectation.
    Breach {
        number: usize,
    },
    Story {
        name: String,
    },
    Walk {
        moves: Vec<Move>,
    },
    /// Only the last move of a walk, and what follows from it.
    Turn {
        moves: Vec<Move>,
    },
}

impl Subject {
    pub fn open<'e>(&self, bench: &Bench, edition: &'e Edition) -> Result<Playthrough<'e>, Error> {
        let level = &edition.level;
        match self {
            Subject::Solution { number } => Playthrough::solution(level, edition.listing()?, *number),
            Subject::SoftLock { number } => Playthrough::soft_lock(level, edition.verdict()?, *number),
            Subject::Breach { number } => Playthrough::counter_example(level, edition.verdict()?, *number),
            Subject::Story { name } => Playthrough::saved_story(level, &bench.story_path(name)?),
            Subject::Walk { moves } => Playthrough::walk(&stepping::quick_lookahead(bench, edition), moves, false),
            Subject::Turn { moves } => Playthrough::walk(&stepping::quick_lookahead(bench, edition), moves, true),
        }
    }
}

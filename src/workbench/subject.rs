//! What the page can ask to see: a solution, a soft-lock, a saved story or a walk.

use serde::Deserialize;

use super::snapshot::Snapshot;
use super::{AppState, stepping};
use crate::base::diagnostic::Error;
use crate::project::interactive::{Move, Playthrough};

/// Solutions, soft-locks and expectations are numbered from 1.
#[derive(Clone, Deserialize, PartialEq)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Subject {
    Solution {
        number: usize,
    },
    SoftLock {
        number: usize,
    },
    /// This is the plan that breaks an expectation.
    Breach {
        number: usize,
    },
    Story {
        name: String,
    },
    Walk {
        moves: Vec<Move>,
    },
    /// This is only the last move of a walk, and what follows from it.
    Turn {
        moves: Vec<Move>,
    },
}

impl Subject {
    pub fn open<'e>(&self, app: &AppState, snapshot: &'e Snapshot) -> Result<Playthrough<'e>, Error> {
        let level = &snapshot.level;
        match self {
            Subject::Solution { number } => Playthrough::solution(level, snapshot.listing()?, *number),
            Subject::SoftLock { number } => Playthrough::soft_lock(level, snapshot.verdict()?, *number),
            Subject::Breach { number } => Playthrough::counter_example(level, snapshot.verdict()?, *number),
            Subject::Story { name } => Playthrough::saved_story(level, &app.story_path(name)?),
            Subject::Walk { moves } => Playthrough::walk(&stepping::quick_lookahead(app, snapshot), moves, false),
            Subject::Turn { moves } => Playthrough::walk(&stepping::quick_lookahead(app, snapshot), moves, true),
        }
    }
}

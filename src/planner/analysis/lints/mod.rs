//! Finds what is no fault, but may not be meant. Each lint is proved, and one that would take too long to prove is left
//! out.

mod reach;
mod solutions;
mod unneeded;

use serde::Serialize;

use crate::base::diagnostic::Span;
use crate::level::wording::listed_up_to;

pub(crate) use reach::reach_lints;
pub(crate) use solutions::solution_lints;

const MAX_LISTED: usize = 8;

/// What a [`Lint`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum LintKind {
    /// No hero can ever be in these rooms.
    UnreachedRoom,
    /// These actions can never be taken.
    ImpossibleAction,
    /// One hero can reach both sides of this guarded door without it.
    BypassedDoor,
    /// Every solution's plan wins just as well with these things taken out of the level.
    UnneededThing,
    /// Every solution has these moves.
    NecessaryMove,
    /// These soft-locks are accepted under `expect`, but the level has none such.
    StaleAcceptance,
}

/// Something about a level that is no fault, but may not be meant.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Lint {
    /// This says what it is about.
    pub kind: LintKind,
    /// This is a sentence, which may name only some of `names`.
    pub text: String,
    /// This is the line of the first of `names`, from 1.
    pub line: Option<usize>,
    /// This is the file of that line, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// These are the rooms, actions, doors, things or steps concerned.
    pub names: Vec<String>,
}

impl Lint {
    /// Returns a lint that lists what was `found`, or `None` if nothing was.
    pub(crate) fn listing(kind: LintKind, lead: &str, found: Vec<(String, Option<&Span>)>) -> Option<Self> {
        let span = found.first()?.1;
        let (line, file) = (span.map(Span::line), span.and_then(Span::included_file));
        let text = format!("{lead} {}.", listed_up_to(MAX_LISTED, found.iter().map(|(name, _)| format!("`{name}`"))));
        Some(Self { kind, text, line, file, names: found.into_iter().map(|(name, _)| name).collect() })
    }
}

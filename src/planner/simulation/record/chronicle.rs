//! What was done in a run, from which all else can be replayed.

use serde::Serialize;

use crate::base::name::EntityId;
use crate::level::rules::{Atom, Step};

#[derive(Clone, Debug, Default)]
pub(crate) struct Chronicle {
    pub entries: Vec<Entry>,
    pub seconds: u32,
    pub ending: StoryEnding,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub occurrence: Occurrence,
    /// Times are in seconds. The occurrence takes effect at its end.
    pub start: u32,
    pub end: u32,
    /// It serves these goals of the level, each with its binding, from the ultimate one to the concrete one.
    pub goals: Vec<(usize, Vec<EntityId>)>,
    /// Appraising the occurrence added these amounts to feelings.
    pub feelings: Vec<(Atom, i32)>,
    /// All emotions together moved so far, by its effects and by appraisal.
    pub impact: u32,
}

#[derive(Clone, Debug)]
pub(crate) enum Occurrence {
    Step(Step),
    /// A step came to nothing.
    Attempt(Step, Obstacle),
    /// Something is not where `who` thought.
    Miss {
        who: EntityId,
        what: EntityId,
    },
    /// The facilitator makes a move.
    Staging(Step),
    /// The user intervenes, with the words if any are said.
    Intervention(Step, Option<String>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Obstacle {
    Needs,
    /// This character was using something that the step names.
    Rival(EntityId),
}

/// How a story ends.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct StoryEnding {
    /// This is one of the level's `endings`, or `stalled`.
    pub name: String,
    /// This tells the ending in a sentence or a few. For a stalled story, it says why.
    pub says: String,
    /// The story reached none of the level's endings.
    pub stalled: bool,
}

impl StoryEnding {
    pub(crate) fn stalled(says: &str) -> Self {
        Self { name: "stalled".to_owned(), says: says.to_owned(), stalled: true }
    }
}

impl Entry {
    pub fn new(occurrence: Occurrence, start: u32, end: u32) -> Self {
        Self { occurrence, start, end, goals: Vec::new(), feelings: Vec::new(), impact: 0 }
    }
}

impl Occurrence {
    /// Returns the step whose effects it has.
    pub fn taken(&self) -> Option<&Step> {
        match self {
            Occurrence::Step(step) | Occurrence::Staging(step) | Occurrence::Intervention(step, _) => Some(step),
            Occurrence::Attempt(..) | Occurrence::Miss { .. } => None,
        }
    }

    pub fn binding(&self) -> Vec<EntityId> {
        match self {
            Occurrence::Step(step)
            | Occurrence::Staging(step)
            | Occurrence::Intervention(step, _)
            | Occurrence::Attempt(step, _) => step.binding().to_vec(),
            &Occurrence::Miss { who, what } => vec![who, what],
        }
    }
}

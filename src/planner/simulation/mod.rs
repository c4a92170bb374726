//! Makes up stories. Characters pursue their goals over what they believe, or one planner plots for them all.
//!
//! A run plays on packed states, and leaves a chronicle of what was done. The interpreter replays that into a `Story`,
//! so each checks the other. Nothing here draws.
//!
//! Each module uses only those before it: `story_level`, `intervention`, `record`, `world`, `planning` and `run`.

mod intervention;
mod planning;
mod record;
mod run;
mod story_level;
mod world;

pub(crate) use planning::{Demand, PartialOrder, Planner, Proposal};
pub(crate) use record::{Chronicle, Occurrence, Replay, place_words};
pub use record::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub(crate) use run::{Run, RunSettings, UnderWay};
pub(crate) use story_level::StoryLevel;
pub(crate) use world::{Grounding, Interventions, World};

/// This is the version of the format of saved stories, and of files of interventions.
pub(crate) const FORMAT: i32 = 1;

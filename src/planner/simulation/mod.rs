//! Makes up stories. Characters pursue their goals over what they believe, or one planner plots for them all.
//!
//! A run plays on packed states, and leaves a chronicle of what was done. The interpreter replays that into a `Story`,
//! so each checks the other. Draws nothing.

mod actions;
mod appraisal;
mod beliefs;
mod captions;
mod chronicle;
mod deliberation;
mod events;
mod facilitator;
mod goals;
mod grounding;
mod intervention;
mod partial_order;
mod planning;
mod plot;
mod plot_search;
mod presentation;
mod real_time;
mod replay;
mod run;
mod saved;
mod world;

pub(crate) use captions::place_words;
pub(crate) use chronicle::{Chronicle, Entry, Obstacle, Occurrence};
pub use events::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub(crate) use grounding::{Grounding, Interventions};
pub(crate) use intervention::Intervention;
pub(crate) use partial_order::PartialOrder;
pub(crate) use planning::Planner;
pub(crate) use plot::{Demand, Proposal};
pub(crate) use real_time::UnderWay;
pub(crate) use replay::{Replay, StoryLevel};
pub(crate) use run::{Run, RunSettings};
pub(crate) use world::World;

/// Of saved stories, and of files of interventions.
pub(crate) const FORMAT: i32 = 1;

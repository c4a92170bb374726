//! Makes up stories. Characters pursue their goals over what they believe, or one planner plots for them all.
//!
//! A run plays on packed states, and leaves a chronicle of what was done. The interpreter replays that into a `Story`,
//! so each checks the other. Draws nothing.

mod aims;
mod appraisal;
mod chronicle;
mod control;
mod deeds;
mod deliberation;
mod facilitator;
mod grounding;
mod intervention;
mod order;
mod perception;
mod planning;
mod plot;
mod plot_search;
mod replay;
mod run;
mod saved;
mod showing;
mod telling;
mod words;
mod world;

pub(crate) use chronicle::{Chronicle, Deed, Entry, Obstacle};
pub(crate) use control::UnderWay;
pub(crate) use grounding::{Grounding, Meddling};
pub(crate) use intervention::Intervention;
pub(crate) use order::Order;
pub(crate) use planning::Planner;
pub(crate) use plot::{Demand, Proposal};
pub(crate) use replay::{Lore, Replay};
pub(crate) use run::{Direction, Run};
pub use telling::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub(crate) use words::place_words;
pub(crate) use world::World;

/// Of saved stories, and of files of interventions.
pub(crate) const FORMAT: i32 = 1;

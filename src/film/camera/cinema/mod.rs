//! The cinematic mode. Behaviour trees work several cameras, a message board gives them to events, and a master track
//! cuts between them. It is all played through once, tick by tick, before any frame is drawn.

mod behaviour;
mod candidates;
mod coverage;
mod events;
mod live;
mod master;
mod message_board;
mod node;
mod notes;
mod operator;
mod placing;
mod planned_shot;
mod request;
mod style;
mod tree;
mod tree_reading;

mod penalty;
mod unit;

pub(crate) use coverage::Coverage;
pub(super) use live::LiveDirector;
pub(crate) use notes::DirectorNotes;
pub(crate) use tree::Trees;

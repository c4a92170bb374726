//! Storyboards, walkthroughs and contact sheets, and the assets and subjects that films share with them.

pub(super) mod assets;
pub(super) mod board;
pub(super) mod board_writer;
pub(super) mod given_plan;
pub(super) mod kit_sheets;
pub(super) mod narrate;
pub(super) mod subject;

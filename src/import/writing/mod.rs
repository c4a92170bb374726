//! Names what a puzzle has, writes it as a level, and merges that with the designer's changes.

mod conditions;
pub(crate) mod draft;
pub(crate) mod level;
pub(crate) mod merge;
pub(crate) mod names;
mod outlines;
mod places;
pub(crate) mod record;
mod room_names;
mod rules;
mod tallies;

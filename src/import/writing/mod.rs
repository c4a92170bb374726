//! Names what a puzzle has, writes it as a level, and merges that with the designer's changes.

pub(crate) mod draft;
pub(crate) mod level;
pub(crate) mod merge;
pub(crate) mod names;
pub(crate) mod outlines;
pub(crate) mod places;
pub(crate) mod record;
pub(crate) mod rules;

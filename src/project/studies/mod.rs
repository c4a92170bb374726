//! Builds a camera study from a level.

pub(super) mod build;
pub(super) mod options;

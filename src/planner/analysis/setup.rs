//! Getting ready for a search counts no effort itself. Code that does so many times charges these rates beforehand, so
//! that it keeps to a limit.

pub(crate) const EFFORT_TO_READ_A_BYTE: usize = 32;
pub(crate) const EFFORT_TO_GROUND_AN_OPERATOR: usize = 1024;
/// This includes making a copy of the task.
pub(crate) const EFFORT_TO_PRUNE_AN_OPERATOR: usize = 256;

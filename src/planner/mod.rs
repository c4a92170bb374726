//! Finds plans, solutions, soft-locks and stories, and explains them. It knows nothing of pictures or sound.

pub(crate) mod analysis;
pub(crate) mod checker;
pub(crate) mod pddl_export;
pub(crate) mod search;
pub(crate) mod simulation;
pub(crate) mod task;

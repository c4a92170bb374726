//! Puts what happens into words. It knows nothing of cameras.

pub(crate) mod captions;
mod chips;
mod facts;
mod failures;
mod names;
mod phrases;
mod verbs;

pub(crate) use captions::door_label;
pub(crate) use chips::{Chip, MIN_FEELING_SHIFT, Tone, change_chips, chip_of, feeling_shift, goal_chips};
pub(crate) use facts::Words;
pub(crate) use failures::{failing_need, possible, what_is_amiss};
pub(crate) use names::{Namer, listed, listed_up_to};
pub(crate) use verbs::third_person;

//! Defines what a level is, and how it is read, played and put into words. It knows nothing of search, pictures or
//! sound.

pub(crate) mod film_settings;
pub(crate) mod pddl;
pub(crate) mod pin;
pub(crate) mod reader;
pub(crate) mod rules;
pub(crate) mod setting;
pub(crate) mod story;
pub(crate) mod story_spec;
pub(crate) mod wording;

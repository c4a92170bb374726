//! A study as a folder: its files, the server that participants visit, and the marking of their answers.
//! Knows nothing of levels, or of how the videos and questions were made.

mod file;
mod key;
mod questionnaire;
mod store;
#[cfg(test)]
mod tests;

pub(crate) use key::Key;
pub(crate) use questionnaire::{Item, Kind, Part, Questionnaire, SCALE};
pub(crate) use store::has_answers;

pub(crate) const QUESTIONNAIRE_FILE: &str = "questionnaire.yaml";
pub(crate) const KEY_FILE: &str = "key.yaml";
pub(crate) const VIDEOS_FOLDER: &str = "videos";
pub(crate) const ANSWERS_FILE: &str = "answers.sqlite";

//! Handles a study as a folder: its files, the server that participants visit, and the marking of their answers. It
//! knows nothing of levels, or of how the videos and questions were made.

mod file;
mod fingerprint;
mod key;
mod pages;
mod participants;
mod questionnaire;
mod scores;
mod server;
mod store;
mod study;
#[cfg(test)]
mod tests;

pub(crate) use key::AnswerKey;
pub(crate) use questionnaire::{Item, Kind, Part, Questionnaire, SCALE};
pub use scores::{ExportOptions, ScoreOptions, Scores};
pub use server::{ServeOptions, Server};
pub(crate) use store::has_answers;
pub use study::Study;

pub(crate) const QUESTIONNAIRE_FILE: &str = "questionnaire.yaml";
pub(crate) const KEY_FILE: &str = "key.yaml";
pub(crate) const VIDEOS_FOLDER: &str = "videos";
pub(crate) const ANSWERS_FILE: &str = "answers.sqlite";

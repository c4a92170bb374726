//! Makes the material of a camera study from a play: what each camera shows, the questions, and the printed form.

mod distractors;
mod form;
mod questions;
mod report;
mod visibility;

pub(crate) use distractors::Distractor;
pub(crate) use form::printed;
pub(crate) use questions::QuestionnaireBuilder;
pub(crate) use report::VisibilityReport;
pub(crate) use visibility::FilmedAction;

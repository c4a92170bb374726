//! Makes the material of a camera study from a play: what each camera shows, the questions, and the printed form.

mod decoys;
mod form;
mod questions;
mod report;
mod visibility;

pub(crate) use decoys::Decoy;
pub(crate) use form::printed;
pub(crate) use questions::Examiner;
pub(crate) use report::VisibilityReport;
pub(crate) use visibility::Deed;

//! One run of a story. `Mind`, `Beliefs`, `Deliberation`, `Agenda` and `PlotProgress` each hold one part of it, and
//! know nothing of `Run`, which joins them.

mod actions;
mod agenda;
mod beliefs;
mod deliberation;
mod facilitator;
mod mind;
mod plot;
mod plot_progress;
mod real_time;
mod schedule;
mod state;

pub(crate) use real_time::UnderWay;
pub(crate) use state::{Run, RunSettings};

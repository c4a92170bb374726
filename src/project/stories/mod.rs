//! Stories that the characters make up: one, many, or a plot in stages.

pub(super) mod plot;
pub(super) mod runs;
pub(super) mod saved;
pub(super) mod simulate;

//! Holds the parts of a camera study: its materials, the collecting of answers, and their analysis.

pub(crate) mod analysis;
pub(crate) mod collect;
pub(crate) mod materials;
pub(crate) mod statistics;

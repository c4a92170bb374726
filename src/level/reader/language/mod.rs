//! Implements the language in which a level writes names, conditions, effects and sentences, wherever they stand.

mod clause;
mod facts;
pub(super) mod kinds;
pub(super) mod parser;
pub(super) mod relations;
pub(super) mod sentences;
pub(super) mod symbols;
pub(super) mod usage;

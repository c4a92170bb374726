//! A candidate is a shot that a beat could be given, with what is needed to choose among several.

use super::grammar::Setup;
use super::shot::Shot;

#[derive(Clone)]
pub(super) struct Candidate {
    pub shot: Shot,
    pub score: f32,
    pub setup: Setup,
}

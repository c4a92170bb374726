//! A beat together with the shot that was chosen for it.

use super::grammar::Fault;
use super::shot::Shot;
use crate::film::stage::{Beat, Participant};

pub(crate) struct Take<'a> {
    pub beat: Beat<'a>,
    pub shot: Shot,
    pub faults: Vec<Fault>,
}

impl Take<'_> {
    /// Lists the actor, and each character or thing that the step names.
    pub fn subjects(&self) -> impl Iterator<Item = Participant> {
        self.beat
            .cue
            .actor
            .into_iter()
            .chain(self.beat.cue.named.iter().copied())
            .filter(|participant| participant.entity().is_some())
    }
}

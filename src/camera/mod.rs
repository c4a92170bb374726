//! Chooses how each beat is seen. Knows nothing of pixels.

mod direct;
mod establish;
mod fit;
mod idiom;
mod rig;
mod search;
mod sight;

use crate::scene::View;
use crate::stage::{Beat, Framing, Player};

pub(crate) use direct::Performance;
pub(crate) use idiom::Idioms;
pub use rig::CameraMode;

/// The shape of a panel, which shots are composed for.
pub(crate) const ASPECT: f32 = 16.0 / 9.0;

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub idiom: String,
    /// As printed over the panel.
    pub label: String,
    /// The instant of its beat that a panel shows.
    pub time: f32,
    pub view: View,
    pub framing: Framing,
    /// Whether it shows the actor's whole way, and not just where they are.
    pub shows_route: bool,
}

pub(crate) struct Take<'a> {
    pub beat: Beat<'a>,
    pub shot: Shot,
}

impl Take<'_> {
    /// The actor, and each character or thing that the step names.
    pub fn subjects(&self) -> impl Iterator<Item = Player> {
        self.beat
            .cue
            .actor
            .into_iter()
            .chain(self.beat.cue.named.iter().copied())
            .filter(|player| player.entity().is_some())
    }
}

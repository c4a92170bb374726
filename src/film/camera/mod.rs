//! Chooses how a story is seen: a shot for each panel, and a reel of moving shots for a film. Knows nothing of pixels.

mod cinema;
mod establish;
mod fit;
mod grammar;
mod idiom;
mod live;
mod mode;
mod occlusion;
mod performance;
mod placements;
mod previs;
mod reel;
mod rigs;
mod search;
mod sequence;
mod shot_score;

use crate::film::stage::{Beat, Framing, Participant};
use crate::graphics::scene::{Lens, View};
use crate::level::pin::{Moment, PinnedCamera};

pub(crate) use cinema::{Coverage, DirectorNotes, Trees};
pub(crate) use grammar::Fault;
pub(crate) use idiom::Idioms;
pub(crate) use live::{CameraInput, LiveCamera};
pub use mode::CameraMode;
pub(crate) use performance::Performance;
pub(crate) use previs::Planning;
pub(crate) use reel::{Clip, Exposure, Reel};

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub idiom: String,
    /// As printed over the panel.
    pub label: String,
    /// The instant of its beat that a panel shows.
    pub time: f32,
    pub moment: Moment,
    pub view: View,
    pub framing: Framing,
    /// Whether it shows the actor's whole way, and not just where they are.
    pub shows_route: bool,
}

pub(crate) struct Take<'a> {
    pub beat: Beat<'a>,
    pub shot: Shot,
    pub faults: Vec<Fault>,
}

impl Take<'_> {
    /// The actor, and each character or thing that the step names.
    pub fn subjects(&self) -> impl Iterator<Item = Participant> {
        self.beat
            .cue
            .actor
            .into_iter()
            .chain(self.beat.cue.named.iter().copied())
            .filter(|participant| participant.entity().is_some())
    }
}

/// In the set's frame, for a room with this corner.
fn pinned_lens(camera: &PinnedCamera, corner: glam::Vec3) -> Lens {
    Lens { roll: camera.roll, ..Lens::new(corner + camera.from, corner + camera.to, camera.millimetres) }
}

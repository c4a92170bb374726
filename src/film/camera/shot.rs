//! One still shot: what a panel, or one frame of a film, shows and from where.

use crate::film::stage::Framing;
use crate::graphics::scene::{Lens, View};
use crate::level::pin::{Moment, PinnedCamera};

#[derive(Clone, Debug)]
pub(crate) struct Shot {
    pub idiom: String,
    /// The label is printed over the panel.
    pub label: String,
    /// A panel shows this instant of its beat.
    pub time: f32,
    pub moment: Moment,
    pub view: View,
    pub framing: Framing,
    /// The shot shows the actor's whole way, and not just where they are.
    pub shows_route: bool,
}

/// Returns a pinned camera's lens in the set's coordinates, for a room with this corner.
pub(super) fn pinned_lens(camera: &PinnedCamera, corner: glam::Vec3) -> Lens {
    Lens { roll: camera.roll, ..Lens::new(corner + camera.from, corner + camera.to, camera.millimetres) }
}

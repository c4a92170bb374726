//! Which rooms are put up for a camera.

use super::rooms::Rooms;
use crate::film::layout::Link;

/// An eye in the open air may see the rooms within this distance.
const OUTDOOR_SIGHT: f32 = 25.0;
/// An eye indoors may see through so many doorways, and sees the walls of rooms that are this near.
const DOORWAYS_SEEN_THROUGH: usize = 2;
const ADJOINING: f32 = 0.1;

/// A reach says how much of the set is put up round a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    /// All is put up that an eye in the room may see.
    EyeLevel,
    /// The rooms of its floor within so many metres are put up, to be seen from above.
    Cutaway(f32),
}

impl Reach {
    /// This suits a camera that looks into a room over its cut walls.
    pub const FROM_OUTSIDE: Self = Self::Cutaway(27.0);

    pub fn rooms_round(self, rooms: &Rooms, focus: usize) -> Vec<usize> {
        let layout = &rooms.layout;
        let mut reached: Vec<usize> = match self {
            Reach::Cutaway(metres) => return layout.rooms_within(focus, metres),
            Reach::EyeLevel if rooms.is_outdoors(focus) => return layout.rooms_within(focus, OUTDOOR_SIGHT),
            Reach::EyeLevel => vec![focus],
        };
        for _ in 0..DOORWAYS_SEEN_THROUGH {
            let passages = reached.iter().flat_map(|&room| layout.passages_of(room));
            let open = passages.map(|&(passage, _)| &layout.passages[passage]).filter(|p| p.link != Link::Marked);
            reached.extend(open.flat_map(|passage| passage.ends.map(|mouth| mouth.room)).collect::<Vec<_>>());
        }
        reached.extend(layout.rooms_within(focus, ADJOINING));
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

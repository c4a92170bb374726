//! Which rooms are put up for a camera, and where it can stand in them.

use crate::base::geometry::Rect;
use crate::film::layout::{Link, WALL_HEIGHT};
use crate::film::stage::Stage;
use glam::Vec3;

/// How much of the set is put up round a room.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reach {
    /// What an eye in the room may see.
    EyeLevel,
    /// The rooms of its floor within so many metres, to be seen from above.
    Cutaway(f32),
}

impl Reach {
    /// For a camera that looks into a room over its cut walls.
    pub const FROM_OUTSIDE: Self = Self::Cutaway(27.0);
}

impl Stage<'_> {
    pub(in crate::film::stage) fn rooms_in_reach(&self, focus: usize, reach: Reach) -> Vec<usize> {
        let within = |metres: f32| self.layout.rooms_within(focus, metres);
        let mut reached: Vec<usize> = match reach {
            Reach::Cutaway(metres) => return within(metres),
            Reach::EyeLevel if self.is_outdoors(focus) => return within(25.0),
            Reach::EyeLevel => vec![focus],
        };
        for _ in 0..2 {
            let passages = reached.iter().flat_map(|&room| self.layout.passages_of(room));
            let open = passages.map(|&(passage, _)| &self.layout.passages[passage]).filter(|p| p.link != Link::Marked);
            reached.extend(open.flat_map(|passage| passage.ends.map(|mouth| mouth.room)).collect::<Vec<_>>());
        }
        reached.extend(within(0.1));
        reached.sort_unstable();
        reached.dedup();
        reached
    }

    /// Whether a camera at `point` is in a room, a corridor or the open air, and clear of their walls.
    pub fn is_open_air(&self, focus: usize, point: Vec3) -> bool {
        let (rooms, on_plan) = (&self.layout.rooms, point.truncate());
        let height = point.z - rooms[focus].elevation();
        let near = || self.layout.rooms_about(rooms[focus].floor, Rect::around([on_plan]).grown(0.3));
        let indoors = || near().filter(|&room| !self.is_outdoors(room));
        let is_under_ceiling = height < WALL_HEIGHT - 0.15;
        let is_inside = is_under_ceiling && indoors().any(|room| rooms[room].outline.grown(-0.22).contains(on_plan));
        let is_outside = !indoors().any(|room| rooms[room].outline.grown(0.25).contains(on_plan));
        let in_corridor = |&(passage, _): &(usize, usize)| match self.layout.passages[passage].link {
            Link::Corridor(area) => is_under_ceiling && area.grown(-0.2).contains(on_plan),
            _ => false,
        };
        let near_air = || near().any(|room| self.is_outdoors(room) && rooms[room].outline.contains(on_plan));
        // Off the edge of an upper floor, a camera would see that the building has no outside.
        let has_ground = self.is_outdoors(focus) && rooms[focus].floor <= 0;
        height > 0.2
            && (is_inside
                || is_outside && (has_ground || near_air())
                || self.layout.passages_of(focus).iter().any(in_corridor))
    }
}

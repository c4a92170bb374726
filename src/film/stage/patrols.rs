//! Where patrols walk on the floor plan.

use crate::film::stage::Stage;
use crate::level::setting::Patrol;
use glam::Vec2;

/// How far inside a room a round passes its door, in metres.
const FROM_DOOR: f32 = 0.9;

impl Stage<'_> {
    /// The stretches of a round on the plan, each with a room of its floor.
    pub fn round_of(&self, patrol: &Patrol) -> Vec<(usize, Vec<Vec2>)> {
        let (layout, mut ways, mut stretches) = (&self.layout, Vec::new(), Vec::new());
        for (from, to) in patrol.rooms.iter().zip(patrol.rooms.iter().cycle().skip(1)) {
            let door = self.rules.doors.iter().position(|door| door.directions().any(|way| way == (*from, *to)));
            ways.extend(door.map(|door| layout.passage_of[door]).filter(|way| from != to && !ways.contains(way)));
        }
        for passage in ways.into_iter().map(|way| &layout.passages[way]) {
            let ends = passage.ends.map(|end| (end.room, end.inside(FROM_DOOR)));
            for (end, (room, door)) in passage.ends.iter().zip(ends) {
                let turns = layout.turns_toward(end, FROM_DOOR);
                stretches.push((room, [vec![self.post_in(room)], turns, vec![door]].concat()));
            }
            let is_direct = passage.link != crate::film::layout::Link::Marked;
            stretches.extend(is_direct.then(|| (ends[0].0, vec![ends[0].1, ends[1].1])));
        }
        stretches
    }

    /// Where a round is marked in a room: clear of the middle, where routes meet.
    pub fn post_in(&self, room: usize) -> Vec2 {
        let outline = self.layout.rooms[room].outline.body();
        outline.centre() + outline.size() * Vec2::new(0.16, -0.16)
    }
}

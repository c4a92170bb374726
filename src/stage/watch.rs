//! Which rooms are watched, and where patrols walk.

use glam::Vec2;

use super::Stage;
use crate::name::EntityId;
use crate::rules::State;
use crate::setting::Patrol;

/// Patrols of different lengths can take very long to repeat.
const MOST_STEPS: usize = 240;
/// How far inside a room a round passes its door, in metres.
const FROM_DOOR: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Watch {
    Never,
    Sometimes,
    Always,
}

impl Stage<'_> {
    pub fn is_watched(&self, state: &State, room: usize) -> bool {
        let watched = self.setting.watched.as_ref().filter(|_| room < self.setting.rooms.len());
        watched.is_some_and(|watched| self.rules.holds(state, watched, &mut vec![EntityId(room as u32)]))
    }

    /// By room, while time passes from `start` and nobody does anything.
    pub fn watches(&self, start: &State) -> Vec<Watch> {
        let mut states = vec![start.clone()];
        while self.setting.watched.is_some() && states.len() < MOST_STEPS {
            let next = self.rules.apply(&states[states.len() - 1], &self.rules.every_step, &[]);
            if states.contains(&next) {
                break;
            }
            states.push(next);
        }
        let watch = |room: usize| match states.iter().filter(|state| self.is_watched(state, room)).count() {
            0 => Watch::Never,
            count if count == states.len() => Watch::Always,
            _ => Watch::Sometimes,
        };
        (0..self.layout.rooms.len()).map(watch).collect()
    }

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
            let is_direct = passage.link != crate::layout::Link::Marked;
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

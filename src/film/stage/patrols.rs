//! Where patrols walk on the floor plan, and which rooms are watched.

use glam::Vec2;

use super::Stage;
use crate::base::name::EntityId;
use crate::film::layout::{Link, Room};
use crate::level::rules::State;
use crate::level::setting::Patrol;

/// A patrol's line passes each door this far inside the room.
const FROM_DOOR: f32 = 0.9;
/// A post lies this fraction of the room's size from its middle, where routes meet.
const POST_OFFSET: Vec2 = Vec2::new(0.16, -0.16);
/// Patrols of different lengths can take very long to repeat, so they are followed for only so many steps.
const MAX_STEPS: usize = 240;

/// Lists the stretches of a patrol on the plan, each with a room of its floor.
pub(crate) fn patrol_lines(stage: &Stage, patrol: &Patrol) -> Vec<(usize, Vec<Vec2>)> {
    let (layout, mut ways, mut stretches) = (&stage.layout, Vec::new(), Vec::new());
    for (from, to) in patrol.rooms.iter().zip(patrol.rooms.iter().cycle().skip(1)) {
        let door = stage.rules.doors.iter().position(|door| door.directions().any(|way| way == (*from, *to)));
        ways.extend(door.map(|door| layout.passage_of[door]).filter(|way| from != to && !ways.contains(way)));
    }
    for passage in ways.into_iter().map(|way| &layout.passages[way]) {
        let ends = passage.ends.map(|end| (end.room, end.inside(FROM_DOOR)));
        for (end, (room, door)) in passage.ends.iter().zip(ends) {
            let turns = layout.turns_toward(end, FROM_DOOR);
            stretches.push((room, [vec![patrol_post(&layout.rooms[room])], turns, vec![door]].concat()));
        }
        stretches.extend((passage.link != Link::Marked).then(|| (ends[0].0, vec![ends[0].1, ends[1].1])));
    }
    stretches
}

/// Returns where a patrol is marked in a room.
pub(crate) fn patrol_post(room: &Room) -> Vec2 {
    let body = room.outline.body();
    body.centre() + body.size() * POST_OFFSET
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Watch {
    Never,
    Sometimes,
    Always,
}

impl Watch {
    pub fn is_on(stage: &Stage, state: &State, room: usize) -> bool {
        let watched = stage.setting.watched.as_ref().filter(|_| room < stage.setting.rooms.len());
        watched.is_some_and(|watched| stage.rules.holds(state, watched, &mut vec![EntityId(room as u32)]))
    }

    /// Returns how each room is watched while time passes from `start`, and nobody does anything.
    pub fn of_rooms(stage: &Stage, start: &State) -> Vec<Watch> {
        let mut states = vec![start.clone()];
        while stage.setting.watched.is_some() && states.len() < MAX_STEPS {
            let next = stage.rules.apply(&states[states.len() - 1], &stage.rules.every_step, &[]);
            if states.contains(&next) {
                break;
            }
            states.push(next);
        }
        let watch = |room: usize| match states.iter().filter(|state| Self::is_on(stage, state, room)).count() {
            0 => Watch::Never,
            count if count == states.len() => Watch::Always,
            _ => Watch::Sometimes,
        };
        (0..stage.layout.rooms.len()).map(watch).collect()
    }
}

//! The rules of film grammar, as docs/cameras.md words them: for one shot, and for a cut between two.

use glam::{Vec2, Vec3};
use serde::Serialize;

use super::occlusion::{FRAME, screen_box};
use super::shot::Shot;
use crate::film::stage::{Beat, Instant, Participant, Presence, Stage};
use crate::graphics::scene::Lens;

/// Two shots are from the same angle if the cosine between their axes is above this, which is 30°.
const SAME_ANGLE: f32 = 0.866;
/// A subject that grows or shrinks by this factor makes a new shot, from any angle.
const NEW_SIZE: f32 = 2.0;
/// Someone whose heading is nearer than this sine to the lens's axis faces neither left nor right.
const HEAD_ON: f32 = 0.25;
/// Two who are nearer than this fraction of the frame are in line.
const IN_LINE: f32 = 0.04;
/// A subject counts as being at least so many metres from the lens, which keeps its scale finite.
const MIN_DISTANCE: f32 = 0.1;
/// Someone who has gone less far than this has not moved.
const STAYED_METRES: f32 = 1.0;
/// Two directions on the floor are the same if the cosine between them is above this, which is 60°.
const SAME_WAY_COSINE: f32 = 0.5;

/// A rule that a panel breaks, alone or with the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Fault {
    CrossesLine,
    JumpCut,
    ScreenDirection,
    CropsJoint,
}

/// What the rules need to know of a shot.
#[derive(Clone, Debug, Default)]
pub(super) struct Setup {
    room: usize,
    /// A view from above shows the lie of the land, and any shot may come before or after it.
    is_overview: bool,
    axis: Vec3,
    pub actor: Option<Stance>,
    /// These are the other subjects that stand by themselves, and where each is from the actor.
    others: Vec<(Participant, Offset)>,
    /// If the actor changes rooms, these are the first room that they go into and the last that they leave.
    way: Option<[Option<usize>; 2]>,
    pub crops_joint: bool,
}

#[derive(Clone, Copy, Debug)]
struct Offset {
    on_floor: Vec2,
    /// The offset to the right, as a fraction of the frame's width.
    in_frame: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    pub who: Participant,
    at: Vec2,
    facing: Vec2,
    /// This runs from -1 for facing the left of the frame to 1 for the right.
    pub across: f32,
    /// The scale is how large a metre is in the frame, where the subject stands.
    scale: f32,
}

impl Stance {
    fn new(who: Participant, anchor: Vec3, facing: Vec2, lens: &Lens) -> Self {
        let (way, distance) = ((anchor - lens.position).truncate().normalize_or_zero(), lens.position.distance(anchor));
        Self {
            who,
            at: anchor.truncate(),
            facing,
            across: facing.perp_dot(way),
            scale: lens.millimetres / distance.max(MIN_DISTANCE),
        }
    }
}

impl Setup {
    /// Describes a shot of one character alone.
    pub fn of_one(room: usize, lens: &Lens, who: Participant, anchor: Vec3, facing: Vec2) -> Self {
        Self { room, axis: lens.forward(), actor: Some(Stance::new(who, anchor, facing, lens)), ..Self::default() }
    }

    /// Describes any shot. `subjects` has the actor first.
    pub fn of(stage: &Stage, beat: &Beat, instant: &Instant, subjects: &[&Presence], shot: &Shot, aspect: f32) -> Self {
        let (lens, projector) = (shot.view.lens, shot.view.lens.projector(aspect));
        let across = |presence: &Presence| projector.project(presence.anchor).map(|at| at.x);
        let offset = |from: &Presence, to: &Presence| {
            Some(Offset { on_floor: (to.anchor - from.anchor).truncate(), in_frame: across(to)? - across(from)? })
        };
        let others = subjects.iter().skip(1).filter(|other| !other.is_carried);
        let stance = |actor: &&Presence| Stance::new(actor.participant, actor.anchor, actor.facing, &lens);
        let rooms = [&beat.cue.before, &beat.cue.after].map(|state| stage.room_of(state, beat.cue.actor?));
        let entered = || beat.cue.route.iter().map(|&(_, from)| Some(from));
        let crops = |presence: &Presence| {
            let is_in = |end: Vec3| screen_box(&projector, [end]).is_some_and(|at| FRAME.contains(at.min));
            presence.body.is_some_and(|body| body.joints.iter().any(|&[one, other]| is_in(one) != is_in(other)))
        };
        let mut figures = instant.presences.iter().filter(|one| one.participant.entity() != shot.framing.eyes_of);
        Self {
            room: instant.room,
            is_overview: shot.shows_route,
            axis: lens.forward(),
            actor: subjects.first().map(stance),
            others: others.filter_map(|other| Some((other.participant, offset(subjects[0], other)?))).collect(),
            way: (rooms[0] != rooms[1])
                .then(|| [entered().nth(1).unwrap_or(rooms[1]), entered().next_back().unwrap_or(rooms[0])]),
            crops_joint: !shot.shows_route && figures.any(|one| one.room == instant.room && crops(one)),
        }
    }

    /// Returns where `other` is from `one`, if both are among its subjects and one is the actor.
    fn offset(&self, one: Participant, other: Participant) -> Option<Offset> {
        let from_actor = |actor: Participant, other: Participant| {
            let found = self.others.iter().find(|(participant, _)| *participant == other);
            found.filter(|_| self.actor.is_some_and(|stance| stance.who == actor)).map(|(_, offset)| *offset)
        };
        from_actor(one, other).or_else(|| {
            from_actor(other, one).map(|offset| Offset { on_floor: -offset.on_floor, in_frame: -offset.in_frame })
        })
    }

    /// Lists the rules that a cut from this shot to `next` breaks.
    pub fn broken_by(&self, next: &Setup) -> impl Iterator<Item = Fault> + use<> {
        let opposed = |one: f32, other: f32, margin: f32| one * other < 0.0 && one.abs().min(other.abs()) > margin;
        let judged = self.actor.zip(next.actor).filter(|_| !self.is_overview && !next.is_overview).map(|(was, now)| {
            let (is_same_room, is_same_actor) = (self.room == next.room, was.who == now.who);
            let flips = is_same_actor && opposed(was.across, now.across, HEAD_ON);
            let has_stayed = was.at.distance(now.at) < STAYED_METRES && was.facing.dot(now.facing) > SAME_WAY_COSINE;
            // Two who have changed places on the floor have drawn a new line.
            let swaps = |&(other, offset): &(Participant, Offset)| {
                next.offset(was.who, other).is_some_and(|later| {
                    offset.on_floor.normalize_or_zero().dot(later.on_floor.normalize_or_zero()) > SAME_WAY_COSINE
                        && opposed(offset.in_frame, later.in_frame, IN_LINE)
                })
            };
            let is_alike =
                self.axis.dot(next.axis) > SAME_ANGLE && (was.scale / now.scale).max(now.scale / was.scale) < NEW_SIZE;
            let shares_subject =
                is_same_actor || self.offset(was.who, now.who).or(next.offset(was.who, now.who)).is_some();
            let goes_on = self.way.zip(next.way).is_some_and(|([_, left], [entered, _])| left != entered);
            [
                (Fault::CrossesLine, is_same_room && (self.others.iter().any(swaps) || flips && has_stayed)),
                (Fault::JumpCut, is_same_room && shares_subject && is_alike),
                (Fault::ScreenDirection, flips && goes_on),
            ]
        });
        judged.into_iter().flatten().filter(|(_, is_broken)| *is_broken).map(|(fault, _)| fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::geometry::turned;

    /// Someone who faces east at a door, seen from `degrees` round from the south.
    fn seen_from(degrees: f32, scale: f32) -> Setup {
        let axis = turned(Vec2::Y, degrees);
        let across = Vec2::X.perp_dot(axis);
        let actor = Some(Stance { who: Participant::Door(0), at: Vec2::ZERO, facing: Vec2::X, across, scale });
        Setup {
            axis: axis.extend(0.0),
            actor,
            others: vec![(Participant::Door(1), Offset { on_floor: Vec2::X, in_frame: 0.3 * across })],
            ..Setup::default()
        }
    }

    #[test]
    fn cuts_are_judged_by_angle_side_and_size() {
        let faults = |next: Setup| Vec::from_iter(seen_from(0.0, 10.0).broken_by(&next));
        assert_eq!(faults(seen_from(20.0, 12.0)), [Fault::JumpCut]);
        assert_eq!(faults(seen_from(20.0, 25.0)), []);
        assert_eq!(faults(seen_from(50.0, 10.0)), []);
        assert_eq!(faults(seen_from(150.0, 10.0)), [Fault::CrossesLine]);
        assert_eq!(faults(Setup { is_overview: true, ..seen_from(150.0, 10.0) }), []);
    }

    #[test]
    fn a_walker_keeps_their_way_across_the_frame_unless_they_turn_back() {
        let first = Setup { way: Some([Some(1), Some(0)]), ..seen_from(0.0, 10.0) };
        let then = |entered| Setup { room: 1, way: Some([Some(entered), Some(1)]), ..seen_from(180.0, 10.0) };
        assert_eq!(Vec::from_iter(first.broken_by(&then(2))), [Fault::ScreenDirection]);
        assert_eq!(first.broken_by(&then(0)).count(), 0);
    }
}

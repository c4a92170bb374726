//! What only a film shows of a figure: breath, blinks and glances, and the passing from one beat into the next.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::{PART_EASE_SECONDS, Performer};
use crate::base::geometry::{rotation, smoothstep};
use crate::base::name::EntityId;
use crate::base::random::Random;
use crate::film::kit::{Grip, Pose, Side};
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Participant, Play};
use crate::level::pin::Expression;

/// A pose eases out of the last beat's for this long. That one may itself ease out of others, to this depth.
const BLEND_SECONDS: f32 = 0.45;
const BLEND_DEPTH: usize = 2;
/// Only so many of the latest beats are searched for a change of beat, and each is looked at this long before it.
const RECENT_BEATS: usize = 8;
const JUST_BEFORE_SECONDS: f32 = 1e-3;

/// Each character's clock is this far ahead of the one before, so that no two breathe or blink together.
const PHASE_SECONDS: f32 = 1.37;
/// A figure counts as upright over these cosines of its chest's tilt, and over these heights of its pelvis.
const UPRIGHT_COSINES: [f32; 2] = [0.6, 0.9];
const UPRIGHT_HEIGHTS: [f32; 2] = [0.6, 0.8];
/// Each breath tilts the chest and lifts the hands.
const BREATH_SECONDS: f32 = 3.6;
const BREATH_DEGREES: f32 = 0.9;
const BREATH_LIFT: f32 = 0.004;
const SWAY_SECONDS: f32 = 7.3;
const SWAY_DISTANCE: f32 = 0.018;
/// In each period, the head turns away and back between these times, within a range of yaw and pitch in degrees.
const GLANCE_SECONDS: f32 = 3.4;
const GLANCE_AWAY: [f32; 2] = [1.2, 1.6];
const GLANCE_BACK: [f32; 2] = [2.7, 3.2];
const GLANCE_RANGE: Vec2 = Vec2::new(50.0, 10.0);
/// A blink comes this far into each period of a glance, and at random up to so much later.
const BLINK_START: f32 = 1.1;
const BLINK_SCATTER: f32 = 0.3;
const BLINK_SECONDS: f32 = 0.12;

/// In the first person, a hand is averaged with where it is this long before and after.
const HAND_SMOOTHING_SECONDS: f32 = 0.06;
/// Hands come into view over these cosines of the chest's tilt, unless they are these distances
/// ahead or raised already.
const IN_VIEW_COSINES: [f32; 2] = [0.45, 0.98];
const HAND_AHEAD: [f32; 2] = [0.25, 0.55];
const HAND_RAISED: [f32; 2] = [0.3, 0.6];
/// A hand that holds something bulky stays lower by this fraction, and one that is raised relaxes by this fraction.
const BULKY_LOWERING: f32 = 0.6;
const RELAXING: f32 = 0.3;

/// Returns the pose of `who` at a `time` of a play. `is_whole` is as for a `Performer`.
pub(crate) fn living_pose(play: &Play, who: EntityId, time: f32, is_whole: bool) -> Pose {
    let owner = play.owner(Participant::Entity(who), time);
    let mut pose = blended_pose(play, who, time, is_whole, owner, BLEND_DEPTH);
    let (beat, within) = play.within(owner, time);
    let has_part = beat.poses.contains_key(&who) || beat.tracks.contains_key(&who);
    let idleness = 1.0 - f32::from(has_part) * smoothstep(0.0, PART_EASE_SECONDS, within.min(beat.seconds - within));
    let own_time = time + PHASE_SECONDS * who.0 as f32;
    let upright = ramp(UPRIGHT_COSINES, (pose.chest * Vec3::Z).z) * ramp(UPRIGHT_HEIGHTS, pose.pelvis.z);
    let breath = libm::sinf(own_time * TAU / BREATH_SECONDS) * upright;
    let sway = Vec3::X * libm::sinf(own_time * TAU / SWAY_SECONDS) * SWAY_DISTANCE * idleness * upright;
    pose.chest = rotation([0.0, -BREATH_DEGREES * breath, 0.0]) * pose.chest;
    pose.pelvis += sway;
    Side::BOTH.into_iter().for_each(|side| pose.side_mut(side).wrist += sway + Vec3::Z * BREATH_LIFT * breath);
    let (period, into_period) = ((own_time / GLANCE_SECONDS).floor(), own_time.rem_euclid(GLANCE_SECONDS));
    let mut random = Random::new(&format!("{} {period}", who.0));
    let away = ramp(GLANCE_AWAY, into_period) * (1.0 - ramp(GLANCE_BACK, into_period)) * idleness * upright;
    let glance = Vec2::new(random.unit() - 0.5, random.unit() - 0.5) * away;
    pose.head = rotation([-GLANCE_RANGE.x * glance.x, -GLANCE_RANGE.y * glance.y, 0.0]) * pose.head;
    pose.gaze = (pose.gaze + glance).clamp_length_max(1.0);
    pose.blinks = pose.face != Expression::Shock
        && (0.0..BLINK_SECONDS).contains(&(into_period - BLINK_START - BLINK_SCATTER * random.unit()));
    pose
}

/// Returns the pose of `who` as they see themselves. So near the lens a quick hand would jump, so its path is smoothed.
/// `bulk` says, from 0 to 1, how much a hand would block the view with what it holds.
pub(crate) fn first_person_pose(play: &Play, who: EntityId, time: f32, bulk: impl Fn(Side) -> f32) -> Pose {
    let [earlier, mut pose, later] = [-HAND_SMOOTHING_SECONDS, 0.0, HAND_SMOOTHING_SECONDS].map(|offset| {
        let mut pose = living_pose(play, who, (time + offset).max(0.0), false);
        bring_hands_into_view(&mut pose, &bulk);
        pose
    });
    for side in Side::BOTH {
        let limbs = pose.side_mut(side);
        limbs.wrist = (earlier.side(side).wrist + limbs.wrist + later.side(side).wrist) / 3.0;
    }
    pose
}

/// A bystander looks at whoever acts, so the head and arms ease out of the `depth` beats before.
fn blended_pose(play: &Play, who: EntityId, time: f32, is_whole: bool, owner: usize, depth: usize) -> Pose {
    let (beat, within) = play.within(owner, time);
    let pose = Performer::new(play.stage, beat, who, is_whole).pose(within);
    let owner_before = |at: f32| play.owner(Participant::Entity(who), at - JUST_BEFORE_SECONDS);
    let recent =
        (0..=play.latest(time)).rev().take(RECENT_BEATS).flat_map(|index| [play.starts[index], play.end_of(index)]);
    let changes = recent.filter(|&at| at <= time && time < at + BLEND_SECONDS && owner_before(at) != owner);
    let Some(at) = changes.reduce(f32::max).filter(|_| depth > 0) else { return pose };
    let earlier = blended_pose(play, who, at - JUST_BEFORE_SECONDS, is_whole, owner_before(at), depth - 1);
    let mut blend = earlier.blended(&pose, smoothstep(0.0, BLEND_SECONDS, time - at));
    let offset = pose.pelvis - blend.pelvis;
    for side in Side::BOTH {
        let (limbs, own) = (blend.side_mut(side), pose.side(side));
        (limbs.ankle, limbs.foot, limbs.knee, limbs.wrist) = (own.ankle, own.foot, own.knee, limbs.wrist + offset);
    }
    Pose { pelvis: pose.pelvis, hips: pose.hips, ..blend }
}

/// Raises hands that hang, to where their owner's eyes see them. They keep some of their swing.
fn bring_hands_into_view(pose: &mut Pose, bulk: impl Fn(Side) -> f32) {
    let (pelvis, upright) = (pose.pelvis, ramp(IN_VIEW_COSINES, (pose.chest * Vec3::Z).z));
    for side in Side::BOTH {
        let limbs = pose.side_mut(side);
        let from_pelvis = limbs.wrist - pelvis;
        let fraction = (1.0 - BULKY_LOWERING * bulk(side))
            * upright
            * (1.0 - ramp(HAND_AHEAD, from_pelvis.y))
            * (1.0 - ramp(HAND_RAISED, from_pelvis.z));
        let ready = pelvis + Vec3::new(0.26 * side.sign(), 0.43, 0.42) + from_pelvis * Vec3::new(0.0, 0.08, 0.1);
        limbs.wrist = limbs.wrist.lerp(ready, fraction);
        limbs.elbow = limbs.elbow.lerp(Vec3::new(side.sign(), -0.3, -1.0), fraction);
        limbs.fingers = limbs.fingers.lerp(Vec3::new(-0.25 * side.sign(), 0.85, 0.5), fraction);
        limbs.back = limbs.back.lerp(Vec3::new(side.sign(), -0.2, 0.7), fraction);
        limbs.hand = limbs.hand.blended(&Grip::Relax.into(), fraction * RELAXING);
    }
}

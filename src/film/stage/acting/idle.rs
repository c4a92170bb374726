//! What only a film shows of a figure: breath, blinks and glances, and the passing from one beat into the next.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use crate::base::geometry::{rotation, smoothstep};
use crate::base::name::EntityId;
use crate::base::random::Random;
use crate::film::kit::{Grip, Pose, Side};
use crate::film::stage::{Participant, Play};
use crate::level::pin::Expression;

const BLEND_SECONDS: f32 = 0.45;
const GLANCE_SECONDS: f32 = 3.4;
const BLINK_SECONDS: f32 = 0.12;
const HAND_SMOOTHING: f32 = 0.06;

impl Play<'_, '_> {
    pub(in crate::film::stage) fn pose(&self, who: EntityId, time: f32, is_whole: bool) -> Pose {
        let mut pose = self.blended_pose(who, time, is_whole, self.owner(Participant::Entity(who), time), 2);
        let (beat, within) = self.within(self.owner(Participant::Entity(who), time), time);
        let has_part = beat.poses.contains_key(&who) || beat.tracks.contains_key(&who);
        let idleness = 1.0 - f32::from(has_part) * smoothstep(0.0, 0.3, within.min(beat.seconds - within));
        let own_time = time + 1.37 * who.0 as f32;
        let upright = smoothstep(0.6, 0.9, (pose.chest * Vec3::Z).z) * smoothstep(0.6, 0.8, pose.pelvis.z);
        let breath = libm::sinf(own_time * TAU / 3.6) * upright;
        let sway = Vec3::X * libm::sinf(own_time * TAU / 7.3) * 0.018 * idleness * upright;
        pose.chest = rotation([0.0, -0.9 * breath, 0.0]) * pose.chest;
        pose.pelvis += sway;
        Side::BOTH.into_iter().for_each(|side| pose.side_mut(side).wrist += sway + Vec3::Z * 0.004 * breath);
        let (turn, share) = ((own_time / GLANCE_SECONDS).floor(), own_time.rem_euclid(GLANCE_SECONDS));
        let mut random = Random::new(&format!("{} {turn}", who.0));
        let away = smoothstep(1.2, 1.6, share) * (1.0 - smoothstep(2.7, 3.2, share)) * idleness * upright;
        let glance = Vec2::new(random.unit() - 0.5, random.unit() - 0.5) * away;
        pose.head = rotation([-50.0 * glance.x, -10.0 * glance.y, 0.0]) * pose.head;
        pose.gaze = (pose.gaze + glance).clamp_length_max(1.0);
        pose.blinks =
            pose.face != Expression::Shock && (0.0..BLINK_SECONDS).contains(&(share - 1.1 - 0.3 * random.unit()));
        pose
    }

    /// As they see themselves. So near the lens a quick hand would jump, so its path is smoothed.
    pub(in crate::film::stage) fn own_pose(&self, who: EntityId, time: f32, burden: impl Fn(Side) -> f32) -> Pose {
        let [earlier, mut pose, later] = [-HAND_SMOOTHING, 0.0, HAND_SMOOTHING].map(|offset| {
            let mut pose = self.pose(who, (time + offset).max(0.0), false);
            bring_hands_into_view(&mut pose, &burden);
            pose
        });
        for side in Side::BOTH {
            let limbs = pose.side_mut(side);
            limbs.wrist = (earlier.side(side).wrist + limbs.wrist + later.side(side).wrist) / 3.0;
        }
        pose
    }

    /// A bystander looks at whoever acts, so the head and arms ease out of the `depth` beats before.
    fn blended_pose(&self, who: EntityId, time: f32, is_whole: bool, owner: usize, depth: usize) -> Pose {
        let ((beat, within), participant) = (self.within(owner, time), Participant::Entity(who));
        let pose = self.stage.pose_of(beat, who, within, is_whole);
        let recent = (0..=self.latest(time)).rev().take(8).flat_map(|index| [self.starts[index], self.end_of(index)]);
        let changes =
            recent.filter(|&at| at <= time && time < at + BLEND_SECONDS && self.owner(participant, at - 1e-3) != owner);
        let Some(at) = changes.reduce(f32::max).filter(|_| depth > 0) else { return pose };
        let earlier = self.blended_pose(who, at - 1e-3, is_whole, self.owner(participant, at - 1e-3), depth - 1);
        let mut blend = earlier.blended(&pose, smoothstep(0.0, BLEND_SECONDS, time - at));
        for side in Side::BOTH {
            let (limbs, own, offset) = (&mut blend.side(side).clone(), pose.side(side), pose.pelvis - blend.pelvis);
            (limbs.ankle, limbs.foot, limbs.knee, limbs.wrist) = (own.ankle, own.foot, own.knee, limbs.wrist + offset);
            *blend.side_mut(side) = limbs.clone();
        }
        Pose { pelvis: pose.pelvis, hips: pose.hips, ..blend }
    }
}

/// Raises hands that hang, to where their owner's eyes see them. They keep some of their swing. `burden` says, from 0 to 1, how
/// much a hand would block the view with what it holds.
fn bring_hands_into_view(pose: &mut Pose, burden: impl Fn(Side) -> f32) {
    let (pelvis, upright) = (pose.pelvis, smoothstep(0.45, 0.98, (pose.chest * Vec3::Z).z));
    for side in Side::BOTH {
        let limbs = pose.side_mut(side);
        let from_pelvis = limbs.wrist - pelvis;
        let share = (1.0 - 0.6 * burden(side))
            * upright
            * (1.0 - smoothstep(0.25, 0.55, from_pelvis.y))
            * (1.0 - smoothstep(0.3, 0.6, from_pelvis.z));
        let ready = pelvis + Vec3::new(0.26 * side.sign(), 0.43, 0.42) + from_pelvis * Vec3::new(0.0, 0.08, 0.1);
        (limbs.wrist, limbs.elbow) =
            (limbs.wrist.lerp(ready, share), limbs.elbow.lerp(Vec3::new(side.sign(), -0.3, -1.0), share));
        limbs.fingers = limbs.fingers.lerp(Vec3::new(-0.25 * side.sign(), 0.85, 0.5), share);
        limbs.back = limbs.back.lerp(Vec3::new(side.sign(), -0.2, 0.7), share);
        limbs.hand = limbs.hand.blended(&Grip::Relax.into(), share * 0.3);
    }
}

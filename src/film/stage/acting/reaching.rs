//! Bends a pose so that a hand reaches a point, or the eyes look at one.

use glam::{Vec2, Vec3};

use crate::base::geometry::rotation;
use crate::film::kit::{Pose, Side, Skeleton};

/// What lies below this height is knelt to, and a pelvis below it is kneeling.
pub(super) const KNEELING_HEIGHT: f32 = 0.62;
const ARM_REACH: f32 = 0.53;
/// Leaning does not help to reach what is more than this above the shoulder.
const ABOVE_SHOULDER: f32 = 0.2;
/// A figure leans in by up to so many steps. In each, the chest bows and the pelvis goes forward and down.
const LEAN_STEPS: usize = 8;
const BOW_DEGREES: f32 = 3.5;
const PELVIS_FORWARD: f32 = 0.012;
const PELVIS_DOWN: f32 = 0.008;

/// The head turns by these fractions of the angles to what is looked at.
/// The eyes do the rest, which keeps the face in view.
const YAW_FRACTION: f32 = 0.75;
const PITCH_FRACTION: f32 = 0.5;
/// These limit the yaw that is looked at, and the pitch of the head, in degrees.
const MAX_YAW: f32 = 55.0;
const PITCH_LIMITS: [f32; 2] = [-25.0, 22.0];
/// The look replaces this fraction of the pose's own turn of the head.
const LOOK_WEIGHT: f32 = 0.9;
/// The pupils move by this multiple of the sine of the angle that is left to them.
const PUPIL_GAIN: f32 = 3.5;

/// Puts the palm on `goal`, leaning in if the arm is too short.
pub(super) fn reach_for(pose: &mut Pose, side: Side, goal: Vec3) {
    let shoulder = |pose: &Pose| Skeleton::solve(pose, 1.0).arms[side as usize][0];
    let wrist = |pose: &Pose| goal.move_towards(shoulder(pose), Skeleton::PALM);
    for _ in 0..LEAN_STEPS {
        let (from, to) = (shoulder(pose), wrist(pose));
        if from.distance(to) > ARM_REACH && to.z < from.z + ABOVE_SHOULDER {
            pose.chest = rotation([0.0, BOW_DEGREES, 0.0]) * pose.chest;
            // Someone kneeling can sink no further.
            pose.pelvis +=
                Vec3::new(0.0, PELVIS_FORWARD, if pose.pelvis.z > KNEELING_HEIGHT { -PELVIS_DOWN } else { 0.0 });
        }
    }
    let wrist = wrist(pose);
    let limbs = pose.side_mut(side);
    (limbs.wrist, limbs.fingers) = (wrist, Vec3::ZERO);
}

pub(super) fn look_at(pose: &mut Pose, goal: Vec3) {
    let way = goal - Skeleton::solve(pose, 1.0).head;
    let yaw = libm::atan2f(-way.x, way.y).to_degrees().clamp(-MAX_YAW, MAX_YAW) * YAW_FRACTION;
    let pitch = libm::atan2f(-way.z, way.truncate().length()).to_degrees() * PITCH_FRACTION;
    pose.head = pose.head.slerp(rotation([yaw, pitch.clamp(PITCH_LIMITS[0], PITCH_LIMITS[1]), 0.0]), LOOK_WEIGHT);
    let left_to_eyes = pose.head.inverse() * way.normalize_or(Vec3::Y);
    pose.gaze = (Vec2::new(left_to_eyes.x, left_to_eyes.z) * PUPIL_GAIN).clamp_length_max(1.0);
}

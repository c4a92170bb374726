//! Walking, running and sneaking. The body follows a gait's two poses, and each foot stays where it is put down.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use crate::base::geometry::{lerp, placed, rotation, smoothstep};
use crate::film::kit::{Pose, Side};
use crate::film::stage::Spot;
use crate::film::stage::track::{Bout, Stance};

const ANKLE_HEIGHT: f32 = 0.08;
/// From the ankle to the ball of the foot, which the heel lifts about.
const TO_BALL: f32 = 0.14;
/// From the middle of the pelvis to an ankle, with the knee all but straight.
const LEG: f32 = 0.84;

/// A stride with the right foot ahead, and the left passing the right.
pub(in crate::film::stage) struct Gait {
    pub stride: Pose,
    pub passing: Pose,
}

/// From 0 at a walk to 1 at a run.
pub(in crate::film::stage) fn running(stance: &Stance) -> f32 {
    smoothstep(2.4, 3.2, stance.speed / stance.walking.max(0.1))
}

impl Gait {
    /// The body's pose after so many steps. The right foot is under it at even numbers.
    pub fn swing(&self, taken: f32) -> Pose {
        let (sine, cosine) = libm::sincosf(taken * PI);
        let passing = self.passing.mirrored().blended(&self.passing, 0.5 + cosine / 2.0);
        let stride = if sine < 0.0 { self.stride.clone() } else { self.stride.mirrored() };
        let mut pose = passing.blended(&stride, sine.abs());
        pose.pelvis = passing.pelvis.lerp(stride.pelvis, sine * sine);
        pose
    }

    /// Moves the feet of `pose`, from and to where they are in `rest`. `height` is the figure's scale.
    pub fn plant_feet(&self, pose: &mut Pose, rest: &Pose, bout: &Bout, stance: &Stance, height: f32) {
        let frame = |spot: Spot| placed(spot.at / height, spot.facing);
        let (own_from_set, run) = (frame(stance.spot).inverse(), running(stance));
        // A walker has both feet down for a while, and a runner neither.
        let half_swing = lerp(0.44, 0.66, run);
        let vigour = smoothstep(0.2, 1.5, stance.speed);
        for side in Side::BOTH {
            let print = |step: f32| {
                let (body, resting) =
                    (own_from_set * frame(bout.spot_after(step.clamp(0.0, bout.count))), rest.side(side));
                let (ankle, foot) = match step <= 0.0 || step >= bout.count {
                    true => (resting.ankle, resting.foot),
                    false => {
                        (Vec3::new(0.095 * side.sign(), 0.0, ANKLE_HEIGHT), rotation([-6.0 * side.sign(), 0.0, 0.0]))
                    }
                };
                (body.transform_point3(ankle), turn_of(&body) * foot)
            };
            // It swings while the body passes over the other foot.
            let parity = f32::from(side == Side::Right);
            let middle = ((bout.taken - parity) / 2.0).round() * 2.0 + parity;
            let (lifts, lands) = ((middle - half_swing).max(0.0), (middle + half_swing).min(bout.count));
            let share = if lands > lifts {
                ((bout.taken - lifts) / (lands - lifts)).clamp(0.0, 1.0)
            } else {
                f32::from(middle < 0.0)
            };
            let (from, to, eased) = (print(middle - 1.0), print(middle + 1.0), smoothstep(0.0, 1.0, share));
            let (mut ankle, foot) = (from.0.lerp(to.0, eased), from.1.slerp(to.1, eased));
            let clearance = lerp(0.05, (self.passing.left.ankle.z - ANKLE_HEIGHT).clamp(0.05, 0.4), vigour);
            let heel = smoothstep(lifts - 0.35, lifts + 0.05, bout.taken) * (1.0 - smoothstep(0.25, 0.8, share));
            let toe = smoothstep(0.6, 0.95, share) * (1.0 - smoothstep(lands, lands + 0.2, bout.taken));
            let pitch = (heel * lerp(40.0, 62.0, run) - 15.0 * toe) * vigour * f32::from(lands > lifts);
            let (tipped, ball) = (rotation([0.0, pitch, 0.0]), Vec3::new(0.0, TO_BALL, -ANKLE_HEIGHT));
            ankle += if pitch > 0.0 { foot * (ball - tipped * ball) } else { Vec3::Z * -pitch * 0.001 };
            ankle.z += libm::sinf(share * PI) * clearance * 0.7;
            let limbs = pose.side_mut(side);
            (limbs.ankle, limbs.foot) = (ankle, foot * tipped);
            limbs.knee = limbs.knee.lerp(foot * Vec3::new(0.0, 1.0, 0.1), 0.7 * stance.walking);
        }
        let highest = |side: Side| {
            let (ankle, hip) = (pose.side(side).ankle, pose.pelvis.truncate() + glam::Vec2::X * 0.08 * side.sign());
            ankle.z + (LEG * LEG - ankle.truncate().distance_squared(hip)).max(0.45).sqrt()
        };
        let sinking = Vec3::Z * (highest(Side::Left).min(highest(Side::Right)) - pose.pelvis.z).clamp(-0.15, 0.0);
        (pose.pelvis, pose.left.wrist, pose.right.wrist) =
            (pose.pelvis + sinking, pose.left.wrist + sinking, pose.right.wrist + sinking);
    }
}

fn turn_of(frame: &Affine3A) -> Quat {
    Quat::from_mat3a(&frame.matrix3)
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::film::kit::{Kit, Skeleton};
    use crate::film::stage::track::Track;

    #[test]
    fn a_foot_on_the_floor_does_not_slide_at_any_pace_or_height() {
        let kit = Kit::load(&[]).unwrap();
        let gait = Gait { stride: kit.pose("walk").clone(), passing: kit.pose("walk-pass").clone() };
        for (pace, height) in [(1.1, 1.0), (1.9, 1.0), (1.9, 0.7), (3.4, 1.0)] {
            let mut track = Track::new(Spot { room: 0, at: Vec3::ZERO, facing: Vec2::NEG_Y });
            track.walk(&[Vec2::new(0.0, 4.0), Vec2::new(3.0, 5.0)], pace);
            track.turn_to(Vec2::NEG_X);
            let balls = |time: f32| {
                let (stance, mut pose) = (track.at(time), kit.pose("stand").clone());
                if let Some(bout) = track.bout(time, &stance, height) {
                    pose = pose.blended(&gait.swing(bout.taken), stance.walking);
                    gait.plant_feet(&mut pose, kit.pose("stand"), &bout, &stance, height);
                }
                let (frame, legs) = (placed(stance.spot.at, stance.spot.facing), Skeleton::solve(&pose, 1.0).legs);
                let ball =
                    |side: Side| legs[side as usize][2] + pose.side(side).foot * Vec3::new(0.0, TO_BALL, -ANKLE_HEIGHT);
                Side::BOTH.map(|side| frame.transform_point3(ball(side) * height))
            };
            let frames =
                Vec::from_iter((0..(track.seconds() * 60.0) as usize + 20).map(|frame| balls(frame as f32 / 60.0)));
            let moves = Vec::from_iter(frames.array_windows().flat_map(|[a, b]| [0, 1].map(|foot| (a[foot], b[foot]))));
            let planted = Vec::from_iter(moves.iter().filter(|(a, b)| a.z.max(b.z) < 0.002));
            assert!(planted.len() * 5 > moves.len(), "{pace}: {} of {}", planted.len(), moves.len());
            assert!(planted.iter().all(|(a, b)| a.distance(*b) < 0.012), "{pace}");
            assert!(moves.iter().all(|(a, b)| a.distance(*b) < 0.25), "{pace}");
        }
    }
}

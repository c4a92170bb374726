//! Walking, running and sneaking. The body follows a gait's two poses, and each foot stays where it is put down.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec2, Vec3};

use crate::base::geometry::{lerp, placed, rotation, smoothstep};
use crate::film::kit::{DefaultPoses, Kit, Name, Pose, Side};
use crate::film::stage::Spot;
use crate::film::stage::track::{Bout, Stance};
use crate::film::stage::tuning::ramp;

const ANKLE_HEIGHT: f32 = 0.08;
/// The ball of the foot, which the heel lifts about, is this far ahead of the ankle.
const TO_BALL: f32 = 0.14;
/// With the knee all but straight, an ankle is this far from its hip, which is this far from the middle of the pelvis.
const LEG: f32 = 0.84;
const HIP_OFFSET: f32 = 0.08;
/// The pelvis sinks by up to this much so that the legs reach.
/// The square of a leg's height never counts as less than this.
const MAX_SINKING: f32 = 0.15;
const MIN_SQUARED_HEIGHT: f32 = 0.45;

/// A walk becomes a run over these speeds, and a shuffle becomes a walk over these, in metres a second.
const RUNNING_SPEEDS: [f32; 2] = [2.4, 3.2];
const VIGOUR_SPEEDS: [f32; 2] = [0.2, 1.5];
/// Someone who is starting or stopping counts as walking by at least this fraction, when their speed is judged.
const MIN_WALKING: f32 = 0.1;
/// A footprint lies this far to the side, with the toes turned out by so many degrees.
const PRINT_OFFSET: f32 = 0.095;
const TOES_OUT_DEGREES: f32 = 6.0;
/// Half of a foot's swing takes so many steps at a walk, where both feet are down for a while, and
/// at a run, where neither is.
const HALF_SWING: [f32; 2] = [0.44, 0.66];
/// A swinging foot clears the floor by a fraction of its height in the passing pose, which is kept within these limits.
const CLEARANCE_FRACTION: f32 = 0.7;
const CLEARANCE_LIMITS: [f32; 2] = [0.05, 0.4];
/// The heel rises from so many steps before the foot lifts until so many after, and drops over
/// these fractions of the swing.
const HEEL_RISES: [f32; 2] = [0.35, 0.05];
const HEEL_DROPS: [f32; 2] = [0.25, 0.8];
/// The toes rise over these fractions of the swing, and drop within so many steps of landing.
const TOE_RISES: [f32; 2] = [0.6, 0.95];
const TOE_DROPS: f32 = 0.2;
/// The heel lifts by so many degrees at a walk and at a run.
/// The toes lift the ankle a little for each of their degrees.
const HEEL_DEGREES: [f32; 2] = [40.0, 62.0];
const TOE_DEGREES: f32 = 15.0;
const LIFT_A_DEGREE: f32 = 0.001;
/// A knee turns by this fraction to where its foot points.
const KNEE_FOLLOWING: f32 = 0.7;

/// A gait is a stride with the right foot ahead, and the left passing the right.
pub(super) struct Gait {
    stride: Pose,
    passing: Pose,
}

/// This runs from 0 at a walk to 1 at a run.
fn running(stance: &Stance) -> f32 {
    ramp(RUNNING_SPEEDS, stance.speed / stance.walking.max(MIN_WALKING))
}

impl Gait {
    pub fn named(kit: &Kit, [stride, passing]: &[Name; 2]) -> Self {
        Self { stride: kit.pose(&stride.value).clone(), passing: kit.pose(&passing.value).clone() }
    }

    /// Blends the kit's usual walk and run.
    pub fn by_speed(kit: &Kit, stance: &Stance) -> Self {
        let DefaultPoses { walking: walk, running: run, .. } = &kit.defaults.poses;
        let [stride, passing] =
            [0, 1].map(|nth| kit.pose(&walk[nth].value).blended(kit.pose(&run[nth].value), running(stance)));
        Self { stride, passing }
    }

    /// Returns the body's pose after so many steps. The right foot is under it at even numbers.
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
        let half_swing = lerp(HALF_SWING[0], HALF_SWING[1], run);
        let vigour = ramp(VIGOUR_SPEEDS, stance.speed);
        for side in Side::BOTH {
            let print = |step: f32| {
                let (body, resting) =
                    (own_from_set * frame(bout.spot_after(step.clamp(0.0, bout.count))), rest.side(side));
                let (ankle, foot) = match step <= 0.0 || step >= bout.count {
                    true => (resting.ankle, resting.foot),
                    false => (
                        Vec3::new(PRINT_OFFSET * side.sign(), 0.0, ANKLE_HEIGHT),
                        rotation([-TOES_OUT_DEGREES * side.sign(), 0.0, 0.0]),
                    ),
                };
                (body.transform_point3(ankle), turn_of(&body) * foot)
            };
            // It swings while the body passes over the other foot.
            let parity = f32::from(side == Side::Right);
            let middle = ((bout.taken - parity) / 2.0).round() * 2.0 + parity;
            let (lifts, lands) = ((middle - half_swing).max(0.0), (middle + half_swing).min(bout.count));
            let fraction = if lands > lifts {
                ((bout.taken - lifts) / (lands - lifts)).clamp(0.0, 1.0)
            } else {
                f32::from(middle < 0.0)
            };
            let (from, to, eased) = (print(middle - 1.0), print(middle + 1.0), smoothstep(0.0, 1.0, fraction));
            let (mut ankle, foot) = (from.0.lerp(to.0, eased), from.1.slerp(to.1, eased));
            let [lowest, highest] = CLEARANCE_LIMITS;
            let lift = lerp(lowest, (self.passing.left.ankle.z - ANKLE_HEIGHT).clamp(lowest, highest), vigour);
            let heel = smoothstep(lifts - HEEL_RISES[0], lifts + HEEL_RISES[1], bout.taken)
                * (1.0 - ramp(HEEL_DROPS, fraction));
            let toe = ramp(TOE_RISES, fraction) * (1.0 - smoothstep(lands, lands + TOE_DROPS, bout.taken));
            let pitch = (heel * lerp(HEEL_DEGREES[0], HEEL_DEGREES[1], run) - TOE_DEGREES * toe)
                * vigour
                * f32::from(lands > lifts);
            let (tipped, ball) = (rotation([0.0, pitch, 0.0]), Vec3::new(0.0, TO_BALL, -ANKLE_HEIGHT));
            ankle += if pitch > 0.0 { foot * (ball - tipped * ball) } else { Vec3::Z * -pitch * LIFT_A_DEGREE };
            ankle.z += libm::sinf(fraction * PI) * lift * CLEARANCE_FRACTION;
            let limbs = pose.side_mut(side);
            (limbs.ankle, limbs.foot) = (ankle, foot * tipped);
            limbs.knee = limbs.knee.lerp(foot * Vec3::new(0.0, 1.0, 0.1), KNEE_FOLLOWING * stance.walking);
        }
        let highest = |side: Side| {
            let (ankle, hip) = (pose.side(side).ankle, pose.pelvis.truncate() + Vec2::X * HIP_OFFSET * side.sign());
            ankle.z + (LEG * LEG - ankle.truncate().distance_squared(hip)).max(MIN_SQUARED_HEIGHT).sqrt()
        };
        let sinking =
            Vec3::Z * (highest(Side::Left).min(highest(Side::Right)) - pose.pelvis.z).clamp(-MAX_SINKING, 0.0);
        (pose.pelvis, pose.left.wrist, pose.right.wrist) =
            (pose.pelvis + sinking, pose.left.wrist + sinking, pose.right.wrist + sinking);
    }
}

fn turn_of(frame: &Affine3A) -> Quat {
    Quat::from_mat3a(&frame.matrix3)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::film::kit::Skeleton;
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

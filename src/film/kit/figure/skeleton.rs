//! Solves a pose's joints: elbows and knees by two-bone inverse kinematics.

use glam::{Affine3A, Mat3, Vec3};

use super::{MILLIMETRE, millimetres};
use crate::base::geometry::{Mesh, MeshBuilder};
use crate::film::kit::{Pose, Side};

const ARM: [f32; 2] = [0.295, 0.265];
const LEG: [f32; 2] = [0.42, 0.4];

#[derive(Clone, Debug)]
pub(crate) struct Skeleton {
    pub neck: Vec3,
    /// The middle of the head is level with the eyes.
    pub head: Vec3,
    pub chest: Vec3,
    /// Each limb has its root, its joint and its end. The left one is first.
    pub arms: [[Vec3; 3]; 2],
    pub legs: [[Vec3; 3]; 2],
    /// From the wrist, X points toward the thumb, Y along the fingers, and Z out of the back.
    pub hands: [Affine3A; 2],
}

impl Skeleton {
    /// The middle of what a hand holds is this far from the wrist.
    pub const PALM: f32 = 0.11;
    pub const NECK_TO_HEAD: Vec3 = Vec3::new(0.0, 18.0 * MILLIMETRE, 115.0 * MILLIMETRE);

    pub fn solve(pose: &Pose, build: f32) -> Self {
        let on_chest = |point: Vec3| pose.pelvis + pose.chest * point;
        let neck = on_chest(millimetres(0, 5, 605));
        let outward = |side: Side| Vec3::new(side.sign() * build, 1.0, 1.0);
        let arms = Side::BOTH.map(|side| {
            let limbs = pose.side(side);
            two_bones(on_chest(millimetres(198, 0, 452) * outward(side)), limbs.wrist, limbs.elbow, ARM)
        });
        let legs = Side::BOTH.map(|side| {
            let limbs = pose.side(side);
            two_bones(pose.pelvis + pose.hips * (millimetres(82, 0, -30) * outward(side)), limbs.ankle, limbs.knee, LEG)
        });
        let hands = Side::BOTH.map(|side| {
            let (limbs, [_, elbow, wrist]) = (pose.side(side), arms[side as usize]);
            let forearm = (wrist - elbow).normalize_or(Vec3::Y);
            let along = (limbs.fingers + forearm * (1.0 - limbs.fingers.length()).max(0.0)).normalize_or(forearm);
            let back = limbs.back.reject_from_normalized(along).normalize_or(along.any_orthonormal_vector());
            Affine3A::from_mat3_translation(Mat3::from_cols(along.cross(back) * -side.sign(), along, back), wrist)
        });
        let (head, chest) = (neck + pose.head * Self::NECK_TO_HEAD, on_chest(millimetres(0, 60, 340)));
        Self { neck, head, chest, arms, legs, hands }
    }

    /// Returns a mesh that is enough for rays and shadows.
    pub fn rough_mesh(&self, pose: &Pose, with_head: bool) -> Mesh {
        let mut builder = MeshBuilder::default();
        for (limbs, radius) in [(self.arms, 0.055), (self.legs, 0.07)] {
            limbs.iter().for_each(|limb| builder.tube(&limb.map(|joint| (joint, radius)), 4, false));
        }
        if with_head {
            let (hem, shoulders, crown) = (
                pose.pelvis - pose.hips * Vec3::Z * 0.1,
                self.arms[0][0].midpoint(self.arms[1][0]),
                pose.head * Vec3::Z * 0.16,
            );
            builder.tube(
                &[(hem, 0.17), (shoulders, 0.18), (self.neck, 0.06), (self.head, 0.13), (self.head + crown, 0.08)],
                6,
                false,
            );
        }
        builder.finish()
    }

    /// Returns where a held thing's grip lies.
    pub fn palm(&self, side: Side) -> Vec3 {
        self.hands[side as usize].transform_point3(Vec3::new(0.0, Self::PALM, -0.04))
    }
}

/// Reaches for `goal` as far as the bones allow, bending toward `pole`.
fn two_bones(root: Vec3, goal: Vec3, pole: Vec3, [upper, lower]: [f32; 2]) -> [Vec3; 3] {
    let direction = (goal - root).normalize_or(Vec3::NEG_Z);
    let reach = root.distance(goal).clamp(0.1, (upper + lower) * 0.995);
    let along = (upper * upper - lower * lower + reach * reach) / (2.0 * reach);
    let bend = pole.reject_from_normalized(direction).normalize_or(direction.any_orthonormal_vector());
    [root, root + direction * along + bend * (upper * upper - along * along).max(0.0).sqrt(), root + direction * reach]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bones_keep_their_lengths_whether_or_not_the_goal_is_in_reach() {
        for goal in [Vec3::new(0.1, 0.3, -0.2), Vec3::new(5.0, 0.0, 0.0), Vec3::ZERO, Vec3::NEG_Z * 0.3] {
            let [root, joint, end] = two_bones(Vec3::ZERO, goal, Vec3::NEG_Z, ARM);
            assert!((root.distance(joint) - ARM[0]).abs() < 1e-4 && (joint.distance(end) - ARM[1]).abs() < 1e-4);
            assert_eq!(end.distance(goal) < 1e-4, (0.1..0.55).contains(&goal.length()));
        }
    }
}

//! Finds figures that stand inside the set, a thing or one another, by casting rays along their bones.

use glam::{Affine3A, Vec3};

use super::{Instant, Presence};
use crate::base::geometry::{Bounds, Ray};
use crate::film::kit::{Pose, Side, Skeleton};
use crate::graphics::scene::{Layer, Object};

/// A skinned mesh has a spoke to every so many points of its outline, which goes this fraction of the way there.
const POINTS_A_SPOKE: usize = 3;
const SPOKE_FRACTION: f32 = 0.9;

/// A bone is a straight line inside a body.
#[derive(Clone, Copy)]
pub(crate) struct Bone {
    ends: [Vec3; 2],
    /// Arms are meant to touch people and things, but not to pass through the set.
    is_arm: bool,
}

impl Bone {
    /// Returns a cage just under the skin of the trunk and head, and the middle of each limb.
    pub(super) fn of_figure(pose: &Pose, skeleton: &Skeleton, frame: &Affine3A) -> Vec<Bone> {
        let mut lines = Vec::new();
        for across in [Vec3::X * 0.14, Vec3::Y * 0.09] {
            let [hips, shoulders] = [(pose.hips, 0.0), (pose.chest, 0.44)]
                .map(|(turn, z)| [1.0, -1.0].map(|side| pose.pelvis + turn * (across * side + Vec3::Z * z)));
            lines.extend([hips, shoulders, [hips[0], shoulders[0]], [hips[1], shoulders[1]]]);
        }
        lines.extend(
            [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| [0.09, -0.09].map(|by| skeleton.head + pose.head * axis * by)),
        );
        for (side, [hip, knee, ankle]) in Side::BOTH.into_iter().zip(skeleton.legs) {
            lines.extend([[hip, knee], [knee, ankle], [ankle, ankle + pose.side(side).foot * Vec3::Y * 0.12]]);
        }
        let arms = skeleton.arms.into_iter().flat_map(|[shoulder, elbow, wrist]| [[shoulder, elbow], [elbow, wrist]]);
        let all = lines.into_iter().map(|ends| (ends, false)).chain(arms.map(|ends| (ends, true)));
        all.map(|(ends, is_arm)| Bone { ends: ends.map(|end| frame.transform_point3(end)), is_arm }).collect()
    }

    /// Returns spokes from the middle of a body with no joints, nearly to its `outline`.
    pub(super) fn of_outline(outline: &[Vec3]) -> Vec<Bone> {
        let middle = Bounds::around(outline.iter().copied()).centre();
        let spoke = |&point: &Vec3| Bone { ends: [middle, middle.lerp(point, SPOKE_FRACTION)], is_arm: false };
        outline.iter().step_by(POINTS_A_SPOKE).map(spoke).collect()
    }
}

impl Instant {
    /// Lists the characters who pass through something solid. What they carry does not count.
    pub fn clashes(&self) -> impl Iterator<Item = &Presence> {
        let is_solid = |object: &Object| {
            object.layer != Layer::Subject || self.presences.iter().any(|one| one.tag == object.tag && !one.is_carried)
        };
        self.presences.iter().filter(move |figure| {
            let is_near = |object: &&Object| {
                object.bounds.min.cmple(figure.bounds.max).all() && figure.bounds.min.cmple(object.bounds.max).all()
            };
            let near = self.scene.objects.iter().filter(|object| object.tag != figure.tag).filter(is_near);
            !figure.bones.is_empty()
                && near.filter(|object| is_solid(object)).any(|object| {
                    let bones = figure.bones.iter().filter(|bone| !bone.is_arm || object.layer != Layer::Subject);
                    // A ray meets only the faces that are turned toward it, so each bone is tried both ways.
                    let mut rays =
                        bones.flat_map(|&Bone { ends: [a, b], .. }| [Ray::new(a, b - a), Ray::new(b, a - b)]);
                    rays.any(|ray| object.hit(&ray, 1.0).is_some())
                })
        })
    }
}

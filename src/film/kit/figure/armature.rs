//! The figure as other programs animate one: a skin on joints, and a head, a face and hands that hang from them.

use glam::{Affine3A, Mat3, Quat, Vec3};

use super::head::{self, Skull};
use super::{Costume, HEAD_SCALE, Skeleton, limbs, torso};
use crate::base::geometry::{Mesh, MeshBuilder, smoothstep};
use crate::film::kit::{Fingers, Modeller, Pose, Side};

/// A limb bends over this many metres on each side of its joint.
const BEND: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Joint {
    Hips,
    Chest,
    Head,
    UpperArm(Side),
    Forearm(Side),
    Hand(Side),
    Thigh(Side),
    Shin(Side),
    Foot(Side),
}

/// A point follows these joints, with weights that add up to 1.
pub(crate) type Binding = Vec<(Joint, f32)>;

pub(crate) struct Skin {
    pub mesh: Mesh,
    /// Each point of the mesh has one binding.
    pub bindings: Vec<Binding>,
}

/// This is a stretch of the body whose points are all bound by one rule.
#[derive(Clone, Copy)]
pub(super) enum Region {
    Leg(Side),
    Foot(Side),
    Arm(Side),
    Hand,
    Trunk,
    Skirt,
    Hips,
    Neck,
}

/// This callback is told what has been drawn since it was last called.
pub(super) type OnRegion<'o> = &'o mut dyn FnMut(&MeshBuilder, Region);

impl Joint {
    /// Each joint comes after its parent.
    pub const ALL: [Self; 15] = [
        Self::Hips,
        Self::Chest,
        Self::Head,
        Self::UpperArm(Side::Left),
        Self::Forearm(Side::Left),
        Self::Hand(Side::Left),
        Self::UpperArm(Side::Right),
        Self::Forearm(Side::Right),
        Self::Hand(Side::Right),
        Self::Thigh(Side::Left),
        Self::Shin(Side::Left),
        Self::Foot(Side::Left),
        Self::Thigh(Side::Right),
        Self::Shin(Side::Right),
        Self::Foot(Side::Right),
    ];

    /// Returns its index in `ALL`.
    pub fn index(self) -> usize {
        Self::ALL.iter().take_while(|&&other| other != self).count()
    }

    pub fn parent(self) -> Option<Self> {
        Some(match self {
            Self::Hips => return None,
            Self::Chest | Self::Thigh(_) => Self::Hips,
            Self::Head | Self::UpperArm(_) => Self::Chest,
            Self::Forearm(side) => Self::UpperArm(side),
            Self::Hand(side) => Self::Forearm(side),
            Self::Shin(side) => Self::Thigh(side),
            Self::Foot(side) => Self::Shin(side),
        })
    }

    pub fn name(self) -> String {
        let (side, word) = match self {
            Self::Hips => return "hips".to_owned(),
            Self::Chest => return "chest".to_owned(),
            Self::Head => return "head".to_owned(),
            Self::UpperArm(side) => (side, "upper arm"),
            Self::Forearm(side) => (side, "forearm"),
            Self::Hand(side) => (side, "hand"),
            Self::Thigh(side) => (side, "thigh"),
            Self::Shin(side) => (side, "shin"),
            Self::Foot(side) => (side, "foot"),
        };
        format!("{} {word}", if side == Side::Left { "left" } else { "right" })
    }
}

/// Returns the frame of the upper bone of a limb, or the lower: Z runs along it, and X is the axis
/// of the elbow or knee.
fn bone(limb: [Vec3; 3], nth: usize) -> Affine3A {
    let along = (limb[nth + 1] - limb[nth]).normalize_or(Vec3::Z);
    let axis = (limb[1] - limb[0]).cross(limb[2] - limb[1]).normalize_or(along.any_orthonormal_vector());
    Affine3A::from_mat3_translation(Mat3::from_cols(axis, along.cross(axis), along), limb[nth])
}

/// The hands are each other's mirror images, and a joint can only be turned.
fn handedness(side: Side) -> Affine3A {
    Affine3A::from_scale(Vec3::new(-side.sign(), 1.0, 1.0))
}

impl Region {
    /// Returns `None` for what is no part of the skin.
    fn bind(self, point: Vec3, pose: &Pose, skeleton: &Skeleton) -> Option<Binding> {
        let between = |from: Joint, to: Joint, weight: f32| vec![(from, 1.0 - weight), (to, weight)];
        let past = |[root, joint, end]: [Vec3; 3]| {
            smoothstep(-BEND, BEND, (point - joint).dot((end - root).normalize_or_zero()))
        };
        let leg = |side: Side| between(Joint::Thigh(side), Joint::Shin(side), past(skeleton.legs[side as usize]));
        let from_pelvis = pose.hips.inverse() * (point - pose.pelvis);
        Some(match self {
            Self::Hand => return None,
            Self::Leg(side) => leg(side),
            Self::Foot(side) => vec![(Joint::Foot(side), 1.0)],
            Self::Arm(side) => between(Joint::UpperArm(side), Joint::Forearm(side), past(skeleton.arms[side as usize])),
            Self::Trunk => between(Joint::Hips, Joint::Chest, smoothstep(0.0, torso::WAIST, from_pelvis.z)),
            Self::Neck => between(Joint::Chest, Joint::Head, smoothstep(-BEND, BEND, point.z - skeleton.neck.z)),
            Self::Skirt if from_pelvis.z < -BEND => {
                let right = smoothstep(-0.1, 0.1, from_pelvis.x);
                let scaled =
                    |side: Side, by: f32| leg(side).into_iter().map(move |(joint, weight)| (joint, weight * by));
                scaled(Side::Left, 1.0 - right).chain(scaled(Side::Right, right)).collect()
            }
            Self::Skirt | Self::Hips => vec![(Joint::Hips, 1.0)],
        })
    }
}

impl Costume<'_> {
    /// Returns whether the two have one skin. They may differ in having a hat.
    pub fn is_dressed_as(&self, other: &Costume) -> bool {
        std::ptr::addr_eq(self.clothes, other.clothes)
            && (&self.colors, self.hair, self.scarf) == (&other.colors, other.hair, other.scarf)
    }

    /// The joints are given in the figure's frame, and in the order of `Joint::ALL`.
    pub fn joints(&self, pose: &Pose) -> [Affine3A; 15] {
        let skeleton = Skeleton::solve(pose, self.build());
        let at = |turn: Quat, point: Vec3| Affine3A::from_rotation_translation(turn.normalize(), point);
        Joint::ALL.map(|joint| match joint {
            Joint::Hips => at(pose.hips, pose.pelvis),
            Joint::Chest => at(pose.chest, pose.pelvis),
            Joint::Head => at(pose.head, skeleton.neck),
            Joint::UpperArm(side) => bone(skeleton.arms[side as usize], 0),
            Joint::Forearm(side) => bone(skeleton.arms[side as usize], 1),
            Joint::Hand(side) => skeleton.hands[side as usize] * handedness(side),
            Joint::Thigh(side) => bone(skeleton.legs[side as usize], 0),
            Joint::Shin(side) => bone(skeleton.legs[side as usize], 1),
            Joint::Foot(side) => at(pose.side(side).foot, skeleton.legs[side as usize][2]),
        })
    }

    /// Returns the skin of all but the head and the hands, in an upright `pose`.
    pub fn skin(&self, modeller: &Modeller, pose: &Pose) -> Skin {
        let (modeller, skeleton) = (self.painter(modeller), Skeleton::solve(pose, self.build()));
        let (mut builder, mut regions) = (MeshBuilder::default(), Vec::new());
        let mut note = |builder: &MeshBuilder, region: Region| regions.resize(builder.size(), region);
        limbs::draw(&mut builder, self, &modeller, pose, &skeleton, &mut note);
        torso::draw(&mut builder, self, &modeller, pose, &skeleton, &mut note);
        let mut mesh = builder.finish();
        let mut bindings = vec![Binding::new(); mesh.positions.len()];
        for (corners, region) in mesh.triangles.iter().zip(regions) {
            for point in corners.map(|corner| corner as usize) {
                bindings[point] = region.bind(mesh.positions[point], pose, &skeleton).unwrap_or_default();
            }
        }
        let faces = mesh.triangles.iter().copied().zip(mesh.materials.iter().copied());
        (mesh.triangles, mesh.materials) =
            faces.filter(|([first, ..], _)| !bindings[*first as usize].is_empty()).unzip();
        Skin { mesh, bindings }
    }

    /// This mesh is in the frame of its joint, as are the next two.
    pub fn faceless_head(&self, modeller: &Modeller) -> Mesh {
        let modeller = self.painter(modeller);
        on_neck(|builder, skull| {
            head::draw_skull(builder, skull, &modeller);
            head::draw_trimmings(builder, skull, self, &modeller);
        })
    }

    pub fn face(&self, modeller: &Modeller, pose: &Pose) -> Mesh {
        on_neck(|builder, skull| head::draw_face(builder, skull, &self.painter(modeller), pose, None))
    }

    pub fn hand(&self, modeller: &Modeller, side: Side, fingers: &Fingers) -> Mesh {
        let (mut builder, size) = (MeshBuilder::default(), Affine3A::from_scale(Vec3::splat(limbs::HAND_SCALE)));
        builder.part(self.painter(modeller).color("skin"));
        builder.within(handedness(side) * size, |builder| limbs::hand(builder, fingers));
        builder.finish()
    }
}

fn on_neck(draw: impl FnOnce(&mut MeshBuilder, &Skull)) -> Mesh {
    let frame =
        Affine3A::from_scale_rotation_translation(Vec3::splat(HEAD_SCALE), Quat::IDENTITY, Skeleton::NECK_TO_HEAD);
    let mut builder = MeshBuilder::default();
    builder.within(frame, |builder| draw(builder, &Skull::new()));
    builder.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::film::kit::Kit;
    use crate::graphics::text::Typesetter;

    #[test]
    fn the_skin_on_its_joints_lies_near_the_figure_that_is_filmed_in_every_pose() {
        let (kit, typesetter) = (Kit::load(&[]).unwrap(), Typesetter::new());
        let (modeller, costume) = (Modeller::new(&kit, &typesetter), Costume::of(&kit.characters["casual"]));
        let (skin, rest) = (costume.skin(&modeller, kit.pose("stand")), costume.joints(kit.pose("stand")));
        for (name, pose) in &kit.poses {
            let (filmed, joints) = (costume.body(&modeller, pose), costume.joints(pose));
            assert!(joints.iter().all(|joint| (joint.matrix3.determinant() - 1.0).abs() < 1e-3), "{name}");
            for &point in skin.mesh.triangles.as_flattened().iter().step_by(41) {
                let pull = |&(joint, weight): &(Joint, f32)| {
                    let moved = joints[joint.index()] * rest[joint.index()].inverse();
                    moved.transform_point3(skin.mesh.positions[point as usize]) * weight
                };
                let skinned: Vec3 = skin.bindings[point as usize].iter().map(pull).sum();
                assert!(filmed.touches(skinned, 0.07), "{name}: {skinned}");
            }
        }
    }
}

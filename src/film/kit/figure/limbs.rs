//! Arms, legs, hands and shoes.

use glam::{Affine3A, Quat, Vec3};

use super::armature::{OnRegion, Region};
use super::{Costume, MILLIMETRE, Skeleton, millimetres, rings};
use crate::base::geometry::MeshBuilder;
use crate::film::kit::pose::Fingers;
use crate::film::kit::{Modeller, Pose, Side};

/// A limb has radii at the root, part-way along, at the joint, beyond it, and at the end.
const TROUSER_LEG: [f32; 5] = [74.0, 86.0, 64.0, 62.0, 50.0];
const BARE_LEG: [f32; 5] = [65.0, 76.0, 56.0, 55.0, 32.0];
const SLEEVE: [f32; 5] = [64.0, 60.0, 50.0, 50.0, 42.0];
const BARE_ARM: [f32; 5] = [64.0, 60.0, 46.0, 48.0, 31.0];
pub(super) const HAND_SCALE: f32 = 1.13;

pub(super) fn draw(
    builder: &mut MeshBuilder,
    costume: &Costume,
    modeller: &Modeller,
    pose: &Pose,
    skeleton: &Skeleton,
    drawn: OnRegion,
) {
    let girth = libm::powf(costume.build(), 0.7) * MILLIMETRE;
    let skin = modeller.color("skin");
    for side in Side::BOTH {
        let (leg, [shoulder, elbow, wrist]) = (skeleton.legs[side as usize], skeleton.arms[side as usize]);
        let (color, radii) =
            if costume.clothes.bare_legs { (skin, BARE_LEG) } else { (modeller.color("trousers"), TROUSER_LEG) };
        limb(builder.part(color), leg, radii, girth);
        drawn(builder, Region::Leg(side));
        builder.part(modeller.color("shoes"));
        builder.within(Affine3A::from_rotation_translation(pose.side(side).foot, leg[2]), shoe);
        drawn(builder, Region::Foot(side));
        if costume.clothes.bare_arms {
            limb(builder.part(skin), [shoulder, elbow, wrist], BARE_ARM, girth);
        } else {
            let sleeve_end = wrist.move_towards(elbow, 0.025);
            limb(builder.part(modeller.color("top")), [shoulder, elbow, sleeve_end], SLEEVE, girth);
            builder.part(modeller.color("cuff")).tube(&[(sleeve_end, 37.0 * girth), (wrist, 37.0 * girth)], 10, false);
        }
        drawn(builder, Region::Arm(side));
        builder.part(skin);
        let frame = skeleton.hands[side as usize] * Affine3A::from_scale(Vec3::splat(HAND_SCALE));
        builder.within(frame, |builder| hand(builder, &pose.side(side).hand));
        drawn(builder, Region::Hand);
    }
}

/// Draws one bent, tapered tube, rounded at the root.
fn limb(builder: &mut MeshBuilder, [root, joint, end]: [Vec3; 3], radii: [f32; 5], girth: f32) {
    let outward = (root - joint).normalize_or_zero() * radii[0] * girth;
    let (before, after) = (joint.lerp(root, 0.12), joint.lerp(end, 0.12));
    let path = [
        (root + outward * 0.92, radii[0] * 0.3),
        (root + outward * 0.55, radii[0] * 0.8),
        (root, radii[0]),
        (root.lerp(joint, 0.4), radii[1]),
        (before, radii[2] * 1.03),
        (joint.lerp(before.midpoint(after), 0.4), radii[2] * 1.03),
        (after, radii[2]),
        (joint.lerp(end, 0.45), radii[3]),
        (end, radii[4]),
    ];
    builder.tube(&path.map(|(point, radius)| (point, radius * girth)), 12, false);
}

fn shoe(builder: &mut MeshBuilder) {
    // A shoe is lofted from heel to toe, then laid down, with the sole 80 mm below the ankle.
    let sections = [[-65, 20, 50], [-50, 42, 95], [30, 48, 100], [90, 53, 66], [160, 47, 50], [200, 22, 30]];
    let rings = rings(sections.map(|[along, half_width, height]| [along, half_width, height / 2, 80 - height / 2]));
    builder.bent_loft(&rings, 12, 2.8, lay_forward);
}

/// Turns Z, along which lofts grow, to Y.
fn lay_forward(point: Vec3) -> Vec3 {
    Vec3::new(point.x, point.z, -point.y)
}

pub(super) fn hand(builder: &mut MeshBuilder, fingers: &Fingers) {
    let palm =
        rings([[-30, 27, 21, 0], [0, 28, 21, 0], [30, 41, 22, 0], [70, 46, 19, 0], [94, 44, 15, 0], [103, 34, 8, 0]]);
    builder.bent_loft(&palm, 10, 2.6, lay_forward);
    let (root, tip) = (millimetres(24, 20, -6), fingers.thumb_tip * MILLIMETRE);
    let knuckle = |fraction: f32| root.lerp(tip, fraction) + Vec3::X * 0.016;
    builder.tube(&[(root, 0.021), (knuckle(0.4), 0.018), (knuckle(0.72), 0.015), (tip, 0.012)], 6, true);
    for (finger, (across, length)) in [(33, 0.95), (11, 1.03), (-11, 0.97), (-32, 0.8)].into_iter().enumerate() {
        let mut path = vec![(millimetres(across, 90, 0), 0.0135)];
        let mut turn = Quat::from_rotation_z((finger as f32 - 1.5) * fingers.fan_degrees.to_radians());
        for (joint, (bone, radius)) in [(0.042, 0.0125), (0.028, 0.0112), (0.02, 0.0098)].into_iter().enumerate() {
            turn *= Quat::from_rotation_x(-fingers.bends[finger][joint].to_radians());
            path.push((path[joint].0 + turn * Vec3::Y * bone * length, radius));
        }
        // Alternate fingers are parts of their own, which draws the lines between all four.
        builder.alternate_part(finger % 2 == 1, |builder| builder.tube(&path, 6, true));
    }
}

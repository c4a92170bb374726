//! The trunk, which twists from the hips to the chest, and the clothes on it.

use glam::{Affine3A, Vec2, Vec3};

use super::armature::{OnRegion, Region};
use super::{Costume, Skeleton, millimetres, rings};
use crate::base::geometry::{MeshBuilder, Ring, smoothstep};
use crate::film::kit::parts::Surface;
use crate::film::kit::{Modeller, Pose};

const SIDES: usize = 20;
const SQUARENESS: f32 = 2.5;
/// From the pelvis to this far above it, the trunk twists from the hips' turn to the chest's.
pub(super) const WAIST: f32 = 0.2;

struct Torso<'a> {
    rings: [Ring; 11],
    pose: &'a Pose,
}

impl<'a> Torso<'a> {
    fn new(pose: &'a Pose, build: f32) -> Self {
        let mut rings = rings([
            [-120, 200, 142, 0],
            [0, 178, 124, 0],
            [45, 166, 117, 1],
            [90, 160, 113, 3],
            [130, 155, 110, 4],
            [175, 162, 114, 6],
            [220, 172, 119, 8],
            [320, 194, 128, 10],
            [430, 208, 118, 4],
            [495, 200, 90, -4],
            [550, 70, 64, -6],
        ]);
        // Weight goes to the belly first.
        let belly = 1.0 + 1.9 * (build - 1.0);
        let between = build.midpoint(belly);
        let widths = [build, build, build, between, belly, between, build, build, build, build, 1.0];
        let depths = [belly, belly, belly, belly, belly, belly, belly, build, build, 1.0, 1.0];
        for (index, ring) in rings.iter_mut().enumerate() {
            ring.radii *= Vec2::new(widths[index], depths[index]);
        }
        Self { rings, pose }
    }

    /// Twists a point, and gives it in the chest's frame.
    fn bend(&self, point: Vec3) -> Vec3 {
        self.pose.chest.inverse() * self.pose.hips.slerp(self.pose.chest, smoothstep(0.0, WAIST, point.z)) * point
    }
}

impl Surface for Torso<'_> {
    fn point(&self, at: Vec2, lift: f32, on_back: bool) -> Vec3 {
        let (ring, side) = (Ring::slice(&self.rings, at.y), if on_back { -1.0 } else { 1.0 });
        self.bend(Vec3::new(at.x * side, ring.shift + (ring.depth_at(at.x, SQUARENESS) + lift + 0.002) * side, at.y))
    }

    fn band(&self, builder: &mut MeshBuilder, [low, high]: [f32; 2], lift: f32) {
        let heights = [low].into_iter().chain(self.rings.iter().map(|ring| ring.z).filter(|&z| low < z && z < high));
        let slices = heights.chain([high]).map(|z| Ring::slice(&self.rings, z));
        let rings: Vec<Ring> = slices.map(|ring| Ring { radii: ring.radii + lift + 0.003, ..ring }).collect();
        builder.bent_loft(&rings, SIDES, SQUARENESS, |point| self.bend(point));
    }
}

pub(super) fn draw(
    builder: &mut MeshBuilder,
    costume: &Costume,
    modeller: &Modeller,
    pose: &Pose,
    skeleton: &Skeleton,
    drawn: OnRegion,
) {
    let (torso, top) = (Torso::new(pose, costume.build()), modeller.color("top"));
    builder.within(Affine3A::from_rotation_translation(pose.chest, pose.pelvis), |builder| {
        builder.part(top).bent_loft(&torso.rings, SIDES, SQUARENESS, |point| torso.bend(point));
    });
    drawn(builder, Region::Trunk);
    if costume.clothes.skirt > 0.0 {
        skirt(builder, &torso, skeleton, costume.clothes.skirt);
        drawn(builder, Region::Skirt);
    }
    builder.within(Affine3A::from_rotation_translation(pose.chest, pose.pelvis), |builder| {
        modeller.draw_on(builder, &costume.clothes.chest, Some(&torso), top);
        if let Some(color) = costume.scarf {
            builder.part(color).loft(&rings([[515, 104, 98, 0], [555, 96, 92, -2], [596, 72, 72, 0]]), 14, 2.0);
            for side in [-1, 1] {
                let end = [
                    (millimetres(20, 100, 535), 0.026),
                    (millimetres(20 + 34 * side, 138, 470), 0.03),
                    (millimetres(20 + 52 * side, 146, 410), 0.006),
                ];
                builder.part(color).tube(&end, 6, true);
            }
        }
    });
    drawn(builder, Region::Trunk);
    builder.within(Affine3A::from_rotation_translation(pose.hips, pose.pelvis), |builder| {
        modeller.draw_on(builder, &costume.clothes.hips, None, top);
    });
    drawn(builder, Region::Hips);
    let radius = 0.051 * costume.build();
    let neck =
        [pose.pelvis + pose.chest * millimetres(0, -4, 520), skeleton.neck, skeleton.neck.midpoint(skeleton.head)];
    builder.part(modeller.color("skin")).tube(&neck.map(|point| (point, radius)), 10, false);
    drawn(builder, Region::Neck);
}

/// Wraps both legs, so that they never poke through.
fn skirt(builder: &mut MeshBuilder, torso: &Torso, skeleton: &Skeleton, length: f32) {
    let length = length.min(1.9);
    let hem = Ring::points(&torso.rings[..1], SIDES, SQUARENESS);
    let mut points = Vec::new();
    for down in [length, length.min(1.0), length.min(0.5)] {
        let legs =
            skeleton.legs.map(|[hip, knee, ankle]| hip.lerp(knee, down.min(1.0)).lerp(ankle, (down - 1.0).max(0.0)));
        let axis = (torso.pose.pelvis - legs[0].midpoint(legs[1])).normalize_or(Vec3::Z);
        let turn = glam::Quat::from_rotation_arc(torso.pose.hips * Vec3::Z, axis) * torso.pose.hips;
        points.extend(hem.iter().map(|point| {
            let outward = turn * point.with_z(0.0).normalize_or_zero();
            let fraction = smoothstep(-0.08, 0.08, (legs[1] - legs[0]).dot(outward));
            legs[0].lerp(legs[1], fraction) + outward * (0.125 + 0.02 * down)
        }));
    }
    points.extend(
        Ring::points(&torso.rings[1..2], SIDES, SQUARENESS).iter().map(|&at| torso.pose.pelvis + torso.pose.hips * at),
    );
    builder.capped_skin(&points, SIDES);
}

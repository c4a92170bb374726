//! What is too bulky for a belt is carried in the arms.

use glam::{Affine3A, Vec3};

use super::absorption;
use super::holding::Item;
use crate::base::geometry::Bounds;
use crate::base::name::EntityId;
use crate::film::kit::{Kit, Pose, Side};
use crate::film::stage::cast::Cast;
use crate::film::stage::track::Track;
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Beat, Placement};

/// A load that is larger than this is shown at this size.
const MAX_SIZE: f32 = 0.5;
/// The arms go round a load as the pelvis rises through these heights. Someone lower has it in their lap.
const STANDING_UP: [f32; 2] = [0.25, 0.45];

pub(crate) struct Load {
    pub thing: EntityId,
    /// This runs from 0 where it is in one hand or nobody's, to 1 in the arms.
    pub in_arms: f32,
    /// This runs from 0 in both arms to 1 under the left, which frees the right hand.
    aside: f32,
    bounds: Bounds,
    /// The bearer is this multiple of the usual width.
    build: f32,
}

impl Load {
    /// Returns what `who`, who goes along `track`, has in their arms at `time`.
    pub fn of(cast: &Cast, beat: &Beat, who: EntityId, track: Option<&Track>, time: f32) -> Option<Self> {
        // The first bulky thing that they came by is in their arms, and any others hang on their belt.
        let borne = |placement: &Placement| {
            let bulky = placement.carried_by(who).filter(|(thing, _)| cast.things.is_bulky(*thing));
            bulky.min_by_key(|(_, slot)| *slot).map(|(thing, _)| thing)
        };
        let is_journey = beat.is_journey();
        let taken_along = beat.holdings_of(who).filter(|_| is_journey).find_map(|held| match held.item {
            Item::Thing(thing) if cast.things.is_bulky(thing) => Some(thing),
            _ => None,
        });
        let thing = taken_along.or([beat.placement(time), &beat.before, &beat.after].into_iter().find_map(borne))?;
        let holdings = beat.holdings_of(who).filter(|held| held.item == Item::Thing(thing));
        let in_hand = holdings.map(|held| held.firmness(time)).fold(0.0, f32::max);
        let has = beat.eased(time, |placement| borne(placement) == Some(thing));
        let busy = f32::from(beat.poses.contains_key(&who) && !is_journey) * absorption(beat, time);
        let climbs = track.filter(|_| !beat.is_voyage()).and_then(|track| track.at(time).posed);
        Some(Self {
            thing,
            in_arms: if taken_along.is_some() { has.max(in_hand) } else { has * (1.0 - in_hand) },
            aside: busy.max(climbs.map_or(0.0, |(_, fraction)| fraction)),
            bounds: cast.things.bounds(thing),
            build: cast.characters[who].build(),
        })
    }

    /// Returns its middle in the figure's frame, its scale, and half its size at that scale.
    fn fit(&self, pose: &Pose) -> (Vec3, f32, Vec3) {
        let scale = (MAX_SIZE / self.bounds.size().max_element()).min(1.0);
        let half = self.bounds.size() * scale / 2.0;
        let ahead = Vec3::new(0.0, 0.16 * self.build + half.y, 0.2);
        let under_arm = Vec3::new(-0.14 * self.build - half.x, 0.12, 0.14);
        (pose.pelvis + pose.chest * ahead.lerp(under_arm, self.aside), scale, half)
    }

    /// Puts the arms of `pose` round it.
    pub fn embrace(&self, kit: &Kit, pose: &mut Pose) {
        let ((middle, _, half), chest) = (self.fit(pose), pose.chest);
        let (arms, mut holding) = (kit.pose(&kit.defaults.poses.carrying.value), pose.clone());
        for side in Side::BOTH {
            let (limbs, arm) = (holding.side_mut(side), arms.side(side));
            limbs.wrist = middle + chest * Vec3::new(side.sign() * (half.x + 0.03), -0.07, -0.5 * half.z);
            (limbs.elbow, limbs.hand, limbs.fingers, limbs.back) = (arm.elbow, arm.hand, arm.fingers, arm.back);
        }
        let fraction = self.in_arms * ramp(STANDING_UP, pose.pelvis.z);
        let right = pose.blended(&holding, fraction * (1.0 - self.aside)).right;
        *pose = Pose { right, ..pose.blended(&holding, fraction) };
    }

    pub fn figure_from_thing(&self, pose: &Pose) -> Affine3A {
        let (middle, scale, _) = self.fit(pose);
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), pose.chest, middle)
            * Affine3A::from_translation(-self.bounds.centre())
    }
}

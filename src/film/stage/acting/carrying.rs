//! What is too bulky for a belt is carried in the arms.

use glam::{Affine3A, Vec3};

use crate::base::geometry::smoothstep;
use crate::base::name::EntityId;
use crate::film::kit::{Pose, Side};
use crate::film::stage::acting::holding::Item;
use crate::film::stage::scene::SceneBuilder;
use crate::film::stage::{Placement, Stage};
use crate::level::rules::Place;

/// In metres: the least size of a bulky thing in every direction, and the greatest at which it is shown in the arms.
const BULKY: f32 = 0.2;
const IN_ARMS: f32 = 0.5;
const CARRYING: &str = "carry";

pub(in crate::film::stage) struct Burden {
    pub thing: EntityId,
    /// From 0 where it is in one hand or nobody's, to 1 in the arms.
    pub share: f32,
    /// From 0 in both arms, to 1 under the left, which frees the right hand.
    aside: f32,
}

impl Stage<'_> {
    pub(in crate::film::stage) fn is_bulky(&self, thing: EntityId) -> bool {
        self.thing_bounds(thing).size().min_element() > BULKY
    }

    /// The first bulky thing that `who` came by. Any others hang on their belt.
    fn borne(&self, placement: &Placement, who: EntityId) -> Option<EntityId> {
        let own = placement.slots.iter().filter(|(thing, _)| placement.state.place(**thing) == Place::HeldBy(who));
        own.filter(|(thing, _)| self.is_bulky(**thing)).min_by_key(|(_, slot)| **slot).map(|(&thing, _)| thing)
    }
}

impl Burden {
    /// Its middle in the figure's frame, its scale, and half its size at that scale.
    fn fit(&self, stage: &Stage, pose: &Pose, build: f32) -> (Vec3, f32, Vec3) {
        let size = stage.thing_bounds(self.thing).size();
        let scale = (IN_ARMS / size.max_element()).min(1.0);
        let half = size * scale / 2.0;
        let (ahead, under_arm) =
            (Vec3::new(0.0, 0.16 * build + half.y, 0.2), Vec3::new(-0.14 * build - half.x, 0.12, 0.14));
        (pose.pelvis + pose.chest * ahead.lerp(under_arm, self.aside), scale, half)
    }

    /// Puts the arms round it. Someone seated has it in their lap.
    pub fn embrace(&self, stage: &Stage, pose: &mut Pose, build: f32) {
        let ((middle, _, half), chest) = (self.fit(stage, pose, build), pose.chest);
        let (arms, share) = (stage.workshop.kit.pose(CARRYING), self.share * smoothstep(0.25, 0.45, pose.pelvis.z));
        let mut holding = pose.clone();
        for side in Side::BOTH {
            let (limbs, arm) = (holding.side_mut(side), arms.side(side));
            limbs.wrist = middle + chest * Vec3::new(side.sign() * (half.x + 0.03), -0.07, -0.5 * half.z);
            (limbs.elbow, limbs.hand, limbs.fingers, limbs.back) = (arm.elbow, arm.hand, arm.fingers, arm.back);
        }
        let right = pose.blended(&holding, share * (1.0 - self.aside)).right;
        *pose = Pose { right, ..pose.blended(&holding, share) };
    }

    /// In the figure's frame.
    pub fn frame(&self, stage: &Stage, pose: &Pose, build: f32) -> Affine3A {
        let (middle, scale, _) = self.fit(stage, pose, build);
        Affine3A::from_scale_rotation_translation(Vec3::splat(scale), pose.chest, middle)
            * Affine3A::from_translation(-stage.thing_bounds(self.thing).centre())
    }
}

impl SceneBuilder<'_, '_> {
    pub fn burden(&self, who: EntityId) -> Option<Burden> {
        let (stage, beat, time) = (self.stage, self.beat, self.time);
        let holdings = || beat.holdings.iter().filter(move |held| held.who == who);
        let is_journey = beat.is_journey();
        let taken_along = holdings().filter(|_| is_journey).find_map(|held| match held.item {
            Item::Thing(thing) if stage.is_bulky(thing) => Some(thing),
            _ => None,
        });
        let owned = [beat.placement(time), &beat.before, &beat.after].into_iter().find_map(|one| stage.borne(one, who));
        let thing = taken_along.or(owned)?;
        let in_hand = holdings()
            .filter(|held| held.item == Item::Thing(thing))
            .map(|held| held.firmness(time))
            .fold(0.0, f32::max);
        let has = self.eased(|placement| stage.borne(placement, who) == Some(thing));
        let share = if taken_along.is_some() { has.max(in_hand) } else { has * (1.0 - in_hand) };
        let acts = beat.poses.contains_key(&who) && !is_journey;
        let busy = f32::from(acts) * smoothstep(0.0, 0.3, (time - beat.act[0]).min(beat.act[1] - time));
        let climbs = self.track_of(who).filter(|_| !beat.is_voyage()).and_then(|track| track.at(time).posed);
        Some(Burden { thing, share, aside: busy.max(climbs.map_or(0.0, |(_, share)| share)) })
    }
}

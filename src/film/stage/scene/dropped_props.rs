//! Adds what comes off a figure to a scene: its hat, its old clothes, and the dust of a quick change.

use std::sync::Arc;

use glam::{Affine3A, Quat, Vec3};

use super::SceneBuilder;
use super::inventory::Label;
use crate::base::geometry::{placed, rotation};
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Palette};
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Presence, Spot};
use crate::graphics::scene::{Layer, Object};

/// These places are in the frame of a body that lies with its head toward -Y.
const HAT_PLACE: Vec3 = Vec3::new(-0.5, -0.95, 0.0);
const CLOTHES_PLACE: Vec3 = Vec3::new(0.62, 0.55, 0.0);
/// A hat flies in an arc of this height. It spins by so many degrees, and tumbles by so many at the top of the arc.
const FLIGHT_SECONDS: f32 = 0.9;
const FLIGHT_HEIGHT: f32 = 0.42;
const SPIN_DEGREES: f32 = 50.0;
const TUMBLE_DEGREES: [f32; 2] = [-40.0, 35.0];
/// A puff shrinks away over these times before and after the change, and whirls by so many degrees a second.
const PUFF_SECONDS: [f32; 2] = [0.04, 0.28];
const PUFF_WHIRL: f32 = 400.0;
/// Its middle is at this height round someone who stands, and at this one round someone who lies.
const PUFF_STANDING_HEIGHT: f32 = 0.95;
const PUFF_LYING_HEIGHT: f32 = 0.25;

impl SceneBuilder<'_, '_> {
    /// Returns whether the hat is off. It flies from `head` as its wearer is struck.
    pub(super) fn add_fallen_hat(&mut self, who: EntityId, costume: &Costume, head: Vec3, scale: f32) -> bool {
        let (stage, beat) = (self.stage, self.beat);
        let [was_down, is_down] =
            [&beat.before, &beat.after].map(|placement| stage.cast.is_down(&placement.state, who));
        let flown = if was_down {
            1.0
        } else {
            ((self.time - beat.effect) / FLIGHT_SECONDS.min(beat.seconds - beat.effect)).min(1.0)
        };
        let lying = beat.after.spot(who).filter(|_| is_down && flown > 0.0);
        let Some((spot, hat)) = lying.and_then(|spot| Some((spot, costume.loose_hat(&stage.workshop.modeller())?)))
        else {
            return false;
        };
        let landing = placed(spot.at, spot.facing).transform_point3((HAT_PLACE - Vec3::Z * hat.bounds.min.z) * scale);
        let arc = 4.0 * flown * (1.0 - flown);
        let at = head.lerp(landing, flown).with_z(head.lerp(landing, flown * flown).z + FLIGHT_HEIGHT * arc);
        let turn = rotation([SPIN_DEGREES * flown, TUMBLE_DEGREES[0] * arc, TUMBLE_DEGREES[1] * arc]);
        let frame =
            placed(at, spot.facing) * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
        self.label(|| Label::Prop("hat"));
        self.instant.scene.objects.push(Object::new(Arc::new(hat), frame, Layer::Subject));
        true
    }

    /// In a film, a puff of dust hides the instant at which someone's clothes change, or a skinned mesh does.
    pub(super) fn add_puff(&mut self, who: EntityId, spot: Spot) {
        let (cast, beat) = (&self.stage.cast, self.beat);
        let states = [&beat.before.state, &beat.after.state];
        let is_felled =
            cast.characters[who].is_skinned_mesh() && states.map(|state| cast.is_down(state, who)) == [false, true];
        let size =
            1.0 - ramp(PUFF_SECONDS, (self.time - if is_felled { beat.skinned_fall() } else { beat.effect }).abs());
        if self.play.is_none() || size <= 0.0 || self.framing.eyes_of == Some(who) {
            return;
        }
        let [old, new] = states.map(|state| cast.costume(state, who));
        if std::ptr::eq(old.clothes, new.clothes) && old.colors == new.colors && !is_felled {
            return;
        }
        let (is_down, scale) = (cast.is_down(states[1], who), old.height() * size);
        let turn =
            rotation([0.0, if is_down { 90.0 } else { 0.0 }, 0.0]) * rotation([PUFF_WHIRL * self.time, 0.0, 0.0]);
        let middle = Vec3::Z * old.height() * if is_down { PUFF_LYING_HEIGHT } else { PUFF_STANDING_HEIGHT };
        let frame =
            placed(spot.at, spot.facing) * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, middle);
        self.label(|| Label::Prop("dust"));
        let puff = Object::new(cast.characters.puff_mesh(), frame, Layer::Subject);
        self.instant.scene.objects.push(puff.tagged(Presence::tag_of(who)));
    }

    /// Whoever has taken the clothes of someone who is down leaves their own beside them.
    pub(super) fn add_cast_offs(&mut self, who: EntityId, spot: Spot) {
        let (stage, cast, state) = (self.stage, &self.stage.cast, &self.placement().state);
        let Some(impostor) = cast.relations.impostor_of(state, who).filter(|_| cast.is_down(state, who)) else {
            return;
        };
        let (kit, colors) = (&stage.workshop.kit, Palette::from([("main".to_owned(), stage.color_of(impostor))]));
        let name = &kit.defaults.looks.cast_offs.value;
        let mesh = stage.workshop.modeller().with(&colors).mesh(&kit.prop(name).parts);
        let is_new = cast.relations.impostor_of(&self.beat.before.state, who).is_none();
        let size = self.size_round(is_new.then_some(self.beat.effect).into_iter());
        let frame = placed(spot.at, spot.facing)
            * Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, CLOTHES_PLACE);
        self.label(|| Label::Prop(name));
        self.instant.scene.objects.push(Object::new(Arc::new(mesh), frame, Layer::Subject));
    }
}

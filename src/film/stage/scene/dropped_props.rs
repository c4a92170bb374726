//! What comes off a figure: its hat, its old clothes, and the dust of a quick change.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use crate::base::geometry::{Color, MeshBuilder, placed, rotation, smoothstep, turned};
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Palette};
use crate::film::stage::meshes::Model;
use crate::film::stage::scene::SceneBuilder;
use crate::film::stage::scene::inventory::Label;
use crate::film::stage::{Presence, Spot};
use crate::graphics::scene::{Layer, Object};

/// In the frame of the body, whose head is toward -Y.
const HAT_PLACE: Vec3 = Vec3::new(-0.5, -0.95, 0.0);
const CLOTHES_PLACE: Vec3 = Vec3::new(0.62, 0.55, 0.0);
const FLIGHT_SECONDS: f32 = 0.9;
const PUFF_SECONDS: f32 = 0.28;
const CAST_OFFS: &str = "clothes";

impl SceneBuilder<'_, '_> {
    /// Gives whether the hat is off. It flies from `head` as its wearer is struck.
    pub(in crate::film::stage) fn add_fallen_hat(
        &mut self,
        who: EntityId,
        costume: &Costume,
        head: Vec3,
        scale: f32,
    ) -> bool {
        let (stage, beat) = (self.stage, self.beat);
        let [was_down, is_down] =
            [&beat.before, &beat.after].map(|placement| stage.looks.is_down(&placement.state, who));
        let flown = if was_down {
            1.0
        } else {
            ((self.time - beat.effect) / FLIGHT_SECONDS.min(beat.seconds - beat.effect)).min(1.0)
        };
        let lying = beat.after.spot(who).filter(|_| is_down && flown > 0.0);
        let Some((spot, hat)) = lying.and_then(|spot| Some((spot, costume.loose_hat(&stage.models.modeller())?)))
        else {
            return false;
        };
        let landing = placed(spot.at, spot.facing).transform_point3((HAT_PLACE - Vec3::Z * hat.bounds.min.z) * scale);
        let arc = 4.0 * flown * (1.0 - flown);
        let at = head.lerp(landing, flown).with_z(head.lerp(landing, flown * flown).z + 0.42 * arc);
        let turn = rotation([50.0 * flown, -40.0 * arc, 35.0 * arc]);
        let frame =
            placed(at, spot.facing) * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, Vec3::ZERO);
        self.label(|| Label::Prop("hat"));
        self.instant.scene.objects.push(Object::new(Arc::new(hat), frame, Layer::Subject));
        true
    }

    /// In a film, it hides the instant at which someone's clothes change, or a beast's body.
    pub(in crate::film::stage) fn add_puff(&mut self, who: EntityId, spot: Spot) {
        let (stage, beat) = (self.stage, self.beat);
        let states = [&beat.before.state, &beat.after.state];
        let is_felled = stage.looks.costumes[&who].is_beast()
            && states.map(|state| stage.looks.is_down(state, who)) == [false, true];
        let size =
            1.0 - smoothstep(0.04, PUFF_SECONDS, (self.time - if is_felled { beat.fall() } else { beat.effect }).abs());
        if self.play.is_none() || size <= 0.0 || self.framing.eyes_of == Some(who) {
            return;
        }
        let [old, new] = states.map(|state| stage.costume(state, who));
        if std::ptr::eq(old.clothes, new.clothes) && old.colors == new.colors && !is_felled {
            return;
        }
        let mesh = stage.models.get(Model::Puff, &[], 0.0, |_| {
            let mut builder = MeshBuilder::default();
            for nth in (0..14_u8).map(f32::from) {
                let at = turned(glam::Vec2::X * 0.17, 137.5 * nth).extend(0.095 * nth - 0.62);
                builder.part(Color::WHITE).ellipsoid(at, Vec3::splat(0.22 + 0.03 * (nth % 3.0)), 12);
            }
            builder.finish()
        });
        let (is_down, scale) = (stage.looks.is_down(states[1], who), old.height() * size);
        let turn = rotation([0.0, if is_down { 90.0 } else { 0.0 }, 0.0]) * rotation([400.0 * self.time, 0.0, 0.0]);
        let middle = Vec3::Z * old.height() * if is_down { 0.25 } else { 0.95 };
        let frame =
            placed(spot.at, spot.facing) * Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, middle);
        self.label(|| Label::Prop("dust"));
        self.instant.scene.objects.push(Object::new(mesh, frame, Layer::Subject).tagged(Presence::tag_of(who)));
    }

    pub(in crate::film::stage) fn add_cast_offs(&mut self, who: EntityId, spot: Spot) {
        let (stage, state) = (self.stage, &self.beat.placement(self.time).state);
        let Some(impostor) = stage.impostor_of(state, who).filter(|_| stage.looks.is_down(state, who)) else { return };
        let colors = Palette::from([("main".to_owned(), stage.color_of(impostor))]);
        let mesh = stage.models.modeller().with(&colors).mesh(&stage.workshop.kit.prop(CAST_OFFS).parts);
        let is_new = stage.impostor_of(&self.beat.before.state, who).is_none();
        let size = self.size_round(is_new.then_some(self.beat.effect).into_iter());
        let frame = placed(spot.at, spot.facing)
            * Affine3A::from_scale_rotation_translation(Vec3::splat(size), glam::Quat::IDENTITY, CLOTHES_PLACE);
        self.label(|| Label::Prop(CAST_OFFS));
        self.instant.scene.objects.push(Object::new(Arc::new(mesh), frame, Layer::Subject));
    }
}

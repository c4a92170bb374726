//! What is left lying by a body: its hat, and the clothes of whoever took its own.

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::Spot;
use super::instant::Shooting;
use crate::geometry::{placed, rotation};
use crate::kit::{Costume, Palette};
use crate::name::EntityId;
use crate::scene::{Layer, Object};

/// In the frame of the body, whose head is toward -Y.
const HAT_PLACE: Vec3 = Vec3::new(-0.5, -0.95, 0.0);
const CLOTHES_PLACE: Vec3 = Vec3::new(0.62, 0.55, 0.0);
const FLIGHT_SECONDS: f32 = 0.9;
const CAST_OFFS: &str = "clothes";

impl Shooting<'_, '_> {
    /// Gives whether the hat is off. It flies from `head` as its wearer is struck.
    pub(super) fn add_fallen_hat(&mut self, who: EntityId, costume: &Costume, head: Vec3, scale: f32) -> bool {
        let (stage, beat) = (self.stage, self.beat);
        let [was_down, is_down] = [&beat.before, &beat.after].map(|tableau| stage.looks.is_down(&tableau.state, who));
        let flown = if was_down { 1.0 } else { ((self.time - beat.effect) / FLIGHT_SECONDS).min(1.0) };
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
        self.instant.scene.objects.push(Object::new(Arc::new(hat), frame, Layer::Subject));
        true
    }

    pub(super) fn add_cast_offs(&mut self, who: EntityId, spot: Spot) {
        let (stage, state) = (self.stage, &self.beat.tableau(self.time).state);
        let Some(impostor) = stage.impostor_of(state, who).filter(|_| stage.looks.is_down(state, who)) else { return };
        let colors = Palette::from([("main".to_owned(), stage.color_of(impostor))]);
        let mesh = stage.models.modeller().with(&colors).mesh(&stage.workshop.kit.prop(CAST_OFFS).parts);
        let frame = placed(spot.at, spot.facing) * Affine3A::from_translation(CLOTHES_PLACE);
        self.instant.scene.objects.push(Object::new(Arc::new(mesh), frame, Layer::Subject));
    }
}

//! The jointed figure is 1.83 m and six heads tall. Its tables are in millimetres.

mod armature;
mod hair;
mod head;
mod limbs;
mod skeleton;
mod torso;
mod visage;

use glam::{Affine3A, Vec3};

use super::{Character, Hair, Modeller, Palette, Pose};
use crate::base::geometry::{Color, Mesh, MeshBuilder, Ring};

pub(crate) use armature::{Binding, Joint, Skin};
pub(crate) use skeleton::Skeleton;
pub(crate) use visage::Visage;

const MILLIMETRE: f32 = 0.001;
const HEAD_SCALE: f32 = 1.03;
/// A figure's width and height stay within these multiples of the usual.
const BUILD_LIMITS: [f32; 2] = [0.7, 1.5];
const HEIGHT_LIMITS: [f32; 2] = [0.2, 3.0];

/// Makes rings from rows of height, half-width, half-depth and forward shift.
fn rings<const N: usize>(rows: [[i16; 4]; N]) -> [Ring; N] {
    rows.map(|row| row.map(|value| f32::from(value) * MILLIMETRE)).map(|[z, x, y, shift]| Ring::new(z, x, y, shift))
}

fn millimetres(x: i16, y: i16, z: i16) -> Vec3 {
    Vec3::new(x.into(), y.into(), z.into()) * MILLIMETRE
}

/// A costume is someone as they are dressed now.
#[derive(Clone)]
pub(crate) struct Costume<'a> {
    /// This look gives the build and the face.
    pub person: &'a Character,
    /// This look gives the rest. It is their own, or a disguise.
    pub clothes: &'a Character,
    pub hair: Hair,
    /// These override the colours of both.
    pub colors: Palette,
    /// These multiples of the look's own width and height tell two of one look apart.
    pub stature: [f32; 2],
    pub has_hat: bool,
    /// A hero in another's clothes is known by a neckerchief of this colour.
    pub scarf: Option<Color>,
}

impl<'a> Costume<'a> {
    pub fn of(look: &'a Character) -> Self {
        let (colors, has_hat) = (Palette::new(), !look.hat.is_empty());
        Self { person: look, clothes: look, hair: look.hair, colors, stature: [1.0; 2], has_hat, scarf: None }
    }

    /// Returns the hat round the middle of the head, unless there is none, or it is a hood or mask
    /// that cannot fall off.
    pub fn loose_hat(&self, modeller: &Modeller) -> Option<Mesh> {
        let hat = &self.clothes.hat;
        let modeller = modeller.clone().with(&self.colors).with(&self.clothes.colors);
        (self.has_hat && self.hair != Hair::Hidden && !hat.iter().any(|part| part.value.lies_on_body())).then(|| {
            let mut builder = MeshBuilder::default();
            modeller.draw_on(&mut builder, hat, None, modeller.color("top"));
            builder.finish()
        })
    }

    /// A skinned mesh, such as an animal or a designer's own model, has none of the figure's joints and takes no poses.
    pub fn is_skinned_mesh(&self) -> bool {
        !self.person.body.is_empty() || self.person.model.is_some()
    }

    pub fn build(&self) -> f32 {
        (self.person.build.unwrap_or(1.0) * self.stature[0]).clamp(BUILD_LIMITS[0], BUILD_LIMITS[1])
    }

    /// The mesh is always of the usual height, and is scaled by this when placed.
    pub fn height(&self) -> f32 {
        (self.person.height.unwrap_or(1.0) * self.stature[1]).clamp(HEIGHT_LIMITS[0], HEIGHT_LIMITS[1])
    }

    /// The head and the trunk are left out for a camera that looks through its eyes.
    pub fn mesh(&self, modeller: &Modeller, pose: &Pose, with_head: bool) -> Mesh {
        let modeller = self.painter(modeller);
        if self.is_skinned_mesh() {
            return self
                .person
                .model
                .as_ref()
                .map_or_else(|| modeller.mesh(&self.person.body), |model| model.mesh(None));
        }
        let (mut builder, skeleton) = self.draw_body(&modeller, pose, with_head);
        if with_head {
            let frame = Affine3A::from_scale_rotation_translation(Vec3::splat(HEAD_SCALE), pose.head, skeleton.head);
            builder.within(frame, |builder| head::draw(builder, self, &modeller, pose, None));
        }
        builder.finish()
    }

    /// Returns all of a figure but its head.
    pub fn body(&self, modeller: &Modeller, pose: &Pose) -> Mesh {
        self.draw_body(&self.painter(modeller), pose, true).0.finish()
    }

    fn draw_body(&self, painter: &Modeller, pose: &Pose, with_trunk: bool) -> (MeshBuilder, Skeleton) {
        let (mut builder, skeleton) = (MeshBuilder::default(), Skeleton::solve(pose, self.build()));
        limbs::draw(&mut builder, self, painter, pose, &skeleton, &mut |_, _| {});
        if with_trunk {
            torso::draw(&mut builder, self, painter, pose, &skeleton, &mut |_, _| {});
        }
        (builder, skeleton)
    }

    /// Returns the head round its own middle. It takes only the eyes from `pose`.
    pub fn head(&self, modeller: &Modeller, pose: &Pose, visage: &Visage) -> Mesh {
        let mut builder = MeshBuilder::default();
        head::draw(&mut builder, self, &self.painter(modeller), pose, Some(visage));
        builder.finish()
    }

    fn painter<'m>(&'m self, modeller: &Modeller<'m>) -> Modeller<'m> {
        modeller.clone().with(&self.colors).with(&self.clothes.colors).with(&self.person.colors)
    }
}

//! A level's characters in their own clothes, with their meshes, sizes and voices.
//!
//! A character is either the jointed figure, which takes poses, or a skinned mesh, which moves as a whole. The kit's
//! animals and a designer's own models are skinned meshes.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::{Arc, Mutex, PoisonError};

use glam::{Vec2, Vec3};
use rustc_hash::FxHashMap;

use super::wardrobe::Wardrobe;
use crate::audio::Register;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Color, Mesh, MeshBuilder, turned};
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Kit, Modeller, Palette, PartState, Pose};
use crate::film::stage::Workshop;
use crate::film::stage::meshes::{MeshCache, MeshKey};
use crate::graphics::model::Model;
use crate::level::setting::{Pronoun, Setting};

/// A figure needs this much floor on each side, to fall down on.
pub(crate) const BODY_ROOM: f32 = 1.1;
/// Even a small skinned mesh gets this much.
const MIN_SKINNED_ROOM: f32 = 0.8;
/// A figure that is shorter than this multiple of the usual has a child's voice, and one that is wider has a deep one.
const CHILD_HEIGHT: f32 = 0.85;
const HEAVY_BUILD: f32 = 1.1;

/// A likeness is all that the mesh of a figure is made from.
#[derive(PartialEq)]
struct Likeness {
    pose: Pose,
    /// The clothes are known by their address.
    clothes: usize,
    colors: Palette,
    scarf: Option<Color>,
    has_hat: bool,
    has_head: bool,
}

pub(crate) struct Characters<'a> {
    costumes: BTreeMap<EntityId, Costume<'a>>,
    setting: &'a Setting,
    kit: &'a Kit,
    meshes: Arc<MeshCache<'a>>,
    /// The last mesh of each figure is kept, so that those who lie still are not made again.
    last_figures: Mutex<FxHashMap<EntityId, (Likeness, Arc<Mesh>)>>,
}

impl<'a> Index<EntityId> for Characters<'a> {
    type Output = Costume<'a>;

    fn index(&self, character: EntityId) -> &Costume<'a> {
        &self.costumes[&character]
    }
}

impl<'a> Characters<'a> {
    pub(super) fn new(
        setting: &'a Setting,
        workshop: &'a Workshop,
        meshes: Arc<MeshCache<'a>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let costumes = Wardrobe::dress_all(workshop, setting, warnings);
        Self { costumes, setting, kit: &workshop.kit, meshes, last_figures: Mutex::default() }
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.costumes.keys().copied()
    }

    pub fn contains(&self, entity: EntityId) -> bool {
        self.costumes.contains_key(&entity)
    }

    pub fn get(&self, entity: EntityId) -> Option<&Costume<'a>> {
        self.costumes.get(&entity)
    }

    pub fn has_hands(&self, entity: EntityId) -> bool {
        self.get(entity).is_some_and(|costume| !costume.is_skinned_mesh())
    }

    /// The level's word for a character comes before that of their look.
    pub fn pronoun(&self, entity: EntityId) -> Option<Pronoun> {
        self.setting.entity(entity).pronoun.or_else(|| self.get(entity)?.person.pronoun)
    }

    /// Returns how high a character speaks.
    pub fn register(&self, character: EntityId) -> Register {
        match (self.get(character), self.pronoun(character)) {
            (Some(costume), _) if costume.is_skinned_mesh() => Register::Low,
            (Some(costume), _) if costume.height() < CHILD_HEIGHT => Register::Child,
            (_, Some(Pronoun::She)) => Register::High,
            (Some(costume), _) if costume.build() > HEAVY_BUILD => Register::Low,
            _ => Register::Middle,
        }
    }

    /// Returns the colour that a character is known by.
    pub fn color_of(&self, entity: EntityId) -> Option<Color> {
        let costume = self.get(entity)?;
        let part = if costume.clothes.colors.contains_key("main") { "main" } else { "top" };
        Some(self.meshes.modeller().with(&costume.colors).with(&costume.clothes.colors).color(part))
    }

    /// Returns the clear floor that a character wants on each side.
    pub fn body_reach(&self, character: EntityId) -> f32 {
        let costume = &self[character];
        let length = || self.skinned_mesh(character, &[]).bounds.size().truncate().max_element() * costume.height();
        if costume.is_skinned_mesh() { (length() / 2.0).max(MIN_SKINNED_ROOM) } else { BODY_ROOM }
    }

    pub fn figure_mesh(&self, who: EntityId, costume: &Costume, pose: &Pose, has_head: bool) -> Arc<Mesh> {
        let likeness = Likeness {
            pose: pose.clone(),
            clothes: std::ptr::from_ref(costume.clothes).addr(),
            colors: costume.colors.clone(),
            scarf: costume.scarf,
            has_hat: costume.has_hat,
            has_head,
        };
        let figures = || self.last_figures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mesh)) = figures().get(&who).filter(|(kept, _)| *kept == likeness) {
            return mesh.clone();
        }
        let mesh = Arc::new(costume.mesh(&self.meshes.modeller(), pose, has_head));
        figures().insert(who, (likeness, mesh.clone()));
        mesh
    }

    /// Returns a skinned mesh at rest. A designer's model that is down lies as its falling animation leaves it.
    pub fn skinned_mesh(&self, who: EntityId, states: &[String]) -> Arc<Mesh> {
        let (costume, falling) = (&self[who], &self.kit.defaults.animations.falling);
        let own = costume.person.model.as_deref().filter(|_| states.iter().any(|word| word == PartState::Down.word()));
        let fallen = |model: &Model| Some(model.mesh(Some((model.clip(falling.iter().map(String::as_str))?, 1.0))));
        self.meshes.get(MeshKey::Entity(who), states, 0.0, |modeller| {
            own.and_then(fallen).unwrap_or_else(|| costume.mesh(&modeller, self.kit.standing_pose(), true))
        })
    }

    /// Returns a character's own `model` at a `fraction` of the way through one of its animations.
    pub fn animated_mesh(&self, who: EntityId, model: &Model, clip: usize, fraction: f32) -> Arc<Mesh> {
        let build = |modeller: Modeller| model.mesh(Some((clip, modeller.openness)));
        self.meshes.get(MeshKey::Animated { who, clip }, &[], fraction, build)
    }

    /// Returns a cloud of dust as large as a figure: balls that rise in a spiral, by the golden angle.
    pub fn puff_mesh(&self) -> Arc<Mesh> {
        self.meshes.get(MeshKey::Puff, &[], 0.0, |_| {
            let mut builder = MeshBuilder::default();
            for nth in (0..14_u8).map(f32::from) {
                let at = turned(Vec2::X * 0.17, 137.5 * nth).extend(0.095 * nth - 0.62);
                builder.part(Color::WHITE).ellipsoid(at, Vec3::splat(0.22 + 0.03 * (nth % 3.0)), 12);
            }
            builder.finish()
        })
    }
}

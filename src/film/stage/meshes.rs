//! Keeps each mesh that is used more than once.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::base::geometry::{Bounds, Color, Mesh};
use crate::base::name::EntityId;
use crate::film::kit::{Costume, Modeller, Palette, Pose};
use crate::film::stage::cache::Cache;
use crate::film::stage::{Stage, Workshop};

/// Doors and lids move in this many steps, so that there are few meshes of each.
const OPENING_STEPS: f32 = 32.0;
/// The meshes that were used last are kept, up to between this many triangles and twice as many.
const KEPT_TRIANGLES: usize = 500_000;

/// All that the leaves and landings of a level's doors differ in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct DoorStyle<'a> {
    /// The address of the look.
    pub look: usize,
    pub theme: &'a str,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Model<'a> {
    /// A prop, and the theme that colours it.
    Dressing(&'a str, &'a str),
    Thing(EntityId),
    /// A character's own model, in one of its animations.
    Animated(EntityId, usize),
    /// One end of a passage.
    Doorway(usize, usize),
    /// What a way up has in the ceiling, or the rest of it.
    WayUp(usize, usize, bool),
    Leaf(DoorStyle<'a>),
    /// Its floor, or the rest of it.
    Landing(DoorStyle<'a>, bool),
    Shaft,
    Puff,
}

/// The pose, the address and colours of the clothes, and whether there is a hat and a head.
type Likeness = (Pose, usize, Palette, Option<Color>, [bool; 2]);
type Variant<'a> = (Model<'a>, Vec<String>, u8);

pub(super) struct Models<'a> {
    workshop: &'a Workshop,
    kept: Cache<Variant<'a>, Arc<Mesh>>,
    /// The last mesh of each figure, and what it was made from. Those who lie still are not made again.
    figures: Mutex<FxHashMap<EntityId, (Likeness, Arc<Mesh>)>>,
}

impl<'a> Models<'a> {
    pub fn new(workshop: &'a Workshop) -> Self {
        Self { workshop, kept: Cache::new(KEPT_TRIANGLES, |mesh| 1 + mesh.triangles.len()), figures: Mutex::default() }
    }

    pub fn modeller(&self) -> Modeller<'a> {
        Modeller::new(&self.workshop.kit, &self.workshop.typesetter)
    }

    pub fn get(
        &self,
        model: Model<'a>,
        states: &[String],
        openness: f32,
        build: impl FnOnce(Modeller) -> Mesh,
    ) -> Arc<Mesh> {
        let step = (openness.clamp(0.0, 1.0) * OPENING_STEPS).round();
        self.kept.get((model, states.to_vec(), step as u8), || {
            let mut modeller = self.modeller();
            (modeller.states, modeller.openness) = (states, step / OPENING_STEPS);
            Arc::new(build(modeller))
        })
    }
}

impl<'a> Stage<'a> {
    /// A prop in the colours of a room.
    pub(super) fn dressing(&self, prop: &'a str, room: usize) -> Arc<Mesh> {
        self.moved_dressing(prop, room, 0.0)
    }

    pub(super) fn moved_dressing(&self, prop: &'a str, room: usize, openness: f32) -> Arc<Mesh> {
        let (look, (theme_name, theme)) = (self.workshop.kit.prop(prop), self.looks.themes[room]);
        let build = |modeller: Modeller| modeller.with(&theme.colors).with(&look.colors).mesh(&look.parts);
        self.models.get(Model::Dressing(prop, theme_name), &[], openness, build)
    }

    pub(super) fn thing_mesh(&self, thing: EntityId, states: &[String], openness: f32) -> Arc<Mesh> {
        let look = &self.looks.things[&thing];
        self.models.get(Model::Thing(thing), states, openness, |modeller| {
            if let Some(model) = &look.prop.model {
                return model.mesh(None);
            }
            let mut modeller = modeller.with(&look.colors).with(&look.prop.colors);
            modeller.label = self.setting.entity(thing).short_label();
            let mut builder = crate::base::geometry::MeshBuilder::default();
            // Graded things grow in girth alone, so that a stack of them stays low.
            let size = glam::Affine3A::from_scale(glam::Vec3::new(look.scale, look.scale, 1.0));
            builder.within(size, |builder| modeller.draw(builder, &look.prop.parts));
            let mut mesh = builder.finish();
            // Furniture is muted, but not where the story is about it.
            if self.workshop.kit.themes.values().flat_map(|theme| theme.props()).any(|prop| prop.value == look.name) {
                mesh.materials.iter_mut().for_each(|material| material.color = material.color.vivid());
            }
            mesh
        })
    }

    pub(super) fn figure_mesh(&self, who: EntityId, costume: &Costume, pose: &Pose, with_head: bool) -> Arc<Mesh> {
        let clothes = std::ptr::from_ref(costume.clothes).addr();
        let likeness = (pose.clone(), clothes, costume.colors.clone(), costume.scarf, [costume.has_hat, with_head]);
        let figures = || self.models.figures.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, mesh)) = figures().get(&who).filter(|(kept, _)| *kept == likeness) {
            return mesh.clone();
        }
        let mesh = Arc::new(costume.mesh(&self.models.modeller(), pose, with_head));
        figures().insert(who, (likeness, mesh.clone()));
        mesh
    }

    /// In its own frame, shut.
    pub(super) fn thing_bounds(&self, thing: EntityId) -> Bounds {
        self.thing_mesh(thing, &[], 0.0).bounds
    }
}

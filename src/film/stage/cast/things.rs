//! A level's things, with their looks and meshes.

use std::collections::BTreeMap;
use std::ops::Index;
use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::clues;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::{Bounds, Mesh, MeshBuilder};
use crate::base::name::{EntityId, Sort};
use crate::film::kit::{Kit, Palette, Prop};
use crate::film::stage::Workshop;
use crate::film::stage::meshes::{MeshCache, MeshKey};
use crate::level::setting::Setting;

/// Every thing is of one of these kinds, so they do not say that two things are alike.
const BUILT_IN_KINDS: [&str; 3] = ["item", "fixture", "thing"];
/// Each graded thing is wider than the one before by this fraction of the first, up to a greatest scale.
const GRADE_STEP: f32 = 0.3;
const MAX_GRADED_SCALE: f32 = 3.0;
/// A thing that is larger than this in every direction does not fit on a belt.
const BULKY_SIZE: f32 = 0.2;

pub(crate) struct ThingLook<'a> {
    /// The name is that of the kit's entry, and is empty for a designer's own model.
    pub name: &'a str,
    pub prop: &'a Prop,
    colors: Palette,
    scale: f32,
}

pub(crate) struct Things<'a> {
    looks: BTreeMap<EntityId, ThingLook<'a>>,
    setting: &'a Setting,
    kit: &'a Kit,
    meshes: Arc<MeshCache<'a>>,
}

impl<'a> Index<EntityId> for Things<'a> {
    type Output = ThingLook<'a>;

    fn index(&self, thing: EntityId) -> &ThingLook<'a> {
        &self.looks[&thing]
    }
}

impl<'a> Things<'a> {
    pub(super) fn new(
        setting: &'a Setting,
        Workshop { kit, imports, .. }: &'a Workshop,
        meshes: Arc<MeshCache<'a>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut grades: BTreeMap<&str, f32> = BTreeMap::new();
        let mut sorts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        let look = |id: EntityId| {
            let (entity, usual) = (setting.entity(id), &kit.defaults.looks.thing.value);
            let (name, prop): (_, &Prop) = kit.choose(entity.look.as_ref(), clues(entity), usual, warnings);
            let (name, prop) = imports.props.get(&id).map_or((name, prop), |own| ("", own));
            // Two bottles must be told apart, unless they are of one kind, as small keys are.
            let sort = entity.kinds.first().filter(|kind| !BUILT_IN_KINDS.contains(&kind.as_str()));
            let (sort, seen) = (sort.unwrap_or(&entity.name).as_str(), sorts.entry(name).or_default());
            seen.extend((!seen.contains(&sort)).then_some(sort));
            let repeat = seen.iter().position(|other| *other == sort).and_then(|nth| nth.checked_sub(1));
            let spare = || kit.spare_color(repeat.filter(|_| !entity.is_fixture() || prop.grip.is_some())?);
            let color = kit.color_in([&entity.name, &entity.label]).or_else(spare);
            let grade = grades.entry(name).and_modify(|grade| *grade += 1.0).or_insert(0.0);
            let scale = if prop.graded { (1.0 + GRADE_STEP * *grade).min(MAX_GRADED_SCALE) } else { 1.0 };
            let colors = color.map(|color| ("main".to_owned(), color)).into_iter().collect();
            (id, ThingLook { name, prop, colors, scale })
        };
        let looks = setting.ids().filter(|&id| setting.entity(id).sort == Sort::Thing).map(look).collect();
        Self { looks, setting, kit, meshes }
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.looks.keys().copied()
    }

    pub fn contains(&self, entity: EntityId) -> bool {
        self.looks.contains_key(&entity)
    }

    /// Returns `None` for an entity that is not a thing.
    pub fn prop(&self, entity: EntityId) -> Option<&'a Prop> {
        self.looks.get(&entity).map(|look| look.prop)
    }

    pub fn mesh(&self, thing: EntityId, states: &[String], openness: f32) -> Arc<Mesh> {
        let look = &self[thing];
        self.meshes.get(MeshKey::Entity(thing), states, openness, |modeller| {
            if let Some(model) = &look.prop.model {
                return model.mesh(None);
            }
            let mut modeller = modeller.with(&look.colors).with(&look.prop.colors);
            modeller.label = self.setting.entity(thing).short_label();
            let mut builder = MeshBuilder::default();
            // Graded things grow in girth alone, so that a stack of them stays low.
            let size = Affine3A::from_scale(Vec3::new(look.scale, look.scale, 1.0));
            builder.within(size, |builder| modeller.draw(builder, &look.prop.parts));
            let mut mesh = builder.finish();
            // Furniture is muted, but not where the story is about it.
            if self.kit.themes.values().flat_map(|theme| theme.props()).any(|prop| prop.value == look.name) {
                mesh.materials.iter_mut().for_each(|material| material.color = material.color.vivid());
            }
            mesh
        })
    }

    /// Returns the bounds of a thing that is shut, in its own frame.
    pub fn bounds(&self, thing: EntityId) -> Bounds {
        self.mesh(thing, &[], 0.0).bounds
    }

    pub fn is_bulky(&self, thing: EntityId) -> bool {
        self.bounds(thing).size().min_element() > BULKY_SIZE
    }
}

//! The cast is a level's characters and things. It says how each of them looks in any state of the level.

mod characters;
mod relations;
mod things;
mod wardrobe;

use std::sync::Arc;

use glam::{Affine3A, Vec3};

use super::Workshop;
use super::meshes::MeshCache;
use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Bounds;
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::{Costume, Kit, Palette, PartState};
use crate::level::rules::{Rules, State};
use crate::level::setting::{Appearance, Setting};
use crate::level::story::Change;
use wardrobe::in_other_clothes;

pub(super) use characters::{BODY_ROOM, Characters};
pub(super) use relations::RelationLooks;
pub(super) use things::Things;

/// A figure reaches about this far ahead of its spot.
const FIGURE_FRONT: f32 = 0.1;

pub(crate) struct Cast<'a> {
    pub characters: Characters<'a>,
    pub things: Things<'a>,
    pub relations: RelationLooks<'a>,
    rules: &'a Rules,
    setting: &'a Setting,
    kit: &'a Kit,
}

/// Returns the words that an entity's look is guessed from, the most telling first.
pub(super) fn clues(entity: &Appearance) -> impl Iterator<Item = &str> {
    [entity.name.as_str(), entity.short_label()].into_iter().chain(entity.kinds.iter().map(String::as_str))
}

impl<'a> Cast<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        setting: &'a Setting,
        workshop: &'a Workshop,
        meshes: &Arc<MeshCache<'a>>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            characters: Characters::new(setting, workshop, meshes.clone(), warnings),
            things: Things::new(setting, workshop, meshes.clone(), warnings),
            relations: RelationLooks::new(rules, &workshop.kit),
            rules,
            setting,
            kit: &workshop.kit,
        }
    }

    /// Lists the characters, and then the things.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> {
        self.characters.ids().chain(self.things.ids())
    }

    pub fn is_down(&self, state: &State, character: EntityId) -> bool {
        self.characters.contains(character)
            && self.relations.resting_pose(state, character) == self.kit.defaults.poses.lying.value
    }

    pub fn has_fallen(&self, state: &State, entity: EntityId) -> bool {
        self.things.contains(entity) && self.relations.shown(state, entity).any(|(_, look)| look.falls)
    }

    /// Returns whether the change itself can be seen.
    pub fn is_visible(&self, change: &Change) -> bool {
        match change {
            Change::Moved { .. } => true,
            Change::Fact { atom, .. } => {
                let (prop, relation) = (self.things.prop(atom.entities[0]), self.rules.relation(atom.relation));
                self.relations.of(atom).is_some()
                    || prop.is_some_and(|prop| prop.parts.iter().any(|part| part.value.answers_to(&relation.name)))
            }
            Change::Number { .. } => false,
        }
    }

    /// Returns the words that switch the parts of an entity's model: its relations, and the kit's names for them.
    pub fn states_of(&self, state: &State, entity: EntityId) -> Vec<String> {
        let own = state.values.keys().filter(|atom| atom.entities[..] == [entity]);
        let names = own.flat_map(|atom| {
            [
                Some(keyword(&self.rules.relation(atom.relation).name)),
                self.relations.name_in_kit(atom).map(str::to_owned),
            ]
        });
        let lying = self.is_down(state, entity).then(|| PartState::Down.word().to_owned());
        names.chain([lying]).flatten().collect()
    }

    /// Returns a character in the clothes that `state` gives them: their own, a disguise, or what is left of them.
    pub fn costume(&self, state: &State, character: EntityId) -> Costume<'a> {
        let (kit, own) = (self.kit, &self.characters[character]);
        if own.is_skinned_mesh() {
            return own.clone();
        }
        let disguise = self.relations.worn(state).find_map(|atom| match atom.entities[..] {
            [wearer, source] if wearer == character => match self.characters.get(source) {
                Some(source) => Some((source.clothes, source.colors.clone())),
                None => Some((kit.guess(clues(self.setting.entity(source)))?.1, Palette::new())),
            },
            _ => None,
        });
        let is_stripped = self.relations.impostor_of(state, character).is_some();
        let stripped = || is_stripped.then(|| (kit.character(&kit.defaults.looks.stripped.value), Palette::new()));
        let Some((clothes, colors)) = disguise.or_else(stripped) else { return own.clone() };
        let has_scarf = !is_stripped && self.rules.heroes.contains(&character);
        let scarf = has_scarf.then(|| self.characters.color_of(character)).flatten();
        Costume { scarf, ..in_other_clothes(own, clothes, colors) }
    }

    /// Returns the bounds of a skinned mesh in its own frame, or `None` for a jointed figure.
    pub fn skinned_bounds(&self, state: &State, character: EntityId) -> Option<Bounds> {
        let costume = self.characters.get(character).filter(|costume| costume.is_skinned_mesh())?;
        let mesh = self.characters.skinned_mesh(character, &self.states_of(state, character));
        Some(mesh.bounds.transformed(&Affine3A::from_scale(Vec3::splat(costume.height()))))
    }

    /// Returns how much further ahead of its spot a character's body reaches than a figure's does.
    pub fn overhang(&self, state: &State, character: EntityId) -> f32 {
        self.skinned_bounds(state, character).map_or(0.0, |bounds| (bounds.max.y - FIGURE_FRONT).max(0.0))
    }
}

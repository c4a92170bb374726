//! How the facts of a state show on the stage, by the kit's entry for each of the level's relations.

use crate::base::name::EntityId;
use crate::film::kit::{DefaultPoses, Kit, RelationLook};
use crate::level::pin::Expression;
use crate::level::rules::{Atom, Rules, State};

/// A weaker emotion leaves the face as it is.
const MIN_SHOWN_STRENGTH: i32 = 2;

#[derive(Clone)]
pub(crate) struct RelationLooks<'a> {
    /// Each relation of the level has the name and the entry that the kit has for it, if any.
    entries: Vec<Option<(&'a str, &'a RelationLook)>>,
    poses: &'a DefaultPoses,
}

impl<'a> RelationLooks<'a> {
    pub fn new(rules: &Rules, kit: &'a Kit) -> Self {
        let entries = rules.relations.iter().map(|relation| kit.find(&relation.name)).collect();
        Self { entries, poses: &kit.defaults.poses }
    }

    pub fn of(&self, fact: &Atom) -> Option<&'a RelationLook> {
        Some(self.entries[fact.relation.0 as usize]?.1)
    }

    pub fn name_in_kit(&self, fact: &Atom) -> Option<&'a str> {
        Some(self.entries[fact.relation.0 as usize]?.0)
    }

    /// Lists the facts about `entity` that show.
    pub fn shown<'s>(&self, state: &'s State, entity: EntityId) -> impl Iterator<Item = (&'s Atom, &'a RelationLook)> {
        let about = state.values.keys().filter(move |atom| atom.entities.first() == Some(&entity));
        about.filter_map(|atom| Some((atom, self.of(atom)?)))
    }

    /// Returns the name of the pose that a character rests in. Lying down comes before any other.
    pub fn resting_pose(&self, state: &State, character: EntityId) -> &'a str {
        let poses = self.shown(state, character).filter_map(|(_, look)| Some(look.pose.as_ref()?.value.as_str()));
        poses.max_by_key(|pose| *pose == self.poses.lying.value).unwrap_or(&self.poses.standing.value)
    }

    pub fn is_standing(&self, state: &State, character: EntityId) -> bool {
        self.resting_pose(state, character) == self.poses.standing.value
    }

    pub fn is_crouching(&self, state: &State, character: EntityId) -> bool {
        self.resting_pose(state, character) == self.poses.crouching.value
    }

    /// Returns the face and the strength of the strongest emotion, if that is enough to show.
    pub fn mood(&self, state: &State, character: EntityId) -> Option<(Expression, i32)> {
        let faces = self.shown(state, character).filter_map(|(atom, look)| Some((look.face?, state.values[atom])));
        faces.filter(|(_, strength)| *strength >= MIN_SHOWN_STRENGTH).max_by_key(|(_, strength)| *strength)
    }

    pub fn is_open(&self, state: &State, entity: EntityId) -> bool {
        self.shown(state, entity).any(|(atom, look)| look.opens && atom.entities.len() == 1)
    }

    /// Lists the facts by which someone wears other clothes than their own.
    pub fn worn<'s>(&self, state: &'s State) -> impl Iterator<Item = &'s Atom> {
        state.values.keys().filter(|atom| self.of(atom).is_some_and(|look| look.wears))
    }

    /// Returns whoever has put on `character`'s clothes.
    pub fn impostor_of(&self, state: &State, character: EntityId) -> Option<EntityId> {
        self.worn(state).find(|atom| atom.entities.get(1) == Some(&character)).map(|atom| atom.entities[0])
    }
}

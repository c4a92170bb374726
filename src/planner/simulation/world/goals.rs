//! The level's goals with their parameters bound. A goal as the level writes it is called a schema here.

use std::ops::{Deref, Range};

use super::grounding::{Grounding, Probe};
use crate::base::name::EntityId;
use crate::level::story_spec::{Goal, StorySpec};
use crate::planner::task::Formula;

/// One binding of a schema, with the schema's conditions grounded for it.
pub(crate) struct GroundGoal<'w> {
    pub schema: &'w Goal,
    pub schema_index: usize,
    pub binding: &'w [EntityId],
    /// This is the place in the cast of the character whose goal it is, if it is anyone's.
    pub owner: Option<usize>,
    pub wanted: &'w Formula,
    pub when: &'w Formula,
    pub once: &'w Formula,
    pub until: &'w Formula,
    pub fails: &'w Formula,
    /// The goal is refined into these goals.
    pub refinements: Vec<usize>,
}

impl GroundGoal<'_> {
    /// Returns whether both are one character's, and their parameters of one name stand for the same.
    fn agrees_with(&self, other: &Self) -> bool {
        let agrees = |(name, entity)| other.arguments().all(|(own_name, own)| name != own_name || entity == own);
        self.owner == other.owner && self.arguments().all(agrees)
    }

    fn arguments(&self) -> impl Iterator<Item = (&String, &EntityId)> {
        self.schema.parameters.iter().map(|parameter| &parameter.name).zip(self.binding)
    }
}

/// All ground goals, in the order of their schemas. A run knows each by its index in this list.
pub(crate) struct Goals<'w>(Vec<GroundGoal<'w>>);

impl<'w> Deref for Goals<'w> {
    type Target = [GroundGoal<'w>];

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'w> Goals<'w> {
    /// `cast` lists the characters who may own a goal.
    pub(super) fn new(spec: &'w StorySpec, grounding: &'w Grounding, cast: &[EntityId]) -> Self {
        let mut goals = Self(Vec::new());
        for (schema_index, schema) in spec.goals.iter().enumerate() {
            for (binding, when) in grounding.probes.get(&Probe::When(schema_index)).into_iter().flatten() {
                let [wanted, once, until, fails] = [Probe::Wanted, Probe::Once, Probe::Until, Probe::Fails]
                    .map(|probe| grounding.formula(probe(schema_index), binding));
                let (owner, refinements) = (cast.iter().position(|id| binding.first() == Some(id)), Vec::new());
                goals.0.push(GroundGoal {
                    schema,
                    schema_index,
                    binding,
                    owner,
                    wanted,
                    when,
                    once,
                    until,
                    fails,
                    refinements,
                });
            }
        }
        for index in 0..goals.len() {
            let finer = goals[index].schema.by.iter().flat_map(|&schema| goals.of_schema(schema));
            goals.0[index].refinements = finer.filter(|&other| goals[other].agrees_with(&goals[index])).collect();
        }
        goals
    }

    pub fn of_schema(&self, schema: usize) -> Range<usize> {
        self.partition_point(|goal| goal.schema_index < schema)
            ..self.partition_point(|goal| goal.schema_index <= schema)
    }

    pub fn importance(&self, goal: usize) -> i32 {
        self[goal].schema.importance
    }

    /// Returns the goals that `who` may come to want, the most important first.
    pub(super) fn desires_of(&self, who: usize, spec: &StorySpec) -> Vec<usize> {
        let may_want = |goal: &GroundGoal| {
            goal.owner == Some(who) && !goal.wanted.is(false) && !spec.inferences.contains(&goal.schema_index)
        };
        let mut desires = Vec::from_iter((0..self.len()).filter(|&goal| may_want(&self[goal])));
        desires.sort_by_key(|&goal| -self.importance(goal));
        desires
    }
}

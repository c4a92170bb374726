//! All that the runs of one story world share: its operators, its cast, and what can be seen of it.

mod appraisal;
mod goals;
mod grounding;
mod subtask;
mod visibility;
mod wording;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::StoryLevel;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Atom, Place, Rules, Sense, Step};
use crate::level::story_spec::{Emotion, Form, performer};
use crate::planner::task::{Formula, Looping, Meaning, StateSpace, Task, Var};

pub(super) use appraisal::Witness;
use goals::Goals;
pub(super) use grounding::Probe;
pub(crate) use grounding::{Grounding, Interventions};
pub(super) use subtask::Subtask;
pub(super) use visibility::{Seen, Truth};

pub(crate) struct World<'w> {
    pub level: &'w StoryLevel<'w>,
    /// Runs and their searches give up once this returns true, after which it must stay true.
    pub is_stopped: &'w (dyn Fn() -> bool + Sync),
    pub goals: Goals<'w>,
    pub(super) grounding: &'w Grounding,
    pub(super) task: &'w Task,
    pub(super) space: StateSpace<'w>,
    pub(super) operator_of: FxHashMap<&'w Step, usize>,
    /// A run knows each character by their place in this list.
    pub(super) cast: Vec<Person>,
    /// Each entity has an object.
    pub(super) objects: Vec<Object>,
    /// This is true for each variable that looking does not tell.
    pub(super) is_unseen: Vec<bool>,
    /// For each pair of rooms, this counts the doors on the way from the first to the second.
    pub(super) distances: Vec<Vec<u32>>,
    pub(super) every_reaction: Vec<usize>,
    /// Each goal gets its subtask when it is first planned for.
    subtasks: Vec<OnceLock<Subtask>>,
}

pub(super) struct Person {
    pub id: EntityId,
    /// Each emotion has a variable.
    pub emotions: Vec<Var>,
    /// Each other character may have a variable, for how much this one likes them.
    pub likes: Vec<Option<Var>>,
    /// They may come to want these goals. The most important comes first.
    pub desires: Vec<usize>,
    /// They can plan with these operators.
    pub operators: Vec<usize>,
}

#[derive(Clone, Default)]
pub(super) struct Object {
    /// This is its place in the cast, if it is a character.
    pub character: Option<usize>,
    /// An entity with no variable for its place stays where it starts.
    pub place: Option<Var>,
    /// These variables hold its place, and the facts and numbers of which it is the subject.
    pub variables: Vec<Var>,
    pub is_opaque: bool,
}

impl Person {
    pub fn feeling(&self, emotion: Emotion) -> Var {
        self.emotions[emotion as usize]
    }
}

impl<'w> World<'w> {
    pub fn new(level: &'w StoryLevel<'w>, grounding: &'w Grounding, view: Option<&str>) -> Self {
        let (task, spec) = (&grounding.task, level.spec);
        let (mut objects, mut variable_of) =
            (vec![Object::default(); level.rules.entities.len()], FxHashMap::default());
        let mut is_unseen = Vec::new();
        for (var, variable) in task.variables.iter().enumerate() {
            objects[variable.meaning.subject().index()].variables.push(var);
            match &variable.meaning {
                Meaning::Place(entity, _) => objects[entity.index()].place = Some(var),
                Meaning::Value(atom) => drop(variable_of.insert(atom, var)),
                Meaning::OneOf(_) => {}
            }
            let is_private = |atom: &Atom| {
                spec.unseen.contains(&atom.relation) || level.rules.relation(atom.relation).sense == Sense::Wanting
            };
            is_unseen.push(matches!(&variable.meaning, Meaning::Value(atom) if is_private(atom)));
        }
        spec.opaque.iter().for_each(|holder| objects[holder.index()].is_opaque = true);
        let var =
            |relation, entities: &[EntityId]| variable_of.get(&Atom { relation, entities: entities.to_vec() }).copied();
        let characters = Vec::from_iter(level.rules.characters());
        let goals = Goals::new(spec, grounding, &characters);
        let person = |(index, &id): (usize, &EntityId)| {
            objects[id.index()].character = Some(index);
            Person {
                id,
                emotions: spec.emotions.iter().filter_map(|&emotion| var(emotion, &[id])).collect(),
                likes: characters.iter().map(|&other| var(spec.likes?, &[id, other]).filter(|_| other != id)).collect(),
                desires: goals.desires_of(index, spec),
                operators: Vec::new(),
            }
        };
        let mut world = Self {
            cast: characters.iter().enumerate().map(person).collect(),
            space: StateSpace::new(task),
            operator_of: task.operators.iter().enumerate().map(|(index, operator)| (&operator.step, index)).collect(),
            subtasks: goals.iter().map(|_| OnceLock::new()).collect(),
            distances: distances(level.rules),
            every_reaction: (0..task.reactions.len()).collect(),
            is_stopped: &|| false,
            level,
            goals,
            grounding,
            task,
            objects,
            is_unseen,
        };
        world.deal_operators(view);
        world
    }

    /// An action is planned with in its variant for `view`, and with the outcome that is meant.
    fn deal_operators(&mut self, view: Option<&str>) {
        let forms = &self.level.spec.forms;
        let is_meant = |form: &Form| {
            let has_variant = forms.iter().any(|other| other.base == form.base && other.view.as_deref() == view);
            form.base.is_some()
                && form.view.as_deref() == view.filter(|_| has_variant)
                && form.outcome.as_ref().is_none_or(|outcome| outcome.is_meant)
        };
        let is_meant = Vec::from_iter(forms.iter().map(is_meant));
        for (index, operator) in self.task.operators.iter().enumerate() {
            if !matches!(operator.step, Step::Act { action, .. } if !is_meant[action]) {
                let actor = self.actor_of(index);
                self.cast[actor].operators.push(index);
            }
        }
    }

    pub fn step(&self, operator: usize) -> &'w Step {
        &self.task.operators[operator].step
    }

    /// Returns `None` for a walk.
    pub(super) fn form(&self, operator: usize) -> Option<&'w Form> {
        self.level.form_of(self.step(operator))
    }

    pub(super) fn actor_of(&self, operator: usize) -> usize {
        self.objects[performer(self.level.rules, self.step(operator).binding()).index()].character.unwrap_or(0)
    }

    pub(super) fn seconds(&self, operator: usize) -> u32 {
        match *self.step(operator) {
            Step::Walk { door, .. } => self.level.spec.door_seconds[door],
            Step::Act { action, .. } => self.level.spec.forms[action].seconds,
        }
    }

    pub(super) fn bound(&self, action: usize, binding: &[EntityId]) -> Option<usize> {
        self.operator_of.get(&Step::Act { action, binding: binding.to_vec() }).copied()
    }

    /// Returns the planned form of a step that a user names. Returns `None` if its needs can never hold.
    pub fn planned(&self, step: &Step) -> Option<usize> {
        let base = self.level.form_of(step).map(|form| form.base);
        let is_same = |&operator: &usize| match step {
            Step::Walk { .. } => self.step(operator) == step,
            Step::Act { binding, .. } => {
                self.form(operator).map(|form| form.base) == base && self.step(operator).binding() == binding
            }
        };
        self.cast.iter().flat_map(|person| &person.operators).copied().find(is_same)
    }

    /// Returns the world's task with only `operators`, and with another goal.
    pub(super) fn task_with(&self, operators: impl Iterator<Item = usize>, goal: Formula, fail: Formula) -> Task {
        let operators = Vec::from_iter(operators.map(|operator| self.task.operators[operator].clone()));
        let ticks = operators.iter().all(|operator| self.level.ticks(&operator.step));
        let clock = if ticks { self.task.clock.clone() } else { Vec::new() };
        let (variables, start, reactions) =
            (self.task.variables.clone(), self.task.start.clone(), self.task.reactions.clone());
        Task { variables, start, operators, clock, reactions, goal, fail, ..Task::default() }
    }

    /// Returns the task in which the owner of a goal plans for it.
    pub(super) fn subtask_of(&self, index: usize) -> &Subtask {
        self.subtasks[index].get_or_init(|| {
            let goal = &self.goals[index];
            let may_use = |&operator: &usize| {
                let base = self.form(operator).and_then(|form| form.base);
                matches!(self.step(operator), Step::Walk { .. })
                    || goal.schema.using.iter().all(|using| base.is_some_and(|base| using.contains(&base)))
            };
            let own = goal.owner.iter().flat_map(|&owner| &self.cast[owner].operators).copied();
            Subtask::new(self.task_with(own.filter(may_use), goal.until.clone(), goal.fails.clone()), &self.operator_of)
        })
    }

    /// Returns the ways that an operator may turn out, each with its weight.
    pub(super) fn outcomes(&self, operator: usize) -> Vec<(usize, u32)> {
        let Some(meant) = self.form(operator).filter(|form| form.outcome.is_some()) else { return vec![(operator, 1)] };
        let alike = self
            .level
            .spec
            .forms
            .iter()
            .enumerate()
            .filter(|(_, form)| (form.base, &form.view) == (meant.base, &meant.view));
        alike
            .filter_map(|(action, form)| {
                Some((self.bound(action, self.step(operator).binding())?, form.outcome.as_ref()?.weight))
            })
            .collect()
    }

    pub(super) fn get(&self, state: &[u64], var: Var) -> i32 {
        self.space.transition.get(state, var)
    }

    pub(super) fn set(&self, state: &mut [u64], var: Var, value: i32) {
        self.space.transition.set(state, var, value.into());
    }

    pub(super) fn add(&self, state: &mut [u64], var: Var, amount: i32) {
        self.set(state, var, self.get(state, var) + amount);
    }

    /// Returns the variables of all emotions of all characters.
    pub(super) fn emotions(&self) -> impl Iterator<Item = Var> {
        self.cast.iter().flat_map(|person| &person.emotions).copied()
    }

    /// Returns whether `goal` is neither reached nor lost.
    pub(super) fn is_open(&self, state: &[u64], goal: usize) -> bool {
        !self.holds(state, self.goals[goal].until) && !self.holds(state, self.goals[goal].fails)
    }

    pub(super) fn holds(&self, state: &[u64], formula: &Formula) -> bool {
        self.space.transition.holds(state, formula)
    }

    pub(super) fn passes(&self, state: &[u64], probe: Probe) -> bool {
        self.holds(state, self.grounding.formula(probe, &[]))
    }

    pub(super) fn allows(&self, state: &[u64], operator: usize) -> bool {
        self.holds(state, &self.task.operators[operator].needs)
    }

    /// Applies only the operator's own effects.
    pub(super) fn apply(&self, operator: usize, state: &mut [u64]) {
        self.space.transition.apply(&self.task.operators[operator].effects, state, &mut state.to_vec());
    }

    /// Applies the operator with all that follows from it.
    pub(super) fn play(&self, operator: usize, state: &mut [u64]) -> Result<(), Looping> {
        let (transition, mut scratch) = (&self.space.transition, state.to_vec());
        transition.apply(&self.task.operators[operator].effects, state, &mut scratch);
        if !self.task.clock.is_empty() && self.level.ticks(self.step(operator)) {
            transition.apply(&self.task.clock, state, &mut scratch);
        }
        transition.settle(&self.space.follow_ups[operator].reactions, state, &mut scratch)
    }

    /// Returns where `plan` leads, if each of its steps is possible.
    pub(super) fn after(&self, state: &[u64], plan: impl IntoIterator<Item = usize>) -> Option<Vec<u64>> {
        plan.into_iter().try_fold(state.to_vec(), |mut state, operator| {
            self.allows(&state, operator).then(|| self.play(operator, &mut state).ok())?.map(|()| state)
        })
    }

    pub(super) fn places(&self, var: Var) -> &'w [Place] {
        match &self.task.variables[var].meaning {
            Meaning::Place(_, places) => places,
            _ => &[],
        }
    }

    pub(super) fn place(&self, state: &[u64], entity: EntityId) -> Place {
        self.objects[entity.index()]
            .place
            .map_or(self.level.start.place(entity), |var| self.places(var)[self.get(state, var) as usize])
    }
}

fn distances(rules: &Rules) -> Vec<Vec<u32>> {
    let mut neighbours = vec![Vec::new(); rules.entities.iter().filter(|entity| entity.sort == Sort::Room).count()];
    rules
        .doors
        .iter()
        .flat_map(|door| door.directions())
        .for_each(|(from, to)| neighbours[from.index()].push((to.index(), 1)));
    let from = |room: usize| {
        let reached = pathfinding::prelude::dijkstra_all(&room, |&room| neighbours[room].clone());
        (0..neighbours.len())
            .map(|other| if other == room { 0 } else { reached.get(&other).map_or(u32::MAX, |way| way.1) })
            .collect()
    };
    (0..neighbours.len()).map(from).collect()
}

//! Entities that can stand in for one another, such as the balls that all go to one room.
//!
//! To swap two of them is guessed to be a symmetry from the facts that name them, and is then proved on the ground
//! task. States that swaps turn into each other cost the same to win, so only one of them is searched.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::base::name::EntityId;
use crate::level::rules::{Atom, Place, Step};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Effect, Formula, Lists, Meaning, Operator, Task, Test, TransitionFunction, Update, Var};

/// An entity is held against so many classes of those that look like it.
const MAX_CLASSES: usize = 4;
const EFFORT_A_SHAPE: usize = 80;

/// A permutation that is its own inverse. Each variable that it changes maps to the one that takes its value, and to
/// what becomes of each value, unless they stay as they are.
#[derive(Default)]
struct Swap(BTreeMap<Var, (Var, Option<Vec<i32>>)>);

/// A swap's variables in order, with where their new values come from.
type OrderedSwap = Vec<(Var, Var, Option<Vec<i32>>)>;

pub(super) struct Symmetries {
    swaps: Vec<OrderedSwap>,
    values: Vec<i32>,
}

/// The needs, effects and cost of an operator, in an order that swapping does not disturb.
type Shape = (Formula, Vec<Effect>, u32);

struct Prover<'t> {
    task: &'t Task,
    /// Each fact maps to its variable, and to its value there if it shares the variable.
    facts: FxHashMap<&'t Atom, (Var, Option<i32>)>,
    places: FxHashMap<EntityId, Var>,
    /// For each entity, this holds the variables and the operators that name it.
    variables_of: BTreeMap<EntityId, Vec<Var>>,
    steps_of: FxHashMap<EntityId, Vec<u32>>,
    /// Each variable has the operators that read or write it.
    operators_of: Lists,
    effort: usize,
}

impl Symmetries {
    /// Returns the symmetries, if there are any, and whether `allowed` was enough effort to try them all.
    pub fn find(task: &Task, budget: &Budget, allowed: usize) -> Result<(Option<Self>, bool), Halt> {
        // Reactions fire in the order of their entities.
        if !task.reactions.is_empty() {
            return Ok((None, true));
        }
        let (mut prover, mut swaps) = (Prover::new(task), Vec::new());
        let allowed = allowed + prover.effort;
        for alike in prover.lookalikes() {
            let mut last_of_classes: Vec<EntityId> = Vec::new();
            for entity in alike {
                let mut classes =
                    last_of_classes.iter_mut().rev().take(if prover.effort < allowed { MAX_CLASSES } else { 0 });
                match classes.find_map(|last| Some((prover.swap(*last, entity)?, last))) {
                    Some((Swap(changes), last)) => {
                        *last = entity;
                        let moves = changes.iter().map(|(&var, (source, _))| (var, *source, changes[source].1.clone()));
                        swaps.push(Vec::from_iter(moves));
                    }
                    None => last_of_classes.push(entity),
                }
            }
        }
        budget.spend(prover.effort)?;
        Ok(((!swaps.is_empty()).then_some(Self { swaps, values: Vec::new() }), prover.effort < allowed))
    }

    pub fn len(&self) -> usize {
        self.swaps.len()
    }

    /// Swaps for as long as that makes the state smaller. Returns the effort.
    pub fn canonicalise(&mut self, transition: &TransitionFunction, state: &mut [u64]) -> usize {
        let (mut effort, mut next, mut idle) = (0, 0, 0);
        while idle < self.swaps.len() {
            let swap = &self.swaps[next];
            let image = |state: &[u64], (_, source, values): &(Var, Var, Option<Vec<i32>>)| {
                let value = transition.get(state, *source);
                values.as_ref().map_or(value, |values| values[value as usize])
            };
            let mut changes =
                swap.iter().map(|one| image(state, one).cmp(&transition.get(state, one.0))).inspect(|_| effort += 1);
            if changes.find(|change| change.is_ne()).is_some_and(|change| change.is_lt()) {
                self.values.extend(swap.iter().map(|one| image(state, one)));
                swap.iter()
                    .zip(self.values.drain(..))
                    .for_each(|(one, value)| transition.set(state, one.0, value.into()));
                // Swaps of neighbours follow each other, so stepping back carries an entity as far as it goes.
                (next, idle, effort) = (next.saturating_sub(1), 0, effort + swap.len());
            } else {
                (next, idle) = ((next + 1) % self.swaps.len(), idle + 1);
            }
        }
        effort / 2
    }
}

impl Swap {
    fn variable(&self, var: Var) -> Var {
        self.0.get(&var).map_or(var, |(other, _)| *other)
    }

    fn value(&self, var: Var, value: i32) -> i32 {
        self.0.get(&var).and_then(|(_, values)| values.as_ref()).map_or(value, |values| values[value as usize])
    }

    /// Places and groups of facts are only ever tested for one value, and set to one.
    fn formula(&self, formula: &Formula) -> Formula {
        let sorted = |parts: &[Formula]| {
            let mut parts = Vec::from_iter(parts.iter().map(|part| self.formula(part)));
            parts.sort_unstable();
            parts
        };
        match *formula {
            Formula::Test(Test::Range { var, low, high, inside }) => {
                let [low, high] = [low, high].map(|value| self.value(var, value));
                Formula::Test(Test::Range { var: self.variable(var), low, high, inside })
            }
            Formula::Test(test) => Formula::Test(test.renamed(|var| self.variable(var))),
            Formula::All(ref parts) => Formula::All(sorted(parts)),
            Formula::Any(ref parts) => Formula::Any(sorted(parts)),
        }
    }

    fn effects(&self, effects: &[Effect]) -> Vec<Effect> {
        let swapped = |effect: &Effect| Effect {
            condition: self.formula(&effect.condition),
            var: self.variable(effect.var),
            update: match effect.update {
                Update::Set(value) => Update::Set(self.value(effect.var, value)),
                Update::Copy(source) => Update::Copy(self.variable(source)),
                Update::AddTimes(source, sign) => Update::AddTimes(self.variable(source), sign),
                update @ Update::Add(_) => update,
            },
        };
        let mut effects = Vec::from_iter(effects.iter().map(swapped));
        effects.sort_by_key(|effect| effect.var);
        effects
    }

    fn touches(&self, operator: &Operator) -> bool {
        let mut touches = operator.effects.iter().any(|effect| match effect.update {
            Update::Set(value) => self.changes(effect.var, value),
            _ => true,
        });
        let mut note = |test: Test| {
            touches |= match test {
                Test::Range { var, low, .. } => self.changes(var, low),
                Test::Below { .. } => true,
            }
        };
        operator
            .effects
            .iter()
            .map(|effect| &effect.condition)
            .chain([&operator.needs])
            .for_each(|formula| formula.each_test(&mut note));
        touches
    }

    fn changes(&self, var: Var, value: i32) -> bool {
        self.variable(var) != var || self.value(var, value) != value
    }

    fn shape(&self, task: &Task, operator: usize) -> Shape {
        let operator = &task.operators[operator];
        (self.formula(&operator.needs), self.effects(&operator.effects), operator.cost)
    }
}

/// Returns each entity that a variable's meaning names, with a number for the part that it has there.
fn mentions(meaning: &Meaning) -> Vec<(EntityId, u64)> {
    let of_atom = |atom: &Atom| {
        Vec::from_iter(
            (0..).zip(&atom.entities).map(|(slot, &entity)| (entity, u64::from(atom.relation.0) << 16 | slot)),
        )
    };
    match meaning {
        Meaning::Value(atom) => of_atom(atom),
        Meaning::OneOf(atoms) => atoms.iter().flat_map(of_atom).collect(),
        Meaning::Place(what, places) => {
            let others = places.iter().filter_map(|place| match *place {
                Place::Room(entity) | Place::HeldBy(entity) => Some((entity, u64::MAX - 1)),
                Place::OffStage => None,
            });
            others.chain([(*what, u64::MAX)]).collect()
        }
    }
}

impl<'t> Prover<'t> {
    fn new(task: &'t Task) -> Self {
        let (mut facts, mut places, mut variables_of) =
            (FxHashMap::default(), FxHashMap::default(), BTreeMap::<_, Vec<_>>::new());
        for (var, variable) in task.variables.iter().enumerate() {
            match &variable.meaning {
                Meaning::Value(atom) => facts.extend([(atom, (var, None))]),
                Meaning::OneOf(atoms) => facts.extend(atoms.iter().zip((0..).map(|value| (var, Some(value))))),
                Meaning::Place(what, _) => places.extend([(*what, var)]),
            }
            for (entity, _) in mentions(&variable.meaning) {
                let own = variables_of.entry(entity).or_default();
                own.extend((own.last() != Some(&var)).then_some(var));
            }
        }
        let (mut uses, mut steps_of) = (Vec::new(), FxHashMap::<_, Vec<_>>::default());
        for (number, operator) in (0..).zip(&task.operators) {
            let rooms = if let Step::Walk { from, to, .. } = operator.step { vec![from, to] } else { Vec::new() };
            operator
                .step
                .binding()
                .iter()
                .chain(&rooms)
                .for_each(|&entity| steps_of.entry(entity).or_default().push(number));
            let mut note = |var: Var| uses.push((var, number));
            operator.needs.each_variable(&mut note);
            for effect in &operator.effects {
                effect.each_input(&mut note);
                note(effect.var);
            }
        }
        let (effort, operators_of) = (uses.len(), Lists::grouped(task.variables.len(), uses.into_iter()));
        Self { task, facts, places, variables_of, steps_of, operators_of, effort }
    }

    /// Returns groups of entities that are named in the same ways, by variables and by steps.
    fn lookalikes(&self) -> Vec<Vec<EntityId>> {
        let mut digests = BTreeMap::<EntityId, u64>::new();
        let of_variables = self.task.variables.iter().flat_map(|variable| mentions(&variable.meaning));
        let of_steps =
            self.task.operators.iter().flat_map(|operator| operator.step.binding().iter().copied().zip(1 << 60..));
        for (entity, part) in of_variables.chain(of_steps) {
            let digest = digests.entry(entity).or_default();
            *digest = digest.wrapping_add(FxBuildHasher.hash_one((part, part)));
        }
        let mut groups = BTreeMap::<u64, Vec<EntityId>>::new();
        self.variables_of.keys().for_each(|entity| groups.entry(digests[entity]).or_default().push(*entity));
        groups.into_values().collect()
    }

    fn swap(&mut self, one: EntityId, other: EntityId) -> Option<Swap> {
        let (task, mut swap, unchanged) = (self.task, Swap::default(), Swap::default());
        let partner = |entity: EntityId| {
            if entity == one {
                other
            } else if entity == other {
                one
            } else {
                entity
            }
        };
        for &var in [one, other].iter().flat_map(|entity| &self.variables_of[entity]) {
            self.effort += 4 * task.variables[var].size().min(1 << 10);
            let (image, values) = self.image(var, &partner)?;
            let ranges = [var, image].map(|var| (task.variables[var].low, task.variables[var].high));
            (ranges[0] == ranges[1]).then_some(())?;
            let values = values.filter(|values| (0..).zip(values).any(|(old, new)| old != *new));
            swap.0.extend((image != var || values.is_some()).then_some((var, (image, values))));
        }
        self.effort += 16 * task.goal.conjuncts().len();
        let is_kept = |formula: &Formula| swap.formula(formula) == unchanged.formula(formula);
        let is_mutual = swap.0.iter().all(|(&var, (image, _))| swap.variable(*image) == var);
        (!swap.0.is_empty() && is_mutual && is_kept(&task.goal) && is_kept(&task.fail)).then_some(())?;
        (swap.effects(&task.clock) == unchanged.effects(&task.clock)).then_some(())?;
        let reasons = FxHashMap::from_iter(task.axioms.iter().map(|axiom| (axiom.var, &axiom.when)));
        self.effort += 64 * reasons.len();
        let has_image = |(&var, when): (&Var, &&Formula)| {
            reasons.get(&swap.variable(var)).is_some_and(|image| swap.formula(when) == unchanged.formula(image))
        };
        reasons.iter().all(has_image).then_some(())?;
        // The steps that name one of the two come first, as a wrong guess mostly fails there.
        let [own, theirs] = [one, other].map(|entity| self.steps_of.get(&entity).map_or(&[][..], Vec::as_slice));
        let (mut proved, mut partners) = (FxHashSet::default(), FxHashMap::default());
        let mut candidates = theirs.iter().chain(own).copied();
        for &operator in own.iter().chain(theirs).chain(swap.0.keys().flat_map(|&var| &self.operators_of[var])) {
            self.effort += 4;
            if !proved.insert(operator) || !swap.touches(&task.operators[operator as usize]) {
                continue;
            }
            let image = swap.shape(task, operator as usize);
            let digest = FxBuildHasher.hash_one(&image);
            let mut candidate = Some(operator);
            while !partners.contains_key(&digest) {
                let candidate = candidate.take().or_else(|| candidates.next())?;
                partners.insert(FxBuildHasher.hash_one(unchanged.shape(task, candidate as usize)), candidate);
                self.effort += EFFORT_A_SHAPE;
            }
            self.effort += 2 * EFFORT_A_SHAPE;
            (image == unchanged.shape(task, partners[&digest] as usize)).then_some(())?;
            // A swap is its own inverse, so the image needs no proof.
            proved.insert(partners[&digest]);
        }
        Some(swap)
    }

    /// Returns the variable that `var` becomes, and what becomes of its values. A fact that has no image stays as it
    /// is.
    fn image(&self, var: Var, partner: &impl Fn(EntityId) -> EntityId) -> Option<(Var, Option<Vec<i32>>)> {
        let of_atom = |atom: &Atom| {
            let image =
                Atom { relation: atom.relation, entities: atom.entities.iter().copied().map(partner).collect() };
            self.facts.get(&image).copied().unwrap_or(self.facts[atom])
        };
        match &self.task.variables[var].meaning {
            Meaning::Value(atom) => {
                Some(of_atom(atom)).filter(|(_, value)| value.is_none()).map(|(image, _)| (image, None))
            }
            Meaning::OneOf(atoms) => {
                let image = of_atom(&atoms[0]).0;
                let values = atoms.iter().map(of_atom).map(|(other, value)| value.filter(|_| other == image));
                let is_as_long = matches!(&self.task.variables[image].meaning, Meaning::OneOf(others) if others.len() == atoms.len());
                Some((image, Some(values.chain([is_as_long.then_some(atoms.len() as i32)]).collect::<Option<_>>()?)))
            }
            Meaning::Place(what, places) => {
                let image = *self.places.get(&partner(*what))?;
                let Meaning::Place(_, others) = &self.task.variables[image].meaning else { return None };
                let value = |place: &Place| {
                    let wanted = match *place {
                        Place::Room(room) => Place::Room(partner(room)),
                        Place::HeldBy(holder) => Place::HeldBy(partner(holder)),
                        Place::OffStage => Place::OffStage,
                    };
                    Some(others.iter().position(|other| *other == wanted)? as i32)
                };
                Some((image, Some(places.iter().map(value).collect::<Option<_>>()?)))
            }
        }
    }
}

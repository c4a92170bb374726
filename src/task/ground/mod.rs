//! Binds every parameter of the rules, folding away what never changes.

mod bindings;
mod conditions;
mod effects;

use rustc_hash::FxHashMap;

use super::statics::Statics;
use super::{Formula, Meaning, Operator, Reaction, Task, Update, Var, Variable};
use crate::diagnostic::{Diagnostic, Span};
use crate::name::EntityId;
use crate::rules::{Key, Place, Rules, Step};
use effects::Effects;

/// How many bindings, and tests and effects within them, grounding may try in all.
const MAX_WORK: u64 = 20_000_000;
/// How many steps and reactions it may keep.
const MAX_KEPT: usize = 500_000;

struct Grounder<'r> {
    rules: &'r Rules,
    statics: Statics,
    /// The starting state: places by entity, and the values that were set.
    places: Vec<Place>,
    values: FxHashMap<Key, i32>,
    place_variables: Vec<Option<Var>>,
    place_values: FxHashMap<(Var, Place), i32>,
    value_variables: FxHashMap<Key, Var>,
    binding: Vec<EntityId>,
    work: u64,
    task: Task,
}

/// The task of `rules`. No reaction has fired in its start yet.
pub(crate) fn ground(rules: &Rules) -> Result<Task, Diagnostic> {
    let mut grounder = Grounder {
        rules,
        statics: Statics::frozen(rules),
        places: rules.entities.iter().map(|entity| entity.start).collect(),
        values: FxHashMap::default(),
        place_variables: vec![None; rules.entities.len()],
        place_values: FxHashMap::default(),
        value_variables: FxHashMap::default(),
        binding: Vec::new(),
        work: 0,
        task: Task::default(),
    };
    grounder.apply_facts();
    grounder.task.clock = grounder.effects(&rules.every_step, Effects::default());
    grounder.task.goal = grounder.condition(&rules.goal);
    grounder.task.fail = Formula::any(rules.fail.iter().map(|ending| grounder.condition(ending)));
    grounder.check_size("`facts`, `every-step`, `goal` or `fail`", None)?;
    grounder.walks();
    grounder.check_size("a door", None)?;
    grounder.actions()?;
    grounder.reactions()?;
    let mut task = grounder.task;
    let is_walk = |operator: &Operator| matches!(operator.step, Step::Walk { .. });
    task.operators.sort_by(|a, b| (is_walk(a), &a.text).cmp(&(is_walk(b), &b.text)));
    Ok(task)
}

impl Grounder<'_> {
    /// While all is frozen every condition folds to a constant, so the facts come out as plain writes.
    fn apply_facts(&mut self) {
        let facts = self.effects(&self.rules.facts, Effects::default());
        let Task { variables, mut start, .. } = std::mem::take(&mut self.task);
        for effect in facts {
            let Variable { low, high, .. } = variables[effect.var];
            start[effect.var] = match effect.update {
                Update::Set(value) => value,
                Update::Add(amount) => (i64::from(start[effect.var]) + amount).clamp(low.into(), high.into()) as i32,
                Update::Copy(_) | Update::AddTimes(..) => unreachable!("a frozen number is a constant"),
            };
        }
        for (variable, value) in variables.into_iter().zip(start) {
            match variable.meaning {
                Meaning::Place(entity, places) => self.places[entity.index()] = places[value as usize],
                Meaning::Value(key) => drop(self.values.insert(key, value)),
            }
        }
        self.place_variables.fill(None);
        self.place_values.clear();
        self.value_variables.clear();
        self.statics = Statics::of(self.rules);
        for (rooms, place) in self.statics.rooms.iter_mut().zip(&self.places) {
            if let Place::Room(room) = place {
                rooms.insert(*room);
            }
        }
    }

    fn walks(&mut self) {
        let rules = self.rules;
        for (index, door) in rules.doors.iter().enumerate() {
            for (from, to) in door.directions() {
                for &walker in &rules.heroes {
                    self.binding = vec![walker];
                    let here = self.is_at(walker, Place::Room(from));
                    let needs = Formula::all([
                        here,
                        self.condition(&door.needs),
                        self.condition(&rules.room_needs[to.index()]),
                    ]);
                    let mut walk = Effects::default();
                    walk.rest.push(self.moving(Formula::default(), walker, Place::Room(to)));
                    let effects = self.effects(&door.effects, walk);
                    self.keep(Step::Walk { door: index, walker, from, to }, needs, effects);
                }
            }
        }
        self.binding.clear();
    }

    fn actions(&mut self) -> Result<(), Diagnostic> {
        let rules = self.rules;
        for (index, action) in rules.actions.iter().enumerate() {
            let mut parameters = action.parameters.clone();
            if let Some(actor) = parameters.first_mut() {
                actor.domain.members.retain(|&id| rules.acts_for_player(id));
            }
            self.each_binding(&parameters, &action.needs, &mut |grounder, needs| {
                let effects = grounder.effects(&action.effects, Effects::default());
                grounder.keep(Step::Act { action: index, binding: grounder.binding.clone() }, needs, effects);
            });
            self.check_size(&format!("the action `{}`", action.name), Some(&action.span))?;
        }
        Ok(())
    }

    fn reactions(&mut self) -> Result<(), Diagnostic> {
        for (rule, reaction) in self.rules.reactions.iter().enumerate() {
            self.each_binding(&reaction.parameters, &reaction.when, &mut |grounder, when| {
                let effects = grounder.effects(&reaction.effects, Effects::default());
                grounder.task.reactions.push(Reaction { rule, when, effects });
            });
            self.check_size(&format!("the reaction `{}`", reaction.name), Some(&reaction.span))?;
        }
        Ok(())
    }

    fn keep(&mut self, step: Step, needs: Formula, effects: Vec<super::Effect>) {
        if !needs.is(false) {
            let (text, cost, is_move) = (step.text(self.rules).into(), step.cost(self.rules), step.is_move(self.rules));
            self.task.operators.push(Operator { step, text, cost, is_move, needs, effects });
        }
    }

    fn is_too_big(&self) -> bool {
        self.work > MAX_WORK || self.task.operators.len() + self.task.reactions.len() > MAX_KEPT
    }

    fn check_size(&self, culprit: &str, span: Option<&Span>) -> Result<(), Diagnostic> {
        if !self.is_too_big() {
            return Ok(());
        }
        let message = format!(
            "{culprit} can be bound in too many ways: a level may have {MAX_KEPT} steps, from {MAX_WORK} tries"
        );
        let error = Diagnostic::error(message).hint("give it fewer parameters or narrower kinds, or split it in two");
        Err(span.into_iter().fold(error, Diagnostic::at))
    }

    fn add_variable(&mut self, meaning: Meaning, (low, high): (i32, i32), start: i32) -> Var {
        let is_record = matches!(&meaning, Meaning::Value(key) if self.rules.relation(key.relation).is_record);
        self.task.variables.push(Variable { meaning, low, high, is_record });
        self.task.start.push(start);
        self.task.start.len() - 1
    }

    /// The variable for where `entity` is, and the value that stands for `place`.
    fn place_variable(&mut self, entity: EntityId, place: Place) -> (Var, i32) {
        let var = self.place_variables[entity.index()].unwrap_or_else(|| {
            let start = self.places[entity.index()];
            let var = self.add_variable(Meaning::Place(entity, vec![start]), (0, 0), 0);
            self.place_variables[entity.index()] = Some(var);
            self.place_values.insert((var, start), 0);
            var
        });
        let variable = &mut self.task.variables[var];
        let value = self.place_values.entry((var, place)).or_insert_with(|| {
            if let Meaning::Place(_, places) = &mut variable.meaning {
                places.push(place);
            }
            variable.high += 1;
            variable.high
        });
        (var, *value)
    }

    fn value_variable(&mut self, key: Key) -> Var {
        self.value_variables.get(&key).copied().unwrap_or_else(|| {
            let var = self.add_variable(Meaning::Value(key.clone()), self.range(&key), self.starting_value(&key));
            self.value_variables.insert(key, var);
            var
        })
    }

    fn range(&self, key: &Key) -> (i32, i32) {
        self.rules.relation(key.relation).range.unwrap_or((0, 1))
    }

    fn starting_value(&self, key: &Key) -> i32 {
        let (low, high) = self.range(key);
        self.values.get(key).copied().unwrap_or(0.clamp(low, high))
    }
}

//! Binds every parameter of the rules, folding away what never changes.

mod bindings;
mod conditions;
mod effects;
mod joins;
mod reach;

use rustc_hash::FxHashMap;

use super::statics::Statics;
use super::{Axiom, Formula, Meaning, Operator, Reaction, Task, Update, Var, Variable};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::base::name::EntityId;
use crate::level::rules::{Atom, Phrase, Place, RelationId, Rule, Rules, Scale, Step};
use bindings::Enumeration;
use effects::Effects;

/// Grounding may try so many bindings in all, with the tests and effects within them.
const MAX_WORK: u64 = 20_000_000;
/// Grounding may keep so many steps and reactions.
const MAX_KEPT: usize = 500_000;
/// These are the same two limits for planning benchmarks, which are made to be big.
const MAX_FOR_BENCHMARKS: (u64, usize) = (400_000_000, 2_000_000);
const SMALL_WORK: u64 = 1_000_000;

struct Grounder<'r> {
    rules: &'r Rules,
    statics: Statics,
    /// These two are the starting state: the place of each entity, and the values that were set.
    places: Vec<Place>,
    values: FxHashMap<Atom, i32>,
    place_variables: Vec<Option<Var>>,
    place_values: FxHashMap<(Var, Place), i32>,
    value_variables: FxHashMap<Atom, Var>,
    binding: Vec<EntityId>,
    /// This is the last atom that was looked up. It is kept to spare allocations.
    atom: Atom,
    work: u64,
    /// These are the most work, and the most steps and reactions.
    limits: (u64, usize),
    task: Task,
    /// Each reaction comes with its binding.
    reactions: Vec<(Vec<EntityId>, Reaction)>,
}

/// Returns the task of `rules`. No reaction has fired in its start yet.
pub(crate) fn ground(rules: &Rules) -> Result<Task, Diagnostic> {
    Grounder::new(rules, (MAX_WORK, MAX_KEPT)).run(Grounder::every_rule)
}

/// Works as [`ground`] does, unless that takes much work.
pub(crate) fn ground_if_small(rules: &Rules) -> Option<Task> {
    Grounder::new(rules, (SMALL_WORK, MAX_KEPT)).run(Grounder::every_rule).ok()
}

/// Works as [`ground`] does, but leaves out many of the steps and reactions that play from the start can never come to.
pub(crate) fn ground_reachable(rules: &Rules) -> Result<Task, Diagnostic> {
    let limits = match rules.scale {
        Scale::Designed => (MAX_WORK, MAX_KEPT),
        Scale::Benchmark => MAX_FOR_BENCHMARKS,
    };
    Grounder::new(rules, limits).run(Grounder::reachable_rules)
}

impl<'r> Grounder<'r> {
    fn new(rules: &'r Rules, limits: (u64, usize)) -> Self {
        Self {
            rules,
            statics: Statics::frozen(rules),
            places: rules.entities.iter().map(|entity| entity.start).collect(),
            values: FxHashMap::default(),
            place_variables: vec![None; rules.entities.len()],
            place_values: FxHashMap::default(),
            value_variables: FxHashMap::default(),
            binding: Vec::new(),
            atom: Atom { relation: RelationId(0), entities: Vec::new() },
            work: 0,
            limits,
            task: Task::default(),
            reactions: Vec::new(),
        }
    }

    fn run(mut self, bind_rules: fn(&mut Self) -> Result<(), Diagnostic>) -> Result<Task, Diagnostic> {
        let rules = self.rules;
        self.apply_facts();
        self.task.clock = self.effects(&rules.every_step, Effects::default());
        self.task.goal = self.condition(&rules.goal);
        self.task.fail = Formula::any(rules.fail.iter().map(|ending| self.condition(ending)));
        self.check_size(rules.notation.global_sections(), None)?;
        self.walks();
        self.check_size("a door", None)?;
        bind_rules(&mut self)?;
        self.axioms()?;
        let Self { mut task, mut reactions, .. } = self;
        reactions.sort_by(|a, b| (a.1.rule, &a.0).cmp(&(b.1.rule, &b.0)));
        task.reactions = reactions.into_iter().map(|(_, reaction)| reaction).collect();
        let is_walk = |operator: &Operator| matches!(operator.step, Step::Walk { .. });
        task.operators.sort_unstable_by(|a, b| (is_walk(a), &a.text, &a.step).cmp(&(is_walk(b), &b.text, &b.step)));
        Ok(task)
    }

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
                Meaning::Value(atom) => drop(self.values.insert(atom, value)),
                Meaning::OneOf(_) => unreachable!("only the translation to finite domains makes these"),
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

    /// Returns the actions and reactions, each ready to be bound.
    fn enumerations(&self) -> Vec<(Rule, Enumeration<'r>)> {
        let rules = self.rules;
        let enumeration = |rule: Rule| {
            let mut parameters = rules.parameters_of(rule).to_vec();
            if let (Rule::Action(_), Some(actor)) = (rule, parameters.first_mut()) {
                actor.domain.members.retain(|&id| rules.acts_for_player(id));
            }
            (rule, Enumeration::new(parameters.into(), rules.needs_of(rule), 0))
        };
        rules.all().filter(|rule| !matches!(rule, Rule::Door(_))).map(enumeration).collect()
    }

    fn every_rule(&mut self) -> Result<(), Diagnostic> {
        self.enumerations().iter_mut().try_for_each(|(rule, enumeration)| self.bind(*rule, enumeration))
    }

    /// Keeps an action or reaction under each binding that `enumeration` allows.
    fn bind(&mut self, rule: Rule, enumeration: &mut Enumeration) -> Result<(), Diagnostic> {
        let rules = self.rules;
        self.extend_binding(enumeration, &mut |grounder, needs| {
            let (effects, binding) =
                (grounder.effects(rules.effects_of(rule), Effects::default()), grounder.binding.clone());
            match rule {
                Rule::Reaction(rule) => grounder.reactions.push((binding, Reaction { rule, when: needs, effects })),
                Rule::Action(action) | Rule::Door(action) => {
                    grounder.keep(Step::Act { action, binding }, needs, effects)
                }
            }
        });
        self.check_size_after(rule)
    }

    /// Defines each derived variable that something reads.
    fn axioms(&mut self) -> Result<(), Diagnostic> {
        let (rules, mut var) = (self.rules, 0);
        while let Some(variable) = self.task.variables.get(var) {
            if let Meaning::Value(atom) = &variable.meaning
                && let Some(stratum) = rules.relation(atom.relation).stratum
            {
                let (name, ways) = (&rules.relation(atom.relation).name, Vec::from_iter(rules.derivations_of(atom)));
                let span = ways.first().and_then(|(when, _)| when.span());
                let when = Formula::any(ways.into_iter().map(|(when, binding)| {
                    self.binding = binding;
                    self.condition(when)
                }));
                self.task.axioms.push(Axiom { var, when, stratum });
                self.check_size(&format!("the derived predicate `{name}`"), span)?;
            }
            var += 1;
        }
        // What is asked for later is mostly a reason for what came before.
        self.task.axioms.sort_by_key(|axiom| (axiom.stratum, std::cmp::Reverse(axiom.var)));
        Ok(())
    }

    fn keep(&mut self, step: Step, needs: Formula, effects: Vec<super::Effect>) {
        if !needs.is(false) {
            let (text, cost, is_move) = (step.text(self.rules).into(), step.cost(self.rules), step.is_move(self.rules));
            self.task.operators.push(Operator { step, text, cost, is_move, needs, effects });
        }
    }

    fn is_too_big(&self) -> bool {
        self.work > self.limits.0 || self.task.operators.len() + self.reactions.len() > self.limits.1
    }

    fn check_size_after(&self, rule: Rule) -> Result<(), Diagnostic> {
        if !self.is_too_big() {
            return Ok(());
        }
        let sort = if matches!(rule, Rule::Action(_)) { "the action " } else { "" };
        self.check_size(&format!("{sort}{}", self.rules.title_of(rule)), Some(self.rules.span_of(rule)))
    }

    fn check_size(&self, culprit: &str, span: Option<&Span>) -> Result<(), Diagnostic> {
        if !self.is_too_big() {
            return Ok(());
        }
        let (tries, steps) = self.limits;
        let message =
            format!("{culprit} can be bound in too many ways: a level may have {steps} steps, from {tries} tries");
        let error =
            Diagnostic::too_large(message).hint("give it fewer parameters or narrower kinds, or split it in two");
        Err(span.into_iter().fold(error, Diagnostic::at))
    }

    fn add_variable(&mut self, meaning: Meaning, (low, high): (i32, i32), start: i32) -> Var {
        let is_record = matches!(&meaning, Meaning::Value(atom) if self.rules.relation(atom.relation).is_record);
        self.task.variables.push(Variable { meaning, low, high, is_record });
        self.task.start.push(start);
        self.task.start.len() - 1
    }

    /// Returns the variable for where `entity` is, and the value that stands for `place`.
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

    /// Sets `self.atom` to `phrase`, as it is bound.
    fn look_up(&mut self, phrase: &Phrase) {
        self.atom.relation = phrase.relation;
        self.atom.entities.clear();
        self.atom.entities.extend(phrase.terms.iter().map(|term| term.resolve(&self.binding)));
    }

    fn value_variable(&mut self, phrase: &Phrase) -> Var {
        self.look_up(phrase);
        self.value_variables.get(&self.atom).copied().unwrap_or_else(|| {
            let atom = self.atom.clone();
            let var = self.add_variable(Meaning::Value(atom.clone()), self.range(&atom), self.starting_value(&atom));
            self.value_variables.insert(atom, var);
            var
        })
    }

    fn range(&self, atom: &Atom) -> (i32, i32) {
        self.rules.relation(atom.relation).range.unwrap_or((0, 1))
    }

    fn starting_value(&self, atom: &Atom) -> i32 {
        let (low, high) = self.range(atom);
        self.values.get(atom).copied().unwrap_or(0.clamp(low, high))
    }
}

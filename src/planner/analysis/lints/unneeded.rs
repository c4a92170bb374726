//! Finds the things that the plans of all solutions can do without.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Amount, Condition, Effect, Fact, Outcome, Parameter, Rule, Rules, Step, Term, Visitor};
use crate::planner::analysis::portfolio::optional;
use crate::planner::analysis::{Problem, Solution};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::Meaning;

const EFFORT: u64 = 1 << 27;
/// The interpreter may look at every entity in each step.
const EFFORT_TO_REPLAY_A_STEP_FOR_AN_ENTITY: usize = 4;

/// The entities that some rules mention.
#[derive(Default)]
struct Mentions {
    named: BTreeSet<EntityId>,
    /// A parameter of the rules may stand for these entities.
    ranged_over: BTreeSet<EntityId>,
}

/// A thing that a plan or one of its rules names is needed. One that only a parameter may stand for, as in `each`, is
/// taken out of the level, and the plans are played again.
pub(super) fn unneeded_things(
    problem: &Problem,
    solutions: &[Solution],
    budget: &Budget,
) -> Result<Vec<EntityId>, Halt> {
    let (rules, mut all) = (problem.rules, Mentions::default());
    for reaction in &rules.reactions {
        all.parameters(&reaction.parameters);
        all.condition(&reaction.when);
        all.effects(&reaction.effects);
    }
    rules.fail.iter().for_each(|ending| all.condition(ending));
    // What never moves, and may set off a reaction or a game over, is there to be avoided.
    let places = problem.whole.variables.iter().filter(|variable| matches!(variable.meaning, Meaning::Place(..)));
    let movable = FxHashSet::from_iter(places.map(|variable| variable.meaning.subject()));
    all.named.extend(all.ranged_over.iter().filter(|thing| !movable.contains(thing)));
    let steps: FxHashSet<&Step> = solutions.iter().flat_map(|solution| &solution.plan.steps).collect();
    all.named.extend(steps.iter().flat_map(|step| step.binding()));
    steps.iter().flat_map(|step| step.needs(rules)).for_each(|need| all.condition(need));
    let used: BTreeSet<Rule> = steps.iter().map(|step| step.rule()).collect();
    used.into_iter().for_each(|rule| all.effects(rules.effects_of(rule)));
    all.effects(&rules.every_step);
    all.condition(&rules.goal);
    rules.derivations.iter().for_each(|derivation| all.condition(&derivation.when));
    rules.facts.iter().for_each(|fact| all.sources_of(fact));

    let things = (0..).map(EntityId).zip(&rules.entities).filter(|(_, entity)| entity.sort == Sort::Thing);
    let things = things.map(|(id, _)| id).filter(|id| !all.named.contains(id));
    let (doubtful, mut unneeded): (Vec<_>, Vec<_>) = things.partition(|id| all.ranged_over.contains(id));
    let mut dropped = Vec::new();
    optional(budget, EFFORT, || {
        for thing in doubtful {
            // Of two things that can stand in for each other, one has to stay.
            let together = [&dropped[..], &[thing]].concat();
            if all_win_without(rules, &together, solutions, budget)?
                && (dropped.is_empty() || all_win_without(rules, &[thing], solutions, budget)?)
            {
                dropped = together;
            }
        }
        Ok(())
    })?;
    unneeded.extend(dropped);
    unneeded.sort_unstable();
    Ok(unneeded)
}

/// No rule of the plans names `things`, so they are out of the level once no parameter stands for them.
fn all_win_without(rules: &Rules, things: &[EntityId], solutions: &[Solution], budget: &Budget) -> Result<bool, Halt> {
    let step_effort = EFFORT_TO_REPLAY_A_STEP_FOR_AN_ENTITY * rules.entities.len();
    budget.spend(64 * step_effort)?;
    let (mut rules, absent) = (rules.clone(), Absent(things));
    for rule in rules.all() {
        let (needs, effects) = rules.parts_mut(rule);
        absent.condition(needs);
        absent.effects(effects);
    }
    rules.reactions.iter_mut().for_each(|reaction| absent.parameters(&mut reaction.parameters));
    let derived = rules.derivations.iter_mut().map(|derivation| &mut derivation.when);
    let conditions = derived.chain(&mut rules.room_needs).chain(&mut rules.fail).chain([&mut rules.goal]);
    conditions.for_each(|condition| absent.condition(condition));
    absent.effects(&mut rules.every_step);
    absent.effects(&mut rules.facts);
    let Ok(start) = rules.settled_start() else { return Ok(false) };
    for Solution { plan, .. } in solutions {
        budget.spend(step_effort * plan.steps.len())?;
        if rules.replay(&start, &plan.steps) != Ok(Outcome::Won) {
            return Ok(false);
        }
    }
    Ok(true)
}

impl Mentions {
    fn terms(&mut self, terms: impl IntoIterator<Item = Term>) {
        let named = |term| if let Term::Entity(entity) = term { Some(entity) } else { None };
        self.named.extend(terms.into_iter().filter_map(named));
    }

    fn parameters(&mut self, parameters: &[Parameter]) {
        self.ranged_over.extend(parameters.iter().flat_map(|one| &one.domain.members));
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Test(test) => self.terms(test.value.terms()),
            Condition::Not(inner) => self.condition(inner),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().for_each(|part| self.condition(part)),
            Condition::Exists(parameters, inner) => {
                self.parameters(parameters);
                self.condition(inner);
            }
        }
    }

    fn effects(&mut self, effects: &[Effect]) {
        for effect in effects {
            match effect {
                Effect::Add(fact) | Effect::Remove(fact) => self.terms(fact.terms()),
                Effect::Assign(phrase, ..) => self.terms(phrase.terms.iter().copied()),
                Effect::Each { then, .. } => self.effects(then),
            }
            self.sources_of(effect);
        }
    }

    /// Notes only what the effect reads, as a starting fact about a thing is no use of it.
    fn sources_of(&mut self, effect: &Effect) {
        match effect {
            Effect::Add(Fact::Near { other, .. }) => self.terms([*other]),
            Effect::Assign(_, _, Amount::Number(source)) => self.terms(source.terms.iter().copied()),
            Effect::Each { parameters, condition, then } => {
                self.parameters(parameters);
                self.condition(condition);
                then.iter().for_each(|effect| self.sources_of(effect));
            }
            Effect::Add(_) | Effect::Remove(_) | Effect::Assign(..) => {}
        }
    }
}

/// Takes things out of what parameters may stand for.
struct Absent<'a>(&'a [EntityId]);

impl Visitor for Absent<'_> {
    fn parameter(&self, parameter: &mut Parameter) {
        parameter.domain.members.retain(|member| !self.0.contains(member));
    }
}

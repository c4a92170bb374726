//! "This play relies on that thing", as the manual words it: each rule is played twice, with the thing and without.
//! It shares nothing with the rewriting of rules that answers a question.

use crate::base::diagnostic::Spanned;
use crate::base::name::{EntityId, Sort};
use crate::level::rules::{Amount, Assignment, Atom, Condition, Effect, Fact, RelationId, Rules, State, Step, Test};

/// A plain effect, with its parameters bound and the number that it reads. `None` is a number of what is gone.
struct Deed<'r> {
    effect: &'r Effect,
    binding: Vec<EntityId>,
    amount: Option<i32>,
}

impl Deed<'_> {
    fn is_alike(&self, other: &Self) -> bool {
        std::ptr::eq(self.effect, other.effect) && self.binding == other.binding
    }
}

pub struct Definition<'r> {
    pub rules: &'r Rules,
    pub thing: EntityId,
}

impl<'r> Definition<'r> {
    fn number(&self, state: &State, atom: &Atom, is_gone: bool) -> Option<i32> {
        let value = state.value(self.rules, atom);
        let is_counted = self.rules.counting.as_ref().is_some_and(|counting| {
            let collected = Atom { relation: counting.collected, entities: vec![atom.entities[0], self.thing] };
            counting.numbers.get(&self.thing) == Some(&atom.relation) && state.values.contains_key(&collected)
        });
        match is_gone {
            true if atom.entities.contains(&self.thing) => None,
            true if is_counted => Some(self.rules.relation(atom.relation).clamp(i64::from(value) - 1)),
            _ => Some(value),
        }
    }

    fn amount(&self, state: &State, amount: &Amount, binding: &[EntityId], is_gone: bool) -> Option<i32> {
        match amount {
            Amount::Constant(value) => Some(*value),
            Amount::Number(phrase) => self.number(state, &phrase.atom(binding), is_gone),
        }
    }

    fn is_true(&self, state: &State, fact: &Fact, binding: &[EntityId], is_gone: bool) -> bool {
        let test = Spanned { value: Test::Fact(fact.clone()), span: self.rules.entities[0].span.clone() };
        let holds = |rules: &Rules, state| rules.holds(state, &Condition::Test(test), &mut binding.to_vec());
        match fact {
            Fact::Holds(phrase) if is_gone && self.rules.relation(phrase.relation).stratum.is_some() => {
                let (mut rules, mut rest) = (self.rules.clone(), state.clone());
                rest.values.retain(|atom, _| self.is_bare(atom.relation) || !atom.entities.contains(&self.thing));
                for parameter in rules.derivations.iter_mut().flat_map(|derivation| &mut derivation.parameters) {
                    parameter.domain.members.retain(|&member| member != self.thing);
                }
                holds(&rules, &rest)
            }
            Fact::Holds(phrase) if self.is_bare(phrase.relation) => holds(self.rules, state),
            _ => {
                !(is_gone && fact.terms().iter().any(|term| term.resolve(binding) == self.thing))
                    && holds(self.rules, state)
            }
        }
    }

    fn is_bare(&self, relation: RelationId) -> bool {
        self.rules.relation(relation).is_bare
    }

    fn holds(&self, state: &State, condition: &Condition, binding: &[EntityId], is_gone: bool) -> bool {
        match condition {
            Condition::Test(test) => match &test.value {
                Test::Fact(fact) => self.is_true(state, fact, binding, is_gone),
                Test::Compare(left, comparison, right) => self
                    .number(state, &left.atom(binding), is_gone)
                    .zip(self.amount(state, right, binding, is_gone))
                    .is_some_and(|(left, right)| comparison.holds(left, right)),
                Test::Same(..) | Test::OfKind(..) => self.rules.holds(state, condition, &mut binding.to_vec()),
            },
            Condition::Not(inner) => !self.holds(state, inner, binding, is_gone),
            Condition::All(parts) => parts.iter().all(|part| self.holds(state, part, binding, is_gone)),
            Condition::Any(parts) => parts.iter().any(|part| self.holds(state, part, binding, is_gone)),
            Condition::Exists(parameters, inner) => {
                self.rules
                    .any_binding(parameters, &mut binding.to_vec(), &mut |all| self.holds(state, inner, all, is_gone))
            }
        }
    }

    /// Returns what `effects` do to anything but the thing, other than to count something.
    fn deeds(&self, state: &State, effects: &'r [Effect], binding: &[EntityId], is_gone: bool) -> Vec<Deed<'r>> {
        let collects =
            |one: &Effect| matches!(one, Effect::Add(Fact::Holds(fact)) if self.rules.is_collected(fact.relation));
        let mut deeds = Vec::new();
        for effect in effects.iter().filter(|_| !effects.iter().any(collects)) {
            let (targets, is_done) = match effect {
                Effect::Each { parameters, condition, then } => {
                    self.rules.any_binding(parameters, &mut binding.to_vec(), &mut |all| {
                        if self.holds(state, condition, all, is_gone) {
                            deeds.extend(self.deeds(state, then, all, is_gone));
                        }
                        false
                    });
                    continue;
                }
                Effect::Assign(fact, ..) | Effect::Add(Fact::Holds(fact)) | Effect::Remove(Fact::Holds(fact)) => {
                    (if self.is_bare(fact.relation) { Vec::new() } else { fact.terms.clone() }, true)
                }
                Effect::Add(Fact::Near { what, other }) => {
                    let other = other.resolve(binding);
                    (vec![*what], state.room_of(other).is_some() && !(is_gone && other == self.thing))
                }
                Effect::Add(Fact::In { what, .. } | Fact::Has { what, .. }) => (vec![*what], true),
                Effect::Remove(fact @ (Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. })) => {
                    (vec![*what], self.is_true(state, fact, binding, is_gone))
                }
            };
            if is_done && targets.iter().all(|term| term.resolve(binding) != self.thing) {
                let amount = match effect {
                    Effect::Assign(_, _, amount) => self.amount(state, amount, binding, is_gone),
                    _ => Some(0),
                };
                deeds.push(Deed { effect, binding: binding.to_vec(), amount });
            }
        }
        deeds
    }

    /// Returns what is done with the thing, and what is done without it.
    fn both(&self, state: &State, when: &Condition, then: &'r [Effect], binding: &[EntityId]) -> [Vec<Deed<'r>>; 2] {
        [false, true].map(|is_gone| match self.holds(state, when, binding, is_gone) {
            true => self.deeds(state, then, binding, is_gone),
            false => Vec::new(),
        })
    }

    /// This applies to `every-step`, or to a reaction that fires.
    pub fn changes_effects(&self, state: &State, when: &Condition, then: &'r [Effect], binding: &[EntityId]) -> bool {
        let [with, without] = self.both(state, when, then, binding);
        with.len() != without.len()
            || with.iter().zip(&without).any(|(one, other)| !one.is_alike(other) || one.amount != other.amount)
    }

    pub fn is_named_by(&self, step: &Step) -> bool {
        step.binding().contains(&self.thing)
            || matches!(*step, Step::Walk { door, .. } if self.rules.doors[door].entity == Some(self.thing))
    }

    pub fn matters_to(&self, state: &State, step: &Step) -> bool {
        let (binding, effects) = (step.binding(), self.rules.effects_of(step.rule()));
        !self.only_picks_up(state, effects, binding)
            && (self.is_named_by(step)
                || !step.needs(self.rules).all(|need| self.holds(state, need, binding, true))
                || self.changes_effects(state, &Condition::default(), effects, binding))
    }

    fn only_picks_up(&self, state: &State, effects: &'r [Effect], binding: &[EntityId]) -> bool {
        let is_taker = |holder: EntityId| {
            self.rules.heroes.contains(&holder)
                || binding.first() == Some(&holder) && self.rules.entity(holder).sort == Sort::Character
        };
        let picks_up = |effect: &Effect| {
            matches!(effect, Effect::Add(Fact::Has { holder, what })
                if what.resolve(binding) == self.thing && is_taker(holder.resolve(binding)))
        };
        let is_payment_or_fleeting = |deed: &Deed| match deed.effect {
            Effect::Assign(_, assignment, _) => *assignment == Assignment::Subtract,
            Effect::Remove(fact) => matches!(fact, Fact::Has { .. }),
            Effect::Add(Fact::Has { holder, .. }) => !is_taker(holder.resolve(&deed.binding)),
            Effect::Add(Fact::Holds(fact)) => self.rules.every_step.iter().any(|one| clears(one, fact.relation)),
            _ => false,
        };
        effects.iter().any(picks_up) && self.deeds(state, effects, binding, false).iter().all(is_payment_or_fleeting)
    }

    /// Returns whether it keeps the game from being over, or a reaction from doing something, once the reactions have
    /// finished.
    pub fn holds_something_off(&self, state: &State) -> bool {
        self.rules.fail.iter().any(|ending| self.holds(state, ending, &[], true))
            || self.rules.reactions.iter().any(|reaction| {
                self.rules.any_binding(&reaction.parameters, &mut Vec::new(), &mut |binding| {
                    let [with, without] = self.both(state, &reaction.when, &reaction.effects, binding);
                    without.iter().any(|one| !with.iter().any(|other| one.is_alike(other)))
                })
            })
    }

    pub fn matters_to_goal(&self, state: &State) -> bool {
        !self.holds(state, &self.rules.goal, &[], true)
    }
}

fn clears(effect: &Effect, relation: RelationId) -> bool {
    match effect {
        Effect::Each { condition, then, .. } => {
            condition.tests().is_empty() && then.iter().any(|inner| clears(inner, relation))
        }
        _ => matches!(effect, Effect::Remove(Fact::Holds(fact)) if fact.relation == relation),
    }
}

//! Turns effects, under the current binding, into a flat list of conditional writes.

use super::Grounder;
use super::conditions::Operand;
use crate::base::name::EntityId;
use crate::level::rules::{self, Assignment, Fact, Phrase, Place};
use crate::planner::task::{Effect, Formula, Update};

#[derive(Default)]
pub(super) struct Effects {
    pub removals: Vec<Effect>,
    pub rest: Vec<Effect>,
}

impl Grounder<'_> {
    /// Returns `effects` together with those `gathered` already, in the order in which they apply.
    pub(super) fn effects(&mut self, effects: &[rules::Effect], mut gathered: Effects) -> Vec<Effect> {
        self.gather(effects, &Formula::default(), &mut gathered);
        gathered.removals.into_iter().chain(gathered.rest).filter(|effect| !effect.condition.is(false)).collect()
    }

    fn gather(&mut self, effects: &[rules::Effect], condition: &Formula, into: &mut Effects) {
        for effect in effects {
            self.work += 1;
            match effect {
                rules::Effect::Add(fact) => self.add(fact, condition, into),
                rules::Effect::Remove(Fact::Holds(phrase)) => {
                    into.removals.push(self.assigning(condition, phrase, Assignment::Set, Operand::Constant(0)));
                }
                rules::Effect::Remove(
                    fact @ (Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. }),
                ) => {
                    let condition = Formula::all([condition.clone(), self.fact(fact)]);
                    into.removals.push(self.moving(condition, what.resolve(&self.binding), Place::OffStage));
                }
                rules::Effect::Assign(phrase, assignment, amount) => {
                    let amount = self.amount(amount);
                    into.rest.push(self.assigning(condition, phrase, *assignment, amount));
                }
                rules::Effect::Each { parameters, condition: inner, then } => {
                    self.each_binding(parameters, inner, &mut |grounder, inner| {
                        grounder.gather(then, &Formula::all([condition.clone(), inner]), into);
                    });
                }
            }
        }
    }

    fn add(&mut self, fact: &Fact, condition: &Formula, into: &mut Effects) {
        let binding = &self.binding;
        match fact {
            Fact::In { what, room } => {
                let (what, place) = (what.resolve(binding), Place::Room(room.resolve(binding)));
                into.rest.push(self.moving(condition.clone(), what, place));
            }
            Fact::Has { holder, what } => {
                let (what, place) = (what.resolve(binding), Place::HeldBy(holder.resolve(binding)));
                into.rest.push(self.moving(condition.clone(), what, place));
            }
            Fact::Near { what, other } => {
                let (what, other) = (what.resolve(binding), other.resolve(binding));
                for room in self.rooms_of(other) {
                    let condition = Formula::all([condition.clone(), self.is_at(other, room)]);
                    into.rest.push(self.moving(condition, what, room));
                }
            }
            Fact::Holds(phrase) => {
                into.rest.push(self.assigning(condition, phrase, Assignment::Set, Operand::Constant(1)));
            }
        }
    }

    pub(super) fn moving(&mut self, condition: Formula, what: EntityId, place: Place) -> Effect {
        let (var, value) = self.place_variable(what, place);
        Effect { condition, var, update: Update::Set(value) }
    }

    fn assigning(&mut self, condition: &Formula, phrase: &Phrase, assignment: Assignment, amount: Operand) -> Effect {
        let var = self.value_variable(phrase);
        let variable = &self.task.variables[var];
        let sign = if assignment == Assignment::Subtract { -1 } else { 1 };
        let update = match (assignment, amount) {
            (Assignment::Set, Operand::Constant(value)) => Update::Set(value.clamp(variable.low, variable.high)),
            (Assignment::Set, Operand::Variable(source)) => Update::Copy(source),
            (_, Operand::Constant(value)) => Update::Add(sign * i64::from(value)),
            (_, Operand::Variable(source)) => Update::AddTimes(source, sign),
        };
        Effect { condition: condition.clone(), var, update }
    }
}

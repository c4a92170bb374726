//! Turns a condition, under the current binding, into a formula.

use super::Grounder;
use crate::base::name::EntityId;
use crate::level::rules::{self, Amount, Comparison, Condition, Fact, Phrase, Place};
use crate::planner::task::{Formula, Test, Var};

/// A number as grounding knows it.
#[derive(Clone, Copy)]
pub(super) enum Operand {
    Constant(i32),
    Variable(Var),
}

impl Grounder<'_> {
    pub(super) fn condition(&mut self, condition: &Condition) -> Formula {
        self.work += 1;
        match condition {
            Condition::Test(test) => self.test(&test.value),
            Condition::Not(inner) => self.condition(inner).negated(),
            Condition::All(parts) => Formula::all(parts.iter().map(|part| self.condition(part))),
            Condition::Any(parts) => Formula::any(parts.iter().map(|part| self.condition(part))),
            Condition::Exists(parameters, inner) => {
                let mut ways = Vec::new();
                self.each_binding(parameters, inner, &mut |_, way| ways.push(way));
                Formula::any(ways)
            }
        }
    }

    fn test(&mut self, test: &rules::Test) -> Formula {
        match test {
            rules::Test::Fact(fact) => self.fact(fact),
            rules::Test::Same(a, b) => Formula::constant(a.resolve(&self.binding) == b.resolve(&self.binding)),
            rules::Test::OfKind(term, members) => Formula::constant(members.contains(&term.resolve(&self.binding))),
            rules::Test::Compare(number, comparison, amount) => {
                let (left, right) = (self.number(number), self.amount(amount));
                match comparison {
                    Comparison::AtMost => at_most(left, right),
                    Comparison::AtLeast => at_most(right, left),
                    Comparison::Less => at_most(right, left).negated(),
                    Comparison::Greater => at_most(left, right).negated(),
                    Comparison::Equal => equal(left, right),
                    Comparison::NotEqual => equal(left, right).negated(),
                }
            }
        }
    }

    pub(super) fn fact(&mut self, fact: &Fact) -> Formula {
        let binding = &self.binding;
        match fact {
            Fact::In { what, room } => self.is_at(what.resolve(binding), Place::Room(room.resolve(binding))),
            Fact::Has { holder, what } => self.is_at(what.resolve(binding), Place::HeldBy(holder.resolve(binding))),
            Fact::Near { what, other } => self.near(what.resolve(binding), other.resolve(binding)),
            Fact::Holds(phrase) => equal(self.number(phrase), Operand::Constant(1)),
        }
    }

    pub(super) fn is_at(&mut self, entity: EntityId, place: Place) -> Formula {
        if !self.statics.moves[entity.index()] {
            return Formula::constant(self.places[entity.index()] == place);
        }
        if matches!(place, Place::Room(room) if !self.statics.rooms[entity.index()].contains(&room)) {
            return Formula::constant(false);
        }
        let (var, value) = self.place_variable(entity, place);
        Formula::Test(Test::equals(var, value))
    }

    /// Returns every room that `entity` may be in.
    pub(super) fn rooms_of(&mut self, entity: EntityId) -> Vec<Place> {
        self.work += self.statics.rooms[entity.index()].len() as u64;
        match self.places[entity.index()] {
            place @ Place::Room(_) if !self.statics.moves[entity.index()] => vec![place],
            _ => self.statics.rooms[entity.index()].iter().copied().map(Place::Room).collect(),
        }
    }

    fn near(&mut self, a: EntityId, b: EntityId) -> Formula {
        for (mover, other) in [(a, b), (b, a)] {
            if let Some(door) = self.rules.entity(other).door.map(|door| &self.rules.doors[door]) {
                return Formula::any([door.from, door.to].map(|room| self.is_at(mover, Place::Room(room))));
            }
        }
        let rooms = |entity: EntityId| self.statics.rooms[entity.index()].len();
        let rooms = self.rooms_of(if rooms(a) < rooms(b) { a } else { b });
        Formula::any(rooms.into_iter().map(|room| Formula::all([self.is_at(a, room), self.is_at(b, room)])))
    }

    fn number(&mut self, phrase: &Phrase) -> Operand {
        if self.statics.changes[phrase.relation.0 as usize] {
            Operand::Variable(self.value_variable(phrase))
        } else {
            self.look_up(phrase);
            Operand::Constant(self.starting_value(&self.atom))
        }
    }

    pub(super) fn amount(&mut self, amount: &Amount) -> Operand {
        match amount {
            Amount::Constant(value) => Operand::Constant(*value),
            Amount::Number(phrase) => self.number(phrase),
        }
    }
}

fn at_most(left: Operand, right: Operand) -> Formula {
    Formula::Test(match (left, right) {
        (Operand::Constant(left), Operand::Constant(right)) => return Formula::constant(left <= right),
        (Operand::Variable(var), Operand::Constant(high)) => Test::Range { var, low: i32::MIN, high, inside: true },
        (Operand::Constant(low), Operand::Variable(var)) => Test::Range { var, low, high: i32::MAX, inside: true },
        (Operand::Variable(left), Operand::Variable(right)) => Test::Below { left, right, strictly: false },
    })
}

fn equal(left: Operand, right: Operand) -> Formula {
    match (left, right) {
        (Operand::Variable(var), Operand::Constant(value)) | (Operand::Constant(value), Operand::Variable(var)) => {
            Formula::Test(Test::equals(var, value))
        }
        _ => Formula::all([at_most(left, right), at_most(right, left)]),
    }
}

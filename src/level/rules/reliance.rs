//! Play relies on a thing, character or door when something else would go differently if it were gone.
//! With it gone, every fact and comparison that names it is false, a number that counted it is lower by one,
//! and derived facts follow from what is left.

use super::building::{all, any, exists, not, test};
use super::{Amount, Assignment, Comparison, Condition, Effect, Fact, Phrase, RelationId, Rule, Rules};
use super::{Scope, Term, Test};
use crate::base::diagnostic::Span;
use crate::base::name::EntityId;

/// Two numbers are compared value by value, for at most this many values of a count.
const MAX_COUNTED: usize = 1000;

/// Builds the conditions under which play relies on `thing`. They are on a rule's parameters and on the state before it
/// applies.
pub(super) struct Reliance<'r> {
    pub rules: &'r Rules,
    pub thing: EntityId,
    pub span: &'r Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum World {
    Real,
    /// This world is the real one with the thing gone.
    Without,
}

impl World {
    fn other(self) -> Self {
        if self == World::Real { World::Without } else { World::Real }
    }
}

impl Reliance<'_> {
    /// Returns when a step that is taken, or a reaction that fires, relies on the thing. `named` says when the step
    /// names it.
    pub fn of_rule(&self, rule: Rule, named: Condition) -> Condition {
        let (rules, needs, effects) = (self.rules, self.rules.needs_of(rule), self.rules.effects_of(rule));
        let scope = rules.scope_of(rule);
        let mut reasons = vec![named, self.fails_without(needs, &scope), self.differ(effects, &scope)];
        match rule {
            Rule::Reaction(_) => {
                return any([World::Real, World::Without].map(|world| self.only_under(needs, effects, world, &scope)));
            }
            Rule::Door(door) => reasons.extend(rules.doors[door].directions().map(|(from, to)| {
                let starts = Fact::In { what: Term::Parameter(0), room: Term::Entity(from) };
                all([self.test(Test::Fact(starts)), self.fails_without(&rules.room_needs[to.index()], &scope)])
            })),
            Rule::Action(_) => {}
        }
        all([any(reasons), not(self.only_picks_up(effects, &scope))])
    }

    pub fn of_clock(&self) -> Condition {
        self.differ(&self.rules.every_step, &Scope::default())
    }

    /// Returns when the thing holds off a game over or a reaction, in a state whose reactions have finished.
    pub fn at_rest(&self) -> Condition {
        let scope = Scope::default();
        let endings = self.rules.fail.iter().filter(|ending| self.may_turn(ending, true, &scope));
        let reactions = self.rules.reactions.iter().map(|one| {
            let scope = scope.with(&one.parameters);
            exists(&one.parameters, self.only_under(&one.when, &one.effects, World::Without, &scope))
        });
        any(endings.map(|ending| self.read(ending, World::Without, &scope)).chain(reactions))
    }

    pub fn at_win(&self) -> Condition {
        all([self.rules.goal.clone(), self.fails_without(&self.rules.goal, &Scope::default())])
    }

    fn test(&self, value: Test) -> Condition {
        test(value, self.span)
    }

    fn is_among(&self, terms: &[Term], scope: &Scope) -> Condition {
        any(terms.iter().filter(|term| scope.members(term).contains(&self.thing)).map(|&term| match term {
            Term::Entity(_) => Condition::constant(true),
            Term::Parameter(_) => self.test(Test::Same(term, Term::Entity(self.thing))),
        }))
    }

    fn is_named_in(&self, own: &Test, scope: &Scope) -> Condition {
        match own {
            Test::Fact(Fact::Holds(phrase)) => self.is_among(self.rules.named_in(phrase), scope),
            _ => self.is_among(&own.terms(), scope),
        }
    }

    /// Returns the condition that a derived fact can be derived without the thing, or `None` for any other test.
    fn derived_without(&self, own: &Test) -> Option<Condition> {
        let Test::Fact(Fact::Holds(phrase)) = own else { return None };
        self.rules.counterfactual(phrase, Term::Entity(self.thing)).map(|twin| self.test(twin))
    }

    /// Returns when the thing is a part of what this number counts.
    fn is_counted_in(&self, amount: &Amount) -> Condition {
        match amount {
            Amount::Number(phrase) if self.rules.number_counting(self.thing) == Some(phrase.relation) => {
                self.rules.is_in_count(phrase.terms[0], Term::Entity(self.thing), phrase.relation, self.span)
            }
            _ => Condition::constant(false),
        }
    }

    fn compares_count(&self, own: &Test) -> bool {
        let Test::Compare(left, _, right) = own else { return false };
        [&Amount::Number(left.clone()), right].iter().any(|side| !self.is_counted_in(side).is(false))
    }

    /// Returns whether to take the thing away might give `condition` this truth, where it had the other.
    fn may_turn(&self, condition: &Condition, truth: bool, scope: &Scope) -> bool {
        match condition {
            Condition::Test(own) => match &own.value {
                Test::Same(..) | Test::OfKind(..) => false,
                own if self.derived_without(own).is_some() => true,
                own => self.compares_count(own) || !truth && !self.is_named_in(own, scope).is(false),
            },
            Condition::Not(inner) => self.may_turn(inner, !truth, scope),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| self.may_turn(part, truth, scope)),
            Condition::Exists(parameters, inner) => self.may_turn(inner, truth, &scope.with(parameters)),
        }
    }

    /// Returns when a condition that holds would fail without the thing.
    fn fails_without(&self, condition: &Condition, scope: &Scope) -> Condition {
        let doubtful = condition.conjuncts().iter().filter(|part| self.may_turn(part, false, scope));
        any(doubtful.map(|part| not(self.read(part, World::Without, scope))))
    }

    /// Returns the condition on the real state that says whether `condition` holds in `world`.
    fn read(&self, condition: &Condition, world: World, scope: &Scope) -> Condition {
        match condition {
            _ if world == World::Real => condition.clone(),
            Condition::Test(own) => match &own.value {
                Test::Same(..) | Test::OfKind(..) => condition.clone(),
                own @ Test::Compare(left, comparison, right) if self.compares_count(own) => {
                    all([not(self.is_named_in(own, scope)), self.recounted(left, *comparison, right)])
                }
                own => all([
                    not(self.is_named_in(own, scope)),
                    self.derived_without(own).unwrap_or_else(|| condition.clone()),
                ]),
            },
            Condition::Not(inner) => not(self.read(inner, world, scope)),
            Condition::All(parts) => all(parts.iter().map(|part| self.read(part, world, scope))),
            Condition::Any(parts) => any(parts.iter().map(|part| self.read(part, world, scope))),
            Condition::Exists(parameters, inner) => {
                exists(parameters, self.read(inner, world, &scope.with(parameters)))
            }
        }
    }

    /// Returns a comparison with the thing left out of the counts.
    fn recounted(&self, left: &Phrase, comparison: Comparison, right: &Amount) -> Condition {
        let left = Amount::Number(left.clone());
        if let &Amount::Constant(bound) = right {
            let [lower, same] = [bound.saturating_add(1), bound].map(Amount::Constant);
            let (lower, same) = (self.compare(&left, comparison, &lower), self.compare(&left, comparison, &same));
            return any([all([self.is_counted_in(&left), lower]), all([not(self.is_counted_in(&left)), same])]);
        }
        let rights = self.values_without(right);
        any(self.values_without(&left).into_iter().map(|(when, left)| {
            let ways = rights.iter().map(|(when, right)| all([when.clone(), self.compare(&left, comparison, right)]));
            all([when, any(ways)])
        }))
    }

    /// Returns each value that a number may come to without the thing, with the condition under which it does.
    fn values_without(&self, number: &Amount) -> Vec<(Condition, Amount)> {
        let is_lower = self.is_counted_in(number);
        let range = self.rules.number_counting(self.thing).and_then(|id| self.rules.relation(id).range);
        let values = range.filter(|_| !is_lower.is(false)).into_iter().flat_map(|(low, high)| low..high);
        let lower = values.take(MAX_COUNTED).map(|value| {
            let is_one_more = self.compare(number, Comparison::Equal, &Amount::Constant(value + 1));
            (all([is_lower.clone(), is_one_more]), Amount::Constant(value))
        });
        lower.chain([(not(is_lower.clone()), number.clone())]).collect()
    }

    fn compare(&self, left: &Amount, comparison: Comparison, right: &Amount) -> Condition {
        match (left, right) {
            (Amount::Number(left), _) => self.test(Test::Compare(left.clone(), comparison, right.clone())),
            (_, Amount::Number(_)) => self.compare(right, comparison.mirrored(), left),
            (&Amount::Constant(left), &Amount::Constant(right)) => Condition::constant(comparison.holds(left, right)),
        }
    }

    /// Returns when `effects` do to anything else what they would not do without the thing, or the other way round.
    fn differ(&self, effects: &[Effect], scope: &Scope) -> Condition {
        any([World::Real, World::Without].map(|world| self.only_in(effects, world, scope)))
    }

    /// Returns when one of `effects` is done to something else in `world`, and is not done alike in the other.
    fn only_in(&self, effects: &[Effect], world: World, scope: &Scope) -> Condition {
        any(effects.iter().map(|effect| match effect {
            Effect::Each { parameters, condition, then } => {
                exists(parameters, self.only_under(condition, then, world, &scope.with(parameters)))
            }
            Effect::Assign(_, _, amount @ Amount::Number(read)) if world == World::Real => all([
                self.is_to_another(effect, scope),
                any([self.is_among(&read.terms, scope), self.is_counted_in(amount)]),
            ]),
            _ => all([self.is_to_another(effect, scope), self.holds_only_in(&self.guard(effect), world, scope)]),
        }))
    }

    /// Does what [`Self::only_in`] does, for effects that are done if `condition` holds. To count a thing is not yet to
    /// rely on it.
    fn only_under(&self, condition: &Condition, then: &[Effect], world: World, scope: &Scope) -> Condition {
        if self.rules.are_counting(then) {
            return Condition::constant(false);
        }
        any([
            all([self.holds_only_in(condition, world, scope), self.any_done(then, world, scope, &|_| None)]),
            all([self.read(condition, world, scope), self.only_in(then, world, scope)]),
        ])
    }

    fn holds_only_in(&self, condition: &Condition, world: World, scope: &Scope) -> Condition {
        if !self.may_turn(condition, world == World::Without, scope) {
            return Condition::constant(false);
        }
        all([self.read(condition, world, scope), not(self.read(condition, world.other(), scope))])
    }

    /// Returns when one of `effects` is done to something else in `world`. `excuse` may say when one does not count.
    fn any_done(
        &self,
        effects: &[Effect],
        world: World,
        scope: &Scope,
        excuse: &dyn Fn(&Effect) -> Option<Condition>,
    ) -> Condition {
        any(effects.iter().map(|effect| match effect {
            Effect::Each { parameters, condition, then } => {
                let scope = &scope.with(parameters);
                exists(parameters, all([self.read(condition, world, scope), self.any_done(then, world, scope, excuse)]))
            }
            _ => all([self.is_to_another(effect, scope), self.read(&self.guard(effect), world, scope)]
                .into_iter()
                .chain(excuse(effect).map(not))),
        }))
    }

    /// Returns what must hold for a plain effect to move anything.
    fn guard(&self, effect: &Effect) -> Condition {
        match effect {
            &Effect::Add(Fact::Near { other, .. }) => self.test(Test::Fact(Fact::Near { what: other, other })),
            Effect::Remove(fact) if !matches!(fact, Fact::Holds(_)) => self.test(Test::Fact(fact.clone())),
            _ => Condition::constant(true),
        }
    }

    /// Returns when a plain effect neither moves the thing nor changes a fact or number that names it.
    fn is_to_another(&self, effect: &Effect, scope: &Scope) -> Condition {
        let targets = match effect {
            Effect::Add(Fact::Holds(phrase)) | Effect::Remove(Fact::Holds(phrase)) => self.rules.named_in(phrase),
            _ => effect.targets(),
        };
        not(self.is_among(targets, scope))
    }

    /// Returns when a step gives the thing to its actor or a hero, and does nothing else that lasts, other than to pay
    /// for it.
    fn only_picks_up(&self, effects: &[Effect], scope: &Scope) -> Condition {
        let is_taker = |holder: Term| {
            let takers = if holder == Term::Parameter(0) {
                self.rules.characters().collect()
            } else {
                self.rules.heroes.clone()
            };
            self.test(Test::OfKind(holder, takers))
        };
        let picks_up = any(effects.iter().filter_map(|effect| match *effect {
            Effect::Add(Fact::Has { holder, what }) => Some(all([self.is_among(&[what], scope), is_taker(holder)])),
            _ => None,
        }));
        if picks_up.is(false) {
            return picks_up;
        }
        let excuse = |effect: &Effect| match effect {
            Effect::Assign(_, Assignment::Subtract, _) | Effect::Remove(Fact::Has { .. }) => {
                Some(Condition::constant(true))
            }
            Effect::Add(Fact::Has { holder, .. }) => Some(not(is_taker(*holder))),
            Effect::Add(Fact::Holds(phrase)) => {
                Some(Condition::constant(is_cleared(phrase.relation, &self.rules.every_step)))
            }
            _ => None,
        };
        all([picks_up, not(self.any_done(effects, World::Real, scope, &excuse))])
    }
}

/// Returns whether `effects` always make the relation false again, as `every-step` does with `still` in the stealth
/// library.
fn is_cleared(relation: RelationId, effects: &[Effect]) -> bool {
    effects.iter().any(|effect| match effect {
        Effect::Remove(Fact::Holds(phrase)) => phrase.relation == relation,
        Effect::Each { condition, then, .. } => condition.is(true) && is_cleared(relation, then),
        _ => false,
    })
}

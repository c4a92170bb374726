//! Finds what makes a condition as true, or as false, as it is at one point of a story.

use rustc_hash::FxHashMap;

use super::history::{History, Source, StateVariable};
use crate::base::name::EntityId;
use crate::level::rules::{Amount, Atom, Condition, Effect, Fact, Rules, State, Test};
use crate::level::story::Change;

#[derive(Clone, Default)]
pub(super) struct Support<'s, 'r> {
    pub sources: Vec<Source<'s>>,
    /// These heroes have to be where they are.
    pub heroes: Vec<EntityId>,
    pub reads: Vec<Read<'r>>,
}

impl Support<'_, '_> {
    pub fn add(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.reads.extend(other.reads);
        self.heroes.extend(other.heroes);
        self.heroes.sort_unstable();
        self.heroes.dedup();
    }

    /// Of two ways to meet a condition, the one that asks for less is taken, or else the one that was ready first.
    fn weight(&self) -> (usize, Option<usize>) {
        (self.sources.len() + self.heroes.len(), self.sources.iter().map(|(index, _)| *index).max())
    }
}

/// A read is a test that the event at `index` turns on.
#[derive(Clone)]
pub(super) struct Read<'r> {
    pub index: usize,
    pub test: &'r Test,
    pub binding: Vec<EntityId>,
    pub holds: bool,
}

impl Read<'_> {
    pub fn variables(&self, rules: &Rules) -> Vec<StateVariable> {
        variables(rules, self.test, &self.binding)
    }
}

fn variables(rules: &Rules, test: &Test, binding: &[EntityId]) -> Vec<StateVariable> {
    match test {
        Test::Fact(Fact::In { what, .. } | Fact::Has { what, .. }) => vec![StateVariable::Place(what.resolve(binding))],
        Test::Fact(Fact::Near { what, other }) => {
            [what, other].map(|term| StateVariable::Place(term.resolve(binding))).into()
        }
        Test::Compare(one, _, Amount::Number(other)) => {
            [one, other].map(|one| StateVariable::Value(one.atom(binding))).into()
        }
        Test::Fact(Fact::Holds(phrase)) | Test::Compare(phrase, ..) => {
            vec![StateVariable::of_atom(rules, phrase.atom(binding))]
        }
        Test::Same(..) | Test::OfKind(..) => Vec::new(),
    }
}

/// Asks about the state before the event at `index`.
pub(super) struct Query<'q, 's, 'r> {
    history: &'q History<'s, 'r>,
    index: usize,
    /// A thorough query keeps the tests and the heroes too, and not just the sources.
    is_thorough: bool,
    /// These derived facts have been met. One that is still being explained maps to `None`.
    derived: FxHashMap<Atom, Option<Support<'s, 'r>>>,
}

impl<'q, 's: 'r, 'r> Query<'q, 's, 'r> {
    pub fn new(history: &'q History<'s, 'r>, index: usize) -> Self {
        Self { history, index, is_thorough: true, derived: FxHashMap::default() }
    }

    pub fn for_sources(history: &'q History<'s, 'r>, index: usize) -> Self {
        Self { is_thorough: false, ..Self::new(history, index) }
    }

    fn state(&self) -> &'s State {
        self.history.story.before(self.index)
    }

    pub fn holds(&self, condition: &Condition, binding: &mut Vec<EntityId>) -> bool {
        self.history.rules.holds(self.state(), condition, binding)
    }

    pub fn support(&mut self, condition: &'r Condition, binding: &mut Vec<EntityId>) -> Support<'s, 'r> {
        let is_true = self.holds(condition, binding);
        self.of_condition(condition, is_true, binding).unwrap_or_default()
    }

    /// Returns what it takes for `what` to be where it is.
    pub fn presence(&self, what: EntityId) -> Support<'s, 'r> {
        let last_move = self.history.around(&StateVariable::Place(what), self.index).0.last().copied();
        match self.history.moves_freely(what) {
            true => Support { heroes: vec![what], ..Support::default() },
            false => Support { sources: Vec::from_iter(last_move), ..Support::default() },
        }
    }

    /// Returns `None` if the condition could rest only on a derived fact that is being explained.
    fn of_condition(
        &mut self,
        condition: &'r Condition,
        is_true: bool,
        binding: &mut Vec<EntityId>,
    ) -> Option<Support<'s, 'r>> {
        let rules = self.history.rules;
        let mut choice = Choice::new(is_true == matches!(condition, Condition::All(_)));
        match condition {
            Condition::Test(test) => return self.of_test(&test.value, is_true, binding),
            Condition::Not(inner) => return self.of_condition(inner, !is_true, binding),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().any(|part| self.weigh(&mut choice, part, is_true, binding));
            }
            Condition::Exists(parameters, inner) => {
                rules.any_binding(parameters, binding, &mut |binding| self.weigh(&mut choice, inner, is_true, binding));
            }
        }
        choice.support
    }

    /// Adds `part` to the choice if it is as true as the whole. Returns whether that settles the choice.
    fn weigh(
        &mut self,
        choice: &mut Choice<'s, 'r>,
        part: &'r Condition,
        is_true: bool,
        binding: &mut Vec<EntityId>,
    ) -> bool {
        (choice.takes_all || self.holds(part, binding) == is_true)
            && choice.offer(self.of_condition(part, is_true, binding))
    }

    fn of_test(&mut self, test: &'r Test, is_true: bool, binding: &[EntityId]) -> Option<Support<'s, 'r>> {
        let (history, index, mut support) = (self.history, self.index, Support::default());
        if let Test::Fact(Fact::Holds(phrase)) = test
            && history.rules.relation(phrase.relation).stratum.is_some()
        {
            return self.of_derived(phrase.atom(binding), is_true);
        }
        let turns_on = |change: &Change| history.holds_without(change, index, test, binding) != is_true;
        for variable in variables(history.rules, test, binding) {
            match variable {
                StateVariable::Place(hero) if history.moves_freely(hero) => {
                    let (from, to) = (history.story.start.place(hero), self.state().place(hero));
                    let matters = || is_true || turns_on(&Change::Moved { what: hero, from, to });
                    support.heroes.extend((self.is_thorough && matters()).then_some(hero));
                }
                StateVariable::Value(atom) if matches!(test, Test::Compare(..)) => {
                    let to = self.state().value(history.rules, &atom);
                    let is_enough = |from: i32| !turns_on(&Change::Number { atom: atom.clone(), from, to });
                    support.sources.extend(history.amounts_behind(&atom, index, is_enough));
                }
                _ => support
                    .sources
                    .extend(history.around(&variable, index).0.iter().rfind(|(_, change)| turns_on(change))),
            }
        }
        support.reads.extend(self.is_thorough.then(|| Read { index, test, binding: binding.to_vec(), holds: is_true }));
        Some(support)
    }

    fn of_derived(&mut self, atom: Atom, is_true: bool) -> Option<Support<'s, 'r>> {
        const STACK_BYTES: usize = 1 << 18;
        if let Some(known) = self.derived.get(&atom) {
            // A fact may well be false because of a circle, but is never true because of one.
            return if is_true { known.clone() } else { Some(Support::default()) };
        }
        self.derived.insert(atom.clone(), None);
        let (rules, mut choice) = (self.history.rules, Choice::new(!is_true));
        stacker::maybe_grow(STACK_BYTES, 8 * STACK_BYTES, || {
            rules.derivations_of(&atom).any(|(when, mut binding)| self.weigh(&mut choice, when, is_true, &mut binding))
        });
        self.derived.insert(atom, choice.support.clone().filter(|_| is_true));
        choice.support
    }

    /// Returns the conditions of those of the event's effects that write `variable`, and what they read for that.
    pub fn conditions_for(&mut self, variable: &StateVariable) -> Support<'s, 'r> {
        let (effects, event) = (self.history.effects_of(self.index), &self.history.story.events[self.index]);
        self.of_effects(effects, variable, &mut event.binding.clone()).unwrap_or_default()
    }

    /// Returns `None` if none of the effects writes `variable`.
    fn of_effects(
        &mut self,
        effects: &'r [Effect],
        variable: &StateVariable,
        binding: &mut Vec<EntityId>,
    ) -> Option<Support<'s, 'r>> {
        let (rules, mut found) = (self.history.rules, None::<Support>);
        let mut note = |support: Support<'s, 'r>| found.get_or_insert_default().add(support);
        for effect in effects {
            match effect {
                Effect::Add(Fact::Holds(phrase)) | Effect::Remove(Fact::Holds(phrase)) | Effect::Assign(phrase, ..)
                    if StateVariable::of_atom(rules, phrase.atom(binding)) == *variable =>
                {
                    let mut support = Support::default();
                    if let Effect::Assign(_, _, Amount::Number(source)) = effect {
                        let atom = source.atom(binding);
                        let now = self.state().value(rules, &atom);
                        support.sources = self.history.amounts_behind(&atom, self.index, |value| value == now);
                    }
                    note(support);
                }
                Effect::Add(fact @ (Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. }))
                    if StateVariable::Place(what.resolve(binding)) == *variable =>
                {
                    let beside = if let Fact::Near { other, .. } = fact { Some(other.resolve(binding)) } else { None };
                    note(beside.map(|other| self.presence(other)).unwrap_or_default());
                }
                // The effect sends a thing off stage only if the fact is true.
                Effect::Remove(fact @ (Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. }))
                    if StateVariable::Place(what.resolve(binding)) == *variable =>
                {
                    let mut support = self.presence(what.resolve(binding));
                    if let Fact::Near { other, .. } = fact {
                        support.add(self.presence(other.resolve(binding)));
                    }
                    note(support);
                }
                Effect::Each { parameters, condition, then } => {
                    rules.any_binding(parameters, binding, &mut |binding| {
                        let inner = self.holds(condition, binding).then(|| self.of_effects(then, variable, binding));
                        if let Some(inner) = inner.flatten() {
                            note(inner);
                            note(self.support(condition, binding));
                        }
                        false
                    });
                }
                Effect::Add(_) | Effect::Remove(_) | Effect::Assign(..) => {}
            }
        }
        found
    }
}

/// Gathers the supports of all the parts of a condition, or the lightest one.
struct Choice<'s, 'r> {
    takes_all: bool,
    support: Option<Support<'s, 'r>>,
}

impl<'s, 'r> Choice<'s, 'r> {
    fn new(takes_all: bool) -> Self {
        Self { takes_all, support: takes_all.then(Support::default) }
    }

    /// Returns whether no further part can change the choice.
    fn offer(&mut self, part: Option<Support<'s, 'r>>) -> bool {
        let so_far = self.support.take();
        if self.takes_all {
            self.support = so_far.zip(part).map(|(mut all, part)| {
                all.add(part);
                all
            });
            return self.support.is_none();
        }
        self.support = so_far.into_iter().chain(part).min_by_key(Support::weight);
        self.support.as_ref().is_some_and(|lightest| lightest.weight().0 == 0)
    }
}

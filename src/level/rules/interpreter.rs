//! Plays the rules as the manual words them, with no grounding or pruning.
//! It shares no evaluation with the planner, so that each checks the other.

use std::collections::BTreeSet;

use super::derived::Proofs;
use super::{Amount, Assignment, Atom, Condition, Effect, Fact, Place, Rules, State, Step, Test};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;

/// At most this many reactions may fire after one step.
pub(crate) const MAX_FIRINGS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Playing,
    Won,
    GameOver,
}

/// A firing is one reaction with its binding, and the state that it leaves.
#[derive(Clone, Debug)]
pub(crate) struct Firing {
    pub reaction: usize,
    pub binding: Vec<EntityId>,
    pub after: State,
}

/// A turn holds the states that a step, or the start, leads to.
#[derive(Clone, Debug)]
pub(crate) struct Turn {
    /// This is the state after the step's own effects.
    pub acted: State,
    /// This is the state after `every-step`.
    pub ticked: State,
    pub firings: Vec<Firing>,
}

impl Turn {
    /// Returns the state once the reactions have finished.
    pub fn settled(&self) -> &State {
        self.firings.last().map_or(&self.ticked, |firing| &firing.after)
    }
}

enum Write {
    Move(EntityId, Place),
    Value(Atom, Assignment, i32),
}

/// These effects have been evaluated against one state, and wait to be applied together.
#[derive(Default)]
struct Writes {
    removals: Vec<Write>,
    rest: Vec<Write>,
}

impl Rules {
    pub fn start(&self) -> Result<Turn, Diagnostic> {
        self.settle(self.declared())
    }

    /// Returns the start, once the reactions to it have finished.
    pub fn settled_start(&self) -> Result<State, Diagnostic> {
        let declared = self.declared();
        Ok(self.react(&declared)?.pop().map_or(declared, |last| last.after))
    }

    pub(super) fn declared(&self) -> State {
        let bare = State { places: self.entities.iter().map(|e| e.start).collect(), values: Default::default() };
        self.apply(&bare, &self.facts, &[])
    }

    /// Fires the reactions to a change that is no step of a player's.
    pub fn settle(&self, acted: State) -> Result<Turn, Diagnostic> {
        Ok(Turn { firings: self.react(&acted)?, ticked: acted.clone(), acted })
    }

    /// Returns the state after the step's own effects, and before anything that follows from them.
    pub fn acted(&self, state: &State, step: &Step) -> State {
        let mut acted = state.clone();
        self.write(&mut acted, self.writes_of(state, step));
        acted
    }

    pub fn allows(&self, state: &State, step: &Step) -> bool {
        match *step {
            Step::Walk { door, walker, from, to } => {
                state.room_of(walker) == Some(from)
                    && self.holds(state, &self.doors[door].needs, &mut vec![walker])
                    && self.holds(state, &self.room_needs[to.index()], &mut vec![walker])
            }
            Step::Act { action, ref binding } => self.holds(state, &self.actions[action].needs, &mut binding.clone()),
        }
    }

    /// Takes a step that [`Self::allows`]. Fails where reactions loop.
    pub fn take(&self, state: &State, step: &Step) -> Result<Turn, Diagnostic> {
        let acted = self.acted(state, step);
        let ticked = self.apply(&acted, &self.every_step, &[]);
        Ok(Turn { firings: self.react(&ticked)?, ticked, acted })
    }

    /// Returns how play stands after `plan`, or the index of its first step that is not possible. It keeps nothing of
    /// the states on the way, which makes it quick enough for thousands of plans.
    pub fn replay(&self, start: &State, plan: &[Step]) -> Result<Outcome, usize> {
        let mut state = start.clone();
        let mut outcome = self.outcome(&state);
        for (index, step) in plan.iter().enumerate() {
            if outcome != Outcome::Playing || !self.allows(&state, step) {
                return Err(index);
            }
            self.advance(&mut state, step).map_err(|_| index)?;
            outcome = self.outcome(&state);
        }
        Ok(outcome)
    }

    /// Takes a step as [`Self::take`] does, but in place, and keeps none of the states between.
    pub fn advance(&self, state: &mut State, step: &Step) -> Result<(), Diagnostic> {
        let writes = self.writes_of(state, step);
        self.write(state, writes);
        let mut tick = Writes::default();
        self.gather(state, &self.every_step, &mut Vec::new(), &mut tick);
        self.write(state, tick);
        self.react(state)?.pop().into_iter().for_each(|last| *state = last.after);
        Ok(())
    }

    fn writes_of(&self, state: &State, step: &Step) -> Writes {
        let mut writes = Writes::default();
        match *step {
            Step::Walk { door, walker, to, .. } => {
                writes.rest.push(Write::Move(walker, Place::Room(to)));
                self.gather(state, &self.doors[door].effects, &mut vec![walker], &mut writes);
            }
            Step::Act { action, ref binding } => {
                self.gather(state, &self.actions[action].effects, &mut binding.clone(), &mut writes);
            }
        }
        writes
    }

    pub fn outcome(&self, state: &State) -> Outcome {
        if self.fail.iter().any(|condition| self.holds(state, condition, &mut Vec::new())) {
            Outcome::GameOver
        } else if self.holds(state, &self.goal, &mut Vec::new()) {
            Outcome::Won
        } else {
            Outcome::Playing
        }
    }

    pub fn holds(&self, state: &State, condition: &Condition, binding: &mut Vec<EntityId>) -> bool {
        self.proves(state, condition, binding, &mut Proofs::default())
    }

    pub(super) fn proves(
        &self,
        state: &State,
        condition: &Condition,
        binding: &mut Vec<EntityId>,
        proofs: &mut Proofs,
    ) -> bool {
        match condition {
            Condition::Test(test) => match &test.value {
                Test::Fact(Fact::Holds(phrase)) if self.relation(phrase.relation).stratum.is_some() => {
                    self.derives(state, phrase.atom(binding), proofs)
                }
                Test::Fact(fact) => self.is_true(state, fact, binding),
                Test::Same(a, b) => a.resolve(binding) == b.resolve(binding),
                Test::OfKind(term, members) => members.binary_search(&term.resolve(binding)).is_ok(),
                Test::Compare(number, comparison, amount) => {
                    comparison.holds(state.value(self, &number.atom(binding)), self.amount(state, amount, binding))
                }
            },
            Condition::Not(inner) => !self.proves(state, inner, binding, proofs),
            Condition::All(parts) => parts.iter().all(|part| self.proves(state, part, binding, proofs)),
            Condition::Any(parts) => parts.iter().any(|part| self.proves(state, part, binding, proofs)),
            Condition::Exists(parameters, inner) => {
                self.any_binding(parameters, binding, &mut |binding| self.proves(state, inner, binding, proofs))
            }
        }
    }

    fn is_true(&self, state: &State, fact: &Fact, binding: &[EntityId]) -> bool {
        match fact {
            Fact::In { what, room } => state.room_of(what.resolve(binding)) == Some(room.resolve(binding)),
            Fact::Has { holder, what } => state.place(what.resolve(binding)) == Place::HeldBy(holder.resolve(binding)),
            Fact::Near { what, other } => {
                let (a, b) = (what.resolve(binding), other.resolve(binding));
                self.reaches(state, a, b) || self.reaches(state, b, a)
            }
            Fact::Holds(phrase) => state.values.contains_key(&phrase.atom(binding)),
        }
    }

    /// Returns whether `mover` is in the room of `other`, or beside it if it is a door.
    fn reaches(&self, state: &State, mover: EntityId, other: EntityId) -> bool {
        state.room_of(mover).is_some_and(|room| match self.entity(other).door {
            Some(door) => [self.doors[door].from, self.doors[door].to].contains(&room),
            None => state.room_of(other) == Some(room),
        })
    }

    fn amount(&self, state: &State, amount: &Amount, binding: &[EntityId]) -> i32 {
        match amount {
            Amount::Constant(value) => *value,
            Amount::Number(phrase) => state.value(self, &phrase.atom(binding)),
        }
    }

    pub fn apply(&self, state: &State, effects: &[Effect], binding: &[EntityId]) -> State {
        let mut writes = Writes::default();
        self.gather(state, effects, &mut binding.to_vec(), &mut writes);
        let mut next = state.clone();
        self.write(&mut next, writes);
        next
    }

    fn write(&self, state: &mut State, writes: Writes) {
        for write in writes.removals.into_iter().chain(writes.rest) {
            match write {
                Write::Move(what, place) => state.places[what.index()] = place,
                Write::Value(atom, assignment, amount) => {
                    let value = assignment.apply(state.value(self, &atom), amount);
                    if self.relation(atom.relation).depiction.is_some() {
                        self.depict(state, &atom, value != 0);
                    }
                    state.set(self, atom, value);
                }
            }
        }
    }

    fn gather(&self, state: &State, effects: &[Effect], binding: &mut Vec<EntityId>, writes: &mut Writes) {
        for effect in effects {
            match effect {
                Effect::Add(fact) => writes.rest.extend(match fact {
                    Fact::In { what, room } => {
                        Some(Write::Move(what.resolve(binding), Place::Room(room.resolve(binding))))
                    }
                    Fact::Has { holder, what } => {
                        Some(Write::Move(what.resolve(binding), Place::HeldBy(holder.resolve(binding))))
                    }
                    Fact::Near { what, other } => state
                        .room_of(other.resolve(binding))
                        .map(|room| Write::Move(what.resolve(binding), Place::Room(room))),
                    Fact::Holds(phrase) => Some(Write::Value(phrase.atom(binding), Assignment::Set, 1)),
                }),
                Effect::Remove(fact) if self.is_true(state, fact, binding) => writes.removals.push(match fact {
                    Fact::In { what, .. } | Fact::Has { what, .. } | Fact::Near { what, .. } => {
                        Write::Move(what.resolve(binding), Place::OffStage)
                    }
                    Fact::Holds(phrase) => Write::Value(phrase.atom(binding), Assignment::Set, 0),
                }),
                Effect::Remove(_) => {}
                Effect::Assign(number, assignment, amount) => {
                    writes.rest.push(Write::Value(
                        number.atom(binding),
                        *assignment,
                        self.amount(state, amount, binding),
                    ));
                }
                Effect::Each { parameters, condition, then } => {
                    self.any_binding(parameters, binding, &mut |binding| {
                        if self.holds(state, condition, binding) {
                            self.gather(state, then, binding, writes);
                        }
                        false
                    });
                }
            }
        }
    }

    fn react(&self, state: &State) -> Result<Vec<Firing>, Diagnostic> {
        let mut firings: Vec<Firing> = Vec::new();
        // Brent's cycle test compares each state with the one at the last power of two.
        let mut checkpoint = 0;
        while let Some(firing) = self.first_firing(firings.last().map_or(state, |last| &last.after)) {
            if firings.get(checkpoint).is_some_and(|earlier| earlier.after == firing.after) {
                return Err(self.looping(firings[checkpoint + 1..].iter().chain([&firing]).map(|f| f.reaction)));
            }
            if firings.len() >= MAX_FIRINGS {
                return Err(self.looping(firings[MAX_FIRINGS / 2..].iter().map(|firing| firing.reaction)));
            }
            if firings.len().is_power_of_two() {
                checkpoint = firings.len();
            }
            firings.push(firing);
        }
        Ok(firings)
    }

    fn first_firing(&self, state: &State) -> Option<Firing> {
        self.reactions.iter().enumerate().find_map(|(index, reaction)| {
            let mut fired = None;
            self.any_binding(&reaction.parameters, &mut Vec::new(), &mut |binding| {
                if self.holds(state, &reaction.when, binding) {
                    let after = self.apply(state, &reaction.effects, binding);
                    fired = after.differs_from(state, self).then(|| Firing {
                        reaction: index,
                        binding: binding.clone(),
                        after,
                    });
                }
                fired.is_some()
            });
            fired
        })
    }

    /// Returns the error for reactions, given by index, that undo one another for ever.
    pub fn looping(&self, cycle: impl IntoIterator<Item = usize>) -> Diagnostic {
        let reactions: Vec<_> = BTreeSet::from_iter(cycle).into_iter().map(|index| &self.reactions[index]).collect();
        let names: Vec<String> = reactions.iter().map(|reaction| format!("`{}`", reaction.name)).collect();
        let error =
            Diagnostic::error(format!("reactions loop for ever, or over {MAX_FIRINGS} times: {}", names.join(", ")))
                .hint("add to a `when` something that the effects make false for good");
        reactions.iter().take(1).fold(error, |error, first| error.at(&first.span))
    }
}

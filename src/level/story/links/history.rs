//! Indexes the changes of a story, sorted by what they change.

use rustc_hash::FxHashMap;

use crate::base::name::EntityId;
use crate::level::rules::{Amount, Assignment, Atom, Effect, Fact, Place, Rules, Step, Term, Test};
use crate::level::story::{Cause, Change, Story};

/// A state variable is a part of the state that a test reads and a change writes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum StateVariable {
    Place(EntityId),
    Value(Atom),
}

impl StateVariable {
    pub fn of(change: &Change) -> Self {
        match change {
            Change::Moved { what, .. } => StateVariable::Place(*what),
            Change::Fact { atom, .. } | Change::Number { atom, .. } => StateVariable::Value(atom.clone()),
        }
    }

    /// A PDDL atom that says where something is has been told as a move, so its variable is that place.
    pub fn of_atom(rules: &Rules, atom: Atom) -> Self {
        rules.placed_by(&atom).map_or(StateVariable::Value(atom), |(what, _)| StateVariable::Place(what))
    }
}

/// A source is the index of an event, and one of its changes.
pub(super) type Source<'s> = (usize, &'s Change);

pub(super) struct History<'s, 'r> {
    pub story: &'s Story,
    pub rules: &'r Rules,
    changes: FxHashMap<StateVariable, Vec<Source<'s>>>,
    /// Nobody in the story has a motive, so a hero's walks only serve to get them somewhere.
    is_plan: bool,
}

impl<'s, 'r> History<'s, 'r> {
    pub fn new(story: &'s Story, rules: &'r Rules) -> Self {
        let mut changes = FxHashMap::<_, Vec<_>>::default();
        for (index, event) in story.events.iter().enumerate() {
            event
                .changes
                .iter()
                .for_each(|change| changes.entry(StateVariable::of(change)).or_default().push((index, change)));
        }
        Self { story, rules, changes, is_plan: story.events.iter().all(|event| event.motives.is_empty()) }
    }

    /// Returns the changes to `variable` before the event at `index`, and those from that event on.
    pub fn around(&self, variable: &StateVariable, index: usize) -> (&[Source<'s>], &[Source<'s>]) {
        let all = self.changes.get(variable).map_or(&[][..], Vec::as_slice);
        all.split_at(all.partition_point(|(at, _)| *at < index))
    }

    pub fn is_seen_through(&self, index: usize) -> bool {
        match self.story.events.get(index).map(|event| &event.cause) {
            Some(Cause::Step(step)) => matches!(step, Step::Walk { .. }) && !step.is_move(self.rules),
            Some(Cause::Clock) => true,
            _ => false,
        }
    }

    /// Returns whether it counts only that `who` can get to a place, and not how they last came there.
    pub fn moves_freely(&self, who: EntityId) -> bool {
        self.is_plan && self.rules.heroes.contains(&who)
    }

    pub fn is_a_visit(&self, change: &Change) -> bool {
        matches!(change, Change::Moved { what, .. } if self.moves_freely(*what))
    }

    /// Returns how `hero` first came to where they are before the event at `index`, unless they started there.
    pub fn first_visit(&self, hero: EntityId, index: usize) -> Option<Source<'s>> {
        let now = Some(self.story.before(index).place(hero)).filter(|&now| now != self.story.start.place(hero))?;
        let mut moves = self.around(&StateVariable::Place(hero), index).0.iter().copied();
        moves.find(|(_, change)| matches!(change, Change::Moved { to, .. } if *to == now))
    }

    /// Returns the effects that the event at `index` carries out.
    pub fn effects_of(&self, index: usize) -> &'r [Effect] {
        let event = &self.story.events[index];
        match event.cause {
            Cause::Clock => &self.rules.every_step,
            Cause::Setback(_) => &[],
            _ => event.rule().map_or(&[], |rule| self.rules.effects_of(rule)),
        }
    }

    /// Returns whether the event at `index` gives a number its value, rather than adding to it.
    pub fn sets(&self, index: usize, atom: &Atom) -> bool {
        fn sets(effects: &[Effect], atom: &Atom) -> bool {
            effects.iter().any(|effect| match effect {
                Effect::Assign(phrase, Assignment::Set, _) => phrase.relation == atom.relation,
                Effect::Each { then, .. } => sets(then, atom),
                _ => false,
            })
        }
        sets(self.effects_of(index), atom)
    }

    /// Returns whether `test` would hold before the event at `index`, had `change` not happened.
    pub fn holds_without(&self, change: &Change, index: usize, test: &Test, binding: &[EntityId]) -> bool {
        let (rules, state) = (self.rules, self.story.before(index));
        let place = |term: &Term| match *change {
            Change::Moved { what, from, .. } if what == term.resolve(binding) => from,
            _ => state.place(term.resolve(binding)),
        };
        let value = |wanted: Atom| match change {
            Change::Fact { atom, holds } if *atom == wanted => i32::from(!holds),
            Change::Number { atom, from, to } if *atom == wanted => {
                let without = i64::from(state.value(rules, atom)) + i64::from(*from) - i64::from(*to);
                rules.relation(atom.relation).clamp(without)
            }
            Change::Moved { what, from, .. } => match rules.placed_by(&wanted) {
                Some((placed, place)) if placed == *what => i32::from(place == *from),
                _ => state.value(rules, &wanted),
            },
            _ => state.value(rules, &wanted),
        };
        let reaches = |mover: &Term, other: &Term| match (place(mover), rules.entity(other.resolve(binding)).door) {
            (Place::Room(room), Some(door)) => [rules.doors[door].from, rules.doors[door].to].contains(&room),
            (own, _) => matches!(own, Place::Room(_)) && own == place(other),
        };
        match test {
            Test::Fact(Fact::In { what, room }) => place(what) == Place::Room(room.resolve(binding)),
            Test::Fact(Fact::Has { holder, what }) => place(what) == Place::HeldBy(holder.resolve(binding)),
            Test::Fact(Fact::Near { what, other }) => reaches(what, other) || reaches(other, what),
            Test::Fact(Fact::Holds(phrase)) => value(phrase.atom(binding)) != 0,
            Test::Compare(number, comparison, amount) => {
                let amount = match amount {
                    Amount::Constant(amount) => *amount,
                    Amount::Number(other) => value(other.atom(binding)),
                };
                comparison.holds(value(number.atom(binding)), amount)
            }
            Test::Same(one, other) => one.resolve(binding) == other.resolve(binding),
            Test::OfKind(term, members) => members.contains(&term.resolve(binding)),
        }
    }
}

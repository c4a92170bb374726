//! What keeps a step from doing harm is a cause of it too, as is a witness who was sent away.

use super::Supports;
use super::history::{Source, StateVariable};
use super::support::Query;
use crate::base::name::EntityId;
use crate::level::rules::{Effect, Outcome, State, Step, Test};
use crate::level::story::{Cause, Change, changes_between};

impl<'s: 'r, 'r> Supports<'s, 'r> {
    /// Returns the earlier changes without which `step`, which is the event at `index`, would do harm. Each is undone
    /// in turn, and the step is taken again.
    pub(super) fn guards_of(&self, index: usize, step: &Step) -> Vec<Source<'s>> {
        let (story, rules) = (self.history.story, self.history.rules);
        let is_sequel = |cause: &Cause| matches!(cause, Cause::Clock | Cause::Reaction(_));
        let next = index + 1 + story.events[index + 1..].iter().take_while(|event| is_sequel(&event.cause)).count();
        let mut suspects = self.hindrances(index, next, step);
        // The clock's changes come of waiting, which needs nothing.
        suspects.retain(|&(at, _)| at < index && !matches!(story.events[at].cause, Cause::Clock));
        suspects.sort_by_key(|&(at, change)| (at, std::ptr::from_ref(change)));
        suspects.dedup();
        let Some(Ok(real)) = suspects.first().map(|_| rules.take(story.before(index), step)) else { return Vec::new() };
        suspects.retain(|&source| {
            let Ok(other) = rules.take(&self.without(source, index), step) else { return false };
            let differences = changes_between(rules, other.settled(), real.settled());
            let mut others =
                differences.iter().filter(|difference| StateVariable::of(difference) != StateVariable::of(source.1));
            let is_over = |state: &State| rules.outcome(state) == Outcome::GameOver;
            is_over(other.settled()) && !is_over(real.settled())
                || others.any(|difference| self.matters(difference, next))
        });
        suspects
    }

    /// Returns what stands in the way of the effects, reactions and endings that did not follow `step`. The next step
    /// is at `next`.
    fn hindrances(&self, index: usize, next: usize, step: &Step) -> Vec<Source<'s>> {
        let (story, rules, mut found) = (self.history.story, self.history.rules, Vec::new());
        let query = |index: usize| Query::for_sources(&self.history, index);
        self.unmet(&mut query(index), rules.effects_of(step.rule()), &mut step.binding().to_vec(), &mut found);
        self.unmet(&mut query(index + 1), &rules.every_step, &mut Vec::new(), &mut found);
        let mut settled = query(next);
        for (own, reaction) in rules.reactions.iter().enumerate() {
            // That a reaction has happened already is no guard against it.
            let is_other =
                |(at, _): &Source| !matches!(story.events[*at].cause, Cause::Reaction(other) if other == own);
            rules.any_binding(&reaction.parameters, &mut Vec::new(), &mut |binding| {
                if !settled.holds(&reaction.when, binding) {
                    found.extend(settled.support(&reaction.when, binding).sources.into_iter().filter(is_other));
                }
                false
            });
        }
        rules.fail.iter().for_each(|ending| found.extend(settled.support(ending, &mut Vec::new()).sources));
        found
    }

    fn unmet(
        &self,
        query: &mut Query<'_, 's, 'r>,
        effects: &'r [Effect],
        binding: &mut Vec<EntityId>,
        found: &mut Vec<Source<'s>>,
    ) {
        for effect in effects {
            let Effect::Each { parameters, condition, then } = effect else { continue };
            self.history.rules.any_binding(parameters, binding, &mut |binding| {
                match query.holds(condition, binding) {
                    true => self.unmet(query, then, binding, found),
                    false => found.extend(query.support(condition, binding).sources),
                }
                false
            });
        }
    }

    /// Returns the state before the event at `index`, with one change undone.
    fn without(&self, (at, change): Source, index: usize) -> State {
        let (story, rules) = (self.history.story, self.history.rules);
        let mut state = story.before(index).clone();
        match change {
            Change::Number { atom, from, to } => {
                let value = i64::from(state.value(rules, atom)) + i64::from(*from) - i64::from(*to);
                state.set(rules, atom.clone(), value);
            }
            Change::Fact { .. } => change.undo(rules, &mut state),
            Change::Moved { what, .. } => {
                change.undo(rules, &mut state);
                let places_it = |atom: &_| rules.placed_by(atom).is_some_and(|(placed, _)| placed == *what);
                state.values.retain(|atom, _| !places_it(atom));
                let earlier = story.before(at).values.iter().filter(|(atom, _)| places_it(atom));
                state.values.extend(earlier.map(|(atom, value)| (atom.clone(), *value)));
            }
        }
        state
    }

    /// Returns whether it would matter if `difference` were undone before the event at `next`: a test would then go the
    /// other way before anything overwrites it, or it is a number on which the game may end.
    fn matters(&self, difference: &Change, next: usize) -> bool {
        let (history, variable) = (&self.history, StateVariable::of(difference));
        let overwrites =
            |(at, change): &&Source| !matches!(change, Change::Number { atom, .. } if !history.sets(*at, atom));
        let last = history.around(&variable, next).1.iter().find(overwrites).map_or(usize::MAX, |(at, _)| *at);
        let mut reads =
            self.reads.get(&variable).into_iter().flatten().filter(|read| (next..=last).contains(&read.index));
        let mut tests = history.rules.fail.iter().flat_map(|ending| ending.tests());
        let is_counted = |test: &Test| matches!((test, difference), (Test::Compare(number, ..), Change::Number { atom, .. }) if number.relation == atom.relation);
        tests.any(|test| is_counted(&test.value))
            || reads.any(|read| history.holds_without(difference, read.index, read.test, &read.binding) != read.holds)
    }
}

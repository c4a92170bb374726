//! Causal links say which event of a story made each later one possible.
//!
//! An event rests on one before it if that made true what it needs, met the condition of an effect that is needed later,
//! kept off a harm that it would have done, or opened the way to where it happens.

mod counts;
mod history;
mod routes;
mod support;
mod threats;

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cause, Change, Story};
use crate::level::rules::{Rule, Rules, Step};
use history::{History, Source, StateVariable};
use routes::Routes;
use support::{Query, Read, Support};

/// Maps each event to the earlier events that it needs, and to what each gave it. The goal counts as one more event at
/// the end. Plain walks are seen through: what opened a door supports what is done behind it.
pub(crate) type Links<'s> = BTreeMap<usize, Vec<Source<'s>>>;

/// Holds what the events rest on, before any walk is seen through.
struct Supports<'s, 'r> {
    history: History<'s, 'r>,
    /// There is one support for each event, and a last one for the goal.
    of_events: Vec<Support<'s, 'r>>,
    /// The keys are the changes that something rests on. A change made by the clock maps to the conditions of the
    /// effects that made it. For any other change, those conditions count as its event's own.
    of_changes: FxHashMap<(usize, StateVariable), Support<'s, 'r>>,
    /// Maps each state variable to the tests of it that later events turn on, the latest first.
    reads: FxHashMap<StateVariable, Vec<Read<'r>>>,
}

impl Story {
    /// Returns the causal links. For a hero to be in a room, they take only what no way there can do without, whichever
    /// way the plan went.
    pub fn links(&self, rules: &Rules) -> Links<'_> {
        let supports = Supports::new(self, rules);
        let mut links = Routes::new(&supports).links();
        links.retain(|&index, _| !supports.history.is_seen_through(index));
        links
    }

    /// Returns the causal links, with those of plain walks too. For a hero to be in a room, they take the way by which
    /// the hero first came there.
    pub fn all_links(&self, rules: &Rules) -> Links<'_> {
        let (supports, mut links) = (Supports::new(self, rules), Links::new());
        for (index, support) in supports.of_events.iter().enumerate() {
            let visits = support.heroes.iter().filter_map(|&hero| supports.history.first_visit(hero, index));
            links.insert(index, supports.shown(support.sources.iter().copied().chain(visits), &links));
        }
        links
    }
}

impl<'s: 'r, 'r> Supports<'s, 'r> {
    /// Works backward through the story, as what matters of an event depends on what comes after it.
    fn new(story: &'s Story, rules: &'r Rules) -> Self {
        let (history, of_events) = (History::new(story, rules), vec![Support::default(); story.events.len() + 1]);
        let mut all = Self { history, of_events, of_changes: FxHashMap::default(), reads: FxHashMap::default() };
        // A harm that is kept off while the player waits matters to what they wait for.
        let mut next_deed = story.events.len();
        for index in (0..=story.events.len()).rev() {
            let mut support = all.needs_of(index);
            for change in story.events.get(index).iter().flat_map(|event| &event.changes) {
                let key = (index, StateVariable::of(change));
                if all.of_changes.contains_key(&key) {
                    let mut conditions = Query::new(&all.history, index).conditions_for(&key.1);
                    if matches!(story.events[index].cause, Cause::Clock) {
                        let (sources, heroes) = (std::mem::take(&mut conditions.sources), conditions.heroes.clone());
                        all.note_used(&sources);
                        all.of_changes.insert(key, Support { sources, heroes, reads: Vec::new() });
                    }
                    support.add(conditions);
                }
            }
            if let Some(Cause::Step(step)) = story.events.get(index).map(|event| &event.cause) {
                next_deed = if step.is_move(rules) || matches!(step, Step::Walk { .. }) { index } else { next_deed };
                let guards = all.guards_of(index, step);
                all.note_used(&guards);
                all.of_events[next_deed].sources.extend(guards.iter().copied());
                support.sources.extend(guards);
            }
            all.note_used(&support.sources);
            for read in std::mem::take(&mut support.reads) {
                read.variables(rules)
                    .into_iter()
                    .for_each(|variable| all.reads.entry(variable).or_default().push(read.clone()));
            }
            all.of_events[index].add(support);
            // How a hero came to a room is looked for later, and any of their moves may be the answer.
            if let Some(earlier) = index.checked_sub(1) {
                let changes = story.events[earlier].changes.iter().filter(|change| all.history.is_a_visit(change));
                all.note_used(&Vec::from_iter(changes.map(|change| (earlier, change))));
            }
        }
        all
    }

    fn note_used(&mut self, sources: &[Source]) {
        for (index, change) in sources {
            self.of_changes.entry((*index, StateVariable::of(change))).or_default();
        }
    }

    fn needs_of(&self, index: usize) -> Support<'s, 'r> {
        let (History { story, rules, .. }, mut query) = (&self.history, Query::new(&self.history, index));
        let Some(event) = story.events.get(index) else { return query.support(&rules.goal, &mut Vec::new()) };
        let mut support = Support::default();
        match &event.cause {
            Cause::Step(step) | Cause::Setback(Some(step)) | Cause::Staging { step, .. } => {
                step.needs(rules).for_each(|need| support.add(query.support(need, &mut event.binding.clone())));
                if let Step::Walk { walker, .. } = step {
                    support.add(query.presence(*walker));
                }
            }
            &Cause::Reaction(reaction) => {
                support.add(query.support(rules.needs_of(Rule::Reaction(reaction)), &mut event.binding.clone()));
            }
            Cause::Setback(None) => {
                event.binding.last().iter().for_each(|&&missed| support.add(query.presence(missed)))
            }
            Cause::Clock | Cause::Feeling | Cause::Edit => {}
        }
        event.motives.iter().for_each(|(motive, binding)| support.add(query.support(motive, &mut binding.clone())));
        support
    }

    /// Returns the sources in order, with each event once. A plain walk gives way to its `links`, and the clock to the
    /// conditions of its change.
    fn shown(&self, sources: impl IntoIterator<Item = Source<'s>>, links: &Links<'s>) -> Vec<Source<'s>> {
        let (mut open, mut shown, mut seen) = (Vec::from_iter(sources), Vec::new(), FxHashSet::default());
        open.reverse();
        while let Some((index, change)) = open.pop() {
            if matches!(self.history.story.events[index].cause, Cause::Clock) {
                let key = (index, StateVariable::of(change));
                if let Some(conditions) = self.of_changes.get(&key).filter(|_| seen.insert(key)) {
                    open.extend(&conditions.sources);
                    shown.extend(links[&index].iter().filter(|_| !conditions.heroes.is_empty()));
                }
            } else if self.history.is_seen_through(index) {
                shown.extend(&links[&index]);
            } else {
                shown.push((index, change));
            }
        }
        shown.sort_by_key(|(index, _): &(usize, &Change)| *index);
        shown.dedup_by_key(|(index, _)| *index);
        shown
    }
}

//! Finds what a hero needs to get to where an event happens, from where those that it rests on did.

use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::history::{Source, StateVariable};
use super::support::Query;
use super::{Links, Supports};
use crate::base::name::EntityId;
use crate::level::rules::{Place, Step};
use crate::level::story::{Cause, Change};

/// The set has one bit for each event.
#[derive(Clone)]
struct EventSet(Vec<u64>);

impl EventSet {
    fn contains(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    /// Adds an event with its `ancestors`.
    fn add(&mut self, index: usize, ancestors: &[EventSet]) {
        self.0.iter_mut().zip(&ancestors[index].0).for_each(|(own, other)| *own |= other);
        self.0[index / 64] |= 1 << (index % 64);
    }
}

pub(super) struct Routes<'a, 's, 'r> {
    supports: &'a Supports<'s, 'r>,
    links: Links<'s>,
    /// For each event, this holds all that it rests on, directly or by way of others.
    ancestors: Vec<EventSet>,
    /// Maps each plain walk to what it needs, apart from the walker's being at the door.
    prerequisites: FxHashMap<usize, Vec<Source<'s>>>,
    /// Maps each room to the doors that could be taken from it though the plan did not, each with the room that it
    /// leads to.
    exits: FxHashMap<EntityId, Vec<(usize, EntityId)>>,
    open_doors: RefCell<OpenDoors<'s>>,
}

/// Caches the exits that are open at present, as far as they have been looked at.
#[derive(Default)]
struct OpenDoors<'s> {
    by_room: FxHashMap<(EntityId, EntityId), Vec<Leg<'s>>>,
    /// Maps each state variable to the heroes and rooms to look at again once it changes.
    watchers: FxHashMap<StateVariable, FxHashSet<(EntityId, EntityId)>>,
}

impl OpenDoors<'_> {
    fn forget(&mut self, change: &Change) {
        for stale in self.watchers.remove(&StateVariable::of(change)).unwrap_or_default() {
            self.by_room.remove(&stale);
        }
    }
}

/// A journey is the search for the routes to one event.
struct Journey<'s> {
    index: usize,
    sources: Vec<Source<'s>>,
    ancestors: EventSet,
}

/// A leg says where a move leads, and what it needs.
type Leg<'s> = (Place, Vec<Source<'s>>);

impl<'a, 's: 'r, 'r> Routes<'a, 's, 'r> {
    pub fn new(supports: &'a Supports<'s, 'r>) -> Self {
        let (rules, mut exits) = (supports.history.rules, FxHashMap::<_, Vec<_>>::default());
        // Where a walk can end the game, only the plan's own are known to be safe.
        let is_safe = rules.fail.is_empty() && rules.semantics.walkable_doors;
        for (index, door) in rules.doors.iter().enumerate() {
            let directions = door.directions().filter(|_| is_safe && !door.notable && door.effects.is_empty());
            directions.for_each(|(from, to)| exits.entry(from).or_default().push((index, to)));
        }
        Self {
            supports,
            links: Links::new(),
            ancestors: Vec::new(),
            prerequisites: FxHashMap::default(),
            exits,
            open_doors: RefCell::default(),
        }
    }

    pub fn links(mut self) -> Links<'s> {
        let Supports { history, of_events, .. } = self.supports;
        for (index, support) in of_events.iter().enumerate() {
            let mut journey = Journey { index, sources: Vec::new(), ancestors: self.no_events() };
            let mut heroes = support.heroes.clone();
            self.rest_on(&mut journey, self.supports.shown(support.sources.iter().copied(), &self.links));
            if let Some(event) = history.story.events.get(index).filter(|_| history.is_seen_through(index))
                && let Cause::Step(Step::Walk { walker, .. }) = event.cause
            {
                heroes.iter().filter(|&&hero| hero != walker).for_each(|&hero| self.bring(hero, &mut journey));
                self.prerequisites.insert(index, journey.sources.clone());
                // Where the door is matters only to what rests on its effects.
                heroes.retain(|&hero| hero == walker && event.changes.iter().any(|change| !history.is_a_visit(change)));
            }
            heroes.iter().for_each(|&hero| self.bring(hero, &mut journey));
            journey.sources.sort_by_key(|(index, _)| *index);
            journey.sources.dedup_by_key(|(index, _)| *index);
            self.links.insert(index, journey.sources);
            self.ancestors.push(journey.ancestors);
            let changes = history.story.events.get(index).into_iter().flat_map(|event| &event.changes);
            changes.for_each(|change| self.open_doors.get_mut().forget(change));
        }
        self.links
    }

    fn no_events(&self) -> EventSet {
        EventSet(vec![0; self.supports.of_events.len().div_ceil(64)])
    }

    fn rest_on(&self, journey: &mut Journey<'s>, sources: Vec<Source<'s>>) {
        sources.iter().for_each(|&(index, _)| journey.ancestors.add(index, &self.ancestors));
        journey.sources.extend(sources);
    }

    /// Adds a route from the end of each chain of the hero's deeds that the event rests on, or else from the start. What
    /// opens such a route is the end of one more chain.
    fn bring(&self, hero: EntityId, journey: &mut Journey<'s>) {
        let (Supports { history, of_events, .. }, mut done) = (self.supports, self.no_events());
        let is_there = |index: usize| {
            let moves = |change: &Change| matches!(change, Change::Moved { what, .. } if *what == hero);
            of_events[index].heroes.contains(&hero) || history.story.events[index].changes.iter().any(moves)
        };
        let mut is_first = true;
        loop {
            let mut open =
                (0..journey.index).rev().filter(|&index| journey.ancestors.contains(index) && !done.contains(index));
            let since = match open.find(|&index| is_there(index)) {
                Some(latest) => {
                    done.add(latest, &self.ancestors);
                    latest + 1
                }
                None if is_first => 0,
                None => return,
            };
            is_first = false;
            let prerequisites = self.route(hero, since, journey);
            self.rest_on(journey, prerequisites);
        }
    }

    /// Returns what the hero needs to get from where they are before the event at `since`. The plan's own way is kept
    /// if it asks for nothing new. Otherwise the way is taken on which the fewest doors ask for something new.
    fn route(&self, hero: EntityId, since: usize, journey: &Journey<'s>) -> Vec<Source<'s>> {
        let history = &self.supports.history;
        let mut moves = FxHashMap::<_, Vec<_>>::default();
        for &(index, change) in
            history.around(&StateVariable::Place(hero), since).1.iter().take_while(|one| one.0 < journey.index)
        {
            if let Change::Moved { from, to, .. } = *change {
                let needs = self.prerequisites.get(&index).cloned();
                let needs = needs.unwrap_or_else(|| self.supports.shown([(index, change)], &self.links));
                moves.entry(from).or_default().push((to, needs));
            }
        }
        let [from, to] = [since, journey.index].map(|index| history.story.before(index).place(hero));
        let is_new = |(index, _): &Source| !journey.ancestors.contains(*index);
        let own = |place: Place| moves.get(&place).cloned().unwrap_or_default();
        let prerequisites = cheapest_route(from, to, is_new, own);
        if !prerequisites.iter().any(is_new) || self.exits.is_empty() {
            return prerequisites;
        }
        cheapest_route(from, to, is_new, |place| {
            own(place).into_iter().chain(self.open_doors(hero, place, journey.index)).collect()
        })
    }

    /// Returns the ways out of `place` that are open to `walker` before the event at `index`, which is the present one.
    fn open_doors(&self, walker: EntityId, place: Place, index: usize) -> Vec<Leg<'s>> {
        let (history, Place::Room(from)) = (&self.supports.history, place) else { return Vec::new() };
        let OpenDoors { by_room, watchers } = &mut *self.open_doors.borrow_mut();
        let mut query = Query::new(history, index);
        let exit = |&(door, to): &(usize, EntityId)| {
            let mut sources = Vec::new();
            for need in (Step::Walk { door, walker, from, to }).needs(history.rules) {
                let support = query.support(need, &mut vec![walker]);
                let variables = support.reads.iter().flat_map(|read| read.variables(history.rules));
                for variable in variables {
                    watchers.entry(variable).or_default().insert((walker, from));
                }
                // At the door, the walker would not be where they are now.
                (support.heroes.is_empty() && query.holds(need, &mut vec![walker])).then_some(())?;
                sources.extend(support.sources);
            }
            // Only what the plan itself rests on has had the conditions of its effects looked into.
            let is_known =
                |(index, change): &Source| self.supports.of_changes.contains_key(&(*index, StateVariable::of(change)));
            sources.iter().all(is_known).then(|| (Place::Room(to), self.supports.shown(sources, &self.links)))
        };
        let exits = self.exits.get(&from).into_iter().flatten();
        by_room.entry((walker, from)).or_insert_with(|| exits.filter_map(exit).collect()).clone()
    }
}

/// Returns the prerequisites of a way on which the fewest moves have one that `is_new`. It is a breadth-first search
/// with costs of 0 and 1.
fn cheapest_route<'s>(
    from: Place,
    to: Place,
    is_new: impl Fn(&Source) -> bool,
    moves: impl Fn(Place) -> Vec<Leg<'s>>,
) -> Vec<Source<'s>> {
    // Each visit has the one before it, and the prerequisites of the move between them.
    let mut visits: Vec<(Option<usize>, Vec<Source>)> = Vec::new();
    let (mut open, mut closed) = (VecDeque::from([(from, None, Vec::new())]), FxHashSet::default());
    while let Some((place, previous, needs)) = open.pop_front() {
        if !closed.insert(place) {
            continue;
        }
        visits.push((previous, needs));
        if place == to {
            let way = std::iter::successors(Some(visits.len() - 1), |&visit| visits[visit].0);
            return way.flat_map(|visit| visits[visit].1.iter().copied()).collect();
        }
        for (next, needs) in moves(place).into_iter().filter(|(next, _)| !closed.contains(next)) {
            let push = if needs.iter().any(&is_new) { VecDeque::push_back } else { VecDeque::push_front };
            push(&mut open, (next, Some(visits.len() - 1), needs));
        }
    }
    Vec::new()
}

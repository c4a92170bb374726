//! A task as events: chains of tests and changes, one link for each level that an event touches.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::order::{Level, ordered};
use super::paths::{Guard, Path, Shift, admits, paths};
use crate::level::rules::Outcome;
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Meaning, StateSpace, Var};

/// An index into [`Events::links`]. Equal chains are one chain, so they share their results.
pub(super) type Chain = u32;
/// This is the chain that touches nothing.
pub(super) const NO_LINK: Chain = Chain::MAX;
/// A place with more values than this gets a level for each.
const FEW_PLACES: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Link {
    pub level: usize,
    pub guard: Guard,
    pub shift: Shift,
    pub next: Chain,
}

pub(super) struct Event {
    pub operator: usize,
    /// The outcome is `None` where the reactions may loop.
    pub outcome: Option<Outcome>,
    pub chain: Chain,
    /// This chain has the event's tests without its changes.
    pub tests: Chain,
}

pub(super) struct Events {
    /// The levels are listed from the top.
    pub levels: Vec<Level>,
    pub links: Vec<Link>,
    pub all: Vec<Event>,
    /// For each level, this holds the chains that start there, of the events after which play goes on.
    pub starting_at: Vec<Vec<Chain>>,
}

type Touches = BTreeMap<Level, (Guard, Shift)>;

fn is_split(space: &StateSpace, var: Var) -> bool {
    matches!(&space.task.variables[var].meaning, Meaning::Place(_, places) if places.len() > FEW_PLACES)
}

impl Events {
    /// With `with_moves`, each move has a level that says whether it is allowed.
    pub fn new(space: &StateSpace, with_moves: bool, budget: &Budget) -> Result<Self, Halt> {
        let task = space.task;
        let (mut ways, mut bytes) = (Vec::new(), 0);
        for operator in 0..task.operators.len() {
            for path in paths(space, operator, budget)? {
                let mut touches = touches(space, &path);
                let gate = space.move_of[operator].filter(|_| with_moves);
                touches.extend(gate.map(|member| (Level::Allowed(member), (vec![(1, 1)], Shift::NONE))));
                bytes += touches.len() * 320;
                budget.spend(touches.len() * 20).and(budget.hold(bytes))?;
                ways.push((operator, path.outcome, touches));
            }
        }
        let of_variable = |var: Var| match is_split(space, var) {
            true => (0..=task.variables[var].high).map(|value| Level::Is(var, value)).collect(),
            false => vec![Level::Whole(var)],
        };
        let gates = (0..space.moves.len()).filter(|_| with_moves).map(Level::Allowed);
        let levels = Vec::from_iter((0..task.variables.len()).flat_map(of_variable).chain(gates));
        let uses =
            ways.iter().filter(|way| way.1 != Some(Outcome::GameOver)).map(|(.., touches)| telling_levels(touches));
        let levels = ordered(task, &levels, &uses.collect::<Vec<_>>());
        let depth: FxHashMap<Level, usize> = levels.iter().enumerate().map(|(depth, level)| (*level, depth)).collect();
        let mut events =
            Self { starting_at: vec![Vec::new(); levels.len()], levels, links: Vec::new(), all: Vec::new() };
        let mut known = FxHashMap::default();
        for (operator, outcome, touches) in ways {
            let by_depth = BTreeMap::from_iter(touches.into_iter().map(|(level, touch)| (depth[&level], touch)));
            let mut link = |next: Chain, level: usize, guard: &Guard, shift: Shift| {
                *known.entry(Link { level, guard: guard.clone(), shift, next }).or_insert_with_key(|link: &Link| {
                    events.links.push(link.clone());
                    events.links.len() as Chain - 1
                })
            };
            let chain =
                by_depth.iter().rev().fold(NO_LINK, |next, (&level, (guard, shift))| link(next, level, guard, *shift));
            let tests =
                by_depth.iter().rev().fold(NO_LINK, |next, (&level, (guard, _))| link(next, level, guard, Shift::NONE));
            if let Some(&top) = by_depth.keys().next().filter(|_| outcome == Some(Outcome::Playing) && chain != tests) {
                events.starting_at[top].push(chain);
            }
            events.all.push(Event { operator, outcome, chain, tests });
        }
        Ok(events)
    }
}

/// Leaves out the rooms that someone merely must not be in.
fn telling_levels(touches: &Touches) -> Vec<Level> {
    let is_telling = |(level, (guard, shift)): &(&Level, &(Guard, Shift))| {
        !matches!(level, Level::Is(..)) || guard[..] == [(1, 1)] || *shift == Shift::to(1)
    };
    touches.iter().filter(is_telling).map(|(level, _)| *level).collect()
}

pub(super) fn touches(space: &StateSpace, path: &Path) -> Touches {
    let mut touches = Touches::new();
    for &var in path.guards.keys().chain(path.shifts.keys()) {
        let variable = &space.task.variables[var];
        let guard = path.guards.get(&var).cloned().unwrap_or(vec![(variable.low, variable.high)]);
        let shift = path.shifts.get(&var).copied().unwrap_or(Shift::NONE);
        if !is_split(space, var) {
            touches.insert(Level::Whole(var), (guard, shift));
            continue;
        }
        // Places are only ever set.
        let (new, only) = (shift.constant(), (guard.len() == 1 && guard[0].0 == guard[0].1).then_some(guard[0].0));
        let values =
            only.map_or_else(|| Vec::from_iter(0..=variable.high), |only| [only].into_iter().chain(new).collect());
        for value in values {
            let before = match (only, admits(&guard, value)) {
                (_, false) => (0, 0),
                (Some(_), true) => (1, 1),
                (None, true) => (0, 1),
            };
            let after = new
                .filter(|&new| new == value || before != (0, 0))
                .map_or(Shift::NONE, |new| Shift::to(i32::from(new == value)));
            touches.extend(
                (before != (0, 1) || after != Shift::NONE).then_some((Level::Is(var, value), (vec![before], after))),
            );
        }
    }
    touches
}

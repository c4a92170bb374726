//! Orders the levels of the diagrams along the map, so that what belongs to one room lies together.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::base::name::EntityId;
use crate::level::rules::{Place, Step};
use crate::planner::task::{Meaning, Task, Var};

/// What one level of the diagrams holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Level {
    Whole(Var),
    /// The level is 1 if the variable has this value. A place with many values is split so, which gives each room its
    /// part of it.
    Is(Var, i32),
    /// The level is 1 if this move may be used. No step changes it.
    Allowed(usize),
}

/// What is used in more rooms than this, and over most of the map, belongs to none.
const FEW_ROOMS: usize = 4;

/// `uses` has the levels that each way of taking a step reads or writes. Returns the levels from the top.
pub(super) fn ordered(task: &Task, levels: &[Level], uses: &[Vec<Level>]) -> Vec<Level> {
    let ranks = room_ranks(task);
    let own_rank = |level: &Level| match *level {
        Level::Is(var, value) => match &task.variables[var].meaning {
            Meaning::Place(_, places) => match places[value as usize] {
                Place::Room(room) => ranks.get(&room).copied(),
                _ => None,
            },
            _ => None,
        },
        _ => None,
    };
    let mut placed: BTreeMap<Level, usize> =
        levels.iter().filter_map(|level| Some((*level, own_rank(level)?))).collect();
    let mut shared = BTreeSet::new();
    // A level goes where it is used, and then draws in those that are used with it.
    for _ in 0..3 {
        let mut used_at: BTreeMap<Level, BTreeSet<usize>> = BTreeMap::new();
        for used in uses {
            let Some(rank) = used.iter().filter_map(|level| placed.get(level)).max() else { continue };
            let unplaced = used.iter().filter(|level| !placed.contains_key(level));
            unplaced.for_each(|level| used_at.entry(*level).or_default().extend([*rank]));
        }
        for (level, used_at) in used_at {
            let used_at = Vec::from_iter(used_at);
            if used_at.len() > FEW_ROOMS && 2 * (used_at[used_at.len() - 1] - used_at[0]) > ranks.len() {
                shared.insert(level);
            } else if !shared.contains(&level) {
                placed.insert(level, used_at[(used_at.len() - 1) / 2]);
            }
        }
    }
    let mut order = levels.to_vec();
    // The start of the map lies low, and what all rooms share lies lowest.
    order.sort_by_key(|level| {
        std::cmp::Reverse((!shared.contains(level), placed.get(level).copied(), std::cmp::Reverse(*level)))
    });
    order
}

/// Ranks the rooms depth first from the start, with the smaller branches first, so that a side room comes right after
/// its way in.
fn room_ranks(task: &Task) -> BTreeMap<EntityId, usize> {
    let mut neighbours: BTreeMap<EntityId, BTreeSet<EntityId>> = BTreeMap::new();
    let mut heroes = BTreeSet::new();
    for operator in &task.operators {
        if let Step::Walk { walker, from, to, .. } = operator.step {
            heroes.insert(walker);
            [(from, to), (to, from)]
                .into_iter()
                .for_each(|(one, other)| neighbours.entry(one).or_default().extend([other]));
        }
    }
    let starts = task.variables.iter().zip(&task.start).filter_map(|(variable, &value)| match &variable.meaning {
        Meaning::Place(who, places) if heroes.contains(who) => Some(places[value as usize]),
        _ => None,
    });
    let starts = starts.filter_map(|place| if let Place::Room(room) = place { Some(room) } else { None });
    let (mut seen, mut ranks) = (BTreeSet::new(), BTreeMap::new());
    for root in starts.chain(neighbours.keys().copied()) {
        let (mut queue, mut tree) = (VecDeque::from_iter(seen.insert(root).then_some(root)), Vec::new());
        while let Some(room) = queue.pop_front() {
            let children =
                Vec::from_iter(neighbours.get(&room).into_iter().flatten().copied().filter(|next| seen.insert(*next)));
            queue.extend(&children);
            tree.push((room, children));
        }
        let mut branches: BTreeMap<EntityId, (usize, Vec<EntityId>)> = BTreeMap::new();
        for (room, mut children) in tree.into_iter().rev() {
            children.sort_by_key(|child| std::cmp::Reverse(branches[child].0));
            branches.insert(room, (1 + children.iter().map(|child| branches[child].0).sum::<usize>(), children));
        }
        let mut stack = Vec::from_iter(branches.contains_key(&root).then_some(root));
        while let Some(room) = stack.pop() {
            ranks.insert(room, ranks.len());
            stack.extend(&branches[&room].1);
        }
    }
    ranks
}

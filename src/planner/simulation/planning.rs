//! Plans for one aim, on just the part of the world that bears on it.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Proposal, World};
use crate::level::rules::Step;
use crate::planner::search::AdditiveAStar;
use crate::planner::task::{Formula, Task, Var};

/// A character gives up on an aim after thinking of so many states.
const MAX_STATES: usize = 20_000;
/// Past so many answers the memory starts afresh.
const MAX_REMEMBERED: usize = 100_000;

type Plans = Rc<[Vec<usize>]>;

/// A task cut down to one goal.
pub(super) struct Subtask {
    pub task: Task,
    /// What its variables and its operators are in the world.
    pub variables: Vec<Var>,
    pub operators: Vec<usize>,
}

/// One thread's searches and their answers. An answer depends only on its question, so runs can share them.
pub(crate) struct Planner<'w> {
    world: &'w World<'w>,
    searches: FxHashMap<usize, AdditiveAStar<'w>>,
    plans: FxHashMap<(usize, Vec<u64>), Plans>,
    /// By the aims of a stage, and the state before it.
    pub(super) proposals: FxHashMap<(Vec<usize>, Vec<u64>), Result<Proposal, String>>,
}

impl World<'_> {
    /// The world with only `operators`.
    pub(super) fn task_with(&self, operators: impl Iterator<Item = usize>, goal: Formula, fail: Formula) -> Task {
        let operators = Vec::from_iter(operators.map(|operator| self.task.operators[operator].clone()));
        let ticks = operators.iter().all(|operator| self.level.ticks(&operator.step));
        let Task { variables, start, clock, reactions, .. } = self.task;
        let clock = if ticks { clock.clone() } else { Vec::new() };
        Task {
            variables: variables.clone(),
            start: start.clone(),
            operators,
            clock,
            reactions: reactions.clone(),
            goal,
            fail,
            ..Task::default()
        }
    }

    pub(super) fn subtask(&self, task: &Task) -> Subtask {
        let (task, variables) = task.clone().slice();
        Subtask {
            operators: task.operators.iter().map(|operator| self.operator_of[&operator.step]).collect(),
            task,
            variables,
        }
    }

    fn subtask_of(&self, index: usize) -> &Subtask {
        let (aim, using) = (&self.aims[index], &self.goal(index).using);
        aim.subtask.get_or_init(|| {
            let may_use = |&operator: &usize| {
                let base = self.form(operator).and_then(|form| form.base);
                matches!(self.step(operator), Step::Walk { .. })
                    || using.iter().all(|using| base.is_some_and(|base| using.contains(&base)))
            };
            let own = aim.owner.iter().flat_map(|&owner| &self.cast[owner].operators).copied();
            self.subtask(&self.task_with(own.filter(may_use), aim.until.clone(), aim.fails.clone()))
        })
    }
}

impl<'w> Planner<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        let (searches, plans, proposals) = Default::default();
        Self { world, searches, plans, proposals }
    }

    /// Equally good plans from `belief`, which differ in their last step. None, if it finds no way.
    pub(super) fn plans(&mut self, aim: usize, belief: &[u64]) -> Plans {
        let (world, subtask) = (self.world, self.world.subtask_of(aim));
        let astar = self.searches.entry(aim).or_insert_with(|| AdditiveAStar::new(&subtask.task));
        let start =
            astar.space.transition.pack(&Vec::from_iter(subtask.variables.iter().map(|&var| world.get(belief, var))));
        if self.plans.len() + self.proposals.len() > MAX_REMEMBERED {
            self.plans.clear();
            self.proposals.clear();
        }
        let search = |(_, start): &(usize, Vec<u64>)| {
            let found = astar.plans(start, &[], MAX_STATES, world.is_stopped).unwrap_or_default();
            found.iter().map(|plan| plan.iter().map(|&operator| subtask.operators[operator]).collect()).collect()
        };
        self.plans.entry((aim, start)).or_insert_with_key(search).clone()
    }
}

//! Searches whole sets of states at once, which suits levels with many parts that hardly bear on each other.
//!
//! To find the solutions, each state also says which moves are allowed. One search then covers every set of moves.

mod choices;
mod events;
mod forest;
mod order;
mod paths;
mod saturation;

use std::collections::{BTreeMap, BTreeSet};

use super::{Budget, Halt, MoveSet};
use crate::level::rules::Outcome;
use crate::planner::task::{Formula, StateSpace};
use choices::Choices;
use events::Events;
use forest::{EMPTY, Forest, Node, Operation};
use order::Level;
use saturation::Saturation;

/// The recursion is a few calls deep for each level.
const STACK_BYTES_A_LEVEL: usize = 4096;

pub(crate) struct Symbolic<'a> {
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    saturation: Saturation<'a>,
    /// This set has every state in which play goes on.
    reached: Node,
}

/// The states in which a step is a soft-lock.
#[derive(Clone, Copy)]
pub(crate) struct SoftLockStates(Node);

impl Symbolic<'_> {
    /// Finds every state, and lets `work` ask about them. Play must not be over at the start.
    pub fn run<T>(
        space: &StateSpace,
        budget: &Budget,
        with_moves: bool,
        work: impl FnOnce(&mut Symbolic) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        if !space.task.axioms.is_empty() {
            return Err(Halt::Unsuited);
        }
        let (events, start) = (Events::new(space, with_moves, budget)?, &space.task.start);
        let stack = (events.levels.len() + 64) * STACK_BYTES_A_LEVEL;
        stacker::maybe_grow(stack, 2 * stack, || {
            let mut saturation = Saturation::new(Forest::new(budget), &events);
            let reached = saturation.reachable(&|depth| match events.levels[depth] {
                Level::Whole(var) => vec![start[var]],
                Level::Is(var, value) => vec![i32::from(start[var] == value)],
                Level::Allowed(_) => vec![0, 1],
            })?;
            let mut symbolic = Symbolic { space, budget, saturation, reached };
            if symbolic.just_before(None)? != EMPTY {
                return Err(Halt::Unsuited);
            }
            work(&mut symbolic)
        })
    }

    /// Returns the states from which one step has `outcome`.
    fn just_before(&mut self, outcome: Option<Outcome>) -> Result<Node, Halt> {
        self.sources_of(|event| event.outcome == outcome)
    }

    /// Returns the states that are reached in which any of some events can happen.
    fn sources_of(&mut self, is_wanted: impl Fn(&events::Event) -> bool) -> Result<Node, Halt> {
        let (saturation, reached) = (&mut self.saturation, self.reached);
        saturation.events.all.iter().filter(|event| is_wanted(event)).try_fold(EMPTY, |all, event| {
            let sources = saturation.sources(reached, reached, event.tests)?;
            saturation.forest.combine(Operation::Union, all, sources)
        })
    }

    /// Returns the solutions, and the moves that all of them have. The search must have been run `with_moves`.
    pub fn solutions(&mut self) -> Result<(Vec<MoveSet>, MoveSet), Halt> {
        let winning = self.just_before(Some(Outcome::Won))?;
        let choices = Choices::of(&mut self.saturation.forest, &self.saturation.events.levels, winning)?;
        let necessary = MoveSet::of(self.space, choices.necessary());
        Ok((
            choices.minimal(self.budget)?.into_iter().map(|members| MoveSet::of(self.space, members)).collect(),
            necessary,
        ))
    }

    /// Returns the moves that every win has, or `None` if there is no win. The search must have been run `with_moves`.
    pub fn necessary_to_win(&mut self) -> Result<Option<MoveSet>, Halt> {
        let winning = self.just_before(Some(Outcome::Won))?;
        let choices = Choices::of(&mut self.saturation.forest, &self.saturation.events.levels, winning)?;
        Ok((winning != EMPTY).then(|| MoveSet::of(self.space, choices.necessary())))
    }

    pub fn operators_taken(&mut self) -> Result<Vec<usize>, Halt> {
        let events = &self.saturation.events.all;
        let chains = Vec::from_iter(events.iter().map(|event| event.tests));
        let happen = self.saturation.have_sources(self.reached, self.reached, &chains)?;
        let mut taken = Vec::from_iter(events.iter().zip(happen).filter(|pair| pair.1).map(|pair| pair.0.operator));
        taken.dedup();
        Ok(taken)
    }

    /// Maps each operator to the states in which it is a soft-lock, or returns `None` if the task cannot be won. The
    /// search need not have been run `with_moves`.
    pub fn soft_lock_states(&mut self) -> Result<Option<BTreeMap<usize, SoftLockStates>>, Halt> {
        let winning = self.just_before(Some(Outcome::Won))?;
        let saturation = &mut self.saturation;
        let winnable = saturation.leading_to(winning, self.reached)?;
        let dead = saturation.forest.combine(Operation::Difference, self.reached, winnable)?;
        let mut soft_lock_states = BTreeMap::new();
        let events =
            Vec::from_iter(saturation.events.all.iter().filter(|event| event.outcome == Some(Outcome::Playing)));
        let are_fatal =
            saturation.have_sources(dead, winnable, &Vec::from_iter(events.iter().map(|event| event.chain)))?;
        for (event, _) in events.into_iter().zip(are_fatal).filter(|pair| pair.1) {
            let sources = saturation.sources(dead, winnable, event.chain)?;
            let SoftLockStates(so_far) = soft_lock_states.entry(event.operator).or_insert(SoftLockStates(EMPTY));
            *so_far = saturation.forest.combine(Operation::Union, *so_far, sources)?;
        }
        Ok((winning != EMPTY).then_some(soft_lock_states))
    }

    /// Returns whether `formula` holds in any state in which play goes on.
    pub fn ever(&self, formula: &Formula) -> Result<bool, Halt> {
        let Saturation { forest, events, .. } = &self.saturation;
        for case in paths::cases(self.space, formula, self.budget)? {
            let (tests, mut nodes) = (events::touches(self.space, &case), BTreeSet::from([self.reached]));
            for level in &events.levels {
                self.budget.spend(nodes.len())?;
                let passes = |value: i32| tests.get(level).is_none_or(|(guard, _)| paths::admits(guard, value));
                let branches = nodes.iter().flat_map(|&node| forest.branches(node));
                nodes = branches.filter(|branch| passes(branch.0)).map(|branch| branch.1).collect();
            }
            if !nodes.is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn contains(&self, SoftLockStates(root): SoftLockStates, state: &[u64]) -> bool {
        let value = |level: &Level| match *level {
            Level::Whole(var) => self.space.transition.get(state, var),
            Level::Is(var, value) => i32::from(self.space.transition.get(state, var) == value),
            Level::Allowed(_) => 1,
        };
        let descend = |node: Node, level: &Level| {
            Some(self.saturation.forest.child(node, value(level))).filter(|&child| child != EMPTY)
        };
        self.saturation.events.levels.iter().try_fold(root, descend).is_some()
    }

    /// Returns the moves without which `operator` can never be taken. The search must have been run `with_moves`.
    pub fn necessary_for(&mut self, operator: usize) -> Result<MoveSet, Halt> {
        let (sources, saturation) = (self.sources_of(|event| event.operator == operator)?, &mut self.saturation);
        Ok(MoveSet::of(
            self.space,
            Choices::of(&mut saturation.forest, &saturation.events.levels, sources)?.necessary(),
        ))
    }
}

//! The graph of states, built as far as searches ask for it.

use std::ops::Range;

use hashbrown::HashTable;

use super::state_registry::{IN_CACHE, hash_state};
use super::{Budget, Halt, Reservation};
use crate::level::rules::Outcome;
use crate::planner::task::StateSpace;

pub(super) type StateId = u32;

pub(super) const START: StateId = 0;
/// Play stops once it is won or over, so each of the two is one state.
pub(super) const WON: StateId = 1;
pub(super) const OVER: StateId = 2;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    operator: u32,
    pub target: StateId,
}

impl Edge {
    pub fn operator(self) -> usize {
        self.operator as usize
    }
}

/// A step whose taking counts as winning, in place of the goal.
pub(super) struct GoalStep<'a> {
    pub operator: usize,
    pub accepts: &'a dyn Fn(&[u64]) -> bool,
}

pub(super) struct StateGraph<'a> {
    pub goal_step: Option<GoalStep<'a>>,
    space: &'a StateSpace<'a>,
    budget: &'a Budget<'a>,
    reservation: Reservation,
    /// This is `START`, or else `WON` or `OVER` where play is over before it begins.
    pub root: StateId,
    states: Vec<u64>,
    ids: HashTable<StateId>,
    /// For each state, this says where its edges are, once it is expanded.
    spans: Vec<Option<Range<u32>>>,
    pub edges: Vec<Edge>,
    /// This says what the searches hold besides, in bytes.
    pub held_elsewhere: usize,
    applicable: Vec<usize>,
    next: Vec<u64>,
    scratch: Vec<u64>,
}

impl<'a> StateGraph<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>) -> Self {
        let (start, outcome) = space.start();
        let mut ids = HashTable::new();
        ids.insert_unique(hash_state(&start), START, |_| 0);
        Self {
            goal_step: None,
            space,
            budget,
            reservation: budget.reserve(),
            root: ending(outcome).unwrap_or(START),
            states: start.repeat(3),
            ids,
            spans: vec![None, Some(0..0), Some(0..0)],
            edges: Vec::new(),
            held_elsewhere: 0,
            applicable: Vec::new(),
            next: start.clone(),
            scratch: start,
        }
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn state(&self, id: StateId) -> &[u64] {
        &self.states[id as usize * self.next.len()..][..self.next.len()]
    }

    /// A state has no edges until it is expanded.
    pub fn edges_of(&self, id: StateId) -> &[Edge] {
        self.spans[id as usize].as_ref().map_or(&[], |span| &self.edges[span.start as usize..span.end as usize])
    }

    /// Returns where in `edges` those of a state are, in the order of their operators.
    #[inline]
    pub fn expand(&mut self, id: StateId) -> Result<Range<usize>, Halt> {
        let span = match self.spans[id as usize].clone() {
            Some(span) => span,
            None => self.generate(id)?,
        };
        self.budget.spend(1 + span.len())?;
        Ok(span.start as usize..span.end as usize)
    }

    fn generate(&mut self, id: StateId) -> Result<Range<u32>, Halt> {
        self.check_memory()?;
        let words = self.next.len();
        let state = id as usize * words..(id as usize + 1) * words;
        let first = self.edges.len() as u32;
        self.space.applicable(&self.states[state.clone()], &mut self.applicable);
        let outgrown = [IN_CACHE, IN_CACHE << 3].into_iter().filter(|&size| self.len() > size).count();
        self.budget.spend(
            (1 + self.applicable.len()) * (4 + words + 8 * outgrown + words * outgrown / 2)
                + self.space.lookups() / 4
                + self.space.effort_of(&self.applicable),
        )?;
        for index in 0..self.applicable.len() {
            let operator = self.applicable[index];
            self.next.copy_from_slice(&self.states[state.clone()]);
            let outcome = self.space.take(operator, &mut self.next, &mut self.scratch)?;
            let outcome = match &self.goal_step {
                Some(goal_step)
                    if goal_step.operator == operator && (goal_step.accepts)(&self.states[state.clone()]) =>
                {
                    Outcome::Won
                }
                Some(_) if outcome == Outcome::Won => Outcome::GameOver,
                _ => outcome,
            };
            let target = ending(outcome).unwrap_or_else(|| self.register_next());
            self.edges.push(Edge { operator: operator as u32, target });
        }
        Ok(self.spans[id as usize].insert(first..self.edges.len() as u32).clone())
    }

    fn register_next(&mut self) -> StateId {
        let Self { states, ids, spans, next, .. } = self;
        let state = |id: &StateId| &states[*id as usize * next.len()..][..next.len()];
        let hash = hash_state(next);
        if let Some(&id) = ids.find(hash, |id| state(id) == &next[..]) {
            return id;
        }
        let id = spans.len() as StateId;
        ids.insert_unique(hash, id, |id| hash_state(state(id)));
        states.extend_from_slice(next);
        spans.push(None);
        id
    }

    pub fn check_memory(&self) -> Result<(), Halt> {
        /// This covers the table of ids, the spans, and the marks and open list of a search.
        const PER_STATE: usize = 96;
        if self.edges.len() > u32::MAX as usize / 2 {
            return Err(Halt::Memory);
        }
        self.reservation
            .resize(self.states.len() * 8 + self.len() * PER_STATE + self.edges.len() * 12 + self.held_elsewhere)
    }
}

fn ending(outcome: Outcome) -> Option<StateId> {
    match outcome {
        Outcome::Playing => None,
        Outcome::Won => Some(WON),
        Outcome::GameOver => Some(OVER),
    }
}

/// A number for each of some states. To clear it takes only as long as it took to set them.
#[derive(Default)]
pub(super) struct StateMap {
    values: Vec<Option<u64>>,
    touched: Vec<StateId>,
}

impl StateMap {
    pub fn clear(&mut self) {
        self.touched.drain(..).for_each(|id| self.values[id as usize] = None);
    }

    #[inline]
    pub fn get(&self, id: StateId) -> Option<u64> {
        self.values.get(id as usize).copied().flatten()
    }

    #[inline]
    pub fn set(&mut self, id: StateId, value: u64) {
        if self.values.len() <= id as usize {
            self.values.resize(id as usize + 1, None);
        }
        if self.values[id as usize].replace(value).is_none() {
            self.touched.push(id);
        }
    }

    pub fn len(&self) -> usize {
        self.touched.len()
    }
}

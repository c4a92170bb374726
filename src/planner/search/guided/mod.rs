//! A* with strong estimates, for the cheapest plan and for all plans within a cost.
//!
//! Pattern databases are cheap for each state, and LM-cut is costly but often sharper. Nothing tells beforehand which
//! pays, so two searches run, with and without it, and the one whose bound rises faster gets most of the effort. The
//! databases serve both, and grow as the search goes on.

mod astar;
mod cost_bounded_graph;
mod lm_cut;
mod pattern_databases;
mod stubborn_sets;
mod symmetry;

use super::{Budget, Halt, Route};
use crate::level::rules::Outcome;
use crate::planner::task::StateSpace;
use astar::{AStar, SearchContext};
pub(crate) use cost_bounded_graph::CostBoundedGraph;
use lm_cut::LmCut;
use pattern_databases::PatternDatabases;
use stubborn_sets::StubbornSets;
use symmetry::Symmetries;

/// A task that takes no more than this is not worth any preparation.
const BLIND_EFFORT: u64 = 1 << 17;
/// Of a round's effort, the search that is behind gets one part in so many. So do the databases, or less if they have
/// stopped improving.
const TRAILING_EFFORT_DIVISOR: u64 = 4;
const SAMPLES: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Plans that mirror or merely reorder others may be passed over.
    OnePlan,
    EveryPlan,
}

/// The two searches and their heuristics. It keeps its work if its effort runs out.
pub(crate) struct GuidedSearch<'a> {
    context: SearchContext<'a>,
    purpose: Purpose,
    /// The search that is ahead comes first.
    searches: Vec<AStar>,
    is_prepared: bool,
    /// The next round gets this effort.
    effort: u64,
    databases_effort_divisor: u64,
    /// This is the effort of the round at which to look for symmetries again, if they have not all been tried.
    symmetries_due: Option<u64>,
}

impl<'a> GuidedSearch<'a> {
    pub fn new(space: &'a StateSpace<'a>, budget: &'a Budget<'a>, purpose: Purpose) -> Self {
        let context = SearchContext::new(space, budget);
        Self {
            context,
            purpose,
            searches: Vec::new(),
            is_prepared: false,
            effort: BLIND_EFFORT,
            databases_effort_divisor: 1,
            symmetries_due: (purpose == Purpose::OnePlan).then_some(0),
        }
    }

    /// Prepares every heuristic at once and keeps only one of the two searches, as a tiny task would never get so far.
    #[cfg(test)]
    pub fn only(mut self, with_lm_cut: bool) -> Self {
        if self.context.space.start().1 == Outcome::Playing {
            self.effort = 50;
            self.prepare().unwrap();
            self.searches.retain(|search| search.has_lm_cut() == with_lm_cut);
        }
        self
    }

    pub fn bytes(&self) -> usize {
        self.searches.iter().map(AStar::bytes).sum::<usize>() + self.context.databases.bytes()
    }

    /// Returns a cheapest route. `None` proves that there is no plan.
    pub fn cheapest(&mut self) -> Result<Option<Route>, Halt> {
        let space = self.context.space;
        Ok(match space.start().1 {
            Outcome::Playing => self.finish(None)?.best_plan().map(|operators| Route::new(space, operators)),
            outcome => (outcome == Outcome::Won).then(Route::default),
        })
    }

    /// Returns the graph of every plan that costs at most `max_cost`. It needs [`Purpose::EveryPlan`].
    pub fn plans_within(&mut self, max_cost: u64) -> Result<CostBoundedGraph<'a>, Halt> {
        let (space, budget) = (self.context.space, self.context.budget);
        if space.start().1 != Outcome::Playing {
            return CostBoundedGraph::new(space, budget, None, max_cost);
        }
        let max_cost_in_range = u32::try_from(max_cost).unwrap_or(u32::MAX);
        CostBoundedGraph::new(space, budget, Some(&self.finish(Some(max_cost_in_range))?.registry), max_cost)
    }

    /// Returns whether the graph for a higher cost may have states that the last one lacks.
    pub fn has_more(&self) -> bool {
        self.searches.first().is_some_and(|search| !search.is_finished(Some(u32::MAX)))
    }

    fn finish(&mut self, max_cost: Option<u32>) -> Result<&AStar, Halt> {
        if self.searches.is_empty() {
            self.searches.push(AStar::new(&mut self.context, None)?);
        }
        loop {
            if let Some(finished) = self.searches.iter().position(|search| search.is_finished(max_cost)) {
                self.searches.swap(0, finished);
                return Ok(&self.searches[0]);
            }
            self.play_round(max_cost).inspect_err(|halt| {
                // Any other halt may have come in the middle of an expansion.
                if !matches!(halt, Halt::Effort) {
                    self.searches.clear();
                    self.context.reservation = self.context.budget.reserve();
                }
            })?;
        }
    }

    fn play_round(&mut self, max_cost: Option<u32>) -> Result<(), Halt> {
        if self.searches[0].effort >= self.effort && !self.is_prepared {
            self.prepare()?;
        } else if self.is_prepared && self.symmetries_due.is_some_and(|due| due <= self.effort) {
            self.start_afresh(false)?;
        } else if self.is_prepared && self.context.databases.effort * self.databases_effort_divisor < self.effort {
            self.improve_databases()?;
        }
        if matches!(&self.searches[..], [ahead, behind] if behind.is_ahead_of(ahead)) {
            self.searches.swap(0, 1);
        }
        for place in 0..self.searches.len() {
            self.context.held_elsewhere = self.bytes() - self.searches[place].bytes();
            let effort = self.effort / if place == 0 { 1 } else { TRAILING_EFFORT_DIVISOR };
            match self.searches[place].advance(&mut self.context, max_cost, effort.max(1)) {
                // The one without LM-cut has by far the more states.
                Err(Halt::Memory) if self.searches.len() > 1 && !self.searches[place].has_lm_cut() => {
                    self.searches.remove(place);
                    break;
                }
                result => result?,
            }
            if self.searches[place].is_finished(max_cost) {
                break;
            }
        }
        self.effort += if self.is_prepared { self.effort / 4 + 1 } else { 0 };
        Ok(())
    }

    fn prepare(&mut self) -> Result<(), Halt> {
        let task = self.context.space.task;
        // A big task needs more effort for anything to come of it.
        self.effort = self.effort.max(self.effort.min(8) * task.operators.len() as u64);
        if self.purpose == Purpose::OnePlan {
            self.context.stubborn = StubbornSets::new(task);
        }
        self.improve_databases()?;
        self.start_afresh(true)
    }

    /// Restarts the searches if it finds more symmetries, or `in_any_case`.
    fn start_afresh(&mut self, in_any_case: bool) -> Result<(), Halt> {
        let SearchContext { space, budget, .. } = self.context;
        let mut is_changed = in_any_case;
        if self.symmetries_due.is_some() {
            let (found, is_all) = Symmetries::find(space.task, budget, self.effort.max(BLIND_EFFORT) as usize)?;
            self.symmetries_due = (!is_all).then_some(8 * self.effort);
            if found.as_ref().map(Symmetries::len) > self.context.symmetries.as_ref().map(Symmetries::len) {
                (self.context.symmetries, is_changed) = (found, true);
            }
        }
        if is_changed {
            self.searches.clear();
            let searches = [None].into_iter().chain(LmCut::new(space.task).map(Some));
            self.searches = searches.map(|lm_cut| AStar::new(&mut self.context, lm_cut)).collect::<Result<_, _>>()?;
        }
        self.is_prepared = true;
        Ok(())
    }

    fn improve_databases(&mut self) -> Result<(), Halt> {
        let SearchContext { space, budget, .. } = self.context;
        let mut samples = vec![space.start().0];
        self.searches.iter().for_each(|search| samples.extend(search.samples(SAMPLES / self.searches.len())));
        let effort = 2 * self.effort.max(PatternDatabases::MIN_EFFORT);
        let has_improved = self.context.databases.improve(space, budget, &samples, effort)?;
        self.databases_effort_divisor = if has_improved { 1 } else { 2 * self.databases_effort_divisor };
        if has_improved && self.is_prepared {
            self.searches.iter_mut().for_each(|search| search.estimate_again(&mut self.context));
        }
        Ok(())
    }
}

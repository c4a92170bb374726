//! Plans within a story: for one goal of a character, or for a stage of a plot that moves the whole cast.

mod partial_order;
mod plot_search;
mod stage;

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::world::World;
use crate::planner::search::AdditiveAStar;
pub(crate) use partial_order::PartialOrder;
pub(super) use partial_order::goals_served;
pub(super) use stage::PlotStage;
pub(crate) use stage::{Demand, Proposal};

/// A character gives up on a goal after thinking of so many states.
const MAX_STATES: usize = 20_000;
/// The cache is emptied once it has more answers than this.
const MAX_CACHED: usize = 100_000;

type Plans = Rc<[Vec<usize>]>;

/// One thread's searches and their answers. An answer depends only on its question, so runs can share them.
pub(crate) struct Planner<'w> {
    world: &'w World<'w>,
    /// Each goal that has been planned for has a search.
    searches: FxHashMap<usize, AdditiveAStar<'w>>,
    /// The key is a goal and a state of its subtask.
    plans: FxHashMap<(usize, Vec<u64>), Plans>,
    proposals: FxHashMap<PlotStage, Result<Proposal, String>>,
}

impl<'w> Planner<'w> {
    pub fn new(world: &'w World<'w>) -> Self {
        let (searches, plans, proposals) = Default::default();
        Self { world, searches, plans, proposals }
    }

    /// Returns equally good plans from `belief`, which differ in their last step. There are none if it finds no way.
    pub(super) fn plans(&mut self, goal: usize, belief: &[u64]) -> Plans {
        let (world, subtask) = (self.world, self.world.subtask_of(goal));
        let astar = self.searches.entry(goal).or_insert_with(|| AdditiveAStar::new(&subtask.task));
        let values = Vec::from_iter(subtask.variables.iter().map(|&var| world.get(belief, var)));
        let start = astar.space.transition.pack(&values);
        if self.plans.len() + self.proposals.len() > MAX_CACHED {
            self.plans.clear();
            self.proposals.clear();
        }
        let search = |(_, start): &(usize, Vec<u64>)| {
            let found = astar.plans(start, &[], MAX_STATES, world.is_stopped).unwrap_or_default();
            found.iter().map(|plan| subtask.lift(plan)).collect()
        };
        self.plans.entry((goal, start)).or_insert_with_key(search).clone()
    }

    /// Returns what [`PlotStage::propose`] does with no demands.
    pub(super) fn proposal(&mut self, stage: PlotStage) -> Result<Proposal, String> {
        self.proposals.entry(stage).or_insert_with_key(|stage| stage.propose(self.world, &[])).clone()
    }
}

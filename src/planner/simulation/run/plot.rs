//! Plays a plot in stages. Goals are inferred from what has happened, and one planner then moves the whole cast to
//! them, and on through the author's constraints.

use super::Run;
use super::mind::Activity;
use crate::planner::simulation::planning::{Demand, Planner, PlotStage, Proposal};

impl<'w> Run<'w> {
    fn next_stage(&self) -> PlotStage {
        let (world, state) = (self.world, &self.truth.state);
        let ahead = &world.level.spec.constraints[self.constraints..];
        PlotStage {
            start: state.clone(),
            inferred: self.plot.inferred_goals(world, state, &self.dormant),
            constraints: ahead.iter().flat_map(|&schema| world.goals.of_schema(schema)).collect(),
        }
    }

    pub fn has_next_stage(&self) -> bool {
        self.next_stage().has_goals()
    }

    /// Plans the next stage. Fails with the reason why `demands`, or a constraint, cannot be fitted in.
    pub fn propose(&self, demands: &[Demand]) -> Result<Proposal, String> {
        self.next_stage().propose(self.world, demands)
    }

    /// Returns the plan that takes `steps` from here. Fails with the reason why that is no way through the stage.
    pub fn plan_of(&self, proposal: &Proposal, steps: &[String]) -> Result<Vec<usize>, String> {
        proposal.plan_of(self.world, &self.truth.state, steps)
    }

    /// `plan` is one of the proposal's, in any order that works.
    pub fn adopt(&mut self, proposal: &Proposal, plan: &[usize]) {
        self.plot.adopt(self.world, proposal, plan);
    }

    pub(super) fn is_stage_over(&self) -> bool {
        self.plot.is_stage_over(self.world, &self.truth.state)
    }

    /// Returns the next step of the plot, if it is the player's.
    pub fn awaited(&self) -> Option<usize> {
        self.plot.steps.front().map(|next| next.0).filter(|&next| Some(self.world.actor_of(next)) == self.player)
    }

    /// Starts the next step of the plot, or else the next stage, by lot. Returns false if there is neither.
    pub(super) fn follow_plot(&mut self, planner: &mut Planner<'w>) -> bool {
        if !self.is_idle() {
            return false;
        }
        if self.is_stage_over() {
            let stage = self.next_stage();
            if !stage.has_goals() {
                return false;
            }
            match planner.proposal(stage) {
                Ok(proposal) => {
                    let drawn = self.cast_dice.below(proposal.plans.len());
                    self.adopt(&proposal, &proposal.plans[drawn]);
                }
                Err(why) => self.stall(&format!("The plot cannot go on: {why}."), planner),
            }
        }
        if self.awaited().is_some() {
            return false;
        }
        if let Some((operator, goal)) = self.plot.steps.pop_front().filter(|_| !self.is_over) {
            let (start, end) = (self.now, self.now + self.world.seconds(operator));
            let activity = Activity { operator, goals: Vec::from_iter(goal), start, end, claims: Vec::new() };
            self.minds[self.world.actor_of(operator)].activity = Some(activity);
        }
        true
    }
}

//! Plans one stage of a plot: the whole cast reaches the goals that were inferred, and can still meet the author's
//! constraints afterwards.

use super::plot_search::{MAX_STATES, Milestone};
use crate::base::diagnostic::Span;
use crate::planner::search::NoPlan;
use crate::planner::simulation::world::World;
use crate::planner::task::Formula;

const MAX_ALTERNATIVES: usize = 8;

/// All that the plans for the next stage depend on.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct PlotStage {
    pub start: Vec<u64>,
    /// These goals are taken up if they fit in. The most important comes first.
    pub inferred: Vec<usize>,
    /// These goals must be reached in order, and the first of them in this stage.
    pub constraints: Vec<usize>,
}

/// Something that a user wants a stage to bring about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Demand {
    /// This operator is to be taken.
    Event(usize),
    /// This goal is to be reached.
    Situation(usize),
}

/// The goals of a stage, and some ways to reach them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Proposal {
    pub goals: Vec<usize>,
    /// No plan was found for these goals beside the more important ones.
    pub abandoned: Vec<usize>,
    /// There is at least one plan, and the shortest comes first.
    pub plans: Vec<Vec<usize>>,
}

impl PlotStage {
    pub fn has_goals(&self) -> bool {
        !(self.inferred.is_empty() && self.constraints.is_empty())
    }

    /// Fails with the reason why `demands`, or a constraint, cannot be fitted in.
    pub fn propose(&self, world: &World, demands: &[Demand]) -> Result<Proposal, String> {
        let reach = |goals: &[usize]| Milestone::reaching(world, goals);
        let (first, later) = self.constraints.split_at(self.constraints.len().min(1));
        let after = Vec::from_iter(later.iter().map(|&goal| reach(&[goal])));
        let search =
            |own: &[Milestone], most: usize| world.plots(&self.start, &[own, &after].concat(), own.len(), most);
        let mut proposal = Proposal { goals: first.to_vec(), ..Proposal::default() };
        if let Err(why) = search(&[reach(first)], 1) {
            return Err(self.obstacle(world, &[], &self.constraints, why));
        }
        for &goal in &self.inferred {
            let fits = search(&[reach(&[&proposal.goals[..], &[goal]].concat())], 1).is_ok();
            if fits { &mut proposal.goals } else { &mut proposal.abandoned }.push(goal);
        }
        let milestone = |demand: &Demand| match *demand {
            Demand::Event(operator) => Milestone::Take(operator),
            Demand::Situation(goal) => reach(&[goal]),
        };
        let (asked, own) = (Vec::from_iter(demands.iter().map(milestone)), [reach(&proposal.goals)]);
        let found = search(&[&asked[..], &own].concat(), MAX_ALTERNATIVES);
        let found = found.or_else(|why| search(&[&own[..], &asked].concat(), MAX_ALTERNATIVES).map_err(|_| why));
        let all = [&proposal.goals[..], later].concat();
        found.map(|plans| Proposal { plans, ..proposal }).map_err(|why| self.obstacle(world, &asked, &all, why))
    }

    /// Says why no plan passes `asked` and then `goals`.
    fn obstacle(&self, world: &World, asked: &[Milestone], goals: &[usize], why: NoPlan) -> String {
        let is_impossible = |all: &[Milestone]| world.plots(&self.start, all, all.len(), 1) == Err(NoPlan::Impossible);
        if let Some((last, earlier)) = asked.split_last().filter(|_| is_impossible(asked)) {
            let needs = match last {
                Milestone::Reach(formula) => formula,
                Milestone::Take(operator) => &world.task.operators[*operator].needs,
            };
            let is_beyond = |need: &&Formula| is_impossible(&[earlier, &[Milestone::Reach((*need).clone())]].concat());
            let need = needs.conjuncts().iter().find(is_beyond).filter(|need| !need.is(false));
            return match need {
                Some(need) => format!("it needs `{}`, and nothing can bring that about", world.formula_words(need)),
                None if needs.is(false) => "nothing in this level can bring it about".to_owned(),
                None => "what it needs cannot all hold at once".to_owned(),
            };
        }
        let through = |last: usize| {
            let reached = goals[..=last].iter().map(|&goal| Milestone::reaching(world, &[goal]));
            Vec::from_iter(asked.iter().cloned().chain(reached))
        };
        match (0..goals.len()).find(|&last| is_impossible(&through(last))) {
            Some(last) if asked.is_empty() => format!("there is no way to {}", world.goal_words(goals[last])),
            Some(last) => format!("it would leave no way to {}", world.goal_words(goals[last])),
            None if why == NoPlan::Impossible => "the goals of this stage could no longer all be met".to_owned(),
            None => format!("no way was found among {MAX_STATES} states, though there may be one"),
        }
    }
}

impl Proposal {
    /// Returns the plan that takes `steps` from `start`. Fails with the reason why that is no way through the stage.
    pub fn plan_of(&self, world: &World, start: &[u64], steps: &[String]) -> Result<Vec<usize>, String> {
        let (mut state, mut plan, mut unmet) = (start.to_vec(), Vec::new(), self.goals.clone());
        unmet.retain(|&goal| !world.holds(&state, world.goals[goal].until));
        for text in steps {
            let meanings = world.level.steps_written(text, &Span::of_words("the step", text)).unwrap_or_default();
            let mut operators = meanings.iter().filter_map(|step| world.planned(step));
            let taken = operators.find_map(|operator| Some((operator, world.after(&state, [operator])?)));
            let (operator, after) = taken.ok_or_else(|| format!("`{text}` is not possible"))?;
            state = after;
            plan.push(operator);
            unmet.retain(|&goal| !world.holds(&state, world.goals[goal].until));
        }
        unmet.first().map_or(Ok(plan), |&goal| Err(format!("it misses the goal to {}", world.goal_words(goal))))
    }
}

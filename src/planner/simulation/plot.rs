//! Plots in stages. Goals are inferred from what has happened, and one planner then moves the whole cast to them, and
//! on through the author's constraints.

use std::collections::VecDeque;

use super::actions::Activity;
use super::plot_search::{MAX_STATES, Milestone};
use super::{Planner, Run};
use crate::base::diagnostic::{Diagnostic, Span};
use crate::planner::search::NoPlan;
use crate::planner::task::Formula;

const MAX_ALTERNATIVES: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Plotting {
    /// What is left of the stage: operators, each with the aim that it serves.
    queue: VecDeque<(usize, Option<usize>)>,
    /// The aims of the last stage, which chance may have left unmet.
    adopted: Vec<usize>,
    /// Each aim is inferred once.
    inferred: Vec<usize>,
}

/// Something that a stage has to bring about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Demand {
    Event(usize),
    /// By its aim.
    Situation(usize),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Proposal {
    pub aims: Vec<usize>,
    /// Those that no plan was found for, beside the more important ones.
    pub abandoned: Vec<usize>,
    /// The shortest first. There is at least one.
    pub plans: Vec<Vec<usize>>,
}

impl<'w> Run<'w> {
    /// The aims of the constraints that lie ahead.
    fn constraints_ahead(&self) -> Vec<usize> {
        self.world.level.spec.constraints[self.constraints..]
            .iter()
            .flat_map(|&goal| self.world.aims_of(goal))
            .collect()
    }

    /// What the rules infer now, and what is left from before. The most important come first.
    fn inferred_aims(&self) -> Vec<usize> {
        let (world, inferences) = (self.world, &self.world.level.spec.inferences);
        let is_new = |aim: &usize| {
            !self.plotting.inferred.contains(aim)
                && !self.untried.contains(aim)
                && world.holds(&self.truth, world.aims[*aim].when)
        };
        let new = inferences.iter().flat_map(|&goal| world.aims_of(goal)).filter(is_new);
        let left = self.plotting.adopted.iter().copied().filter(|&aim| inferences.contains(&world.aims[aim].goal));
        let mut aims = Vec::from_iter(left.chain(new).filter(|&aim| world.is_open(&self.truth, aim)));
        aims.sort_by_key(|&aim| -world.goal(aim).importance);
        aims
    }

    pub fn has_next_stage(&self) -> bool {
        !(self.inferred_aims().is_empty() && self.constraints_ahead().is_empty())
    }

    /// The next stage. Fails with the reason why `demands`, or a constraint, cannot be fitted in.
    pub fn propose(&self, demands: &[Demand]) -> Result<Proposal, String> {
        let (world, ahead) = (self.world, self.constraints_ahead());
        let later = Vec::from_iter(ahead.iter().skip(1).map(|&aim| world.milestone_of(&[aim])));
        let search =
            |own: &[Milestone], most: usize| world.plots(&self.truth, &[own, &later].concat(), own.len(), most);
        let mut proposal = Proposal { aims: ahead.iter().take(1).copied().collect(), ..Proposal::default() };
        if let Err(why) = search(&[world.milestone_of(&proposal.aims)], 1) {
            return Err(self.blocked(&[], &ahead, why));
        }
        for aim in self.inferred_aims() {
            let fits = search(&[world.milestone_of(&[&proposal.aims[..], &[aim]].concat())], 1).is_ok();
            if fits { &mut proposal.aims } else { &mut proposal.abandoned }.push(aim);
        }
        let milestone = |demand: &Demand| match *demand {
            Demand::Event(operator) => Milestone::Take(operator),
            Demand::Situation(aim) => world.milestone_of(&[aim]),
        };
        let (asked, own) = (Vec::from_iter(demands.iter().map(milestone)), [world.milestone_of(&proposal.aims)]);
        let found = search(&[&asked[..], &own].concat(), MAX_ALTERNATIVES);
        let found = found.or_else(|why| search(&[&own[..], &asked].concat(), MAX_ALTERNATIVES).map_err(|_| why));
        let all = Vec::from_iter(proposal.aims.iter().chain(ahead.iter().skip(1)).copied());
        found.map(|plans| Proposal { plans, ..proposal }).map_err(|why| self.blocked(&asked, &all, why))
    }

    /// Why no plan passes `asked` and then `aims`.
    fn blocked(&self, asked: &[Milestone], aims: &[usize], why: NoPlan) -> String {
        let world = self.world;
        let is_impossible = |milestones: &[Milestone]| {
            world.plots(&self.truth, milestones, milestones.len(), 1) == Err(NoPlan::Impossible)
        };
        if let Some(last) = asked.last().filter(|_| is_impossible(asked)) {
            let needs = match last {
                Milestone::Reach(formula) => formula,
                Milestone::Take(operator) => &world.task.operators[*operator].needs,
            };
            let is_beyond = |need: &&Formula| {
                is_impossible(&[&asked[..asked.len() - 1], &[Milestone::Reach((*need).clone())]].concat())
            };
            let need = needs.conjuncts().iter().find(is_beyond).filter(|need| !need.is(false));
            return match need {
                Some(need) => format!("it needs `{}`, and nothing can bring that about", world.formula_words(need)),
                None if needs.is(false) => "nothing in this level can bring it about".to_owned(),
                None => "what it needs cannot all hold at once".to_owned(),
            };
        }
        let through = |count: usize| {
            Vec::from_iter(asked.iter().cloned().chain(aims[..=count].iter().map(|&aim| world.milestone_of(&[aim]))))
        };
        match (0..aims.len()).find(|&count| is_impossible(&through(count))) {
            Some(count) if asked.is_empty() => format!("there is no way to {}", world.aim_words(aims[count])),
            Some(count) => format!("it would leave no way to {}", world.aim_words(aims[count])),
            None if why == NoPlan::Impossible => "the goals of this stage could no longer all be met".to_owned(),
            None => format!("no way was found among {MAX_STATES} states, though there may be one"),
        }
    }

    /// The plan that takes `steps`. Fails with the reason why that is no way through the stage.
    pub fn plan_of(&self, proposal: &Proposal, steps: &[String]) -> Result<Vec<usize>, String> {
        let (world, mut state, mut plan) = (self.world, self.truth.clone(), Vec::new());
        let mut unmet = proposal.aims.clone();
        unmet.retain(|&aim| !world.holds(&state, world.aims[aim].until));
        for text in steps {
            let meanings = world.level.steps_written(text, &Span::of_words("the step", text)).unwrap_or_default();
            let mut operators = meanings.iter().filter_map(|step| world.planned(step));
            let taken = operators.find_map(|operator| Some((operator, world.after(&state, [operator])?)));
            let (operator, after) = taken.ok_or_else(|| format!("`{text}` is not possible"))?;
            state = after;
            plan.push(operator);
            unmet.retain(|&aim| !world.holds(&state, world.aims[aim].until));
        }
        unmet.first().map_or(Ok(plan), |&aim| Err(format!("it misses the goal to {}", world.aim_words(aim))))
    }

    /// `plan` is one of the proposal's, in any order that works.
    pub fn adopt(&mut self, proposal: &Proposal, plan: &[usize]) {
        let served = self.world.aims_served(plan, &proposal.aims);
        self.plotting.queue = plan.iter().copied().zip(served).collect();
        self.plotting.adopted.clone_from(&proposal.aims);
        self.plotting.inferred.extend(proposal.aims.iter().chain(&proposal.abandoned));
    }

    /// Plays up to where the next stage has to be chosen.
    pub fn play_stage(&mut self, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        let done = self.go_on(planner, |run| !(run.is_idle() && run.is_stage_over()));
        self.worded(done)
    }

    /// Chance, feelings or an intervention may have spoilt the rest of it.
    fn is_stage_over(&self) -> bool {
        let rest = self.plotting.queue.iter().map(|(operator, _)| *operator);
        self.plotting.queue.is_empty() || self.world.after(&self.truth, rest).is_none()
    }

    /// The next step of the plot, if it is the player's.
    pub fn awaited(&self) -> Option<usize> {
        self.plotting.queue.front().map(|next| next.0).filter(|&next| Some(self.world.actor_of(next)) == self.player)
    }

    pub(super) fn note_players_step(&mut self, operator: usize) {
        self.plotting.queue.pop_front_if(|next| next.0 == operator);
    }

    /// Starts the next step of the plot, or else the next stage, by lot. Gives false if there is neither.
    pub(super) fn follow_plot(&mut self, planner: &mut Planner<'w>) -> bool {
        if !self.is_idle() || self.is_stage_over() && !self.has_next_stage() {
            return false;
        }
        if self.is_stage_over() {
            let key = ([self.inferred_aims(), self.constraints_ahead()].concat(), self.truth.clone());
            match planner.proposals.entry(key).or_insert_with(|| self.propose(&[])).clone() {
                Ok(proposal) => {
                    let drawn = self.random.below(proposal.plans.len());
                    self.adopt(&proposal, &proposal.plans[drawn]);
                }
                Err(why) => self.stall(&format!("The plot cannot go on: {why}."), planner),
            }
        }
        if self.awaited().is_some() {
            return false;
        }
        if let Some((operator, aim)) = self.plotting.queue.pop_front().filter(|_| !self.is_over) {
            let (start, end) = (self.now, self.now + self.world.seconds(operator));
            let activity = Activity { operator, aims: Vec::from_iter(aim), start, end, claims: Vec::new() };
            self.minds[self.world.actor_of(operator)].activity = Some(activity);
        }
        true
    }
}

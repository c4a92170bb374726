//! Which solutions to draw.

use super::solve::Wording;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::level::rules::Scale;
use crate::planner::analysis::{self, Request};
use crate::project::limits::Searches;
use crate::project::{Limits, Observer, Project, Question, Solution, Solutions};

const MAX_BY_DEFAULT: usize = 12;
/// By default, no solution is added to the first once this many steps would be drawn.
const MAX_STEPS_BY_DEFAULT: usize = 1000;
/// So many solutions are listed if that is quick: to choose among, and to say how many there are.
const LISTED: usize = 300;

/// The choice of which of a level's solutions to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// At most 12 are drawn, chosen to differ from each other, and fewer if they are very long. PDDL tends to have
    /// countless ones, so it gets a single plan, which is a cheapest one if that is soon found.
    #[default]
    Varied,
    /// The solution with this number in the list, from 1, is drawn.
    Solution(usize),
    /// This many of the cheapest are drawn.
    Top(usize),
    /// Every solution is drawn.
    All,
    /// The cheapest of each of the level's `approaches` is drawn, and the cheapest that fits none.
    Approaches,
    /// No solution is drawn, but each soft-lock is, up to its fatal step.
    SoftLocks,
}

impl Project {
    /// Returns the list of solutions, and the indices of the chosen ones in it.
    pub(crate) fn select(
        &self,
        selection: Selection,
        (question, limits): (&Question, &Limits),
        observer: &mut dyn Observer,
    ) -> Result<(Solutions, Vec<usize>), Error> {
        limits.before_drawing().search(observer, |searches| self.select_within(selection, question, searches))
    }

    pub(crate) fn select_within(
        &self,
        selection: Selection,
        question: &Question,
        searches: &Searches,
    ) -> Result<(Solutions, Vec<usize>), Error> {
        let (limit, needed) = match selection {
            Selection::Varied if self.level.rules.scale == Scale::Benchmark => {
                let answer = self.good_plan(question, searches)?;
                let chosen = (0..answer.solutions.len()).collect();
                return Ok((answer, chosen));
            }
            Selection::Solution(0) | Selection::Top(0) => {
                return Err(Diagnostic::bad_option("solutions are counted from 1").into());
            }
            Selection::Solution(count) | Selection::Top(count) => (Some(count.max(LISTED)), count),
            Selection::Varied => (Some(LISTED), LISTED),
            Selection::Approaches if self.level.intent.approaches.is_empty() => {
                return Err(Diagnostic::bad_option("the level names no approaches")
                    .hint("declare them under `approaches`")
                    .into());
            }
            Selection::All | Selection::Approaches => (None, usize::MAX),
            Selection::SoftLocks => return Ok(Default::default()),
        };
        let mut answer = self.list(question, Request { limit, within: None }, needed, searches)?;
        let count = answer.solutions.len();
        let chosen = match selection {
            Selection::Solution(number) if number > count && count > 0 && answer.stopped.is_none() => {
                let error =
                    Diagnostic::bad_option(format!("there is no solution {number}: the last is number {count}"));
                return Err(error.hint("`levelboard solve` lists them").into());
            }
            Selection::Solution(number) => Vec::from_iter((number <= count).then_some(number - 1)),
            Selection::Top(most) => (0..count.min(most)).collect(),
            Selection::Approaches => self.one_for_each_approach(question, &mut answer)?,
            Selection::Varied => varied(&answer.solutions),
            Selection::All | Selection::SoftLocks => (0..count).collect(),
        };
        Ok((answer, chosen))
    }

    /// Where a limit has left an approach with a plan but no solution, that plan joins the list.
    fn one_for_each_approach(&self, question: &Question, answer: &mut Solutions) -> Result<Vec<usize>, Error> {
        let (posed, mut wording) = (self.pose(question)?, Wording::new(self));
        for approach in answer.approaches.iter_mut().filter(|one| one.solutions.is_empty() && !answer.complete) {
            let Some(plan) = &approach.plan else { continue };
            let plan = analysis::Plan { cost: plan.cost, steps: plan.steps.clone() };
            answer.solutions.push(wording.solution(analysis::Solution::of(&posed.rules, plan), &posed, false)?);
            approach.solutions.push(answer.solutions.len());
        }
        let firsts = answer.approaches.iter().filter_map(|one| Some(one.solutions.first()? - 1));
        Ok(Vec::from_iter(std::collections::BTreeSet::from_iter(firsts)))
    }
}

/// Chooses the cheapest, and then again and again the one that is least like any so far.
fn varied(solutions: &[Solution]) -> Vec<usize> {
    let unlikeness = |a: usize, b: usize| {
        let (one, other) = (&solutions[a].moves, &solutions[b].moves);
        let shared = one.iter().filter(|text| other.binary_search(text).is_ok()).count();
        1.0 - shared as f32 / (one.len() + other.len() - shared).max(1) as f32
    };
    let (mut chosen, mut steps): (Vec<usize>, usize) = (Vec::new(), 0);
    while chosen.len() < MAX_BY_DEFAULT {
        let fits =
            |index: usize| chosen.is_empty() || steps + solutions[index].plan.steps.len() <= MAX_STEPS_BY_DEFAULT;
        let rest = (0..solutions.len()).filter(|&index| !chosen.contains(&index) && fits(index));
        let distance = |&index: &usize| chosen.iter().map(|&other| unlikeness(index, other)).fold(1.0, f32::min);
        let Some(next) = crate::base::geometry::best(rest, distance) else { break };
        steps += solutions[next].plan.steps.len();
        chosen.push(next);
    }
    chosen.sort_unstable();
    chosen
}

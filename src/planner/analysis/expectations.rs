//! Holds a level to what its `expect` says.

use std::ops::RangeInclusive;

use super::setup::EFFORT_TO_GROUND_AN_OPERATOR;
use super::{Plan, Problem, Request, first_plan, list_solutions};
use crate::level::rules::{Expectation, Intent, Outcome, PlayEnd, Rules, Step};
use crate::level::wording::possible;
use crate::planner::search::{Budget, Halt};

/// A plan that breaks an expectation is the cheapest such plan if this effort finds it.
const EFFORT_FOR_THE_CHEAPEST: u64 = 1 << 25;

#[derive(Clone)]
pub(crate) struct Judgement {
    pub holds: bool,
    /// This sentence says what is so instead, if the expectation does not hold.
    pub finding: String,
    pub counter_example: Option<Plan>,
}

impl Judgement {
    /// `plan` wins in the way that the expectation is about. `None` says that it is proved that no plan does.
    pub fn of_win(plan: Option<Plan>, is_win_expected: bool) -> Self {
        let finding = if plan.is_some() { "This plan wins all the same." } else { "No such plan wins." };
        Self { holds: plan.is_some() == is_win_expected, finding: finding.to_owned(), counter_example: plan }
    }
}

fn bounds(range: &RangeInclusive<u64>) -> String {
    match (*range.start(), *range.end()) {
        (least, most) if least == most => least.to_string(),
        (least, u64::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("from {least} to {most}"),
    }
}

pub(crate) fn claim(rules: &Rules, intent: &Intent, expectation: &Expectation) -> String {
    let can = |is_so: bool| if is_so { "can" } else { "cannot" };
    match expectation {
        Expectation::Solvable(is_so) => format!("The level {} be won.", can(*is_so)),
        Expectation::Solutions(range) => format!("The number of solutions is {}.", bounds(range)),
        Expectation::Cost(range) => format!("The fastest plan costs {}.", bounds(range)),
        Expectation::Style(index, is_so) => {
            format!("It {} be won in the style `{}`.", can(*is_so), rules.styles[*index].name)
        }
        Expectation::Approach(index, is_so) => {
            format!("It {} be won by the approach `{}`.", can(*is_so), intent.approaches[*index].name)
        }
        Expectation::Before(first, then) => format!("`{}` always comes before `{}`.", first.text, then.text),
        Expectation::Unskippable(pattern) => format!("`{}` cannot be skipped.", pattern.text),
        Expectation::Play(steps, end) => match steps.last() {
            Some(last) => format!("After the play that ends with `{}`, {}.", last[0].text(rules), standing(*end)),
            None => format!("At the start, {}.", standing(*end)),
        },
    }
}

fn standing(end: PlayEnd) -> &'static str {
    match end {
        PlayEnd::Won => "the level is won",
        PlayEnd::Winnable => "the level can still be won",
        PlayEnd::Stuck => "the level can no longer be won",
        PlayEnd::GameOver => "the game is over",
    }
}

pub(crate) fn judge(
    problem: &Problem,
    intent: &Intent,
    expectation: &Expectation,
    budget: &Budget,
) -> Result<Judgement, Halt> {
    let mut rules = problem.rules.clone();
    let mut is_win_expected = false;
    match expectation {
        Expectation::Solutions(range) => return count_solutions(problem, range, budget),
        Expectation::Play(steps, end) => return judge_play(problem, steps, *end, budget),
        Expectation::Cost(range) => return judge_cost(problem, range, budget),
        Expectation::Solvable(is_so) => is_win_expected = *is_so,
        Expectation::Style(index, is_so) => {
            rules.adopt(&problem.rules.styles[*index]);
            is_win_expected = *is_so;
        }
        Expectation::Approach(index, is_so) => {
            rules.require_use(&intent.approaches[*index].uses);
            is_win_expected = *is_so;
        }
        Expectation::Before(first, then) => rules.require_out_of_order(first, then),
        Expectation::Unskippable(pattern) => rules.forbid(pattern),
    }
    budget.spend(EFFORT_TO_GROUND_AN_OPERATOR * problem.whole.operators.len())?;
    let problem = Problem::to_solve(&rules, problem.method())?;
    let mut best = first_plan(&problem, budget)?;
    if let Some(best) = best.as_mut().filter(|_| !is_win_expected) {
        best.improve(&problem, EFFORT_FOR_THE_CHEAPEST, budget)?;
    }
    Ok(Judgement::of_win(best.map(|best| best.plan), is_win_expected))
}

/// Any plan bounds the cost from above, and that often settles it with no proof of the fastest.
fn judge_cost(problem: &Problem, range: &RangeInclusive<u64>, budget: &Budget) -> Result<Judgement, Halt> {
    let Some(mut best) = first_plan(problem, budget)? else {
        return Ok(Judgement { holds: false, finding: "It cannot be won.".to_owned(), counter_example: None });
    };
    let is_settled = |cost: u64| cost < *range.start() || *range.start() == 0 && cost <= *range.end();
    if !range.contains(&best.plan.cost) || *range.start() > 0 {
        best.improve(problem, EFFORT_FOR_THE_CHEAPEST, budget)?;
    }
    if !is_settled(best.plan.cost) {
        best.prove(problem, budget)?;
    }
    let finding = format!("It costs {}{}.", if best.is_cheapest { "" } else { "at most " }, best.plan.cost);
    Ok(Judgement { holds: range.contains(&best.plan.cost), finding, counter_example: Some(best.plan) })
}

fn judge_play(problem: &Problem, steps: &[Vec<Step>], expected: PlayEnd, budget: &Budget) -> Result<Judgement, Halt> {
    let (rules, mut state) = (problem.rules, problem.start.clone());
    let judgement = |holds: bool, finding: String| Ok(Judgement { holds, finding, counter_example: None });
    for (number, alike) in (1_usize..).zip(steps) {
        match possible(rules, &state, alike) {
            Ok(step) => rules.advance(&mut state, step)?,
            Err((why, _)) => {
                return judgement(false, format!("Step {number}, `{}`, is not possible: {why}.", alike[0].text(rules)));
            }
        }
    }
    let end = match rules.outcome(&state) {
        Outcome::Won => PlayEnd::Won,
        Outcome::GameOver => PlayEnd::GameOver,
        Outcome::Playing => {
            let mut rest = rules.clone();
            rest.start_from(&state);
            first_plan(&Problem::to_solve(&rest, problem.method())?, budget)?
                .map_or(PlayEnd::Stuck, |_| PlayEnd::Winnable)
        }
    };
    judgement(end == expected, format!("Instead, {}.", standing(end)))
}

/// Lists no more solutions than it takes to tell.
fn count_solutions(problem: &Problem, range: &RangeInclusive<u64>, budget: &Budget) -> Result<Judgement, Halt> {
    let enough = if *range.end() == u64::MAX { *range.start() } else { range.end() + 1 };
    let (mut count, mut last) = (0, None);
    let listing = list_solutions(
        problem,
        &problem.task(),
        Request { limit: Some(enough as usize), within: None },
        budget,
        &mut |solution| {
            (count, last) = (count + 1, Some(solution.plan));
        },
    )?;
    let finding = match count > *range.end() {
        true => format!("There are more: this is number {count}."),
        false => format!("There are only {count}."),
    };
    let judgement =
        Judgement { holds: range.contains(&count), finding, counter_example: last.filter(|_| count > *range.end()) };
    listing.halt.map_or(Ok(judgement), Err)
}

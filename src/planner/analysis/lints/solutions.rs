//! Lints about what the solutions all need, and what none does.

use super::unneeded::unneeded_things;
use super::{Lint, LintKind};
use crate::base::diagnostic::Span;
use crate::planner::analysis::{Problem, Solution};
use crate::planner::search::{Budget, Halt};

/// `solutions` must be all that there are.
pub(crate) fn solution_lints(problem: &Problem, solutions: &[Solution], budget: &Budget) -> Result<Vec<Lint>, Halt> {
    let (rules, Some(first)) = (problem.rules, solutions.first()) else { return Ok(Vec::new()) };
    let shared = first.plan.steps.iter().filter(|step| solutions.iter().all(|other| other.moves.contains(step)));
    let mut moves: Vec<(String, Option<&Span>)> = Vec::new();
    for text in shared.map(|step| step.text(rules)) {
        moves.extend(moves.iter().all(|(other, _)| *other != text).then_some((text, None)));
    }
    let things = unneeded_things(problem, solutions, budget)?.into_iter().map(|thing| rules.entity(thing));
    let things = things.map(|thing| (thing.name.clone(), Some(&thing.span))).collect();
    let necessary = Lint::listing(LintKind::NecessaryMove, "Every solution needs", moves);
    Ok(Lint::listing(LintKind::UnneededThing, "No solution needs", things).into_iter().chain(necessary).collect())
}

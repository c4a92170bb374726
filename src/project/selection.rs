//! Which solutions to draw.

use super::{Limits, Observer, Project, Question, Solution, Solutions, SolveOptions, Wanted};
use crate::diagnostic::{Diagnostic, Error};

const MOST_BY_DEFAULT: usize = 12;
/// So many solutions are listed in any case: to choose among, and to say how many there are.
const LISTED: usize = 300;
/// A few seconds' worth.
const EFFORT_FOR_THE_CHEAPEST: u64 = 1 << 28;

/// Which of a level's solutions to draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Selection {
    /// At most 12, chosen to differ from each other. PDDL tends to have countless ones, so it gets a single plan: a cheapest, if
    /// that is soon found.
    #[default]
    Varied,
    /// The one with this number in the list, from 1.
    Solution(usize),
    /// So many of the cheapest.
    Top(usize),
    /// Every one.
    All,
    /// The cheapest of each of the level's `approaches`, and the cheapest that fits none.
    Approaches,
    /// No solution, but each soft-lock, up to its fatal step.
    SoftLocks,
}

impl Project {
    /// Gives the list of solutions, and the places of the chosen ones in it.
    pub(super) fn select(
        &self,
        selection: Selection,
        (question, limits): (&Question, &Limits),
        observer: &mut dyn Observer,
    ) -> Result<(Solutions, Vec<usize>), Error> {
        if selection == Selection::Varied && self.level.rules.is_pddl {
            let (question, limits) = (question.clone(), limits.clone());
            let options = SolveOptions { question, limits, wanted: Wanted::CheapestPlan, ..SolveOptions::default() };
            let answer = self.one_plan(&options, EFFORT_FOR_THE_CHEAPEST, observer)?;
            let chosen = (0..answer.solutions.len()).collect();
            return Ok((answer, chosen));
        }
        let limit = match selection {
            Selection::Solution(0) | Selection::Top(0) => {
                return Err(Diagnostic::error("solutions are counted from 1").into());
            }
            Selection::Solution(count) | Selection::Top(count) => Some(count.max(LISTED)),
            Selection::Varied => Some(LISTED),
            Selection::Approaches if self.level.intent.approaches.is_empty() => {
                return Err(Diagnostic::error("the level names no approaches")
                    .hint("declare them under `approaches`")
                    .into());
            }
            Selection::All | Selection::Approaches => None,
            Selection::SoftLocks => Some(1),
        };
        let options =
            SolveOptions { question: question.clone(), limits: limits.clone(), limit, ..SolveOptions::default() };
        let answer = self.solve(&options, observer)?;
        let count = answer.solutions.len();
        let chosen = match selection {
            Selection::Solution(number) if number > count && count > 0 && answer.stopped.is_none() => {
                let error = Diagnostic::error(format!("there is no solution {number}: the last is number {count}"));
                return Err(error.hint("`levelboard solve` lists them").into());
            }
            Selection::Solution(number) => Vec::from_iter((number <= count).then_some(number - 1)),
            Selection::Top(most) => (0..count.min(most)).collect(),
            Selection::All => (0..count).collect(),
            Selection::Approaches => Vec::from_iter(std::collections::BTreeSet::from_iter(
                answer.approaches.iter().filter_map(|one| Some(one.solutions.first()? - 1)),
            )),
            Selection::SoftLocks => Vec::new(),
            Selection::Varied => varied(&answer.solutions),
        };
        Ok((answer, chosen))
    }
}

/// The cheapest, and then again and again the one that is least like any so far.
fn varied(solutions: &[Solution]) -> Vec<usize> {
    let unlikeness = |a: usize, b: usize| {
        let (one, other) = (&solutions[a].moves, &solutions[b].moves);
        let shared = one.iter().filter(|text| other.contains(text)).count();
        1.0 - shared as f32 / (one.len() + other.len() - shared).max(1) as f32
    };
    let mut chosen: Vec<usize> = Vec::new();
    while chosen.len() < solutions.len().min(MOST_BY_DEFAULT) {
        let rest = (0..solutions.len()).filter(|index| !chosen.contains(index));
        chosen.extend(crate::geometry::best(rest, |&index| {
            chosen.iter().map(|&other| unlikeness(index, other)).fold(1.0, f32::min)
        }));
    }
    chosen.sort_unstable();
    chosen
}

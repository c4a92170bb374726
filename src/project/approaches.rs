//! Sorts solutions into the approaches that the designer has named.

use serde::Serialize;

use super::solve::Wording;
use super::{Plan, Solution};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Intent, Rules, Step};
use crate::level::story::Story;
use crate::planner::analysis::Prospect;

/// One of the level's `approaches`, with the solutions whose plans take it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// Its name. `None` gathers the unintended solutions, which fit no approach.
    pub name: Option<String>,
    /// Their numbers, from 1, cheapest first.
    pub solutions: Vec<usize>,
    /// Whether any plan wins by it, be it a solution's or not. `None` if a limit came first.
    pub possible: Option<bool>,
    /// The cheapest that was found to win by it.
    #[serde(flatten)]
    pub plan: Option<Plan>,
    /// Whether no solution is missing from the list that `solutions` points into.
    #[serde(skip)]
    pub(super) is_of_whole_list: bool,
}

/// The names of the approaches that a plan takes.
pub(super) fn taken_by(rules: &Rules, intent: &Intent, plan: &[Step]) -> Result<Vec<String>, Diagnostic> {
    if intent.approaches.is_empty() {
        return Ok(Vec::new());
    }
    let story = Story::replay(rules, plan)?;
    let taken = intent
        .approaches
        .iter()
        .filter(|one| one.uses.iter().all(|choice| choice.iter().any(|pattern| story.fits(rules, pattern))));
    Ok(taken.map(|approach| approach.name.clone()).collect())
}

/// Whether any of `solutions` takes the approach with this index.
pub(super) fn is_taken(intent: &Intent, index: usize, solutions: &[Solution]) -> bool {
    solutions.iter().any(|solution| solution.approaches.contains(&intent.approaches[index].name))
}

/// Every approach in the order of the level, and then the unintended solutions, if there are any.
pub(super) fn grouped(
    (intent, prospects): (&Intent, Vec<Prospect>),
    solutions: &[Solution],
    is_of_whole_list: bool,
    wording: &mut Wording,
) -> Vec<Approach> {
    let mut group = |name: Option<&String>, prospect: Prospect| {
        let fits = |taken: &[String]| name.map_or(taken.is_empty(), |name| taken.contains(name));
        let numbers =
            Vec::from_iter((1..).zip(solutions).filter(|(_, one)| fits(&one.approaches)).map(|(number, _)| number));
        let listed = numbers.first().map(|number| &solutions[number - 1].plan);
        let (possible, plan) = match (listed, prospect) {
            (Some(listed), Prospect::Possible(found)) if found.cost < listed.cost => {
                (Some(true), Some(wording.plan(found)))
            }
            (Some(listed), _) => (Some(true), Some(listed.clone())),
            (None, Prospect::Possible(found)) => (Some(true), Some(wording.plan(found))),
            (None, Prospect::Impossible) => (Some(false), None),
            (None, Prospect::Unknown | Prospect::Abandoned) => (None, None),
        };
        Approach { name: name.cloned(), solutions: numbers, possible, plan, is_of_whole_list }
    };
    let mut groups =
        Vec::from_iter(intent.approaches.iter().zip(prospects).map(|(one, prospect)| group(Some(&one.name), prospect)));
    let unintended = (!groups.is_empty()).then(|| group(None, Prospect::Unknown));
    groups.extend(unintended.filter(|group| !group.solutions.is_empty()));
    groups
}

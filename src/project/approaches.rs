//! Sorts solutions into the approaches that the designer has named.

use serde::Serialize;

use crate::diagnostic::Diagnostic;
use crate::rules::{Intent, Rules, Step};
use crate::story::Story;

/// One of the level's `approaches`, with the solutions whose plans take it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Approach {
    /// Its name. `None` gathers the unintended solutions, which fit no approach.
    pub name: Option<String>,
    /// Their numbers, from 1, cheapest first.
    pub solutions: Vec<usize>,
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

/// Every approach in the order of the level, and then the unintended solutions, if there are any.
/// `solutions` has the names of the approaches that each takes.
pub(super) fn grouped(intent: &Intent, solutions: &[Vec<String>]) -> Vec<Approach> {
    let group = |name: Option<&String>| {
        let fits = |taken: &[String]| name.map_or(taken.is_empty(), |name| taken.contains(name));
        Approach {
            name: name.cloned(),
            solutions: (1..).zip(solutions).filter(|(_, one)| fits(one)).map(|(number, _)| number).collect(),
        }
    };
    let unintended = Some(group(None)).filter(|group| !group.solutions.is_empty() && !intent.approaches.is_empty());
    intent.approaches.iter().map(|approach| group(Some(&approach.name))).chain(unintended).collect()
}

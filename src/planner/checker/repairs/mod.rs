//! Finds small changes that make a level pass. Each is made in the level's text, which is then read again and checked.

mod candidates;
mod draft;
mod trial;
mod written;

use std::collections::BTreeSet;

use serde::Serialize;

use crate::level::rules::{Rules, Step};
use crate::planner::analysis::{Problem, Reason, optional, place_of};
use crate::planner::search::{Budget, Halt};
use candidates::{Candidate, Sort, candidates};
use draft::Draft;
pub use draft::Edit;
pub(crate) use draft::Texts;
pub(crate) use trial::Original;
use trial::{Trial, Trials};

/// The changes that one cause suggests get this effort, and those of all causes together get the next.
const EFFORT_FOR_A_CAUSE: u64 = 3 << 26;
const EFFORT_IN_ALL: u64 = 1 << 28;
const MIN_TRIALS: u64 = 4;
const MAX_OFFERED: usize = 3;

/// A change to the level's text, after which the level is proved to load and to pass the same check.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Repair {
    /// This is what to change, with the level's own words in backquotes.
    pub text: String,
    /// This is the line to change, from 1, unless it is a fact to add, or the text names several changes.
    pub line: Option<usize>,
    /// This is the file of that line, if the level only includes it, or is read from PDDL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// This is what the fastest plan then costs.
    pub fastest: u64,
    /// This says whether it is proved that the solutions stay exactly as they are.
    pub keeps_solutions: bool,
    /// This is the very change that was proved. Make the edits in order.
    pub edits: Vec<Edit>,
}

/// One cause of a level's failing.
pub(super) struct Fault<'f> {
    pub reasons: &'f [Reason],
    /// These are the steps of its soft-locks. There are none if the level cannot be won.
    pub fatal: Vec<&'f Step>,
}

/// Changes that have been tried, and what came of them.
#[derive(Clone)]
struct Tried {
    draft: Draft,
    trial: Trial,
}

/// What a cure for soft-locks must keep to.
struct Standard {
    /// These are the texts of all the level's soft-locks, accepted or not.
    known: BTreeSet<String>,
    fastest: u64,
    solutions: Option<Vec<Vec<Step>>>,
}

impl Standard {
    /// Returns whether the trial has none of the soft-locks `cured`, and no new one, and comes of a small change.
    fn is_met(&self, trial: &Trial, cured: &[String]) -> bool {
        trial.soft_locks.keys().all(|step| self.known.contains(step))
            && !cured.iter().any(|step| trial.fails_by(step))
            && keeps_length(trial, self.fastest)
    }

    /// The less else that a change does, the better.
    fn rank(&self, trial: &Trial) -> i64 {
        2 * trial.fastest.abs_diff(self.fastest) as i64 + i64::from(!self.keeps_solutions(trial))
    }

    fn keeps_solutions(&self, trial: &Trial) -> bool {
        self.solutions.is_some() && trial.solutions == self.solutions
    }
}

/// A change that moves the cost of the fastest plan by more than a quarter is no small one.
fn keeps_length(trial: &Trial, fastest: u64) -> bool {
    4 * trial.fastest.abs_diff(fastest) <= fastest.max(4)
}

/// Returns changes after which an unsolvable level passes. Of two changes, the one that leaves more of the level to
/// play is better.
pub(super) fn make_solvable(
    problem: &Problem,
    original: &Original,
    reasons: &[Reason],
    budget: &Budget,
) -> Result<Vec<Repair>, Halt> {
    let (mut trials, fault) = (Trials::new(problem, original, false, budget), Fault { reasons, fatal: Vec::new() });
    let (suggested, found) = try_each(&mut trials, &fault, EFFORT_FOR_A_CAUSE, |_| true)?;
    let rank = |trial: &Trial| -(trial.fastest as i64);
    let (mut passing, others): (Vec<_>, Vec<_>) = found.into_iter().partition(|tried| tried.trial.passes);
    if passing.is_empty() {
        // Once it can be won, it has soft-locks to cure.
        let more = Vec::from_iter(suggested.iter().map(|change| (change, &[][..])));
        for first in best_of_each_sort(others, rank) {
            let fastest = first.trial.fastest;
            let complete = || completed(&mut trials, first, &more, |trial| keeps_length(trial, fastest));
            let whole = optional(budget, EFFORT_FOR_A_CAUSE, complete)?;
            let is_new = |whole: &Tried| passing.iter().all(|other: &Tried| other.draft.texts != whole.draft.texts);
            passing.extend(whole.flatten().filter(is_new));
        }
    }
    let best = best_of_each_sort(passing, rank);
    Ok(best.iter().map(|tried| repair(original.rules, tried, false)).collect())
}

/// Returns the cures for each of `faults`, which are all the causes of soft-locks that the level does not accept.
/// `known` has the steps of all its soft-locks.
///
/// Where no one change cures every cause, the cure is made of several.
pub(super) fn cures(
    problem: &Problem,
    original: &Original,
    faults: &[Fault],
    known: BTreeSet<String>,
    budget: &Budget,
) -> Result<Vec<Vec<Repair>>, Halt> {
    let outline = if faults.is_empty() { None } else { trial::outline(problem, true, budget)? };
    let Some((fastest, solutions)) = outline else { return Ok(vec![Vec::new(); faults.len()]) };
    let standard = Standard { known, fastest, solutions };
    let mut trials = Trials::new(problem, original, standard.solutions.is_some(), budget);
    let effort = EFFORT_FOR_A_CAUSE.min(EFFORT_IN_ALL / faults.len() as u64);
    let (mut whole, mut partial) = (Vec::new(), Vec::new());
    for fault in faults {
        let cured = Vec::from_iter(fault.fatal.iter().map(|step| step.text(problem.rules)));
        let (_, found) = try_each(&mut trials, fault, effort, |trial| standard.is_met(trial, &cured))?;
        let (passing, mut others): (Vec<_>, Vec<_>) = found.into_iter().partition(|tried| tried.trial.passes);
        others.sort_by_key(|tried| (sort_of(tried) == Sort::DropNeed, standard.rank(&tried.trial), sort_of(tried)));
        whole.push(best_of_each_sort(passing, |trial| standard.rank(trial)));
        partial.push((cured, others));
    }
    // What makes the level pass cures every cause, also one whose reasons did not suggest it.
    let mut for_all = best_of_each_sort(whole.concat(), |trial| standard.rank(trial));
    if let Some(first) = partial.iter().flat_map(|(_, changes)| changes).next().filter(|_| for_all.is_empty()) {
        let more = partial.iter().flat_map(|(cured, all)| all.iter().map(|one| (&one.draft.changes[0], &cured[..])));
        let complete =
            || completed(&mut trials, first.clone(), &Vec::from_iter(more), |trial| standard.is_met(trial, &[]));
        for_all.extend(optional(budget, EFFORT_FOR_A_CAUSE, complete)?.flatten());
    }
    let offer = |tried: &Tried| repair(original.rules, tried, standard.keeps_solutions(&tried.trial));
    Ok(whole.iter().map(|own| if own.is_empty() { &for_all } else { own }.iter().map(offer).collect()).collect())
}

/// Tries the changes that `fault` suggests until `effort` is spent. Returns them all, and the trials of those that
/// `is_good`.
fn try_each(
    trials: &mut Trials,
    fault: &Fault,
    effort: u64,
    is_good: impl Fn(&Trial) -> bool,
) -> Result<(Vec<Candidate>, Vec<Tried>), Halt> {
    let (mut suggested, mut found, budget) = (Vec::new(), Vec::new(), trials.budget);
    // However large the level is, there is effort enough to set up a few trials.
    optional(budget, effort.max(MIN_TRIALS * trials.effort_to_set_up()), || {
        suggested = candidates(trials.problem, trials.original.rules, fault, budget)?;
        for candidate in &suggested {
            found.extend(trials.run(&Draft::default(), candidate)?.filter(|tried| is_good(&tried.trial)));
        }
        Ok(())
    })?;
    Ok((suggested, found))
}

/// Adds each of `more` that leaves fewer soft-locks, until the level passes. A change comes with the soft-locks that it
/// is known to cure, if any, and is left out once those are gone.
fn completed(
    trials: &mut Trials,
    mut so_far: Tried,
    more: &[(&Candidate, &[String])],
    is_good: impl Fn(&Trial) -> bool,
) -> Result<Option<Tried>, Halt> {
    for (change, cures) in more {
        let left = so_far.trial.failures();
        if left > 0 && (cures.is_empty() || cures.iter().any(|step| so_far.trial.fails_by(step))) {
            let next = trials.run(&so_far.draft, change)?;
            so_far = next.filter(|next| next.trial.failures() < left && is_good(&next.trial)).unwrap_or(so_far);
        }
    }
    Ok(so_far.trial.passes.then_some(so_far))
}

fn sort_of(tried: &Tried) -> Sort {
    tried.draft.changes[0].sort
}

/// Lower ranks are better.
fn best_of_each_sort(mut found: Vec<Tried>, rank: impl Fn(&Trial) -> i64) -> Vec<Tried> {
    found.sort_by_key(|tried| (sort_of(tried), rank(&tried.trial)));
    found.dedup_by_key(|tried| sort_of(tried));
    // Dropping a need makes a puzzle go away, rather than mending it.
    found.sort_by_key(|tried| (sort_of(tried) == Sort::DropNeed, rank(&tried.trial), sort_of(tried)));
    let longest = found.iter().map(|tried| tried.trial.fastest).max().unwrap_or(0);
    found.retain(|tried| tried.trial.fastest >= longest / 2);
    found.truncate(MAX_OFFERED);
    found
}

fn repair(rules: &Rules, Tried { draft, trial }: &Tried, keeps_solutions: bool) -> Repair {
    let place = |change: &Candidate| place_of(rules, change.change.span());
    let with_place = |change: &Candidate| match place(change) {
        (Some(line), Some(file)) => format!("{} (line {line} of {file})", change.text),
        (Some(line), None) => format!("{} (line {line})", change.text),
        (None, _) => change.text.clone(),
    };
    let (text, (line, file)) = match &draft.changes[..] {
        [only] => (only.text.clone(), place(only)),
        several => {
            let texts = Vec::from_iter(several.iter().map(with_place)).join(" ");
            (format!("Make these {} changes together. {texts}", several.len()), (None, None))
        }
    };
    Repair { text, line, file, fastest: trial.fastest, keeps_solutions, edits: draft.edits.clone() }
}

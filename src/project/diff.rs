//! What two versions of a level gain and lose.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{CheckOptions, Observer, Project, SoftLock, Solution, Solutions, SolveOptions, Stop, Verdict};
use crate::diagnostic::Error;

/// The answer to [`Project::diff`]. It serialises as `diff --json` prints it, and displays as `diff` does.
/// Nothing is listed as gained or lost unless the other version is proved to lack it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The old version, and then the new.
    pub versions: [Version; 2],
    /// Whether both versions were searched to the end.
    pub complete: bool,
    /// The limit that cut a search short, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// A solution is known by its moves.
    pub solutions: Changes<Solution>,
    /// The solutions that both have, at different costs.
    pub costs: Vec<CostChange>,
    /// The names of the approaches that some solution takes.
    pub approaches: Changes<String>,
    /// A soft-lock is known by its step.
    pub soft_locks: Changes<SoftLock>,
}

/// One version of a level, in brief.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Version {
    /// As in [`Verdict`].
    pub revision: String,
    /// `None` if a limit came first.
    pub solvable: Option<bool>,
    /// The cost of the fastest plan.
    pub fastest: Option<u64>,
    /// How many solutions it has, if all were listed.
    pub solution_count: Option<usize>,
}

/// What only one of two versions has.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changes<T> {
    /// Only in the new one.
    pub gained: Vec<T>,
    /// Only in the old one.
    pub lost: Vec<T>,
}

/// A solution whose cost has changed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CostChange {
    /// What it cost in the old version.
    pub was: u64,
    /// As it is in the new one.
    #[serde(flatten)]
    pub solution: Solution,
}

/// Each version's items come with whether they are all that it has.
fn changes<T: Clone, K: std::hash::Hash + Eq>(versions: [(&[T], bool); 2], key: impl Fn(&T) -> K) -> Changes<T> {
    let only_in = |own: usize| {
        let (others, are_all) = versions[1 - own];
        let others = rustc_hash::FxHashSet::from_iter(others.iter().map(&key));
        versions[own].0.iter().filter(|item| are_all && !others.contains(&key(item))).cloned().collect()
    };
    Changes { gained: only_in(1), lost: only_in(0) }
}

impl Project {
    /// Compares this level with an `old` version of it. The limits apply to each of four searches.
    pub fn diff(
        &self,
        old: &Project,
        options: &CheckOptions,
        observer: &mut dyn Observer,
    ) -> Result<Difference, Error> {
        let verdict = self.check(options, observer)?;
        self.diff_with(&verdict, old, options, observer)
    }

    /// `verdict` is this level's.
    pub(super) fn diff_with(
        &self,
        verdict: &Verdict,
        old: &Project,
        options: &CheckOptions,
        observer: &mut dyn Observer,
    ) -> Result<Difference, Error> {
        let solving = SolveOptions {
            question: options.question.clone(),
            limits: options.limits.clone(),
            ..SolveOptions::default()
        };
        let (was, lists) =
            (old.check(options, observer)?, [old.solve(&solving, observer)?, self.solve(&solving, observer)?]);
        Ok(Difference::between([&was, verdict], lists.each_ref()))
    }
}

impl Difference {
    /// Each pair has the old version first.
    pub(crate) fn between(verdicts: [&Verdict; 2], lists: [&Solutions; 2]) -> Self {
        let taken = |list: &Solutions| {
            Vec::from_iter(
                list.approaches.iter().filter(|one| !one.solutions.is_empty()).filter_map(|one| one.name.clone()),
            )
        };
        let approaches = lists.map(taken);
        let old_costs =
            FxHashMap::from_iter(lists[0].solutions.iter().map(|solution| (&solution.moves, solution.plan.cost)));
        let cost_change = |solution: &Solution| {
            old_costs
                .get(&solution.moves)
                .filter(|&&was| was != solution.plan.cost)
                .map(|&was| CostChange { was, solution: solution.clone() })
        };
        Self {
            versions: [0, 1].map(|nth| Version {
                revision: verdicts[nth].revision.clone(),
                solvable: verdicts[nth].solvable,
                fastest: verdicts[nth].fastest.as_ref().map(|plan| plan.cost),
                solution_count: lists[nth].complete.then_some(lists[nth].solutions.len()),
            }),
            complete: lists.iter().all(|list| list.complete)
                && verdicts.iter().all(|verdict| verdict.has_all_soft_locks),
            stopped: lists.iter().find_map(|list| list.stopped).or(verdicts[0].stopped).or(verdicts[1].stopped),
            solutions: changes(lists.map(|list| (&list.solutions[..], list.complete)), |solution| {
                solution.moves.clone()
            }),
            costs: lists[1].solutions.iter().filter_map(cost_change).collect(),
            approaches: changes([0, 1].map(|nth| (&approaches[nth][..], lists[nth].complete)), String::clone),
            soft_locks: changes(
                verdicts.map(|verdict| (&verdict.soft_locks[..], verdict.has_all_soft_locks)),
                |lock| lock.step.clone(),
            ),
        }
    }
}

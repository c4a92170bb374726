//! What two versions of a level gain and lose.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::base::diagnostic::Error;
use crate::planner::analysis::Request;
use crate::project::limits::Searches;
use crate::project::{
    Approach, CheckOptions, Observer, Project, Question, SoftLock, Solution, Solutions, Stop, Verdict,
};

/// The answer to [`Project::diff`]. It serialises as `diff --json` prints it, and displays as `diff` does.
/// Nothing is listed as gained or lost unless the other version is proved to lack it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The old version is first, and the new one second.
    pub versions: [Version; 2],
    /// This is true if both versions were searched to the end.
    pub complete: bool,
    /// This limit cut a search short, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// A solution is known by its moves.
    pub solutions: Changes<Solution>,
    /// Both versions have these solutions, at different costs.
    pub costs: Vec<CostChange>,
    /// An approach is known by its name, and counts if some solution takes it.
    pub approaches: Changes<String>,
    /// A soft-lock is known by its step.
    pub soft_locks: Changes<SoftLock>,
}

/// One version of a level, in brief.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Version {
    /// The revision is as in [`Verdict`].
    pub revision: String,
    /// This says whether the version can be won. It is `None` if a limit came first.
    pub solvable: Option<bool>,
    /// The fastest plan costs this much, if that is proved.
    pub fastest: Option<u64>,
    /// The cheapest plan that was found costs this much, if a limit came before the fastest was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheapest_found: Option<u64>,
    /// The version has this many solutions, if that is proved.
    pub solution_count: Option<usize>,
}

/// The items that only one of two versions has.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Changes<T> {
    /// Only the new version has these.
    pub gained: Vec<T>,
    /// Only the old version has these.
    pub lost: Vec<T>,
}

/// A solution whose cost has changed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CostChange {
    /// The solution cost this much in the old version.
    pub was: u64,
    /// This is the solution as it is in the new version.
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
    /// Compares this level with an `old` version of it. The limits are for all of its searches together.
    pub fn diff(
        &self,
        old: &Project,
        options: &CheckOptions,
        observer: &mut dyn Observer,
    ) -> Result<Difference, Error> {
        Ok(options.limits.search(observer, |searches| self.compare(old, &options.question, searches))?.0)
    }

    /// Compares the versions, and also returns this level's verdict. Each of four searches gets an equal part of what
    /// those before it have left.
    pub(crate) fn compare(
        &self,
        old: &Project,
        question: &Question,
        searches: &Searches,
    ) -> Result<(Difference, Verdict), Error> {
        let check =
            |level: &Project, parts| searches.budget.limited(parts, u64::MAX, || level.verdict(question, searches));
        let list = |level: &Project, parts| {
            searches.budget.limited(parts, u64::MAX, || level.list(question, Request::default(), usize::MAX, searches))
        };
        let (now, was, lists) = (check(self, 4)?, check(old, 3)?, [list(old, 2)?, list(self, 1)?]);
        Ok((Difference::between([&was, &now], lists.each_ref()), now))
    }
}

impl Version {
    fn of(verdict: &Verdict, list: &Solutions) -> Self {
        let fastest = verdict.fastest.as_ref().or(list.fastest.as_ref()).map(|plan| plan.cost);
        let found = verdict.cheapest_found.iter().chain(&list.cheapest_found).map(|plan| plan.cost);
        Self {
            revision: verdict.revision.clone(),
            solvable: verdict.solvable.or(list.solvable),
            fastest,
            cheapest_found: found.min().filter(|_| fastest.is_none()),
            solution_count: list.solution_count.or(verdict.solution_count),
        }
    }
}

impl Difference {
    /// Each pair has the old version first.
    pub(crate) fn between(verdicts: [&Verdict; 2], lists: [&Solutions; 2]) -> Self {
        // What is not proved to be a solution cannot be said to be gained, lost or dearer.
        let proved = lists.map(|list| &list.solutions[..list.solutions.partition_point(|one| one.proved)]);
        let approaches = [0, 1].map(|nth| {
            let is_taken = |one: &&Approach| one.solutions.first().is_some_and(|&first| first <= proved[nth].len());
            Vec::from_iter(lists[nth].approaches.iter().filter(is_taken).filter_map(|one| one.name.clone()))
        });
        let old_costs = FxHashMap::from_iter(proved[0].iter().map(|solution| (&solution.moves, solution.plan.cost)));
        let cost_change = |solution: &Solution| {
            old_costs
                .get(&solution.moves)
                .filter(|&&was| was != solution.plan.cost)
                .map(|&was| CostChange { was, solution: solution.clone() })
        };
        Self {
            versions: [0, 1].map(|nth| Version::of(verdicts[nth], lists[nth])),
            complete: lists.iter().all(|list| list.complete)
                && verdicts.iter().all(|verdict| verdict.has_all_soft_locks),
            stopped: lists.iter().find_map(|list| list.stopped).or(verdicts[0].stopped).or(verdicts[1].stopped),
            solutions: changes([0, 1].map(|nth| (proved[nth], lists[nth].complete)), |solution| solution.moves.clone()),
            costs: proved[1].iter().filter_map(cost_change).collect(),
            approaches: changes([0, 1].map(|nth| (&approaches[nth][..], lists[nth].complete)), String::clone),
            soft_locks: changes(
                verdicts.map(|verdict| (&verdict.soft_locks[..], verdict.has_all_soft_locks)),
                |lock| lock.step.clone(),
            ),
        }
    }
}

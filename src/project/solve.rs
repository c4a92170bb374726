//! Lists the ways to beat a level.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::ser::SerializeMap;

use super::approaches::{grouped, taken_by};
use super::{Approach, Limits, Project, Question, Stop};
use crate::analysis::{self, Problem, Request};
use crate::diagnostic::{Diagnostic, Error};
use crate::narration::Namer;
use crate::rules::{Rules, Step};

/// What to ask of [`Project::solve`]. By default: every solution of the level as it is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The terms on which the level is played.
    pub question: Question,
    /// The list, or a single plan.
    pub wanted: Wanted,
    /// Lists only this many, the first in the order of the whole list.
    pub limit: Option<usize>,
    /// Counts a set of moves as enough only if it wins at no more than this many times the cost of the fastest plan.
    pub within: Option<f64>,
    /// When to give up.
    pub limits: Limits,
}

/// What [`Project::solve`] looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// The really different ways to win.
    #[default]
    Solutions,
    /// One plan, found as fast as can be.
    AnyPlan,
    /// One plan that is proved to cost the least.
    CheapestPlan,
}

/// Hears from long work while it runs, from one thread at a time. `()` hears nothing.
pub trait Observer: Send {
    /// Gets each solution in its turn, as soon as its rank is certain.
    /// If a limit is met, those found but not yet ranked follow, cheapest first.
    fn solution(&mut self, _solution: &Solution) {}

    /// Is called many times a second while the search works.
    fn searching(&mut self) {}

    /// Is told how far the work is that drawing needs, other than the pictures themselves.
    fn preparing(&mut self, _phase: super::Phase, _done: usize, _total: usize) {}

    /// Is told how many of the panels or frames are done.
    fn drawing(&mut self, _done: usize, _total: usize) {}
}

impl Observer for () {}

/// The answer to [`Project::solve`]. It serialises as `solve --json` prints it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solutions {
    /// What was looked for. A single plan is the one entry of `solutions`, with all of its moves, and there is no `fastest`.
    pub wanted: Wanted,
    /// Whether the level can be won, or `None` if a limit came first.
    pub solvable: Option<bool>,
    /// Whether it is proved that the list is whole.
    pub complete: bool,
    /// The limit that cut the search short, if any did.
    pub stopped: Option<Stop>,
    /// A cheapest plan of all. It may take a shortcut that no solution needs.
    pub fastest: Option<Plan>,
    /// By cost, then by their moves.
    pub solutions: Vec<Solution>,
    /// The solutions by the level's `approaches`, if it names any.
    pub approaches: Vec<Approach>,
}

impl Serialize for Solutions {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solvable", &self.solvable)?;
        map.serialize_entry("complete", &self.complete)?;
        self.stopped.iter().try_for_each(|stop| map.serialize_entry("stopped", stop))?;
        if self.wanted == Wanted::Solutions {
            map.serialize_entry("fastest", &self.fastest)?;
        }
        map.serialize_entry("solutions", &self.solutions)?;
        if !self.approaches.is_empty() {
            map.serialize_entry("approaches", &self.approaches)?;
        }
        map.end()
    }
}

/// A set of moves that is enough to win, and from which none can be dropped.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solution {
    /// What sets it apart, such as "the poisoned champagne". No other solution in the list has this name.
    pub name: String,
    /// The text of each move, sorted.
    #[serde(serialize_with = "texts")]
    pub moves: Vec<Arc<str>>,
    /// The names of the level's `approaches` that its plan takes.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approaches: Vec<String>,
    /// The cheapest way to win with no other move.
    #[serde(flatten)]
    pub plan: Plan,
}

/// A sequence of steps from the start of the level, which an independent interpreter has replayed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The sum of the costs of its steps.
    pub cost: u64,
    /// The text of each step, such as `shoot agent sentry pistol`.
    #[serde(rename = "plan", serialize_with = "texts")]
    pub texts: Vec<Arc<str>>,
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
}

pub(super) fn texts<S: serde::Serializer>(texts: &[Arc<str>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(texts.iter().map(|text| &**text))
}

impl Project {
    /// Lists the solutions, cheapest first.
    ///
    /// ```
    /// let level = levelboard::Project::load("levels/ferry.yaml")?;
    /// let answer = level.solve(&Default::default(), &mut ())?;
    /// assert_eq!(answer.solutions[0].plan.cost, 7);
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn solve(&self, options: &SolveOptions, observer: &mut dyn Observer) -> Result<Solutions, Error> {
        if let Some(factor) = options.within.filter(|factor| !(1.0..f64::INFINITY).contains(factor)) {
            let error = Diagnostic::error(format!("no plan costs {factor} times the fastest"));
            return Err(error.hint("give `within` a factor of 1 or more, such as 1.2").into());
        }
        if options.wanted != Wanted::Solutions {
            return match (options.limit, options.within) {
                (None, None) => self.one_plan(options, u64::MAX, observer),
                _ => Err(Diagnostic::error("`limit` and `within` are for the list of solutions, and not for one plan")
                    .into()),
            };
        }
        let observer = RefCell::new(observer);
        let pulse = || observer.borrow_mut().searching();
        let budget = options.limits.budget(&pulse);
        let (posed, intent) = (self.pose(&options.question)?, &self.level.intent);
        let mut problem = Problem::to_solve(&posed.rules, options.limits.method)?;
        let (task, mut wording) = (problem.take_task(), Wording::new(self));
        let (mut solutions, mut fault) = (Vec::new(), Ok(()));
        let request = Request { limit: options.limit, within: options.within };
        let listing = analysis::list_solutions(&problem, &task, request, &budget, &mut |solution| {
            let approaches = taken_by(&posed.played, intent, &solution.plan.steps).map_err(|error| fault = Err(error));
            if solutions.is_empty() {
                wording.namer.common = analysis::unavoidable(&task, &solution.moves);
            }
            let solution = wording.solution(solution, approaches.unwrap_or_default());
            observer.borrow_mut().solution(&solution);
            solutions.push(solution);
        })?;
        fault?;
        Ok(Solutions {
            wanted: Wanted::Solutions,
            approaches: grouped(intent, &Vec::from_iter(solutions.iter().map(|one| one.approaches.clone()))),
            solvable: listing.solvable,
            complete: listing.complete,
            stopped: listing.halt.as_ref().map(Stop::of),
            fastest: listing.fastest.map(|plan| wording.plan(plan)),
            solutions,
        })
    }

    /// If the cheapest plan takes more than `effort` to find, any will do.
    pub(super) fn one_plan(
        &self,
        options: &SolveOptions,
        effort: u64,
        observer: &mut dyn Observer,
    ) -> Result<Solutions, Error> {
        let observer = RefCell::new(observer);
        let pulse = || observer.borrow_mut().searching();
        let (budget, posed) = (options.limits.budget(&pulse), self.pose(&options.question)?);
        let mut problem = Problem::to_solve(&posed.rules, options.limits.method)?;
        let (task, mut answer) = (problem.take_task(), Solutions { wanted: options.wanted, ..Solutions::default() });
        let search = |wanted: Wanted| analysis::one_plan(&problem, &task, wanted == Wanted::CheapestPlan, &budget);
        let found = budget.attempt(effort, || search(options.wanted)).transpose().unwrap_or_else(|| {
            answer.wanted = Wanted::AnyPlan;
            search(Wanted::AnyPlan)
        });
        match found {
            Err(halt) => answer.stopped = Some(Stop::of(&problem.limit_of(halt)?)),
            Ok(None) => (answer.solvable, answer.complete) = (Some(false), true),
            Ok(Some(plan)) => {
                let mut moves = Vec::from_iter(plan.steps.iter().filter(|step| step.is_move(&posed.rules)).cloned());
                moves.sort_by_cached_key(|step| step.text(&posed.rules));
                moves.dedup();
                let approaches = taken_by(&posed.played, &self.level.intent, &plan.steps)?;
                answer.solutions.push(Wording::new(self).solution(analysis::Solution { moves, plan }, approaches));
                answer.solvable = Some(true);
                observer.borrow_mut().solution(&answer.solutions[0]);
            }
        }
        Ok(answer)
    }
}

/// Gives answers their names and texts. Thousands of plans share a few steps, so each text is made once.
pub(super) struct Wording<'a> {
    rules: &'a Rules,
    namer: Namer<'a>,
    texts: FxHashMap<Step, Arc<str>>,
}

impl<'a> Wording<'a> {
    pub fn new(project: &'a Project) -> Self {
        let rules = &project.level.rules;
        Self { rules, namer: Namer::new(rules, &project.level.setting), texts: FxHashMap::default() }
    }

    pub fn solution(&mut self, solution: analysis::Solution, approaches: Vec<String>) -> Solution {
        let name = self.namer.name(&solution.plan.steps);
        Solution { name, approaches, moves: self.texts(&solution.moves), plan: self.plan(solution.plan) }
    }

    pub fn plan(&mut self, plan: analysis::Plan) -> Plan {
        Plan { cost: plan.cost, texts: self.texts(&plan.steps), steps: plan.steps }
    }

    fn texts(&mut self, steps: &[Step]) -> Vec<Arc<str>> {
        let mut text = |step: &Step| match self.texts.get(step) {
            Some(text) => text.clone(),
            None => self.texts.entry(step.clone()).or_insert(step.text(self.rules).into()).clone(),
        };
        steps.iter().map(&mut text).collect()
    }
}

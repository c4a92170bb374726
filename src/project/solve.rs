//! Lists the ways to beat a level.

use std::cell::RefCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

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
    /// Lists only this many, the first in the order of the whole list.
    pub limit: Option<usize>,
    /// Counts a set of moves as enough only if it wins at no more than this many times the cost of the fastest plan.
    pub within: Option<f64>,
    /// When to give up.
    pub limits: Limits,
}

/// Hears from long work while it runs, from one thread at a time. `()` hears nothing.
pub trait Observer: Send {
    /// Gets each solution in its turn, as soon as its rank is certain.
    /// If a limit is met, those found but not yet ranked follow, cheapest first.
    fn solution(&mut self, _solution: &Solution) {}

    /// Is called many times a second while the search works.
    fn searching(&mut self) {}

    /// Is told how many of the panels or frames are done.
    fn drawing(&mut self, _done: usize, _total: usize) {}
}

impl Observer for () {}

/// The answer to [`Project::solve`]. It serialises as `solve --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Solutions {
    /// Whether the level can be won, or `None` if a limit came first.
    pub solvable: Option<bool>,
    /// Whether it is proved that the list is whole.
    pub complete: bool,
    /// The limit that cut the search short, if any did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// A cheapest plan of all. It may take a shortcut that no solution needs.
    pub fastest: Option<Plan>,
    /// By cost, then by their moves.
    pub solutions: Vec<Solution>,
    /// The solutions by the level's `approaches`, if it names any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approaches: Vec<Approach>,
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
        let observer = RefCell::new(observer);
        let pulse = || observer.borrow_mut().searching();
        let budget = options.limits.budget(&pulse);
        let (posed, intent) = (self.pose(&options.question)?, &self.level.intent);
        let problem = Problem::new(&posed.rules, options.limits.method)?;
        let mut wording = Wording::new(self);
        let (mut solutions, mut fault) = (Vec::new(), Ok(()));
        let request = Request { limit: options.limit, within: options.within };
        let listing = analysis::list_solutions(&problem, request, &budget, &mut |solution| {
            let approaches = taken_by(&posed.played, intent, &solution.plan.steps).map_err(|error| fault = Err(error));
            let solution = wording.solution(solution, approaches.unwrap_or_default());
            observer.borrow_mut().solution(&solution);
            solutions.push(solution);
        })?;
        fault?;
        Ok(Solutions {
            approaches: grouped(intent, &Vec::from_iter(solutions.iter().map(|one| one.approaches.clone()))),
            solvable: listing.solvable,
            complete: listing.complete,
            stopped: listing.halt.as_ref().map(Stop::of),
            fastest: listing.fastest.map(|plan| wording.plan(plan)),
            solutions,
        })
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

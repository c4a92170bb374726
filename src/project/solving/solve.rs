//! Lists the ways to beat a level.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde::ser::SerializeMap;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::level::rules::{Intent, OpenQuestion, Rules, Step};
use crate::level::wording::Namer;
use crate::planner::analysis::{self, AnytimeOptions, ApproachSearch, Problem, Request};
use crate::project::limits::Searches;
use crate::project::question::Posed;
use crate::project::{Approach, Limits, Observer, Project, Question, Stop};

/// The options of [`Project::solve`]. By default it lists every solution of the level as it is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The level is played on these terms.
    pub question: Question,
    /// This asks for the list, or for a single plan.
    pub wanted: Wanted,
    /// Only this many solutions are listed, which are the first of the whole list.
    pub limit: Option<usize>,
    /// A set of moves counts as enough only if it wins at no more than this many times the cost of the fastest plan.
    pub within: Option<f64>,
    /// The searches give up at these limits.
    pub limits: Limits,
}

/// The answer that [`Project::solve`] looks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wanted {
    /// It lists the really different ways to win.
    #[default]
    Solutions,
    /// It returns one plan, found as fast as can be.
    AnyPlan,
    /// It returns one plan that is proved to cost the least.
    CheapestPlan,
}

/// The answer to [`Project::solve`]. It serialises as `solve --json` prints it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Solutions {
    /// This is what was looked for. A single plan is the one entry of `solutions`, with all of its moves, and there is
    /// no `fastest`.
    pub wanted: Wanted,
    /// This says whether the level can be won. It is `None` if a limit came first.
    pub solvable: Option<bool>,
    /// This is true if the list is proved to be whole.
    pub complete: bool,
    /// This limit cut the search short, if any did.
    pub stopped: Option<Stop>,
    /// This plan is proved to be a cheapest of all. It may take a shortcut that no solution needs.
    pub fastest: Option<Plan>,
    /// This is the cheapest plan that was found, if a limit came before the fastest was found.
    pub cheapest_found: Option<Plan>,
    /// There are this many solutions, if that is proved. It can be known where they are too many to list.
    pub solution_count: Option<usize>,
    /// The first chance outcome of each of these actions is taken for granted. While there is one, no list is complete,
    /// and no level is unsolvable.
    pub assumes: Vec<String>,
    /// The answer is about the level as it is written, which rests on the guesses of these questions.
    pub open_questions: Vec<OpenQuestion>,
    /// The list is complete only within this bound, if one was asked for.
    pub within: Option<f64>,
    /// The solutions are sorted by cost, and then by their moves. Those that are proved come first.
    pub solutions: Vec<Solution>,
    /// These group the solutions by the level's `approaches`, if it names any.
    pub approaches: Vec<Approach>,
}

impl Serialize for Solutions {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("solvable", &self.solvable)?;
        map.serialize_entry("complete", &self.complete)?;
        self.stopped.iter().try_for_each(|stop| map.serialize_entry("stopped", stop))?;
        if !self.assumes.is_empty() {
            map.serialize_entry("assumes", &self.assumes)?;
        }
        if !self.open_questions.is_empty() {
            map.serialize_entry("open_questions", &self.open_questions)?;
        }
        self.within.iter().try_for_each(|factor| map.serialize_entry("within", factor))?;
        if self.wanted == Wanted::Solutions {
            map.serialize_entry("solution_count", &self.solution_count)?;
            map.serialize_entry("fastest", &self.fastest)?;
        }
        self.cheapest_found.iter().try_for_each(|plan| map.serialize_entry("cheapest_found", plan))?;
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
    /// The name says what sets it apart, such as "the poisoned champagne". No other solution in the list has the same.
    pub name: String,
    /// This is false if a limit came first. Its plan wins all the same, but it may have a move too many, a cheaper plan
    /// or another rank. For a single plan, it is true if the plan is what was wanted.
    pub proved: bool,
    /// The texts of the moves are sorted.
    #[serde(serialize_with = "texts")]
    pub moves: Vec<Arc<str>>,
    /// Its plan takes these of the level's `approaches`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub approaches: Vec<String>,
    /// This is the cheapest way to win with no other move.
    #[serde(flatten)]
    pub plan: Plan,
}

/// A sequence of steps from the start of the level, which an independent interpreter has replayed.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// The steps cost this much in all.
    pub cost: u64,
    /// Each step has a text such as `shoot agent sentry pistol`.
    #[serde(rename = "plan", serialize_with = "texts")]
    pub texts: Vec<Arc<str>>,
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
}

pub(crate) fn texts<S: serde::Serializer>(texts: &[Arc<str>], serializer: S) -> Result<S::Ok, S::Error> {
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
            let error = Diagnostic::bad_option(format!("no plan costs {factor} times the fastest"));
            return Err(error.hint("give `within` a factor of 1 or more, such as 1.2").into());
        }
        match (options.wanted, options.limit, options.within) {
            (Wanted::Solutions, limit, within) => options.limits.search(observer, |searches| {
                self.list(&options.question, Request { limit, within }, usize::MAX, searches)
            }),
            (wanted, None, None) => options
                .limits
                .with_no_default_effort()
                .search(observer, |searches| self.one_plan(&options.question, wanted, searches)),
            _ => {
                Err(Diagnostic::bad_option("`limit` and `within` are for the list of solutions, and not for one plan")
                    .into())
            }
        }
    }

    /// Lists the solutions. If only some are `needed`, the others are listed only where that is quick.
    pub(crate) fn list(
        &self,
        question: &Question,
        request: Request,
        needed: usize,
        Searches { budget, method, observer }: &Searches,
    ) -> Result<Solutions, Error> {
        let (posed, intent) = (self.pose(question)?, &self.level.intent);
        let mut problem = Problem::to_solve(&posed.rules, *method)?;
        let (task, mut wording) = (problem.take_task(), Wording::new(self));
        let approaches = ApproachSearch::new(&posed.rules, intent, *method);
        let anytime =
            AnytimeOptions { needed, approaches: &approaches, on_win: &|cost| observer.borrow_mut().winnable(cost) };
        let (mut solutions, mut fault) = (Vec::new(), Ok(()));
        let mut add = |solution: analysis::Solution, proved: bool| {
            if solutions.is_empty() {
                wording.namer.common = analysis::unavoidable(&task, &solution.moves);
            }
            match approaches.note_solution(&solution.plan) {
                Ok(taken) => {
                    let solution = wording.solution_taking(solution, taken, proved);
                    observer.borrow_mut().solution(&solution);
                    solutions.push(solution);
                }
                Err(error) => fault = Err(error),
            }
        };
        let listing =
            analysis::list_anytime(&problem, &task, (request, Some(anytime)), budget, &mut |one| add(one, true))?;
        listing.unproved.into_iter().for_each(|one| add(one, false));
        fault?;
        listing.fastest.iter().chain(&listing.cheapest_found).for_each(|plan| approaches.offer(plan));
        if listing.solvable == Some(true) && needed == usize::MAX {
            approaches.finish(budget).err().map(|halt| problem.limit_of(halt)).transpose()?;
        }
        let is_whole = listing.complete && request.within.is_none();
        Ok(self.with_assumptions(Solutions {
            wanted: Wanted::Solutions,
            approaches: Approach::all_of(approaches.groups(listing.solvable), is_whole, &mut wording),
            solvable: listing.solvable,
            complete: listing.complete,
            stopped: listing.halt.as_ref().map(Stop::of),
            fastest: listing.fastest.map(|plan| wording.plan(plan)),
            cheapest_found: listing.cheapest_found.map(|plan| wording.plan(plan)),
            solution_count: is_whole.then_some(solutions.len()).or(listing.count),
            within: request.within,
            assumes: Vec::new(),
            open_questions: Vec::new(),
            solutions,
        }))
    }

    /// Adds the open questions, and takes back what another outcome of chance could make untrue.
    fn with_assumptions(&self, mut answer: Solutions) -> Solutions {
        answer.open_questions.clone_from(&self.level.intent.open_questions);
        answer.assumes.clone_from(&self.level.story_spec.left_to_chance);
        if !answer.assumes.is_empty() {
            (answer.complete, answer.solution_count) = (false, None);
            let claims = answer.approaches.iter_mut().map(|one| &mut one.possible).chain([&mut answer.solvable]);
            claims.for_each(|claim| *claim = claim.filter(|&is_so| is_so));
        }
        answer
    }

    fn one_plan(&self, question: &Question, wanted: Wanted, searches: &Searches) -> Result<Solutions, Error> {
        let posed = self.pose(question)?;
        let mut problem = Problem::to_solve(&posed.rules, searches.method)?;
        let (task, mut any) = (problem.take_task(), None);
        let mut meanwhile = |plan: analysis::Plan| searches.observer.borrow_mut().winnable(any.insert(plan).cost);
        let is_cheapest = wanted == Wanted::CheapestPlan;
        match analysis::one_plan_or(&problem, &task, is_cheapest, &searches.budget, Some(&mut meanwhile)) {
            Ok(plan) => self.single(&posed, wanted, (plan, None), searches),
            Err(halt) => self.single(&posed, wanted, (any, Some(Stop::of(&problem.limit_of(halt)?))), searches),
        }
    }

    /// Finds one plan: a cheapest if a modest search proves one, and otherwise the best that it finds.
    pub(super) fn good_plan(&self, question: &Question, searches: &Searches) -> Result<Solutions, Error> {
        /// This much effort takes a few seconds.
        const EFFORT_FOR_THE_CHEAPEST: u64 = 1 << 28;
        let (posed, budget) = (self.pose(question)?, &searches.budget);
        let problem = Problem::to_solve(&posed.rules, searches.method)?;
        match analysis::good_plan(&problem, EFFORT_FOR_THE_CHEAPEST, budget) {
            Ok(Some(best)) if best.is_cheapest => {
                self.single(&posed, Wanted::CheapestPlan, (Some(best.plan), None), searches)
            }
            Ok(best) => self.single(&posed, Wanted::AnyPlan, (best.map(|best| best.plan), None), searches),
            Err(halt) => {
                self.single(&posed, Wanted::AnyPlan, (None, Some(Stop::of(&problem.limit_of(halt)?))), searches)
            }
        }
    }

    /// Makes the answer that has one plan, or none. Unless the search was `stopped`, no plan means that there is none.
    fn single(
        &self,
        posed: &Posed,
        wanted: Wanted,
        (plan, stopped): (Option<analysis::Plan>, Option<Stop>),
        searches: &Searches,
    ) -> Result<Solutions, Error> {
        let solvable = if plan.is_some() { Some(true) } else { stopped.is_none().then_some(false) };
        let mut answer =
            Solutions { wanted, solvable, stopped, complete: solvable == Some(false), ..Solutions::default() };
        if let Some(plan) = plan {
            let solution = analysis::Solution::of(&posed.rules, plan);
            answer.solutions.push(Wording::new(self).solution(solution, posed, stopped.is_none())?);
            searches.observer.borrow_mut().solution(&answer.solutions[0]);
        }
        Ok(self.with_assumptions(answer))
    }
}

/// Gives answers their names and texts. Thousands of plans share a few steps, so each text is made once.
pub(crate) struct Wording<'a> {
    rules: &'a Rules,
    intent: &'a Intent,
    namer: Namer<'a>,
    texts: FxHashMap<Step, Arc<str>>,
}

impl<'a> Wording<'a> {
    pub fn new(project: &'a Project) -> Self {
        let (rules, intent) = (&project.level.rules, &project.level.intent);
        Self { rules, intent, namer: Namer::new(rules, &project.level.setting), texts: FxHashMap::default() }
    }

    pub fn solution(
        &mut self,
        solution: analysis::Solution,
        posed: &Posed,
        proved: bool,
    ) -> Result<Solution, Diagnostic> {
        let approaches = analysis::approaches_taken(&posed.played, self.intent, &solution.plan.steps)?;
        Ok(self.solution_taking(solution, approaches, proved))
    }

    fn solution_taking(&mut self, solution: analysis::Solution, approaches: Vec<String>, proved: bool) -> Solution {
        let name = self.namer.name(&solution.plan.steps);
        Solution { name, proved, approaches, moves: self.texts(&solution.moves), plan: self.plan(solution.plan) }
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

//! Proves a level sound, or explains why it is not.

use super::approaches::{grouped, is_taken};
use super::limits::Searches;
use super::question::Posed;
use super::solve::Wording;
use super::{Cause, Expectation, Limits, Observer, Project, Question, SoftLock, Stop, Verdict};
use crate::base::diagnostic::{Error, Spanned};
use crate::level::rules::{self, Intent};
use crate::level::story::Story;
use crate::planner::analysis::{
    self, ApproachSearch, BestPlan, Census, Diagnosis, Fault, Lint, LintKind, Original, Plan, Problem, Prospect,
    Request, unless_limited,
};
use crate::planner::search::{Budget, Halt};

/// The solutions are listed only for the lints and approaches, so a level with more than this goes without those lints.
const MAX_SOLUTIONS: usize = 20_000;
const LISTING_EFFORT: u64 = 1 << 30;
/// Each stage that may not come to an end gets at most this at first, so that those after it have their turn.
const STAGE_EFFORT: u64 = 1 << 29;

/// What to ask of [`Project::check`] and [`Project::diff`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The terms on which the level is played.
    pub question: Question,
    /// When to give up.
    pub limits: Limits,
}

struct Checker<'c> {
    problem: &'c Problem<'c>,
    /// The expectations are about this one, whatever the question is.
    as_written: &'c Problem<'c>,
    posed: &'c Posed,
    intent: &'c Intent,
    approaches: ApproachSearch<'c>,
    budget: &'c Budget<'c>,
    wording: Wording<'c>,
    best: Option<BestPlan>,
    /// Empty unless all of them were listed.
    solutions: Vec<super::Solution>,
    verdict: Verdict,
}

impl Project {
    /// Finds whether the level can be won, every soft-lock, whether its expectations hold, and why.
    ///
    /// ```
    /// let level = levelboard::Project::load("levels/sunken-temple.yaml")?;
    /// let verdict = level.check(&Default::default(), &mut ())?;
    /// assert_eq!(verdict.soft_locks[0].step, "unlock diver treasury-door");
    /// # Ok::<(), levelboard::Error>(())
    /// ```
    pub fn check(&self, options: &CheckOptions, observer: &mut dyn Observer) -> Result<Verdict, Error> {
        options.limits.search(observer, |searches| self.verdict(&options.question, searches))
    }

    pub(super) fn verdict(&self, question: &Question, searches: &Searches) -> Result<Verdict, Error> {
        let (posed, setting, intent) = (self.pose(question)?, &self.level.setting, &self.level.intent);
        let (problem, is_on_terms) = (Problem::new(&posed.rules, searches.method)?, *question != Question::default());
        let is_another = is_on_terms && !intent.expectations.is_empty();
        let as_written = is_another.then(|| Problem::new(&self.level.rules, searches.method)).transpose()?;
        let undecided = intent.expectations.iter().map(|one| Expectation {
            text: analysis::claim(&self.level.rules, intent, &one.value),
            line: one.span.line(),
            file: one.span.included_file(),
            holds: None,
            finding: None,
            counter_example: None,
        });
        let is_unsolvable = |one: &Spanned<_>| matches!(one.value, rules::Expectation::Solvable(false));
        let verdict = Verdict {
            title: setting.title.clone(),
            revision: setting.revision.clone(),
            expectations: undecided.collect(),
            is_meant_unsolvable: !is_on_terms && intent.expectations.iter().any(is_unsolvable),
            is_on_terms,
            assumes: self.level.story_spec.left_to_chance.clone(),
            ..Verdict::default()
        };
        let mut checker = Checker {
            problem: &problem,
            as_written: as_written.as_ref().unwrap_or(&problem),
            posed: &posed,
            intent,
            approaches: ApproachSearch::new(&posed.rules, intent, searches.method),
            budget: &searches.budget,
            wording: Wording::new(self),
            best: None,
            solutions: Vec::new(),
            verdict,
        };
        let on_win = |cost| searches.observer.borrow_mut().winnable(cost);
        if let Err(halt) = self.with_original(question, |original| checker.run(original, &on_win)) {
            checker.verdict.stopped = Some(Stop::of(&problem.limit_of(halt)?));
        }
        Ok(checker.conclude())
    }
}

impl Checker<'_> {
    /// What decides the verdict comes first, and the quick parts of that before the slow, so that a limit costs as little
    /// as can be.
    fn run(&mut self, original: &Original, on_win: &dyn Fn(u64)) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        self.best = analysis::first_plan(problem, budget)?;
        self.verdict.solvable = Some(self.best.is_some());
        let Some(best) = &mut self.best else {
            self.verdict.has_all_soft_locks = true;
            self.judge_expectations()?;
            self.verdict.complete = true;
            return self.explain_failure(original);
        };
        on_win(best.plan.cost);
        budget.limited(5, u64::MAX, || best.improve(problem, STAGE_EFFORT, budget))?;
        unless_limited(budget.share(8, STAGE_EFFORT, || self.judge_expectations()))?;
        let census = self.census();
        let judged = self.judge_expectations();
        let (census, witnesses) = census?;
        judged?;
        self.verdict.complete = true;
        problem.settle_on(census.method);
        let are_accepted = self.diagnose_soft_locks(&witnesses)?;
        self.cure_soft_locks(&are_accepted, original)?;
        self.verdict.lints = analysis::reach_lints(problem, &census.taken, budget)?;
        self.note_stale_acceptances(&witnesses)?;
        analysis::optional(budget, LISTING_EFFORT, || self.survey_solutions())?;
        let is_wanted = |index: usize| !is_taken(self.intent, index, &self.solutions);
        budget.share(2, u64::MAX, || self.approaches.finish(budget, &is_wanted))?;
        self.best.iter_mut().try_for_each(|best| best.prove(problem, budget))
    }

    fn conclude(mut self) -> Verdict {
        if let Some(BestPlan { plan, is_cheapest }) = self.best {
            let own = if is_cheapest { &mut self.verdict.fastest } else { &mut self.verdict.cheapest_found };
            *own = Some(self.wording.plan(plan));
            let (known, is_whole) = (self.approaches.prospects(Some(true)), self.verdict.solution_count.is_some());
            self.verdict.approaches = grouped((self.intent, known), &self.solutions, is_whole, &mut self.wording);
        }
        if !self.verdict.assumes.is_empty() {
            (self.verdict.complete, self.verdict.solvable) = (false, self.verdict.solvable.filter(|&is_so| is_so));
            self.verdict.expectations.iter_mut().for_each(|one| one.holds = None);
            self.verdict.causes.iter_mut().for_each(|cause| cause.repairs.clear());
        }
        self.verdict
    }

    /// Finds every soft-lock, and gives their witnesses. If a first try is too short for that, the verdict gets the
    /// soft-locks that can be proved without a look at every state, before a second try takes what is left.
    fn census(&mut self) -> Result<(Census, Vec<Plan>), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        let mut census = match budget.share(6, STAGE_EFFORT, || analysis::census(problem, true, budget)) {
            Ok(Some(census)) => census,
            Ok(None) => {
                self.look_near_plans()?;
                let is_last = self.verdict.expectations.iter().all(|one| one.holds.is_some());
                budget.limited(if is_last { 1 } else { 2 }, u64::MAX, || analysis::census(problem, true, budget))?
            }
            Err(Halt::Memory) => return self.look_near_plans().and(Err(Halt::Memory)),
            Err(halt) => return Err(halt),
        };
        let witnesses = Vec::from_iter(std::mem::take(&mut census.soft_locks).into_values().flatten());
        self.note_soft_locks(&witnesses)?;
        self.verdict.has_all_soft_locks = true;
        Ok((census, witnesses))
    }

    fn look_near_plans(&mut self) -> Result<(), Halt> {
        let (problem, budget) = (self.problem, self.budget);
        self.best.iter().for_each(|best| self.approaches.offer(&best.plan));
        unless_limited(budget.share(4, STAGE_EFFORT, || self.approaches.finish(budget, &|_| true)))?;
        let prospects = self.approaches.prospects(Some(true));
        let by_approaches = prospects.iter().filter_map(Prospect::plan);
        let plans = Vec::from_iter(self.best.iter().map(|best| &best.plan).chain(by_approaches));
        let witnesses = budget.limited(3, STAGE_EFFORT, || analysis::some_soft_locks(problem, &plans, budget))?;
        self.note_soft_locks(&witnesses)?;
        unless_limited(budget.share(3, STAGE_EFFORT, || self.diagnose_soft_locks(&witnesses))).map(drop)
    }

    fn note_soft_locks(&mut self, witnesses: &[Plan]) -> Result<(), Halt> {
        self.verdict.soft_locks = witnesses.iter().map(|witness| self.soft_lock(witness)).collect::<Result<_, _>>()?;
        self.verdict.causes.clear();
        Ok(())
    }

    fn note_stale_acceptances(&mut self, witnesses: &[Plan]) -> Result<(), Halt> {
        let mut stale = Vec::new();
        for pattern in self.intent.accepted.iter().filter(|_| !self.verdict.is_on_terms) {
            let fits =
                witnesses.iter().map(|witness| self.ends_with(witness, pattern)).collect::<Result<Vec<_>, _>>()?;
            stale.extend((!fits.contains(&true)).then(|| (pattern.text.clone(), Some(&pattern.span))));
        }
        let lint = Lint::listing(LintKind::StaleAcceptance, "There is no soft-lock to accept for", stale);
        self.verdict.lints.extend(lint);
        Ok(())
    }

    fn ends_with(&self, witness: &Plan, pattern: &rules::Pattern) -> Result<bool, Halt> {
        let story = Story::replay(&self.posed.played, &witness.steps)?;
        let last_step =
            story.events.iter().rposition(|event| matches!(event.cause, crate::level::story::Cause::Step(_)));
        Ok(last_step.is_some_and(|index| story.event_fits(&self.posed.played, index, pattern)))
    }

    fn soft_lock(&mut self, witness: &Plan) -> Result<SoftLock, Halt> {
        let fatal = &witness.steps[witness.steps.len() - 1];
        let accepted = self
            .intent
            .accepted
            .iter()
            .map(|pattern| self.ends_with(witness, pattern))
            .collect::<Result<Vec<_>, _>>()?;
        Ok(SoftLock {
            step: fatal.text(&self.posed.played),
            line: self.posed.played.span_of(fatal.rule()).line(),
            file: self.posed.played.span_of(fatal.rule()).included_file(),
            witness: self.wording.plan(witness.clone()).texts,
            ending: None,
            accepted: accepted.contains(&true),
            cause: None,
            steps: witness.steps.clone(),
        })
    }

    /// Those that are undecided share the budget, so that a hard one does not keep the others from being judged.
    fn judge_expectations(&mut self) -> Result<(), Halt> {
        let (budget, mut ended) = (self.budget, Ok(()));
        let pairs = self.verdict.expectations.iter_mut().zip(&self.intent.expectations);
        let open = Vec::from_iter(pairs.filter(|(shown, _)| shown.holds.is_none()));
        for (left, (shown, expected)) in (1..=open.len() as u32).rev().zip(open) {
            let judge = || analysis::judge(self.as_written, self.intent, &expected.value, budget);
            match budget.limited(left, u64::MAX, || budget.spend(0).and_then(|()| judge())) {
                Ok(judgement) if judgement.holds => shown.holds = Some(true),
                Ok(judgement) => {
                    (shown.holds, shown.finding) = (Some(false), Some(judgement.finding));
                    shown.counter_example = judgement.counter_example.map(|plan| self.wording.plan(plan));
                }
                Err(halt) if halt.is_limit() => ended = Err(halt),
                Err(fault) => return Err(fault),
            }
        }
        ended
    }

    fn explain_failure(&mut self, original: &Original) -> Result<(), Halt> {
        let reasons = analysis::why_not(self.problem, &self.problem.whole, None, self.budget)?;
        let summary =
            reasons.iter().find(|reason| reason.is_root).map_or("No plan wins.", |reason| &reason.text).to_owned();
        self.verdict.causes.push(Cause { summary, reasons, repairs: Vec::new() });
        self.verdict.causes[0].repairs =
            analysis::make_solvable(self.problem, original, &self.verdict.causes[0].reasons, self.budget)?;
        let lints =
            analysis::optional(self.budget, LISTING_EFFORT, || analysis::reach_lints(self.problem, &[], self.budget))?;
        self.verdict.lints = lints.unwrap_or_default();
        Ok(())
    }

    /// The shortest witness of each group speaks for it. Gives, by cause, whether the level accepts it.
    fn diagnose_soft_locks(&mut self, witnesses: &[Plan]) -> Result<Vec<bool>, Halt> {
        let Verdict { soft_locks, causes, .. } = &mut self.verdict;
        let mut by_length = Vec::from_iter(0..witnesses.len());
        by_length.sort_by_key(|&index| witnesses[index].steps.len());
        let mut keys = Vec::new();
        for index in by_length {
            let Diagnosis { culprit, summary, reasons, ending } =
                analysis::diagnose(self.problem, &witnesses[index], self.budget)?;
            // With no one change to blame, it is enough that the same thing is missing afterwards.
            let key = (culprit.ok_or_else(|| summary.clone()), ending, soft_locks[index].accepted);
            let cause = keys.iter().position(|other| *other == key).unwrap_or(keys.len());
            if cause == keys.len() {
                keys.push(key);
                causes.push(Cause { summary, reasons, repairs: Vec::new() });
            }
            (soft_locks[index].ending, soft_locks[index].cause) = (ending, Some(cause));
        }
        Ok(keys.into_iter().map(|(.., is_accepted)| is_accepted).collect())
    }

    fn cure_soft_locks(&mut self, are_accepted: &[bool], original: &Original) -> Result<(), Halt> {
        let Verdict { soft_locks, causes, .. } = &mut self.verdict;
        let known: Vec<&str> = soft_locks.iter().map(|lock| lock.step.as_str()).collect();
        let failing = Vec::from_iter((0..causes.len()).filter(|&cause| !are_accepted[cause]));
        let faults = Vec::from_iter(failing.iter().map(|&cause| {
            let locks = soft_locks.iter().filter(|lock| lock.cause == Some(cause));
            Fault { reasons: &causes[cause].reasons, fatal: locks.filter_map(|lock| lock.steps.last()).collect() }
        }));
        let cures = analysis::cures(self.problem, original, &faults, &known, self.budget)?;
        failing.into_iter().zip(cures).for_each(|(cause, repairs)| causes[cause].repairs = repairs);
        Ok(())
    }

    fn survey_solutions(&mut self) -> Result<(), Halt> {
        let (mut solutions, request) = (Vec::new(), Request { limit: Some(MAX_SOLUTIONS), within: None });
        let listing =
            analysis::list_solutions(self.problem, &self.problem.task(), request, self.budget, &mut |solution| {
                solutions.push(solution)
            })?;
        if listing.complete {
            self.verdict.solution_count = Some(solutions.len());
            self.verdict.lints.extend(analysis::solution_lints(self.problem, &solutions, self.budget)?);
            let listed = solutions.into_iter().filter(|_| !self.intent.approaches.is_empty());
            self.solutions =
                listed.map(|one| self.wording.solution(one, self.posed, true)).collect::<Result<_, _>>()?;
        }
        listing.halt.map_or(Ok(()), Err)
    }
}

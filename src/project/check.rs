//! Proves a level sound, or explains why it is not.

use std::cell::RefCell;

use super::approaches::{grouped, taken_by};
use super::question::Posed;
use super::solve::Wording;
use super::{Cause, Expectation, Limits, Observer, Project, Question, SoftLock, Stop, Verdict};
use crate::analysis::{self, Diagnosis, Fault, Lint, LintKind, Original, Plan, Problem, Request};
use crate::diagnostic::Error;
use crate::rules::{self, Intent, Rules};
use crate::search::{Budget, Halt};
use crate::story::Story;

/// The solutions are listed only for the lints and approaches, so a level with more than this goes without those.
const MAX_SOLUTIONS: usize = 20_000;
const LISTING_EFFORT: u64 = 1 << 30;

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
    played: &'c Rules,
    intent: &'c Intent,
    budget: &'c Budget<'c>,
    wording: Wording<'c>,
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
        let observer = RefCell::new(observer);
        let pulse = || observer.borrow_mut().searching();
        let (budget, Posed { played, rules }) = (options.limits.budget(&pulse), self.pose(&options.question)?);
        let (problem, setting, intent) =
            (Problem::new(&rules, options.limits.method)?, &self.level.setting, &self.level.intent);
        let is_as_written = options.question == Question::default();
        let expected = if is_as_written { &intent.expectations[..] } else { &[] };
        let undecided = expected.iter().map(|one| {
            let (text, line) = (analysis::claim(&rules, intent, &one.value), one.span.line());
            Expectation {
                text,
                line,
                file: one.span.included_file(),
                holds: None,
                finding: None,
                counter_example: None,
            }
        });
        let verdict = Verdict {
            title: setting.title.clone(),
            revision: setting.revision.clone(),
            expectations: undecided.collect(),
            is_meant_unsolvable: expected.iter().any(|one| matches!(one.value, rules::Expectation::Solvable(false))),
            ..Verdict::default()
        };
        let mut checker = Checker {
            problem: &problem,
            played: &played,
            intent,
            budget: &budget,
            wording: Wording::new(self),
            verdict,
        };
        if let Err(halt) = self.with_original(&options.question, |original| checker.run(is_as_written, original)) {
            checker.verdict.stopped = Some(Stop::of(&problem.limit_of(halt)?));
        }
        Ok(checker.verdict)
    }
}

impl Checker<'_> {
    /// What decides the verdict comes first, so that a limit costs as little as can be.
    fn run(&mut self, is_as_written: bool, original: &Original) -> Result<(), Halt> {
        if self.played.is_pddl {
            // Its cheapest plan may well be out of reach where some plan is not.
            self.verdict.solvable =
                Some(analysis::one_plan(self.problem, &self.problem.task(), false, self.budget)?.is_some());
        }
        let fastest = if self.verdict.solvable == Some(false) { None } else { self.problem.fastest(self.budget)? };
        self.verdict.solvable = Some(fastest.is_some());
        self.verdict.fastest = fastest.map(|plan| self.wording.plan(plan));
        let is_solvable = self.verdict.fastest.is_some();
        let census = if is_solvable { self.census()? } else { analysis::Census::default() };
        let witnesses: Vec<Plan> = census.soft_locks.into_values().flatten().collect();
        self.verdict.soft_locks = witnesses.iter().map(|witness| self.soft_lock(witness)).collect::<Result<_, _>>()?;
        self.verdict.has_all_soft_locks = true;
        self.judge_expectations()?;
        self.verdict.complete = true;
        self.problem.settle_on(census.method);
        if !is_solvable {
            return self.explain_failure(original);
        }
        self.explain_soft_locks(&witnesses, original)?;
        self.verdict.lints = analysis::reach_lints(self.problem, &census.taken, self.budget)?;
        let mut stale = Vec::new();
        for pattern in self.intent.accepted.iter().filter(|_| is_as_written) {
            let fits =
                witnesses.iter().map(|witness| self.ends_with(witness, pattern)).collect::<Result<Vec<_>, _>>()?;
            stale.extend((!fits.contains(&true)).then(|| (pattern.text.clone(), Some(&pattern.span))));
        }
        self.verdict.lints.extend(Lint::listing(
            LintKind::StaleAcceptance,
            "There is no soft-lock to accept for",
            stale,
        ));
        analysis::optional(self.budget, LISTING_EFFORT, || self.survey_solutions()).map(drop)
    }

    /// If a limit cuts it short, the verdict still gets the soft-locks that a quick look can prove.
    fn census(&mut self) -> Result<analysis::Census, Halt> {
        let census = analysis::census(self.problem, true, self.budget);
        if let (Err(Halt::Time | Halt::Memory | Halt::Interrupted), Some(fastest)) = (&census, &self.verdict.fastest) {
            let witnesses = analysis::soft_locks_beside(self.problem, &fastest.steps)?;
            self.verdict.soft_locks =
                witnesses.iter().map(|witness| self.soft_lock(witness)).collect::<Result<_, _>>()?;
        }
        census
    }

    fn ends_with(&self, witness: &Plan, pattern: &rules::Pattern) -> Result<bool, Halt> {
        let story = Story::replay(self.played, &witness.steps)?;
        let last_step = story.events.iter().rposition(|event| matches!(event.cause, crate::story::Cause::Step(_)));
        Ok(last_step.is_some_and(|index| story.event_fits(self.played, index, pattern)))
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
            step: fatal.text(self.played),
            line: self.played.span_of(fatal.rule()).line(),
            file: self.played.span_of(fatal.rule()).included_file(),
            witness: self.wording.plan(witness.clone()).texts,
            ending: None,
            accepted: accepted.contains(&true),
            cause: None,
            steps: witness.steps.clone(),
        })
    }

    fn judge_expectations(&mut self) -> Result<(), Halt> {
        for (shown, expected) in self.verdict.expectations.iter_mut().zip(&self.intent.expectations) {
            let judgement = analysis::judge(self.problem, self.intent, &expected.value, self.budget)?;
            shown.holds = Some(judgement.holds);
            if !judgement.holds {
                shown.finding = Some(judgement.finding);
                shown.counter_example = judgement.counter_example.map(|plan| self.wording.plan(plan));
            }
        }
        Ok(())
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

    /// The shortest witness of each group speaks for it.
    fn explain_soft_locks(&mut self, witnesses: &[Plan], original: &Original) -> Result<(), Halt> {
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
        let known: Vec<&str> = soft_locks.iter().map(|lock| lock.step.as_str()).collect();
        let failing = Vec::from_iter((0..causes.len()).filter(|&cause| !keys[cause].2));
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
            let taken = solutions.iter().map(|solution| taken_by(self.played, self.intent, &solution.plan.steps));
            self.verdict.approaches = grouped(self.intent, &taken.collect::<Result<Vec<_>, _>>()?);
            self.verdict.solution_count = Some(solutions.len());
            self.verdict.lints.extend(analysis::solution_lints(self.problem, &solutions, self.budget)?);
        }
        listing.halt.map_or(Ok(()), Err)
    }
}

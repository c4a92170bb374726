//! What `check` finds.

use std::sync::Arc;

use serde::Serialize;

use super::solve::{Wording, texts};
use crate::base::diagnostic::Spanned;
use crate::level::rules::{self, OpenQuestion, Rules, Step};
use crate::planner::analysis::{Ending, Judgement, Lint, claim};
use crate::planner::checker::{self, Cause, CheckResult, Criteria, PosedLevel};
use crate::project::{Approach, Plan, Project, Stop};

/// The answer to [`Project::check`]. It serialises as `check --json` prints it, and displays
/// as `check` does.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Verdict {
    /// This is the level's title.
    pub title: String,
    /// This is the level's `revision`, if it has one, and a fingerprint of its text.
    pub revision: String,
    /// This says whether the level can be won. It is `None` if a limit came first.
    pub solvable: Option<bool>,
    /// This is true if it is proved that there is no other soft-lock, and every expectation is decided.
    pub complete: bool,
    /// This limit cut the work short, if any did. If the verdict is complete, only explanations and lints are missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped: Option<Stop>,
    /// The first chance outcome of each of these actions is taken for granted. While there is one, nothing is decided.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assumes: Vec<String>,
    /// While the level has one of these, nothing is decided. The rest of the verdict holds if their guesses are right.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub open_questions: Vec<OpenQuestion>,
    /// If there are open questions, this says whether the level would pass with their guesses, unless a limit came.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passes_as_guessed: Option<bool>,
    /// This plan is proved to be a cheapest one.
    pub fastest: Option<Plan>,
    /// This is the cheapest plan that was found, if a limit came before the fastest was found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cheapest_found: Option<Plan>,
    /// There are this many solutions, unless they were too many to list.
    pub solution_count: Option<usize>,
    /// These are the level's `approaches`, if it can be won. They have solutions only if every solution was listed.
    pub approaches: Vec<Approach>,
    /// The soft-locks are sorted by their text.
    pub soft_locks: Vec<SoftLock>,
    /// One cause says why the level cannot be won, or else there is one for each group of soft-locks.
    pub causes: Vec<Cause>,
    /// The level says these under `expect`. They are judged for the level as it is written, whatever the question is.
    pub expectations: Vec<Expectation>,
    /// These point at what is no fault, but may not be meant.
    pub lints: Vec<Lint>,
    #[serde(skip)]
    pub(super) is_meant_unsolvable: bool,
    /// A question was asked.
    #[serde(skip)]
    pub(super) is_on_terms: bool,
    #[serde(skip)]
    pub(crate) has_all_soft_locks: bool,
}

/// A step that can lead from a state that can be won to one that cannot, and is not yet game over.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SoftLock {
    /// This is the text of the step.
    pub step: String,
    /// The step's action or door is written on this line.
    pub line: usize,
    /// That line is in this file, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The witness is a way from the start that ends with the step. An independent interpreter has replayed it. It is a
    /// shortest one, unless a limit stopped the search for soft-locks.
    #[serde(serialize_with = "texts")]
    pub witness: Vec<Arc<str>>,
    /// This is how play goes on after the witness, if that is known.
    pub ending: Option<Ending>,
    /// This is true if the level accepts the soft-lock under `expect`.
    pub accepted: bool,
    /// Its cause has this index in [`Verdict::causes`], unless a limit came first.
    pub cause: Option<usize>,
    #[serde(skip)]
    pub(crate) steps: Vec<Step>,
}

/// One thing that the level says under `expect`, and whether it is so.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Expectation {
    /// This sentence says what is expected.
    pub text: String,
    /// The expectation is written on this line.
    pub line: usize,
    /// That line is in this file, if the level only includes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// This says whether the expectation holds. It is `None` if a limit came first.
    pub holds: Option<bool>,
    /// This says what is so instead, if the expectation is broken.
    pub finding: Option<String>,
    /// This plan breaks the expectation, if that is how it is broken.
    pub counter_example: Option<Plan>,
}

impl Verdict {
    /// Returns whether the level can be won, has no soft-lock that it does not accept, and meets its expectations. It
    /// is `None` if a limit came before any fault was found or ruled out, or if the verdict [assumes](Self::assumes)
    /// anything or has [open questions](Self::open_questions).
    pub fn passes(&self) -> Option<bool> {
        let criteria = Criteria {
            is_wrongly_unsolvable: self.solvable == Some(false) && !self.is_meant_unsolvable,
            has_unaccepted_soft_lock: self.soft_locks.iter().any(|lock| !lock.accepted),
            has_broken_expectation: self.expectations.iter().any(|expectation| expectation.holds == Some(false)),
            is_complete: self.complete,
        };
        criteria.passes().filter(|_| self.assumes.is_empty() && self.open_questions.is_empty())
    }

    /// Words what the checker has found of `level`, which is that of `project` on the terms of a question.
    pub(crate) fn of(found: CheckResult, level: &PosedLevel, project: &Project) -> Self {
        let (setting, complete, wording) = (&project.level.setting, found.is_complete(), &mut Wording::new(project));
        let best = found.best.map(|best| (best.is_cheapest, wording.plan(best.plan)));
        let judged = level.intent.expectations.iter().zip(found.judgements);
        let verdict = Self {
            title: setting.title.clone(),
            revision: setting.revision.clone(),
            solvable: found.solvable,
            complete,
            stopped: found.halt.as_ref().map(Stop::of),
            assumes: project.level.story_spec.left_to_chance.clone(),
            open_questions: Vec::new(),
            passes_as_guessed: None,
            fastest: best.clone().and_then(|(is_cheapest, plan)| is_cheapest.then_some(plan)),
            cheapest_found: best.and_then(|(is_cheapest, plan)| (!is_cheapest).then_some(plan)),
            solution_count: found.solution_count,
            approaches: Approach::all_of(found.approaches, found.solution_count.is_some(), wording),
            soft_locks: found.soft_locks.into_iter().map(|lock| SoftLock::of(lock, &level.played, wording)).collect(),
            causes: found.causes,
            expectations: judged.map(|(one, judgement)| Expectation::of(one, judgement, project, wording)).collect(),
            lints: found.lints,
            is_meant_unsolvable: level.is_meant_unsolvable(),
            is_on_terms: level.has_question(),
            has_all_soft_locks: found.has_all_soft_locks,
        };
        verdict.allowing_for_chance().allowing_for_guesses(&level.intent.open_questions)
    }

    fn allowing_for_guesses(self, questions: &[OpenQuestion]) -> Self {
        if questions.is_empty() {
            return self;
        }
        Self { passes_as_guessed: self.passes(), complete: false, open_questions: questions.to_vec(), ..self }
    }

    /// Takes back what another outcome of chance could make untrue.
    fn allowing_for_chance(mut self) -> Self {
        if !self.assumes.is_empty() {
            (self.complete, self.solvable) = (false, self.solvable.filter(|&is_so| is_so));
            self.expectations.iter_mut().for_each(|one| one.holds = None);
            self.causes.iter_mut().for_each(|cause| cause.repairs.clear());
        }
        self
    }
}

impl SoftLock {
    fn of(lock: checker::SoftLock, rules: &Rules, wording: &mut Wording) -> Self {
        let (step, span, accepted) = (lock.step().text(rules), rules.span_of(lock.step().rule()), lock.is_accepted());
        let (line, file, Plan { texts: witness, steps, .. }) =
            (span.line(), span.included_file(), wording.plan(lock.witness));
        Self { step, line, file, witness, ending: lock.ending, accepted, cause: lock.cause, steps }
    }
}

impl Expectation {
    fn of(
        expected: &Spanned<rules::Expectation>,
        judgement: Option<Judgement>,
        project: &Project,
        wording: &mut Wording,
    ) -> Self {
        let holds = judgement.as_ref().map(|judgement| judgement.holds);
        let broken = judgement.filter(|judgement| !judgement.holds);
        let (finding, counter_example) = broken.map(|broken| (broken.finding, broken.counter_example)).unzip();
        Self {
            text: claim(&project.level.rules, &project.level.intent, &expected.value),
            line: expected.span.line(),
            file: expected.span.included_file(),
            holds,
            finding,
            counter_example: counter_example.flatten().map(|plan| wording.plan(plan)),
        }
    }
}

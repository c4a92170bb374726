//! The level that the checker is given.

use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Expectation, Intent, Rules};
use crate::level::story::Story;
use crate::planner::analysis::{Method, Plan, Problem};

/// A level on the terms of a question.
pub(crate) struct PosedLevel {
    /// These are the rules that are searched, which the question has rewritten.
    pub rules: Rules,
    /// A witness is replayed on these rules: those of the level, from the start that the question asks for.
    pub played: Rules,
    /// The expectations are judged on these rules. They are `None` if no question is asked, and `rules` serve.
    pub as_written: Option<Rules>,
    pub intent: Intent,
}

impl PosedLevel {
    pub fn has_question(&self) -> bool {
        self.as_written.is_some()
    }

    /// Returns whether the level expects that it cannot be won. That says nothing of how it plays under a question.
    pub fn is_meant_unsolvable(&self) -> bool {
        let mut expectations = self.intent.expectations.iter();
        !self.has_question() && expectations.any(|one| matches!(one.value, Expectation::Solvable(false)))
    }

    /// Grounds the rules as they are written, if there are expectations to judge and a question has changed the rules.
    pub(super) fn problem_as_written(&self, method: Method) -> Result<Option<Problem<'_>>, Diagnostic> {
        let rules = self.as_written.as_ref().filter(|_| !self.intent.expectations.is_empty());
        rules.map(|rules| Problem::new(rules, method)).transpose()
    }

    /// Returns the indices of the patterns in `intent.accepted` that accept the soft-lock at the end of `witness`.
    pub(super) fn acceptances(&self, witness: &Plan) -> Result<Vec<usize>, Diagnostic> {
        let patterns = &self.intent.accepted;
        if patterns.is_empty() {
            return Ok(Vec::new());
        }
        let story = Story::replay(&self.played, &witness.steps)?;
        Ok((0..patterns.len()).filter(|&index| story.ends_with(&self.played, &patterns[index])).collect())
    }
}

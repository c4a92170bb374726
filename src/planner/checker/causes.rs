//! Gives the faults that a check has found their causes, and each cause its cures.

use super::repairs::{self, Fault, Original};
use super::{Cause, CheckResult, SoftLock};
use crate::planner::analysis::{self, Diagnosis, Problem};
use crate::planner::search::{Budget, Halt};

impl CheckResult {
    /// Finds why the level cannot be won, and the changes after which it can.
    pub(super) fn explain_unsolvable(
        &mut self,
        problem: &Problem,
        original: &Original,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let reasons = analysis::why_not(problem, &problem.whole, None, budget)?;
        let root = reasons.iter().find(|reason| reason.is_root);
        let summary = root.map_or("No plan wins.", |reason| &reason.text).to_owned();
        // The cause stands even if a limit ends the search for its cures.
        self.causes = vec![Cause { summary, reasons, repairs: Vec::new() }];
        self.causes[0].repairs = repairs::make_solvable(problem, original, &self.causes[0].reasons, budget)?;
        Ok(())
    }

    /// Groups the soft-locks by their cause. The shortest witness of each group speaks for it.
    pub(super) fn diagnose_soft_locks(&mut self, problem: &Problem, budget: &Budget) -> Result<(), Halt> {
        let mut by_length = Vec::from_iter(&mut self.soft_locks);
        by_length.sort_by_key(|lock| lock.witness.steps.len());
        let mut keys = Vec::new();
        for lock in by_length {
            let Diagnosis { culprit, summary, reasons, ending } = analysis::diagnose(problem, &lock.witness, budget)?;
            // With no one change to blame, it is enough that the same thing is missing afterwards.
            let key = (culprit.ok_or_else(|| summary.clone()), ending, lock.is_accepted());
            let cause = keys.iter().position(|other| *other == key).unwrap_or(keys.len());
            if cause == keys.len() {
                keys.push(key);
                self.causes.push(Cause { summary, reasons, repairs: Vec::new() });
            }
            (lock.ending, lock.cause) = (ending, Some(cause));
        }
        Ok(())
    }

    /// Finds cures for the causes of the soft-locks that the level does not accept. All must have been diagnosed.
    pub(super) fn cure_soft_locks(
        &mut self,
        problem: &Problem,
        original: &Original,
        budget: &Budget,
    ) -> Result<(), Halt> {
        let known = self.soft_locks.iter().map(|lock| lock.step().text(original.rules)).collect();
        let (mut failing, mut faults) = (Vec::new(), Vec::new());
        for (index, cause) in self.causes.iter().enumerate() {
            let locks = self.soft_locks.iter().filter(|lock| lock.cause == Some(index) && !lock.is_accepted());
            let fatal = Vec::from_iter(locks.map(SoftLock::step));
            if !fatal.is_empty() {
                failing.push(index);
                faults.push(Fault { reasons: &cause.reasons, fatal });
            }
        }
        let cures = repairs::cures(problem, original, &faults, known, budget)?;
        failing.into_iter().zip(cures).for_each(|(cause, repairs)| self.causes[cause].repairs = repairs);
        Ok(())
    }
}

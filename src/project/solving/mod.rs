//! Solutions, verdicts and comparisons, and their reports.

pub(super) mod approaches;
pub(super) mod check;
pub(super) mod cures;
pub(super) mod diff;
pub(super) mod junit;
pub(super) mod report;
pub(super) mod selection;
pub(super) mod solve;
pub(super) mod validate;
pub(super) mod verdict;

//! Answers a designer's questions about a level. It knows nothing of pictures.

mod anytime;
mod approaches;
mod causes;
mod expectations;
mod lints;
mod one_plan;
mod portfolio;
mod problem;
pub(super) mod setup;
mod soft_locks;
mod solutions;
mod stages;
#[cfg(test)]
mod tests;
mod unavoidable;
mod why_not;
mod wording;

pub(crate) use anytime::AnytimeOptions;
pub(crate) use approaches::{ApproachGroup, ApproachSearch, approaches_taken};
pub use causes::Ending;
pub(crate) use causes::{Diagnosis, diagnose};
pub(crate) use expectations::{Judgement, claim, judge};
pub use lints::{Lint, LintKind};
pub(crate) use lints::{reach_lints, solution_lints};
pub(crate) use one_plan::{BestPlan, first_plan, good_plan, one_plan, one_plan_or};
pub use portfolio::Method;
pub(crate) use portfolio::{optional, unless_limited};
pub(crate) use problem::{Plan, Problem};
pub(crate) use soft_locks::{Census, census, some_soft_locks};
pub(crate) use solutions::{Request, Solution, list_anytime, list_solutions};
pub(crate) use stages::room_stages;
pub(crate) use unavoidable::unavoidable;
pub use why_not::Reason;
pub(crate) use why_not::why_not;
pub(crate) use wording::place_of;

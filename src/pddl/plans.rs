//! Plans as the planning competitions write them: a bracketed step on each line.

use std::sync::Arc;

use crate::diagnostic::{Error, Report, Span};
use crate::yaml;

const COST: &str = "; cost = ";

pub(crate) fn plan_text(steps: &[Arc<str>], cost: u64, has_unit_costs: bool) -> String {
    let sort = if has_unit_costs { "unit" } else { "general" };
    format!("{}{COST}{cost} ({sort} cost)\n", String::from_iter(steps.iter().map(|step| format!("({step})\n"))))
}

/// Whether a file is a plan as we or Fast Downward would write one.
pub(crate) fn is_plan(text: &str) -> bool {
    text.lines().next_back().is_none_or(|last| last.starts_with(COST))
}

/// The text of each step. Brackets may be missing, and times such as `0.001:` and `[1]` are passed over.
pub(crate) fn plan_steps(name: &str, bytes: &[u8]) -> Result<Vec<Span>, Error> {
    let mut report = Report::default();
    let (source, mut steps) = (yaml::decode(name, bytes, &mut report), Vec::new());
    report.finish()?;
    for line in source.text.lines().filter_map(|line| line.split(';').next()) {
        let bracketed = line.split('(').skip(1).filter_map(|rest| rest.split(')').next());
        let bare = line.rsplit(':').next().and_then(|rest| rest.split('[').next()).filter(|_| !line.contains('('));
        for step in bracketed.chain(bare).map(str::trim).filter(|step| !step.is_empty()) {
            let start = step.as_ptr().addr() - source.text.as_ptr().addr();
            steps.push(Span::new(&source, start..start + step.len()));
        }
    }
    Ok(steps)
}

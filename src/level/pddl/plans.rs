//! Reads and writes plans as the planning competitions write them: a bracketed step on each line.

use std::sync::Arc;

use crate::base::diagnostic::{Error, Report, Span};
use crate::base::text_file;

const SIGNATURE: &str = "; written by levelboard ";

/// The cost comes last, where other tools look for it.
pub(crate) fn plan_text(steps: &[Arc<str>], cost: u64, has_unit_costs: bool) -> String {
    let sort = if has_unit_costs { "unit" } else { "general" };
    let steps = String::from_iter(steps.iter().map(|step| format!("({step})\n")));
    let cost = format!("; cost = {cost} ({sort} cost)\n");
    format!("{steps}{SIGNATURE}{}\n{cost}", digest(&steps, &cost))
}

fn digest(before: &str, after: &str) -> String {
    let lines = String::from_iter(before.lines().chain(after.lines()).flat_map(|line| [line, "\n"]));
    format!("{:08x}", siphasher::sip::SipHasher13::new().hash(lines.as_bytes()) as u32)
}

/// Returns whether a file is a plan that we wrote, and that nobody has changed since, other than in its line endings.
pub(crate) fn is_own_plan(text: &str) -> bool {
    let parts = text.split_once(SIGNATURE).and_then(|(before, rest)| Some((before, rest.split_once('\n')?)));
    parts.is_some_and(|(before, (signed, after))| signed.trim() == digest(before, after))
}

/// Returns the text of each step. Brackets may be missing, and times such as `0.001:` and `[1]` are passed over.
pub(crate) fn plan_steps(name: &str, bytes: &[u8]) -> Result<Vec<Span>, Error> {
    let mut report = Report::default();
    let (source, mut steps) = (text_file::decode(name, bytes, &mut report), Vec::new());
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

//! Reads a step that someone has written, in the state where it is to be taken.

use crate::diagnostic::{Diagnostic, Span};
use crate::narration::possible;
use crate::rules::{Rules, State, Step};

/// Why a written step cannot be taken.
pub(crate) enum Refusal {
    /// The level has no such step.
    Unknown(Diagnostic),
    /// The step as `solve` prints it, the reason, and where the need that fails is written.
    Impossible { step: String, why: String, need: Option<Span> },
}

impl Refusal {
    /// `number` is its place in a list of steps, from 1.
    pub fn error(self, number: Option<usize>) -> Diagnostic {
        match self {
            Refusal::Unknown(error) => error,
            Refusal::Impossible { step, why, need } => {
                let step = number.map_or_else(|| format!("`{step}`"), |number| format!("step {number}, `{step}`,"));
                let error = Diagnostic::error(format!("{step} is not possible: {why}"));
                need.iter().fold(error, Diagnostic::at)
            }
        }
    }
}

/// The steps that `text` may mean and that play allows, cheapest first. There is at least one. There are more where a
/// walk does not say which door it takes, or PDDL has two actions of one name. `nth` then picks one, in the level's order.
pub(crate) fn readings(rules: &Rules, state: &State, text: &Span, nth: Option<usize>) -> Result<Vec<Step>, Refusal> {
    let all = rules.steps_written(text.text(), text).map_err(Refusal::Unknown)?;
    let meant = nth.and_then(|nth| all.get(nth..=nth)).unwrap_or(&all);
    if let Err((why, need)) = possible(rules, state, meant) {
        return Err(Refusal::Impossible { step: meant[0].text(rules), why, need: need.cloned() });
    }
    let mut allowed = Vec::from_iter(meant.iter().filter(|step| rules.allows(state, step)).cloned());
    allowed.sort_by_key(|step| step.cost(rules));
    Ok(allowed)
}

//! Reads the steps that someone has written, each in the state where it is to be taken.

use rustc_hash::FxHashSet;

use crate::base::diagnostic::{Diagnostic, Span};
use crate::level::rules::{Outcome, Rules, State, Step};
use crate::level::wording::possible;

/// The reading of a plan may go back this many times, to take an ambiguous step in another way.
const MAX_RETRIES: usize = 10_000;

/// The reason why a written step cannot be taken.
pub(super) enum Refusal {
    /// The level has no such step.
    Unknown(Diagnostic),
    /// Play does not allow the step. `step` is as `solve` prints it, and `need` is where the need that fails is
    /// written.
    Impossible { step: String, why: String, need: Option<Span> },
}

impl Refusal {
    /// `number` is the step's place in a list, from 1.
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

/// Returns the steps that `text` may mean and that play allows, cheapest first. There is at least one. There are more
/// where a walk does not say which door it takes, or PDDL has two actions of one name. `nth` then picks one, in the
/// level's order.
pub(super) fn readings(rules: &Rules, state: &State, text: &Span, nth: Option<usize>) -> Result<Vec<Step>, Refusal> {
    let all = rules.steps_written(text.text(), text).map_err(Refusal::Unknown)?;
    let meant = nth.and_then(|nth| all.get(nth..=nth)).unwrap_or(&all);
    if let Err((why, need)) = possible(rules, state, meant) {
        return Err(Refusal::Impossible { step: meant[0].text(rules), why, need: need.cloned() });
    }
    let mut allowed = Vec::from_iter(meant.iter().filter(|step| rules.allows(state, step)).cloned());
    allowed.sort_by_key(|step| step.cost(rules));
    Ok(allowed)
}

/// One way to read a plan, as far as it can be played.
pub(super) struct Reading {
    pub steps: Vec<Step>,
    pub state: State,
    /// This says why the next step cannot be taken, if there is one.
    pub refusal: Option<Refusal>,
}

/// Of the ways to read a plan, returns one that wins, or else the one that gets furthest. It tries the cheapest first.
pub(super) fn read_plan(rules: &Rules, texts: &[Span]) -> Result<Reading, Diagnostic> {
    let start = Reading { steps: Vec::new(), state: rules.settled_start()?, refusal: None };
    let (mut untried, mut seen, mut furthest) = (vec![start], FxHashSet::default(), None::<Reading>);
    for _ in 0..MAX_RETRIES {
        let Some(mut now) = untried.pop() else { break };
        while let Some(text) = texts.get(now.steps.len()).filter(|_| now.refusal.is_none()) {
            let Ok(steps) = readings(rules, &now.state, text, None).map_err(|refusal| now.refusal = Some(refusal))
            else {
                continue;
            };
            for step in steps[1..].iter().rev() {
                let mut other = Reading { steps: now.steps.clone(), state: now.state.clone(), refusal: None };
                other.take(rules, step)?;
                untried.extend(seen.insert((other.steps.len(), other.state.clone())).then_some(other));
            }
            now.take(rules, &steps[0])?;
        }
        if now.refusal.is_none() && rules.outcome(&now.state) == Outcome::Won {
            return Ok(now);
        }
        furthest = furthest.filter(|furthest| furthest.steps.len() >= now.steps.len()).or(Some(now));
    }
    furthest.filter(|_| untried.is_empty()).ok_or_else(|| {
        Diagnostic::too_large("the steps of the plan can be read in too many ways")
            .hint("end each walk with the door that it takes, and give each action a name of its own")
    })
}

impl Reading {
    fn take(&mut self, rules: &Rules, step: &Step) -> Result<(), Diagnostic> {
        self.steps.push(step.clone());
        rules.advance(&mut self.state, step)
    }

    pub fn cost(&self, rules: &Rules) -> u64 {
        self.steps.iter().map(|step| u64::from(step.cost(rules))).sum()
    }
}

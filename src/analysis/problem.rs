//! A level under the terms of one question, as a task; and the way back from operators to steps, by replay.

use crate::diagnostic::Diagnostic;
use crate::rules::{Outcome, Rules, State, Step, Style};
use crate::search::Route;
use crate::task::{Looping, Task, ground};

/// The terms on which a level is played.
#[derive(Clone, Default)]
pub(crate) struct Question {
    pub style: Option<Style>,
}

/// Steps from the start of the level, which the interpreter has replayed.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub cost: u64,
    pub steps: Vec<Step>,
}

pub(crate) struct Problem<'r> {
    pub rules: &'r Rules,
    question: Question,
    /// The start, as the interpreter has it.
    start: State,
    /// All that can be done on these terms, whether it matters or not.
    pub whole: Task,
}

impl<'r> Problem<'r> {
    pub fn new(rules: &'r Rules, question: Question) -> Result<Self, Diagnostic> {
        let mut whole = ground(rules, question.style.as_ref().map_or(&[], |style| &style.never))?;
        whole.advance(&[]).map_err(|Looping(cycle)| rules.looping(cycle))?;
        if let Some(style) = &question.style {
            whole.operators.retain(|operator| !operator.step.is_banned_by(rules, style));
        }
        Ok(Self { rules, question, start: rules.start()?.settled().clone(), whole })
    }

    /// The steps of a route through `task`, once the interpreter agrees that they lead to `outcome`.
    pub fn replayed(&self, task: &Task, route: &Route, outcome: Outcome) -> Result<Plan, Diagnostic> {
        let steps: Vec<Step> = route.operators.iter().map(|&index| task.operators[index].step.clone()).collect();
        let cost = steps.iter().map(|step| u64::from(step.cost(self.rules))).sum();
        if self.rules.replay(&self.start, &steps, self.question.style.as_ref()) == Ok(outcome) && cost == route.cost {
            return Ok(Plan { cost, steps });
        }
        let texts: Vec<String> = steps.iter().map(|step| step.text(self.rules)).collect();
        Err(Diagnostic::error(format!("the planner and the interpreter disagree about: {}", texts.join("; ")))
            .hint("this is a fault in levelboard, not in the level: please report it, with the level"))
    }
}

//! Explains a task that cannot be won: the chain from the goal to what can never be had.
//!
//! "Never" is decided by the relaxation where that is enough, and else by a look at every state.

mod chain;
mod dead_ends;
mod endings;
mod knowledge;
mod prices;
mod ways;
mod whereabouts;

use std::cell::OnceCell;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::Problem;
use super::portfolio::{Engine, optional, portfolio};
use super::setup::{EFFORT_TO_GROUND_AN_OPERATOR, EFFORT_TO_PRUNE_AN_OPERATOR};
use super::wording::{TaskWording, place_of};
use crate::base::diagnostic::Span;
use crate::level::rules::{Condition, Outcome, Rules};
use crate::level::wording::Words;
use crate::planner::search::{Budget, Explorer, Halt, Symbolic};
use crate::planner::task::{Formula, Meaning, RelaxedExploration, StateSpace, Task, Test, Var, ground_reachable};
use knowledge::{Knowledge, Proof};
use whereabouts::Whereabouts;

const EFFORT: u64 = 1 << 28;
const MAX_WAYS: usize = 3;

/// One link in the chain from the goal to what cannot be had.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Reason {
    /// This says how far to indent it. It grows where the chain branches.
    pub depth: usize,
    /// This is a sentence, with the level's own words in backquotes.
    pub text: String,
    /// This is the line concerned, from 1.
    pub line: Option<usize>,
    /// This is the file of that line, if the level only includes it, or is read from PDDL.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The reason says that these variables lack what is needed.
    #[serde(skip)]
    pub(crate) lacks: Vec<Meaning>,
    /// A chain ends with this reason.
    #[serde(skip)]
    pub(crate) is_root: bool,
    #[serde(skip)]
    span: Option<Span>,
}

impl Reason {
    /// Makes a reason that ends a chain, and names nothing as lacking.
    pub(super) fn root(rules: &Rules, text: String, span: Option<&Span>) -> Self {
        let (line, file) = place_of(rules, span);
        Self { depth: 0, text, line, file, lacks: Vec::new(), is_root: true, span: span.cloned() }
    }

    pub(crate) fn span(&self) -> Option<&Span> {
        self.span.as_ref()
    }

    /// Returns the text without the "For `x`," that ties it to the reason before.
    pub(crate) fn on_its_own(&self) -> String {
        let rest = self.text.strip_prefix("For `").and_then(|rest| rest.split_once("`, "));
        rest.map_or_else(|| self.text.clone(), |(_, rest)| crate::level::wording::captions::capitalised(rest))
    }
}

struct Explainer<'e> {
    wording: TaskWording<'e>,
    known: &'e Knowledge<'e>,
    whereabouts: &'e Whereabouts<'e>,
    /// Where there is a choice, this variable gets the blame.
    suspect: Option<Var>,
    endings: OnceCell<FxHashMap<usize, &'e Formula>>,
    reasons: Vec<Reason>,
    /// These are the tests that are being explained, and all that have been.
    open: Vec<Test>,
    seen: Vec<Test>,
}

/// `whole` must not be winnable. The list is empty if there are too many states to say why.
pub(crate) fn why_not(
    problem: &Problem,
    whole: &Task,
    suspect: Option<&Meaning>,
    budget: &Budget,
) -> Result<Vec<Reason>, Halt> {
    budget.spend(EFFORT_TO_PRUNE_AN_OPERATOR * whole.operators.len())?;
    let (rules, method, task) = (problem.rules, problem.method(), whole.clone().sliced());
    let wording = TaskWording { rules, task: &task };
    if task.fail.holds(&|var| task.start[var]) {
        return Ok(vec![over_from_the_start(wording)]);
    } else if let Some(reason) = prices::missing(problem, whole, budget)? {
        return Ok(vec![reason]);
    } else if task.goal.is(false) {
        return Ok(vec![hopeless_goal(problem, budget)?]);
    }
    let whereabouts = Whereabouts::new(wording, &problem.whole, budget)?;
    let explain = |proof: Proof| {
        let known = Knowledge::new(&task, proof, budget);
        let suspect = task.variables.iter().position(|variable| Some(&variable.meaning) == suspect);
        let (endings, reasons, open, seen) = Default::default();
        let mut explainer =
            Explainer { wording, known: &known, whereabouts: &whereabouts, suspect, endings, reasons, open, seen };
        explainer.goal();
        let reasons = explainer.reasons;
        known.finish().map(|()| reasons)
    };
    let relaxation = RelaxedExploration::from_start(&task);
    if !relaxation.reaches_goal() {
        return explain(Proof::Relaxation(&|formula| relaxation.reaches(formula)));
    }
    let space = StateSpace::new(&task);
    let mut explorer = Explorer::new(&space, budget);
    let engines = if space.start().1 == Outcome::Playing {
        &[Engine::Explicit, Engine::Symbolic][..]
    } else {
        &[Engine::Explicit]
    };
    let by_every_state = |engine| match engine {
        Engine::Symbolic => {
            Symbolic::run(&space, budget, false, |all| explain(Proof::EveryState(&|formula| all.ever(formula))))
        }
        _ => {
            explorer.expand_all().inspect_err(|halt| explorer.recover(halt))?;
            explain(Proof::EveryState(&|formula| explorer.ever(formula)))
        }
    };
    Ok(optional(budget, EFFORT, || portfolio(method, engines, budget, by_every_state))?.unwrap_or_default())
}

fn over_from_the_start(wording @ TaskWording { rules, task }: TaskWording) -> Reason {
    let start = rules.settled_start();
    let met = rules.fail.iter().find(|one| start.as_ref().is_ok_and(|start| rules.holds(start, one, &mut Vec::new())));
    let ending = endings::met(task, |part| part.holds(&|var| task.start[var]));
    let cause = ending.map(|ending| format!(", as {}", wording.formula(ending))).unwrap_or_default();
    Reason::root(rules, format!("The game is over from the start{cause}."), met.and_then(Condition::span))
}

/// Explains a goal that grounding has folded to false. It names the first part that is false on its own.
fn hopeless_goal(problem: &Problem, budget: &Budget) -> Result<Reason, Halt> {
    let (rules, mut hopeless) = (problem.rules, &problem.rules.goal);
    for part in rules.goal.conjuncts() {
        budget.spend(EFFORT_TO_GROUND_AN_OPERATOR * problem.whole.operators.len())?;
        if ground_reachable(&Rules { goal: part.clone(), ..rules.clone() }).is_ok_and(|task| task.goal.is(false)) {
            hopeless = part;
            break;
        }
    }
    let text =
        format!("The goal needs `{}`, and nothing brings that about.", Words::by_name(rules).condition(hopeless, &[]));
    Ok(Reason::root(rules, text, hopeless.span()))
}

impl Explainer<'_> {
    fn say(&mut self, depth: usize, text: String, span: Option<&Span>, about: &[Formula], is_root: bool) {
        let (mut lacks, variables) = (Vec::new(), &self.wording.task.variables);
        about.iter().for_each(|part| part.each_variable(&mut |var| lacks.push(variables[var].meaning.clone())));
        self.reasons.push(Reason { depth, lacks, is_root, ..Reason::root(self.wording.rules, text, span) });
    }
}

//! Says what a soft-lock takes away, and how play goes on after it.

use serde::Serialize;

use super::one_plan::has_route;
use super::portfolio::optional;
use super::setup::EFFORT_TO_PRUNE_AN_OPERATOR;
use super::why_not::{Reason, why_not};
use super::wording::TaskWording;
use super::{Plan, Problem};
use crate::level::rules::Place;
use crate::level::story::Story;
use crate::level::wording::Words;
use crate::planner::search::{Budget, Explorer, Halt};
use crate::planner::task::{Effect, Formula, Meaning, RelaxedExploration, StateSpace, Task, Test, Update, Var};

const EFFORT: u64 = 1 << 26;

/// How play goes on after a soft-lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ending {
    /// The player can go on, or stand stuck, for ever, with nothing to say that the game is lost.
    Wandering,
    /// Every way on ends in game over.
    GameOver,
}

#[derive(Clone, Debug)]
pub(crate) struct Diagnosis {
    /// This is the one change without which the level could still be won, with where it puts a hero.
    pub culprit: Option<(Meaning, Option<Place>)>,
    pub summary: String,
    pub reasons: Vec<Reason>,
    /// The ending is `None` if there were too many states to tell.
    pub ending: Option<Ending>,
}

/// Diagnoses the state that `witness` ends in.
pub(crate) fn diagnose(problem: &Problem, witness: &Plan, budget: &Budget) -> Result<Diagnosis, Halt> {
    let whole = &problem.whole;
    let setup = EFFORT_TO_PRUNE_AN_OPERATOR * whole.operators.len();
    budget.spend(setup)?;
    let operators = witness.steps.iter().filter_map(|step| whole.operators.iter().position(|one| one.step == *step));
    let (operators, mut before) = (Vec::from_iter(operators), whole.clone());
    let (way_there, fatal) = operators.split_at(operators.len().saturating_sub(1));
    before.advance(way_there)?;
    let mut after = before.clone();
    after.advance(fatal)?;

    let wording = TaskWording { rules: problem.rules, task: whole };
    let moves_hero = |var: Var| wording.position(Test::equals(var, after.start[var]));
    let mut changed: Vec<Var> =
        (0..whole.variables.len()).filter(|&var| before.start[var] != after.start[var]).collect();
    changed.sort_by_key(|&var| moves_hero(var).is_some());
    let mut culprit = None;
    for var in changed {
        budget.spend(setup)?;
        let mut undone = after.clone();
        undone.start[var] = before.start[var];
        let is_winnable = || {
            undone.advance(&[])?;
            has_route(&undone.pruned(), problem.method(), budget)
        };
        if optional(budget, EFFORT, is_winnable)? == Some(true) {
            culprit = Some(var);
            break;
        }
    }

    let meaning = culprit.map(|var| &whole.variables[var].meaning);
    let space = StateSpace::new(&after);
    let mut explorer = Explorer::new(&space, budget);
    let is_doomed = optional(budget, EFFORT, || explorer.is_doomed())?;
    let doom = if is_doomed == Some(true) { doom(problem, witness, &after, &explorer.first_way_on())? } else { None };
    let reasons = Vec::from_iter(doom.clone().into_iter().chain(why_not(problem, &after, meaning, budget)?));
    let blames = |reason: &&Reason| {
        meaning.is_some_and(|meaning| reason.lacks.contains(meaning)) && culprit.and_then(moves_hero).is_none()
    };
    let lack =
        doom.as_ref().or_else(|| reasons.iter().find(blames)).or_else(|| reasons.iter().find(|reason| reason.is_root));
    let loss = culprit.map(|var| loss(wording, var, &before, &after));
    let summary = Vec::from_iter(loss.into_iter().chain(lack.map(Reason::on_its_own))).join(" ");
    Ok(Diagnosis {
        culprit: meaning.cloned().zip(culprit.map(|var| moves_hero(var).map(|(_, room)| Place::Room(room)))),
        summary: if summary.is_empty() { "The level cannot be won after this.".to_owned() } else { summary },
        reasons,
        ending: is_doomed.map(|is_doomed| if is_doomed { Ending::GameOver } else { Ending::Wandering }),
    })
}

/// Names the `fail` that playing on by `operators` runs into.
fn doom(problem: &Problem, witness: &Plan, task: &Task, operators: &[usize]) -> Result<Option<Reason>, Halt> {
    let (rules, rest) = (problem.rules, operators.iter().map(|&index| task.operators[index].step.clone()));
    let story = Story::replay(rules, &Vec::from_iter(witness.steps.iter().cloned().chain(rest)))?;
    let Some(ending) = rules.fail.iter().find(|ending| rules.holds(story.end(), ending, &mut Vec::new())) else {
        return Ok(None);
    };
    let fact = Words::by_name(rules).as_it_holds(ending, story.end());
    let after = operators.last().map(|&last| format!(" after `{}`", task.operators[last].text)).unwrap_or_default();
    let text = format!("Before the goal can be reached, the game ends, as by `{fact}`{after}.");
    Ok(Some(Reason::root(rules, text, ending.span())))
}

/// Returns whether even the relaxation has nothing that changes `var` again.
fn is_final(task: &Task, var: Var) -> bool {
    let relaxation = RelaxedExploration::from_start(task);
    let may_hold = |when: &Formula| relaxation.reaches(when);
    let changes = |effect: &Effect| effect.var == var && effect.update != Update::Set(task.start[var]);
    !task
        .rules()
        .any(|(needs, effects)| effects.iter().any(|one| changes(one) && may_hold(&one.condition) && may_hold(needs)))
}

fn loss(wording: TaskWording, var: Var, before: &Task, after: &Task) -> String {
    let (name, old, new) = (wording.variable(var), before.start[var], after.start[var]);
    match &after.variables[var].meaning {
        Meaning::Place(_, places) if places[new as usize] == Place::OffStage => match is_final(after, var) {
            true => format!("`{name}` is gone for good."),
            false => format!("It sends `{name}` off stage."),
        },
        Meaning::Place(..) => format!("It leaves `{}`.", wording.test(Test::equals(var, new))),
        Meaning::Value(_) if !wording.is_number(var) => {
            format!("It leaves `{}`.", wording.test(Test::Range { var, low: 1, high: 1, inside: new == 1 }))
        }
        _ if new < old => format!("It spends `{name}`, from {old} to {new}."),
        _ => format!("It raises `{name}`, from {old} to {new}."),
    }
}

//! In PDDL, a step whose cost has no value is not possible. Grounding drops it, so the chain would not see it.

use super::Reason;
use crate::level::rules::{Condition, Fact, Step, Test};
use crate::level::wording::{Words, listed_up_to};
use crate::planner::analysis::portfolio::optional;
use crate::planner::analysis::setup::EFFORT_TO_GROUND_AN_OPERATOR;
use crate::planner::analysis::{Problem, one_plan};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Meaning, Task};

const EFFORT: u64 = 1 << 26;
const MAX_LISTED: usize = 8;

/// Names the missing values, if `whole` could be won with them.
pub(super) fn missing(problem: &Problem, whole: &Task, budget: &Budget) -> Result<Option<Reason>, Halt> {
    let rules = problem.rules;
    if rules.actions.iter().all(|action| action.charges.is_empty()) {
        return Ok(None);
    }
    let (mut free, mut state) = (rules.clone(), problem.start.clone());
    for (variable, &value) in whole.variables.iter().zip(&whole.start) {
        if let Meaning::Value(atom) = &variable.meaning
            && rules.relation(atom.relation).stratum.is_none()
        {
            state.set(rules, atom.clone(), value.into());
        }
    }
    free.start_from(&state);
    for action in &mut free.actions {
        let is_price = |need: &&Condition| {
            matches!(need, Condition::Test(test) if matches!(&test.value, Test::Fact(Fact::Holds(phrase))
                if action.charges.iter().any(|charge| charge.relation == phrase.relation)))
        };
        action.needs =
            Condition::All(action.needs.conjuncts().iter().filter(|need| !is_price(need)).cloned().collect());
    }
    budget.spend(EFFORT_TO_GROUND_AN_OPERATOR * whole.operators.len())?;
    let Ok(free) = Problem::to_solve(&free, problem.method()) else { return Ok(None) };
    let plan = optional(budget, EFFORT, || one_plan(&free, &free.task(), false, budget))?.flatten();
    let (mut values, mut first) = (Vec::new(), None);
    for step in plan.iter().flat_map(|plan| &plan.steps) {
        let Step::Act { action, binding } = step else { continue };
        let atoms = rules.actions[*action].charges.iter().map(|charge| charge.atom(binding));
        for atom in atoms.filter(|atom| !rules.prices.contains_key(atom)) {
            let value = format!("`{}`", Words::by_name(rules).atom(&atom));
            values.extend((!values.contains(&value)).then_some(value));
            first = first.or(Some(step));
        }
    }
    Ok(first.map(|step| {
        let text = format!(
            "It could be won if `:init` gave a value for {}. A step such as `{}` is not possible while its cost has none.",
            listed_up_to(MAX_LISTED, values.into_iter()),
            step.text(rules)
        );
        Reason::root(rules, text, Some(rules.span_of(step.rule())))
    }))
}

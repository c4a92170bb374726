//! Turns effects that follow and override one another into cases that exclude each other, as PDDL's effects have no
//! order.

use std::collections::BTreeSet;

use crate::planner::task::{Effect, Formula, Task, Test, Update, Var};

const MAX_CASES: usize = 20_000;

pub(super) struct Case {
    pub condition: Formula,
    pub var: Var,
    /// This is the value before, if it is known.
    pub old: Option<i32>,
    pub value: i32,
    /// The case is one of those that a sum is spelt out into.
    pub is_sum: bool,
}

/// Returns `None` if there would be too many.
pub(super) fn cases(task: &Task, effects: &[Effect], needs: &Formula) -> Option<Vec<Case>> {
    let mut cases = Vec::new();
    for var in BTreeSet::from_iter(effects.iter().map(|effect| effect.var)) {
        let own = Vec::from_iter(effects.iter().filter(|effect| effect.var == var));
        if own.iter().any(|effect| !matches!(effect.update, Update::Set(_))) {
            cases.extend(sums(task, var, &own)?);
            continue;
        }
        for (index, effect) in own.iter().enumerate() {
            let overriding = own[index + 1..].iter().filter(|later| {
                later.update != effect.update && !exclude_each_other(&later.condition, &effect.condition)
            });
            let condition =
                Formula::all(overriding.map(|later| later.condition.negated()).chain([effect.condition.clone()]));
            if let (Update::Set(value), false) = (effect.update, condition.is(false)) {
                cases.push(Case {
                    old: needs.value_of(var).or(condition.value_of(var)),
                    condition,
                    var,
                    value,
                    is_sum: false,
                });
            }
        }
    }
    Some(cases)
}

fn exclude_each_other(one: &Formula, other: &Formula) -> bool {
    one.equalities().any(|(var, value)| other.value_of(var).is_some_and(|theirs| theirs != value))
}

/// Returns one case for each choice of the effects that happen, and of the values that they read.
fn sums(task: &Task, var: Var, effects: &[&Effect]) -> Option<Vec<Case>> {
    let inputs =
        Vec::from_iter(BTreeSet::from_iter(effects.iter().filter_map(|effect| effect.update.source()).chain([var])));
    let mut sizes = Vec::from_iter(inputs.iter().map(|&input| task.variables[input].size()));
    sizes.extend(effects.iter().map(|effect| if effect.condition.is(true) { 1 } else { 2 }));
    let count =
        sizes.iter().try_fold(1_usize, |count, &size| count.checked_mul(size).filter(|&count| count <= MAX_CASES))?;
    let case = |mut number: usize| {
        let digits = Vec::from_iter(sizes.iter().map(|size| {
            let digit = number % size;
            number /= size;
            digit
        }));
        let read =
            |input: Var| task.variables[input].low + digits[inputs.partition_point(|&other| other < input)] as i32;
        let (mut value, mut parts) =
            (read(var), Vec::from_iter(inputs.iter().map(|&input| Formula::Test(Test::equals(input, read(input))))));
        for (effect, happens) in effects.iter().zip(digits[inputs.len()..].iter().map(|&digit| digit == 0)) {
            parts.push(if happens { effect.condition.clone() } else { effect.condition.negated() });
            let new = match effect.update {
                _ if !happens => continue,
                Update::Set(new) => new.into(),
                Update::Add(amount) => i64::from(value) + amount,
                Update::Copy(source) => read(source).into(),
                Update::AddTimes(source, sign) => i64::from(value) + sign * i64::from(read(source)),
            };
            value = new.clamp(task.variables[var].low.into(), task.variables[var].high.into()) as i32;
        }
        (value != read(var)).then(|| Case {
            condition: Formula::all(parts),
            var,
            old: Some(read(var)),
            value,
            is_sum: true,
        })
    };
    Some((0..count).filter_map(case).collect())
}

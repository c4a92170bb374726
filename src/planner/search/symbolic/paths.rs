//! Splits an operator into the ways that it can play out. Along each, every variable is tested and changed on its own.
//!
//! The step is played on unknown values. Each test that could go either way is a fork, and the step is played again for
//! each choice of forks.

use std::collections::BTreeMap;

use crate::level::rules::Outcome;
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Effect, Formula, StateSpace, Test, Update, Var};

/// A longer run of reactions may be a loop, which is left to the other engines to report.
const MAX_FIRINGS: usize = 48;

/// Adds to a value, and then clamps it. To set a value is to clamp to just that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Shift {
    add: i64,
    low: i32,
    high: i32,
}

impl Shift {
    pub const NONE: Self = Self { add: 0, low: i32::MIN, high: i32::MAX };

    pub fn to(value: i32) -> Self {
        Self { add: 0, low: value, high: value }
    }

    pub fn of(self, value: i32) -> i32 {
        (i64::from(value) + self.add).clamp(self.low.into(), self.high.into()) as i32
    }

    pub fn constant(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }
}

/// Ranges of values, with their ends.
pub(super) type Guard = Vec<(i32, i32)>;

pub(super) fn admits(guard: &[(i32, i32)], value: i32) -> bool {
    guard.iter().any(|&(low, high)| low <= value && value <= high)
}

pub(super) struct Path {
    pub guards: BTreeMap<Var, Guard>,
    pub shifts: Shifts,
    /// The outcome is `None` if the reactions did not come to an end.
    pub outcome: Option<Outcome>,
}

type Shifts = BTreeMap<Var, Shift>;

struct Play<'a> {
    space: &'a StateSpace<'a>,
    guards: BTreeMap<Var, Guard>,
    choices: &'a mut Vec<bool>,
    forks: usize,
    tests: usize,
}

pub(super) fn paths(space: &StateSpace, operator: usize, budget: &Budget) -> Result<Vec<Path>, Halt> {
    forks(space, &space.task.operators[operator].needs, budget, |play| play.step(operator))
}

/// Returns the ways in which `formula` can hold.
pub(super) fn cases(space: &StateSpace, formula: &Formula, budget: &Budget) -> Result<Vec<Path>, Halt> {
    forks(space, formula, budget, |_| (Shifts::new(), None))
}

fn forks(
    space: &StateSpace,
    needs: &Formula,
    budget: &Budget,
    then: impl Fn(&mut Play) -> (Shifts, Option<Outcome>),
) -> Result<Vec<Path>, Halt> {
    let (mut choices, mut paths, mut bytes) = (Vec::new(), Vec::new(), 0);
    loop {
        let mut play = Play { space, guards: BTreeMap::new(), choices: &mut choices, forks: 0, tests: 0 };
        if play.holds(needs, &Shifts::new()) {
            let (shifts, outcome) = then(&mut play);
            bytes += 1024 + play.guards.len() * 256;
            paths.push(Path { guards: std::mem::take(&mut play.guards), shifts, outcome });
        }
        budget.spend(10 + play.tests * 6)?;
        budget.hold(bytes)?;
        let Some(last_open) = choices.iter().rposition(|&choice| choice) else { return Ok(paths) };
        choices.truncate(last_open);
        choices.push(false);
    }
}

impl Play<'_> {
    fn step(&mut self, operator: usize) -> (Shifts, Option<Outcome>) {
        let (task, follow_up) = (self.space.task, &self.space.follow_ups[operator]);
        let acted = self.apply(&task.operators[operator].effects, &Shifts::new());
        let mut shifts = self.apply(&task.clock, &acted);
        for _ in 0..MAX_FIRINGS {
            let fired = follow_up.reactions.iter().map(|&index| &task.reactions[index]).find_map(|reaction| {
                let next = self.holds(&reaction.when, &shifts).then(|| self.apply(&reaction.effects, &shifts))?;
                self.differ(&shifts, &next).then_some(next)
            });
            let Some(next) = fired else {
                let outcome = match () {
                    _ if follow_up.may_fail && self.holds(&task.fail, &shifts) => Outcome::GameOver,
                    _ if follow_up.may_win && self.holds(&task.goal, &shifts) => Outcome::Won,
                    _ => Outcome::Playing,
                };
                return (shifts, Some(outcome));
            };
            shifts = next;
        }
        (shifts, None)
    }

    fn differ(&mut self, before: &Shifts, after: &Shifts) -> bool {
        after.iter().any(|(&var, &new)| match (shift_of(before, var), new.constant()) {
            (old, _) if old == new || self.space.task.variables[var].is_record => false,
            (old, Some(value)) => !self.is_within(var, old, value, value),
            (old, None) => self.value(var, old) != self.value(var, new),
        })
    }

    fn apply(&mut self, effects: &[Effect], before: &Shifts) -> Shifts {
        let mut after = before.clone();
        for effect in effects {
            if !self.holds(&effect.condition, before) {
                continue;
            }
            let variable = &self.space.task.variables[effect.var];
            let clamped = |value: i64| value.clamp(variable.low.into(), variable.high.into()) as i32;
            let old =
                after.get(&effect.var).copied().unwrap_or(Shift { add: 0, low: variable.low, high: variable.high });
            let added = |add: i64| Shift {
                add: old.add + add,
                low: clamped(i64::from(old.low) + add),
                high: clamped(i64::from(old.high) + add),
            };
            let new = match effect.update {
                Update::Set(value) => Shift::to(clamped(value.into())),
                Update::Add(amount) => added(amount),
                Update::Copy(source) => Shift::to(clamped(self.value(source, shift_of(before, source)).into())),
                Update::AddTimes(source, sign) => added(sign * i64::from(self.value(source, shift_of(before, source)))),
            };
            after.insert(effect.var, new);
        }
        after
    }

    fn holds(&mut self, formula: &Formula, shifts: &Shifts) -> bool {
        match *formula {
            Formula::Test(Test::Range { var, low, high, inside }) => {
                self.is_within(var, shift_of(shifts, var), low, high) == inside
            }
            Formula::Test(Test::Below { left, right, strictly }) => {
                let bound = self.value(right, shift_of(shifts, right));
                match strictly {
                    true => !self.is_within(left, shift_of(shifts, left), bound, i32::MAX),
                    false => self.is_within(left, shift_of(shifts, left), i32::MIN, bound),
                }
            }
            Formula::All(ref parts) => parts.iter().all(|part| self.holds(part, shifts)),
            Formula::Any(ref parts) => parts.iter().any(|part| self.holds(part, shifts)),
        }
    }

    fn guard(&self, var: Var) -> Guard {
        let variable = &self.space.task.variables[var];
        self.guards.get(&var).cloned().unwrap_or_else(|| vec![(variable.low, variable.high)])
    }

    /// Halves the values that are left until one is.
    fn value(&mut self, var: Var, shift: Shift) -> i32 {
        loop {
            let guard = self.guard(var);
            let (least, most) = (shift.of(guard[0].0), shift.of(guard[guard.len() - 1].1));
            if least == most {
                return least;
            }
            self.is_within(var, shift, least, least.saturating_add_unsigned(most.abs_diff(least) / 2));
        }
    }

    /// Returns whether `var` lies from `low` to `high`, once shifted.
    fn is_within(&mut self, var: Var, shift: Shift, low: i32, high: i32) -> bool {
        self.tests += 1;
        if low > shift.high || high < shift.low {
            return false;
        }
        let from = if low <= shift.low { i32::MIN.into() } else { i64::from(low) - shift.add };
        let to = if high >= shift.high { i32::MAX.into() } else { i64::from(high) - shift.add };
        let guard = self.guard(var);
        let part = |from: i64, to: i64| {
            let cut = guard.iter().map(move |&(low, high)| (from.max(low.into()), to.min(high.into())));
            cut.filter(|(low, high)| low <= high).map(|(low, high)| (low as i32, high as i32))
        };
        let (inside, outside): (Guard, Guard) =
            (part(from, to).collect(), part(i64::MIN, from - 1).chain(part(to + 1, i64::MAX)).collect());
        if inside.is_empty() || outside.is_empty() {
            return outside.is_empty();
        }
        if self.forks == self.choices.len() {
            self.choices.push(true);
        }
        let choice = self.choices[self.forks];
        self.forks += 1;
        self.guards.insert(var, if choice { inside } else { outside });
        choice
    }
}

fn shift_of(shifts: &Shifts, var: Var) -> Shift {
    shifts.get(&var).copied().unwrap_or(Shift::NONE)
}

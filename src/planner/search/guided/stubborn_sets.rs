//! Strong stubborn sets: of steps that can be taken in either order, only one order is searched.
//!
//! The set holds a way to something that the goal lacks, a way to a missing need of each member that is not possible,
//! and all that interferes with each member that is. Some cheapest plan starts with one of its members.

use crate::planner::task::{Formula, Lists, StateSpace, Task, Update, Var};

/// After so many states the pruning is given up, unless it has saved this fraction of their steps.
const TRIAL_STATES: usize = 200;
const MIN_PRUNED_FRACTION: f64 = 0.2;
const MAX_VALUES: usize = 1 << 20;

/// Which operators are meant, of those that have to do with a value.
#[derive(Clone, Copy)]
enum Role {
    Writer,
    Reader,
}

pub(super) struct StubbornSets {
    /// For each variable, this holds the number of its lowest value. One past its highest stands for reading it in any
    /// other way.
    firsts: Vec<usize>,
    /// Each operator has the variables that it reads and writes, each with the number of a value.
    reads: Lists<(Var, usize)>,
    writes: Lists<(Var, usize)>,
    /// For each role and value, this lists the operators.
    operators: [Lists; 2],
    /// These and `members` hold the number of the last state for which a value or an operator was taken into the set.
    values_in: [Vec<usize>; 2],
    /// For each role and variable, this holds the last state for which all values but one were taken in, and that one
    /// value.
    others_in: [Vec<(usize, usize)>; 2],
    members: Vec<usize>,
    open: Vec<u32>,
    states: usize,
    /// This says how many steps there have been, and how many were kept.
    tally: [usize; 2],
    effort: usize,
}

impl StubbornSets {
    /// Returns `None` if anything but the operators' own effects can change the state or end play.
    pub fn new(task: &Task) -> Option<Self> {
        let is_plain =
            task.reactions.is_empty() && task.clock.is_empty() && task.axioms.is_empty() && task.fail.is(false);
        let mut firsts = vec![0];
        task.variables.iter().for_each(|variable| firsts.push(firsts[firsts.len() - 1] + variable.size() + 1));
        let count = firsts[task.variables.len()];
        (is_plain && count <= MAX_VALUES && task.effects().all(|effect| matches!(effect.update, Update::Set(_))))
            .then_some(())?;
        let number = |var: Var, value: i32| {
            (var, (firsts[var] + value.abs_diff(task.variables[var].low) as usize).min(firsts[var + 1] - 1))
        };
        let (mut reads, mut writes) = (Lists::default(), Lists::default());
        for operator in &task.operators {
            let mut own = Vec::from_iter(operator.needs.equalities().map(|(var, value)| number(var, value)));
            let others = operator.needs.conjuncts().iter().filter(|part| equality(part).is_none());
            let others = others.chain(operator.effects.iter().map(|effect| &effect.condition));
            others.for_each(|part| part.each_variable(&mut |var| own.push((var, firsts[var + 1] - 1))));
            reads.push(own);
            writes.push(operator.effects.iter().filter_map(|effect| match effect.update {
                Update::Set(value) => Some(number(effect.var, value)),
                _ => None,
            }));
        }
        let by_value = |lists: &Lists<(Var, usize)>| {
            Lists::grouped(
                count,
                (0..)
                    .zip(lists.iter())
                    .flat_map(|(operator, own)| own.iter().map(move |(_, value)| (*value, operator))),
            )
        };
        Some(Self {
            operators: [&writes, &reads].map(by_value),
            values_in: [(); 2].map(|()| vec![0; count]),
            others_in: [(); 2].map(|()| vec![(0, 0); task.variables.len()]),
            members: vec![0; task.operators.len()],
            open: Vec::new(),
            states: 0,
            tally: [0; 2],
            effort: 0,
            firsts,
            reads,
            writes,
        })
    }

    pub fn pays(&self) -> bool {
        self.states < TRIAL_STATES || (self.tally[1] as f64) < (1.0 - MIN_PRUNED_FRACTION) * self.tally[0] as f64
    }

    /// Keeps only the members among `applicable`. Returns the effort.
    pub fn prune(&mut self, space: &StateSpace, state: &[u64], applicable: &mut Vec<usize>) -> usize {
        self.states += 1;
        self.add_way_to(space, state, &space.task.goal);
        let mut missing = applicable.len();
        while let Some(operator) = self.open.pop().filter(|_| missing > 0).map(|operator| operator as usize) {
            self.effort += 3;
            if !space.allows(operator, state) {
                self.add_way_to(space, state, &space.task.operators[operator].needs);
                continue;
            }
            missing -= 1;
            for index in 0..self.reads[operator].len() {
                self.add_others(Role::Writer, self.reads[operator][index]);
            }
            for index in 0..self.writes[operator].len() {
                self.add_others(Role::Writer, self.writes[operator][index]);
                self.add_others(Role::Reader, self.writes[operator][index]);
            }
        }
        self.open.clear();
        self.tally[0] += applicable.len();
        applicable.retain(|&operator| self.members[operator] == self.states);
        self.tally[1] += applicable.len();
        std::mem::take(&mut self.effort)
    }

    /// `formula` does not hold. A part whose ways are in the set already costs nothing more.
    fn add_way_to(&mut self, space: &StateSpace, state: &[u64], formula: &Formula) {
        let mut choice: Option<(Var, usize)> = None;
        for (var, value) in formula.equalities().filter(|&(var, value)| space.transition.get(state, var) != value) {
            let number = (self.firsts[var] + value.abs_diff(space.task.variables[var].low) as usize)
                .min(self.firsts[var + 1] - 1);
            if self.values_in[Role::Writer as usize][number] == self.states {
                return;
            }
            choice = choice.filter(|(other, _)| *other < var).or(Some((var, number)));
        }
        if let Some((_, number)) = choice {
            return self.add(Role::Writer, number);
        }
        let unmet = formula.conjuncts().iter().find(|part| !space.transition.holds(state, part));
        unmet.iter().for_each(|part| {
            part.each_variable(&mut |var| self.add_others(Role::Writer, (var, self.firsts[var + 1] - 1)))
        });
    }

    /// Adds the operators with `role` for each value of the variable but this one.
    fn add_others(&mut self, role: Role, (var, value): (Var, usize)) {
        let (state, spared) = self.others_in[role as usize][var];
        if state != self.states {
            self.others_in[role as usize][var] = (self.states, value);
            (self.firsts[var]..self.firsts[var + 1])
                .filter(|&other| other != value)
                .for_each(|other| self.add(role, other));
        } else if spared != value {
            self.add(role, spared);
        }
    }

    fn add(&mut self, role: Role, value: usize) {
        if std::mem::replace(&mut self.values_in[role as usize][value], self.states) != self.states {
            let operators = &self.operators[role as usize][value];
            self.effort += 1 + operators.len() / 4;
            let is_new =
                |&&operator: &&u32| std::mem::replace(&mut self.members[operator as usize], self.states) != self.states;
            self.open.extend(operators.iter().filter(is_new));
        }
    }
}

fn equality(part: &Formula) -> Option<(Var, i32)> {
    if let Formula::Test(test) = part { test.equality() } else { None }
}

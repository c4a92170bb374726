//! Finds the operators that apply by a tree of tests, and plays the plain ones as masks over the words of a state.

use std::cmp::Reverse;

use super::transition::Bits;
use super::triggers::FollowUp;
use super::{Formula, Lists, Test, TransitionFunction, Update, Var};

/// So few operators are tried one by one.
const FEW: usize = 3;
const MAX_DEPTH: usize = 6;
const MAX_BRANCHES: usize = 1 << 16;
/// The root is nobody's child.
const NO_FORK: u32 = 0;

/// A variable, and the few values of which it must have one.
type Selector = (Var, Vec<i32>);

#[derive(Default)]
struct Fork {
    operators: Vec<u32>,
    /// A switch is a variable, its lowest value, and the fork that each value leads to.
    switches: Vec<(Var, i32, Vec<u32>)>,
}

pub(super) struct SuccessorGenerator {
    forks: Vec<Fork>,
    /// These two hold, for each operator and then for the goal, the equalities among its needs, and whether those are
    /// all.
    needs: Lists<Bits>,
    needs_no_more: Vec<bool>,
    /// Each operator has its writes here only if it just sets values, and nothing follows from it.
    writes: Lists<Bits>,
}

impl SuccessorGenerator {
    pub fn new(transition: &TransitionFunction, follow_ups: &[FollowUp]) -> Self {
        let (task, (forks, needs, needs_no_more, writes)) = (transition.task, Default::default());
        let mut successors = Self { forks, needs, needs_no_more, writes };
        let is_within =
            |&(var, value): &(Var, i32)| (task.variables[var].low..=task.variables[var].high).contains(&value);
        for formula in task.operators.iter().map(|operator| &operator.needs).chain([&task.goal]) {
            let values = formula.equalities().filter(is_within);
            let masks = merged(transition, values.clone());
            let agrees = |(var, value): (Var, i32)| {
                let own = transition.bits(var, value);
                masks.iter().any(|all| all.word == own.word && all.bits & own.mask == own.bits)
            };
            successors.needs_no_more.push(values.filter(|&value| agrees(value)).count() == formula.conjuncts().len());
            successors.needs.push(masks);
        }
        for (operator, follow_up) in task.operators.iter().zip(follow_ups) {
            let values = operator.effects.iter().map_while(|effect| match effect.update {
                Update::Set(value) if effect.condition.is(true) => Some((effect.var, value)),
                _ => None,
            });
            let is_plain = values.clone().filter(is_within).count() == operator.effects.len()
                && follow_up.reactions.is_empty()
                && task.clock.is_empty()
                && task.axioms.is_empty();
            successors.writes.push(if is_plain { merged(transition, values) } else { Vec::new() });
        }
        let mut uses = vec![0_usize; task.variables.len()];
        task.operators.iter().flat_map(|operator| operator.needs.equalities()).for_each(|(var, _)| uses[var] += 1);
        let selectors = |operator: u32| {
            let parts = task.operators[operator as usize].needs.conjuncts().iter();
            let mut selectors = Vec::from_iter(
                parts.filter_map(selector).filter(|(var, _)| task.variables[*var].size() <= MAX_BRANCHES),
            );
            // The most selective comes last. What holds at the start mostly goes on holding.
            selectors.sort_by_key(|(var, values)| {
                let selectivity = task.variables[*var].size() * 16 / values.len();
                (selectivity, !values.contains(&task.start[*var]), uses[*var], Reverse(*var))
            });
            selectors
        };
        let selectors = Vec::from_iter((0..task.operators.len() as u32).map(selectors));
        successors.add_fork(transition, (0..task.operators.len() as u32).collect(), &selectors, 0);
        successors
    }

    fn add_fork(
        &mut self,
        transition: &TransitionFunction,
        mut operators: Vec<u32>,
        selectors: &[Vec<Selector>],
        depth: usize,
    ) -> u32 {
        let (number, mut fork) = (self.forks.len(), Fork::default());
        self.forks.push(Fork::default());
        // An operator with a choice of values is in several branches, which only the root can afford.
        let selector_of = |operator: u32| {
            selectors[operator as usize]
                .iter()
                .nth_back(depth)
                .filter(|(_, values)| depth < MAX_DEPTH && (depth == 0 || values.len() == 1))
        };
        let var_of = |operator: &u32| selector_of(*operator).map(|(var, _)| *var);
        let are_few = operators.len() <= FEW && depth > 0;
        operators.sort_by_key(var_of);
        for alike in operators.chunk_by(|a, b| var_of(a) == var_of(b)) {
            let pays =
                |&var: &Var| depth == 0 || !are_few && alike.len() > 1 + transition.task.variables[var].size() / 32;
            let Some(var) = var_of(&alike[0]).filter(pays) else {
                fork.operators.extend(alike);
                continue;
            };
            let variable = &transition.task.variables[var];
            let mut branches = vec![Vec::new(); variable.size()];
            for (operator, (_, values)) in alike.iter().filter_map(|&operator| Some((operator, selector_of(operator)?)))
            {
                let within = values.iter().filter(|value| (variable.low..=variable.high).contains(value));
                within.for_each(|value| branches[value.abs_diff(variable.low) as usize].push(operator));
            }
            let child = |branch: Vec<u32>| {
                if branch.is_empty() { NO_FORK } else { self.add_fork(transition, branch, selectors, depth + 1) }
            };
            fork.switches.push((var, variable.low, branches.into_iter().map(child).collect()));
        }
        self.forks[number] = fork;
        number as u32
    }

    /// Returns how many places every search for operators looks in.
    pub fn breadth(&self) -> usize {
        self.forks[0].operators.len() + self.forks[0].switches.len()
    }

    pub fn collect(&self, transition: &TransitionFunction, state: &[u64], fork: u32, found: &mut Vec<usize>) {
        let fork = &self.forks[fork as usize];
        found.extend(
            fork.operators
                .iter()
                .map(|&operator| operator as usize)
                .filter(|&operator| self.allows(transition, operator, state)),
        );
        for (var, low, children) in &fork.switches {
            let child = children[transition.get(state, *var).abs_diff(*low) as usize];
            if child != NO_FORK {
                self.collect(transition, state, child, found);
            }
        }
    }

    #[inline]
    pub fn allows(&self, transition: &TransitionFunction, operator: usize, state: &[u64]) -> bool {
        self.passes_masks(operator, state)
            && (self.needs_no_more[operator] || transition.holds(state, &transition.task.operators[operator].needs))
    }

    #[inline]
    fn passes_masks(&self, list: usize, state: &[u64]) -> bool {
        self.needs[list].iter().all(|need| state[need.word] & need.mask == need.bits)
    }

    #[inline]
    pub fn is_won(&self, transition: &TransitionFunction, state: &[u64]) -> bool {
        let goal = self.writes.len();
        self.passes_masks(goal, state) && (self.needs_no_more[goal] || transition.holds(state, &transition.task.goal))
    }

    pub fn is_plain(&self, operator: usize) -> bool {
        !self.writes[operator].is_empty()
    }

    #[inline]
    pub fn take_if_plain(&self, operator: usize, state: &mut [u64]) -> bool {
        let writes = &self.writes[operator];
        writes.iter().for_each(|write| state[write.word] = state[write.word] & !write.mask | write.bits);
        !writes.is_empty()
    }
}

/// Returns one mask for each word. Of two values for one variable, the later wins.
fn merged(transition: &TransitionFunction, values: impl Iterator<Item = (Var, i32)>) -> Vec<Bits> {
    let mut masks: Vec<Bits> = Vec::new();
    for own in values.map(|(var, value)| transition.bits(var, value)) {
        match masks.iter_mut().find(|all| all.word == own.word) {
            Some(all) => (all.mask, all.bits) = (all.mask | own.mask, all.bits & !own.mask | own.bits),
            None => masks.push(own),
        }
    }
    masks
}

/// Returns a variable that must have one of a few values for `formula` to hold.
fn selector(formula: &Formula) -> Option<Selector> {
    match formula {
        Formula::Test(test) => Test::equality(*test).map(|(var, value)| (var, vec![value])),
        Formula::All(parts) => parts.iter().find_map(selector),
        Formula::Any(parts) => {
            let (var, mut values) = selector(parts.first()?)?;
            for part in &parts[1..] {
                values.extend(selector(part).filter(|(other, _)| *other == var)?.1);
            }
            values.sort_unstable();
            values.dedup();
            Some((var, values))
        }
    }
}

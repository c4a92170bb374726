//! A task made ready for search: which operators apply in a packed state, where they lead, and what they weigh.

use super::successor_generator::SuccessorGenerator;
use super::triggers::{FollowUp, Triggers};
use super::{Effect, Looping, Task, TransitionFunction};
use crate::level::rules::Outcome;

pub(crate) struct StateSpace<'t> {
    pub task: &'t Task,
    pub transition: TransitionFunction<'t>,
    /// Each operator has its follow-up.
    pub follow_ups: Vec<FollowUp>,
    /// These are the operators that are moves, in the order of their text.
    pub moves: Vec<usize>,
    /// For each operator, this holds its index in `moves`.
    pub move_of: Vec<Option<usize>>,
    /// For each operator, this holds its cost in the high bits and 1 in the low ones, so that of two plans of one cost
    /// the shorter is lighter.
    pub weights: Vec<u64>,
    /// For each operator, this holds the effort of taking it, over that of a plain one.
    pub efforts: Vec<usize>,
    step_bits: u32,
    successors: SuccessorGenerator,
}

impl<'t> StateSpace<'t> {
    pub fn new(task: &'t Task) -> Self {
        let operators = &task.operators;
        let triggers = Triggers::new(task);
        let mut moves: Vec<usize> = (0..operators.len()).filter(|&index| operators[index].is_move).collect();
        moves.sort_by_key(|&index| &operators[index].text);
        let mut move_of = vec![None; operators.len()];
        moves.iter().enumerate().for_each(|(rank, &index)| move_of[index] = Some(rank));
        // Half of the bits that the costliest step leaves count steps, and half leave room for the sum of costs.
        let max_cost = operators.iter().map(|operator| operator.cost).max().unwrap_or(0);
        let step_bits = (u64::from(max_cost).leading_zeros() - 2) / 2;
        let (transition, follow_ups) =
            (TransitionFunction::new(task), Vec::from_iter(operators.iter().map(|one| triggers.follow_up(one))));
        let successors = SuccessorGenerator::new(&transition, &follow_ups);
        let of_effects = |effects: &[Effect]| effects.iter().map(|effect| effect.condition.effort()).sum::<usize>();
        let (of_clock, of_fail, of_goal) = (of_effects(&task.clock), task.fail.effort(), task.goal.effort());
        let of_reactions = Vec::from_iter(task.reactions.iter().map(|reaction| reaction.when.effort()));
        let effort = |(index, follow_up): (usize, &FollowUp)| {
            let of_step = if successors.is_plain(index) { 0 } else { of_effects(&operators[index].effects) + of_clock };
            let of_outcome = usize::from(follow_up.may_fail) * of_fail + usize::from(follow_up.may_win) * (of_goal / 2);
            of_step + of_outcome + follow_up.reactions.iter().map(|&index| of_reactions[index]).sum::<usize>()
        };
        Self {
            task,
            efforts: follow_ups.iter().enumerate().map(effort).collect(),
            successors,
            transition,
            follow_ups,
            moves,
            move_of,
            weights: operators.iter().map(|operator| u64::from(operator.cost) << step_bits | 1).collect(),
            step_bits,
        }
    }

    pub fn start(&self) -> (Vec<u64>, Outcome) {
        let state = self.transition.pack(&self.task.start);
        let outcome = self.outcome(&state, true, true);
        (state, outcome)
    }

    /// Returns the cost of a plan of this weight.
    pub fn cost(&self, weight: u64) -> u64 {
        weight >> self.step_bits
    }

    /// Returns the most that a plan of this cost can weigh.
    pub fn heaviest(&self, cost: u64) -> u64 {
        cost.saturating_add(1).saturating_mul(1 << self.step_bits) - 1
    }

    /// Returns how many places [`Self::applicable`] looks in.
    pub fn lookups(&self) -> usize {
        self.successors.breadth() + 8 * self.task.axioms.len()
    }

    /// Returns the effort of taking each of `operators`, over that of plain ones.
    pub fn effort_of(&self, operators: &[usize]) -> usize {
        operators.iter().map(|&operator| self.efforts[operator]).sum()
    }

    /// Puts the operators whose needs hold into `found`, in order.
    pub fn applicable(&self, state: &[u64], found: &mut Vec<usize>) {
        self.applicable_in_any_order(state, found);
        found.sort_unstable();
    }

    pub fn applicable_in_any_order(&self, state: &[u64], found: &mut Vec<usize>) {
        found.clear();
        self.successors.collect(&self.transition, state, 0, found);
    }

    pub fn allows(&self, operator: usize, state: &[u64]) -> bool {
        self.successors.allows(&self.transition, operator, state)
    }

    /// Returns whether it only sets values, and nothing follows from it.
    pub fn is_plain(&self, operator: usize) -> bool {
        self.successors.is_plain(operator)
    }

    /// Applies an applicable operator to a state in which play goes on.
    #[inline]
    pub fn take(&self, operator: usize, state: &mut [u64], scratch: &mut [u64]) -> Result<Outcome, Looping> {
        let follow_up = &self.follow_ups[operator];
        if !self.successors.take_if_plain(operator, state) {
            self.transition.take(&self.task.operators[operator], &follow_up.reactions, state, scratch)?;
        }
        Ok(self.outcome(state, follow_up.may_fail, follow_up.may_win))
    }

    #[inline]
    fn outcome(&self, state: &[u64], may_fail: bool, may_win: bool) -> Outcome {
        if may_fail && self.transition.holds(state, &self.task.fail) {
            Outcome::GameOver
        } else if may_win && self.successors.is_won(&self.transition, state) {
            Outcome::Won
        } else {
            Outcome::Playing
        }
    }
}

//! The part of a world's task that bears on one goal.

use rustc_hash::FxHashMap;

use crate::level::rules::Step;
use crate::planner::task::{Task, Var};

pub(crate) struct Subtask {
    pub task: Task,
    /// Each variable of `task` is this variable of the world.
    pub variables: Vec<Var>,
    /// Each operator of `task` is this operator of the world.
    operators: Vec<usize>,
}

impl Subtask {
    /// Cuts `task` down to what bears on its goal. `operator_of` gives the world's operator for each step.
    pub fn new(task: Task, operator_of: &FxHashMap<&Step, usize>) -> Self {
        let (task, variables) = task.slice();
        Self { operators: task.operators.iter().map(|operator| operator_of[&operator.step]).collect(), task, variables }
    }

    /// Turns a plan of this task into one of the world.
    pub fn lift(&self, plan: &[usize]) -> Vec<usize> {
        plan.iter().map(|&operator| self.operators[operator]).collect()
    }
}

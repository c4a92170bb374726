//! Keeps what is proved never to hold, and knows how strongly that may be said.

use std::cell::{Cell, OnceCell, RefCell};

use rustc_hash::FxHashMap;

use crate::base::name::EntityId;
use crate::level::rules::{Atom, RelationId};
use crate::planner::analysis::Method;
use crate::planner::analysis::portfolio::optional;
use crate::planner::analysis::problem::fastest_route;
use crate::planner::analysis::setup::EFFORT_TO_PRUNE_AN_OPERATOR;
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Effect, Formula, Meaning, Reaction, Task, Test, Update, Variable};

const EFFORT_TO_LOOK_IN_PASSING: u64 = 1 << 24;

pub(super) enum Proof<'p> {
    /// What the relaxation does not reach holds at no moment at all.
    Relaxation(&'p dyn Fn(&Formula) -> bool),
    /// The proof is a look at every state in which it is the player's turn.
    EveryState(&'p dyn Fn(&Formula) -> Result<bool, Halt>),
}

pub(super) struct Knowledge<'k> {
    task: &'k Task,
    proof: Proof<'k>,
    budget: &'k Budget<'k>,
    /// Once this is set, the answers mean nothing.
    halt: OnceCell<Halt>,
    in_passing: RefCell<FxHashMap<Formula, Option<bool>>>,
    has_given_up: Cell<bool>,
}

impl<'k> Knowledge<'k> {
    pub fn new(task: &'k Task, proof: Proof<'k>, budget: &'k Budget<'k>) -> Self {
        let (halt, in_passing, has_given_up) = Default::default();
        Self { task, proof, budget, halt, in_passing, has_given_up }
    }

    /// Fails if a limit came while it was being asked.
    pub fn finish(self) -> Result<(), Halt> {
        self.halt.into_inner().map_or(Ok(()), Err)
    }

    /// Returns `None` once a limit has come.
    fn within_limits<T>(&self, effort: usize, work: impl FnOnce() -> Result<T, Halt>) -> Option<T> {
        let result = self.halt.get().is_none().then(|| self.budget.spend(effort).and_then(|()| work()))?;
        result.map_err(|halt| self.halt.set(halt)).ok()
    }

    /// Returns whether there is effort left for a pass over the task.
    pub fn may_scan(&self) -> bool {
        self.within_limits(self.task.operators.len() + self.task.reactions.len(), || Ok(())).is_some()
    }

    /// Returns whether it holds in some state in which it is the player's turn. The relaxation may err towards yes.
    pub fn ever(&self, formula: &Formula) -> bool {
        const EFFORT: usize = 1 << 10;
        match self.proof {
            Proof::Relaxation(reaches) => reaches(formula),
            Proof::EveryState(holds) => self.within_limits(EFFORT, || holds(formula)).unwrap_or(true),
        }
    }

    /// Works as [`Self::ever`] does, but also counts holding in passing, which is enough for a reaction or
    /// `every-step`.
    pub fn at_any_moment(&self, formula: &Formula) -> bool {
        self.ever(formula) || self.in_passing(formula) == Some(true)
    }

    /// Returns whether a formula that does not [`Self::ever`] hold does so while a step's consequences unfold, or when
    /// the game is over. `None` means that this is too hard to tell.
    pub fn in_passing(&self, formula: &Formula) -> Option<bool> {
        if matches!(self.proof, Proof::Relaxation(_)) || !self.has_follow_ups() && self.task.fail.is(false) {
            return Some(false);
        }
        *self.in_passing.borrow_mut().entry(formula.clone()).or_insert_with(|| {
            let search = || Ok(fastest_route(&self.probe(formula), Method::Auto, self.budget)?.is_some());
            let effort = EFFORT_TO_PRUNE_AN_OPERATOR * self.task.operators.len();
            (!self.has_given_up.get()).then_some(())?;
            let found = self.within_limits(effort, || optional(self.budget, EFFORT_TO_LOOK_IN_PASSING, search))?;
            self.has_given_up.set(found.is_none());
            found
        })
    }

    fn has_follow_ups(&self) -> bool {
        !self.task.reactions.is_empty() || !self.task.clock.is_empty()
    }

    /// Returns a task that is won by `formula` holding at any moment. The first of its reactions sees each state after
    /// the clock.
    fn probe(&self, formula: &Formula) -> Task {
        let (mut task, var) = (self.task.clone(), self.task.variables.len());
        let meaning = Meaning::Value(Atom { relation: RelationId(u32::MAX), entities: vec![EntityId(0)] });
        task.variables.push(Variable { meaning, low: 0, high: 1, is_record: false });
        task.start.push(0);
        let note = |condition: Formula| Effect { condition, var, update: Update::Set(1) };
        task.clock.extend((!task.clock.is_empty()).then(|| note(formula.clone())));
        task.reactions.insert(0, Reaction { rule: 0, when: formula.clone(), effects: vec![note(Formula::default())] });
        task.goal = Formula::Test(Test::equals(var, 1));
        task.fail = Formula::all([task.fail, task.goal.negated()]);
        task.pruned()
    }

    /// Returns all that is proved of what does not [`Self::ever`] hold. `verb` is "holds", or "hold together".
    pub fn how_seldom(&self, formula: &Formula, verb: &str) -> String {
        match (self.in_passing(formula), self.has_follow_ups(), self.task.fail.is(false)) {
            (Some(false), ..) => format!("never {verb}"),
            (None, ..) => format!("never {verb} when it is the player's turn"),
            (Some(true), false, _) => format!("{verb} only when the game is over"),
            (Some(true), true, true) => format!("{verb} only for a moment"),
            (Some(true), true, false) => format!("{verb} only for a moment, or when the game is over"),
        }
    }
}

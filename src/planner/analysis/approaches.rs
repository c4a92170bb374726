//! Finds whether a level can be won by each of its approaches, and with what plan, without listing its solutions.

use std::cell::{OnceCell, RefCell};

use super::setup::EFFORT_TO_GROUND_AN_OPERATOR;
use super::{Method, Plan, Problem, good_plan};
use crate::level::rules::{Intent, Outcome, Rules};
use crate::planner::search::{Budget, Halt};

const EFFORT_FOR_THE_CHEAPEST: u64 = 1 << 23;

/// What is known of winning by one approach.
#[derive(Clone, Debug)]
pub(crate) enum Prospect {
    Unknown,
    /// The search for a plan ran out of memory.
    Abandoned,
    Impossible,
    Possible(Plan),
}

impl Prospect {
    pub fn plan(&self) -> Option<&Plan> {
        if let Prospect::Possible(plan) = self { Some(plan) } else { None }
    }
}

/// It keeps what it has found from one turn to the next.
pub(crate) struct ApproachSearch<'a> {
    rules: &'a Rules,
    intent: &'a Intent,
    method: Method,
    /// These two are in the order of the level's approaches. Under the rules of each, only a win by it counts.
    rewritten: Vec<OnceCell<Rules>>,
    prospects: RefCell<Vec<Prospect>>,
}

impl<'a> ApproachSearch<'a> {
    pub fn new(rules: &'a Rules, intent: &'a Intent, method: Method) -> Self {
        let count = intent.approaches.len();
        let (rewritten, prospects) = (vec![OnceCell::new(); count], RefCell::new(vec![Prospect::Unknown; count]));
        Self { rules, intent, method, rewritten, prospects }
    }

    fn rules_of(&self, index: usize) -> &Rules {
        self.rewritten[index].get_or_init(|| {
            let mut rules = self.rules.clone();
            rules.require_use(&self.intent.approaches[index].uses);
            rules
        })
    }

    /// A plan that wins serves each approach that it takes, unless that has a cheaper one.
    pub fn offer(&self, plan: &Plan) {
        for (index, known) in self.prospects.borrow_mut().iter_mut().enumerate() {
            let rules = self.rules_of(index);
            let wins =
                || rules.settled_start().is_ok_and(|start| rules.replay(&start, &plan.steps) == Ok(Outcome::Won));
            if known.plan().is_none_or(|known| plan.cost < known.cost) && wins() {
                *known = Prospect::Possible(plan.clone());
            }
        }
    }

    /// `solvable` is what is known of the level as a whole.
    pub fn prospects(&self, solvable: Option<bool>) -> Vec<Prospect> {
        let known = self.prospects.borrow();
        known.iter().map(|own| if solvable == Some(false) { Prospect::Impossible } else { own.clone() }).collect()
    }

    /// Searches until each approach that `is_wanted` accepts is known, or a limit comes.
    pub fn finish(&self, budget: &Budget, is_wanted: &dyn Fn(usize) -> bool) -> Result<(), Halt> {
        while budget.attempt(u64::MAX, || self.advance(budget, is_wanted, &mut |_| ()))?.is_none() {}
        Ok(())
    }

    /// Divides the budget among the approaches that are not yet known and that `is_wanted` accepts, by their index. It
    /// hands each new plan to `found`, and ends as a search whose effort has run out if any is still not known.
    pub(super) fn advance(
        &self,
        budget: &Budget,
        is_wanted: &dyn Fn(usize) -> bool,
        found: &mut dyn FnMut(&Plan),
    ) -> Result<(), Halt> {
        let is_open = |index: &usize| is_wanted(*index) && matches!(self.prospects.borrow()[*index], Prospect::Unknown);
        let open = Vec::from_iter((0..self.intent.approaches.len()).filter(is_open));
        for (place, &index) in open.iter().enumerate().filter(|(_, index)| is_open(index)) {
            let left = open[place..].iter().filter(|index| is_open(index)).count() as u32;
            match budget.share(left, u64::MAX, || self.search(index, budget)) {
                Ok(None) => {}
                Ok(Some(None)) => self.prospects.borrow_mut()[index] = Prospect::Impossible,
                Ok(Some(Some(plan))) => {
                    self.offer(&plan);
                    found(&plan);
                }
                Err(Halt::Memory) => self.prospects.borrow_mut()[index] = Prospect::Abandoned,
                Err(halt) => return Err(halt),
            }
        }
        if open.iter().any(is_open) { Err(Halt::Effort) } else { Ok(()) }
    }

    /// `None` proves that no plan wins by the approach.
    fn search(&self, index: usize, budget: &Budget) -> Result<Option<Plan>, Halt> {
        budget.spend(0)?;
        let problem = Problem::to_solve(self.rules_of(index), self.method)?;
        budget.spend(EFFORT_TO_GROUND_AN_OPERATOR * problem.whole.operators.len())?;
        Ok(good_plan(&problem, EFFORT_FOR_THE_CHEAPEST, budget)?.map(|best| best.plan))
    }
}

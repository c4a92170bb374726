//! Finds whether a level can be won by each of its approaches, and sorts its solutions into them.

use std::cell::{Cell, RefCell};

use super::setup::EFFORT_TO_GROUND_AN_OPERATOR;
use super::{Method, Plan, Problem, good_plan};
use crate::base::diagnostic::Diagnostic;
use crate::level::rules::{Approach, Intent, Rules, Step};
use crate::level::story::Story;
use crate::planner::search::{Budget, Halt};

const EFFORT_FOR_THE_CHEAPEST: u64 = 1 << 23;

/// Returns the names of the approaches that the winning plan `steps` takes.
pub(crate) fn approaches_taken(rules: &Rules, intent: &Intent, steps: &[Step]) -> Result<Vec<String>, Diagnostic> {
    if intent.approaches.is_empty() {
        return Ok(Vec::new());
    }
    let story = Story::replay(rules, steps)?;
    let is_taken =
        |one: &&Approach| one.uses.iter().all(|choice| choice.iter().any(|pattern| story.fits(rules, pattern)));
    Ok(intent.approaches.iter().filter(is_taken).map(|one| one.name.clone()).collect())
}

/// What is known in the end of one approach, or of the solutions that take none.
pub(crate) struct ApproachGroup {
    /// The unintended solutions have no name.
    pub name: Option<String>,
    /// These are the numbers of the solutions that take the approach, from 1.
    pub solutions: Vec<usize>,
    /// This says whether any plan wins by the approach. It is `None` if a limit came first.
    pub possible: Option<bool>,
    /// This is the cheapest plan that is known to win by the approach.
    pub plan: Option<Plan>,
}

/// What the search for a plan that takes one approach has come to.
#[derive(Clone)]
enum Prospect {
    Unknown,
    /// The search ran out of memory.
    Abandoned,
    Impossible,
    Possible(Plan),
}

impl Prospect {
    fn plan(&self) -> Option<&Plan> {
        if let Prospect::Possible(plan) = self { Some(plan) } else { None }
    }
}

/// The listed solutions that take one approach, or that take none.
#[derive(Clone, Default)]
struct Listed {
    numbers: Vec<usize>,
    first: Option<Plan>,
}

/// Gathers what is known of each approach, from searches of its own and from the plans of others.
pub(crate) struct ApproachSearch<'a> {
    rules: &'a Rules,
    intent: &'a Intent,
    method: Method,
    /// Each of the level's approaches has a prospect.
    prospects: RefCell<Vec<Prospect>>,
    /// Each approach has an entry, and a last one holds the unintended solutions.
    listed: RefCell<Vec<Listed>>,
    solution_count: Cell<usize>,
}

impl<'a> ApproachSearch<'a> {
    pub fn new(rules: &'a Rules, intent: &'a Intent, method: Method) -> Self {
        let count = intent.approaches.len();
        let (prospects, listed) = (vec![Prospect::Unknown; count].into(), vec![Listed::default(); count + 1].into());
        Self { rules, intent, method, prospects, listed, solution_count: Cell::new(0) }
    }

    /// Returns the name that goes with each entry of `listed`.
    fn names(&self) -> impl Iterator<Item = Option<&String>> {
        self.intent.approaches.iter().map(|one| Some(&one.name)).chain([None])
    }

    /// Keeps a winning plan for each approach that it takes, unless that has one which is as cheap.
    pub fn offer(&self, plan: &Plan) {
        let taken = approaches_taken(self.rules, self.intent, &plan.steps).unwrap_or_default();
        for (approach, known) in self.intent.approaches.iter().zip(self.prospects.borrow_mut().iter_mut()) {
            if taken.contains(&approach.name) && known.plan().is_none_or(|known| plan.cost < known.cost) {
                *known = Prospect::Possible(plan.clone());
            }
        }
    }

    /// Takes note of a plan that wins by an approach, or with `None` of a proof that no plan does.
    pub fn decide(&self, index: usize, plan: Option<&Plan>) {
        match plan {
            Some(plan) => self.offer(plan),
            None => self.prospects.borrow_mut()[index] = Prospect::Impossible,
        }
    }

    /// Returns what [`Self::decide`] would be told of an approach, if that is known.
    pub fn decided(&self, index: usize) -> Option<Option<Plan>> {
        let group = self.groups(Some(true)).swap_remove(index);
        group.possible.map(|_| group.plan)
    }

    /// Files the plan of the next solution in the list, and returns the names of the approaches that it takes.
    pub fn note_solution(&self, plan: &Plan) -> Result<Vec<String>, Diagnostic> {
        let taken = approaches_taken(self.rules, self.intent, &plan.steps)?;
        self.solution_count.update(|count| count + 1);
        for (name, listed) in self.names().zip(self.listed.borrow_mut().iter_mut()) {
            if name.map_or(taken.is_empty(), |name| taken.contains(name)) {
                listed.numbers.push(self.solution_count.get());
                listed.first.get_or_insert_with(|| plan.clone());
            }
        }
        Ok(taken)
    }

    /// Returns the best plan that has been found or offered for each approach that has one.
    pub fn plans(&self) -> Vec<Plan> {
        self.prospects.borrow().iter().filter_map(Prospect::plan).cloned().collect()
    }

    /// Returns every approach in the order of the level, and then the unintended solutions, if the level names
    /// approaches and has such solutions. `solvable` is what is known of the level as a whole.
    pub fn groups(&self, solvable: Option<bool>) -> Vec<ApproachGroup> {
        let prospects = self.prospects.borrow();
        let group = |(index, (name, listed)): (usize, (Option<&String>, &Listed))| {
            let prospect = if solvable == Some(false) { Some(&Prospect::Impossible) } else { prospects.get(index) };
            // Of two plans that cost the same, the solution's is shown.
            let plan = listed.first.iter().chain(prospect.and_then(Prospect::plan)).min_by_key(|plan| plan.cost);
            let possible = (plan.is_some() || matches!(prospect, Some(Prospect::Impossible))).then_some(plan.is_some());
            ApproachGroup { name: name.cloned(), solutions: listed.numbers.clone(), possible, plan: plan.cloned() }
        };
        let mut groups = Vec::from_iter(self.names().zip(self.listed.borrow().iter()).enumerate().map(group));
        groups.pop_if(|unintended| prospects.is_empty() || unintended.solutions.is_empty());
        groups
    }

    /// Searches until each approach that no listed solution takes is decided, or a limit comes.
    pub fn finish(&self, budget: &Budget) -> Result<(), Halt> {
        let is_wanted = |index: usize| self.listed.borrow()[index].first.is_none();
        while budget.attempt(u64::MAX, || self.advance(budget, &is_wanted, &mut |_| ()))?.is_none() {}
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
            match budget.attempt_fraction(left, u64::MAX, || self.search(index, budget)) {
                Ok(None) => {}
                Ok(Some(None)) => self.prospects.borrow_mut()[index] = Prospect::Impossible,
                Ok(Some(Some(plan))) => {
                    self.offer(&plan);
                    found(&plan);
                    self.prospects.borrow_mut()[index] = Prospect::Possible(plan);
                }
                Err(Halt::Memory) => self.prospects.borrow_mut()[index] = Prospect::Abandoned,
                Err(halt) => return Err(halt),
            }
        }
        if open.iter().any(is_open) { Err(Halt::Effort) } else { Ok(()) }
    }

    /// Searches the rules under which only a win by one approach counts. `None` proves that there is no such win.
    fn search(&self, index: usize, budget: &Budget) -> Result<Option<Plan>, Halt> {
        budget.spend(0)?;
        let mut rules = self.rules.clone();
        rules.require_use(&self.intent.approaches[index].uses);
        let problem = Problem::to_solve(&rules, self.method)?;
        budget.spend(EFFORT_TO_GROUND_AN_OPERATOR * problem.whole.operators.len())?;
        Ok(good_plan(&problem, EFFORT_FOR_THE_CHEAPEST, budget)?.map(|best| best.plan))
    }
}

//! Chooses the variables of projections: first each goal alone and with each variable that bears on it, and then by
//! counterexample-guided refinement. That tries a projection's plan in the real task, and adds a variable on which it
//! fails, for as long as the projection fits.

use std::collections::{BTreeSet, VecDeque};

use super::cost_partitioning::INFINITE;
use super::projection::{Projection, TaskIndex, rule};
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Formula, StateSpace, Task, Var};

pub(super) struct PatternGenerator {
    task_index: TaskIndex,
    is_derived: Vec<bool>,
    goals: Vec<Var>,
    /// These are the small patterns that have not been tried.
    waiting: VecDeque<Vec<Var>>,
    costs: Vec<i64>,
    calls: usize,
    /// This is the state of a fixed sequence of choices.
    seed: u64,
}

impl PatternGenerator {
    pub fn new(task: &Task) -> Self {
        let (task_index, is_derived) = (TaskIndex::new(task), task.derived());
        let goals =
            BTreeSet::from_iter(task.goal.tests().flat_map(|test| test.variables()).filter(|&var| !is_derived[var]));
        let mut pairs = Vec::new();
        for &goal in &goals {
            let mut others = BTreeSet::new();
            for (needs, effects) in task_index.writers[goal].iter().map(|&writer| rule(task, writer)) {
                let conditions = effects.iter().filter(|effect| effect.var == goal).map(|effect| &effect.condition);
                others.extend(conditions.chain([needs]).flat_map(Formula::tests).flat_map(|test| test.variables()));
                others.extend(effects.iter().map(|effect| effect.var).filter(|var| goals.contains(var)));
            }
            others.retain(|&var| var != goal && !is_derived[var]);
            pairs.extend(others.into_iter().enumerate().map(|(nth, other)| (nth, [goal.min(other), goal.max(other)])));
        }
        // Each goal gets its first partner before any gets its second.
        pairs.sort_unstable();
        let mut seen = BTreeSet::new();
        let pairs = pairs.into_iter().filter(|(_, pair)| seen.insert(*pair)).map(|(_, pair)| pair.to_vec());
        let waiting = goals.iter().map(|&goal| vec![goal]).chain(pairs).collect();
        let costs =
            task.operators.iter().map(|operator| i64::from(operator.cost)).chain((0..=task.reactions.len()).map(|_| 0));
        Self {
            task_index,
            is_derived,
            goals: goals.into_iter().collect(),
            waiting,
            costs: costs.collect(),
            calls: 0,
            seed: 1,
        }
    }

    fn below(&mut self, count: usize) -> usize {
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) as usize % count
    }

    /// Returns a projection with at most about `room` entries, if this try finds any.
    pub fn next(&mut self, space: &StateSpace, budget: &Budget, room: usize) -> Result<Option<Projection>, Halt> {
        /// Among so many small patterns, there is one refinement.
        const SMALL_IN_A_ROW: usize = 64;
        self.calls += 1;
        let mut effort = 0;
        let projection =
            match self.waiting.pop_front_if(|pattern| pattern.len() == 1 || !self.calls.is_multiple_of(SMALL_IN_A_ROW))
            {
                Some(pattern) => Projection::new(space.task, &self.task_index, pattern, 4 * room, &mut effort),
                None if self.goals.is_empty() => None,
                None => self.refined(space, room, &mut effort),
            };
        budget.spend(effort).map(|()| projection)
    }

    fn refined(&mut self, space: &StateSpace, room: usize, effort: &mut usize) -> Option<Projection> {
        const MAX_MISFITS: usize = 2;
        let goal = self.below(self.goals.len());
        let mut projection = Projection::new(space.task, &self.task_index, vec![self.goals[goal]], room, effort)?;
        let (mut ignored, mut misfits) = (self.is_derived.clone(), 0);
        // Every other time, some variables are ignored from the start, for the sake of variety.
        if self.below(2) == 0 {
            (0..ignored.len()).for_each(|var| ignored[var] |= self.below(3) == 0);
        }
        while misfits < MAX_MISFITS {
            *effort += projection.effort_to_solve();
            let flaws = self.flaws(space, &projection, &ignored);
            if flaws.is_empty() {
                break;
            }
            let var = flaws[self.below(flaws.len())];
            let before = *effort;
            match Projection::new(
                space.task,
                &self.task_index,
                [&projection.variables[..], &[var]].concat(),
                room,
                effort,
            ) {
                Some(wider) => projection = wider,
                None => (ignored[var], misfits) = (true, misfits + usize::from(*effort > before)),
            }
        }
        Some(projection)
    }

    /// Returns the variables outside the projection on which its plan first fails.
    fn flaws(&mut self, space: &StateSpace, projection: &Projection, ignored: &[bool]) -> Vec<Var> {
        let ((distances, ways), mut real) = (projection.solve(&self.costs), space.start().0);
        let (mut state, mut scratch, mut passed_over) = (0, real.clone(), Vec::new());
        let unmet = |formula: &Formula, real: &[u64]| {
            let tests = formula.tests().filter(|test| !test.holds(&|var| space.transition.get(real, var)));
            Vec::from_iter(
                tests
                    .flat_map(|test| test.variables())
                    .filter(|&var| !ignored[var] && !projection.variables.contains(&var)),
            )
        };
        if distances[0] == INFINITE {
            return Vec::new();
        }
        while let Some(rules) = (ways[state].0 != u32::MAX).then(|| &projection.rules_of[ways[state].0 as usize]) {
            let least = rules.iter().map(|&one| self.costs[one as usize]).min();
            let cheapest = Vec::from_iter(
                rules.iter().filter(|&&one| Some(self.costs[one as usize]) == least).map(|&one| rule(space.task, one)),
            );
            let Some((_, effects)) = cheapest.iter().find(|(needs, _)| unmet(needs, &real).is_empty()) else {
                return unmet(cheapest[self.below(cheapest.len())].0, &real);
            };
            let own = effects.iter().filter(|effect| projection.variables.contains(&effect.var));
            passed_over.extend(own.flat_map(|effect| unmet(&effect.condition, &real)));
            space.transition.apply(effects, &mut real, &mut scratch);
            state = ways[state].1 as usize;
        }
        if passed_over.is_empty() { unmet(&space.task.goal, &real) } else { passed_over }
    }
}

//! Searches for plans of the whole cast that pass the parts of a plot in order.

use std::collections::{BTreeSet, VecDeque};

use crate::level::rules::{Atom, RelationId};
use crate::planner::search::{AdditiveAStar, NoPlan};
use crate::planner::simulation::world::{Probe, Subtask, World};
use crate::planner::task::{Effect, Formula, Meaning, Reaction, Task, Test, Update, Variable};

pub(super) const MAX_STATES: usize = 200_000;
/// So many searches are made for alternatives.
const MAX_TRIES: usize = 40;

/// A part of a plot, which has to be passed before the next.
#[derive(Clone)]
pub(super) enum Milestone {
    Reach(Formula),
    Take(usize),
}

impl Milestone {
    /// Returns the milestone at which all of `goals` hold together.
    pub fn reaching(world: &World, goals: &[usize]) -> Self {
        Self::Reach(Formula::all(goals.iter().map(|&goal| world.goals[goal].until.clone())))
    }
}

impl World<'_> {
    /// Returns up to `most` plans that pass all of `milestones`, each cut off after the first `shown`. They differ in
    /// their moves.
    pub(super) fn plots(
        &self,
        state: &[u64],
        milestones: &[Milestone],
        shown: usize,
        most: usize,
    ) -> Result<Vec<Vec<usize>>, NoPlan> {
        let (subtask, counter) =
            (Subtask::new(self.task_through(milestones), &self.operator_of), self.task.variables.len());
        let mut astar = AdditiveAStar::new(&subtask.task);
        let values = subtask.variables.iter().map(|&var| if var == counter { 0 } else { self.get(state, var) });
        let mut start = astar.space.transition.pack(&values.collect::<Vec<_>>());
        let mut scratch = start.clone();
        let reactions = Vec::from_iter(0..subtask.task.reactions.len());
        astar.space.transition.settle(&reactions, &mut start, &mut scratch).map_err(|_| NoPlan::GaveUp)?;
        let (mut bans, mut tried, mut plots) = (VecDeque::from([Vec::new()]), BTreeSet::new(), Vec::new());
        let mut known = BTreeSet::new();
        while let Some(banned) = bans.pop_front().filter(|_| plots.len() < most && tried.len() < MAX_TRIES) {
            let found = match astar.plans(&start, &banned, MAX_STATES, self.is_stopped) {
                Err(why) if banned.is_empty() => return Err(why),
                found => found.unwrap_or_default(),
            };
            tried.insert(banned.clone());
            for mut plan in found {
                let (space, mut state) = (&astar.space, start.clone());
                // The counter is the last variable, and is kept as the goal depends on it.
                let is_needed = |&&operator: &&usize| {
                    space.transition.get(&state, subtask.variables.len() - 1) < shown as i32
                        && space.take(operator, &mut state, &mut scratch).is_ok()
                };
                plan.truncate(plan.iter().take_while(is_needed).count());
                let is_move = |operator: &usize| subtask.task.operators[*operator].is_move;
                let moves = BTreeSet::from_iter(plan.iter().copied().filter(is_move));
                for &next in &moves {
                    let more = Vec::from_iter(BTreeSet::from_iter(banned.iter().copied().chain([next])));
                    bans.extend((!tried.contains(&more) && !bans.contains(&more)).then_some(more));
                }
                plots.extend(known.insert(moves).then(|| subtask.lift(&plan)));
            }
        }
        plots.sort_by_key(Vec::len);
        plots.truncate(most);
        Ok(plots)
    }

    /// Returns the task of the whole cast, with one more variable, which counts the milestones that have been passed.
    fn task_through(&self, milestones: &[Milestone]) -> Task {
        let (counter, last) = (self.task.variables.len(), milestones.len() as i32);
        let is_at = |milestone: i32| Formula::Test(Test::equals(counter, milestone));
        let endings = self.level.spec.endings.iter().enumerate().filter(|(_, ending)| !ending.at_rest);
        let is_over = Formula::any(endings.map(|(index, _)| self.grounding.formula(Probe::Ending(index), &[]).clone()));
        let operators = BTreeSet::from_iter(self.cast.iter().flat_map(|person| &person.operators).copied());
        let mut task =
            self.task_with(operators.into_iter(), is_at(last), Formula::all([is_over, is_at(last).negated()]));
        let meaning = Meaning::Value(Atom { relation: RelationId(u32::MAX), entities: Vec::new() });
        task.variables.push(Variable { meaning, low: 0, high: last, is_record: false });
        task.start.push(0);
        for (number, milestone) in (0..).zip(milestones) {
            let pass = |condition: Formula| Effect { condition, var: counter, update: Update::Set(number + 1) };
            match milestone {
                Milestone::Reach(formula) => task.reactions.push(Reaction {
                    rule: 0,
                    when: Formula::all([is_at(number), formula.clone()]),
                    effects: vec![pass(Formula::default())],
                }),
                &Milestone::Take(operator) => {
                    let own = task.operators.iter_mut().filter(|other| other.step == *self.step(operator));
                    own.for_each(|own| own.effects.push(pass(is_at(number))));
                }
            }
        }
        task
    }
}

//! An aim is a goal with its parameters bound.

use std::sync::OnceLock;

use super::World;
use super::grounding::Probe;
use super::planning::Subtask;
use crate::base::name::EntityId;
use crate::level::story_spec::Goal;
use crate::planner::task::Formula;

pub(super) struct Aim<'w> {
    pub goal: usize,
    pub binding: &'w [EntityId],
    pub owner: Option<usize>,
    pub wanted: &'w Formula,
    pub when: &'w Formula,
    pub once: &'w Formula,
    pub until: &'w Formula,
    pub fails: &'w Formula,
    /// The aims that it is refined into.
    pub by: Vec<usize>,
    /// Made when it is first planned for.
    pub subtask: OnceLock<Subtask>,
}

impl<'w> World<'w> {
    pub(super) fn ground_aims(&mut self) {
        let (spec, grounding) = (self.level.spec, self.grounding);
        for goal in 0..spec.goals.len() {
            for (binding, when) in grounding.probes.get(&Probe::When(goal)).into_iter().flatten() {
                let [wanted, once, until, fails] = [Probe::Wanted, Probe::Once, Probe::Until, Probe::Fails]
                    .map(|probe| grounding.formula(probe(goal), binding));
                let owner = binding.first().and_then(|first| self.objects[first.index()].character);
                self.aims.push(Aim {
                    goal,
                    binding,
                    owner,
                    wanted,
                    when,
                    once,
                    until,
                    fails,
                    by: Vec::new(),
                    subtask: OnceLock::new(),
                });
            }
        }
        for index in 0..self.aims.len() {
            let finer = self.goal(index).by.iter().flat_map(|&goal| self.aims_of(goal));
            self.aims[index].by = finer.filter(|&other| self.refines(other, index)).collect();
            let aim = &self.aims[index];
            if let Some(owner) = aim.owner.filter(|_| !aim.wanted.is(false) && !spec.inferences.contains(&aim.goal)) {
                self.cast[owner].wishes.push(index);
            }
        }
        let aims = &self.aims;
        self.cast
            .iter_mut()
            .for_each(|person| person.wishes.sort_by_key(|&aim| -spec.goals[aims[aim].goal].importance));
    }

    pub(super) fn goal(&self, aim: usize) -> &'w Goal {
        &self.level.spec.goals[self.aims[aim].goal]
    }

    pub(crate) fn aims_of(&self, goal: usize) -> std::ops::Range<usize> {
        self.aims.partition_point(|aim| aim.goal < goal)..self.aims.partition_point(|aim| aim.goal <= goal)
    }

    /// Both are one character's, and their parameters of one name stand for the same.
    fn refines(&self, finer: usize, coarser: usize) -> bool {
        let named =
            |aim: usize| self.goal(aim).parameters.iter().map(|parameter| &parameter.name).zip(self.aims[aim].binding);
        self.aims[finer].owner == self.aims[coarser].owner
            && named(finer)
                .all(|(name, one)| named(coarser).all(|(other_name, other)| name != other_name || one == other))
    }

    /// Neither reached nor lost.
    pub(super) fn is_open(&self, state: &[u64], aim: usize) -> bool {
        !self.holds(state, self.aims[aim].until) && !self.holds(state, self.aims[aim].fails)
    }

    /// What follows "to".
    pub(crate) fn aim_words(&self, aim: usize) -> String {
        self.level.goal_words(self.aims[aim].goal, self.aims[aim].binding)
    }

    /// "The bride wants to stop the wedding", with no capital. One that is nobody's is just its words.
    pub(crate) fn desire_words(&self, aim: usize) -> String {
        let owner = self.aims[aim].owner.map(|owner| format!("{} wants to ", self.level.label(self.cast[owner].id)));
        owner.unwrap_or_default() + &self.aim_words(aim)
    }
}

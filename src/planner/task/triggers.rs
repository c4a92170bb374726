//! Finds which reactions a step can set off, and whether it can end play. Nothing fires in the state before a step, so
//! only what the step writes can make something fire.

use rustc_hash::FxHashSet;

use super::{Effect, Formula, Operator, Task, Test};

/// What may follow from one operator.
pub(crate) struct FollowUp {
    /// The reactions are in the order in which they are tried.
    pub reactions: Vec<usize>,
    pub may_win: bool,
    pub may_fail: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Watcher {
    Reaction(usize),
    Goal,
    Fail,
}

pub(super) struct Triggers<'t> {
    task: &'t Task,
    /// Each variable has its watchers, each with the test whose coming true it waits for, or with none if any write
    /// matters.
    watchers: Vec<Vec<(Watcher, Option<Test>)>>,
    /// The clock wakes these watchers, whatever the step is.
    by_clock: FxHashSet<Watcher>,
}

impl<'t> Triggers<'t> {
    pub fn new(task: &'t Task) -> Self {
        let mut triggers =
            Self { task, watchers: vec![Vec::new(); task.variables.len()], by_clock: FxHashSet::default() };
        triggers.watch(Watcher::Goal, &task.goal);
        triggers.watch(Watcher::Fail, &task.fail);
        for (index, reaction) in task.reactions.iter().enumerate() {
            let watcher = Watcher::Reaction(index);
            triggers.watch(watcher, &reaction.when);
            // A reaction's `when` may hold already, while its effects change nothing yet.
            for effect in &reaction.effects {
                triggers.watchers[effect.var].push((watcher, None));
                effect.each_input(&mut |var| triggers.watchers[var].push((watcher, None)));
            }
        }
        triggers.by_clock = triggers.woken_by(&task.clock);
        // The clock's watchers need no second look for each operator, and in a level with patrols they are nearly all.
        let Self { watchers, by_clock, .. } = &mut triggers;
        watchers.iter_mut().for_each(|own| own.retain(|(watcher, _)| !by_clock.contains(watcher)));
        triggers
    }

    fn watch(&mut self, watcher: Watcher, formula: &Formula) {
        formula.each_test(&mut |test| test.variables().for_each(|var| self.watchers[var].push((watcher, Some(test)))));
    }

    fn woken_by(&self, effects: &[Effect]) -> FxHashSet<Watcher> {
        let (mut woken, mut followed) = (FxHashSet::default(), FxHashSet::default());
        let mut writes = Vec::from_iter(effects);
        while let Some(&Effect { var, update, .. }) = writes.pop() {
            if !followed.insert((var, update)) {
                continue;
            }
            for &(watcher, test) in &self.watchers[var] {
                if test.is_none_or(|test| update.may_achieve(var, &self.task.variables[var], test))
                    && woken.insert(watcher)
                    && let Watcher::Reaction(index) = watcher
                {
                    writes.extend(&self.task.reactions[index].effects);
                }
            }
        }
        woken
    }

    pub fn follow_up(&self, operator: &Operator) -> FollowUp {
        let own = self.woken_by(&operator.effects);
        let is_woken =
            |watcher| own.contains(&watcher) || self.by_clock.contains(&watcher) || !self.task.axioms.is_empty();
        let reaction = |watcher: &Watcher| if let Watcher::Reaction(index) = watcher { Some(*index) } else { None };
        let mut reactions = Vec::from_iter(own.iter().chain(&self.by_clock).filter_map(reaction));
        reactions.sort_unstable();
        FollowUp { reactions, may_win: is_woken(Watcher::Goal), may_fail: is_woken(Watcher::Fail) }
    }
}

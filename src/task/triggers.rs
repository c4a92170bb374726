//! Which reactions a step can set off, and whether it can end play.
//! Nothing fires in the state before a step, so only what the step writes can make something fire.

use std::collections::BTreeSet;

use super::{Effect, Formula, Operator, Task, Test};

/// What may follow from one operator.
pub(crate) struct Sequel {
    /// In the order in which they are tried.
    pub reactions: Vec<usize>,
    pub may_win: bool,
    pub may_fail: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Watcher {
    Reaction(usize),
    Goal,
    Fail,
}

pub(super) struct Triggers<'t> {
    task: &'t Task,
    /// By variable: who cares, and about which test coming true, or else about any write.
    watchers: Vec<Vec<(Watcher, Option<Test>)>>,
}

impl<'t> Triggers<'t> {
    pub fn new(task: &'t Task) -> Self {
        let mut triggers = Self { task, watchers: vec![Vec::new(); task.variables.len()] };
        triggers.watch(Watcher::Goal, &task.goal);
        triggers.watch(Watcher::Fail, &task.fail);
        for (index, reaction) in task.reactions.iter().enumerate() {
            let watcher = Watcher::Reaction(index);
            triggers.watch(watcher, &reaction.when);
            // Its `when` may hold already, while its effects change nothing yet.
            for effect in &reaction.effects {
                triggers.watchers[effect.var].push((watcher, None));
                effect.each_input(&mut |var| triggers.watchers[var].push((watcher, None)));
            }
        }
        triggers
    }

    fn watch(&mut self, watcher: Watcher, formula: &Formula) {
        formula.each_test(&mut |test| test.variables().for_each(|var| self.watchers[var].push((watcher, Some(test)))));
    }

    pub fn sequel(&self, operator: &Operator) -> Sequel {
        let mut woken = BTreeSet::new();
        let mut writes: Vec<&Effect> = operator.effects.iter().chain(&self.task.clock).collect();
        while let Some(&Effect { var, update, .. }) = writes.pop() {
            for &(watcher, test) in &self.watchers[var] {
                if test.is_none_or(|test| update.may_achieve(var, &self.task.variables[var], test))
                    && woken.insert(watcher)
                    && let Watcher::Reaction(index) = watcher
                {
                    writes.extend(&self.task.reactions[index].effects);
                }
            }
        }
        let reaction = |watcher: &Watcher| if let Watcher::Reaction(index) = watcher { Some(*index) } else { None };
        Sequel {
            reactions: woken.iter().filter_map(reaction).collect(),
            may_win: woken.contains(&Watcher::Goal) || !self.task.axioms.is_empty(),
            may_fail: woken.contains(&Watcher::Fail) || !self.task.axioms.is_empty(),
        }
    }
}

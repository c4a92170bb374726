//! Grounding spells out every place that a thing might be in. This finds those that it never could have come to.

use rustc_hash::FxHashSet;

use crate::level::rules::Place;
use crate::planner::analysis::wording::TaskWording;
use crate::planner::search::{Budget, Halt};
use crate::planner::task::{Formula, Meaning, Task, Test, Update, Var};

pub(super) struct Whereabouts<'w> {
    wording: TaskWording<'w>,
    /// These are the values that can come about, were all else as it is wanted.
    possible: FxHashSet<(Var, i32)>,
}

impl<'w> Whereabouts<'w> {
    /// Where things lie in `original` counts too, as to have lost that may be the very cause.
    pub fn new(wording: TaskWording<'w>, original: &Task, budget: &Budget) -> Result<Self, Halt> {
        let (task, mut starts) = (wording.task, vec![0; wording.rules.entities.len()]);
        for (variable, &start) in original.variables.iter().zip(&original.start) {
            if let Meaning::Place(what, _) = variable.meaning {
                starts[what.index()] = start;
            }
        }
        let places = task.variables.iter().enumerate().filter(|(_, one)| matches!(one.meaning, Meaning::Place(..)));
        let known =
            places.flat_map(|(var, one)| [(var, task.start[var]), (var, starts[one.meaning.subject().index()])]);
        let (mut all, mut count) = (Self { wording, possible: known.collect() }, 0);
        while count < all.possible.len() {
            count = all.possible.len();
            for (needs, effects) in task.rules() {
                budget.spend(1 + effects.len())?;
                for effect in effects.iter().take(if all.is_vain(needs) { 0 } else { usize::MAX }) {
                    if let Update::Set(value) = effect.update
                        && all.is_about_a_thing(Test::equals(effect.var, value))
                        && !all.is_vain(&effect.condition)
                    {
                        all.possible.insert((effect.var, value));
                    }
                }
            }
        }
        Ok(all)
    }

    /// Returns whether it says where something other than a hero is, and that is not with a hero.
    pub fn is_about_a_thing(&self, test: Test) -> bool {
        let (heroes, Some((var, value))) = (&self.wording.rules.heroes, test.equality()) else { return false };
        let Meaning::Place(what, places) = &self.wording.task.variables[var].meaning else { return false };
        !heroes.contains(what) && !matches!(places[value as usize], Place::HeldBy(holder) if heroes.contains(&holder))
    }

    /// Returns whether it asks for a thing where that never could be, as to take it from there.
    pub fn is_vain(&self, formula: &Formula) -> bool {
        match formula {
            Formula::Test(test) => {
                self.is_about_a_thing(*test) && test.equality().is_some_and(|value| !self.possible.contains(&value))
            }
            Formula::All(parts) => parts.iter().any(|part| self.is_vain(part)),
            Formula::Any(parts) => parts.iter().all(|part| self.is_vain(part)),
        }
    }
}

//! Ground goals and conditions in words.

use super::World;
use crate::level::wording::{Words, listed_up_to};
use crate::planner::simulation::record::place_words;
use crate::planner::task::{Formula, Meaning, Test};

impl World<'_> {
    /// Words a goal as it reads after "to".
    pub fn goal_words(&self, goal: usize) -> String {
        self.level.goal_words(self.goals[goal].schema_index, self.goals[goal].binding)
    }

    /// Returns "the bride wants to stop the wedding", or just the words of a goal that is nobody's.
    pub fn desire_words(&self, goal: usize) -> String {
        let owner = self.goals[goal].owner.map(|owner| format!("{} wants to ", self.level.label(self.cast[owner].id)));
        owner.unwrap_or_default() + &self.goal_words(goal)
    }

    /// Words a formula as a level would write it.
    pub fn formula_words(&self, formula: &Formula) -> String {
        let words = Words::by_name(self.level.rules);
        let each = |parts: &[Formula]| Vec::from_iter(parts.iter().map(|part| self.formula_words(part)));
        let number = |var: usize| match &self.task.variables[var].meaning {
            Meaning::Value(atom) => words.atom(atom),
            other => words.label(other.subject()).to_owned(),
        };
        match *formula {
            Formula::All(ref parts) => each(parts).join(" and "),
            Formula::Any(ref parts) => {
                format!("one of: {}", listed_up_to(3, each(parts).into_iter().map(|part| format!("({part})"))))
            }
            Formula::Test(Test::Below { left, right, strictly }) => {
                format!("{} {} {}", number(left), if strictly { "<" } else { "<=" }, number(right))
            }
            Formula::Test(Test::Range { var, low, high, inside }) => {
                let fact = match (&self.task.variables[var].meaning, number(var)) {
                    (Meaning::Place(entity, places), _) => place_words(&words, *entity, places[low as usize]),
                    (Meaning::Value(atom), fact) if self.level.rules.relation(atom.relation).range.is_none() => fact,
                    (_, number) if low == high => format!("{number} = {low}"),
                    (_, number) if low == i32::MIN => format!("{number} <= {high}"),
                    (_, number) => format!("{number} >= {low}"),
                };
                if inside { fact } else { format!("not {fact}") }
            }
        }
    }
}

//! Finds when each room first opens.

use super::Problem;
use crate::base::name::Sort;
use crate::level::rules::Place;
use crate::planner::task::{Combine, Meaning, RelaxedExploration, Update};

/// Returns, for each room, the length of the chain of moves, each needing the one before, that opens it. It ignores
/// that things get used up, so a room may open later than this, or never. `None` proves that no step leads there.
pub(crate) fn room_stages(problem: &Problem) -> Vec<Option<u64>> {
    let (rules, task) = (problem.rules, &problem.whole);
    let mut relaxation = RelaxedExploration::new(task);
    relaxation.explore(&|var| task.start[var], &|index| Some(task.operators[index].is_move.into()), Combine::Max, true);
    let mut stages = vec![None; rules.entities.iter().filter(|entity| entity.sort == Sort::Room).count()];
    rules.heroes.iter().filter_map(|&hero| problem.start.room_of(hero)).for_each(|room| stages[room.index()] = Some(0));
    for (index, operator) in task.operators.iter().enumerate() {
        for effect in &operator.effects {
            let placed = match (&task.variables[effect.var].meaning, effect.update) {
                (Meaning::Place(who, places), Update::Set(value)) => Some((*who, places[value as usize])),
                (Meaning::Value(atom), Update::Set(1)) => rules.placed_by(atom),
                _ => None,
            };
            if let Some((_, Place::Room(room))) = placed.filter(|(who, _)| rules.heroes.contains(who)) {
                stages[room.index()] = stages[room.index()].into_iter().chain(relaxation.cost_of_operator(index)).min();
            }
        }
    }
    stages
}

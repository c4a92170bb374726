//! Plain exhaustive search, with no heuristic: the yardstick for the other engines, and a way to doubt them.

use std::collections::VecDeque;

use super::graph::WON;
use super::moves::is_subset;
use super::{Explorer, Halt, MoveSet, Ranking};

/// Ranks every solution among plans that weigh at most `bound`.
/// It keeps, for every state, each set of moves that reaches it and has no subset that does.
pub(crate) fn exhaustive_solutions(explorer: &mut Explorer, bound: u64, ranking: &mut Ranking) -> Result<(), Halt> {
    let Explorer { space, graph, budget, .. } = explorer;
    let none = MoveSet::of(space, []);
    let covers = |(small, light): &(MoveSet, u64), (large, heavy): &(MoveSet, u64)| {
        is_subset(small.words(), large.words()) && (bound == u64::MAX || light <= heavy)
    };
    let mut reached = vec![Vec::new(); graph.len()];
    reached[graph.root as usize].push((none.clone(), 0));
    let mut open = VecDeque::from([(graph.root, (none, 0_u64))]);
    while let Some((state, way)) = open.pop_front() {
        if !reached[state as usize].contains(&way) {
            continue;
        }
        let edges = graph.expand(state)?;
        reached.resize(graph.len(), Vec::new());
        for &edge in &graph.edges[edges] {
            let mut next = (way.0.clone(), way.1.saturating_add(space.weights[edge.operator()]));
            space.move_of[edge.operator()].into_iter().for_each(|member| next.0.insert(member));
            let ways = &mut reached[edge.target as usize];
            budget.spend(ways.len() / 8)?;
            if next.1 <= bound && !ways.iter().any(|known| covers(known, &next)) {
                ways.retain(|known| !covers(&next, known));
                ways.push(next.clone());
                graph.held_elsewhere += 64 + size_of_val(next.0.words());
                open.push_back((edge.target, next));
            }
        }
        graph.check_memory()?;
    }
    let winning = &reached[WON as usize];
    for (moves, _) in winning {
        let is_minimal = winning.iter().all(|(other, _)| other == moves || !is_subset(other.words(), moves.words()));
        if is_minimal && let Some(route) = explorer.cheapest(moves, bound)? {
            ranking.add(moves.clone(), route)?;
        }
    }
    Ok(())
}

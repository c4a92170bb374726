//! Finds the solutions in a graph that is known whole. States that cannot be won are left out, and those that the
//! player can walk back and forth between count as one region.

use super::graph::{StateId, WON};
use super::moves::is_subset;
use super::{Explorer, Halt, MoveSet};

const FREE: u32 = u32::MAX;

/// A way out of a region: the move that it takes, or `FREE`, and the region that it leads to.
type Exit = (u32, StateId);

fn leader(leaders: &mut [StateId], mut state: StateId) -> StateId {
    while leaders[state as usize] != state {
        leaders[state as usize] = leaders[leaders[state as usize] as usize];
        state = leaders[state as usize];
    }
    state
}

impl Explorer<'_> {
    /// Returns the exits of each region, at the index of the state that leads it, and also the region of the start.
    fn regions(&mut self) -> Result<(Vec<Vec<Exit>>, StateId), Halt> {
        self.expand_all()?;
        let Self { graph, space, winnable, budget, .. } = self;
        budget.spend(4 * graph.edges.len())?;
        let live = || (0..graph.len() as StateId).filter(|&state| winnable[state as usize]);
        let free =
            |state: StateId| graph.edges_of(state).iter().filter(|edge| space.move_of[edge.operator()].is_none());
        let mut leaders = Vec::from_iter(0..graph.len() as StateId);
        for state in live() {
            for edge in
                free(state).filter(|edge| edge.target < state && free(edge.target).any(|back| back.target == state))
            {
                let [one, other] = [state, edge.target].map(|state| leader(&mut leaders, state));
                leaders[one.max(other) as usize] = one.min(other);
            }
        }
        let mut exits = vec![Vec::new(); graph.len()];
        for state in live() {
            let from = leader(&mut leaders, state);
            for edge in graph.edges_of(state).iter().filter(|edge| winnable[edge.target as usize]) {
                let exit = (
                    space.move_of[edge.operator()].map_or(FREE, |member| member as u32),
                    leader(&mut leaders, edge.target),
                );
                exits[from as usize].extend((exit.1 != from).then_some(exit));
            }
        }
        Ok((exits, leader(&mut leaders, graph.root)))
    }

    /// Sets of moves are tried smallest first, so one that is kept at a region is never outdone there.
    pub fn solutions_by_regions(&mut self) -> Result<Vec<MoveSet>, Halt> {
        let (exits, start) = self.regions()?;
        let mut set = MoveSet::of(self.space, []).words().to_vec();
        let words = set.len();
        let mut kept: Vec<Vec<u64>> = vec![Vec::new(); exits.len()];
        // Each is a stack of regions, with a stack of their sets: those of this size, and those of the next.
        let (mut now, mut later) = ((vec![start], set.clone()), (Vec::new(), Vec::new()));
        let mut held = 0;
        while let Some(region) = now.0.pop() {
            set.copy_from_slice(&now.1[now.1.len() - words..]);
            now.1.truncate(now.1.len() - words);
            let is_outdone = |region: StateId, set: &[u64]| {
                kept[region as usize].chunks_exact(words).any(|other| is_subset(other, set))
            };
            self.budget.spend(2 + (kept[region as usize].len() + kept[WON as usize].len()) / 8)?;
            if !is_outdone(region, &set) && !is_outdone(WON, &set) {
                kept[region as usize].extend(&set);
                held += 16 * words;
                for &(member, next) in &exits[region as usize] {
                    let (word, bit) = (member as usize / 64, 1 << (member % 64));
                    if member == FREE || set[word] & bit != 0 {
                        now.0.push(next);
                        now.1.extend(&set);
                    } else {
                        later.0.push(next);
                        later.1.extend(&set);
                        let at = later.1.len() - words + word;
                        later.1[at] |= bit;
                    }
                }
                self.graph.held_elsewhere = held + 24 * (now.1.len() + later.1.len());
                self.graph.check_memory()?;
            }
            if now.0.is_empty() {
                std::mem::swap(&mut now, &mut later);
            }
        }
        Ok(kept[WON as usize].chunks_exact(words).map(MoveSet::from_words).collect())
    }
}

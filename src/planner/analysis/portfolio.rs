//! Runs the search engines as a portfolio, in which they take turns.

use crate::planner::search::{Budget, Halt};

/// How to search. Every method gives the same answers, and the same plans unless only one plan is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Uses whatever is quickest for the level.
    #[default]
    Auto,
    /// Visits every state, with no pruning and no heuristic. It is there to check the others.
    Exhaustive,
    /// Searches state by state with a heuristic, wherever that can do the job.
    Heuristic,
    /// Searches sets of states at once, wherever that can do the job.
    Symbolic,
}

/// Each engine's first turn has this effort, and each later one this many times more.
const FIRST_TURN: u64 = 1 << 21;
const GROWTH: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    /// Visits every state. It keeps its work from turn to turn.
    Explicit,
    Symbolic,
    Heuristic,
    /// Searches with strong heuristics, or greedily for any plan. It keeps its work from turn to turn.
    Guided,
    /// Searches greedily for any plan, where more than that is wanted. This and the next two only add to what is known
    /// in case a limit comes, and drop out when they have done so.
    Greedy,
    /// Finds cheaper and different plans.
    Candidates,
    /// Finds a plan for each approach.
    Approaches,
}

impl Engine {
    /// Returns the engine's effort in the round whose usual effort is `turn`, or `None` if it waits for a later round,
    /// so that an easy level does not pay for it. The engine that `leads` is the one that is expected to win.
    fn effort(self, turn: u64, leads: bool) -> Option<u64> {
        match self {
            // Most levels are small enough to visit every state, and should not wait for the other engines.
            Engine::Explicit => Some(turn.max(4 * FIRST_TURN)),
            // It starts afresh each turn, so where it is expected to win it gets a long one.
            Engine::Symbolic if leads => Some(turn.max(64 * FIRST_TURN)),
            Engine::Guided if leads => Some(turn.saturating_mul(8)),
            Engine::Guided | Engine::Candidates | Engine::Approaches => (turn >= 16 * FIRST_TURN).then_some(turn),
            Engine::Greedy => Some(turn.saturating_mul(2)),
            Engine::Symbolic | Engine::Heuristic => Some(turn),
        }
    }
}

/// No engine is best on every level, so those in `suited` take ever longer turns until one has the answer.
/// One that runs out of memory, or cannot do the task, drops out. The exhaustive method needs `Explicit` among them.
pub(super) fn portfolio<T>(
    method: Method,
    suited: &[Engine],
    budget: &Budget,
    mut run: impl FnMut(Engine) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let favourite = match method {
        Method::Auto => None,
        Method::Exhaustive => Some(Engine::Explicit),
        Method::Heuristic => Some(Engine::Heuristic),
        Method::Symbolic => Some(Engine::Symbolic),
    };
    let (mut engines, mut turn) = (suited.to_vec(), if favourite.is_some() { u64::MAX } else { FIRST_TURN });
    engines.retain(|engine| method != Method::Exhaustive || *engine == Engine::Explicit);
    engines.sort_by_key(|engine| Some(*engine) != favourite);
    // Each of these ran out of so much memory. It comes back once others have left it twice as much.
    let mut crowded_out: Vec<(Engine, usize)> = Vec::new();
    while !engines.is_empty() {
        for engine in engines.clone() {
            let effort = if engines.len() == 1 { Some(u64::MAX) } else { engine.effort(turn, suited[0] == engine) };
            match effort.map_or(Ok(None), |effort| budget.attempt(effort, || run(engine))) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(halt @ (Halt::Memory | Halt::Unsuited)) => {
                    let free = budget.free_memory();
                    engines.retain(|other| *other != engine);
                    engines.extend(crowded_out.extract_if(.., |(_, had)| *had < free / 2).map(|(other, _)| other));
                    crowded_out.extend(matches!(halt, Halt::Memory).then_some((engine, free)));
                }
                Err(halt) => return Err(halt),
            }
        }
        turn = turn.saturating_mul(GROWTH);
    }
    Err(Halt::Memory)
}

/// Runs `work` that is good to know, but no part of a verdict. Returns `None` if it takes more than `effort` or the
/// memory, or if it makes reactions loop.
pub(crate) fn optional<T>(
    budget: &Budget,
    effort: u64,
    work: impl FnOnce() -> Result<T, Halt>,
) -> Result<Option<T>, Halt> {
    match budget.attempt(effort, work) {
        Err(Halt::Memory | Halt::Unsuited | Halt::Looping(_)) => Ok(None),
        result => result,
    }
}

/// Turns any limit into `None`, for work that adds to an answer which stands without it. The next search will meet that
/// limit too.
pub(crate) fn unless_limited<T>(result: Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(halt) if halt.is_limit() => Ok(None),
        result => result,
    }
}

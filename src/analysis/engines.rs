//! Chooses between the search engines.

use crate::search::{Budget, Halt};

/// How to search. Every method gives the same answers, and the same plans unless only one plan is asked for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Whatever is quickest for the level.
    #[default]
    Auto,
    /// Visits every state, with no pruning and no heuristic. It is there to check the others.
    Exhaustive,
    /// Heuristic search, state by state, wherever it can do the job.
    Heuristic,
    /// Searches sets of states at once, wherever that can do the job.
    Symbolic,
}

/// The effort of each engine's first turn, and how it grows.
const FIRST_TURN: u64 = 1 << 21;
const GROWTH: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    /// Visits every state. It keeps its work from turn to turn.
    Survey,
    Symbolic,
    Heuristic,
    /// Heuristic search with strong estimates, or the greedy search for any plan. It keeps its work from turn to turn.
    Guided,
}

/// No engine is best on every level, so those in `suited` take ever longer turns until one has the answer.
/// One that runs out of memory, or cannot do the task, drops out. The exhaustive method needs `Survey` among them.
pub(super) fn race<T>(
    method: Method,
    suited: &[Engine],
    budget: &Budget,
    mut run: impl FnMut(Engine) -> Result<T, Halt>,
) -> Result<T, Halt> {
    let favourite = match method {
        Method::Auto => None,
        Method::Exhaustive => Some(Engine::Survey),
        Method::Heuristic => Some(Engine::Heuristic),
        Method::Symbolic => Some(Engine::Symbolic),
    };
    let (mut engines, mut turn) = (suited.to_vec(), if favourite.is_some() { u64::MAX } else { FIRST_TURN });
    engines.retain(|engine| method != Method::Exhaustive || *engine == Engine::Survey);
    engines.sort_by_key(|engine| Some(*engine) != favourite);
    loop {
        for engine in engines.clone() {
            let effort = turn.max(match engine {
                // Most levels are small enough to survey, and should not wait for the other engines.
                Engine::Survey => 4 * FIRST_TURN,
                // It starts afresh each turn, so where it is expected to win it gets a long one.
                Engine::Symbolic if suited[0] == engine => 64 * FIRST_TURN,
                Engine::Guided if suited[0] == engine => turn.saturating_mul(8),
                _ => 0,
            });
            match budget.attempt(if engines.len() == 1 { u64::MAX } else { effort }, || run(engine)) {
                Ok(Some(answer)) => return Ok(answer),
                Ok(None) => {}
                Err(Halt::Memory | Halt::Unsuited) if engines.len() > 1 => engines.retain(|other| *other != engine),
                Err(Halt::Unsuited) => return Err(Halt::Memory),
                Err(halt) => return Err(halt),
            }
        }
        turn = turn.saturating_mul(GROWTH);
    }
}

/// For what is good to know, but no part of a verdict: `None` if it takes more than `effort` or the memory, or if it
/// makes reactions loop.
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

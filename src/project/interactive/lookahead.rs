//! Looks ahead from the end of a walk: which steps are possible, and whether the level can be won after each.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use super::{Move, OpenLevel, Walk, refusal};
use crate::base::diagnostic::Error;
use crate::base::yaml::edit::{entry, list};
use crate::level::rules::{Outcome, Place, PlayEnd, Rules, State, Step};
use crate::level::wording::captions;
use crate::planner::analysis::{self, Plan, Problem};
use crate::project::Limits;
use crate::project::stories::plot::facts_of;

const MAX_CACHED_STATES: usize = 20_000;

/// The proved prospect of a state.
#[derive(Clone)]
enum Outlook {
    /// It holds a way to win, and whether none is cheaper.
    Winnable(Plan, bool),
    Stuck,
}

/// What earlier searches have proved of the states of one level.
#[derive(Default)]
pub(crate) struct OutlookCache(Mutex<FxHashMap<State, Outlook>>);

impl OutlookCache {
    fn lock(&self) -> MutexGuard<'_, FxHashMap<State, Outlook>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// This holds how a state stands, if that is known, and a way to win from it, with whether none is cheaper.
type Standing = (Option<PlayEnd>, Option<(Plan, bool)>);

/// The state at the end of a walk. A `standing` is `None` where the time was too short to tell.
#[derive(Serialize)]
pub(crate) struct Position {
    /// This many moves of the walk could be made.
    made: usize,
    cost: u64,
    standing: Option<PlayEnd>,
    finish: Option<Finish>,
    options: Vec<NextStep>,
    facts: Vec<String>,
    /// Each entity comes with the index of the room that it is in, if any.
    #[serde(serialize_with = "as_map")]
    rooms: Vec<(String, Option<usize>)>,
}

/// A way to win from a position. Its `total` includes the cost of the walk.
#[derive(Serialize)]
struct Finish {
    moves: Vec<Move>,
    total: u64,
    is_cheapest: bool,
}

#[derive(Serialize)]
struct NextStep {
    r#move: Move,
    caption: String,
    line: usize,
    standing: Option<PlayEnd>,
    total: u64,
    is_cheapest: bool,
}

fn as_map<S: serde::Serializer>(pairs: &[(String, Option<usize>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

/// Searches from the states of one level, until one deadline.
pub(crate) struct Lookahead<'s> {
    pub(super) level: &'s OpenLevel,
    rules: &'s Rules,
    cache: &'s OutlookCache,
    limits: Limits,
    deadline: Instant,
}

impl<'s> Lookahead<'s> {
    /// All of its searches together may take `seconds`, whatever the time limit in `limits` is.
    pub fn new(level: &'s OpenLevel, cache: &'s OutlookCache, limits: Limits, seconds: f32) -> Self {
        let deadline = Instant::now() + Duration::from_secs_f32(seconds.clamp(0.0, 600.0));
        Self { level, rules: level.rules(), cache, limits, deadline }
    }

    fn rules_from(&self, state: &State) -> Rules {
        let mut rules = self.rules.clone();
        rules.start_from(state);
        rules
    }

    /// Searches from `state`, for an equal part of the time that is left for so many `states`. Returns `None` if that
    /// was too little to tell.
    fn outlook(&self, state: &State, states: usize) -> Result<Option<Outlook>, Error> {
        let known = self.cache.lock().get(state).cloned();
        let time = self.deadline.saturating_duration_since(Instant::now()) / states as u32;
        if time.is_zero() || matches!(known, Some(Outlook::Stuck | Outlook::Winnable(_, true))) {
            return Ok(known);
        }
        let (rules, mut found) = (self.rules_from(state), known);
        let mut problem = Problem::to_solve(&rules, self.limits.method)?;
        let (task, limits) = (problem.take_task(), Limits { time: Some(time / 2), ..self.limits.clone() });
        for is_cheapest in [true, false] {
            match analysis::one_plan(&problem, &task, is_cheapest, &limits.budget(&|| ())) {
                Ok(plan) => found = Some(plan.map_or(Outlook::Stuck, |plan| Outlook::Winnable(plan, is_cheapest))),
                Err(halt) => drop(problem.limit_of(halt)?),
            }
            if let Some(outlook) = &found {
                let mut known = self.cache.lock();
                if known.len() >= MAX_CACHED_STATES {
                    known.clear();
                }
                known.insert(state.clone(), outlook.clone());
                break;
            }
        }
        Ok(found)
    }

    fn standing(&self, state: &State, states: usize) -> Result<Standing, Error> {
        Ok(match self.rules.outcome(state) {
            Outcome::Won => (Some(PlayEnd::Won), None),
            Outcome::GameOver => (Some(PlayEnd::GameOver), None),
            Outcome::Playing => match self.outlook(state, states)? {
                Some(Outlook::Winnable(plan, is_cheapest)) => (Some(PlayEnd::Winnable), Some((plan, is_cheapest))),
                stuck => (stuck.map(|_| PlayEnd::Stuck), None),
            },
        })
    }

    fn possible_steps(&self, state: &State) -> Result<Vec<Step>, Error> {
        if self.rules.outcome(state) != Outcome::Playing {
            return Ok(Vec::new());
        }
        let steps =
            crate::planner::task::ground(&self.rules_from(state))?.operators.into_iter().map(|operator| operator.step);
        let mut steps = Vec::from_iter(steps.filter(|step| self.rules.allows(state, step)));
        steps.sort_by_key(|step| (matches!(step, Step::Walk { .. }), step.clone()));
        steps.dedup();
        Ok(steps)
    }

    pub fn position(&self, walk: &Walk) -> Result<Position, Error> {
        let (rules, setting, state) = (self.rules, &self.level.project.level.setting, walk.story.end());
        let steps = self.possible_steps(state)?;
        let (standing, finish) = self.standing(state, 2)?;
        let option = |(index, step): (usize, &Step)| {
            let (next, cost) = (rules.take(state, step)?, u64::from(step.cost(rules)));
            let (after, rest) = match standing {
                Some(PlayEnd::Stuck) if rules.outcome(next.settled()) == Outcome::Playing => (standing, None),
                _ => self.standing(next.settled(), steps.len() - index)?,
            };
            Ok(NextStep {
                r#move: Move::of(rules, step),
                caption: captions::of_step(rules, setting, step, state),
                line: rules.span_of(step.rule()).outer_line(),
                standing: after,
                total: walk.cost + cost + rest.as_ref().map_or(0, |(plan, _)| plan.cost),
                is_cheapest: rest.is_none_or(|(_, is_cheapest)| is_cheapest),
            })
        };
        let room = |place: &Place| if let Place::Room(room) = place { Some(room.index()) } else { None };
        let rooms = rules.entities.iter().zip(&state.places).map(|(entity, place)| (entity.name.clone(), room(place)));
        Ok(Position {
            made: walk.places.len(),
            cost: walk.cost,
            standing,
            finish: finish.map(|(plan, is_cheapest)| Finish {
                moves: plan.steps.iter().map(|step| Move::of(rules, step)).collect(),
                total: walk.cost + plan.cost,
                is_cheapest,
            }),
            options: steps.iter().enumerate().map(option).collect::<Result<_, Error>>()?,
            facts: facts_of(rules, state).map(|(_, text)| text).collect(),
            rooms: rooms.collect(),
        })
    }

    /// Returns how the end of a walk stands, if that can be told in time.
    pub(super) fn standing_after(&self, walk: &Walk) -> Result<Option<PlayEnd>, Error> {
        Ok(self.standing(walk.story.end(), 1)?.0)
    }

    /// Adds a walk, and how it ends, to the `expect` of the level's file. Returns the file's path.
    pub fn save_as_expectation(&self, moves: &[Move]) -> Result<PathBuf, Error> {
        let text = |one: &Move| if let Move::Step { step, .. } = one { Some(step.clone()) } else { None };
        let steps = moves.iter().map(text).collect::<Option<Vec<_>>>();
        let steps =
            steps.ok_or_else(|| refusal("no player can change the world, so this walk cannot be an expectation"))?;
        let ends = self.standing_after(&Walk::whole(&self.level.project, moves)?)?;
        let ends = ends.ok_or_else(|| refusal("it is not yet known whether the level can be won from here"))?;
        let play = json!({"steps": steps, "ends": ends});
        self.level.edit(&mut |level| {
            let plays = list(entry(entry(level, "expect"), "plays"));
            plays.extend((!plays.contains(&play)).then(|| play.clone()));
        })
    }
}

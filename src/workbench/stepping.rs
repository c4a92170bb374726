//! Where a walk stands: the steps that are possible, and what each would lead to.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use serde::Deserialize;
use serde_json::{Value, json};

use super::edition::Edition;
use super::news::problem;
use super::walk::{Move, Walk};
use super::{Bench, locked, refusal};
use crate::base::diagnostic::Error;
use crate::base::yaml::edit::{entry, list};
use crate::level::rules::{Outcome, Place, PlayEnd, Rules, State, Step};
use crate::level::wording::captions;
use crate::planner::analysis::{self, Plan, Problem};
use crate::project::{Limits, facts_of};

/// So many states are remembered.
const MAX_KNOWN: usize = 20_000;

/// What is proved of a state.
#[derive(Clone)]
pub(super) enum Outlook {
    /// With a way to win, and whether none is cheaper.
    Winnable(Plan, bool),
    Stuck,
}

/// How a state stands, if that is known; and a way to win from it, with whether none is cheaper.
type Standing = (Option<PlayEnd>, Option<(Plan, bool)>);

#[derive(Deserialize)]
pub(super) struct Request {
    moves: Vec<Move>,
    /// How many seconds all the searches may take.
    #[serde(default)]
    patience: f32,
}

struct Seer<'s> {
    edition: &'s Edition,
    rules: &'s Rules,
    limits: Limits,
    deadline: Instant,
}

impl<'s> Seer<'s> {
    fn new(bench: &Bench, edition: &'s Edition, patience: f32, interrupt: &Arc<AtomicBool>) -> Self {
        let limits = Limits { interrupt: interrupt.clone(), ..bench.options.limits.clone() };
        let deadline = Instant::now() + Duration::from_secs_f32(patience.clamp(0.0, 600.0));
        Self { edition, rules: &edition.project.level.rules, limits, deadline }
    }

    fn rules_from(&self, state: &State) -> Rules {
        let mut rules = self.rules.clone();
        rules.start_from(state);
        rules
    }

    /// It takes its share of the time that is left for so many `states`. `None` if that was too little to tell.
    fn outlook(&self, state: &State, states: usize) -> Result<Option<Outlook>, Error> {
        let known = locked(&self.edition.answers.outlooks).get(state).cloned();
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
                let mut known = locked(&self.edition.answers.outlooks);
                if known.len() >= MAX_KNOWN {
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
}

pub(super) fn position(bench: &Bench, request: &Request, interrupt: &Arc<AtomicBool>) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let (walk, seer) =
        (Walk::new(&edition.project, &request.moves)?, Seer::new(bench, &edition, request.patience, interrupt));
    let (rules, setting, state) = (seer.rules, &edition.project.level.setting, walk.story.end());
    let steps = seer.possible_steps(state)?;
    let (standing, finish) = seer.standing(state, 2)?;
    let option = |(index, step): (usize, &Step)| {
        let (next, cost) = (rules.take(state, step)?, u64::from(step.cost(rules)));
        let (after, rest) = match standing {
            Some(PlayEnd::Stuck) if rules.outcome(next.settled()) == Outcome::Playing => (standing, None),
            _ => seer.standing(next.settled(), steps.len() - index)?,
        };
        Ok(json!({
            "move": Move::of(rules, step),
            "caption": captions::of_step(rules, setting, step, state),
            "line": rules.span_of(step.rule()).outer_line(),
            "standing": after,
            "total": walk.cost + cost + rest.as_ref().map_or(0, |(plan, _)| plan.cost),
            "is_cheapest": rest.is_none_or(|(_, is_cheapest)| is_cheapest),
        }))
    };
    let options = steps.iter().enumerate().map(option).collect::<Result<Vec<_>, Error>>()?;
    let room = |place: &Place| if let Place::Room(room) = place { Some(room.index()) } else { None };
    let rooms =
        rules.entities.iter().zip(&state.places).map(|(entity, place)| (entity.name.clone(), json!(room(place))));
    Ok(json!({
        "made": walk.places.len(),
        "refusal": walk.refusal.iter().flat_map(Error::diagnostics).next().map(problem),
        "cost": walk.cost,
        "standing": standing,
        "finish": finish.map(|(plan, is_cheapest)| {
            let moves = Vec::from_iter(plan.steps.iter().map(|step| Move::of(rules, step)));
            json!({"moves": moves, "total": walk.cost + plan.cost, "is_cheapest": is_cheapest})
        }),
        "options": options,
        "facts": Vec::from_iter(facts_of(rules, state).map(|(_, text)| text)),
        "rooms": serde_json::Map::from_iter(rooms),
    }))
}

/// How the end of a walk stands, if that can be told in a moment.
pub(super) fn standing_of(bench: &Bench, edition: &Edition, walk: &Walk) -> Result<Option<PlayEnd>, Error> {
    Ok(Seer::new(bench, edition, 2.0, &Arc::default()).standing(walk.story.end(), 1)?.0)
}

/// Adds the walk to the level's `expect`.
pub(super) fn expect(bench: &Bench, Request { moves, .. }: &Request) -> Result<Value, Error> {
    let edition = bench.shelf.edition()?;
    let text = |one: &Move| if let Move::Step { step, .. } = one { Some(step.clone()) } else { None };
    let steps = moves.iter().map(text).collect::<Option<Vec<_>>>();
    let steps =
        steps.ok_or_else(|| refusal("no player can change the world, so this walk cannot be an expectation"))?;
    let ends = standing_of(bench, &edition, &Walk::whole(&edition.project, moves)?)?;
    let play = json!({"steps": steps, "ends": ends.ok_or_else(|| refusal("it is not yet known whether the level can be won from here"))?});
    bench.change_level(|level| {
        let plays = list(entry(entry(level, "expect"), "plays"));
        plays.extend((!plays.contains(&play)).then_some(play));
    })
}

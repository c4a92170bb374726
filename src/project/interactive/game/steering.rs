//! Moves the player's character, by the keys or toward a click. A doorway is passed only by a step that the rules allow.

use glam::Vec2;

use super::Game;
use crate::base::diagnostic::Error;
use crate::base::name::EntityId;
use crate::film::camera::CameraMode;
use crate::film::stage::{Doorstep, Spot, Steering};
use crate::level::rules::{Place, Step};
use crate::level::wording::failing_need;

/// These speeds are in metres a second.
const WALKING: f32 = 2.2;
const RUNNING: f32 = 4.0;
/// A walk toward a click is given up after so many seconds of getting nowhere.
const PATIENCE: f32 = 1.0;

pub(super) enum Intention {
    /// The player walks to a point. `progress` is where and when they last got nearer.
    Go { room: usize, at: Vec2, progress: (Vec2, f32) },
    /// The player takes this step as soon as everyone that it names is free.
    Take(usize),
}

impl Game<'_, '_> {
    /// Returns the walks through a passage from one of its ends, allowed or not.
    fn walks(&self, walker: EntityId, passage: usize, room: usize) -> impl Iterator<Item = Step> {
        let stage = self.live.stage;
        stage.layout.passages[passage].doors.iter().flat_map(move |&door| {
            let ways = stage.rules.doors[door].directions().filter(move |(from, _)| from.index() == room);
            ways.map(move |(from, to)| Step::Walk { door, walker, from, to })
        })
    }

    /// Returns the player's walks that are allowed now, each with its passage.
    fn open_passages(&self) -> Vec<(usize, usize)> {
        let passage_of = &self.live.stage.layout.passage_of;
        let passage = |(operator, step): (usize, &Step)| {
            if let Step::Walk { door, .. } = step { Some((passage_of[*door], operator)) } else { None }
        };
        self.run.choices().filter_map(passage).collect()
    }

    pub(super) fn go_to(&mut self, room: usize, wish: Vec2) {
        self.intention =
            Some(Intention::Go { room, at: self.live.standing_room(room, wish), progress: (Vec2::MAX, self.live.now) });
    }

    /// Returns the way to head for a point: by doors that are open if it can be, and else up to the first that is not.
    fn heading(&self, who: EntityId, here: Spot, room: usize, at: Vec2) -> Option<Vec2> {
        let (stage, state) = (self.live.stage, self.replay.story.end());
        if here.room == room {
            return self.live.heading_to(at).filter(|_| here.on_plan().distance(at) > 0.2);
        }
        let is_open = |passage: usize, end: usize| {
            let (mut state, from) = (state.clone(), stage.layout.passages[passage].ends[end].room);
            state.places[who.index()] = Place::Room(EntityId(from as u32));
            self.walks(who, passage, from).any(|walk| stage.rules.allows(&state, &walk))
        };
        let way = stage.layout.way_by(here.room, room, is_open).or_else(|| stage.layout.way(here.room, room))?;
        self.live.heading_through(way[0].0, way[0].1)
    }

    /// `keys` are to the right and ahead. Returns whether the player has the character in hand.
    pub(super) fn steer(&mut self, keys: Vec2, is_running: bool, seconds: f32) -> Result<bool, Error> {
        let Some(who) = self.player.filter(|&who| !self.live.is_held(who)) else { return Ok(false) };
        let has_keys = keys != Vec2::ZERO && !self.run.is_over;
        if has_keys || matches!(self.intention, Some(Intention::Go { .. })) {
            self.run.cancel_step();
            self.catch_up(None)?;
        }
        self.intention.take_if(|_| has_keys || self.run.is_over);
        if let Some(Intention::Take(operator)) = self.intention {
            let is_begun = self.run.start_step(operator)?;
            self.intention.take_if(|_| is_begun);
            self.catch_up(None)?;
        }
        let Some(here) = self.live.resting_spot(who).filter(|_| !self.has_begun(who)) else { return Ok(false) };
        // While a key is held, a cut does not turn the walker round.
        let seen = self
            .seen
            .as_ref()
            .filter(|_| !has_keys)
            .and_then(|seen| seen.shot.view.lens.forward().truncate().try_normalize());
        self.ahead = self.camera.heading().or(seen).unwrap_or(self.ahead);
        let way = match self.intention {
            Some(Intention::Go { room, at, progress: (last, since) }) => {
                let progress =
                    if last.distance(here.on_plan()) > 0.3 { (here.on_plan(), self.live.now) } else { (last, since) };
                let heading = self.heading(who, here, room, at).filter(|_| self.live.now - progress.1 < PATIENCE);
                self.intention = heading.map(|_| Intention::Go { room, at, progress });
                heading.unwrap_or_default()
            }
            _ => (self.ahead * keys.y - self.ahead.perp() * keys.x) * f32::from(has_keys),
        };
        let facing =
            self.camera.heading().filter(|_| self.camera.mode == CameraMode::FirstPerson && self.intention.is_none());
        let (steering, open) =
            (Steering { velocity: way * if is_running { RUNNING } else { WALKING }, facing }, self.open_passages());
        let operator = |passage: usize| open.iter().find(|open| open.0 == passage).map(|open| open.1);
        match self.live.steer(&steering, seconds, &|passage| operator(passage).is_some()) {
            Some(doorstep @ (Doorstep::Crossed(passage) | Doorstep::Reached(passage))) => {
                operator(passage).map(|operator| self.run.start_step(operator)).transpose()?;
                if matches!(doorstep, Doorstep::Crossed(_)) {
                    self.bring_off(who)?;
                }
            }
            Some(Doorstep::Barred(passage)) => {
                let why = self
                    .walks(who, passage, here.room)
                    .next()
                    .map(|walk| failing_need(self.live.stage.rules, self.replay.story.end(), &walk).0);
                self.hint = Some(format!("No way through: {}.", why.as_deref().unwrap_or("it only leads here")));
            }
            None => {}
        }
        self.log.note_place(self.live.now, self.live.stage, here);
        Ok(self.intention.is_none())
    }
}

//! Turns a cue into a beat: who walks where, and when.

pub(super) mod bystanders;
pub(super) mod exits;
pub(super) mod targets;
pub(super) mod walker;

use crate::base::geometry::{lerp, turned};
use crate::base::name::EntityId;
use crate::film::kit::Name;
use crate::film::stage::blocking::bystanders::BYSTANDER_PACE;
use crate::film::stage::blocking::targets::Target;
use crate::film::stage::blocking::walker::Walker;
use crate::film::stage::track::Track;
use crate::film::stage::{Beat, Cue, Participant, Placement, Spot, Stage};
use crate::level::rules::Place;

/// The pause that ends each beat.
const REST_SECONDS: f32 = 0.25;
/// Blockings try so many places, and then each again from a little further back.
const PLACES: usize = 4;
const STEP_BACK: f32 = 0.2;
const FALL_SECONDS: f32 = 0.5;

impl<'a> Stage<'a> {
    /// A cue can be staged in several ways, for a camera to choose among. `take` counts them from 0, the best.
    pub fn block(&self, cue: &Cue<'a>, before: &Placement, take: usize) -> Beat<'a> {
        let (wished, usual) = (&self.filming.pace, (cue.template.pace * self.filming.pace.speed).max(0.3));
        let beat = self.block_at(usual, cue, before, take);
        let walked = cue.actor.and_then(|actor| beat.tracks.get(&actor.entity()?)).map_or(0.0, Track::seconds_walking);
        match (walked / wished.longest_walk).min(wished.hurry) {
            // A gait of its own, such as sneaking, would not survive it.
            hurry if hurry > 1.02 && cue.template.gait.is_none() => self.block_at(usual * hurry, cue, before, take),
            _ => beat,
        }
    }

    fn block_at(&self, pace: f32, cue: &Cue<'a>, before: &Placement, take: usize) -> Beat<'a> {
        let seconds = cue.seconds();
        let mut beat =
            Beat { pace, effect: seconds * cue.template.effect, ..Beat::still(cue.clone(), before, seconds) };
        let actor = cue.actor.and_then(Participant::entity).filter(|id| self.looks.costumes.contains_key(id));
        match actor.and_then(|actor| Some((actor, before.spot(actor)?))) {
            Some((actor, start)) if !cue.route.is_empty() => self.block_walk(&mut beat, actor, start, take),
            Some((actor, start))
                if cue.after.place(actor) != before.state.place(actor) && !self.looks.is_down(&before.state, actor) =>
            {
                self.block_journey(&mut beat, actor, start);
            }
            Some((actor, start)) => self.block_act(&mut beat, actor, start, take),
            None => {}
        }
        let mut ending = before.clone();
        ending.spots.extend(beat.tracks.iter().map(|(&id, track)| (id, track.end())));
        beat.after = self.follow(&ending, &cue.after, actor, &cue.held_aloft);
        self.roll_things(&mut beat);
        self.move_bystanders(&mut beat);
        self.lay_down(&mut beat);
        beat.after.used.extend(beat.crossings.iter().chain(&beat.others_crossings).map(|crossing| crossing.passage));
        beat.seconds = beat.tracks.values().map(Track::seconds).fold(beat.act[1], f32::max) + REST_SECONDS;
        beat.holdings = self.holdings(&beat);
        beat.poses = self.key_poses(&beat);
        beat
    }

    fn block_walk(&self, beat: &mut Beat<'a>, actor: EntityId, start: Spot, take: usize) {
        let before = beat.before.clone();
        let mut walker = Walker::new(self, &before, actor, start, beat.pace);
        for &(door, from) in &beat.cue.route {
            let passage = self.layout.passage_of[door];
            walker.pass(passage, usize::from(self.layout.passages[passage].ends[0].room != from));
        }
        walker.step_in([0.0, 35.0, -35.0][take % 3]);
        let arrival = walker.crossings.last().map_or(0.0, |crossing| crossing.times[1]);
        end_with_walk(beat, actor, walker, arrival);
    }

    /// The actor changes rooms by an action or a reaction, and not by a door.
    fn block_journey(&self, beat: &mut Beat<'a>, actor: EntityId, start: Spot) {
        let (before, cue) = (beat.before.clone(), beat.cue.clone());
        let mut walker = Walker::new(self, &before, actor, start, beat.pace);
        let load = self.role_target(&cue, &before, cue.template.blocking.approach.as_ref(), actor, start.room);
        if let Some(place) =
            load.and_then(|load| self.standing_places(&before, actor, start.on_plan(), &load, 0.45).first().copied())
        {
            walker.walk_to(place.on_plan());
            walker.track.turn_to(place.facing);
        }
        let setting_off = walker.track.seconds();
        let ending = self.follow(&before, &cue.after, Some(actor), &cue.held_aloft);
        walker.travel(ending.spot(actor));
        if let Some(voyage) = walker.voyage {
            let goes_along = |id: &&EntityId| {
                **id != actor
                    && before.state.place(**id) == before.state.place(actor)
                    && cue.after.place(**id) == cue.after.place(actor)
            };
            for &id in self.looks.costumes.keys().filter(goes_along).take(1) {
                let (Some(from), Some(to)) = (before.spot(id), ending.spot(id)) else { continue };
                // It hurries, so as to be aboard when the boat leaves.
                let distance = from.on_plan().distance(self.waterways[voyage.waterway].mooring(voyage.side)) + 3.0;
                let mut passenger = Walker::new(
                    self,
                    &before,
                    id,
                    from,
                    BYSTANDER_PACE.max(distance / (voyage.times[0] - 1.2).max(0.3)),
                );
                passenger.ride(to.room, voyage.times[0]);
                passenger.walk_to(to.on_plan());
                beat.tracks.insert(id, passenger.track);
            }
        }
        let arrival = walker.track.seconds();
        end_with_walk(beat, actor, walker, arrival);
        beat.act[0] = setting_off;
    }

    fn block_act(&self, beat: &mut Beat<'a>, actor: EntityId, start: Spot, take: usize) {
        let (before, cue) = (beat.before.clone(), beat.cue.clone());
        let (blocking, can_walk) = (&cue.template.blocking, !self.looks.is_down(&before.state, actor));
        let mut walker = Walker::new(self, &before, actor, start, beat.pace);
        let go_to = |walker: &mut Walker, role: Option<&Name>, side: Option<Spot>| {
            let target = self.role_target(&cue, &before, role, actor, start.room).filter(|_| can_walk)?;
            let distance = blocking.distance + self.snout(actor, &before.state) + STEP_BACK * (take / PLACES) as f32;
            let places = self.standing_places(&before, actor, walker.track.end().on_plan(), &target, distance);
            let alike = side.and_then(|side| places.iter().find(|place| place.facing.dot(side.facing) > 0.9));
            let place = *alike.or(places.get((take % PLACES).min(places.len().saturating_sub(1))))?;
            walker.walk_to(place.on_plan());
            walker.track.turn_to(place.facing);
            Some(place)
        };
        let place = go_to(&mut walker, blocking.approach.as_ref(), None);
        if place.is_none() && can_walk && !cue.steps.is_empty() {
            // With nothing to go to, the actor still wants room to act in, and to be seen.
            let middle = self.layout.rooms[start.room].outline.space_at(start.on_plan()).centre();
            let wish = start.on_plan().move_towards(middle, take as f32 * 1.2);
            walker.walk_to(self.free_place(&before, start.room, actor, 0.9, wish));
            walker.track.turn_to(turned(middle - wish + start.facing * 0.1, take as f32 * 50.0));
        }
        let (began, seconds) = (walker.track.seconds(), cue.seconds());
        walker.track.wait_until(began + seconds / 3.0);
        go_to(&mut walker, blocking.then.as_ref(), place);
        beat.act = [began, began + seconds.max((walker.track.seconds() - began) * 1.5)];
        beat.effect = beat.time_at(cue.template.effect);
        let met = blocking.approach.as_ref().and_then(|role| cue.role(role)?.entity()).filter(|&id| {
            id != actor && self.looks.costumes.contains_key(&id) && !self.looks.is_down(&before.state, id)
        });
        if let (Some((other, spot)), Some(place)) = (met.and_then(|id| Some((id, before.spot(id)?))), place) {
            let mut track = Track::new(spot);
            track.wait_until(began - 0.7);
            track.turn_to(if blocking.meets {
                turned(-place.facing, blocking.opens_out * self.roomier_side(&place))
            } else {
                turned(place.facing, 25.0)
            });
            beat.tracks.insert(other, track);
        }
        beat.tracks.insert(actor, walker.track);
    }

    /// 1 if the middle of the room is to the right of `spot`, where a camera has space, and else -1.
    fn roomier_side(&self, spot: &Spot) -> f32 {
        (self.layout.rooms[spot.room].outline.space_at(spot.on_plan()).centre() - spot.on_plan())
            .perp_dot(spot.facing)
            .signum()
    }

    /// Whoever goes down staggers to where there is floor for them.
    fn lay_down(&self, beat: &mut Beat<'a>) {
        let falls = |id: &&EntityId| {
            self.looks.is_down(&beat.after.state, **id) && !self.looks.is_down(&beat.before.state, **id)
        };
        for id in Vec::from_iter(self.looks.costumes.keys().filter(falls).copied()) {
            let Some(standing) = beat.after.spot(id) else { continue };
            let lying = self.lying_place(&beat.after, id, standing);
            let track = beat.tracks.entry(id).or_insert_with(|| Track::new(standing));
            track.wait_until(lerp(beat.act[0], beat.act[1], beat.cue.template.moment).max(beat.effect) + 0.1);
            track.go(lying, FALL_SECONDS, crate::film::stage::track::Motion::Still);
            beat.after.spots.insert(id, lying);
        }
    }

    /// What plays `role`, if it is in `room` and the actor does not hold it.
    fn role_target(
        &self,
        cue: &Cue,
        placement: &Placement,
        role: Option<&Name>,
        actor: EntityId,
        room: usize,
    ) -> Option<Target> {
        let participant = cue.role(role?)?;
        let is_own =
            participant.entity().is_some_and(|id| id == actor || placement.state.place(id) == Place::HeldBy(actor));
        self.target(placement, participant, room).filter(|target| target.room == room && !is_own)
    }
}

fn end_with_walk<'a>(beat: &mut Beat<'a>, actor: EntityId, walker: Walker<'_, 'a>, effect: f32) {
    (beat.act, beat.effect) = ([0.0, walker.track.seconds()], effect);
    (beat.crossings, beat.voyage) = (walker.crossings, walker.voyage);
    beat.tracks.insert(actor, walker.track);
}

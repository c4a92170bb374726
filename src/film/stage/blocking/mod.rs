//! Blocking turns a cue into a beat: it says who walks where, and when.

mod bystanders;
mod exits;
mod targets;
mod walker;

use glam::Vec2;

use super::acting::{Holding, KeyPoses};
use super::open_floor::OpenFloor;
use super::track::{Motion, Track};
use super::{Beat, Cue, Participant, Placement, Spot, Stage};
use crate::base::geometry::turned;
use crate::base::name::EntityId;
use crate::film::kit::Name;
use crate::level::rules::Place;
use bystanders::BYSTANDER_PACE;
use walker::Walker;

pub(super) use exits::Veil;
pub(super) use targets::Target;
pub(super) use walker::{Crossing, Voyage};

/// Each beat ends with a pause of this length.
const REST_SECONDS: f32 = 0.25;
/// Nobody is slower than this, in metres a second.
const MIN_PACE: f32 = 0.3;
/// A long walk is blocked again at a quicker pace only if that is more than this multiple of the usual.
const MIN_HURRY: f32 = 1.02;
/// The takes of an act try so many places, and then each again from a little further back.
const PLACES: usize = 4;
const STEP_BACK: f32 = 0.2;
/// The takes of a walk end so many degrees to the left of straight on.
const ARRIVAL_TURNS: [f32; 3] = [0.0, 35.0, -35.0];
/// An actor with nothing to go to wants this much floor on each side. Each take goes further in, and turns further.
const ACTING_ROOM: f32 = 0.9;
const METRES_A_TAKE: f32 = 1.2;
const DEGREES_A_TAKE: f32 = 50.0;
/// One who is in the very middle of the room keeps facing as they did, as that has this weight.
const OLD_FACING_WEIGHT: f32 = 0.1;
/// Two places are on one side of their targets if the cosine between their facings is more than this.
const SAME_SIDE_COSINE: f32 = 0.9;
/// The walk to a second target is the middle third of an act, so the act lasts this multiple of the time to its end.
const ACT_TO_SECOND_WALK: f32 = 1.5;
/// Someone who is approached turns this long before the act. If they do not meet the actor, they turn away by so much.
const NOTICE_SECONDS: f32 = 0.7;
const UNAWARE_DEGREES: f32 = 25.0;
/// An actor stands this far from what they take on a journey.
const LOAD_DISTANCE: f32 = 0.45;
/// A passenger allows for a detour of this length, and aims to be aboard this early, though in no
/// less than a least time.
const BOARDING_DETOUR: f32 = 3.0;
const BOARDING_LEAD_SECONDS: f32 = 1.2;
const MIN_BOARDING_SECONDS: f32 = 0.3;
/// A fall starts this long after the instant that the panel shows, and takes this long.
const FALL_DELAY_SECONDS: f32 = 0.1;
const FALL_SECONDS: f32 = 0.5;

/// A blocker works out one take of a cue. It owns the beat until that is whole.
pub(super) struct Blocker<'s, 'a> {
    stage: &'s Stage<'a>,
    cue: &'s Cue<'a>,
    before: &'s Placement,
    take: usize,
    beat: Beat<'a>,
}

impl<'s, 'a> Blocker<'s, 'a> {
    /// Blocks a cue at its template's pace, or more quickly if the walk would be too long.
    pub fn block(stage: &'s Stage<'a>, cue: &'s Cue<'a>, before: &'s Placement, take: usize) -> Beat<'a> {
        let at_pace = |pace: f32| {
            let seconds = cue.seconds();
            let beat =
                Beat { pace, effect: seconds * cue.template.effect, ..Beat::still(cue.clone(), before, seconds) };
            Self { stage, cue, before, take, beat }.finish()
        };
        let wished = &stage.filming.pace;
        let usual = (cue.template.pace * wished.speed).max(MIN_PACE);
        let beat = at_pace(usual);
        let walked = cue.actor.and_then(|actor| beat.tracks.get(&actor.entity()?)).map_or(0.0, Track::seconds_walking);
        match (walked / wished.longest_walk).min(wished.hurry) {
            // A gait of its own, such as sneaking, would not survive it.
            hurry if hurry > MIN_HURRY && cue.template.gait.is_none() => at_pace(usual * hurry),
            _ => beat,
        }
    }

    fn finish(mut self) -> Beat<'a> {
        let Self { stage, cue, before, .. } = self;
        let actor = cue.actor.and_then(Participant::entity).filter(|&id| stage.is_character(id));
        if let Some((actor, start)) = actor.and_then(|actor| Some((actor, before.spot(actor)?))) {
            let walker = Walker::new(stage, before, actor, start, self.beat.pace);
            if !cue.route.is_empty() {
                self.block_walk(walker);
            } else if cue.after.place(actor) != before.state.place(actor) && !stage.cast.is_down(&before.state, actor) {
                self.block_journey(walker, start);
            } else {
                self.block_act(walker, start);
            }
        }
        self.beat.after = self.at_ends_of_tracks().following(stage, &cue.after, actor, &cue.held_aloft);
        self.roll_things();
        self.move_bystanders();
        self.lay_down();
        let mut beat = self.beat;
        beat.after.used.extend(beat.crossings.iter().chain(&beat.others_crossings).map(|crossing| crossing.passage));
        beat.seconds = beat.tracks.values().map(Track::seconds).fold(beat.act[1], f32::max) + REST_SECONDS;
        beat.holdings = Holding::all_in(stage, &beat);
        beat.poses = KeyPoses::all_in(stage, &beat);
        beat
    }

    /// Returns the placement before the beat, but with everyone where their track so far ends.
    fn at_ends_of_tracks(&self) -> Placement {
        let mut ending = self.before.clone();
        ending.spots.extend(self.beat.tracks.iter().map(|(&id, track)| (id, track.end())));
        ending
    }

    fn block_walk(&mut self, mut walker: Walker<'_, 'a>) {
        let layout = &self.stage.layout;
        for &(door, from) in &self.cue.route {
            let passage = layout.passage_of[door];
            walker.pass(passage, usize::from(layout.passages[passage].ends[0].room != from));
        }
        walker.step_in(ARRIVAL_TURNS[self.take % ARRIVAL_TURNS.len()]);
        let arrival = walker.crossings.last().map_or(0.0, |crossing| crossing.times[1]);
        self.end_with_walk(walker, arrival);
    }

    /// The actor changes rooms by an action or a reaction, and not by a door.
    fn block_journey(&mut self, mut walker: Walker<'_, 'a>, start: Spot) {
        let (&mut Self { stage, cue, before, .. }, actor) = (&mut *self, walker.who);
        let load = self.role_target(cue.template.blocking.approach.as_ref(), actor, start.room);
        let places = load.map(|load| load.standing_places(stage, before, actor, start.on_plan(), LOAD_DISTANCE));
        if let Some(place) = places.unwrap_or_default().first() {
            walker.walk_to(place.on_plan());
            walker.track.turn_to(place.facing);
        }
        let setting_off = walker.track.seconds();
        let ending = before.following(stage, &cue.after, Some(actor), &cue.held_aloft);
        walker.travel(ending.spot(actor));
        let goes_along = |&id: &EntityId| {
            id != actor
                && before.state.place(id) == before.state.place(actor)
                && cue.after.place(id) == cue.after.place(actor)
        };
        if let Some(voyage) = walker.voyage
            && let Some(id) = stage.cast.characters.ids().find(goes_along)
            && let Some((from, to)) = before.spot(id).zip(ending.spot(id))
        {
            // A passenger hurries, so as to be aboard when the boat leaves.
            let mooring = stage.set.rooms.waterways[voyage.waterway].mooring(voyage.side);
            let metres = from.on_plan().distance(mooring) + BOARDING_DETOUR;
            let seconds = (voyage.times[0] - BOARDING_LEAD_SECONDS).max(MIN_BOARDING_SECONDS);
            let mut passenger = Walker::new(stage, before, id, from, BYSTANDER_PACE.max(metres / seconds));
            passenger.ride(to.room, voyage.times[0]);
            passenger.walk_to(to.on_plan());
            self.beat.tracks.insert(id, passenger.track);
        }
        let arrival = walker.track.seconds();
        self.end_with_walk(walker, arrival);
        self.beat.act[0] = setting_off;
    }

    fn end_with_walk(&mut self, walker: Walker<'_, 'a>, effect: f32) {
        (self.beat.act, self.beat.effect) = ([0.0, walker.track.seconds()], effect);
        (self.beat.crossings, self.beat.voyage) = (walker.crossings, walker.voyage);
        self.beat.tracks.insert(walker.who, walker.track);
    }

    fn block_act(&mut self, mut walker: Walker<'_, 'a>, start: Spot) {
        let (&mut Self { stage, cue, before, take, .. }, actor) = (&mut *self, walker.who);
        let (blocking, can_walk) = (&cue.template.blocking, !stage.cast.is_down(&before.state, actor));
        let go_to = |walker: &mut Walker, role: Option<&Name>, side: Option<Spot>| {
            let target = self.role_target(role, actor, start.room).filter(|_| can_walk)?;
            let distance =
                blocking.distance + stage.cast.overhang(&before.state, actor) + STEP_BACK * (take / PLACES) as f32;
            let places = target.standing_places(stage, before, actor, walker.track.end().on_plan(), distance);
            let alike =
                side.and_then(|side| places.iter().find(|place| place.facing.dot(side.facing) > SAME_SIDE_COSINE));
            let place = *alike.or(places.get((take % PLACES).min(places.len().saturating_sub(1))))?;
            walker.walk_to(place.on_plan());
            walker.track.turn_to(place.facing);
            Some(place)
        };
        let place = go_to(&mut walker, blocking.approach.as_ref(), None);
        if place.is_none() && can_walk && !cue.steps.is_empty() {
            // With nothing to go to, the actor still wants room to act in, and to be seen.
            let middle = self.middle_of_space(&start);
            let wish = start.on_plan().move_towards(middle, take as f32 * METRES_A_TAKE);
            walker.walk_near(wish, ACTING_ROOM);
            walker
                .track
                .turn_to(turned(middle - wish + start.facing * OLD_FACING_WEIGHT, take as f32 * DEGREES_A_TAKE));
        }
        let (began, seconds) = (walker.track.seconds(), cue.seconds());
        walker.track.wait_until(began + seconds / 3.0);
        go_to(&mut walker, blocking.then.as_ref(), place);
        self.beat.act = [began, began + seconds.max((walker.track.seconds() - began) * ACT_TO_SECOND_WALK)];
        self.beat.effect = self.beat.time_at(cue.template.effect);
        place.into_iter().for_each(|place| self.turn_approached(actor, place));
        self.beat.tracks.insert(actor, walker.track);
    }

    /// Turns a character whom the actor, who stands at `place`, has come up to.
    fn turn_approached(&mut self, actor: EntityId, place: Spot) {
        let (stage, blocking) = (self.stage, &self.cue.template.blocking);
        let can_turn =
            |&id: &EntityId| id != actor && stage.is_character(id) && !stage.cast.is_down(&self.before.state, id);
        let met = blocking.approach.as_ref().and_then(|role| self.cue.role(role)?.entity()).filter(can_turn);
        let Some((other, spot)) = met.and_then(|id| Some((id, self.before.spot(id)?))) else { return };
        // They open out to the side where the middle of the room is, as a camera has space there.
        let roomier_side = (self.middle_of_space(&place) - place.on_plan()).perp_dot(place.facing).signum();
        let mut track = Track::new(spot);
        track.wait_until(self.beat.act[0] - NOTICE_SECONDS);
        track.turn_to(match blocking.meets {
            true => turned(-place.facing, blocking.opens_out * roomier_side),
            false => turned(place.facing, UNAWARE_DEGREES),
        });
        self.beat.tracks.insert(other, track);
    }

    fn middle_of_space(&self, spot: &Spot) -> Vec2 {
        self.stage.layout.rooms[spot.room].outline.space_at(spot.on_plan()).centre()
    }

    /// Whoever goes down staggers to where there is floor for them.
    fn lay_down(&mut self) {
        let (stage, cast, beat) = (self.stage, &self.stage.cast, &mut self.beat);
        let falls = |&id: &EntityId| cast.is_down(&beat.after.state, id) && !cast.is_down(&beat.before.state, id);
        for id in Vec::from_iter(cast.characters.ids().filter(falls)) {
            let Some(standing) = beat.after.spot(id) else { continue };
            let floor = OpenFloor::new(stage, &beat.after, standing.room, Some(id));
            let lying = floor.lying_place(cast.characters.body_reach(id), standing);
            let falls_at = beat.time_at(beat.cue.template.moment).max(beat.effect) + FALL_DELAY_SECONDS;
            let track = beat.tracks.entry(id).or_insert_with(|| Track::new(standing));
            track.wait_until(falls_at);
            track.go(lying, FALL_SECONDS, Motion::Still);
            beat.after.spots.insert(id, lying);
        }
    }

    /// Returns what plays `role`, if it is in `room` and the actor does not hold it.
    fn role_target(&self, role: Option<&Name>, actor: EntityId, room: usize) -> Option<Target> {
        let participant = self.cue.role(role?)?;
        let is_own =
            participant.entity().is_some_and(|id| id == actor || self.before.state.place(id) == Place::HeldBy(actor));
        Target::of(self.stage, self.before, participant, room).filter(|target| target.room == room && !is_own)
    }
}

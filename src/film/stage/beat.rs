//! A beat is a cue with its timing worked out: who goes where, in what pose, holding what.

use std::collections::BTreeMap;

use glam::Vec3;

use super::acting::{Holding, Item, KeyPoses};
use super::blocking::{Crossing, Voyage};
use super::track::Track;
use super::{Cue, Participant, Placement, Spot, Stage};
use crate::base::geometry::{best, lerp, smoothstep};
use crate::base::name::EntityId;
use crate::level::pin::Moment;

/// Doors and lids take this long to move.
pub(super) const OPENING_SECONDS: f32 = 0.45;
/// In a film, what has to jump takes this long to shrink away before it, and to grow back after.
pub(super) const SHRINKING_SECONDS: f32 = 0.3;
/// A skinned mesh that is struck lies down at this fraction of the act.
const SKINNED_FALL_FRACTION: f32 = 0.85;
/// No act counts as shorter than this, and no moment is nearer than this to the end of its beat.
const EPSILON_SECONDS: f32 = 0.01;

/// A panel shows a voyage at this fraction of its time.
const VOYAGE_MOMENT: f32 = 0.4;
/// It shows a walker this far before a door, or further back if they have turned to it by then, or this far after it.
const BEFORE_DOOR: f32 = 1.3;
const WELL_BEFORE_DOOR: f32 = 2.0;
const AFTER_DOOR: f32 = 1.45;
/// They have turned to it if the cosine to how they face this long before its threshold is at least this.
const AT_DOOR_SECONDS: f32 = 0.05;
const TURNED_COSINE: f32 = 0.6;
/// A passage is near if the actor is in it within this time.
const NEAR_PASSAGE_SECONDS: f32 = 2.2;
/// This far into a walk, the walker has turned and set off.
const UNDER_WAY_SECONDS: f32 = 0.9;
/// The widest stride is looked for at so many instants either way, which are this far apart.
const STRIDE_SAMPLES: i8 = 4;
const STRIDE_SAMPLE_SECONDS: f32 = 0.045;

/// The way of a climb is measured over this time.
/// A longer way than this is a cut, and one of a greater sine is upright.
const CLIMB_SAMPLE_SECONDS: f32 = 0.02;
const MAX_CLIMB_SAMPLE: f32 = 0.2;
const UPRIGHT_SINE: f32 = 0.8;
/// An arrow on the floor starts this far ahead of a walker. Where their track ends too soon, it goes on by steps.
const ARROW_START: f32 = 0.55;
const ARROW_LENGTH: f32 = 1.6;
const ARROW_STEP: f32 = 0.2;
const ARROW_STEPS: u8 = 8;

/// The times of a beat are in seconds from its start.
pub(crate) struct Beat<'a> {
    pub cue: Cue<'a>,
    pub before: Placement,
    pub after: Placement,
    pub seconds: f32,
    /// The actor goes at this pace, in metres a second.
    pub(super) pace: f32,
    /// The act starts and ends at these times. It may follow a walk.
    pub act: [f32; 2],
    /// At this time, `after` takes over from `before`.
    pub effect: f32,
    pub(super) tracks: BTreeMap<EntityId, Track<'a>>,
    /// These are the actor's crossings.
    pub(super) crossings: Vec<Crossing>,
    pub(super) others_crossings: Vec<Crossing>,
    pub(super) voyage: Option<Voyage>,
    pub(super) poses: BTreeMap<EntityId, KeyPoses>,
    pub(super) holdings: Vec<Holding<'a>>,
}

impl<'a> Beat<'a> {
    /// Returns a beat in which nobody moves.
    pub(super) fn still(cue: Cue<'a>, placement: &Placement, seconds: f32) -> Self {
        let (tracks, crossings, others_crossings, voyage, poses, holdings) = Default::default();
        let (before, after, act) = (placement.clone(), placement.clone(), [0.0, seconds]);
        Self {
            cue,
            before,
            after,
            seconds,
            pace: 1.0,
            act,
            effect: 0.0,
            tracks,
            crossings,
            others_crossings,
            voyage,
            poses,
            holdings,
        }
    }

    /// Lists who or what plays each role of its template.
    pub fn roles(&self) -> &[(String, Participant)] {
        &self.cue.roles
    }

    pub(super) fn time_at(&self, fraction: f32) -> f32 {
        lerp(self.act[0], self.act[1], fraction)
    }

    pub(super) fn fraction_at(&self, time: f32) -> f32 {
        (time - self.act[0]) / (self.act[1] - self.act[0]).max(EPSILON_SECONDS)
    }

    /// Returns when a skinned mesh that is struck lies down.
    pub(super) fn skinned_fall(&self) -> f32 {
        self.time_at(SKINNED_FALL_FRACTION).max(self.effect)
    }

    /// Eases from whether something `is_so` before the effect to whether it is after, as 0 or 1.
    pub(super) fn eased(&self, time: f32, is_so: impl Fn(&Placement) -> bool) -> f32 {
        let [from, to] = [&self.before, &self.after].map(|placement| f32::from(is_so(placement)));
        from + (to - from) * smoothstep(self.effect, (self.effect + OPENING_SECONDS).min(self.seconds), time)
    }

    /// With `is_whole`, the track goes all the way out of sight, for a camera that stays behind.
    pub(super) fn track_of(&self, who: EntityId, is_whole: bool) -> Option<&Track<'a>> {
        self.tracks.get(&who).map(|track| if is_whole { track.whole() } else { track })
    }

    pub(super) fn all_crossings(&self) -> impl Iterator<Item = &Crossing> {
        self.crossings.iter().chain(&self.others_crossings)
    }

    pub(super) fn holdings_of(&self, who: EntityId) -> impl Iterator<Item = &Holding<'a>> + Clone {
        self.holdings.iter().filter(move |holding| holding.who == who)
    }

    pub(super) fn holdings_on(&self, thing: EntityId) -> impl Iterator<Item = &Holding<'a>> + Clone {
        self.holdings.iter().filter(move |holding| holding.item == Item::Thing(thing))
    }

    /// Lists the times at which someone appears, vanishes, or is suddenly somewhere else.
    pub(super) fn jumps(&self, who: EntityId) -> impl Iterator<Item = f32> {
        self.tracks.get(&who).into_iter().flat_map(|track| track.cuts()).chain(self.moved_at(who))
    }

    /// Lists those of the jumps that no stairs, ladder or landing hides.
    pub(super) fn bare_jumps(&self, who: EntityId) -> impl Iterator<Item = f32> {
        self.tracks.get(&who).into_iter().flat_map(|track| track.bare_cuts()).chain(self.moved_at(who))
    }

    /// Returns when the rules move someone who does not walk.
    fn moved_at(&self, who: EntityId) -> Option<f32> {
        let (track, [from, to]) =
            (self.tracks.get(&who), [&self.before, &self.after].map(|placement| placement.spot(who)));
        let is_moved =
            from.is_some() != to.is_some() || track.is_none() && from.map(|spot| spot.at) != to.map(|spot| spot.at);
        is_moved.then_some(self.effect)
    }

    /// Returns whether `who` starts at what happens.
    /// An onlooker has no part, and stands in the actor's room throughout.
    pub fn startles(&self, stage: &Stage, who: EntityId) -> bool {
        let stands_by = |placement: &Placement| {
            stage.cast.relations.is_standing(&placement.state, who)
                && placement.spot(who).is_some_and(|spot| spot.room == stage.focus_room(self, self.effect))
        };
        self.cue.template.onlookers.is_some()
            && self.cue.roles.iter().all(|(_, participant)| *participant != Participant::Entity(who))
            && !stage.is_hero(Participant::Entity(who))
            && stands_by(&self.before)
            && stands_by(&self.after)
    }

    pub fn placement(&self, time: f32) -> &Placement {
        if time < self.effect { &self.before } else { &self.after }
    }

    pub fn spot_of(&self, entity: EntityId, time: f32) -> Option<Spot> {
        let resting = self.placement(time).spot(entity);
        self.tracks.get(&entity).map_or(resting, |track| resting.and(Some(track.at(time).spot)))
    }

    /// Returns the instant that must not be missed.
    pub fn climax(&self) -> f32 {
        match self.crossings.last().filter(|_| !self.cue.route.is_empty()) {
            Some(crossing) => crossing.times[1],
            None => self.time_of(Moment::Acting).unwrap_or(0.0),
        }
    }

    /// Lists each who changes rooms, with when they set off and stop.
    pub fn travellers(&self) -> impl Iterator<Item = (EntityId, [f32; 2])> {
        let travels = |track: &Track| track.end().room != track.at(0.0).spot.room && track.length() > 0.0;
        self.tracks
            .iter()
            .filter(move |(_, track)| travels(track))
            .map(|(&who, track)| (who, [track.sets_off(), track.seconds()]))
    }

    pub fn is_voyage(&self) -> bool {
        self.voyage.is_some()
    }

    /// Returns whether the actor changes rooms, by a door or a boat.
    pub fn is_journey(&self) -> bool {
        !self.crossings.is_empty() || self.is_voyage()
    }

    pub fn doors_passed(&self) -> usize {
        self.crossings.len()
    }

    /// Returns `None` where the beat has no such moment.
    pub fn time_of(&self, moment: Moment) -> Option<f32> {
        let pace = self.pace;
        // A reaction is seen where it starts, and a walk where it ends.
        let crossing = if self.cue.route.is_empty() { self.crossings.first() } else { self.crossings.last() };
        let time = match (moment, self.voyage) {
            (Moment::Acting | Moment::Passing, Some(voyage)) => lerp(voyage.times[0], voyage.times[1], VOYAGE_MOMENT),
            (Moment::Acting, None) => match crossing {
                Some(crossing) => self.in_stride(crossing.times[0] - BEFORE_DOOR / pace),
                None => self.time_at(self.cue.template.moment),
            },
            (Moment::Leaving, _) => self.lined_up(crossing?.times[0], pace),
            (Moment::Passing, None) => crossing?.passing,
            (Moment::Arriving, _) => self.in_stride(self.crossings.last()?.landed + AFTER_DOOR / pace),
        };
        Some(time.clamp(0.0, (self.seconds - EPSILON_SECONDS).max(0.0)))
    }

    /// Lists the passages that the actor is at or near at `time`: those ahead, and then those behind.
    pub fn passages_near(&self, time: f32) -> impl Iterator<Item = usize> {
        let near = self
            .crossings
            .iter()
            .filter(move |one| (one.times[0] - time).max(time - one.times[1]) < NEAR_PASSAGE_SECONDS)
            .rev();
        let ahead = near.clone().filter(move |crossing| crossing.times[0] >= time);
        ahead.chain(near).map(|crossing| crossing.passage)
    }

    /// Returns an instant a stride or two before the actor is at a door at `time`, if possible once
    /// they have turned to it.
    fn lined_up(&self, time: f32, pace: f32) -> f32 {
        let facing =
            |time: f32| self.cue.actor.and_then(|actor| self.spot_of(actor.entity()?, time)).map(|spot| spot.facing);
        let times = [WELL_BEFORE_DOOR, BEFORE_DOOR].map(|metres| self.in_stride(time - metres / pace));
        let facings = facing(times[0]).zip(facing(time - AT_DOOR_SECONDS));
        times[usize::from(facings.is_some_and(|(early, late)| early.dot(late) < TURNED_COSINE))]
    }

    /// Returns the instant near `time` at which a walking actor's stride is widest, which is when a
    /// walk looks like one.
    fn in_stride(&self, time: f32) -> f32 {
        let Some(track) = self.cue.actor.and_then(|actor| self.tracks.get(&actor.entity()?)) else { return time };
        let times = (-STRIDE_SAMPLES..=STRIDE_SAMPLES)
            .map(|step| time.max(UNDER_WAY_SECONDS) + STRIDE_SAMPLE_SECONDS * f32::from(step));
        let steps = |time: f32| track.bout(time, &track.at(time), 1.0).map_or(0.0, |bout| bout.taken);
        best(times, |&time| -(steps(time).fract() - 0.5).abs()).unwrap_or(time)
    }

    /// Returns which way the actor is going at `time`, if they are climbing, crawling or leaping and not walking.
    pub fn climb_at(&self, time: f32) -> Option<Vec3> {
        let track = self.tracks.get(&self.cue.actor?.entity()?).filter(|_| self.voyage.is_none())?;
        let (stance, soon) = (track.at(time), track.at(time + CLIMB_SAMPLE_SECONDS).spot);
        let way =
            Some(soon.at - stance.spot.at).filter(|way| way.length() < MAX_CLIMB_SAMPLE).and_then(Vec3::try_normalize);
        let way = way
            .filter(|way| way.z.abs() > UPRIGHT_SINE)
            .map_or(stance.spot.facing.extend(0.0), |way| Vec3::Z * way.z.signum());
        stance.posed.is_some_and(|(_, fraction)| fraction > 0.5).then_some(way)
    }

    /// Returns the next few steps of an actor who is changing rooms, for an arrow on the floor.
    pub fn way_ahead(&self, time: f32) -> Vec<Spot> {
        let actor = self
            .cue
            .actor
            .and_then(Participant::entity)
            .filter(|_| !self.crossings.is_empty() && self.climb_at(time).is_none());
        let mut trail = actor
            .and_then(|actor| self.trails(actor, time + ARROW_START / self.pace).into_iter().next())
            .unwrap_or_default();
        let Some((&start, &end)) = trail.first().zip(trail.last()) else { return trail };
        let onward = |step: u8| Spot { at: end.at + end.facing.extend(0.0) * ARROW_STEP * f32::from(step), ..end };
        trail.extend((1..ARROW_STEPS).map(onward));
        trail.into_iter().take_while(|spot| spot.at.distance(start.at) < ARROW_LENGTH).collect()
    }

    /// Lists the stretches that a character walks from `time` on.
    pub fn trails(&self, character: EntityId, time: f32) -> Vec<Vec<Spot>> {
        self.tracks.get(&character).map(|track| track.trails(time)).unwrap_or_default()
    }
}

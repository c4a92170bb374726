//! A cue with its timing worked out: who goes where, in what pose, holding what.

use std::collections::BTreeMap;

use glam::Vec3;

use crate::base::geometry::{best, lerp};
use crate::base::name::EntityId;
use crate::film::kit::Pose;
use crate::film::stage::acting::holding::Holding;
use crate::film::stage::blocking::walker::{Crossing, Voyage};
use crate::film::stage::track::Track;
use crate::film::stage::{Cue, Participant, Placement, Spot, Stage};
use crate::level::pin::Moment;

/// By so many seconds into a walk, the walker has turned and set off.
const UNDER_WAY: f32 = 0.9;
const ARROW_LENGTH: f32 = 1.6;

/// Times are in seconds from its start.
pub(crate) struct Beat<'a> {
    pub cue: Cue<'a>,
    pub before: Placement,
    pub after: Placement,
    pub seconds: f32,
    /// The actor's, in metres a second.
    pub(super) pace: f32,
    /// The start and end of the act, which may follow a walk.
    pub act: [f32; 2],
    /// When `after` takes over from `before`.
    pub effect: f32,
    pub(super) tracks: BTreeMap<EntityId, Track<'a>>,
    /// The actor's.
    pub(super) crossings: Vec<Crossing>,
    pub(super) others_crossings: Vec<Crossing>,
    pub(super) voyage: Option<Voyage>,
    pub(super) poses: BTreeMap<EntityId, Vec<(f32, Pose)>>,
    pub(super) holdings: Vec<Holding<'a>>,
}

impl<'a> Beat<'a> {
    /// One in which nobody moves.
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

    /// Who or what plays each role of its template.
    pub fn roles(&self) -> &[(String, Participant)] {
        &self.cue.roles
    }

    pub(super) fn time_at(&self, share: f32) -> f32 {
        lerp(self.act[0], self.act[1], share)
    }

    /// When a beast that is struck lies down.
    pub(super) fn fall(&self) -> f32 {
        self.time_at(0.85).max(self.effect)
    }

    pub fn placement(&self, time: f32) -> &Placement {
        if time < self.effect { &self.before } else { &self.after }
    }

    pub fn spot_of(&self, entity: EntityId, time: f32) -> Option<Spot> {
        let resting = self.placement(time).spot(entity);
        self.tracks.get(&entity).map_or(resting, |track| resting.and(Some(track.at(time).spot)))
    }

    /// The instant that must not be missed.
    pub fn climax(&self) -> f32 {
        match self.crossings.last().filter(|_| !self.cue.route.is_empty()) {
            Some(crossing) => crossing.times[1],
            None => self.time_of(Moment::Acting).unwrap_or(0.0),
        }
    }

    /// Each who changes rooms, with when they set off and stop.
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

    /// Whether the actor changes rooms, by a door or a boat.
    pub fn is_journey(&self) -> bool {
        !self.crossings.is_empty() || self.is_voyage()
    }

    pub fn doors_passed(&self) -> usize {
        self.crossings.len()
    }

    /// `None` where the beat has no such moment.
    pub fn time_of(&self, moment: Moment) -> Option<f32> {
        let pace = self.pace;
        // A reaction is seen where it starts, and a walk where it ends.
        let crossing = if self.cue.route.is_empty() { self.crossings.first() } else { self.crossings.last() };
        let time = match (moment, self.voyage) {
            (Moment::Acting | Moment::Passing, Some(voyage)) => lerp(voyage.times[0], voyage.times[1], 0.4),
            (Moment::Acting, None) => match crossing {
                Some(crossing) => self.in_stride(crossing.times[0] - 1.3 / pace),
                None => self.time_at(self.cue.template.moment),
            },
            (Moment::Leaving, _) => self.lined_up(crossing?.times[0], pace),
            (Moment::Passing, None) => crossing?.passing,
            (Moment::Arriving, _) => self.in_stride(self.crossings.last()?.landed + 1.45 / pace),
        };
        Some(time.clamp(0.0, (self.seconds - 0.01).max(0.0)))
    }

    /// The passages that the actor is at or near at `time`: those ahead, and then those behind.
    pub fn passages_near(&self, time: f32) -> impl Iterator<Item = usize> {
        let near = self.crossings.iter().filter(move |one| (one.times[0] - time).max(time - one.times[1]) < 2.2).rev();
        let ahead = near.clone().filter(move |crossing| crossing.times[0] >= time);
        ahead.chain(near).map(|crossing| crossing.passage)
    }

    /// A stride or two before the actor is at a door at `time`, and if possible once they have turned toward it.
    fn lined_up(&self, time: f32, pace: f32) -> f32 {
        let facing =
            |time: f32| self.cue.actor.and_then(|actor| self.spot_of(actor.entity()?, time)).map(|spot| spot.facing);
        let times = [2.0, 1.3].map(|metres| self.in_stride(time - metres / pace));
        times[usize::from(facing(times[0]).zip(facing(time - 0.05)).is_some_and(|(early, late)| early.dot(late) < 0.6))]
    }

    /// The instant near `time` at which a walking actor's stride is widest, which is when a walk looks like one.
    fn in_stride(&self, time: f32) -> f32 {
        let Some(track) = self.cue.actor.and_then(|actor| self.tracks.get(&actor.entity()?)) else { return time };
        let times = (-4..=4_i8).map(|step| time.max(UNDER_WAY) + 0.045 * f32::from(step));
        let steps = |time: f32| track.bout(time, &track.at(time), 1.0).map_or(0.0, |bout| bout.taken);
        best(times, |&time| -(steps(time).fract() - 0.5).abs()).unwrap_or(time)
    }

    /// Which way the actor is going at `time`, if they are climbing, crawling or leaping and not walking.
    pub fn climb_at(&self, time: f32) -> Option<Vec3> {
        let track = self.tracks.get(&self.cue.actor?.entity()?).filter(|_| self.voyage.is_none())?;
        let (stance, soon) = (track.at(time), track.at(time + 0.02).spot);
        let way = Some(soon.at - stance.spot.at).filter(|way| way.length() < 0.2).and_then(Vec3::try_normalize);
        let way =
            way.filter(|way| way.z.abs() > 0.8).map_or(stance.spot.facing.extend(0.0), |way| Vec3::Z * way.z.signum());
        stance.posed.is_some_and(|(_, share)| share > 0.5).then_some(way)
    }

    /// The next few steps of an actor who is changing rooms, for an arrow on the floor.
    pub fn way_ahead(&self, time: f32) -> Vec<Spot> {
        let actor = self
            .cue
            .actor
            .and_then(Participant::entity)
            .filter(|_| !self.crossings.is_empty() && self.climb_at(time).is_none());
        let mut trail =
            actor.and_then(|actor| self.trails(actor, time + 0.55 / self.pace).into_iter().next()).unwrap_or_default();
        let Some((&start, &end)) = trail.first().zip(trail.last()) else { return trail };
        trail.extend((1..8_u8).map(|step| Spot { at: end.at + end.facing.extend(0.0) * 0.2 * f32::from(step), ..end }));
        trail.into_iter().take_while(|spot| spot.at.distance(start.at) < ARROW_LENGTH).collect()
    }

    /// The stretches that a character walks from `time` on.
    pub fn trails(&self, character: EntityId, time: f32) -> Vec<Vec<Spot>> {
        self.tracks.get(&character).map(|track| track.trails(time)).unwrap_or_default()
    }
}

impl Stage<'_> {
    /// The room that the beat is about at `time`.
    pub fn focus_room(&self, beat: &Beat, time: f32) -> usize {
        let room_of = |participant: Participant| {
            let walking = participant.entity().and_then(|entity| beat.spot_of(entity, time)).map(|spot| spot.room);
            let states = [beat.placement(time), &beat.before, &beat.after].map(|placement| &placement.state);
            walking.or_else(|| states.into_iter().find_map(|state| self.room_of(state, participant)))
        };
        let heroes = self.rules.heroes.iter().copied().map(Participant::Entity);
        beat.cue.actor.into_iter().chain(beat.cue.named.iter().copied()).chain(heroes).find_map(room_of).unwrap_or(0)
    }
}

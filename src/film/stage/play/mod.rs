//! The beats of a story on one clock. Those that have nothing to do with each other overlap.

pub(super) mod noises;
pub(super) mod orders;

use std::collections::{BTreeMap, BTreeSet};

use crate::base::name::EntityId;
use crate::film::stage::blocking::bystanders::{ELBOW_ROOM, closest_approach};
use crate::film::stage::blocking::walker::Crossing;
use crate::film::stage::{Beat, Participant, Purpose, Spot, Stage};
use crate::level::rules::Place;
use crate::level::story::changes_between;

/// The least seconds between the climaxes of two beats, so that a viewer can take both in.
const CLIMAX_GAP: f32 = 2.4;
/// The same for one reaction that moves many.
const CROWD_GAP: f32 = 0.7;
/// Nothing starts sooner than this after its cause, or after the beat before it.
const REACTION_SECONDS: f32 = 0.3;

/// What is said about a beat, in seconds from its start. It may begin before that, and has to be over before what is said
/// about the next begins.
pub(crate) type Speaking = std::ops::Range<f32>;

pub(crate) struct Play<'p, 'a> {
    pub stage: &'p Stage<'a>,
    pub beats: Vec<&'p Beat<'a>>,
    /// In order.
    pub starts: Vec<f32>,
    pub seconds: f32,
    is_narrated: bool,
    /// Its first beat then lasts throughout, and has all that no other has a part for.
    is_live: bool,
    /// For each character, thing and door, the beats that it has a part in.
    parts: BTreeMap<Participant, Vec<usize>>,
    /// By passage, each with the start of its beat.
    crossings: BTreeMap<usize, Vec<(f32, Crossing)>>,
}

impl<'p, 'a> Play<'p, 'a> {
    /// `speaking` is by beat, or empty.
    pub fn new(stage: &'p Stage<'a>, beats: Vec<&'p Beat<'a>>, speaking: &[Speaking]) -> Self {
        let (starts, parts, crossings) = Default::default();
        let mut play = Self {
            stage,
            beats,
            starts,
            seconds: 0.0,
            is_narrated: !speaking.is_empty(),
            is_live: false,
            parts,
            crossings,
        };
        let mut quiet = 0.0_f32;
        for index in 0..play.beats.len() {
            let (beat, cast) = (play.beats[index], stage.cast_of(play.beats[index]));
            let start = play.earliest_start(index, &cast, speaking.get(index).map_or(0.0, |said| quiet - said.start));
            quiet = speaking.get(index).map_or(quiet, |said| start + said.end);
            play.starts.push(start);
            play.seconds = play.seconds.max(start + beat.seconds).max(quiet);
            cast.into_iter().for_each(|participant| play.parts.entry(participant).or_default().push(index));
            for crossing in beat.crossings.iter().chain(&beat.others_crossings) {
                play.crossings.entry(crossing.passage).or_default().push((start, *crossing));
            }
        }
        play
    }

    /// Of beats that have their starts and casts already, with `backdrop` behind them.
    pub(super) fn live(
        stage: &'p Stage<'a>,
        backdrop: &'p Beat<'a>,
        mut timed: Vec<(f32, &'p Beat<'a>, &BTreeSet<Participant>)>,
        crossings: BTreeMap<usize, Vec<(f32, Crossing)>>,
    ) -> Self {
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (starts, beats) = [(0.0, backdrop)].into_iter().chain(timed.iter().map(|one| (one.0, one.1))).unzip();
        let mut parts: BTreeMap<Participant, Vec<usize>> = BTreeMap::new();
        for (index, (.., cast)) in (1..).zip(&timed) {
            cast.iter().for_each(|&participant| parts.entry(participant).or_default().push(index));
        }
        Self { stage, beats, starts, seconds: backdrop.seconds, is_narrated: false, is_live: true, parts, crossings }
    }

    pub fn end_of(&self, index: usize) -> f32 {
        self.starts[index] + self.beats[index].seconds
    }

    /// Its end, or if the next beat then still waits for the narrator, the start of that.
    pub fn in_mind_until(&self, index: usize) -> f32 {
        let next = self.starts.get(index + 1).copied().unwrap_or(self.seconds);
        if self.is_narrated { self.end_of(index).max(next) } else { self.end_of(index) }
    }

    pub fn climax_of(&self, index: usize) -> f32 {
        self.starts[index] + self.beats[index].climax()
    }

    /// Whether a beat and the one before it are reactions of two who do the same in one room, or who both set off.
    pub fn is_in_crowd(&self, index: usize) -> bool {
        let Some(&[one, other]) = index.checked_sub(1).and_then(|last| self.beats.get(last..=index)) else {
            return false;
        };
        let [room, other_room] = [one, other].map(|beat| self.stage.focus_room(beat, 0.0));
        let is_alike = room == other_room && one.cue.key.split(' ').next() == other.cue.key.split(' ').next()
            || one.doors_passed().min(other.doors_passed()) > 0;
        is_alike && one.cue.steps.is_empty() && other.cue.steps.is_empty() && one.cue.actor != other.cue.actor
    }

    fn earliest_start(&self, index: usize, cast: &BTreeSet<Participant>, least: f32) -> f32 {
        let (beat, Some(last)) = (self.beats[index], index.checked_sub(1)) else { return 0.0 };
        if [index, last].iter().any(|&index| self.beats[index].cue.purpose == Purpose::Establishing) {
            return self.seconds.max(least);
        }
        let gap = if self.is_in_crowd(index) { CROWD_GAP } else { CLIMAX_GAP };
        let mut start = (self.starts[last] + REACTION_SECONDS)
            .max(self.climax_of(last) + gap - beat.climax())
            .min(self.seconds)
            .max(least);
        for part in cast.iter().filter_map(|participant| self.parts.get(participant)?.last()) {
            start = start.max(self.end_of(*part));
        }
        let first_of_crowd = (0..=index).rev().find(|&index| !self.is_in_crowd(index)).unwrap_or(0);
        let running = Vec::from_iter((0..index).filter(|&other| self.end_of(other) > start));
        for &other in running.iter().filter(|&&other| other < first_of_crowd) {
            let (rules, state) = (self.stage.rules, &self.beats[other].cue.before);
            // A step that was allowed before the other beat need not wait for its effect.
            let played = beat.cue.steps.iter().try_fold(state.clone(), |state, step| {
                Some(rules.allows(&state, step).then(|| rules.take(&state, step))?.ok()?.settled().clone())
            });
            if beat.cue.steps.is_empty() || played.is_none() {
                // What someone's leaving allows does not wait for them to arrive.
                let cause = self.beats[other];
                let left = cause
                    .crossings
                    .first()
                    .filter(|_| cause.cue.route.is_empty())
                    .map_or(cause.effect, |crossing| crossing.times[0]);
                start = start.max((self.starts[other] + left + REACTION_SECONDS).min(self.end_of(other)));
            }
        }
        let collides = |other: usize, start: f32| {
            let mut pairs =
                self.beats[other].tracks.values().flat_map(|one| beat.tracks.values().map(move |own| (one, own)));
            start < self.end_of(other)
                && pairs.any(|(one, own)| closest_approach(one, own, start - self.starts[other]) < ELBOW_ROOM)
        };
        while running.iter().any(|&other| collides(other, start)) {
            start = (start + 0.25).min(self.seconds);
        }
        start
    }

    /// The last beat to have started.
    pub fn latest(&self, time: f32) -> usize {
        self.starts.partition_point(|&start| start <= time).saturating_sub(1)
    }

    /// The beat that knows of all that others have finished by `time`.
    pub(super) fn backdrop(&self, time: f32) -> usize {
        if self.is_live { 0 } else { self.latest(time) }
    }

    /// The beat that says where `participant` is at `time`.
    pub(super) fn owner(&self, participant: Participant, time: f32) -> usize {
        let (latest, parts) = (self.latest(time), self.parts.get(&participant).map_or(&[][..], Vec::as_slice));
        let last_part = parts[..parts.partition_point(|&index| index <= latest)].last();
        last_part.copied().filter(|&index| time < self.end_of(index)).unwrap_or_else(|| self.backdrop(time))
    }

    /// A beat, and how far into it `time` is.
    pub(super) fn within(&self, index: usize, time: f32) -> (&'p Beat<'a>, f32) {
        (self.beats[index], (time - self.starts[index]).clamp(0.0, self.beats[index].seconds))
    }

    pub fn is_idle(&self, who: EntityId, time: f32) -> bool {
        let (owner, participant) = (self.owner(Participant::Entity(who), time), Participant::Entity(who));
        let has_part = self.parts.get(&participant).is_some_and(|parts| parts.binary_search(&owner).is_ok());
        !has_part || self.beats[owner].cue.purpose == Purpose::Establishing
    }

    pub fn spot(&self, entity: EntityId, time: f32) -> Option<Spot> {
        let (beat, time) = self.within(self.owner(Participant::Entity(entity), time), time);
        beat.spot_of(entity, time)
    }

    /// The times at which someone appears, vanishes, or is suddenly somewhere else. In order.
    pub fn jumps(&self, who: EntityId) -> Vec<f32> {
        let parts = self.parts.get(&Participant::Entity(who)).into_iter().flatten();
        let mut jumps = Vec::from_iter(
            parts.flat_map(|&index| self.beats[index].jumps(who).map(move |time| self.starts[index] + time)),
        );
        jumps.extend(
            self.beats.iter().zip(&self.starts).filter(|(beat, _)| beat.cue.is_new_scene).map(|(_, start)| start),
        );
        jumps.sort_by(f32::total_cmp);
        jumps
    }

    /// Those that are walked through, or whose door has a part. All of them, if the story sets a new scene.
    pub(super) fn passages_in_use(&self) -> BTreeSet<usize> {
        let layout = &self.stage.layout;
        if self.beats.iter().skip(1).any(|beat| beat.cue.is_new_scene) {
            return (0..layout.passages.len()).collect();
        }
        let doors = self.parts.keys().filter_map(|participant| match participant {
            Participant::Door(door) => Some(layout.passage_of[*door]),
            Participant::Entity(_) => None,
        });
        doors.chain(self.crossings.keys().copied()).collect()
    }

    pub(super) fn crossings(&self, passage: usize) -> &[(f32, Crossing)] {
        self.crossings.get(&passage).map_or(&[], Vec::as_slice)
    }
}

impl Beat<'_> {
    pub(super) fn jumps(&self, who: EntityId) -> impl Iterator<Item = f32> {
        self.tracks.get(&who).into_iter().flat_map(|track| track.cuts()).chain(self.moved_at(who))
    }

    /// Those of the jumps that no stairs, ladder or landing hides.
    pub(super) fn bare_jumps(&self, who: EntityId) -> impl Iterator<Item = f32> {
        self.tracks.get(&who).into_iter().flat_map(|track| track.bare_cuts()).chain(self.moved_at(who))
    }

    /// When the rules move someone who does not walk.
    fn moved_at(&self, who: EntityId) -> Option<f32> {
        let (track, [from, to]) =
            (self.tracks.get(&who), [&self.before, &self.after].map(|placement| placement.spot(who)));
        let is_moved =
            from.is_some() != to.is_some() || track.is_none() && from.map(|spot| spot.at) != to.map(|spot| spot.at);
        is_moved.then_some(self.effect)
    }
}

impl Stage<'_> {
    /// All that a beat moves, changes or needs in its place. A door stands for its whole passage.
    pub(super) fn cast_of(&self, beat: &Beat) -> BTreeSet<Participant> {
        let (cue, states) = (&beat.cue, [&beat.before.state, &beat.after.state]);
        let changes = changes_between(self.rules, states[0], states[1]);
        // A clock ticks in every beat, and shows in none.
        let shown = changes.iter().filter(|change| !matches!(change, crate::level::story::Change::Number { .. }));
        let moved = self.looks.things.keys().filter(|&&id| beat.before.spot(id) != beat.after.spot(id));
        let entities = shown.map(|change| change.subject()).chain(beat.tracks.keys().chain(moved).copied());
        let doors = self.doors_moved(states).map(Participant::Door);
        let roles = cue.roles.iter().map(|(_, participant)| *participant).chain(cue.named.iter().copied());
        let mut cast =
            BTreeSet::from_iter(entities.map(|id| self.participant(id)).chain(doors).chain(roles).map(|participant| {
                match participant {
                    Participant::Door(door) => {
                        Participant::Door(self.layout.passages[self.layout.passage_of[door]].doors[0])
                    }
                    participant => participant,
                }
            }));
        cast.retain(|participant| {
            participant.entity().is_none_or(|id| self.is_character(id) || self.looks.things.contains_key(&id))
        });
        // What holds or is held goes with it, to the depth of a thing in a bag in a hand.
        for (&thing, state) in
            [(); 2].iter().flat_map(|()| self.looks.things.keys()).flat_map(|thing| states.map(|state| (thing, state)))
        {
            if let Place::HeldBy(holder) = state.place(thing)
                && [thing, holder].iter().any(|&id| cast.contains(&Participant::Entity(id)))
            {
                cast.extend([thing, holder].map(Participant::Entity));
            }
        }
        cast
    }
}

//! Gives each beat of a story its start. Those that have nothing to do with each other overlap.

use std::collections::{BTreeMap, BTreeSet};

use crate::film::stage::track::ELBOW_ROOM;
use crate::film::stage::{Beat, Participant, Purpose, Stage};
use crate::level::rules::Place;
use crate::level::story::{Change, changes_between};

/// At least this time lies between the climaxes of two beats, so that a viewer can take both in.
const CLIMAX_GAP_SECONDS: f32 = 2.4;
/// This much is enough within one reaction that moves many.
const CROWD_GAP_SECONDS: f32 = 0.7;
/// Nothing starts sooner than this after its cause, or after the beat before it.
const REACTION_SECONDS: f32 = 0.3;
/// A beat in which someone would walk into someone of another is put off by this much at a time.
const DELAY_STEP_SECONDS: f32 = 0.25;

/// This is when something is said about a beat, in seconds from its start. It may begin before that, and has to be over
/// before what is said about the next begins.
pub(crate) type Speaking = std::ops::Range<f32>;

/// A schedule grows by one beat at a time.
pub(super) struct Schedule<'p, 'a> {
    stage: &'p Stage<'a>,
    beats: &'p [&'p Beat<'a>],
    /// The beats that are scheduled so far start at these times.
    pub starts: Vec<f32>,
    /// By this time all of them are over, with what is said about them.
    pub seconds: f32,
    /// Each character, thing and door has a part in these beats.
    pub parts: BTreeMap<Participant, Vec<usize>>,
}

impl<'p, 'a> Schedule<'p, 'a> {
    /// `speaking` has an entry for each beat, or is empty.
    pub fn new(stage: &'p Stage<'a>, beats: &'p [&'p Beat<'a>], speaking: &[Speaking]) -> Self {
        let mut schedule = Self { stage, beats, starts: Vec::new(), seconds: 0.0, parts: BTreeMap::new() };
        let mut quiet = 0.0_f32;
        for (index, beat) in beats.iter().enumerate() {
            let (said, participants) = (speaking.get(index), participants_in(stage, beat));
            let start = schedule.earliest_start(index, &participants, said.map_or(0.0, |said| quiet - said.start));
            quiet = said.map_or(quiet, |said| start + said.end);
            schedule.starts.push(start);
            schedule.seconds = schedule.seconds.max(start + beat.seconds).max(quiet);
            participants.into_iter().for_each(|participant| schedule.parts.entry(participant).or_default().push(index));
        }
        schedule
    }

    fn end_of(&self, index: usize) -> f32 {
        self.starts[index] + self.beats[index].seconds
    }

    fn earliest_start(&self, index: usize, participants: &BTreeSet<Participant>, least: f32) -> f32 {
        let (beat, Some(last)) = (self.beats[index], index.checked_sub(1)) else { return 0.0 };
        if [index, last].iter().any(|&index| self.beats[index].cue.purpose == Purpose::Establishing) {
            return self.seconds.max(least);
        }
        let is_in_crowd = |index: usize| joins_crowd(self.stage, self.beats, index);
        let gap = if is_in_crowd(index) { CROWD_GAP_SECONDS } else { CLIMAX_GAP_SECONDS };
        let last_climax = self.starts[last] + self.beats[last].climax();
        let mut start =
            (self.starts[last] + REACTION_SECONDS).max(last_climax + gap - beat.climax()).min(self.seconds).max(least);
        for part in participants.iter().filter_map(|participant| self.parts.get(participant)?.last()) {
            start = start.max(self.end_of(*part));
        }
        let first_of_crowd = (0..=index).rev().find(|&index| !is_in_crowd(index)).unwrap_or(0);
        let running = Vec::from_iter((0..index).filter(|&other| self.end_of(other) > start));
        for &other in running.iter().filter(|&&other| other < first_of_crowd && self.may_follow_from(beat, other)) {
            // What someone's leaving allows does not wait for them to arrive.
            let cause = self.beats[other];
            let leaving = cause.crossings.first().filter(|_| cause.cue.route.is_empty());
            let effect = leaving.map_or(cause.effect, |crossing| crossing.times[0]);
            start = start.max((self.starts[other] + effect + REACTION_SECONDS).min(self.end_of(other)));
        }
        let collides = |other: usize, start: f32| {
            let mut pairs =
                self.beats[other].tracks.values().flat_map(|one| beat.tracks.values().map(move |own| (one, own)));
            start < self.end_of(other)
                && pairs.any(|(one, own)| one.closest_approach(own, start - self.starts[other]) < ELBOW_ROOM)
        };
        while running.iter().any(|&other| collides(other, start)) {
            start = (start + DELAY_STEP_SECONDS).min(self.seconds);
        }
        start
    }

    /// A reaction may follow from any earlier beat, but a step that was allowed before one need not
    /// wait for its effect.
    fn may_follow_from(&self, beat: &Beat, earlier: usize) -> bool {
        let rules = self.stage.rules;
        let played = beat.cue.steps.iter().try_fold(self.beats[earlier].cue.before.clone(), |state, step| {
            Some(rules.allows(&state, step).then(|| rules.take(&state, step))?.ok()?.settled().clone())
        });
        beat.cue.steps.is_empty() || played.is_none()
    }
}

/// Returns whether a beat and the one before it are reactions of two who do the same in one room, or who both set off.
pub(super) fn joins_crowd(stage: &Stage, beats: &[&Beat], index: usize) -> bool {
    let Some(&[one, other]) = index.checked_sub(1).and_then(|last| beats.get(last..=index)) else { return false };
    let [room, other_room] = [one, other].map(|beat| stage.focus_room(beat, 0.0));
    let is_alike = room == other_room && one.cue.key.split(' ').next() == other.cue.key.split(' ').next()
        || one.doors_passed().min(other.doors_passed()) > 0;
    is_alike && one.cue.steps.is_empty() && other.cue.steps.is_empty() && one.cue.actor != other.cue.actor
}

/// Lists all that a beat moves, changes or needs in its place. A door stands for its whole passage.
pub(crate) fn participants_in(stage: &Stage, beat: &Beat) -> BTreeSet<Participant> {
    let (cue, things, states) = (&beat.cue, &stage.cast.things, [&beat.before.state, &beat.after.state]);
    let changes = changes_between(stage.rules, states[0], states[1]);
    // A clock ticks in every beat, and shows in none.
    let shown = changes.iter().filter(|change| !matches!(change, Change::Number { .. }));
    let moved = things.ids().filter(|&id| beat.before.spot(id) != beat.after.spot(id));
    let entities = shown.map(Change::subject).chain(beat.tracks.keys().copied()).chain(moved);
    let doors = stage.set.doors.moved(states).map(Participant::Door);
    let roles = cue.roles.iter().map(|(_, participant)| *participant).chain(cue.named.iter().copied());
    let on_stage = |participant: Participant| match participant {
        Participant::Door(door) => {
            Some(Participant::Door(stage.layout.passages[stage.layout.passage_of[door]].doors[0]))
        }
        Participant::Entity(id) => (stage.is_character(id) || things.contains(id)).then_some(participant),
    };
    let mut all =
        BTreeSet::from_iter(entities.map(|id| stage.participant(id)).chain(doors).chain(roles).filter_map(on_stage));
    // What holds or is held goes with it, to the depth of a thing in a bag in a hand.
    for (thing, state) in things.ids().chain(things.ids()).flat_map(|thing| states.map(|state| (thing, state))) {
        if let Place::HeldBy(holder) = state.place(thing)
            && [thing, holder].iter().any(|&id| all.contains(&Participant::Entity(id)))
        {
            all.extend([thing, holder].map(Participant::Entity));
        }
    }
    all
}

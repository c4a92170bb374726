//! A play is the beats of a story on one clock. It says which beat has each participant at any time.

mod noises;
mod orders;
mod schedule;

use std::collections::{BTreeMap, BTreeSet};

use super::blocking::Crossing;
use super::scene::SceneBuilder;
use super::{Beat, Detail, Framing, Instant, Participant, Purpose, Spot, Stage};
use crate::base::name::EntityId;
use schedule::{Schedule, joins_crowd};

pub(crate) use orders::{Deed, Order};
pub(crate) use schedule::Speaking;
pub(super) use schedule::participants_in;

pub(crate) struct Play<'p, 'a> {
    pub stage: &'p Stage<'a>,
    pub beats: Vec<&'p Beat<'a>>,
    /// The beats start at these times, which are in order.
    pub starts: Vec<f32>,
    pub seconds: f32,
    is_narrated: bool,
    /// The first beat of a live play lasts throughout, and has all that no other has a part for.
    is_live: bool,
    /// Each character, thing and door has a part in these beats.
    parts: BTreeMap<Participant, Vec<usize>>,
    /// Each passage has its crossings, each with the start of its beat.
    crossings: BTreeMap<usize, Vec<(f32, Crossing)>>,
}

impl<'p, 'a> Play<'p, 'a> {
    /// `speaking` has an entry for each beat, or is empty.
    pub fn new(stage: &'p Stage<'a>, beats: Vec<&'p Beat<'a>>, speaking: &[Speaking]) -> Self {
        let Schedule { starts, seconds, parts, .. } = Schedule::new(stage, &beats, speaking);
        let mut crossings: BTreeMap<usize, Vec<_>> = BTreeMap::new();
        for (beat, &start) in beats.iter().zip(&starts) {
            beat.all_crossings()
                .for_each(|&crossing| crossings.entry(crossing.passage).or_default().push((start, crossing)));
        }
        Self { stage, beats, starts, seconds, is_narrated: !speaking.is_empty(), is_live: false, parts, crossings }
    }

    /// Makes a play of beats that have their starts and participants already, with `backdrop` behind them.
    pub(super) fn live(
        stage: &'p Stage<'a>,
        backdrop: &'p Beat<'a>,
        mut timed: Vec<(f32, &'p Beat<'a>, &BTreeSet<Participant>)>,
        crossings: BTreeMap<usize, Vec<(f32, Crossing)>>,
    ) -> Self {
        timed.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (starts, beats) = [(0.0, backdrop)].into_iter().chain(timed.iter().map(|one| (one.0, one.1))).unzip();
        let mut parts: BTreeMap<Participant, Vec<usize>> = BTreeMap::new();
        for (index, (.., participants)) in (1..).zip(&timed) {
            participants.iter().for_each(|&participant| parts.entry(participant).or_default().push(index));
        }
        Self { stage, beats, starts, seconds: backdrop.seconds, is_narrated: false, is_live: true, parts, crossings }
    }

    pub fn end_of(&self, index: usize) -> f32 {
        self.starts[index] + self.beats[index].seconds
    }

    /// Returns the end of a beat, or if the next beat then still waits for the narrator, the start of that.
    pub fn in_mind_until(&self, index: usize) -> f32 {
        let next = self.starts.get(index + 1).copied().unwrap_or(self.seconds);
        if self.is_narrated { self.end_of(index).max(next) } else { self.end_of(index) }
    }

    pub fn climax_of(&self, index: usize) -> f32 {
        self.starts[index] + self.beats[index].climax()
    }

    /// Returns whether a beat is one more of a crowd's reactions.
    pub fn is_in_crowd(&self, index: usize) -> bool {
        joins_crowd(self.stage, &self.beats, index)
    }

    /// Builds the scene round `room` at `time`.
    pub fn instant(&self, room: usize, time: f32, framing: Framing, detail: Detail) -> Instant {
        SceneBuilder::of_play(self, room, time, framing, detail).finish()
    }

    /// Returns the last beat to have started.
    pub fn latest(&self, time: f32) -> usize {
        self.starts.partition_point(|&start| start <= time).saturating_sub(1)
    }

    /// Returns the beat that knows of all that others have finished by `time`.
    pub(super) fn backdrop(&self, time: f32) -> usize {
        if self.is_live { 0 } else { self.latest(time) }
    }

    /// Returns the beat that says where `participant` is at `time`.
    pub(super) fn owner(&self, participant: Participant, time: f32) -> usize {
        let (latest, parts) = (self.latest(time), self.parts.get(&participant).map_or(&[][..], Vec::as_slice));
        let last_part = parts[..parts.partition_point(|&index| index <= latest)].last();
        last_part.copied().filter(|&index| time < self.end_of(index)).unwrap_or_else(|| self.backdrop(time))
    }

    /// Returns a beat, and how far into it `time` is.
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

    /// Lists, in order, the times at which someone appears, vanishes, or is suddenly somewhere else.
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

    /// Lists the passages that are walked through, or whose door has a part, or all of them if the
    /// story sets a new scene.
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

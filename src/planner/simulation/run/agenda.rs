//! What the facilitator has yet to do: the opening, the episodes and the triggers.

use std::cmp::Reverse;
use std::collections::VecDeque;

use crate::level::story_spec::{Staging, StorySpec, Trigger};
use crate::planner::simulation::world::{Probe, World};

#[derive(Clone)]
pub(super) struct Agenda<'w> {
    spec: &'w StorySpec,
    due: VecDeque<Due<'w>>,
    /// This is the episode that is on, and when it began.
    episode: Option<(usize, u32)>,
    played: Vec<usize>,
    fired: Vec<Probe>,
    /// The stagings that are due only say how things stand, so nobody appraises them.
    pub sets_scene: bool,
}

/// A move that the facilitator has to make.
#[derive(Clone, Copy)]
pub(super) enum Due<'w> {
    /// It takes any one binding of any one of these actions.
    Staging(&'w [usize]),
    /// Everyone comes to know how the story opens.
    Briefing,
    /// It begins any one episode that is eligible.
    Episode,
}

impl<'w> Agenda<'w> {
    pub fn new(spec: &'w StorySpec) -> Self {
        let (due, episode, played, fired) = Default::default();
        let mut agenda = Self { spec, due, episode, played, fired, sets_scene: true };
        agenda.schedule(&spec.opening);
        agenda.due.push_back(Due::Briefing);
        agenda.due.extend((!spec.episodes.is_empty()).then_some(Due::Episode));
        agenda
    }

    fn schedule(&mut self, stagings: &'w [Staging]) {
        self.due.extend(stagings.iter().map(|actions| Due::Staging(actions)));
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty()
    }

    pub fn pop(&mut self) -> Option<Due<'w>> {
        self.due.pop_front()
    }

    /// Returns the triggers that have not fired and whose condition holds, each with its probe and its earliest time.
    fn armed(&self, world: &World, state: &[u64]) -> impl Iterator<Item = (&'w Trigger, Probe, u32)> {
        let spec = self.spec;
        let of_episode = self.episode.map(|(episode, began)| (Some(episode), &spec.episodes[episode].triggers, began));
        let lists = of_episode.into_iter().chain([(None, &spec.triggers, 0)]);
        let all = lists.flat_map(|(episode, triggers, began)| {
            let numbered = triggers.iter().enumerate();
            numbered.map(move |(nth, trigger)| (trigger, Probe::Trigger(episode, nth), began + trigger.after))
        });
        all.filter(|(_, probe, _)| !self.fired.contains(probe) && world.passes(state, *probe))
    }

    /// Schedules the stagings of the trigger with the highest priority that is due. Returns false if none is.
    pub fn fire_trigger(&mut self, world: &World, state: &[u64], now: u32) -> bool {
        let due = self.armed(world, state).filter(|(_, _, time)| *time <= now);
        let Some((trigger, probe, _)) = due.min_by_key(|(trigger, ..)| Reverse(trigger.priority)) else { return false };
        self.fired.push(probe);
        self.sets_scene = false;
        self.schedule(&trigger.stagings);
        true
    }

    pub fn next_trigger_time(&self, world: &World, state: &[u64]) -> Option<u32> {
        self.armed(world, state).map(|(_, _, time)| time).min()
    }

    pub fn eligible_episodes(&self, world: &World, state: &[u64]) -> Vec<usize> {
        let unplayed = (0..self.spec.episodes.len()).filter(|episode| !self.played.contains(episode));
        unplayed.filter(|&episode| world.passes(state, Probe::Eligible(episode))).collect()
    }

    pub fn begin_episode(&mut self, episode: usize, now: u32) {
        self.episode = Some((episode, now));
        self.played.push(episode);
        self.schedule(&self.spec.episodes[episode].introduction);
    }

    pub fn is_episode_over(&self, world: &World, state: &[u64]) -> bool {
        self.episode.is_some_and(|(episode, _)| world.passes(state, Probe::Over(episode)))
    }

    /// Schedules the close of the episode that is on, and then the next one. Returns false if none is on.
    pub fn end_episode(&mut self) -> bool {
        let Some((episode, _)) = self.episode.take() else { return false };
        self.sets_scene = true;
        self.due.extend([Due::Staging(std::slice::from_ref(&self.spec.episodes[episode].closer)), Due::Episode]);
        true
    }
}

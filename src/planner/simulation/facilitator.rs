//! Shapes a story from outside: it runs episodes and triggers, and settles what the author has left open.
//!
//! It never chooses for a character. To judge a choice, it plays the story on from there with the same dice.

use std::collections::VecDeque;

use super::actions::Activity;
use super::grounding::Probe;
use super::{Entry, Occurrence, Planner, Run, World};
use crate::base::random::Random;
use crate::level::rules::Step;
use crate::level::story_spec::{Facilitator, Trigger};
use crate::planner::task::Looping;

/// The impact of a choice is that of so many seconds after it.
const HORIZON: u32 = 60;
/// So many choices are tried out at most.
const MAX_TRIED: usize = 24;

#[derive(Clone)]
pub(super) struct Agenda {
    due: VecDeque<Due>,
    /// The one that is on, and when it began.
    episode: Option<(usize, u32)>,
    played: Vec<usize>,
    fired: Vec<Probe>,
    pub luck: Random,
    /// The stagings that are due only say how things stand, so nobody appraises them.
    pub sets_scene: bool,
    /// This run only tries a choice out, so it tries out none of its own in full.
    is_rehearsal: bool,
}

#[derive(Clone)]
enum Due {
    /// Any one binding of any one of these actions.
    Staging(Vec<usize>),
    /// Everyone comes to know how the story opens.
    Briefing,
    Episode,
}

#[derive(Clone)]
pub(super) enum Choice {
    Staging(usize),
    Episode(usize),
    Outcome(Activity),
}

impl Agenda {
    pub fn new(world: &World, seed: u64) -> Self {
        let spec = world.level.spec;
        let due = spec
            .opening
            .iter()
            .cloned()
            .map(Due::Staging)
            .chain([Due::Briefing])
            .chain((!spec.episodes.is_empty()).then_some(Due::Episode));
        let (episode, played, fired) = Default::default();
        Self {
            due: due.collect(),
            episode,
            played,
            fired,
            luck: Random::new(&format!("{seed} facilitator")),
            sets_scene: true,
            is_rehearsal: false,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.due.is_empty()
    }
}

impl<'w> Run<'w> {
    /// Makes the facilitator's next move. Gives false if none is due.
    pub(super) fn facilitate(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        let (world, episodes) = (self.world, &self.world.level.spec.episodes);
        let choices: Vec<Choice> = match self.agenda.due.pop_front() {
            Some(Due::Staging(actions)) => {
                let is_one = |&operator: &usize| matches!(world.step(operator), Step::Act { action, .. } if actions.contains(action));
                let operators = (0..world.task.operators.len()).filter(is_one);
                operators.filter(|&operator| world.allows(&self.truth, operator)).map(Choice::Staging).collect()
            }
            Some(Due::Briefing) => {
                self.brief();
                world.level.spec.beliefs.iter().for_each(|&(who, action)| self.suggest(who, action, &[]));
                Vec::new()
            }
            Some(Due::Episode) => {
                let unplayed = (0..episodes.len()).filter(|episode| !self.agenda.played.contains(episode));
                unplayed
                    .filter(|&episode| world.passes(&self.truth, Probe::Eligible(episode)))
                    .map(Choice::Episode)
                    .collect()
            }
            None => {
                let is_over =
                    self.agenda.episode.is_some_and(|(episode, _)| world.passes(&self.truth, Probe::Over(episode)));
                return Ok(self.fire_trigger() || is_over && self.end_episode());
            }
        };
        self.settle_on(choices.into_iter().map(|choice| (choice, 1)).collect(), planner).map(|()| true)
    }

    /// Those that have not fired, each with its condition and its earliest time.
    fn armed(&self) -> impl Iterator<Item = (&'w Trigger, Probe, u32)> {
        let spec = self.world.level.spec;
        let of_episode =
            self.agenda.episode.map(|(episode, began)| (Some(episode), &spec.episodes[episode].triggers, began));
        let lists = of_episode.into_iter().chain([(None, &spec.triggers, 0)]);
        let all = lists.flat_map(|(episode, triggers, began)| {
            triggers
                .iter()
                .enumerate()
                .map(move |(nth, trigger)| (trigger, Probe::Trigger(episode, nth), began + trigger.after))
        });
        all.filter(|(_, probe, _)| !self.agenda.fired.contains(probe) && self.world.passes(&self.truth, *probe))
    }

    fn fire_trigger(&mut self) -> bool {
        let due = self
            .armed()
            .filter(|(_, _, time)| *time <= self.now)
            .min_by_key(|(trigger, ..)| std::cmp::Reverse(trigger.priority));
        let Some((trigger, probe, _)) = due else { return false };
        self.agenda.fired.push(probe);
        self.agenda.sets_scene = false;
        self.agenda.due.extend(trigger.stagings.iter().cloned().map(Due::Staging));
        true
    }

    pub(super) fn next_trigger_time(&self) -> Option<u32> {
        self.armed().map(|(_, _, time)| time).min()
    }

    /// Gives false if none is on.
    pub(super) fn end_episode(&mut self) -> bool {
        let Some((episode, _)) = self.agenda.episode.take() else { return false };
        self.agenda.sets_scene = true;
        self.minds.iter_mut().for_each(|mind| (mind.activity, mind.intention) = (None, None));
        self.agenda.due.extend([Due::Staging(vec![self.world.level.spec.episodes[episode].closer]), Due::Episode]);
        true
    }

    /// Takes one of `choices`, each of which comes with its weight in a lottery.
    pub(super) fn settle_on(
        &mut self,
        mut choices: Vec<(Choice, u32)>,
        planner: &mut Planner<'w>,
    ) -> Result<(), Looping> {
        if choices.len() > 1 {
            let drawn = self.agenda.luck.weighted(&Vec::from_iter(choices.iter().map(|choice| choice.1)));
            choices.rotate_left(drawn);
        }
        let (by_impact, way_points) =
            (self.settings.facilitator == Facilitator::Impact, self.world.level.spec.way_points.len());
        let steers = self.settings.steers && self.way_points < way_points && !self.agenda.is_rehearsal;
        let mut best = (None, 0);
        for (index, (choice, _)) in
            choices.iter().enumerate().take(MAX_TRIED).filter(|_| choices.len() > 1 && (steers || by_impact))
        {
            let mut trial = self.clone();
            (trial.agenda.is_rehearsal, trial.player) = (true, None);
            trial.take(choice)?;
            trial.go_on(planner, |trial| by_impact && !self.agenda.is_rehearsal && trial.now < self.now + HORIZON)?;
            let impact = if by_impact { trial.impact() } else { 0 };
            trial.go_on(planner, |trial| steers && trial.way_points < way_points)?;
            let merit = Some((if steers { trial.way_points } else { 0 }, impact));
            best = if merit > best.0 { (merit, index) } else { best };
        }
        choices.get(best.1).map_or(Ok(()), |(choice, _)| self.take(choice))
    }

    fn take(&mut self, choice: &Choice) -> Result<(), Looping> {
        match *choice {
            Choice::Outcome(ref activity) => self.perform(activity),
            Choice::Staging(operator) => {
                let entry = Entry::new(Occurrence::Staging(self.world.step(operator).clone()), self.now, self.now);
                self.happen(entry, None, Some(operator), None).map(drop)
            }
            Choice::Episode(index) => self.begin_episode(index),
        }
    }

    fn begin_episode(&mut self, index: usize) -> Result<(), Looping> {
        let (world, episode) = (self.world, &self.world.level.spec.episodes[index]);
        self.agenda.episode = Some((index, self.now));
        self.agenda.played.push(index);
        self.agenda.due.extend(episode.introduction.iter().cloned().map(Due::Staging));
        world.bound(episode.opener, &[]).map(|operator| self.take(&Choice::Staging(operator))).transpose()?;
        self.brief();
        Ok(())
    }
}

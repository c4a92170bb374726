//! One run of a story: its state, its clock and its end.

use std::collections::VecDeque;

use super::beliefs::Sight;
use super::deliberation::Mind;
use super::facilitator::Agenda;
use super::grounding::Probe;
use super::plot::Plotting;
use super::{Chronicle, Intervention, Planner, StoryEnding, World};
use crate::base::diagnostic::Diagnostic;
use crate::base::random::Random;
use crate::level::story_spec::{Appraisal, Emotion, Facilitator};
use crate::level::wording::captions::capitalised;
use crate::planner::task::Looping;

/// A story that has this many events is going round in circles, however short they are.
pub(super) const MAX_EVENTS: usize = 20_000;

/// What is asked of a run.
#[derive(Clone, Copy)]
pub(crate) struct RunSettings<'w> {
    pub seed: u64,
    pub appraisal: Appraisal,
    pub facilitator: Facilitator,
    pub steers: bool,
    /// In the order of their times.
    pub interventions: &'w [Intervention],
}

#[derive(Clone)]
pub(crate) struct Run<'w> {
    pub world: &'w World<'w>,
    pub(super) settings: RunSettings<'w>,
    /// The character whose steps are a person's to choose.
    pub(super) player: Option<usize>,
    pub(super) now: u32,
    pub(super) truth: Vec<u64>,
    pub(super) sight: Sight,
    pub(super) minds: Vec<Mind>,
    /// The characters' dice. The facilitator has its own, so that trying a choice out does not change what they do.
    pub(super) random: Random,
    pub(super) agenda: Agenda,
    pub(super) plotting: Plotting,
    pub(super) interventions: VecDeque<&'w Intervention>,
    /// The aims whose `once` has yet to hold.
    pub(super) untried: Vec<usize>,
    /// How many way-points, and how many constraints, lie behind.
    pub way_points: usize,
    pub(super) constraints: usize,
    pub chronicle: Chronicle,
    pub is_over: bool,
    /// Each time that it changed, and to what.
    pub tension: Vec<(u32, f32)>,
}

impl<'w> Run<'w> {
    pub fn new(world: &'w World<'w>, settings: RunSettings<'w>) -> Self {
        let truth = world.space.transition.pack(&world.task.start);
        let mut run = Self {
            player: None,
            now: 0,
            sight: world.sight(&truth),
            minds: vec![Mind::new(truth.clone()); world.cast.len()],
            random: Random::new(&format!("{} cast", settings.seed)),
            agenda: Agenda::new(world, settings.seed),
            plotting: Plotting::default(),
            interventions: settings.interventions.iter().collect(),
            untried: (0..world.aims.len()).filter(|&aim| !world.aims[aim].once.is(true)).collect(),
            way_points: 0,
            constraints: 0,
            chronicle: Chronicle::default(),
            is_over: false,
            tension: Vec::new(),
            world,
            settings,
            truth,
        };
        run.take_stock();
        run
    }

    /// Plays to the end. If the world is stopped first, the run stalls, and its chronicle is the start of the whole one.
    pub fn finish(&mut self, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        while !self.is_over {
            let (events, seconds, way_points) = (self.chronicle.entries.len(), self.chronicle.seconds, self.way_points);
            let done = self.advance(planner);
            self.worded(done)?;
            if (self.world.is_stopped)() {
                // The last turn may rest on a search that was cut short, so it is taken back.
                self.chronicle.entries.truncate(events);
                (self.chronicle.seconds, self.way_points, self.is_over) = (seconds, way_points, true);
                let says = "The story is not finished.".to_owned();
                self.chronicle.ending = StoryEnding { name: "stalled".to_owned(), says, stalled: true };
            }
        }
        Ok(())
    }

    pub(super) fn worded<T>(&self, result: Result<T, Looping>) -> Result<T, Diagnostic> {
        result.map_err(|looping| self.world.level.rules.looping(looping.0))
    }

    pub(super) fn go_on(
        &mut self,
        planner: &mut Planner<'w>,
        is_wanted: impl Fn(&Self) -> bool,
    ) -> Result<(), Looping> {
        while !self.is_over && is_wanted(self) && !(self.world.is_stopped)() {
            self.advance(planner)?;
        }
        Ok(())
    }

    /// Does the one thing that is due.
    fn advance(&mut self, planner: &mut Planner<'w>) -> Result<(), Looping> {
        if self.chronicle.entries.len() >= MAX_EVENTS {
            self.stall(&format!("The story stops after {MAX_EVENTS} events."), planner);
            return Ok(());
        }
        if self.facilitate(planner)? {
            return Ok(());
        }
        if let Some(intervention) = self.interventions.pop_front_if(|next| next.at <= self.now) {
            self.intervene(intervention)?;
        } else if let Some(who) =
            self.minds.iter().position(|mind| mind.activity.as_ref().is_some_and(|activity| activity.end <= self.now))
        {
            self.complete(who, planner)?;
        } else {
            let is_plotted = self.world.level.spec.is_plotted();
            let has_acted = if is_plotted { self.follow_plot(planner) } else { self.let_one_act(planner)? };
            if !has_acted {
                self.pass_time(planner)?;
            }
        }
        Ok(())
    }

    /// Whether the facilitator and the cast have done all that is due, and nobody is in the middle of anything.
    pub(super) fn is_idle(&self) -> bool {
        self.agenda.is_empty() && self.minds.iter().all(|mind| mind.activity.is_none())
    }

    fn pass_time(&mut self, planner: &mut Planner<'w>) -> Result<(), Looping> {
        let (settings, feels) = (self.world.level.spec.settings, self.anyone_feels());
        let fading = (self.now / settings.fade + 1) * settings.fade;
        let of_cast = self.minds.iter().flat_map(Mind::alarms).chain(self.next_trigger_time());
        let of_episode = of_cast.filter(|&time| time > self.now).min();
        if of_episode.is_none() && self.end_episode() {
            return Ok(());
        }
        let next = of_episode
            .into_iter()
            .chain(self.interventions.front().map(|next| next.at))
            .chain(feels.then_some(fading))
            .min();
        match next {
            None => self.come_to_rest(planner),
            Some(time) if time > settings.longest => {
                self.stall(&format!("Time runs out after {} seconds.", settings.longest), planner);
            }
            Some(time) => self.move_clock_to(time)?,
        }
        Ok(())
    }

    fn anyone_feels(&self) -> bool {
        self.world.cast.iter().flat_map(|person| &person.emotions).any(|&var| self.world.get(&self.truth, var) > 0)
    }

    /// While anyone feels, it must not pass over a time at which emotions fade.
    pub(super) fn move_clock_to(&mut self, time: u32) -> Result<(), Looping> {
        self.now = time;
        self.minds.iter_mut().for_each(|mind| mind.wake(time));
        if time.is_multiple_of(self.world.level.spec.settings.fade) && self.anyone_feels() {
            self.fade()
        } else {
            Ok(())
        }
    }

    fn fade(&mut self) -> Result<(), Looping> {
        let world = self.world;
        for &var in world.cast.iter().flat_map(|person| &person.emotions) {
            let less = world.get(&self.truth, var) - 1;
            world.set(&mut self.truth, var, less);
        }
        let faded = self.truth.clone();
        self.settle()?;
        (0..self.minds.len()).for_each(|who| drop(self.look(who)));
        self.take_stock();
        if self.is_over || self.truth != faded {
            self.chronicle.seconds = self.now;
        }
        Ok(())
    }

    /// Fires the reactions that feelings have set off.
    pub(super) fn settle(&mut self) -> Result<(), Looping> {
        let mut before = self.truth.clone();
        if !self.world.every_reaction.is_empty() {
            self.world.space.transition.settle(&self.world.every_reaction, &mut self.truth, &mut before)?;
            self.sight = self.world.sight(&self.truth);
        }
        Ok(())
    }

    /// After every change: notes what has been passed, and whether the story is over.
    pub(super) fn take_stock(&mut self) {
        let (world, spec) = (self.world, self.world.level.spec);
        let (minds, truth) = (&self.minds, &self.truth);
        self.untried.retain(|&aim| {
            let owner = world.aims[aim].owner.filter(|_| !spec.is_plotted());
            !world.holds(owner.map_or(truth, |owner| &minds[owner].belief), world.aims[aim].once)
        });
        for (passed, goals) in [(&mut self.way_points, &spec.way_points), (&mut self.constraints, &spec.constraints)] {
            *passed += goals[*passed..].iter().take_while(|&&goal| world.passes(truth, Probe::Until(goal))).count();
        }
        let tense = world
            .cast
            .iter()
            .flat_map(|person| Emotion::TENSE.map(|emotion| world.get(truth, person.feeling(emotion))));
        let tension = tense.sum::<i32>() as f32 / world.cast.len() as f32;
        if self.tension.last().is_none_or(|last| last.1 != tension) {
            self.tension.push((self.now, tension));
        }
        self.reach_ending(false);
    }

    pub(super) fn reach_ending(&mut self, is_at_rest: bool) {
        let level = self.world.level;
        let mut endings = level.spec.endings.iter().enumerate().filter(|(_, ending)| is_at_rest || !ending.at_rest);
        if let Some((_, ending)) = endings.find(|(index, _)| self.world.passes(&self.truth, Probe::Ending(*index))) {
            let says = ending.says.as_ref().map(|says| level.said(says, &[]));
            let says = says.unwrap_or_else(|| capitalised(&format!("{}.", crate::base::name::readable(&ending.name))));
            (self.is_over, self.chronicle.ending) =
                (true, StoryEnding { name: ending.name.clone(), says, stalled: false });
        }
    }

    fn come_to_rest(&mut self, planner: &mut Planner<'w>) {
        self.reach_ending(true);
        if !self.is_over {
            self.stall("Nothing more happens.", planner);
        }
    }

    /// Ends the story short of any ending, and says what each character is left wanting.
    pub fn stall(&mut self, why: &str, planner: &mut Planner<'w>) {
        let wishes = Vec::from_iter((0..self.minds.len()).filter_map(|who| self.unmet_wish(who, planner)));
        let wishes = if wishes.is_empty() { "No character has a goal left.".to_owned() } else { wishes.join(" ") };
        let says = if self.world.level.spec.is_plotted() { why.to_owned() } else { format!("{why} {wishes}") };
        (self.is_over, self.chronicle.ending) = (true, StoryEnding { name: "stalled".to_owned(), says, stalled: true });
    }

    /// The sum over its events.
    pub fn impact(&self) -> u32 {
        self.chronicle.entries.iter().map(|entry| entry.impact).sum()
    }
}

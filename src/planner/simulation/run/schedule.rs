//! The main loop of a run: it does whatever is due, and otherwise moves the clock to the next thing that will be.

use super::Run;
use super::mind::Mind;
use crate::base::diagnostic::Diagnostic;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::record::StoryEnding;
use crate::planner::task::Looping;

/// A story that has this many events is going round in circles, however short they are.
pub(super) const MAX_EVENTS: usize = 20_000;

impl<'w> Run<'w> {
    /// Plays to the end. If the world is stopped first, the run stalls, and its chronicle is the start of the whole
    /// one.
    pub fn finish(&mut self, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        while !self.is_over {
            let (events, seconds, way_points) = (self.chronicle.entries.len(), self.chronicle.seconds, self.way_points);
            let done = self.advance(planner);
            self.worded(done)?;
            if (self.world.is_stopped)() {
                // The last turn may rest on a search that was cut short, so it is taken back.
                self.chronicle.entries.truncate(events);
                (self.chronicle.seconds, self.way_points) = (seconds, way_points);
                self.end_with(StoryEnding::stalled("The story is not finished."));
            }
        }
        Ok(())
    }

    /// Plays a plot up to where its next stage has to be chosen.
    pub fn play_stage(&mut self, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        let done = self.advance_while(planner, &|run| !(run.is_idle() && run.is_stage_over()));
        self.worded(done)
    }

    pub(super) fn advance_while(
        &mut self,
        planner: &mut Planner<'w>,
        is_wanted: &dyn Fn(&Self) -> bool,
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
        let has_ended = |mind: &Mind| mind.activity.as_ref().is_some_and(|activity| activity.end <= self.now);
        if let Some(intervention) = self.interventions.pop_front_if(|next| next.at <= self.now) {
            self.intervene(intervention)?;
        } else if let Some(who) = self.minds.iter().position(has_ended) {
            self.complete(who, planner)?;
        } else if !self.move_cast(planner)? {
            self.pass_time(planner)?;
        }
        Ok(())
    }

    /// Lets the plot, or else a character, start a step. Returns false if there is none to start.
    pub(super) fn move_cast(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        if self.world.level.spec.is_plotted() { Ok(self.follow_plot(planner)) } else { self.let_one_act(planner) }
    }

    fn pass_time(&mut self, planner: &mut Planner<'w>) -> Result<(), Looping> {
        let settings = self.world.level.spec.settings;
        let fading = self.anyone_feels().then_some((self.now / settings.fade + 1) * settings.fade);
        let trigger = self.agenda.next_trigger_time(self.world, &self.truth.state);
        let of_episode = self.minds.iter().flat_map(Mind::alarms).chain(trigger).filter(|&time| time > self.now).min();
        if of_episode.is_none() && self.end_episode() {
            return Ok(());
        }
        match [of_episode, self.interventions.front().map(|next| next.at), fading].into_iter().flatten().min() {
            None => self.come_to_rest(planner),
            Some(time) if time > settings.longest => {
                self.stall(&format!("Time runs out after {} seconds.", settings.longest), planner);
            }
            Some(time) => self.move_clock_to(time)?,
        }
        Ok(())
    }

    fn come_to_rest(&mut self, planner: &mut Planner<'w>) {
        self.reach_ending(true);
        if !self.is_over {
            self.stall("Nothing more happens.", planner);
        }
    }

    fn anyone_feels(&self) -> bool {
        self.world.emotions().any(|var| self.world.get(&self.truth.state, var) > 0)
    }

    /// While anyone feels, the clock must not pass over a time at which emotions fade.
    pub(super) fn move_clock_to(&mut self, time: u32) -> Result<(), Looping> {
        self.now = time;
        self.minds.iter_mut().for_each(|mind| mind.wake(time));
        let is_due = time.is_multiple_of(self.world.level.spec.settings.fade) && self.anyone_feels();
        if is_due { self.fade() } else { Ok(()) }
    }

    fn fade(&mut self) -> Result<(), Looping> {
        let world = self.world;
        world.emotions().for_each(|var| world.add(&mut self.truth.state, var, -1));
        let faded = self.truth.state.clone();
        self.settle()?;
        self.minds.iter_mut().for_each(|mind| drop(mind.beliefs.look(world, &self.truth)));
        self.note_progress();
        if self.is_over || self.truth.state != faded {
            self.chronicle.seconds = self.now;
        }
        Ok(())
    }
}

//! A run in real time. Whoever shows it moves its clock and says when each step takes effect, and may play a character.

use super::Run;
use super::schedule::MAX_EVENTS;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::rules::Step;
use crate::planner::simulation::intervention::Intervention;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::record::StoryEnding;
use crate::planner::task::Looping;

/// An episode ends after so many seconds in which nobody has done anything.
const PATIENCE: u32 = 20;

/// A step that has been begun.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct UnderWay {
    pub who: EntityId,
    pub operator: usize,
    /// The step should not take effect before this second.
    pub due: u32,
}

impl<'w> Run<'w> {
    pub fn hand_over(&mut self, player: EntityId) {
        self.player = self.place_in_cast(player);
    }

    fn place_in_cast(&self, who: EntityId) -> Option<usize> {
        self.world.objects[who.index()].character
    }

    pub fn seconds(&self) -> u32 {
        self.now
    }

    /// Moves the clock on, and lets the facilitator and every character but the player's start what is due.
    pub fn keep_up(&mut self, now: u32, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        let mut go_on = || {
            while self.now < now && !self.is_over {
                self.move_clock_to(self.now + 1)?;
            }
            while !self.is_over && self.start_next(planner)? {}
            Ok(())
        };
        let result = go_on();
        self.worded(result)
    }

    fn start_next(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        if self.chronicle.entries.len() >= MAX_EVENTS {
            self.stop();
            return Ok(false);
        }
        if self.facilitate(planner)? || self.move_cast(planner)? {
            return Ok(true);
        }
        let last = self.chronicle.entries.last().map_or(0, |entry| entry.end);
        let is_quiet = self.is_idle()
            && self.agenda.next_trigger_time(self.world, &self.truth.state).is_none()
            && self.now >= last + PATIENCE;
        Ok(is_quiet && self.end_episode())
    }

    pub fn under_way(&self) -> impl Iterator<Item = UnderWay> {
        self.minds.iter().zip(&self.world.cast).filter_map(|(mind, person)| {
            mind.activity.as_ref().map(|activity| UnderWay {
                who: person.id,
                operator: activity.operator,
                due: activity.end,
            })
        })
    }

    /// Returns the steps that the rules allow the player now, each with its operator.
    pub fn choices(&self) -> impl Iterator<Item = (usize, &'w Step)> {
        let own = self.player.filter(|_| !self.is_over).into_iter().flat_map(|who| &self.world.cast[who].operators);
        own.filter(|&&operator| self.world.allows(&self.truth.state, operator))
            .map(|&operator| (operator, self.world.step(operator)))
    }

    /// Begins one of the choices. Returns false if it is with someone who is busy, and has to be tried again.
    pub fn start_step(&mut self, operator: usize) -> Result<bool, Diagnostic> {
        let Some(who) = self.player.filter(|_| self.choices().any(|choice| choice.0 == operator)) else {
            return Ok(true);
        };
        self.cancel_step();
        let begun = self.begin(who, operator, Vec::new());
        self.worded(begun).map(|()| !std::mem::take(&mut self.minds[who].is_waiting))
    }

    pub fn cancel_step(&mut self) {
        if self.player.and_then(|who| self.minds[who].activity.take()).is_some() {
            self.minds.iter_mut().for_each(|mind| mind.is_stale = true);
        }
    }

    /// The step that `who` has under way takes effect, or fails.
    pub fn finish_step(&mut self, who: EntityId, planner: &mut Planner<'w>) -> Result<(), Diagnostic> {
        let Some(who) = self.place_in_cast(who).filter(|_| !self.is_over) else { return Ok(()) };
        if let Some(activity) = self.minds[who].activity.as_ref().filter(|_| self.player == Some(who)) {
            self.plot.steps.pop_front_if(|next| next.0 == activity.operator);
        }
        let done = self.complete(who, planner);
        self.worded(done)
    }

    /// Makes an intervention at the present time. Returns false if it cannot be done.
    pub fn intervene_now(
        &mut self,
        action: usize,
        binding: Vec<EntityId>,
        words: Option<String>,
    ) -> Result<bool, Diagnostic> {
        let operator = self.world.bound(action, &binding);
        if self.is_over || !operator.is_some_and(|operator| self.world.allows(&self.truth.state, operator)) {
            return Ok(false);
        }
        let done = self.intervene(&Intervention { at: self.now, action, binding, words });
        self.worded(done).map(|()| true)
    }

    /// Returns what the player's character wants and has yet to reach, each as it follows "to".
    pub fn players_desires(&self) -> Vec<String> {
        let (world, Some(who)) = (self.world, self.player) else { return Vec::new() };
        let belief = &self.minds[who].beliefs.state;
        let is_live = |&&goal: &&usize| world.holds(belief, world.goals[goal].wanted) && world.is_open(belief, goal);
        world.cast[who].desires.iter().filter(is_live).map(|&goal| world.goal_words(goal)).collect()
    }

    /// Ends the story where it is: by an ending for a story at rest, if it is at rest and one fits.
    pub fn stop(&mut self) {
        if !self.is_over && self.is_idle() {
            self.reach_ending(true);
        }
        if !self.is_over {
            self.end_with(StoryEnding::stalled("Play stops here."));
        }
        self.chronicle.seconds = self.now;
    }
}

//! Shapes a story from outside: it works through the agenda, and settles what the author has left open.
//!
//! It never chooses for a character. To judge a choice, it rehearses: it plays a copy of the run on from there, with
//! the same dice.

use super::Run;
use super::agenda::Due;
use super::mind::{Activity, Mind};
use crate::level::rules::Step;
use crate::level::story_spec::Facilitator;
use crate::planner::simulation::planning::Planner;
use crate::planner::simulation::record::{Entry, Occurrence};
use crate::planner::simulation::world::Seen;
use crate::planner::task::{Looping, Var};

/// The impact of a choice is that of so many seconds after it.
const HORIZON: u32 = 60;
/// At most so many choices are rehearsed.
const MAX_REHEARSED: usize = 24;

enum Choice {
    Staging(usize),
    Episode(usize),
    /// A character's step turns out in this way.
    Outcome(Activity),
}

/// How well a rehearsal has gone. Way-points come first, and impact only breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Score {
    way_points: usize,
    impact: u32,
}

impl<'w> Run<'w> {
    /// Makes the facilitator's next move. Returns false if none is due.
    pub(super) fn facilitate(&mut self, planner: &mut Planner<'w>) -> Result<bool, Looping> {
        let (world, state) = (self.world, &self.truth.state);
        let choices: Vec<Choice> = match self.agenda.pop() {
            Some(Due::Staging(actions)) => {
                let is_one = |&operator: &usize| matches!(world.step(operator), Step::Act { action, .. } if actions.contains(action));
                let operators = (0..world.task.operators.len()).filter(is_one);
                operators.filter(|&operator| world.allows(state, operator)).map(Choice::Staging).collect()
            }
            Some(Due::Briefing) => {
                self.brief();
                world.level.spec.beliefs.iter().for_each(|&(who, action)| self.suggest(who, action, &[]));
                Vec::new()
            }
            Some(Due::Episode) => {
                self.agenda.eligible_episodes(world, state).into_iter().map(Choice::Episode).collect()
            }
            None => {
                let is_over = self.agenda.is_episode_over(world, state);
                return Ok(self.agenda.fire_trigger(world, state, self.now) || is_over && self.end_episode());
            }
        };
        self.choose(choices.into_iter().map(|choice| (choice, 1)).collect(), planner).map(|()| true)
    }

    /// Ends the step that `who` has under way, and settles how it turns out.
    pub(super) fn complete(&mut self, who: usize, planner: &mut Planner<'w>) -> Result<(), Looping> {
        let Some(activity) = self.end_activity(who)? else { return Ok(()) };
        let choice = |(operator, weight)| (Choice::Outcome(Activity { operator, ..activity.clone() }), weight);
        self.choose(self.world.outcomes(activity.operator).into_iter().map(choice).collect(), planner)
    }

    /// Returns false if no episode is on.
    pub(super) fn end_episode(&mut self) -> bool {
        let has_ended = self.agenda.end_episode();
        if has_ended {
            self.minds.iter_mut().for_each(|mind| (mind.activity, mind.intention) = (None, None));
        }
        has_ended
    }

    /// Takes one of `choices`, each of which comes with its weight in a lottery. Rehearsals may overrule the lot.
    fn choose(&mut self, mut choices: Vec<(Choice, u32)>, planner: &mut Planner<'w>) -> Result<(), Looping> {
        let mut best = (None, 0);
        if choices.len() > 1 {
            let drawn = self.facilitator_dice.weighted(&Vec::from_iter(choices.iter().map(|choice| choice.1)));
            choices.rotate_left(drawn);
            for (index, (choice, _)) in choices.iter().enumerate().take(MAX_REHEARSED) {
                let score = self.rehearse(choice, planner)?;
                best = if score > best.0 { (score, index) } else { best };
            }
        }
        choices.get(best.1).map_or(Ok(()), |(choice, _)| self.take(choice))
    }

    /// Returns `None` if the facilitator neither steers nor goes by impact, and so has nothing to judge by.
    fn rehearse(&self, choice: &Choice, planner: &mut Planner<'w>) -> Result<Option<Score>, Looping> {
        let way_points = self.world.level.spec.way_points.len();
        let by_impact = self.settings.facilitator == Facilitator::Impact;
        let steers = self.settings.steers && self.way_points < way_points && !self.is_rehearsal;
        if !(steers || by_impact) {
            return Ok(None);
        }
        let mut trial = Self { is_rehearsal: true, player: None, ..self.clone() };
        trial.take(choice)?;
        trial.advance_while(planner, &|trial| by_impact && !self.is_rehearsal && trial.now < self.now + HORIZON)?;
        let impact = if by_impact { trial.impact() } else { 0 };
        trial.advance_while(planner, &|trial| steers && trial.way_points < way_points)?;
        Ok(Some(Score { way_points: if steers { trial.way_points } else { 0 }, impact }))
    }

    fn take(&mut self, choice: &Choice) -> Result<(), Looping> {
        match *choice {
            Choice::Outcome(ref activity) => self.perform(activity),
            Choice::Staging(operator) => {
                let entry = Entry::new(Occurrence::Staging(self.world.step(operator).clone()), self.now, self.now);
                self.happen(entry, None, Some(operator), None).map(drop)
            }
            Choice::Episode(episode) => {
                self.agenda.begin_episode(episode, self.now);
                let opener = self.world.bound(self.world.level.spec.episodes[episode].opener, &[]);
                opener.map(|operator| self.take(&Choice::Staging(operator))).transpose()?;
                self.brief();
                Ok(())
            }
        }
    }

    /// Starts everyone afresh, knowing all that there is to see anywhere.
    fn brief(&mut self) {
        let (world, truth) = (self.world, &self.truth);
        let is_shut_in =
            |var: Var| matches!(truth.sight.of(world.task.variables[var].meaning.subject()), Seen::ShutIn(_));
        let known = Vec::from_iter((0..world.is_unseen.len()).filter(|&var| !world.is_unseen[var] && !is_shut_in(var)));
        for (mind, person) in self.minds.iter_mut().zip(&world.cast) {
            *mind = Mind::new(person.id, std::mem::take(&mut mind.beliefs.state));
            known.iter().for_each(|&var| mind.beliefs.learn(world, truth, var));
        }
    }
}

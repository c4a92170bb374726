//! Plays a chronicle on the interpreter, which gives the `Story` that pictures are made of.

use super::{Entry, Occurrence};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::EntityId;
use crate::level::rules::{Atom, Rule};
use crate::level::story::{Cause, Story, Wish};
use crate::level::story_spec::Episode;
use crate::level::wording::failing_need;
use crate::planner::simulation::story_level::{StoryLevel, is_wanted};

/// An entry that the rules do not allow.
pub(crate) struct Misfit {
    pub entry: usize,
    pub why: String,
}

fn misfit(entry: usize) -> impl Fn(Diagnostic) -> Misfit {
    move |error| Misfit { entry, why: error.message().to_owned() }
}

impl Misfit {
    /// Makes an internal error of it, for a run of our own, which the interpreter should never refuse.
    pub fn as_fault(&self) -> Diagnostic {
        Diagnostic::internal(format!("deed {} of the story does not replay: {}", self.entry + 1, self.why))
            .hint("this is a fault in levelboard: please report it")
    }
}

pub(crate) struct Replay {
    pub story: Story,
    /// For each entry, this holds its place among the story's events.
    pub places: Vec<usize>,
    /// This says how often emotions have faded.
    fades: u32,
}

impl StoryLevel<'_> {
    pub fn replay(&self, entries: &[Entry], seconds: u32) -> Result<Replay, Misfit> {
        let mut replay =
            Replay { story: Story::replay(self.rules, &[]).map_err(misfit(0))?, places: Vec::new(), fades: 0 };
        self.catch_up(&mut replay, entries, seconds).map(|()| replay)
    }

    /// Plays those of `entries` that `replay` has yet to play.
    pub fn catch_up(&self, replay: &mut Replay, entries: &[Entry], seconds: u32) -> Result<(), Misfit> {
        let Replay { story, places, fades } = replay;
        for (index, entry) in entries.iter().enumerate().skip(places.len()) {
            self.fade(story, fades, entry.end).map_err(misfit(index))?;
            places.push(story.events.len());
            self.play(story, entry).map_err(misfit(index))?;
        }
        self.fade(story, fades, seconds).map_err(misfit(entries.len().saturating_sub(1)))
    }

    /// Lets emotions fade up to `time`. `fades` counts how often they have so far.
    fn fade(&self, story: &mut Story, fades: &mut u32, time: u32) -> Result<(), Diagnostic> {
        while *fades < time / self.spec.settings.fade {
            *fades += 1;
            let felt = story.end().values.keys().filter(|atom| self.spec.emotions.contains(&atom.relation));
            self.feel(story, Cause::Clock, &Vec::from_iter(felt.map(|atom| (atom.clone(), -1))))?;
        }
        Ok(())
    }

    fn feel(&self, story: &mut Story, cause: Cause, feelings: &[(Atom, i32)]) -> Result<(), Diagnostic> {
        if !feelings.is_empty() {
            let mut state = story.end().clone();
            for (atom, amount) in feelings {
                state.set(self.rules, atom.clone(), i64::from(state.value(self.rules, atom)) + i64::from(*amount));
            }
            story.add(self.rules, cause, Vec::new(), self.rules.settle(state)?);
        }
        Ok(())
    }

    fn play(&self, story: &mut Story, entry: &Entry) -> Result<(), Diagnostic> {
        let (rules, state, place) = (self.rules, story.end(), story.events.len());
        let turn = match entry.occurrence.taken() {
            Some(step) if !rules.allows(state, step) => {
                return Err(Diagnostic::error(failing_need(rules, state, step).0));
            }
            Some(step) if self.ticks(step) => rules.take(state, step)?,
            Some(step) => rules.settle(rules.acted(state, step))?,
            None => rules.settle(state.clone())?,
        };
        let cause = match &entry.occurrence {
            Occurrence::Step(step) => Cause::Step(step.clone()),
            Occurrence::Attempt(step, _) => Cause::Setback(Some(step.clone())),
            Occurrence::Miss { .. } => Cause::Setback(None),
            Occurrence::Staging(step) | Occurrence::Intervention(step, _) => {
                let opens = |episode: &Episode| step.rule() == Rule::Action(episode.opener);
                Cause::Staging { step: step.clone(), is_new_scene: self.spec.episodes.iter().any(opens) }
            }
        };
        let (binding, wording) = self.wording(&entry.occurrence, state);
        story.add(rules, cause, binding, turn);
        let grounds = entry.goals.iter().enumerate().flat_map(|(depth, (goal, binding))| {
            let goal = &self.spec.goals[*goal];
            (depth == 0)
                .then(|| is_wanted(goal))
                .into_iter()
                .chain([goal.when.clone()])
                .map(|ground| (ground, binding.clone()))
        });
        (story.events[place].wording, story.events[place].motives) = (wording, grounds.collect());
        let wish = |(goal, binding): &(usize, Vec<EntityId>)| {
            let owner = binding.first().copied().filter(|&first| self.is_character(first))?;
            Some(Wish { owner, words: self.goal_words(*goal, binding) })
        };
        story.events[place].wishes = entry.goals.iter().filter_map(wish).collect();
        self.feel(story, Cause::Feeling, &entry.feelings)
    }
}

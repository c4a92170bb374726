//! Plays a chronicle on the interpreter, which gives the `Story` that pictures are made of.

use super::grounding::is_wanted;
use super::{Chronicle, Deed, Entry};
use crate::diagnostic::Diagnostic;
use crate::name::{EntityId, Sort};
use crate::premise::{Emotion, Form, Premise, performer};
use crate::rules::{Key, Rules, State, Step};
use crate::setting::Setting;
use crate::story::{Cause, Story, Wish};

/// A level as its stories see it.
pub(crate) struct Lore<'l> {
    /// With the actions that only stories have.
    pub rules: &'l Rules,
    pub premise: &'l Premise,
    pub setting: &'l Setting,
    /// Before any reaction.
    pub start: State,
}

/// An entry that the rules do not allow.
pub(crate) struct Misfit {
    pub entry: usize,
    pub why: String,
}

fn misfit(entry: usize) -> impl Fn(Diagnostic) -> Misfit {
    move |error| Misfit { entry, why: error.message().to_owned() }
}

impl Misfit {
    /// For a run of our own, which the interpreter should never refuse.
    pub fn as_fault(&self) -> Diagnostic {
        Diagnostic::error(format!("deed {} of the story does not replay: {}", self.entry + 1, self.why))
            .hint("this is a fault in levelboard: please report it")
    }
}

pub(crate) struct Replay {
    pub story: Story,
    /// By entry: its place among the story's events.
    pub places: Vec<usize>,
    /// How often emotions have faded.
    fades: u32,
}

impl<'l> Lore<'l> {
    pub fn new(rules: &'l Rules, premise: &'l Premise, setting: &'l Setting) -> Result<Self, Diagnostic> {
        Ok(Self { start: rules.start()?.acted, rules, premise, setting })
    }

    /// The rules with every character a hero, so that anyone can take a step.
    pub(super) fn rules_for_cast(&self) -> Rules {
        Rules { heroes: self.rules.characters().collect(), ..self.rules.clone() }
    }

    /// `None` for a walk.
    pub fn form_of(&self, step: &Step) -> Option<&'l Form> {
        match *step {
            Step::Walk { .. } => None,
            Step::Act { action, .. } => Some(&self.premise.forms[action]),
        }
    }

    /// `every-step` follows the steps of heroes alone, so that a clock runs as it does in play.
    pub(super) fn ticks(&self, step: &Step) -> bool {
        self.form_of(step).is_none_or(|form| form.base.is_some())
            && self.rules.heroes.contains(&performer(self.rules, step.binding()))
    }

    pub fn replay(&self, entries: &[Entry], seconds: u32) -> Result<Replay, Misfit> {
        let mut replay =
            Replay { story: Story::replay(self.rules, &[]).map_err(misfit(0))?, places: Vec::new(), fades: 0 };
        self.catch_up(&mut replay, entries, seconds).map(|()| replay)
    }

    /// Plays those of `entries` that `replay` has yet to.
    pub fn catch_up(&self, replay: &mut Replay, entries: &[Entry], seconds: u32) -> Result<(), Misfit> {
        let Replay { story, places, fades } = replay;
        for (index, entry) in entries.iter().enumerate().skip(places.len()) {
            self.fade(story, fades, entry.end).map_err(misfit(index))?;
            places.push(story.events.len());
            self.play(story, entry).map_err(misfit(index))?;
        }
        self.fade(story, fades, seconds).map_err(misfit(entries.len().saturating_sub(1)))
    }

    /// Catches up with `time`. `fades` counts those so far.
    fn fade(&self, story: &mut Story, fades: &mut u32, time: u32) -> Result<(), Diagnostic> {
        while *fades < time / self.premise.settings.fade {
            *fades += 1;
            let felt = story.end().values.keys().filter(|key| self.premise.emotions.contains(&key.relation));
            self.feel(story, Cause::Clock, &Vec::from_iter(felt.map(|key| (key.clone(), -1))))?;
        }
        Ok(())
    }

    fn feel(&self, story: &mut Story, cause: Cause, feelings: &[(Key, i32)]) -> Result<(), Diagnostic> {
        if !feelings.is_empty() {
            let mut state = story.end().clone();
            for (key, amount) in feelings {
                state.set(self.rules, key.clone(), i64::from(state.value(self.rules, key)) + i64::from(*amount));
            }
            story.add(self.rules, cause, Vec::new(), self.rules.settle(state)?);
        }
        Ok(())
    }

    fn play(&self, story: &mut Story, entry: &Entry) -> Result<(), Diagnostic> {
        let (rules, state, place) = (self.rules, story.end(), story.events.len());
        let turn = match entry.deed.taken() {
            Some(step) if !rules.allows(state, step) => {
                return Err(Diagnostic::error(crate::narration::failing_need(rules, state, step).0));
            }
            Some(step) if self.ticks(step) => rules.take(state, step)?,
            Some(step) => rules.settle(rules.acted(state, step))?,
            None => rules.settle(state.clone())?,
        };
        let cause = match &entry.deed {
            Deed::Step(step) => Cause::Step(step.clone()),
            Deed::Attempt(step, _) => Cause::Setback(Some(step.clone())),
            Deed::Miss { .. } => Cause::Setback(None),
            Deed::Staging(step) | Deed::Intervention(step, _) => {
                let opens =
                    |episode: &crate::premise::Episode| step.rule() == crate::rules::Rule::Action(episode.opener);
                Cause::Staging { step: step.clone(), is_new_scene: self.premise.episodes.iter().any(opens) }
            }
        };
        let (binding, wording) = self.wording(&entry.deed, state);
        story.add(rules, cause, binding, turn);
        let grounds = entry.goals.iter().enumerate().flat_map(|(depth, (goal, binding))| {
            let goal = &self.premise.goals[*goal];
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

    /// In a run, several people's walks and deeds interleave. For pictures, each walk is put off until it matters, where
    /// that changes nothing.
    pub fn story_to_show(&self, chronicle: &Chronicle, whole: Replay) -> Story {
        let (mut shown, mut put_off): (Vec<Entry>, Vec<(&Entry, [EntityId; 3])>) = Default::default();
        for (entry, &place) in chronicle.entries.iter().zip(&whole.places) {
            let (binding, states) =
                (entry.deed.binding(), [whole.story.before(place), &whole.story.events[place].after]);
            if let Deed::Step(step @ Step::Walk { door, walker, from, to }) = &entry.deed
                && !step.is_move(self.rules)
                && self.rules.doors[*door].effects.is_empty()
            {
                put_off.push((entry, [*walker, *from, *to]));
                continue;
            }
            let rooms =
                Vec::from_iter(states.iter().filter_map(|state| state.room_of(performer(self.rules, &binding))));
            let is_of_all = matches!(entry.deed, Deed::Staging(_) | Deed::Intervention(..));
            let concerns = |who: EntityId| {
                let own = Vec::from_iter(put_off.iter().map(|(_, walk)| walk).filter(|walk| walk[0] == who));
                let ends = own.first().map(|walk| walk[1]).into_iter().chain(own.last().map(|walk| walk[2]));
                is_of_all || binding.contains(&who) || ends.into_iter().any(|room| rooms.contains(&room))
            };
            // The actor's own walk comes last, and leads into the deed.
            let mut walkers = Vec::from_iter(self.rules.characters().filter(|&who| concerns(who)));
            walkers.sort_by_key(|who| binding.first() == Some(who));
            for who in walkers {
                shown.extend(put_off.extract_if(.., |(_, walk)| walk[0] == who).map(|(entry, _)| entry.clone()));
            }
            shown.push(entry.clone());
        }
        put_off.sort_by_key(|(_, walk)| walk[0]);
        shown.extend(put_off.into_iter().map(|(entry, _)| entry.clone()));
        let substance = |story: &Story| {
            let values = story
                .end()
                .values
                .iter()
                .filter(|(key, _)| self.rules.relation(key.relation).sense.objects().is_none());
            let reactions = story.events.iter().filter(|event| matches!(event.cause, Cause::Reaction(_))).count();
            (story.end().places.clone(), Vec::from_iter(values.map(|(key, value)| (key.clone(), *value))), reactions)
        };
        let tidy = self
            .replay(&shown, chronicle.seconds)
            .ok()
            .filter(|tidy| substance(&tidy.story) == substance(&whole.story));
        tidy.unwrap_or(whole).story
    }

    /// Before and after each deed, with its time.
    pub fn tension(&self, chronicle: &Chronicle, Replay { story, places, .. }: &Replay) -> Vec<(u32, f32)> {
        let tension = |state: &State| {
            let is_tense = |key: &Key| {
                Emotion::TENSE.iter().any(|&emotion| self.premise.emotions[emotion as usize] == key.relation)
            };
            state.values.iter().filter(|(key, _)| is_tense(key)).map(|(_, value)| value).sum::<i32>() as f32
                / self.rules.characters().count() as f32
        };
        let of_entry = |(entry, &place): (&Entry, &usize)| {
            let sequel = story.events[place + 1..]
                .iter()
                .take_while(|event| matches!(event.cause, Cause::Reaction(_) | Cause::Feeling));
            [place, place + 1 + sequel.count()].map(|index| (entry.end, tension(story.before(index))))
        };
        [(0, tension(&story.start))]
            .into_iter()
            .chain(chronicle.entries.iter().zip(places).flat_map(of_entry))
            .collect()
    }

    pub(super) fn is_character(&self, entity: EntityId) -> bool {
        self.rules.entity(entity).sort == Sort::Character
    }
}

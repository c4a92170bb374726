//! A story's events as they are printed and saved, each with its goals and its causes.

use std::collections::BTreeSet;

use serde::Serialize;

use super::{Entry, Obstacle, Occurrence, Replay, place_words};
use crate::base::name::EntityId;
use crate::level::rules::{Atom, Step};
use crate::level::story::{Cause, Change, Story};
use crate::level::story_spec::performer;
use crate::level::wording::{Words, captions};
use crate::planner::simulation::StoryLevel;

/// What kind of thing happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum StoryEventKind {
    /// A character took a step.
    Step,
    /// A character tried a step, and failed.
    Attempt,
    /// A character found that a thing was not where they thought.
    Miss,
    /// One of the level's reactions fired.
    Reaction,
    /// The facilitator did something.
    Staging,
    /// The user did something.
    Intervention,
}

/// One thing that happened.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct StoryEvent {
    /// Events are numbered from 1.
    pub number: usize,
    /// This says when the event began, in seconds.
    pub start: u32,
    /// This says when it took effect.
    pub end: u32,
    /// This says who or what made it happen.
    pub kind: StoryEventKind,
    /// This is the event's rule and parameters, such as `give groom vase father`.
    pub step: String,
    /// This is the name of the character who did it.
    pub actor: Option<String>,
    /// For a walk where several doors lead the same way, this says which of the level's doors it took, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub door: Option<usize>,
    /// This is the point of view whose variant it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub view: Option<String>,
    /// This says how it turned out, if that was left to chance.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    /// For an attempt, this names who was using what it needed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<String>,
    /// For an intervention, this is what was said.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
    /// This tells the event in a sentence.
    pub caption: String,
    /// This says what was said in it.
    pub lines: Vec<SpokenLine>,
    /// This says why it was done, from the ultimate goal to the concrete one.
    pub goals: Vec<Motive>,
    /// These are the numbers of the events that made it possible, or wanted.
    pub causes: Vec<usize>,
    /// These are the facts that it changed, as they are after it.
    pub changes: Vec<String>,
    /// This says how it was appraised.
    pub feelings: Vec<Feeling>,
    /// This says how far it moved all emotions of all characters.
    pub impact: u32,
}

/// Words that a character says.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SpokenLine {
    /// This is the name of the character.
    pub speaker: String,
    /// The words have no quotation marks.
    pub words: String,
}

/// A goal that an event serves.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Motive {
    /// This is the goal's name and parameters.
    pub goal: String,
    /// These words tell the goal as it reads after "to".
    pub says: String,
}

/// A change of an emotion, or of liking.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Feeling {
    /// This names the feeling, such as `groom fear` or `groom likes bride`.
    pub of: String,
    /// This amount was added to the feeling.
    pub by: i32,
}

impl StoryLevel<'_> {
    pub fn tell(&self, entries: &[Entry], Replay { story, places, .. }: &Replay) -> Vec<StoryEvent> {
        let is_told = |index: &usize| !matches!(story.events[*index].cause, Cause::Clock | Cause::Feeling);
        let (told, links) = (Vec::from_iter((0..story.events.len()).filter(is_told)), story.all_links(self.rules));
        // A feeling is put down to the event that was appraised.
        let number_of = |index: usize| {
            let own = if is_told(&index) {
                index
            } else {
                places[places.partition_point(|&place| place <= index).saturating_sub(1)]
            };
            told.partition_point(|&other| other <= own)
        };
        let event = |(number, &index): (usize, &usize)| {
            let latest = places.partition_point(|&place| place <= index).checked_sub(1);
            let time = latest.map_or(0, |latest| entries[latest].end);
            let causes = BTreeSet::from_iter(links[&index].iter().map(|(source, _)| number_of(*source)));
            let told = StoryEvent {
                number,
                start: time,
                end: time,
                causes: causes.into_iter().collect(),
                ..self.as_reaction(story, index)
            };
            match latest.filter(|&latest| places[latest] == index) {
                Some(entry) => self.as_entry(told, &entries[entry]),
                None => told,
            }
        };
        (1..).zip(&told).map(event).collect()
    }

    fn named(&self, verb: &str, binding: &[EntityId]) -> String {
        binding.iter().fold(verb.to_owned(), |text, &entity| text + " " + &self.rules.entity(entity).name)
    }

    /// Returns an event with all that the replayed story itself tells of it.
    fn as_reaction(&self, story: &Story, index: usize) -> StoryEvent {
        let (event, name) = (&story.events[index], |entity: EntityId| self.rules.entity(entity).name.clone());
        let wording = event.wording(self.setting);
        let line = |line: &crate::level::setting::Line| SpokenLine {
            speaker: name(line.speaker.resolve(&event.binding)),
            words: self.said(&line.words, &event.binding),
        };
        let is_unworded =
            matches!(event.cause, Cause::Staging { .. }) && wording.is_none_or(|wording| wording.says.is_none());
        let (door, view, outcome, rival, words, goals, causes, feelings) = Default::default();
        StoryEvent {
            number: 0,
            start: 0,
            end: 0,
            kind: StoryEventKind::Reaction,
            step: match event.cause {
                Cause::Reaction(reaction) => self.named(&self.rules.reactions[reaction].name, &event.binding),
                _ => String::new(),
            },
            actor: None,
            caption: if is_unworded {
                self.staging_caption(event)
            } else {
                captions::of_event(self.rules, self.setting, story, index)
            },
            lines: wording.iter().flat_map(|wording| &wording.lines).map(line).collect(),
            changes: event.changes.iter().map(|change| self.change_words(change)).collect(),
            impact: 0,
            door,
            view,
            outcome,
            rival,
            words,
            goals,
            causes,
            feelings,
        }
    }

    fn as_entry(&self, mut told: StoryEvent, entry: &Entry) -> StoryEvent {
        let (binding, name) = (entry.occurrence.binding(), |entity: EntityId| self.rules.entity(entity).name.clone());
        let (kind, step): (_, Option<&Step>) = match &entry.occurrence {
            Occurrence::Step(step) => (StoryEventKind::Step, Some(step)),
            Occurrence::Attempt(step, _) => (StoryEventKind::Attempt, Some(step)),
            Occurrence::Miss { .. } => (StoryEventKind::Miss, None),
            Occurrence::Staging(step) => (StoryEventKind::Staging, Some(step)),
            Occurrence::Intervention(step, _) => (StoryEventKind::Intervention, Some(step)),
        };
        match &entry.occurrence {
            Occurrence::Attempt(_, Obstacle::Rival(rival)) => told.rival = Some(name(*rival)),
            Occurrence::Intervention(_, words) => told.words.clone_from(words),
            _ => {}
        }
        if let Some(&Step::Walk { door, from, to, .. }) = step {
            let alike = self.rules.doors.iter().filter(|other| other.directions().any(|way| way == (from, to)));
            told.door = (alike.count() > 1).then_some(door + 1);
        }
        let form = step.and_then(|step| self.form_of(step));
        let motive = |(goal, binding): &(usize, Vec<EntityId>)| Motive {
            goal: self.named(&self.spec.goals[*goal].name, binding),
            says: self.goal_words(*goal, binding),
        };
        let feeling = |(atom, by): &(Atom, i32)| Feeling { of: Words::by_name(self.rules).atom(atom), by: *by };
        let has_actor = !matches!(kind, StoryEventKind::Staging | StoryEventKind::Intervention);
        StoryEvent {
            start: entry.start,
            kind,
            step: step.map_or_else(|| self.named("miss", &binding), |step| step.text(self.rules)),
            actor: has_actor.then(|| name(performer(self.rules, &binding))),
            view: form.and_then(|form| form.view.clone()),
            outcome: form
                .filter(|_| kind == StoryEventKind::Step)
                .and_then(|form| Some(form.outcome.as_ref()?.name.clone())),
            goals: entry.goals.iter().map(motive).collect(),
            feelings: entry.feelings.iter().map(feeling).collect(),
            impact: entry.impact,
            ..told
        }
    }

    fn change_words(&self, change: &Change) -> String {
        let words = Words::by_name(self.rules);
        match change {
            &Change::Moved { what, to, .. } => place_words(&words, what, to),
            Change::Fact { atom, holds } => format!("{}{}", if *holds { "" } else { "not " }, words.atom(atom)),
            Change::Number { atom, to, .. } => format!("{} = {to}", words.atom(atom)),
        }
    }
}

//! The captions of setbacks, interventions and stagings, for which a level has no words of its own.

use super::{Obstacle, Occurrence};
use crate::base::diagnostic::Spanned;
use crate::base::name::EntityId;
use crate::level::rules::{Place, Rule, State, Step, Term};
use crate::level::setting::{Line, Say, Wording};
use crate::level::story::{Cause, Change, Event};
use crate::level::story_spec::performer;
use crate::level::wording::captions::capitalised;
use crate::level::wording::{Words, what_is_amiss};
use crate::planner::simulation::StoryLevel;

/// These templates show what no action of a level's does.
const MISSING: &str = "puzzle";
const FAILING: &str = "balk";
const APPEARING: &str = "meanwhile";
const SPEAKING: &str = "say";
const HEARING: &str = "hear";

impl StoryLevel<'_> {
    /// Returns whom an occurrence is about, as a panel should take them, and its wording unless that is its action's
    /// own.
    pub(super) fn wording(&self, occurrence: &Occurrence, before: &State) -> (Vec<EntityId>, Option<Wording>) {
        let (mut binding, label) = (occurrence.binding(), |entity: EntityId| self.label(entity));
        let (panel, caption) = match occurrence {
            Occurrence::Step(_) | Occurrence::Staging(_) => return (binding, None),
            &Occurrence::Miss { who, what } => (MISSING, format!("{} finds that {} is gone.", label(who), label(what))),
            Occurrence::Attempt(step, obstacle) => (FAILING, self.setback(step, *obstacle, before)),
            Occurrence::Intervention(_, None) => match binding[..] {
                [what, room] => (APPEARING, format!("An unseen hand moves {} to {}.", label(what), label(room))),
                _ => (APPEARING, format!("An unseen hand takes {} away.", label(binding[0]))),
            },
            Occurrence::Intervention(_, Some(words)) => match binding[..] {
                [hearer, speaker] if before.place(hearer) == before.place(speaker) => {
                    binding.reverse();
                    (SPEAKING, format!("{} speaks to {}.", label(speaker), label(hearer)))
                }
                [hearer, speaker] => {
                    (HEARING, format!("{} has word from {}: “{words}”", label(hearer), label(speaker)))
                }
                _ => (HEARING, format!("{} hears a voice: “{words}”", label(binding[0]))),
            },
        };
        let lines = match occurrence {
            Occurrence::Intervention(_, Some(words)) if panel == SPEAKING => {
                vec![Line { speaker: Term::Parameter(0), words: vec![Say::Text(words.clone())], is_thought: false }]
            }
            _ => Vec::new(),
        };
        let panel =
            Some(Spanned { value: panel.to_owned(), span: self.rules.entity(self.rules.heroes[0]).span.clone() });
        (
            binding,
            Some(Wording { panel, says: Some(vec![Say::Text(capitalised(&caption))]), lines, ..Wording::default() }),
        )
    }

    /// Makes a caption for a move of the facilitator's that has no `says`.
    pub(super) fn staging_caption(&self, event: &Event) -> String {
        let words = Words::by_label(self.rules, self.setting);
        let is_closer =
            |closer: usize| matches!(&event.cause, Cause::Staging { step, .. } if step.rule() == Rule::Action(closer));
        if self.spec.episodes.iter().any(|episode| is_closer(episode.closer)) {
            return "The episode ends.".to_owned();
        }
        let sentence = |change: &Change| match *change {
            Change::Moved { what, to, .. } => match to {
                Place::Room(room) => format!("{} is in {}.", self.label(what), self.label(room)),
                Place::HeldBy(holder) => format!("{} has {}.", self.label(holder), self.label(what)),
                Place::OffStage => format!("{} is off stage.", self.label(what)),
            },
            Change::Fact { ref atom, holds: true } => format!("{}.", words.atom(atom)),
            Change::Fact { ref atom, holds: false } => format!("No longer: {}.", words.atom(atom)),
            Change::Number { ref atom, to, .. } => format!("{} = {to}.", words.atom(atom)),
        };
        let sentences = Vec::from_iter(event.changes.iter().map(|change| capitalised(&sentence(change))));
        if sentences.is_empty() { "Nothing changes.".to_owned() } else { sentences.join(" ") }
    }

    fn setback(&self, step: &Step, obstacle: Obstacle, before: &State) -> String {
        let (actor, thwarted) =
            (performer(self.rules, step.binding()), self.form_of(step).and_then(|form| form.thwarted.as_ref()));
        let why = match (obstacle, thwarted) {
            (Obstacle::Needs, Some(says)) => return self.said(says, step.binding()),
            (Obstacle::Needs, None) => what_is_amiss(self.rules, self.setting, before, step),
            (Obstacle::Rival(rival), _) => format!("{} is there first", self.label(rival)),
        };
        let attempt = match step {
            Step::Walk { to, .. } => format!("go to {}", self.label(*to)),
            Step::Act { action, binding } => {
                let object = binding.iter().copied().find(|&object| object != actor);
                self.with_objects(&self.rules.actions[*action].name, object.as_slice())
            }
        };
        format!("{} tries to {attempt}, but {why}.", self.label(actor))
    }
}

pub(crate) fn place_words(words: &Words, entity: EntityId, place: Place) -> String {
    match place {
        Place::Room(room) => format!("{} in {}", words.label(entity), words.label(room)),
        Place::HeldBy(holder) => format!("{} has {}", words.label(holder), words.label(entity)),
        Place::OffStage => format!("{} off stage", words.label(entity)),
    }
}

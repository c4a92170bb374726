//! A cue is what one panel shows: who does what, by which template, and with which words.

use super::{Participant, Stage};
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::Name;
use crate::film::template::{ACTOR, Template};
use crate::level::pin::{ESTABLISH, PinKey, Pinned};
use crate::level::rules::{State, Step};
use crate::level::wording::captions;

/// Subtitles are read at about this speed.
const LETTERS_A_SECOND: f32 = 19.0;
const MIN_ACT_SECONDS: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// It shows the opening, a new floor or a new scene.
    Establishing,
    /// It shows a step or a reaction.
    Event,
    /// It shows what the event before it does in another room.
    Meanwhile,
}

#[derive(Clone, Debug)]
pub(crate) struct Utterance {
    pub speaker: EntityId,
    pub words: String,
    pub is_thought: bool,
}

#[derive(Clone)]
pub(crate) struct Cue<'a> {
    pub purpose: Purpose,
    /// A pin names the cue by these words.
    pub key: String,
    pub pinned: Option<Pinned>,
    /// Reactions are not among the steps.
    pub steps: Vec<Step>,
    /// These are the indices of the story's events that it shows.
    pub events: Vec<usize>,
    pub template: &'a Template,
    pub caption: String,
    pub lines: Vec<Utterance>,
    /// In a new scene everyone is in a new place, and their way there is not shown.
    pub is_new_scene: bool,
    pub actor: Option<Participant>,
    /// These are the other parameters of the step or reaction.
    pub named: Vec<Participant>,
    pub before: State,
    /// This state also includes all that follows with no panel of its own.
    pub after: State,
    /// The actor walks through these doors, each given with the room that it is entered from.
    pub route: Vec<(usize, usize)>,
    pub(super) roles: Vec<(String, Participant)>,
    /// These things have fallen by the rules, but the next panel shows their fall.
    pub(super) held_aloft: Vec<EntityId>,
}

impl<'a> Cue<'a> {
    /// Returns a cue in which nothing happens yet.
    pub(super) fn new(purpose: Purpose, template: &'a Template, actor: Option<Participant>, state: &State) -> Self {
        Self {
            purpose,
            key: String::new(),
            pinned: None,
            steps: Vec::new(),
            events: Vec::new(),
            template,
            caption: String::new(),
            lines: Vec::new(),
            is_new_scene: false,
            actor,
            named: Vec::new(),
            before: state.clone(),
            after: state.clone(),
            route: Vec::new(),
            roles: actor.map(|actor| (ACTOR.to_owned(), actor)).into_iter().collect(),
            held_aloft: Vec::new(),
        }
    }

    /// Returns the cue that establishes the `start` of a story or a scene.
    pub(super) fn opening(stage: &Stage<'a>, start: &State) -> Self {
        let hero = stage.rules.heroes.first().copied().map(Participant::Entity);
        let template = stage.workshop.templates.named(&stage.workshop.kit.defaults.panels.establishing.value);
        Self {
            key: ESTABLISH.to_owned(),
            caption: captions::opening(stage.setting, |hero| start.room_of(hero)),
            ..Self::new(Purpose::Establishing, template, hero, start)
        }
    }

    pub fn role(&self, name: &Name) -> Option<Participant> {
        self.played(&name.value)
    }

    pub(super) fn played(&self, role: &str) -> Option<Participant> {
        let wanted = keyword(role);
        self.roles.iter().find(|(role, _)| *role == wanted).map(|(_, participant)| *participant)
    }

    /// Returns its caption without its line. That of a reply is empty.
    pub fn deed(&self) -> String {
        match self.lines.first() {
            Some(_) if self.events.is_empty() => String::new(),
            Some(line) => self.caption.replacen(&format!(" “{}”", line.words), "", 1),
            None => self.caption.clone(),
        }
    }

    /// Returns whom its line is said to.
    pub fn listener(&self, stage: &Stage) -> Option<EntityId> {
        let line = self.lines.first().filter(|line| !line.is_thought)?;
        self.named
            .iter()
            .filter_map(|participant| participant.entity())
            .find(|&id| id != line.speaker && stage.is_character(id))
    }

    /// Returns the length of its act, which lasts until its line has been read.
    pub(super) fn seconds(&self) -> f32 {
        let letters = self.lines.first().map_or(0, |_| self.caption.chars().count());
        self.template.seconds.max(MIN_ACT_SECONDS).max(letters as f32 / LETTERS_A_SECOND)
    }

    /// Returns whether this is the establishing shot or the other room's panel that a pin's `key` names.
    pub fn is_cutaway_named(&self, stage: &Stage, is_opening: bool, key: &PinKey) -> bool {
        let floor_of = |room: usize| stage.layout.rooms[room].floor;
        match (self.purpose, key) {
            (Purpose::Establishing, PinKey::Establishing(None)) => is_opening,
            (Purpose::Establishing, PinKey::Establishing(Some(room))) => {
                self.hero_room(stage).map(floor_of) == Some(floor_of(room.index()))
            }
            (Purpose::Meanwhile, PinKey::Meanwhile(entity)) => self.actor == Some(stage.participant(*entity)),
            _ => false,
        }
    }

    /// Returns where the cue leaves its actor, if that is a hero.
    pub(super) fn hero_room(&self, stage: &Stage) -> Option<usize> {
        Some(self.after.room_of(self.actor.filter(|&actor| stage.is_hero(actor))?.entity()?)?.index())
    }
}

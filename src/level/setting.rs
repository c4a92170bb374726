//! Holds all that the answers never depend on: room outlines, looks, labels and wording.

use glam::Vec2;
use serde::Deserialize;

use crate::base::diagnostic::{Span, Spanned};
use crate::base::geometry::{Outline, Rect};
use crate::base::mood::Mood;
use crate::base::name::{EntityId, Sort, readable};
use crate::level::rules::{Condition, Term};

#[derive(Clone, Debug, Default)]
pub(crate) struct Setting {
    pub title: String,
    /// This is the level's own revision, if it has one, and a fingerprint of its text.
    pub revision: String,
    /// The appearances are indexed by entity id.
    pub entities: Vec<Appearance>,
    pub heroes: Vec<EntityId>,
    /// The rooms are indexed by entity id, as they come first among the entities.
    pub rooms: Vec<RoomSetting>,
    /// Doors, actions and reactions are in the order of the rules. The actions of a story follow the level's own.
    pub doors: Vec<DoorSetting>,
    pub actions: Vec<Wording>,
    pub reactions: Vec<Wording>,
    /// These actions are shown as walks wherever they take a character through a door.
    pub walks: Vec<usize>,
    pub patrols: Vec<Patrol>,
    /// A room, which is parameter 0, is drawn as watched while this holds.
    pub watched: Option<Condition>,
}

#[derive(Clone, Debug)]
pub(crate) struct Patrol {
    pub who: EntityId,
    /// There is one room for each step of a round, beginning where the round starts.
    pub rooms: Vec<EntityId>,
    pub span: Span,
}

impl Setting {
    pub fn entity(&self, id: EntityId) -> &Appearance {
        &self.entities[id.index()]
    }

    /// Returns the line for the foot of a page.
    pub fn byline(&self) -> String {
        format!("Revision {} · made with levelboard", self.revision)
    }

    pub fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (0..self.entities.len() as u32).map(EntityId)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Appearance {
    /// This is the name as steps print it.
    pub name: String,
    /// The label is used in sentences: "the casino guard".
    pub label: String,
    pub pronoun: Option<Pronoun>,
    pub sort: Sort,
    /// The entity's own kind comes first, and then that kind's ancestors.
    pub kinds: Vec<String>,
    /// This is a room's theme, or the look of anything else.
    pub look: Option<Spanned<String>>,
    pub placement: Option<Spanned<Placement>>,
    pub model: Option<ModelFile>,
    pub span: Span,
}

/// A placement says where a character or thing starts, in metres from the corner of its room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub at: Vec2,
    pub height: Option<f32>,
    pub facing: Option<Vec2>,
}

/// Names a designer's own glTF model, and says how it is fitted.
#[derive(Clone, Debug)]
pub(crate) struct ModelFile {
    /// The path is relative to the level's folder.
    pub path: Spanned<String>,
    /// The height is in metres, and takes precedence over `scale`.
    pub height: Option<f32>,
    pub scale: Option<f32>,
    /// The model is turned to the left by this many degrees.
    pub turn: f32,
    pub mount: Option<Mount>,
    /// A room's model has its own floor and walls.
    pub is_shell: bool,
}

impl Appearance {
    /// Returns the label without its article, for tags and chips.
    pub fn short_label(&self) -> &str {
        ["the ", "The ", "a ", "an "].iter().find_map(|article| self.label.strip_prefix(article)).unwrap_or(&self.label)
    }

    pub fn is_fixture(&self) -> bool {
        self.kinds.iter().any(|kind| kind == "fixture")
    }
}

/// Returns the label of something that has none. A capitalised character is a person's name, and "room 7" takes no
/// article.
pub(crate) fn default_label(written_name: &str, sort: Sort) -> String {
    let words = readable(written_name);
    let is_proper =
        sort == Sort::Character && words.starts_with(char::is_uppercase) && words.contains(char::is_lowercase);
    if is_proper {
        return words;
    }
    let words = crate::base::name::printed(&words);
    let is_numbered = words.ends_with(|c: char| c.is_ascii_digit());
    if words.is_ascii() && !is_numbered && !words.starts_with("the ") { format!("the {words}") } else { words }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct RoomSetting {
    /// This is the corner with the least x and y, in metres.
    pub at: Option<Vec2>,
    pub size: Option<Vec2>,
    pub floor: Option<i32>,
    /// A shape takes the place of `at` and `size`.
    pub shape: Option<Spanned<Outline>>,
}

impl RoomSetting {
    /// Returns the room's outline, if the designer has given all of it.
    pub fn outline(&self) -> Option<Outline> {
        let rectangle = || Some(Rect::at(self.at?, self.size?).into());
        self.shape.as_ref().map(|shape| shape.value.clone()).or_else(rectangle)
    }

    pub fn storey(&self) -> i32 {
        self.floor.unwrap_or(0)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct DoorSetting {
    pub entity: Option<EntityId>,
    pub from: EntityId,
    pub to: EntityId,
    pub two_way: bool,
    /// The door stands here on the floor plan, between its two rooms.
    pub at: Option<Vec2>,
    /// The door has `needs`, and so is drawn as something that can be shut.
    pub guarded: bool,
    pub look: Option<Spanned<String>>,
    pub label: Option<String>,
    pub wording: Wording,
}

/// A wording says how a step or reaction is shown and told.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wording {
    pub panel: Option<Spanned<String>>,
    pub says: Option<Vec<Say>>,
    pub lines: Vec<Line>,
    /// These two are the narrator's own words for the event, and the mood in which they are said.
    pub narrates: Option<Vec<Say>>,
    pub mood: Option<Mood>,
}

impl Wording {
    /// Returns this wording, with what it leaves out taken from `usual`.
    pub fn over(&self, usual: &Self) -> Self {
        Self {
            panel: self.panel.clone().or_else(|| usual.panel.clone()),
            says: self.says.clone().or_else(|| usual.says.clone()),
            lines: if self.lines.is_empty() { usual.lines.clone() } else { self.lines.clone() },
            narrates: self.narrates.clone().or_else(|| usual.narrates.clone().filter(|_| self.says.is_none())),
            mood: self.mood.or(usual.mood),
        }
    }
}

/// A line is what someone says or thinks.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub speaker: Term,
    pub words: Vec<Say>,
    pub is_thought: bool,
}

/// A `says` sentence is made of these pieces.
#[derive(Clone, Debug)]
pub(crate) enum Say {
    Text(String),
    Parameter(usize),
    Entity(EntityId),
}

/// Splits a sentence at its `{placeholders}`. Braces that `resolve` does not know stay text, as does `{{`.
pub(crate) fn split_sentence(sentence: &str, mut resolve: impl FnMut(&str) -> Option<Say>) -> Vec<Say> {
    let text = |plain: &str| Say::Text(plain.replace("}}", "}"));
    let mut pieces = Vec::new();
    let mut rest = sentence;
    while let Some((before, after)) = rest.split_once('{') {
        let placeholder = after.split_once('}').filter(|(word, _)| !word.contains('{'));
        let (piece, after) = placeholder
            .and_then(|(word, after)| Some((resolve(word.trim())?, after)))
            .unwrap_or_else(|| (text("{"), after.strip_prefix('{').unwrap_or(after)));
        pieces.extend([text(before), piece]);
        rest = after;
    }
    pieces.push(text(rest));
    pieces
}

/// A mount is what a thing rests on or hangs from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mount {
    #[default]
    Table,
    Floor,
    /// The model's back is at Y = 0.
    Wall,
    /// The model hangs below the origin.
    Ceiling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Pronoun {
    She,
    He,
    They,
    It,
}

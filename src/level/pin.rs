//! A pin fixes something about a panel. It names its panel by what happens in it, so it survives other edits.

use glam::Vec3;
use serde::Deserialize;

use crate::base::diagnostic::{Diagnostic, Report, Span, Spanned};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::{Pattern, Rules};
use crate::level::setting::Say;

/// These two words begin the keys of panels that show no step or reaction.
pub(crate) const ESTABLISH: &str = "establish";
pub(crate) const MEANWHILE: &str = "meanwhile";
const DEFAULT_LENS: f32 = 35.0;

#[derive(Clone, Debug)]
pub(crate) struct Pin {
    pub key: PinKey,
    /// The pin is for this one of the panels that fit, counted from 1. By default, it is for all of them.
    pub nth: Option<usize>,
    pub pinned: Pinned,
}

#[derive(Clone, Debug)]
pub(crate) enum PinKey {
    Event(Pattern),
    /// The panel shows the opening, or else the floor that this room is on.
    Establishing(Option<EntityId>),
    /// The panel shows what a step does to this character, thing or door in another room.
    Meanwhile(EntityId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pinned {
    pub panel: Option<Spanned<String>>,
    pub caption: Option<Vec<Say>>,
    pub idiom: Option<Spanned<String>>,
    pub camera: Option<PinnedCamera>,
    pub when: Option<Moment>,
    /// Each pose or face names its character, or `None` for the actor. The last one for a character counts.
    pub poses: Vec<(Option<EntityId>, Spanned<String>)>,
    pub faces: Vec<(Option<EntityId>, Expression)>,
}

/// The points are measured from the corner of the panel's room, so that the camera moves with the room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PinnedCamera {
    pub from: Vec3,
    pub to: Vec3,
    pub millimetres: f32,
    pub roll: f32,
}

impl PinKey {
    /// Returns `None` unless `text` names a panel.
    pub fn parse(rules: &Rules, text: &str) -> Option<PinKey> {
        let value = Value::Scalar { text: text.into(), is_null: false };
        Self::read(rules, &Node { value, span: Span::of_words("", text) }).ok()
    }

    pub fn read(rules: &Rules, node: &Node) -> Result<PinKey, Diagnostic> {
        let text = node.text()?;
        let entity = |word: &str, sorts: &[Sort], wanted: &str| {
            let found = rules.entity_named(word).filter(|&id| sorts.contains(&rules.entity(id).sort));
            found.ok_or_else(|| Diagnostic::error(format!("no {wanted} named `{word}`")).at(&node.span))
        };
        let pattern = Pattern::parse(rules, text, &node.span);
        match (pattern, &Vec::from_iter(fold(text).split_whitespace())[..]) {
            (Ok(pattern), _) if pattern.fitting.is_empty() => {
                Err(Diagnostic::error(format!("no step or reaction can be `{text}`")).at(&node.span))
            }
            (Ok(pattern), _) => Ok(PinKey::Event(pattern)),
            (_, [ESTABLISH]) => Ok(PinKey::Establishing(None)),
            (_, [ESTABLISH, room]) => entity(room, &[Sort::Room], "room").map(Some).map(PinKey::Establishing),
            (_, [MEANWHILE, name]) => {
                entity(name, &[Sort::Character, Sort::Thing, Sort::Door], "character, thing or door")
                    .map(PinKey::Meanwhile)
            }
            (Err(error), _) => Err(error),
        }
    }
}

impl PinnedCamera {
    pub fn read(node: &Node, report: &mut Report) -> Option<PinnedCamera> {
        let fields = Fields::read(node, "a camera", &["from", "to", "lens", "roll"], report);
        let point = |node: &Node| node.point(1e4, "write `[x, y, z]`, in metres from the room's corner");
        let [from, to] = ["from", "to"].map(|key| fields.value(key, point, report));
        let millimetres = fields.value("lens", |node| node.within(10.0..=300.0), report).unwrap_or(DEFAULT_LENS);
        let roll = fields.value("roll", |node| node.within(-180.0..=180.0), report).unwrap_or(0.0);
        if ["from", "to"].iter().any(|key| fields.get(key).is_none()) || from.is_some() && from == to {
            let error = Diagnostic::error("a camera needs `from` and `to`, at two different places").at(&node.span);
            report.add(error.hint("storyboard.json gives each panel's camera in this form, under `pin`"));
        }
        Some(PinnedCamera { from: from?, to: to?, millimetres, roll })
    }
}

impl Pin {
    /// Where two pins fix the same thing, the more particular wins.
    fn particularity(&self) -> (bool, usize) {
        let words = if let PinKey::Event(pattern) = &self.key { pattern.text.split(' ').count() } else { 0 };
        (self.nth.is_some(), words)
    }
}

/// Hands out pins along one story.
pub(crate) struct Pins<'p> {
    /// Each pin comes with how many panels have fitted it so far.
    counted: Vec<(&'p Pin, usize)>,
}

impl<'p> Pins<'p> {
    pub fn new(pins: &'p [Pin]) -> Self {
        let mut counted = Vec::from_iter(pins.iter().map(|pin| (pin, 0)));
        counted.sort_by_key(|(pin, _)| pin.particularity());
        Self { counted }
    }

    /// Returns all that is pinned for the next panel, if anything is.
    pub fn next(&mut self, fits: impl Fn(&PinKey) -> bool) -> Option<Pinned> {
        let fitting = self.counted.iter_mut().filter(|(pin, _)| fits(&pin.key)).filter_map(|(pin, count)| {
            *count += 1;
            pin.nth.is_none_or(|nth| nth == *count).then(|| pin.pinned.clone())
        });
        fitting.reduce(|under, over| Pinned {
            panel: over.panel.or(under.panel),
            caption: over.caption.or(under.caption),
            camera: over.camera.or(under.camera.filter(|_| over.idiom.is_none())),
            idiom: over.idiom.or(under.idiom),
            when: over.when.or(under.when),
            poses: [under.poses, over.poses].concat(),
            faces: [under.faces, over.faces].concat(),
        })
    }
}

/// An expression is the look on a character's face.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Expression {
    Set,
    Sly,
    Shock,
    Worry,
    Happy,
    Angry,
    Sad,
    Asleep,
}

impl Expression {
    pub const ALL: [Self; 8] =
        [Self::Set, Self::Sly, Self::Shock, Self::Worry, Self::Happy, Self::Angry, Self::Sad, Self::Asleep];
}

/// A panel shows one instant of its step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Moment {
    /// The panel shows the template's `moment`.
    #[default]
    Acting,
    /// These three are before, in and after the door, for an actor who changes rooms.
    Leaving,
    Passing,
    Arriving,
}

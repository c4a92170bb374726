//! What a designer has fixed about a panel. A pin names its panel by what happens in it, so it survives other edits.

use glam::Vec3;

use crate::kit::{Expression, Name};
use crate::name::EntityId;
use crate::rules::Pattern;
use crate::setting::Say;
use crate::template::Moment;

/// The first words of the keys for panels that show no step or reaction.
pub(crate) const ESTABLISH: &str = "establish";
pub(crate) const MEANWHILE: &str = "meanwhile";

#[derive(Clone, Debug)]
pub(crate) struct Pin {
    pub key: PinKey,
    /// Which of the panels that fit, from 1. By default, all of them.
    pub nth: Option<usize>,
    pub pinned: Pinned,
}

#[derive(Clone, Debug)]
pub(crate) enum PinKey {
    Event(Pattern),
    /// The opening, or else the floor that this room is on.
    Establishing(Option<EntityId>),
    /// What a step does to this character, thing or door in another room.
    Meanwhile(EntityId),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Pinned {
    pub panel: Option<Name>,
    pub caption: Option<Vec<Say>>,
    pub idiom: Option<Name>,
    pub camera: Option<PinnedCamera>,
    pub when: Option<Moment>,
    /// By whose they are: `None` for the actor. The last for a character counts.
    pub poses: Vec<(Option<EntityId>, Name)>,
    pub faces: Vec<(Option<EntityId>, Expression)>,
}

/// Measured from the corner of the panel's room, so that it moves with the room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PinnedCamera {
    pub from: Vec3,
    pub to: Vec3,
    pub millimetres: f32,
    pub roll: f32,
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
    /// Each with how many panels have fitted it so far.
    counted: Vec<(&'p Pin, usize)>,
}

impl<'p> Pins<'p> {
    pub fn new(pins: &'p [Pin]) -> Self {
        let mut counted = Vec::from_iter(pins.iter().map(|pin| (pin, 0)));
        counted.sort_by_key(|(pin, _)| pin.particularity());
        Self { counted }
    }

    /// All that is pinned for the next panel, if anything is.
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

//! Measures how well a panel shows its subjects, from the id of the object at each pixel.

use glam::Vec2;
use serde::Serialize;

use crate::base::geometry::{Rect, rounded};
use crate::film::camera::Shot;
use crate::film::stage::{Presence, Stage};
use crate::graphics::render::{Frame, tags, visible_fraction};
use crate::graphics::scene::Scene;

/// `storyboard.json` gives its measures to so many decimal places.
pub(super) const DECIMALS: i32 = 4;
/// Below either of these, a subject cannot be made out.
const MIN_VISIBLE: f64 = 0.6;
const MIN_SIZE: f64 = 0.001;

#[derive(Serialize)]
pub(super) struct Subject {
    pub name: String,
    character: bool,
    color: [u8; 3],
    visible: f64,
    /// The subject fills this fraction of the frame.
    size: f64,
    /// The span is the subject's width or height, whichever is more, over the frame's height.
    span: f64,
}

impl Subject {
    pub fn is_lost(&self) -> bool {
        self.visible < MIN_VISIBLE || self.size < MIN_SIZE
    }
}

/// No two subjects get the same colour, and none gets black.
fn mask_color(nth: usize) -> [u8; 3] {
    let (corner, level) = (nth % 7 + 1, 255 - (nth / 7 % 255) as u8);
    [1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { level })
}

/// An id buffer holds the tag of the object that is seen at each pixel of a panel.
pub(super) struct IdBuffer<'s> {
    scene: &'s Scene,
    shot: &'s Shot,
    size: [usize; 2],
    pub tags: Vec<u32>,
}

impl<'s> IdBuffer<'s> {
    pub fn new(scene: &'s Scene, shot: &'s Shot, size: [usize; 2]) -> Self {
        Self { scene, shot, size, tags: tags(scene, &shot.view, size) }
    }

    pub fn measure(&self, stage: &Stage, subject: &Presence, nth: usize) -> Subject {
        let pixels = self.tags.iter().enumerate().filter(|(_, tag)| **tag == subject.tag);
        let seen = Vec::from_iter(
            pixels.map(|(index, _)| Vec2::new((index % self.size[0]) as f32, (index / self.size[0]) as f32)),
        );
        Subject {
            name: subject.participant.entity().map(|id| stage.rules.entity(id).name.clone()).unwrap_or_default(),
            character: !subject.bones.is_empty(),
            color: mask_color(nth),
            visible: rounded(
                visible_fraction(self.scene, &self.shot.view, self.size, &self.tags, subject.tag),
                DECIMALS,
            ),
            size: rounded(seen.len() as f32 / self.tags.len() as f32, DECIMALS),
            span: rounded(Rect::around(seen).size().max_element() / self.size[1] as f32, DECIMALS),
        }
    }

    pub fn mask(&self, subjects: &[Presence]) -> Frame {
        let pixel = |tag: &u32| {
            let [red, green, blue] = subjects.iter().position(|subject| subject.tag == *tag).map_or([0; 3], mask_color);
            [red, green, blue, 255]
        };
        Frame { size: self.size, rgba: self.tags.iter().flat_map(pixel).collect() }
    }
}

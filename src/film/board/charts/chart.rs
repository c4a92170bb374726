//! A finished chart, with its file name, its title and the places in it that can be clicked.

use glam::Vec2;

use crate::base::geometry::Rect;
use crate::film::board::style::PAPER;
use crate::graphics::canvas::Canvas;

pub(crate) struct Chart {
    pub file: String,
    pub title: String,
    /// How to read it.
    pub key: &'static str,
    pub canvas: Canvas,
    pub size: Vec2,
    /// Its boxes.
    pub links: Vec<(Rect, Anchor)>,
}

/// What a box stands for: an event of the storyline with this number, or with none, its end.
#[derive(Clone, Copy)]
pub(crate) struct Anchor {
    pub number: usize,
    pub event: Option<usize>,
}

impl Chart {
    pub fn to_svg(&self) -> String {
        self.canvas.to_svg(self.size, PAPER, &self.title)
    }
}

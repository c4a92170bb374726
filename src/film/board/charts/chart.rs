//! A finished chart, with its file name, its title and the places in it that can be clicked.

use glam::Vec2;

use crate::base::geometry::Rect;
use crate::film::board::style::PAPER;
use crate::graphics::canvas::Canvas;

pub(crate) struct Chart {
    pub file: String,
    pub title: String,
    /// The key says how to read the chart.
    pub key: &'static str,
    pub canvas: Canvas,
    pub size: Vec2,
    /// Each box of the chart links to what it stands for.
    pub links: Vec<(Rect, Anchor)>,
}

/// An anchor is an event of the storyline with this number. With no event, it is the storyline's end.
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

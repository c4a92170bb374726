//! The master page, which gives every page of a storyboard its paper, heading and foot.

use glam::Vec2;

use super::style::{FAINT, MARGIN, MUTED, PAGE_WIDTH, PAPER, Paper, TEXT_WIDTH, rule};
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::{TextStyle, Typesetter};

const HEADING_SIZE: f32 = 42.0;
const MIN_HEADING_SIZE: f32 = 20.0;
const HEADING_BASELINE: f32 = 76.0;
/// The dash between the two parts of a heading takes about this much room at full size.
const DASH_ROOM: f32 = 45.0;

pub(super) struct MasterPage<'m> {
    pub typesetter: &'m Typesetter,
    pub paper: Paper,
    /// The level's title starts every heading.
    pub level: &'m str,
    pub byline: String,
}

impl MasterPage<'_> {
    /// Returns a sheet of paper with its [heading and foot](Self::heading_and_foot).
    pub fn blank(&self, title: &str, width: f32, folio: &str) -> Canvas {
        let mut canvas = Canvas::default();
        canvas.fill(shape::rectangle(self.sheet()), PAPER);
        canvas.place(&self.heading_and_foot(title, width, folio), Vec2::ZERO);
        canvas
    }

    pub fn sheet(&self) -> Rect {
        Rect::at(Vec2::ZERO, Vec2::new(PAGE_WIDTH, self.paper.height()))
    }

    /// The heading takes at most `width`, and shrinks before it is cut short. `folio`, such as "Page 2 of 3", goes at
    /// the right of the foot.
    pub fn heading_and_foot(&self, title: &str, width: f32, folio: &str) -> Canvas {
        let (typesetter, bottom, mut canvas) = (self.typesetter, self.paper.body_bottom(), Canvas::default());
        let whole = typesetter.line(self.level, TextStyle::bold(HEADING_SIZE), f32::MAX).width
            + typesetter.line(title, TextStyle::regular(HEADING_SIZE), f32::MAX).width;
        let size = (HEADING_SIZE * width / (whole + DASH_ROOM)).clamp(MIN_HEADING_SIZE, HEADING_SIZE).floor();
        let level = typesetter.line(self.level, TextStyle::bold(size), width / 2.0);
        let dash = typesetter.line("-", TextStyle::regular(size), width);
        let after = level.width + dash.width + size * 0.6;
        let title = typesetter.line(title, TextStyle::regular(size), width - after);
        for (line, left) in [(&level, MARGIN), (&dash, MARGIN + level.width + size * 0.3), (&title, MARGIN + after)] {
            canvas.text(line, Vec2::new(left, HEADING_BASELINE), Color::INK);
        }
        rule(&mut canvas, 99.0, 3.0, Color::INK);
        rule(&mut canvas, bottom + 8.0, 1.0, FAINT);
        let [left, right] =
            [self.byline.as_str(), folio].map(|text| typesetter.line(text, TextStyle::regular(15.0), TEXT_WIDTH * 0.7));
        canvas.text(&left, Vec2::new(MARGIN, bottom + 36.0), MUTED);
        canvas.text(&right, Vec2::new(PAGE_WIDTH - MARGIN - right.width, bottom + 36.0), MUTED);
        canvas
    }
}

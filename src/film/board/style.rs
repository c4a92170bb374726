//! What all pages share: paper, medium, margins and colours. Sizes are in pixels of a page 2000 wide.

use glam::Vec2;

use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, shape};

pub(super) const PAGE_WIDTH: f32 = 2000.0;
pub(super) const MARGIN: f32 = 40.0;
pub(super) const TEXT_WIDTH: f32 = PAGE_WIDTH - 2.0 * MARGIN;
/// The body of a page starts here, and ends where the foot starts.
pub(super) const BODY_TOP: f32 = 130.0;
const FOOT: f32 = 72.0;

pub(super) const PAPER: Color = Color::hex(0xF7F3EB);
pub(super) const MUTED: Color = Color::hex(0x625E70);
pub(super) const FAINT: Color = Color::hex(0xD9D3C6);
/// Floor plans tint the rooms that a guard watches with this.
pub(super) const WATCHED: Color = Color::hex(0x7B3FB5);

/// A paper is the size of the pages, which lie on their long side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// A4 is 297 × 210 mm.
    #[default]
    A4,
    /// Letter is 11 × 8½ inches.
    Letter,
    /// A3 is 420 × 297 mm.
    A3,
}

/// A medium is what a storyboard looks drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Panels are drawn in ink and flat colour.
    #[default]
    Color,
    /// Panels are drawn in grey lines and hatching on white, for print.
    Pencil,
}

impl Medium {
    pub(super) fn applied(self, mut canvas: Canvas) -> Canvas {
        if self == Medium::Pencil {
            canvas.desaturate();
        }
        canvas
    }
}

impl Paper {
    pub(super) fn points(self) -> Vec2 {
        match self {
            Paper::A4 => Vec2::new(841.89, 595.28),
            Paper::Letter => Vec2::new(792.0, 612.0),
            Paper::A3 => Vec2::new(1190.55, 841.89),
        }
    }

    pub(super) fn height(self) -> f32 {
        (PAGE_WIDTH * self.points().y / self.points().x).round()
    }

    pub(super) fn body_bottom(self) -> f32 {
        self.height() - FOOT
    }

    pub(super) fn pixels(self) -> [usize; 2] {
        [PAGE_WIDTH as usize, self.height() as usize]
    }
}

pub(super) fn rule(canvas: &mut Canvas, top: f32, thickness: f32, color: Color) {
    canvas.fill(shape::rectangle(Rect::at(Vec2::new(MARGIN, top), Vec2::new(TEXT_WIDTH, thickness))), color);
}

/// Returns ink or white, whichever reads on `ground`.
pub(super) fn ink_on(ground: Color) -> Color {
    if ground.is_light() { Color::INK } else { Color::WHITE }
}

//! Speech and thought balloons.

use glam::{Vec2, Vec3};

use super::overlay::{Overlay, spread};
use crate::base::geometry::{Color, Rect, best};
use crate::graphics::canvas::shape;
use crate::graphics::text::{TextStyle, Typesetter};

/// These widths of the text, each with a size of type, are tried in turn.
const SETTINGS: [(f32, f32); 5] = [(170.0, 14.0), (260.0, 13.0), (125.0, 13.0), (400.0, 12.0), (105.0, 11.0)];
const MAX_LINES: usize = 7;
/// The margin goes round the text, and has room for the tail.
const MARGIN: Vec2 = Vec2::new(50.0, 42.0);
/// A setting costs the fraction of its balloon that covers figures, and 1 more for so many pixels from the speaker.
const PIXELS_PER_COST: f32 = 150.0;
/// Covering less than this fraction, or lying nearer than so many pixels, is no further gain.
const HARMLESS_COVER: f32 = 0.25;
const HARMLESS_DISTANCE: f32 = 20.0;
/// Three dots take this room, and no text is given less width.
const ELLIPSIS: Vec2 = Vec2::new(34.0, 18.0);
const LEADING: f32 = 4.0;

impl Overlay {
    /// Words that fit nowhere give way to three dots.
    pub(super) fn balloon(
        &mut self,
        head: Vec3,
        words: Option<&str>,
        is_thought: bool,
        typesetter: &Typesetter,
    ) -> Option<()> {
        let (at, gap) = (self.visible_point(head)?, self.length(head, 0.15));
        let set = |(width, size): (f32, f32)| {
            let lines = words
                .map(|words| typesetter.paragraph(words, TextStyle::bold(size), width))
                .filter(|lines| lines.len() <= MAX_LINES)?;
            let text = Vec2::new(
                lines.iter().map(|line| line.width).fold(ELLIPSIS.x, f32::max),
                (size + LEADING) * lines.len().max(1) as f32,
            );
            Some((self.place_for(at, text + MARGIN, gap)?, lines, size + LEADING))
        };
        let cost = |area: &Rect| {
            self.covered(area).max(HARMLESS_COVER)
                + (area.distance_to(at) - gap).max(HARMLESS_DISTANCE) / PIXELS_PER_COST
        };
        let worded = best(SETTINGS.into_iter().filter_map(set), |(area, ..)| -cost(area));
        let (area, lines, pitch) =
            worded.or_else(|| Some((self.place_for(at, ELLIPSIS + MARGIN, gap)?, Vec::new(), 0.0)))?;
        let (bubble, canvas) = (area.grown(-13.0), self.claim(&[area])?);
        let root = bubble.grown(-12.0).nearest(at);
        let way = (at - root).normalize_or(Vec2::Y);
        let tip = area.grown(-2.0).nearest(bubble.nearest(at) + way * 14.0);
        let tail =
            || shape::polygon(&[root + way.perp() * 10.0, tip, root - way.perp() * 10.0]).filter(|_| !is_thought);
        canvas.stroke(tail(), Color::INK, 3.6);
        canvas.outlined(
            if is_thought { shape::cloud(bubble, 22.0) } else { shape::rounded(bubble, 16.0) },
            Color::WHITE,
            Color::INK,
            1.8,
        );
        canvas.fill(tail(), Color::WHITE);
        canvas.outlined(shape::circle(tip - way * 2.0, 3.2).filter(|_| is_thought), Color::WHITE, Color::INK, 1.5);
        for (line, down) in lines.iter().zip(spread(lines.len().max(1) as u8, pitch)) {
            canvas.centred_text(line, bubble.centre() + Vec2::Y * down, Color::INK);
        }
        for across in spread(3, 13.0).filter(|_| lines.is_empty()) {
            canvas.fill(shape::circle(bubble.centre() + Vec2::X * across, 3.2), Color::INK);
        }
        Some(())
    }
}

//! Captions over the picture, and as a file beside it.

use glam::Vec2;

use crate::camera::Performance;
use crate::canvas::{Canvas, Ink, shape};
use crate::geometry::{Color, Rect};
use crate::markup::escaped;
use crate::render::Frame;
use crate::text::{Type, Typesetter};

/// The type shrinks until a caption covers at most a third of the picture.
pub(super) fn burn_in(frame: &mut Frame, typesetter: &Typesetter, caption: &str) {
    let whole = Vec2::new(frame.size[0] as f32, frame.size[1] as f32);
    let mut size = (whole.y / 26.0).min(whole.x / 30.0).max(9.0);
    let mut lines = typesetter.paragraph(caption, Type::bold(size), whole.x * 0.86);
    while lines.len() as f32 * size * 1.5 > whole.y / 3.0 && size > 3.0 {
        size *= 0.85;
        lines = typesetter.paragraph(caption, Type::bold(size), whole.x * 0.86);
    }
    let (mut canvas, pitch) = (Canvas::default(), (size * 1.5).round());
    for (from_last, line) in lines.iter().rev().enumerate() {
        let centre = Vec2::new(whole.x / 2.0, (whole.y * 0.93).round() - pitch * from_last as f32);
        canvas.fill(
            shape::rounded(Rect::centred(centre, Vec2::new(line.width + size, pitch)), size * 0.2),
            Ink { color: Color::INK, opacity: 0.72 },
        );
        canvas.centred_text(line, centre, Color::WHITE);
    }
    canvas.draw_on(frame, 1.0, &[]);
}

pub(crate) fn web_vtt(performance: &Performance) -> String {
    let clock = |take: usize| {
        let milliseconds = (performance.start_of(take) * 1000.0).round() as u64;
        let seconds = milliseconds / 1000;
        format!("{:02}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000)
    };
    let cues = performance.takes.iter().enumerate().map(|(index, take)| {
        let text = Vec::from_iter(take.beat.cue.caption.split_whitespace()).join(" ");
        format!("\n{} --> {}\n{}\n", clock(index), clock(index + 1), escaped(&text).replace("&quot;", "\""))
    });
    ["WEBVTT\n".to_owned()].into_iter().chain(cues).collect()
}

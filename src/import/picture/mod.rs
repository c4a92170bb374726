//! Draws a map as it was read, with its open questions, so that a misreading is plain at a glance.

mod ground;
mod layout;
mod marks;

use std::path::Path;

use glam::Vec2;

use super::mapping::Role;
use super::notes::Question;
use super::writing::draft::Draft;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, png, shape};
use crate::graphics::text::{TextStyle, Typesetter};
use layout::Layout;
use marks::{Marks, QUESTION};

const MARGIN: f32 = 28.0;
const HEADING: f32 = 56.0;
const LEAST_WIDTH: f32 = 900.0;
const LINE_HEIGHT: f32 = 21.0;
const BODY: TextStyle = TextStyle::regular(15.0);
const MAX_QUESTIONS: usize = 40;
/// A question is marked at this many of its places.
const MAX_PLACES: usize = 12;
/// This chunk follows the header of a picture of ours, which is this long.
const SIGNATURE: &[u8] = b"tEXtSoftware\0levelboard import";
const HEADER_BYTES: usize = 33;

/// Fails if a picture at `path` would replace a file that is not ours.
pub(super) fn require_replaceable(path: &Path) -> Result<(), Diagnostic> {
    let is_ours = |bytes: Vec<u8>| {
        bytes.is_empty() || bytes.get(HEADER_BYTES + 4..).is_some_and(|rest| rest.starts_with(SIGNATURE))
    };
    if !path.exists() || path.is_file() && std::fs::read(path).is_ok_and(is_ours) {
        return Ok(());
    }
    let error = Diagnostic::conflict(format!("{} is in the way, and is not a picture of an import", path.display()));
    Err(error.hint("move it, or choose another level with -o"))
}

/// Returns the picture as a PNG file.
pub(super) fn draw(source: &str, draft: &Draft, questions: &[Question]) -> Result<Vec<u8>, Error> {
    let (text, layout) = (Typesetter::new(), Layout::new(draft.map, Vec2::new(MARGIN, HEADING)));
    let width = (layout.size.x + 2.0 * MARGIN).max(LEAST_WIDTH);
    let radius = (layout.scale / draft.map.metres.unwrap_or(1.0) as f32 * 0.45).clamp(5.0, 12.0);
    let mut marks = Marks { canvas: Canvas::default(), text: &text, radius, taken: Vec::new() };
    let view = if draft.plan.is_side_view { "the side" } else { "above" };
    let title =
        text.line(&format!("{source}, as it was read from {view}"), TextStyle::bold(20.0), width - 2.0 * MARGIN);
    marks.canvas.text(&title, Vec2::new(MARGIN, 36.0), Color::INK);
    marks.draw(draft, &layout);
    for (number, question) in (1..).zip(questions.iter().take(MAX_QUESTIONS)) {
        for at in question.places.iter().take(MAX_PLACES).map(|&place| layout.point(place)) {
            let corners =
                [[1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|way| at + Vec2::from(way) * (radius + 11.0));
            let is_free = |&corner: &Vec2| marks.taken.iter().all(|other| !other.grown(6.0).contains(corner));
            let corner = corners.into_iter().find(is_free).unwrap_or(corners[0]);
            marks.canvas.stroke(shape::polyline(&[at.move_towards(corner, radius * 0.6), corner]), QUESTION, 2.0);
            marks.badge(number, corner);
        }
    }
    marks.name(draft, &layout);
    marks.radius = 9.0;
    let below = legend(&mut marks, Vec2::new(MARGIN, HEADING + layout.size.y + 30.0), width);
    let height = list(&mut marks, questions, below + 20.0, width.min(1400.0)) + MARGIN / 2.0;

    let mut frame = Canvas::default().to_frame([width as usize, height as usize], Color::WHITE, &[]);
    ground::paint(&mut frame, &layout, draft.plan, draft.puzzle);
    marks.canvas.draw_on(&mut frame, 1.0, &[]);
    let (mut bytes, mut sum) = (png(&frame)?, flate2::Crc::new());
    sum.update(SIGNATURE);
    let chunk = [&(SIGNATURE.len() as u32 - 4).to_be_bytes(), SIGNATURE, &sum.sum().to_be_bytes()].concat();
    bytes.splice(HEADER_BYTES..HEADER_BYTES, chunk);
    Ok(bytes)
}

/// Returns the height at which it ends.
fn legend(marks: &mut Marks, mut at: Vec2, width: f32) -> f32 {
    let mut entry = |words: &str, draw: &dyn Fn(&mut Marks, Vec2)| {
        let line = marks.text.line(words, TextStyle::regular(13.0), f32::MAX);
        if at.x + line.width + 30.0 > width - MARGIN {
            at = Vec2::new(MARGIN, at.y + 28.0);
        }
        marks.taken.clear();
        draw(marks, at + Vec2::X * 10.0);
        marks.canvas.text(&line, at + Vec2::new(28.0, 5.0), Color::INK);
        at.x += line.width + 48.0;
    };
    let square = |at: Vec2| Rect::centred(at, Vec2::splat(18.0));
    entry("start", &|marks, at| marks.symbol(Role::Start, at, None));
    entry("goal", &|marks, at| marks.goal(at));
    for role in [
        Role::Exit,
        Role::Key,
        Role::Switch,
        Role::Plate,
        Role::Block,
        Role::Chest,
        Role::Teleporter,
        Role::Enemy,
        Role::Item,
    ] {
        entry(role.word(), &|marks, at| marks.symbol(role, at, None));
    }
    entry("door", &|marks, at| marks.door(square(at), None));
    entry("lock, wired to what opens it", &|marks, at| marks.door(square(at), Some(Color::hex(0x1F6FE0))));
    entry("one way", &|marks, at| marks.arrow(at - Vec2::X * 10.0, at + Vec2::X * 10.0, Color::INK));
    for (words, colour) in [("wall", ground::WALL), ("hazard", ground::HAZARD), ("no way in", ground::UNREACHED)] {
        entry(words, &|marks, at| marks.canvas.fill(shape::rectangle(square(at)), colour));
    }
    at.y + 14.0
}

/// Returns the height at which it ends.
fn list(marks: &mut Marks, questions: &[Question], mut y: f32, width: f32) -> f32 {
    for (number, question) in (1..).zip(questions.iter().take(MAX_QUESTIONS)) {
        marks.badge(number, Vec2::new(MARGIN + 14.0, y + 4.0));
        for line in marks.text.paragraph(
            &format!("{} Guess: {}", question.text(), question.guess).replace('`', "\""),
            BODY,
            width - 2.0 * MARGIN - 40.0,
        ) {
            marks.canvas.text(&line, Vec2::new(MARGIN + 40.0, y + 9.0), Color::INK);
            y += LINE_HEIGHT;
        }
        y += 8.0;
    }
    if questions.len() > MAX_QUESTIONS {
        let line =
            marks.text.line(&format!("The mapping file has {} more.", questions.len() - MAX_QUESTIONS), BODY, width);
        marks.canvas.text(&line, Vec2::new(MARGIN, y + 9.0), Color::INK);
        y += LINE_HEIGHT;
    }
    y
}

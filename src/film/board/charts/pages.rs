//! Puts a chart on the pages of the PDF: whole, and if it is then too small to read, also in parts.

use glam::Vec2;

use super::chart::Chart;
use crate::base::geometry::{Color, Rect};
use crate::film::board::master_page::MasterPage;
use crate::film::board::style::{BODY_TOP, MARGIN, MUTED, PAPER, TEXT_WIDTH};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::TextStyle;

const MAX_SCALE: f32 = 1.7;
/// Below this scale, the words of a chart are under 2.5 points high on A4.
const MIN_LEGIBLE_SCALE: f32 = 0.4;
const PART_SCALE: f32 = 0.8;
/// Past this many parts their scale shrinks instead.
const MAX_PARTS: f32 = 48.0;
const PART_SHRINK: f32 = 0.9;
/// Parts overlap by so many pixels of a chart, so that a box or a room that one cuts is whole on the next.
const OVERLAP: f32 = 260.0;

/// Returns the scale of the parts of a chart, and what each shows of it, row by row. There are none if it can be read
/// whole.
fn parts(size: Vec2, room: Vec2) -> (f32, Vec<Rect>) {
    let counts = |scale: f32| ((size - OVERLAP) / (room / scale - OVERLAP)).ceil().max(Vec2::ONE);
    let mut scale = PART_SCALE;
    while counts(scale).element_product() > MAX_PARTS {
        scale *= PART_SHRINK;
    }
    if (room / size).min_element() >= MIN_LEGIBLE_SCALE {
        return (scale, Vec::new());
    }
    let (counts, part) = (counts(scale), room / scale);
    let pitch = part - OVERLAP;
    let first = (size - part - pitch * (counts - 1.0)) / 2.0;
    let cells = (0..counts.y as u8).flat_map(|y| (0..counts.x as u8).map(move |x| Vec2::new(x.into(), y.into())));
    (scale, cells.map(|cell| Rect::at(first + pitch * cell, part)).collect())
}

pub(in crate::film::board) fn paginate(master: &MasterPage, chart: &Chart) -> Vec<Canvas> {
    let MasterPage { typesetter, paper, .. } = *master;
    let room =
        Rect { min: Vec2::new(MARGIN, BODY_TOP + 30.0), max: Vec2::new(MARGIN + TEXT_WIDTH, paper.body_bottom()) };
    let explain = |page: &mut Canvas, words: &str| {
        let line = typesetter.line(words, TextStyle::regular(19.0), TEXT_WIDTH);
        page.text(&line, Vec2::new(MARGIN, BODY_TOP + 10.0), MUTED);
    };
    let mut whole = master.blank(&chart.title, TEXT_WIDTH, &chart.file);
    explain(&mut whole, chart.key);
    let scale = (room.size() / chart.size).min_element().min(MAX_SCALE);
    let corner = room.min + (room.size() - chart.size * scale) * Vec2::new(0.5, 0.3);
    whole.place(&chart.canvas.scaled(scale), corner);

    let (part_scale, areas) = parts(chart.size, room.size());
    let parts = areas.into_iter().map(|area| (area, chart.canvas.touching(area)));
    let parts = Vec::from_iter(parts.filter(|(_, part)| part.has_text()));
    let mut pages = Vec::new();
    for (number, (area, part)) in (1..).zip(&parts) {
        let sheet = master.sheet().grown(1.0);
        let mut page = Canvas::default();
        page.fill(shape::rectangle(sheet), PAPER);
        page.place(&part.scaled(part_scale), room.min - area.min * part_scale);
        // The margins are painted over what reaches into them.
        for (from, to) in sheet.corners().into_iter().zip(room.corners().into_iter().cycle().skip(1)) {
            page.fill(shape::rectangle(Rect::around([from, to])), PAPER);
        }
        page.place(&master.heading_and_foot(&chart.title, TEXT_WIDTH, &chart.file), Vec2::ZERO);
        explain(&mut page, &format!("Part {number} of {}, enlarged.", parts.len()));
        pages.push(page);

        let middle = corner + area.clipped(&Rect::at(Vec2::ZERO, chart.size)).centre() * scale;
        whole.outlined(shape::circle(middle, 14.0), Color::INK, PAPER, 2.0);
        whole.centred_text(
            &typesetter.line(&number.to_string(), TextStyle::bold(15.0), f32::MAX),
            middle,
            Color::WHITE,
        );
    }
    pages.insert(0, whole);
    pages
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_chart_that_is_too_small_to_read_has_parts_and_they_cover_it() {
        let room = Vec2::new(1920.0, 1182.0);
        assert!(parts(Vec2::new(4000.0, 2500.0), room).1.is_empty());
        for size in [Vec2::new(8000.0, 6300.0), Vec2::new(300.0, 9000.0), Vec2::splat(200_000.0)] {
            let (_, areas) = parts(size, room);
            assert!((2..=MAX_PARTS as usize).contains(&areas.len()));
            let mut points = (0..=20_u8).flat_map(|x| (0..=20_u8).map(move |y| Vec2::new(x.into(), y.into()) / 20.0));
            assert!(points.all(|fraction| areas.iter().any(|area| area.grown(0.1).contains(size * fraction))));
        }
    }
}

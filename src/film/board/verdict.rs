//! Sets a plain-text report on pages, in two columns. A line with no indent is a heading.

use glam::Vec2;

use super::master_page::MasterPage;
use super::style::{BODY_TOP, MARGIN, TEXT_WIDTH};
use crate::base::geometry::Color;
use crate::graphics::canvas::Canvas;
use crate::graphics::text::{Line, TextStyle};

const GUTTER: f32 = 60.0;
const COLUMN: f32 = (TEXT_WIDTH - GUTTER) / 2.0;
const PIXELS_PER_SPACE: f32 = 7.0;
const MAX_INDENT: usize = 30;
const LINE_SPACING: f32 = 1.4;
/// A heading needs so many times its size left in the column, so that it keeps some lines under it.
const HEADING_ROOM: f32 = 5.0;

/// Returns each paragraph with its indent, in spaces.
pub(super) fn paragraphs(report: &str) -> impl Iterator<Item = (usize, &str)> {
    report
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| ((line.len() - line.trim_start().len()).min(MAX_INDENT), line.trim()))
}

/// Turns backquotes into typographers' quotes.
pub(crate) fn quoted(text: &str) -> String {
    let marks = [""].into_iter().chain(["‘", "’"].into_iter().cycle());
    marks.zip(text.split('`')).flat_map(|(mark, piece)| [mark, piece]).collect()
}

pub(super) fn paginate(master: &MasterPage, report: &str) -> Vec<Canvas> {
    let (mut columns, mut top): (Vec<Vec<(Line, Vec2)>>, f32) = (Vec::new(), f32::INFINITY);
    for (indent, text) in paragraphs(report) {
        let (style, left) = (
            if indent == 0 { TextStyle::bold(25.0) } else { TextStyle::regular(20.0) },
            indent as f32 * PIXELS_PER_SPACE,
        );
        top += if indent == 0 { 22.0 } else { 3.0 };
        for line in master.typesetter.paragraph(&quoted(text), style, COLUMN - left) {
            if top + line.size * if indent == 0 { HEADING_ROOM } else { LINE_SPACING } > master.paper.body_bottom() {
                columns.push(Vec::new());
                top = BODY_TOP;
            }
            top += line.size * LINE_SPACING;
            columns.last_mut().into_iter().for_each(|column| column.push((line.clone(), Vec2::new(left, top))));
        }
    }
    let count = columns.len().div_ceil(2);
    let page = |(index, pair): (usize, &[Vec<(Line, Vec2)>])| {
        let mut page = master.blank("Verdict", TEXT_WIDTH, &format!("Verdict {} of {count}", index + 1));
        for (left, column) in [MARGIN, MARGIN + COLUMN + GUTTER].into_iter().zip(pair) {
            column.iter().for_each(|(line, at)| page.text(line, at + Vec2::X * left, Color::INK));
        }
        page
    };
    columns.chunks(2).enumerate().map(page).collect()
}

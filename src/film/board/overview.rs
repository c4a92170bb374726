//! The first pages of the PDF: every storyline in one row, with its most telling panels.

use glam::Vec2;

use super::drawn::DrawnStoryline;
use super::master_page::MasterPage;
use super::pdf::PrintedPage;
use super::style::{BODY_TOP, FAINT, MARGIN, MUTED, Medium, PAGE_WIDTH, TEXT_WIDTH, rule};
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::shape;
use crate::graphics::text::TextStyle;
use crate::level::wording::captions;

const ROW: f32 = 144.0;
const THUMBNAIL_HEIGHT: f32 = 117.0;
const THUMBNAILS_WIDTH: f32 = 1321.0;
const WORDS_WIDTH: f32 = 560.0;
const THUMBNAIL_GAP: f32 = 12.0;

/// Each row links to its storyline's first page, which comes after these pages and `other_pages` more.
pub(super) fn paginate(
    master: &MasterPage,
    summary: &str,
    drawn: &[DrawnStoryline],
    aspect: f32,
    medium: Medium,
    other_pages: usize,
) -> Vec<PrintedPage> {
    let (typesetter, thumbnail) = (master.typesetter, Vec2::new(aspect, 1.0) * THUMBNAIL_HEIGHT);
    let pitch = thumbnail.x + THUMBNAIL_GAP;
    let thumbnails = (THUMBNAILS_WIDTH / pitch) as usize;
    let top = BODY_TOP + 44.0;
    let rows = ((master.paper.body_bottom() - top) / ROW) as usize;
    let count = drawn.len().div_ceil(rows);
    let mut target = count + other_pages;
    let mut page = |number: usize| {
        let mut canvas = master.blank("Overview", TEXT_WIDTH, &format!("Overview {} of {count}", number + 1));
        canvas.text(
            &typesetter.line(summary, TextStyle::regular(22.0), TEXT_WIDTH),
            Vec2::new(MARGIN, BODY_TOP + 14.0),
            Color::INK,
        );
        let mut pictures = Vec::new();
        for (index, one) in drawn.iter().enumerate().skip(number * rows).take(rows) {
            let storyline = one.storyline;
            let corner = Vec2::new(MARGIN, top + (index % rows) as f32 * ROW);
            rule(&mut canvas, corner.y - 13.0, 1.0, FAINT);
            let facts = format!(
                "{} · {} · {} panels · page {}",
                storyline.rank,
                storyline.measure(),
                one.panels.len(),
                target + 1
            );
            canvas.text(
                &typesetter.line(&facts, TextStyle::regular(17.0), WORDS_WIDTH),
                corner + Vec2::Y * 16.0,
                MUTED,
            );
            let name =
                if storyline.stuck.is_some() { storyline.name.clone() } else { captions::capitalised(&storyline.name) };
            for (row, line) in
                (1_u8..).zip(typesetter.paragraph(&name, TextStyle::bold(23.0), WORDS_WIDTH).iter().take(3))
            {
                canvas.text(line, corner + Vec2::Y * (20.0 + 30.0 * f32::from(row)), Color::INK);
            }
            let left = PAGE_WIDTH - MARGIN - thumbnails as f32 * pitch + THUMBNAIL_GAP;
            let jpegs = Vec::from_iter(one.pages.iter().flat_map(|page| &page.jpegs));
            for (nth, panel) in one.telling_panels(drawn, thumbnails).into_iter().enumerate() {
                let area = Rect::at(Vec2::new(left + nth as f32 * pitch, corner.y), thumbnail);
                canvas.fill(shape::rectangle(area.grown(1.5)), Color::INK);
                canvas.picture(pictures.len(), area);
                pictures.push(jpegs[panel].clone());
            }
            canvas.link(target, Rect::at(corner, Vec2::new(TEXT_WIDTH, thumbnail.y)));
            target += one.pages.len();
        }
        PrintedPage::new(canvas, medium, pictures)
    };
    (0..count).map(&mut page).collect()
}

//! The first pages of the PDF: every storyline in one row, with its most telling panels.

use glam::Vec2;
use rustc_hash::FxHashSet;

use super::style::{BODY_TOP, FAINT, MARGIN, MUTED, PAGE_WIDTH, TEXT_WIDTH, blank_page, rule};
use super::{Job, Printed, Storyline, StorylineRecord};
use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::Type;
use crate::level::wording::captions;

const ROW: f32 = 144.0;
const THUMBNAIL_HEIGHT: f32 = 117.0;
const THUMBNAILS_WIDTH: f32 = 1321.0;
const WORDS_WIDTH: f32 = 560.0;
/// A panel is held against those of so many storylines, from the first.
const MAX_COMPARED: usize = 12;

pub(super) struct OverviewPage {
    pub canvas: Canvas,
    /// The storyline and the panel of each of its pictures.
    pub pictures: Vec<(usize, usize)>,
}

/// The panels that tell the most, in order. Steps that other storylines lack come first.
pub(super) fn telling_panels(all: &[StorylineRecord], one: &StorylineRecord, most: usize) -> Vec<usize> {
    let others = all.iter().take(MAX_COMPARED);
    let others = Vec::from_iter(others.map(|other| FxHashSet::from_iter(other.panels.iter().map(|its| &its.caption))));
    let shared = |panel: usize| others.iter().filter(|captions| captions.contains(&one.panels[panel].caption)).count();
    let mut panels: Vec<usize> = (0..one.panels.len()).collect();
    panels.sort_by_cached_key(|&panel| {
        (std::cmp::Reverse(one.panels[panel].weight.min(2)), shared(panel), std::cmp::Reverse(panel))
    });
    panels.truncate(most);
    panels.sort_unstable();
    panels
}

/// `other_pages` is how many besides these come before the first storyline, and `printed` has the pages of each.
pub(super) fn pages(
    job: &Job,
    storylines: &[Storyline],
    drawn: &[StorylineRecord],
    (other_pages, printed): (usize, &[Vec<Printed>]),
) -> Vec<OverviewPage> {
    let (setting, typesetter) = (job.stage.setting, &job.stage.workshop.typesetter);
    let thumbnail = Vec2::new(job.grid.aspect(), 1.0) * THUMBNAIL_HEIGHT;
    let thumbnails = (THUMBNAILS_WIDTH / (thumbnail.x + 12.0)) as usize;
    let top = BODY_TOP + 44.0;
    let rows = ((job.grid.paper.body_bottom() - top) / ROW) as usize;
    let count = storylines.len().div_ceil(rows);
    let mut target = count + other_pages;
    let mut page = |number: usize| {
        let foot = [setting.byline(), format!("Overview {} of {count}", number + 1)];
        let mut canvas =
            blank_page(typesetter, job.grid.paper, [&setting.title, "Overview"], TEXT_WIDTH, [&foot[0], &foot[1]]);
        canvas.text(
            &typesetter.line(&job.summary, Type::regular(22.0), TEXT_WIDTH),
            Vec2::new(MARGIN, BODY_TOP + 14.0),
            Color::INK,
        );
        let mut pictures = Vec::new();
        for (index, (storyline, one)) in storylines.iter().zip(drawn).enumerate().skip(number * rows).take(rows) {
            let corner = Vec2::new(MARGIN, top + (index % rows) as f32 * ROW);
            rule(&mut canvas, corner.y - 13.0, 1.0, FAINT);
            let facts = format!(
                "{} · {} · {} panels · page {}",
                storyline.rank,
                storyline.measure(),
                one.panels.len(),
                target + 1
            );
            canvas.text(&typesetter.line(&facts, Type::regular(17.0), WORDS_WIDTH), corner + Vec2::Y * 16.0, MUTED);
            let name =
                if storyline.stuck.is_some() { storyline.name.clone() } else { captions::capitalised(&storyline.name) };
            for (row, line) in (1_u8..).zip(typesetter.paragraph(&name, Type::bold(23.0), WORDS_WIDTH).iter().take(3)) {
                canvas.text(line, corner + Vec2::Y * (20.0 + 30.0 * f32::from(row)), Color::INK);
            }
            let left = PAGE_WIDTH - MARGIN - thumbnails as f32 * (thumbnail.x + 12.0) + 12.0;
            for (nth, panel) in telling_panels(drawn, one, thumbnails).into_iter().enumerate() {
                let area = Rect::at(Vec2::new(left + nth as f32 * (thumbnail.x + 12.0), corner.y), thumbnail);
                canvas.fill(shape::rectangle(area.grown(1.5)), Color::INK);
                canvas.picture(pictures.len(), area);
                pictures.push((index, panel));
            }
            canvas.link(target, Rect::at(corner, Vec2::new(TEXT_WIDTH, thumbnail.y)));
            target += printed[index].len();
        }
        OverviewPage { canvas, pictures }
    };
    (0..count).map(&mut page).collect()
}

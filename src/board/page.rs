//! A storyboard page: rows of three panels, each with its number, shot, caption, chips and floor plan.

use glam::Vec2;

use super::floor_plan::{self, PLAN};
use super::panel::Panel;
use super::style::{BODY_TOP, MARGIN, MUTED, PAGE_WIDTH, PANEL, Paper, TEXT_WIDTH, blank_page};
use crate::camera::Performance;
use crate::canvas::{Canvas, shape};
use crate::geometry::{Color, Rect};
use crate::narration::{Chip, Tone, captions, change_chips, goal_chips};
use crate::stage::{HERO_MOVE, KEY_PROP, Player};
use crate::text::{Line, Type, Typesetter};

const COLUMNS: usize = 3;
const GUTTER: f32 = 24.0;
const LABEL_HEIGHT: f32 = 38.0;
const ROW_GAP: f32 = 22.0;
const WORDS_WIDTH: f32 = PANEL.x - PLAN.x - 18.0;
const CHIP_PITCH: f32 = 35.0;
const MAX_CHIPS: usize = 8;
const MAX_IN_LEGEND: usize = 4;

pub(super) struct Heading {
    pub title: String,
    pub page: usize,
    pub pages: usize,
}

/// The caption and chips of one take, from their top left corner.
struct Words {
    take: usize,
    canvas: Canvas,
    height: f32,
}

pub(super) struct Page {
    rows: Vec<Vec<Words>>,
}

fn row_height(row: &[Words]) -> f32 {
    LABEL_HEIGHT + PANEL.y + 14.0 + row.iter().map(|words| words.height).fold(PLAN.y, f32::max) + ROW_GAP
}

/// A row grows to hold its longest caption, and goes to the next page if it must.
pub(super) fn paginate(performance: &Performance, paper: Paper) -> Vec<Page> {
    let space = paper.body_bottom() - BODY_TOP;
    let most = space - row_height(&[]) + PLAN.y;
    let mut all = (0..performance.takes.len()).map(|take| words(performance, take, most)).peekable();
    let mut pages: Vec<Page> = Vec::new();
    while all.peek().is_some() {
        let row: Vec<Words> = all.by_ref().take(COLUMNS).collect();
        match pages.last_mut() {
            Some(page) if page.height() + row_height(&row) <= space => page.rows.push(row),
            _ => pages.push(Page { rows: vec![row] }),
        }
    }
    pages
}

pub(super) fn chips(performance: &Performance, take: usize) -> Vec<Chip> {
    let (stage, cue) = (performance.stage, &performance.takes[take].beat.cue);
    let walker = cue.actor.and_then(Player::entity).filter(|_| !cue.route.is_empty());
    let goal = if take == 0 { goal_chips(stage.rules, stage.setting) } else { Vec::new() };
    [goal, change_chips(stage.rules, stage.setting, [&cue.before, &cue.after], walker)].concat()
}

/// The type shrinks if the words would be taller than `most`.
fn words(performance: &Performance, take: usize, most: f32) -> Words {
    let (typesetter, caption) = (&performance.stage.workshop.typesetter, &performance.takes[take].beat.cue.caption);
    let (chips, chips_height) = chip_rows(typesetter, chips(performance, take));
    let (mut size, mut lines) = (19.0, typesetter.paragraph(caption, Type::regular(19.0), WORDS_WIDTH));
    while lines.len() as f32 * size * 1.37 + chips_height + 12.0 > most && size > 1.0 {
        size *= 0.9;
        lines = typesetter.paragraph(caption, Type::regular(size), WORDS_WIDTH);
    }
    let mut canvas = Canvas::default();
    for (index, line) in lines.iter().enumerate() {
        let left = if line.is_right_to_left { WORDS_WIDTH - line.width } else { 0.0 };
        canvas.text(line, Vec2::new(left, size + index as f32 * size * 1.37), Color::INK);
    }
    let chips_top = (lines.len() as f32 * size * 1.37).max(52.0) + 12.0;
    canvas.place(&chips, Vec2::new(0.0, chips_top));
    Words { take, canvas, height: chips_top + chips_height }
}

fn chip_rows(typesetter: &Typesetter, mut chips: Vec<Chip>) -> (Canvas, f32) {
    if chips.len() > MAX_CHIPS {
        let more = chips.split_off(MAX_CHIPS - 1).len();
        chips.push(Chip { text: format!("and {more} more"), tone: Tone::Plain });
    }
    let (mut canvas, mut at) = (Canvas::default(), Vec2::ZERO);
    for chip in &chips {
        let line = typesetter.line(&chip.text, Type::bold(15.0), WORDS_WIDTH - 24.0);
        let size = Vec2::new(line.width + 24.0, 29.0);
        at = if at.x + size.x > WORDS_WIDTH + 0.5 { Vec2::new(0.0, at.y + CHIP_PITCH) } else { at };
        let [ground, ink] = match chip.tone {
            Tone::Holding => [0xFCE57E, 0x4D3D00],
            Tone::Gain => [0xD2EFE3, 0x0B5D4B],
            Tone::Loss => [0xFADCD3, 0xA3261A],
            Tone::Plain => [0xE6E1D6, 0x4F4B5C],
        };
        canvas.fill(shape::rounded(Rect::at(at, size), 15.0), Color::hex(ground));
        canvas.centred_text(&line, at + size / 2.0, Color::hex(ink));
        at.x += size.x + 8.0;
    }
    (canvas, if chips.is_empty() { 0.0 } else { at.y + 29.0 })
}

impl Page {
    fn height(&self) -> f32 {
        self.rows.iter().map(|row| row_height(row)).sum()
    }

    pub fn takes(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flatten().map(|words| words.take)
    }

    /// `panels` are those of its takes, and are its pictures in that order.
    pub fn lay_out(&self, performance: &Performance, panels: &[Panel], heading: &Heading, paper: Paper) -> Canvas {
        let (setting, typesetter) = (performance.stage.setting, &performance.stage.workshop.typesetter);
        let (legend, legend_width) = self.legend(performance);
        let foot = [setting.byline(), format!("Page {} of {}", heading.page, heading.pages)];
        let width = TEXT_WIDTH - legend_width - 30.0;
        let mut canvas = blank_page(typesetter, paper, [&setting.title, &heading.title], width, [&foot[0], &foot[1]]);
        canvas.place(&legend, Vec2::new(PAGE_WIDTH - MARGIN - legend_width, 66.0));
        let (mut top, mut panels) = (BODY_TOP, panels.iter().enumerate());
        for row in &self.rows {
            for ((column, words), (picture, panel)) in row.iter().enumerate().zip(&mut panels) {
                let corner = Vec2::new(MARGIN + column as f32 * (PANEL.x + GUTTER), top);
                let area = Rect::at(corner + Vec2::Y * LABEL_HEIGHT, PANEL);
                label(&mut canvas, typesetter, corner, words.take + 1, panel);
                canvas.fill(shape::rectangle(area.grown(2.0)), Color::INK);
                canvas.picture(picture, area);
                canvas.place(&words.canvas, Vec2::new(area.min.x, area.max.y + 14.0));
                canvas.place(
                    &floor_plan::beside_panel(performance, words.take, panel),
                    area.max + Vec2::new(-PLAN.x, 14.0),
                );
            }
            // Rows spread over the page, as they would if it had two of the usual height.
            top += row_height(row)
                .max(
                    ((paper.body_bottom() - BODY_TOP) / 2.0)
                        .min(paper.body_bottom() - BODY_TOP - self.height() + row_height(row)),
                )
                .round();
        }
        canvas
    }

    /// Along y = 0, with its width.
    fn legend(&self, performance: &Performance) -> (Canvas, f32) {
        let stage = performance.stage;
        let mut cast = Vec::new();
        for id in self.takes().flat_map(|take| performance.takes[take].subjects()).filter_map(Player::entity) {
            cast.extend((stage.is_character(id) && !cast.contains(&id) && cast.len() < MAX_IN_LEGEND).then_some(id));
        }
        let people = cast
            .iter()
            .map(|&id| (Some(stage.color_of(id)), captions::capitalised(stage.setting.entity(id).short_label())));
        let signs = [
            (Some(KEY_PROP), "Key prop"),
            (Some(HERO_MOVE), "Hero's move"),
            (Some(Color::WHITE), "Others' move"),
            (None, "Camera"),
        ];
        let (mut canvas, mut left) = (Canvas::default(), 0.0);
        for (color, name) in people.chain(signs.map(|(color, name)| (color, name.to_owned()))) {
            let (line, centre) =
                (stage.workshop.typesetter.line(&name, Type::regular(15.0), 130.0), Vec2::new(left + 8.0, 0.0));
            match color {
                Some(color) => canvas.outlined(shape::circle(centre, 6.5), color, Color::INK, 1.3),
                None => floor_plan::camera(&mut canvas, centre, Vec2::X),
            }
            canvas.text(&line, Vec2::new(left + 22.0, 5.5), MUTED);
            left += line.width + 42.0;
        }
        (canvas, left - 20.0)
    }
}

fn label(canvas: &mut Canvas, typesetter: &Typesetter, corner: Vec2, number: usize, panel: &Panel) {
    let digits: Line = typesetter.line(&number.to_string(), Type::bold(23.0), f32::MAX);
    let square =
        Rect::at(corner - Vec2::X * 2.0, Vec2::new((digits.width + 14.0).max(LABEL_HEIGHT).round(), LABEL_HEIGHT));
    canvas.fill(shape::rectangle(square), Color::INK);
    canvas.centred_text(&digits, square.centre(), Color::WHITE);
    let shot = typesetter.line(&panel.shot.label, Type::bold(20.0), PANEL.x - 160.0);
    canvas.text(&shot, Vec2::new(square.max.x + 14.0, corner.y + 26.0), Color::INK);
    let lens = typesetter.line(&format!("{:.0} mm", panel.shot.view.lens.millimetres), Type::regular(15.0), f32::MAX);
    canvas.text(&lens, corner + Vec2::new(PANEL.x - lens.width, 26.0), MUTED);
}

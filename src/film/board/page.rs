//! A storyboard page: rows of panels, each with its number, shot, caption, chips and floor plan.

use glam::Vec2;

use super::floor_plan::{self, PLAN};
use super::grid::Grid;
use super::master_page::MasterPage;
use super::panel::Panel;
use super::storyline::Storyline;
use super::style::{BODY_TOP, MARGIN, MUTED, PAGE_WIDTH, TEXT_WIDTH};
use crate::base::geometry::{Color, Rect};
use crate::film::camera::Performance;
use crate::film::stage::{HERO_MOVE, KEY_PROP, Participant};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::{Line, TextStyle, Typesetter};
use crate::level::wording::{Chip, Tone, captions};

const LABEL_HEIGHT: f32 = 38.0;
const ROW_GAP: f32 = 22.0;
const UNDER_PANEL: f32 = 14.0;
const BESIDE_PLAN: f32 = 18.0;
/// A caption's type starts at this size, and shrinks by `CAPTION_SHRINK` until it fits.
const CAPTION_SIZE: f32 = 19.0;
const CAPTION_SHRINK: f32 = 0.9;
const LINE_SPACING: f32 = 1.37;
/// A caption takes the room of two lines at least, so that the chips of a row line up.
const MIN_CAPTION_HEIGHT: f32 = 52.0;
const ABOVE_CHIPS: f32 = 12.0;
const CHIP_HEIGHT: f32 = 29.0;
const CHIP_PADDING: f32 = 24.0;
const CHIP_GAP: f32 = 8.0;
const CHIP_PITCH: f32 = 35.0;
const MAX_CHIPS: usize = 8;
const MAX_IN_LEGEND: usize = 4;

/// This holds the caption and chips of one take, from their top left corner, at full scale.
struct Caption {
    take: usize,
    canvas: Canvas,
    height: f32,
}

pub(super) struct Page {
    rows: Vec<Vec<Caption>>,
}

fn row_height(row: &[Caption], grid: &Grid) -> f32 {
    grid.panel.y
        + grid.scale
            * (LABEL_HEIGHT + UNDER_PANEL + row.iter().map(|caption| caption.height).fold(PLAN.y, f32::max) + ROW_GAP)
}

/// A row grows to hold its longest caption, and goes to the next page if it must.
pub(super) fn paginate(performance: &Performance, storyline: &Storyline, grid: &Grid) -> Vec<Page> {
    let space = grid.paper.body_bottom() - BODY_TOP;
    let room = Vec2::new(
        grid.cell_width / grid.scale - PLAN.x - BESIDE_PLAN,
        (space - row_height(&[], grid)) / grid.scale + PLAN.y,
    );
    let mut all = (0..performance.takes.len())
        .map(|take| caption(performance, take, storyline.chips(performance, take), room))
        .peekable();
    let mut pages: Vec<Page> = Vec::new();
    while all.peek().is_some() {
        let row: Vec<Caption> = all.by_ref().take(grid.columns).collect();
        match pages.last_mut() {
            Some(page) if page.rows.len() < grid.rows && page.height(grid) + row_height(&row, grid) <= space => {
                page.rows.push(row)
            }
            _ => pages.push(Page { rows: vec![row] }),
        }
    }
    pages
}

/// The type shrinks if the caption would be taller than `room`.
fn caption(performance: &Performance, take: usize, chips: Vec<Chip>, room: Vec2) -> Caption {
    let (typesetter, text) = (&performance.stage.workshop.typesetter, &performance.takes[take].beat.cue.caption);
    let (chips, chips_height) = chip_rows(typesetter, chips, room.x);
    let (mut size, mut lines) = (CAPTION_SIZE, typesetter.paragraph(text, TextStyle::regular(CAPTION_SIZE), room.x));
    while lines.len() as f32 * size * LINE_SPACING + chips_height + ABOVE_CHIPS > room.y && size > 1.0 {
        size *= CAPTION_SHRINK;
        lines = typesetter.paragraph(text, TextStyle::regular(size), room.x);
    }
    let mut canvas = Canvas::default();
    for (index, line) in lines.iter().enumerate() {
        let left = if line.is_right_to_left { room.x - line.width } else { 0.0 };
        canvas.text(line, Vec2::new(left, size + index as f32 * size * LINE_SPACING), Color::INK);
    }
    let chips_top = (lines.len() as f32 * size * LINE_SPACING).max(MIN_CAPTION_HEIGHT) + ABOVE_CHIPS;
    canvas.place(&chips, Vec2::new(0.0, chips_top));
    Caption { take, canvas, height: chips_top + chips_height }
}

fn chip_rows(typesetter: &Typesetter, mut chips: Vec<Chip>, width: f32) -> (Canvas, f32) {
    if chips.len() > MAX_CHIPS {
        let more = chips.split_off(MAX_CHIPS - 1).len();
        chips.push(Chip { text: format!("and {more} more"), tone: Tone::Plain });
    }
    let (mut canvas, mut at) = (Canvas::default(), Vec2::ZERO);
    for chip in &chips {
        let line = typesetter.line(&chip.text, TextStyle::bold(15.0), width - CHIP_PADDING);
        let size = Vec2::new(line.width + CHIP_PADDING, CHIP_HEIGHT);
        at = if at.x + size.x > width + 0.5 { Vec2::new(0.0, at.y + CHIP_PITCH) } else { at };
        let [ground, ink] = match chip.tone {
            Tone::Holding => [0xFCE57E, 0x4D3D00],
            Tone::Gain => [0xD2EFE3, 0x0B5D4B],
            Tone::Loss => [0xFADCD3, 0xA3261A],
            Tone::Plain => [0xE6E1D6, 0x4F4B5C],
        };
        canvas.fill(shape::rounded(Rect::at(at, size), 15.0), Color::hex(ground));
        canvas.centred_text(&line, at + size / 2.0, Color::hex(ink));
        at.x += size.x + CHIP_GAP;
    }
    (canvas, if chips.is_empty() { 0.0 } else { at.y + CHIP_HEIGHT })
}

impl Page {
    fn height(&self, grid: &Grid) -> f32 {
        self.rows.iter().map(|row| row_height(row, grid)).sum()
    }

    pub fn takes(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().flatten().map(|caption| caption.take)
    }

    /// `panels` belong to the page's takes, and become its pictures in that order.
    pub fn lay_out(
        &self,
        master: &MasterPage,
        [title, folio]: [&str; 2],
        performance: &Performance,
        panels: &[Panel],
        grid: &Grid,
    ) -> Canvas {
        let (legend, legend_width) = self.legend(performance);
        let mut canvas = master.blank(title, TEXT_WIDTH - legend_width - 30.0, folio);
        canvas.place(&legend, Vec2::new(PAGE_WIDTH - MARGIN - legend_width, 66.0));
        let (space, mut panels) = (grid.paper.body_bottom() - BODY_TOP, panels.iter().enumerate());
        // Rows spread over the page, as they would if it were full.
        let empty = (grid.rows - self.rows.len()) as f32 * row_height(&[], grid);
        let gap = (space - self.height(grid) - empty).max(0.0) / (grid.rows as f32 + 0.5);
        let mut top = BODY_TOP + gap / 2.0;
        for row in &self.rows {
            for ((column, caption), (picture, panel)) in row.iter().enumerate().zip(&mut panels) {
                let area =
                    Rect::at(Vec2::new(grid.left_of(column), (top + LABEL_HEIGHT * grid.scale).round()), grid.panel);
                let above = label(master.typesetter, caption.take + 1, panel, grid.panel.x / grid.scale);
                let mut below = caption.canvas.clone();
                let plan = floor_plan::beside_panel(performance, caption.take, &panel.shot);
                below.place(&plan, Vec2::X * (grid.cell_width / grid.scale - PLAN.x));
                canvas.place(&above.scaled(grid.scale), area.min - Vec2::new(2.0, LABEL_HEIGHT * grid.scale));
                canvas.fill(shape::rectangle(area.grown(2.0)), Color::INK);
                canvas.picture(picture, area);
                canvas.place(&below.scaled(grid.scale), Vec2::new(area.min.x, area.max.y + UNDER_PANEL * grid.scale));
            }
            top += row_height(row, grid) + gap;
        }
        canvas
    }

    /// Returns the legend, which lies along y = 0, and its width.
    fn legend(&self, performance: &Performance) -> (Canvas, f32) {
        let stage = performance.stage;
        let mut cast = Vec::new();
        for id in self.takes().flat_map(|take| performance.takes[take].subjects()).filter_map(Participant::entity) {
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
                (stage.workshop.typesetter.line(&name, TextStyle::regular(15.0), 130.0), Vec2::new(left + 8.0, 0.0));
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

fn label(typesetter: &Typesetter, number: usize, panel: &Panel, width: f32) -> Canvas {
    let (mut canvas, digits): (_, Line) =
        (Canvas::default(), typesetter.line(&number.to_string(), TextStyle::bold(23.0), f32::MAX));
    let square = Rect::at(Vec2::ZERO, Vec2::new((digits.width + 14.0).max(LABEL_HEIGHT).round(), LABEL_HEIGHT));
    canvas.fill(shape::rectangle(square), Color::INK);
    canvas.centred_text(&digits, square.centre(), Color::WHITE);
    let shot = typesetter.line(&panel.shot.label, TextStyle::bold(20.0), (width - 125.0).max(40.0));
    canvas.text(&shot, Vec2::new(square.max.x + 14.0, 26.0), Color::INK);
    let lens =
        typesetter.line(&format!("{:.0} mm", panel.shot.view.lens.millimetres), TextStyle::regular(15.0), f32::MAX);
    canvas.text(&lens, Vec2::new(width.max(165.0) + 2.0 - lens.width, 26.0), MUTED);
    canvas
}

//! How large panels are, and where on a page they go. Sizes are in pixels of a page 2000 wide.

use glam::Vec2;

use super::style::{BODY_TOP, MARGIN, Paper, TEXT_WIDTH};
use crate::base::diagnostic::Diagnostic;

const USUAL_ASPECT: f32 = 16.0 / 9.0;
const ASPECTS: std::ops::RangeInclusive<f32> = 0.4..=3.0;
const MAX_COUNTS: [usize; 2] = [6, 5];
const GUTTER: f32 = 24.0;
/// At full scale, a panel with its caption wants this much room. The caption takes `CAPTION_HEIGHT` of it.
const ROOMY_CELL: Vec2 = Vec2::new(560.0, 520.0);
const CAPTION_HEIGHT: f32 = 202.0;
/// Under a narrow panel, the caption still gets this fraction of a roomy cell's width.
const MIN_CAPTION_FRACTION: f32 = 0.8;
const MAX_GAP: f32 = 4.0 * GUTTER;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Grid {
    pub paper: Paper,
    pub columns: usize,
    pub rows: usize,
    /// A panel's size on the page is in whole pixels. Its own picture has twice as many each way.
    pub panel: Vec2,
    /// The caption and the floor plan under a panel share this width.
    pub cell_width: f32,
    /// Labels, captions, chips and plans are scaled by this.
    pub scale: f32,
}

impl Grid {
    /// `counts` are columns and rows. By default, they suit the aspect.
    pub fn new(paper: Paper, aspect: Option<f32>, counts: Option<[usize; 2]>) -> Result<Self, Diagnostic> {
        let aspect = aspect.unwrap_or(USUAL_ASPECT);
        if !ASPECTS.contains(&aspect) {
            let (least, most) = ASPECTS.into_inner();
            return Err(Diagnostic::bad_option(format!(
                "a panel cannot be {aspect} times as wide as it is high: give {least} to {most}"
            )));
        }
        let [columns, rows] = counts.unwrap_or(match aspect {
            ..0.9 => [4, 1],
            ..1.2 => [4, 2],
            ..2.2 => [3, 2],
            _ => [3, 3],
        });
        if !(1..=MAX_COUNTS[0]).contains(&columns) || !(1..=MAX_COUNTS[1]).contains(&rows) {
            return Err(Diagnostic::bad_option(format!(
                "a page cannot have a grid of {columns}x{rows}: give 1x1 to {}x{}",
                MAX_COUNTS[0], MAX_COUNTS[1]
            )));
        }
        let cell =
            Vec2::new((TEXT_WIDTH + GUTTER) / columns as f32 - GUTTER, (paper.body_bottom() - BODY_TOP) / rows as f32);
        let scale = (cell / ROOMY_CELL).min_element().min(1.0);
        let height = (cell.x / aspect).min(cell.y - CAPTION_HEIGHT * scale);
        let panel = (Vec2::new(height * aspect, height) + 0.01).floor();
        Ok(Self {
            paper,
            columns,
            rows,
            panel,
            cell_width: panel.x.max(ROOMY_CELL.x * scale * MIN_CAPTION_FRACTION).min(cell.x),
            scale,
        })
    }

    pub fn aspect(&self) -> f32 {
        self.panel.x / self.panel.y
    }

    pub(super) fn pixels(&self) -> [usize; 2] {
        self.panel.to_array().map(|side| 2 * side as usize)
    }

    /// Returns where a column starts. Cells that are narrower than they could be are spread over the page.
    pub(super) fn left_of(&self, column: usize) -> f32 {
        let spare = TEXT_WIDTH - self.cell_width * self.columns as f32;
        let gap = (spare / (self.columns as f32 - 1.0).max(1.0)).min(MAX_GAP);
        let indent = (spare - gap * (self.columns as f32 - 1.0)) / 2.0;
        (MARGIN + indent + column as f32 * (self.cell_width + gap)).round()
    }
}

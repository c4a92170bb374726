//! The frame that the plots share: labelled rows above one axis, drawn on a canvas.

use glam::Vec2;
use maud::{Markup, html};

use crate::base::geometry::{Color, Rect};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::{Line, TextStyle, Typesetter};
use crate::study::analysis::number_format::Precision;
use crate::study::statistics::Interval;

const WIDTH: f32 = 460.0;
const LEFT: f32 = 112.0;
const RIGHT: f32 = WIDTH - 18.0;
const TOP: f32 = 22.0;
const BOTTOM_MARGIN: f32 = 26.0;
/// A row's label ends here, and is cut short if it would start left of the chart.
const LABEL_RIGHT: f32 = LEFT - 8.0;
const LABEL_PITCH: f32 = 14.0;
/// The key, and the warning of synthetic data, stand on this line above the rows.
const KEY_BASELINE: f32 = 13.0;
const TEXT_SIZE: f32 = 12.0;
const BAR_HEIGHT: f32 = 30.0;
pub(super) const ROW_HEIGHT: f32 = 54.0;

const GRID: Color = Color::hex(0xE2E0E8);
const MUTED: Color = Color::hex(0x625E70);
const WARNING: Color = Color::hex(0xA3261A);

/// A scale that starts and ends on a tick.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub from: f64,
    pub step: f64,
    pub steps: usize,
    /// The plot reaches so many steps beyond the outer ticks.
    pub margin: f64,
    pub unit: &'static str,
}

impl Axis {
    /// Returns an axis with round ticks that holds all of `values`.
    pub fn around(values: impl Iterator<Item = f64>) -> Self {
        let (least, most) = values.fold((f64::MAX, f64::MIN), |(least, most), it| (least.min(it), most.max(it)));
        let span = if most > least { (most - least).max(most.abs() * 1e-14) } else { most.abs().max(1.0) };
        // Long labels need fewer ticks.
        let rough = span / if most.abs().max(least.abs()).max(1.0) / span.min(1.0) > 1e4 { 2.0 } else { 6.0 };
        let power = libm::exp10(libm::log10(rough).floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| factor * power >= rough).unwrap_or(10.0);
        let (first, last) = ((least / step).floor(), (most / step).ceil());
        Self { from: first * step, step, steps: (last - first).max(1.0) as usize, margin: 0.15, unit: "" }
    }

    /// Returns where a value lies across the chart, kept within the frame.
    pub fn x(&self, value: f64) -> f32 {
        LEFT + (RIGHT - LEFT) * self.along(value).clamp(0.0, 1.0) as f32
    }

    pub fn holds(&self, value: f64) -> bool {
        (0.0..=1.0).contains(&self.along(value))
    }

    fn along(&self, value: f64) -> f64 {
        ((value - self.from) / self.step + self.margin) / (self.steps as f64 + 2.0 * self.margin)
    }
}

pub(super) struct Chart<'t> {
    typesetter: &'t Typesetter,
    axis: Axis,
    rows: usize,
    /// The marks go over the grid, which is drawn once the number of rows is known.
    pub marks: Canvas,
}

impl<'t> Chart<'t> {
    pub fn new(typesetter: &'t Typesetter, axis: Axis) -> Self {
        Self { typesetter, axis, rows: 0, marks: Canvas::default() }
    }

    fn line(&self, text: &str) -> Line {
        self.typesetter.line(text, TextStyle::regular(TEXT_SIZE), f32::MAX)
    }

    fn bottom(&self) -> f32 {
        TOP + self.rows as f32 * ROW_HEIGHT
    }

    /// Starts a row with a label of two lines, and returns the height of its middle.
    pub fn row(&mut self, label: [&str; 2]) -> f32 {
        let middle = self.bottom() + ROW_HEIGHT / 2.0;
        self.rows += 1;
        for (text, baseline) in label.into_iter().zip([middle - 3.0, middle - 3.0 + LABEL_PITCH]) {
            let line = self.typesetter.line(text, TextStyle::regular(TEXT_SIZE), LABEL_RIGHT);
            self.marks.text(&line, Vec2::new(LABEL_RIGHT - line.width, baseline), Color::INK);
        }
        middle
    }

    /// Draws a diamond on the bar of its interval.
    pub fn estimate(&mut self, value: f64, interval: Option<Interval>, y: f32, fill: Color) {
        const LINE_WIDTH: f32 = 1.5;
        const WHISKER: Vec2 = Vec2::new(0.0, 4.0);
        if let Some([from, to]) = interval.map(|interval| interval.map(|end| Vec2::new(self.axis.x(end), y))) {
            let bar = [from - WHISKER, from + WHISKER, from, to, to - WHISKER, to + WHISKER];
            self.marks.stroke(shape::polyline(&bar), Color::INK, LINE_WIDTH);
        }
        let centre = Vec2::new(self.axis.x(value), y);
        let diamond = shape::polygon(&[Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X].map(|way| centre + way * 5.0));
        self.marks.fill(diamond.clone(), fill);
        self.marks.stroke(diamond, Color::INK, LINE_WIDTH);
    }

    /// Draws one segment of a stacked bar, with its label if that fits.
    pub fn bar(&mut self, ends: [f64; 2], y: f32, fill: Color, label: &str) {
        let [from, to] = ends.map(|end| self.axis.x(end));
        let area = Rect::at(Vec2::new(from, y - BAR_HEIGHT / 2.0), Vec2::new(to - from, BAR_HEIGHT));
        self.marks.fill(shape::rectangle(area), fill);
        self.marks.stroke(shape::rectangle(area), Color::WHITE, 1.0);
        let line = self.line(label);
        if area.size().x > line.width + 2.0 {
            self.marks.centred_text(&line, area.centre(), if fill.is_light() { Color::INK } else { Color::WHITE });
        }
    }

    /// Draws a swatch with its label above the rows, starting over `value`.
    pub fn key(&mut self, value: f64, fill: Color, label: &str) {
        let (left, line) = (self.axis.x(value), self.line(label));
        self.marks.fill(shape::rectangle(Rect::at(Vec2::new(left, 3.0), Vec2::splat(TEXT_SIZE))), fill);
        self.marks.text(&line, Vec2::new(left + TEXT_SIZE + 4.0, KEY_BASELINE), Color::INK);
    }

    /// Draws a dashed line at zero through all the rows so far.
    pub fn mark_zero(&mut self) {
        let ends = [TOP, self.bottom()].map(|y| Vec2::new(self.axis.x(0.0), y));
        self.marks.stroke(shape::dashed(&ends, 3.5), MUTED, 1.0);
    }

    /// A plot of synthetic answers says so itself, as it may be copied out of the report.
    pub fn figure(self, name: &str, caption: &str, is_synthetic: bool) -> Markup {
        let (Axis { from, step, steps, unit, .. }, bottom) = (self.axis, self.bottom());
        let precision = Precision(-(libm::log10(step) + 1e-9).floor() as usize);
        let mut canvas = Canvas::default();
        for value in (0..=steps).map(|index| from + index as f64 * step) {
            let (x, label) = (self.axis.x(value), self.line(&(precision.number(value) + unit)));
            canvas.stroke(shape::polyline(&[Vec2::new(x, TOP), Vec2::new(x, bottom)]), GRID, 1.0);
            canvas.centred_text(&label, Vec2::new(x, bottom + TEXT_SIZE), MUTED);
        }
        canvas.place(&self.marks, Vec2::ZERO);
        if is_synthetic {
            let warning = self.typesetter.line("synthetic data", TextStyle::bold(TEXT_SIZE), f32::MAX);
            canvas.text(&warning, Vec2::new(0.0, KEY_BASELINE), WARNING);
        }
        let svg = canvas.to_inline_svg(Vec2::new(WIDTH, bottom + BOTTOM_MARGIN), &format!("{name}. {caption}"));
        html! { figure { (svg) figcaption { (caption) } } }
    }
}

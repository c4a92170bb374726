//! The frame that the plots share: labelled rows above one axis, as SVG.

use crate::base::markup::escaped;
use crate::study::analysis::wording::Precision;
use crate::study::statistics::Interval;

const WIDTH: f64 = 460.0;
const LEFT: f64 = 112.0;
const RIGHT: f64 = WIDTH - 18.0;
const TOP: f64 = 22.0;
const BOTTOM_MARGIN: f64 = 26.0;
/// In characters, which is what fits left of the rows.
const MAX_LABEL: usize = 16;
pub(super) const ROW_HEIGHT: f64 = 54.0;

/// From one tick to another.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub from: f64,
    pub step: f64,
    pub steps: usize,
    /// Room beyond the outer ticks, in steps.
    pub margin: f64,
    pub unit: &'static str,
}

impl Axis {
    /// With round ticks, around all of `values`.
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

    /// Of a value, kept within the frame.
    pub fn x(&self, value: f64) -> f64 {
        LEFT + (RIGHT - LEFT) * self.along(value).clamp(0.0, 1.0)
    }

    pub fn holds(&self, value: f64) -> bool {
        (0.0..=1.0).contains(&self.along(value))
    }

    fn along(&self, value: f64) -> f64 {
        ((value - self.from) / self.step + self.margin) / (self.steps as f64 + 2.0 * self.margin)
    }
}

pub(super) struct Chart {
    axis: Axis,
    rows: usize,
    marks: String,
}

impl Chart {
    pub fn new(axis: Axis) -> Self {
        Self { axis, rows: 0, marks: String::new() }
    }

    /// Starts a row with a label of one or two lines, and gives its middle.
    pub fn row(&mut self, label: &[&str]) -> f64 {
        let middle = TOP + (self.rows as f64 + 0.5) * ROW_HEIGHT;
        self.rows += 1;
        for (index, line) in label.iter().enumerate() {
            let (x, y) = (LEFT - 8.0, middle + 14.0 * index as f64 - 7.0 * label.len() as f64 + 11.0);
            let is_long = line.chars().count() > MAX_LABEL;
            let shown =
                if is_long { line.chars().take(MAX_LABEL - 1).chain(['…']).collect() } else { line.to_string() };
            self.add(format!(r#"<text x="{x}" y="{y}" text-anchor="end">{}</text>"#, escaped(&shown)));
        }
        middle
    }

    pub fn add(&mut self, mark: String) {
        self.marks += &mark;
    }

    /// A diamond on the bar of its interval.
    pub fn estimate(&mut self, value: f64, interval: Option<Interval>, y: f64, class: &str) {
        if let Some([from, to]) = interval.map(|interval| interval.map(|end| self.axis.x(end))) {
            self.add(format!(r#"<path class="interval" d="M{from:.1} {y}H{to:.1}m0-4v8M{from:.1} {y}m0-4v8"/>"#));
        }
        self.add(format!(r#"<path class="{class}" d="M{:.1} {y}m0-5l5 5-5 5-5-5z"/>"#, self.axis.x(value)));
    }

    /// The height of the rows, from its top to its bottom.
    pub fn extent(&self) -> [f64; 2] {
        [TOP, TOP + self.rows as f64 * ROW_HEIGHT]
    }

    /// A plot of synthetic answers says so itself, as it may be copied out of the report.
    pub fn figure(self, name: &str, caption: &str, is_synthetic: bool) -> String {
        let (Axis { from, step, steps, unit, .. }, [top, bottom]) = (self.axis, self.extent());
        let precision = Precision(-(libm::log10(step) + 1e-9).floor() as usize);
        let ticks = String::from_iter((0..=steps).map(|index| {
            let value = from + index as f64 * step;
            let (x, y, label) = (self.axis.x(value), bottom + 16.0, precision.number(value));
            format!(
                "<path class=\"grid\" d=\"M{x:.1} {top}V{bottom}\"/>\
                 <text class=\"tick\" x=\"{x:.1}\" y=\"{y}\">{label}{unit}</text>"
            )
        }));
        let label = if is_synthetic { r#"<text class="synthetic" x="0" y="13">synthetic data</text>"# } else { "" };
        let (height, name, caption, marks) = (bottom + BOTTOM_MARGIN, escaped(name), escaped(caption), self.marks);
        format!(
            "<figure><svg viewBox=\"0 0 {WIDTH} {height}\" role=\"img\" aria-label=\"{name}. {caption}\">\
             {ticks}{marks}{label}</svg><figcaption>{caption}</figcaption></figure>\n"
        )
    }
}

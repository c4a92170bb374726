//! The plots of one measure: the answers with their means, five-point items as stacked bars, and the pairs.

use glam::Vec2;
use maud::{Markup, html};

use super::chart::{Axis, Chart, ROW_HEIGHT};
use crate::base::geometry::Color;
use crate::graphics::canvas::Brush;
use crate::graphics::text::Typesetter;
use crate::study::analysis::Findings;
use crate::study::analysis::measure::{Answers, Measure, Scale};
use crate::study::analysis::number_format::f_test;

/// These are Okabe and Ito's colours, which colour-blind readers can tell apart.
const GROUP_COLORS: [u32; 6] = [0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9];
/// Each point of a five-point scale has a colour.
const POINT_COLORS: [u32; 5] = [0xA6521B, 0xECB98A, 0xE4E2DD, 0x92BFDD, 0x1F5F99];
const DOT_RADIUS: f32 = 2.8;
const DOT_OPACITY: f32 = 0.55;
/// More dots than this for one group would be one blot, and swell the file.
const MAX_DOTS: usize = 250;
const MAX_PAIRS: usize = 15;
const PERCENT: Axis = Axis { from: 0.0, step: 20.0, steps: 5, margin: 0.15, unit: "%" };

pub(super) fn of_measure(typesetter: &Typesetter, name: &str, measure: &Measure, findings: &Findings) -> Markup {
    if measure.groups.is_empty() {
        return Markup::default();
    }
    let second = match measure.scale {
        Scale::FivePoint => Some(bars(typesetter, measure)),
        _ => pairs(typesetter, measure, findings.alpha),
    };
    let charts = [answers(typesetter, measure, findings.alpha)].into_iter().chain(second);
    html! { @for (chart, caption) in charts { (chart.figure(name, &caption, findings.synthetic)) } }
}

fn group_row(chart: &mut Chart, name: &str, answers: &Answers) -> f32 {
    chart.row([name, &format!("n = {}", answers.description.n)])
}

fn answers<'t>(typesetter: &'t Typesetter, measure: &Measure, alpha: f64) -> (Chart<'t>, String) {
    let descriptions = || measure.groups.iter().map(|(_, answers)| &answers.description);
    let ends = descriptions().flat_map(|it| [it.min, it.max].into_iter().chain(it.interval.into_iter().flatten()));
    let axis = match measure.scale {
        Scale::FivePoint => Axis { from: 1.0, step: 1.0, steps: 4, margin: 0.4, unit: "" },
        Scale::Percent => PERCENT,
        Scale::Number => Axis::around(ends),
    };
    let scatter = if measure.scale == Scale::FivePoint { 0.5 } else { 0.0 };
    let mut chart = Chart::new(typesetter, axis);
    for (name, answers) in &measure.groups {
        let (middle, values) = (group_row(&mut chart, name, answers), answers.sample.values());
        let shown = values.len().min(MAX_DOTS);
        let dots = Vec::from_iter((0..shown).map(|index| {
            let value = values[index * (values.len() - 1) / (shown - 1).max(1)];
            // Steps by the plastic number spread any run of equal answers evenly, and the same on every run.
            let [across, up] = [0.754_877_666, 0.569_840_291].map(|step| (0.5 + index as f64 * step).fract() - 0.5);
            Vec2::new(axis.x(value + across * scatter), middle - 7.0 + up as f32 * 0.42 * ROW_HEIGHT)
        }));
        let color = Color::hex(GROUP_COLORS[answers.group % GROUP_COLORS.len()]);
        chart.marks.dots(dots, Brush { color, opacity: DOT_OPACITY }, DOT_RADIUS);
        chart.estimate(answers.description.mean, answers.description.interval, middle + 15.0, Color::INK);
    }
    let mut caption = measure.anova.map(|anova| format!("ANOVA: {}. ", f_test(&anova, alpha))).unwrap_or_default();
    caption += "Each answer, and each group's mean with its 95% interval.";
    if descriptions().any(|group| group.n > MAX_DOTS) {
        caption += &format!(" A larger group shows {MAX_DOTS} answers, at even ranks.");
    }
    if descriptions().filter_map(|it| it.interval).flatten().any(|end| !axis.holds(end)) {
        caption += " Intervals are cut off at the edge of the plot.";
    }
    (chart, caption)
}

fn bars<'t>(typesetter: &'t Typesetter, measure: &Measure) -> (Chart<'t>, String) {
    let axis = Axis { margin: 0.0, ..PERCENT };
    let mut chart = Chart::new(typesetter, axis);
    for (index, fill) in POINT_COLORS.map(Color::hex).into_iter().enumerate() {
        chart.key(25.0 + 11.0 * index as f64, fill, &(index + 1).to_string());
    }
    for (name, answers) in &measure.groups {
        let (middle, values) = (group_row(&mut chart, name, answers), answers.sample.values());
        let up_to = |point: usize| values.partition_point(|&value| value <= point as f64);
        for (index, fill) in POINT_COLORS.map(Color::hex).into_iter().enumerate() {
            let ends = [up_to(index), up_to(index + 1)];
            let percents = ends.map(|count| 100.0 * count as f64 / values.len() as f64);
            chart.bar(percents, middle, fill, &(ends[1] - ends[0]).to_string());
        }
    }
    (chart, "How many gave each answer, from 1 to 5.".to_owned())
}

fn pairs<'t>(typesetter: &'t Typesetter, measure: &Measure, alpha: f64) -> Option<(Chart<'t>, String)> {
    let (test, pairs) = (measure.post_hoc.filter(|_| measure.pairs().len() <= MAX_PAIRS)?, measure.pairs());
    let axis = Axis::around(pairs.iter().flat_map(|pair| pair.test.interval).chain([0.0]));
    let mut chart = Chart::new(typesetter, axis);
    for pair in pairs {
        let middle = chart.row([&pair.a, &format!("− {}", pair.b)]);
        let fill = if pair.test.p < alpha { Color::INK } else { Color::WHITE };
        chart.estimate(pair.test.difference, Some(pair.test.interval), middle, fill);
    }
    chart.mark_zero();
    Some((chart, format!("Differences of means with 95% {} intervals, filled where significant.", test.name())))
}

//! The plots of one measure: the answers with their means, five-point items as stacked bars, and the pairs.

use super::chart::{Axis, Chart, ROW_HEIGHT};
use crate::study::analysis::Findings;
use crate::study::analysis::measure::{Answers, Measure, Scale};
use crate::study::analysis::wording::f_test;

/// Okabe and Ito's, which colour-blind readers can tell apart.
const GROUP_COLORS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
/// For each point of the scale, a fill and the ink that can be read on it.
const POINT_COLORS: [[&str; 2]; 5] =
    [["#a6521b", "#fff"], ["#ecb98a", "#000"], ["#e4e2dd", "#000"], ["#92bfdd", "#000"], ["#1f5f99", "#fff"]];
/// For each group. More would be one blot, and swell the file.
const MAX_DOTS: usize = 250;
const MAX_PAIRS: usize = 15;
const PERCENT: Axis = Axis { from: 0.0, step: 20.0, steps: 5, margin: 0.15, unit: "%" };

pub(super) fn of_measure(name: &str, measure: &Measure, findings: &Findings) -> String {
    if measure.groups.is_empty() {
        return String::new();
    }
    let second = if measure.scale == Scale::FivePoint { Some(bars(measure)) } else { pairs(measure, findings.alpha) };
    let charts = [answers(measure, findings.alpha)].into_iter().chain(second);
    charts.map(|(chart, caption)| chart.figure(name, &caption, findings.synthetic)).collect()
}

fn group_row(chart: &mut Chart, name: &str, answers: &Answers) -> f64 {
    chart.row(&[name, &format!("n = {}", answers.description.n)])
}

fn answers(measure: &Measure, alpha: f64) -> (Chart, String) {
    let descriptions = || measure.groups.iter().map(|(_, answers)| &answers.description);
    let ends = descriptions().flat_map(|it| [it.min, it.max].into_iter().chain(it.interval.into_iter().flatten()));
    let axis = match measure.scale {
        Scale::FivePoint => Axis { from: 1.0, step: 1.0, steps: 4, margin: 0.4, unit: "" },
        Scale::Percent => PERCENT,
        Scale::Number => Axis::around(ends),
    };
    let scatter = if measure.scale == Scale::FivePoint { 0.5 } else { 0.0 };
    let mut chart = Chart::new(axis);
    for (name, answers) in &measure.groups {
        let (middle, values) = (group_row(&mut chart, name, answers), answers.sample.values());
        let shown = values.len().min(MAX_DOTS);
        let dots = String::from_iter((0..shown).map(|index| {
            let value = values[index * (values.len() - 1) / (shown - 1).max(1)];
            // Steps by the plastic number spread any run of equal answers evenly, and the same on every run.
            let [across, up] = [0.754_877_666, 0.569_840_291].map(|step| (0.5 + index as f64 * step).fract() - 0.5);
            let (x, y) = (axis.x(value + across * scatter), middle - 7.0 + up * 0.42 * ROW_HEIGHT);
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.8"/>"#)
        }));
        chart.add(format!(r#"<g class="dots" fill="{}">{dots}</g>"#, GROUP_COLORS[answers.group % GROUP_COLORS.len()]));
        chart.estimate(answers.description.mean, answers.description.interval, middle + 15.0, "estimate");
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

fn bars(measure: &Measure) -> (Chart, String) {
    let axis = Axis { margin: 0.0, ..PERCENT };
    let mut chart = Chart::new(axis);
    for (index, [fill, _]) in POINT_COLORS.iter().enumerate() {
        let (x, point) = (axis.x(25.0 + 11.0 * index as f64), index + 1);
        chart.add(format!(r#"<rect x="{x:.1}" y="3" width="12" height="12" fill="{fill}"/>"#));
        chart.add(format!(r#"<text x="{:.1}" y="13">{point}</text>"#, x + 16.0));
    }
    for (name, answers) in &measure.groups {
        let (middle, values) = (group_row(&mut chart, name, answers), answers.sample.values());
        let up_to = |point: usize| values.partition_point(|&value| value <= point as f64);
        for (index, [fill, ink]) in POINT_COLORS.iter().enumerate() {
            let ends = [up_to(index), up_to(index + 1)];
            let [from, to] = ends.map(|count| axis.x(100.0 * count as f64 / values.len() as f64));
            let (count, top, width) = ((ends[1] - ends[0]).to_string(), middle - 15.0, to - from);
            chart.add(format!(
                r#"<rect class="bar" x="{from:.1}" y="{top}" width="{width:.1}" height="30" fill="{fill}"/>"#
            ));
            if width > 7.0 * count.len() as f64 + 2.0 {
                let (x, y) = (from.midpoint(to), middle + 4.0);
                chart.add(format!(r#"<text x="{x:.1}" y="{y}" text-anchor="middle" fill="{ink}">{count}</text>"#));
            }
        }
    }
    (chart, "How many gave each answer, from 1 to 5.".to_owned())
}

fn pairs(measure: &Measure, alpha: f64) -> Option<(Chart, String)> {
    let (test, pairs) = (measure.post_hoc.filter(|_| measure.pairs().len() <= MAX_PAIRS)?, measure.pairs());
    let axis = Axis::around(pairs.iter().flat_map(|pair| pair.test.interval).chain([0.0]));
    let mut chart = Chart::new(axis);
    for pair in pairs {
        let middle = chart.row(&[&pair.a, &format!("− {}", pair.b)]);
        let class = if pair.test.p < alpha { "estimate" } else { "estimate hollow" };
        chart.estimate(pair.test.difference, Some(pair.test.interval), middle, class);
    }
    let [top, bottom] = chart.extent();
    chart.add(format!(r#"<path class="zero" d="M{:.1} {top}V{bottom}"/>"#, axis.x(0.0)));
    Some((chart, format!("Differences of means with 95% {} intervals, filled where significant.", test.name())))
}

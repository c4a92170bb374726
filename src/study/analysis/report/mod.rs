//! `report.html`: one page with its plots inside, no script, and nothing fetched from elsewhere.

mod chart;
mod plots;
mod tables;

use super::measure::{Measure, Scale};
use super::wording::level;
use super::{Findings, sentences};
use crate::base::markup::escaped;
use crate::base::name::counted;
use crate::graphics::text::Typesetter;

const STYLE: &str = include_str!("report.css");

pub(super) fn page(findings: &Findings) -> String {
    let title =
        format!("{} by {}", if findings.synthetic { "Synthetic results" } else { "Results" }, findings.group_column);
    let (title, table, participants) =
        (escaped(&title), escaped(&findings.table), sentences::of_participants(findings));
    let notice = String::from_iter(findings.notice.iter().map(|it| format!("<p class=\"notice\">{}</p>", escaped(it))));
    let (measures, typesetter) = (findings.measures.iter().enumerate(), Typesetter::new());
    let measures = String::from_iter(
        measures.map(|(index, (name, measure))| section(&typesetter, index, name, measure, findings)),
    );
    let mut counts = String::from_iter(findings.counts.iter().map(|(name, it)| tables::tally(name, it, findings)));
    if !counts.is_empty() {
        counts = format!(
            "<section><h2>Background and other answers</h2><p>These are counted, and not tested.</p>{counts}</section>"
        );
    }
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title>\n<style>\n{STYLE}</style></head>\n<body>\n\
         <header><h1>{title}</h1><p class=\"aside\">{table}</p>{notice}</header>\n\
         <section><h2>Overview</h2><p>{}</p>{}{}</section>\n{measures}{counts}\n\
         <section><h2>Method</h2>{}</section>\n\
         <footer>{notice}Made by levelboard {} from {table}.</footer>\n</body>\n</html>\n",
        prose(&participants),
        notes(&findings.notes),
        tables::overview(findings),
        method(findings),
        env!("CARGO_PKG_VERSION"),
    )
}

fn section(typesetter: &Typesetter, index: usize, name: &str, measure: &Measure, findings: &Findings) -> String {
    let scale = match measure.scale {
        Scale::FivePoint => "Five-point item",
        Scale::Percent => "Percentage",
        Scale::Number => "Number",
    };
    let missing = (measure.missing > 0).then(|| format!(" · {}", counted(measure.missing, "missing answer")));
    format!(
        "<section class=\"measure\" id=\"measure-{index}\"><h2>{} <small>{scale}{}</small></h2>\n<p>{}</p>{}\n\
         <div class=\"plots\">{}</div>\n{}{}{}</section>\n",
        escaped(name),
        missing.unwrap_or_default(),
        prose(&measure.sentences.join(" ")),
        notes(&measure.notes),
        plots::of_measure(typesetter, name, measure, findings).into_string(),
        tables::descriptives(measure),
        tables::tests(measure, findings.alpha),
        tables::pairs(measure, findings.alpha),
    )
}

fn notes(notes: &[String]) -> String {
    notes.iter().map(|note| format!("<p class=\"note\">{}</p>", escaped(note))).collect()
}

/// Escaped, with the symbols of statistics in italics, and on one line with their figures.
fn prose(text: &str) -> String {
    let symbols =
        [(", ", "F", "("), (", ", "p", " "), (", ", "g", " ="), ("(", "M", " ="), (", ", "SD", " ="), ("(", "n", " =")];
    let html = symbols.iter().fold(escaped(text), |html, (before, symbol, after)| {
        html.replace(&format!("{before}{symbol}{after}"), &format!("{before}<i>{symbol}</i>{after}"))
    });
    [" = ", " &lt; "].iter().fold(html, |html, sign| html.replace(sign, &format!("<span>{sign}</span>")))
}

fn method(findings: &Findings) -> String {
    format!(
        "<p>Each measure was compared between independent groups by a one-way ANOVA and by Welch's test, at a \
         significance level of {}. Where Levene's test, centred on the mean, found unequal variances or could not be \
         made, pairs were compared by the Games-Howell test, and otherwise by Tukey's test, in Kramer's form for \
         unequal groups. Both allow for the number of pairs in their <i>p</i> values and intervals. No allowance was \
         made for the number of measures, which is {}.</p>\n\
         <p>A participant without an answer was left out of that measure only. Intervals are at 95%: from Student's \
         <i>t</i> for means, from the noncentral <i>F</i> distribution for η², and from the normal approximation for \
         Hedges' <i>g</i>. Five-point items were treated as numbers.</p>",
        level(findings.alpha),
        findings.measures.len(),
    )
}

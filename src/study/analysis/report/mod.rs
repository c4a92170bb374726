//! Writes `report.html`, which is one page with its plots inside, no script, and nothing fetched from elsewhere.

mod chart;
mod plots;
mod tables;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::measure::{Measure, Scale};
use super::number_format::level;
use super::{Findings, sentences};
use crate::base::diagnostic::printable;
use crate::base::name::counted;
use crate::graphics::text::Typesetter;

const STYLE: &str = include_str!("report.css");
/// Each symbol of statistics is known by what stands before and after it.
const SYMBOLS: [[&str; 3]; 6] =
    [[", ", "F", "("], [", ", "p", " "], [", ", "g", " ="], ["(", "M", " ="], [", ", "SD", " ="], ["(", "n", " ="]];
const SIGNS: [&str; 2] = [" = ", " < "];

pub(super) fn page(findings: &Findings) -> String {
    let title =
        format!("{} by {}", if findings.synthetic { "Synthetic results" } else { "Results" }, findings.group_column);
    let typesetter = Typesetter::new();
    let notice = html! { @if let Some(notice) = &findings.notice { p.notice { (notice) } } };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                header { h1 { (title) } p.aside { (findings.table) } (notice) }
                section {
                    h2 { "Overview" }
                    (prose(&sentences::of_participants(findings)))
                    (notes(&findings.notes))
                    (tables::overview(findings))
                }
                @for (index, (name, measure)) in findings.measures.iter().enumerate() {
                    (section(&typesetter, index, name, measure, findings))
                }
                @if !findings.counts.is_empty() {
                    section {
                        h2 { "Background and other answers" }
                        p { "These are counted, and not tested." }
                        @for (name, tally) in &findings.counts { (tables::tally(name, tally, findings)) }
                    }
                }
                section { h2 { "Method" } (method(findings)) }
                footer { (notice) "Made by levelboard " (env!("CARGO_PKG_VERSION")) " from " (findings.table) "." }
            }
        }
    };
    // A table's cells may hold control characters, which HTML does not allow.
    printable(&page.into_string())
}

fn section(typesetter: &Typesetter, index: usize, name: &str, measure: &Measure, findings: &Findings) -> Markup {
    let scale = match measure.scale {
        Scale::FivePoint => "Five-point item",
        Scale::Percent => "Percentage",
        Scale::Number => "Number",
    };
    html! {
        section.measure id={ "measure-" (index) } {
            h2 {
                (name) " "
                small { (scale) @if measure.missing > 0 { " · " (counted(measure.missing, "missing answer")) } }
            }
            (prose(&measure.sentences.join(" ")))
            (notes(&measure.notes))
            div.plots { (plots::of_measure(typesetter, name, measure, findings)) }
            (tables::descriptives(measure))
            (tables::tests(measure, findings.alpha))
            (tables::pairs(measure, findings.alpha))
        }
    }
}

fn notes(notes: &[String]) -> Markup {
    html! { @for note in notes { p.note { (note) } } }
}

/// Makes a paragraph in which the symbols of statistics are in italics, and on one line with their figures.
fn prose(text: &str) -> Markup {
    let is_symbol_at = |at: usize, [before, symbol, after]: [&str; 3]| {
        text[..at].ends_with(before) && text[at..].strip_prefix(symbol).is_some_and(|rest| rest.starts_with(after))
    };
    // Each piece is some plain text, and the symbol or the sign that follows it.
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (at, _) in text.char_indices() {
        let symbol = SYMBOLS.into_iter().find(|&symbol| is_symbol_at(at, symbol)).map(|[_, symbol, _]| symbol);
        let mark = symbol.or_else(|| SIGNS.into_iter().find(|sign| text[at..].starts_with(sign)));
        if let Some(mark) = mark.filter(|_| at >= done) {
            pieces.push((&text[done..at], mark));
            done = at + mark.len();
        }
    }
    html! {
        p {
            @for (plain, mark) in pieces {
                (plain) @if SIGNS.contains(&mark) { span { (mark) } } @else { i { (mark) } }
            }
            (&text[done..])
        }
    }
}

fn method(findings: &Findings) -> Markup {
    html! {
        p {
            "Each measure was compared between independent groups by a one-way ANOVA and by Welch's test, at a \
             significance level of " (level(findings.alpha)) ". Where Levene's test, centred on the mean, found \
             unequal variances or could not be made, pairs were compared by the Games-Howell test, and otherwise by \
             Tukey's test, in Kramer's form for unequal groups. Both allow for the number of pairs in their "
            i { "p" } " values and intervals. No allowance was made for the number of measures, which is "
            (findings.measures.len()) "."
        }
        p {
            "A participant without an answer was left out of that measure only. Intervals are at 95%: from Student's "
            i { "t" } " for means, from the noncentral " i { "F" } " distribution for η², and from the normal \
             approximation for Hedges' " i { "g" } ". Five-point items were treated as numbers."
        }
    }
}

//! Builds the report's tables.

use maud::{Markup, html};

use crate::study::analysis::Findings;
use crate::study::analysis::measure::{Measure, Pair, PostHoc};
use crate::study::analysis::number_format::{
    ABSENT, DESCRIPTION_TITLES, Precision, degrees, level, or_absent, p_figure, proportion, proportion_interval,
};
use crate::study::analysis::sentences::MAX_NAMED_PAIRS;
use crate::study::analysis::tally::{Count, Tally};
use crate::study::statistics::FTest;

/// The overview has room for the means of so many groups.
const MAX_OVERVIEW_GROUPS: usize = 5;

/// A table with no rows is left out.
fn table(caption: Markup, titles: &[&str], rows: Vec<Markup>) -> Markup {
    let is_symbol = |title: &str| matches!(title, "n" | "M" | "SD" | "F" | "df" | "p");
    html! {
        @if !rows.is_empty() {
            div.table { table {
                caption { (caption) }
                thead { tr {
                    @for title in titles { th scope="col" { @if is_symbol(title) { i { (title) } } @else { (title) } } }
                } }
                tbody { @for row in rows { (row) } }
            } }
        }
    }
}

fn row(heading: Markup, cells: Markup) -> Markup {
    html! { tr { th scope="row" { (heading) } (cells) } }
}

fn cells(texts: &[String]) -> Markup {
    html! { @for text in texts { td { (text) } } }
}

fn p_cell(p: f64, alpha: f64) -> Markup {
    let figure = p_figure(p, alpha);
    html! { td { @if p < alpha { b { (figure) } } @else { (figure) } } }
}

fn test_cells(test: Option<&FTest>, alpha: f64) -> Markup {
    let Some(test) = test else { return cells(&[ABSENT; 3].map(String::from)) };
    html! { (cells(&[Precision::USUAL.number(test.f), degrees(test)])) (p_cell(test.p, alpha)) }
}

pub(super) fn overview(findings: &Findings) -> Markup {
    let (alpha, has_room) = (findings.alpha, findings.groups.len() <= MAX_OVERVIEW_GROUPS);
    let groups = Vec::from_iter(findings.groups.iter().filter(|_| has_room).map(|(name, _)| name.as_str()));
    let line = |(index, (name, measure)): (usize, &(String, Measure))| {
        let (precision, differing) = (Precision::of(measure), measure.differing_pairs(alpha));
        let cells = html! {
            @for group in &groups {
                td {
                    @if let Some([_, mean, sd, ..]) = measure.group(group).map(|group| precision.description(group)) {
                        (mean) " " span.aside { "(" (sd) ")" }
                    } @else { (ABSENT) }
                }
            }
            (test_cells(measure.anova.as_ref(), alpha))
            td { (or_absent(measure.effect.map(|effect| proportion(effect.eta_squared)))) }
            td {
                @if differing.is_empty() {
                    (ABSENT)
                } @else if differing.len() <= MAX_NAMED_PAIRS {
                    small {
                        @for (at, pair) in differing.iter().enumerate() {
                            @if at > 0 { br; }
                            (pair.higher_first().join(" > "))
                        }
                    }
                } @else {
                    (differing.len()) " of " (measure.pairs().len())
                }
            }
        };
        row(html! { a href={ "#measure-" (index) } { (name) } }, cells)
    };
    let caption = html! {
        @if has_room { "Means (standard deviations) and the" } @else { "The" }
        " one-way ANOVA of each measure. Bold marks " i { "p" } " < " (level(alpha)) "."
    };
    let titles = [&["measure"][..], &groups, &["F", "df", "p", "η²", "pairs that differ"]].concat();
    table(caption, &titles, findings.measures.iter().enumerate().map(line).collect())
}

pub(super) fn descriptives(measure: &Measure) -> Markup {
    let precision = Precision::of(measure);
    let groups = measure.groups.iter().map(|(name, answers)| (html! { (name) }, &answers.description));
    let overall = measure.overall.iter().map(|all| (html! { i { "all" } }, all));
    let rows = groups.chain(overall).map(|(heading, group)| row(heading, cells(&precision.description(group))));
    table(html! { "Descriptives" }, &[&["group"][..], &DESCRIPTION_TITLES].concat(), rows.collect())
}

pub(super) fn tests(measure: &Measure, alpha: f64) -> Markup {
    let tests =
        [("Levene", &measure.levene, None), ("ANOVA", &measure.anova, measure.effect), ("Welch", &measure.welch, None)];
    let rows = tests.into_iter().filter(|_| measure.anova.is_some()).map(|(name, test, effect)| {
        let sizes = effect.map(|it| {
            [
                proportion(it.eta_squared),
                or_absent(it.eta_squared_interval.map(proportion_interval)),
                proportion(it.omega_squared),
            ]
        });
        row(html! { (name) }, html! { (test_cells(test.as_ref(), alpha)) (cells(&sizes.unwrap_or_default())) })
    });
    table(html! { "Tests of all groups" }, &["test", "F", "df", "p", "η²", "95% CI", "ω²"], rows.collect())
}

pub(super) fn pairs(measure: &Measure, alpha: f64) -> Markup {
    let (precision, usual) = (Precision::of(measure), Precision::USUAL);
    let (reported, other, other_pairs) = match measure.post_hoc {
        Some(PostHoc::Tukey) => (PostHoc::Tukey, PostHoc::GamesHowell, &measure.games_howell),
        _ => (PostHoc::GamesHowell, PostHoc::Tukey, &measure.tukey),
    };
    let line = |pair: &Pair| {
        let by_other = other_pairs.iter().find(|other| other.test.pair == pair.test.pair);
        let cells = html! {
            td { (precision.number(pair.test.difference)) }
            td { (precision.interval(pair.test.interval)) }
            (p_cell(pair.test.p, alpha))
            td { (or_absent(pair.hedges_g.map(|g| usual.number(g)))) }
            td { (or_absent(pair.hedges_g_interval.map(|interval| usual.interval(interval)))) }
            td { span.aside { (or_absent(by_other.map(|other| p_figure(other.test.p, alpha)))) } }
        };
        row(html! { (pair.a) " − " (pair.b) }, cells)
    };
    let other_title = format!("p by {}", other.name());
    let titles = ["pair", "difference", "95% CI", "p", "Hedges' g", "95% CI", &other_title];
    table(html! { "Pairs, by the " (reported.name()) " test" }, &titles, measure.pairs().iter().map(line).collect())
}

pub(super) fn tally(name: &str, tally: &Tally, findings: &Findings) -> Markup {
    if tally.answers.is_empty() {
        let words = Vec::from_iter(tally.remainder().into_iter().chain(tally.unanswered()));
        return html! { p { b { (name) } ": " (words.join("; ")) "." } };
    }
    let line = |heading: Markup, count: &Count, percentage: &str| {
        row(heading, html! { @for (_, n) in &count.groups { td { (n) } } td { (count.n) } td { (percentage) } })
    };
    let answers = tally.answers.iter().map(|(answer, count)| {
        line(html! { (answer) }, count, &format!("{:.1}%", 100.0 * count.n as f64 / tally.answered as f64))
    });
    let unanswered = (tally.no_answer.n > 0).then(|| line(html! { i { "no answer" } }, &tally.no_answer, ABSENT));
    let caption = html! {
        b { (name) }
        @if let Some(rest) = tally.remainder() { ": " (rest) }
        ". Shares are of the " (tally.answered) " who answered" @if tally.several { ", and could choose several" } "."
    };
    let groups = findings.groups.iter().map(|(name, _)| name.as_str());
    let titles = Vec::from_iter(["answer"].into_iter().chain(groups).chain(["all", "share"]));
    table(caption, &titles, answers.chain(unanswered).collect())
}

//! The report's tables.

use crate::base::markup::escaped;
use crate::study::analysis::Findings;
use crate::study::analysis::measure::{Measure, Pair, PostHoc};
use crate::study::analysis::sentences::MAX_NAMED_PAIRS;
use crate::study::analysis::tally::{Count, Tally};
use crate::study::analysis::wording::{
    ABSENT, DESCRIPTION_TITLES, Precision, degrees, level, or_absent, p_figure, share, share_interval,
};
use crate::study::statistics::FTest;

/// The overview has room for the means of so many groups.
const MAX_OVERVIEW_GROUPS: usize = 5;

/// Titles are text, and all else is HTML. Nothing, if there are no rows.
fn table<'t>(caption: &str, titles: impl IntoIterator<Item = &'t str>, rows: impl Iterator<Item = String>) -> String {
    let title = |title: &str| match title {
        "n" | "M" | "SD" | "F" | "df" | "p" => format!("<th scope=\"col\"><i>{title}</i></th>"),
        _ => format!("<th scope=\"col\">{}</th>", escaped(title)),
    };
    let (titles, rows) = (String::from_iter(titles.into_iter().map(title)), String::from_iter(rows));
    if rows.is_empty() {
        return rows;
    }
    format!(
        "<div class=\"table\"><table><caption>{caption}</caption><thead><tr>{titles}</tr></thead>\n\
         <tbody>{rows}</tbody></table></div>\n"
    )
}

fn row(heading: &str, cells: impl IntoIterator<Item = String>) -> String {
    let cells = String::from_iter(cells.into_iter().map(|cell| format!("<td>{cell}</td>")));
    format!("<tr><th scope=\"row\">{heading}</th>{cells}</tr>\n")
}

fn p_cell(p: f64, alpha: f64) -> String {
    let figure = escaped(&p_figure(p, alpha));
    if p < alpha { format!("<b>{figure}</b>") } else { figure }
}

fn test_cells(test: Option<&FTest>, alpha: f64) -> [String; 3] {
    let cells = test.map(|test| [Precision::USUAL.number(test.f), degrees(test), p_cell(test.p, alpha)]);
    cells.unwrap_or_else(|| [ABSENT; 3].map(String::from))
}

pub(super) fn overview(findings: &Findings) -> String {
    let (alpha, has_room) = (findings.alpha, findings.groups.len() <= MAX_OVERVIEW_GROUPS);
    let groups = || findings.groups.iter().filter(|_| has_room).map(|(name, _)| name.as_str());
    let line = |(index, (name, measure)): (usize, &(String, Measure))| {
        let precision = Precision::of(measure);
        let means = groups().map(|group| {
            let cells = measure.group(group).map(|group| precision.description(group));
            or_absent(cells.map(|[_, mean, sd, ..]| format!("{mean} <span class=\"aside\">({sd})</span>")))
        });
        let eta_squared = or_absent(measure.effect.map(|effect| share(effect.eta_squared)));
        let differing = measure.differing_pairs(alpha);
        let names = Vec::from_iter(differing.iter().map(|pair| escaped(&pair.higher_first().join(" > "))));
        let differing = match names.len() {
            0 => ABSENT.to_owned(),
            1..=MAX_NAMED_PAIRS => format!("<small>{}</small>", names.join("<br>")),
            count => format!("{count} of {}", measure.pairs().len()),
        };
        let cells = means.chain(test_cells(measure.anova.as_ref(), alpha)).chain([eta_squared, differing]);
        row(&format!("<a href=\"#measure-{index}\">{}</a>", escaped(name)), cells)
    };
    let means = if has_room { "Means (standard deviations) and the" } else { "The" };
    let caption = format!("{means} one-way ANOVA of each measure. Bold marks <i>p</i> &lt; {}.", level(alpha));
    let titles = ["measure"].into_iter().chain(groups()).chain(["F", "df", "p", "η²", "pairs that differ"]);
    table(&caption, titles, findings.measures.iter().enumerate().map(line))
}

pub(super) fn descriptives(measure: &Measure) -> String {
    let precision = Precision::of(measure);
    let groups = measure.groups.iter().map(|(name, it)| row(&escaped(name), precision.description(&it.description)));
    let overall = measure.overall.iter().map(|all| row("<i>all</i>", precision.description(all)));
    table("Descriptives", ["group"].into_iter().chain(DESCRIPTION_TITLES), groups.chain(overall))
}

pub(super) fn tests(measure: &Measure, alpha: f64) -> String {
    let tests =
        [("Levene", &measure.levene, None), ("ANOVA", &measure.anova, measure.effect), ("Welch", &measure.welch, None)];
    let rows = tests.into_iter().filter(|_| measure.anova.is_some()).map(|(name, test, effect)| {
        let sizes = effect.map(|it| {
            [share(it.eta_squared), or_absent(it.eta_squared_interval.map(share_interval)), share(it.omega_squared)]
        });
        row(name, test_cells(test.as_ref(), alpha).into_iter().chain(sizes.unwrap_or_default()))
    });
    table("Tests of all groups", ["test", "F", "df", "p", "η²", "95% CI", "ω²"], rows)
}

pub(super) fn pairs(measure: &Measure, alpha: f64) -> String {
    let (precision, usual) = (Precision::of(measure), Precision::USUAL);
    let (reported, other, other_pairs) = match measure.post_hoc {
        Some(PostHoc::Tukey) => (PostHoc::Tukey, PostHoc::GamesHowell, &measure.games_howell),
        _ => (PostHoc::GamesHowell, PostHoc::Tukey, &measure.tukey),
    };
    let line = |pair: &Pair| {
        let by_other = other_pairs.iter().find(|other| other.test.pair == pair.test.pair);
        let by_other = or_absent(by_other.map(|other| escaped(&p_figure(other.test.p, alpha))));
        let cells = [
            precision.number(pair.test.difference),
            precision.interval(pair.test.interval),
            p_cell(pair.test.p, alpha),
            or_absent(pair.hedges_g.map(|g| usual.number(g))),
            or_absent(pair.hedges_g_interval.map(|interval| usual.interval(interval))),
            format!("<span class=\"aside\">{by_other}</span>"),
        ];
        row(&escaped(&format!("{} − {}", pair.a, pair.b)), cells)
    };
    let other_title = format!("p by {}", other.name());
    let titles = ["pair", "difference", "95% CI", "p", "Hedges' g", "95% CI", &other_title];
    table(&format!("Pairs, by the {} test", reported.name()), titles, measure.pairs().iter().map(line))
}

pub(super) fn tally(name: &str, tally: &Tally, findings: &Findings) -> String {
    let name = format!("<b>{}</b>", escaped(name));
    if tally.answers.is_empty() {
        let words = Vec::from_iter(tally.remainder().into_iter().chain(tally.unanswered()));
        return format!("<p>{name}: {}.</p>", escaped(&words.join("; ")));
    }
    let line = |heading: &str, count: &Count, share: String| {
        row(heading, count.groups.iter().map(|(_, n)| n.to_string()).chain([count.n.to_string(), share]))
    };
    let answers = tally.answers.iter().map(|(answer, count)| {
        line(&escaped(answer), count, format!("{:.1}%", 100.0 * count.n as f64 / tally.answered as f64))
    });
    let unanswered = (tally.no_answer.n > 0).then(|| line("<i>no answer</i>", &tally.no_answer, ABSENT.to_owned()));
    let remainder = tally.remainder().map(|rest| format!(": {}", escaped(&rest))).unwrap_or_default();
    let several = if tally.several { ", and could choose several" } else { "" };
    let caption = format!("{name}{remainder}. Shares are of the {} who answered{several}.", tally.answered);
    let groups = findings.groups.iter().map(|(name, _)| name.as_str());
    table(&caption, ["answer"].into_iter().chain(groups).chain(["all", "share"]), answers.chain(unanswered))
}

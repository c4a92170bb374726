//! Says what was found, in sentences that a paper could use.

use std::iter::repeat;

use super::measure::{Measure, Pair};
use super::number_format::{Precision, f_test, p_value, proportion, proportion_interval};
use super::{Findings, rows};
use crate::base::name::counted;
use crate::level::wording::listed;
use crate::study::statistics::Effect;

/// More pairs than this are left to the tables.
pub(super) const MAX_NAMED_PAIRS: usize = 10;

/// `synthetic` of the `analysed` rows are made up, and so are `in_file` of all the table's rows.
pub(super) fn synthetic_notice(synthetic: usize, analysed: usize, in_file: usize) -> Option<String> {
    match synthetic {
        0 if in_file == 0 => None,
        0 => Some("The table has synthetic rows, which are no finding about people. All were left out.".to_owned()),
        _ if synthetic == analysed => {
            Some("These answers are synthetic. They were made up, and are no finding about people.".to_owned())
        }
        _ => Some(format!(
            "Synthetic answers fill {synthetic} of these {analysed} rows. They were made up, so the results are no \
             finding about people."
        )),
    }
}

/// Says who was analysed, and who was not.
pub(super) fn of_participants(findings: &Findings) -> String {
    let sizes = Vec::from_iter(findings.groups.iter().map(|(name, group)| format!("{name} (n = {})", group.n)));
    let left_out = match &findings.left_out[..] {
        [] => "No row was left out.".to_owned(),
        left_out => format!("Left out: {}.", rows::in_words(left_out)),
    };
    format!(
        "{}, by {}: {}. {left_out}",
        counted(findings.participants, "participant"),
        findings.group_column,
        listed(&Vec::from_iter(sizes.iter().map(String::as_str)))
    )
}

pub(super) fn of_measure(name: &str, measure: &Measure, alpha: f64) -> Vec<String> {
    let (Some(anova), Some(effect), Some(post_hoc)) = (&measure.anova, &measure.effect, measure.post_hoc) else {
        return Vec::new();
    };
    let amount = |p: f64| if p < alpha { "a" } else { "no" };
    let mut sentences = Vec::from_iter(measure.levene.map(|levene| {
        let found = if levene.p < alpha { "unequal variances" } else { "no significant difference in variance" };
        format!("Levene's test found {found}, {}.", f_test(&levene, alpha))
    }));
    sentences.push(format!(
        "A one-way ANOVA found {} significant difference in {name} between the groups, {}, {}.",
        amount(anova.p),
        f_test(anova, alpha),
        effect_sizes(effect)
    ));
    sentences.extend(measure.welch.map(|welch| {
        let (test, agrees) = (f_test(&welch, alpha), (welch.p < alpha) == (anova.p < alpha));
        let verdict = if agrees { "agreed".to_owned() } else { format!("found {} significant one", amount(welch.p)) };
        format!("Welch's test, which does not assume equal variances, {verdict}, {test}.")
    }));
    if measure.differs(alpha) {
        sentences.extend(of_pairs(post_hoc.name(), measure, alpha));
    }
    sentences
}

fn of_pairs(test: &str, measure: &Measure, alpha: f64) -> Vec<String> {
    let (differing, all) = (measure.differing_pairs(alpha), measure.pairs().len());
    match differing.len() {
        0 => vec![format!("The {test} test found no pair of groups that differed significantly.")],
        count if count > MAX_NAMED_PAIRS => {
            vec![format!("By the {test} test, {count} of the {all} pairs of groups differed significantly.")]
        }
        count => {
            let openings = [format!("By the {test} test")].into_iter().chain(repeat("Likewise".to_owned()));
            let told =
                openings.zip(differing).map(|(opening, it)| format!("{opening}, {}.", of_pair(it, measure, alpha)));
            told.chain((count < all).then(|| "No other pair differed significantly.".to_owned())).collect()
        }
    }
}

fn effect_sizes(effect: &Effect) -> String {
    let interval = effect.eta_squared_interval.map(|interval| format!(", 95% CI {}", proportion_interval(interval)));
    format!(
        "η² = {}{}, ω² = {}",
        proportion(effect.eta_squared),
        interval.unwrap_or_default(),
        proportion(effect.omega_squared)
    )
}

/// The higher group comes first, so that every figure is positive.
fn of_pair(pair: &Pair, measure: &Measure, alpha: f64) -> String {
    let (precision, [from, to]) = (Precision::of(measure), pair.test.interval);
    let interval = if pair.test.difference > 0.0 { [from, to] } else { [-to, -from] };
    let [higher, lower] = pair.higher_first().map(|name| {
        let described = measure.group(name).and_then(|group| Some([group.mean, group.sd?]));
        let figures = described.map(|figures| figures.map(|figure| precision.number(figure)));
        figures.map_or_else(|| name.to_owned(), |[mean, sd]| format!("{name} (M = {mean}, SD = {sd})"))
    });
    let g = pair.hedges_g.map(|g| format!(", g = {}", Precision::USUAL.number(g.abs())));
    format!(
        "{higher} was higher than {lower} by {}, 95% CI {}, {}{}",
        precision.number(pair.test.difference.abs()),
        precision.interval(interval),
        p_value(pair.test.p, alpha),
        g.unwrap_or_default()
    )
}

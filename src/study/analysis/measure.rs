//! Works out every statistic of one column of numbers, and a note on each that cannot be had.

use serde::Serialize;

use super::groups::Grouping;
use super::{as_map, sentences};
use crate::base::table::key;
use crate::level::wording::listed;
use crate::study::statistics::{self, Comparison, Description, Effect, FTest, Interval, Sample};

#[derive(Clone, Debug, Serialize)]
pub(super) struct Measure {
    pub scale: Scale,
    /// Only the groups with at least one answer are here.
    #[serde(serialize_with = "as_map")]
    pub groups: Vec<(String, Answers)>,
    pub overall: Option<Description>,
    /// This many participants have no answer in the column.
    pub missing: usize,
    pub levene: Option<FTest>,
    pub anova: Option<FTest>,
    pub welch: Option<FTest>,
    pub effect: Option<Effect>,
    /// This post-hoc test is the one that is reported.
    pub post_hoc: Option<PostHoc>,
    pub tukey: Vec<Pair>,
    pub games_howell: Vec<Pair>,
    pub sentences: Vec<String>,
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Scale {
    FivePoint,
    Percent,
    Number,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum PostHoc {
    Tukey,
    GamesHowell,
}

/// The answers of one group.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Answers {
    #[serde(flatten)]
    pub description: Description,
    #[serde(skip)]
    pub sample: Sample,
    /// The group's index among all those of the study gives it its colour.
    #[serde(skip)]
    pub group: usize,
}

/// Differences are `a` less `b`.
#[derive(Clone, Debug, Serialize)]
pub(super) struct Pair {
    pub a: String,
    pub b: String,
    #[serde(flatten)]
    pub test: Comparison,
    pub hedges_g: Option<f64>,
    pub hedges_g_interval: Option<Interval>,
}

impl Pair {
    pub fn higher_first(&self) -> [&str; 2] {
        if self.test.difference > 0.0 { [&self.a, &self.b] } else { [&self.b, &self.a] }
    }
}

impl PostHoc {
    pub fn name(self) -> &'static str {
        match self {
            PostHoc::Tukey => "Tukey",
            PostHoc::GamesHowell => "Games-Howell",
        }
    }
}

impl Measure {
    pub fn new(name: &str, values: &[Option<f64>], grouping: &Grouping, alpha: f64) -> Self {
        let answers = |(group, (name, _)): (usize, &(String, _))| {
            let own = values.iter().zip(&grouping.of_row).filter(|&(_, &of_row)| of_row == group);
            let sample = Sample::new(own.filter_map(|(value, _)| *value).collect())?;
            Some((name.clone(), Answers { description: sample.describe(), sample, group }))
        };
        let given = Vec::from_iter(values.iter().flatten().copied());
        let mut measure = Self {
            scale: scale(name, &given),
            groups: grouping.groups.iter().enumerate().filter_map(answers).collect(),
            missing: values.len() - given.len(),
            overall: Sample::new(given).map(|all| all.describe()),
            levene: None,
            anova: None,
            welch: None,
            effect: None,
            post_hoc: None,
            tukey: Vec::new(),
            games_howell: Vec::new(),
            sentences: Vec::new(),
            notes: Vec::new(),
        };
        measure.note_small_groups(grouping);
        measure.test(alpha);
        measure.sentences = sentences::of_measure(name, &measure, alpha);
        measure
    }

    pub fn group(&self, name: &str) -> Option<&Description> {
        self.groups.iter().find(|(other, _)| other == name).map(|(_, answers)| &answers.description)
    }

    /// Returns the pairs of the post-hoc test that is reported.
    pub fn pairs(&self) -> &[Pair] {
        if self.post_hoc == Some(PostHoc::Tukey) { &self.tukey } else { &self.games_howell }
    }

    /// Returns whether pairs are worth reporting. Welch's test counts too where the ANOVA's assumption is in doubt.
    pub fn differs(&self, alpha: f64) -> bool {
        let welch = self.welch.filter(|_| self.post_hoc == Some(PostHoc::GamesHowell));
        self.anova.iter().chain(&welch).any(|test| test.p < alpha)
    }

    pub fn differing_pairs(&self, alpha: f64) -> Vec<&Pair> {
        self.pairs().iter().filter(|pair| self.differs(alpha) && pair.test.p < alpha).collect()
    }

    fn note_small_groups(&mut self, grouping: &Grouping) {
        for (name, _) in &grouping.groups {
            let amount = match self.group(name) {
                None => "no answers",
                Some(Description { n: 1, .. }) => "only one answer",
                Some(_) => continue,
            };
            self.notes.push(format!("The group {name} has {amount}, and is left out of the tests."));
        }
    }

    fn test(&mut self, alpha: f64) {
        let tested = self.groups.iter().filter(|(_, answers)| answers.description.n > 1);
        let (names, samples): (Vec<_>, Vec<_>) = tested.map(|(name, it)| (name.as_str(), &it.sample)).unzip();
        if let Some(reason) = self.why_untestable(&samples) {
            return self.notes.push(reason);
        }
        self.anova = statistics::anova(&samples);
        self.welch = statistics::welch(&samples);
        self.levene = statistics::levene(&samples);
        self.effect = self.anova.as_ref().map(statistics::effect);
        let has_equal_variances = self.levene.is_some_and(|levene| levene.p >= alpha);
        self.post_hoc = Some(if has_equal_variances { PostHoc::Tukey } else { PostHoc::GamesHowell });
        let pair = |test: Comparison| {
            let [a, b] = test.pair;
            let (hedges_g, hedges_g_interval) = statistics::hedges_g(samples[a], samples[b]).unzip();
            Pair { a: names[a].to_owned(), b: names[b].to_owned(), test, hedges_g, hedges_g_interval }
        };
        self.tukey = statistics::tukey(&samples).into_iter().map(pair).collect();
        self.games_howell = statistics::games_howell(&samples).into_iter().map(pair).collect();

        let constant = names.iter().zip(&samples).filter(|(_, sample)| !sample.varies());
        let constant = Vec::from_iter(constant.map(|(name, _)| *name));
        if !constant.is_empty() {
            let nor = if constant.len() > 1 { ", nor can Games-Howell compare two such groups" } else { "" };
            let names = listed(&constant);
            self.notes.push(format!("The answers do not vary within {names}, so Welch's test cannot be made{nor}."));
        }
        if self.levene.is_none() {
            let note = "Levene's test cannot be made, as each group's answers are all equally far from its mean. \
                        Games-Howell is reported, which does not assume equal variances.";
            self.notes.push(note.to_owned());
        }
    }

    fn why_untestable(&self, samples: &[&Sample]) -> Option<String> {
        let cause = match (&self.overall, &self.groups[..]) {
            (None, _) => "Nobody answered".to_owned(),
            (Some(all), _) if all.n > 1 && all.min == all.max => format!("Every answer is {}", all.min),
            (_, [(only, _)]) => format!("There is only one group, {only}"),
            _ if samples.len() < 2 => "Fewer than two groups have more than one answer".to_owned(),
            _ if samples.iter().all(|sample| !sample.varies()) => "The answers do not vary within any group".to_owned(),
            _ => return None,
        };
        Some(format!("{cause}, so no test can be made."))
    }
}

fn scale(name: &str, values: &[f64]) -> Scale {
    let is_score = key(name).ends_with("correct") || name.contains('%');
    // A count of right answers is named alike, and would be lost on an axis up to 100.
    let is_percent = values.iter().all(|it| (0.0..=100.0).contains(it)) && values.iter().any(|&it| it > 25.0);
    if is_score && is_percent {
        Scale::Percent
    } else if !is_score && values.iter().all(|value| (1.0..=5.0).contains(value) && value.fract() == 0.0) {
        Scale::FivePoint
    } else {
        Scale::Number
    }
}

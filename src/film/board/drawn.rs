//! A storyline once it is drawn, which the overview, `index.html` and `storyboard.json` are made from.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;
use serde::Serialize;
use serde_json::Value;

use super::charts::Chart;
use super::panel_record::PanelRecord;
use super::pdf::PrintedPage;
use super::storyline::Storyline;
use crate::level::rules::Outcome;
use crate::level::setting::Setting;

/// A panel is compared with those of so many storylines, from the first.
const MAX_COMPARED: usize = 12;

pub(super) struct DrawnStoryline<'s> {
    pub storyline: &'s Storyline,
    pub panels: Vec<PanelRecord>,
    /// Each page of panels is also a PNG file with one of these names.
    pub page_files: Vec<String>,
    /// Only a solution has a chart of its causal links.
    pub chart_file: Option<String>,
    /// The pages of panels come first, and then those of the chart.
    pub pages: Vec<PrintedPage>,
}

/// This is a storyline as `storyboard.json` lists it.
#[derive(Serialize)]
struct StorylineRecord<'r> {
    id: &'r str,
    name: &'r str,
    cost: u64,
    /// Only a plan from a file says whether it wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<bool>,
    pages: &'r [String],
    panels: &'r [PanelRecord],
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<&'r str>,
}

impl DrawnStoryline<'_> {
    /// Returns the `count` panels that tell the most, in the story's order. Among panels of equal interest, it prefers
    /// those that the fewest of `all` have too, and then the later ones.
    pub fn telling_panels(&self, all: &[DrawnStoryline], count: usize) -> Vec<usize> {
        let others = all.iter().take(MAX_COMPARED);
        let others =
            Vec::from_iter(others.map(|other| FxHashSet::from_iter(other.panels.iter().map(|its| &its.caption))));
        let shared =
            |panel: usize| others.iter().filter(|captions| captions.contains(&self.panels[panel].caption)).count();
        let mut panels: Vec<usize> = (0..self.panels.len()).collect();
        panels.sort_by_cached_key(|&panel| (Reverse(self.panels[panel].interest), shared(panel), Reverse(panel)));
        panels.truncate(count);
        panels.sort_unstable();
        panels
    }

    fn record(&self) -> StorylineRecord<'_> {
        let Storyline { id, name, cost, given, story, .. } = self.storyline;
        StorylineRecord {
            id,
            name,
            cost: *cost,
            wins: given.as_ref().map(|_| story.outcome == Outcome::Won),
            pages: &self.page_files,
            panels: &self.panels,
            chart: self.chart_file.as_deref(),
        }
    }
}

/// Returns the contents of `storyboard.json`.
pub(super) fn listing(setting: &Setting, drawn: &[DrawnStoryline], charts: &[Chart]) -> Value {
    let records = |is_wanted: fn(&Storyline) -> bool| {
        Vec::from_iter(drawn.iter().filter(|one| is_wanted(one.storyline)).map(DrawnStoryline::record))
    };
    serde_json::json!({
        "format": 1,
        "title": setting.title,
        "revision": setting.revision,
        "solutions": records(|one| one.stuck.is_none() && one.given.is_none()),
        "soft_locks": records(|one| one.stuck.is_some()),
        "plans": records(|one| one.given.is_some()),
        "charts": Vec::from_iter(charts.iter().map(|chart| &chart.file)),
    })
}

//! Lays storyboards out once, and writes them as PNG, PDF, HTML and JSON. Knows nothing of search.

mod balloons;
mod charts;
mod floor_plan;
mod grid;
mod html;
mod id_buffer;
mod labels;
mod marks;
mod overlay;
mod overview;
mod page;
mod panel;
mod panel_record;
mod pencil;
mod ribbons;
mod sheet;
mod sketch;
mod style;
mod verdict;

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output::Folder;
use crate::film::camera::{CameraMode, Idioms, Performance, Planning, Reel};
use crate::film::stage::Stage;
use crate::graphics::canvas::{self, Bookmark, Canvas, PdfWriter};
use crate::graphics::render::Renderer;
use crate::level::rules::Outcome;
use crate::level::story::Story;

pub(crate) use charts::{Anchor, Chart, Curve, Tension, charts_about};
pub(crate) use grid::Grid;
pub(crate) use sheet::{kit_sheets, theme_sheet};
pub(crate) use sketch::{Preview, Sketch};
pub use style::{Medium, Paper};
pub(crate) use verdict::quoted;

use page::{Heading, Page};
use panel_record::PanelRecord;

pub(crate) const PDF: &str = "storyboard.pdf";
pub(crate) const INDEX: &str = "index.html";
const JSON: &str = "storyboard.json";
/// Stories are drawn so many at a time, which bounds the memory.
const BATCH: usize = 12;

/// One story to draw.
pub(crate) struct Storyline {
    /// Its folder, such as "solution-02".
    pub id: String,
    pub number: usize,
    /// Such as "Solution 2 of 14".
    pub rank: String,
    pub name: String,
    pub cost: u64,
    /// For a soft-lock: what its last step has done.
    pub stuck: Option<String>,
    /// These two are for a story that characters made up, which has no goal. Its cost is its length in seconds.
    pub ending: Option<String>,
    pub tension: Option<Tension>,
    /// For a plan from a file, which is no solution: what its last caption adds. That is nothing if it wins.
    pub given: Option<String>,
    pub story: Story,
}

impl Storyline {
    pub fn measure(&self) -> String {
        if self.ending.is_some() { format!("{} s", self.cost) } else { format!("cost {}", self.cost) }
    }

    fn title(&self) -> String {
        format!("{}: {}", self.rank, self.name)
    }
}

pub(crate) struct Job<'j, 'a> {
    pub stage: &'j Stage<'a>,
    pub idioms: &'j Idioms,
    pub renderer: &'j dyn Renderer,
    pub folder: &'j Folder,
    pub mode: CameraMode,
    pub follow: Option<crate::base::name::EntityId>,
    pub grid: Grid,
    pub medium: Medium,
    pub with_masks: bool,
    /// What the overview says of the whole level.
    pub summary: String,
    /// A report to open with, as plain text. It may be empty.
    pub review: String,
    /// By room: how long a chain of moves opens it.
    pub room_stages: Vec<Option<u64>>,
    pub on_work: &'j (dyn Fn(Work) + Sync),
}

/// What a job has just got to.
pub(crate) enum Work {
    /// The shot of one more panel is being chosen, of so many in all.
    Beat { total: usize },
    /// So many seconds of the film that the panels are frames of have their camera.
    Camera { done: usize, total: usize },
    /// One more panel is drawn, of so many in all.
    Panel { total: usize },
    /// So many of the storylines' pages are in the PDF.
    Page { done: usize, total: usize },
}

/// A storyline as `storyboard.json` lists it.
#[derive(Serialize)]
struct StorylineRecord {
    id: String,
    name: String,
    cost: u64,
    /// For a plan from a file.
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<bool>,
    pages: Vec<String>,
    panels: Vec<PanelRecord>,
    /// Its causal links.
    #[serde(skip_serializing_if = "Option::is_none")]
    chart: Option<String>,
}

/// A page that waits for its place in the PDF.
struct Printed {
    canvas: Canvas,
    jpegs: Vec<Arc<Vec<u8>>>,
}

pub(crate) struct Tally {
    pub pages: usize,
    pub panels: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Job<'_, '_> {
    pub fn run(&self, storylines: &[Storyline]) -> Result<Tally, Error> {
        [PDF, INDEX, JSON].into_iter().try_for_each(|name| self.folder.claim(name))?;
        let total = storylines.iter().map(|storyline| self.stage.script(&storyline.story).len()).sum();
        let mut all = Vec::new();
        for batch in storylines.chunks(BATCH) {
            all.extend(
                batch.par_iter().map(|storyline| self.draw(storyline, total)).collect::<Result<Vec<_>, Error>>()?,
            );
        }
        let (drawn, printed): (Vec<StorylineRecord>, Vec<Vec<Printed>>) = all.into_iter().unzip();
        let charts = self.level_charts(storylines);
        charts.iter().try_for_each(|chart| self.write_chart(chart))?;
        let pages = self.write_pdf(storylines, &drawn, &printed, &charts)?;
        self.folder.write(INDEX, html::index(self, storylines, &drawn, &charts).as_bytes())?;
        let those = |is_wanted: fn(&Storyline) -> bool| {
            Vec::from_iter(drawn.iter().zip(storylines).filter(|(_, own)| is_wanted(own)).map(|(drawn, _)| drawn))
        };
        let listing = serde_json::json!({
            "format": 1,
            "title": self.stage.setting.title,
            "revision": self.stage.setting.revision,
            "solutions": those(|one| one.stuck.is_none() && one.given.is_none()),
            "soft_locks": those(|one| one.stuck.is_some()),
            "plans": those(|one| one.given.is_some()),
            "charts": Vec::from_iter(charts.iter().map(|chart| &chart.file)),
        });
        self.folder.write(JSON, format!("{listing:#}\n").as_bytes())?;
        let panels = drawn.iter().flat_map(|drawn| &drawn.panels);
        let warnings = panels.filter(|_| self.mode == CameraMode::Cinematic).filter_map(PanelRecord::warning).collect();
        Ok(Tally { pages, panels: total, warnings })
    }

    fn draw(&self, storyline: &Storyline, total: usize) -> Result<(StorylineRecord, Vec<Printed>), Error> {
        let on_beat = |_| (self.on_work)(Work::Beat { total });
        let mut performance =
            Performance::direct(self.stage, self.idioms, &storyline.story, self.grid.aspect(), &on_beat);
        for words in [&storyline.stuck, &storyline.ending, &storyline.given].into_iter().flatten() {
            performance.close_with(words);
        }
        let play = (self.mode != CameraMode::Cinematic).then(|| performance.play());
        let rig = play.and_then(|play| {
            let on_time =
                |time: f32| (self.on_work)(Work::Camera { done: time as usize, total: play.seconds as usize });
            let planning = Planning { on_time: &on_time, ..Planning::WHOLE };
            Reel::rigged_by(planning, &play, self.mode, self.follow, performance.aspect).map(|reel| (play, reel))
        });
        let pages = page::paginate(&performance, storyline, &self.grid);
        let draw_page = |(index, page): (usize, &Page)| {
            let draw_panel = |take: usize| {
                self.panel(&performance, rig.as_ref(), take, storyline)
                    .inspect(|_| (self.on_work)(Work::Panel { total }))
            };
            let panels = page.takes().map(draw_panel).collect::<Result<Vec<_>, Error>>()?;
            let heading = Heading { title: storyline.title(), page: index + 1, pages: pages.len() };
            let canvas = self.medium.applied(page.lay_out(&performance, &panels, &heading, &self.grid));
            let (small, rest): (Vec<_>, Vec<_>) =
                panels.into_iter().map(|panel| (panel.small, (panel.jpeg, panel.record))).unzip();
            let name = format!("{}/page-{:02}.png", storyline.id, index + 1);
            self.folder
                .write(&name, &canvas::png(&canvas.to_frame(self.grid.paper.pixels(), style::PAPER, &small))?)?;
            let (jpegs, records): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
            Ok((Printed { canvas, jpegs }, (name, records)))
        };
        let done = pages.par_iter().enumerate().map(draw_page).collect::<Result<Vec<_>, Error>>()?;
        let (mut printed, (pages, records)): (Vec<_>, (Vec<_>, Vec<Vec<PanelRecord>>)) = done.into_iter().unzip();
        let chart = charts::own_chart(self.stage, storyline);
        chart.iter().try_for_each(|chart| self.write_chart(chart))?;
        let chart_pages = chart.iter().flat_map(|chart| self.chart_pages(chart));
        printed.extend(chart_pages.map(|page| Printed { canvas: self.medium.applied(page), jpegs: Vec::new() }));
        let (id, name, panels) =
            (storyline.id.clone(), storyline.name.clone(), records.into_iter().flatten().collect());
        let (cost, wins) = (storyline.cost, storyline.given.as_ref().map(|_| storyline.story.outcome == Outcome::Won));
        Ok((StorylineRecord { id, name, cost, wins, pages, panels, chart: chart.map(|chart| chart.file) }, printed))
    }

    fn write_chart(&self, chart: &Chart) -> Result<(), Error> {
        self.folder.write(&chart.file, chart.to_svg().as_bytes()).map(drop)
    }

    /// Gives the number of pages.
    fn write_pdf(
        &self,
        storylines: &[Storyline],
        drawn: &[StorylineRecord],
        printed: &[Vec<Printed>],
        charts: &[Chart],
    ) -> Result<usize, Error> {
        let review = self.review_pages();
        let chart_pages = Vec::from_iter(charts.iter().map(|chart| self.chart_pages(chart)));
        let before = review.len() + chart_pages.iter().map(Vec::len).sum::<usize>();
        let overview = overview::pages(self, storylines, drawn, (before, printed));
        let jpegs: Vec<Vec<_>> =
            printed.iter().map(|pages| pages.iter().flat_map(|page| page.jpegs.clone()).collect()).collect();
        let mut pdf = PdfWriter::new(self.grid.paper.points(), style::PAGE_WIDTH);
        review.iter().try_for_each(|page| pdf.add_page(&self.medium.applied(page.clone()), &[]))?;
        for page in &overview {
            pdf.add_page(
                &self.medium.applied(page.canvas.clone()),
                &Vec::from_iter(page.pictures.iter().map(|&(story, panel)| jpegs[story][panel].clone())),
            )?;
        }
        chart_pages.iter().flatten().try_for_each(|page| pdf.add_page(&self.medium.applied(page.clone()), &[]))?;
        let front =
            [("Verdict", review.len()), ("Overview", overview.len())].into_iter().filter(|(_, pages)| *pages > 0);
        let (mut bookmarks, mut page) = (Vec::new(), 0);
        for (title, pages) in
            front.chain(charts.iter().zip(&chart_pages).map(|(chart, own)| (chart.title.as_str(), own.len())))
        {
            bookmarks.push(Bookmark { title: title.to_owned(), page });
            page += pages;
        }
        let (first, total) = (page, printed.iter().map(Vec::len).sum());
        for (storyline, pages) in storylines.iter().zip(printed) {
            bookmarks.push(Bookmark { title: storyline.title(), page });
            for printed in pages {
                pdf.add_page(&printed.canvas, &printed.jpegs)?;
                page += 1;
                (self.on_work)(Work::Page { done: page - first, total });
            }
        }
        self.folder.write(PDF, &pdf.finish(&self.stage.setting.title, &bookmarks)?)?;
        Ok(page)
    }
}

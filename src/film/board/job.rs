//! One run of drawing: the panels and pages of each storyline, and then the files that gather them all.

use rayon::prelude::*;

use super::charts::{self, Chart};
use super::drawn::{self, DrawnStoryline};
use super::grid::Grid;
use super::html::{self, INDEX};
use super::master_page::MasterPage;
use super::page::{self, Page};
use super::panel::PanelWriter;
use super::panel_record::PanelRecord;
use super::pdf::{Booklet, PDF, PrintedPage};
use super::storyline::Storyline;
use super::style::{Medium, PAPER};
use super::{overview, verdict};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::EntityId;
use crate::base::output::Folder;
use crate::film::camera::{CameraMode, Idioms, Performance, Planning, Reel};
use crate::film::stage::Stage;
use crate::graphics::canvas;
use crate::graphics::render::Renderer;

const JSON: &str = "storyboard.json";
/// Stories are drawn so many at a time, which bounds the memory.
const BATCH: usize = 12;

pub(crate) struct Job<'j, 'a> {
    pub stage: &'j Stage<'a>,
    pub idioms: &'j Idioms,
    pub renderer: &'j dyn Renderer,
    pub folder: &'j Folder,
    pub mode: CameraMode,
    pub follow: Option<EntityId>,
    pub grid: Grid,
    pub medium: Medium,
    pub with_masks: bool,
    /// The overview says this of the whole level.
    pub summary: String,
    /// The storyboard opens with this report, which is plain text and may be empty.
    pub review: String,
    /// Each room is opened by a chain of so many moves.
    pub room_stages: Vec<Option<u64>>,
    pub on_work: &'j (dyn Fn(Work) + Sync),
}

/// A job reports each piece of work as it gets to it.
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

pub(crate) struct Totals {
    pub pages: usize,
    pub panels: usize,
    pub warnings: Vec<Diagnostic>,
}

impl Job<'_, '_> {
    pub fn run(&self, storylines: &[Storyline]) -> Result<Totals, Error> {
        [PDF, INDEX, JSON].into_iter().try_for_each(|name| self.folder.claim(name))?;
        let (setting, typesetter) = (self.stage.setting, &self.stage.workshop.typesetter);
        let master = MasterPage { typesetter, paper: self.grid.paper, level: &setting.title, byline: setting.byline() };
        let total = storylines.iter().map(|storyline| self.stage.script(&storyline.story).len()).sum();
        let mut drawn = Vec::new();
        for batch in storylines.chunks(BATCH) {
            let batch = batch.par_iter().map(|storyline| self.draw(&master, storyline, total));
            drawn.extend(batch.collect::<Result<Vec<_>, Error>>()?);
        }
        let charts = charts::of_level(self.stage, storylines, &self.room_stages);
        charts.iter().try_for_each(|chart| self.write_chart(chart))?;
        let pages = self.write_pdf(&master, &drawn, &charts)?;
        self.folder.write(INDEX, html::index(setting, &self.summary, &self.review, &drawn, &charts).as_bytes())?;
        self.folder.write(JSON, format!("{:#}\n", drawn::listing(setting, &drawn, &charts)).as_bytes())?;
        let panels = drawn.iter().flat_map(|drawn| &drawn.panels);
        let warnings = panels.filter(|_| self.mode == CameraMode::Cinematic).filter_map(PanelRecord::warning).collect();
        Ok(Totals { pages, panels: total, warnings })
    }

    /// Writes the panels, pages and chart of one storyline. All storylines together have `total` panels.
    fn draw<'s>(
        &self,
        master: &MasterPage,
        storyline: &'s Storyline,
        total: usize,
    ) -> Result<DrawnStoryline<'s>, Error> {
        let Self { renderer, folder, medium, with_masks, .. } = *self;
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
        let writer = PanelWriter { renderer, folder, pixels: self.grid.pixels(), medium, with_masks };
        let pages = page::paginate(&performance, storyline, &self.grid);
        let page_files = Vec::from_iter((1..=pages.len()).map(|nth| format!("{}/page-{nth:02}.png", storyline.id)));
        let draw_page = |(index, page): (usize, &Page)| {
            let draw_panel = |take: usize| {
                writer
                    .write(&performance, rig.as_ref(), take, storyline)
                    .inspect(|_| (self.on_work)(Work::Panel { total }))
            };
            let panels = page.takes().map(draw_panel).collect::<Result<Vec<_>, Error>>()?;
            let folio = format!("Page {} of {}", index + 1, pages.len());
            let canvas = page.lay_out(master, [&storyline.title(), &folio], &performance, &panels, &self.grid);
            let (small, (jpegs, records)): (Vec<_>, (Vec<_>, Vec<_>)) =
                panels.into_iter().map(|panel| (panel.small, (panel.jpeg, panel.record))).unzip();
            let printed = PrintedPage::new(canvas, medium, jpegs);
            folder.write(
                &page_files[index],
                &canvas::png(&printed.canvas.to_frame(master.paper.pixels(), PAPER, &small))?,
            )?;
            Ok((printed, records))
        };
        let done = pages.par_iter().enumerate().map(draw_page).collect::<Result<Vec<_>, Error>>()?;
        let (mut pages, records): (Vec<_>, Vec<Vec<PanelRecord>>) = done.into_iter().unzip();
        let chart = charts::of_storyline(self.stage, storyline);
        if let Some(chart) = &chart {
            self.write_chart(chart)?;
            pages.extend(PrintedPage::without_pictures(charts::paginate(master, chart), medium));
        }
        let panels = records.into_iter().flatten().collect();
        Ok(DrawnStoryline { storyline, panels, page_files, chart_file: chart.map(|chart| chart.file), pages })
    }

    fn write_chart(&self, chart: &Chart) -> Result<(), Error> {
        self.folder.write(&chart.file, chart.to_svg().as_bytes()).map(drop)
    }

    /// Binds the verdict, the overview, the charts and the storylines, in that order. Returns the number of pages.
    fn write_pdf(&self, master: &MasterPage, drawn: &[DrawnStoryline], charts: &[Chart]) -> Result<usize, Error> {
        let printed = |canvases| PrintedPage::without_pictures(canvases, self.medium);
        let mut front = vec![("Verdict", printed(verdict::paginate(master, &self.review)))];
        front.extend(charts.iter().map(|chart| (chart.title.as_str(), printed(charts::paginate(master, chart)))));
        let other_pages = front.iter().map(|(_, pages)| pages.len()).sum();
        let overview = overview::paginate(master, &self.summary, drawn, self.grid.aspect(), self.medium, other_pages);
        front.insert(1, ("Overview", overview));
        let mut booklet = Booklet::new(master);
        front.iter().try_for_each(|(title, pages)| booklet.add_section(title, pages, &|_| ()))?;
        let (first, total) = (booklet.page_count, drawn.iter().map(|one| one.pages.len()).sum());
        let on_page = |count: usize| (self.on_work)(Work::Page { done: count - first, total });
        drawn.iter().try_for_each(|one| booklet.add_section(&one.storyline.title(), &one.pages, &on_page))?;
        let page_count = booklet.page_count;
        self.folder.write(PDF, &booklet.finish()?)?;
        Ok(page_count)
    }
}

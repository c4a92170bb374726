//! Lays storyboards out once, and writes them as PNG, PDF, HTML and JSON. Knows nothing of search.

mod floor_plan;
mod html;
mod marks;
mod overview;
mod page;
mod panel;
mod sheet;
mod style;
mod tags;

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use crate::camera::{CameraMode, Idioms, Performance};
use crate::canvas::{self, Bookmark, Canvas, PdfWriter};
use crate::diagnostic::{Diagnostic, Error};
use crate::output::Folder;
use crate::render::Renderer;
use crate::stage::Stage;
use crate::story::Story;

pub(crate) use sheet::kit_sheets;
pub use style::Paper;

use page::{Heading, Page};
use panel::Record;

pub(crate) const PDF: &str = "storyboard.pdf";
pub(crate) const INDEX: &str = "index.html";
const JSON: &str = "storyboard.json";
/// Stories are drawn so many at a time, which bounds the memory.
const BATCH: usize = 12;

/// One story to draw.
pub(crate) struct Storyline {
    /// Its folder, such as "solution-02".
    pub id: String,
    /// Such as "Solution 2 of 14".
    pub rank: String,
    pub name: String,
    pub cost: u64,
    pub story: Story,
}

impl Storyline {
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
    pub paper: Paper,
    pub with_masks: bool,
    /// What the overview says of the whole level.
    pub summary: String,
    /// Is told how many panels there are in all, each time one is finished.
    pub on_panel: &'j (dyn Fn(usize) + Sync),
}

/// A storyline as `storyboard.json` lists it.
#[derive(Serialize)]
struct Drawn {
    id: String,
    name: String,
    cost: u64,
    pages: Vec<String>,
    panels: Vec<Record>,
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
        let (drawn, printed): (Vec<Drawn>, Vec<Vec<Printed>>) = all.into_iter().unzip();
        let pages = self.write_pdf(storylines, &drawn, &printed)?;
        self.folder.write(INDEX, html::index(self, storylines, &drawn).as_bytes())?;
        let listing = serde_json::json!({"format": 1, "title": self.stage.setting.title, "solutions": drawn});
        self.folder.write(JSON, format!("{listing:#}\n").as_bytes())?;
        let panels = drawn.iter().flat_map(|drawn| &drawn.panels);
        let warnings = panels.filter(|_| self.mode == CameraMode::Cinematic).filter_map(Record::warning).collect();
        Ok(Tally { pages, panels: total, warnings })
    }

    fn draw(&self, storyline: &Storyline, total: usize) -> Result<(Drawn, Vec<Printed>), Error> {
        let performance = Performance::direct(self.stage, self.idioms, &storyline.story);
        let pages = page::paginate(&performance, self.paper);
        let draw_page = |(index, page): (usize, &Page)| {
            let draw_panel =
                |take: usize| self.panel(&performance, take, &storyline.id).inspect(|_| (self.on_panel)(total));
            let panels = page.takes().map(draw_panel).collect::<Result<Vec<_>, Error>>()?;
            let heading = Heading { title: storyline.title(), page: index + 1, pages: pages.len() };
            let canvas = page.lay_out(&performance, &panels, &heading, self.paper);
            let (small, rest): (Vec<_>, Vec<_>) =
                panels.into_iter().map(|panel| (panel.small, (panel.jpeg, panel.record))).unzip();
            let name = format!("{}/page-{:02}.png", storyline.id, index + 1);
            self.folder.write(&name, &canvas::png(&canvas.to_frame(self.paper.pixels(), style::PAPER, &small))?)?;
            let (jpegs, records): (Vec<_>, Vec<_>) = rest.into_iter().unzip();
            Ok((Printed { canvas, jpegs }, (name, records)))
        };
        let done = pages.par_iter().enumerate().map(draw_page).collect::<Result<Vec<_>, Error>>()?;
        let (printed, (pages, records)): (Vec<_>, (Vec<_>, Vec<Vec<Record>>)) = done.into_iter().unzip();
        let (id, name) = (storyline.id.clone(), storyline.name.clone());
        Ok((Drawn { id, name, cost: storyline.cost, pages, panels: records.into_iter().flatten().collect() }, printed))
    }

    /// Gives the number of pages.
    fn write_pdf(&self, storylines: &[Storyline], drawn: &[Drawn], printed: &[Vec<Printed>]) -> Result<usize, Error> {
        let overview = overview::pages(self, storylines, drawn);
        let jpegs: Vec<Vec<_>> =
            printed.iter().map(|pages| pages.iter().flat_map(|page| page.jpegs.clone()).collect()).collect();
        let mut pdf = PdfWriter::new(self.paper.points(), style::PAGE_WIDTH);
        for page in &overview {
            pdf.add_page(
                &page.canvas,
                &Vec::from_iter(page.pictures.iter().map(|&(story, panel)| jpegs[story][panel].clone())),
            )?;
        }
        let (mut bookmarks, mut page) = (vec![Bookmark { title: "Overview".to_owned(), page: 0 }], overview.len());
        for (storyline, pages) in storylines.iter().zip(printed) {
            bookmarks.push(Bookmark { title: storyline.title(), page });
            pages.iter().try_for_each(|printed| pdf.add_page(&printed.canvas, &printed.jpegs))?;
            page += pages.len();
        }
        self.folder.write(PDF, &pdf.finish(&self.stage.setting.title, &bookmarks)?)?;
        Ok(page)
    }
}

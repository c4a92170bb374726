//! `storyboard.pdf`: sections of finished pages, each under a bookmark.

use std::sync::Arc;

use super::master_page::MasterPage;
use super::style::{Medium, PAGE_WIDTH};
use crate::base::diagnostic::Error;
use crate::graphics::canvas::{Bookmark, Canvas, PdfWriter};

pub(crate) const PDF: &str = "storyboard.pdf";

/// A printed page waits for its place in the PDF.
pub(super) struct PrintedPage {
    pub canvas: Canvas,
    /// The canvas refers to these pictures by number.
    pub jpegs: Vec<Arc<Vec<u8>>>,
}

impl PrintedPage {
    pub fn new(canvas: Canvas, medium: Medium, jpegs: Vec<Arc<Vec<u8>>>) -> Self {
        Self { canvas: medium.applied(canvas), jpegs }
    }

    pub fn without_pictures(canvases: Vec<Canvas>, medium: Medium) -> Vec<Self> {
        canvases.into_iter().map(|canvas| Self::new(canvas, medium, Vec::new())).collect()
    }
}

/// A booklet is a PDF that is being bound, section by section.
pub(super) struct Booklet {
    writer: PdfWriter,
    title: String,
    bookmarks: Vec<Bookmark>,
    pub page_count: usize,
}

impl Booklet {
    pub fn new(master: &MasterPage) -> Self {
        let writer = PdfWriter::new(master.paper.points(), PAGE_WIDTH);
        Self { writer, title: master.level.to_owned(), bookmarks: Vec::new(), page_count: 0 }
    }

    /// Adds `pages` under a bookmark, unless there are none. After each, `on_page` gets the length of the PDF so far.
    pub fn add_section(&mut self, title: &str, pages: &[PrintedPage], on_page: &dyn Fn(usize)) -> Result<(), Error> {
        if !pages.is_empty() {
            self.bookmarks.push(Bookmark { title: title.to_owned(), page: self.page_count });
        }
        for page in pages {
            self.writer.add_page(&page.canvas, &page.jpegs)?;
            self.page_count += 1;
            on_page(self.page_count);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.writer.finish(&self.title, &self.bookmarks)
    }
}

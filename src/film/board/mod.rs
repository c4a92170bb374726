//! Lays storyboards out once, and writes them as PNG, PDF, HTML and JSON. Knows nothing of search.
//!
//! A [`Job`] is the way in. It has each [`Storyline`] directed, its panels drawn and set on pages, and then binds those
//! pages, with a verdict, an overview and charts, into the files of one folder.

mod balloons;
mod charts;
mod contact_sheet;
mod drawn;
mod floor_plan;
mod grid;
mod html;
mod id_buffer;
mod job;
mod labels;
mod marks;
mod master_page;
mod overlay;
mod overview;
mod page;
mod panel;
mod panel_record;
mod pdf;
mod pencil;
mod ribbons;
mod sketch;
mod storyline;
mod style;
mod verdict;

pub(crate) use charts::{Anchor, Chart, Curve, Tension, charts_about};
pub(crate) use contact_sheet::{kit_sheets, theme_sheet};
pub(crate) use grid::Grid;
pub(crate) use html::INDEX;
pub(crate) use job::{Job, Work};
pub(crate) use pdf::PDF;
pub(crate) use sketch::{Preview, Sketch};
pub(crate) use storyline::Storyline;
pub use style::{Medium, Paper};
pub(crate) use verdict::quoted;

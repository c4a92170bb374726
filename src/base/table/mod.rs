//! Reads a table however a spreadsheet saved it, and writes CSV that is safe to open. It knows nothing of studies.

mod delimited;
mod header;
mod number;
mod service;
#[cfg(test)]
mod tests;
mod workbook;
mod writing;

use std::fmt::Display;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::fold;
use crate::base::text_file;

pub use number::DecimalMark;
pub(crate) use number::{is_duration, is_missing, is_number};
pub(crate) use writing::csv;

/// Short rows are padded, so a small file could otherwise fill the memory.
const MAX_CELLS: usize = 20_000_000;

#[derive(Debug)]
pub(crate) struct Table {
    /// Messages call the file by this name.
    pub name: String,
    /// No name is empty, and no two are the same.
    pub header: Vec<String>,
    /// A second header may give each column a caption, such as the text of its question. Without one, the captions are
    /// empty.
    pub captions: Vec<String>,
    /// Empty rows are left out.
    pub rows: Vec<Row>,
    /// The warnings say what had to be guessed, such as the encoding or the sheet.
    pub warnings: Vec<Diagnostic>,
    form: Form,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// Lines are counted from 1, as the user sees them.
    pub line: usize,
    /// The cells are trimmed, and there are as many as the header has.
    pub cells: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Text { separator: u8 },
    Workbook,
}

impl Table {
    /// Reads a text file, or a sheet of a workbook. Without `sheet`, it takes the fullest one.
    pub fn read(path: &Path, sheet: Option<&str>) -> Result<Self, Error> {
        Self::parse(&path.display().to_string(), &text_file::read_file(path)?, sheet)
    }

    fn parse(name: &str, bytes: &[u8], sheet: Option<&str>) -> Result<Self, Error> {
        let mut report = Report::default();
        let found = if workbook::is_workbook(bytes) {
            workbook::rows(name, bytes, sheet, &mut report).map(|rows| (rows, Form::Workbook))
        } else if let Some(sheet) = sheet {
            Err(Diagnostic::bad_option(format!("{name} is no workbook, so it has no sheet `{sheet}`")))
        } else {
            let source = text_file::decode(name, bytes, &mut report);
            delimited::rows(&source).map(|(rows, separator)| (rows, Form::Text { separator }))
        };
        let warnings = report.finish()?;
        let (mut rows, form) = found?;
        rows.iter_mut().flat_map(|row| &mut row.cells).for_each(|cell| *cell = writing::unguarded(trimmed(cell)));
        rows.retain(|row| row.filled().next().is_some());
        let mut table = Self { name: name.to_owned(), header: Vec::new(), captions: Vec::new(), rows, warnings, form };
        header::split_off(&mut table)?;
        Ok(table)
    }

    /// Finds a column by its title, or else by its caption. Case, spaces, `-` and `_` matter only if they tell two
    /// columns apart.
    pub fn column(&self, name: &str) -> Option<usize> {
        let find = |folded: fn(&str) -> String| self.header.iter().position(|title| folded(title) == folded(name));
        let by_caption = || self.captions.iter().position(|caption| !caption.is_empty() && key(caption) == key(name));
        find(fold).or_else(|| find(key)).or_else(by_caption)
    }

    /// Finds a column as `column` does, or gives an error that suggests a name.
    pub fn require(&self, name: &str) -> Result<usize, Diagnostic> {
        self.column(name).ok_or_else(|| {
            Diagnostic::bad_option(format!("{} has no column `{name}`", self.name))
                .suggest(name, self.header.iter().map(String::as_str))
        })
    }

    /// Returns an error that starts with the file and the line.
    pub fn error_at(&self, row: &Row, message: impl Display) -> Diagnostic {
        let unit = if self.form == Form::Workbook { "row" } else { "line" };
        Diagnostic::error(format!("{}, {unit} {}: {message}", self.name, row.line))
    }
}

impl Row {
    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Normalises a text, so that `Third Person`, `third-person` and `THIRD_PERSON.` have the same key.
pub(crate) fn key(text: &str) -> String {
    let mut key = if text.is_ascii() { fold(text) } else { fold(&String::from_iter(text.nfkc())) };
    key.retain(|c| !c.is_whitespace() && !matches!(c, '-' | '_' | '\u{2010}'..='\u{2015}'));
    key.truncate(key.trim_end_matches('.').len());
    key
}

fn trimmed(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || c.is_control())
}

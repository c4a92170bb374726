//! Tells which of Excel's number formats show a percentage.

use rustc_hash::FxHashMap;

/// These are the ids of `0%` and `0.00%`, which a file need not spell out.
const BUILT_IN_PERCENTAGES: [u16; 2] = [9, 10];

/// The number formats of a binary workbook, in which a cell names a style and the style names a format.
#[derive(Default)]
pub(super) struct NumberFormats {
    /// Says for each format that the file spells out whether it is a percentage.
    custom: FxHashMap<u16, bool>,
    format_of_style: Vec<u16>,
}

impl NumberFormats {
    pub fn add_format(&mut self, id: u16, code: &str) {
        self.custom.insert(id, is_percentage(code));
    }

    /// Styles are numbered in the order in which they are added.
    pub fn add_style(&mut self, format: u16) {
        self.format_of_style.push(format);
    }

    pub fn shows_percentage(&self, style: usize) -> bool {
        let is_percentage = |id| self.custom.get(id).copied().unwrap_or(BUILT_IN_PERCENTAGES.contains(id));
        self.format_of_style.get(style).is_some_and(is_percentage)
    }
}

/// In quotes or after a backslash, `%` is only a letter, and does not multiply.
pub(super) fn is_percentage(code: &str) -> bool {
    code.split('"').step_by(2).any(|code| code.replace("\\%", "").replace("_%", "").contains('%'))
}

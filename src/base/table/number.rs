//! Reads numbers as any country writes them, and refuses to guess where two readings differ.

use unicode_normalization::UnicodeNormalization;

use super::{Form, Row, Table};
use crate::base::diagnostic::Diagnostic;

/// The sign that stands between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DecimalMark {
    /// Numbers are written as in 1,234.5.
    Point,
    /// Numbers are written as in 1.234,5.
    Comma,
}

const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

/// Returns whether a cell is empty, or says that it has no value.
pub(crate) fn is_missing(cell: &str) -> bool {
    const WORDS: [&str; 13] = ["", "-", "--", "–", "—", ".", "?", "na", "n/a", "n.a.", "#n/a", "nan", "null"];
    WORDS.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

pub(crate) fn is_number(cell: &str) -> bool {
    MARKS.iter().any(|&mark| parse(cell, mark).is_some())
}

/// Returns whether a cell is a number of seconds that is written as `h:mm:ss`.
pub(crate) fn is_duration(cell: &str) -> bool {
    duration(cell).is_some()
}

impl Table {
    /// Returns a value for each row, or `None` where it is missing. `mark` settles cells such as `1,234`.
    pub fn numbers(&self, column: usize, mark: Option<DecimalMark>) -> Vec<Result<Option<f64>, Diagnostic>> {
        let table_mark = std::cell::LazyCell::new(|| shown_mark(self.rows.iter().flat_map(Row::filled)));
        let column_mark = shown_mark(self.rows.iter().map(|row| row.cells[column].as_str()));
        let read = |row: &Row| {
            let (cell, title) = (&row.cells[column], &self.header[column]);
            match MARKS.map(|mark| parse(cell, mark)) {
                [None, None] if is_missing(cell) => Ok(None),
                [None, None] => Err(self
                    .error_at(row, format!("`{cell}` in the column `{title}` is not a number"))
                    .hint("correct the cell, or empty it if there is no answer")),
                [Some(point), Some(comma)] if point != comma => {
                    // A workbook's own numbers come with a point, whatever its text cells hold.
                    let is_stored = self.form == Form::Workbook && cell.contains('.');
                    let is_plain_csv = self.form == Form::Text { separator: b',' } && cell.contains('.');
                    let known = is_stored.then_some(DecimalMark::Point).or(mark).or(column_mark);
                    match known.or_else(|| *table_mark).or(is_plain_csv.then_some(DecimalMark::Point)) {
                        Some(DecimalMark::Point) => Ok(Some(point)),
                        Some(DecimalMark::Comma) => Ok(Some(comma)),
                        None => Err(self
                            .error_at(row, format!("`{cell}` in the column `{title}` may be {point} or {comma}"))
                            .hint("say which mark is the decimal one, with --decimal point or --decimal comma")),
                    }
                }
                [point, comma] => Ok(point.or(comma)),
            }
        };
        self.rows.iter().map(read).collect()
    }
}

/// Returns the mark that some of the cells need, if none needs the other.
fn shown_mark<'c>(cells: impl Iterator<Item = &'c str>) -> Option<DecimalMark> {
    let mut needed = cells.filter_map(|cell| match MARKS.map(|mark| parse(cell, mark)) {
        [Some(_), None] => Some(DecimalMark::Point),
        [None, Some(_)] => Some(DecimalMark::Comma),
        _ => None,
    });
    needed.next().filter(|&first| needed.all(|mark| mark == first))
}

/// Reads `h:mm:ss` as seconds. `1:07` is refused, as it may be minutes or hours.
fn duration(cell: &str) -> Option<f64> {
    let (sign, cell) = cell.strip_prefix('-').map_or((1.0, cell), |rest| (-1.0, rest));
    let (hours, rest) = cell.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':')?;
    let (hours, minutes) = (hours.parse::<u32>().ok()?, minutes.parse::<u32>().ok()?);
    let seconds: f64 = seconds.replace(',', ".").parse().ok().filter(|seconds| (0.0..60.0).contains(seconds))?;
    (minutes < 60).then(|| sign * (f64::from(hours) * 3600.0 + f64::from(minutes) * 60.0 + seconds))
}

/// `75%` is 75, and `0:01:07` is 67.
fn parse(cell: &str, mark: DecimalMark) -> Option<f64> {
    if cell.contains(':') {
        return duration(cell);
    }
    let (decimal, thousands) = if mark == DecimalMark::Point { ('.', ',') } else { (',', '.') };
    let cell = if cell.is_ascii() { cell.to_owned() } else { String::from_iter(cell.nfkc()).replace('−', "-") };
    let cell = cell.strip_suffix('%').unwrap_or(&cell).trim_end();
    let (sign, digits) = cell.split_at(usize::from(cell.starts_with(['-', '+'])));
    let (whole, fraction) = digits.split_once(decimal).map_or((digits, None), |(whole, rest)| (whole, Some(rest)));
    let groups = Vec::from_iter(whole.split([thousands, ' ', '\'', '’']));
    if let [first, rest @ ..] = &groups[..]
        && !rest.is_empty()
    {
        let is_group = |group: &&str| group.len() == 3 && group.bytes().all(|byte| byte.is_ascii_digit());
        if !(1..=3).contains(&first.len()) || first.starts_with('0') || !rest.iter().all(is_group) {
            return None;
        }
    }
    let plain = format!("{sign}{}{}", groups.concat(), fraction.map(|rest| format!(".{rest}")).unwrap_or_default());
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

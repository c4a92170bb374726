//! Takes the rows of one sheet out of an Excel or OpenDocument workbook.

mod archive;
mod bytes;
mod formatting;
mod number_formats;
#[cfg(test)]
mod tests;
mod xls;
mod xlsb;

use std::fmt::Display;
use std::io::Cursor;

use calamine::{Data, Dimensions, Range, Reader, SheetType, SheetVisible};

use self::formatting::Formatting;
use super::{MAX_CELLS, Row, key};
use crate::base::diagnostic::{Diagnostic, Report};

const SECONDS_PER_DAY: f64 = 86_400.0;

/// Says why a sheet cannot be read.
type Failure = Box<dyn std::error::Error>;
/// A cell's row and column, counted from 0.
type Position = (u32, u32);

/// Looks for a zip archive, or the container of old Excel files. It goes by content, as a download's extension is often
/// wrong.
pub(super) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub(super) fn rows(
    name: &str,
    bytes: &[u8],
    wanted: Option<&str>,
    report: &mut Report,
) -> Result<Vec<Row>, Diagnostic> {
    let resave = "save it again as xlsx, ods or CSV, without a password";
    let mut book = calamine::open_workbook_auto_from_rs(Cursor::new(bytes))
        .map_err(|_| Diagnostic::error(format!("{name} is damaged, locked, or not a workbook")).hint(resave))?;
    let unreadable = |sheet: &str, cause: &dyn Display| {
        Diagnostic::error(format!("cannot read the sheet `{sheet}` of {name}: {cause}")).hint(resave)
    };
    let all = book.sheets_metadata().to_vec();
    let mut sheets = Vec::new();
    for sheet in all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        if wanted.map_or(sheet.visible == SheetVisible::Visible, |wanted| key(wanted) == key(&sheet.name)) {
            let range = book.worksheet_range(&sheet.name).map_err(|cause| unreadable(&sheet.name, &cause))?;
            sheets.push((range.used_cells().count(), sheet.name.as_str(), range));
        }
    }
    if let (Some(wanted), []) = (wanted, &sheets[..]) {
        let error = Diagnostic::bad_option(format!("{name} has no sheet `{wanted}`"));
        return Err(error.suggest(wanted, all.iter().map(|sheet| sheet.name.as_str())));
    }
    sheets.retain(|&(cells, ..)| cells > 0);
    let count = sheets.len();
    let Some((_, sheet, range)) = sheets.into_iter().rev().max_by_key(|&(cells, ..)| cells) else {
        return Ok(Vec::new());
    };
    if count > 1 {
        report.add(Diagnostic::warning(format!("{name} has {count} sheets: read the fullest, `{sheet}`")));
    }
    let formatting = Formatting::of(&mut book, bytes, sheet).map_err(|cause| unreadable(sheet, &cause))?;
    shown(range, &formatting).ok_or_else(|| unreadable(sheet, &"it has too many merged cells"))
}

/// Returns the rows as a reader sees them, or `None` if the formatting covers more cells than a table may have.
fn shown(mut range: Range<Data>, formatting: &Formatting) -> Option<Vec<Row>> {
    let (first, last) = (range.start()?, range.end()?);
    let mut budget = 2 * MAX_CELLS;
    let mut cells_of = |area: &Dimensions| {
        let rows = area.start.0.max(first.0)..area.end.0.min(last.0).saturating_add(1);
        let columns = area.start.1.max(first.1)..area.end.1.min(last.1).saturating_add(1);
        budget = budget.checked_sub(rows.len().saturating_mul(columns.len().max(1)))?;
        Some(rows.flat_map(move |row| columns.clone().map(move |column| (row, column))))
    };
    for area in &formatting.percentages {
        for at in cells_of(area)? {
            let fraction = match range.get_value(at) {
                Some(&Data::Float(fraction)) => fraction,
                // The binary formats store 0% and 100% as integers.
                Some(&Data::Int(whole)) => whole as f64,
                _ => continue,
            };
            // A hundred times 0.07 is not quite 7.
            range.set_value(at, Data::String(format!("{}%", (fraction * 1e14).round() / 1e12)));
        }
    }
    // A merged cell may hide values under it.
    for area in &formatting.merged {
        cells_of(area)?.filter(|&at| at != area.start).for_each(|at| range.set_value(at, Data::Empty));
    }
    // A merged cell stands for each row that has cells of its own. Across columns it is a heading, and stays in the
    // first.
    let is_filled = Vec::from_iter(range.rows().map(|cells| cells.iter().any(|cell| *cell != Data::Empty)));
    for area in &formatting.merged {
        let Some(value) = range.get_value(area.start).cloned() else { continue };
        (area.start.0..=area.end.0.min(last.0)).for_each(|row| range.set_value((row, area.start.1), value.clone()));
    }
    let rows = range.rows().zip(first.0 as usize + 1..).zip(is_filled).filter(|(_, is_filled)| *is_filled);
    Some(rows.map(|((cells, line), _)| Row { line, cells: cells.iter().map(text).collect() }).collect())
}

fn text(cell: &Data) -> String {
    match cell {
        // Spreadsheets take a typed `0:01:07` for a time with no date.
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => clock(time.as_f64() * SECONDS_PER_DAY),
        // The bare number of a date would pass for a measure.
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            timestamp(&format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}"))
        }
        Data::DateTimeIso(date) => timestamp(date),
        Data::DurationIso(duration) => iso_seconds(duration).map_or_else(|| duration.clone(), clock),
        _ => cell.to_string(),
    }
}

/// Writes an ISO 8601 date as `2024-01-02 12:00:00`, or as `2024-01-02` if it has no time of day.
fn timestamp(iso: &str) -> String {
    let whole_seconds = iso.split_once('.').map_or(iso, |(whole, _)| whole);
    whole_seconds.trim_end_matches("T00:00:00").replace('T', " ")
}

/// Writes a duration as CSV has it, such as `0:01:07` or `26:00:00.25`.
fn clock(seconds: f64) -> String {
    let (sign, milliseconds) = (if seconds < 0.0 { "-" } else { "" }, (seconds.abs() * 1000.0).round() as u64);
    let (whole, fraction) = (milliseconds / 1000, format!(".{:03}", milliseconds % 1000));
    let fraction = fraction.trim_end_matches('0').trim_end_matches('.');
    format!("{sign}{}:{:02}:{:02}{fraction}", whole / 3600, whole / 60 % 60, whole % 60)
}

/// Reads an ISO 8601 duration, such as `PT00H01M07S` or `-P1DT2H`.
fn iso_seconds(duration: &str) -> Option<f64> {
    let (sign, duration) = duration.strip_prefix('-').map_or((1.0, duration), |rest| (-1.0, rest));
    let (mut rest, mut seconds) = (duration.strip_prefix('P')?, 0.0);
    for (unit, length) in [('D', SECONDS_PER_DAY), ('H', 3600.0), ('M', 60.0), ('S', 1.0)] {
        if let Some((amount, after)) = rest.split_once(unit) {
            seconds += amount.trim_start_matches('T').parse::<f64>().ok()? * length;
            rest = after;
        }
    }
    rest.is_empty().then_some(sign * seconds)
}

//! Takes the rows of one sheet out of an Excel or OpenDocument workbook.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible};

use super::{Row, key};
use crate::diagnostic::{Diagnostic, Report};

/// By content, as a download's extension is often wrong: a zip archive, or the container of old Excel files.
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
    let all = book.sheets_metadata().to_vec();
    let mut sheets = Vec::new();
    for sheet in all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        if wanted.map_or(sheet.visible == SheetVisible::Visible, |wanted| key(wanted) == key(&sheet.name)) {
            let range = book.worksheet_range(&sheet.name).map_err(|cause| {
                Diagnostic::error(format!("cannot read the sheet `{}` of {name}: {cause}", sheet.name)).hint(resave)
            })?;
            sheets.push((range.used_cells().count(), sheet.name.as_str(), range));
        }
    }
    if let (Some(wanted), []) = (wanted, &sheets[..]) {
        let error = Diagnostic::error(format!("{name} has no sheet `{wanted}`"));
        return Err(error.suggest(wanted, all.iter().map(|sheet| sheet.name.as_str())));
    }
    sheets.retain(|&(cells, ..)| cells > 0);
    let Some((_, sheet, range)) = sheets.iter().rev().max_by_key(|&(cells, ..)| cells) else {
        return Ok(Vec::new());
    };
    if sheets.len() > 1 {
        report.add(Diagnostic::warning(format!("{name} has {} sheets: read the fullest, `{sheet}`", sheets.len())));
    }
    let first_line = range.start().map_or(0, |(row, _)| row as usize) + 1;
    let filled = range.rows().zip(first_line..).filter(|(cells, _)| cells.iter().any(|cell| *cell != Data::Empty));
    Ok(filled.map(|(cells, line)| Row { line, cells: cells.iter().map(text).collect() }).collect())
}

fn text(cell: &Data) -> String {
    match cell {
        // Its bare number would pass for a measure.
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, hour, minute, second, _) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
        }
        _ => cell.to_string(),
    }
}

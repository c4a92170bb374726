//! Finds the row that names the columns, below any titles, and fits the other rows to it.

use std::collections::BTreeSet;

use super::{Form, MAX_CELLS, Row, Table, is_number, service};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::fold;

pub(super) const SEARCHED_ROWS: usize = 100;

/// Moves the header out of `table.rows`, and drops what stands above it.
pub(super) fn split_off(table: &mut Table) -> Result<(), Diagnostic> {
    let at = service::join_survey_monkey_headers(&mut table.rows).or_else(|| position(&table.rows));
    let at = at.ok_or_else(|| Diagnostic::error(format!("{} is empty", table.name)))?;
    let header = table.rows[at].clone();
    let width = header.cells.len();
    table.rows.drain(..=at);
    // Joining two exports repeats the header.
    table.rows.retain(|row| !row.filled().eq(header.filled()));
    if table.rows.len().saturating_mul(width) > MAX_CELLS {
        return Err(Diagnostic::too_large(format!("{} has more than {MAX_CELLS} cells", table.name)));
    }
    if let Form::Text { separator } = table.form
        && let Some(row) = table.rows.iter().find(|row| row.cells.iter().skip(width).any(|cell| !cell.is_empty()))
    {
        let message = format!("{} cells, but the header on line {} has {width}", row.cells.len(), header.line);
        let hint = format!("put quotes around a cell that holds `{}`", separator.escape_ascii());
        return Err(table.error_at(row, message).hint(hint));
    }

    let has_values = |at: usize| table.rows.iter().any(|row| row.cells.get(at).is_some_and(|cell| !cell.is_empty()));
    let used = Vec::from_iter((0..width).filter(|&at| !header.cells[at].is_empty() || has_values(at)));
    table.header = used.iter().map(|&at| title(&header.cells[at], at)).collect();
    for row in &mut table.rows {
        row.cells = used.iter().map(|&at| row.cells.get_mut(at).map(std::mem::take).unwrap_or_default()).collect();
    }
    table.captions = vec![String::new(); used.len()];
    service::take_qualtrics_captions(table);
    // Qualtrics lets two questions have the same tag.
    let mut seen = BTreeSet::new();
    for (title, caption) in table.header.iter_mut().zip(&table.captions) {
        if !seen.insert(fold(title)) && !caption.is_empty() {
            *title = format!("{title} - {caption}");
        }
    }
    seen.clear();
    match table.header.iter().find(|title| !seen.insert(fold(title))) {
        Some(twice) => Err(table.error_at(&header, format!("two columns are named `{twice}`")).hint("rename one")),
        None => Ok(()),
    }
}

/// Returns the first row that is about as full as any. Titles and export details fill only a cell or two.
fn position(rows: &[Row]) -> Option<usize> {
    let filled = Vec::from_iter(rows.iter().take(SEARCHED_ROWS).map(|row| row.filled().count()));
    let mut sorted = filled.clone();
    sorted.sort_unstable();
    // The very fullest may be a row with a stray cell.
    let fullest = sorted.pop()?;
    let enough = sorted.pop().unwrap_or(0).max(fullest / 2 + 1);
    let full = filled.iter().position(|&count| count >= enough)?;
    // R and pandas leave the column of row numbers unnamed, so their header is less full than the data.
    let has_number = |at: usize| rows[at].filled().any(is_number);
    let is_data = full > 0 && has_number(full) && !has_number(full - 1) && 2 * filled[full - 1] > filled[full];
    Some(full - usize::from(is_data))
}

fn title(cell: &str, at: usize) -> String {
    if cell.is_empty() { format!("column {}", at + 1) } else { Vec::from_iter(cell.split_whitespace()).join(" ") }
}

//! Chooses the rows that are analysed, and counts the others.

use std::collections::BTreeSet;

use serde::Serialize;

use super::AnalyzeOptions;
use super::columns::{holds_numbers, is_id};
use super::groups::spelling_key;
use crate::base::diagnostic::{Diagnostic, closest};
use crate::base::name::counted;
use crate::base::name::fold;
use crate::base::table::{Row, Table, is_missing, is_number, key};
use crate::level::wording::{listed, listed_up_to};

const DROPPED: [&str; 4] = ["dropped", "droppedout", "dropout", "incomplete"];
const TOTALS: [&str; 10] =
    ["total", "totals", "grandtotal", "sum", "mean", "average", "median", "sd", "summe", "gesamt"];
/// Survey services put up to two rows of question texts and ids below the header.
const MAX_LABEL_ROWS: usize = 2;
const MAX_TOTAL_ROWS: usize = 5;

/// A row is counted under the first reason that holds.
#[derive(Clone, Debug, Serialize)]
pub(super) struct LeftOut {
    reason: String,
    count: usize,
    lines: Vec<usize>,
    /// The report says the count in these words, such as "3 pilots".
    #[serde(skip)]
    words: String,
}

/// Lists the counts, as in "3 pilots and 1 drop-out".
pub(super) fn in_words(left_out: &[LeftOut]) -> String {
    listed(&Vec::from_iter(left_out.iter().map(|rows| rows.words.as_str())))
}

/// Whatever the column says counts as made up, unless it is a clear no.
pub(super) fn count_synthetic(table: &Table) -> usize {
    let Some(column) = table.column("synthetic") else { return 0 };
    let is_real = |cell: &str| is_missing(cell) || ["no", "n", "false", "0"].contains(&spelling_key(cell).as_str());
    table.rows.iter().filter(|row| !is_real(&row.cells[column])).count()
}

pub(super) fn leave_out(
    table: &mut Table,
    group: usize,
    options: &AnalyzeOptions,
    notes: &mut Vec<String>,
) -> Result<Vec<LeftOut>, Diagnostic> {
    let (mut left_out, mut gone) = (Vec::new(), BTreeSet::new());
    let mut leave = |reason: &str, noun: &str, detail: &str, rows: Vec<&Row>| {
        let lines = Vec::from_iter(rows.iter().map(|row| row.line).filter(|&line| gone.insert(line)));
        if !lines.is_empty() {
            let words = format!("{}{detail}", counted(lines.len(), noun));
            left_out.push(LeftOut { reason: reason.to_owned(), count: lines.len(), lines, words });
        }
    };
    leave("labels", "row", " of labels", label_rows(table, group));
    leave("totals", "row", " of totals", total_rows(table, group));
    if let Some(status) = table.column("status").filter(|&status| status != group) {
        leave("preview", "row", " marked as preview, test or spam", table.trial_rows());
        if !options.keep_pilots {
            leave("pilot", "pilot", "", rows_where(table, status, |cell| key(cell) == "pilot"));
        }
        if !options.keep_dropouts {
            let mut rows = rows_where(table, status, |cell| DROPPED.contains(&key(cell).as_str()));
            rows.extend(table.unfinished_rows());
            leave("dropped", "drop-out", "", rows);
        }
    }
    for (name, value) in &options.exclude {
        let (column, wanted) = (table.require(name)?, spelling_key(value));
        let matches = |cell: &str| if is_missing(value) { is_missing(cell) } else { spelling_key(cell) == wanted };
        let (rows, rule) = (rows_where(table, column, matches), format!("{}={value}", table.header[column]));
        if rows.is_empty() {
            let near = closest(value, table.rows.iter().map(|row| row.cells[column].as_str()));
            let hint = near.map(|near| format!(" Did you mean `{near}`?")).unwrap_or_default();
            notes.push(format!("No row has {rule}, so that leaves nobody out.{hint}"));
        }
        leave(&rule, "row", &format!(" with {rule}"), rows);
    }
    let no_group = format!(" with no {}", table.header[group]);
    leave("no group", "row", &no_group, rows_where(table, group, is_missing));

    table.rows.retain(|row| !gone.contains(&row.line));
    if table.rows.is_empty() {
        let error = Diagnostic::error(format!("every row of {} is left out: {}", table.name, in_words(&left_out)));
        let is_by_status = left_out.iter().any(|rows| matches!(rows.reason.as_str(), "pilot" | "dropped"));
        return Err(if is_by_status { error.hint("--keep-pilots and --keep-dropouts keep those") } else { error });
    }
    notes.extend(repeated_participants(table));
    Ok(left_out)
}

fn rows_where(table: &Table, column: usize, holds: impl Fn(&str) -> bool) -> Vec<&Row> {
    table.rows.iter().filter(|row| holds(&row.cells[column])).collect()
}

fn is_in_no_group(table: &Table, row: &Row, group: usize) -> bool {
    let own = spelling_key(&row.cells[group]);
    is_missing(&row.cells[group]) || rows_where(table, group, |cell| spelling_key(cell) == own).len() == 1
}

/// Returns the leading rows that have no number at all, and have words where the others have numbers.
fn label_rows(table: &Table, group: usize) -> Vec<&Row> {
    let has_words = |row: &Row, column: usize| !is_missing(&row.cells[column]) && holds_numbers(table, column);
    let is_labels = |row: &&Row| {
        !row.filled().any(is_number)
            && is_in_no_group(table, row, group)
            && (0..table.header.len()).any(|column| has_words(row, column))
    };
    table.rows.iter().take(MAX_LABEL_ROWS).take_while(is_labels).collect()
}

fn total_rows(table: &Table, group: usize) -> Vec<&Row> {
    let is_totals = |row: &&Row| {
        let label = row.filled().find(|cell| !is_number(cell));
        label.is_some_and(|label| TOTALS.contains(&key(label).trim_end_matches(':')))
            && is_in_no_group(table, row, group)
    };
    table.rows[table.rows.len().saturating_sub(MAX_TOTAL_ROWS)..].iter().filter(is_totals).collect()
}

fn repeated_participants(table: &Table) -> Option<String> {
    let column = table.column("participant").or_else(|| table.header.iter().position(|title| is_id(title)))?;
    let mut seen = BTreeSet::new();
    let ids = table.rows.iter().map(|row| &row.cells[column]).filter(|id| !is_missing(id));
    let repeated = BTreeSet::from_iter(ids.filter(|id| !seen.insert(fold(id))).cloned());
    (!repeated.is_empty()).then(|| {
        let (title, ids) = (&table.header[column], listed_up_to(5, repeated.into_iter()));
        format!("More than one row has the {title} {ids}. The tests assume that each row is a different person.")
    })
}

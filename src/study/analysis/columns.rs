//! Decides which columns are tested, which are counted, and which are passed over.

use super::AnalyzeOptions;
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::fold;
use crate::base::table::{Table, is_duration, is_missing, is_number, key};
use crate::study::statistics::MAGNITUDES;

const IDS: [&str; 8] =
    ["participant", "participantid", "id", "pid", "subject", "subjectid", "respondent", "responseid"];
const BOOKKEEPING: [&str; 6] = ["status", "source", "synthetic", "timestamp", "name", "email"];

pub(super) struct Columns {
    /// Each tested column comes with a value for each row.
    pub tested: Vec<(usize, Vec<Option<f64>>)>,
    pub counted: Vec<usize>,
}

pub(super) fn is_id(title: &str) -> bool {
    IDS.contains(&key(title).as_str()) || fold(title).rsplit([' ', '_', '-']).next() == Some("id")
}

pub(super) fn is_bookkeeping(title: &str) -> bool {
    is_id(title) || BOOKKEEPING.contains(&key(title).as_str())
}

pub(super) fn is_background(title: &str) -> bool {
    fold(title).split([' ', '_', '-', ':']).next() == Some("background")
}

/// Returns whether most of the answers are numbers.
pub(super) fn holds_numbers(table: &Table, column: usize) -> bool {
    let answers = || table.rows.iter().map(|row| &row.cells[column]).filter(|cell| !is_missing(cell));
    2 * answers().filter(|cell| is_number(cell)).count() > answers().count()
}

impl Columns {
    pub fn sort(table: &Table, group: usize, options: &AnalyzeOptions, notes: &mut Vec<String>) -> Result<Self, Error> {
        let find = |names: &[String]| names.iter().map(|name| table.require(name)).collect::<Result<Vec<_>, _>>();
        let (chosen, skipped) = (find(&options.measures)?, find(&options.skip)?);
        if chosen.contains(&group) {
            let message = format!("`{}` holds the groups, so it cannot be a measure too", table.header[group]);
            return Err(Diagnostic::bad_option(message).into());
        }
        let (mut tested, mut counted, of_service) = (Vec::new(), Vec::new(), table.service_columns());
        for (column, title) in table.header.iter().enumerate() {
            let mut cells = table.rows.iter().map(|row| row.cells[column].as_str());
            if column == group || skipped.contains(&column) {
                continue;
            } else if chosen.contains(&column) {
                tested.push(column);
            } else if is_background(title) {
                counted.push(column);
            } else if !chosen.is_empty() {
                continue;
            } else if is_bookkeeping(title) || of_service.contains(&column) {
                if column > 0 && holds_numbers(table, column) {
                    notes.push(format!("The column {title} is taken for bookkeeping, and is not tested."));
                }
            } else if cells.clone().all(is_missing) {
                notes.push(format!("The column {title} has no answers."));
            } else if numbers_the_rows(table, column) {
                notes.push(format!("The column {title} seems to number the rows, and is not tested."));
            } else if holds_numbers(table, column) {
                tested.push(column);
            } else {
                if cells.any(is_number) {
                    notes.push(format!("The column {title} mixes text with numbers, and is counted but not tested."));
                }
                counted.push(column);
            }
        }
        tested.sort_by_key(|column| chosen.iter().position(|other| other == column));
        if tested.is_empty() {
            let error = Diagnostic::error(format!("{} has no column of numbers to test", table.name));
            return Err(error.hint("answers such as `Agree` must be written as numbers, such as 4").into());
        }
        for &column in tested.iter().filter(|&&column| table.rows.iter().any(|row| is_duration(&row.cells[column]))) {
            notes.push(format!("The times in the column {} are given in seconds.", table.header[column]));
        }
        let mut report = Report::default();
        let tested = tested.into_iter().map(|column| (column, values(table, column, options, &mut report))).collect();
        report.finish().map(|_| Self { tested, counted })
    }
}

/// Returns whether this is the first column, of whole numbers that only ever rise, in a table with other numbers. Some
/// rows may be left out.
fn numbers_the_rows(table: &Table, column: usize) -> bool {
    let numbers = || table.rows.iter().map(|row| row.cells[column].parse::<u32>().ok());
    column == 0
        && numbers().all(|number| number.is_some())
        && numbers().is_sorted_by(|a, b| a < b)
        && table.rows.len() > 5
        && (1..table.header.len()).any(|other| holds_numbers(table, other))
}

fn values(table: &Table, column: usize, options: &AnalyzeOptions, report: &mut Report) -> Vec<Option<f64>> {
    /// One cause often spoils a whole column.
    const MAX_ERRORS: usize = 3;
    let title = &table.header[column];
    let checked = table.numbers(column, options.decimal).into_iter().zip(&table.rows).map(|(read, row)| match read? {
        Some(value) if value != 0.0 && !MAGNITUDES.contains(&value.abs()) => {
            let message = format!("`{}` in the column `{title}` is too large or too small", row.cells[column]);
            Err(table.error_at(row, message).hint("give the column in another unit"))
        }
        value => Ok(value),
    });
    let (values, errors): (Vec<_>, Vec<_>) = checked.partition(Result::is_ok);
    errors.into_iter().filter_map(Result::err).take(MAX_ERRORS).for_each(|error| report.add(error));
    values.into_iter().flatten().collect()
}

//! Compares the groups of a study from a table with a row for each participant. It never reads the study's folder.

mod columns;
mod groups;
mod lists;
mod measure;
mod number_format;
mod report;
mod rows;
mod sentences;
mod tally;
mod terminal;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output::Folder;
use crate::base::table::{DecimalMark, Table};
use columns::Columns;
use groups::{Group, Grouping};
use measure::Measure;
use rows::LeftOut;
use tally::Tally;

/// Says what [`analyze_study`] compares, and whom it leaves out. Columns and values may be spelled in any case.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct AnalyzeOptions {
    /// This column holds each participant's group. By default it is `camera`, or the only one that can be meant.
    pub group: Option<String>,
    /// These columns are tested. If the list is empty, every column of numbers is, unless it is bookkeeping or
    /// background.
    pub measures: Vec<String>,
    /// These columns are passed over.
    pub skip: Vec<String>,
    /// Leaves out the rows in which a column has a value. An empty value stands for a missing one.
    pub exclude: Vec<(String, String)>,
    /// Keeps the rows whose `status` is `pilot`.
    pub keep_pilots: bool,
    /// Keeps the rows whose `status` is `dropped`.
    pub keep_dropouts: bool,
    /// This is the significance level, 0.05 by default.
    pub alpha: f64,
    /// Labels the answers as made up, whatever the table says.
    pub synthetic: bool,
    /// This sheet of a workbook is read. By default, the fullest is.
    pub sheet: Option<String>,
    /// Settles numbers such as `1,234`, where the table does not.
    pub decimal: Option<DecimalMark>,
}

impl Default for AnalyzeOptions {
    fn default() -> Self {
        Self {
            group: None,
            measures: Vec::new(),
            skip: Vec::new(),
            exclude: Vec::new(),
            keep_pilots: false,
            keep_dropouts: false,
            alpha: 0.05,
            synthetic: false,
            sheet: None,
            decimal: None,
        }
    }
}

/// The statistics of a study. `Display` gives them as text, and `Serialize` with every figure.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Findings {
    /// This is true if any of the answers that were analysed are made up.
    pub synthetic: bool,
    /// The notice says in words that answers are made up.
    notice: Option<String>,
    /// This is the file's name, without its folder.
    table: String,
    /// This many rows were analysed.
    pub participants: usize,
    left_out: Vec<LeftOut>,
    group_column: String,
    #[serde(serialize_with = "as_map")]
    groups: Vec<(String, Group)>,
    alpha: f64,
    #[serde(serialize_with = "as_map")]
    measures: Vec<(String, Measure)>,
    #[serde(serialize_with = "as_map")]
    counts: Vec<(String, Tally)>,
    notes: Vec<String>,
}

/// Describes and compares the groups in a CSV file or a workbook that has a row for each participant.
pub fn analyze_study(table: impl AsRef<Path>, options: &AnalyzeOptions) -> Result<Findings, Error> {
    if !(options.alpha > 0.0 && options.alpha < 1.0) {
        let error = Diagnostic::bad_option(format!("alpha must be between 0 and 1, not {}", options.alpha));
        return Err(error.hint("the usual level is 0.05").into());
    }
    let path = table.as_ref();
    let mut table = Table::read(path, options.sheet.as_deref())?;
    let mut notes = Vec::from_iter(table.warnings.iter().map(|warning| number_format::sentence(warning.message())));
    if table.rows.is_empty() {
        return Err(Diagnostic::error(format!("{} has a header, but no rows below it", table.name)).into());
    }
    let group_column = groups::column(&table, options.group.as_deref(), &mut notes)?;
    let synthetic_in_file = rows::count_synthetic(&table);
    let left_out = rows::leave_out(&mut table, group_column, options, &mut notes)?;
    let grouping = Grouping::new(&table, group_column, &mut notes)?;
    let columns = Columns::sort(&table, group_column, options, &mut notes)?;

    let synthetic = if options.synthetic { table.rows.len() } else { rows::count_synthetic(&table) };
    let measures = columns.tested.par_iter().map(|(column, values)| {
        let name = &table.header[*column];
        (name.clone(), Measure::new(name, values, &grouping, options.alpha))
    });
    let count =
        |&column: &usize| (table.header[column].clone(), Tally::new(&table, column, &grouping, options.decimal));
    Ok(Findings {
        synthetic: synthetic > 0,
        notice: sentences::synthetic_notice(synthetic, table.rows.len(), synthetic_in_file),
        table: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        participants: table.rows.len(),
        left_out,
        group_column: table.header[group_column].clone(),
        alpha: options.alpha,
        measures: measures.collect(),
        counts: columns.counted.iter().map(count).collect(),
        groups: grouping.groups,
        notes,
    })
}

impl Findings {
    /// Writes `report.html`, which needs no other file, and gives its path.
    pub fn write_report(&self, folder: impl AsRef<Path>) -> Result<PathBuf, Error> {
        Folder::open(folder.as_ref(), "analyze")?.write("report.html", report::page(self).as_bytes())
    }
}

/// Writes the entries as a map in their own order, which is that of the table.
fn as_map<S: Serializer, T: Serialize>(entries: &[(String, T)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(name, value)| (name, value)))
}

//! `study score`: marks answers that were collected on paper or by a survey service.

use std::path::PathBuf;

use levelboard::{DecimalMark, Error, ScoreOptions, Study};

use crate::cli::Status;

#[derive(clap::Args)]
pub struct Args {
    /// The study's folder
    study: PathBuf,
    /// CSV or a workbook, with a row for each participant, a column for each question, and a `video` column
    table: PathBuf,
    /// The CSV file to write [default: <study>/<table>-scores.csv]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add the answers to the scored questions
    #[arg(long)]
    raw: bool,
    /// Mark every row as a pilot's
    #[arg(long)]
    pilot: bool,
    /// Mark every row as made up
    #[arg(long)]
    synthetic: bool,
    /// The sheet of a workbook [default: the fullest]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark of numbers such as 1,234: point or comma
    #[arg(long, value_name = "MARK", value_parser = super::analyze::decimal_mark)]
    decimal: Option<DecimalMark>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let mut options = ScoreOptions::default();
    (options.raw, options.pilot, options.synthetic) = (args.raw, args.pilot, args.synthetic);
    (options.sheet, options.decimal) = (args.sheet.clone(), args.decimal);
    let scores = Study::open(&args.study)?.score(&args.table, &options)?;
    let name = format!("{}-scores.csv", args.table.file_stem().unwrap_or_default().display());
    super::export::write(&scores, &args.out.clone().unwrap_or_else(|| args.study.join(name)))
}

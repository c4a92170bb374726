//! `study analyze`: compares the groups in a table of answers.

use std::path::PathBuf;

use levelboard::{AnalyzeOptions, DecimalMark, Error, analyze_study};

use crate::cli::Status;
use crate::cli::drawing::output_folder;
use crate::cli::terminal::{note, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// A CSV, xlsx or ods file with a row for each participant
    table: PathBuf,
    /// The column that holds each participant's group [default: camera, or the only one that can be meant]
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Test this column; may be repeated [default: every column of numbers but ids and background_*]
    #[arg(long, value_name = "COLUMN")]
    measure: Vec<String>,
    /// Pass over this column; may be repeated
    #[arg(long, value_name = "COLUMN")]
    skip: Vec<String>,
    /// Leave out the rows that have this value; may be repeated
    #[arg(long, value_name = "COLUMN=VALUE", value_parser = condition)]
    exclude: Vec<(String, String)>,
    /// Keep the rows whose status is pilot
    #[arg(long)]
    keep_pilots: bool,
    /// Keep the rows whose status is dropped
    #[arg(long)]
    keep_dropouts: bool,
    /// The significance level
    #[arg(long, value_name = "LEVEL", default_value_t = AnalyzeOptions::default().alpha)]
    alpha: f64,
    /// Label the answers as made up, whatever the table says
    #[arg(long)]
    synthetic: bool,
    /// The sheet of a workbook [default: the fullest]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The decimal mark of numbers such as 1,234: point or comma [default: as the other numbers show]
    #[arg(long, value_name = "MARK", value_parser = decimal_mark)]
    decimal: Option<DecimalMark>,
    /// Where report.html goes [default: out/<table>, or with --json, nowhere]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

fn condition(text: &str) -> Result<(String, String), String> {
    let (column, value) = text.split_once('=').ok_or("write a column and a value, as in source=table")?;
    Ok((column.trim().to_owned(), value.trim().to_owned()))
}

pub fn decimal_mark(text: &str) -> Result<DecimalMark, String> {
    match text.trim().to_lowercase().as_str() {
        "point" | "." => Ok(DecimalMark::Point),
        "comma" | "," => Ok(DecimalMark::Comma),
        _ => Err("use point or comma".to_owned()),
    }
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let mut options = AnalyzeOptions::default();
    (options.group, options.measures, options.skip) = (args.group.clone(), args.measure.clone(), args.skip.clone());
    (options.keep_pilots, options.keep_dropouts) = (args.keep_pilots, args.keep_dropouts);
    (options.exclude, options.alpha, options.synthetic) = (args.exclude.clone(), args.alpha, args.synthetic);
    (options.sheet, options.decimal) = (args.sheet.clone(), args.decimal);
    let findings = analyze_study(&args.table, &options)?;
    if args.json {
        say_json(&findings);
    } else {
        say(&findings);
    }
    if args.out.is_some() || !args.json {
        let report = findings.write_report(output_folder(args.out.as_deref(), &args.table))?;
        note(format_args!("The report is {}.", report.display()));
    }
    Ok(Status::Done)
}

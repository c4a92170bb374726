//! `study export`: writes the answers that were given in a browser as a scored table.

use std::path::{Path, PathBuf};

use levelboard::{Error, ExportOptions, Scores, Study};

use crate::cli::Status;
use crate::cli::terminal::{counted, note, say};

#[derive(clap::Args)]
pub struct Args {
    /// The study's folder
    study: PathBuf,
    /// The CSV file to write [default: <study>/scores.csv]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add the answers to the scored questions
    #[arg(long)]
    raw: bool,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let mut options = ExportOptions::default();
    options.raw = args.raw;
    let scores = Study::open(&args.study)?.export(&options)?;
    write(&scores, &args.out.clone().unwrap_or_else(|| args.study.join("scores.csv")))
}

/// Writes the scores and says how many there are, for both `export` and `score`.
pub fn write(scores: &Scores, path: &Path) -> Result<Status, Error> {
    scores.warnings.iter().for_each(note);
    scores.write(path)?;
    let Scores { complete, pilots, dropped, synthetic, .. } = *scores;
    let (all, pilots) = (counted(complete + pilots + dropped, "participant"), counted(pilots, "pilot"));
    say(format_args!("Wrote {}, with {all}: {complete} complete, {pilots}, {dropped} dropped.", path.display()));
    if synthetic > 0 {
        say(format_args!("The answers of {} are synthetic.", counted(synthetic, "participant")));
    }
    Ok(Status::Done)
}

//! `study`: the camera study, from its videos to its statistics.

mod analyze;
mod build;
mod export;
mod score;
mod serve;

use std::path::PathBuf;

use levelboard::Error;

use super::Status;
use super::terminal::{note, say};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Make a video for each camera, a questionnaire with its key, and a visibility report
    Build(Box<build::Args>),
    /// Make questionnaire.pdf again, after the questions have been edited
    Print {
        /// The study's folder
        study: PathBuf,
    },
    /// Run a study for participants in a browser
    Serve(serve::Args),
    /// Write a study's answers as a scored table
    Export(export::Args),
    /// Mark answers that were collected on paper or by a survey service
    Score(score::Args),
    /// Compare the groups of a table, and write a report
    Analyze(analyze::Args),
}

pub fn run(command: &Command) -> Result<Status, Error> {
    match command {
        Command::Build(args) => build::run(args),
        Command::Print { study } => {
            let printed = levelboard::print_questionnaire(study)?;
            printed.warnings.iter().for_each(note);
            say(printed.file.display());
            Ok(Status::Done)
        }
        Command::Serve(args) => serve::run(args),
        Command::Export(args) => export::run(args),
        Command::Score(args) => score::run(args),
        Command::Analyze(args) => analyze::run(args),
    }
}

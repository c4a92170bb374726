//! `narrate`: prints a walkthrough.

use std::path::PathBuf;

use levelboard::{Error, NarrateOptions};

use super::Status;
use super::drawing::{ProgressObserver, conclude, doubt};
use super::input::Input;
use super::options::SearchArgs;
use super::subject::SubjectArgs;
use super::terminal::{note, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    subject: SubjectArgs,
    /// A folder with your own phrasing/. The level's folder always counts
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    #[command(flatten)]
    search: SearchArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, mut options) = (args.input.load()?, NarrateOptions::default());
    (options.question, options.limits) = args.search.values();
    (options.solution, options.story, options.plan) = args.subject.values();
    options.libraries.clone_from(&args.libraries);
    let told = project.narrate(&options, &mut ProgressObserver::new("sentence"))?;
    if told.paragraphs.is_empty() {
        return Ok(conclude(project.title(), &told.listed, &[], &told.warnings));
    }
    told.warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    say(format_args!("{}\n\n{told}", project.title()));
    doubt(&told.listed).into_iter().for_each(note);
    Ok(Status::Done)
}

//! `narrate`: prints a walkthrough.

use std::path::PathBuf;

use levelboard::{Error, NarrateOptions};

use super::Status;
use super::drawing::{ProgressObserver, conclude, doubt};
use super::input::Input;
use super::options::{LimitArgs, QuestionArgs};
use super::terminal::{note, say};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Which solution, as `solve` numbers them [default: the first, or for PDDL one plan]
    #[arg(long, value_name = "N")]
    solution: Option<usize>,
    /// Tell a story that `simulate --save` has kept instead
    #[arg(long, value_name = "FILE", conflicts_with = "solution")]
    story: Option<PathBuf>,
    /// Tell the plan in this file instead, as `validate` reads it, with no search
    #[arg(long, value_name = "FILE", conflicts_with_all = ["solution", "story"])]
    plan: Option<PathBuf>,
    /// A folder with your own phrasing/. The level's folder always counts
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (project, mut options) = (args.input.load()?, NarrateOptions::default());
    (options.question, options.limits) = (args.question.question(), args.limits.limits());
    (options.solution, options.story, options.libraries) = (args.solution, args.story.clone(), args.libraries.clone());
    options.plan.clone_from(&args.plan);
    let told = project.narrate(&options, &mut ProgressObserver::new("sentence"))?;
    if told.paragraphs.is_empty() {
        return Ok(conclude(project.title(), &told.listed, &[], &told.warnings));
    }
    told.warnings.iter().for_each(|warning| note(format_args!("{warning}\n")));
    say(format_args!("{}\n\n{told}", project.title()));
    doubt(&told.listed).into_iter().for_each(note);
    Ok(Status::Done)
}

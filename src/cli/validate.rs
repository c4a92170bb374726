//! `validate`: plays a plan from a file.

use std::path::PathBuf;

use levelboard::Error;

use super::Status;
use super::input::PddlArgs;
use super::terminal::{say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// A level and a plan, or a PDDL domain, a problem and a plan
    #[arg(required = true, num_args = 2..=3, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (task, plan) = args.files.split_at(args.files.len() - 1);
    let validation = PddlArgs::default().load(&task[0], task.get(1).map(PathBuf::as_path))?.validate(&plan[0])?;
    if args.json {
        say_json(&validation);
    } else {
        say(&validation);
    }
    Ok(Status::of(Some(validation.valid)))
}

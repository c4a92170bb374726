//! `diff`: compares two versions of a level.

use std::path::PathBuf;

use levelboard::{CheckOptions, Error, Observer};

use super::Status;
use super::options::SearchArgs;
use super::terminal::{Progress, say, say_json};

#[derive(clap::Args)]
pub struct Args {
    /// The level's file as it was
    old: PathBuf,
    /// The level's file as it is
    new: PathBuf,
    /// Print JSON, for scripts
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    search: SearchArgs,
}

struct Spinner(Progress);

impl Observer for Spinner {
    fn searching(&mut self) {
        self.0.show(|| "checking both versions".to_owned());
    }
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let (old, new) = (super::load(&args.old)?, super::load(&args.new)?);
    let mut options = CheckOptions::default();
    (options.question, options.limits) = args.search.interruptible();
    let difference = new.diff(&old, &options, &mut Spinner(Progress::new()))?;
    if args.json {
        say_json(&difference);
    } else {
        say(difference.to_string().trim_end());
    }
    Ok(Status::of(difference.versions[1].solvable.filter(|&solvable| !solvable || difference.complete)))
}

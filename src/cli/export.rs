//! `export`: writes a level for other tools.

use std::path::PathBuf;

use levelboard::Error;

use super::Status;
use super::drawing::output_folder;
use super::input::Input;
use super::options::QuestionArgs;
use super::terminal::say;

#[derive(clap::Subcommand)]
pub enum Command {
    /// A level as a PDDL domain and problem, or loose PDDL as strict
    Pddl(Args),
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Where to write [default: out/<level>]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
}

pub fn run(Command::Pddl(args): &Command) -> Result<Status, Error> {
    let folder = output_folder(args.out.as_deref(), args.input.path());
    for file in args.input.load()?.export_pddl(folder, &args.question.question())? {
        say(file.display());
    }
    Ok(Status::Done)
}

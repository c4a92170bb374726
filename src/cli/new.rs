//! `new`, `schema` and `completions`: what gets a designer started.

use std::path::PathBuf;

use clap::CommandFactory;
use levelboard::{Error, Starter};

use super::terminal::say;
use super::{Cli, Status};

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. `.yaml` is added if it has no such ending
    #[arg(default_value = "level.yaml")]
    level: PathBuf,
    /// What to start from
    #[arg(long, short, value_enum, default_value = "stealth")]
    starter: StarterArg,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum StarterArg {
    /// A thief, a patrol and a locked door
    Stealth,
    /// Keys, a switch, a chest and an enemy
    Dungeon,
    /// Talking, trading and combining things
    Adventure,
    /// Characters with goals of their own
    Story,
}

#[derive(clap::Args)]
pub struct SchemaArgs {
    /// A folder with your own kit/ or panel-templates/, whose names are then offered too
    #[arg(long = "library", value_name = "DIR")]
    libraries: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let starter = match args.starter {
        StarterArg::Stealth => Starter::Stealth,
        StarterArg::Dungeon => Starter::Dungeon,
        StarterArg::Adventure => Starter::Adventure,
        StarterArg::Story => Starter::Story,
    };
    let is_yaml =
        args.level.extension().is_some_and(|own| ["yaml", "yml"].iter().any(|one| own.eq_ignore_ascii_case(one)));
    let path = if is_yaml { args.level.clone() } else { args.level.with_added_extension("yaml") };
    for file in levelboard::new_level(&path, starter)? {
        say(format_args!("Wrote {}", file.display()));
    }
    let name = path.display().to_string();
    let name = if name.contains(' ') { format!("\"{name}\"") } else { name };
    let first = if args.starter == StarterArg::Story { "simulate" } else { "check" };
    say(format_args!("\nNext:\n  levelboard {first} {name}\n  levelboard board {name}\n  levelboard serve {name}"));
    Ok(Status::Done)
}

pub fn schema(args: &SchemaArgs) -> Result<Status, Error> {
    say(format_args!("{:#}", levelboard::level_schema(&args.libraries)?));
    Ok(Status::Done)
}

pub fn completions(shell: clap_complete::Shell) -> Status {
    // The script goes by way of memory, as the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "levelboard", &mut script);
    say(String::from_utf8_lossy(&script).trim_end());
    Status::Done
}

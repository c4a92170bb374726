//! Parses the command line, calls the library, and prints. It uses only the public interface.

mod board;
mod check;
mod diff;
mod drawing;
mod export;
mod film;
mod import;
mod input;
mod interrupt;
mod kit;
mod library;
mod narrate;
mod new;
mod options;
mod plot;
mod serve;
mod simulate;
mod solve;
mod study;
mod subject;
mod terminal;
mod validate;
mod video;

use std::path::Path;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use levelboard::{Error, ErrorKind, Project};

#[derive(Parser)]
#[command(version, about)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Threads to use [default: one for each core]
    #[arg(long, short, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
}

#[derive(Subcommand)]
enum Command {
    /// Write a small level to start from
    New(new::Args),
    /// Draw a storyboard of each way to beat a level, or of a story
    Board(board::Args),
    /// Open a level in the browser, to edit, explore, direct and play it
    Serve(serve::Args),
    /// List the different ways to beat a level, cheapest first
    Solve(solve::Args),
    /// Prove that a level can be won and has no soft-lock, or say why not
    Check(check::Args),
    /// Play a plan from a file, and name the first need that fails
    Validate(validate::Args),
    /// Show what a new version of a level gains and loses
    Diff(diff::Args),
    /// Film a way to beat a level, or a story
    Video(video::Args),
    /// Let a level's characters make up a story
    Simulate(simulate::Args),
    /// Write a plot together with the planner, stage by stage
    Plot(plot::Args),
    /// Tell a way to beat a level, or a story, as a walkthrough
    Narrate(narrate::Args),
    /// Build, run and analyse a camera study
    #[command(subcommand)]
    Study(study::Command),
    /// Make a level of an LDtk, Tiled or glTF map, or bring it up to date
    Import(import::Args),
    /// Write a level, or its film, for other tools
    #[command(subcommand)]
    Export(export::Command),
    /// Draw the props, characters, doors, themes and poses that a level can use
    Kit(kit::Args),
    /// List the libraries of actions that a level can `use`, or print one, or a template or another built-in file
    Library(library::Args),
    /// Print the JSON Schema of a level, for editors
    Schema(new::SchemaArgs),
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell that it is for
        shell: clap_complete::Shell,
    },
}

/// The exit status of the program. Of several, the greatest counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done,
    /// A limit was reached before there was a verdict.
    Undecided,
    LevelFails,
    BadInput,
}

impl Status {
    fn of_error(error: &Error) -> Self {
        if error.kind() == ErrorKind::Stopped { Status::Undecided } else { Status::BadInput }
    }

    fn of(verdict: Option<bool>) -> Self {
        match verdict {
            Some(true) => Status::Done,
            Some(false) => Status::LevelFails,
            None => Status::Undecided,
        }
    }
}

pub fn run() -> ExitCode {
    let cli = Cli::parse();
    if let Some(jobs) = cli.jobs
        && let Err(error) = rayon::ThreadPoolBuilder::new().num_threads(jobs.into()).build_global()
    {
        terminal::note(format_args!("warning: cannot start {jobs} threads: {error}"));
    }
    interrupt::listen();
    let result = match cli.command {
        Command::New(args) => new::run(&args),
        Command::Library(args) => Ok(library::run(&args)),
        Command::Schema(args) => new::schema(&args),
        Command::Completions { shell } => Ok(new::completions(shell)),
        Command::Board(args) => board::run(&args),
        Command::Serve(args) => serve::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Validate(args) => validate::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Export(command) => export::run(&command),
        Command::Diff(args) => diff::run(&args),
        Command::Video(args) => video::run(&args),
        Command::Simulate(args) => simulate::run(&args),
        Command::Plot(args) => plot::run(&args),
        Command::Narrate(args) => narrate::run(&args),
        Command::Study(command) => study::run(&command),
        Command::Kit(args) => kit::run(&args),
    };
    let status = result.unwrap_or_else(|error| {
        terminal::note(&error);
        Status::of_error(&error)
    });
    ExitCode::from(match if terminal::has_lost_output() { Status::BadInput } else { status } {
        Status::Done => 0,
        Status::LevelFails => 1,
        Status::BadInput => 2,
        Status::Undecided => 3,
    })
}

/// Reads a level, and shows its warnings.
fn load(path: &Path) -> Result<Project, Error> {
    input::PddlArgs::default().load(path, None)
}

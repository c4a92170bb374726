//! `export`: writes a level, or its film, for other tools.

use std::path::PathBuf;

use levelboard::{CameraMode, Error, FilmExport, VideoOptions};

use super::Status;
use super::drawing::{FolderArgs, ProgressObserver, output_folder};
use super::film::FilmArgs;
use super::input::Input;
use super::options::QuestionArgs;
use super::terminal::say;

#[derive(clap::Subcommand)]
pub enum Command {
    /// A level as a PDDL domain and problem, or loose PDDL as strict
    Pddl(Box<LevelArgs>),
    /// The set, the cast and the cameras of a film, animated, as glTF
    Gltf(Box<Args>),
    /// The cut of the film that `video` writes, as OpenTimelineIO
    Otio(Box<Args>),
    /// The shot list of a film, as CSV
    Shots(Box<Args>),
    /// A film as timed commands for a game engine: go to, animate, speak, set camera
    Commands(Box<Args>),
}

#[derive(clap::Args)]
pub struct LevelArgs {
    #[command(flatten)]
    input: Input,
    /// Where to write [default: out/<level>]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    question: QuestionArgs,
}

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    folders: FolderArgs,
}

pub fn run(command: &Command) -> Result<Status, Error> {
    match command {
        Command::Pddl(args) => pddl(args),
        Command::Gltf(args) => film(args, FilmExport::Gltf),
        Command::Otio(args) => film(args, FilmExport::Otio),
        Command::Shots(args) => film(args, FilmExport::Shots),
        Command::Commands(args) => film(args, FilmExport::Commands),
    }
}

fn pddl(args: &LevelArgs) -> Result<Status, Error> {
    let folder = output_folder(args.out.as_deref(), args.input.path());
    for file in args.input.load_to_mend()?.export_pddl(folder, &args.question.question())? {
        say(file.display());
    }
    Ok(Status::Done)
}

fn film(args: &Args, what: FilmExport) -> Result<Status, Error> {
    let (project, mut options) = (args.input.load()?, VideoOptions::default());
    if what == FilmExport::Gltf {
        options.cameras = CameraMode::ALL.to_vec();
    }
    args.film.fill(&mut options);
    options.libraries.clone_from(&args.folders.libraries);
    let folder = output_folder(args.folders.out.as_deref(), args.input.path());
    let made = project.export_film(folder, what, &options, &mut ProgressObserver::new("frame"))?;
    let status = args.film.conclude(&project, "exported", &made, options.fps);
    if what == FilmExport::Otio && !made.files.is_empty() {
        say("A cut refers to the MP4 of its name, which `levelboard video` writes there with the same flags.");
    }
    Ok(status)
}

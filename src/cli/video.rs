//! `video`: films a solution.

use std::path::PathBuf;

use levelboard::{CameraMode, Error, VideoOptions};

use super::Status;
use super::drawing::{DrawingArgs, Watcher, camera_mode, conclude};
use super::options::{LimitArgs, QuestionArgs};
use super::terminal::say;

#[derive(clap::Args)]
pub struct Args {
    /// The level's YAML file
    level: PathBuf,
    /// Which solution, as `solve` numbers them
    #[arg(long, value_name = "N", default_value_t = 1)]
    solution: usize,
    /// cinematic, first-person, third-person, godlike, fixed, or all
    #[arg(long, value_name = "MODE", value_parser = cameras, default_value = "cinematic")]
    camera: Cameras,
    /// Width and height, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    size: [u32; 2],
    /// Frames a second
    #[arg(long, value_name = "N", default_value_t = VideoOptions::default().fps)]
    fps: u32,
    /// Leave the captions out of the picture. They are still written to subtitles.vtt
    #[arg(long)]
    no_subtitles: bool,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone)]
struct Cameras(Vec<CameraMode>);

fn cameras(text: &str) -> Result<Cameras, String> {
    if text.trim().eq_ignore_ascii_case("all") {
        return Ok(Cameras(CameraMode::ALL.to_vec()));
    }
    camera_mode(text).map(|mode| Cameras(vec![mode])).map_err(|modes| modes + ", or all")
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let numbers =
        text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
    numbers.ok_or("give a width and a height, such as 1280x720")
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = super::load(&args.level)?;
    let mut options = VideoOptions::default();
    (options.question, options.limits) = (args.question.question(), args.limits.limits());
    (options.solution, options.size, options.fps) = (args.solution, args.size, args.fps);
    (options.cameras, options.libraries) = (args.camera.0.clone(), args.drawing.libraries.clone());
    options.renderer = args.drawing.backend();
    options.subtitles = !args.no_subtitles;
    let made = project.video(args.drawing.folder(&args.level), &options, &mut Watcher::new("frame"))?;
    if !made.files.is_empty() {
        let (name, seconds) =
            (&made.listed.solutions[args.solution - 1].name, made.frames as f64 / f64::from(args.fps));
        say(format_args!(
            "{}: filmed solution {}, {name}, in {seconds:.1} s of video.",
            project.title(),
            args.solution
        ));
    }
    Ok(conclude(project.title(), &made.listed, &made.files, &made.warnings))
}

//! `video`: films a solution or a story.

use std::ops::Range;
use std::path::PathBuf;

use levelboard::{Error, VideoFormat, VideoOptions};

use super::Status;
use super::drawing::{DrawingArgs, ProgressObserver};
use super::film::FilmArgs;
use super::input::Input;

#[derive(clap::Args)]
pub struct Args {
    /// Join the modes, feeds or eyes into one film
    #[arg(long)]
    side_by_side: bool,
    /// What to write
    #[arg(long, value_enum, default_value = "mp4")]
    format: Format,
    /// Only the frames from A up to, but not including, B. They count from 0, and either may be left out
    #[arg(long, value_name = "A..B", value_parser = frames)]
    frames: Option<Range<usize>>,
    /// Film a left and a right eye
    #[arg(long)]
    stereo: bool,
    /// A file that describes the screens of a CAVE: each gets a film
    #[arg(long, value_name = "FILE")]
    screens: Option<PathBuf>,
    /// Leave the captions out of the picture. They are still written to subtitles.vtt
    #[arg(long)]
    no_subtitles: bool,
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    film: FilmArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// H.264, with chapters
    Mp4,
    /// A picture for each frame
    Png,
    /// Ten seconds of highlights, by default at 480x270 and 12 frames a second
    Gif,
    /// The shots, and each frame's camera and faults
    Json,
}

fn frames(text: &str) -> Result<Range<usize>, &'static str> {
    let number = |text: &str, usual: usize| if text.trim().is_empty() { Some(usual) } else { text.trim().parse().ok() };
    let range = text.split_once("..").and_then(|(from, to)| Some(number(from, 0)?..number(to, usize::MAX)?));
    range.ok_or("give two whole numbers, such as 0..240")
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = args.input.load()?;
    let mut options = VideoOptions::default();
    if matches!(args.format, Format::Gif) {
        (options.size, options.fps) = ([480, 270], 12);
    }
    args.film.fill(&mut options);
    (options.side_by_side, options.stereo) = (args.side_by_side, args.stereo);
    (options.frames, options.screens) = (args.frames.clone(), args.screens.clone());
    options.format = match args.format {
        Format::Mp4 => VideoFormat::Mp4,
        Format::Png => VideoFormat::Png,
        Format::Gif => VideoFormat::Gif,
        Format::Json => VideoFormat::Json,
    };
    (options.libraries, options.renderer) = args.drawing.values();
    options.subtitles = !args.no_subtitles;
    let made = project.video(args.drawing.folder(args.input.path()), &options, &mut ProgressObserver::new("frame"))?;
    Ok(args.film.conclude(&project, "filmed", &made, options.fps))
}

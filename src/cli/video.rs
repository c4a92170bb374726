//! `video`: films a solution or a story.

use std::ops::Range;
use std::path::PathBuf;

use levelboard::{CameraMode, Error, FilmStyle, Narration, VideoFormat, VideoOptions};

use super::Status;
use super::drawing::{Cameras, DrawingArgs, FollowArg, Watcher, cameras, conclude, size};
use super::input::Input;
use super::options::{LimitArgs, QuestionArgs};
use super::terminal::{note, say};

const CINEMATIC: &str = "Cinematic mode";
const NARRATOR: &str = "Narrator";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Which solution, as `solve` numbers them [default: the first, or for PDDL one plan]
    #[arg(long, value_name = "N")]
    solution: Option<usize>,
    /// Film a story that `simulate --save` has kept instead
    #[arg(long, value_name = "FILE", conflicts_with = "solution")]
    story: Option<PathBuf>,
    /// cinematic, first-person, third-person, godlike or fixed; several, with commas; or all
    #[arg(long, value_name = "MODE", value_parser = cameras, default_value = "cinematic")]
    camera: Cameras,
    /// Join the modes, feeds or eyes into one film
    #[arg(long)]
    side_by_side: bool,
    /// What to write
    #[arg(long, value_enum, default_value = "mp4")]
    format: Format,
    /// Width and height, in pixels [default: 1280x720, or 480x270 for a GIF]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Frames a second [default: 24, or 12 for a GIF]
    #[arg(long, value_name = "N")]
    fps: Option<u32>,
    /// Only the frames from A up to, but not including, B. They count from 0, and either may be left out
    #[arg(long, value_name = "A..B", value_parser = frames)]
    frames: Option<Range<usize>>,
    /// Film a left and a right eye
    #[arg(long)]
    stereo: bool,
    /// A file that describes the screens of a CAVE: each gets a film
    #[arg(long, value_name = "FILE")]
    screens: Option<PathBuf>,
    /// The length of shots, and how much the camera shakes [default: the level's, or calm]
    #[arg(long, value_enum, value_name = "STYLE", help_heading = CINEMATIC)]
    film_style: Option<Style>,
    /// A file that overrides priorities, cuts, lenses and camera paths [default: <level>.director.yaml, if there is one]
    #[arg(long, value_name = "FILE", help_heading = CINEMATIC)]
    director: Option<PathBuf>,
    /// Say why each shot was chosen
    #[arg(long, help_heading = CINEMATIC)]
    explain: bool,
    /// Also film what each camera sees, on air or not
    #[arg(long, help_heading = CINEMATIC)]
    feeds: bool,
    /// Leave the captions out of the picture. They are still written to subtitles.vtt
    #[arg(long)]
    no_subtitles: bool,
    #[command(flatten)]
    narrator: NarratorArgs,
    #[command(flatten)]
    drawing: DrawingArgs,
    #[command(flatten)]
    follow: FollowArg,
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = NARRATOR)]
struct NarratorArgs {
    /// Add a narrator who says what happens and why, with a talking head, music and effects
    #[arg(long)]
    narrate: bool,
    /// A variant of espeak-ng such as f3, piper:NAME, or the file or folder of a Piper voice
    #[arg(long, value_name = "VOICE", requires = "narrate")]
    voice: Option<String>,
    /// A language of espeak-ng, such as en-us or en-gb-scotland
    #[arg(long, value_name = "NAME", requires = "narrate")]
    accent: Option<String>,
    /// Only subtitle the narration
    #[arg(long, requires = "narrate")]
    no_speech: bool,
    /// Leave the talking head out
    #[arg(long, requires = "narrate")]
    no_head: bool,
    /// Leave the music out
    #[arg(long, requires = "narrate")]
    no_music: bool,
    /// Leave the sound effects out
    #[arg(long, requires = "narrate")]
    no_effects: bool,
}

impl NarratorArgs {
    fn narration(&self) -> Option<Narration> {
        let mut narration = Narration::default();
        (narration.voice, narration.accent) = (self.voice.clone(), self.accent.clone());
        (narration.speech, narration.head) = (!self.no_speech, !self.no_head);
        (narration.music, narration.effects) = (!self.no_music, !self.no_effects);
        self.narrate.then_some(narration)
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// H.264, with chapters
    Mp4,
    /// A picture for each frame
    Png,
    /// Ten seconds of highlights
    Gif,
    /// The shots, and each frame's camera and faults
    Json,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Style {
    Calm,
    Documentary,
    Action,
}

fn frames(text: &str) -> Result<Range<usize>, &'static str> {
    let number = |text: &str, usual: usize| if text.trim().is_empty() { Some(usual) } else { text.trim().parse().ok() };
    let range = text.split_once("..").and_then(|(from, to)| Some(number(from, 0)?..number(to, usize::MAX)?));
    range.ok_or("give two whole numbers, such as 0..240")
}

pub fn run(args: &Args) -> Result<Status, Error> {
    let project = args.input.load()?;
    let mut options = VideoOptions::default();
    (options.question, options.limits) = (args.question.question(), args.limits.limits());
    let (size, fps) = if matches!(args.format, Format::Gif) { ([480, 270], 12) } else { (options.size, options.fps) };
    (options.solution, options.size, options.fps) = (args.solution, args.size.unwrap_or(size), args.fps.unwrap_or(fps));
    (options.side_by_side, options.stereo, options.feeds) = (args.side_by_side, args.stereo, args.feeds);
    (options.frames, options.follow) = (args.frames.clone(), args.follow.name.clone());
    (options.director, options.screens) = (args.director.clone(), args.screens.clone());
    options.format = match args.format {
        Format::Mp4 => VideoFormat::Mp4,
        Format::Png => VideoFormat::Png,
        Format::Gif => VideoFormat::Gif,
        Format::Json => VideoFormat::Json,
    };
    options.style = args.film_style.map(|style| match style {
        Style::Calm => FilmStyle::Calm,
        Style::Documentary => FilmStyle::Documentary,
        Style::Action => FilmStyle::Action,
    });
    let is_directed = args.explain || args.feeds || args.director.is_some() || args.film_style.is_some();
    if is_directed && !args.camera.0.contains(&CameraMode::Cinematic) {
        note("warning: --film-style, --director, --explain and --feeds are for the cinematic mode alone");
    }
    (options.cameras, options.libraries) = (args.camera.0.clone(), args.drawing.libraries.clone());
    options.story.clone_from(&args.story);
    options.renderer = args.drawing.backend();
    (options.subtitles, options.narration) = (!args.no_subtitles, args.narrator.narration());
    let made = project.video(args.drawing.folder(args.input.path()), &options, &mut Watcher::new("frame"))?;
    if args.explain && !made.explanation.is_empty() {
        say(&made.explanation);
    }
    if !made.files.is_empty() {
        let number = args.solution.unwrap_or(1);
        let solution = number.checked_sub(1).and_then(|index| made.listed.solutions.get(index));
        let name = solution.map_or_else(|| "the story".to_owned(), |one| format!("solution {number}, {}", one.name));
        let seconds = made.frames as f64 / f64::from(options.fps);
        say(format_args!("{}: filmed {name}, which lasts {seconds:.1} s, or {} frames.", project.title(), made.frames));
    }
    Ok(conclude(project.title(), &made.listed, &made.files, &made.warnings))
}

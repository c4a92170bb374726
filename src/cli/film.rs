//! The flags that say which film is meant, which `video` and the exports of a film share.

use std::path::PathBuf;

use levelboard::{CameraMode, FilmStyle, Narration, Project, VideoOptions, Videos};

use super::Status;
use super::drawing::{Cameras, FollowArg, FrameArgs, cameras, conclude};
use super::options::SearchArgs;
use super::subject::SubjectArgs;
use super::terminal::{note, say};

const CINEMATIC: &str = "Cinematic mode";
const NARRATOR: &str = "Narrator";

#[derive(clap::Args)]
pub struct FilmArgs {
    #[command(flatten)]
    subject: SubjectArgs,
    /// cinematic, first-person, third-person, godlike or fixed; several, with commas; or all [default: cinematic, or all for glTF]
    #[arg(long, value_name = "MODE", value_parser = cameras)]
    camera: Option<Cameras>,
    #[command(flatten)]
    frame: FrameArgs,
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
    #[command(flatten)]
    narrator: NarratorArgs,
    #[command(flatten)]
    follow: FollowArg,
    #[command(flatten)]
    search: SearchArgs,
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
enum Style {
    Calm,
    Documentary,
    Action,
}

impl FilmArgs {
    /// Where no flag says otherwise, the cameras, size and rate in `options` stay as they are.
    pub fn fill(&self, options: &mut VideoOptions) {
        (options.question, options.limits) = self.search.values();
        (options.solution, options.story, options.plan) = self.subject.values();
        (options.size, options.fps) = self.frame.or(options.size, options.fps);
        if let Some(Cameras(modes)) = &self.camera {
            options.cameras.clone_from(modes);
        }
        (options.follow, options.director) = (self.follow.name.clone(), self.director.clone());
        (options.feeds, options.narration) = (self.feeds, self.narrator.narration());
        options.style = self.film_style.map(|style| match style {
            Style::Calm => FilmStyle::Calm,
            Style::Documentary => FilmStyle::Documentary,
            Style::Action => FilmStyle::Action,
        });
        let is_directed = self.explain || self.feeds || self.director.is_some() || self.film_style.is_some();
        if is_directed && !options.cameras.contains(&CameraMode::Cinematic) {
            note("warning: --film-style, --director, --explain and --feeds are for the cinematic mode alone");
        }
    }

    /// Says what was `made`. `done` is a verb such as "filmed".
    pub fn conclude(&self, project: &Project, done: &str, made: &Videos, fps: u32) -> Status {
        if self.explain && !made.explanation.is_empty() {
            say(&made.explanation);
        }
        if !made.files.is_empty() {
            let number = self.subject.solution.unwrap_or(1);
            let solution = number.checked_sub(1).and_then(|index| made.listed.solutions.get(index));
            let other = if made.plan.is_some() { "the plan" } else { "the story" };
            let name = solution.map_or_else(|| other.to_owned(), |one| format!("solution {number}, {}", one.name));
            let seconds = made.frames as f64 / f64::from(fps);
            say(format_args!(
                "{}: {done} {name}, which lasts {seconds:.1} s, or {} frames.",
                project.title(),
                made.frames
            ));
            made.plan.iter().for_each(|plan| _ = say(plan));
        }
        conclude(project.title(), &made.listed, &made.files, &made.warnings)
    }
}

//! What can be asked of a film.

use std::ops::Range;
use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::film::camera::CameraMode;
use crate::graphics::render::Backend;
use crate::level::film_settings::FilmStyle;
use crate::project::drawing::subject::Source;
use crate::project::{Limits, Question};

/// What the encoder takes, either way up.
const MAX_SIZE: [u32; 2] = [3840, 2160];
const MIN_SIDE: u32 = 32;
const MAX_FPS: u32 = 60;
/// Browsers slow a faster one down.
const MAX_GIF_FPS: u32 = 50;

/// What a film is written as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VideoFormat {
    /// H.264, with a chapter for each step.
    #[default]
    Mp4,
    /// A folder with a picture for each frame.
    Png,
    /// About ten seconds of highlights, unless `frames` says which to show.
    Gif,
    /// No pictures: the shots, and each frame's camera and faults.
    Json,
}

/// How a film is narrated. By default it has all of these, in the level's voice.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Narration {
    /// A variant of espeak-ng such as `f3`, `piper:NAME`, or the path of a Piper voice or of its folder.
    pub voice: Option<String>,
    /// A language of espeak-ng, such as `en-us`.
    pub accent: Option<String>,
    /// Without it, the narration is only subtitled, and there is no head.
    pub speech: bool,
    /// The talking head.
    pub head: bool,
    /// Music that follows the mood.
    pub music: bool,
    /// Footsteps, doors and deeds.
    pub effects: bool,
}

impl Default for Narration {
    fn default() -> Self {
        Self { voice: None, accent: None, speech: true, head: true, music: true, effects: true }
    }
}

/// What to ask of [`Project::video`](crate::project::Project::video).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VideoOptions {
    /// The terms on which the level is played.
    pub question: Question,
    /// When to give up searching.
    pub limits: Limits,
    /// The list that `solution` is a number in, if one is at hand. A new search could number unproved solutions otherwise.
    pub(crate) listed: Option<std::sync::Arc<crate::project::Solutions>>,
    /// The number of the solution, from 1. By default the first, or for PDDL the plan that a storyboard has.
    pub solution: Option<usize>,
    /// A saved story, to film in place of a solution.
    pub story: Option<PathBuf>,
    /// A plan's file, to film in place of a solution, as in [`BoardOptions`](crate::project::BoardOptions).
    pub plan: Option<PathBuf>,
    /// One video is made for each. By default, only the cinematic one.
    pub cameras: Vec<CameraMode>,
    /// The character that every mode but the cinematic one stays with. By default, whichever hero acts.
    pub follow: Option<String>,
    /// Overrides that of the level and of the director's file.
    pub style: Option<FilmStyle>,
    /// A director's file, for the cinematic mode. By default `NAME.director.yaml` beside the level `NAME.yaml`, if there is one.
    pub director: Option<PathBuf>,
    /// Also films what each camera of the cinematic mode sees.
    pub feeds: bool,
    /// Joins all that would be videos of their own into one.
    pub side_by_side: bool,
    /// Films a left and a right eye.
    pub stereo: bool,
    /// A file that describes the screens of a CAVE. Each gets a video.
    pub screens: Option<PathBuf>,
    /// MP4 by default.
    pub format: VideoFormat,
    /// Only these frames, counted from 0. It may reach past the end.
    pub frames: Option<Range<usize>>,
    /// Width and height, both even for MP4: 1280 × 720 by default.
    pub size: [u32; 2],
    /// Frames a second: 24 by default.
    pub fps: u32,
    /// Draws the captions over the picture, as by default. `subtitles.vtt` is written either way.
    pub subtitles: bool,
    /// Adds a narrator, whom the events wait for, and sound.
    pub narration: Option<Narration>,
    /// As in [`BoardOptions`](crate::project::BoardOptions), with `camera-trees` and `phrasing` too.
    pub libraries: Vec<PathBuf>,
    /// What draws the pictures.
    pub renderer: Backend,
}

impl Default for VideoOptions {
    fn default() -> Self {
        Self {
            question: Question::default(),
            limits: Limits::default(),
            listed: None,
            solution: None,
            story: None,
            plan: None,
            cameras: vec![CameraMode::Cinematic],
            follow: None,
            style: None,
            director: None,
            feeds: false,
            side_by_side: false,
            stereo: false,
            screens: None,
            format: VideoFormat::Mp4,
            frames: None,
            size: [1280, 720],
            fps: 24,
            subtitles: true,
            narration: None,
            libraries: Vec::new(),
            renderer: Backend::Auto,
        }
    }
}

impl VideoOptions {
    pub(crate) fn source(&self) -> Result<Source<'_>, Diagnostic> {
        if let Some((listed, number)) = self.listed.as_deref().zip(self.solution) {
            return Ok(Source::Listed(listed, number));
        }
        Source::of(self.solution, self.story.as_deref(), self.plan.as_deref())
    }

    pub(crate) fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    /// Those that are asked for, of a film with `count`.
    pub(super) fn frames_among(&self, count: usize) -> Result<Range<usize>, Diagnostic> {
        let frames = self.frames.as_ref().map_or(0..count, |frames| frames.start..frames.end.min(count));
        let beyond = format!("there is no frame {}: the film has those from 0 to {}", frames.start, count - 1);
        if frames.is_empty() { Err(Diagnostic::bad_option(beyond)) } else { Ok(frames) }
    }

    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let [width, height] = self.size;
        let size = |cause: String| Diagnostic::bad_option(format!("a video cannot be {width}x{height}: {cause}"));
        if width.min(height) < MIN_SIDE || width.max(height) > MAX_SIZE[0] || width.min(height) > MAX_SIZE[1] {
            return Err(size(format!("sizes run from {MIN_SIDE}x{MIN_SIDE} to {}x{}", MAX_SIZE[0], MAX_SIZE[1])));
        }
        if width % 2 + height % 2 > 0 && self.format == VideoFormat::Mp4 {
            return Err(size("H.264 needs even numbers".to_owned()).hint(format!(
                "try {}x{}",
                width & !1,
                height & !1
            )));
        }
        let max_fps = if self.format == VideoFormat::Gif { MAX_GIF_FPS } else { MAX_FPS };
        let cause = match &self.frames {
            _ if !(1..=max_fps).contains(&self.fps) => {
                format!("a video cannot have {} frames a second: give 1 to {max_fps}", self.fps)
            }
            _ if self.cameras.is_empty() => "a video needs a camera mode".to_owned(),
            Some(frames) if frames.is_empty() => {
                format!("there are no frames from {} up to {}", frames.start, frames.end)
            }
            _ if self.side_by_side && self.format == VideoFormat::Json => {
                "a report is of one camera, and cannot be side by side".to_owned()
            }
            _ => return Ok(()),
        };
        Err(Diagnostic::bad_option(cause))
    }
}

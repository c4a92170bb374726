//! What can be asked of a film.

use std::ops::Range;
use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::film::camera::CameraMode;
use crate::graphics::render::Backend;
use crate::level::film_settings::FilmStyle;
use crate::project::drawing::subject::Source;
use crate::project::{Limits, Question};

/// The encoder takes no larger picture than this, either way up.
const MAX_SIZE: [u32; 2] = [3840, 2160];
const MIN_SIDE: u32 = 32;
const MAX_FPS: u32 = 60;
/// Browsers slow a faster GIF down.
const MAX_GIF_FPS: u32 = 50;

/// The format that a film is written in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum VideoFormat {
    /// The film is H.264, with a chapter for each step.
    #[default]
    Mp4,
    /// The film is a folder with a picture for each frame.
    Png,
    /// The film is about ten seconds of highlights, unless `frames` says which to show.
    Gif,
    /// No picture is drawn. A report lists the shots, and each frame's camera and faults.
    Json,
}

/// The options of a film's narrator. By default everything is on, and the voice is the level's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Narration {
    /// The voice is a variant of espeak-ng such as `f3`, `piper:NAME`, or the path of a Piper voice or of its folder.
    pub voice: Option<String>,
    /// The accent is a language of espeak-ng, such as `en-us`.
    pub accent: Option<String>,
    /// Without speech, the narration is only subtitled, and there is no head.
    pub speech: bool,
    /// This shows the talking head.
    pub head: bool,
    /// This adds music that follows the mood.
    pub music: bool,
    /// This adds the sounds of footsteps, doors and deeds.
    pub effects: bool,
}

impl Default for Narration {
    fn default() -> Self {
        Self { voice: None, accent: None, speech: true, head: true, music: true, effects: true }
    }
}

/// The options of [`Project::video`](crate::project::Project::video).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VideoOptions {
    /// The level is played on these terms.
    pub question: Question,
    /// The searches give up at these limits.
    pub limits: Limits,
    /// `solution` is a number in this list, if one is at hand, as a new search could number unproved solutions
    /// otherwise.
    pub(crate) listed: Option<std::sync::Arc<crate::project::Solutions>>,
    /// The solution with this number, from 1, is filmed. By default it is the first, or for PDDL the plan that a
    /// storyboard has.
    pub solution: Option<usize>,
    /// This saved story is filmed in place of a solution.
    pub story: Option<PathBuf>,
    /// The plan in this file is filmed in place of a solution, as in [`BoardOptions`](crate::project::BoardOptions).
    pub plan: Option<PathBuf>,
    /// One video is made for each of these modes. By default there is only the cinematic one.
    pub cameras: Vec<CameraMode>,
    /// Every mode but the cinematic one stays with this character. By default it stays with whichever hero acts.
    pub follow: Option<String>,
    /// This style overrides that of the level and of the director's file.
    pub style: Option<FilmStyle>,
    /// The cinematic mode follows this director's file. By default it is `NAME.director.yaml` beside the level
    /// `NAME.yaml`, if there is one.
    pub director: Option<PathBuf>,
    /// This also films what each camera of the cinematic mode sees.
    pub feeds: bool,
    /// This joins all that would be videos of their own into one.
    pub side_by_side: bool,
    /// This films a left and a right eye.
    pub stereo: bool,
    /// This file describes the screens of a CAVE, each of which gets a video.
    pub screens: Option<PathBuf>,
    /// The format is MP4 by default.
    pub format: VideoFormat,
    /// Only these frames, counted from 0, are drawn. The range may reach past the end.
    pub frames: Option<Range<usize>>,
    /// The width and height are 1280 × 720 by default. For MP4, both must be even.
    pub size: [u32; 2],
    /// There are this many frames a second, and 24 by default.
    pub fps: u32,
    /// This draws the captions over the picture, as by default. `subtitles.vtt` is written either way.
    pub subtitles: bool,
    /// This adds a narrator, whom the events wait for, and sound.
    pub narration: Option<Narration>,
    /// These are as in [`BoardOptions`](crate::project::BoardOptions), and may hold `camera-trees` and `phrasing` too.
    pub libraries: Vec<PathBuf>,
    /// This renderer draws the pictures.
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

    /// Returns the frames that are asked for, of a film that has `count`.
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

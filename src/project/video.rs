//! Films a solution.

use std::path::{Path, PathBuf};

use super::{Limits, Observer, Project, Question, Selection, Solutions};
use crate::camera::{CameraMode, Performance};
use crate::diagnostic::{Diagnostic, Error};
use crate::output::Folder;
use crate::story::Story;
use crate::video::{Film, web_vtt};

const SUBTITLES: &str = "subtitles.vtt";
/// What the encoder takes, either way up.
const LARGEST: [u32; 2] = [3840, 2160];
const SMALLEST: u32 = 32;
const FASTEST: u32 = 60;

/// What to ask of [`Project::video`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VideoOptions {
    /// The terms on which the level is played.
    pub question: Question,
    /// When to give up searching.
    pub limits: Limits,
    /// The number of the solution, from 1, which is the default.
    pub solution: usize,
    /// One video is made for each. By default, only the cinematic one.
    pub cameras: Vec<CameraMode>,
    /// Width and height, both even: 1280 × 720 by default.
    pub size: [u32; 2],
    /// Frames a second: 24 by default.
    pub fps: u32,
    /// Draws the captions over the picture, as by default. `subtitles.vtt` is written either way.
    pub subtitles: bool,
    /// As in [`BoardOptions`](super::BoardOptions).
    pub libraries: Vec<PathBuf>,
    /// What draws the pictures.
    pub renderer: crate::render::Backend,
}

impl Default for VideoOptions {
    fn default() -> Self {
        let (question, limits, libraries) = Default::default();
        Self {
            question,
            limits,
            solution: 1,
            cameras: vec![CameraMode::Cinematic],
            size: [1280, 720],
            fps: 24,
            subtitles: true,
            libraries,
 renderer: Default::default(),
        }
    }
}

/// What [`Project::video`] made. It writes nothing if the solution was not found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Videos {
    /// The list that the solution was chosen from.
    pub listed: Solutions,
    /// How many frames each video has.
    pub frames: usize,
    /// The videos, and then the subtitles.
    pub files: Vec<PathBuf>,
    /// Stand-ins and missing letters.
    pub warnings: Vec<Diagnostic>,
}

impl VideoOptions {
    fn check(&self) -> Result<(), Diagnostic> {
        let [width, height] = self.size;
        let size = |cause: String| Diagnostic::error(format!("a video cannot be {width}x{height}: {cause}"));
        if width.min(height) < SMALLEST || width.max(height) > LARGEST[0] || width.min(height) > LARGEST[1] {
            return Err(size(format!("sizes run from {SMALLEST}x{SMALLEST} to {}x{}", LARGEST[0], LARGEST[1])));
        }
        if width % 2 + height % 2 > 0 {
            return Err(size("H.264 needs even numbers".to_owned()).hint(format!(
                "try {}x{}",
                width & !1,
                height & !1
            )));
        }
        let rate =
            || Diagnostic::error(format!("a video cannot have {} frames a second: give 1 to {FASTEST}", self.fps));
        (1..=FASTEST).contains(&self.fps).then_some(()).ok_or_else(rate)
    }
}

impl Project {
    /// Solves the level, and writes `<mode>.mp4` into `folder` for each camera. All show one performance.
    pub fn video(
        &self,
        folder: impl AsRef<Path>,
        options: &VideoOptions,
        observer: &mut dyn Observer,
    ) -> Result<Videos, Error> {
        options.check()?;
        let (studio, mut warnings) = (self.studio(&options.libraries)?, Vec::new());
        let played = self.pose(&options.question)?.played;
        let stage = self.stage(&played, &studio, &mut warnings)?;
        let (listed, chosen) =
            self.select(Selection::Solution(options.solution), (&options.question, &options.limits), observer)?;
        let Some(&index) = chosen.first() else { return Ok(Videos { listed, frames: 0, files: Vec::new(), warnings }) };
        let story = Story::replay(&played, &listed.solutions[index].plan.steps)?;
        let performance =
            Performance::direct(&stage, &studio.idioms, &story, options.size[0] as f32 / options.size[1] as f32);
        let film = Film {
            performance: &performance,
            renderer: &*options.renderer.open()?,
            size: options.size.map(|pixels| pixels as usize),
            frames_a_second: options.fps,
            with_subtitles: options.subtitles,
        };
        let output = Folder::open(folder.as_ref(), "video")?;
        let name = |mode: &CameraMode| format!("{}.mp4", mode.name());
        options.cameras.iter().map(name).chain([SUBTITLES.to_owned()]).try_for_each(|name| output.claim(&name))?;
        let (mut files, mut done) = (Vec::new(), 0);
        for mode in &options.cameras {
            let mut on_frames = |more: usize| {
                done += more;
                observer.drawing(done, film.frames() * options.cameras.len());
            };
            files.push(output.write_with(&name(mode), |file| film.write(*mode, file, &mut on_frames))?);
        }
        files.push(output.write(SUBTITLES, web_vtt(&performance).as_bytes())?);
        warnings.extend(studio.workshop.typesetter.missing_glyph_warning());
        Ok(Videos { listed, frames: film.frames(), files, warnings })
    }
}

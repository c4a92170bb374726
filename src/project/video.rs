//! Films a solution or a story.

use std::path::{Path, PathBuf};

use super::{Observer, Project, Selection, Solutions, VideoFormat, VideoOptions};
use crate::camera::{CameraMode, Coverage, Notes, Performance, Reel};
use crate::diagnostic::{Diagnostic, Error};
use crate::output::Folder;
use crate::rules::Rules;
use crate::story::Story;
use crate::video::{Captions, Film, Pane, Screens, explanation, frame_count};

const SUBTITLES: &str = "subtitles.vtt";

/// What [`Project::video`] made. It writes nothing if the solution was not found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Videos {
    /// The list that the solution was chosen from. For a story, it is empty.
    pub listed: Solutions,
    /// How many frames the whole film has, in every mode.
    pub frames: usize,
    /// The videos or their folders, and then the subtitles.
    pub files: Vec<PathBuf>,
    /// Why each shot of the cinematic mode was chosen, if that was filmed.
    pub explanation: String,
    /// Stand-ins, missing letters, and notes of the director's that fit nothing.
    pub warnings: Vec<Diagnostic>,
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
        let saved = options.story.as_ref().map(|path| self.open_story(path, &options.question)).transpose()?;
        let played = saved
            .as_ref()
            .map_or_else(|| self.pose(&options.question).map(|posed| posed.played), |saved| Ok(saved.rules.clone()))?;
        let follow = self.followed(options.follow.as_deref())?.or(saved.as_ref().and_then(|saved| saved.viewer));
        let stage = saved.as_ref().map_or(self, |saved| &saved.project).stage(&played, &studio, &mut warnings)?;
        let load = |path: &Path| {
            Notes::load(path, &self.level.rules, self.level.filming.cinematic, &studio.idioms, &studio.trees)
        };
        let mut notes = options.director.as_deref().map(load).transpose()?.unwrap_or_default();
        notes.settings.style = options.style.or(notes.settings.style);
        let windows = Screens::load(options.screens.as_deref(), options.stereo)?
            .windows(options.size.map(|pixels| pixels as usize));
        if options.side_by_side && windows.iter().any(|(_, window)| window.size != windows[0].1.size) {
            return Err(Diagnostic::error("screens of different shapes cannot be shown side by side").into());
        }
        let renderer = options.renderer.open()?;
        let (listed, story) = match &saved {
            Some(saved) => (Solutions::default(), Some(saved.storyline.story.clone())),
            None => self.solution_to_film(&played, options, observer)?,
        };
        let Some(story) = story else {
            return Ok(Videos { listed, frames: 0, files: Vec::new(), explanation: String::new(), warnings });
        };
        let performance =
            Performance::direct(&stage, &studio.idioms, &story, options.size[0] as f32 / options.size[1] as f32);
        let play = performance.play();
        let count = frame_count(&play, options.fps);
        let frames = options.frames.as_ref().map_or(0..count, |frames| frames.start..frames.end.min(count));
        if frames.is_empty() {
            return Err(Diagnostic::error(format!(
                "there is no frame {}: the film has those from 0 to {}",
                frames.start,
                count - 1
            ))
            .into());
        }
        let (mut reels, mut explained): (Vec<(String, Reel)>, _) = (Vec::new(), String::new());
        for (nth, &mode) in options.cameras.iter().enumerate() {
            if options.cameras[..nth].contains(&mode) {
                continue;
            }
            if mode != CameraMode::Cinematic {
                let nobody =
                    || Diagnostic::error(format!("the {} camera has nobody to follow in this story", mode.name()));
                let reel = Reel::rigged(&play, mode, follow, performance.aspect)
                    .ok_or_else(|| nobody().hint("name a character who is in a room with --follow"))?;
                reels.push((mode.name().to_owned(), reel));
                continue;
            }
            let Coverage { master, feeds, warnings: more } =
                performance.cover(&play, &story, &studio.idioms, &studio.trees, &notes)?;
            warnings.extend(more);
            explained = explanation(&play, &master);
            reels.push((mode.name().to_owned(), master));
            reels.extend(
                (1..).zip(feeds).filter(|_| options.feeds).map(|(number, feed)| (format!("camera-{number}"), feed)),
            );
        }
        let pairs = reels.iter().flat_map(|reel| windows.iter().map(move |window| (reel, window)));
        let panes = Vec::from_iter(pairs.map(|((name, reel), (ending, window))| Pane {
            name: format!("{name}{ending}"),
            reel,
            window: *window,
        }));
        let (captions, burns_captions) = (Captions::new(&play), options.subtitles && options.screens.is_none());
        let film = |panes| Film {
            play: &play,
            renderer: &*renderer,
            panes,
            frames_a_second: options.fps,
            frames: frames.clone(),
            captions: &captions,
            burns_captions,
        };
        let films = Vec::from_iter(panes.chunks(if options.side_by_side { panes.len() } else { 1 }).map(film));
        let output = Folder::open(folder.as_ref(), "video")?;
        output.claim(SUBTITLES)?;
        let mut files = write(&films, folder.as_ref(), &output, options, observer)?;
        // The parts of one film may be made at once in one folder, so only the first writes these.
        if frames.start == 0 {
            files.push(output.write(SUBTITLES, captions.web_vtt().as_bytes())?);
        }
        warnings.extend(studio.workshop.typesetter.missing_glyph_warning());
        Ok(Videos { listed, frames: count, files, explanation: explained, warnings })
    }

    fn solution_to_film(
        &self,
        played: &Rules,
        options: &VideoOptions,
        observer: &mut dyn Observer,
    ) -> Result<(Solutions, Option<Story>), Error> {
        let (listed, chosen) =
            self.select(Selection::Solution(options.solution), (&options.question, &options.limits), observer)?;
        let story =
            chosen.first().map(|&index| Story::replay(played, &listed.solutions[index].plan.steps)).transpose()?;
        Ok((listed, story))
    }
}

/// `path` is that of `output`.
fn write(
    films: &[Film],
    path: &Path,
    output: &Folder,
    options: &VideoOptions,
    observer: &mut dyn Observer,
) -> Result<Vec<PathBuf>, Error> {
    let stem = |film: &Film| if options.side_by_side { "side-by-side".to_owned() } else { film.panes[0].name.clone() };
    let name = |film: &Film, frame: usize| {
        let part = options
            .frames
            .as_ref()
            .map(|_| format!(".{:06}-{:06}", film.frames.start, film.frames.end))
            .unwrap_or_default();
        match options.format {
            VideoFormat::Png => format!("{}/{frame:06}.png", stem(film)),
            VideoFormat::Mp4 => format!("{}{part}.mp4", stem(film)),
            VideoFormat::Gif => format!("{}{part}.gif", stem(film)),
            VideoFormat::Json => format!("{}{part}.json", stem(film)),
        }
    };
    films.iter().try_for_each(|film| output.claim(&name(film, film.frames.start)))?;
    let is_short = options.format == VideoFormat::Gif && options.frames.is_none();
    let parts = if is_short { films[0].highlights() } else { vec![films[0].frames.clone()] };
    let (total, mut done) = (films.len() * parts.iter().map(ExactSizeIterator::len).sum::<usize>(), 0);
    let mut on_frames = |more: usize| {
        done += more;
        observer.drawing(done, total);
    };
    let write_one = |film: &Film| match options.format {
        VideoFormat::Mp4 => output.write_with(&name(film, 0), |file| film.write_mp4(file, &mut on_frames)),
        VideoFormat::Gif => output.write_with(&name(film, 0), |file| film.write_gif(file, &parts, &mut on_frames)),
        VideoFormat::Json => output.write(&name(film, 0), film.report(&mut on_frames)?.to_string().as_bytes()),
        VideoFormat::Png => {
            film.write_pngs(output, |frame| name(film, frame), &mut on_frames)?;
            // Frames left from a longer film would play on after the end of this one.
            if options.frames.is_none() {
                output.clear_old_in(&stem(film));
            }
            Ok(path.join(stem(film)))
        }
    };
    films.iter().map(write_one).collect()
}

//! Films a solution or a story.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::crew::Crew;
use super::soundtrack::{narrated, score};
use super::{Observer, Project, Solutions, VideoFormat, VideoOptions};
use crate::camera::Performance;
use crate::diagnostic::{Diagnostic, Error};
use crate::narrator::TalkingHead;
use crate::output::Folder;
use crate::video::{Captions, Film, Pane, Screens, frame_count};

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
        let (follow, notes) = (self.followed(options.follow.as_deref())?, self.director_notes(options, &studio)?);
        let windows = Screens::load(options.screens.as_deref(), options.stereo)?
            .windows(options.size.map(|pixels| pixels as usize));
        if options.side_by_side && windows.iter().any(|(_, window)| window.size != windows[0].1.size) {
            return Err(Diagnostic::error("screens of different shapes cannot be shown side by side").into());
        }
        let (renderer, speaker) = (options.renderer.open()?, self.speaker(options, &mut warnings)?);
        let which = (options.story.as_deref(), options.solution);
        let (listed, subject) = self.subject(which, (&options.question, &options.limits), observer)?;
        let Some(subject) = subject else {
            return Ok(Videos { listed, frames: 0, files: Vec::new(), explanation: String::new(), warnings });
        };
        let stage = subject.project(self).stage(&subject.rules, &studio, &mut warnings)?;
        let performance = Performance::direct(&stage, &studio.idioms, &subject.story, options.aspect());
        let (play, voice_over) = match options.narration {
            Some(_) => {
                narrated(&performance, &subject, &studio, speaker.as_ref()).map(|(play, over)| (play, Some(over)))?
            }
            None => (performance.play(), None),
        };
        let count = frame_count(&play, options.fps);
        let frames = options.frames_among(count)?;
        let crew =
            Crew { performance: &performance, play: &play, story: &subject.story, studio: &studio, notes: &notes };
        let (reels, explanation) = crew.reels(options, follow.or(subject.viewer), &mut warnings)?;
        let pairs = reels.iter().flat_map(|reel| windows.iter().map(move |window| (reel, window)));
        let panes = Vec::from_iter(pairs.map(|((name, reel), (ending, window))| Pane {
            name: format!("{name}{ending}"),
            reel,
            window: *window,
        }));
        let narration = options.narration.as_ref().zip(voice_over.as_ref());
        let seen = narration.filter(|(narration, _)| narration.head && speaker.is_some() && options.screens.is_none());
        let head = seen.map(|(_, voice_over)| TalkingHead::new(&stage, voice_over, &mut warnings)).transpose()?;
        let score = narration.and_then(|(narration, voice_over)| score(&play, voice_over, narration));
        let span = frames.start as f64 / f64::from(options.fps)..frames.end as f64 / f64::from(options.fps);
        let in_mp4 = score.as_ref().filter(|_| options.format == VideoFormat::Mp4);
        let sound = in_mp4.map(|score| score.encode(span.clone())).transpose()?;
        let (chapters, told) =
            (Captions::new(&play), voice_over.as_ref().map(|over| Captions::of_narration(&play, over)));
        let captions = told.as_ref().unwrap_or(&chapters);
        let film = |panes| Film {
            play: &play,
            renderer: &*renderer,
            panes,
            frames_a_second: options.fps,
            frames: frames.clone(),
            captions,
            burns_captions: options.subtitles && options.screens.is_none(),
            chapters: &chapters,
            voice_over: voice_over.as_ref(),
            head: head.as_ref(),
            sound: sound.as_ref(),
        };
        let films = Vec::from_iter(panes.chunks(if options.side_by_side { panes.len() } else { 1 }).map(film));
        let open = if options.frames.is_some() { Folder::open_shared } else { Folder::open };
        let output = open(folder.as_ref(), "video")?;
        output.claim(SUBTITLES)?;
        let mut files = write(&films, folder.as_ref(), &output, options, observer)?;
        if let Some(score) = score.filter(|_| options.format == VideoFormat::Png) {
            files.push(
                output.write_with(&format!("sound{}.wav", part(options, &frames)), |file| score.wav(span, file))?,
            );
        }
        // The parts of one film may be made at once in one folder, so only the first writes these.
        if frames.start == 0 {
            files.push(output.write(SUBTITLES, captions.web_vtt().as_bytes())?);
        }
        warnings.extend(studio.workshop.typesetter.missing_glyph_warning());
        Ok(Videos { listed, frames: count, files, explanation, warnings })
    }
}

/// What tells the files of some frames from those of others.
fn part(options: &VideoOptions, frames: &Range<usize>) -> String {
    options.frames.as_ref().map(|_| format!(".{:06}-{:06}", frames.start, frames.end)).unwrap_or_default()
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
        let part = part(options, &film.frames);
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

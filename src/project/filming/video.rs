//! Films a solution or a story.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::production::Production;
use super::soundtrack::score;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output::Folder;
use crate::film::narrator::TalkingHead;
use crate::film::video::{Captions, Film, Pane, Screens, Window};
use crate::graphics::render::Renderer;
use crate::project::{GivenPlan, Observer, Project, Solutions, VideoFormat, VideoOptions};

const SUBTITLES: &str = "subtitles.vtt";

/// The result of [`Project::video`] or [`Project::export_film`], which write nothing if the solution was not found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Videos {
    /// The solution was chosen from this list. For a story or a given plan, it is empty.
    pub listed: Solutions,
    /// This describes the plan, if one was given.
    pub plan: Option<GivenPlan>,
    /// The whole film has this many frames, in every mode.
    pub frames: usize,
    /// These are the videos or their folders, followed by the subtitles. For an export, they are the exported files.
    pub files: Vec<PathBuf>,
    /// This says why each shot of the cinematic mode was chosen, if that mode was filmed.
    pub explanation: String,
    /// These warn of stand-ins, missing letters, and notes of the director's that fit nothing.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Solves the level, and writes `<mode>.mp4` into `folder` for each camera. All show one performance.
    /// A plan or a story gets a folder inside that one, as in [`Project::board`].
    pub fn video(
        &self,
        folder: impl AsRef<Path>,
        options: &VideoOptions,
        observer: &mut dyn Observer,
    ) -> Result<Videos, Error> {
        options.check()?;
        let windows = Screens::load(options.screens.as_deref(), options.stereo)?
            .windows(options.size.map(|pixels| pixels as usize));
        if options.side_by_side && windows.iter().any(|(_, window)| window.size != windows[0].1.size) {
            return Err(Diagnostic::bad_option("screens of different shapes cannot be shown side by side").into());
        }
        let (renderer, folder) = (options.renderer.open()?, self.folder_for(options.source()?, folder.as_ref()));
        self.produce(options, observer, |production, observer, warnings| {
            shoot(production, (&*renderer, &windows), &folder, options, observer, warnings)
        })
    }
}

/// Each of the `windows` comes with what it adds to a file's name.
fn shoot(
    production: &Production,
    (renderer, windows): (&dyn Renderer, &[(String, Window)]),
    folder: &Path,
    options: &VideoOptions,
    observer: &mut dyn Observer,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Vec<PathBuf>, Error> {
    let Production { play, reels, voice_over, is_spoken, ref frames } = *production;
    let pairs = reels.iter().flat_map(|reel| windows.iter().map(move |window| (reel, window)));
    let panes = Vec::from_iter(pairs.map(|((name, reel), (ending, window))| Pane {
        name: format!("{name}{ending}"),
        reel,
        window: *window,
    }));
    let narration = options.narration.as_ref().zip(voice_over);
    let seen = narration.filter(|(narration, _)| narration.head && is_spoken && options.screens.is_none());
    let head = seen.map(|(_, voice_over)| TalkingHead::new(play.stage, voice_over, warnings)).transpose()?;
    let score = narration.and_then(|(narration, voice_over)| score(play, voice_over, narration));
    let span = frames.start as f64 / f64::from(options.fps)..frames.end as f64 / f64::from(options.fps);
    let in_mp4 = score.as_ref().filter(|_| options.format == VideoFormat::Mp4);
    let sound = in_mp4.map(|score| score.encode(span.clone())).transpose()?;
    let (chapters, told) = (Captions::new(play), voice_over.map(|over| Captions::of_narration(play, over)));
    let captions = told.as_ref().unwrap_or(&chapters);
    let film = |panes| Film {
        play,
        renderer,
        panes,
        frames_a_second: options.fps,
        frames: frames.clone(),
        captions,
        burns_captions: options.subtitles && options.screens.is_none(),
        chapters: &chapters,
        voice_over,
        head: head.as_ref(),
        sound: sound.as_ref(),
    };
    let films = Vec::from_iter(panes.chunks(if options.side_by_side { panes.len() } else { 1 }).map(film));
    let open = if options.frames.is_some() { Folder::open_shared } else { Folder::open };
    let output = open(folder, "video")?;
    output.claim(SUBTITLES)?;
    output.together(|| {
        let mut files = write(&films, folder, &output, options, observer)?;
        if let Some(score) = score.filter(|_| options.format == VideoFormat::Png) {
            files
                .push(output.write_with(&format!("sound{}.wav", part(options, frames)), |file| score.wav(span, file))?);
        }
        // The parts of one film may be made at once in one folder, so only the first writes these.
        if frames.start == 0 {
            files.push(output.write(SUBTITLES, captions.web_vtt().as_bytes())?);
        }
        Ok(files)
    })
}

/// Returns the part of a name that tells the files of some frames from those of others.
fn part(options: &VideoOptions, frames: &Range<usize>) -> String {
    options.frames.as_ref().map(|_| format!(".{:06}-{:06}", frames.start, frames.end)).unwrap_or_default()
}

/// Writes each film into `output`, which is the folder at `path`.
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

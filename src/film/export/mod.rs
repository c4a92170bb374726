//! Writes a film for other tools, on the frames of its video. Knows nothing of search or pixels.

mod commands;
mod cue_sheet;
mod curve;
mod glb;
mod otio;
mod shot_list;

use std::ops::Range;
use std::path::PathBuf;

use rayon::prelude::*;

use crate::base::diagnostic::Error;
use crate::base::output::Folder;
use crate::film::camera::{Clip, Exposure, Reel};
use crate::film::narrator::VoiceOver;
use crate::film::stage::Play;
use crate::film::video::Captions;
use crate::graphics::scene::Lens;

/// So many frames are worked out at once.
const BATCH: usize = 96;

/// An export is a format that `Project::export_film` writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilmExport {
    /// `film.glb` holds the set, the cast and all the cameras, animated.
    Gltf,
    /// `<mode>.otio` is an OpenTimelineIO cut of `<mode>.mp4`.
    Otio,
    /// `<mode>.shots.csv` has a row for each shot.
    Shots,
    /// `<mode>.commands.json` and `<mode>.commands.txt` hold timed commands for a game engine.
    Commands,
}

/// A feature is a whole film, under each camera that is asked for.
pub(crate) struct Feature<'f, 'a> {
    pub play: &'f Play<'f, 'a>,
    /// Each reel is named as its video is.
    pub reels: &'f [(String, Reel)],
    pub voice_over: Option<&'f VoiceOver>,
    pub has_sound: bool,
    pub frames_a_second: u32,
    pub frames: usize,
    pub aspect: f32,
}

/// A shot is a clip that at least one frame shows.
struct Shot<'r> {
    /// Shots are numbered from 1.
    number: usize,
    frames: Range<usize>,
    clip: &'r Clip,
}

/// Counts the frames that have been worked out.
struct Progress<'p> {
    done: usize,
    total: usize,
    report: &'p mut dyn FnMut(usize, usize),
}

impl Feature<'_, '_> {
    /// `report` is told how many frames are done, and of how many.
    pub fn write(
        &self,
        what: FilmExport,
        folder: &Folder,
        report: &mut dyn FnMut(usize, usize),
    ) -> Result<Vec<PathBuf>, Error> {
        let named = |endings: &[&str]| {
            let of_reels =
                self.reels.iter().flat_map(|(name, _)| endings.iter().map(move |end| format!("{name}.{end}")));
            Vec::from_iter(of_reels)
        };
        let names = match what {
            FilmExport::Gltf => vec!["film.glb".to_owned()],
            FilmExport::Otio => named(&["otio"]),
            FilmExport::Shots => named(&["shots.csv"]),
            FilmExport::Commands => named(&["commands.json", "commands.txt"]),
        };
        names.iter().try_for_each(|name| folder.claim(name))?;
        let (passes, reels) = (self.reels.len() + usize::from(what == FilmExport::Gltf), self.reels.iter());
        let progress = &mut Progress { done: 0, total: passes * self.frames, report };
        let contents = match what {
            FilmExport::Gltf => vec![self.glb(progress)?],
            FilmExport::Otio => {
                reels.map(|(name, reel)| format!("{:#}\n", self.otio(name, reel)).into_bytes()).collect()
            }
            FilmExport::Shots => reels.map(|(_, reel)| self.shot_list(reel)).collect(),
            FilmExport::Commands => {
                let lists = reels.map(|(name, reel)| self.commands(name, reel, progress));
                lists
                    .flat_map(|list| [cue_sheet::json(&list), cue_sheet::text(&list)].map(String::into_bytes))
                    .collect()
            }
        };
        folder.together(|| names.iter().zip(contents).map(|(name, bytes)| folder.write(name, &bytes)).collect())
    }

    fn time_of(&self, frame: usize) -> f32 {
        frame as f32 / self.frames_a_second as f32
    }

    /// Returns the first frame that shows `time` or later, or the number of frames if none does.
    fn frame_from(&self, time: f32) -> usize {
        let near = ((time * self.frames_a_second as f32) as usize).saturating_sub(1);
        (near..self.frames).find(|&frame| self.time_of(frame) >= time).unwrap_or(self.frames)
    }

    /// Returns the frames that show some of `times`, of which there is one at least.
    fn frames_of(&self, times: &Range<f32>) -> Range<usize> {
        let first = self.frame_from(times.start).min(self.frames - 1);
        first..self.frame_from(times.end).max(first + 1)
    }

    /// Returns the shots of a reel, which together have every frame once.
    fn shots<'r>(&self, reel: &'r Reel) -> Vec<Shot<'r>> {
        let starts = Vec::from_iter(reel.clips.iter().skip(1).map(|clip| self.frame_from(clip.from)));
        let bounds = [&[0][..], &starts, &[self.frames]].concat();
        let clips = bounds.array_windows().zip(&reel.clips).filter(|([from, to], _)| from < to);
        (1..).zip(clips).map(|(number, (&[from, to], clip))| Shot { number, frames: from..to, clip }).collect()
    }

    fn expose(&self, reel: &Reel, frame: usize) -> Exposure {
        reel.expose(self.play, self.time_of(frame), self.aspect, |view| view.lens)
    }

    /// Works each frame out on any thread, and gives them to `take` in order.
    fn each_frame<T: Send>(
        &self,
        progress: &mut Progress,
        work: impl Fn(usize) -> T + Sync,
        mut take: impl FnMut(usize, T),
    ) {
        for first in (0..self.frames).step_by(BATCH) {
            let frames = first..(first + BATCH).min(self.frames);
            let made: Vec<T> = frames.clone().into_par_iter().map(&work).collect();
            progress.done += made.len();
            frames.zip(made).for_each(|(frame, one)| take(frame, one));
            (progress.report)(progress.done, progress.total);
        }
    }

    /// Returns the lens of each frame.
    fn lenses(&self, reel: &Reel, progress: &mut Progress) -> Vec<Lens> {
        let mut lenses = Vec::new();
        self.each_frame(progress, |frame| self.expose(reel, frame).shot.view.lens, |_, lens| lenses.push(lens));
        lenses
    }

    /// Returns the captions as the video's subtitles have them.
    fn captions(&self) -> Captions {
        self.voice_over.map_or_else(|| Captions::new(self.play), |over| Captions::of_narration(self.play, over))
    }

    fn title(&self) -> &str {
        &self.play.stage.setting.title
    }

    fn subjects(&self, shot: &Shot) -> Vec<String> {
        shot.clip.subjects.iter().map(|&participant| self.play.stage.name(participant)).collect()
    }

    fn steps(&self, beat: usize) -> Vec<String> {
        self.play.beats[beat].cue.steps.iter().map(|step| step.text(self.play.stage.rules)).collect()
    }
}

/// Rounds to a millimetre, or a millisecond.
fn rounded(value: f32) -> f64 {
    crate::base::geometry::rounded(value, 3)
}

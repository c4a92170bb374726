//! Directs a film, and plans a reel for each camera mode that is asked for.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::EntityId;
use crate::base::text_file;
use crate::film::camera::{CameraMode, Coverage, DirectorNotes, Performance, Planning, Reel};
use crate::film::stage::{Play, Stage};
use crate::film::video::explanation;
use crate::level::story::Story;
use crate::project::drawing::assets::Assets;
use crate::project::progress::Counter;
use crate::project::{Observer, Phase, Project, VideoFormat, VideoOptions};

pub(crate) struct CameraPlanner<'c, 'a> {
    pub performance: &'c Performance<'c, 'a>,
    pub play: &'c Play<'c, 'a>,
    pub story: &'c Story,
    pub assets: &'c Assets,
    pub notes: &'c DirectorNotes,
}

impl Project {
    pub(crate) fn director_notes(&self, options: &VideoOptions, assets: &Assets) -> Result<DirectorNotes, Error> {
        let own = || Some(director_beside(&self.folder.as_ref()?.join(Path::new(&self.name).file_name()?)));
        let path = options.director.clone().or_else(|| own().filter(|path| path.exists()));
        let film = film_name(options.story.as_deref().or(options.plan.as_deref()), options.solution.unwrap_or(1));
        let read = |path: PathBuf| {
            self.read_notes((&path.display().to_string(), &text_file::read_file(&path)?), &film, assets)
        };
        let mut notes = path.map(read).transpose()?.unwrap_or_default();
        notes.settings.style = options.style.or(notes.settings.style);
        Ok(notes)
    }

    pub(crate) fn read_notes(&self, file: (&str, &[u8]), film: &str, assets: &Assets) -> Result<DirectorNotes, Error> {
        DirectorNotes::read(
            file,
            film,
            (&self.level.rules, self.level.film_settings.cinematic),
            &assets.idioms,
            &assets.trees,
        )
    }
}

/// Returns the path of the director's file that counts unless another is given.
pub(crate) fn director_beside(level: &Path) -> PathBuf {
    level.with_extension("director.yaml")
}

/// Returns the name by which a director's cut knows a film: that of the `file` of a saved story or a plan, or else that
/// of a solution.
pub(crate) fn film_name(file: Option<&Path>, solution: usize) -> String {
    file.and_then(Path::file_stem)
        .map_or_else(|| format!("solution-{solution}"), |stem| stem.to_string_lossy().into_owned())
}

/// Acts `story` out, and chooses its shots.
pub(crate) fn perform<'s, 'a>(
    stage: &'s Stage<'a>,
    assets: &Assets,
    story: &Story,
    aspect: f32,
    observer: &mut dyn Observer,
) -> Performance<'s, 'a> {
    let beats = Counter::new(observer);
    let on_beat = |total| beats.add(1, |observer, done| observer.preparing(Phase::Shots, done, total));
    Performance::direct(stage, &assets.idioms, story, aspect, &on_beat)
}

impl CameraPlanner<'_, '_> {
    /// Returns each reel with its name, and a text that says why each shot of the cinematic one was chosen. The reels
    /// are planned only as far as the frames that are asked for.
    pub fn reels(
        &self,
        options: &VideoOptions,
        follow: Option<EntityId>,
        warnings: &mut Vec<Diagnostic>,
        observer: &mut dyn Observer,
    ) -> Result<(Vec<(String, Reel)>, String), Error> {
        let (mut reels, mut explained) = (Vec::new(), String::new());
        // A report lists the shots of the whole film.
        let last = options.frames.as_ref().filter(|_| options.format != VideoFormat::Json).map(|frames| frames.end);
        let until = last.map_or(f32::INFINITY, |frame| frame as f32 / options.fps as f32);
        let (seconds, observer) = (self.play.seconds.min(until) as usize, RefCell::new(observer));
        let on_time = |time: f32| observer.borrow_mut().preparing(Phase::Cameras, seconds.min(time as usize), seconds);
        let planning = Planning { until, on_time: &on_time };
        for (nth, &mode) in options.cameras.iter().enumerate() {
            if options.cameras[..nth].contains(&mode) {
                continue;
            }
            if mode != CameraMode::Cinematic {
                let nobody =
                    || Diagnostic::bad_option(format!("the {} camera has nobody to follow in this story", mode.name()));
                let reel = Reel::rigged_by(planning, self.play, mode, follow, self.performance.aspect)
                    .ok_or_else(|| nobody().hint("name a character who is in a room with --follow"))?;
                reels.push((mode.name().to_owned(), reel));
                continue;
            }
            let Coverage { master, feeds, warnings: more, .. } = self.performance.cover_by(
                planning,
                self.play,
                self.story,
                &self.assets.idioms,
                &self.assets.trees,
                self.notes,
            )?;
            warnings.extend(more);
            explained = explanation(self.play, &master);
            reels.push((mode.name().to_owned(), master));
            reels.extend(
                (1..).zip(feeds).filter(|_| options.feeds).map(|(number, feed)| (format!("camera-{number}"), feed)),
            );
        }
        Ok((reels, explained))
    }
}

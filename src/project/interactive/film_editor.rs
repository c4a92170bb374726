//! One film with all of its cameras, planned once, of which any frame can be seen.

use std::path::PathBuf;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::renderer::Whereabouts;
use super::storyboard::line_of;
use super::{ASPECT, JpegRenderer, OpenLevel, Playthrough, refusal, rounded};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::EntityId;
use crate::base::text_file;
use crate::film::camera::{CameraMode, Coverage, Exposure, Performance, Reel};
use crate::film::stage::Play;
use crate::graphics::scene::Lens;
use crate::level::story::Story;
use crate::project::director_beside;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Viewpoint {
    Mode(CameraMode),
    /// This is one of the cinematic mode's cameras, counted from 1.
    Camera(usize),
    Free(FreeLens),
}

/// A camera that the user has placed, in the coordinates of the set.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct FreeLens {
    from: [f32; 3],
    to: [f32; 3],
    lens: f32,
}

impl FreeLens {
    pub(super) fn lens(&self) -> Lens {
        let [from, to] = [self.from, self.to].map(|point| Vec3::from(point).clamp_length_max(9000.0));
        Lens::new(from, if from.distance(to) < 0.05 { from + Vec3::Y } else { to }, self.lens.clamp(10.0, 300.0))
    }
}

pub(crate) struct FilmEditor<'f, 'a> {
    pub(super) level: &'f OpenLevel,
    /// A cut in the director's file knows the film by this name.
    pub(super) name: &'f str,
    pub(super) story: &'f Story,
    pub(super) play: &'f Play<'f, 'a>,
    pub(super) coverage: Coverage,
    pub(super) director_file: PathBuf,
    /// The director's file had this text when the film was planned.
    pub(super) notes: String,
    viewer: Option<EntityId>,
    /// The reel of each other mode is planned when it is first asked for.
    rigged: Vec<(CameraMode, Reel)>,
}

/// All times are in seconds from the start of the film.
#[derive(Serialize)]
pub(crate) struct Timeline {
    seconds: f32,
    style: &'static str,
    events: Vec<Event>,
    master: Vec<Clip>,
    cameras: Vec<Vec<Clip>>,
    cuts: Vec<Cut>,
}

#[derive(Serialize)]
struct Event {
    from: f32,
    to: f32,
    climax: f32,
    key: String,
    caption: String,
    priority: f64,
    is_pinned: bool,
    line: Option<usize>,
}

#[derive(Serialize)]
struct Clip {
    from: f32,
    to: f32,
    label: String,
    camera: Option<usize>,
    reasons: Vec<String>,
}

/// A cut that the director's file asks for, with its index among that file's cuts.
#[derive(Serialize)]
struct Cut {
    from: f32,
    to: f32,
    index: usize,
    is_for_all_films: bool,
}

impl Playthrough<'_> {
    /// Plans its film by the director's file, and lends it to `work`. Planning fails once it no longer `is_wanted`.
    pub fn edit_film(&self, is_wanted: &dyn Fn() -> bool, work: &mut dyn FnMut(&mut FilmEditor)) -> Result<(), Error> {
        let name = self.film_name.as_deref().ok_or_else(|| refusal("only solutions and stories are filmed"))?;
        let (level, assets, path) = (self.level, &self.level.assets, director_beside(&self.level.path));
        let (stage, story) = (self.stage()?, &self.storyline.story);
        let bytes = path.exists().then(|| text_file::read_file(&path)).transpose()?;
        let notes =
            bytes.as_ref().map(|bytes| level.project.read_notes((&path.display().to_string(), bytes), name, assets));
        let performance = Performance::direct_while(&stage, &assets.idioms, story, ASPECT, is_wanted);
        let performance = performance.ok_or_else(|| refusal("the level has changed"))?;
        let play = performance.play();
        let coverage =
            performance.cover(&play, story, &assets.idioms, &assets.trees, &notes.transpose()?.unwrap_or_default())?;
        work(&mut FilmEditor {
            level,
            name,
            story,
            play: &play,
            coverage,
            director_file: path,
            notes: text_file::decode("", &bytes.unwrap_or_default(), &mut Report::default()).text.clone(),
            viewer: self.viewer,
            rigged: Vec::new(),
        });
        Ok(())
    }
}

impl FilmEditor<'_, '_> {
    /// Returns where everyone is at `time`, and the picture as JPEG.
    pub fn frame(
        &mut self,
        renderer: &JpegRenderer,
        view: Viewpoint,
        time: f32,
        width: u16,
    ) -> Result<(Whereabouts, Vec<u8>), Error> {
        let exposure = self.expose(view, time)?;
        Ok((Whereabouts::new(self.play.stage, &exposure), renderer.frame(&exposure, width)?))
    }

    pub(super) fn expose(&mut self, view: Viewpoint, time: f32) -> Result<Exposure, Error> {
        let (play, time) = (self.play, time.min(self.play.seconds - 0.01).max(0.0));
        let reel = match view {
            Viewpoint::Mode(CameraMode::Cinematic) => &self.coverage.master,
            Viewpoint::Mode(mode) => {
                let known = self.rigged.iter().position(|(own, _)| *own == mode);
                if known.is_none() {
                    let reel = Reel::rigged(play, mode, self.viewer, ASPECT);
                    self.rigged.push((mode, reel.ok_or_else(|| refusal("this camera has nobody to follow"))?));
                }
                &self.rigged[known.unwrap_or(self.rigged.len() - 1)].1
            }
            Viewpoint::Camera(number) => self
                .coverage
                .feeds
                .get(number.wrapping_sub(1))
                .ok_or_else(|| refusal(format!("there is no camera {number}")))?,
            Viewpoint::Free(lens) => &Reel::still(play.stage, lens.lens(), self.room_at(time)),
        };
        Ok(reel.expose(play, time, ASPECT, |view| view.lens))
    }

    /// Returns the room where the action is.
    pub(super) fn room_at(&self, time: f32) -> usize {
        let beat = self.play.latest(time);
        self.play.stage.focus_room(self.play.beats[beat], time - self.play.starts[beat])
    }

    /// Returns the notes of the director's that fit nothing.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.coverage.warnings
    }

    pub fn timeline(&self) -> Timeline {
        let (play, coverage) = (self.play, &self.coverage);
        let track = |reel: &Reel| {
            let ends = reel.clips.iter().skip(1).map(|clip| clip.from).chain([play.seconds]);
            Vec::from_iter(reel.clips.iter().zip(ends).map(|(clip, to)| Clip {
                from: clip.from,
                to,
                label: clip.label.clone(),
                camera: clip.camera,
                reasons: clip.reasons.clone(),
            }))
        };
        let events = play.beats.iter().zip(&coverage.covered).enumerate().map(|(index, (beat, covered))| Event {
            from: play.starts[index],
            to: play.end_of(index),
            climax: play.climax_of(index),
            key: beat.cue.key.clone(),
            caption: beat.cue.caption.clone(),
            priority: rounded(covered.priority),
            is_pinned: beat.cue.pinned.is_some(),
            line: beat.cue.events.last().and_then(|&event| line_of(play.stage.rules, self.story, event)),
        });
        let cuts = coverage.orders.iter().map(|order| Cut {
            from: order.from,
            to: order.to,
            index: order.index,
            is_for_all_films: order.is_for_all_films,
        });
        Timeline {
            seconds: play.seconds,
            style: coverage.style.name(),
            events: events.collect(),
            master: track(&coverage.master),
            cameras: coverage.feeds.iter().map(track).collect(),
            cuts: cuts.collect(),
        }
    }
}

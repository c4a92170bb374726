//! The cutting room: one film with all of its cameras, planned once, of which any frame can be seen.

use std::sync::Arc;

use glam::Vec3;
use serde::Deserialize;
use serde_json::{Value, json};

use super::actor::Actor;
use super::direction::Choice;
use super::edition::Edition;
use super::frames::{developed, whereabouts};
use super::panels::line_of;
use super::routes::Reply;
use super::subject::Subject;
use super::{ASPECT, Bench, locked, refusal, rounded};
use crate::base::diagnostic::{Error, Report};
use crate::base::name::EntityId;
use crate::base::text_file;
use crate::film::camera::{CameraMode, Coverage, Exposure, Performance, Reel};
use crate::film::stage::Play;
use crate::graphics::scene::Lens;
use crate::level::story::Story;
use crate::project::film_name;

pub(super) struct CuttingRoom {
    edition: u64,
    subject: Subject,
    actor: Actor<Order>,
}

#[derive(Deserialize)]
pub(super) struct Request {
    subject: Subject,
    order: Order,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Order {
    Timeline,
    Frame { view: Viewpoint, time: f32, width: u16 },
    Choose(Choice),
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Viewpoint {
    Mode(CameraMode),
    /// One of the cinematic mode's, from 1.
    Camera(usize),
    Free(FreeLens),
}

/// In the set's frame.
#[derive(Clone, Copy, Deserialize)]
pub(super) struct FreeLens {
    from: [f32; 3],
    to: [f32; 3],
    lens: f32,
}

impl FreeLens {
    pub fn lens(&self) -> Lens {
        let [from, to] = [self.from, self.to].map(|point| Vec3::from(point).clamp_length_max(9000.0));
        Lens::new(from, if from.distance(to) < 0.05 { from + Vec3::Y } else { to }, self.lens.clamp(10.0, 300.0))
    }
}

pub(super) struct Film<'f, 'a> {
    pub bench: &'f Bench,
    pub edition: &'f Edition,
    /// As a cut names it.
    pub name: String,
    pub story: &'f Story,
    pub play: &'f Play<'f, 'a>,
    pub coverage: Coverage,
    /// The text of the director's file that it was planned by.
    pub notes: String,
    viewer: Option<EntityId>,
    rigged: Vec<(CameraMode, Reel)>,
}

pub(super) fn ask(bench: &Arc<Bench>, Request { subject, order }: Request) -> Result<Reply, Error> {
    let (edition, mut room) = (bench.shelf.edition()?, locked(&bench.cutting));
    let actor = match room.as_ref().filter(|room| (room.edition, &room.subject) == (edition.save.number, &subject)) {
        Some(room) => room.actor.clone(),
        None => {
            let (own, number, wanted) = (bench.clone(), edition.save.number, subject.clone());
            let actor = Actor::start(move |inbox| {
                with_film(&own, &edition, &wanted, |film| inbox.serve(|order| film.obey(order)))
            })?;
            room.insert(CuttingRoom { edition: number, subject, actor }).actor.clone()
        }
    };
    drop(room);
    // The next order then starts afresh, which mends whatever was only not ready.
    let is_opening = matches!(order, Order::Timeline);
    actor.ask(order).inspect_err(|_| drop(locked(&bench.cutting).take_if(|_| is_opening)))
}

fn with_film(bench: &Bench, edition: &Edition, subject: &Subject, work: impl FnOnce(&mut Film)) -> Result<(), Error> {
    let name = match subject {
        Subject::Solution { number } => film_name(None, *number),
        Subject::Story { name } => film_name(Some(&bench.story_path(name)?), 0),
        _ => return Err(refusal("only solutions and stories are filmed")),
    };
    let (opened, assets, path) = (subject.open(bench, edition)?, &edition.assets, bench.director());
    let (stage, story) = (opened.stage(edition)?, &opened.storyline.story);
    let bytes = path.exists().then(|| text_file::read_file(&path)).transpose()?;
    let notes =
        bytes.as_ref().map(|bytes| edition.project.read_notes((&path.display().to_string(), bytes), &name, assets));
    let performance =
        Performance::direct_while(&stage, &assets.idioms, story, ASPECT, &|| bench.shelf.is_shown(edition));
    let performance = performance.ok_or_else(|| refusal("the level has changed"))?;
    let play = performance.play();
    let coverage =
        performance.cover(&play, story, &assets.idioms, &assets.trees, &notes.transpose()?.unwrap_or_default())?;
    let notes = text_file::decode("", &bytes.unwrap_or_default(), &mut Report::default()).text.clone();
    work(&mut Film {
        bench,
        edition,
        name,
        story,
        play: &play,
        coverage,
        notes,
        viewer: opened.viewer,
        rigged: Vec::new(),
    });
    Ok(())
}

impl Film<'_, '_> {
    fn obey(&mut self, order: Order) -> Result<Reply, Error> {
        match order {
            Order::Timeline => Ok(Reply::Json(self.timeline())),
            Order::Choose(choice) => self.choose(choice).map(Reply::Json),
            Order::Frame { view, time, width } => {
                let exposure = self.expose(view, time)?;
                Ok(Reply::Frame(whereabouts(self.play.stage, &exposure), developed(self.bench, &exposure, width)?))
            }
        }
    }

    pub fn expose(&mut self, view: Viewpoint, time: f32) -> Result<Exposure, Error> {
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

    /// Where the action is.
    pub fn room_at(&self, time: f32) -> usize {
        let beat = self.play.latest(time);
        self.play.stage.focus_room(self.play.beats[beat], time - self.play.starts[beat])
    }

    fn timeline(&self) -> Value {
        let (play, coverage) = (self.play, &self.coverage);
        let track = |reel: &Reel| {
            let ends = reel.clips.iter().skip(1).map(|clip| clip.from).chain([play.seconds]);
            Vec::from_iter(reel.clips.iter().zip(ends).map(|(clip, to)| {
                json!({"from": clip.from, "to": to, "label": clip.label, "camera": clip.camera, "reasons": clip.reasons})
            }))
        };
        let events = play.beats.iter().zip(&coverage.covered).enumerate().map(|(index, (beat, covered))| {
            json!({
                "from": play.starts[index],
                "to": play.end_of(index),
                "climax": play.climax_of(index),
                "key": beat.cue.key,
                "caption": beat.cue.caption,
                "priority": rounded(covered.priority),
                "is_pinned": beat.cue.pinned.is_some(),
                "line": beat.cue.events.last().and_then(|&event| line_of(play.stage.rules, self.story, event)),
            })
        });
        let cuts =
            coverage.orders.iter().map(|order| json!({"from": order.from, "to": order.to, "index": order.index, "is_for_all_films": order.is_for_all_films}));
        json!({
            "seconds": play.seconds,
            "style": coverage.style.name(),
            "events": Vec::from_iter(events),
            "master": track(&coverage.master),
            "cameras": Vec::from_iter(coverage.feeds.iter().map(track)),
            "cuts": Vec::from_iter(cuts),
            "warnings": Vec::from_iter(coverage.warnings.iter().map(super::news::problem)),
        })
    }
}

//! One panel: its picture, its mask, and what `storyboard.json` says of it.

use std::sync::Arc;

use serde::Serialize;

use super::style::PANEL;
use super::{Job, Storyline, marks, page, tags};
use crate::camera::{ASPECT, CameraMode, Performance, Shot};
use crate::canvas;
use crate::diagnostic::{Diagnostic, Error};
use crate::render::{Frame, Quality};
use crate::scene::Scene;
use crate::stage::{Instant, Player, Presence, Spot, ribbon};

const PIXELS: [usize; 2] = [2 * PANEL.x as usize, 2 * PANEL.y as usize];
/// Below either of these, a subject cannot be made out.
const LEAST_VISIBLE: f32 = 0.6;
const LEAST_SIZE: f32 = 0.001;

pub(super) struct Panel {
    pub shot: Shot,
    /// As on the page.
    pub small: Frame,
    pub jpeg: Arc<Vec<u8>>,
    pub record: Record,
}

#[derive(Serialize)]
pub(super) struct Record {
    pub steps: Vec<String>,
    pub caption: String,
    pub changes: Vec<String>,
    template: String,
    idiom: String,
    pub shot: String,
    pub image: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    mask: Option<String>,
    camera: Camera,
    subjects: Vec<Subject>,
    /// How much it says of what sets its story apart.
    #[serde(skip)]
    pub weight: usize,
}

#[derive(Serialize)]
struct Camera {
    position: [f64; 3],
    target: [f64; 3],
    /// From the top of the frame to the bottom, in degrees.
    fov: f64,
    roll: f64,
}

#[derive(Serialize)]
struct Subject {
    name: String,
    color: [u8; 3],
    visible: f64,
    /// The share of the frame that it fills.
    size: f64,
}

fn rounded(value: f32) -> f64 {
    (f64::from(value) * 1e4).round() / 1e4
}

/// No two are the same, and none is black.
fn mask_color(nth: usize) -> [u8; 3] {
    let (corner, level) = (nth % 7 + 1, 255 - (nth / 7 % 255) as u8);
    [1, 2, 4].map(|bit| if corner & bit == 0 { 0 } else { level })
}

impl Record {
    pub fn warning(&self) -> Option<Diagnostic> {
        let is_lost = |subject: &&Subject| subject.visible < LEAST_VISIBLE.into() || subject.size < LEAST_SIZE.into();
        let lost = self.subjects.iter().find(is_lost).filter(|_| !self.steps.is_empty())?;
        let warning =
            Diagnostic::warning(format!("{}: no camera was found that shows `{}` well", self.image, lost.name));
        Some(warning.hint("give the room more space, or the action a `panel` that brings them together"))
    }
}

impl Job<'_, '_> {
    pub(super) fn panel(&self, performance: &Performance, index: usize, storyline: &Storyline) -> Result<Panel, Error> {
        let (stage, take) = (self.stage, &performance.takes[index]);
        let mode = if index == 0 { CameraMode::Cinematic } else { self.mode };
        let (mut instant, shot) = performance.shoot(mode, index, take.shot.time);
        let is_seen = |player: &Player| player.entity() != shot.framing.eyes_of;
        let found = take.subjects().filter(is_seen).filter_map(|player| instant.find(stage, player));
        let mut subjects: Vec<Presence> = found.filter(|found| instant.is_at_hand(found)).cloned().collect();
        subjects.dedup_by_key(|subject| subject.tag);
        add_ribbons(performance, index, &shot, &mut instant);

        let mut frame = self.renderer.draw(&instant.scene, &shot.view, PIXELS, Quality::Print);
        let mut overlay = marks::drawn(stage, &take.beat, &instant, &shot);
        if shot.shows_route {
            overlay.place(&tags::drawn(performance, index, &instant, &shot), glam::Vec2::ZERO);
        }
        if storyline.stuck.is_some() && index + 1 == performance.takes.len() {
            marks::stamp_stuck(&mut overlay, &stage.workshop.typesetter);
        }
        overlay.draw_on(&mut frame, 2.0, &[]);
        let [image, mask] =
            ["png", "mask.png"].map(|ending| format!("{}/panel-{:02}.{ending}", storyline.id, index + 1));
        self.folder.write(&image, &canvas::png(&frame)?)?;
        let seen = self.renderer.tags(&instant.scene, &shot.view, PIXELS);
        if self.with_masks {
            self.folder.write(&mask, &canvas::png(&mask_of(&seen, &subjects))?)?;
        }

        let (cue, lens) = (&take.beat.cue, shot.view.lens);
        let record = Record {
            steps: cue.steps.iter().map(|step| step.text(stage.rules)).collect(),
            caption: cue.caption.clone(),
            changes: page::chips(performance, index).into_iter().map(|chip| chip.text).collect(),
            template: cue.template.name.clone(),
            idiom: shot.idiom.clone(),
            shot: shot.label.clone(),
            image,
            mask: self.with_masks.then_some(mask),
            camera: Camera {
                position: lens.position.to_array().map(rounded),
                target: lens.target.to_array().map(rounded),
                fov: rounded(lens.vertical_degrees(ASPECT)),
                roll: rounded(lens.roll),
            },
            subjects: subjects
                .iter()
                .enumerate()
                .map(|(nth, one)| self.measure(one, nth, &instant.scene, &shot, &seen))
                .collect(),
            weight: usize::from(index > 0)
                + usize::from(cue.route.is_empty())
                + usize::from(cue.steps.iter().any(|step| step.is_move(stage.rules))),
        };
        Ok(Panel { small: canvas::shrunk(&frame, 2), jpeg: Arc::new(canvas::jpeg(&frame)?), shot, record })
    }

    fn measure(&self, subject: &Presence, nth: usize, scene: &Scene, shot: &Shot, seen: &[u32]) -> Subject {
        let count = |tags: &[u32]| tags.iter().filter(|&&tag| tag == subject.tag).count() as f32;
        let alone = Scene {
            objects: scene.objects.iter().filter(|object| object.tag == subject.tag).cloned().collect(),
            ..Scene::default()
        };
        Subject {
            name: subject.player.entity().map(|id| self.stage.rules.entity(id).name.clone()).unwrap_or_default(),
            color: mask_color(nth),
            visible: rounded(count(seen) / count(&self.renderer.tags(&alone, &shot.view, PIXELS)).max(1.0)),
            size: rounded(count(seen) / seen.len() as f32),
        }
    }
}

fn mask_of(seen: &[u32], subjects: &[Presence]) -> Frame {
    let pixel = |tag: &u32| {
        let [red, green, blue] = subjects.iter().position(|subject| subject.tag == *tag).map_or([0; 3], mask_color);
        [red, green, blue, 255]
    };
    Frame { size: PIXELS, rgba: seen.iter().flat_map(pixel).collect() }
}

/// Arrows on the floor: the way just ahead, the whole way of a route, or in the first panel the ways of all the rest.
fn add_ribbons(performance: &Performance, index: usize, shot: &Shot, instant: &mut Instant) {
    let (stage, beat) = (performance.stage, &performance.takes[index].beat);
    let mover = beat.cue.actor.and_then(Player::entity);
    let trails: Vec<Vec<Spot>> = match mover {
        _ if index == 0 => {
            tags::opening_trails(performance, instant).into_iter().map(|(_, trail)| trail).fold(Vec::new(), joined)
        }
        Some(mover) if shot.shows_route => beat.trails(mover, 0.0),
        _ => vec![beat.way_ahead(shot.time)],
    };
    let (half_width, color) = (if shot.shows_route { 0.15 } else { 0.085 }, stage.move_color(beat.cue.actor));
    instant.scene.objects.extend(trails.iter().filter_map(|trail| ribbon(stage, trail, half_width, color)));
}

fn joined(mut trails: Vec<Vec<Spot>>, next: Vec<Spot>) -> Vec<Vec<Spot>> {
    match trails.last_mut() {
        Some(last) if last[last.len() - 1].at.distance(next[0].at) < 0.05 => last.extend(next),
        _ => trails.push(next),
    }
    trails
}

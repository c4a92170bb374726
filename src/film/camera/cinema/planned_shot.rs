//! Follows a shot through time, to find when it loses its subject or something gets in its way.

use glam::Vec3;

use super::style::MIN_SHOT_SECONDS;
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::occlusion::{FRAME, Obstacles};
use crate::film::camera::previs::Previs;
use crate::film::camera::subject::{Landmarks, Subject};
use crate::film::camera::ticks::{Interval, TICK_RATE};
use crate::film::layout::Link;
use crate::film::stage::{Instant, Participant, Presence, Stage};

/// A subject counts as seen this much when only its head shows, only its chest, or in an insert only a hand at work.
const HEAD_ONLY: f32 = 0.85;
const CHEST_ONLY: f32 = 0.4;
const HAND_ONLY: f32 = 0.75;
/// A subject is in sight if it is seen more than this much.
pub(super) const IN_SIGHT: f32 = 0.5;

/// A lift or a landing reaches so many metres behind its door.
const ALCOVE_DEPTH: f32 = 2.0;
/// Objects count as obstacles up to so many metres past the focus.
const DEPTH_MARGIN: f32 = 4.0;
/// A point is out of the picture if it is within this fraction of an edge.
const FRAME_MARGIN: f32 = 0.02;
/// A hand can be the subject of an insert only if it is this near to the lens.
const INSERT_METRES: f32 = 1.6;
/// A head is seen if both its sides are, which are so many metres from its middle.
const HEAD_RADIUS: f32 = 0.11;
/// The crown is above the head by this fraction of the way from the chest to the head.
const CROWN_RISE: f32 = 0.25;

/// A still shot is tested at one in so many ticks, unless a figure comes within so many metres of the lens.
const STILL_STRIDE: usize = 3;
const NEAR_FIGURE_METRES: f32 = 0.8;
/// A shot ends so many seconds before its lens is blocked.
const BLOCKED_LEAD: f32 = 2.0 / TICK_RATE;
/// A subject may be out of sight for this long without ending the shot.
const MAX_LOST_SECONDS: f32 = 0.45;

/// A shot, and how long it will do.
#[derive(Clone)]
pub(super) struct PlannedShot {
    pub clip: Clip,
    pub span: Interval,
    /// The shot is good until its subject is lost or something gets in its way, or else to the end of its span.
    pub good_until: f32,
    pub score: f32,
}

/// Finds a participant in an instant. For someone who is in a lift or on a landing, it finds the door that they are
/// behind.
pub(super) fn presence_or_door<'i>(
    stage: &Stage,
    instant: &'i Instant,
    participant: Participant,
) -> Option<&'i Presence> {
    let own = instant.find(stage, participant)?;
    let is_behind = |&&(passage, end): &&(usize, usize)| {
        let (way, at) = (&stage.layout.passages[passage], own.anchor.truncate());
        way.link == Link::Marked && way.ends[end].has_alcove && way.ends[end].apron(0.0, -ALCOVE_DEPTH).contains(at)
    };
    stage
        .layout
        .passages_of(own.room)
        .iter()
        .find(is_behind)
        .and_then(|&(passage, _)| instant.doorway(passage))
        .or(Some(own))
}

/// Returns whether a lens has room at one time, and how much of each subject it sees, from 0 to 1.
pub(super) fn check_visibility(previs: &Previs, clip: &Clip, key: &Keyframe, time: f32) -> (bool, Vec<f32>) {
    let (instant, view, stage) = (previs.instant(key.room, time), clip.view(key), previs.play.stage);
    let (projector, obstacles) =
        (key.lens.projector(previs.aspect), Obstacles::before(&instant, &view, view.focus_distance() + DEPTH_MARGIN));
    let seen = |&participant: &Participant| {
        let Some(subject) = presence_or_door(stage, &instant, participant) else { return 0.0 };
        let is_seen = |point: Vec3| {
            projector.project(point).is_some_and(|at| FRAME.grown(-FRAME_MARGIN).contains(at))
                && obstacles.leave_line_of_sight(key.lens.position, point, subject.tag)
        };
        let (Landmarks { head, chest, .. }, hands) = (Landmarks::of(subject), subject.body.map(|body| body.hands));
        let is_at_work = || {
            hands.into_iter().flatten().any(|hand| hand.distance(key.lens.position) < INSERT_METRES && is_seen(hand))
        };
        let cheek =
            (head - key.lens.position).cross(Vec3::Z).normalize_or_zero() * HEAD_RADIUS * f32::from(hands.is_some());
        let crown = head + (head - chest) * CROWN_RISE;
        match [is_seen(crown + cheek) && is_seen(crown - cheek), is_seen(chest)] {
            [true, true] => 1.0,
            [true, false] => HEAD_ONLY,
            [false, _] if clip.idiom == "insert" && is_at_work() => HAND_ONLY,
            [false, true] => CHEST_ONLY,
            [false, false] => 0.0,
        }
    };
    (obstacles.are_clear_of(key.lens.position), clip.subjects.iter().map(seen).collect())
}

impl PlannedShot {
    /// Finds how long the shot will do. The camera stops moving before it would run into something.
    pub fn scan(&mut self, previs: &Previs, climax: Option<f32>) {
        let mut lost_since = None;
        self.good_until = self.span.to;
        for (index, time) in self.span.times().enumerate() {
            let last = index.min(self.clip.keyframes.len() - 1);
            let is_near_figure = |instant: &Instant| {
                instant
                    .presences
                    .iter()
                    .any(|one| one.bounds.distance_to(self.clip.keyframes[last].lens.position) < NEAR_FIGURE_METRES)
            };
            if index % STILL_STRIDE != 0
                && self.clip.keyframes.len() == 1
                && !is_near_figure(&previs.instant(self.clip.keyframes[last].room, time))
            {
                continue;
            }
            let (is_clear, seen) = check_visibility(previs, &self.clip, &self.clip.keyframes[last], time);
            if !is_clear {
                self.clip.keyframes.truncate(last.max(1));
                self.good_until = lost_since.unwrap_or(time).min(time - BLOCKED_LEAD);
                return;
            }
            // Someone may walk into a shot that waits for them, or pass behind a pillar.
            let is_lost = seen.first().is_some_and(|&seen| seen < IN_SIGHT)
                && climax.is_none_or(|climax| time > climax)
                && !self.clip.is_overview;
            lost_since = is_lost.then(|| lost_since.unwrap_or(time));
            if let Some(since) = lost_since.filter(|since| time - since > MAX_LOST_SECONDS) {
                self.good_until = since.max(self.span.from + MIN_SHOT_SECONDS);
                return;
            }
        }
    }
}

/// Lists those of `participants` that are where the action is.
pub(super) fn subjects_in<'i>(stage: &Stage, instant: &'i Instant, participants: &[Participant]) -> Vec<Subject<'i>> {
    let found = participants.iter().filter_map(|&participant| presence_or_door(stage, instant, participant));
    found.filter(|one| instant.is_at_hand(one)).map(|presence| Subject { presence, is_required: false }).collect()
}

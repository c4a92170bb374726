//! Tries camera placements for one beat, and keeps the best.
//!
//! Each placement first gets a cheap score from geometry. Rays can only lower it, so they are cast in the order of that
//! score, until no placement that is left could win.

use glam::Vec3;

use super::fit::{fitted, key_points};
use super::idiom::{Cover, Idiom};
use super::sight::{Sight, frame_box};
use super::{ASPECT, Shot};
use crate::geometry::{raised, turned};
use crate::scene::{Layer, Lens, View};
use crate::stage::{Beat, Framing, Instant, Player, Presence, Reach, Stage};

/// A subject is clear when so much of it is unhidden, and it fills so much of the frame. Rays only estimate both,
/// so these leave a margin over what the manual promises.
const CLEAR_SHARE: f32 = 0.78;
const CLEAR_SIZE: f32 = 0.0019;
/// What a subject that is not clear costs: more than any matter of taste.
const UNCLEAR: f32 = 20.0;
/// A thing larger than this, in metres, has a front, and is too large for an insert.
const SMALL: f32 = 0.85;
const MAX_RAY_TESTS: usize = 60;
const ROUTE_FIGURE_SCALE: f32 = 1.4;

#[derive(Clone)]
pub(super) struct Candidate {
    pub shot: Shot,
    pub score: f32,
    pub is_clear: bool,
    /// Which way across the frame the actor faces: positive for right.
    pub screen_direction: f32,
    pub room: usize,
}

struct Subject<'i> {
    presence: &'i Presence,
    /// The step names it, so it must be clear.
    is_promised: bool,
}

pub(super) struct Search<'s, 'a> {
    pub stage: &'s Stage<'a>,
    pub beat: &'s Beat<'a>,
    pub previous: Option<&'s Candidate>,
}

impl Search<'_, '_> {
    /// The best placement for one idiom at one instant, if any scores over `to_beat`. `bonus` is added to its score.
    pub fn best(&self, idiom: &Idiom, time: f32, bonus: f32, to_beat: f32) -> Option<Candidate> {
        let actor = self.beat.cue.actor.and_then(Player::entity);
        let framing = Framing {
            reach: if idiom.cutaway { Reach::Cutaway(if idiom.route { 22.0 } else { 9.0 }) } else { Reach::EyeLevel },
            eyes_of: actor.filter(|_| idiom.through_eyes),
            figure_scale: if idiom.route { ROUTE_FIGURE_SCALE } else { 1.0 },
        };
        let instant = self.stage.instant(self.beat, time, framing);
        let subjects = self.subjects(&instant, time, idiom);
        let route = self.route(&instant, time, idiom)?;
        if subjects.len() < 1 + usize::from(idiom.needs_other) {
            return None;
        }
        let candidate = |(lens, taste): (Lens, f32)| {
            let focus = subjects.iter().map(|subject| subject.presence.anchor).sum::<Vec3>() / subjects.len() as f32;
            let mut view = View::new(Lens { roll: idiom.roll.clamp(-45.0, 45.0), ..lens }, focus);
            view.light_toward(subjects[0].presence.facing);
            let anchors = subjects.iter().map(|subject| subject.presence.anchor).chain(route.iter().copied());
            view.cutaway = idiom.cutaway.then(|| anchors.map(Vec3::truncate).collect());
            let screen_direction = subjects[0].presence.facing.perp_dot(lens.forward().truncate());
            let shot = Shot {
                idiom: idiom.name.clone(),
                label: idiom.label.clone(),
                time,
                view,
                framing,
                shows_route: idiom.route,
            };
            let mut candidate = Candidate { shot, score: 0.0, is_clear: true, screen_direction, room: instant.room };
            candidate.score = bonus + taste + composition(&lens, &subjects, idiom) + self.continuity(&candidate);
            candidate
        };
        let lenses =
            if idiom.through_eyes { through_eyes(idiom, &subjects) } else { round_about(idiom, &subjects, &route) };
        let is_free =
            |(lens, _): &(Lens, f32)| idiom.through_eyes || self.has_room(&instant, lens.position, idiom.cutaway);
        let mut candidates: Vec<Candidate> = lenses.into_iter().filter(is_free).map(candidate).collect();
        candidates.sort_by(|a, b| b.score.total_cmp(&a.score));
        let mut best: Option<Candidate> = None;
        for mut candidate in candidates.into_iter().take(MAX_RAY_TESTS) {
            let to_beat = best.as_ref().map_or(to_beat, |best| best.score);
            if candidate.score <= to_beat {
                break;
            }
            test_with_rays(&mut candidate, &instant, &subjects[usize::from(idiom.through_eyes)..]);
            best = if candidate.score > to_beat { Some(candidate) } else { best };
        }
        best
    }

    /// The actor first.
    fn subjects<'i>(&self, instant: &'i Instant, time: f32, idiom: &Idiom) -> Vec<Subject<'i>> {
        let cue = &self.beat.cue;
        let named = cue
            .actor
            .into_iter()
            .chain(cue.named.iter().copied())
            .filter(|player| cue.route.is_empty() || player.entity().is_some());
        let wished = cue.template.subjects.iter().filter_map(|role| cue.role(role));
        let players =
            named.map(|player| (player, player.entity().is_some())).chain(wished.map(|player| (player, false)));
        let door = self.beat.passage_at(time).filter(|_| !idiom.route).and_then(|passage| instant.doorway(passage));
        let found = players.filter_map(|(player, is_promised)| Some((instant.find(self.stage, player)?, is_promised)));
        let mut subjects: Vec<Subject> = Vec::new();
        for (presence, is_promised) in found.chain(door.map(|door| (door, false))) {
            let is_new = subjects.iter().all(|other| other.presence.tag != presence.tag);
            subjects.extend((is_new && instant.is_at_hand(presence)).then_some(Subject { presence, is_promised }));
        }
        subjects
    }

    /// As much of the actor's way as the idiom shows. `None` if it wants a whole route, and there is no unbroken one.
    fn route(&self, instant: &Instant, time: f32, idiom: &Idiom) -> Option<Vec<Vec3>> {
        if !idiom.route {
            return Some(self.beat.way_ahead(time).last().map(|spot| spot.at).into_iter().collect());
        }
        let [trail] = &self.beat.trails(self.beat.cue.actor?.entity()?, 0.0)[..] else { return None };
        let floor = self.stage.layout.rooms[instant.room].elevation();
        (self.beat.doors_passed() > 1).then(|| trail.iter().step_by(6).map(|spot| spot.at.with_z(floor)).collect())
    }

    fn has_room(&self, instant: &Instant, position: Vec3, is_cutaway: bool) -> bool {
        let solids = instant.scene.objects.iter().filter(|object| object.layer != Layer::Shell);
        let is_above_walls =
            position.z > self.stage.layout.rooms[instant.room].elevation() + crate::layout::WALL_HEIGHT + 0.2;
        (is_cutaway && is_above_walls || self.stage.is_open_air(instant.room, position))
            && solids.into_iter().all(|object| object.bounds.distance_to(position) > 0.12)
    }

    /// Variety, the 180° rule and the 30° rule.
    fn continuity(&self, candidate: &Candidate) -> f32 {
        let Some(previous) = self.previous else { return 0.0 };
        let is_same_scene = previous.room == candidate.room;
        let crosses_line = previous.screen_direction * candidate.screen_direction < -0.05;
        let jumps = previous.shot.view.lens.forward().dot(candidate.shot.view.lens.forward()) > 0.87;
        let repeats = previous.shot.idiom == candidate.shot.idiom;
        -0.7 * f32::from(repeats) - f32::from(is_same_scene) * (0.25 * f32::from(crosses_line) + 0.3 * f32::from(jumps))
    }
}

/// Each with a score for how early its lens, pitch and bearing come in the idiom's lists.
fn round_about(idiom: &Idiom, subjects: &[Subject], route: &[Vec3]) -> Vec<(Lens, f32)> {
    let actor = subjects[0].presence;
    let interest = subjects[subjects.len() - 1].presence.anchor;
    let others = subjects[1..].iter().flat_map(|subject| key_points(subject.presence, idiom.others, actor.anchor));
    let points: Vec<Vec3> =
        key_points(actor, idiom.actor, interest).into_iter().chain(others).chain(route.iter().copied()).collect();
    // A route is seen from the south, as on the floor plans.
    let front = if idiom.route { glam::Vec2::NEG_Y } else { actor.facing };
    let mut lenses = Vec::new();
    for (bearing_rank, bearing) in (0_u8..).zip(&idiom.bearings) {
        for (side, (pitch_rank, pitch)) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0_u8..).zip(&idiom.pitches).map(move |pitch| (side, pitch)))
        {
            let forward = -raised(turned(front, bearing.value * side), pitch.value);
            // The actor stands on the third behind them, which leaves room to look and move into.
            let place = -0.33 * (3.0 * actor.facing.perp_dot(forward.truncate())).clamp(-1.0, 1.0);
            let lead =
                (subjects.len() < 3 && !idiom.route && idiom.actor != Cover::Hand).then_some((actor.anchor, place));
            for (lens_rank, lens) in (0_u8..).zip(&idiom.lenses) {
                let taste = -0.1 * f32::from(bearing_rank) - 0.08 * f32::from(pitch_rank) - 0.1 * f32::from(lens_rank);
                lenses.push((fitted(&points, forward, lens.value, idiom.fill.value, lead), taste));
            }
        }
    }
    lenses
}

fn through_eyes(idiom: &Idiom, subjects: &[Subject]) -> Vec<(Lens, f32)> {
    let Some(body) = subjects[0].presence.body else { return Vec::new() };
    let others = subjects[1..].iter().flat_map(|subject| key_points(subject.presence, idiom.others, body.head));
    let points: Vec<Vec3> = others.collect();
    let ways: Vec<Vec3> = points.iter().map(|point| (*point - body.head).normalize_or(body.gaze)).collect();
    let target = body.head + crate::geometry::Bounds::around(ways).centre().normalize_or(body.gaze);
    let lenses = (0_u8..)
        .zip(&idiom.lenses)
        .map(|(rank, lens)| (Lens::new(body.head, target, lens.value), -0.1 * f32::from(rank)));
    let holds_all = |lens: &Lens| {
        let area = frame_box(&lens.projector(ASPECT), points.iter().copied());
        area.is_some_and(|area| {
            (area.min - 0.5).abs().max((area.max - 0.5).abs()).max_element() < idiom.fill.value / 2.0
        })
    };
    lenses.filter(|(lens, _)| holds_all(lens)).collect()
}

/// Faces and fronts toward the camera, the actor near a third, and subjects that are large.
fn composition(lens: &Lens, subjects: &[Subject], idiom: &Idiom) -> f32 {
    let projector = lens.projector(ASPECT);
    let merit = |(nth, subject): (usize, &Subject)| {
        let Presence { anchor, facing, body, .. } = subject.presence;
        let toward = (lens.position - *anchor).normalize_or_zero();
        let ahead = facing.dot(toward.truncate());
        let shown = match body {
            // The idiom's own bearings say how the actor is to be seen.
            Some(body) if nth == 0 => 0.1 * (body.gaze.dot(toward).min(0.5) - 0.5),
            Some(body) if body.is_upright => 0.45 * (body.gaze.dot(toward).min(0.5) - 0.5),
            // From the head or the feet, someone lying down is hard to make out.
            Some(_) => -1.2 * ahead * ahead,
            None if subject.presence.bounds.size().max_element() < SMALL => 0.9 * (ahead.abs().min(0.7) - 0.7),
            None => 0.6 * (ahead.min(0.5) - 0.5) - 1.2 * f32::from(idiom.actor == Cover::Hand),
        };
        let area = frame_box(&projector, subject.presence.outline.iter().copied());
        let extent = area.map_or(1.0, |area| (area.size() * glam::Vec2::new(ASPECT, 1.0)).max_element());
        shown - 1.2 * (1.0 - extent / if body.is_some() { 0.45 } else { 0.16 }).max(0.0) * f32::from(!idiom.route)
    };
    let across = projector.project(subjects[0].presence.anchor).map_or(0.5, |at| at.x);
    let off_thirds = ((across - 0.5).abs() - 1.0 / 6.0).abs().min(0.2);
    subjects.iter().enumerate().map(merit).sum::<f32>() - off_thirds
}

fn test_with_rays(candidate: &mut Candidate, instant: &Instant, subjects: &[Subject]) {
    let view = &candidate.shot.view;
    let sight = Sight::new(&instant.scene, view);
    for Subject { presence, is_promised } in subjects {
        let seen = sight.of(presence);
        let shortfall = (1.0 - seen.visible / CLEAR_SHARE).max(1.0 - seen.size / CLEAR_SIZE);
        if *is_promised && shortfall > 0.0 {
            candidate.is_clear = false;
            candidate.score -= UNCLEAR * (1.0 + shortfall);
        }
        let face = presence.body.filter(|body| !sight.reaches(view.lens.position, body.head, presence.tag));
        candidate.score -= 2.2 * (1.0 - seen.visible) + 1.5 * f32::from(face.is_some());
    }
    let tags: Vec<u32> = subjects
        .iter()
        .map(|subject| subject.presence.tag)
        .chain(candidate.shot.framing.eyes_of.map(Presence::tag_of))
        .collect();
    let nearest = subjects
        .iter()
        .map(|subject| (subject.presence.anchor - view.lens.position).dot(view.lens.forward()))
        .fold(f32::MAX, f32::min);
    candidate.score -= 4.0 * sight.clutter(nearest * 0.75, &tags);
}

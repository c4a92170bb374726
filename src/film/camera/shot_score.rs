//! Scores one shot: first by geometry alone, and then by rays, which can only lower the score.

use glam::{Vec2, Vec3};

use super::idiom::{Idiom, ShotSize};
use super::occlusion::{FRAME, VisibilityProbe, screen_box};
use super::shot::Shot;
use super::subject::Subject;
use crate::base::geometry::Bounds;
use crate::film::stage::{Body, Instant, Participant, Presence};
use crate::graphics::scene::Lens;

/// A subject is clear when so much of it is unhidden, and it fills so much of the frame. Rays only estimate both,
/// so these leave a margin over what the manual promises.
const CLEAR_SHARE: f32 = 0.88;
const CLEAR_SIZE: f32 = 0.0019;
/// The least share of the frame's height that a character, and a thing, should span.
const CLEAR_SPANS: [f32; 2] = [0.14, 0.065];
/// What a subject that is not clear costs: more than any rule.
const UNCLEAR: f32 = 20.0;
/// The share of the frame that furniture should fill, for a set not to look bare.
const WELL_DRESSED: f32 = 0.24;
/// A thing larger than this, in metres, has a front, and is too large for an insert.
const SMALL: f32 = 0.85;

/// Faces and fronts toward the camera, the actor near a third, and subjects that are large and apart.
pub(super) fn composition(lens: &Lens, subjects: &[Subject], idiom: &Idiom, aspect: f32) -> f32 {
    let projector = lens.projector(aspect);
    let score = |(nth, subject): (usize, &Subject)| {
        let Presence { anchor, facing, body, bones, .. } = subject.presence;
        let toward = (lens.position - *anchor).normalize_or_zero();
        let ahead = facing.dot(toward.truncate());
        let shown = match body {
            // The idiom's own bearings say how the actor is to be seen.
            Some(body) if nth == 0 && idiom.actor == ShotSize::Hand => {
                let head = Bounds::around([body.head - 0.14, body.head + 0.16])
                    .corners()
                    .map(|corner| projector.project(corner));
                // With the face it is no insert, and with the hips it is a headless figure.
                let shows_hips = projector.project(body.waist).is_some_and(|at| FRAME.contains(at));
                -3.0 * f32::from(shows_hips) - 1.5 * f32::from(head.into_iter().flatten().any(|at| FRAME.contains(at)))
            }
            Some(body) if nth == 0 => 0.1 * (body.gaze.dot(toward).min(0.5) - 0.5),
            Some(body) if body.is_upright => 0.9 * (body.gaze.dot(toward).min(0.5) - 0.5),
            // From the head or the feet, someone lying down is hard to make out.
            Some(_) => -1.6 * ahead * ahead,
            None if subject.presence.bounds.size().max_element() < SMALL => 0.9 * (ahead.abs().min(0.7) - 0.7),
            None if matches!(subject.presence.participant, Participant::Door(_)) => 0.9 * (ahead.min(0.6) - 0.6),
            None => 1.6 * (ahead.min(0.6) - 0.6) - 1.2 * f32::from(idiom.actor == ShotSize::Hand),
        };
        let area = screen_box(&projector, subject.presence.outline.iter().copied());
        let span = area.map_or(1.0, |area| (area.size() * Vec2::new(aspect, 1.0)).max_element());
        let face = subjects[0]
            .presence
            .body
            .and_then(|body| screen_box(&projector, Bounds::around([body.head - 0.11, body.head + 0.11]).corners()));
        let crowds_face =
            nth > 0 && subject.presence.is_carried && area.zip(face).is_some_and(|(area, face)| area.intersects(&face));
        let is_character = !bones.is_empty();
        let too_small = (1.0 - span / CLEAR_SPANS[usize::from(!is_character)]).max(0.0);
        shown
            - 0.8 * f32::from(crowds_face)
            - 1.2 * f32::from(body.is_some_and(|body| hides_own_face(&body, lens)))
            - 1.2 * (1.0 - span / if is_character { 0.5 } else { 0.18 }).max(0.0) * f32::from(!idiom.route)
            - UNCLEAR * too_small * f32::from(subject.is_required)
    };
    let across = projector.project(subjects[0].presence.anchor).map_or(0.5, |at| at.x);
    let off_thirds = ((across - 0.5).abs() - 1.0 / 6.0).abs().min(0.2);
    subjects.iter().enumerate().map(score).sum::<f32>() - off_thirds
}

fn hides_own_face(body: &Body, lens: &Lens) -> bool {
    let toward = (lens.position - body.head).normalize_or_zero();
    let forearms =
        body.hands.into_iter().zip(body.elbows).flat_map(|(hand, elbow)| [hand, hand.midpoint(elbow), elbow]);
    let is_before = |offset: Vec3| offset.dot(toward) > 0.0 && offset.reject_from_normalized(toward).length() < 0.14;
    body.gaze.dot(toward) > -0.3 && forearms.map(|point| point - body.head).any(is_before)
}

/// What it costs that subjects are hidden, that other things are in front, and that nothing is behind.
/// It casts no more rays once the cost so far `is_too_high`, and then gives `None`.
pub(super) fn occlusion_cost(
    shot: &Shot,
    instant: &Instant,
    subjects: &[Subject],
    arrow_tip: Option<Vec3>,
    aspect: f32,
    is_too_high: impl Fn(f32) -> bool,
) -> Option<f32> {
    let (view, mut cost) = (&shot.view, 0.0);
    let probe = VisibilityProbe::new(&instant.scene, view, aspect);
    for Subject { presence, is_required } in subjects {
        let seen = probe.visibility_of(presence);
        let shortfall = (1.0 - seen.visible / CLEAR_SHARE).max(1.0 - seen.size / CLEAR_SIZE);
        if *is_required && shortfall > 0.0 {
            cost += UNCLEAR * (0.1 + 2.0 * shortfall);
        }
        // A face has to show, and so does the place on a door or device that a hand is at.
        let is_door = matches!(presence.participant, Participant::Door(_));
        let telling =
            presence.body.map(|body| body.head).or((is_door || !presence.is_carried).then_some(presence.anchor));
        let is_hidden = telling.is_some_and(|point| !probe.reaches(point, presence.tag));
        // A cutaway that takes the door with it leaves the actor reaching into nothing.
        let is_cut = instant.scene.objects.iter().any(|object| object.tag == presence.tag && !view.shows(object));
        cost += UNCLEAR * f32::from(is_cut) + 2.2 * (1.0 - seen.visible) + 1.5 * f32::from(is_hidden);
        (!is_too_high(cost)).then_some(())?;
    }
    let tags = subjects.iter().map(|subject| subject.presence.tag).chain(shot.framing.eyes_of.map(Presence::tag_of));
    let depths = subjects.iter().map(|subject| (subject.presence.anchor - view.lens.position).dot(view.lens.forward()));
    cost += f32::from(arrow_tip.is_some_and(|tip| !probe.reaches(tip + Vec3::Z * 0.1, u32::MAX)));
    let bareness = (1.0 - probe.furniture_fraction() / WELL_DRESSED).max(0.0);
    cost += 0.7 * bareness;
    (!is_too_high(cost))
        .then(|| cost + 5.0 * probe.foreground_fraction(depths.fold(f32::MAX, f32::min) * 0.85, &Vec::from_iter(tags)))
}

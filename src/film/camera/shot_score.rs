//! Scores one shot: first by geometry alone, and then by rays, which can only lower the score.

use glam::{Vec2, Vec3};

use super::idiom::{Idiom, ShotSize};
use super::occlusion::{FRAME, VisibilityProbe, screen_box};
use super::penalty::Penalty;
use super::shot::Shot;
use super::subject::Subject;
use crate::base::geometry::Bounds;
use crate::film::stage::{Body, Instant, Participant, Presence};
use crate::graphics::scene::{Lens, Projector};

/// A subject is clear when this fraction of it is unhidden, and it fills this fraction of the frame. Rays only estimate
/// both, so these leave a margin over what the manual promises.
const CLEAR_VISIBLE: f32 = 0.88;
const CLEAR_SIZE: f32 = 0.0019;
/// A set looks bare unless furniture fills this fraction of the frame.
const FURNISHED_FRACTION: f32 = 0.24;
/// A thing larger than this, in metres, has a front, and is too large for an insert.
const SMALL_THING_METRES: f32 = 0.85;

/// A character and a thing are unclear if they span less than these fractions of the frame's height.
const MIN_CHARACTER_SPAN: f32 = 0.14;
const MIN_THING_SPAN: f32 = 0.065;
/// A character and a thing are large enough once they span these fractions of the frame's height.
const GOOD_CHARACTER_SPAN: f32 = 0.5;
const GOOD_THING_SPAN: f32 = 0.18;
/// A face, a small thing and the front of a large thing are turned far enough toward the lens at these cosines.
const GOOD_GAZE_COSINE: f32 = 0.5;
const GOOD_SIDE_COSINE: f32 = 0.7;
const GOOD_FRONT_COSINE: f32 = 0.6;
/// An actor who is farther from a third than this fraction of the frame's width costs no more.
const MAX_OFF_THIRDS: f32 = 0.2;

/// A head with its hair reaches so many metres below and above its centre, and a face so many to each side.
const HEAD_EXTENT: [f32; 2] = [0.14, 0.16];
const FACE_RADIUS: f32 = 0.11;
/// An arm hides the face if it passes this near to the line from the head to the lens.
const ARM_OVER_FACE_METRES: f32 = 0.14;
/// Below this cosine between the gaze and the way to the lens, only the back of the head is seen.
const FACE_IN_VIEW_COSINE: f32 = -0.3;

/// A subject that is only just unclear costs this fraction of the penalty.
const UNCLEAR_BASE: f32 = 0.1;
/// The fraction of the penalty grows by this much as an unclear subject vanishes altogether.
const UNCLEAR_SLOPE: f32 = 2.0;
/// The tip of an arrow is looked for so many metres above the floor.
const ARROW_HEIGHT: f32 = 0.1;
/// Whatever is nearer than this fraction of the nearest subject's depth is in the foreground.
const FOREGROUND_DEPTH: f32 = 0.85;

/// Scores a shot by geometry. The best has faces and fronts toward the camera, the actor near a third, and subjects
/// that are large and apart.
pub(super) fn composition(lens: &Lens, subjects: &[Subject], idiom: &Idiom, aspect: f32) -> f32 {
    let projector = lens.projector(aspect);
    let actor = subjects[0].presence;
    let face = actor.body.and_then(|body| {
        screen_box(&projector, Bounds::around([body.head - FACE_RADIUS, body.head + FACE_RADIUS]).corners())
    });
    let score = |(nth, &Subject { presence, is_required }): (usize, &Subject)| {
        let area = screen_box(&projector, presence.outline.iter().copied());
        let span = area.map_or(1.0, |area| (area.size() * Vec2::new(aspect, 1.0)).max_element());
        let (min_span, good_span) = match presence.bones.is_empty() {
            true => (MIN_THING_SPAN, GOOD_THING_SPAN),
            false => (MIN_CHARACTER_SPAN, GOOD_CHARACTER_SPAN),
        };
        let covers_face =
            nth > 0 && presence.is_carried && area.zip(face).is_some_and(|(area, face)| area.intersects(&face));
        -orientation_cost(presence, nth == 0, idiom, lens, &projector)
            - Penalty::CarriedThingOverFace.when(covers_face)
            - Penalty::FaceHiddenByOwnArm.when(presence.body.is_some_and(|body| hides_own_face(&body, lens)))
            - Penalty::SubjectSmall.times(if idiom.route { 0.0 } else { shortfall(span, good_span) })
            - Penalty::SubjectUnclear.times(if is_required { shortfall(span, min_span) } else { 0.0 })
    };
    let across = projector.project(actor.anchor).map_or(0.5, |at| at.x);
    let off_thirds = ((across - 0.5).abs() - 1.0 / 6.0).abs().min(MAX_OFF_THIRDS);
    subjects.iter().enumerate().map(score).sum::<f32>() - Penalty::ActorOffThirds.times(off_thirds)
}

/// Returns the fraction of `wanted` by which `value` falls short of it.
fn shortfall(value: f32, wanted: f32) -> f32 {
    (1.0 - value / wanted).max(0.0)
}

/// Returns what it costs that the lens sees the wrong side or the wrong part of a subject.
fn orientation_cost(subject: &Presence, is_actor: bool, idiom: &Idiom, lens: &Lens, projector: &Projector) -> f32 {
    let toward = (lens.position - subject.anchor).normalize_or_zero();
    let (ahead, is_insert) = (subject.facing.dot(toward.truncate()), idiom.actor == ShotSize::Hand);
    let turned_away = |cosine: f32, good: f32| good - cosine.min(good);
    let is_in_frame = |point: Vec3| projector.project(point).is_some_and(|at| FRAME.contains(at));
    match &subject.body {
        Some(body) if is_actor && is_insert => {
            let head = Bounds::around([body.head - HEAD_EXTENT[0], body.head + HEAD_EXTENT[1]]);
            Penalty::HipsInInsert.when(is_in_frame(body.waist))
                + Penalty::HeadInInsert.when(head.corners().into_iter().any(is_in_frame))
        }
        Some(body) if is_actor => Penalty::ActorLooksAway.times(turned_away(body.gaze.dot(toward), GOOD_GAZE_COSINE)),
        Some(body) if body.is_upright => {
            Penalty::OtherLooksAway.times(turned_away(body.gaze.dot(toward), GOOD_GAZE_COSINE))
        }
        Some(_) => Penalty::LyingFigureEndOn.times(ahead) * ahead,
        None if subject.bounds.size().max_element() < SMALL_THING_METRES => {
            Penalty::SmallThingEdgeOn.times(turned_away(ahead.abs(), GOOD_SIDE_COSINE))
        }
        None if matches!(subject.participant, Participant::Door(_)) => {
            Penalty::DoorTurnedAway.times(turned_away(ahead, GOOD_FRONT_COSINE))
        }
        None => {
            Penalty::LargeThingTurnedAway.times(turned_away(ahead, GOOD_FRONT_COSINE))
                + Penalty::LargeThingInInsert.when(is_insert)
        }
    }
}

fn hides_own_face(body: &Body, lens: &Lens) -> bool {
    let toward = (lens.position - body.head).normalize_or_zero();
    let forearms =
        body.hands.into_iter().zip(body.elbows).flat_map(|(hand, elbow)| [hand, hand.midpoint(elbow), elbow]);
    let is_before = |offset: Vec3| {
        offset.dot(toward) > 0.0 && offset.reject_from_normalized(toward).length() < ARM_OVER_FACE_METRES
    };
    body.gaze.dot(toward) > FACE_IN_VIEW_COSINE && forearms.map(|point| point - body.head).any(is_before)
}

/// Returns what it costs that subjects are hidden, that other things are in front, and that nothing is behind. It casts
/// no more rays once the cost so far `is_too_high`, and then returns `None`.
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
        let unclarity = shortfall(seen.visible, CLEAR_VISIBLE).max(shortfall(seen.size, CLEAR_SIZE));
        if *is_required && unclarity > 0.0 {
            cost += Penalty::SubjectUnclear.times(UNCLEAR_BASE + UNCLEAR_SLOPE * unclarity);
        }

        let is_door = matches!(presence.participant, Participant::Door(_));
        let point_of_interest =
            presence.body.map(|body| body.head).or((is_door || !presence.is_carried).then_some(presence.anchor));
        let is_hidden = point_of_interest.is_some_and(|point| !probe.reaches(point, presence.tag));

        let is_cut = instant.scene.objects.iter().any(|object| object.tag == presence.tag && !view.shows(object));
        cost += Penalty::SubjectCutAway.when(is_cut)
            + Penalty::SubjectOccluded.times(1.0 - seen.visible)
            + Penalty::PointOfInterestOccluded.when(is_hidden);
        (!is_too_high(cost)).then_some(())?;
    }
    let tags = subjects.iter().map(|subject| subject.presence.tag).chain(shot.framing.eyes_of.map(Presence::tag_of));
    let depths = subjects.iter().map(|subject| (subject.presence.anchor - view.lens.position).dot(view.lens.forward()));
    cost += Penalty::ArrowTipOccluded
        .when(arrow_tip.is_some_and(|tip| !probe.reaches(tip + Vec3::Z * ARROW_HEIGHT, u32::MAX)));
    cost += Penalty::BareBackground.times(shortfall(probe.furniture_fraction(), FURNISHED_FRACTION));
    let foreground_depth = depths.fold(f32::MAX, f32::min) * FOREGROUND_DEPTH;
    (!is_too_high(cost))
        .then(|| cost + Penalty::Foreground.times(probe.foreground_fraction(foreground_depth, &Vec::from_iter(tags))))
}

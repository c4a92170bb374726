//! Lists the lenses that an idiom allows for given subjects.

use glam::Vec3;

use super::fit::{Fit, fitted};
use super::idiom::{Idiom, ShotSize};
use super::occlusion::screen_box;
use super::penalty::Penalty;
use super::shot_score::composition;
use super::subject::{Subject, framed_points};
use crate::base::geometry::{Bounds, raised, turned};
use crate::graphics::scene::Lens;

/// A third lies this far from the middle of the frame, whose edges are at -1 and 1.
const THIRD: f32 = 0.33;
/// An actor gets all their lead room once the sine of their angle to the lens's axis is one over this.
const LEAD_ROOM_GAIN: f32 = 3.0;
/// With more subjects than this, the group is centred.
const MAX_SUBJECTS_WITH_LEAD_ROOM: usize = 2;
/// A loose frame is filled by this fraction of what the idiom asks.
const LOOSE_FILL: f32 = 0.88;

/// Places a lens for each mix of the idiom's bearings, pitches and focal lengths. Each comes with a score for how early
/// these are in the idiom's lists.
pub(super) fn around_subjects(idiom: &Idiom, subjects: &[Subject], route: &[Vec3], aspect: f32) -> Vec<(Lens, f32)> {
    let actor = subjects[0].presence;
    let interest = subjects[subjects.len() - 1].presence.anchor;
    let others = subjects[1..].iter().flat_map(|subject| framed_points(subject.presence, idiom.others, actor.anchor));
    let points: Vec<Vec3> =
        framed_points(actor, idiom.actor, interest).into_iter().chain(others).chain(route.iter().copied()).collect();
    // A route is seen from the south, as on the floor plans.
    let front = if idiom.route { glam::Vec2::NEG_Y } else { actor.facing };
    let mut lenses = Vec::new();
    for (bearing_rank, bearing) in (0_u8..).zip(&idiom.bearings) {
        for (side, (pitch_rank, pitch)) in
            [-1.0, 1.0].into_iter().flat_map(|side| (0_u8..).zip(&idiom.pitches).map(move |pitch| (side, pitch)))
        {
            let forward = -raised(turned(front, bearing.value * side), pitch.value);
            // The actor stands on the third behind them, which leaves room to look and move into.
            let place = -THIRD * (LEAD_ROOM_GAIN * actor.facing.perp_dot(forward.truncate())).clamp(-1.0, 1.0);
            let lead = (subjects.len() <= MAX_SUBJECTS_WITH_LEAD_ROOM && !idiom.route && idiom.actor != ShotSize::Hand)
                .then_some((actor.anchor, place));
            for (lens_rank, lens) in (0_u8..).zip(&idiom.lenses) {
                let preference = -Penalty::LaterBearing.times(bearing_rank.into())
                    - Penalty::LaterPitch.times(pitch_rank.into())
                    - Penalty::LaterLens.times(lens_rank.into());
                // A looser frame is a way to keep its edge off a joint.
                for is_loose in [false, true] {
                    let fill = idiom.fill.value * if is_loose { LOOSE_FILL } else { 1.0 };
                    let frame = Fit { millimetres: lens.value, fill, aspect };
                    lenses
                        .push((fitted(&points, forward, frame, lead), preference - Penalty::LooseFrame.when(is_loose)));
                }
            }
        }
    }
    lenses
}

pub(super) fn through_eyes(idiom: &Idiom, subjects: &[Subject], aspect: f32) -> Vec<(Lens, f32)> {
    let Some(body) = subjects[0].presence.body else { return Vec::new() };
    let others = subjects[1..].iter().flat_map(|subject| framed_points(subject.presence, idiom.others, body.head));
    let points: Vec<Vec3> = others.collect();
    let ways: Vec<Vec3> = points.iter().map(|point| (*point - body.head).normalize_or(body.gaze)).collect();
    let target = body.head + Bounds::around(ways).centre().normalize_or(body.gaze);
    let lenses = (0_u8..)
        .zip(&idiom.lenses)
        .map(|(rank, lens)| (Lens::new(body.head, target, lens.value), -Penalty::LaterLens.times(rank.into())));
    let holds_all = |lens: &Lens| {
        let area = screen_box(&lens.projector(aspect), points.iter().copied());
        area.is_some_and(|area| {
            (area.min - 0.5).abs().max((area.max - 0.5).abs()).max_element() < idiom.fill.value / 2.0
        })
    };
    lenses.filter(|(lens, _)| holds_all(lens)).collect()
}

/// Returns the placements of [`around_subjects`] that are free, the best first, with their composition counted in.
pub(super) fn ranked(
    idiom: &Idiom,
    subjects: &[Subject],
    route: &[Vec3],
    aspect: f32,
    is_free: impl Fn(&Lens) -> bool,
) -> Vec<(Lens, f32)> {
    let free = around_subjects(idiom, subjects, route, aspect).into_iter().filter(|(lens, _)| is_free(lens));
    let mut lenses =
        Vec::from_iter(free.map(|(lens, preference)| (lens, preference + composition(&lens, subjects, idiom, aspect))));
    lenses.sort_by(|a, b| b.1.total_cmp(&a.1));
    lenses
}

//! The first-person camera is at the eyes, and looks where the character goes or at what they do. It never rolls.

use glam::{Vec2, Vec3};

use super::trajectory::{Sample, Trajectory, unwrapped};
use crate::base::geometry::{lerp, raised, smoothstep};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::occlusion::Obstacles;
use crate::film::camera::previs::Previs;
use crate::film::camera::ticks::smoothed;
use crate::film::stage::{Framing, Presence};
use crate::graphics::scene::Lens;

/// The eyes turn at most so many radians from straight ahead: to the side, and up or down.
const MAX_GLANCE: Vec2 = Vec2::new(1.3, 0.95);
/// The eyes turn at most this fraction of the way to what is of interest.
const INTEREST_PULL: f32 = 0.9;
/// Between these angles to the side, in radians, a point of interest stops drawing the eyes.
const BEHIND: [f32; 2] = [2.2, 2.9];
/// A point of interest counts as at least this far ahead, so that the eyes never look straight down.
const MIN_INTEREST_METRES: f32 = 0.45;

/// An idle character's turn to an open view is smoothed over this long.
const IDLE_TURN_SECONDS: f32 = 1.0;
/// A glance is smoothed over at least this long.
const MIN_GLANCE_SECONDS: f32 = 0.25;
/// The bob of the head is smoothed over this long.
const HEAD_SECONDS: f32 = 0.1;

/// Only objects this near to the head can be in the way of the eyes.
const OBSTACLE_METRES: f32 = 0.8;
/// The eyes draw back from an obstacle by the least of these metres that is enough.
const RETREATS: [f32; 3] = [0.12, 0.25, 0.4];
/// Drawing back is eased over so many ticks before and after.
const RETREAT_TICKS: usize = 2;

/// The lens's target and its focus lie so many metres ahead of the eyes.
const TARGET_METRES: f32 = 2.0;
const FOCUS_METRES: f32 = 3.2;
/// The focus lies down this slope, wherever the eyes look.
const FOCUS_SLOPE: f32 = -0.2;

pub fn clip(previs: &Previs, trajectory: &Trajectory) -> Clip {
    let settings = &previs.play.stage.filming.first_person;
    let turns = trajectory.each(|sample| {
        let (way, fraction) = (sample.interest.point - sample.landmarks.head, sample.interest.weight * INTEREST_PULL);
        let aside = sample.spot.facing.angle_to(way.truncate().normalize_or(sample.spot.facing));
        // What is right behind is left alone, as there is no telling which way to turn to it.
        let fraction = fraction * (1.0 - smoothstep(BEHIND[0], BEHIND[1], aside.abs()));
        let up = libm::atan2f(way.z, way.truncate().length().max(MIN_INTEREST_METRES));
        Vec2::new(aside, up).clamp(-MAX_GLANCE, MAX_GLANCE) * fraction
            + Vec2::NEG_Y * lerp(settings.pitch.to_radians(), 0.0, fraction)
    });
    let headings =
        smoothed(&unwrapped(trajectory.samples.iter().map(|sample| sample.spot.facing.to_angle())), settings.damping);
    let idling = smoothed(&trajectory.each(|sample| sample.spot.facing.angle_to(sample.outlook)), IDLE_TURN_SECONDS);
    let (turns, heads) = (
        smoothed(&turns, settings.damping.max(MIN_GLANCE_SECONDS)),
        smoothed(&trajectory.each(|sample| sample.landmarks.head), HEAD_SECONDS),
    );
    let eyes = Vec::from_iter(heads.iter().zip(&trajectory.samples).map(|(&head, sample)| {
        let (instant, own) = (sample.instant(previs), Presence::tag_of(trajectory.who));
        let carried = Vec::from_iter(instant.carried_tags());
        let obstacles = Obstacles::of(&instant, |one| {
            one.tag != own && !carried.contains(&one.tag) && one.bounds.distance_to(head) < OBSTACLE_METRES
        });
        // Where the head brushes something, the eyes draw back from it.
        let (back, aside) = (-sample.spot.facing.extend(0.0), sample.spot.facing.perp().extend(0.0));
        let ways = RETREATS.into_iter().flat_map(|by| [back, Vec3::NEG_Z, aside, -aside, Vec3::Z].map(|way| way * by));
        [Vec3::ZERO].into_iter().chain(ways).find(|&way| obstacles.are_clear_of(head + way)).unwrap_or_default()
    }));
    let key = |(index, sample): (usize, &Sample)| {
        let around = eyes[index.saturating_sub(RETREAT_TICKS)..(index + RETREAT_TICKS + 1).min(eyes.len())].iter();
        let offset =
            if eyes[index] == Vec3::ZERO { around.sum::<Vec3>() / (2 * RETREAT_TICKS + 1) as f32 } else { eyes[index] };
        let (eye, way) = (
            heads[index] + offset,
            raised(Vec2::from_angle(headings[index] + idling[index] + turns[index].x), turns[index].y.to_degrees()),
        );
        keyframe(eye, way, settings.lens, sample.spot.room)
    };
    clip_through_eyes(trajectory, trajectory.samples.iter().enumerate().map(key).collect())
}

/// Returns a lens at `eye` that looks along `way`.
pub fn keyframe(eye: Vec3, way: Vec3, millimetres: f32, room: usize) -> Keyframe {
    let focus = eye + way.with_z(FOCUS_SLOPE).normalize() * FOCUS_METRES;
    Keyframe::new(Lens::new(eye, eye + way * TARGET_METRES, millimetres), focus, room)
}

/// Makes a clip that leaves out the head and body of the character who is followed.
pub fn clip_through_eyes(trajectory: &Trajectory, keyframes: Vec<Keyframe>) -> Clip {
    let framing = Framing { eyes_of: Some(trajectory.who), ..Framing::EYE_LEVEL };
    Clip { framing, ..Clip::new(trajectory.span, "", "First person", keyframes) }
}

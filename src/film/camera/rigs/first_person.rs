//! At the eyes, looking where the character goes or at what they do. It never rolls.

use glam::{Vec2, Vec3};

use super::trajectory::{Sample, Trajectory, unwrapped};
use crate::base::geometry::{lerp, raised, smoothstep};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::occlusion::Obstacles;
use crate::film::camera::previs::Previs;
use crate::film::camera::ticks::smoothed;
use crate::film::stage::{Framing, Presence};
use crate::graphics::scene::Lens;

/// In radians: how far the eyes go from straight ahead, to the side and up or down.
const FARTHEST: Vec2 = Vec2::new(1.3, 0.95);

pub fn clip(previs: &Previs, trajectory: &Trajectory) -> Clip {
    let settings = &previs.play.stage.filming.first_person;
    let turns = trajectory.each(|sample| {
        let (way, fraction) = (sample.interest.0 - sample.points[0], sample.interest.1 * 0.9);
        let aside = sample.spot.facing.angle_to(way.truncate().normalize_or(sample.spot.facing));
        // What is right behind is left alone, as there is no telling which way to turn to it.
        let fraction = fraction * (1.0 - smoothstep(2.2, 2.9, aside.abs()));
        let up = libm::atan2f(way.z, way.truncate().length().max(0.45));
        Vec2::new(aside, up).clamp(-FARTHEST, FARTHEST) * fraction
            + Vec2::NEG_Y * lerp(settings.pitch.to_radians(), 0.0, fraction)
    });
    let headings =
        smoothed(&unwrapped(trajectory.samples.iter().map(|sample| sample.spot.facing.to_angle())), settings.damping);
    let idling = smoothed(&trajectory.each(|sample| sample.spot.facing.angle_to(sample.outlook)), 1.0);
    let (turns, heads) =
        (smoothed(&turns, settings.damping.max(0.25)), smoothed(&trajectory.each(|sample| sample.points[0]), 0.1));
    let eyes = Vec::from_iter(heads.iter().zip(&trajectory.samples).map(|(&head, sample)| {
        let (instant, own) = (sample.instant(previs), Presence::tag_of(trajectory.who));
        let carried = Vec::from_iter(instant.carried_tags());
        let obstacles = Obstacles::of(&instant, |one| {
            one.tag != own && !carried.contains(&one.tag) && one.bounds.distance_to(head) < 0.8
        });
        // Where the head brushes something, the eyes draw back from it.
        let (back, aside) = (-sample.spot.facing.extend(0.0), sample.spot.facing.perp().extend(0.0));
        let ways = [0.12, 0.25, 0.4]
            .into_iter()
            .flat_map(|by| [back, Vec3::NEG_Z, aside, -aside, Vec3::Z].map(|way| way * by));
        [Vec3::ZERO].into_iter().chain(ways).find(|&way| obstacles.are_clear_of(head + way)).unwrap_or_default()
    }));
    let key = |(index, sample): (usize, &Sample)| {
        let around = eyes[index.saturating_sub(2)..(index + 3).min(eyes.len())].iter();
        let offset = if eyes[index] == Vec3::ZERO { around.sum::<Vec3>() / 5.0 } else { eyes[index] };
        let (eye, way) = (
            heads[index] + offset,
            raised(Vec2::from_angle(headings[index] + idling[index] + turns[index].x), turns[index].y.to_degrees()),
        );
        Keyframe::new(
            Lens::new(eye, eye + way * 2.0, settings.lens),
            eye + way.with_z(-0.2).normalize() * 3.2,
            sample.spot.room,
        )
    };
    let framing = Framing { eyes_of: Some(trajectory.who), ..Framing::EYE_LEVEL };
    Clip {
        framing,
        ..Clip::new(trajectory.span, "", "First person", trajectory.samples.iter().enumerate().map(key).collect())
    }
}

//! The godlike camera looks down from high above. It circles slowly, and comes nearer for an act.

use glam::{Vec2, Vec3};

use super::trajectory::{Interest, Sample, Trajectory};
use crate::base::geometry::{lerp, raised, turned};
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::previs::Previs;
use crate::film::camera::ticks::{Interval, smoothed};
use crate::film::camera::walls::Walls;
use crate::film::stage::{Framing, Reach};
use crate::graphics::scene::Lens;
use crate::level::film_settings::{Godlike, Projection};

/// The camera aims so many metres above the floor.
pub const TARGET_HEIGHT: f32 = 0.9;
/// The aim moves halfway to what is of interest, but by no more than so many metres.
const MAX_INTEREST_SHIFT: f32 = 2.0;
/// The aim and the zoom are smoothed over these times.
const TARGET_SECONDS: f32 = 1.3;
const ZOOM_SECONDS: f32 = 1.6;
/// Rooms are built as far out as this much film would see, which is one and a half frames, and so many metres more.
const REACH_MILLIMETRES: f32 = 54.0;
const REACH_MARGIN: f32 = 6.0;

/// Where the camera is from what it looks at, in degrees and metres.
#[derive(Clone, Copy)]
pub struct Orbit {
    pub bearing: f32,
    pub pitch: f32,
    pub distance: f32,
}

impl Orbit {
    pub fn of(settings: &Godlike) -> Self {
        Self { bearing: settings.bearing, pitch: settings.pitch, distance: settings.distance }
    }

    pub fn lens(self, settings: &Godlike, target: Vec3) -> Lens {
        let position = target + raised(turned(Vec2::NEG_Y, self.bearing), self.pitch) * self.distance;
        Lens {
            is_orthographic: settings.projection == Projection::Orthographic,
            ..Lens::new(position, target, settings.lens)
        }
    }

    pub fn clip(self, settings: &Godlike, span: Interval, keyframes: Vec<Keyframe>) -> Clip {
        let reach = Reach::Cutaway(self.distance * REACH_MILLIMETRES / settings.lens + REACH_MARGIN);
        Clip {
            framing: Framing { reach, ..Framing::EYE_LEVEL },
            walls: Walls::Sinking,
            ..Clip::new(span, "", "Godlike", keyframes)
        }
    }
}

pub fn clip(previs: &Previs, trajectory: &Trajectory) -> Clip {
    let (stage, settings) = (previs.play.stage, &previs.play.stage.filming.godlike);
    let middles = trajectory.each(|sample| {
        let Interest { point, weight } = sample.interest;
        let middle =
            sample.spot.at.move_towards(point, (point.distance(sample.spot.at) / 2.0).min(MAX_INTEREST_SHIFT) * weight);
        middle.with_z(stage.layout.rooms[sample.spot.room].elevation() + TARGET_HEIGHT)
    });
    let (targets, nearness) =
        (smoothed(&middles, TARGET_SECONDS), smoothed(&trajectory.each(|sample| sample.interest.weight), ZOOM_SECONDS));
    let key = |(index, sample): (usize, &Sample)| {
        let orbit = Orbit { bearing: settings.bearing + settings.orbit * sample.time, ..Orbit::of(settings) };
        let millimetres = settings.lens * lerp(1.0, settings.zoom, nearness[index]);
        Keyframe::new(
            Lens { millimetres, ..orbit.lens(settings, targets[index]) },
            sample.spot.at.with_z(targets[index].z),
            sample.spot.room,
        )
    };
    Orbit::of(settings).clip(settings, trajectory.span, trajectory.samples.iter().enumerate().map(key).collect())
}

//! From high above. It circles slowly, and comes nearer for an act.

use glam::{Affine3A, Vec2, Vec3};

use super::Trajectory;
use crate::base::geometry::{lerp, raised, turned};
use crate::film::camera::previs::Previs;
use crate::film::camera::reel::{Clip, Interval, Keyframe, Walls, smoothed};
use crate::film::stage::{Framing, Reach};
use crate::graphics::scene::{Cut, Layer, Lens, Scene, View, WallLine};
use crate::level::film_settings::{Godlike, Projection};

/// A wall takes this long to sink before it would hide someone, and to rise after.
const SINKING_SECONDS: f32 = 0.5;
/// A sunk wall's stub is this share of its height.
const STUB_SHARE: f32 = 0.5 / crate::film::layout::WALL_HEIGHT;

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
        let reach = Reach::Cutaway(self.distance * 54.0 / settings.lens + 6.0);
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
        let (interest, fraction) = sample.interest;
        let middle =
            sample.spot.at.move_towards(interest, (interest.distance(sample.spot.at) / 2.0).min(2.0) * fraction);
        middle.with_z(stage.layout.rooms[sample.spot.room].elevation() + 0.9)
    });
    let (targets, nearness) = (smoothed(&middles, 1.3), smoothed(&trajectory.each(|sample| sample.interest.1), 1.6));
    let key = |(index, sample): (usize, &super::Sample)| {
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

/// Lowers each wall, with what hangs on it, by how much of the time around now it is cut. `view_after` gives the view
/// so many seconds from now.
pub fn sink_walls(scene: &mut Scene, floor: f32, view_after: impl Fn(f32) -> View) {
    const SAMPLES: u8 = 25;
    let lags = (0..SAMPLES).map(|nth| (f32::from(nth) / f32::from(SAMPLES - 1) - 0.5) * 2.0 * SINKING_SECONDS);
    let (views, mut last) = (Vec::from_iter(lags.map(view_after)), None);
    let mut sunk = |wall: WallLine| {
        let count = || {
            views.iter().filter(|view| view.cuts(wall)).count().min(SAMPLES as usize / 2 + 1) as f32
                / f32::from(SAMPLES / 2 + 1)
        };
        last.insert(last.filter(|(other, _)| *other == wall).unwrap_or_else(|| (wall, count()))).1
    };
    scene.objects.retain_mut(|object| {
        let (Cut::With(wall) | Cut::Stub(wall)) = object.cut else { return true };
        let (fraction, is_stub) = (sunk(wall), matches!(object.cut, Cut::Stub(_)));
        object.cut = Cut::Never;
        if fraction > 0.0 && !is_stub {
            let height = lerp(1.0, if object.layer == Layer::Shell { STUB_SHARE } else { 0.0 }, fraction);
            let squash = Affine3A::from_translation(Vec3::Z * floor * (1.0 - height))
                * Affine3A::from_scale(Vec3::new(1.0, 1.0, height));
            (object.set_from_mesh, object.bounds) = (squash * object.set_from_mesh, object.bounds.transformed(&squash));
        }
        is_stub == (fraction == 1.0)
    });
}

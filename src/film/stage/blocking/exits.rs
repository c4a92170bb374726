//! Where two rooms do not meet in space, a walker goes out of sight in one and comes into sight in the other.
//!
//! A camera that goes with them cuts at the threshold.
//! For any other, they cover more ground in the same time: on up the ladder, or into the dark of the landing.

use std::sync::Arc;

use glam::Vec3;

use crate::film::layout::{Link, Room, WALL_HEIGHT};
use crate::film::stage::Stage;
use crate::graphics::scene::Object;

/// The back wall of a landing lies this far behind its door, and the threshold this far.
const LANDING: f32 = 1.75;
pub(super) const IN_LANDING: f32 = 0.7;
/// Beyond the threshold, stairs go on at this fraction of the slope that they began with.
const ONWARD_SLOPE: f32 = 0.8;
/// A walker reaches this far from their middle to their trailing heel, and this far from their feet
/// to the top of their hat.
const TRAIL: f32 = 0.55;
const STATURE: f32 = 2.05;
/// A climber's feet end this far above the ceiling, and the floor hides what is this far below it.
const ABOVE_CEILING: f32 = 0.05;
const BELOW_FLOOR: f32 = 0.01;

/// A veil is a ceiling, floor or dark wall, past which nothing is drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Veil {
    pub at: Vec3,
    pub away: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Exit {
    /// This leads from the threshold to where all of the walker is behind the veil.
    pub beyond: Vec3,
    pub veil: Veil,
}

impl Veil {
    fn depth_of(&self, point: Vec3) -> f32 {
        (point - self.at).dot(self.away)
    }

    pub fn hides(&self, point: Vec3) -> bool {
        self.depth_of(point) > 0.0
    }

    /// Returns what is left of `object` on this side.
    pub fn trim(&self, object: Object) -> Object {
        if !object.bounds.corners().into_iter().any(|corner| self.hides(corner)) {
            return object;
        }
        let (to_set, to_mesh) = (object.set_from_mesh, object.set_from_mesh.inverse());
        let depth = |point: Vec3| self.depth_of(to_set.transform_point3(point));
        let kept = object.mesh.part(|corners| corners.into_iter().any(|corner| depth(corner) < 0.0));
        let mesh = kept.bent(|point| point - to_mesh.transform_vector3(self.away) * depth(point).max(0.0));
        let bounds = if mesh.triangles.is_empty() { object.bounds } else { mesh.bounds.transformed(&to_set) };
        Object { mesh: Arc::new(mesh), bounds, ..object }
    }
}

impl Exit {
    /// The walker is on the `threshold` of one end of a passage, and is `size` times the usual height.
    /// Returns `None` if the passage leads straight into the next room.
    pub fn of_passage(stage: &Stage, passage: usize, end: usize, threshold: Vec3, size: f32) -> Option<Self> {
        let way = Some(&stage.layout.passages[passage]).filter(|way| way.link == Link::Marked)?;
        let (mouth, look) = (&way.ends[end], stage.set.doors.passage_look(passage));
        let room = &stage.layout.rooms[mouth.room];
        if look.opening.is_none() {
            return Some(Self::upright(room, threshold, stage.set.doors.slope(passage, end).is_gt(), size));
        }
        let has_landing = mouth.has_alcove && !look.beyond.is_empty();
        let veil = Veil {
            at: room.on_floor(mouth.inside(if has_landing { -LANDING } else { 0.0 })),
            away: -mouth.inward.extend(0.0),
        };
        let metres = (TRAIL * size - veil.depth_of(threshold)).max(0.0);
        let slope = if has_landing { (threshold.z - room.elevation() - look.sill) / IN_LANDING } else { 0.0 };
        Some(Self { beyond: veil.away.with_z(ONWARD_SLOPE * slope) * metres, veil })
    }

    /// Returns the way out through the ceiling or the floor.
    pub fn upright(room: &Room, from: Vec3, is_up: bool, size: f32) -> Self {
        let floor = room.elevation();
        let (veil, feet, away) = if is_up {
            (floor + WALL_HEIGHT, floor + WALL_HEIGHT + ABOVE_CEILING, Vec3::Z)
        } else {
            (floor - BELOW_FLOOR, floor - STATURE * size, Vec3::NEG_Z)
        };
        Self { beyond: Vec3::Z * (feet - from.z), veil: Veil { at: from.with_z(veil), away } }
    }
}

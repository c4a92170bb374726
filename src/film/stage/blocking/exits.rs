//! Where two rooms do not meet in space, a walker goes out of sight in one and comes into sight in the other.
//!
//! A camera that goes with them cuts at the threshold. For any other, they cover more ground in the same time: on up the
//! ladder, or into the dark of the landing.

use std::sync::Arc;

use glam::Vec3;

use crate::base::name::EntityId;
use crate::film::layout::{Link, WALL_HEIGHT};
use crate::film::stage::scene::SceneBuilder;
use crate::film::stage::track::Track;
use crate::film::stage::{Beat, Spot, Stage};
use crate::graphics::scene::Object;

/// The back wall of a landing lies this far behind its door, and the threshold this far.
const LANDING: f32 = 1.75;
pub(in crate::film::stage) const IN_LANDING: f32 = 0.7;
/// From the middle of a walker to their trailing heel, and from their feet to the top of their hat.
const TRAIL: f32 = 0.55;
const STATURE: f32 = 2.05;

/// A ceiling, floor or dark wall, past which nothing is drawn.
#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Veil {
    pub at: Vec3,
    pub away: Vec3,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Exit {
    /// From the threshold to where all of the walker is behind the veil.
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

    /// What is left of `object` on this side.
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

impl Stage<'_> {
    /// For `who` on the `threshold` of one end of a passage. `None` if it leads straight into the next room.
    pub(in crate::film::stage) fn exit(
        &self,
        who: EntityId,
        passage: usize,
        end: usize,
        threshold: Vec3,
    ) -> Option<Exit> {
        let way = Some(&self.layout.passages[passage]).filter(|way| way.link == Link::Marked)?;
        let (mouth, look) = (&way.ends[end], self.passage_look(passage));
        let (room, size) =
            (&self.layout.rooms[mouth.room], self.looks.costumes.get(&who).map_or(1.0, |one| one.height()));
        if look.opening.is_none() {
            return Some(self.upright_exit(mouth.room, threshold, self.slope(passage, end).is_gt(), size));
        }
        let has_landing = mouth.has_alcove && !look.beyond.is_empty();
        let veil = Veil {
            at: room.on_floor(mouth.inside(if has_landing { -LANDING } else { 0.0 })),
            away: -mouth.inward.extend(0.0),
        };
        let metres = (TRAIL * size - veil.depth_of(threshold)).max(0.0);
        // Stairs go on as they began.
        let slope = if has_landing { (threshold.z - room.elevation() - look.sill) / IN_LANDING } else { 0.0 };
        Some(Exit { beyond: veil.away.with_z(0.8 * slope) * metres, veil })
    }

    /// Through the ceiling or the floor.
    pub(in crate::film::stage) fn upright_exit(&self, room: usize, from: Vec3, is_up: bool, size: f32) -> Exit {
        let floor = self.layout.rooms[room].elevation();
        let (veil, feet, away) = if is_up {
            (floor + WALL_HEIGHT, floor + WALL_HEIGHT + 0.05, Vec3::Z)
        } else {
            (floor - 0.01, floor - STATURE * size, Vec3::NEG_Z)
        };
        Exit { beyond: Vec3::Z * (feet - from.z), veil: Veil { at: from.with_z(veil), away } }
    }
}

impl<'a> Beat<'a> {
    /// `is_whole` for a camera that stays behind when they go out of sight.
    pub(in crate::film::stage) fn track_of(&self, who: EntityId, is_whole: bool) -> Option<&Track<'a>> {
        self.tracks.get(&who).map(|track| if is_whole { track.whole() } else { track })
    }
}

impl<'s, 'a> SceneBuilder<'s, 'a> {
    pub fn stays_behind(&self, who: EntityId) -> bool {
        self.play.is_some() && self.framing.eases_jumps && self.framing.goes_with != Some(who)
    }

    pub fn track_of(&self, who: EntityId) -> Option<&'s Track<'a>> {
        self.beat.track_of(who, self.stays_behind(who))
    }

    pub fn spot_of(&self, who: EntityId) -> Option<Spot> {
        let resting = self.beat.placement(self.time).spot(who)?;
        Some(self.track_of(who).map_or(resting, |track| track.at(self.time).spot))
    }

    pub fn veil_of(&self, who: EntityId) -> Option<Veil> {
        self.track_of(who).filter(|_| self.stays_behind(who))?.veil(self.time)
    }
}

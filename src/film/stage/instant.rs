//! The scene at one instant, and where in it each character, thing and door is.

use glam::{Vec2, Vec3};

use super::clash::Bone;
use super::{Cue, Participant, Reach, Stage};
use crate::base::geometry::Bounds;
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::Name;
use crate::graphics::scene::{Object, Projector, Scene};

/// The objects of an entity are tagged by its id. Those of stand-ins and passages are numbered from these.
pub(super) const FIRST_STAND_IN_TAG: u32 = 1 << 23;
pub(super) const FIRST_DOOR_TAG: u32 = 1 << 24;
/// Something is right beside a figure if it is within this distance, even through a doorway.
const BESIDE: f32 = 1.8;

/// A framing is what a camera needs of the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    pub reach: Reach,
    /// This character's head and trunk are left out.
    pub eyes_of: Option<EntityId>,
    /// Figures are drawn larger than life in distant views.
    pub figure_scale: f32,
    /// The camera cuts with this character, if they are suddenly somewhere else.
    pub goes_with: Option<EntityId>,
    /// If this is set, the others walk out of sight or shrink away, so as not to pop.
    pub eases_jumps: bool,
}

impl Framing {
    pub const EYE_LEVEL: Self =
        Self { reach: Reach::EyeLevel, eyes_of: None, figure_scale: 1.0, goes_with: None, eases_jumps: true };
}

/// The detail says which figures are worth their whole mesh.
/// The others get a rough one, which does for rays and shadows.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    All,
    None,
    SeenBy(Projector),
    /// This is for an inventory, which gives a figure as its costume and pose.
    Jointed,
}

pub(crate) struct Instant {
    pub scene: Scene,
    pub presences: Vec<Presence>,
    /// These are props in the hand for roles that nothing in the level plays, each with its role.
    pub(super) stand_ins: Vec<(String, Presence)>,
    /// The action is in this room.
    pub room: usize,
    /// All of these rooms are in the scene.
    pub rooms: Vec<usize>,
}

/// A presence is where one participant is in a scene.
#[derive(Clone)]
pub(crate) struct Presence {
    pub participant: Participant,
    /// Its objects in the scene have this tag.
    pub tag: u32,
    pub room: usize,
    pub bounds: Bounds,
    /// Marks aim at this point.
    pub anchor: Vec3,
    pub facing: Vec2,
    /// A frame that holds these points shows all of it.
    pub outline: Vec<Vec3>,
    pub body: Option<Body>,
    /// It is in someone's hand, or on their belt or back.
    pub is_carried: bool,
    /// Only a character has bones.
    pub bones: Vec<Bone>,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub head: Vec3,
    pub waist: Vec3,
    pub hands: [Vec3; 2],
    pub elbows: [Vec3; 2],
    /// These are short lines across the neck, the knees and the ankles, where a frame should not cut.
    pub joints: [[Vec3; 2]; 5],
    pub gaze: Vec3,
    pub is_upright: bool,
}

impl Presence {
    pub fn tag_of(entity: EntityId) -> u32 {
        entity.0 + 1
    }

    pub(super) fn of(participant: Participant, room: usize, object: &Object) -> Self {
        Self {
            tag: participant.entity().map_or(0, Self::tag_of),
            participant,
            room,
            bounds: object.bounds,
            anchor: object.bounds.centre(),
            facing: object.set_from_mesh.transform_vector3(Vec3::Y).truncate().normalize_or(Vec2::Y),
            outline: object.mesh.bounds.corners().map(|corner| object.set_from_mesh.transform_point3(corner)).to_vec(),
            body: None,
            is_carried: false,
            bones: Vec::new(),
        }
    }
}

impl Instant {
    pub(super) fn new(scene: Scene, room: usize, rooms: Vec<usize>) -> Self {
        Self { scene, presences: Vec::new(), stand_ins: Vec::new(), room, rooms }
    }

    /// A door is found on the side that is in the instant's room.
    pub fn find(&self, stage: &Stage, participant: Participant) -> Option<&Presence> {
        match participant {
            Participant::Door(door) => self.doorway(stage.layout.passage_of[door]),
            Participant::Entity(_) => self.presences.iter().find(|presence| presence.participant == participant),
        }
    }

    pub fn in_role(&self, stage: &Stage, cue: &Cue, role: &Name) -> Option<&Presence> {
        let stand_in = || {
            self.stand_ins
                .iter()
                .find(|(other, _)| keyword(other) == keyword(&role.value))
                .map(|(_, presence)| presence)
        };
        cue.role(role).map_or_else(stand_in, |participant| self.find(stage, participant))
    }

    /// Returns whether something is where the action is: in its room, or right beside someone who is.
    pub fn is_at_hand(&self, presence: &Presence) -> bool {
        let is_beside = |other: &Presence| other.body.is_some() && other.anchor.distance(presence.anchor) < BESIDE;
        presence.room == self.room || self.presences.iter().any(|other| other.room == self.room && is_beside(other))
    }

    /// Lists the tags of all that is in a hand or on a belt.
    pub fn carried_tags(&self) -> impl Iterator<Item = u32> {
        let all = self.presences.iter().chain(self.stand_ins.iter().map(|(_, presence)| presence));
        all.filter(|presence| presence.is_carried).map(|presence| presence.tag)
    }

    pub fn doorway(&self, passage: usize) -> Option<&Presence> {
        self.presences
            .iter()
            .find(|presence| presence.tag == FIRST_DOOR_TAG + passage as u32 && presence.room == self.room)
    }
}

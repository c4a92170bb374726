//! The scene at one instant of a beat, and where in it each character, thing and door is.

pub(super) mod doorways;
pub(super) mod dropped_props;
pub(super) mod figures;
pub(super) mod inventory;
pub(super) mod skinned_meshes;
pub(super) mod things;

use glam::{Vec2, Vec3};

use crate::base::geometry::{Bounds, smoothstep};
use crate::base::name::EntityId;
use crate::base::yaml::keyword;
use crate::film::kit::Name;
use crate::film::stage::blocking::exits::Veil;
use crate::film::stage::clash::Bone;
use crate::film::stage::scene::inventory::Label;
use crate::film::stage::scene::things::Grasp;
use crate::film::stage::{Beat, Participant, Placement, Play, Reach, Stage};
use crate::graphics::scene::{Contact, Object, Projector, Scene};

pub(super) const FIRST_STAND_IN_TAG: u32 = 1 << 23;
pub(super) const FIRST_DOOR_TAG: u32 = 1 << 24;
/// Doors and lids take this long to move.
pub(super) const OPENING_SECONDS: f32 = 0.45;
/// In the open air, a film shows the rooms within so many metres.
const FARTHEST: f32 = 40.0;
pub(super) const SHRINKING_SECONDS: f32 = 0.3;

/// What a camera needs of the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    pub reach: Reach,
    /// Whose head and body to leave out.
    pub eyes_of: Option<EntityId>,
    /// Figures are drawn larger than life in distant views.
    pub figure_scale: f32,
    /// Whom the camera cuts with, if they are suddenly somewhere else.
    pub goes_with: Option<EntityId>,
    /// Whether the others walk out of sight or shrink away, so as not to pop.
    pub eases_jumps: bool,
}

impl Framing {
    pub const EYE_LEVEL: Self =
        Self { reach: Reach::EyeLevel, eyes_of: None, figure_scale: 1.0, goes_with: None, eases_jumps: true };
}

pub(crate) struct Instant {
    pub scene: Scene,
    pub presences: Vec<Presence>,
    /// Props in the hand for roles that nothing in the level plays, each with its role.
    pub(super) stand_ins: Vec<(String, Presence)>,
    /// Where the action is.
    pub room: usize,
    /// All that are in the scene.
    pub rooms: Vec<usize>,
}

#[derive(Clone)]
pub(crate) struct Presence {
    pub participant: Participant,
    /// That of its objects in the scene.
    pub tag: u32,
    pub room: usize,
    pub bounds: Bounds,
    /// The point that marks aim at.
    pub anchor: Vec3,
    pub facing: Vec2,
    /// Points to keep in the frame to show all of it.
    pub outline: Vec<Vec3>,
    pub body: Option<Body>,
    /// It is in someone's hand, or on their belt or back.
    pub is_carried: bool,
    /// Empty unless it is a character.
    pub bones: Vec<Bone>,
}

#[derive(Clone, Copy)]
pub(crate) struct Body {
    pub head: Vec3,
    pub waist: Vec3,
    pub hands: [Vec3; 2],
    pub elbows: [Vec3; 2],
    /// Short lines across the neck, the knees and the ankles, where a frame should not cut.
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

    pub fn in_role(&self, stage: &Stage, cue: &crate::film::stage::Cue, role: &Name) -> Option<&Presence> {
        let stand_in = || {
            self.stand_ins
                .iter()
                .find(|(other, _)| keyword(other) == keyword(&role.value))
                .map(|(_, presence)| presence)
        };
        cue.role(role).map_or_else(stand_in, |participant| self.find(stage, participant))
    }

    /// Whether something is where the action is: in its room, or right beside someone who is.
    pub fn is_at_hand(&self, presence: &Presence) -> bool {
        let is_beside = |other: &Presence| other.body.is_some() && other.anchor.distance(presence.anchor) < 1.8;
        presence.room == self.room || self.presences.iter().any(|other| other.room == self.room && is_beside(other))
    }

    /// Those of all that is in a hand or on a belt.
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

/// An instant while it is put together.
pub(super) struct SceneBuilder<'s, 'a> {
    pub stage: &'s Stage<'a>,
    /// These three are those of whoever or whatever is being added.
    pub beat: &'s Beat<'a>,
    pub time: f32,
    pub veil: Option<Veil>,
    /// In a film, all the beats, and the time on their clock.
    pub play: Option<(&'s Play<'s, 'a>, f32)>,
    pub framing: Framing,
    pub detail: Detail,
    /// The rooms that the lens can see into.
    pub seen: Vec<usize>,
    pub instant: Instant,
    pub grasps: Vec<Grasp>,
    /// For an inventory: what some objects are, by their places in the scene.
    pub labels: Vec<(usize, Label<'a>)>,
}

/// Which figures are worth their whole mesh. The others get a rough one, which does for rays and shadows.
#[derive(Clone, Copy)]
pub(crate) enum Detail {
    All,
    None,
    SeenBy(Projector),
    /// For an inventory, which gives a figure as its costume and pose.
    Jointed,
}

impl<'a> Stage<'a> {
    /// Of one beat alone, as a panel shows it.
    pub fn instant(&self, beat: &Beat<'a>, time: f32, framing: Framing) -> Instant {
        let room = self.focus_room(beat, time);
        let rooms = self.rooms_in_reach(room, framing.reach);
        let instant = Instant::new(self.empty_scene(room, &rooms, framing.reach), room, rooms.clone());
        SceneBuilder::new(self, (beat, time), framing, Detail::All, rooms, instant).finish()
    }
}

impl Play<'_, '_> {
    /// Round `room`.
    pub fn instant(&self, room: usize, time: f32, framing: Framing, detail: Detail) -> Instant {
        let (stage, mut rooms) = (self.stage, self.stage.rooms_in_reach(room, framing.reach));
        let afar = || stage.rooms_in_reach(room, Reach::Cutaway(FARTHEST));
        let seen = match (detail, framing.reach) {
            (Detail::SeenBy(projector), Reach::EyeLevel) => stage.rooms_seen(room, &projector).unwrap_or_else(afar),
            _ => rooms.clone(),
        };
        rooms.extend(Vec::from_iter(seen.iter().filter(|room| !rooms.contains(room))));
        let instant = Instant::new(stage.steady_scene(room, &seen, framing.reach), room, rooms);
        SceneBuilder::of_play(self, time, framing, detail, seen, instant).finish()
    }
}

impl<'s, 'a> SceneBuilder<'s, 'a> {
    fn new(
        stage: &'s Stage<'a>,
        (beat, time): (&'s Beat<'a>, f32),
        framing: Framing,
        detail: Detail,
        seen: Vec<usize>,
        instant: Instant,
    ) -> Self {
        let (veil, play, grasps, labels) = Default::default();
        Self { stage, beat, time, veil, play, framing, detail, seen, instant, grasps, labels }
    }

    pub fn of_play(
        play: &'s Play<'s, 'a>,
        time: f32,
        framing: Framing,
        detail: Detail,
        seen: Vec<usize>,
        instant: Instant,
    ) -> Self {
        let now = play.within(play.latest(time), time);
        Self { play: Some((play, time)), ..Self::new(play.stage, now, framing, detail, seen, instant) }
    }

    fn finish(mut self) -> Instant {
        let (stage, rooms) = (self.stage, self.instant.rooms.clone());
        for &(passage, end) in rooms.iter().flat_map(|&room| stage.layout.passages_of(room)) {
            self.turn_to(Participant::Door(stage.layout.passages[passage].doors[0]));
            self.add_doorway(passage, end);
        }
        for &who in stage.looks.costumes.keys() {
            self.turn_to(Participant::Entity(who));
            if let Some(spot) = self.spot_of(who).filter(|spot| rooms.contains(&spot.room)) {
                self.add_character(who, spot);
            }
        }
        for &thing in stage.looks.things.keys() {
            self.turn_to(Participant::Entity(thing));
            self.add_thing_where_it_is(thing);
        }
        self.add_stands();
        self.add_boats(&rooms);
        self.instant
    }

    pub fn turn_to(&mut self, participant: Participant) {
        if let Some((play, time)) = self.play {
            (self.beat, self.time) = play.within(play.owner(participant, time), time);
        }
        self.veil = participant.entity().and_then(|entity| self.veil_of(entity));
    }

    pub fn add(&mut self, presence: Presence, objects: impl IntoIterator<Item = Object>) {
        objects.into_iter().for_each(|object| self.add_object(object.tagged(presence.tag)));
        self.instant.presences.push(presence);
    }

    pub fn add_object(&mut self, object: Object) {
        self.instant.scene.objects.push(if let Some(veil) = self.veil { veil.trim(object) } else { object });
    }

    /// The soft shadow under someone who is at `feet`.
    pub fn add_contact(&mut self, feet: Vec3, contact: Contact) {
        let is_near_floor = (feet.z - contact.centre.z).abs() < 1.0;
        if is_near_floor && self.veil.is_none_or(|veil| !veil.hides(feet)) {
            self.instant.scene.contacts.push(contact);
        }
    }

    /// Eases from how it is before the effect to how it is after.
    pub fn eased(&self, is_so: impl Fn(&Placement) -> bool) -> f32 {
        let [from, to] = [&self.beat.before, &self.beat.after].map(|placement| f32::from(is_so(placement)));
        from + (to - from)
            * smoothstep(self.beat.effect, (self.beat.effect + OPENING_SECONDS).min(self.beat.seconds), self.time)
    }

    /// In a film, what has to jump at one of `times` shrinks to nothing before it and grows back after.
    pub fn size_round(&self, times: impl Iterator<Item = f32>) -> f32 {
        let size = |jump: f32| {
            let room = if self.time <= jump && jump > 0.0 { jump } else { self.beat.seconds - jump };
            smoothstep(0.0, SHRINKING_SECONDS.min(room), (self.time - jump).abs())
        };
        times.filter(|_| self.play.is_some()).map(size).fold(1.0, f32::min).max(1e-3)
    }
}

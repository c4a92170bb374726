//! The scene at one instant of a beat, and where in it each character, thing and door is.

use glam::{Affine3A, Vec2, Vec3};

use super::cast::between;
use super::clash::Bone;
use super::{Beat, Player, Reach, Stage, Tableau};
use crate::geometry::{Bounds, placed, smoothstep};
use crate::kit::Name;
use crate::name::EntityId;
use crate::rules::Place;
use crate::scene::{Contact, Layer, Object, Scene};

pub(super) const FIRST_STAND_IN_TAG: u32 = 1 << 23;
const FIRST_DOOR_TAG: u32 = 1 << 24;
/// Doors and lids take this long to move.
const OPENING_SECONDS: f32 = 0.45;
const FALL_SECONDS: f32 = 0.7;

/// What a camera needs of the stage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Framing {
    pub reach: Reach,
    /// Whose head and body to leave out.
    pub eyes_of: Option<EntityId>,
    /// Figures are drawn larger than life in distant views.
    pub figure_scale: f32,
}

impl Framing {
    pub const EYE_LEVEL: Self = Self { reach: Reach::EyeLevel, eyes_of: None, figure_scale: 1.0 };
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
    pub player: Player,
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
    /// None unless it is a character.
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

    pub(super) fn of(player: Player, room: usize, object: &Object) -> Self {
        Self {
            tag: player.entity().map_or(0, Self::tag_of),
            player,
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
    /// A door is found on the side that is in the instant's room.
    pub fn find(&self, stage: &Stage, player: Player) -> Option<&Presence> {
        match player {
            Player::Door(door) => self.doorway(stage.layout.passage_of[door]),
            Player::Entity(_) => self.presences.iter().find(|presence| presence.player == player),
        }
    }

    pub fn in_role(&self, stage: &Stage, cue: &super::Cue, role: &Name) -> Option<&Presence> {
        let stand_in = || self.stand_ins.iter().find(|(other, _)| *other == role.value).map(|(_, presence)| presence);
        cue.role(role).map_or_else(stand_in, |player| self.find(stage, player))
    }

    /// Whether something is where the action is: in its room, or right beside someone who is.
    pub fn is_at_hand(&self, presence: &Presence) -> bool {
        let is_beside = |other: &Presence| other.body.is_some() && other.anchor.distance(presence.anchor) < 1.8;
        presence.room == self.room || self.presences.iter().any(|other| other.room == self.room && is_beside(other))
    }

    pub fn doorway(&self, passage: usize) -> Option<&Presence> {
        self.presences
            .iter()
            .find(|presence| presence.tag == FIRST_DOOR_TAG + passage as u32 && presence.room == self.room)
    }
}

/// An instant while it is put together.
pub(super) struct Shooting<'s, 'a> {
    pub stage: &'s Stage<'a>,
    pub beat: &'s Beat<'a>,
    pub time: f32,
    pub framing: Framing,
    pub instant: Instant,
}

impl<'a> Stage<'a> {
    pub fn instant(&self, beat: &Beat<'a>, time: f32, framing: Framing) -> Instant {
        self.instant_in(self.focus_room(beat, time), beat, time, framing)
    }

    pub fn instant_in(&self, room: usize, beat: &Beat<'a>, time: f32, framing: Framing) -> Instant {
        let rooms = self.rooms_in_reach(room, framing.reach);
        let instant = Instant {
            scene: self.empty_scene(room, &rooms, framing.reach),
            presences: Vec::new(),
            stand_ins: Vec::new(),
            room,
            rooms: rooms.clone(),
        };
        let mut shooting = Shooting { stage: self, beat, time, framing, instant };
        for &(passage, end) in rooms.iter().flat_map(|&room| self.layout.passages_of(room)) {
            shooting.add_doorway(passage, end);
        }
        for &who in self.looks.costumes.keys() {
            if let Some(spot) = beat.spot_of(who, time).filter(|spot| rooms.contains(&spot.room)) {
                shooting.add_character(who, spot);
            }
        }
        for &thing in self.looks.things.keys() {
            if let Some((room, frame)) = shooting.loose_frame(thing).filter(|(room, _)| rooms.contains(room)) {
                shooting.add_thing(thing, room, frame);
            }
        }
        for stand in beat.tableau(time).stands.iter().filter(|stand| rooms.contains(&stand.room)) {
            let mesh = self.dressing(self.stand_of(stand.room).0, stand.room);
            shooting.instant.scene.objects.push(Object::new(mesh, placed(stand.at, stand.facing), Layer::Furniture));
        }
        shooting.add_boats(&rooms);
        shooting.instant
    }
}

impl Shooting<'_, '_> {
    pub fn add(&mut self, presence: Presence, objects: impl IntoIterator<Item = Object>) {
        self.instant.scene.objects.extend(objects.into_iter().map(|object| object.tagged(presence.tag)));
        self.instant.presences.push(presence);
    }

    /// Eases from how it is before the effect to how it is after.
    fn eased(&self, is_so: impl Fn(&Tableau) -> bool) -> f32 {
        let [from, to] = [&self.beat.before, &self.beat.after].map(|tableau| f32::from(is_so(tableau)));
        from + (to - from) * smoothstep(self.beat.effect, self.beat.effect + OPENING_SECONDS, self.time)
    }

    fn add_doorway(&mut self, passage: usize, end: usize) {
        let (stage, way) = (self.stage, &self.stage.layout.passages[passage]);
        let stays_open =
            way.doors.iter().all(|&door| !stage.setting.doors[door].guarded && stage.looks.doors[door].verb.is_none());
        let crossings =
            self.beat.crossings.iter().chain(&self.beat.others_crossings).filter(|one| one.passage == passage);
        let for_walkers = crossings.map(|crossing| {
            let shuts =
                if stays_open { 0.0 } else { smoothstep(1.0, 1.0 + OPENING_SECONDS, self.time - crossing.times[1]) };
            smoothstep(-1.9, -1.9 + OPENING_SECONDS * 1.5, self.time - crossing.times[0]) * (1.0 - shuts)
        });
        let left_open = f32::from(stays_open && self.beat.before.used.contains(&passage));
        let openness =
            for_walkers.fold(self.eased(|tableau| stage.stands_open(&tableau.state, passage)).max(left_open), f32::max);
        let objects = stage.doorway(passage, end, &self.beat.tableau(self.time).state, openness);
        let (mouth, look) = (&way.ends[end], stage.looks.doors[way.doors[0]]);
        let (room, aside) = (&stage.layout.rooms[mouth.room], mouth.inward.perp() * mouth.width / 2.0);
        let heights = look.opening.map_or([0.0, 1.0], |[_, height]| [look.sill, (look.sill + height + 0.45).min(2.8)]);
        let corners = [-aside, aside]
            .map(|aside| heights.map(|z| room.on_floor(mouth.inside(look.foot + 0.1) + aside) + Vec3::Z * z));
        let bounds = Bounds::around(corners.into_iter().flatten());
        let target = stage.target(&self.beat.before, Player::Door(way.doors[0]), mouth.room);
        let presence = Presence {
            player: Player::Door(way.doors[0]),
            tag: FIRST_DOOR_TAG + passage as u32,
            room: mouth.room,
            anchor: target.map_or(bounds.centre(), |target| target.anchor),
            bounds,
            facing: mouth.inward,
            outline: corners.as_flattened().to_vec(),
            body: None,
            is_carried: false,
            bones: Vec::new(),
        };
        self.add(presence, objects);
    }

    /// What a step names, or takes from, stands open while the actor is at it.
    fn openness(&self, thing: EntityId) -> f32 {
        let (beat, looks) = (self.beat, &self.stage.looks);
        let has_part = |player: Player| {
            beat.cue.roles.iter().any(|(_, other)| *other == player) || beat.cue.named.contains(&player)
        };
        let holds_part =
            |id: &EntityId| beat.before.state.place(*id) == Place::HeldBy(thing) && has_part(Player::Entity(*id));
        let is_used =
            looks.things[&thing].prop.hides && (has_part(Player::Entity(thing)) || looks.things.keys().any(holds_part));
        let in_use = smoothstep(0.0, 0.25, (self.time - beat.act[0]) / (beat.act[1] - beat.act[0]).max(0.01))
            * (1.0 - smoothstep(beat.act[1] - 0.2, beat.seconds, self.time));
        self.eased(|tableau| looks.is_open(&tableau.state, thing)).max(in_use * f32::from(is_used))
    }

    /// `None` for a thing that is out of sight, or on somebody.
    fn loose_frame(&self, thing: EntityId) -> Option<(usize, Affine3A)> {
        let (stage, beat, tableau) = (self.stage, self.beat, self.beat.tableau(self.time));
        let is_shut_in = matches!(tableau.state.place(thing), Place::HeldBy(holder)
            if stage.looks.things.get(&holder).is_some_and(|look| look.prop.hides) && self.openness(holder) < 0.3);
        if is_shut_in || self.in_hand(thing).is_some() {
            return None;
        }
        match [&beat.before, &beat.after].map(|tableau| stage.resting_frame(tableau, thing)) {
            [Some((room, from)), Some((same, to))] if room == same && from.translation.z > to.translation.z + 1.0 => {
                let share = ((self.time - beat.effect) / FALL_SECONDS + 1.0).clamp(0.0, 1.0);
                Some((room, between(&from, &to, share * share)))
            }
            // What a step names and sends away stays in view until its panel has been seen.
            [Some(from), to] if to.is_none_or(|to| to.0 != from.0) && self.lingers(thing) => Some(from),
            _ => stage.resting_frame(tableau, thing),
        }
    }

    fn lingers(&self, thing: EntityId) -> bool {
        let is_ever_held = self.beat.holdings.iter().any(|holding| holding.item == super::acting::Item::Thing(thing));
        !is_ever_held && self.beat.cue.named.contains(&Player::Entity(thing)) && self.time < self.beat.time_at(0.9)
    }

    pub fn add_thing(&mut self, thing: EntityId, room: usize, frame: Affine3A) {
        let states = self.stage.states_of(&self.beat.tableau(self.time).state, thing);
        let object = Object::new(self.stage.thing_mesh(thing, &states, self.openness(thing)), frame, Layer::Subject);
        let place = self.beat.tableau(self.time).state.place(thing);
        let is_carried =
            self.in_hand(thing).is_some() || matches!(place, Place::HeldBy(by) if self.stage.is_character(by));
        let presence = Presence { is_carried, ..Presence::of(Player::Entity(thing), room, &object) };
        let floor = self.stage.layout.rooms[room].elevation();
        if object.bounds.min.z < floor + 0.05 && object.bounds.size().z > 0.12 {
            let radii = object.mesh.bounds.size().truncate() * 0.6;
            self.instant.scene.contacts.push(Contact {
                centre: presence.anchor.with_z(floor),
                direction: presence.facing,
                radii,
            });
        }
        self.add(presence, [object]);
    }

    /// A boat lies on the side where a hero is, unless it is under way.
    fn add_boats(&mut self, rooms: &[usize]) {
        let (stage, beat) = (self.stage, self.beat);
        for (index, way) in
            stage.waterways.iter().enumerate().filter(|(_, way)| way.rooms.iter().any(|room| rooms.contains(room)))
        {
            let has_hero = |room: usize| {
                stage.rules.heroes.iter().any(|&hero| beat.before.spot(hero).is_some_and(|spot| spot.room == room))
            };
            let (side, share) = match beat.voyage.filter(|voyage| voyage.waterway == index) {
                Some(voyage) => {
                    (voyage.side, (self.time - voyage.times[0]) / (voyage.times[1] - voyage.times[0]).max(0.01))
                }
                None => (usize::from(!has_hero(way.rooms[0])), 0.0),
            };
            let at = stage.layout.rooms[way.rooms[0]]
                .on_floor(way.mooring(side).lerp(way.mooring(1 - side), share.clamp(0.0, 1.0)));
            let frame = placed(at, way.shores[1] - way.shores[0]);
            self.instant.scene.objects.push(Object::new(
                stage.dressing(&way.ride.prop.value, way.rooms[0]),
                frame,
                Layer::Subject,
            ));
        }
    }
}

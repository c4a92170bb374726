//! Adds a thing to a scene: at rest, on a belt, in a hand, or on its way from one of those to another.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use super::{MIN_SCALE, SceneBuilder, scaled_at};
use crate::base::geometry::{placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::stage::acting::Holding;
use crate::film::stage::blocking::Veil;
use crate::film::stage::tuning::ramp;
use crate::film::stage::{Participant, Presence};
use crate::graphics::scene::{Contact, Layer, Object};
use crate::level::rules::Place;

/// A container opens over these fractions of the act, and starts to shut this long before the act ends.
const LID_OPENS: [f32; 2] = [0.0, 0.25];
const LID_SHUTS_SECONDS: f32 = 0.2;
/// What it holds grows into sight as the lid opens through these fractions.
const UNCOVERING: [f32; 2] = [0.05, 0.6];
/// A thing that moves by itself takes this long, or as long as there is. If it drops by more than a height, it falls.
const MOVE_SECONDS: f32 = 0.7;
const MIN_MOVE_SECONDS: f32 = 0.01;
const MIN_FALL_HEIGHT: f32 = 1.0;
/// A ball counts as at least this far round, and its way as at least this long.
const MIN_CIRCUMFERENCE: f32 = 0.1;
const MIN_ROLL: f32 = 0.01;
/// What a step names and sends away stays in view until this fraction of the act, when its panel has been seen.
const LINGERING_FRACTION: f32 = 0.9;
/// A thing that is this near to the floor, and taller than this, has a contact shadow of this fraction of its size.
const ON_FLOOR: f32 = 0.05;
const MIN_SHADOWED_HEIGHT: f32 = 0.12;
const SHADOW_FRACTION: f32 = 0.6;
/// A boat follows its rower from this long before the voyage until as long after, as their start and stop are eased.
const VOYAGE_MARGIN_SECONDS: f32 = 0.2;

/// A grasp says where a character has a thing.
#[derive(Clone, Copy)]
pub(super) struct Grasp {
    pub thing: EntityId,
    pub who: EntityId,
    pub veil: Option<Veil>,
    pub room: usize,
    pub frame: Affine3A,
    /// A thing on a belt or a back has no firmness.
    pub firmness: Option<f32>,
}

impl SceneBuilder<'_, '_> {
    /// The characters must have been added, with their grasps.
    pub(super) fn add_thing(&mut self, thing: EntityId) {
        self.turn_to(Participant::Entity(thing));
        let first_grasp = self.grasps.iter().find(|grasp| grasp.thing == thing).copied();
        self.veil = first_grasp.map_or(self.veil, |grasp| grasp.veil);
        let Some((room, frame)) = self.frame_of(thing).filter(|(room, _)| self.instant.rooms.contains(room)) else {
            return;
        };
        let (cast, floor) = (&self.stage.cast, self.stage.layout.rooms[room].elevation());
        let mesh = cast.things.mesh(thing, &cast.states_of(&self.placement().state, thing), self.openness(thing));
        let object = Object::new(mesh, frame, Layer::Subject);
        let presence =
            Presence { is_carried: first_grasp.is_some(), ..Presence::of(Participant::Entity(thing), room, &object) };
        if object.bounds.min.z < floor + ON_FLOOR && object.bounds.size().z > MIN_SHADOWED_HEIGHT {
            let (centre, radii) =
                (presence.anchor.with_z(floor), object.mesh.bounds.size().truncate() * SHADOW_FRACTION);
            self.add_contact(centre, Contact { centre, direction: presence.facing, radii });
        }
        self.add(presence, [object]);
    }

    /// Returns the room and the frame of a thing, unless it is out of sight.
    fn frame_of(&self, thing: EntityId) -> Option<(usize, Affine3A)> {
        let grasps = self.grasps.iter().filter(|grasp| grasp.thing == thing);
        let worn = grasps.clone().find(|grasp| grasp.firmness.is_none()).map(|grasp| (grasp.room, grasp.frame));
        let apart = worn.or_else(|| self.loose_frame(thing));
        let hands = grasps.filter_map(|grasp| Some((grasp.room, grasp.frame, grasp.firmness?)));
        // One hand lets go as the other takes hold.
        let held = hands.reduce(|(room, a, first), (_, b, second)| {
            (room, frame_between(&a, &b, second / (first + second)), first + second)
        });
        match (apart, held) {
            (Some((there, from)), Some((room, to, firmness))) if there == room || worn.is_some() => {
                Some((room, frame_between(&from, &to, firmness.min(1.0))))
            }
            (_, Some((room, frame, firmness))) => {
                Some((room, self.shrunk(thing, frame, firmness.clamp(MIN_SCALE, 1.0))))
            }
            (Some((room, frame)), None) => {
                // A thing that lies in one room is gone from there while it is in the hand of someone in another.
                let afar = self.beat.holdings_on(thing).filter(|one| one.is_far_from(self.beat, room));
                let absences = afar.map(Holding::span);
                (!absences.clone().any(|[from, to]| (from..to).contains(&self.time))).then_some(())?;
                let size = self.size_round(self.jumps_of(thing).chain(absences.flatten()));
                Some((room, self.shrunk(thing, frame, size * self.uncovered(thing))))
            }
            (None, None) => None,
        }
    }

    /// What a step names, or takes from, stands open while the actor is at it.
    fn openness(&self, thing: EntityId) -> f32 {
        let (beat, cast) = (self.beat, &self.stage.cast);
        let has_part = |id: EntityId| {
            let participant = Participant::Entity(id);
            beat.cue.roles.iter().any(|(_, other)| *other == participant) || beat.cue.named.contains(&participant)
        };
        let holds_part = |id: EntityId| beat.before.state.place(id) == Place::HeldBy(thing) && has_part(id);
        let is_used = cast.things[thing].prop.hides && (has_part(thing) || cast.things.ids().any(holds_part));
        let in_use = ramp(LID_OPENS, beat.fraction_at(self.time))
            * (1.0 - smoothstep(beat.act[1] - LID_SHUTS_SECONDS, beat.seconds, self.time));
        beat.eased(self.time, |placement| cast.relations.is_open(&placement.state, thing))
            .max(in_use * f32::from(is_used))
    }

    /// This runs from 0 where a thing is shut in, to 1 once the lid is well up.
    fn uncovered(&self, thing: EntityId) -> f32 {
        match self.placement().state.place(thing) {
            Place::HeldBy(holder) if self.stage.cast.things.prop(holder).is_some_and(|prop| prop.hides) => {
                ramp(UNCOVERING, self.openness(holder))
            }
            _ => 1.0,
        }
    }

    fn shrunk(&self, thing: EntityId, frame: Affine3A, size: f32) -> Affine3A {
        if size == 1.0 {
            return frame;
        }
        let middle = self.stage.cast.things.bounds(thing).centre();
        frame * Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, middle * (1.0 - size))
    }

    /// Returns the room and frame that a thing rests in before the beat, and after it.
    fn resting_frames(&self, thing: EntityId) -> [Option<(usize, Affine3A)>; 2] {
        [&self.beat.before, &self.beat.after].map(|placement| placement.resting_frame(&self.stage.cast.things, thing))
    }

    /// Lists the times at which a thing goes from one place to another with nothing to take it there.
    fn jumps_of(&self, thing: EntityId) -> impl Iterator<Item = f32> {
        let beat = self.beat;
        let rooms = || self.resting_frames(thing).map(|frame| frame.map(|(room, _)| room));
        let is_moved =
            beat.before.state.place(thing) != beat.after.state.place(thing) && !beat.tracks.contains_key(&thing);
        let jumps = is_moved && !matches!(rooms(), [Some(from), Some(to)] if from == to);
        let is_held = beat.holdings_on(thing).any(|one| one.is_firm(beat.effect));
        let time =
            (jumps && !is_held).then(|| if rooms()[0].is_some() { self.lingers_until(thing) } else { beat.effect });
        time.into_iter().chain(beat.tracks.get(&thing).into_iter().flat_map(|track| track.bare_cuts()))
    }

    /// Returns `None` for a thing that is out of sight, or on somebody.
    fn loose_frame(&self, thing: EntityId) -> Option<(usize, Affine3A)> {
        let (things, beat) = (&self.stage.cast.things, self.beat);
        if let Some(track) = self.track_of(thing) {
            let (stance, bounds) = (track.at(self.time), things.bounds(thing));
            // It ends the way up that it began.
            let whole_turns = (track.length() / (bounds.size().z * PI).max(MIN_CIRCUMFERENCE)).round();
            let turn = rotation([0.0, 360.0 * (whole_turns * stance.travelled / track.length().max(MIN_ROLL)), 0.0]);
            let rolled = Affine3A::from_rotation_translation(turn, bounds.centre() - turn * bounds.centre());
            return Some((stance.spot.room, placed(stance.spot.at, stance.spot.facing) * rolled));
        }
        let is_handled = beat.holdings_on(thing).next().is_some();
        match self.resting_frames(thing) {
            _ if self.uncovered(thing) == 0.0 => None,
            [Some((room, from)), Some((same, to))] if room == same && from != to && !is_handled => {
                let seconds = MOVE_SECONDS.min(beat.effect).max(MIN_MOVE_SECONDS);
                let fraction = ((self.time - beat.effect) / seconds + 1.0).clamp(0.0, 1.0);
                let is_fall = from.translation.z > to.translation.z + MIN_FALL_HEIGHT;
                let eased = if is_fall { fraction * fraction } else { smoothstep(0.0, 1.0, fraction) };
                Some((room, frame_between(&from, &to, eased)))
            }
            [Some(from), to] if to.is_none_or(|to| to.0 != from.0) && self.time < self.lingers_until(thing) => {
                Some(from)
            }
            _ => self.placement().resting_frame(things, thing),
        }
    }

    fn lingers_until(&self, thing: EntityId) -> f32 {
        let (beat, is_named) = (self.beat, self.beat.cue.named.contains(&Participant::Entity(thing)));
        let is_handled = beat.holdings_on(thing).next().is_some();
        let is_taken = matches!(beat.after.state.place(thing), Place::HeldBy(by) if self.stage.is_character(by));
        if is_named && !is_handled && !is_taken {
            beat.time_at(LINGERING_FRACTION).max(beat.effect)
        } else {
            beat.effect
        }
    }

    /// Adds the stands that were brought in for things that came with nobody to put them down.
    pub(super) fn add_stands(&mut self) {
        if let Some((play, time)) = self.play {
            (self.beat, self.time) = play.within(play.backdrop(time), time);
        }
        let (rooms, beat) = (&self.stage.set.rooms, self.beat);
        for (nth, stand) in
            self.placement().stands.iter().enumerate().filter(|(_, stand)| self.seen.contains(&stand.room))
        {
            let size = self.size_round((nth >= beat.before.stands.len()).then_some(beat.effect).into_iter());
            let mesh = rooms.dressing(rooms.stand_of(stand.room).0, stand.room);
            self.instant.scene.objects.push(Object::new(mesh, scaled_at(*stand, size), Layer::Furniture));
        }
    }

    /// A boat lies on the side where a hero is, unless it is under way.
    pub(super) fn add_boats(&mut self) {
        let (stage, rooms) = (self.stage, &self.stage.set.rooms);
        stage.rules.heroes.first().into_iter().for_each(|&hero| self.turn_to(Participant::Entity(hero)));
        let (beat, time) = (self.beat, self.time);
        let has_hero = |room: usize| {
            stage.rules.heroes.iter().any(|&hero| beat.before.spot(hero).is_some_and(|spot| spot.room == room))
        };
        for (index, way) in rooms.waterways.iter().enumerate() {
            if !way.rooms.iter().any(|room| self.instant.rooms.contains(room)) {
                continue;
            }
            let voyage = beat.voyage.filter(|voyage| voyage.waterway == index);
            let side = voyage.map_or(usize::from(!has_hero(way.rooms[0])), |voyage| voyage.side);
            let rowed = voyage.and_then(|voyage| Some((voyage.times, beat.tracks.get(&voyage.who)?)));
            let (metres, stroke) = rowed.map_or((0.0, 0.0), |([leaves, lands], track)| {
                let [aboard, now] = [leaves - VOYAGE_MARGIN_SECONDS, time.min(lands + VOYAGE_MARGIN_SECONDS)]
                    .map(|time| track.at(time).travelled);
                let stroke = |(pose, fraction): (&str, f32)| fraction * stage.workshop.kit.pose(pose).phase(now);
                ((now - aboard).max(0.0), track.at(time).posed.map_or(0.0, stroke))
            });
            let at = stage.layout.rooms[way.rooms[0]]
                .on_floor(way.mooring(side).move_towards(way.mooring(1 - side), metres));
            let mesh = rooms.opened_dressing(&way.ride.prop.value, way.rooms[0], stroke);
            self.instant.scene.objects.push(Object::new(
                mesh,
                placed(at, way.shores[1] - way.shores[0]),
                Layer::Subject,
            ));
        }
    }
}

pub(super) fn frame_between(from: &Affine3A, to: &Affine3A, fraction: f32) -> Affine3A {
    let [(size, turn, at), (to_size, to_turn, to_at)] = [from, to].map(Affine3A::to_scale_rotation_translation);
    Affine3A::from_scale_rotation_translation(
        size.lerp(to_size, fraction),
        turn.slerp(to_turn, fraction),
        at.lerp(to_at, fraction),
    )
}

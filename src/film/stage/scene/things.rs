//! Things at one instant: at rest, on a belt, in a hand, or on their way from one of those to another.

use std::f32::consts::PI;

use glam::{Affine3A, Quat, Vec3};

use crate::base::geometry::{placed, rotation, smoothstep};
use crate::base::name::EntityId;
use crate::film::stage::acting::holding::{Holding, Item};
use crate::film::stage::blocking::exits::Veil;
use crate::film::stage::scene::SceneBuilder;
use crate::film::stage::{Participant, Presence};
use crate::graphics::scene::{Contact, Layer, Object};
use crate::level::rules::Place;

const FALL_SECONDS: f32 = 0.7;

/// Where a character has a thing.
#[derive(Clone, Copy)]
pub(in crate::film::stage) struct Grasp {
    pub thing: EntityId,
    pub who: EntityId,
    pub veil: Option<Veil>,
    pub room: usize,
    pub frame: Affine3A,
    /// `None` on a belt or a back.
    pub firmness: Option<f32>,
}

impl SceneBuilder<'_, '_> {
    /// What a step names, or takes from, stands open while the actor is at it.
    fn openness(&self, thing: EntityId) -> f32 {
        let (beat, looks) = (self.beat, &self.stage.looks);
        let has_part = |participant: Participant| {
            beat.cue.roles.iter().any(|(_, other)| *other == participant) || beat.cue.named.contains(&participant)
        };
        let holds_part =
            |id: &EntityId| beat.before.state.place(*id) == Place::HeldBy(thing) && has_part(Participant::Entity(*id));
        let is_used = looks.things[&thing].prop.hides
            && (has_part(Participant::Entity(thing)) || looks.things.keys().any(holds_part));
        let in_use = smoothstep(0.0, 0.25, (self.time - beat.act[0]) / (beat.act[1] - beat.act[0]).max(0.01))
            * (1.0 - smoothstep(beat.act[1] - 0.2, beat.seconds, self.time));
        self.eased(|placement| looks.is_open(&placement.state, thing)).max(in_use * f32::from(is_used))
    }

    pub fn add_thing_where_it_is(&mut self, thing: EntityId) {
        let grasps = Vec::from_iter(self.grasps.iter().filter(|grasp| grasp.thing == thing).copied());
        self.veil = grasps.first().map_or(self.veil, |grasp| grasp.veil);
        let worn = grasps.iter().find(|grasp| grasp.firmness.is_none()).map(|grasp| (grasp.room, grasp.frame));
        let apart = worn.or_else(|| self.loose_frame(thing));
        let hands = grasps.iter().filter_map(|grasp| Some((grasp.room, grasp.frame, grasp.firmness?)));
        // One hand lets go as the other takes hold.
        let held = hands.reduce(|(room, a, first), (_, b, second)| {
            (room, between(&a, &b, second / (first + second)), first + second)
        });
        let (room, frame) = match (apart, held) {
            (Some((there, from)), Some((room, to, firmness))) if there == room || worn.is_some() => {
                (room, between(&from, &to, firmness.min(1.0)))
            }
            (_, Some((room, frame, firmness))) => (room, self.shrunk(thing, frame, firmness.clamp(1e-3, 1.0))),
            (Some((room, frame)), None) => {
                if self.absences(thing, room).any(|[from, to]| (from..to).contains(&self.time)) {
                    return;
                }
                let jumps = self.jumps_of(thing).chain(self.absences(thing, room).flatten());
                (room, self.shrunk(thing, frame, self.size_round(jumps) * self.uncovered(thing)))
            }
            (None, None) => return,
        };
        if self.instant.rooms.contains(&room) {
            self.add_thing(thing, room, frame);
        }
    }

    /// When a thing that lies in `room` is in the hand of someone in another.
    fn absences(&self, thing: EntityId, room: usize) -> impl Iterator<Item = [f32; 2]> {
        let held = self.beat.holdings.iter().filter(move |one| one.item == Item::Thing(thing));
        held.filter(move |one| one.is_far_from(self.beat, room)).map(Holding::span)
    }

    /// From 0 where it is shut in, to 1 once the lid is well up.
    fn uncovered(&self, thing: EntityId) -> f32 {
        match self.beat.placement(self.time).state.place(thing) {
            Place::HeldBy(holder) if self.stage.looks.things.get(&holder).is_some_and(|look| look.prop.hides) => {
                smoothstep(0.05, 0.6, self.openness(holder))
            }
            _ => 1.0,
        }
    }

    fn shrunk(&self, thing: EntityId, frame: Affine3A, size: f32) -> Affine3A {
        if size == 1.0 {
            return frame;
        }
        let middle = self.stage.thing_bounds(thing).centre();
        frame * Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, middle * (1.0 - size))
    }

    /// When a thing goes from one place to another with nothing to take it there.
    fn jumps_of(&self, thing: EntityId) -> impl Iterator<Item = f32> {
        let (beat, tableaux) = (self.beat, [&self.beat.before, &self.beat.after]);
        let rooms = || tableaux.map(|placement| self.stage.resting_frame(placement, thing).map(|(room, _)| room));
        let is_moved =
            beat.before.state.place(thing) != beat.after.state.place(thing) && !beat.tracks.contains_key(&thing);
        let jumps = is_moved && !matches!(rooms(), [Some(from), Some(to)] if from == to);
        let is_held = beat.holdings.iter().any(|one| one.item == Item::Thing(thing) && one.firmness(beat.effect) > 0.5);
        let time =
            (jumps && !is_held).then(|| if rooms()[0].is_some() { self.lingers_until(thing) } else { beat.effect });
        time.into_iter().chain(beat.tracks.get(&thing).into_iter().flat_map(|track| track.bare_cuts()))
    }

    /// `None` for a thing that is out of sight, or on somebody.
    fn loose_frame(&self, thing: EntityId) -> Option<(usize, Affine3A)> {
        let (stage, beat, placement) = (self.stage, self.beat, self.beat.placement(self.time));
        if let Some(track) = self.track_of(thing) {
            let (stance, bounds) = (track.at(self.time), stage.thing_bounds(thing));
            // It ends the way up that it began.
            let turns = (track.length() / (bounds.size().z * PI).max(0.1)).round() * stance.travelled
                / track.length().max(0.01);
            let turn = rotation([0.0, 360.0 * turns, 0.0]);
            let rolled = Affine3A::from_rotation_translation(turn, bounds.centre() - turn * bounds.centre());
            return Some((stance.spot.room, placed(stance.spot.at, stance.spot.facing) * rolled));
        }
        let is_handled = beat.holdings.iter().any(|holding| holding.item == Item::Thing(thing));
        match [&beat.before, &beat.after].map(|placement| stage.resting_frame(placement, thing)) {
            _ if self.uncovered(thing) == 0.0 => None,
            [Some((room, from)), Some((same, to))] if room == same && from != to && !is_handled => {
                let share = ((self.time - beat.effect) / FALL_SECONDS.min(beat.effect).max(0.01) + 1.0).clamp(0.0, 1.0);
                let is_fall = from.translation.z > to.translation.z + 1.0;
                Some((room, between(&from, &to, if is_fall { share * share } else { smoothstep(0.0, 1.0, share) })))
            }
            [Some(from), to] if to.is_none_or(|to| to.0 != from.0) && self.time < self.lingers_until(thing) => {
                Some(from)
            }
            _ => stage.resting_frame(placement, thing),
        }
    }

    /// What a step names and sends away stays in view until its panel has been seen.
    fn lingers_until(&self, thing: EntityId) -> f32 {
        let (beat, is_named) = (self.beat, self.beat.cue.named.contains(&Participant::Entity(thing)));
        let is_handled = beat.holdings.iter().any(|holding| holding.item == Item::Thing(thing));
        let is_taken = matches!(beat.after.state.place(thing), Place::HeldBy(by) if self.stage.is_character(by));
        if is_named && !is_handled && !is_taken { beat.time_at(0.9).max(beat.effect) } else { beat.effect }
    }

    /// Those that were brought in for things that came with nobody to put them down.
    pub fn add_stands(&mut self) {
        if let Some((play, time)) = self.play {
            (self.beat, self.time) = play.within(play.backdrop(time), time);
        }
        let (stage, beat) = (self.stage, self.beat);
        for (nth, stand) in
            beat.placement(self.time).stands.iter().enumerate().filter(|(_, stand)| self.seen.contains(&stand.room))
        {
            let size = self.size_round((nth >= beat.before.stands.len()).then_some(beat.effect).into_iter());
            let frame = placed(stand.at, stand.facing) * Affine3A::from_scale(Vec3::splat(size));
            let mesh = stage.dressing(stage.stand_of(stand.room).0, stand.room);
            self.instant.scene.objects.push(Object::new(mesh, frame, Layer::Furniture));
        }
    }

    fn add_thing(&mut self, thing: EntityId, room: usize, frame: Affine3A) {
        let states = self.stage.states_of(&self.beat.placement(self.time).state, thing);
        let object = Object::new(self.stage.thing_mesh(thing, &states, self.openness(thing)), frame, Layer::Subject);
        let is_carried = self.grasps.iter().any(|grasp| grasp.thing == thing);
        let presence = Presence { is_carried, ..Presence::of(Participant::Entity(thing), room, &object) };
        let floor = self.stage.layout.rooms[room].elevation();
        if object.bounds.min.z < floor + 0.05 && object.bounds.size().z > 0.12 {
            let radii = object.mesh.bounds.size().truncate() * 0.6;
            self.add_contact(
                presence.anchor.with_z(floor),
                Contact { centre: presence.anchor.with_z(floor), direction: presence.facing, radii },
            );
        }
        self.add(presence, [object]);
    }

    /// A boat lies on the side where a hero is, unless it is under way.
    pub fn add_boats(&mut self, rooms: &[usize]) {
        let stage = self.stage;
        stage.rules.heroes.first().into_iter().for_each(|&hero| self.turn_to(Participant::Entity(hero)));
        let beat = self.beat;
        for (index, way) in
            stage.waterways.iter().enumerate().filter(|(_, way)| way.rooms.iter().any(|room| rooms.contains(room)))
        {
            let has_hero = |room: usize| {
                stage.rules.heroes.iter().any(|&hero| beat.before.spot(hero).is_some_and(|spot| spot.room == room))
            };
            let voyage = beat.voyage.filter(|voyage| voyage.waterway == index);
            let side = voyage.map_or(usize::from(!has_hero(way.rooms[0])), |voyage| voyage.side);
            let rowed = voyage.and_then(|voyage| Some((voyage, beat.tracks.get(&voyage.who)?)));
            let (metres, stroke) = rowed.map_or((0.0, 0.0), |(voyage, track)| {
                let [aboard, now] =
                    [voyage.times[0] - 0.2, self.time.min(voyage.times[1] + 0.2)].map(|time| track.at(time));
                let stroke = track
                    .at(self.time)
                    .posed
                    .map_or(0.0, |(pose, share)| share * stage.workshop.kit.pose(pose).phase(now.travelled));
                ((now.travelled - aboard.travelled).max(0.0), stroke)
            });
            let at = stage.layout.rooms[way.rooms[0]]
                .on_floor(way.mooring(side).move_towards(way.mooring(1 - side), metres));
            let frame = placed(at, way.shores[1] - way.shores[0]);
            let mesh = stage.moved_dressing(&way.ride.prop.value, way.rooms[0], stroke);
            self.instant.scene.objects.push(Object::new(mesh, frame, Layer::Subject));
        }
    }
}

pub(in crate::film::stage) fn between(from: &Affine3A, to: &Affine3A, share: f32) -> Affine3A {
    let [(size, turn, at), (to_size, to_turn, to_at)] = [from, to].map(Affine3A::to_scale_rotation_translation);
    Affine3A::from_scale_rotation_translation(
        size.lerp(to_size, share),
        turn.slerp(to_turn, share),
        at.lerp(to_at, share),
    )
}

//! Adds a doorway to a scene. A door opens for walkers, and for good by the story.

use glam::Vec3;

use super::SceneBuilder;
use crate::base::geometry::{Bounds, smoothstep};
use crate::film::stage::beat::OPENING_SECONDS;
use crate::film::stage::blocking::{Crossing, Target};
use crate::film::stage::instant::FIRST_DOOR_TAG;
use crate::film::stage::set::Doorway;
use crate::film::stage::{Participant, Presence, Spot};

/// A door takes this multiple of the usual time to open for a walker.
const SLOW_OPENING: f32 = 1.5;
/// The outline of a doorway stands this far before it, and takes in this much above it for the
/// sign, up to a greatest height.
const OUTLINE_DEPTH: f32 = 0.1;
const SIGN_HEIGHT: f32 = 0.45;
const MAX_OUTLINE_HEIGHT: f32 = 2.8;
/// The outline of a hatch or a ladder is this high.
const HATCH_HEIGHT: f32 = 1.0;

impl SceneBuilder<'_, '_> {
    pub(super) fn add_doorway(&mut self, passage: usize, end: usize) {
        let (stage, way) = (self.stage, &self.stage.layout.passages[passage]);
        let door = Participant::Door(way.doors[0]);
        self.turn_to(door);
        let objects = if way.ends.iter().any(|mouth| self.seen.contains(&mouth.room)) {
            let crossings = self.crossings(passage);
            let openness = self.door_openness(passage, end, &crossings);
            let rider = self.rider(&crossings).filter(|spot| spot.room == way.ends[end].room);
            let rise = rider.map_or(0.0, |spot| spot.at.z - stage.layout.rooms[spot.room].elevation());
            Doorway::new(&stage.set, &stage.cast, &self.placement().state, (passage, end), openness).objects(rise)
        } else {
            Vec::new()
        };
        let (mouth, look) = (&way.ends[end], stage.set.doors.passage_look(passage));
        let (room, aside) = (&stage.layout.rooms[mouth.room], mouth.inward.perp() * mouth.width / 2.0);
        let heights = look.opening.map_or([0.0, HATCH_HEIGHT], |[_, height]| {
            [look.sill, (look.sill + height + SIGN_HEIGHT).min(MAX_OUTLINE_HEIGHT)]
        });
        let corners = [-aside, aside]
            .map(|aside| heights.map(|z| room.on_floor(mouth.inside(look.foot + OUTLINE_DEPTH) + aside) + Vec3::Z * z));
        let bounds = Bounds::around(corners.into_iter().flatten());
        let presence = Presence {
            participant: door,
            tag: FIRST_DOOR_TAG + passage as u32,
            room: mouth.room,
            anchor: Target::of(stage, &self.beat.before, door, mouth.room)
                .map_or(bounds.centre(), |target| target.anchor),
            bounds,
            facing: mouth.inward,
            outline: corners.as_flattened().to_vec(),
            body: None,
            is_carried: false,
            bones: Vec::new(),
        };
        self.add(presence, objects);
    }

    /// Lists the crossings of a passage, each with the present time on the clock of its own beat.
    fn crossings(&self, passage: usize) -> Vec<(f32, Crossing)> {
        match self.play {
            Some((play, time)) => play.crossings(passage).iter().map(|&(start, one)| (time - start, one)).collect(),
            None => {
                self.beat.all_crossings().filter(|one| one.passage == passage).map(|&one| (self.time, one)).collect()
            }
        }
    }

    fn door_openness(&self, passage: usize, end: usize, crossings: &[(f32, Crossing)]) -> f32 {
        let (stage, doors) = (self.stage, &self.stage.set.doors);
        let is_plain = |&door: &usize| !stage.setting.doors[door].guarded && doors.look(door).verb.is_none();
        let stays_open = stage.layout.passages[passage].doors.iter().all(is_plain);
        let for_walkers = crossings.iter().map(|&(time, crossing)| {
            let [opens, shuts] = crossing.open[end];
            let shut = if stays_open { 0.0 } else { smoothstep(shuts, shuts + OPENING_SECONDS, time) };
            smoothstep(opens, opens + OPENING_SECONDS * SLOW_OPENING, time) * (1.0 - shut)
        });
        let left_open = f32::from(stays_open && self.play.is_none() && self.beat.before.used.contains(&passage));
        let by_story = self.beat.eased(self.time, |placement| doors.stands_open(&placement.state, passage));
        for_walkers.fold(by_story.max(left_open), f32::max)
    }

    /// Returns where the first of those who are in a cabin is.
    fn rider(&self, crossings: &[(f32, Crossing)]) -> Option<Spot> {
        let who =
            crossings.iter().find(|(time, one)| one.is_ride && (one.times[0]..one.times[1]).contains(time))?.1.who;
        let Some((play, time)) = self.play else { return self.beat.spot_of(who, self.time) };
        let (beat, time) = play.within(play.owner(Participant::Entity(who), time), time);
        beat.track_of(who, self.stays_behind(who)).map(|track| track.at(time).spot)
    }
}

//! Doors at one instant: they open for walkers, and for good by the story.

use glam::Vec3;

use crate::base::geometry::{Bounds, smoothstep};
use crate::film::stage::blocking::walker::Crossing;
use crate::film::stage::scene::{FIRST_DOOR_TAG, OPENING_SECONDS, SceneBuilder};
use crate::film::stage::{Participant, Presence};

impl SceneBuilder<'_, '_> {
    /// Each with the time on its own beat's clock.
    fn crossings(&self, passage: usize) -> Vec<(f32, Crossing)> {
        let own = self.beat.crossings.iter().chain(&self.beat.others_crossings).filter(|one| one.passage == passage);
        match self.play {
            Some((play, time)) => play.crossings(passage).iter().map(|&(start, one)| (time - start, one)).collect(),
            None => own.map(|&one| (self.time, one)).collect(),
        }
    }

    pub(in crate::film::stage) fn add_doorway(&mut self, passage: usize, end: usize) {
        let (stage, way) = (self.stage, &self.stage.layout.passages[passage]);
        let stays_open =
            way.doors.iter().all(|&door| !stage.setting.doors[door].guarded && stage.looks.doors[door].verb.is_none());
        let crossings = self.crossings(passage);
        let for_walkers = crossings.iter().map(|&(time, crossing)| {
            let [opens, shuts] = crossing.open[end];
            let shut = if stays_open { 0.0 } else { smoothstep(shuts, shuts + OPENING_SECONDS, time) };
            smoothstep(opens, opens + OPENING_SECONDS * 1.5, time) * (1.0 - shut)
        });
        let left_open = f32::from(stays_open && self.play.is_none() && self.beat.before.used.contains(&passage));
        let openness = for_walkers
            .fold(self.eased(|placement| stage.stands_open(&placement.state, passage)).max(left_open), f32::max);
        let mut rides =
            crossings.iter().filter(|(time, one)| one.is_ride && (one.times[0]..one.times[1]).contains(time));
        let rider = rides.next().and_then(|(_, one)| match self.play {
            Some((play, time)) => {
                let (beat, time) = play.within(play.owner(Participant::Entity(one.who), time), time);
                beat.track_of(one.who, self.stays_behind(one.who)).map(|track| track.at(time).spot)
            }
            None => self.beat.spot_of(one.who, self.time),
        });
        let rider = rider.filter(|spot| spot.room == way.ends[end].room);
        let rise = rider.map_or(0.0, |spot| spot.at.z - stage.layout.rooms[spot.room].elevation());
        let is_seen = way.ends.iter().any(|mouth| self.seen.contains(&mouth.room));
        let state = &self.beat.placement(self.time).state;
        let objects = if is_seen { stage.doorway(passage, end, state, openness, rise) } else { Vec::new() };
        let (mouth, look) = (&way.ends[end], stage.passage_look(passage));
        let (room, aside) = (&stage.layout.rooms[mouth.room], mouth.inward.perp() * mouth.width / 2.0);
        let heights = look.opening.map_or([0.0, 1.0], |[_, height]| [look.sill, (look.sill + height + 0.45).min(2.8)]);
        let corners = [-aside, aside]
            .map(|aside| heights.map(|z| room.on_floor(mouth.inside(look.foot + 0.1) + aside) + Vec3::Z * z));
        let bounds = Bounds::around(corners.into_iter().flatten());
        let target = stage.target(&self.beat.before, Participant::Door(way.doors[0]), mouth.room);
        let presence = Presence {
            participant: Participant::Door(way.doors[0]),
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
}

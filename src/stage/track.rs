//! Where one character is at each instant of a beat.

use glam::Vec2;

use super::Spot;
use crate::geometry::{lerp, smoothed, turn_toward};

const TURN_SECONDS: f32 = 0.3;
/// Starting and stopping take this long.
const EASE_SECONDS: f32 = 0.3;

/// How a key is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion<'a> {
    Still,
    Walking,
    /// Carried along in one pose, as on a ladder.
    Posed(&'a str),
    Cut,
}

#[derive(Clone, Copy, Debug)]
struct Key<'a> {
    time: f32,
    spot: Spot,
    walked: f32,
    motion: Motion<'a>,
}

#[derive(Clone, Debug)]
pub(super) struct Track<'a> {
    keys: Vec<Key<'a>>,
}

pub(super) struct Stance<'a> {
    pub spot: Spot,
    /// In metres since the beat began.
    pub walked: f32,
    /// From 0 at rest to 1 in full stride.
    pub walking: f32,
    /// A pose that is held, and how fully.
    pub posed: Option<(&'a str, f32)>,
}

impl<'a> Track<'a> {
    pub fn new(spot: Spot) -> Self {
        Self { keys: vec![Key { time: 0.0, spot, walked: 0.0, motion: Motion::Still }] }
    }

    fn last(&self) -> Key<'a> {
        self.keys[self.keys.len() - 1]
    }

    pub fn end(&self) -> Spot {
        self.last().spot
    }

    pub fn seconds(&self) -> f32 {
        self.last().time
    }

    pub fn go(&mut self, spot: Spot, seconds: f32, motion: Motion<'a>) {
        let last = self.last();
        let walked = last.walked + if motion == Motion::Walking { last.spot.at.distance(spot.at) } else { 0.0 };
        self.keys.push(Key { time: last.time + seconds, spot, walked, motion });
    }

    pub fn wait_until(&mut self, time: f32) {
        self.go(self.end(), (time - self.seconds()).max(0.0), Motion::Still);
    }

    pub fn turn_to(&mut self, direction: Vec2) {
        let spot = Spot { facing: direction.normalize_or(self.end().facing), ..self.end() };
        if spot.facing.dot(self.end().facing) < 0.999 {
            self.go(spot, TURN_SECONDS, Motion::Still);
        }
    }

    /// Walks on through `corners`, rounding each of them.
    pub fn walk(&mut self, corners: &[Vec2], pace: f32) {
        let start = self.end();
        let mut points = vec![start.on_plan()];
        for &corner in corners {
            let from = points[points.len() - 1];
            // Short pieces keep the rounding close to the corner, and so clear of what it goes round.
            let pieces = (from.distance(corner) / 0.9).ceil().min(200.0);
            points.extend((1..=pieces as u8).map(|piece| from.lerp(corner, f32::from(piece) / pieces)));
        }
        points.dedup_by(|a, b| a.distance(*b) < 0.02);
        let points = if points.len() > 1 { smoothed(&points) } else { return };
        if (points[1] - points[0]).normalize_or_zero().dot(start.facing) < 0.5 {
            self.turn_to(points[1] - points[0]);
        }
        for index in 1..points.len() {
            let ahead = points[(index + 2).min(points.len() - 1)] - points[index.saturating_sub(2)];
            let spot = Spot { at: points[index].extend(start.at.z), facing: ahead.normalize_or(start.facing), ..start };
            self.go(spot, points[index].distance(points[index - 1]) / pace, Motion::Walking);
        }
    }

    /// The index of the first key after `time`.
    fn next_key(&self, time: f32) -> usize {
        self.keys.partition_point(|key| key.time <= time)
    }

    pub fn at(&self, time: f32) -> Stance<'a> {
        let next = self.next_key(time);
        let (from, to) = (self.keys[next.saturating_sub(1)], self.keys[next.min(self.keys.len() - 1)]);
        let share = ((time - from.time) / (to.time - from.time).max(1e-6)).clamp(0.0, 1.0);
        let around = (0..8_u8).map(|nth| time + EASE_SECONDS * (f32::from(nth) / 7.0 - 0.5));
        let motions: Vec<Motion> = around.filter_map(|time| Some(self.keys.get(self.next_key(time))?.motion)).collect();
        let share_of = |motion: Motion| motions.iter().filter(|&&other| other == motion).count() as f32 / 8.0;
        Stance {
            spot: Spot {
                room: from.spot.room,
                at: from.spot.at.lerp(to.spot.at, share),
                facing: turn_toward(from.spot.facing, to.spot.facing, share),
            },
            walked: lerp(from.walked, to.walked, share),
            walking: share_of(Motion::Walking),
            posed: motions.iter().find_map(|&motion| match motion {
                Motion::Posed(pose) => Some((pose, share_of(motion))),
                _ => None,
            }),
        }
    }

    /// The stretches walked from `time` on, split at each cut.
    pub fn trails(&self, time: f32) -> Vec<Vec<Spot>> {
        let keys = &self.keys[self.next_key(time).saturating_sub(1)..];
        let stretches = keys.chunk_by(|_, next| next.motion != Motion::Cut);
        stretches.map(|keys| keys.iter().map(|key| key.spot).collect()).collect()
    }
}

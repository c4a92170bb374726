//! A track says where one character is at each instant of a beat.

use std::sync::OnceLock;

use glam::{Vec2, Vec3};

use super::Spot;
use super::blocking::Veil;
use crate::base::geometry::{best, lerp, smoothed, turn_toward};

/// Starting and stopping take this long.
const EASE_SECONDS: f32 = 0.3;
const EASE_SAMPLES: u8 = 8;
/// Someone who turns on the spot takes a step for so many radians.
const RADIANS_A_STEP: f32 = 1.3;
/// A turn takes a fixed time, and more for each radian.
const TURN_SECONDS: f32 = 0.16;
const SECONDS_A_RADIAN: f32 = 0.15;
/// Two facings are the same if the cosine between them is at least this.
pub(super) const SAME_FACING_COSINE: f32 = 0.999;
/// A walker stops to turn at a bend of more radians than this, and turns first if their way starts at a lesser cosine.
const SHARPEST_BEND: f32 = 2.5;
const SETTING_OFF_COSINE: f32 = 0.5;
/// Corners that are nearer than this are one.
const SAME_CORNER: f32 = 0.02;
/// Each leg is cut into pieces of this length, which keeps the rounding close to the corner and clear of obstacles.
const PIECE_LENGTH: f32 = 0.9;
const MAX_PIECES: f32 = 200.0;
/// A step has a fixed length and more for each metre a second, within these limits.
const STEP_LENGTH: f32 = 0.36;
const STEP_LENGTH_BY_SPEED: f32 = 0.185;
const STEP_LIMITS: [f32; 2] = [0.45, 1.25];
/// A bout has more steps than this, and is not under way within this fraction of its ends.
const MIN_BOUT_STEPS: f32 = 0.05;
const BOUT_MARGIN: f32 = 1e-4;
/// The middles of two who pass keep at least this far apart. That is tested so many times a second.
pub(super) const ELBOW_ROOM: f32 = 0.62;
const APPROACH_SAMPLES: f32 = 8.0;

/// A motion says how a key is reached from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Motion<'a> {
    /// No step is taken.
    Still,
    Turning,
    Walking,
    /// They are carried along in one pose, as on a ladder.
    Posed(&'a str),
    Cut,
}

#[derive(Clone, Copy, Debug)]
struct Key<'a> {
    time: f32,
    spot: Spot,
    travelled: f32,
    /// The steps are counted for a figure of the usual height.
    steps: f32,
    motion: Motion<'a>,
    /// In the whole track they are this much further on, and this veil hides them there.
    beyond: Option<(Vec3, Veil)>,
}

#[derive(Clone, Debug)]
pub(super) struct Track<'a> {
    keys: Vec<Key<'a>>,
    whole: OnceLock<Box<Track<'a>>>,
}

pub(super) struct Stance<'a> {
    pub spot: Spot,
    /// They have come this far since the beat began.
    pub travelled: f32,
    steps: f32,
    /// This runs from 0 at rest to 1 in full stride.
    pub walking: f32,
    /// The speed is in metres a second.
    pub speed: f32,
    /// They hold the pose of this name, to this fraction.
    pub posed: Option<(&'a str, f32)>,
}

/// A bout is a run of steps from a standstill to the next. The body passes over a foot at each whole number of steps.
pub(super) struct Bout<'t, 'a> {
    keys: &'t [Key<'a>],
    pub count: f32,
    pub taken: f32,
}

impl Bout<'_, '_> {
    /// Returns where the body is after so many steps.
    pub fn spot_after(&self, taken: f32) -> Spot {
        let steps = lerp(self.keys[0].steps, self.keys[self.keys.len() - 1].steps, taken / self.count);
        let next = self.keys.partition_point(|key| key.steps < steps).clamp(1, self.keys.len() - 1);
        let (from, to) = (&self.keys[next - 1], &self.keys[next]);
        between(from, to, ((steps - from.steps) / (to.steps - from.steps).max(1e-6)).clamp(0.0, 1.0))
    }
}

/// Returns the length of a step for a figure of the usual height, at so many metres a second.
pub(super) fn step_length(speed: f32) -> f32 {
    (STEP_LENGTH + STEP_LENGTH_BY_SPEED * speed).clamp(STEP_LIMITS[0], STEP_LIMITS[1])
}

fn between(from: &Key, to: &Key, fraction: f32) -> Spot {
    let facing = if from.spot.facing == to.spot.facing {
        to.spot.facing
    } else {
        turn_toward(from.spot.facing, to.spot.facing, fraction)
    };
    Spot { room: from.spot.room, at: from.spot.at.lerp(to.spot.at, fraction), facing }
}

impl<'a> Track<'a> {
    /// A track starts with a pause, in which the first movement eases in.
    pub fn new(spot: Spot) -> Self {
        let key = Key { time: 0.0, spot, travelled: 0.0, steps: 0.0, motion: Motion::Still, beyond: None };
        Self { keys: vec![key, Key { time: EASE_SECONDS / 2.0, ..key }], whole: OnceLock::new() }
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

    /// Lists each key's time and spot, and how it is reached.
    pub fn waypoints(&self) -> Vec<(f32, Spot, Motion<'a>)> {
        self.keys.iter().map(|key| (key.time, key.spot, key.motion)).collect()
    }

    pub fn sets_off(&self) -> f32 {
        self.keys.iter().take_while(|key| key.motion == Motion::Still).last().map_or(0.0, |key| key.time)
    }

    pub fn length(&self) -> f32 {
        self.last().travelled
    }

    pub fn seconds_walking(&self) -> f32 {
        self.keys
            .array_windows()
            .filter(|[_, to]| to.motion == Motion::Walking)
            .map(|[from, to]| to.time - from.time)
            .sum()
    }

    /// Lists the times at which it goes from one place to another in no time.
    pub fn cuts(&self) -> impl Iterator<Item = f32> {
        self.keys.iter().filter(|key| key.motion == Motion::Cut).map(|key| key.time)
    }

    pub fn go(&mut self, spot: Spot, seconds: f32, motion: Motion<'a>) {
        let last = self.last();
        let metres =
            if matches!(motion, Motion::Walking | Motion::Posed(_)) { last.spot.at.distance(spot.at) } else { 0.0 };
        let steps = match motion {
            Motion::Walking => metres / step_length(metres / seconds.max(1e-6)),
            Motion::Turning => last.spot.facing.angle_to(spot.facing).abs() / RADIANS_A_STEP,
            _ => 0.0,
        };
        self.keys.push(Key {
            time: last.time + seconds,
            spot,
            travelled: last.travelled + metres,
            steps: last.steps + steps,
            motion,
            beyond: None,
        });
    }

    /// In the whole track, the last key lies `offset` further on.
    pub fn reach_further(&mut self, offset: Vec3, veil: Veil) {
        let last = self.keys.len() - 1;
        self.keys[last].beyond = Some((offset, veil));
    }

    /// Returns a finished track on the same clock, but going all the way out of sight before each cut.
    pub fn whole(&self) -> &Self {
        if self.keys.iter().all(|key| key.beyond.is_none()) {
            return self;
        }
        self.whole.get_or_init(|| {
            let mut whole = Self { keys: self.keys[..1].to_vec(), whole: OnceLock::new() };
            for key in &self.keys[1..] {
                let at = key.spot.at + key.beyond.map_or(Vec3::ZERO, |(offset, _)| offset);
                whole.go(Spot { at, ..key.spot }, key.time - whole.seconds(), key.motion);
                let last = whole.keys.len() - 1;
                (whole.keys[last].time, whole.keys[last].beyond) =
                    (key.time, key.beyond.map(|(_, veil)| (Vec3::ZERO, veil)));
            }
            Box::new(whole)
        })
    }

    /// Returns the veil of the nearest way out or in, on this side of any cut.
    pub fn veil(&self, time: f32) -> Option<Veil> {
        let next = self.next_key(time).max(1);
        let ahead = self.keys[next..].iter().take_while(|key| key.motion != Motion::Cut).last();
        let behind = self.keys[..next].iter().rfind(|key| key.motion == Motion::Cut);
        let ends = ahead.into_iter().chain(behind).filter_map(|key| Some((key.time, key.beyond?.1)));
        best(ends, |(at, _)| -(at - time).abs()).map(|(_, veil)| veil)
    }

    /// Lists the cuts that nothing hides.
    pub fn bare_cuts(&self) -> impl Iterator<Item = f32> {
        let is_bare =
            |[from, to]: &&[Key; 2]| to.motion == Motion::Cut && (from.beyond.is_none() || to.beyond.is_none());
        self.keys.array_windows().filter(is_bare).map(|[_, to]| to.time)
    }

    pub fn wait_until(&mut self, time: f32) {
        self.go(self.end(), (time - self.seconds()).max(0.0), Motion::Still);
    }

    pub fn turn_to(&mut self, direction: Vec2) {
        let spot = Spot { facing: direction.normalize_or(self.end().facing), ..self.end() };
        if spot.facing.dot(self.end().facing) < SAME_FACING_COSINE {
            let radians = spot.facing.angle_to(self.end().facing).abs();
            self.go(spot, TURN_SECONDS + SECONDS_A_RADIAN * radians, Motion::Turning);
        }
    }

    /// Walks on through `corners`. Where the way doubles back, the walker stops to turn round.
    pub fn walk(&mut self, corners: &[Vec2], pace: f32) {
        let mut points = Vec::from_iter([self.end().on_plan()].into_iter().chain(corners.iter().copied()));
        points.dedup_by(|a, b| a.distance(*b) < SAME_CORNER);
        let mut first = 1;
        for (corner, &[from, at, to]) in (1..).zip(points.array_windows()) {
            if (at - from).angle_to(to - at).abs() > SHARPEST_BEND {
                self.walk_round(&points[first..=corner], pace);
                first = corner + 1;
            }
        }
        self.walk_round(&points[first..], pace);
    }

    /// Rounds each of `corners`.
    fn walk_round(&mut self, corners: &[Vec2], pace: f32) {
        let start = self.end();
        let mut points = vec![start.on_plan()];
        for &corner in corners {
            let from = points[points.len() - 1];
            let pieces = (from.distance(corner) / PIECE_LENGTH).ceil().min(MAX_PIECES);
            points.extend((1..=pieces as u8).map(|piece| from.lerp(corner, f32::from(piece) / pieces)));
        }
        points.dedup_by(|a, b| a.distance(*b) < SAME_CORNER);
        let points = if points.len() > 1 { smoothed(&points) } else { return };
        if (points[1] - points[0]).normalize_or_zero().dot(start.facing) < SETTING_OFF_COSINE {
            self.turn_to(points[1] - points[0]);
        }
        for index in 1..points.len() {
            let ahead = points[(index + 2).min(points.len() - 1)] - points[index.saturating_sub(2)];
            let spot = Spot { at: points[index].extend(start.at.z), facing: ahead.normalize_or(start.facing), ..start };
            self.go(spot, points[index].distance(points[index - 1]) / pace, Motion::Walking);
        }
    }

    /// Returns the index of the first key after `time`.
    fn next_key(&self, time: f32) -> usize {
        self.keys.partition_point(|key| key.time <= time)
    }

    /// The stance is averaged over the instants round `time`, up to any cut, which eases every start, stop and turn.
    pub fn at(&self, time: f32) -> Stance<'a> {
        let (next, last) = (self.next_key(time).max(1), self.keys.len() - 1);
        let (mut index, now) = (next, self.keys[next - 1]);
        while index > 1 && self.keys[index - 1].time > time - EASE_SECONDS && self.keys[index - 1].motion != Motion::Cut
        {
            index -= 1;
        }
        let first = index;
        let mut stance = Stance { spot: now.spot, travelled: 0.0, steps: 0.0, walking: 0.0, speed: 0.0, posed: None };
        let (mut offset, mut facing, weight) = (Vec3::ZERO, Vec2::ZERO, 1.0 / f32::from(EASE_SAMPLES));
        for nth in 0..EASE_SAMPLES {
            let time = time + EASE_SECONDS * ((f32::from(nth) + 0.5) * weight - 0.5);
            while index < last && self.keys[index].time <= time && self.keys[index + 1].motion != Motion::Cut {
                index += 1;
            }
            let (from, to) = (&self.keys[index - 1], &self.keys[index.min(last)]);
            let to = if to.motion == Motion::Cut { from } else { to };
            let fraction = ((time - from.time) / (to.time - from.time).max(1e-6)).clamp(0.0, 1.0);
            let spot = between(from, to, fraction);
            (offset, facing) = (offset + (spot.at - now.spot.at) * weight, facing + spot.facing);
            stance.travelled += lerp(from.travelled, to.travelled, fraction) * weight;
            stance.steps += lerp(from.steps, to.steps, fraction) * weight;
        }
        let [start, end] = [time - EASE_SECONDS / 2.0, time + EASE_SECONDS / 2.0];
        for [from, to] in self.keys[first - 1..].array_windows().take_while(|[from, _]| from.time < end) {
            let fraction = (to.time.min(end) - from.time.max(start)).max(0.0) / EASE_SECONDS;
            match to.motion {
                Motion::Walking if fraction > 0.0 => {
                    stance.walking += fraction;
                    stance.speed += (to.travelled - from.travelled) / (to.time - from.time) * fraction;
                }
                Motion::Posed(pose) if fraction > 0.0 => {
                    stance.posed = Some((pose, stance.posed.map_or(0.0, |posed| posed.1) + fraction))
                }
                _ => {}
            }
        }
        (stance.spot.at, stance.spot.facing) = (now.spot.at + offset, facing.normalize_or(now.spot.facing));
        stance
    }

    /// Returns the steps that someone `height` times the usual is taking at `time`, if any.
    pub fn bout(&self, time: f32, stance: &Stance, height: f32) -> Option<Bout<'_, 'a>> {
        let goes_on = |&index: &usize| match self.keys[index].motion {
            Motion::Walking | Motion::Turning => true,
            Motion::Still => self.keys[index].time - self.keys[index - 1].time < EASE_SECONDS,
            _ => false,
        };
        let near = [0.0, EASE_SECONDS / 2.0, -EASE_SECONDS / 2.0]
            .map(|offset| self.next_key(time + offset).clamp(1, self.keys.len() - 1));
        let within = near.into_iter().find(goes_on)?;
        let (first, last) =
            ((1..=within).rev().take_while(goes_on).last()?, (within..self.keys.len()).take_while(goes_on).last()?);
        let (keys, start) = (&self.keys[first - 1..=last], self.keys[first - 1].steps);
        let total = self.keys[last].steps - start;
        let (count, fraction) = ((total / height).round().max(1.0), (stance.steps - start) / total);
        (total > MIN_BOUT_STEPS && fraction > BOUT_MARGIN && fraction < 1.0 - BOUT_MARGIN).then_some(Bout {
            keys,
            count,
            taken: fraction * count,
        })
    }

    /// Returns the nearest that it comes to `other`, if that starts `lag` seconds later.
    pub fn closest_approach(&self, other: &Track, lag: f32) -> f32 {
        let end = self.seconds().max(other.seconds() + lag);
        let times = (0..=((end - lag) * APPROACH_SAMPLES) as u16).map(|tick| lag + f32::from(tick) / APPROACH_SAMPLES);
        times.map(|time| self.at(time).spot.at.distance(other.at(time - lag).spot.at)).fold(f32::MAX, f32::min)
    }

    /// Lists the stretches walked from `time` on, split at each cut.
    pub fn trails(&self, time: f32) -> Vec<Vec<Spot>> {
        let keys = &self.keys[self.next_key(time).saturating_sub(1)..];
        let stretches = keys.chunk_by(|_, next| next.motion != Motion::Cut);
        stretches.map(|keys| keys.iter().map(|key| key.spot).collect()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_who_doubles_back_turns_round_gradually() {
        let mut track = Track::new(Spot { room: 0, at: Vec3::ZERO, facing: Vec2::Y });
        track.walk(&[Vec2::Y * 2.0, Vec2::ZERO], 1.5);
        let facings = Vec::from_iter((0..120_u8).map(|frame| track.at(f32::from(frame) / 24.0).spot.facing));
        assert!(facings.array_windows().all(|[one, next]| one.angle_to(*next).abs() < 0.4));
        assert!(facings[119].y < -0.99);
    }

    #[test]
    fn the_whole_track_goes_out_of_sight_on_the_same_clock() {
        let spot = |room, z| Spot { room, at: Vec3::Z * z, facing: Vec2::Y };
        let ceiling = Veil { at: Vec3::Z * 3.0, away: Vec3::Z };
        let mut track = Track::new(spot(0, 0.0));
        track.go(spot(0, 1.0), 2.0, Motion::Posed("climb"));
        track.reach_further(Vec3::Z * 2.5, ceiling);
        let cut = track.seconds();
        track.go(spot(1, 9.0), 0.0, Motion::Cut);
        track.wait_until(cut + 1.0);
        let [followed, left] = [&track, track.whole()].map(|track| track.at(cut - 0.01).spot.at);
        assert!(!ceiling.hides(followed) && ceiling.hides(left));
        assert_eq!(track.whole().seconds(), track.seconds());
        assert!(track.veil(cut - 0.5).is_some() && track.veil(cut + 0.5).is_none());
        // Nothing hides the arrival, so that still has to be eased.
        assert_eq!(Vec::from_iter(track.bare_cuts()), [cut]);
    }
}

//! The way that a character takes, sampled at each tick, for a rig to follow.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::base::geometry::{best, smoothstep, turned};
use crate::base::name::EntityId;
use crate::film::camera::previs::Previs;
use crate::film::camera::subject::Landmarks;
use crate::film::camera::ticks::Interval;
use crate::film::stage::{Instant, Participant, Play, Spot};

/// Someone who is not in the scene is taken to have their head, chest and waist so many metres up.
const DEFAULT_HEIGHTS: [f32; 3] = [1.6, 1.25, 0.9];
/// With nothing going on, the point of interest is so many metres ahead of the chest.
const DEFAULT_INTEREST_METRES: f32 = 2.0;

/// Someone who will stay idle for so many seconds looks about for an open view.
const IDLE_SECONDS: f32 = 1.0;
/// They try these degrees from straight ahead, in order.
const IDLE_TURNS: [f32; 5] = [0.0, 35.0, -35.0, 70.0, -70.0];
/// A view is fully open if the room goes on for this far.
const OPEN_VIEW_METRES: u8 = 5;

/// An act starts to draw the eye so many seconds before it begins.
const INTEREST_LEAD: f32 = 0.6;
/// An act draws the eye fully from so many seconds after it begins.
const INTEREST_LAG: f32 = 0.2;
/// Interest fades over so many seconds at each end of a beat.
const INTEREST_FADE: f32 = 0.5;
/// Beats overlap, so an act that is still going on is looked for among this many.
const RECENT_BEATS: usize = 4;

/// Where someone is at one tick.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: f32,
    pub spot: Spot,
    pub landmarks: Landmarks,
    pub interest: Interest,
    /// With nothing of interest, the camera looks this way: ahead, unless the character stands idle before a wall.
    pub outlook: Vec2,
}

/// Something that is going on before a character, and that a camera turns to.
#[derive(Clone, Copy)]
pub struct Interest {
    pub point: Vec3,
    /// The weight is how much the point draws the eye, from 0 to 1.
    pub weight: f32,
}

/// The samples of one character, through an interval in which they move without a jump.
pub struct Trajectory {
    pub who: EntityId,
    pub span: Interval,
    pub samples: Vec<Sample>,
}

impl Trajectory {
    /// Samples `who` at each tick. While they are off the stage, they are taken to stay at `last`.
    pub fn new(previs: &Previs, who: EntityId, span: Interval, mut last: Spot) -> Self {
        let sample = |time: f32| {
            last = previs.play.spot(who, time).unwrap_or(last);
            let instant = previs.instant(last.room, time);
            let own = instant.find(previs.play.stage, Participant::Entity(who));
            let [head, chest, waist] = DEFAULT_HEIGHTS.map(|height| last.at + Vec3::Z * height);
            let landmarks = own.map_or(Landmarks { head, chest, waist }, Landmarks::of);
            let ahead =
                Interest { point: landmarks.chest + last.facing.extend(0.0) * DEFAULT_INTEREST_METRES, weight: 0.0 };
            let interest = interest(previs.play, &instant, who, time).unwrap_or(ahead);
            let is_idle = interest.weight == 0.0
                && previs.play.is_idle(who, time)
                && previs.play.is_idle(who, time + IDLE_SECONDS);
            let outline = &previs.play.stage.layout.rooms[last.room].outline;
            let turns = IDLE_TURNS.map(|degrees| turned(last.facing, degrees));
            let depth = |way: &Vec2| {
                let ahead = (1..=OPEN_VIEW_METRES).map(|metres| last.on_plan() + way * f32::from(metres));
                ahead.filter(|&at| outline.contains(at) && !outline.separates(last.on_plan(), at)).count() as f32
            };
            Sample {
                time,
                spot: last,
                landmarks,
                interest,
                outlook: best(turns, depth).filter(|_| is_idle).unwrap_or(last.facing),
            }
        };
        Self { who, span, samples: span.times().map(sample).collect() }
    }

    pub fn each<T>(&self, of: impl Fn(&Sample) -> T) -> Vec<T> {
        self.samples.iter().map(of).collect()
    }
}

impl Sample {
    pub fn instant(&self, previs: &Previs) -> Rc<Instant> {
        previs.instant(self.spot.room, self.time)
    }
}

/// Returns the middle of the other participants in the act that is going on in the room of `who`.
fn interest(play: &Play, instant: &Instant, who: EntityId, time: f32) -> Option<Interest> {
    let of_beat = |index: usize| {
        let (beat, time) = (play.beats[index], time - play.starts[index]);
        let is_own = beat.cue.actor == Some(Participant::Entity(who));
        let participants = beat.cue.actor.into_iter().chain(beat.cue.named.iter().copied());
        let found = participants
            .filter(|&participant| participant != Participant::Entity(who))
            .filter_map(|participant| instant.find(play.stage, participant));
        let (carried, apart): (Vec<_>, Vec<_>) =
            found.filter(|one| one.room == instant.room).partition(|one| one.is_carried);
        let seen = if apart.is_empty() { carried } else { apart };
        let weight = smoothstep(beat.act[0] - INTEREST_LEAD, beat.act[0] + INTEREST_LAG, time)
            * smoothstep(0.0, INTEREST_FADE, time.min(beat.seconds - time));
        let points = seen
            .iter()
            .map(|one| if one.body.is_some() { one.anchor.midpoint(Landmarks::of(one).head) } else { one.anchor });
        let is_act = !(seen.is_empty() || is_own && beat.is_journey());
        (is_act && weight > 0.0).then(|| Interest { point: points.sum::<Vec3>() / seen.len() as f32, weight })
    };
    (0..=play.latest(time)).rev().take(RECENT_BEATS).find_map(of_beat)
}

/// Adds whole turns to headings in radians, so that none jumps from the one before.
pub(super) fn unwrapped(headings: impl Iterator<Item = f32>) -> Vec<f32> {
    use std::f32::consts::{PI, TAU};
    let mut last = None;
    let unwind = |heading: f32| {
        *last.insert(last.map_or(heading, |last: f32| last + (heading - last + PI).rem_euclid(TAU) - PI))
    };
    headings.map(unwind).collect()
}

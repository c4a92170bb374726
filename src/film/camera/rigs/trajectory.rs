//! The way that a character takes, sampled at each tick, for a rig to follow.

use std::rc::Rc;

use glam::{Vec2, Vec3};

use crate::base::geometry::{best, smoothstep, turned};
use crate::base::name::EntityId;
use crate::film::camera::previs::Previs;
use crate::film::camera::subject::landmarks;
use crate::film::camera::ticks::Interval;
use crate::film::stage::{Instant, Participant, Play, Spot};

/// Where someone is at one tick.
#[derive(Clone, Copy)]
pub struct Sample {
    pub time: f32,
    pub spot: Spot,
    /// As `landmarks` gives them.
    pub points: [Vec3; 3],
    /// What is going on before them, and how much it draws the eye, from 0 to 1.
    pub interest: (Vec3, f32),
    /// Which way to look otherwise: ahead, unless they stand idle before a wall.
    pub outlook: Vec2,
}

/// Someone, through a span in which they move without a jump.
pub struct Trajectory {
    pub who: EntityId,
    pub span: Interval,
    pub samples: Vec<Sample>,
}

impl Trajectory {
    /// While they are off the stage, it stays at `last`.
    pub fn new(previs: &Previs, who: EntityId, span: Interval, mut last: Spot) -> Self {
        let sample = |time: f32| {
            last = previs.play.spot(who, time).unwrap_or(last);
            let instant = previs.instant(last.room, time);
            let own = instant.find(previs.play.stage, Participant::Entity(who));
            let points = own.map_or([1.6, 1.25, 0.9].map(|height| last.at + Vec3::Z * height), landmarks);
            let ahead = points[1] + last.facing.extend(0.0) * 2.0;
            let interest = interest(previs.play, &instant, who, time).unwrap_or((ahead, 0.0));
            let is_idle = interest.1 == 0.0 && previs.play.is_idle(who, time) && previs.play.is_idle(who, time + 1.0);
            let outline = &previs.play.stage.layout.rooms[last.room].outline;
            let turns = [0.0, 35.0, -35.0, 70.0, -70.0].map(|degrees| turned(last.facing, degrees));
            let depth = |way: &Vec2| {
                let ahead = (1..=5_u8).map(|metres| last.on_plan() + way * f32::from(metres));
                ahead.filter(|&at| outline.contains(at) && !outline.separates(last.on_plan(), at)).count() as f32
            };
            Sample {
                time,
                spot: last,
                points,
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

/// The others in the act that is going on in the room of `who`.
fn interest(play: &Play, instant: &Instant, who: EntityId, time: f32) -> Option<(Vec3, f32)> {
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
        let fraction = smoothstep(beat.act[0] - 0.6, beat.act[0] + 0.2, time)
            * smoothstep(0.0, 0.5, time.min(beat.seconds - time));
        let points =
            seen.iter().map(|one| if one.body.is_some() { one.anchor.midpoint(landmarks(one)[0]) } else { one.anchor });
        let is_act = !(seen.is_empty() || is_own && beat.is_journey());
        (is_act && fraction > 0.0).then(|| (points.sum::<Vec3>() / seen.len() as f32, fraction))
    };
    (0..=play.latest(time)).rev().take(4).find_map(of_beat)
}

/// Headings in radians, with no jump of a whole turn.
pub(super) fn unwrapped(headings: impl Iterator<Item = f32>) -> Vec<f32> {
    use std::f32::consts::{PI, TAU};
    let mut last = None;
    let unwind = |heading: f32| {
        *last.insert(last.map_or(heading, |last: f32| last + (heading - last + PI).rem_euclid(TAU) - PI))
    };
    headings.map(unwind).collect()
}

//! The camera modes that stay with one character. Each is planned over the whole film, so it knows what is coming.

pub(super) mod boom;
pub(super) mod first_person;
pub(super) mod fixed;
pub(super) mod godlike;

use std::rc::Rc;

use glam::{Vec2, Vec3};

use super::CameraMode;
use super::previs::{Planning, Previs, landmarks};
use super::reel::{Interval, Reel};
use crate::base::geometry::{best, smoothstep, turned};
use crate::base::name::EntityId;
use crate::film::stage::{Instant, Participant, Play, Spot};

pub(super) use boom::Boom;
pub(super) use godlike::sink_walls;

/// Where someone is at one tick.
#[derive(Clone, Copy)]
pub(super) struct Sample {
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
pub(super) struct Trajectory {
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

/// Whom the camera is with from each time on: `follow`, or else whichever hero acted last.
fn turns(play: &Play, follow: Option<EntityId>) -> Vec<(f32, EntityId)> {
    let is_on_stage =
        |who: &EntityId| play.beats.iter().any(|beat| beat.after.spot(*who).or(beat.before.spot(*who)).is_some());
    let heroes = Vec::from_iter(
        play.stage.rules.heroes.iter().copied().filter(|&hero| play.stage.is_character(hero)).filter(is_on_stage),
    );
    let actors = play.beats.iter().zip(&play.starts).filter(|(beat, _)| !beat.cue.steps.is_empty());
    let actors =
        actors.filter_map(|(beat, &start)| Some((start, beat.cue.actor?.entity().filter(|id| heroes.contains(id))?)));
    let mut turns = Vec::from_iter(actors.filter(|_| follow.is_none()));
    let first = follow.or(turns.first().map(|turn| turn.1)).or(heroes.first().copied());
    turns.splice(..0, first.map(|who| (0.0, who)));
    turns.dedup_by_key(|turn| turn.1);
    turns
}

impl Reel {
    /// For any mode but the cinematic one. `None` if there is nobody to follow.
    pub fn rigged(play: &Play, mode: CameraMode, follow: Option<EntityId>, aspect: f32) -> Option<Self> {
        Self::rigged_by(Planning::WHOLE, play, mode, follow, aspect)
    }

    pub fn rigged_by(
        planning: Planning,
        play: &Play,
        mode: CameraMode,
        follow: Option<EntityId>,
        aspect: f32,
    ) -> Option<Self> {
        let (previs, turns, mut clips) = (Previs::planning(play, aspect, planning), turns(play, follow), Vec::new());
        for (index, &(from, who)) in turns.iter().enumerate() {
            let to = turns.get(index + 1).map_or(play.seconds, |turn| turn.0);
            let mut last = play.beats.iter().find_map(|beat| beat.before.spot(who).or(beat.after.spot(who)))?;
            let jumps = play.jumps(who).into_iter().filter(|&jump| from + 0.01 < jump && jump < to - 0.01);
            let mut times = Vec::from_iter([from].into_iter().chain(jumps).chain([to]));
            times.dedup_by(|later, earlier| *later - *earlier < 0.01);
            for &[from, to] in times.array_windows().take_while(|[from, _]| *from <= planning.until) {
                let (trajectory, first) = (Trajectory::new(&previs, who, Interval { from, to }, last), clips.len());
                last = trajectory.samples[trajectory.samples.len() - 1].spot;
                match mode {
                    CameraMode::FirstPerson => clips.push(first_person::clip(&previs, &trajectory)),
                    CameraMode::Godlike => clips.push(godlike::clip(&previs, &trajectory)),
                    CameraMode::Fixed => clips.extend(fixed::clips(&previs, &trajectory)),
                    _ => clips.extend(Boom::third_person(play).clips(&previs, &trajectory)),
                }
                for clip in &mut clips[first..] {
                    (clip.subjects, clip.framing.goes_with, clip.beat) =
                        (vec![Participant::Entity(who)], Some(who), play.latest(clip.from));
                    mode.name().clone_into(&mut clip.idiom);
                }
            }
        }
        (!clips.is_empty()).then_some(Self { clips })
    }
}

/// Headings in radians, with no jump of a whole turn.
fn unwrapped(headings: impl Iterator<Item = f32>) -> Vec<f32> {
    use std::f32::consts::{PI, TAU};
    let mut last = None;
    let unwind = |heading: f32| {
        *last.insert(last.map_or(heading, |last: f32| last + (heading - last + PI).rem_euclid(TAU) - PI))
    };
    headings.map(unwind).collect()
}

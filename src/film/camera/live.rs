//! The camera modes in play. They take the level's settings, but know nothing of what is coming, and the player turns them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::cinema::LiveDirector;
use super::clip::{Clip, Keyframe};
use super::idiom::Idioms;
use super::mode::CameraMode;
use super::previs::Previs;
use super::reel::{Exposure, Reel};
use super::rigs::boom::{self, Boom};
use super::rigs::fixed;
use super::rigs::godlike::Orbit;
use super::rigs::trajectory::Trajectory;
use super::ticks::{Interval, damping_fraction};
use crate::base::geometry::{best, lerp, raised, turn_toward, turned};
use crate::base::name::EntityId;
use crate::film::stage::{Framing, Play, Spot, Stage};
use crate::graphics::scene::Lens;

/// A fixed camera takes over only if it is better by this much.
const MARGIN: f32 = 0.15;

/// What the player has done to the camera since the last frame.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct CameraInput {
    /// In degrees, to the right and up.
    pub turn: [f32; 2],
    /// To the right and ahead, in heights of the picture.
    pub pan: [f32; 2],
    /// In halvings of the distance.
    pub zoom: f32,
    /// The godlike camera goes back to whom it follows.
    pub recentre: bool,
}

pub(crate) struct LiveCamera {
    pub mode: CameraMode,
    /// Of first and third person: where it looks, and how many degrees up.
    heading: Vec2,
    tilt: f32,
    /// Where the head was last, from the feet, and how long the boom.
    head: Option<Vec3>,
    boom: f32,
    /// Of the godlike mode.
    orbit: Orbit,
    panned: Vec2,
    middle: Option<Vec3>,
    /// The fixed cameras by room, and the one that is on, since when.
    fixed_cameras: BTreeMap<usize, Vec<Lens>>,
    fixed: Option<((usize, Lens), f32)>,
    director: LiveDirector,
}

impl LiveCamera {
    pub fn new(stage: &Stage, mode: CameraMode, facing: Vec2) -> Self {
        let (head, panned, middle, fixed_cameras, fixed, director) = Default::default();
        let (orbit, tilt) = (Orbit::of(&stage.filming.godlike), -stage.filming.first_person.pitch);
        Self {
            mode,
            heading: facing,
            tilt,
            head,
            boom: f32::MAX,
            orbit,
            panned,
            middle,
            fixed_cameras,
            fixed,
            director,
        }
    }

    /// `facing` is that of whom it follows.
    pub fn switch_to(&mut self, mode: CameraMode, facing: Vec2) {
        (self.heading, self.mode) = (self.heading().unwrap_or(facing), mode);
        (self.middle, self.fixed, self.director) = Default::default();
    }

    /// Where the mouse has turned first or third person to.
    pub fn heading(&self) -> Option<Vec2> {
        matches!(self.mode, CameraMode::FirstPerson | CameraMode::ThirdPerson).then_some(self.heading)
    }

    pub fn handle(&mut self, CameraInput { turn: [right, up], pan, zoom, recentre }: CameraInput) {
        if self.heading().is_some() {
            (self.heading, self.tilt) =
                (turned(self.heading, -right).normalize_or(Vec2::Y), (self.tilt + up).clamp(-70.0, 60.0));
        } else if self.mode == CameraMode::Godlike {
            (self.orbit.bearing, self.orbit.pitch) =
                ((self.orbit.bearing - right) % 360.0, (self.orbit.pitch - up).clamp(25.0, 88.0));
            self.orbit.distance = (self.orbit.distance * libm::exp2f(-zoom)).clamp(5.0, 70.0);
            let ahead = turned(Vec2::Y, self.orbit.bearing);
            let way = (ahead * pan[1] - ahead.perp() * pan[0]) * self.orbit.distance * 0.45;
            self.panned = if recentre { Vec2::ZERO } else { (self.panned + way).clamp_length_max(300.0) };
        }
    }

    /// The frame at `time`, so many `seconds` after the last. It is with `who`, who is at `spot`, and looks where they do
    /// unless it `is_turned` by hand.
    pub fn expose(
        &mut self,
        (play, idioms, aspect): (&Play, &Idioms, f32),
        [time, seconds]: [f32; 2],
        (who, spot): (EntityId, Spot),
        is_turned: bool,
    ) -> Exposure {
        let previs = Previs::new(play, aspect);
        let trajectory = Trajectory::new(&previs, who, Interval { from: time, to: time }, spot);
        let (sample, stage) = (&trajectory.samples[0], play.stage);
        let wanted = sample.points[0] - spot.at;
        let head = spot.at
            + *self.head.insert(self.head.map_or(wanted, |last| last.lerp(wanted, damping_fraction(0.07, seconds))));
        if !is_turned {
            let (way, fraction) = (sample.interest.0 - head, sample.interest.1);
            let up = libm::atan2f(way.z, way.truncate().length().max(0.6)).to_degrees();
            self.heading = turn_toward(self.heading, spot.facing, damping_fraction(0.25, seconds));
            self.tilt = lerp(
                self.tilt,
                lerp(-stage.filming.first_person.pitch, up, fraction * 0.8),
                damping_fraction(0.3, seconds),
            );
        }
        let mut clip = match self.mode {
            CameraMode::FirstPerson => {
                let way = raised(self.heading, self.tilt);
                let lens = Lens::new(head, head + way * 2.0, stage.filming.first_person.lens);
                let key = Keyframe::new(lens, head + way.with_z(-0.2).normalize() * 3.2, spot.room);
                let framing = Framing { eyes_of: Some(who), ..Framing::EYE_LEVEL };
                Clip { framing, ..Clip::new(trajectory.span, "", "First person", vec![key]) }
            }
            CameraMode::ThirdPerson => self.on_boom(&previs, &trajectory, head, seconds),
            CameraMode::Godlike => self.above(stage, &trajectory, seconds),
            CameraMode::Fixed => self.on_fixed_camera(&previs, &trajectory),
            CameraMode::Cinematic => self.director.clip(&previs, idioms, [time, seconds], (who, spot)),
        };
        clip.framing.goes_with = clip.framing.goes_with.or(Some(who));
        Reel { clips: vec![clip] }.expose(play, time, aspect, |view| view.lens)
    }

    /// It pulls in at once, and lets out slowly.
    fn on_boom(&mut self, previs: &Previs, trajectory: &Trajectory, head: Vec3, seconds: f32) -> Clip {
        let (sample, rig) = (&trajectory.samples[0], Boom::third_person(previs.play));
        let rise = -rig.settings.back * libm::sinf((self.tilt + 9.0).to_radians()) * 0.7;
        let (arm, instant) = (rig.arm(self.heading.to_angle(), sample) + Vec3::Z * rise, sample.instant(previs));
        let free =
            Boom::free(&boom::obstacles(&instant, trajectory, head, arm.length()), head, arm).max(boom::SHORTEST);
        self.boom = lerp(self.boom.min(free), free, damping_fraction(0.25, seconds));
        let position = head + arm.normalize() * self.boom;
        let lens = Lens::new(position, position + raised(self.heading, self.tilt) * 3.0, rig.settings.lens);
        let key = Keyframe::new(lens, head + (self.heading * 1.2).extend(-0.5), sample.spot.room);
        Clip::new(trajectory.span, "", "Third person - over the shoulder", vec![key])
    }

    fn above(&mut self, stage: &Stage, trajectory: &Trajectory, seconds: f32) -> Clip {
        let (spot, settings) = (trajectory.samples[0].spot, &stage.filming.godlike);
        let own = stage.layout.rooms[spot.room].on_floor(spot.on_plan()) + Vec3::Z * 0.9;
        let last = self.middle.filter(|last| last.z == own.z && last.distance(own) < 12.0);
        let middle = *self.middle.insert(last.map_or(own, |last| last.lerp(own, damping_fraction(0.35, seconds))));
        let target = middle + self.panned.extend(0.0);
        let focus = if self.panned.length() < 3.0 { own } else { target };
        let room = stage.layout.room_nearest(spot.room, focus.truncate());
        self.orbit.clip(settings, trajectory.span, vec![Keyframe::new(self.orbit.lens(settings, target), focus, room)])
    }

    fn on_fixed_camera(&mut self, previs: &Previs, trajectory: &Trajectory) -> Clip {
        let (sample, hold) = (&trajectory.samples[0], previs.play.stage.filming.fixed.hold);
        let room = sample.spot.room;
        let own = self.fixed_cameras.entry(room).or_insert_with(|| fixed::cameras(previs, room, sample.time, |_| true));
        let cameras = Vec::from_iter(self.fixed.map(|on| on.0).into_iter().chain(own.iter().map(|&lens| (room, lens))));
        let scores = fixed::scores(previs, trajectory.who, sample, &cameras);
        let best_camera = best(0..cameras.len(), |&camera| scores[camera]).unwrap_or(0);
        // A player who cannot be seen cannot be played, so that does not wait for the hold.
        let stays = |&(_, since): &(_, f32)| {
            scores[best_camera] < scores[0] + MARGIN || sample.time - since < if scores[0] < 0.3 { 0.4 } else { hold }
        };
        let on = self.fixed.filter(stays).unwrap_or((cameras[best_camera], sample.time));
        fixed::clip(trajectory.span, self.fixed.insert(on).0)
    }
}

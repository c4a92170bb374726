//! Runs the camera modes in live play. They take the level's settings, but know nothing of what is coming, and the
//! player turns them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::cinema::LiveDirector;
use super::clip::{Clip, Keyframe};
use super::idiom::Idioms;
use super::mode::CameraMode;
use super::previs::Previs;
use super::reel::{Exposure, Reel};
use super::rigs::boom::{self, Boom};
use super::rigs::godlike::{self, Orbit};
use super::rigs::trajectory::Trajectory;
use super::rigs::{first_person, fixed};
use super::ticks::{Interval, damping_fraction};
use crate::base::geometry::{best, lerp, raised, turn_toward, turned};
use crate::base::name::EntityId;
use crate::film::stage::{Play, Spot, Stage};
use crate::graphics::scene::Lens;

/// The player may tilt the first- and third-person cameras between these degrees.
const TILTS: [f32; 2] = [-70.0, 60.0];
/// The player may move the godlike camera between these degrees of pitch, and these metres of distance.
const PITCHES: [f32; 2] = [25.0, 88.0];
const DISTANCES: [f32; 2] = [5.0, 70.0];
/// The height of the godlike picture is about this fraction of the camera's distance.
const PICTURE_HEIGHT: f32 = 0.45;
/// The player may pan so many metres from the character.
const MAX_PAN: f32 = 300.0;
/// The focus stays on the character until the player has panned so many metres away.
const FOCUS_PAN: f32 = 3.0;
/// The godlike camera cuts to a character who is suddenly this far off.
const JUMP_METRES: f32 = 12.0;

/// Each of these is the seconds in which a camera closes half the gap to where it should be.
const HEAD_HALF_LIFE: f32 = 0.07;
const HEADING_HALF_LIFE: f32 = 0.25;
const TILT_HALF_LIFE: f32 = 0.3;
const BOOM_HALF_LIFE: f32 = 0.25;
const GODLIKE_HALF_LIFE: f32 = 0.35;

/// A point of interest counts as at least this far ahead, so that the camera never looks straight down.
const MIN_INTEREST_METRES: f32 = 0.6;
/// The camera tilts at most this fraction of the way to what is of interest.
const INTEREST_PULL: f32 = 0.8;
/// The boom has its usual height when the camera looks so many degrees down.
const BOOM_LEVEL_DEGREES: f32 = 9.0;
/// The lens rises or sinks by this fraction of what a rigid boom would, as the camera tilts.
const BOOM_RISE: f32 = 0.7;

/// A fixed camera takes over only if it scores this much better.
const SWITCH_MARGIN: f32 = 0.15;
/// A fixed camera that scores less than this has lost the player, and is held for only so many seconds.
const LOST_SCORE: f32 = 0.3;
const LOST_HOLD: f32 = 0.4;

/// What the player has done to the camera since the last frame.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct CameraInput {
    /// The turn is in degrees, to the right and up.
    pub turn: [f32; 2],
    /// The pan is to the right and ahead, in heights of the picture.
    pub pan: [f32; 2],
    /// The zoom is in halvings of the distance.
    pub zoom: f32,
    /// The godlike camera goes back to whom it follows.
    pub recentre: bool,
}

pub(crate) struct LiveCamera {
    pub mode: CameraMode,
    /// The first- and third-person cameras look this way, and so many degrees up.
    heading: Vec2,
    tilt: f32,
    /// The head was last at this offset from the feet, and the boom was this long.
    head: Option<Vec3>,
    boom: f32,
    /// The godlike camera circles a point that is `panned` from the `middle`, which follows the character.
    orbit: Orbit,
    panned: Vec2,
    middle: Option<Vec3>,
    /// These are the fixed cameras of each room, and the one that is on, with the time at which it came on.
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

    /// Changes the mode. `facing` is the way that the followed character faces.
    pub fn switch_to(&mut self, mode: CameraMode, facing: Vec2) {
        (self.heading, self.mode) = (self.heading().unwrap_or(facing), mode);
        (self.middle, self.fixed, self.director) = Default::default();
    }

    /// Returns where the mouse has turned the first- or third-person camera to.
    pub fn heading(&self) -> Option<Vec2> {
        matches!(self.mode, CameraMode::FirstPerson | CameraMode::ThirdPerson).then_some(self.heading)
    }

    pub fn handle(&mut self, CameraInput { turn: [right, up], pan, zoom, recentre }: CameraInput) {
        if self.heading().is_some() {
            (self.heading, self.tilt) =
                (turned(self.heading, -right).normalize_or(Vec2::Y), (self.tilt + up).clamp(TILTS[0], TILTS[1]));
        } else if self.mode == CameraMode::Godlike {
            (self.orbit.bearing, self.orbit.pitch) =
                ((self.orbit.bearing - right) % 360.0, (self.orbit.pitch - up).clamp(PITCHES[0], PITCHES[1]));
            self.orbit.distance = (self.orbit.distance * libm::exp2f(-zoom)).clamp(DISTANCES[0], DISTANCES[1]);
            let ahead = turned(Vec2::Y, self.orbit.bearing);
            let way = (ahead * pan[1] - ahead.perp() * pan[0]) * self.orbit.distance * PICTURE_HEIGHT;
            self.panned = if recentre { Vec2::ZERO } else { (self.panned + way).clamp_length_max(MAX_PAN) };
        }
    }

    /// Stages the frame at `time`, so many `seconds` after the last. The camera is with `who`, who is at `spot`, and
    /// looks where they do unless it `is_turned` by hand.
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
        let wanted = sample.landmarks.head - spot.at;
        let head = spot.at
            + *self
                .head
                .insert(self.head.map_or(wanted, |last| last.lerp(wanted, damping_fraction(HEAD_HALF_LIFE, seconds))));
        if !is_turned {
            let (way, weight) = (sample.interest.point - head, sample.interest.weight);
            let up = libm::atan2f(way.z, way.truncate().length().max(MIN_INTEREST_METRES)).to_degrees();
            self.heading = turn_toward(self.heading, spot.facing, damping_fraction(HEADING_HALF_LIFE, seconds));
            self.tilt = lerp(
                self.tilt,
                lerp(-stage.filming.first_person.pitch, up, weight * INTEREST_PULL),
                damping_fraction(TILT_HALF_LIFE, seconds),
            );
        }
        let mut clip = match self.mode {
            CameraMode::FirstPerson => {
                let way = raised(self.heading, self.tilt);
                let key = first_person::keyframe(head, way, stage.filming.first_person.lens, spot.room);
                first_person::clip_through_eyes(&trajectory, vec![key])
            }
            CameraMode::ThirdPerson => self.on_boom(&previs, &trajectory, head, seconds),
            CameraMode::Godlike => self.above(stage, &trajectory, seconds),
            CameraMode::Fixed => self.on_fixed_camera(&previs, &trajectory),
            CameraMode::Cinematic => self.director.clip(&previs, idioms, [time, seconds], (who, spot)),
        };
        clip.framing.goes_with = clip.framing.goes_with.or(Some(who));
        Reel { clips: vec![clip] }.expose(play, time, aspect, |view| view.lens)
    }

    /// The boom pulls in at once, and lets out slowly.
    fn on_boom(&mut self, previs: &Previs, trajectory: &Trajectory, head: Vec3, seconds: f32) -> Clip {
        let (sample, rig) = (&trajectory.samples[0], Boom::third_person(previs.play));
        let rise = -rig.settings.back * libm::sinf((self.tilt + BOOM_LEVEL_DEGREES).to_radians()) * BOOM_RISE;
        let (arm, instant) = (rig.arm(self.heading.to_angle(), sample) + Vec3::Z * rise, sample.instant(previs));
        let free =
            Boom::free(&boom::obstacles(&instant, trajectory, head, arm.length()), head, arm).max(boom::MIN_LENGTH);
        self.boom = lerp(self.boom.min(free), free, damping_fraction(BOOM_HALF_LIFE, seconds));
        let position = head + arm.normalize() * self.boom;
        let key = rig.keyframe(position, raised(self.heading, self.tilt), head, self.heading, sample.spot.room);
        Clip::new(trajectory.span, "", "Third person - over the shoulder", vec![key])
    }

    fn above(&mut self, stage: &Stage, trajectory: &Trajectory, seconds: f32) -> Clip {
        let (spot, settings) = (trajectory.samples[0].spot, &stage.filming.godlike);
        let own = stage.layout.rooms[spot.room].on_floor(spot.on_plan()) + Vec3::Z * godlike::TARGET_HEIGHT;
        let last = self.middle.filter(|last| last.z == own.z && last.distance(own) < JUMP_METRES);
        let middle =
            *self.middle.insert(last.map_or(own, |last| last.lerp(own, damping_fraction(GODLIKE_HALF_LIFE, seconds))));
        let target = middle + self.panned.extend(0.0);
        let focus = if self.panned.length() < FOCUS_PAN { own } else { target };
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
            scores[best_camera] < scores[0] + SWITCH_MARGIN
                || sample.time - since < if scores[0] < LOST_SCORE { LOST_HOLD } else { hold }
        };
        let on = self.fixed.filter(stays).unwrap_or((cameras[best_camera], sample.time));
        fixed::clip(trajectory.span, self.fixed.insert(on).0)
    }
}

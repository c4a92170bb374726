//! The camera modes in play. They take the level's settings, but know nothing of what is coming, and the player turns them.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::boom::{self, Boom};
use super::godlike::Orbit;
use super::{Trail, fixed};
use crate::base::geometry::{best, lerp, raised, turn_toward, turned};
use crate::base::name::EntityId;
use crate::film::camera::cinema::LiveCrew;
use crate::film::camera::reel::{Clip, Key, Span};
use crate::film::camera::scout::Scout;
use crate::film::camera::{CameraMode, Exposure, Idioms, Reel};
use crate::film::stage::{Framing, Play, Spot, Stage};
use crate::graphics::scene::Lens;

/// A fixed camera takes over only if it is better by this much.
const MARGIN: f32 = 0.15;

/// What the player has done to the camera since the last frame.
#[derive(Clone, Copy, Default, serde::Deserialize)]
#[serde(default)]
pub(crate) struct Handling {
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
    hung: BTreeMap<usize, Vec<Lens>>,
    fixed: Option<((usize, Lens), f32)>,
    crew: LiveCrew,
}

/// The share of the way that something with this half-life goes in so many `seconds`.
pub(in crate::film::camera) fn easing(half_life: f32, seconds: f32) -> f32 {
    1.0 - libm::exp2f(-seconds / half_life)
}

impl LiveCamera {
    pub fn new(stage: &Stage, mode: CameraMode, facing: Vec2) -> Self {
        let (head, panned, middle, hung, fixed, crew) = Default::default();
        let (orbit, tilt) = (Orbit::of(&stage.filming.godlike), -stage.filming.first_person.pitch);
        Self { mode, heading: facing, tilt, head, boom: f32::MAX, orbit, panned, middle, hung, fixed, crew }
    }

    /// `facing` is that of whom it follows.
    pub fn switch_to(&mut self, mode: CameraMode, facing: Vec2) {
        (self.heading, self.mode) = (self.heading().unwrap_or(facing), mode);
        (self.middle, self.fixed, self.crew) = Default::default();
    }

    /// Where the mouse has turned first or third person to.
    pub fn heading(&self) -> Option<Vec2> {
        matches!(self.mode, CameraMode::FirstPerson | CameraMode::ThirdPerson).then_some(self.heading)
    }

    pub fn handle(&mut self, Handling { turn: [right, up], pan, zoom, recentre }: Handling) {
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
        let scout = Scout::new(play, aspect);
        let trail = Trail::new(&scout, who, Span { from: time, to: time }, spot);
        let (sample, stage) = (&trail.samples[0], play.stage);
        let wanted = sample.points[0] - spot.at;
        let head =
            spot.at + *self.head.insert(self.head.map_or(wanted, |last| last.lerp(wanted, easing(0.07, seconds))));
        if !is_turned {
            let (way, share) = (sample.interest.0 - head, sample.interest.1);
            let up = libm::atan2f(way.z, way.truncate().length().max(0.6)).to_degrees();
            self.heading = turn_toward(self.heading, spot.facing, easing(0.25, seconds));
            self.tilt = lerp(self.tilt, lerp(-stage.filming.first_person.pitch, up, share * 0.8), easing(0.3, seconds));
        }
        let mut clip = match self.mode {
            CameraMode::FirstPerson => {
                let way = raised(self.heading, self.tilt);
                let lens = Lens::new(head, head + way * 2.0, stage.filming.first_person.lens);
                let key = Key::new(lens, head + way.with_z(-0.2).normalize() * 3.2, spot.room);
                let framing = Framing { eyes_of: Some(who), ..Framing::EYE_LEVEL };
                Clip { framing, ..Clip::new(trail.span, "", "First person", vec![key]) }
            }
            CameraMode::ThirdPerson => self.on_boom(&scout, &trail, head, seconds),
            CameraMode::Godlike => self.above(stage, &trail, seconds),
            CameraMode::Fixed => self.hung_best(&scout, &trail),
            CameraMode::Cinematic => self.crew.clip(&scout, idioms, [time, seconds], (who, spot)),
        };
        clip.framing.goes_with = clip.framing.goes_with.or(Some(who));
        Reel { clips: vec![clip] }.expose(play, time, aspect, |view| view.lens)
    }

    /// It pulls in at once, and lets out slowly.
    fn on_boom(&mut self, scout: &Scout, trail: &Trail, head: Vec3, seconds: f32) -> Clip {
        let (sample, rig) = (&trail.samples[0], Boom::third_person(scout.play));
        let rise = -rig.settings.back * libm::sinf((self.tilt + 9.0).to_radians()) * 0.7;
        let (arm, instant) = (rig.arm(self.heading.to_angle(), sample) + Vec3::Z * rise, sample.sketch(scout));
        let free = Boom::free(&boom::solids(&instant, trail, head, arm.length()), head, arm).max(boom::SHORTEST);
        self.boom = lerp(self.boom.min(free), free, easing(0.25, seconds));
        let position = head + arm.normalize() * self.boom;
        let lens = Lens::new(position, position + raised(self.heading, self.tilt) * 3.0, rig.settings.lens);
        let key = Key::new(lens, head + (self.heading * 1.2).extend(-0.5), sample.spot.room);
        Clip::new(trail.span, "", "Third person - over the shoulder", vec![key])
    }

    fn above(&mut self, stage: &Stage, trail: &Trail, seconds: f32) -> Clip {
        let (spot, settings) = (trail.samples[0].spot, &stage.filming.godlike);
        let own = stage.layout.rooms[spot.room].on_floor(spot.on_plan()) + Vec3::Z * 0.9;
        let last = self.middle.filter(|last| last.z == own.z && last.distance(own) < 12.0);
        let middle = *self.middle.insert(last.map_or(own, |last| last.lerp(own, easing(0.35, seconds))));
        let target = middle + self.panned.extend(0.0);
        let focus = if self.panned.length() < 3.0 { own } else { target };
        let room = stage.layout.room_nearest(spot.room, focus.truncate());
        self.orbit.clip(settings, trail.span, vec![Key::new(self.orbit.lens(settings, target), focus, room)])
    }

    fn hung_best(&mut self, scout: &Scout, trail: &Trail) -> Clip {
        let (sample, hold) = (&trail.samples[0], scout.play.stage.filming.fixed.hold);
        let room = sample.spot.room;
        let own = self.hung.entry(room).or_insert_with(|| fixed::cameras(scout, room, sample.time, |_| true));
        let cameras = Vec::from_iter(self.fixed.map(|on| on.0).into_iter().chain(own.iter().map(|&lens| (room, lens))));
        let merits = fixed::merits(scout, trail.who, sample, &cameras);
        let keenest = best(0..cameras.len(), |&camera| merits[camera]).unwrap_or(0);
        // A player who cannot be seen cannot be played, so that does not wait for the hold.
        let stays = |&(_, since): &(_, f32)| {
            merits[keenest] < merits[0] + MARGIN || sample.time - since < if merits[0] < 0.3 { 0.4 } else { hold }
        };
        let on = self.fixed.filter(stays).unwrap_or((cameras[keenest], sample.time));
        fixed::clip(trail.span, self.fixed.insert(on).0)
    }
}

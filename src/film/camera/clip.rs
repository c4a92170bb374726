//! A moving shot: a keyframe for each tick, and the spline that runs through them.

use glam::{Vec2, Vec3};

use super::grammar::Setup;
use super::shot::Shot;
use super::ticks::{Interval, TICK_RATE};
use super::walls::Walls;
use crate::base::geometry::{lerp, raised, turned};
use crate::film::stage::{Framing, Instant, Participant, Play};
use crate::graphics::scene::{Lens, View};
use crate::level::pin::Moment;

/// Unless a clip fixes its light, the sun stands so many degrees round from the south.
const SUN_BEARING: f32 = -33.0;
/// That sun stands so many degrees above the horizon.
const SUN_ELEVATION: f32 = 64.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Keyframe {
    pub lens: Lens,
    pub focus: Vec3,
    /// The room where the action is.
    pub room: usize,
    pub blur: f32,
}

impl Keyframe {
    pub fn new(lens: Lens, focus: Vec3, room: usize) -> Self {
        Self { lens, focus, room, blur: 0.0 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub from: f32,
    pub idiom: String,
    pub label: String,
    /// The main subject comes first.
    pub subjects: Vec<Participant>,
    /// In the cinematic mode, these say which camera took the clip, from 1, and why it was chosen.
    pub camera: Option<usize>,
    pub reasons: Vec<String>,
    pub(super) first_tick: usize,
    /// There is a keyframe for each tick from `first_tick`, and the last one holds.
    pub(super) keyframes: Vec<Keyframe>,
    pub(super) framing: Framing,
    pub(super) walls: Walls,
    /// The light comes from this fixed direction, or else goes along with the camera.
    pub(super) light: Option<Vec3>,
    /// The camera shakes by so many degrees.
    pub(super) shake: f32,
    /// The beat that the clip is about.
    pub(super) beat: usize,
    pub(super) is_overview: bool,
}

impl Clip {
    pub(super) fn new(span: Interval, idiom: &str, label: &str, keyframes: Vec<Keyframe>) -> Self {
        Self {
            from: span.from,
            idiom: idiom.to_owned(),
            label: label.to_owned(),
            subjects: Vec::new(),
            camera: None,
            reasons: Vec::new(),
            first_tick: span.first_tick(),
            keyframes,
            framing: Framing::EYE_LEVEL,
            walls: Walls::Standing,
            light: None,
            shake: 0.0,
            beat: 0,
            is_overview: false,
        }
    }

    /// Interpolates on a spline through the keyframes.
    pub(super) fn keyframe_at(&self, time: f32) -> Keyframe {
        let place = (time * TICK_RATE - self.first_tick as f32).clamp(0.0, (self.keyframes.len() - 1) as f32);
        let (index, fraction) = (place as usize, place.fract());
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|nth| &self.keyframes[(index + nth).saturating_sub(1).min(self.keyframes.len() - 1)]);
        let on_spline = |of: fn(&Keyframe) -> Vec3| catmull_rom([a, b, c, d].map(of), fraction);
        let lens = Lens {
            position: on_spline(|key| key.lens.position),
            target: on_spline(|key| key.lens.target),
            millimetres: lerp(b.lens.millimetres, c.lens.millimetres, fraction),
            roll: lerp(b.lens.roll, c.lens.roll, fraction),
            ..b.lens
        };
        let room = if fraction < 0.5 { b.room } else { c.room };
        Keyframe { lens, focus: on_spline(|key| key.focus), room, blur: lerp(b.blur, c.blur, fraction) }
    }

    pub(super) fn view(&self, key: &Keyframe) -> View {
        let mut view = View { blur: key.blur, ..View::new(key.lens, key.focus) };
        view.light = self.light.unwrap_or(view.light);
        view.sun = self.light.unwrap_or(raised(turned(Vec2::NEG_Y, SUN_BEARING), SUN_ELEVATION));
        view.cutaway = match &self.walls {
            Walls::Standing => None,
            Walls::CutFor(points) => Some(points.clone()),
            Walls::Sinking => Some(vec![key.focus.truncate()]),
        };
        view
    }

    pub(super) fn shot(&self, key: &Keyframe, time: f32) -> Shot {
        let (idiom, label, view) = (self.idiom.clone(), self.label.clone(), self.view(key));
        Shot { idiom, label, time, moment: Moment::Acting, view, framing: self.framing, shows_route: self.is_overview }
    }

    /// Returns what the rules of cutting need to know of the clip, as it is at `key`.
    pub(super) fn setup(&self, play: &Play, instant: &Instant, key: &Keyframe, aspect: f32) -> Setup {
        let subjects = self.subjects.iter().filter_map(|&participant| instant.find(play.stage, participant));
        let subjects = Vec::from_iter(subjects.filter(|subject| instant.is_at_hand(subject)));
        Setup::of(play.stage, play.beats[self.beat], instant, &subjects, &self.shot(key, 0.0), aspect)
    }
}

/// Interpolates between the middle two points. Where all four are the same, the result is exactly that point.
pub(super) fn catmull_rom([a, b, c, d]: [Vec3; 4], fraction: f32) -> Vec3 {
    let (a, c, d) = (a - b, c - b, d - b);
    b + ((c - a) + ((a * 2.0 + c * 4.0 - d) + (d - a - c * 3.0) * fraction) * fraction) * fraction * 0.5
}

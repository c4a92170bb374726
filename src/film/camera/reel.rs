//! A film as one camera mode sees it: shots, each with a lens for every tick. Any frame can be made from it alone.

use glam::{Vec2, Vec3};

use super::grammar::{Fault, Setup};
use super::{Shot, rigs};
use crate::base::geometry::{lerp, raised, turned};
use crate::film::stage::{Detail, Framing, Instant, Participant, Play, Presence, Reach, Stage};
use crate::graphics::scene::{Lens, View};
use crate::level::pin::Moment;

/// Cameras are planned so many times a second, whatever the rate of the film.
pub(super) const TICK_RATE: f32 = 12.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Keyframe {
    pub lens: Lens,
    pub focus: Vec3,
    /// Where the action is.
    pub room: usize,
    pub blur: f32,
}

impl Keyframe {
    pub fn new(lens: Lens, focus: Vec3, room: usize) -> Self {
        Self { lens, focus, room, blur: 0.0 }
    }
}

/// A stretch of time with no cut in it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Interval {
    pub from: f32,
    pub to: f32,
}

impl Interval {
    pub fn first_tick(&self) -> usize {
        (self.from * TICK_RATE + 1e-3) as usize
    }

    /// The time of each tick that it touches, but never one beyond its ends.
    pub fn times(self) -> impl Iterator<Item = f32> + Clone {
        (self.first_tick()..=(self.to * TICK_RATE).ceil() as usize).map(move |tick| self.clamp(tick as f32 / TICK_RATE))
    }

    pub fn clamp(&self, time: f32) -> f32 {
        time.min(self.to - 2e-3).max(self.from + 1e-3)
    }
}

#[derive(Clone, Debug)]
pub(super) enum Walls {
    Standing,
    /// Those that would hide one of these points are cut away.
    CutFor(Vec<Vec2>),
    /// Those that would hide the focus sink, and rise again.
    Sinking,
}

#[derive(Clone, Debug)]
pub(crate) struct Clip {
    pub from: f32,
    pub idiom: String,
    pub label: String,
    /// The main one first.
    pub subjects: Vec<Participant>,
    /// In the cinematic mode, which camera it is, from 1, and why it was chosen.
    pub camera: Option<usize>,
    pub reasons: Vec<String>,
    pub(super) first_tick: usize,
    /// The last one holds.
    pub(super) keyframes: Vec<Keyframe>,
    pub(super) framing: Framing,
    pub(super) walls: Walls,
    /// Where the light is, if it does not go along with the camera.
    pub(super) light: Option<Vec3>,
    /// In degrees.
    pub(super) shake: f32,
    /// The beat that it is about.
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

    /// On a spline through the keys.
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
        view.sun = self.light.unwrap_or(raised(turned(Vec2::NEG_Y, -33.0), 64.0));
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

    /// What the rules of cutting need to know of it, as it is at `key`.
    pub(super) fn setup(&self, play: &Play, instant: &Instant, key: &Keyframe, aspect: f32) -> Setup {
        let subjects = self.subjects.iter().filter_map(|&participant| instant.find(play.stage, participant));
        let subjects = Vec::from_iter(subjects.filter(|subject| instant.is_at_hand(subject)));
        Setup::of(play.stage, play.beats[self.beat], instant, &subjects, &self.shot(key, 0.0), aspect)
    }
}

/// Catmull and Rom's, between the middle two. It stays exactly put where they all do.
pub(super) fn catmull_rom([a, b, c, d]: [Vec3; 4], fraction: f32) -> Vec3 {
    let (a, c, d) = (a - b, c - b, d - b);
    b + ((c - a) + ((a * 2.0 + c * 4.0 - d) + (d - a - c * 3.0) * fraction) * fraction) * fraction * 0.5
}

/// Each value averaged with those within `seconds`, the nearer counting more.
pub(super) fn smoothed<T>(values: &[T], seconds: f32) -> Vec<T>
where
    T: Copy + std::ops::Add<Output = T> + std::ops::Sub<Output = T> + std::ops::Mul<f32, Output = T>,
{
    let reach = (seconds * TICK_RATE).round() as isize;
    let average = |(index, &own): (usize, &T)| {
        (-reach..=reach).fold(own, |sum, offset| {
            let other = values[index.saturating_add_signed(offset).min(values.len() - 1)];
            sum + (other - own) * ((reach + 1 - offset.abs()) as f32 / ((reach + 1) * (reach + 1)) as f32)
        })
    };
    values.iter().enumerate().map(average).collect()
}

pub(crate) struct Reel {
    /// In order, from the start of the film.
    pub clips: Vec<Clip>,
}

/// One frame, ready to be drawn.
pub(crate) struct Exposure {
    pub instant: Instant,
    pub shot: Shot,
}

impl Reel {
    /// A lens that stays where it is put, on the floor of the room `near`. Walls are cut away if it is outside them.
    pub fn still(stage: &Stage, lens: Lens, near: usize) -> Self {
        let room = stage.layout.room_nearest(near, lens.position.truncate());
        let mut clip = Clip::new(
            Interval { from: 0.0, to: 0.0 },
            "free",
            "Free camera",
            vec![Keyframe::new(lens, lens.target, room)],
        );
        if !stage.is_open_air(room, lens.position) {
            (clip.walls, clip.framing.reach) = (Walls::Sinking, Reach::FROM_OUTSIDE);
        }
        Self { clips: vec![clip] }
    }

    pub fn clip_at(&self, time: f32) -> usize {
        self.clips.partition_point(|clip| clip.from <= time).saturating_sub(1)
    }

    /// `refit` may put another lens in place of the camera's own, as for one eye of two.
    pub fn expose(&self, play: &Play, time: f32, aspect: f32, refit: impl FnOnce(&View) -> Lens) -> Exposure {
        let clip = &self.clips[self.clip_at(time)];
        let mut key = clip.keyframe_at(time);
        if clip.shake > 0.0 {
            shake(&mut key.lens, time, clip.shake);
        }
        let mut shot = clip.shot(&key, time);
        shot.view.lens = refit(&shot.view);
        shot.view.blur *= f32::from(!shot.view.lens.is_window);
        let mut instant = play.instant(key.room, time, clip.framing, Detail::SeenBy(shot.view.lens.projector(aspect)));
        if matches!(clip.walls, Walls::Sinking) {
            rigs::sink_walls(&mut instant.scene, play.stage.layout.rooms[key.room].elevation(), |lag| {
                clip.view(&clip.keyframe_at(time + lag))
            });
        }
        let own = clip.framing.eyes_of.map(Presence::tag_of);
        if own.is_some() {
            // What is brought to the mouth or the ear goes out of sight.
            let carried = Vec::from_iter(instant.carried_tags());
            instant
                .scene
                .objects
                .retain(|object| !(carried.contains(&object.tag) && object.touches(key.lens.position, 0.12)));
        }
        step_clear(&mut shot.view, &instant, own);
        Exposure { instant, shot }
    }

    /// The acts whose climax comes while the camera is on something else, by their beats.
    pub fn missed(&self, play: &Play) -> Vec<usize> {
        let is_missed = |&index: &usize| {
            let (beat, clip) = (play.beats[index], &self.clips[self.clip_at(play.climax_of(index))]);
            let is_act = !beat.is_journey();
            is_act && clip.beat != index && !beat.cue.actor.is_some_and(|actor| clip.subjects.contains(&actor))
        };
        (0..play.beats.len()).filter(is_missed).collect()
    }

    /// The 180° and 30° rules that the cut into a clip breaks, judged on the frames at two times.
    pub fn faults_of_cut(&self, play: &Play, clip: usize, times: [f32; 2], aspect: f32) -> Vec<Fault> {
        let [before, after] = [0, 1].map(|side| {
            let (clip, time) = (&self.clips[clip + side - 1], times[side]);
            let key = clip.keyframe_at(time);
            clip.setup(play, &play.instant(key.room, time, clip.framing, Detail::None), &key, aspect)
        });
        before.broken_by(&after).filter(|fault| matches!(fault, Fault::CrossesLine | Fault::JumpCut)).collect()
    }
}

/// Between two ticks, something may graze a lens that is clear at both. It then gives way by as little as it can.
fn step_clear(view: &mut View, instant: &Instant, own: Option<u32>) {
    let lens = view.lens;
    let near = instant
        .scene
        .objects
        .iter()
        .filter(|one| one.bounds.distance_to(lens.position) < 1.0 && view.shows(one) && Some(one.tag) != own);
    let (near, turn) = (Vec::from_iter(near), lens.eye_from_set().matrix3.transpose());
    let ways = (1..=16_u8).flat_map(|steps| {
        [Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z]
            .map(|way| turn * way * 0.04 * f32::from(steps))
    });
    let is_clear = |way: &Vec3| !near.iter().any(|object| object.touches(lens.position + way, 1.3 * Lens::NEAR));
    let way = [Vec3::ZERO].into_iter().chain(ways).find(is_clear).unwrap_or_default();
    (view.lens.position, view.lens.target) = (lens.position + way, lens.target + way);
}

/// Only turns the lens, so it cannot shake into a wall.
fn shake(lens: &mut Lens, time: f32, degrees: f32) {
    let wave = |rates: [f32; 3]| {
        rates
            .iter()
            .zip([0.6, 0.3, 0.15])
            .map(|(rate, fraction)| libm::sinf((time + 9.0) * rate) * fraction)
            .sum::<f32>()
    };
    let (way, turn) = (lens.target - lens.position, lens.eye_from_set().matrix3.transpose());
    let nod =
        Vec3::new(wave([1.7, 4.3, 11.3]), wave([2.3, 5.9, 13.7]), 0.0) * degrees.to_radians() * 28.0 / lens.millimetres;
    lens.target += turn * nod * way.length();
    lens.roll += wave([1.3, 3.7, 8.9]) * degrees * 0.6;
}

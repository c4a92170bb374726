//! A film as one camera mode sees it: shots, each with a lens for every tick. Any frame can be made from it alone.

use glam::Vec3;

use super::clip::{Clip, Keyframe};
use super::grammar::Fault;
use super::shot::Shot;
use super::ticks::Interval;
use super::walls::{Walls, sink_walls};
use crate::film::stage::{Detail, Instant, Play, Presence, Reach, Stage};
use crate::graphics::scene::{Lens, View};

/// In first person, a carried thing is not drawn within so many metres of the lens.
const CARRIED_CLEARANCE: f32 = 0.12;

/// Only objects within so many metres can graze a lens or block its way out.
const DODGE_RADIUS: f32 = 1.0;
/// A lens that is grazed gives way by up to so many steps of so many metres.
const DODGE_STEPS: u8 = 16;
const DODGE_STEP: f32 = 0.04;
/// A lens keeps so many metres from everything, which leaves a margin round its near plane.
const NEAR_CLEARANCE: f32 = 1.3 * Lens::NEAR;

/// Each way of shaking is a sum of three sines, with these rates in radians a second.
const YAW_RATES: [f32; 3] = [1.7, 4.3, 11.3];
const PITCH_RATES: [f32; 3] = [2.3, 5.9, 13.7];
const ROLL_RATES: [f32; 3] = [1.3, 3.7, 8.9];
/// The slowest sine counts the most.
const SHAKE_AMPLITUDES: [f32; 3] = [0.6, 0.3, 0.15];
/// The sines start so many seconds in, so that they are not in step when the film opens.
const SHAKE_OFFSET: f32 = 9.0;
/// A lens of this focal length shakes by the given degrees. Others are scaled to move as far in the frame.
const SHAKE_MILLIMETRES: f32 = 28.0;
/// The camera rolls by this fraction of its shake.
const SHAKE_ROLL: f32 = 0.6;

pub(crate) struct Reel {
    /// The clips are in order, from the start of the film.
    pub clips: Vec<Clip>,
}

/// One frame, ready to be drawn.
pub(crate) struct Exposure {
    pub instant: Instant,
    pub shot: Shot,
}

impl Reel {
    /// Makes a reel of a lens that stays where it is put, on the floor of the room `near`. Walls are cut away if it is
    /// outside them.
    pub fn still(stage: &Stage, lens: Lens, near: usize) -> Self {
        let room = stage.layout.room_nearest(near, lens.position.truncate());
        let mut clip = Clip::new(
            Interval { from: 0.0, to: 0.0 },
            "free",
            "Free camera",
            vec![Keyframe::new(lens, lens.target, room)],
        );
        if !stage.set.rooms.is_open_air(room, lens.position) {
            (clip.walls, clip.framing.reach) = (Walls::Sinking, Reach::FROM_OUTSIDE);
        }
        Self { clips: vec![clip] }
    }

    pub fn clip_at(&self, time: f32) -> usize {
        self.clips.partition_point(|clip| clip.from <= time).saturating_sub(1)
    }

    /// Stages the frame at `time`. `refit` may put another lens in place of the camera's own, as for one eye of two.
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
            sink_walls(&mut instant.scene, play.stage.layout.rooms[key.room].elevation(), |lag| {
                clip.view(&clip.keyframe_at(time + lag))
            });
        }
        let own = clip.framing.eyes_of.map(Presence::tag_of);
        if own.is_some() {
            // What is brought to the mouth or the ear goes out of sight.
            let carried = Vec::from_iter(instant.carried_tags());
            instant.scene.objects.retain(|object| {
                !(carried.contains(&object.tag) && object.touches(key.lens.position, CARRIED_CLEARANCE))
            });
        }
        dodge(&mut shot.view, &instant, own);
        Exposure { instant, shot }
    }

    /// Lists the beats of the acts whose climax comes while the camera is on something else.
    pub fn missed(&self, play: &Play) -> Vec<usize> {
        let is_missed = |&index: &usize| {
            let (beat, clip) = (play.beats[index], &self.clips[self.clip_at(play.climax_of(index))]);
            let is_act = !beat.is_journey();
            is_act && clip.beat != index && !beat.cue.actor.is_some_and(|actor| clip.subjects.contains(&actor))
        };
        (0..play.beats.len()).filter(is_missed).collect()
    }

    /// Lists the 180° and 30° rules that the cut into a clip breaks, judged on the frames at two times.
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
fn dodge(view: &mut View, instant: &Instant, own: Option<u32>) {
    let lens = view.lens;
    let near =
        instant.scene.objects.iter().filter(|one| {
            one.bounds.distance_to(lens.position) < DODGE_RADIUS && view.shows(one) && Some(one.tag) != own
        });
    let (near, turn) = (Vec::from_iter(near), lens.eye_from_set().matrix3.transpose());
    let ways = (1..=DODGE_STEPS).flat_map(|steps| {
        [Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z]
            .map(|way| turn * way * DODGE_STEP * f32::from(steps))
    });
    let is_clear = |way: &Vec3| !near.iter().any(|object| object.touches(lens.position + way, NEAR_CLEARANCE));
    let way = [Vec3::ZERO].into_iter().chain(ways).find(is_clear).unwrap_or_default();
    (view.lens.position, view.lens.target) = (lens.position + way, lens.target + way);
}

/// Shakes the lens only by turning it, so that it cannot go into a wall.
fn shake(lens: &mut Lens, time: f32, degrees: f32) {
    let wave = |rates: [f32; 3]| {
        rates
            .iter()
            .zip(SHAKE_AMPLITUDES)
            .map(|(rate, fraction)| libm::sinf((time + SHAKE_OFFSET) * rate) * fraction)
            .sum::<f32>()
    };
    let (way, turn) = (lens.target - lens.position, lens.eye_from_set().matrix3.transpose());
    let nod = Vec3::new(wave(YAW_RATES), wave(PITCH_RATES), 0.0) * degrees.to_radians() * SHAKE_MILLIMETRES
        / lens.millimetres;
    lens.target += turn * nod * way.length();
    lens.roll += wave(ROLL_RATES) * degrees * SHAKE_ROLL;
}

//! Runs the cinematic mode in live play. It goes by the priorities and shots of templates, and judges each shot on the
//! present alone.

use glam::{Vec2, Vec3};

use super::candidates::CUTAWAY_REACH;
use super::events::ACT_LEAD;
use super::penalty::Penalty;
use super::planned_shot::{IN_SIGHT, check_visibility, presence_or_door, subjects_in};
use super::style::{MIN_SHOT_SECONDS, StyleSettings};
use crate::base::geometry::{best, raised, turned};
use crate::base::name::EntityId;
use crate::film::camera::clip::{Clip, Keyframe};
use crate::film::camera::idiom::{Idiom, Idioms};
use crate::film::camera::placements::ranked;
use crate::film::camera::previs::Previs;
use crate::film::camera::ticks::{Interval, damping_fraction};
use crate::film::camera::walls::Walls;
use crate::film::stage::{Participant, Play, Purpose, Reach, Spot};
use crate::graphics::scene::{Lens, View};

/// These idioms show someone who walks, or does nothing.
const WIDE_IDIOMS: [&str; 3] = ["high-angle", "tracking", "full"];
/// At most so many of an idiom's best placements are tested with rays.
const MAX_RAY_TESTS: usize = 6;
/// A shot goes once its subject has been out of sight for so many seconds, or is nearer or further than so many metres.
const MAX_LOST_SECONDS: f32 = 0.3;
const RANGE: std::ops::Range<f32> = 0.9..11.0;
/// A shot of no event may last so many times the style's length.
const IDLE_SHOT_FACTOR: f32 = 2.5;
/// A pan closes half the gap to its subject in so many seconds.
const PAN_HALF_LIFE: f32 = 0.22;

/// An act in the player's room is more urgent by this much.
const SAME_ROOM_URGENCY: f32 = 3.0;
/// Only the first so many of a template's idioms are tried.
const MAX_IDIOMS: usize = 3;
/// A shot of an act, and any other shot, fill the frame by these fractions of what the idiom asks.
const ACT_FILL: f32 = 0.9;
const IDLE_FILL: f32 = 0.55;

/// When no idiom will do, the camera looks down from these degrees and metres, with this focal length.
const FALLBACK_BEARING: f32 = 28.0;
const FALLBACK_PITCH: f32 = 50.0;
const FALLBACK_DISTANCE: f32 = 8.0;
const FALLBACK_MILLIMETRES: f32 = 35.0;

#[derive(Default)]
pub(in crate::film::camera) struct LiveDirector {
    on_air: Option<OnAir>,
}

struct OnAir {
    clip: Clip,
    /// The time at which the shot's beat starts. A shot that only stays with someone has none.
    event: Option<f32>,
    /// These lead from the main subject to where the camera aims, and to its focus.
    offsets: [Vec3; 2],
    seen: f32,
}

struct Topic<'t> {
    beat: usize,
    event: Option<f32>,
    subjects: Vec<Participant>,
    room: usize,
    idioms: Vec<&'t str>,
}

/// Returns the most urgent act. While `who` is on the move, the camera stays in their room.
fn topic<'t>(play: &'t Play, time: f32, (who, spot): (EntityId, Spot)) -> Topic<'t> {
    let room_of = |beat: usize| play.stage.focus_room(play.beats[beat], time - play.starts[beat]);
    let is_on = |&index: &usize| {
        let (beat, within) = (play.beats[index], time - play.starts[index]);
        let is_act = beat.cue.purpose != Purpose::Establishing && !beat.is_journey();
        is_act
            && (beat.act[0] - ACT_LEAD..beat.seconds).contains(&within)
            && (room_of(index) == spot.room || play.is_idle(who, time))
    };
    let urgency = |&index: &usize| {
        play.beats[index].cue.template.priority + SAME_ROOM_URGENCY * f32::from(room_of(index) == spot.room)
    };
    let Some(beat) = best((0..play.beats.len()).filter(is_on), urgency) else {
        return Topic {
            beat: 0,
            event: None,
            subjects: vec![Participant::Entity(who)],
            room: spot.room,
            idioms: WIDE_IDIOMS.to_vec(),
        };
    };
    let cue = &play.beats[beat].cue;
    let is_on_stage = |one: &Participant| one.entity().is_none_or(|id| play.stage.rules.entity(id).sort.is_movable());
    let subjects = cue.actor.into_iter().chain(cue.named.iter().copied()).filter(is_on_stage).collect();
    let idioms = cue
        .template
        .shots
        .iter()
        .map(|wish| wish.idiom.value.as_str())
        .take(MAX_IDIOMS)
        .chain([WIDE_IDIOMS[0]])
        .collect();
    Topic { beat, event: Some(play.starts[beat]), subjects, room: room_of(beat), idioms }
}

impl LiveDirector {
    pub fn clip(
        &mut self,
        previs: &Previs,
        idioms: &Idioms,
        [time, seconds]: [f32; 2],
        followed: (EntityId, Spot),
    ) -> Clip {
        let (topic, style_settings) =
            (topic(previs.play, time, followed), StyleSettings::new(previs.play.stage.filming.cinematic));
        let last = self.on_air.take().map(|mut on_air| {
            on_air.pan(previs, time, seconds);
            on_air
        });
        let will_do = |on_air: &OnAir| {
            let age = time - on_air.clip.from;
            let is_stale =
                age > style_settings.shot_seconds * if topic.event.is_some() { 1.0 } else { IDLE_SHOT_FACTOR };
            age < MIN_SHOT_SECONDS || on_air.event == topic.event && time - on_air.seen < MAX_LOST_SECONDS && !is_stale
        };
        let on_air = match last {
            Some(on_air) if will_do(&on_air) => on_air,
            last => OnAir::new(previs, &topic, place(previs, idioms, &topic, time, last.as_ref()), time),
        };
        Clip { shake: style_settings.shake, ..self.on_air.insert(on_air).clip.clone() }
    }
}

fn anchor(previs: &Previs, clip: &Clip, time: f32) -> Option<Vec3> {
    Some(
        presence_or_door(previs.play.stage, &previs.instant(clip.keyframes[0].room, time), *clip.subjects.first()?)?
            .anchor,
    )
}

impl OnAir {
    fn new(previs: &Previs, topic: &Topic, clip: Clip, time: f32) -> Self {
        let (key, anchor) = (clip.keyframes[0], anchor(previs, &clip, time));
        let offsets = [key.lens.target, key.focus].map(|point| point - anchor.unwrap_or(point));
        Self { clip, event: topic.event, offsets, seen: time }
    }

    fn pan(&mut self, previs: &Previs, time: f32, seconds: f32) {
        let Some(anchor) = anchor(previs, &self.clip, time) else { return };
        let (key, fraction) = (&mut self.clip.keyframes[0], damping_fraction(PAN_HALF_LIFE, seconds));
        key.lens.target = key.lens.target.lerp(anchor + self.offsets[0], fraction);
        key.focus = key.focus.lerp(anchor + self.offsets[1], fraction);
        let key = self.clip.keyframes[0];
        let (is_clear, seen) = check_visibility(previs, &self.clip, &key, time);
        if is_clear && seen[0] > IN_SIGHT && RANGE.contains(&anchor.distance(key.lens.position)) {
            self.seen = time;
        }
    }
}

/// Returns the best shot of a topic that may follow the `last`. If there is none, the camera looks down through the
/// walls.
fn place(previs: &Previs, idioms: &Idioms, topic: &Topic, time: f32, last: Option<&OnAir>) -> Clip {
    let (play, instant) = (previs.play, previs.instant(topic.room, time));
    let subjects = subjects_in(play.stage, &instant, &topic.subjects);
    let plan = &play.stage.layout.rooms[topic.room];
    let focus = subjects.first().map_or(plan.on_floor(plan.outline.centre()), |first| first.presence.anchor);
    let clip = |lens: Lens, label: &str| {
        let mut clip =
            Clip::new(Interval { from: time, to: time }, "", label, vec![Keyframe::new(lens, focus, topic.room)]);
        (clip.subjects, clip.light) = (topic.subjects.clone(), Some(View::new(lens, focus).light));
        clip.framing.goes_with = topic.subjects.first().and_then(|first| first.entity());
        clip
    };
    let setup = |clip: &Clip| {
        let (clip, key) = (Clip { beat: topic.beat, ..clip.clone() }, clip.keyframes[0]);
        clip.setup(play, &previs.instant(key.room, time), &key, previs.aspect)
    };
    let before = last.map(|last| setup(&last.clip));
    let suits =
        |idiom: &&Idiom| !idiom.through_eyes && !idiom.cutaway && subjects.len() > usize::from(idiom.needs_other);
    let mut judged = Vec::new();
    for (rank, idiom) in topic.idioms.iter().filter_map(|name| idioms.find(name)).filter(suits).enumerate() {
        let mut idiom = idiom.clone();
        // Someone who may set off at any moment needs room in the frame.
        idiom.fill.value *= if topic.event.is_some() { ACT_FILL } else { IDLE_FILL };
        let lenses = ranked(&idiom, &subjects, &[], previs.aspect, |lens| {
            play.stage.set.rooms.is_open_air(topic.room, lens.position)
        });
        for &(lens, preference) in lenses.iter().step_by(2).take(MAX_RAY_TESTS) {
            let clip = clip(lens, &idiom.label);
            let (is_clear, seen) = check_visibility(previs, &clip, &clip.keyframes[0], time);
            if is_clear && seen[0] > IN_SIGHT {
                let broken = before.as_ref().map_or(0, |before| before.broken_by(&setup(&clip)).count());
                let hidden = seen.iter().map(|seen| 1.0 - seen).sum::<f32>();
                let score = preference
                    - Penalty::LaterIdiom.times(rank as f32)
                    - Penalty::SubjectsOccluded.times(hidden)
                    - Penalty::BrokenCuttingRuleInPlay.times(broken as f32);
                judged.push((score, clip));
            }
        }
    }
    best(judged, |one| one.0).map(|one| one.1).unwrap_or_else(|| {
        let mut clip = clip(
            Lens::new(
                focus + raised(turned(Vec2::NEG_Y, FALLBACK_BEARING), FALLBACK_PITCH) * FALLBACK_DISTANCE,
                focus,
                FALLBACK_MILLIMETRES,
            ),
            "High angle - cutaway",
        );
        (clip.walls, clip.framing.reach) = (Walls::Sinking, Reach::Cutaway(CUTAWAY_REACH));
        clip
    })
}

//! A film in figures and words: its shots, each frame's camera, and what is wrong in it, as docs/film.md lists.

use std::fmt::Write;
use std::ops::Range;

use glam::Vec3;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Film, OnFrames, workers};
use crate::base::diagnostic::Error;
use crate::base::geometry::Bounds;
use crate::film::camera::{Exposure, Reel};
use crate::film::stage::{Participant, Play, Presence};
use crate::graphics::render::{tags, visible_fraction};
use crate::graphics::scene::{Lens, Object, Projector};

/// Visibility is counted in a picture of this height.
const ROWS: usize = 108;
/// Nothing that is acted moves more metres a second than this.
const MAX_SPEED: f32 = 14.0;
/// Two upright figures whose waists are nearer than so many metres pass through each other.
const COLLISION_DISTANCE: f32 = 0.3;

#[derive(Serialize)]
struct FrameRecord {
    position: [f64; 3],
    target: [f64; 3],
    fov: f64,
    inside: bool,
    visible: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pops: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    bumps: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    viseme: Option<String>,
}

/// A snapshot is what is kept of a frame, to compare the next with.
struct Snapshot {
    clip: usize,
    projector: Projector,
    /// Each character and thing in the scene is listed with where its head and hands are, its size, and its count of
    /// pixels.
    presences: Vec<(Participant, [Vec3; 3], f32, usize)>,
}

fn rounded(value: f32) -> f64 {
    crate::base::geometry::rounded(value, 3)
}

fn name(play: &Play, participant: Participant) -> String {
    participant.entity().map_or(play.stage.label(participant), |id| &play.stage.rules.entity(id).name).to_owned()
}

impl Film<'_, '_> {
    fn measure(&self, number: usize, last: &mut Option<Snapshot>) -> FrameRecord {
        let (pane, play, time) = (&self.panes[0], self.play, self.time_of(number));
        let (aspect, clip) = (pane.window.size[0] as f32 / pane.window.size[1] as f32, pane.reel.clip_at(time));
        let (Exposure { instant, shot }, size) = (
            pane.reel.expose(play, time, aspect, |view| pane.window.lens(view)),
            [((ROWS as f32 * aspect) as usize).max(1), ROWS],
        );
        let (lens, own, seen) =
            (shot.view.lens, shot.framing.eyes_of.map(Presence::tag_of), tags(&instant.scene, &shot.view, size));
        let count = |tags: &[u32], tag: u32| tags.iter().filter(|&&other| other == tag).count();
        let is_round_lens = |object: &Object| {
            shot.view.shows(object) && Some(object.tag) != own && object.touches(lens.position, Lens::NEAR)
        };
        let subject = pane.reel.clips[clip]
            .subjects
            .first()
            .filter(|_| own.is_none())
            .and_then(|&participant| instant.find(play.stage, participant));
        let visible = subject.map(|one| rounded(visible_fraction(&instant.scene, &shot.view, size, &seen, one.tag)));
        let parts = |one: &Presence| one.body.map_or([one.anchor; 3], |body| [body.head, body.hands[0], body.hands[1]]);
        let presences = instant.presences.iter().filter(|one| one.participant.entity().is_some());
        let now = Snapshot {
            clip,
            projector: lens.projector(aspect),
            presences: presences
                .map(|one| (one.participant, parts(one), one.bounds.size().max_element(), count(&seen, one.tag)))
                .collect(),
        };
        let figures = Vec::from_iter(
            instant.presences.iter().filter_map(|one| Some((one, one.body.filter(|body| body.is_upright)?))),
        );
        let bumps = figures.iter().filter(|(one, body)| {
            figures
                .iter()
                .any(|(other, theirs)| other.tag != one.tag && body.waist.distance(theirs.waist) < COLLISION_DISTANCE)
        });
        let pops = last
            .iter()
            .filter(|last| last.clip == clip)
            .flat_map(|last| popped(last, &now, MAX_SPEED / self.frames_a_second as f32));
        let record = FrameRecord {
            position: lens.position.to_array().map(rounded),
            target: lens.target.to_array().map(rounded),
            fov: rounded(lens.vertical_degrees(aspect)),
            inside: instant.scene.objects.iter().any(is_round_lens),
            visible,
            pops: pops.map(|participant| name(play, participant)).collect(),
            bumps: bumps.map(|(one, _)| name(play, one.participant)).collect(),
            viseme: self.head.map(|head| format!("{:?}", head.viseme(self.middle_of(number))).to_lowercase()),
        };
        *last = Some(now);
        record
    }

    /// Returns the report on the film's first pane.
    pub fn report(&self, on_frames: OnFrames) -> Result<Value, Error> {
        let (mut frames, pane) = (Vec::new(), &self.panes[0]);
        let measure = |run: &Range<usize>, tick: &dyn Fn()| {
            let mut last = None;
            run.start.checked_sub(1).into_iter().for_each(|before| drop(self.measure(before, &mut last)));
            Ok(Vec::from_iter(run.clone().map(|number| self.measure(number, &mut last)).inspect(|_| tick())))
        };
        let keep = |records| {
            frames.extend(records);
            Ok(())
        };
        workers::in_order(&self.runs(), [0; 2], measure, keep, on_frames)?;
        let (clips, aspect) = (&pane.reel.clips, pane.window.size[0] as f32 / pane.window.size[1] as f32);
        let missed =
            Vec::from_iter(pane.reel.missed(self.play).into_iter().map(|beat| &self.play.beats[beat].cue.caption));
        let shots = clips.iter().enumerate().map(|(index, clip)| {
            let first = (clip.from * self.frames_a_second as f32).ceil() as usize;
            let times = [self.time_of(first.saturating_sub(1)).min(clip.from - 2e-3), self.time_of(first).max(clip.from + 1e-3)];
            let faults = if index > 0 { pane.reel.faults_of_cut(self.play, index, times, aspect) } else { Vec::new() };
            let (end, subjects) = (clips.get(index + 1).map_or(self.play.seconds, |next| next.from), clip.subjects.iter().map(|&participant| name(self.play, participant)));
            json!({"from": rounded(clip.from), "seconds": rounded(end - clip.from), "camera": clip.camera, "idiom": clip.idiom,
                "subjects": Vec::from_iter(subjects), "faults": faults, "reasons": clip.reasons})
        });
        let utterances = self.voice_over.iter().flat_map(|voice_over| &voice_over.0).map(|spoken| {
            let speaker = spoken.utterance.speaker.map(|speaker| name(self.play, Participant::Entity(speaker)));
            json!({"from": rounded(spoken.times.start), "seconds": rounded(spoken.times.end - spoken.times.start), "speaker": speaker,
                "text": spoken.utterance.text, "expression": format!("{:?}", spoken.utterance.mood).to_lowercase()})
        });
        Ok(
            json!({"format": 1, "fps": self.frames_a_second, "first_frame": self.frames.start, "shots": Vec::from_iter(shots), "missed": missed, "frames": frames,
            "narration": Vec::from_iter(utterances)}),
        )
    }
}

/// Returns what is in plain view and moves more than `limit` metres from one frame to the next, or comes or goes at
/// that size.
fn popped(last: &Snapshot, now: &Snapshot, limit: f32) -> Vec<Participant> {
    let pops_from = |one: &Snapshot, other: &Snapshot| {
        let pops = one.presences.iter().filter(|&&(participant, parts, size, pixels)| {
            let same = other.presences.iter().find(|other| other.0 == participant);
            // A room that is out of frame is left out of the scene, so what a pan brings in is new to it.
            let is_missed = other.projector.may_see(&Bounds::around(parts));
            pixels > 8
                && same.map_or(size > limit / 3.0 && is_missed, |same| {
                    parts.iter().zip(same.1).any(|(a, b)| a.distance(b) > limit)
                })
        });
        Vec::from_iter(pops.map(|one| one.0))
    };
    let mut pops = [pops_from(last, now), pops_from(now, last)].concat();
    pops.sort();
    pops.dedup();
    pops
}

/// Says why each shot of a cinematic reel was chosen.
pub(crate) fn explanation(play: &Play, reel: &Reel) -> String {
    let mut text = String::new();
    for clip in &reel.clips {
        let subjects = Vec::from_iter(clip.subjects.iter().map(|&participant| name(play, participant))).join(", ");
        let of = if subjects.is_empty() { "" } else { " of " };
        let _ =
            writeln!(text, "{:6.2} s  camera {}: {}{of}{subjects}", clip.from, clip.camera.unwrap_or(1), clip.idiom);
        clip.reasons.iter().for_each(|reason| text.extend(["            ", reason, "\n"]));
    }
    text
}

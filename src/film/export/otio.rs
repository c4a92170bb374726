//! An OpenTimelineIO cut: a video in its shots, with markers for the events and the captions.

use std::ops::Range;

use serde_json::{Value, json};

use super::{Feature, Shot};
use crate::film::camera::Reel;
use crate::film::stage::Purpose;

/// Returns an OpenTimelineIO object, whose `fields` follow those that every object has.
fn object(schema: &str, name: &str, metadata: Value, fields: Value) -> Value {
    let metadata = if metadata.is_null() { json!({}) } else { json!({"levelboard": metadata}) };
    let mut object = json!({"OTIO_SCHEMA": schema, "name": name, "metadata": metadata});
    for (key, value) in fields.as_object().into_iter().flatten() {
        object[key] = value.clone();
    }
    object
}

fn track(kind: &str, clips: Vec<Value>) -> Value {
    let fields = json!({"kind": kind, "source_range": null, "effects": [], "markers": [], "children": clips});
    object("Track.1", kind, Value::Null, fields)
}

impl Feature<'_, '_> {
    /// `name` is that of the video, which lies beside it.
    pub(super) fn otio(&self, name: &str, reel: &Reel) -> Value {
        let file = format!("{name}.mp4");
        let source = json!({"target_url": file, "available_range": self.time_range(0..self.frames)});
        let source = object("ExternalReference.1", &file, Value::Null, source);
        // Every version of the library reads this first form of a clip.
        let clip = |name: &str, frames: Range<usize>, metadata: Value| {
            let range = self.time_range(frames);
            object(
                "Clip.1",
                name,
                metadata,
                json!({"source_range": range, "media_reference": source, "effects": [], "markers": []}),
            )
        };
        let of_shot = |shot: &Shot| {
            let (own, subjects) = (shot.clip, self.subjects(shot));
            let metadata = json!({"shot": shot.number, "camera": own.camera, "idiom": own.idiom, "subjects": subjects, "reasons": own.reasons});
            clip(&format!("{:03} {}", shot.number, own.label), shot.frames.clone(), metadata)
        };
        let mut tracks = vec![track("Video", self.shots(reel).iter().map(of_shot).collect())];
        tracks.extend(self.has_sound.then(|| track("Audio", vec![clip("Sound", 0..self.frames, Value::Null)])));
        let stack = json!({"source_range": null, "effects": [], "markers": self.markers(), "children": tracks});
        let timeline = json!({"global_start_time": self.rational_time(0), "tracks": object("Stack.1", "tracks", Value::Null, stack)});
        object("Timeline.1", &format!("{} ({name})", self.title()), json!({"format": 1, "camera": name}), timeline)
    }

    /// Returns the markers in the order of their times.
    fn markers(&self) -> Vec<Value> {
        let marker = |name: &str, color: &str, frames: Range<usize>, metadata: Value| {
            (
                frames.start,
                object("Marker.2", name, metadata, json!({"color": color, "marked_range": self.time_range(frames)})),
            )
        };
        let events = self.play.beats.iter().enumerate().filter(|(_, beat)| beat.cue.purpose == Purpose::Event);
        let events = events.map(|(index, beat)| {
            let (cue, climax) = (&beat.cue, self.play.climax_of(index));
            let metadata = json!({"kind": "event", "steps": self.steps(index), "template": cue.template.name, "caption": cue.caption});
            marker(cue.key.trim(), "RED", self.frames_of(&(climax..climax)), metadata)
        });
        let captions = self.captions();
        let captions = captions
            .timed()
            .iter()
            .map(|(times, text)| marker(text, "GREEN", self.frames_of(times), json!({"kind": "caption"})));
        let mut markers = Vec::from_iter(events.chain(captions));
        markers.sort_by_key(|(frame, _)| *frame);
        markers.into_iter().map(|(_, marker)| marker).collect()
    }

    fn rational_time(&self, frames: usize) -> Value {
        json!({"OTIO_SCHEMA": "RationalTime.1", "rate": f64::from(self.frames_a_second), "value": frames as f64})
    }

    fn time_range(&self, frames: Range<usize>) -> Value {
        json!({"OTIO_SCHEMA": "TimeRange.1", "start_time": self.rational_time(frames.start), "duration": self.rational_time(frames.len())})
    }
}

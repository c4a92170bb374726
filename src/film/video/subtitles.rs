//! When each caption shows, and the same as WebVTT and as chapters.

use std::ops::Range;

use crate::base::diagnostic::printable;
use crate::film::narrator::VoiceOver;
use crate::film::stage::Play;

/// Every caption shows for this long at least, under or over the next if need be.
const MIN_SECONDS: f32 = 1.5;

/// Captions are listed in the order in which they start.
#[derive(Default)]
pub(crate) struct Captions(Vec<(Range<f32>, String)>);

impl Captions {
    /// Each caption stays on after its words, if the next leaves it time.
    pub fn of_narration(play: &Play, VoiceOver(spoken): &VoiceOver) -> Self {
        let nexts = spoken.iter().skip(1).map(|next| next.times.start).chain([play.seconds]);
        let times = spoken.iter().zip(nexts).map(|(one, next)| one.times.start..next.min(one.times.end + MIN_SECONDS));
        Self(times.zip(spoken).map(|(times, one)| (times, one.utterance.written(play.stage))).collect())
    }

    pub fn new(play: &Play) -> Self {
        // Where beats overlap, a caption waits until the last one's deed has been seen.
        let starts = (0..play.beats.len()).scan(0.0_f32, |last, index| {
            let seen =
                index.checked_sub(1).map_or(0.0, |before| (play.climax_of(before) + 0.7).min(play.end_of(before)));
            *last = last.max(play.starts[index].max(seen).min(play.seconds - MIN_SECONDS));
            Some(*last)
        });
        let starts = Vec::from_iter(starts.chain([play.seconds]));
        let caption = |(beat, &[from, next]): (&&crate::film::stage::Beat, &[f32; 2])| {
            (
                from..next.max(from + MIN_SECONDS).min(play.seconds),
                Vec::from_iter(beat.cue.caption.split_whitespace()).join(" "),
            )
        };
        Self(play.beats.iter().zip(starts.array_windows()).map(caption).filter(|(_, text)| !text.is_empty()).collect())
    }

    pub fn timed(&self) -> &[(Range<f32>, String)] {
        &self.0
    }

    pub(super) fn at(&self, time: f32) -> Vec<&str> {
        self.0.iter().filter(|(times, _)| times.contains(&time)).map(|(_, text)| text.as_str()).collect()
    }

    /// Returns the chapters of a part of the film, timed from its start.
    pub(super) fn chapters(&self, part: Range<f32>) -> Vec<(f32, &str)> {
        let first = self.0.partition_point(|(times, _)| times.start <= part.start).saturating_sub(1);
        let within = self.0[first..].iter().take_while(|(times, _)| times.start < part.end);
        let mut chapters =
            Vec::from_iter(within.map(|(times, text)| ((times.start - part.start).max(0.0), text.as_str())));
        chapters.dedup_by_key(|(start, _)| *start);
        chapters
    }

    pub fn web_vtt(&self) -> String {
        let clock = |seconds: f32| {
            let milliseconds = (seconds * 1000.0).round() as u64;
            let seconds = milliseconds / 1000;
            format!("{:02}:{:02}:{:02}.{:03}", seconds / 3600, seconds / 60 % 60, seconds % 60, milliseconds % 1000)
        };
        let cue = |(times, text): &(Range<f32>, String)| {
            // WebVTT reads `<` as the start of a tag, and `-->` as that of the next cue.
            let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("\n{} --> {}\n{text}\n", clock(times.start), clock(times.end))
        };
        ["WEBVTT\n".to_owned()].into_iter().chain(self.0.iter().map(cue)).collect()
    }
}

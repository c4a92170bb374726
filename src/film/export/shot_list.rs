//! A shot list for a spreadsheet.

use super::{Feature, Shot};
use crate::base::table;
use crate::film::camera::Reel;
use crate::graphics::scene::Lens;

const HEADER: [&str; 16] = [
    "shot",
    "in",
    "out",
    "first_frame",
    "frames",
    "seconds",
    "camera",
    "idiom",
    "framing",
    "lens_mm",
    "movement",
    "room",
    "subjects",
    "steps",
    "captions",
    "reasons",
];
/// A camera is looked at so many times after the first in a shot, to tell how it moves.
const MOVE_SAMPLES: usize = 4;
/// A move of less than so many metres, degrees or millimetres is no more than a shake.
const MIN_TRAVEL: f32 = 0.2;
const MIN_PAN: f32 = 3.0;
const MIN_ZOOM: f32 = 1.0;

impl Feature<'_, '_> {
    pub(super) fn shot_list(&self, reel: &Reel) -> Vec<u8> {
        let (play, captions) = (self.play, self.captions());
        let row = |shot: &Shot| {
            let Shot { number, ref frames, clip } = *shot;
            let looks =
                (0..=MOVE_SAMPLES).map(|nth| self.expose(reel, frames.start + (frames.len() - 1) * nth / MOVE_SAMPLES));
            let (lenses, mut rooms): (Vec<_>, Vec<_>) =
                looks.map(|one| (one.shot.view.lens, play.stage.room_name(one.instant.room))).unzip();
            rooms.dedup();
            let peaks_here =
                |&beat: &usize| frames.contains(&self.frame_from(play.climax_of(beat)).min(self.frames - 1));
            let steps = Vec::from_iter((0..play.beats.len()).filter(peaks_here).flat_map(|beat| self.steps(beat)));
            let shown = captions.timed().iter().filter(|(times, _)| {
                let own = self.frames_of(times);
                own.start < frames.end && frames.start < own.end
            });
            vec![
                number.to_string(),
                self.timecode(frames.start),
                self.timecode(frames.end),
                frames.start.to_string(),
                frames.len().to_string(),
                format!("{:.3}", self.time_of(frames.len())),
                clip.camera.unwrap_or(1).to_string(),
                clip.idiom.clone(),
                clip.label.clone(),
                format!("{:.0}", lenses[0].millimetres),
                movement(&lenses),
                rooms.join(", "),
                self.subjects(shot).join(", "),
                steps.join(", "),
                Vec::from_iter(shown.map(|(_, text)| text.as_str())).join(" "),
                clip.reasons.join(" | "),
            ]
        };
        let header = HEADER.map(str::to_owned).to_vec();
        table::csv(&Vec::from_iter([header].into_iter().chain(self.shots(reel).iter().map(row))))
    }

    fn timecode(&self, frame: usize) -> String {
        let (seconds, frame) = (frame / self.frames_a_second as usize, frame % self.frames_a_second as usize);
        format!("{:02}:{:02}:{:02}:{frame:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    }
}

fn movement(lenses: &[Lens]) -> String {
    let ever = |differs: fn(&Lens, &Lens) -> bool| lenses.iter().any(|lens| differs(&lenses[0], lens));
    let moves = [
        ("tracks", ever(|first, lens| first.position.distance(lens.position) > MIN_TRAVEL)),
        ("pans", ever(|first, lens| first.forward().angle_between(lens.forward()).to_degrees() > MIN_PAN)),
        ("zooms", ever(|first, lens| (first.millimetres - lens.millimetres).abs() > MIN_ZOOM)),
    ];
    let made = Vec::from_iter(moves.into_iter().filter_map(|(word, is_made)| is_made.then_some(word)));
    if made.is_empty() { "still".to_owned() } else { made.join(", ") }
}

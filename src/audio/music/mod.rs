//! Composes bars that follow the moods, and plays any stretch of them.

mod instrument;
mod style;

use std::ops::Range;

use super::signal::{hashed_unit, sample_at};
use crate::base::mood::Mood;
use instrument::{BASS, BELL, DRUM, Instrument, MAX_RELEASE_SECONDS, Note, STRINGS};
use style::{Figure, Style, style_of};

/// The music is in D, and this is the D above middle C.
const TONIC: i32 = 62;
/// Each echo of the reverberation has a delay in samples and a level, and comes from the other channel.
const REVERB_TAPS: [(usize, f32); 5] = [(1_873, 0.22), (3_967, -0.19), (6_553, 0.16), (9_859, -0.12), (14_321, 0.09)];
/// Each bar goes this fraction of the way to the tempo of its mood.
const TEMPO_EASING: f32 = 0.6;

/// Each part keeps its chord's root in the octave above one of these pitches.
const LOWEST_BASS: i32 = 38;
const LOWEST_ARPEGGIO: i32 = 53;
const LOWEST_CHORD: i32 = 55;
const LOWEST_MELODY: i32 = 65;
/// The parts play at these levels.
const CHORD_LEVEL: f32 = 0.015;
const BASS_LEVEL: f32 = 0.026;
const DRUM_LEVEL: f32 = 0.035;
const MELODY_LEVEL: f32 = 0.024;
const ARPEGGIO_LEVEL: f32 = 0.024;
/// The melody stands a little to the right, and the arpeggio to the left.
const MELODY_PAN: f32 = 0.62;
const ARPEGGIO_PAN: f32 = 0.35;
/// A note off the strong beats is struck this hard, and any note is struck harder by up to so much at random.
const OFFBEAT_VELOCITY: f32 = 0.7;
const VELOCITY_SPREAD: f32 = 0.2;

struct Bar {
    number: usize,
    /// The bar's start and the length of its quavers are in samples.
    start: i64,
    quaver: i64,
    /// A bar has eight quavers, or fewer if the mood changes first.
    quavers: i64,
    style: &'static Style,
}

pub(super) struct Music {
    bars: Vec<Bar>,
}

impl Music {
    /// Composes up to the sample `end`. The first mood also holds before its time.
    pub fn new(moods: &[(f32, Mood)], end: i64) -> Self {
        let mut moods = Vec::from_iter(moods.iter().map(|&(seconds, mood)| (sample_at(seconds), mood)));
        moods.sort_by_key(|&(start, _)| start);
        let mood_at = |sample: i64| moods[moods.partition_point(|&(start, _)| start <= sample).saturating_sub(1)].1;
        let (mut bars, mut start, mut tempo) = (Vec::new(), 0, None::<f32>);
        while start < end && !moods.is_empty() {
            let (mood, style) = (mood_at(start), style_of(mood_at(start)));
            // Players ease into a new tempo.
            let eased =
                tempo.map_or(style.beats_per_minute, |tempo| tempo + TEMPO_EASING * (style.beats_per_minute - tempo));
            let quaver = sample_at(30.0 / *tempo.insert(eased));
            let quavers = [4, 6].into_iter().find(|count| mood_at(start + count * quaver) != mood).unwrap_or(8);
            bars.push(Bar { number: bars.len(), start, quaver, quavers, style });
            start += quavers * quaver;
        }
        Self { bars }
    }

    /// Returns the left and right channels.
    pub fn play(&self, samples: Range<i64>) -> [Vec<f32>; 2] {
        let (length, memory) = ((samples.end - samples.start) as usize, REVERB_TAPS[REVERB_TAPS.len() - 1].0);
        let (first, mut dry) = (samples.start - memory as i64, [0, 1].map(|_| vec![0.0; memory + length]));
        let over = self.bars.partition_point(|bar| bar.start + bar.length() + sample_at(MAX_RELEASE_SECONDS) < first);
        let sounding = self.bars[over..].iter().take_while(|bar| bar.start < samples.end);
        sounding.flat_map(Bar::notes).for_each(|note| note.add_to(&mut dry, first));
        [0, 1].map(|side| {
            let mut wet = dry[side][memory..].to_vec();
            for (delay, level) in REVERB_TAPS {
                wet.iter_mut().zip(&dry[1 - side][memory - delay..]).for_each(|(wet, dry)| *wet += dry * level);
            }
            wet
        })
    }
}

impl Bar {
    fn length(&self) -> i64 {
        self.quavers * self.quaver
    }

    /// Returns the pitch that is so many steps of the scale above the chord's root, which lies in the octave from
    /// `lowest`.
    fn pitch(&self, steps: i32, lowest: i32) -> i32 {
        let root = self.style.chords[self.number % self.style.chords.len()];
        let semitones = |step: i32| self.style.scale[step as usize % 7] + step / 7 * 12;
        lowest + (TONIC + semitones(root) - lowest).rem_euclid(12) + semitones(root + steps) - semitones(root)
    }

    /// Returns the notes of a figure, which are struck and let go at once.
    fn figure(&self, figure: Figure, instrument: &'static Instrument, lowest: i32, level: f32, pan: f32) -> Vec<Note> {
        let played = (0..self.quavers).zip(figure).filter(|(_, digit)| digit.is_ascii_digit());
        let note = |(place, digit): (i64, &u8)| {
            let start = self.start + place * self.quaver;
            let velocity = if place % 4 == 0 { 1.0 } else { OFFBEAT_VELOCITY }
                + VELOCITY_SPREAD * hashed_unit((start + i64::from(lowest)) as u64);
            let pitch = self.pitch(i32::from(digit - b'0'), lowest);
            Note { instrument, start, held: 0, pitch, level: level * velocity, pan }
        };
        played.map(note).collect()
    }

    fn notes(&self) -> Vec<Note> {
        let Style { bass, drum, arpeggio, arpeggio_instrument, melodies, .. } = *self.style;
        // Kept within one octave, the voices of the chord move by small steps.
        let chord = [(0, 0.5), (2, 0.25), (4, 0.75)].map(|(steps, pan)| {
            let pitch = LOWEST_CHORD + (self.pitch(steps, LOWEST_CHORD) - LOWEST_CHORD) % 12;
            Note { instrument: &STRINGS, start: self.start, held: self.length(), pitch, level: CHORD_LEVEL, pan }
        });
        let mut bass = self.figure(bass, &BASS, LOWEST_BASS, BASS_LEVEL, 0.5);
        let mut next = self.start + self.length();
        for note in bass.iter_mut().rev() {
            note.held = (std::mem::replace(&mut next, note.start) - note.start - self.quaver).max(0);
        }
        let drum = self
            .figure(drum, &DRUM, LOWEST_BASS, DRUM_LEVEL, 0.5)
            .into_iter()
            .map(|note| Note { pitch: TONIC - 24, ..note });
        // A phrase of four bars states an idea, answers it, and states it again before it closes.
        let motif = (self.number / 4 * 4 + [0, 1, 0, 2][self.number % 4]) as u64;
        let melody = self.figure(
            melodies[(hashed_unit(motif) * melodies.len() as f32) as usize],
            &BELL,
            LOWEST_MELODY,
            MELODY_LEVEL,
            MELODY_PAN,
        );
        let arpeggio = self.figure(arpeggio, arpeggio_instrument, LOWEST_ARPEGGIO, ARPEGGIO_LEVEL, ARPEGGIO_PAN);
        chord.into_iter().chain(bass).chain(drum).chain(arpeggio).chain(melody).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_note_is_in_the_scale_and_every_chord_is_major_or_minor() {
        for &(name, mood) in Mood::ALL {
            for bar in Music::new(&[(0.0, mood)], sample_at(60.0)).bars {
                assert!(bar.notes().iter().all(|note| bar.style.scale.contains(&(note.pitch - TONIC).rem_euclid(12))));
                let [root, third, fifth] = [0, 2, 4].map(|steps| bar.pitch(steps, 48));
                assert!(matches!((third - root, fifth - root), (3 | 4, 7)), "{name}, bar {}", bar.number);
            }
        }
    }

    #[test]
    fn a_new_mood_comes_on_a_beat_soon_after_and_eases_into_its_tempo() {
        let music = Music::new(&[(10.0, Mood::Angry), (0.0, Mood::Disappointed)], sample_at(30.0));
        let (slow, fast) = music.bars.split_at(music.bars.partition_point(|bar| bar.style.beats_per_minute < 100.0));
        assert!((sample_at(10.0)..sample_at(12.1)).contains(&fast[0].start));
        assert_eq!(fast[0].start % (2 * slow[0].quaver), 0);
        assert!(slow[0].quaver > fast[0].quaver && fast[0].quaver > fast[1].quaver);
    }
}

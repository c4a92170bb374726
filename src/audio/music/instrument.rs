//! Synthesises soft instruments, as sums of sines. A note's sample depends only on the note and on its age.

use std::f32::consts::FRAC_PI_2;

use crate::audio::signal::{RATE, ease, phase_step, sine};

pub(super) struct Instrument {
    /// Each partial has its frequency as a ratio to the note's, its level, and the fraction of `release` that it lasts.
    partials: &'static [(f32, f32, f32)],
    /// The attack and the release are in seconds.
    attack: f32,
    release: f32,
}

/// Pairs that are a little out of tune beat against each other, as a section of strings does.
pub(super) const STRINGS: Instrument = Instrument {
    partials: &[
        (1.0, 1.0, 1.0),
        (1.003, 0.35, 1.0),
        (1.998, 0.35, 0.9),
        (2.004, 0.15, 0.9),
        (3.001, 0.14, 0.7),
        (3.996, 0.05, 0.6),
    ],
    attack: 0.7,
    release: 1.4,
};
/// The bass's overtones carry it on a small loudspeaker.
pub(super) const BASS: Instrument =
    Instrument { partials: &[(1.0, 1.0, 1.0), (2.0, 0.5, 0.8), (3.0, 0.18, 0.5)], attack: 0.025, release: 0.7 };
pub(super) const HARP: Instrument = Instrument {
    partials: &[(1.0, 1.0, 1.0), (2.0, 0.4, 0.6), (3.0, 0.18, 0.35), (4.0, 0.08, 0.2), (5.0, 0.04, 0.12)],
    attack: 0.006,
    release: 2.0,
};
pub(super) const BELL: Instrument = Instrument {
    partials: &[(1.0, 1.0, 1.0), (2.0, 0.2, 0.5), (4.0, 0.1, 0.22)],
    attack: 0.008,
    release: MAX_RELEASE_SECONDS,
};
pub(super) const MARIMBA: Instrument =
    Instrument { partials: &[(1.0, 1.3, 1.0), (4.0, 0.3, 0.3), (9.9, 0.05, 0.1)], attack: 0.004, release: 0.6 };
pub(super) const DRUM: Instrument = Instrument {
    partials: &[(1.0, 1.0, 1.0), (1.5, 0.6, 0.6), (1.98, 0.4, 0.4), (2.44, 0.25, 0.25)],
    attack: 0.006,
    release: 0.45,
};

/// No note sounds for longer than this after it is let go.
pub(super) const MAX_RELEASE_SECONDS: f32 = 2.4;

pub(super) struct Note {
    pub instrument: &'static Instrument,
    /// The note is struck at this sample, and is held for so many before it starts to die away.
    pub start: i64,
    pub held: i64,
    /// The pitch is as in MIDI, where 69 is the A of 440 Hz.
    pub pitch: i32,
    pub level: f32,
    /// The pan runs from 0 on the left to 1 on the right.
    pub pan: f32,
}

impl Note {
    /// Adds the note to both channels. `first` is the number of their first sample.
    pub fn add_to(&self, [left, right]: &mut [Vec<f32>; 2], first: i64) {
        let hertz = 440.0 * libm::exp2f((self.pitch - 69) as f32 / 12.0);
        let (to_right, to_left) = libm::sincosf(self.pan * FRAC_PI_2);
        let rise = 1.0 / (self.instrument.attack * RATE as f32);
        for &(ratio, level, lasting) in self.instrument.partials {
            let release = self.instrument.release * lasting * RATE as f32;
            let (length, step, fall) = (self.held + release as i64, phase_step(hertz * ratio), 1.0 / release);
            let [from, to] =
                [self.start, self.start + length].map(|at| (at - first).clamp(0, left.len() as i64) as usize);
            let (ages, level) = ((first + from as i64 - self.start) as i32.., level * self.level);
            for ((left, right), age) in left[from..to].iter_mut().zip(&mut right[from..to]).zip(ages) {
                let rest = ((length as i32 - age) as f32 * fall).min(1.0);
                let sample =
                    sine((age as u32).wrapping_mul(step)) * level * ease(age as f32 * rise) * rest * rest * rest;
                *left += sample * to_left;
                *right += sample * to_right;
            }
        }
    }
}

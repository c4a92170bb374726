//! One spoken line.

use super::Viseme;

pub(super) const SPEECH_RATE: u32 = 22_050;

#[derive(Debug, PartialEq)]
pub(crate) struct Speech {
    /// Each shape with its start in seconds, in order. The first starts at 0, and the last is `Rest`.
    pub visemes: Vec<(f32, Viseme)>,
    pub(super) samples: Box<[i16]>,
}

impl Speech {
    pub fn seconds(&self) -> f32 {
        self.samples.len() as f32 / SPEECH_RATE as f32
    }
}

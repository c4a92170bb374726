//! All that is heard in a film, and when.

use std::io::Write;
use std::ops::Range;
use std::sync::Arc;

use super::aac::LOOKAHEAD;
use super::mix::Mixer;
use super::signal::{RATE, sample_at};
use super::{Effect, Speech, Track};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::mood::Mood;

/// A score lasts at most this long. The counts in an MP4 file's index hold only a little more.
const MAX_SECONDS: f64 = 24.0 * 3600.0;

/// The sound of a film. Times are seconds from the start of the whole film, in any order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub seconds: f32,
    pub speech: Vec<(f32, Arc<Speech>)>,
    /// Each mood lasts until the next. With none, there is no music.
    pub moods: Vec<(f32, Mood)>,
    pub effects: Vec<(f32, Effect)>,
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Diagnostic::io(format!("cannot write the sound: {cause}")).into()
}

fn too_long(cause: &str) -> Error {
    Diagnostic::too_large(format!("cannot write the sound: {cause}")).into()
}

fn samples_in(Range { start, end }: Range<f64>) -> Result<Range<i64>, Error> {
    let fits = 0.0 <= start && start <= end && end <= MAX_SECONDS;
    let error = || too_long(&format!("{start} s to {end} s is not a stretch of the first 24 hours"));
    fits.then(|| sample_at(start)..sample_at(end)).ok_or_else(error)
}

impl Score {
    /// Encodes a `span` of seconds as AAC. It is silent past the end of the score.
    pub fn encode(&self, span: Range<f64>) -> Result<Track, Error> {
        let samples = samples_in(span)?;
        Track::encode(&Mixer::new(self, samples.end + LOOKAHEAD), samples)
    }

    /// Writes a `span` of seconds as a WAV file in 16-bit stereo. The samples of neighbouring spans join up exactly.
    pub fn wav(&self, span: Range<f64>, mut writer: impl Write) -> Result<(), Error> {
        const AT_ONCE: i64 = 1 << 19;
        let samples = samples_in(span)?;
        let length = u32::try_from(4 * (samples.end - samples.start) + 36)
            .map_err(|_| too_long("a WAV file holds at most 6 hours and 45 minutes"))?;
        let format = [16, 2 << 16 | 1, RATE, 4 * RATE, 16 << 16 | 4].map(u32::to_le_bytes).concat();
        let head = [b"RIFF", &length.to_le_bytes()[..], b"WAVEfmt ", &format, b"data", &(length - 36).to_le_bytes()];
        writer.write_all(&head.concat()).map_err(failed)?;
        let mixer = Mixer::new(self, samples.end);
        for first in samples.clone().step_by(AT_ONCE as usize) {
            let mixed = mixer.mix(first..samples.end.min(first + AT_ONCE));
            let bytes = mixed.iter().flat_map(|sample| ((sample * 32_767.0).round() as i16).to_le_bytes());
            writer.write_all(&Vec::from_iter(bytes)).map_err(failed)?;
        }
        writer.flush().map_err(failed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wav_files_of_neighbouring_frames_join_up() {
        let score = Score { seconds: 2.0, effects: vec![(0.2, Effect::Chime)], ..Score::default() };
        let wav = |frames: Range<u32>| {
            let mut bytes = Vec::new();
            score.wav(f64::from(frames.start) / 24.0..f64::from(frames.end) / 24.0, &mut bytes).unwrap();
            assert_eq!(bytes[40..44], (bytes.len() as u32 - 44).to_le_bytes());
            bytes.split_off(44)
        };
        let whole = wav(0..24);
        assert!(whole.len() == 4 * 44_100 && whole.iter().any(|&byte| byte != 0));
        assert!([wav(0..7), wav(7..24)].concat() == whole);
    }

    #[test]
    fn impossible_spans_are_errors() {
        for span in [2.0..1.0, -1.0..1.0, 0.0..f64::NAN, 0.0..f64::INFINITY] {
            assert!(Score::default().encode(span).unwrap_err().to_string().contains("is not a stretch"));
        }
        assert!(Score::default().wav(0.0..30_000.0, Vec::new()).unwrap_err().to_string().contains("at most 6 hours"));
        assert_eq!(Score::default().encode(0.0..0.0).unwrap().samples, 0);
    }
}

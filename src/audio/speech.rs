//! Makes one spoken line of an engine's takes: trimmed, brought to one loudness, and with its visemes.

use super::Viseme;
use super::signal::{RATE, ease, peak};

pub(super) const SPEECH_RATE: u32 = RATE / 2;
/// A line's louder parts are brought to this root mean square, unless its peak would then be higher than `PEAK`.
const LEVEL: f32 = 0.11;
const PEAK: f32 = 0.75;
/// So many samples are kept at each end of a take, and so many are put between two takes.
const MARGIN: usize = SPEECH_RATE as usize / 40;
const BREATH: usize = SPEECH_RATE as usize / 4;
/// Loudness is measured over frames of so many samples.
const LEVEL_FRAME: usize = 512;
/// A frame is a pause if the loudest has this many times its power.
const GATE_RATIO: f32 = 300.0;
/// A sample is silence if the peak is this many times as high, or if it is below the floor.
const SILENCE_RATIO: f32 = 100.0;
const SILENCE_FLOOR: f32 = 1e-3;
/// A take fades in and out over so many samples, so that it does not click.
const FADE_SAMPLES: f32 = 64.0;

#[derive(Debug, PartialEq)]
pub(crate) struct Speech {
    /// Each viseme comes with its start in seconds, in order. The first starts at 0, and the last is `Rest`.
    pub visemes: Vec<(f32, Viseme)>,
    pub(super) samples: Box<[i16]>,
}

/// A sentence or so, as an engine gives it.
pub(super) struct Take {
    pub samples: Vec<f32>,
    /// Each viseme comes with its start in seconds. in seconds. A sound with no shape of its own, such as "h", takes
    /// the next one's.
    pub shapes: Vec<(f32, Option<Viseme>)>,
}

fn seconds(samples: usize) -> f32 {
    samples as f32 / SPEECH_RATE as f32
}

/// Returns the root mean square of the samples, with the pauses left out.
fn level(samples: &[f32]) -> f32 {
    let powers = Vec::from_iter(
        samples
            .chunks(LEVEL_FRAME)
            .map(|part| part.iter().map(|sample| sample * sample).sum::<f32>() / LEVEL_FRAME as f32),
    );
    let gate = peak(&powers) / GATE_RATIO;
    let heard = Vec::from_iter(powers.into_iter().filter(|&power| power >= gate));
    (heard.iter().sum::<f32>() / heard.len() as f32).sqrt()
}

impl Speech {
    pub fn seconds(&self) -> f32 {
        seconds(self.samples.len())
    }

    pub(super) fn join(takes: impl Iterator<Item = Take>, loudness: f32) -> Self {
        let (mut joined, mut visemes) = (Vec::new(), vec![(0.0, Viseme::Rest)]);
        let mut show = |start: f32, viseme| {
            visemes.pop_if(|&mut (before, _)| before >= start);
            if visemes.last().is_none_or(|&(_, before)| before != viseme) {
                visemes.push((start, viseme));
            }
        };
        for Take { samples, shapes } in takes {
            let peak = peak(&samples);
            let is_heard = |sample: &f32| sample.abs() > (peak / SILENCE_RATIO).max(SILENCE_FLOOR);
            let Some((first, last)) = samples.iter().position(is_heard).zip(samples.iter().rposition(is_heard)) else {
                continue;
            };
            let (from, to) = (first.saturating_sub(MARGIN), samples.len().min(last + MARGIN));
            let (kept, start) = (&samples[from..to], if joined.is_empty() { 0 } else { joined.len() + BREATH });
            let gain = 32_767.0 * (LEVEL * loudness / level(kept)).min(PEAK / peak);
            let fade = |at: usize| ease(at.min(kept.len() - 1 - at) as f32 / FADE_SAMPLES);
            joined.resize(start, 0);
            joined.extend(kept.iter().enumerate().map(|(at, sample)| (sample * gain * fade(at)) as i16));
            for (index, &(time, _)) in shapes.iter().enumerate().take_while(|(_, (time, _))| *time < seconds(last)) {
                let viseme = shapes[index..].iter().find_map(|&(_, viseme)| viseme);
                show(seconds(start) + (time - seconds(from)).max(0.0), viseme.unwrap_or_default());
            }
            show(seconds(start + last - from), Viseme::Rest);
        }
        Self { visemes, samples: joined.into() }
    }

    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::from((self.visemes.len() as u32).to_le_bytes());
        for &(start, viseme) in &self.visemes {
            bytes.extend(start.to_le_bytes().into_iter().chain([viseme as u8]));
        }
        bytes.extend(self.samples.iter().flat_map(|sample| sample.to_le_bytes()));
        bytes
    }

    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (count, rest) = bytes.split_first_chunk()?;
        let (visemes, samples) = rest.split_at_checked((u32::from_le_bytes(*count) as usize).checked_mul(5)?)?;
        let viseme =
            |&[start @ .., index]: &[u8; 5]| Some((f32::from_le_bytes(start), *Viseme::ALL.get(usize::from(index))?));
        Some(Self {
            visemes: visemes.as_chunks().0.iter().map(viseme).collect::<Option<_>>()?,
            samples: samples.as_chunks().0.iter().map(|&bytes| i16::from_le_bytes(bytes)).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Viseme::{Aa, Rest};

    #[test]
    fn takes_are_trimmed_levelled_and_joined_with_their_shapes() {
        let take = |level: f32| Take {
            samples: [0.0, level, 0.0].map(|sample| vec![sample; SPEECH_RATE as usize]).concat(),
            shapes: vec![(0.0, Some(Rest)), (1.0, None), (1.5, Some(Aa)), (2.5, Some(Rest))],
        };
        let speech = Speech::join([take(0.01), take(0.0), take(0.9)].into_iter(), 1.0);
        let rounded = speech.visemes.iter().map(|&(start, viseme)| ((start * 1000.0).round() as u32, viseme));
        assert_eq!(Vec::from_iter(rounded), [(0, Rest), (25, Aa), (1025, Rest), (1325, Aa), (2325, Rest)]);
        assert!([10_000, 40_000].iter().all(|&at| (f32::from(speech.samples[at]) / 32_767.0 - LEVEL).abs() < 0.005));
        assert_eq!(Speech::from_bytes(&speech.to_bytes()), Some(speech));
    }
}

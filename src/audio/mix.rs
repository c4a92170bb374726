//! Mixes any stretch of a score. A sample depends only on its number, so stretches that are made apart join up.

use std::collections::BTreeMap;
use std::ops::Range;

use rayon::prelude::*;

use super::effect::VARIATIONS;
use super::music::Music;
use super::signal::{RATE, SINC_RADIUS, ease, hashed_unit, sample_at, sinc_kernel};
use super::{Effect, Score, Speech};

/// One thread mixes so many samples at a time.
const BLOCK: usize = 1 << 16;
/// Under speech, the music and the effects have these gains.
const DUCKED: [f32; 2] = [0.35, 0.7];
/// Ducking takes so many seconds before speech, and so many to recover after it.
const DUCKING: [f32; 2] = [0.3, 0.9];
/// The music takes so many seconds to fade in and out.
const FADES: [f32; 2] = [1.5, 2.5];
/// Above the first of each pair, samples bend towards the second. That leaves room for an encoder's errors, which are
/// greatest in a din of effects.
const LIMITS: [f32; 2] = [0.7, 0.85];
const EFFECT_LIMITS: [f32; 2] = [0.35, 0.55];
/// The music comes back between two lines only if it can stay for this long.
const MIN_UNDUCKED_SECONDS: f32 = 0.4;
/// Speech and effects fade out over this long at the end of the film.
const DECLICK_SECONDS: f32 = 0.01;

pub(super) struct Mixer<'s> {
    score: &'s Score,
    music: Music,
    /// Lines so close together that the music would only swell and sink again count as one.
    spoken: Vec<Range<i64>>,
    effects: BTreeMap<(Effect, u64), Vec<f32>>,
}

fn variation(seconds: f32) -> u64 {
    (hashed_unit(sample_at(seconds) as u64) * VARIATIONS as f32) as u64
}

/// Speech has half the rate of the mix.
fn extent(seconds: f32, speech: &Speech) -> Range<i64> {
    sample_at(seconds)..sample_at(seconds) + 2 * speech.samples.len() as i64
}

fn overlap(a: &Range<i64>, b: &Range<i64>) -> Range<i64> {
    a.start.max(b.start)..a.end.min(b.end)
}

/// Rises from 0 to 1 in so many seconds.
fn ramp(samples: i64, seconds: f32) -> f32 {
    ease(samples as f32 / (seconds * RATE as f32))
}

fn soft_clip(sample: f32, [knee, ceiling]: [f32; 2]) -> f32 {
    let over = (sample.abs() - knee) / (ceiling - knee);
    if over <= 0.0 { sample } else { (knee + (ceiling - knee) * over / (1.0 + over)).copysign(sample) }
}

impl<'s> Mixer<'s> {
    /// Makes a mixer that is right for samples before `end`.
    pub fn new(score: &'s Score, end: i64) -> Self {
        let mut spoken = Vec::from_iter(score.speech.iter().map(|(seconds, speech)| extent(*seconds, speech)));
        spoken.retain(|line| !line.is_empty());
        spoken.sort_by_key(|line| line.start);
        spoken.dedup_by(|line, before| {
            let is_close = line.start < before.end + sample_at(DUCKING[0] + DUCKING[1] + MIN_UNDUCKED_SECONDS);
            before.end = if is_close { before.end.max(line.end) } else { before.end };
            is_close
        });
        let mut effects = BTreeMap::new();
        for &(seconds, effect) in &score.effects {
            effects.entry((effect, variation(seconds))).or_insert_with(|| effect.samples(variation(seconds)));
        }
        Self { score, music: Music::new(&score.moods, end.min(sample_at(score.seconds))), spoken, effects }
    }

    /// Returns the samples of the left and right channels, interleaved.
    pub fn mix(&self, samples: Range<i64>) -> Vec<f32> {
        let mut mixed = vec![0.0; 2 * (samples.end - samples.start) as usize];
        mixed.par_chunks_mut(2 * BLOCK).enumerate().for_each(|(index, block)| {
            let first = samples.start + (index * BLOCK) as i64;
            self.fill(first..first + block.len() as i64 / 2, block);
        });
        mixed
    }

    fn fill(&self, samples: Range<i64>, block: &mut [f32]) {
        let (music, end) = (self.music.play(samples.clone()), sample_at(self.score.seconds));
        let (speech, effects, ducking) = (self.speech(&samples), self.effects(&samples), self.ducking(&samples));
        for (index, (number, pair)) in samples.zip(block.chunks_exact_mut(2)).enumerate() {
            let [music_gain, effects_gain] = DUCKED.map(|ducked| 1.0 - (1.0 - ducked) * ducking[index]);
            let music_gain = music_gain * ramp(number, FADES[0]) * ramp(end - number, FADES[1]);
            // A sound that the end of the film cuts short must not click.
            let centre = (speech[index] + soft_clip(effects[index], EFFECT_LIMITS) * effects_gain)
                * ramp(end - number, DECLICK_SECONDS);
            pair.copy_from_slice(&[0, 1].map(|side| soft_clip(centre + music[side][index] * music_gain, LIMITS)));
        }
    }

    fn speech(&self, samples: &Range<i64>) -> Vec<f32> {
        let (mut block, halfway) = (vec![0.0; (samples.end - samples.start) as usize], sinc_kernel(0.5, 1.0));
        for (seconds, speech) in &self.score.speech {
            let line = extent(*seconds, speech);
            for number in overlap(&line, samples) {
                let age = (number - line.start) as usize;
                let around = (age / 2 + 1)
                    .checked_sub(SINC_RADIUS)
                    .and_then(|from| speech.samples.get(from..from + 2 * SINC_RADIUS));
                let sample = match around.filter(|_| age % 2 == 1) {
                    Some(around) => {
                        around.iter().zip(&halfway).map(|(&sample, weight)| f32::from(sample) * weight).sum()
                    }
                    None => f32::from(speech.samples[age / 2]),
                };
                block[(number - samples.start) as usize] += sample / 32_768.0;
            }
        }
        block
    }

    fn effects(&self, samples: &Range<i64>) -> Vec<f32> {
        let mut block = vec![0.0; (samples.end - samples.start) as usize];
        for &(seconds, effect) in &self.score.effects {
            let (start, sound) = (sample_at(seconds), &self.effects[&(effect, variation(seconds))]);
            for number in overlap(&(start..start + sound.len() as i64), samples) {
                block[(number - samples.start) as usize] += sound[(number - start) as usize];
            }
        }
        block
    }

    /// Returns how far each sample is ducked: 1 during speech, and 0 far from it.
    fn ducking(&self, samples: &Range<i64>) -> Vec<f32> {
        let mut block = vec![0.0; (samples.end - samples.start) as usize];
        for spoken in &self.spoken {
            let wide = spoken.start - sample_at(DUCKING[0])..spoken.end + sample_at(DUCKING[1]);
            for number in overlap(&wide, samples) {
                block[(number - samples.start) as usize] =
                    ramp(number - wide.start, DUCKING[0]) * ramp(wide.end - number, DUCKING[1]);
            }
        }
        block
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::audio::signal::peak;
    use crate::base::mood::Mood;

    fn line(samples: impl Iterator<Item = f32>) -> Arc<Speech> {
        Arc::new(Speech { visemes: Vec::new(), samples: samples.map(|sample| (sample * 32_767.0) as i16).collect() })
    }

    fn mix(score: &Score, from: f32, to: f32) -> Vec<f32> {
        Mixer::new(score, sample_at(to)).mix(sample_at(from)..sample_at(to))
    }

    #[test]
    fn stretches_join_up_to_the_bit() {
        let score = Score {
            seconds: 8.0,
            speech: vec![(2.5, line((0..30_000).map(|at| hashed_unit(at) - 0.5)))],
            moods: vec![(0.0, Mood::Happy), (3.0, Mood::Frightened)],
            effects: vec![
                (2.9, Effect::Blast),
                (-0.1, Effect::Chime),
                (f32::NAN, Effect::Step),
                (f32::MAX, Effect::Hit),
            ],
        };
        let parts = [(0.0, 0.013), (0.013, 3.1), (3.1, 6.7), (6.7, 8.0)].map(|(from, to)| mix(&score, from, to));
        assert!(parts.concat() == mix(&score, 0.0, 8.0));
    }

    #[test]
    fn a_din_does_not_clip() {
        let speech = vec![(0.0, line((0..9000).map(|at| hashed_unit(at) - 0.5))); 9];
        let score = Score { seconds: 1.0, speech, effects: vec![(0.0, Effect::Blast); 40], moods: Vec::new() };
        assert!((LIMITS[0]..=LIMITS[1]).contains(&peak(&mix(&score, 0.0, 1.0))));
    }

    #[test]
    fn music_fades_and_ducks_under_speech() {
        let music = Score { seconds: 10.0, moods: vec![(0.0, Mood::Natural)], ..Score::default() };
        let spoken = Score { speech: vec![(4.0, line(std::iter::repeat_n(0.0, 22_050)))], ..music.clone() };
        let level = |score, from: f32| peak(&mix(score, from, from + 0.05));
        assert!((0.02..0.2).contains(&level(&music, 4.5)));
        assert!(level(&spoken, 4.5) < 0.4 * level(&music, 4.5));
        assert_eq!([3.0, 6.5].map(|at| level(&spoken, at)), [3.0, 6.5].map(|at| level(&music, at)));
        assert!(level(&music, 0.0) < 1e-3 && level(&music, 9.95) < 1e-3 && level(&music, 10.0) == 0.0);
    }

    #[test]
    fn speech_keeps_its_time_and_its_shape() {
        let tone = |at: f32| 0.5 * libm::sinf(at);
        let score =
            Score { seconds: 2.0, speech: vec![(1.0, line((0..999).map(|at| tone(at as f32))))], ..Score::default() };
        assert_eq!(peak(&mix(&score, 0.0, 1.0)), 0.0);
        let mixed = mix(&score, 1.0, 1.1);
        assert!((40..1900).all(|at| (mixed[2 * at] - tone(at as f32 / 2.0)).abs() < 2e-3));
    }
}

//! Sound effects, each built from a few gliding tones and bands of noise.

use std::f32::consts::PI;

use super::signal::{RATE, ease, hashed_unit, peak, phase_step, sine};

/// The filter that shapes noise is damped by this much, which gives a band of somewhat more than an octave.
const NOISE_DAMPING: f32 = 0.9;
/// The variations of an untuned effect have these factors of its pitch: the lowest, and the step to each next.
const LOWEST_PITCH: f32 = 0.91;
const PITCH_STEP: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Effect {
    Step,
    Door,
    Take,
    Drop,
    Hit,
    Shot,
    Blast,
    Break,
    Splash,
    Click,
    Chime,
    Alarm,
    Fall,
    Whoosh,
}

/// Each effect comes in so many pitches, so that footsteps do not sound like a machine.
pub(super) const VARIATIONS: u64 = 4;

/// One part of an effect. Times are seconds.
#[derive(Clone, Copy)]
struct Layer {
    is_noise: bool,
    start: f32,
    attack: f32,
    length: f32,
    /// The frequency glides from the first of these to the second.
    hertz: [f32; 2],
    level: f32,
}

fn tone(start: f32, length: f32, hertz: [f32; 2], level: f32) -> Layer {
    Layer { is_noise: false, start, attack: 0.002, length, hertz, level }
}

fn noise(start: f32, length: f32, hertz: [f32; 2], level: f32) -> Layer {
    Layer { is_noise: true, ..tone(start, length, hertz, level) }
}

impl Layer {
    /// Makes the layer swell for this fraction of its length.
    fn with_attack(self, fraction: f32) -> Self {
        Self { attack: self.length * fraction, ..self }
    }

    fn add_to(&self, samples: &mut Vec<f32>, pitch: f32, seed: u64) {
        let [start, length] = [self.start, self.length].map(|seconds| (seconds * RATE as f32) as usize);
        samples.resize(samples.len().max(start + length), 0.0);
        let glide = libm::powf(self.hertz[1] / self.hertz[0], 1.0 / length as f32);
        let (mut hertz, mut phase, mut low, mut band) = (self.hertz[0] * pitch, 0_u32, 0.0, 0.0);
        for (age, sample) in samples[start..start + length].iter_mut().enumerate() {
            hertz *= glide;
            let wave = if self.is_noise {
                // This is a state-variable filter, which is stable up to about 7 kHz. A low band is narrow, so it is
                // made louder.
                let tuning = (2.0 * PI * hertz / RATE as f32).min(1.0);
                low += tuning * band;
                band += tuning * (2.0 * hashed_unit(seed << 32 | age as u64) - 1.0 - low - NOISE_DAMPING * band);
                band / tuning.sqrt()
            } else {
                phase = phase.wrapping_add(phase_step(hertz));
                sine(phase)
            };
            let seconds = age as f32 / RATE as f32;
            let left = ((self.length - seconds) / (self.length - self.attack)).min(1.0);
            *sample += wave * self.level * ease(seconds / self.attack) * left * left * left;
        }
    }
}

impl Effect {
    /// Returns the effect's peak in the mix, and its layers.
    fn recipe(self, seed: u64) -> (f32, Vec<Layer>) {
        let thud = |start, level| [tone(start, 0.2, [150.0, 55.0], level), noise(start, 0.1, [700.0, 250.0], level)];
        // Shards or drops fall ever further apart, and ever more quietly.
        let scatter = |count: u64, seconds: f32, lowest: f32, glide: f32| {
            (0..count).map(move |index| {
                let (fraction, hertz) =
                    (index as f32 / count as f32, lowest * (1.0 + 2.0 * hashed_unit(seed * 64 + index)));
                let start = seconds * fraction * (fraction + 0.2 * hashed_unit(seed * 64 + 32 + index));
                tone(0.02 + start, 0.13, [hertz, hertz * glide], 0.4 * (1.0 - 0.8 * fraction))
            })
        };
        let bell = |start, hertz: f32| {
            [(1.0, 1.5, 1.0), (2.0, 0.9, 0.3), (4.2, 0.35, 0.12)]
                .map(|(ratio, length, level)| tone(start, length, [hertz * ratio; 2], level))
        };
        match self {
            Self::Step => (
                0.07,
                vec![
                    tone(0.0, 0.09, [130.0, 70.0], 0.7),
                    noise(0.0, 0.07, [900.0, 400.0], 1.0),
                    noise(0.05, 0.08, [1800.0, 1200.0], 0.2),
                ],
            ),
            Self::Door => {
                let latch = [noise(0.0, 0.03, [2600.0; 2], 1.0), noise(0.07, 0.05, [1500.0; 2], 1.0)];
                let creak = (1..6)
                    .map(|n| tone(0.1, 0.55, [210.0 * n as f32, 290.0 * n as f32], 0.2 / n as f32).with_attack(0.4));
                (0.18, latch.into_iter().chain(creak).chain(thud(0.55, 0.6)).collect())
            }
            Self::Take => (
                0.13,
                vec![
                    noise(0.0, 0.12, [1500.0, 3500.0], 0.5).with_attack(0.2),
                    tone(0.03, 0.16, [587.0; 2], 0.7),
                    tone(0.11, 0.3, [880.0; 2], 0.8),
                ],
            ),
            Self::Drop => (0.22, [thud(0.0, 1.0), thud(0.16, 0.4), thud(0.26, 0.15)].concat()),
            Self::Hit => (0.4, [&thud(0.0, 1.0)[..], &[noise(0.0, 0.07, [2500.0, 900.0], 1.2)]].concat()),
            Self::Shot => (
                0.5,
                vec![
                    noise(0.0, 0.08, [5000.0, 1500.0], 1.5),
                    tone(0.0, 0.16, [220.0, 50.0], 0.9),
                    noise(0.01, 0.7, [1200.0, 200.0], 0.5),
                ],
            ),
            Self::Blast => (
                0.55,
                vec![
                    noise(0.0, 0.3, [3000.0, 500.0], 0.8),
                    tone(0.0, 0.9, [90.0, 30.0], 0.8),
                    noise(0.0, 2.2, [420.0, 50.0], 1.5),
                ],
            ),
            Self::Break => (
                0.3,
                scatter(18, 0.6, 2100.0, 1.0)
                    .chain([noise(0.0, 0.25, [5500.0, 3000.0], 1.0)])
                    .chain(thud(0.0, 0.4))
                    .collect(),
            ),
            Self::Splash => (
                0.25,
                scatter(12, 0.8, 400.0, 2.2)
                    .chain([
                        noise(0.0, 0.25, [400.0, 1500.0], 1.0),
                        noise(0.02, 0.9, [3500.0, 1800.0], 0.8).with_attack(0.08),
                    ])
                    .collect(),
            ),
            Self::Click => (
                0.16,
                vec![
                    noise(0.0, 0.015, [3500.0; 2], 1.0),
                    tone(0.0, 0.025, [1700.0; 2], 0.5),
                    noise(0.06, 0.02, [2400.0; 2], 0.6),
                ],
            ),
            // The chime rings D and A, which every mode of the music has.
            Self::Chime => (0.16, [bell(0.0, 880.0), bell(0.14, 1174.7)].concat()),
            Self::Alarm => {
                let beep = |index: usize| {
                    let (start, hertz) = (index as f32 * 0.24, [880.0, 698.5][index % 2]);
                    [(1.0, 1.0), (3.0, 0.25)]
                        .map(|(n, level)| tone(start, 0.45, [hertz * n; 2], level).with_attack(0.05))
                };
                (0.16, (0..6).flat_map(beep).collect())
            }
            Self::Fall => (
                0.32,
                [&[noise(0.0, 0.45, [1400.0, 350.0], 0.3).with_attack(0.5)][..], &thud(0.35, 1.0), &thud(0.5, 0.45)]
                    .concat(),
            ),
            Self::Whoosh => (
                0.18,
                vec![
                    noise(0.0, 0.4, [300.0, 2400.0], 1.0).with_attack(0.5),
                    noise(0.15, 0.4, [1800.0, 400.0], 0.6).with_attack(0.2),
                ],
            ),
        }
    }

    pub(super) fn samples(self, variation: u64) -> Vec<f32> {
        let seed = self as u64 * VARIATIONS + variation;
        let is_tuned = matches!(self, Self::Take | Self::Chime | Self::Alarm);
        let pitch = if is_tuned { 1.0 } else { LOWEST_PITCH + PITCH_STEP * variation as f32 };
        let ((level, layers), mut samples) = (self.recipe(seed), Vec::new());
        (0..).zip(layers).for_each(|(index, layer)| layer.add_to(&mut samples, pitch, seed * 64 + index));
        let gain = level / peak(&samples);
        samples.iter().map(|sample| sample * gain).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_effect_is_its_own_starts_on_time_and_dies_away() {
        use Effect::*;
        let all = [Step, Door, Take, Drop, Hit, Shot, Blast, Break, Splash, Click, Chime, Alarm, Fall, Whoosh]
            .map(|effect| (format!("{effect:?}"), effect.samples(VARIATIONS - 1)));
        for (name, samples) in &all {
            assert!(samples.iter().all(|sample| sample.abs() < 0.6), "{name}");
            assert!(peak(&samples[..RATE as usize / 14]) > 0.01, "{name}");
            assert!(samples[0] == 0.0 && peak(&samples[samples.len() - 20..]) < 1e-4, "{name}");
            assert_eq!(all.iter().filter(|(_, other)| other == samples).count(), 1, "{name}");
        }
    }
}

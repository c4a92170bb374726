//! Small tools for making and changing samples. They give the same bits on every machine.

use std::f32::consts::PI;

/// The mix has so many samples in a second.
pub(super) const RATE: u32 = 44_100;
/// Resampling keeps this fraction of the frequencies that both rates can hold, which leaves the filter room to roll
/// off.
const PASSBAND: f32 = 0.94;

/// Returns the number of the sample at that time, kept far from overflow.
pub(super) fn sample_at(seconds: impl Into<f64>) -> i64 {
    (seconds.into() * f64::from(RATE)).round().clamp(-1e15, 1e15) as i64
}

/// Returns how far the phase of a wave moves in one sample.
pub(super) fn phase_step(hertz: f32) -> u32 {
    (f64::from(hertz) / f64::from(RATE) * 4_294_967_296.0) as u32
}

/// Approximates a sine. A whole turn is 2³², so a phase wraps by itself and never drifts.
#[inline(always)]
pub(super) fn sine(phase: u32) -> f32 {
    let x = phase as i32 as f32 / 2_147_483_648.0;
    let square = x * x;
    x * (1.0 - square) * (3.141_519 + square * (-2.024_773_4 + square * (0.517_491_3 - square * 0.063_689_7)))
}

/// Rises from 0 to 1 without a corner, and stays there.
#[inline(always)]
pub(super) fn ease(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}

/// Returns a number from 0 up to 1 that looks random, and depends on `seed` alone.
pub(super) fn hashed_unit(seed: u64) -> f32 {
    crate::base::random::Random::at(seed).unit()
}

pub(super) fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
}

/// The interpolation filter looks at so many samples on each side of a point.
pub(super) const SINC_RADIUS: usize = 16;

/// Returns a windowed sinc: the weights of the samples around a point that lies `fraction` past the last of the first
/// `SINC_RADIUS`. They pass what is below `cutoff`, a fraction of the Nyquist frequency.
pub(super) fn sinc_kernel(fraction: f32, cutoff: f32) -> [f32; 2 * SINC_RADIUS] {
    std::array::from_fn(|tap| {
        let x = tap as f32 + 1.0 - SINC_RADIUS as f32 - fraction;
        let window = 0.5 + 0.5 * libm::cosf(PI * x / SINC_RADIUS as f32);
        window * if x == 0.0 { cutoff } else { libm::sinf(PI * x * cutoff) / (PI * x) }
    })
}

/// Takes a sample every `step` samples.
pub(super) fn resample(samples: &[f32], step: f64) -> Vec<f32> {
    const FRACTIONS: usize = 512;
    if step == 1.0 {
        return samples.to_vec();
    }
    let cutoff = PASSBAND / step.max(1.0) as f32;
    let weights = Vec::from_iter((0..FRACTIONS).map(|index| sinc_kernel(index as f32 / FRACTIONS as f32, cutoff)));
    let padded = [&[0.0; SINC_RADIUS - 1], samples, &[0.0; SINC_RADIUS + 1]].concat();
    let sample = |index: usize| {
        let place = index as f64 * step;
        let weights = &weights[(place.fract() * FRACTIONS as f64) as usize];
        padded[place as usize..].iter().zip(weights).map(|(sample, weight)| sample * weight).sum()
    };
    (0..(samples.len() as f64 / step) as usize).map(sample).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_is_close_to_the_real_one() {
        for phase in (0..=u32::MAX).step_by(1 << 22) {
            let real = libm::sin(f64::from(phase) / 4_294_967_296.0 * std::f64::consts::TAU);
            assert!((f64::from(sine(phase)) - real).abs() < 3e-5, "{phase}");
        }
    }

    #[test]
    fn resampling_keeps_a_tone_in_its_place() {
        let tone = |at: f32| libm::sinf(at * 0.3);
        for step in [0.73, 1.25] {
            let resampled = resample(&Vec::from_iter((0..1000).map(|at| tone(at as f32))), step);
            assert_eq!(resampled.len(), (1000.0 / step) as usize);
            assert!((50..700).all(|at| (resampled[at] - tone(at as f32 * step as f32)).abs() < 0.005));
        }
    }
}

//! Cuts speech into frames of 10 ms, each with its loudness and the shape of its spectrum.

use std::f32::consts::PI;

use crate::audio::speech::SPEECH_RATE;

/// One frame starts so many samples after the last.
pub(super) const HOP: usize = 220;
const WINDOW: usize = 512;
/// The edges of the bands are in hertz. They part voicing, the first three formants, and two kinds of hiss.
const EDGES: [usize; 7] = [0, 400, 900, 1700, 3000, 5000, 11_025];
/// The loud frames of a silent line count as having this energy, so that there is no division by zero.
const MIN_LOUD_ENERGY: f32 = 1e-9;
/// This fraction of a loud frame's energy is added to each band.
const NOISE_FLOOR: f32 = 1e-5;

/// The levels of a frame in decibels: the whole against the line's loud frames, and then each band against the whole.
pub(super) type Bands = [f32; 7];

pub(super) fn frames(samples: &[f32]) -> Vec<Bands> {
    let window: [f32; WINDOW] =
        std::array::from_fn(|at| 0.5 - 0.5 * libm::cosf(2.0 * PI * (at as f32 + 0.5) / WINDOW as f32));
    let twiddles = std::array::from_fn(|at| libm::sincosf(-2.0 * PI * at as f32 / WINDOW as f32));
    let padded = [&[0.0; (WINDOW - HOP) / 2], samples, &[0.0; WINDOW]].concat();
    let energies = Vec::from_iter((0..=samples.len() / HOP).map(|frame| -> [f32; 6] {
        let power = power_spectrum(|at| padded[frame * HOP + at] * window[at], &twiddles);
        let bin = |edge: usize| EDGES[edge] * WINDOW / SPEECH_RATE as usize;
        std::array::from_fn(|band| power[bin(band)..bin(band + 1)].iter().sum())
    }));
    let mut totals = Vec::from_iter(energies.iter().map(|bands| bands.iter().sum::<f32>()));
    totals.sort_by(f32::total_cmp);
    let loud = totals[totals.len() * 9 / 10].max(MIN_LOUD_ENERGY);
    let in_decibels = |energies: &[f32; 6]| {
        // The floor makes all silence look alike.
        let bands = energies.map(|energy| energy / loud + NOISE_FLOOR);
        let total: f32 = bands.iter().sum();
        std::array::from_fn(|index| 10.0 * libm::log10f(if index == 0 { total } else { bands[index - 1] / total }))
    };
    energies.iter().map(in_decibels).collect()
}

/// Returns the power at each frequency, by a fast Fourier transform.
fn power_spectrum(sample: impl Fn(usize) -> f32, twiddles: &[(f32, f32); WINDOW / 2]) -> [f32; WINDOW / 2] {
    let mut values: [[f32; 2]; WINDOW] =
        std::array::from_fn(|at| [sample(at.reverse_bits() >> (usize::BITS - WINDOW.ilog2())), 0.0]);
    for half in (0..WINDOW.ilog2()).map(|stage| 1 << stage) {
        for (evens, odds) in values.chunks_exact_mut(2 * half).map(|group| group.split_at_mut(half)) {
            for ((even, odd), (sin, cos)) in evens.iter_mut().zip(odds).zip(twiddles.iter().step_by(WINDOW / 2 / half))
            {
                let turned = [odd[0] * cos - odd[1] * sin, odd[0] * sin + odd[1] * cos];
                (*even, *odd) =
                    ([even[0] + turned[0], even[1] + turned[1]], [even[0] - turned[0], even[1] - turned[1]]);
            }
        }
    }
    std::array::from_fn(|bin| values[bin][0] * values[bin][0] + values[bin][1] * values[bin][1])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tone_falls_in_its_band() {
        for (hertz, band) in [(200.0, 1), (1300.0, 3), (8000.0, 6)] {
            let tone =
                Vec::from_iter((0..4000).map(|at| libm::sinf(2.0 * PI * hertz * at as f32 / SPEECH_RATE as f32)));
            let frame = frames(&tone)[8];
            assert!(
                (0..7).all(|index| if index == 0 || index == band {
                    frame[index].abs() < 0.1
                } else {
                    frame[index] < -25.0
                }),
                "{frame:?}"
            );
        }
    }
}

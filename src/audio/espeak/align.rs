//! Finds when each phoneme is heard, which the espeak-ng program does not say. Dynamic programming shares out the slices
//! of the recording among the phonemes, so that each both sounds like itself and lasts about as long as it should.

use super::bands::{SLICE, slices};
use super::sounds::{CLOSURE, Manner, PAUSE, SOUNDS, sound_of};
use crate::audio::Viseme;
use crate::audio::speech::SPEECH_RATE;

/// Slices overlap and their bands move together, so their evidence counts for less than it seems to.
const TRUST: f32 = 0.15;
/// The most slices in anything but a pause.
const LONGEST: usize = 40;

/// A phoneme, a part of one, or a place where there may be a pause.
struct Unit {
    sound: usize,
    viseme: Option<Viseme>,
    /// How much longer than usual it should be.
    stretch: f32,
    /// The costs of being heard and of being left out.
    heard: f32,
    unheard: f32,
}

fn pause(cost: f32) -> Unit {
    Unit { sound: PAUSE, viseme: Some(Viseme::Rest), stretch: 1.0, heard: cost, unheard: 0.0 }
}

fn add_pause(units: &mut Vec<Unit>, cost: f32) {
    match units.last_mut().filter(|last| last.sound == PAUSE) {
        Some(last) => last.heard = last.heard.min(cost),
        None => units.push(pause(cost)),
    }
}

fn add_phoneme(units: &mut Vec<Unit>, phoneme: &str) {
    let letters =
        Vec::from_iter(phoneme.char_indices().filter_map(|(at, letter)| Some((at, letter, sound_of(letter)?))));
    for (index, &(at, letter, sound)) in letters.iter().enumerate() {
        let (manner, after) = (SOUNDS[sound].manner, &phoneme[at + letter.len_utf8()..]);
        let viseme = Viseme::of_ipa_before(letter, after.chars().next());
        // The lips close for "p" while it is still silent.
        match manner {
            Manner::Stop if index == 0 => {
                units.push(Unit { sound: CLOSURE, viseme, stretch: 1.0, heard: 0.0, unheard: 4.0 })
            }
            Manner::VoicedStop if index == 0 => {
                units.push(Unit { sound: CLOSURE, viseme, stretch: 1.0, heard: 2.0, unheard: 0.0 })
            }
            _ => (),
        }
        let factors = [
            (manner == Manner::Vowel && phoneme.contains('ˈ'), 1.39),
            (after.starts_with('ː'), 1.4),
            (letters.len() > 1, 0.78),
        ];
        let stretch = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        units.push(Unit { sound, viseme, stretch, heard: 0.0, unheard: 12.0 });
    }
}

/// `ipa` has a line for each clause, spaces between words, and `_` between phonemes.
fn units(ipa: &str) -> Vec<Unit> {
    let mut units = vec![pause(0.0)];
    for clause in ipa.lines() {
        let mut last_syllable = units.len();
        for word in clause.split_whitespace() {
            for phoneme in word.split('_') {
                let start = units.len();
                add_phoneme(&mut units, phoneme);
                match units.get(start) {
                    // A pause or a catch in the throat.
                    None => add_pause(&mut units, 2.0),
                    Some(unit) if SOUNDS[unit.sound].manner == Manner::Vowel => last_syllable = start,
                    Some(_) => (),
                }
            }
            add_pause(&mut units, 6.0);
        }
        units[last_syllable..].iter_mut().filter(|unit| unit.sound != CLOSURE).for_each(|unit| unit.stretch *= 1.42);
        add_pause(&mut units, 0.0);
    }
    units
}

/// The start of each sound in seconds, and its shape if it has one of its own.
pub(super) fn align(ipa: &str, samples: &[f32], words_a_minute: u32) -> Vec<(f32, Option<Viseme>)> {
    const SLICE_SECONDS: f32 = SLICE as f32 / SPEECH_RATE as f32;
    let (units, slices) = (units(ipa), slices(samples));
    // For each sound, its mismatch with all the slices before each time.
    let mismatches = SOUNDS.each_ref().map(|sound| {
        let sums = slices.iter().scan(0.0, |sum, slice| {
            *sum += TRUST * sound.mismatch(slice);
            Some(*sum)
        });
        Vec::from_iter([0.0].into_iter().chain(sums))
    });
    // The least cost of having the units so far end at each time, and for each unit, when it then starts.
    let mut best = Vec::from_iter((0..=slices.len()).map(|end| if end == 0 { 0.0 } else { f32::INFINITY }));
    let mut starts = Vec::<Vec<u32>>::new();
    for unit in &units {
        let (sound, mismatch) = (&SOUNDS[unit.sound], &mismatches[unit.sound]);
        let usual = sound.milliseconds / 1000.0 / SLICE_SECONDS * unit.stretch * 170.0 / words_a_minute as f32;
        let oddness: [f32; LONGEST] = std::array::from_fn(|index| {
            let deviations = libm::logf((index + 1) as f32 / usual) / sound.spread;
            0.5 * deviations * deviations
        });
        let opening = Vec::from_iter(best.iter().zip(mismatch).map(|(best, before)| best - before));
        let cheaper = |a: (f32, usize), b: (f32, usize)| if b.0 < a.0 { b } else { a };
        let mut cheapest_so_far = (f32::INFINITY, 0);
        let choose = |(end, best): (usize, &mut f32)| {
            let (cost, start) = if unit.sound == PAUSE {
                cheapest_so_far = cheaper(cheapest_so_far, (opening[end], end));
                cheapest_so_far
            } else {
                (0..end)
                    .rev()
                    .zip(&oddness)
                    .map(|(start, oddness)| (opening[start] + oddness, start))
                    .fold((f32::INFINITY, 0), cheaper)
            };
            let chosen = cheaper((*best + unit.unheard, end), (cost + mismatch[end] + unit.heard, start));
            *best = chosen.0;
            chosen.1 as u32
        };
        starts.push(best.iter_mut().enumerate().map(choose).collect());
    }
    let (mut end, mut timed) = (slices.len(), Vec::new());
    for (unit, starts) in units.iter().zip(&starts).rev() {
        let start = starts[end] as usize;
        timed.extend((start < end).then_some((start as f32 * SLICE_SECONDS, unit.viseme)));
        end = start;
    }
    timed.reverse();
    timed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::signal::chance;

    #[test]
    fn sounds_are_found_where_they_are_and_not_where_they_are_expected() {
        let hiss = |at: usize| 0.05 * (chance(at as u64) - chance(at as u64 + 1));
        let vowel = |at: usize| [0.08, 0.2, 0.33].iter().map(|step| 0.1 * libm::sinf(at as f32 * step)).sum();
        let sample = |at: usize| match at * 1000 / SPEECH_RATE as usize {
            200..330 | 900..960 => hiss(at),
            330..420 | 960..1200 => vowel(at),
            _ => 0.0,
        };
        let timed = align("s_ˈa\ns_ˈa", &Vec::from_iter((0..30_000).map(sample)), 170);
        let (rest, s, a) = (Viseme::Rest, Viseme::Ss, Viseme::Aa);
        let expected = [(0.0, rest), (0.2, s), (0.33, a), (0.42, rest), (0.9, s), (0.96, a), (1.2, rest)];
        assert_eq!(timed.len(), expected.len());
        for (found, (start, viseme)) in timed.iter().zip(expected) {
            assert!(found.1 == Some(viseme) && (found.0 - start).abs() < 0.02, "{timed:?}");
        }
    }

    #[test]
    fn nothing_to_hear_or_nothing_to_find_is_rest() {
        assert_eq!(align("", &[0.5; 5000], 170), [(0.0, Some(Viseme::Rest))]);
        assert!(align("p_ˈa_p", &[], 170).len() <= 1);
    }
}

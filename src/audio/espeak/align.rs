//! Finds when each phoneme is heard, which the espeak-ng program does not say. This is forced alignment: dynamic
//! programming shares out the frames of the recording among the phonemes, so that each both sounds like itself and
//! lasts about as long as it should.

use super::phones::{CLOSURE, Manner, PAUSE, PHONES, phone_of};
use super::spectrum::{HOP, frames};
use crate::audio::Viseme;
use crate::audio::speech::SPEECH_RATE;

/// Frames overlap and their bands move together, so their evidence counts for less than it seems to.
const ACOUSTIC_SCALE: f32 = 0.15;
/// Nothing but a pause lasts for more than so many frames.
const MAX_PHONE_FRAMES: usize = 40;

/// A pause costs so much at the end of a clause, where the phonemes mark one, and between two words.
const CLAUSE_PAUSE_COST: f32 = 0.0;
const MARKED_PAUSE_COST: f32 = 2.0;
const WORD_PAUSE_COST: f32 = 6.0;
/// It costs so much for a voiceless stop to have no silence before it, and for a voiced one to have some.
const MISSING_CLOSURE_COST: f32 = 4.0;
const VOICED_CLOSURE_COST: f32 = 2.0;
/// It costs so much for a phone not to be heard at all.
const MISSING_PHONE_COST: f32 = 12.0;

/// A phone is longer by these factors if it is stressed, long, one of a cluster, or in a clause's last syllable.
const STRESSED_STRETCH: f32 = 1.39;
const LONG_STRETCH: f32 = 1.4;
const CLUSTER_STRETCH: f32 = 0.78;
const FINAL_STRETCH: f32 = 1.42;
/// The usual lengths of the phones are those at this speed.
const MEASURED_WORDS_PER_MINUTE: f32 = 170.0;

/// A phoneme, a part of one, or a place where there may be a pause.
struct Unit {
    phone: usize,
    viseme: Option<Viseme>,
    /// The unit should be longer than usual by this factor.
    stretch: f32,
    /// It costs so much for the unit to be heard, and so much for it to be left out.
    presence_cost: f32,
    skip_cost: f32,
}

fn pause(cost: f32) -> Unit {
    Unit { phone: PAUSE, viseme: Some(Viseme::Rest), stretch: 1.0, presence_cost: cost, skip_cost: 0.0 }
}

fn add_pause(units: &mut Vec<Unit>, cost: f32) {
    match units.last_mut().filter(|last| last.phone == PAUSE) {
        Some(last) => last.presence_cost = last.presence_cost.min(cost),
        None => units.push(pause(cost)),
    }
}

fn add_phoneme(units: &mut Vec<Unit>, phoneme: &str) {
    let letters =
        Vec::from_iter(phoneme.char_indices().filter_map(|(at, letter)| Some((at, letter, phone_of(letter)?))));
    for (index, &(at, letter, phone)) in letters.iter().enumerate() {
        let (manner, after) = (PHONES[phone].manner, &phoneme[at + letter.len_utf8()..]);
        let viseme = Viseme::of_ipa_before(letter, after.chars().next());
        // The lips close for "p" while it is still silent.
        match manner {
            Manner::Stop if index == 0 => units.push(Unit {
                phone: CLOSURE,
                viseme,
                stretch: 1.0,
                presence_cost: 0.0,
                skip_cost: MISSING_CLOSURE_COST,
            }),
            Manner::VoicedStop if index == 0 => units.push(Unit {
                phone: CLOSURE,
                viseme,
                stretch: 1.0,
                presence_cost: VOICED_CLOSURE_COST,
                skip_cost: 0.0,
            }),
            _ => (),
        }
        let factors = [
            (manner == Manner::Vowel && phoneme.contains('ˈ'), STRESSED_STRETCH),
            (after.starts_with('ː'), LONG_STRETCH),
            (letters.len() > 1, CLUSTER_STRETCH),
        ];
        let stretch = factors.iter().filter(|(applies, _)| *applies).map(|(_, factor)| factor).product();
        units.push(Unit { phone, viseme, stretch, presence_cost: 0.0, skip_cost: MISSING_PHONE_COST });
    }
}

/// Lists the units of `ipa`, which has a line for each clause, spaces between words, and `_` between phonemes.
fn units(ipa: &str) -> Vec<Unit> {
    let mut units = vec![pause(CLAUSE_PAUSE_COST)];
    for clause in ipa.lines() {
        let mut last_syllable = units.len();
        for word in clause.split_whitespace() {
            for phoneme in word.split('_') {
                let start = units.len();
                add_phoneme(&mut units, phoneme);
                match units.get(start) {
                    // A phoneme with no known letter is a pause or a glottal stop.
                    None => add_pause(&mut units, MARKED_PAUSE_COST),
                    Some(unit) if PHONES[unit.phone].manner == Manner::Vowel => last_syllable = start,
                    Some(_) => (),
                }
            }
            add_pause(&mut units, WORD_PAUSE_COST);
        }
        units[last_syllable..]
            .iter_mut()
            .filter(|unit| unit.phone != CLOSURE)
            .for_each(|unit| unit.stretch *= FINAL_STRETCH);
        add_pause(&mut units, CLAUSE_PAUSE_COST);
    }
    units
}

/// Returns the start of each phone in seconds, and its viseme if it has one of its own.
pub(super) fn align(ipa: &str, samples: &[f32], words_per_minute: u32) -> Vec<(f32, Option<Viseme>)> {
    const HOP_SECONDS: f32 = HOP as f32 / SPEECH_RATE as f32;
    let (units, frames) = (units(ipa), frames(samples));
    // For each phone, these sum its acoustic cost over all the frames before each time.
    let acoustic_costs = PHONES.each_ref().map(|phone| {
        let sums = frames.iter().scan(0.0, |sum, frame| {
            *sum += ACOUSTIC_SCALE * phone.acoustic_cost(frame);
            Some(*sum)
        });
        Vec::from_iter([0.0].into_iter().chain(sums))
    });
    // These hold the least cost of having the units so far end at each time, and for each unit, when it then starts.
    let mut best = Vec::from_iter((0..=frames.len()).map(|end| if end == 0 { 0.0 } else { f32::INFINITY }));
    let mut starts = Vec::<Vec<u32>>::new();
    for unit in &units {
        let (phone, acoustic_cost) = (&PHONES[unit.phone], &acoustic_costs[unit.phone]);
        let usual = phone.milliseconds / 1000.0 / HOP_SECONDS * unit.stretch * MEASURED_WORDS_PER_MINUTE
            / words_per_minute as f32;
        let duration_cost: [f32; MAX_PHONE_FRAMES] = std::array::from_fn(|index| {
            let deviations = libm::logf((index + 1) as f32 / usual) / phone.log_deviation;
            0.5 * deviations * deviations
        });
        let opening = Vec::from_iter(best.iter().zip(acoustic_cost).map(|(best, before)| best - before));
        let cheaper = |a: (f32, usize), b: (f32, usize)| if b.0 < a.0 { b } else { a };
        let mut cheapest_so_far = (f32::INFINITY, 0);
        let choose = |(end, best): (usize, &mut f32)| {
            let (cost, start) = if unit.phone == PAUSE {
                cheapest_so_far = cheaper(cheapest_so_far, (opening[end], end));
                cheapest_so_far
            } else {
                (0..end)
                    .rev()
                    .zip(&duration_cost)
                    .map(|(start, duration_cost)| (opening[start] + duration_cost, start))
                    .fold((f32::INFINITY, 0), cheaper)
            };
            let chosen =
                cheaper((*best + unit.skip_cost, end), (cost + acoustic_cost[end] + unit.presence_cost, start));
            *best = chosen.0;
            chosen.1 as u32
        };
        starts.push(best.iter_mut().enumerate().map(choose).collect());
    }
    let (mut end, mut timed) = (frames.len(), Vec::new());
    for (unit, starts) in units.iter().zip(&starts).rev() {
        let start = starts[end] as usize;
        timed.extend((start < end).then_some((start as f32 * HOP_SECONDS, unit.viseme)));
        end = start;
    }
    timed.reverse();
    timed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::audio::signal::hashed_unit;

    #[test]
    fn sounds_are_found_where_they_are_and_not_where_they_are_expected() {
        let hiss = |at: usize| 0.05 * (hashed_unit(at as u64) - hashed_unit(at as u64 + 1));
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

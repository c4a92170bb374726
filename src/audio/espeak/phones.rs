//! How espeak-ng's phones look in the bands of `spectrum`, and how long they last. The figures are means over 160
//! English sentences in 20 voices and 4 accents, cut up at libespeak-ng's own phoneme events.

use super::spectrum::Bands;

/// One band adds at most this much to an acoustic cost.
const MAX_BAND_COST: f32 = 6.0;

pub(super) struct Phone {
    letters: &'static str,
    pub manner: Manner,
    /// The phone's usual length at 170 words a minute, and the standard deviation of that length's logarithm.
    pub milliseconds: f32,
    pub log_deviation: f32,
    bands: [i8; 7],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Manner {
    Silence,
    Stop,
    VoicedStop,
    Consonant,
    Vowel,
}

const fn phone(letters: &'static str, manner: Manner, milliseconds: f32, log_deviation: f32, bands: [i8; 7]) -> Phone {
    Phone { letters, manner, milliseconds, log_deviation, bands }
}

pub(super) const PAUSE: usize = 0;
/// The silence before a stop bursts.
pub(super) const CLOSURE: usize = 1;

pub(super) static PHONES: [Phone; 26] = {
    use Manner::*;
    [
        phone("", Silence, 0.0, 0.0, [-42, -8, -8, -8, -8, -8, -8]),
        phone("", Silence, 32.0, 0.32, [-38, -7, -8, -9, -9, -9, -9]),
        phone("pʘ", Stop, 45.0, 0.32, [-19, -3, -8, -13, -13, -15, -18]),
        phone("tʈǀǃǂǁ", Stop, 43.0, 0.25, [-17, -8, -15, -18, -14, -9, -4]),
        phone("kcq", Stop, 49.0, 0.25, [-18, -7, -10, -16, -7, -9, -13]),
        phone("bɓdɖɗgɡɢɠʛɟʄ", VoicedStop, 39.0, 0.52, [-18, -2, -13, -20, -18, -18, -19]),
        phone("sʦ", Consonant, 73.0, 0.25, [-14, -19, -25, -21, -19, -5, -2]),
        phone("zʣ", Consonant, 75.0, 0.25, [-16, -4, -15, -23, -21, -11, -9]),
        phone("ʃʂɕʧʨɧɬ", Consonant, 75.0, 0.29, [-11, -22, -23, -27, -5, -5, -6]),
        phone("ʒʐʑʤʥɮ", Consonant, 46.0, 0.44, [-14, -6, -18, -31, -12, -8, -8]),
        phone("fθɸ", Consonant, 79.0, 0.25, [-23, -7, -14, -17, -15, -11, -6]),
        phone("vðβʋⱱɣʝ", Consonant, 57.0, 0.25, [-16, -2, -11, -21, -23, -21, -20]),
        phone("hɦħxχçʍ", Consonant, 60.0, 0.25, [-23, -18, -9, -8, -7, -7, -12]),
        phone("mɱnɳɲŋɴ", Consonant, 76.0, 0.25, [-8, -2, -11, -29, -25, -27, -35]),
        phone("lɫɭʎʟɺ", Consonant, 41.0, 0.85, [-8, -6, -4, -18, -23, -17, -31]),
        phone("rɹɻʁʀʙ", Consonant, 49.0, 0.36, [-5, -5, -5, -17, -23, -29, -35]),
        phone("ɾɽ", Consonant, 47.0, 0.25, [-20, -4, -6, -21, -17, -19, -21]),
        phone("wɥɰ", Consonant, 91.0, 0.25, [-6, -6, -6, -24, -28, -28, -37]),
        phone("j", Consonant, 70.0, 0.25, [-8, -5, -9, -34, -13, -14, -33]),
        phone("aɑæɐʌɶ", Vowel, 68.0, 0.28, [-3, -10, -5, -7, -18, -20, -34]),
        phone("eɛε", Vowel, 64.0, 0.34, [-3, -8, -3, -25, -10, -18, -34]),
        phone("əɘɤɚɝɜøœɵɞ", Vowel, 66.0, 0.25, [-5, -9, -3, -11, -15, -18, -31]),
        phone("iyʉ", Vowel, 51.0, 0.31, [-5, -3, -12, -39, -14, -15, -33]),
        phone("ɪɨᵻʏᵿ", Vowel, 51.0, 0.36, [-4, -6, -4, -35, -14, -18, -33]),
        phone("oɔɒ", Vowel, 68.0, 0.35, [-3, -10, -3, -10, -26, -22, -34]),
        phone("uʊɯ", Vowel, 58.0, 0.27, [-5, -4, -6, -16, -23, -24, -33]),
    ]
};

/// Returns the index of a letter's phone in `PHONES`.
pub(super) fn phone_of(letter: char) -> Option<usize> {
    PHONES.iter().position(|phone| phone.letters.contains(letter))
}

impl Phone {
    /// Returns how unlike this phone a frame is, as a negative log-likelihood. No one band can count for too much.
    pub fn acoustic_cost(&self, frame: &Bands) -> f32 {
        let (deviations, normaliser) = match (self.manner, self.milliseconds > 0.0) {
            (Manner::Silence, false) => ([2.0; 7], 4.85),
            (Manner::Silence, true) => ([7.0, 3.0, 3.0, 4.0, 3.0, 3.0, 4.0], 9.11),
            _ => ([6.0, 6.0, 5.0, 8.0, 7.0, 8.0, 7.0], 13.24),
        };
        let distance = |band: usize| (frame[band] - f32::from(self.bands[band])) / deviations[band];
        normaliser
            + (0..frame.len()).map(|band| (0.5 * distance(band) * distance(band)).min(MAX_BAND_COST)).sum::<f32>()
    }
}

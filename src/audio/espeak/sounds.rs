//! How espeak-ng's sounds look in `bands`, and how long they last. The figures are means over 160 English sentences in
//! 20 voices and 4 accents, cut up at libespeak-ng's own phoneme events.

use super::bands::Bands;

pub(super) struct Sound {
    letters: &'static str,
    pub manner: Manner,
    /// At 170 words a minute, and the deviation of its logarithm.
    pub milliseconds: f32,
    pub spread: f32,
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

const fn sound(letters: &'static str, manner: Manner, milliseconds: f32, spread: f32, bands: [i8; 7]) -> Sound {
    Sound { letters, manner, milliseconds, spread, bands }
}

pub(super) const PAUSE: usize = 0;
/// The silence before a stop bursts.
pub(super) const CLOSURE: usize = 1;

pub(super) static SOUNDS: [Sound; 26] = {
    use Manner::*;
    [
        sound("", Silence, 0.0, 0.0, [-42, -8, -8, -8, -8, -8, -8]),
        sound("", Silence, 32.0, 0.32, [-38, -7, -8, -9, -9, -9, -9]),
        sound("pʘ", Stop, 45.0, 0.32, [-19, -3, -8, -13, -13, -15, -18]),
        sound("tʈǀǃǂǁ", Stop, 43.0, 0.25, [-17, -8, -15, -18, -14, -9, -4]),
        sound("kcq", Stop, 49.0, 0.25, [-18, -7, -10, -16, -7, -9, -13]),
        sound("bɓdɖɗgɡɢɠʛɟʄ", VoicedStop, 39.0, 0.52, [-18, -2, -13, -20, -18, -18, -19]),
        sound("sʦ", Consonant, 73.0, 0.25, [-14, -19, -25, -21, -19, -5, -2]),
        sound("zʣ", Consonant, 75.0, 0.25, [-16, -4, -15, -23, -21, -11, -9]),
        sound("ʃʂɕʧʨɧɬ", Consonant, 75.0, 0.29, [-11, -22, -23, -27, -5, -5, -6]),
        sound("ʒʐʑʤʥɮ", Consonant, 46.0, 0.44, [-14, -6, -18, -31, -12, -8, -8]),
        sound("fθɸ", Consonant, 79.0, 0.25, [-23, -7, -14, -17, -15, -11, -6]),
        sound("vðβʋⱱɣʝ", Consonant, 57.0, 0.25, [-16, -2, -11, -21, -23, -21, -20]),
        sound("hɦħxχçʍ", Consonant, 60.0, 0.25, [-23, -18, -9, -8, -7, -7, -12]),
        sound("mɱnɳɲŋɴ", Consonant, 76.0, 0.25, [-8, -2, -11, -29, -25, -27, -35]),
        sound("lɫɭʎʟɺ", Consonant, 41.0, 0.85, [-8, -6, -4, -18, -23, -17, -31]),
        sound("rɹɻʁʀʙ", Consonant, 49.0, 0.36, [-5, -5, -5, -17, -23, -29, -35]),
        sound("ɾɽ", Consonant, 47.0, 0.25, [-20, -4, -6, -21, -17, -19, -21]),
        sound("wɥɰ", Consonant, 91.0, 0.25, [-6, -6, -6, -24, -28, -28, -37]),
        sound("j", Consonant, 70.0, 0.25, [-8, -5, -9, -34, -13, -14, -33]),
        sound("aɑæɐʌɶ", Vowel, 68.0, 0.28, [-3, -10, -5, -7, -18, -20, -34]),
        sound("eɛε", Vowel, 64.0, 0.34, [-3, -8, -3, -25, -10, -18, -34]),
        sound("əɘɤɚɝɜøœɵɞ", Vowel, 66.0, 0.25, [-5, -9, -3, -11, -15, -18, -31]),
        sound("iyʉ", Vowel, 51.0, 0.31, [-5, -3, -12, -39, -14, -15, -33]),
        sound("ɪɨᵻʏᵿ", Vowel, 51.0, 0.36, [-4, -6, -4, -35, -14, -18, -33]),
        sound("oɔɒ", Vowel, 68.0, 0.35, [-3, -10, -3, -10, -26, -22, -34]),
        sound("uʊɯ", Vowel, 58.0, 0.27, [-5, -4, -6, -16, -23, -24, -33]),
    ]
};

/// Its index in `SOUNDS`.
pub(super) fn sound_of(letter: char) -> Option<usize> {
    SOUNDS.iter().position(|sound| sound.letters.contains(letter))
}

impl Sound {
    /// How unlike this sound a slice is, as a negative log-likelihood. No one band can count for too much.
    pub fn mismatch(&self, slice: &Bands) -> f32 {
        let (deviations, vagueness) = match (self.manner, self.milliseconds > 0.0) {
            (Manner::Silence, false) => ([2.0; 7], 4.85),
            (Manner::Silence, true) => ([7.0, 3.0, 3.0, 4.0, 3.0, 3.0, 4.0], 9.11),
            _ => ([6.0, 6.0, 5.0, 8.0, 7.0, 8.0, 7.0], 13.24),
        };
        let distance = |band: usize| (slice[band] - f32::from(self.bands[band])) / deviations[band];
        vagueness + (0..slice.len()).map(|band| (0.5 * distance(band) * distance(band)).min(6.0)).sum::<f32>()
    }
}

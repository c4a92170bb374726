//! The shapes of a speaking mouth, and which one each sound takes.

/// A viseme is a shape of the mouth. Each is named for a sound that shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Viseme {
    /// The mouth rests in silence.
    #[default]
    Rest,
    /// The lips are pressed together: p, b, m.
    Pp,
    /// The lower lip is under the teeth: f, v.
    Ff,
    /// The tongue is between the teeth.
    Th,
    /// The tongue is behind the teeth: t, d.
    Dd,
    /// The mouth is half open, with the tongue back: k, g, ng.
    Kk,
    /// The lips are pushed out, with the teeth together: ch, j, sh.
    Ch,
    /// The teeth are together: s, z.
    Ss,
    /// The mouth is a little open, with the tongue up: n, l.
    Nn,
    /// The lips are slightly rounded: r, and the vowel of "bird".
    Rr,
    /// The lips are tightly rounded: w.
    Ww,
    /// The mouth is wide open: "car", "cat".
    Aa,
    /// The mouth is half open and spread: "bed", "day".
    Ee,
    /// The mouth is nearly closed and spread: "tip", "see".
    Ih,
    /// The mouth is open and rounded: "toe", "hot".
    Oh,
    /// The mouth is nearly closed and rounded: "book", "too".
    Ou,
}

impl Viseme {
    /// All the visemes, in the order of their discriminants.
    pub const ALL: [Self; 16] = {
        use Viseme::*;
        [Rest, Pp, Ff, Th, Dd, Kk, Ch, Ss, Nn, Rr, Ww, Aa, Ee, Ih, Oh, Ou]
    };

    /// Returns the viseme of a letter of the IPA. Marks have none, nor have sounds of the throat, which take their
    /// neighbour's.
    pub fn of_ipa(letter: char) -> Option<Self> {
        const LETTERS: [(&str, Viseme); 15] = [
            ("pbmɓʙɸβʘ", Viseme::Pp),
            ("fvʋɱⱱ", Viseme::Ff),
            ("θð", Viseme::Th),
            ("tdʈɖɗɾɽǀǃǂǁ", Viseme::Dd),
            ("kgɡqɢɠʛcɟʄŋɴxɣχɰʁʀ", Viseme::Kk),
            ("ʃʒʂʐɕʑʧʤʨʥɧ", Viseme::Ch),
            ("szʦʣçʝ", Viseme::Ss),
            ("nɳɲlɫɭʎʟɬɮɺ", Viseme::Nn),
            ("rɹɻɚɝɜ", Viseme::Rr),
            ("wʍɥ", Viseme::Ww),
            ("aɑæɐʌɶ", Viseme::Aa),
            ("eɛεəɘɤ", Viseme::Ee),
            ("iɪɨᵻjɯ", Viseme::Ih),
            ("oɔɒøœɵɞ", Viseme::Oh),
            ("uʊʉyʏᵿ", Viseme::Ou),
        ];
        LETTERS.iter().find(|(letters, _)| letters.contains(letter)).map(|&(_, viseme)| viseme)
    }

    /// Works as `of_ipa` does, but the stop of "ch" or "j" is made with the lips already pushed out.
    pub(super) fn of_ipa_before(letter: char, next: Option<char>) -> Option<Self> {
        match (Self::of_ipa(letter), next.and_then(Self::of_ipa)) {
            (Some(Self::Dd), Some(Self::Ch)) => Some(Self::Ch),
            (own, _) => own,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Viseme::{self, *};

    #[test]
    fn words_of_several_languages_take_their_shapes() {
        let shapes = |ipa: &str| Vec::from_iter(ipa.chars().filter_map(Viseme::of_ipa));
        assert_eq!(shapes("θˈɜːfhəm"), [Th, Rr, Ff, Ee, Pp]);
        assert_eq!(shapes("bˈyːçɐ"), [Pp, Ou, Ss, Aa]);
        assert_eq!(shapes("ʒwˈɛ̃ɲ"), [Ch, Ww, Ee, Nn]);
        assert_eq!(shapes("xˈotʲɪ"), [Kk, Oh, Dd, Ih]);
        assert_eq!(Viseme::of_ipa_before('t', Some('ʃ')), Some(Ch));
        assert!(Viseme::ALL.iter().enumerate().all(|(index, &viseme)| viseme as usize == index));
    }
}

//! The shapes of a speaking mouth, and which one each sound takes.

/// Each is named for a sound that shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Viseme {
    /// Silence.
    #[default]
    Rest,
    /// Lips pressed together: p, b, m.
    Pp,
    /// Lower lip under the teeth: f, v.
    Ff,
    /// Tongue between the teeth.
    Th,
    /// Tongue behind the teeth: t, d.
    Dd,
    /// Half open, tongue back: k, g, ng.
    Kk,
    /// Lips pushed out, teeth together: ch, j, sh.
    Ch,
    /// Teeth together: s, z.
    Ss,
    /// Tongue up, a little open: n, l.
    Nn,
    /// Slightly rounded: r, and the vowel of "bird".
    Rr,
    /// Tightly rounded: w.
    Ww,
    /// Wide open: "car", "cat".
    Aa,
    /// Half open and spread: "bed", "day".
    Ee,
    /// Nearly closed and spread: "tip", "see".
    Ih,
    /// Open and rounded: "toe", "hot".
    Oh,
    /// Nearly closed and rounded: "book", "too".
    Ou,
}

impl Viseme {
    /// In the order of their discriminants.
    pub const ALL: [Self; 16] = {
        use Viseme::*;
        [Rest, Pp, Ff, Th, Dd, Kk, Ch, Ss, Nn, Rr, Ww, Aa, Ee, Ih, Oh, Ou]
    };

    /// The shape of a letter of the IPA. Marks have none, nor have sounds of the throat, which take their neighbour's.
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

    /// As `of_ipa`, but the stop of "ch" or "j" is made with the lips already pushed out.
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

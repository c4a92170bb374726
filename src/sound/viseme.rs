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
}

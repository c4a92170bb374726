//! Who speaks, and how that and their expression change the voice.

use crate::base::mood::Mood;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Role {
    Narrator,
    /// `nth` counts the characters of this register, from 0.
    Character {
        register: Register,
        nth: usize,
    },
}

/// Under espeak-ng, `Low` and `Middle` are men's voices, and `High` are women's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Register {
    Low,
    Middle,
    High,
    Child,
}

/// Changes to a voice.
#[derive(Clone, Copy, Debug)]
pub(super) struct Delivery {
    pub semitones: f32,
    /// The pace and the loudness are factors.
    pub pace: f32,
    pub loudness: f32,
}

impl Register {
    /// Lists the variants of espeak-ng for a register, with the most unlike first.
    pub(super) fn variants(self) -> &'static [&'static str] {
        match self {
            Self::Low => &["m8", "m4", "m1"],
            Self::Middle => &["m2", "m7", "m3", "m6"],
            Self::High => &["f2", "f5", "steph", "f4", "f3", "f1"],
            Self::Child => &["zac", "anika", "linda", "Andrea"],
        }
    }

    /// Returns the semitones from the narrator's pitch, which are more where one voice must play all roles.
    pub(super) fn semitones(self, shares_a_voice: bool) -> f32 {
        let (shared, own) = match self {
            Self::Low => (-5.5, -1.0),
            Self::Middle => (-3.0, 2.0),
            Self::High => (2.0, 0.0),
            Self::Child => (4.5, 1.0),
        };
        if shares_a_voice { shared } else { own }
    }
}

impl Delivery {
    pub fn of(expression: Mood) -> Self {
        let (semitones, pace, loudness) = match expression {
            Mood::Natural => (0.0, 1.0, 1.0),
            Mood::Frightened => (2.0, 1.1, 0.95),
            Mood::Angry => (-0.7, 1.06, 1.2),
            Mood::Happy => (1.3, 1.04, 1.05),
            Mood::Annoyed => (-1.0, 0.97, 1.05),
            Mood::Disappointed => (-1.7, 0.88, 0.85),
            Mood::Surprised => (2.5, 0.98, 1.1),
        };
        Self { semitones, pace, loudness }
    }

    /// Sets apart the `nth` of those who have the same voice. The lengths of the lists have no common factor.
    pub fn varied(self, nth: usize) -> Self {
        let semitones = self.semitones + [0.0, -1.0, 1.0, -0.5, 0.5][nth % 5];
        Self { semitones, pace: self.pace * [1.03, 0.94, 1.1][nth % 3], ..self }
    }
}

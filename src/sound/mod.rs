//! Speech with the shapes of its mouth, music, effects, and their mix as AAC or WAV. Knows nothing of levels or pictures.

mod score;
mod speaker;
mod speech;
mod viseme;

pub(crate) use score::{Effect, Score, Track};
pub(crate) use speaker::{Part, Register, Speaker, VoiceSettings};
pub(crate) use speech::Speech;
pub(crate) use viseme::Viseme;

/// How a line is spoken, and the mood of the music.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Expression {
    #[default]
    Natural,
    Frightened,
    Angry,
    Happy,
    Annoyed,
    Disappointed,
    Surprised,
}

impl Expression {
    pub const ALL: &[(&str, Self)] = &[
        ("natural", Self::Natural),
        ("frightened", Self::Frightened),
        ("angry", Self::Angry),
        ("happy", Self::Happy),
        ("annoyed", Self::Annoyed),
        ("disappointed", Self::Disappointed),
        ("surprised", Self::Surprised),
    ];
}

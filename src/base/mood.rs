//! Lists the moods that levels and templates name, and that speech and music take on.

/// A mood sets how a line is spoken, and what music plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Mood {
    #[default]
    Natural,
    Frightened,
    Angry,
    Happy,
    Annoyed,
    Disappointed,
    Surprised,
}

impl Mood {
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

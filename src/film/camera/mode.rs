//! The camera modes.

/// How a story is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CameraMode {
    /// Several cameras cover the story, and a master track cuts between them.
    #[default]
    Cinematic,
    /// Through a character's eyes.
    FirstPerson,
    /// From behind their shoulder.
    ThirdPerson,
    /// From high above, with ceilings and near walls cut away.
    Godlike,
    /// From cameras that hang in each room.
    Fixed,
}

impl CameraMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Cinematic, Self::FirstPerson, Self::ThirdPerson, Self::Godlike, Self::Fixed];

    /// As on the command line, and in the names of files: `first-person`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cinematic => "cinematic",
            Self::FirstPerson => "first-person",
            Self::ThirdPerson => "third-person",
            Self::Godlike => "godlike",
            Self::Fixed => "fixed",
        }
    }
}

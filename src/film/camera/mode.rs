//! The camera modes.

/// How a story is seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CameraMode {
    /// Several cameras cover the story, and a master track cuts between them.
    #[default]
    Cinematic,
    /// The camera looks through a character's eyes.
    FirstPerson,
    /// The camera follows a character from behind their shoulder.
    ThirdPerson,
    /// The camera looks down from high above, with ceilings and near walls cut away.
    Godlike,
    /// The film switches between cameras that hang in each room.
    Fixed,
}

impl CameraMode {
    /// Every mode.
    pub const ALL: &[Self] = &[Self::Cinematic, Self::FirstPerson, Self::ThirdPerson, Self::Godlike, Self::Fixed];

    /// Returns the mode's name as on the command line and in the names of files, such as `first-person`.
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

//! The public face: loads a level and joins the stages. Knows nothing of terminals.

mod board;
mod limits;
mod question;
mod selection;
mod solve;
mod studio;
mod video;

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error};
use crate::level::{self, Level};
use crate::yaml;

pub use board::{BoardOptions, Storyboard};
pub use limits::{Limits, Stop};
pub use question::Question;
pub use selection::Selection;
pub use solve::{Observer, Plan, Solution, Solutions, SolveOptions};
pub use studio::draw_kit;
pub use video::{VideoOptions, Videos};

/// A level that has been read and checked.
pub struct Project {
    level: Level,
    /// Where the level's file lies, and so the designer's own templates and kit.
    folder: Option<PathBuf>,
}

impl Project {
    /// Reads a level file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let level = level::read(&path.display().to_string(), &yaml::read_file(path)?)?;
        Ok(Self { level, folder: path.parent().map(Path::to_owned) })
    }

    /// Reads a level from memory. `name` stands for its file in messages.
    pub fn parse(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        Ok(Self { level: level::read(name, contents.as_ref())?, folder: None })
    }

    /// The level's title.
    pub fn title(&self) -> &str {
        &self.level.setting.title
    }

    /// What looked like a slip in the level, but does not stop it from being used.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.level.warnings
    }
}

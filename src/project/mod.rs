//! The public face: loads a level and joins the stages. Knows nothing of terminals.

mod discovery;
mod drawing;
mod filming;
pub(crate) mod interactive;
mod limits;
mod pddl;
mod progress;
mod question;
mod solving;
mod starters;
mod stories;
mod studies;
mod written_steps;

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::text_file;
use crate::level::reader::{self, Document, Level};
use crate::level::rules::Condition;

pub(crate) use filming::cameras::director_beside;

pub use crate::film::camera::CameraMode;
pub use crate::graphics::render::Backend;
pub use discovery::find_levels;
pub use drawing::board::{BoardOptions, Storyboard};
pub use drawing::given_plan::{GivenPlan, PlanEnd};
pub use drawing::kit_sheets::draw_kit;
pub use drawing::narrate::{NarrateOptions, Walkthrough};
pub use filming::options::{Narration, VideoFormat, VideoOptions};
pub use filming::video::Videos;
pub use limits::{Limits, Stop};
pub use pddl::PddlOptions;
pub use progress::{Observer, Phase};
pub use question::Question;
pub use solving::approaches::Approach;
pub use solving::check::CheckOptions;
pub use solving::diff::{Changes, CostChange, Difference, Version};
pub use solving::junit::write_junit;
pub use solving::selection::Selection;
pub use solving::solve::{Plan, Solution, Solutions, SolveOptions, Wanted};
pub use solving::validate::{Failure, Validation};
pub use solving::verdict::{Expectation, SoftLock, Verdict};
pub use starters::{Starter, level_schema, new_level};
pub use stories::plot::{Plot, PlotEvent, PlotStage};
pub use stories::runs::{EndingShare, Runs, TensionAt, WayPointShare};
pub use stories::simulate::{SimulateOptions, Simulation};
pub use studies::build::{BuiltStudy, LeftOut, PrintedQuestionnaire, print_questionnaire};
pub use studies::options::StudyOptions;

/// A level that has been read and checked.
pub struct Project {
    pub(crate) level: Level,
    name: String,
    origin: Origin,
    /// The level's file lies in this folder, and so do the designer's own templates and kit.
    folder: Option<PathBuf>,
}

/// The text that a level was read from, which is kept so as to read a question's conditions in its words.
#[derive(Clone)]
enum Origin {
    Yaml(Document),
    Pddl(reader::PddlFiles),
}

impl Project {
    /// Reads a level file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read_at(path.as_ref(), &text_file::read_file(path.as_ref())?)
    }

    /// Reads a level from the `contents` of the file at `path`.
    fn read_at(path: &Path, contents: &[u8]) -> Result<Self, Error> {
        Self::of(Document::read(&path.display().to_string(), contents, path.parent()), path.parent())
    }

    /// Reads a level from memory. `name` stands for its file in messages. It can use libraries, but include no file.
    pub fn parse(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::of(Document::read(name, contents.as_ref(), None), None)
    }

    fn of(document: Document, folder: Option<&Path>) -> Result<Self, Error> {
        let (level, _) = reader::read(&document, &[], false)?;
        Ok(Self {
            level,
            name: document.name.clone(),
            origin: Origin::Yaml(document),
            folder: folder.map(Path::to_owned),
        })
    }

    /// Returns the files that the level includes, also by way of others.
    pub fn included_files(&self) -> &[PathBuf] {
        match &self.origin {
            Origin::Yaml(document) => &document.included,
            Origin::Pddl(_) => &[],
        }
    }

    /// Reads the level again, with more conditions in its words. Each condition comes with the name that stands for its
    /// file in messages.
    pub(crate) fn read_again(
        &self,
        conditions: &[(&str, &str)],
        as_story: bool,
    ) -> Result<(Level, Vec<Condition>), Error> {
        let read = match &self.origin {
            Origin::Yaml(document) => reader::read(document, conditions, as_story),
            Origin::Pddl(_) if as_story => Err(Diagnostic::bad_option("PDDL has plans, but no stories").into()),
            Origin::Pddl(files) => reader::read_pddl(
                files,
                &Vec::from_iter(conditions.iter().map(|&(name, text)| (name.into(), text.into()))),
            ),
        };
        read.map_err(|error| if conditions.is_empty() { error } else { error.map(Diagnostic::in_option) })
    }

    /// Returns the level's title.
    pub fn title(&self) -> &str {
        &self.level.setting.title
    }

    /// Returns whether the level has a `goal`, and so can be solved and checked. One that has none only tells stories.
    pub fn has_goal(&self) -> bool {
        self.level.story_spec.has_goal
    }

    /// Returns what looked like a slip in the level, but does not stop it from being used.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.level.warnings
    }
}

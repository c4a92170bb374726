//! The public face: loads a level and joins the stages. Knows nothing of terminals.

mod approaches;
mod board;
mod check;
mod crew;
mod cures;
mod diff;
mod easel;
mod export;
mod finding;
mod given_plan;
mod junit;
mod kit_sheets;
mod limits;
mod narrate;
mod pddl;
mod plot;
mod production;
mod progress;
mod question;
mod report;
mod runs;
mod saved_story;
mod selection;
mod simulate;
mod solve;
mod soundtrack;
mod starters;
mod studio;
mod study;
mod study_options;
mod subject;
mod validate;
mod verdict;
mod video;
mod video_options;
pub(crate) mod written;

use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::text_file;
use crate::level::reader::{self, Document, Level};
use crate::level::rules::Condition;

pub(crate) use board::{soft_lock_storyline, solution_storyline};
pub(crate) use crew::{director_beside, film_name};
pub(crate) use plot::facts_of;
pub(crate) use saved_story::SavedStory;
pub(crate) use simulate::with_world;
pub(crate) use studio::{Studio, stage_of};

pub use approaches::Approach;
pub use board::{BoardOptions, Storyboard};
pub use check::CheckOptions;
pub use diff::{Changes, CostChange, Difference, Version};
pub use finding::find_levels;
pub use given_plan::{GivenPlan, PlanEnd};
pub use junit::write_junit;
pub use kit_sheets::draw_kit;
pub use limits::{Limits, Stop};
pub use narrate::{NarrateOptions, Walkthrough};
pub use pddl::PddlOptions;
pub use plot::{Plot, PlotEvent, PlotStage};
pub use progress::Phase;
pub use question::Question;
pub use runs::{EndingShare, Runs, TensionAt, WayPointShare};
pub use selection::Selection;
pub use simulate::{SimulateOptions, Simulation};
pub use solve::{Observer, Plan, Solution, Solutions, SolveOptions, Wanted};
pub use starters::{Starter, level_schema, new_level};
pub use study::{BuiltStudy, LeftOut, PrintedQuestionnaire, print_questionnaire};
pub use study_options::StudyOptions;
pub use validate::{Failure, Validation};
pub use verdict::{Expectation, SoftLock, Verdict};
pub use video::Videos;
pub use video_options::{Narration, VideoFormat, VideoOptions};

/// A level that has been read and checked.
pub struct Project {
    pub(crate) level: Level,
    pub(crate) name: String,
    origin: Origin,
    /// Where the level's file lies, and so the designer's own templates and kit.
    folder: Option<PathBuf>,
}

/// What a level was read from, kept to read a question's conditions in its words.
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

    /// From the `contents` of the file at `path`.
    pub(crate) fn read_at(path: &Path, contents: &[u8]) -> Result<Self, Error> {
        Self::of(Document::read(&path.display().to_string(), contents, path.parent()), path.parent())
    }

    /// Reads a level from memory. `name` stands for its file in messages. It can use libraries, but include no file.
    pub fn parse(name: &str, contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::of(Document::read(name, contents.as_ref(), None), None)
    }

    pub(crate) fn of(document: Document, folder: Option<&Path>) -> Result<Self, Error> {
        let (level, _) = reader::read(&document, &[], false)?;
        Ok(Self {
            level,
            name: document.name.clone(),
            origin: Origin::Yaml(document),
            folder: folder.map(Path::to_owned),
        })
    }

    /// The files that the level includes, also by way of others.
    pub fn included_files(&self) -> &[PathBuf] {
        match &self.origin {
            Origin::Yaml(document) => &document.included,
            Origin::Pddl(_) => &[],
        }
    }

    /// The level again, and more conditions in its words. Each comes with what stands for its file in messages.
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

    /// The level's title.
    pub fn title(&self) -> &str {
        &self.level.setting.title
    }

    /// Whether it has a `goal`, and so can be solved and checked. One that has none only tells stories.
    pub fn has_goal(&self) -> bool {
        self.level.story_spec.has_goal
    }

    /// What looked like a slip in the level, but does not stop it from being used.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.level.warnings
    }
}

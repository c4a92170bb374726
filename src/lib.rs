//! Finds the really different ways to beat a game level, and draws each as a storyboard or a video.
//!
//! Start from [`Project`], which is one level. Its methods are the program's commands: [`solve`](Project::solve),
//! [`check`](Project::check), [`board`](Project::board), [`video`](Project::video), [`simulate`](Project::simulate) and so on.
//! Each takes options, which start from `default()`, and an [`Observer`] of its progress, for which `&mut ()` will do.
//!
//! ```
//! let level = levelboard::Project::load("levels/seventh-floor.yaml")?;
//! let mut options = levelboard::SolveOptions::default();
//! options.question.style = Some("quiet".to_owned());
//! let answer = level.solve(&options, &mut ())?;
//! assert!(answer.complete && !answer.solutions.is_empty());
//! # Ok::<(), levelboard::Error>(())
//! ```

mod audio;
mod base;
mod film;
mod graphics;
mod import;
mod level;
mod planner;
mod project;
mod study;
mod workbench;

pub use base::catalog::{BuiltInFile, built_in_files};
pub use base::diagnostic::{Diagnostic, Error, ErrorKind, Severity};
pub use base::output::discard_unfinished_files;
pub use base::table::DecimalMark;
pub use film::board::{Medium, Paper};
pub use film::export::FilmExport;
pub use import::{ImportOptions, ImportQuestion, Imported, import_map};
pub use level::film_settings::FilmStyle;
pub use level::rules::OpenQuestion;
pub use level::story_spec::{Appraisal, Facilitator};
pub use planner::analysis::{Ending, Lint, LintKind, Method, Reason};
pub use planner::checker::{Cause, Edit, Repair};
pub use planner::simulation::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub use project::{
    Approach, Backend, BoardOptions, BuiltStudy, CameraMode, Changes, CheckOptions, CostChange, Difference,
    EndingShare, Expectation, Failure, GivenPlan, LeftOut, Limits, NarrateOptions, Narration, Observer, PddlOptions,
    Phase, Plan, PlanEnd, Plot, PlotEvent, PlotStage, PrintedQuestionnaire, Project, Question, Runs, Selection,
    SimulateOptions, Simulation, SoftLock, Solution, Solutions, SolveOptions, Starter, Stop, Storyboard, StudyOptions,
    TensionAt, Validation, Verdict, Version, VideoFormat, VideoOptions, Videos, Walkthrough, Wanted, WayPointShare,
    draw_kit, find_levels, level_schema, new_level, print_questionnaire, write_junit,
};
pub use study::analysis::{AnalyzeOptions, Findings, analyze_study};
pub use study::collect::{ExportOptions, ScoreOptions, Scores, ServeOptions, Server, Study};
pub use workbench::{Workbench, WorkbenchOptions};

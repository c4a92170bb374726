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

mod analysis;
mod board;
mod camera;
mod canvas;
mod catalog;
mod diagnostic;
mod drama;
mod export;
mod filming;
mod findings;
mod geometry;
mod gltf_file;
mod http;
mod import;
mod kit;
mod layout;
mod level;
mod markup;
mod model;
mod mood;
mod name;
mod narration;
mod narrator;
mod output;
mod pddl;
mod pddl_export;
mod pin;
mod premise;
mod project;
mod random;
mod render;
mod rewrite;
mod rules;
mod scene;
mod search;
mod setting;
mod sound;
mod stage;
mod statistics;
mod story;
mod study;
mod survey;
mod table;
mod task;
mod template;
mod text;
mod text_file;
mod video;
mod workbench;
mod yaml;

pub use analysis::{Edit, Ending, Lint, LintKind, Method, Reason, Repair};
pub use board::{Medium, Paper};
pub use camera::CameraMode;
pub use catalog::{BuiltInFile, built_in_files};
pub use diagnostic::{Diagnostic, Error};
pub use drama::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub use export::FilmExport;
pub use filming::FilmStyle;
pub use findings::{AnalyzeOptions, Findings, analyze_study};
pub use import::{ImportOptions, Imported, import_map};
pub use output::discard_unfinished_files;
pub use premise::{Appraisal, Facilitator};
pub use project::{
    Approach, BoardOptions, BuiltStudy, Cause, Changes, CheckOptions, CostChange, Difference, EndingShare, Expectation,
    Failure, LeftOut, Limits, NarrateOptions, Narration, Observer, PddlOptions, Plan, Plot, PlotEvent, PlotStage,
    PrintedQuestionnaire, Project, Question, Runs, Selection, SimulateOptions, Simulation, SoftLock, Solution,
    Solutions, SolveOptions, Starter, Stop, Storyboard, StudyOptions, TensionAt, Validation, Verdict, Version,
    VideoFormat, VideoOptions, Videos, Walkthrough, Wanted, WayPointShare, draw_kit, find_levels, level_schema,
    new_level, print_questionnaire, write_junit,
};
pub use project::{GivenPlan, Phase, PlanEnd};
pub use render::Backend;
pub use survey::{ExportOptions, ScoreOptions, Scores, ServeOptions, Server, Study};
pub use table::DecimalMark;
pub use workbench::{Workbench, WorkbenchOptions};

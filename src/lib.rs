//! Finds the really different ways to beat a game level, and draws each as a storyboard or a video.

mod analysis;
mod board;
mod camera;
mod canvas;
mod catalog;
mod diagnostic;
mod drama;
mod filming;
mod geometry;
mod kit;
mod layout;
mod level;
mod markup;
mod model;
mod name;
mod narration;
mod output;
mod pin;
mod premise;
mod project;
mod render;
mod rules;
mod scene;
mod search;
mod setting;
mod stage;
mod story;
mod task;
mod template;
mod text;
mod video;
mod yaml;

pub use analysis::{Ending, Lint, LintKind, Method, Reason, Repair};
pub use board::{Medium, Paper};
pub use camera::CameraMode;
pub use diagnostic::{Diagnostic, Error};
pub use drama::{Feeling, Motive, SpokenLine, StoryEnding, StoryEvent, StoryEventKind};
pub use filming::FilmStyle;
pub use premise::{Appraisal, Facilitator};
pub use project::{
    Approach, BoardOptions, Cause, Changes, CheckOptions, CostChange, Difference, EndingShare, Expectation, Limits,
    Observer, Plan, Plot, PlotEvent, PlotStage, Project, Question, Runs, Selection, SimulateOptions, Simulation,
    SoftLock, Solution, Solutions, SolveOptions, Stop, Storyboard, TensionAt, Verdict, Version, VideoFormat,
    VideoOptions, Videos, draw_kit, write_junit,
};
pub use render::Backend;

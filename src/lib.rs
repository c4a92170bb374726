//! Finds the really different ways to beat a game level, and draws each as a storyboard or a video.

mod analysis;
mod canvas;
mod catalog;
mod diagnostic;
mod geometry;
mod kit;
mod level;
mod name;
mod narration;
mod project;
mod render;
mod rules;
mod scene;
mod search;
mod setting;
mod story;
mod task;
mod text;
mod yaml;

pub use analysis::Method;
pub use diagnostic::{Diagnostic, Error};
pub use project::{Limits, Observer, Plan, Project, Question, Solution, Solutions, SolveOptions, Stop};

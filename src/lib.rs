//! Finds the really different ways to beat a game level, and draws each as a storyboard or a video.

mod diagnostic;
mod level;
mod name;
mod project;
mod rules;
mod setting;
mod story;
mod yaml;

pub use diagnostic::{Diagnostic, Error};
pub use project::Project;

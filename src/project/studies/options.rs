//! What can be asked of a camera study.

use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::film::camera::CameraMode;
use crate::graphics::render::Backend;
use crate::project::{Limits, Question, VideoOptions};

/// What to ask of [`Project::build_study`](crate::project::Project::build_study). Give at most one of `solution`, `seed`, `story` and `plan`.
/// With none, it takes the most telling of a level's first stories, or if it has no `story`, its cheapest solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyOptions {
    /// The number of a solution, from 1.
    pub solution: Option<usize>,
    /// That of a story.
    pub seed: Option<u64>,
    /// A saved story.
    pub story: Option<PathBuf>,
    /// A plan's file, as in [`BoardOptions`](crate::project::BoardOptions).
    pub plan: Option<PathBuf>,
    /// The point of view of a story that is made for the study.
    pub view: Option<String>,
    /// The protagonist. By default, the one whose point of view it is, or the first hero.
    pub follow: Option<String>,
    /// At least two. By default first person, third person and godlike.
    pub cameras: Vec<CameraMode>,
    /// This and all that follow are as in [`VideoOptions`].
    pub size: [u32; 2],
    /// Frames a second.
    pub fps: u32,
    /// The terms on which the level is played.
    pub question: Question,
    /// When to give up searching.
    pub limits: Limits,
    /// Folders with a designer's own kit, templates and cameras.
    pub libraries: Vec<PathBuf>,
    /// What draws the pictures.
    pub renderer: Backend,
}

impl Default for StudyOptions {
    fn default() -> Self {
        let VideoOptions { size, fps, question, limits, libraries, renderer, follow, story, .. } =
            VideoOptions::default();
        let cameras = vec![CameraMode::FirstPerson, CameraMode::ThirdPerson, CameraMode::Godlike];
        Self {
            solution: None,
            seed: None,
            view: None,
            plan: None,
            story,
            follow,
            cameras,
            size,
            fps,
            question,
            limits,
            libraries,
            renderer,
        }
    }
}

impl StudyOptions {
    /// Those of its videos, once all has been checked.
    pub(crate) fn video(&self) -> Result<VideoOptions, Diagnostic> {
        let Self {
            solution,
            seed,
            story,
            plan,
            view,
            follow,
            cameras,
            size,
            fps,
            question,
            limits,
            libraries,
            renderer,
        } = self.clone();
        let given = [solution.is_some(), seed.is_some(), story.is_some(), plan.is_some()];
        if given.into_iter().filter(|&is_given| is_given).count() > 1 {
            return Err(Diagnostic::bad_option("a study is of one solution, seed, saved story or plan"));
        }
        if view.is_some() && (solution.is_some() || story.is_some() || plan.is_some()) {
            return Err(Diagnostic::bad_option("only a story that is made for the study can be given a point of view"));
        }
        if cameras.iter().all(|camera| *camera == cameras[0]) {
            return Err(Diagnostic::bad_option("a study compares at least two cameras"));
        }
        let video = VideoOptions {
            solution,
            story,
            plan,
            follow,
            cameras,
            size,
            fps,
            question,
            limits,
            libraries,
            renderer,
            ..VideoOptions::default()
        };
        video.check().map(|()| video)
    }
}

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
        let VideoOptions { size, fps, question, limits, libraries, renderer, .. } = VideoOptions::default();
        let (solution, seed, story, plan, view, follow) = Default::default();
        let cameras = vec![CameraMode::FirstPerson, CameraMode::ThirdPerson, CameraMode::Godlike];
        Self { solution, seed, story, plan, view, follow, cameras, size, fps, question, limits, libraries, renderer }
    }
}

impl StudyOptions {
    /// Checks the options, and returns those of the study's videos.
    pub(super) fn video(&self) -> Result<VideoOptions, Diagnostic> {
        let ready_made = [self.solution.is_some(), self.story.is_some(), self.plan.is_some()];
        let ready_made = ready_made.into_iter().filter(|&is_given| is_given).count();
        if ready_made + usize::from(self.seed.is_some()) > 1 {
            return Err(Diagnostic::bad_option("a study is of one solution, seed, saved story or plan"));
        }
        if self.view.is_some() && ready_made > 0 {
            return Err(Diagnostic::bad_option("only a story that is made for the study can be given a point of view"));
        }
        if self.cameras.iter().all(|camera| *camera == self.cameras[0]) {
            return Err(Diagnostic::bad_option("a study compares at least two cameras"));
        }
        let video = VideoOptions {
            solution: self.solution,
            story: self.story.clone(),
            plan: self.plan.clone(),
            follow: self.follow.clone(),
            cameras: self.cameras.clone(),
            size: self.size,
            fps: self.fps,
            question: self.question.clone(),
            limits: self.limits.clone(),
            libraries: self.libraries.clone(),
            renderer: self.renderer,
            ..VideoOptions::default()
        };
        video.check().map(|()| video)
    }
}

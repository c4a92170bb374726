//! What can be asked of a camera study.

use std::path::PathBuf;

use crate::base::diagnostic::Diagnostic;
use crate::film::camera::CameraMode;
use crate::graphics::render::Backend;
use crate::project::{Limits, Question, VideoOptions};

/// The options of [`Project::build_study`](crate::project::Project::build_study). Give at most one of `solution`,
/// `seed`, `story` and `plan`. With none, it takes the most telling of a level's first stories, or if it has no
/// `story`, its cheapest solution.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyOptions {
    /// The study is of the solution with this number, from 1.
    pub solution: Option<usize>,
    /// The study is of the story with this seed.
    pub seed: Option<u64>,
    /// The study is of this saved story.
    pub story: Option<PathBuf>,
    /// The study is of the plan in this file, as in [`BoardOptions`](crate::project::BoardOptions).
    pub plan: Option<PathBuf>,
    /// A story that is made for the study has this point of view.
    pub view: Option<String>,
    /// This character is the protagonist. By default it is the one whose point of view the story has, or the first
    /// hero.
    pub follow: Option<String>,
    /// The study compares these modes, at least two. By default they are first person, third person and godlike.
    pub cameras: Vec<CameraMode>,
    /// The width and height are as in [`VideoOptions`].
    pub size: [u32; 2],
    /// The videos have this many frames a second.
    pub fps: u32,
    /// The level is played on these terms.
    pub question: Question,
    /// The searches give up at these limits.
    pub limits: Limits,
    /// These folders may hold a designer's own kit, templates and cameras.
    pub libraries: Vec<PathBuf>,
    /// This renderer draws the pictures.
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

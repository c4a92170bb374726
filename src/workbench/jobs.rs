//! PDFs and videos, made one at a time in the background. Only what a job has made can be downloaded.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::{Value, json};

use super::snapshot::Snapshot;
use super::status::problem;
use super::subject::Subject;
use super::{AppState, locked, refusal, spawn};
use crate::base::diagnostic::{Error, guarded};
use crate::project::{BoardOptions, CameraMode, Observer, VideoOptions};

#[derive(Deserialize)]
#[serde(tag = "make", rename_all = "kebab-case")]
pub(super) enum Request {
    /// With no subject, the PDF is the level's storyboard as `board` draws it.
    Pdf {
        subject: Option<Subject>,
    },
    Video {
        subject: Subject,
        mode: CameraMode,
    },
}

#[derive(Default)]
pub(super) struct Jobs {
    all: Mutex<Vec<Job>>,
    turn: Mutex<()>,
}

#[derive(Default)]
struct Job {
    /// The download gets this file name.
    name: String,
    /// This counts the panels or frames that are done, and all of them.
    progress: [usize; 2],
    result: Option<Result<PathBuf, Error>>,
}

struct Progress<'p>(&'p Jobs, usize);

impl Observer for Progress<'_> {
    fn drawing(&mut self, done: usize, total: usize) {
        locked(&self.0.all)[self.1].progress = [done, total];
    }
}

impl Jobs {
    pub fn report(&self) -> Value {
        let job = |(number, job): (usize, &Job)| {
            let result = job.result.as_ref();
            json!({
                "number": number,
                "name": job.name,
                "progress": job.progress,
                "file": result.and_then(|result| result.as_ref().ok()).map(|path| path.display().to_string()),
                "problem": result.and_then(|result| result.as_ref().err()?.diagnostics().first().map(problem)),
            })
        };
        locked(&self.all).iter().enumerate().map(job).collect()
    }

    pub fn file(&self, number: usize) -> Option<PathBuf> {
        locked(&self.all).get(number)?.result.clone()?.ok()
    }
}

pub(super) fn start(app: &Arc<AppState>, request: Request) -> Result<Value, Error> {
    let (snapshot, own) = (app.store.snapshot()?, app.clone());
    let mut all = locked(&app.jobs.all);
    let (number, stem) = (all.len(), app.level.file_stem().unwrap_or_default().to_string_lossy());
    let (folder, ending) = match &request {
        Request::Pdf { subject: None } => ("storyboard".to_owned(), ".pdf".to_owned()),
        Request::Pdf { subject: Some(subject) } => (folder_of(app, subject)?, ".pdf".to_owned()),
        Request::Video { subject, mode } => (folder_of(app, subject)?, format!("-{}.mp4", mode.name())),
    };
    let name = format!("{stem}-{folder}{ending}");
    spawn(move || {
        let _turn = locked(&own.jobs.turn);
        let result = guarded(|| {
            make(&own, &snapshot, request, own.out.join("workbench").join(folder), &mut Progress(&own.jobs, number))
        });
        locked(&own.jobs.all)[number].result = Some(result);
    })?;
    all.push(Job { name, ..Job::default() });
    Ok(json!({"number": number}))
}

fn folder_of(app: &AppState, subject: &Subject) -> Result<String, Error> {
    Ok(match subject {
        Subject::Solution { number } => format!("solution-{number}"),
        Subject::SoftLock { number } => format!("soft-lock-{number}"),
        Subject::Breach { number } => format!("breach-{number}"),
        Subject::Story { name } => app.story_path(name).map(|_| format!("story-{name}"))?,
        // Each walk has a folder of its own, so that one that is kept is not replaced by the next.
        Subject::Walk { moves } | Subject::Turn { moves } => {
            format!("walk-{:08x}", siphasher::sip::SipHasher13::new().hash(json!(moves).to_string().as_bytes()) as u32)
        }
    })
}

fn make(
    app: &AppState,
    snapshot: &Snapshot,
    request: Request,
    folder: PathBuf,
    progress: &mut Progress,
) -> Result<PathBuf, Error> {
    let (limits, libraries, renderer) =
        (app.options.limits.clone(), app.options.libraries.clone(), app.options.renderer);
    let files = match request {
        Request::Pdf { subject: None } => {
            snapshot
                .level
                .project
                .board(folder, &BoardOptions { limits, libraries, renderer, ..BoardOptions::default() }, progress)?
                .files
        }
        Request::Pdf { subject: Some(subject) } => {
            subject.open(app, snapshot)?.write_storyboard(&app.renderer, &folder, progress)?
        }
        Request::Video { subject, mode } => {
            let mut options =
                VideoOptions { limits, libraries, renderer, cameras: vec![mode], ..VideoOptions::default() };
            match subject {
                Subject::Solution { number } => {
                    (options.solution, options.listed) = (Some(number), Some(snapshot.listing()?.clone()));
                }
                Subject::Story { name } => options.story = Some(app.story_path(&name)?),
                _ => return Err(refusal("only solutions and stories are filmed")),
            }
            snapshot.level.project.video(folder, &options, progress)?.files
        }
    };
    files.into_iter().next().ok_or_else(|| refusal("there is no solution to draw"))
}

//! One saved version of the level that could be read, and the searches on it. A newer save calls them off.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use serde_json::Value;

use super::{AppState, refusal, spawn};
use crate::base::diagnostic::{Error, Report, guarded};
use crate::base::http::STACK_BYTES;
use crate::base::text_file;
use crate::project::interactive::{OpenLevel, OutlookCache};
use crate::project::{CheckOptions, Limits, Project, Question, Solutions, SolveOptions, Stop, Verdict};

/// The list stops here, and says that it is not complete.
const MAX_SOLUTIONS: usize = 50_000;
/// The first pass of each search has at most this part of the default effort, which takes about a second.
const EFFORT_OF_A_DRAFT: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Save {
    pub number: u64,
    /// An error says why the file cannot be read.
    bytes: Result<Vec<u8>, String>,
    is_outdated: Arc<AtomicBool>,
}

pub(super) struct Snapshot {
    pub save: Save,
    pub level: OpenLevel,
    pub answers: Arc<Answers>,
}

/// The results of the searches, which snapshots with the same text share.
#[derive(Default)]
pub(super) struct Answers {
    pub verdict: Answer<Verdict>,
    pub listing: Answer<Arc<Solutions>>,
    /// This is the difference from the snapshot before, as the page shows it.
    pub difference: OnceLock<Value>,
    pub filtered: Mutex<Option<Filtered>>,
    pub outlooks: OutlookCache,
}

/// The last filter of a list, and the indices of the solutions that pass it.
pub(super) struct Filtered {
    pub listing: Arc<Solutions>,
    pub question: Question,
    pub passing: Arc<[usize]>,
}

/// The result of a search. For a hard level, the draft of a short first pass stands in until the search has ended.
pub(super) struct Answer<T> {
    draft: OnceLock<T>,
    last: OnceLock<T>,
}

impl<T> Default for Answer<T> {
    fn default() -> Self {
        Self { draft: OnceLock::new(), last: OnceLock::new() }
    }
}

impl<T> Answer<T> {
    /// Returns the best answer so far, and whether that is only the draft.
    pub fn best(&self) -> Option<(&T, bool)> {
        self.last.get().map(|last| (last, false)).or_else(|| Some((self.draft.get()?, true)))
    }

    pub fn get(&self) -> Option<&T> {
        Some(self.best()?.0)
    }

    /// `search` gives an answer with the limit that stopped it. Nothing is kept of one that a newer save has called
    /// off.
    fn find(
        &self,
        (app, save): (&AppState, &Save),
        search: impl Fn(Limits) -> Result<(Option<Stop>, T), Error>,
    ) -> Result<(), Error> {
        let limits = Limits { interrupt: save.is_outdated.clone(), ..app.options.limits.clone() };
        let keep = |place: &OnceLock<T>, answer: T| {
            save.is_wanted().then(|| place.get_or_init(|| answer));
            app.store.announce();
        };
        let began = Instant::now();
        let (stopped, mut answer) = search(limits.with_effort_at_most(EFFORT_OF_A_DRAFT))?;
        if stopped.is_some() && save.is_wanted() {
            keep(&self.draft, answer);
            let time = limits.time.map(|time| time.saturating_sub(began.elapsed()).max(time / 2));
            answer = search(Limits { time, ..limits })?.1;
        }
        keep(&self.last, answer);
        Ok(())
    }
}

impl Save {
    pub fn new(app: &AppState, bytes: Result<Vec<u8>, String>) -> Self {
        let (text, is_outdated) = (bytes.as_ref().ok(), Arc::default());
        let text = text.map(|bytes| text_file::decode("", bytes, &mut Report::default()).text.clone());
        Self { number: app.store.begin(text, Arc::clone(&is_outdated)), bytes, is_outdated }
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_outdated.load(Ordering::Relaxed)
    }
}

impl Snapshot {
    pub fn listing(&self) -> Result<&Arc<Solutions>, Error> {
        self.answers.listing.get().ok_or_else(|| refusal("the solutions are not listed yet"))
    }

    pub fn verdict(&self) -> Result<&Verdict, Error> {
        self.answers.verdict.get().ok_or_else(|| refusal("there is no verdict yet"))
    }
}

/// Reads and searches a saved text on a thread of its own.
pub(super) fn start(app: &Arc<AppState>, save: Save) {
    let (own, number) = (app.clone(), save.number);
    let started = spawn(move || own.store.finish(number, guarded(|| build(&own, &save))));
    started.unwrap_or_else(|error| app.store.finish(number, Err(error)));
}

fn build(app: &AppState, save: &Save) -> Result<(), Error> {
    let (read, mut files) = Project::read_with_dependencies(&app.level, save.bytes.as_ref().map_err(refusal)?);
    if read.is_err() {
        // A level that cannot be read may still name the files that it named before.
        files = Vec::from_iter(BTreeSet::from_iter(files.into_iter().chain(app.store.named_files())));
    }
    app.store.watch_named_files(files);
    let project = Arc::new(read?);
    let is_same =
        |last: &Arc<Snapshot>| last.save.bytes == save.bytes && last.level.project.revision() == project.revision();
    let known = app.store.settled().filter(is_same).map(|last| last.answers.clone());
    let (is_searched, answers) = (known.is_none() && project.has_goal(), known.unwrap_or_default());
    let check = || {
        answers.verdict.find((app, save), |limits| {
            let verdict = project.check(&CheckOptions { limits, ..CheckOptions::default() }, &mut ())?;
            Ok((verdict.stopped, verdict))
        })
    };
    let solve = || {
        answers.listing.find((app, save), |limits| {
            let options = SolveOptions { limits, limit: Some(MAX_SOLUTIONS), ..SolveOptions::default() };
            let listing = project.solve(&options, &mut ())?;
            Ok((listing.stopped, Arc::new(listing)))
        })
    };
    let searches: [&(dyn Fn() -> Result<(), Error> + Sync); 2] = [&check, &solve];
    std::thread::scope(|scope| {
        let threads = Vec::from_iter(
            searches
                .into_iter()
                .filter(|_| is_searched)
                .map(|search| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, search)),
        );
        let level = OpenLevel::new(&app.level, project.clone(), &app.options.libraries);
        let snapshot = level.map(|level| Snapshot { save: save.clone(), level, answers: answers.clone() });
        app.store.show(snapshot.inspect_err(|_| save.is_outdated.store(true, Ordering::Relaxed))?);
        threads.into_iter().try_for_each(|thread| {
            let ended = thread.ok().and_then(|thread| thread.join().ok());
            ended.unwrap_or_else(|| Err(refusal("the search has stopped, by a fault in levelboard: please report it")))
        })
    })
}

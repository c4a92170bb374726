//! One saved version of the level that could be read, and the searches on it. A newer save calls them off.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Instant;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::stepping::Outlook;
use super::{Bench, outline, refusal, spawn};
use crate::base::diagnostic::{Diagnostic, Error, Report, guarded};
use crate::base::http::STACK_BYTES;
use crate::base::text_file;
use crate::level::reader::Document;
use crate::level::rules::State;
use crate::project::{Assets, CheckOptions, Limits, Project, Question, Solutions, SolveOptions, Stop, Verdict};

/// The list stops here, and says that it is not complete.
const MAX_SOLUTIONS: usize = 50_000;
/// The first pass of each search has at most this part of the default effort, which takes about a second.
const EFFORT_OF_A_DRAFT: f64 = 0.05;

#[derive(Clone)]
pub(super) struct Save {
    pub number: u64,
    /// Or why the file cannot be read.
    bytes: Result<Vec<u8>, String>,
    is_outdated: Arc<AtomicBool>,
}

pub(super) struct Edition {
    pub save: Save,
    pub project: Arc<Project>,
    pub assets: Assets,
    pub outline: Value,
    pub warnings: Vec<Diagnostic>,
    pub answers: Arc<Answers>,
}

/// Editions with the same text share these.
#[derive(Default)]
pub(super) struct Answers {
    pub verdict: Answer<Verdict>,
    pub listing: Answer<Arc<Solutions>>,
    /// From the edition before, as the page shows it.
    pub difference: OnceLock<Value>,
    pub filtered: Mutex<Option<Filtered>>,
    pub outlooks: Mutex<FxHashMap<State, Outlook>>,
}

/// The last filter of a list, and the places in that list of the solutions that pass it.
pub(super) struct Filtered {
    pub listing: Arc<Solutions>,
    pub question: Question,
    pub passing: Arc<[usize]>,
}

/// What a search has found. For a hard level, the draft of a short first pass stands in until the search has ended.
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
    /// The best so far, and whether that is only the draft.
    pub fn best(&self) -> Option<(&T, bool)> {
        self.last.get().map(|last| (last, false)).or_else(|| Some((self.draft.get()?, true)))
    }

    pub fn get(&self) -> Option<&T> {
        Some(self.best()?.0)
    }

    /// `search` gives an answer with the limit that stopped it. Nothing is kept of one that a newer save has called off.
    fn find(
        &self,
        (bench, save): (&Bench, &Save),
        search: impl Fn(Limits) -> Result<(Option<Stop>, T), Error>,
    ) -> Result<(), Error> {
        let limits = Limits { interrupt: save.is_outdated.clone(), ..bench.options.limits.clone() };
        let keep = |place: &OnceLock<T>, answer: T| {
            save.is_wanted().then(|| place.get_or_init(|| answer));
            bench.shelf.announce();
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
    pub fn new(bench: &Bench, bytes: Result<Vec<u8>, String>) -> Self {
        let (text, is_outdated) = (bytes.as_ref().ok(), Arc::default());
        let text = text.map(|bytes| text_file::decode("", bytes, &mut Report::default()).text.clone());
        Self { number: bench.shelf.begin(text, Arc::clone(&is_outdated)), bytes, is_outdated }
    }

    pub fn is_wanted(&self) -> bool {
        !self.is_outdated.load(Ordering::Relaxed)
    }
}

impl Edition {
    pub fn listing(&self) -> Result<&Arc<Solutions>, Error> {
        self.answers.listing.get().ok_or_else(|| refusal("the solutions are not listed yet"))
    }

    pub fn verdict(&self) -> Result<&Verdict, Error> {
        self.answers.verdict.get().ok_or_else(|| refusal("there is no verdict yet"))
    }
}

/// Reads and searches it on a thread of its own.
pub(super) fn start(bench: &Arc<Bench>, save: Save) {
    let (own, number) = (bench.clone(), save.number);
    let started = spawn(move || own.shelf.finish(number, guarded(|| build(&own, &save))));
    started.unwrap_or_else(|error| bench.shelf.finish(number, Err(error)));
}

fn build(bench: &Bench, save: &Save) -> Result<(), Error> {
    let document =
        Document::read(&bench.level.display().to_string(), save.bytes.as_ref().map_err(refusal)?, bench.level.parent());
    // The cure may be a change to one of these, or its coming to be.
    let named = BTreeSet::from_iter(document.included.iter().cloned().chain(bench.shelf.named_files()));
    let read = Project::of(document, bench.level.parent());
    let project = Arc::new(read.inspect_err(|_| bench.shelf.watch_named_files(Vec::from_iter(named)))?);
    let models = project.level.setting.entities.iter().filter_map(|entity| entity.model.as_ref());
    let folder = bench.level.parent().unwrap_or(Path::new(""));
    let models = models.map(|model| folder.join(&model.path.value));
    bench.shelf.watch_named_files(models.chain(project.included_files().iter().cloned()).collect());
    let is_same = |last: &Arc<Edition>| {
        last.save.bytes == save.bytes && last.project.level.setting.revision == project.level.setting.revision
    };
    let known = bench.shelf.settled().filter(is_same).map(|last| last.answers.clone());
    let (is_searched, answers) = (known.is_none() && project.has_goal(), known.unwrap_or_default());
    let check = || {
        answers.verdict.find((bench, save), |limits| {
            let verdict = project.check(&CheckOptions { limits, ..CheckOptions::default() }, &mut ())?;
            Ok((verdict.stopped, verdict))
        })
    };
    let solve = || {
        answers.listing.find((bench, save), |limits| {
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
        let edition = staged(bench, save, &project, &answers);
        bench.shelf.show(edition.inspect_err(|_| save.is_outdated.store(true, Ordering::Relaxed))?);
        threads.into_iter().try_for_each(|thread| {
            let ended = thread.ok().and_then(|thread| thread.join().ok());
            ended.unwrap_or_else(|| Err(refusal("the search has stopped, by a fault in levelboard: please report it")))
        })
    })
}

fn staged(bench: &Bench, save: &Save, project: &Arc<Project>, answers: &Arc<Answers>) -> Result<Edition, Error> {
    let (assets, mut warnings) = (project.assets(&bench.options.libraries)?, project.warnings().to_vec());
    let outline = outline::of(project, &project.stage(&project.level.rules, &assets, &mut warnings)?, &assets)?;
    Ok(Edition { save: save.clone(), project: project.clone(), assets, outline, warnings, answers: answers.clone() })
}

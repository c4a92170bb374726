//! How the level stands: its text, its errors, and the last edition that was good. Pages wait here for a change.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};
use tokio::sync::watch;

use super::edition::{Answers, Edition};
use super::{Bench, locked, refusal};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::project::{Changes, Difference, Solution, Stop, Verdict};

/// Of the gains and losses, only so many are named.
const MAX_NAMED: usize = 12;

#[derive(Default)]
pub(super) struct Shelf {
    contents: Mutex<Contents>,
    /// It counts the changes.
    serial: watch::Sender<u64>,
}

#[derive(Default)]
struct Contents {
    /// The number of the last save, and what calls its work off.
    save: (u64, Arc<AtomicBool>),
    is_working: bool,
    text: String,
    errors: Vec<Diagnostic>,
    named_files: Vec<PathBuf>,
    shown: Option<Arc<Edition>>,
    /// The last one whose searches came to an end.
    settled: Option<Arc<Edition>>,
}

impl Shelf {
    pub fn announce(&self) {
        self.serial.send_modify(|serial| *serial += 1);
    }

    pub fn changes(&self) -> watch::Receiver<u64> {
        self.serial.subscribe()
    }

    /// Calls off the work on the last save, and gives the number of the new one.
    pub fn begin(&self, text: Option<String>, is_outdated: Arc<AtomicBool>) -> u64 {
        let mut contents = locked(&self.contents);
        contents.save.1.store(true, Ordering::Relaxed);
        (contents.save, contents.is_working) = ((contents.save.0 + 1, is_outdated), true);
        text.into_iter().for_each(|text| contents.text = text);
        contents.save.0
    }

    /// Its searches may still be on.
    pub fn show(&self, edition: Edition) {
        let mut contents = locked(&self.contents);
        if contents.save.0 == edition.save.number {
            (contents.shown, contents.errors) = (Some(Arc::new(edition)), Vec::new());
            self.announce();
        }
    }

    pub fn finish(&self, save: u64, result: Result<(), Error>) {
        let mut contents = locked(&self.contents);
        match result {
            _ if contents.save.0 != save => return,
            Ok(()) => {
                if let Some((old, new)) = contents.settled.as_ref().zip(contents.shown.as_ref()) {
                    let is_new = old.level.project.revision() != new.level.project.revision();
                    let difference = is_new.then(|| difference([&old.answers, &new.answers])).flatten();
                    difference.into_iter().for_each(|difference| drop(new.answers.difference.set(difference)));
                }
                contents.settled = contents.shown.clone();
            }
            Err(error) => (contents.shown, contents.errors) = (contents.settled.clone(), error.diagnostics().to_vec()),
        }
        contents.is_working = false;
        self.announce();
    }

    pub fn edition(&self) -> Result<Arc<Edition>, Error> {
        locked(&self.contents).shown.clone().ok_or_else(|| refusal("the level has not been read yet"))
    }

    pub fn is_shown(&self, edition: &Edition) -> bool {
        locked(&self.contents).shown.as_ref().is_some_and(|shown| shown.save.number == edition.save.number)
    }

    pub fn settled(&self) -> Option<Arc<Edition>> {
        locked(&self.contents).settled.clone()
    }

    pub fn named_files(&self) -> Vec<PathBuf> {
        locked(&self.contents).named_files.clone()
    }

    pub fn watch_named_files(&self, named_files: Vec<PathBuf>) {
        locked(&self.contents).named_files = named_files;
    }
}

pub(super) fn news(bench: &Bench) -> Value {
    let (contents, file) = (locked(&bench.shelf.contents), bench.level.display().to_string());
    let warnings =
        contents.shown.iter().filter(|_| contents.errors.is_empty()).flat_map(|edition| &edition.level.warnings);
    let edition = contents.shown.as_ref().map(|edition| {
        let listing = edition.answers.listing.best().map(|(listing, is_draft)| {
            let (count, complete) = (listing.solutions.len(), listing.complete);
            json!({"count": count, "complete": complete, "stopped": listing.stopped, "is_draft": is_draft})
        });
        json!({
            "number": edition.save.number,
            "level": edition.level.outline,
            "verdict": edition.answers.verdict.best().map(verdict),
            "listing": listing,
            "difference": edition.answers.difference.get(),
        })
    });
    json!({
        "serial": *bench.shelf.serial.borrow(),
        "process": std::process::id(),
        "file": file,
        "path": std::path::absolute(&bench.level).unwrap_or_default().to_string_lossy(),
        "text": contents.text,
        "is_working": contents.is_working,
        "problems": Vec::from_iter(contents.errors.iter().chain(warnings).map(problem)),
        "edition": edition,
    })
}

pub(super) fn problem(diagnostic: &Diagnostic) -> Value {
    json!({
        "is_error": diagnostic.is_error(),
        "message": diagnostic.message(),
        "hint": diagnostic.advice(),
        "file": diagnostic.file(),
        "line": diagnostic.line(),
    })
}

/// As `check --json` has it, but for the plans, which can be long.
fn verdict((verdict, is_draft): (&Verdict, bool)) -> Value {
    let mut all = json!(verdict);
    (all["is_draft"], all["advice"]) = (json!(is_draft), json!(verdict.stopped.map(Stop::advice)));
    all["cheapest_found"] = json!(verdict.cheapest_found.as_ref().map(|plan| plan.cost));
    (all["headline"], all["passes"]) = (json!(verdict.headline()), json!(verdict.passes()));
    all["fastest"] = json!(verdict.fastest.as_ref().map(|plan| plan.cost));
    all["approaches"] = json!(null);
    for (index, lock) in verdict.soft_locks.iter().enumerate() {
        all["soft_locks"][index]["witness"] = json!(lock.witness.len());
    }
    forget_included_lines(&mut all);
    all
}

/// The page shows no file but the level's.
fn forget_included_lines(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(forget_included_lines),
        Value::Object(fields) => {
            if fields.contains_key("file") {
                fields["line"] = Value::Null;
            }
            fields.values_mut().for_each(forget_included_lines);
        }
        _ => {}
    }
}

/// The old one first.
fn difference([old, new]: [&Answers; 2]) -> Option<Value> {
    let lists = [&**old.listing.get()?, new.listing.get()?];
    let difference = Difference::between([old.verdict.get()?, new.verdict.get()?], lists);
    let number =
        |own: &Solution| lists[1].solutions.iter().position(|one| one.moves == own.moves).map(|index| index + 1);
    let solution = |one: &Solution| json!({"name": one.name, "cost": one.plan.cost, "number": number(one)});
    Some(json!({
        "complete": difference.complete,
        "versions": difference.versions,
        "solutions": named(&difference.solutions, solution),
        "soft_locks": named(&difference.soft_locks, |lock| json!({"name": lock.step})),
        "approaches": named(&difference.approaches, |name| json!({"name": name})),
        "costs": some_of(&difference.costs, |change| {
            json!({"name": change.solution.name, "cost": change.solution.plan.cost, "was": change.was, "number": number(&change.solution)})
        }),
    }))
}

fn named<T>(changes: &Changes<T>, tell: impl Fn(&T) -> Value) -> Value {
    json!({"gained": some_of(&changes.gained, &tell), "lost": some_of(&changes.lost, &tell)})
}

fn some_of<T>(all: &[T], tell: impl Fn(&T) -> Value) -> Value {
    json!({"count": all.len(), "first": Vec::from_iter(all.iter().take(MAX_NAMED).map(tell))})
}

//! Holds the level's last text, its errors, and its last snapshot that was good. Pages wait here for a change.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use tokio::sync::watch;

use super::snapshot::Snapshot;
use super::status::difference;
use super::{locked, refusal};
use crate::base::diagnostic::{Diagnostic, Error};

#[derive(Default)]
pub(super) struct SnapshotStore {
    contents: Mutex<Contents>,
    /// This counts the changes.
    serial: watch::Sender<u64>,
}

#[derive(Default)]
pub(super) struct Contents {
    /// This is the number of the last save, and the flag that calls its work off.
    save: (u64, Arc<AtomicBool>),
    pub is_working: bool,
    pub text: String,
    pub errors: Vec<Diagnostic>,
    named_files: Vec<PathBuf>,
    pub shown: Option<Arc<Snapshot>>,
    /// This is the last snapshot whose searches came to an end.
    settled: Option<Arc<Snapshot>>,
}

impl SnapshotStore {
    pub fn contents(&self) -> MutexGuard<'_, Contents> {
        locked(&self.contents)
    }

    pub fn announce(&self) {
        self.serial.send_modify(|serial| *serial += 1);
    }

    pub fn changes(&self) -> watch::Receiver<u64> {
        self.serial.subscribe()
    }

    /// Calls off the work on the last save, and returns the number of the new one.
    pub fn begin(&self, text: Option<String>, is_outdated: Arc<AtomicBool>) -> u64 {
        let mut contents = self.contents();
        contents.save.1.store(true, Ordering::Relaxed);
        (contents.save, contents.is_working) = ((contents.save.0 + 1, is_outdated), true);
        text.into_iter().for_each(|text| contents.text = text);
        contents.save.0
    }

    /// Shows a snapshot, whose searches may still be running.
    pub fn show(&self, snapshot: Snapshot) {
        let mut contents = self.contents();
        if contents.save.0 == snapshot.save.number {
            (contents.shown, contents.errors) = (Some(Arc::new(snapshot)), Vec::new());
            self.announce();
        }
    }

    pub fn finish(&self, save: u64, result: Result<(), Error>) {
        let mut contents = self.contents();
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

    pub fn snapshot(&self) -> Result<Arc<Snapshot>, Error> {
        self.contents().shown.clone().ok_or_else(|| refusal("the level has not been read yet"))
    }

    pub fn is_shown(&self, snapshot: &Snapshot) -> bool {
        self.contents().shown.as_ref().is_some_and(|shown| shown.save.number == snapshot.save.number)
    }

    pub fn settled(&self) -> Option<Arc<Snapshot>> {
        self.contents().settled.clone()
    }

    pub fn named_files(&self) -> Vec<PathBuf> {
        self.contents().named_files.clone()
    }

    pub fn watch_named_files(&self, named_files: Vec<PathBuf>) {
        self.contents().named_files = named_files;
    }
}

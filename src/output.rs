//! A folder of results. Files appear whole or not at all, and only those that levelboard made are replaced or removed.

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Error};

/// Lists what was made, a line for each file: the job, a space, and the path.
const LEDGER: &str = ".levelboard-files";

pub(crate) struct Folder {
    path: PathBuf,
    /// Such as "board". Each job clears away only its own old files.
    job: &'static str,
    made_before: BTreeSet<(String, String)>,
    names_before: BTreeSet<String>,
    made_now: Mutex<BTreeSet<String>>,
}

impl Folder {
    pub fn open(path: &Path, job: &'static str) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))?;
        let ledger = fs::read_to_string(path.join(LEDGER)).unwrap_or_default();
        let is_inside = |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        let entries = ledger.lines().filter_map(|line| line.split_once(' ')).filter(|(_, name)| is_inside(name));
        let made_before = BTreeSet::from_iter(entries.map(|(job, name)| (job.to_owned(), name.to_owned())));
        let names_before = made_before.iter().map(|(_, name)| name.clone()).collect();
        Ok(Self { path: path.to_owned(), job, made_before, names_before, made_now: Mutex::default() })
    }

    /// Fails if `name` is somebody else's. Call it early, so as not to fail after long work.
    pub fn claim(&self, name: &str) -> Result<(), Error> {
        let mut made_now = self.made_now.lock().unwrap_or_else(PoisonError::into_inner);
        let (path, ledger) = (self.path.join(name), self.path.join(LEDGER));
        if !made_now.contains(name) && !self.names_before.contains(name) {
            // Another machine of a render farm may have made it since.
            let is_listed = || {
                fs::read_to_string(&ledger).is_ok_and(|text| {
                    text.lines().any(|line| line.split_once(' ').is_some_and(|(_, other)| other == name))
                })
            };
            if path.symlink_metadata().is_ok() && !is_listed() {
                let error =
                    Diagnostic::error(format!("{} is in the way, and levelboard did not make it", path.display()));
                return Err(error.hint("move it, or choose another folder with -o").into());
            }
            // Noted first, so that a run that is cut short can still be written over.
            let noted = OpenOptions::new().create(true).append(true).open(&ledger);
            let noted = noted.and_then(|mut file| file.write_all(format!("{} {name}\n", self.job).as_bytes()));
            noted.map_err(|cause| Error::io("write in", &self.path, &cause))?;
        }
        made_now.insert(name.to_owned());
        Ok(())
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        self.write_with(name, |file| {
            file.write_all(bytes).map_err(|cause| Error::io("write", &self.path.join(name), &cause))
        })
    }

    pub fn write_with(&self, name: &str, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<PathBuf, Error> {
        self.claim(name)?;
        let path = self.path.join(name);
        replace(&path, fill).map(|()| path)
    }

    /// As `clear_old`, within one folder.
    pub fn clear_old_in(&self, folder: &str) {
        let made_now = self.made_now.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.made_before.iter().filter(|(job, name)| job == self.job && Path::new(name).starts_with(folder));
        // One that cannot be removed is no worse than before.
        old.filter(|(_, name)| !made_now.contains(name))
            .for_each(|(_, name)| drop(fs::remove_file(self.path.join(name))));
    }

    /// Removes what this job made on earlier runs and not on this one.
    pub fn clear_old(self) -> Result<(), Error> {
        let made_now = self.made_now.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (own, others): (Vec<_>, Vec<_>) = self.made_before.into_iter().partition(|(job, _)| job == self.job);
        let mut kept: BTreeSet<String> = others.iter().map(|(job, name)| format!("{job} {name}\n")).collect();
        for (_, name) in own.iter().filter(|(_, name)| !made_now.contains(name)) {
            let path = self.path.join(name);
            if fs::remove_file(&path).is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound) {
                kept.insert(format!("{} {name}\n", self.job));
            } else if let Some(folder) = path.parent().filter(|folder| *folder != self.path) {
                // This fails, as it should, while anything else is in there.
                let _ = fs::remove_dir(folder);
            }
        }
        kept.extend(made_now.iter().map(|name| format!("{} {name}\n", self.job)));
        let ledger = self.path.join(LEDGER);
        replace(&ledger, |file| {
            file.write_all(String::from_iter(kept).as_bytes()).map_err(|cause| Error::io("write", &ledger, &cause))
        })
    }
}

/// Fills a file under a temporary name, and then renames it.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
    let failed = |cause: io::Error| Error::io("write", path, &cause);
    let partial = path.with_file_name(format!(".{}.partial", path.file_name().unwrap_or_default().to_string_lossy()));
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(failed)?;
    let filled = File::create(&partial).map_err(failed).and_then(|mut file| fill(&mut file));
    filled.and_then(|()| fs::rename(&partial, path).map_err(failed)).inspect_err(|_| drop(fs::remove_file(&partial)))
}

//! Writes a folder of results. Only the files that levelboard made there are replaced or removed, and by one run at a
//! time.

mod change;
mod ledger;
mod signed;
#[cfg(test)]
mod tests;
mod whole;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::{Diagnostic, Error};
use change::{Change, Earlier, free_name};
use ledger::Ledger;
pub(crate) use signed::{replace_numbered_set, require_replaceable};
use whole::PartialFile;
pub use whole::discard_unfinished_files;
pub(crate) use whole::{replace, replace_with_bytes};

/// For each job, this folder holds a list of the files made, a lock, and the files that are not finished.
const RECORDS: &str = ".levelboard";

pub(crate) struct Folder {
    path: PathBuf,
    /// The job's records have this path, each with an extension of its own.
    records: PathBuf,
    lock: File,
    /// Other runs of the job may be writing in a shared folder too.
    is_shared: bool,
    made_before: Ledger,
    /// Each file that this run has claimed is here, with its digest once it has been written.
    made_now: Mutex<BTreeMap<String, Option<u64>>>,
    /// Within `together`, changes wait here for its end.
    pending: Mutex<Option<Vec<Change>>>,
}

impl Folder {
    /// `job` is a command's name, such as "board". Each job clears away only its own old files.
    pub fn open(path: &Path, job: &'static str) -> Result<Self, Error> {
        let folder = Self::locked(path, job, false)?;
        let is_left_over = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&format!("{job}.")) && name.ends_with(whole::PARTIAL)
        };
        folder.all_records().filter(is_left_over).for_each(|file| drop(fs::remove_file(file)));
        Ok(folder)
    }

    /// Opens the folder for a run that makes a part of something, while others make the rest.
    pub fn open_shared(path: &Path, job: &'static str) -> Result<Self, Error> {
        Self::locked(path, job, true)
    }

    fn locked(path: &Path, job: &str, is_shared: bool) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))?;
        let records = path.join(RECORDS).join(job);
        let open = |()| OpenOptions::new().read(true).append(true).create(true).open(records.with_extension("lock"));
        let lock = fs::create_dir_all(path.join(RECORDS))
            .and_then(open)
            .map_err(|cause| Error::io("write in", path, &cause))?;
        // Some network drives have no locks. Files are whole there too.
        let taken = if is_shared { lock.try_lock_shared() } else { lock.try_lock() };
        if matches!(taken, Err(TryLockError::WouldBlock)) {
            let error = Diagnostic::conflict(format!("another `levelboard {job}` is writing in {}", path.display()));
            return Err(error.hint("wait for it to end, or choose another folder with -o").into());
        }
        let made_before = ledger::read(&records.with_extension(ledger::ENDING));
        Ok(Self {
            path: path.to_owned(),
            records,
            lock,
            is_shared,
            made_before,
            made_now: Mutex::default(),
            pending: Mutex::default(),
        })
    }

    fn all_records(&self) -> impl Iterator<Item = PathBuf> {
        self.path.join(RECORDS).read_dir().into_iter().flatten().flatten().map(|file| file.path())
    }

    fn made_now(&self) -> MutexGuard<'_, BTreeMap<String, Option<u64>>> {
        self.made_now.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn pending(&self) -> MutexGuard<'_, Option<Vec<Change>>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns what each job, and each machine of a render farm, has noted of `name` by now.
    fn noted(&self, name: &str) -> impl Iterator<Item = BTreeSet<u64>> {
        let ledgers = self.all_records().filter(|file| file.extension().is_some_and(|ending| ending == ledger::ENDING));
        ledgers.filter_map(move |file| ledger::read(&file).remove(name))
    }

    fn note(&self, name: &str, digest: Option<u64>) -> Result<(), Error> {
        ledger::add(&self.records.with_extension(ledger::ENDING), name, digest)
            .map_err(|cause| Error::io("write in", &self.path, &cause))
    }

    /// Fails if `name` is somebody else's. Call it early, so as not to fail after long work.
    pub fn claim(&self, name: &str) -> Result<(), Error> {
        if !ledger::is_inside(name) {
            return Err(Diagnostic::error(format!("`{name}` is no name for a file in {}", self.path.display())).into());
        }
        let (mut made_now, path) = (self.made_now(), self.path.join(name));
        if !made_now.contains_key(name) && !self.made_before.contains_key(name) {
            if path.symlink_metadata().is_ok() && self.noted(name).next().is_none() {
                let error =
                    Diagnostic::conflict(format!("{} is in the way, and levelboard did not make it", path.display()));
                return Err(error.hint("move it, or choose another folder with -o").into());
            }
            // The name is noted first, so that a run that is cut short can still be written over.
            self.note(name, None)?;
        }
        made_now.entry(name.to_owned()).or_default();
        Ok(())
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        self.claim(name)?;
        self.replace_with_bytes(name, Earlier::Ours, bytes)
    }

    /// The errors of `fill` get the file's name.
    pub fn write_with(&self, name: &str, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<PathBuf, Error> {
        self.claim(name)?;
        self.replace(name, Earlier::Ours, |file| {
            fill(file).map_err(|error| error.in_part(&self.path.join(name).display().to_string()))
        })
    }

    /// Writes a file that is meant to be edited. An earlier one that differs is kept, whoever made it, and its new path
    /// is returned.
    pub fn write_keeping_earlier(&self, name: &'static str, bytes: &[u8]) -> Result<Option<PathBuf>, Error> {
        let path = self.path.join(name);
        let differs = path.symlink_metadata().is_ok() && !fs::read(&path).is_ok_and(|earlier| earlier == bytes);
        let kept = differs.then(|| free_name(&path, |nth| format!("old-{nth}")));
        self.replace_with_bytes(name, kept.clone().map_or(Earlier::Same, Earlier::MovedTo), bytes).map(|_| kept)
    }

    fn replace_with_bytes(&self, name: &str, earlier: Earlier, bytes: &[u8]) -> Result<PathBuf, Error> {
        self.replace(name, earlier, |file| {
            file.write_all(bytes).map_err(|cause| Error::io("write", &self.path.join(name), &cause))
        })
    }

    fn replace(
        &self,
        name: &str,
        earlier: Earlier,
        fill: impl FnOnce(&mut File) -> Result<(), Error>,
    ) -> Result<PathBuf, Error> {
        let path = self.path.join(name);
        let failed = |cause: io::Error| Error::io("write", &path, &cause);
        let (partial, mut file) = PartialFile::create(&self.records).map_err(failed)?;
        let filled = fill(&mut file);
        drop(file);
        filled?;
        let digest = ledger::digest(&partial.path).map_err(failed)?;
        self.note(name, Some(digest))?;
        self.made_now().insert(name.to_owned(), Some(digest));
        self.apply(Change { name: name.to_owned(), new: Some(partial), earlier })?;
        Ok(path)
    }

    /// Returns whether the file is gone.
    fn remove(&self, name: &str) -> bool {
        self.apply(Change { name: name.to_owned(), new: None, earlier: Earlier::Ours }).is_ok()
    }

    fn stale(&self) -> Vec<&String> {
        let made_now = self.made_now();
        self.made_before.keys().filter(|name| !made_now.contains_key(*name)).collect()
    }

    /// Does what `clear_old` does, within one folder.
    pub fn clear_old_in(&self, folder: &str) {
        for name in self.stale().into_iter().filter(|name| Path::new(name).starts_with(folder)) {
            // A file that cannot be removed is no worse than before.
            self.remove(name);
        }
    }

    /// Removes what this job made on earlier runs and not on this one.
    pub fn clear_old(self) -> Result<(), Error> {
        let mut kept = self.made_now().clone();
        for name in self.stale() {
            if !self.remove(name) {
                kept.insert(name.clone(), None);
            } else if let Some(folder) = self.path.join(name).parent().filter(|folder| *folder != self.path) {
                // This fails, as it should, while anything else is in there.
                let _ = fs::remove_dir(folder);
            }
        }
        let lines = kept.iter().flat_map(|(name, digest)| {
            let earlier = self.made_before.get(name).filter(|_| digest.is_none()).into_iter().flatten();
            earlier.copied().map(Some).chain([*digest]).map(|digest| ledger::line(name, digest))
        });
        replace_with_bytes(&self.records.with_extension(ledger::ENDING), String::from_iter(lines).as_bytes())
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        // Closing would not free the lock while a child process that is just starting holds a copy.
        let _ = self.lock.unlock();
    }
}

//! A folder of results. Only the files that levelboard made there are replaced or removed, and by one run at a time.

mod ledger;
mod signed;
mod whole;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::{Diagnostic, Error};
use ledger::Ledger;
pub(crate) use signed::{is_signed, require_replaceable};
pub use whole::discard_unfinished_files;
pub(crate) use whole::{replace, replace_with_bytes};

/// For each job, it holds a list of the files made, a lock, and what is not finished.
const RECORDS: &str = ".levelboard";

pub(crate) struct Folder {
    path: PathBuf,
    /// Where the records of its job are, but for their endings.
    records: PathBuf,
    lock: File,
    made_before: Ledger,
    /// Each with its digest, once it has been written.
    made_now: Mutex<BTreeMap<String, Option<u64>>>,
}

impl Folder {
    /// `job` is such as "board". Each job clears away only its own old files.
    pub fn open(path: &Path, job: &'static str) -> Result<Self, Error> {
        let folder = Self::locked(path, job, File::try_lock)?;
        let is_left_over = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.starts_with(&format!("{job}.")) && name.ends_with(whole::PARTIAL)
        };
        folder.all_records().filter(is_left_over).for_each(|file| drop(fs::remove_file(file)));
        Ok(folder)
    }

    /// For a run that makes a part of something, while others make the rest.
    pub fn open_shared(path: &Path, job: &'static str) -> Result<Self, Error> {
        Self::locked(path, job, File::try_lock_shared)
    }

    fn locked(path: &Path, job: &str, take: fn(&File) -> Result<(), TryLockError>) -> Result<Self, Error> {
        fs::create_dir_all(path).map_err(|cause| Error::io("create the folder", path, &cause))?;
        let records = path.join(RECORDS).join(job);
        let open = |()| OpenOptions::new().read(true).append(true).create(true).open(records.with_extension("lock"));
        let lock = fs::create_dir_all(path.join(RECORDS))
            .and_then(open)
            .map_err(|cause| Error::io("write in", path, &cause))?;
        // Some network drives have no locks. Files are whole there too.
        if matches!(take(&lock), Err(TryLockError::WouldBlock)) {
            let error = Diagnostic::error(format!("another `levelboard {job}` is writing in {}", path.display()));
            return Err(error.hint("wait for it to end, or choose another folder with -o").into());
        }
        let made_before = ledger::read(&records.with_extension(ledger::ENDING));
        Ok(Self { path: path.to_owned(), records, lock, made_before, made_now: Mutex::default() })
    }

    fn all_records(&self) -> impl Iterator<Item = PathBuf> {
        self.path.join(RECORDS).read_dir().into_iter().flatten().flatten().map(|file| file.path())
    }

    fn made_now(&self) -> MutexGuard<'_, BTreeMap<String, Option<u64>>> {
        self.made_now.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// What each job, and each machine of a render farm, has noted of `name` by now.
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
                    Diagnostic::error(format!("{} is in the way, and levelboard did not make it", path.display()));
                return Err(error.hint("move it, or choose another folder with -o").into());
            }
            // Noted first, so that a run that is cut short can still be written over.
            self.note(name, None)?;
        }
        made_now.entry(name.to_owned()).or_default();
        Ok(())
    }

    /// A file that is no longer as we wrote it gets another name, which makes it the user's own.
    fn keep_if_edited(&self, name: &str) -> io::Result<()> {
        let path = self.path.join(name);
        let Ok(digest) = ledger::digest(&path) else { return Ok(()) };
        let is_as_noted = |digests: &BTreeSet<u64>| digests.contains(&digest);
        if self.made_before.get(name).is_some_and(is_as_noted) || self.noted(name).any(|noted| is_as_noted(&noted)) {
            return Ok(());
        }
        let ending = path.extension().unwrap_or_default();
        let mark = |nth: usize| if nth == 1 { "edited".to_owned() } else { format!("edited-{nth}") };
        let mut names = (1..).map(|nth| path.with_extension(mark(nth)).with_added_extension(ending));
        names.find(|free| free.symlink_metadata().is_err()).map_or(Ok(()), |free| fs::rename(&path, free))
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<PathBuf, Error> {
        self.replace(name, |file| {
            file.write_all(bytes).map_err(|cause| Error::io("write", &self.path.join(name), &cause))
        })
    }

    /// The errors of `fill` get the file's name.
    pub fn write_with(&self, name: &str, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<PathBuf, Error> {
        self.replace(name, |file| {
            fill(file).map_err(|error| error.in_part(&self.path.join(name).display().to_string()))
        })
    }

    fn replace(&self, name: &str, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<PathBuf, Error> {
        self.claim(name)?;
        let path = self.path.join(name);
        let failed = |cause: io::Error| Error::io("write", &path, &cause);
        whole::replace_by_way_of(&self.records, &path, |file, partial| {
            fill(file)?;
            let digest = ledger::digest(partial).map_err(failed)?;
            self.note(name, Some(digest))?;
            self.made_now().insert(name.to_owned(), Some(digest));
            self.keep_if_edited(name).map_err(failed)
        })?;
        Ok(path)
    }

    /// Gives whether it is gone.
    fn remove(&self, name: &str) -> bool {
        let removed = self.keep_if_edited(name).and_then(|()| fs::remove_file(self.path.join(name)));
        !removed.is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound)
    }

    fn stale(&self) -> Vec<&String> {
        let made_now = self.made_now();
        self.made_before.keys().filter(|name| !made_now.contains_key(*name)).collect()
    }

    /// As `clear_old`, within one folder.
    pub fn clear_old_in(&self, folder: &str) {
        for name in self.stale().into_iter().filter(|name| Path::new(name).starts_with(folder)) {
            // One that cannot be removed is no worse than before.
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
        // Closing would not free it while a child process that is just starting holds a copy.
        let _ = self.lock.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::Folder;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        let home = tempfile::tempdir().unwrap();
        let folder = Folder::open(&home.path().join("out"), "board").unwrap();
        for name in ["../x", "a/../../x", "/x", "..\\x", "c:x", "a\nb"] {
            assert!(folder.write(name, b"").unwrap_err().to_string().contains("no name for a file"), "{name}");
        }
        assert_eq!(home.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn a_page_that_was_drawn_on_is_kept_whether_it_is_replaced_or_stale() {
        let home = tempfile::tempdir().unwrap();
        let run = |names: &[&str], text: &str| {
            let folder = Folder::open(home.path(), "board").unwrap();
            names.iter().for_each(|name| drop(folder.write(name, text.as_bytes()).unwrap()));
            folder.clear_old().unwrap();
        };
        run(&["a.png", "b.png", "c.png", "d.png"], "first");
        ["a.png", "b.png"].iter().for_each(|name| std::fs::write(home.path().join(name), "mine").unwrap());
        run(&["a.png", "c.png"], "second");
        std::fs::write(home.path().join("a.png"), "mine again").unwrap();
        run(&["a.png", "c.png"], "third");
        let files = home.path().read_dir().unwrap().flatten();
        let mut left = Vec::from_iter(files.filter_map(|file| {
            Some(format!("{}: {}", file.file_name().display(), std::fs::read_to_string(file.path()).ok()?))
        }));
        left.sort();
        assert_eq!(
            left,
            ["a.edited-2.png: mine again", "a.edited.png: mine", "a.png: third", "b.edited.png: mine", "c.png: third"]
        );
    }

    #[test]
    fn a_job_has_its_folder_to_itself_but_for_other_jobs_and_parts_of_a_film() {
        let home = tempfile::tempdir().unwrap();
        let (board, video) =
            (Folder::open(home.path(), "board").unwrap(), Folder::open_shared(home.path(), "video").unwrap());
        assert!(Folder::open(home.path(), "board").is_err() && Folder::open(home.path(), "video").is_err());
        Folder::open_shared(home.path(), "video").unwrap().write("film", b"1").unwrap();
        board.clear_old().unwrap();
        drop(video);
        Folder::open(home.path(), "video").unwrap().write("film", b"2").unwrap();
    }
}

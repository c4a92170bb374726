//! A folder of results. Only the files that levelboard made there are replaced or removed, and by one run at a time.

mod whole;

use std::collections::BTreeSet;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Error};
pub use whole::discard_unfinished_files;
pub(crate) use whole::{replace, replace_with_bytes};

/// For each job, it holds a list of the files made, a lock, and what is not finished.
const RECORDS: &str = ".levelboard";
const LEDGER: &str = "files";

pub(crate) struct Folder {
    path: PathBuf,
    /// Where the records of its job are, but for their endings.
    records: PathBuf,
    lock: File,
    made_before: BTreeSet<String>,
    made_now: Mutex<BTreeSet<String>>,
}

fn is_inside(name: &str) -> bool {
    !name.contains(['\\', ':', '\n']) && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

fn listed_in(ledger: &Path) -> BTreeSet<String> {
    let text = fs::read_to_string(ledger).unwrap_or_default();
    text.lines().filter(|name| !name.is_empty() && is_inside(name)).map(str::to_owned).collect()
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
        let made_before = listed_in(&records.with_extension(LEDGER));
        Ok(Self { path: path.to_owned(), records, lock, made_before, made_now: Mutex::default() })
    }

    fn all_records(&self) -> impl Iterator<Item = PathBuf> {
        self.path.join(RECORDS).read_dir().into_iter().flatten().flatten().map(|file| file.path())
    }

    /// Fails if `name` is somebody else's. Call it early, so as not to fail after long work.
    pub fn claim(&self, name: &str) -> Result<(), Error> {
        if !is_inside(name) {
            return Err(Diagnostic::error(format!("`{name}` is no name for a file in {}", self.path.display())).into());
        }
        let mut made_now = self.made_now.lock().unwrap_or_else(PoisonError::into_inner);
        if !made_now.contains(name) && !self.made_before.contains(name) {
            // Another job, or another machine of a render farm, may have made it.
            let mut ledgers = self.all_records().filter(|file| file.extension().is_some_and(|ending| ending == LEDGER));
            let path = self.path.join(name);
            if path.symlink_metadata().is_ok() && !ledgers.any(|ledger| listed_in(&ledger).contains(name)) {
                let error =
                    Diagnostic::error(format!("{} is in the way, and levelboard did not make it", path.display()));
                return Err(error.hint("move it, or choose another folder with -o").into());
            }
            // Noted first, so that a run that is cut short can still be written over.
            let noted = OpenOptions::new().create(true).append(true).open(self.records.with_extension(LEDGER));
            let noted = noted.and_then(|mut file| file.write_all(format!("{name}\n").as_bytes()));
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
        whole::replace_by_way_of(&self.records, &path, fill).map(|()| path)
    }

    /// As `clear_old`, within one folder.
    pub fn clear_old_in(&self, folder: &str) {
        let made_now = self.made_now.lock().unwrap_or_else(PoisonError::into_inner);
        let old = self.made_before.difference(&made_now).filter(|name| Path::new(name).starts_with(folder));
        // One that cannot be removed is no worse than before.
        old.for_each(|name| drop(fs::remove_file(self.path.join(name))));
    }

    /// Removes what this job made on earlier runs and not on this one.
    pub fn clear_old(self) -> Result<(), Error> {
        let made_now = self.made_now.lock().unwrap_or_else(PoisonError::into_inner);
        let mut kept = String::from_iter(made_now.iter().map(|name| format!("{name}\n")));
        for name in self.made_before.difference(&made_now) {
            let path = self.path.join(name);
            if fs::remove_file(&path).is_err_and(|cause| cause.kind() != io::ErrorKind::NotFound) {
                kept += &format!("{name}\n");
            } else if let Some(folder) = path.parent().filter(|folder| *folder != self.path) {
                // This fails, as it should, while anything else is in there.
                let _ = fs::remove_dir(folder);
            }
        }
        replace_with_bytes(&self.records.with_extension(LEDGER), kept.as_bytes())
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

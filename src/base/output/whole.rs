//! Writes files that appear whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::base::diagnostic::Error;

pub(super) const PARTIAL: &str = "partial";

/// This is `None` once the program is ending.
static UNFINISHED: Mutex<Option<BTreeSet<PathBuf>>> = Mutex::new(Some(BTreeSet::new()));

fn unfinished() -> MutexGuard<'static, Option<BTreeSet<PathBuf>>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes the temporary files of all that is being written, and lets no more be begun. It is for a program that is
/// about to end, as on Ctrl-C.
pub fn discard_unfinished_files() {
    unfinished().take().into_iter().flatten().for_each(|path| drop(fs::remove_file(path)));
}

/// Fills a file under a temporary name, and then renames it.
pub(crate) fn replace(path: &Path, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
    let failed = |cause: io::Error| Error::io("write", path, &cause);
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(failed)?;
    let (partial, mut file) = PartialFile::create(&path.with_file_name(".levelboard")).map_err(failed)?;
    let filled = fill(&mut file);
    drop(file);
    filled.and_then(|()| rename_all(&[[partial.path.clone(), path.to_owned()]]).map_err(|(_, cause)| failed(cause)))
}

pub(crate) fn replace_with_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |file| file.write_all(bytes).map_err(|cause| Error::io("write", path, &cause)))
}

/// A file under a temporary name. Unless it has been renamed, it is removed when this is dropped.
pub(super) struct PartialFile {
    pub path: PathBuf,
}

impl PartialFile {
    /// The name starts as `stem` does, and is that of no other run.
    pub fn create(stem: &Path) -> io::Result<(Self, File)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        loop {
            // The machines of a render farm may have the same process numbers.
            let number = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = stem.with_added_extension(format!("{}-{number}.{PARTIAL}", std::process::id()));
            let mut unfinished = unfinished();
            let unfinished = unfinished.as_mut().ok_or(io::ErrorKind::Interrupted)?;
            match File::create_new(&path) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                file => {
                    let file = file?;
                    unfinished.insert(path.clone());
                    return Ok((Self { path }, file));
                }
            }
        }
    }
}

impl Drop for PartialFile {
    fn drop(&mut self) {
        if unfinished().as_mut().is_some_and(|unfinished| unfinished.remove(&self.path)) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// Renames the first path of each pair to the second. If one fails, those before it are undone, and the error has its
/// index. Ctrl-C waits until this is over.
pub(super) fn rename_all(renames: &[[PathBuf; 2]]) -> Result<(), (usize, io::Error)> {
    let mut unfinished = unfinished();
    let unfinished = unfinished.as_mut().ok_or_else(|| (0, io::ErrorKind::Interrupted.into()))?;
    for (index, [from, to]) in renames.iter().enumerate() {
        if let Err(cause) = fs::rename(from, to) {
            for [from, to] in renames[..index].iter().rev() {
                // The first failure is the one to report.
                let _ = fs::rename(to, from);
            }
            return Err((index, cause));
        }
    }
    for [from, _] in renames {
        unfinished.remove(from);
    }
    Ok(())
}

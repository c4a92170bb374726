//! Files that appear whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::diagnostic::Error;

pub(super) const PARTIAL: &str = "partial";

/// `None` once the program is ending.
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
    replace_by_way_of(&path.with_file_name(".levelboard"), path, |file, _| fill(file))
}

pub(crate) fn replace_with_bytes(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    replace(path, |file| file.write_all(bytes).map_err(|cause| Error::io("write", path, &cause)))
}

/// The temporary name starts as `stem` does, and is that of no other run. `fill` gets it too.
pub(super) fn replace_by_way_of(
    stem: &Path,
    path: &Path,
    fill: impl FnOnce(&mut File, &Path) -> Result<(), Error>,
) -> Result<(), Error> {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let failed = |cause: io::Error| Error::io("write", path, &cause);
    fs::create_dir_all(path.parent().unwrap_or(Path::new(""))).map_err(failed)?;
    let (partial, mut file) = loop {
        // The machines of a render farm may have the same process numbers.
        let partial = stem.with_added_extension(format!(
            "{}-{}.{PARTIAL}",
            std::process::id(),
            COUNT.fetch_add(1, Ordering::Relaxed)
        ));
        let mut unfinished = unfinished();
        let unfinished = unfinished.as_mut().ok_or_else(|| failed(io::ErrorKind::Interrupted.into()))?;
        match File::create_new(&partial) {
            Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
            file => {
                let file = file.map_err(failed)?;
                unfinished.insert(partial.clone());
                break (partial, file);
            }
        }
    };
    let filled = fill(&mut file, &partial);
    drop(file);
    let done = filled
        .and_then(|()| fs::rename(&partial, path).map_err(failed))
        .inspect_err(|_| drop(fs::remove_file(&partial)));
    unfinished().as_mut().map(|unfinished| unfinished.remove(&partial));
    done
}

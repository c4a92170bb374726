//! Writes files at a path that the user names. No ledger lies beside them, so their text says whether we wrote them.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::whole::{PartialFile, rename_all};
use crate::base::diagnostic::{Diagnostic, Error};

/// Returns whether there is a plain file at `path` whose text `is_ours` accepts.
fn is_signed(path: &Path, is_ours: fn(&str) -> bool) -> bool {
    path.symlink_metadata().is_ok_and(|own| own.is_file()) && fs::read_to_string(path).is_ok_and(|text| is_ours(&text))
}

/// Fails unless there is nothing to lose at `path`: no file, an empty one as `mktemp` makes, or one of ours.
pub(crate) fn require_replaceable(path: &Path, is_ours: fn(&str) -> bool) -> Result<(), Diagnostic> {
    if path.symlink_metadata().is_err() || is_signed(path, is_ours) || is_signed(path, str::is_empty) {
        return Ok(());
    }
    let error = Diagnostic::conflict(format!("{} is in the way, and is not as levelboard wrote it", path.display()));
    Err(error.hint("move it, or choose another name"))
}

/// Writes one text at `path`, or several at `path.1`, `path.2` and so on, and returns the paths. They take the place of
/// all our earlier files with such names at once, so a failure or Ctrl-C leaves the earlier set whole.
pub(crate) fn replace_numbered_set(
    path: &Path,
    texts: &mut dyn ExactSizeIterator<Item = String>,
    is_ours: fn(&str) -> bool,
) -> Result<Vec<PathBuf>, Error> {
    let paths = match texts.len() {
        1 => vec![path.to_owned()],
        count => Vec::from_iter((1..=count).map(|number| numbered(path, number))),
    };
    paths.iter().try_for_each(|path| require_replaceable(path, is_ours))?;
    let (mut partials, mut renames, mut blamed) = (Vec::new(), Vec::new(), Vec::new());
    let mut stage = |text: &str| -> io::Result<PathBuf> {
        fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
        let (partial, mut file) = PartialFile::create(&path.with_file_name(".levelboard"))?;
        let temporary = partial.path.clone();
        partials.push(partial);
        file.write_all(text.as_bytes()).map(|()| temporary)
    };
    // The earlier files all leave before any new one comes, so that not even a crash can mix the two sets. A single
    // file that only replaces itself does so in one step.
    let earlier = Vec::from_iter(members(path).into_iter().filter(|old| is_signed(old, is_ours)));
    for old in earlier.iter().filter(|_| paths.len() > 1 || earlier != paths) {
        renames.push([old.clone(), stage("").map_err(|cause| Error::io("replace", old, &cause))?]);
        blamed.push(old);
    }
    for (new, text) in paths.iter().zip(texts) {
        renames.push([stage(&text).map_err(|cause| Error::io("write", new, &cause))?, new.clone()]);
        blamed.push(new);
    }
    if !renames.is_empty() {
        rename_all(&renames).map_err(|(index, cause)| Error::io("write", blamed[index], &cause))?;
    }
    Ok(paths)
}

fn numbered(path: &Path, number: usize) -> PathBuf {
    path.with_added_extension(number.to_string())
}

/// Lists `path` and its numbered files. It reads the folder, as the user may have left gaps among the numbers.
fn members(path: &Path) -> Vec<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let member = |entry: fs::DirEntry| {
        let own = numbered(path, entry.path().extension()?.to_str()?.parse().ok().filter(|&number| number > 0)?);
        (own.file_name()? == entry.file_name()).then_some(own)
    };
    [path.to_owned()].into_iter().chain(folder.read_dir().into_iter().flatten().flatten().filter_map(member)).collect()
}

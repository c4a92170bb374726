//! Single files at a path that the user names. No ledger lies beside them, so their text says whether we wrote them.

use std::fs;
use std::path::Path;

use crate::base::diagnostic::Diagnostic;

/// Whether there is a plain file at `path` whose text `is_ours` accepts.
pub(crate) fn is_signed(path: &Path, is_ours: fn(&str) -> bool) -> bool {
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

//! Puts finished files in the place of earlier ones, all of them or none.

use std::fs;
use std::path::{Path, PathBuf};

use super::whole::{PartialFile, rename_all};
use super::{Folder, ledger};
use crate::base::diagnostic::Error;

/// A change replaces or removes the file of one name in a folder.
pub(super) struct Change {
    pub name: String,
    /// `None` removes the file.
    pub new: Option<PartialFile>,
    pub earlier: Earlier,
}

/// Says what becomes of the file that has the name now.
pub(super) enum Earlier {
    /// The earlier file is deleted, unless it has been edited.
    Ours,
    /// The earlier file is deleted, as the new one has the same bytes.
    Same,
    MovedTo(PathBuf),
}

impl Folder {
    /// The files that `work` writes are a set. They replace those of an earlier run only once it has succeeded, so a
    /// failure or Ctrl-C leaves the earlier set whole. With no earlier set, each file appears as soon as it is finished.
    pub fn together<T>(&self, work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
        if self.made_before.is_empty() || self.is_shared {
            return work();
        }
        *self.pending() = Some(Vec::new());
        let result = work();
        let changes = self.pending().take().unwrap_or_default();
        result.and_then(|value| self.commit(&changes).map(|()| value))
    }

    pub(super) fn apply(&self, change: Change) -> Result<(), Error> {
        if let Some(changes) = self.pending().as_mut() {
            changes.push(change);
            return Ok(());
        }
        self.commit(&[change])
    }

    /// The earlier files all leave before any new one comes, so that not even a crash can mix the two sets. The file
    /// that was written last is the first to leave and the last to come.
    fn commit(&self, changes: &[Change]) -> Result<(), Error> {
        let (mut renames, mut names, mut discarded) = (Vec::new(), Vec::new(), Vec::new());
        let failed = |name: &str, cause| Error::io("write", &self.path.join(name), &cause);
        for Change { name, new, earlier } in changes.iter().rev() {
            let path = self.path.join(name);
            if !path.symlink_metadata().is_ok_and(|entry| !entry.is_dir()) {
                continue;
            }
            let away = match earlier {
                Earlier::MovedTo(kept) => kept.clone(),
                Earlier::Ours if self.is_edited(name) => {
                    free_name(&path, |nth| if nth == 1 { "edited".to_owned() } else { format!("edited-{nth}") })
                }
                // A single file is replaced in one step.
                _ if changes.len() == 1 && new.is_some() => continue,
                _ => {
                    let (partial, _) = PartialFile::create(&self.records).map_err(|cause| failed(name, cause))?;
                    let away = partial.path.clone();
                    discarded.push(partial);
                    away
                }
            };
            renames.push([path, away]);
            names.push(name);
        }
        for (name, new) in changes.iter().filter_map(|change| Some((&change.name, change.new.as_ref()?))) {
            let path = self.path.join(name);
            fs::create_dir_all(path.parent().unwrap_or(&self.path)).map_err(|cause| failed(name, cause))?;
            renames.push([new.path.clone(), path]);
            names.push(name);
        }
        if renames.is_empty() {
            return Ok(());
        }
        rename_all(&renames).map_err(|(index, cause)| failed(names[index], cause))
    }

    /// A file that is no longer as we wrote it gets another name, which makes it the user's own.
    fn is_edited(&self, name: &str) -> bool {
        ledger::digest(&self.path.join(name)).is_ok_and(|digest| {
            let is_as_noted = self.made_before.get(name).is_some_and(|digests| digests.contains(&digest))
                || self.noted(name).any(|digests| digests.contains(&digest));
            !is_as_noted
        })
    }
}

/// Returns `path` with the first `mark` before its ending that no file has.
pub(super) fn free_name(path: &Path, mark: impl Fn(usize) -> String) -> PathBuf {
    let ending = path.extension().unwrap_or_default();
    let mut names = (1..).map(|nth| path.with_extension(mark(nth)).with_added_extension(ending));
    names.find(|free| free.symlink_metadata().is_err()).unwrap_or_default()
}

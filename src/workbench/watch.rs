//! Notices when the level, or a file that it uses, is saved. It looks ten times a second, which works with every editor
//! and every file system.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Weak;
use std::time::{Duration, SystemTime};

use super::AppState;
use super::snapshot::{self, Save};
use crate::base::catalog::LIBRARY_FOLDERS;
use crate::base::text_file;

const POLL_INTERVAL: Duration = Duration::from_millis(100);
/// Some editors empty or remove a file before they fill it.
const SETTLING: Duration = Duration::from_millis(30);

type Stamp = Option<(u64, SystemTime)>;

#[derive(PartialEq)]
struct FileStamps {
    /// The level is compared by its bytes, as two saves can have one length and one time.
    level: Result<Vec<u8>, String>,
    /// These are the director's file and the files of the libraries.
    others: BTreeMap<PathBuf, Stamp>,
    /// The level names these files, so they come and go with its text.
    named_files: BTreeMap<PathBuf, Stamp>,
}

fn stamped(path: PathBuf) -> (PathBuf, Stamp) {
    let stamp = path.metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    (path, stamp)
}

fn files_of_library(library: &Path) -> Vec<PathBuf> {
    let folders = LIBRARY_FOLDERS.into_iter().flat_map(|name| library.join(name).read_dir());
    folders.flatten().flatten().map(|file| file.path()).collect()
}

impl FileStamps {
    fn at(app: &AppState) -> Self {
        let named = app.store.named_files();
        let libraries = app.options.libraries.iter().map(PathBuf::as_path).chain(app.level.parent());
        let files = libraries.flat_map(files_of_library);
        let beside_named =
            BTreeSet::from_iter(named.iter().filter_map(|file| file.parent())).into_iter().flat_map(files_of_library);
        Self {
            level: text_file::read_file(&app.level).map_err(|error| error.diagnostics()[0].message().to_owned()),
            others: files.chain([app.director()]).map(stamped).collect(),
            named_files: named.iter().cloned().chain(beside_named).map(stamped).collect(),
        }
    }

    /// A file that has just been named may have been saved between its reading and our first look at it.
    fn differs_from(&self, last: &Self, last_read: SystemTime) -> bool {
        let is_changed = |(path, stamp): (&PathBuf, &Stamp)| match last.named_files.get(path) {
            Some(old) => old != stamp,
            None => stamp.is_some_and(|(_, saved)| saved > last_read),
        };
        (&self.level, &self.others) != (&last.level, &last.others) || self.named_files.iter().any(is_changed)
    }
}

/// Starts a snapshot for each save, until the workbench is gone.
pub(super) fn follow(app: &Weak<AppState>) {
    let (mut last, mut last_read) = (None::<FileStamps>, SystemTime::now());
    while let Some(app) = app.upgrade() {
        let stamps = FileStamps::at(&app);
        if last.as_ref().is_none_or(|last| stamps.differs_from(last, last_read)) {
            let seen = SystemTime::now();
            std::thread::sleep(SETTLING);
            if FileStamps::at(&app) != stamps {
                continue;
            }
            last_read = seen;
            snapshot::start(&app, Save::new(&app, stamps.level.clone()));
        }
        last = Some(stamps);
        std::thread::sleep(POLL_INTERVAL);
    }
}

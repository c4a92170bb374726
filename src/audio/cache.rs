//! Keeps speech and voices on the disk. A cache that is missing, damaged or unwritable only costs time.

use std::hash::Hasher;
use std::io::Write;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{env, fs, process};

use siphasher::sip128::{Hasher128, SipHasher13};

pub(super) struct Cache {
    pub folder: Option<PathBuf>,
}

/// Returns a hash that is the same in every release and on every machine, which the standard library's hashes need not
/// be.
pub(super) fn digest(parts: &[&[u8]]) -> u128 {
    let mut hasher = SipHasher13::new();
    for part in parts {
        hasher.write(&(part.len() as u64).to_le_bytes());
        hasher.write(part);
    }
    hasher.finish128().as_u128()
}

impl Cache {
    pub fn of_user() -> Self {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = match env::consts::OS {
            "windows" => variable("LOCALAPPDATA"),
            "macos" => env::home_dir().map(|home| home.join("Library/Caches")),
            _ => variable("XDG_CACHE_HOME").or_else(|| Some(env::home_dir()?.join(".cache"))),
        };
        Self { folder: variable("LEVELBOARD_CACHE").or_else(|| Some(usual?.join("levelboard"))) }
    }

    pub fn get(&self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.folder.as_ref()?.join(name)).ok()?;
        let check = bytes.split_off(bytes.len().checked_sub(size_of::<u128>())?);
        (check == digest(&[name.as_bytes(), &bytes]).to_le_bytes()).then_some(bytes)
    }

    /// Several threads and machines may put the same name at once, so each fills a file of its own and renames it.
    pub fn put(&self, name: &str, bytes: &[u8]) {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let Some(path) = self.folder.as_ref().map(|folder| folder.join(name)) else { return };
        let partial =
            path.with_added_extension(format!("{}-{}.partial", process::id(), COUNT.fetch_add(1, Ordering::Relaxed)));
        let write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = fs::File::create(&partial)?;
            file.write_all(bytes)?;
            file.write_all(&digest(&[name.as_bytes(), bytes]).to_le_bytes())
        };
        if write().and_then(|()| fs::rename(&partial, &path)).is_err() {
            let _ = fs::remove_file(&partial);
        }
    }
}

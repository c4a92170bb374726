//! Keeps a list of what each job has made in a folder. A line has a name, a tab, and the digest of what was written
//! there.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, OpenOptions};
use std::hash::Hasher;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Component, Path};

pub(super) const ENDING: &str = "files";

/// Maps each name to the digests of all that was written under it. A file that was only begun has no digest.
pub(super) type Ledger = BTreeMap<String, BTreeSet<u64>>;

pub(super) fn is_inside(name: &str) -> bool {
    !name.contains(['\\', ':', '\n', '\t'])
        && Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
}

pub(super) fn read(path: &Path) -> Ledger {
    let mut ledger = Ledger::new();
    for line in fs::read_to_string(path).unwrap_or_default().lines() {
        let (name, digest) = line.split_once('\t').unwrap_or((line, ""));
        if !name.is_empty() && is_inside(name) {
            ledger.entry(name.to_owned()).or_default().extend(u64::from_str_radix(digest, 16));
        }
    }
    ledger
}

pub(super) fn line(name: &str, digest: Option<u64>) -> String {
    digest.map_or_else(|| format!("{name}\n"), |digest| format!("{name}\t{digest:x}\n"))
}

/// Appends the line in one write, as the machines of a render farm share the file.
pub(super) fn add(path: &Path, name: &str, digest: Option<u64>) -> io::Result<()> {
    OpenOptions::new().create(true).append(true).open(path)?.write_all(line(name, digest).as_bytes())
}

pub(super) fn digest(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), siphasher::sip::SipHasher13::new());
    loop {
        let bytes = file.fill_buf()?;
        let length = bytes.len();
        if length == 0 {
            return Ok(hasher.finish());
        }
        hasher.write(bytes);
        file.consume(length);
    }
}

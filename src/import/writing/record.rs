//! Keeps what the last import wrote beside the level. With that record, the designer's changes can be told from the
//! map's.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{level, merge};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::is_name;
use crate::base::text_file;

const FORMAT: u64 = 1;

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) struct Record {
    levelboard_import_format: u64,
    /// The import used the mapping file of this name.
    pub mapping: Option<String>,
    /// Names are keyed by the id of what bears them.
    pub names: BTreeMap<String, String>,
    /// This is the level as the map alone gave it, line by line so that version control can merge it.
    lines: Vec<String>,
}

pub(crate) fn path_for(level: &Path) -> PathBuf {
    level.with_extension("import.json")
}

impl Record {
    pub fn new(names: BTreeMap<String, String>, mapping: Option<&Path>, text: &str) -> Self {
        let mapping = mapping.and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        Self { levelboard_import_format: FORMAT, mapping, names, lines: text.lines().map(str::to_owned).collect() }
    }

    pub fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        if !path.exists() {
            return Ok(None);
        }
        let refused = |cause: String| Diagnostic::conflict(format!("{} {cause}", path.display()));
        let damaged = |cause: &dyn std::fmt::Display| {
            refused(format!("is in the way, and is not a sound record of an import: {cause}"))
                .hint("restore it from version control, or choose another file with -o")
        };
        let bytes = text_file::read_file(path)?;
        let plain: serde_json::Value =
            serde_json::from_str(&text_file::text_of(&bytes).0).map_err(|cause| damaged(&cause))?;
        if plain["levelboard-import-format"].as_u64().is_some_and(|format| format != FORMAT) {
            return Err(refused("is from another version of levelboard".to_owned()).hint("update levelboard").into());
        }
        let record = Self::deserialize(plain).map_err(|cause| damaged(&cause))?;
        match record.names.values().find(|name| !is_name(name)) {
            Some(name) => Err(damaged(&format!("`{name}` is no name")).into()),
            None => Ok(Some(record)),
        }
    }

    pub fn write(&self, file: &mut std::fs::File) -> std::io::Result<()> {
        writeln!(file, "{}", serde_json::to_string_pretty(self)?).and_then(|()| file.sync_all())
    }
}

/// Returns the record of a level that is there, if it was imported from this map.
pub(crate) fn last_import(
    name: &str,
    text: &str,
    source: &str,
    mappings: &[&Path],
    record: Option<Record>,
    path: &Path,
) -> Result<Record, Error> {
    let refused = |cause: String, hint: &str| Err(Diagnostic::conflict(format!("{name} {cause}")).hint(hint).into());
    let level = if text.contains(level::SOURCE_KEY) { merge::parsed(name, text)? } else { serde_json::Value::Null };
    // The level's own mapping file is always read, so it stands in only for itself.
    let is_own = |file: &Path| file.with_extension("").with_extension("import.json") == path;
    let has_shared = |name: &str| mappings.iter().any(|file| !is_own(file) || file.ends_with(name));
    match (merge::under(&level, level::SOURCE_KEY).as_str(), record) {
        (None, _) => {
            refused("is in the way, and is not an imported level".to_owned(), "move it, or choose another file with -o")
        }
        (Some(other), _) if other != source => {
            let hint = format!("choose another file with -o, or change `{}` if the map was renamed", level::SOURCE_KEY);
            refused(format!("was imported from {other}"), &hint)
        }
        (_, None) => {
            let cause = format!(
                "cannot be brought up to date without {}, which tells your changes from the map's",
                path.display()
            );
            refused(cause, "restore that file, or choose another level with -o")
        }
        (_, Some(Record { mapping: Some(mapping), .. })) if !has_shared(&mapping) => refused(
            format!("was imported with {mapping}, and could lose its locks without it"),
            "give it with --mapping",
        ),
        (_, Some(record)) => Ok(record),
    }
}

//! The files that the workbench writes: the level, its director's file, and stories.

use std::fs::File;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::{Value, json};

use super::{AppState, refusal};
use crate::base::diagnostic::Error;
use crate::base::rewrite::{changed_meanwhile, rewrite};
use crate::project::{SimulateOptions, director_beside};

const STORIES: &str = "stories";

#[derive(Deserialize)]
pub(super) struct Retyped {
    /// The edits were made to this text.
    base: String,
    text: String,
}

/// Makes the reply to a call that has changed a file.
pub(super) fn changed(path: &Path) -> Value {
    json!({"file": path.display().to_string()})
}

impl AppState {
    pub(super) fn director(&self) -> PathBuf {
        director_beside(&self.level)
    }

    pub(super) fn save_text(&self, Retyped { base, text }: Retyped) -> Result<Value, Error> {
        let name = self.level.display().to_string();
        // A file that has been removed has nothing to lose.
        let is_replaceable = |old: &str| old == base || old.is_empty();
        rewrite(&self.level, |old| if is_replaceable(old) { Ok(text) } else { Err(changed_meanwhile(&name).into()) })?;
        Ok(changed(&self.level))
    }

    pub(super) fn story_names(&self) -> Vec<String> {
        let files = self.out.join(STORIES).read_dir().into_iter().flatten().flatten();
        let files = files.filter(|file| file.file_type().is_ok_and(|kind| kind.is_file()));
        let mut names =
            Vec::from_iter(files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())));
        names.sort_by_key(|name| (name.trim_end_matches(char::is_numeric).to_owned(), name.len(), name.clone()));
        names
    }

    /// Only a name that is in the folder is ever made into a path.
    pub(super) fn story_path(&self, name: &str) -> Result<PathBuf, Error> {
        let known = self.story_names().into_iter().find(|known| known == name);
        known.map(|name| self.path_for(&name)).ok_or_else(|| refusal(format!("there is no saved story named `{name}`")))
    }

    fn path_for(&self, story: &str) -> PathBuf {
        self.out.join(STORIES).join(format!("{story}.json"))
    }

    /// Takes the first name that is free, such as `play-3`.
    pub(super) fn new_story(&self, stem: &str) -> Result<(String, PathBuf), Error> {
        let folder = self.out.join(STORIES);
        std::fs::create_dir_all(&folder).map_err(|cause| Error::io("create the folder", &folder, &cause))?;
        let mut names = (1_u32..).map(|number| format!("{stem}-{number}"));
        let is_free = |name: &String| !folder.join(format!("{name}.csv")).exists();
        loop {
            let name = names.find(is_free).unwrap_or_default();
            let path = self.path_for(&name);
            match File::create_new(&path) {
                Ok(_) => return Ok((name, path)),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::io("write", &path, &cause)),
            }
        }
    }

    /// The same seed tells another story once the rules have changed. That one is saved beside the earlier one.
    pub(super) fn simulate(&self, seed: u64) -> Result<Value, Error> {
        let story = self.store.snapshot()?.level.project.simulate(&SimulateOptions { seed, ..Default::default() })?;
        let events = json!(story.events);
        let is_replaceable = |name: &String| match std::fs::read(self.path_for(name)) {
            Ok(bytes) => serde_json::from_slice::<Value>(&bytes).is_ok_and(|old| old["events"] == events),
            Err(_) => true,
        };
        let later_names = (2_u32..).map(|number| format!("seed-{seed}-{number}"));
        let name = [format!("seed-{seed}")].into_iter().chain(later_names).find(is_replaceable).unwrap_or_default();
        story.save(self.path_for(&name))?;
        Ok(json!({"name": name}))
    }
}

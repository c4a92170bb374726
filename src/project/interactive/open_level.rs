//! A level file that is kept open, with the assets that draw it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;

use super::outline::Outline;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::rewrite::rewrite;
use crate::base::yaml::edit::edited;
use crate::level::reader::Document;
use crate::level::rules::{Outcome, Rules};
use crate::project::drawing::assets::Assets;
use crate::project::{Project, Question, Solutions};

pub(crate) struct OpenLevel {
    pub(super) path: PathBuf,
    pub project: Arc<Project>,
    pub(super) assets: Assets,
    pub outline: Outline,
    /// These are the warnings of both reading and staging.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Reads the `contents` of the file at `path`. It also returns the other files that the level names, as far as they
    /// are known, since a change to one of them may mend a level that cannot be read.
    pub(crate) fn read_with_dependencies(path: &Path, contents: &[u8]) -> (Result<Self, Error>, Vec<PathBuf>) {
        let document = Document::read(&path.display().to_string(), contents, path.parent());
        let (included, folder) = (document.included.clone(), path.parent().unwrap_or(Path::new("")));
        let read = Self::of(document, path.parent());
        let entities = read.iter().flat_map(|project| &project.level.setting.entities);
        let models = entities.filter_map(|entity| Some(folder.join(&entity.model.as_ref()?.path.value)));
        let files = models.chain(included).collect();
        (read, files)
    }

    /// Returns a fingerprint of the level's text, and of all that it includes.
    pub(crate) fn revision(&self) -> &str {
        &self.level.setting.revision
    }
}

impl OpenLevel {
    /// Loads the assets and lays the rooms out. `project` was read from `path`.
    pub fn new(path: &Path, project: Arc<Project>, libraries: &[PathBuf]) -> Result<Self, Error> {
        let (assets, mut warnings) = (project.assets(libraries)?, project.warnings().to_vec());
        let outline = Outline::new(&project, &project.stage(&project.level.rules, &assets, &mut warnings)?, &assets)?;
        Ok(Self { path: path.to_owned(), project, assets, outline, warnings })
    }

    pub(super) fn rules(&self) -> &Rules {
        &self.project.level.rules
    }

    /// Returns the indices of the solutions whose plans also win on the terms of `question`.
    pub fn solutions_winning(&self, listed: &Solutions, question: &Question) -> Result<Vec<usize>, Error> {
        let (all, rules) = (&listed.solutions, self.project.pose(question)?.rules);
        let (start, is_plain) = (rules.settled_start()?, *question == Question::default());
        let wins = |&index: &usize| is_plain || rules.replay(&start, &all[index].plan.steps) == Ok(Outcome::Won);
        Ok((0..all.len()).filter(wins).collect())
    }

    /// Makes the change in the file as it is now, unless that would leave it with an error. Returns the file's path.
    pub(super) fn edit(&self, change: &mut dyn FnMut(&mut Value)) -> Result<PathBuf, Error> {
        rewrite(&self.path, |text| {
            let text = edited(&self.path.display().to_string(), text, |level| {
                change(level);
                Ok(())
            })?;
            self.assets.idioms.check_pins(&Project::read_at(&self.path, text.as_bytes())?.level.pins).map(|()| text)
        })?;
        Ok(self.path.clone())
    }
}

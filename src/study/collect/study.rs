//! Opens a study's folder for the public interface.

use std::path::{Path, PathBuf};

use super::fingerprint::Fingerprint;
use super::store::Store;
use super::{AnswerKey, KEY_FILE, QUESTIONNAIRE_FILE, Questionnaire, VIDEOS_FOLDER};
use crate::base::diagnostic::{Diagnostic, Error};

/// A study's folder, with its questionnaire and key read and checked.
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) folder: PathBuf,
    pub(super) questionnaire: Questionnaire,
    pub(super) key: AnswerKey,
}

impl Study {
    /// Reads the folder that `study build` wrote. It changes nothing in it.
    pub fn open(folder: impl AsRef<Path>) -> Result<Self, Error> {
        let folder = folder.as_ref().to_owned();
        if !folder.join(QUESTIONNAIRE_FILE).exists() {
            let error =
                Diagnostic::error(format!("{} is not a study: it has no {QUESTIONNAIRE_FILE}", folder.display()));
            return Err(error.hint("name the folder that `study build` wrote").into());
        }
        let questionnaire = Questionnaire::read(&folder.join(QUESTIONNAIRE_FILE))?;
        Ok(Self { key: AnswerKey::read(&folder.join(KEY_FILE))?, questionnaire, folder })
    }

    pub(super) fn video_path(&self, name: &str) -> PathBuf {
        self.folder.join(VIDEOS_FOLDER).join(name)
    }

    /// Returns the store, if anybody has begun. It fails if they took part in another study than this one now is.
    pub(super) fn begun_store(&self) -> Result<Option<Store>, Error> {
        let Some(store) = Store::existing(&self.folder)? else { return Ok(None) };
        let Some(first) = Fingerprint::load(&store)? else { return Ok(None) };
        Fingerprint::of(self)?.require_same_as(&first).map(|()| Some(store))
    }
}

//! What drawing needs beside the level: the kit, templates, idioms and camera trees.

use std::path::{Path, PathBuf};

use crate::base::catalog::LIBRARY_FOLDERS;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::{EntityId, Sort};
use crate::film::camera::{Idioms, Trees};
use crate::film::kit::Kit;
use crate::film::narrator::Phrasing;
use crate::film::stage::{Imports, Stage, Workshop};
use crate::film::template::Templates;
use crate::graphics::text::Typesetter;
use crate::level::reader::Level;
use crate::level::rules::Rules;
use crate::project::{Observer, Phase, Project};

pub(crate) struct Assets {
    pub workshop: Workshop,
    pub idioms: Idioms,
    pub trees: Trees,
    pub phrasing: Phrasing,
}

impl Assets {
    /// Loads the built-in assets with those of `libraries` on top. Later libraries win.
    pub(crate) fn open(libraries: &[PathBuf]) -> Result<Self, Error> {
        let [own_kit, own_templates, own_idioms, own_trees, own_phrasing] = LIBRARY_FOLDERS.map(|name| {
            Vec::from_iter(libraries.iter().map(|library| library.join(name)).filter(|path| path.is_dir()))
        });
        let kit = Kit::load(&own_kit)?;
        let templates = Templates::load(&own_templates, &kit)?;
        let idioms = Idioms::load(&own_idioms, &templates)?;
        let trees = Trees::load(&own_trees, &idioms, &templates)?;
        Ok(Self {
            workshop: Workshop { kit, templates, typesetter: Typesetter::new(), imports: Imports::default() },
            idioms,
            trees,
            phrasing: Phrasing::load(&own_phrasing)?,
        })
    }
}

pub(crate) fn require_folders(libraries: &[PathBuf]) -> Result<(), Error> {
    libraries
        .iter()
        .try_for_each(|path| path.read_dir().map(drop).map_err(|cause| Error::io("read the library", path, &cause)))
}

impl Project {
    /// Loads the assets for this level. The folders of included files count as libraries too, and the level's own
    /// folder has the last word.
    pub(crate) fn assets(&self, libraries: &[PathBuf]) -> Result<Assets, Error> {
        require_folders(libraries)?;
        let mut folders = libraries.to_vec();
        for folder in self.included_files().iter().rev().filter_map(|file| file.parent()).chain(self.folder.as_deref())
        {
            folders.retain(|earlier| earlier != folder);
            folders.push(folder.to_owned());
        }
        let mut assets = Assets::open(&folders)?;
        assets.workshop.imports = Imports::load(&self.level.setting, self.folder.as_deref().unwrap_or(Path::new("")))?;
        Ok(assets)
    }

    pub(crate) fn followed(&self, name: Option<&str>) -> Result<Option<EntityId>, Diagnostic> {
        let rules = &self.level.rules;
        let find = |name: &str| {
            let cast = rules
                .entities
                .iter()
                .filter(|entity| entity.sort == Sort::Character)
                .map(|entity| entity.name.as_str());
            let found = rules.entity_named(name.trim()).filter(|&id| rules.entity(id).sort == Sort::Character);
            found.ok_or_else(|| {
                Diagnostic::bad_option(format!("there is no character named `{name}` to follow")).suggest(name, cast)
            })
        };
        name.map(find).transpose()
    }

    /// Builds the set. `played` are the rules of a posed question.
    pub(crate) fn stage<'a>(
        &'a self,
        played: &'a Rules,
        assets: &'a Assets,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Stage<'a>, Error> {
        stage_of(&self.level, played, assets, warnings)
    }

    pub(crate) fn stage_observed<'a>(
        &'a self,
        played: &'a Rules,
        assets: &'a Assets,
        warnings: &mut Vec<Diagnostic>,
        observer: &mut dyn Observer,
    ) -> Result<Stage<'a>, Error> {
        let rooms = self.level.setting.rooms.len();
        observer.preparing(Phase::Staging, 0, rooms);
        self.stage(played, assets, warnings).inspect(|_| observer.preparing(Phase::Staging, rooms, rooms))
    }
}

pub(crate) fn stage_of<'a>(
    level: &'a Level,
    played: &'a Rules,
    assets: &'a Assets,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Stage<'a>, Error> {
    assets.idioms.check_pins(&level.pins)?;
    Stage::new(played, &level.setting, &level.pins, &level.film_settings, &assets.workshop, warnings)
}

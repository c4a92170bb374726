//! What a first level starts from: an example to change, and a schema for the editor.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::drawing::assets::Assets;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::name::readable;
use crate::base::output;
use crate::level::reader::{self, Vocabulary};
use crate::level::wording::captions::capitalised;

const SCHEMA_FILE: &str = "levelboard.schema.json";

/// A small level to start from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Starter {
    /// It has a thief, a patrol and a locked door.
    #[default]
    Stealth,
    /// It has keys, a switch, a chest and an enemy.
    Dungeon,
    /// It is about talking, trading and combining things.
    Adventure,
    /// It has characters with goals of their own.
    Story,
}

impl Starter {
    fn text(self) -> &'static str {
        match self {
            Self::Stealth => include_str!("../../starters/stealth.yaml"),
            Self::Dungeon => include_str!("../../starters/dungeon.yaml"),
            Self::Adventure => include_str!("../../starters/adventure.yaml"),
            Self::Story => include_str!("../../starters/story.yaml"),
        }
    }
}

/// Returns the JSON Schema of a level file, which gives editors completion. It knows the looks and templates of
/// `libraries` too.
pub fn level_schema(libraries: &[PathBuf]) -> Result<Value, Error> {
    super::drawing::assets::require_folders(libraries)?;
    let assets = Assets::open(libraries)?;
    let kit = &assets.workshop.kit;
    Ok(reader::schema(&Vocabulary {
        props: kit.props.keys().cloned().collect(),
        characters: kit.characters.keys().cloned().collect(),
        doors: kit.doors.keys().cloned().collect(),
        themes: kit.themes.keys().cloned().collect(),
        poses: kit.poses.keys().cloned().collect(),
        templates: assets.workshop.templates.all().map(|template| template.name.clone()).collect(),
        idioms: assets.idioms.all().map(|idiom| idiom.name.clone()).collect(),
    }))
}

/// Writes a level at `path`, and the schema beside it unless that is there. Returns what it wrote, and replaces
/// nothing.
pub fn new_level(path: impl AsRef<Path>, starter: Starter) -> Result<Vec<PathBuf>, Error> {
    let (path, schema) = (path.as_ref(), format!("{:#}\n", level_schema(&[])?));
    let title = json!(capitalised(&readable(&path.file_stem().unwrap_or_default().to_string_lossy())));
    let text = starter.text().replacen("\nuse:", &format!("\ntitle: {title}\nuse:"), 1);
    let folder = path.parent().unwrap_or(Path::new(""));
    std::fs::create_dir_all(folder).map_err(|cause| Error::io("create the folder", folder, &cause))?;
    let mut file = File::create_new(path).map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => {
            Diagnostic::conflict(format!("{} is there already", path.display())).hint("choose another name").into()
        }
        _ => Error::io("write", path, &cause),
    })?;
    if let Err(cause) = file.write_all(format!("# yaml-language-server: $schema={SCHEMA_FILE}\n{text}").as_bytes()) {
        drop(file);
        let _ = std::fs::remove_file(path);
        return Err(Error::io("write", path, &cause));
    }
    let beside = Some(folder.join(SCHEMA_FILE)).filter(|beside| beside.symlink_metadata().is_err());
    beside.iter().try_for_each(|beside| output::replace_with_bytes(beside, schema.as_bytes()))?;
    Ok([path.to_owned()].into_iter().chain(beside).collect())
}

//! Contact sheets of the looks that levels can use.

use super::assets::{Assets, require_folders};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output::Folder;
use crate::base::yaml::keyword;
use crate::film::board::{kit_sheets, theme_sheet};
use crate::film::kit::{Character, DoorLook, Kit, Prop, Theme};
use crate::graphics::canvas;
use crate::project::Project;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Draws contact sheets of the props, characters, doors, themes, poses and faces that levels can use, and returns their
/// paths. With `names`, it draws only those.
pub fn draw_kit(folder: impl AsRef<Path>, libraries: &[PathBuf], names: &[String]) -> Result<Vec<PathBuf>, Error> {
    require_folders(libraries)?;
    let assets = Assets::open(libraries)?;
    let kit = &assets.workshop.kit;
    let names = Vec::from_iter(names.iter().flat_map(|name| entries_called(kit, name)));
    let known = || {
        kit.props
            .keys()
            .chain(kit.characters.keys())
            .chain(kit.doors.keys())
            .chain(kit.themes.keys())
            .chain(kit.poses.keys())
    };
    if let Some(unknown) = names.iter().find(|name| !known().any(|other| other == *name)) {
        let error =
            Diagnostic::bad_option(format!("the kit has no prop, character, door, theme or pose named `{unknown}`"));
        return Err(error.suggest(unknown, known().map(String::as_str)).into());
    }
    let folder = Folder::open(folder.as_ref(), "kit")?;
    let is_wanted = |name: &str| names.is_empty() || names.iter().any(|one| one == name);
    let mut sheets = kit_sheets(&assets.workshop, &is_wanted);
    let themes = Vec::from_iter(kit.themes.keys().filter(|name| is_wanted(name)));
    if !themes.is_empty() {
        let showroom = showroom(&themes)?;
        let stage = showroom.stage(&showroom.level.rules, &assets, &mut Vec::new())?;
        sheets.push(("themes", theme_sheet(&stage)));
    }
    sheets.iter().map(|(section, frame)| folder.write(&format!("{section}.png"), &canvas::png(frame)?)).collect()
}

/// Returns the entries that have `word` as their name or as an alias, or else the word itself.
fn entries_called(kit: &Kit, word: &str) -> Vec<String> {
    let found = [
        kit.find::<Prop>(word).map(|(name, _)| name),
        kit.find::<Character>(word).map(|(name, _)| name),
        kit.find::<DoorLook>(word).map(|(name, _)| name),
        kit.find::<Theme>(word).map(|(name, _)| name),
        kit.poses.get_key_value(&keyword(word)).map(|(name, _)| name.as_str()),
    ];
    let names = Vec::from_iter(found.into_iter().flatten().map(str::to_owned));
    if names.is_empty() { vec![keyword(word)] } else { names }
}

/// Makes a level with one room of each theme, far from the others.
fn showroom(themes: &[&String]) -> Result<Project, Error> {
    let room = |(nth, theme): (usize, &&String)| {
        (format!("room-{nth}"), json!({"theme": theme, "label": theme, "at": [nth % 100 * 90, nth / 100 * 90]}))
    };
    let rooms = serde_json::Map::from_iter(themes.iter().enumerate().map(room));
    let level = json!({"hero": "guide", "cast": {"guide": {}}, "goal": "guide in room-0", "rooms": rooms});
    Project::parse("themes", level.to_string())
}

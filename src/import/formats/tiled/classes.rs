//! Reads the custom classes of a Tiled project. A map leaves out each property that has its class's default.

use std::path::Path;

use rustc_hash::FxHashMap;
use serde_json::json;

use super::objects;
use crate::import::Notes;
use crate::import::formats::files::{Files, JsonFields, names_beside};
use crate::import::map::Attributes;

/// A project is looked for in the map's folder, and in so many above it.
const FOLDERS_UP: usize = 3;

/// Returns the default attributes of each class, by its name.
pub(super) fn of_project(map: &Path, files: &mut Files, notes: &mut Notes) -> FxHashMap<String, Attributes> {
    let project_beside = |path: &Path| {
        names_beside(path)
            .into_iter()
            .find(|name| name.ends_with(".tiled-project"))
            .map(|name| (path.with_file_name(&name), name))
    };
    // The ancestors of a path with `..` in it are not the folders above it.
    let map = map.with_file_name(".").canonicalize().unwrap_or_default().join(map.file_name().unwrap_or_default());
    let Some((path, name)) = map.ancestors().take(FOLDERS_UP + 1).find_map(project_beside) else {
        return FxHashMap::default();
    };
    let project = files.document(&path).unwrap_or_else(|_| {
        notes.warn(format!("{name} was not read, so any locks that its classes have by default are missing"));
        json!({})
    });
    let classes = project.list("propertyTypes").unwrap_or_default().iter().filter(|own| own["type"] == "class");
    let classes =
        classes.map(|class| (class.text("name"), objects::attributes(&json!({"properties": class["members"]}), "")));
    let classes = FxHashMap::from_iter(classes);
    if !classes.is_empty() {
        notes.guess(format!("the map's classes have the default properties that {name} gives them"));
    }
    classes
}

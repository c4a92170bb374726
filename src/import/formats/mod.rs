//! Reads each format as a `Map`.

mod blockout;
pub(crate) mod files;
mod ldtk;
mod tiled;

use std::path::Path;

use super::Notes;
use super::map::Map;
use super::mapping::Mapping;
use crate::base::diagnostic::Error;
use files::Files;

/// Chooses the reader by what is in the file, whatever it is called.
pub(crate) fn read(path: &Path, mapping: &Mapping, notes: &mut Notes) -> Result<Map, Error> {
    let mut files = Files::default();
    let bytes = files.bytes(path)?;
    if crate::base::gltf_file::is_binary(&bytes) {
        return blockout::read_binary(path, &bytes, &mut files, mapping, notes);
    }
    let root = files::document(path, &bytes)?;
    let has = |key: &str| !root[key].is_null();
    if has("defs") && (has("levels") || has("worlds")) {
        ldtk::read(path, &root, &mut files)
    } else if root["type"] == "map" || has("orientation") || tiled::is_world(&root) {
        tiled::read(path, &root, &mut files, notes)
    } else if has("asset") {
        blockout::read(path, &root, None, &mut files, mapping, notes)
    } else {
        Err(files::no_map(path).into())
    }
}

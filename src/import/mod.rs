//! Makes a level of an LDtk project, a Tiled map or a glTF blockout. It knows the level format only as text.
//!
//! A reader gives a `Map`. The `Mapping` says what its tiles and entities are, which gives `Terrain` and `Piece`s.
//! These are divided into a `Plan` of rooms, joined up as a `Puzzle`, named as a `Draft`, and merged into the level.

mod formats;
mod map;
mod mapping;
mod notes;
mod pieces;
mod plan;
mod puzzle;
#[cfg(test)]
mod tests;
mod words;
mod writing;

use std::collections::BTreeSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::output;
use crate::base::rewrite::{require_writable, rewrite};
use formats::files::{Files, inside};
use formats::{blockout, files, ldtk, tiled};
use map::Map;
use mapping::Mapping;
use mapping::roles::Role;
use notes::Notes;
use pieces::{channels, links, locks};
use plan::Plan;
use plan::{grid, passages, terrain, view};
use puzzle::Puzzle;
use puzzle::goal;
use writing::draft::Draft;
use writing::names::Names;
use writing::record::{Record, last_import};
use writing::{merge, record};

const MAX_ROOMS: usize = 5000;

/// Says how to read a map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// This file says what the game's own names mean.
    pub mapping: Option<PathBuf>,
}

/// Says what an import found, and what the designer should look over.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// This is true if the level was there already, and was brought up to date.
    pub is_update: bool,
    /// The map gave this many rooms.
    pub rooms: usize,
    /// This many doors, gaps and teleporters join the rooms.
    pub doors: usize,
    /// This many doors, chests and other things are locked.
    pub locks: usize,
    /// Each line names something that the map does not say, and what was taken for it.
    pub guessed: Vec<String>,
    /// Each line names something that the map has and the level does not.
    pub left_out: Vec<String>,
    /// Each line names a place where the map and the designer both changed the level. The designer's version was kept.
    pub conflicts: Vec<String>,
    /// The warnings say what may make the level a different puzzle from the map.
    pub warnings: Vec<Diagnostic>,
}

/// Writes `level` from an LDtk project, a Tiled map or world, or a glTF scene.
///
/// A record of the import is kept beside the level, as `<level>.import.json`. If the level was imported before, it gets
/// the map's changes and keeps the designer's. Any other file at `level` is left as it is, with an error.
pub fn import_map(map: impl AsRef<Path>, level: impl AsRef<Path>, options: &ImportOptions) -> Result<Imported, Error> {
    let (path, level) = (map.as_ref(), level.as_ref());
    let ((mapping, mut warnings), mut notes) = (Mapping::load(options.mapping.as_deref())?, Notes::default());
    let mut map = read(path, &mapping, &mut notes)?;
    let (plan, puzzle) = understand(&mut map, &mapping, &mut notes).map_err(inside(path.display()))?;
    let (name, source) = (level.display().to_string(), path.file_name().unwrap_or_default().to_string_lossy());
    let record_path = record::path_for(level);
    let (old, mut conflicts, mut locks) = (Record::read(&record_path)?, Vec::new(), 0);
    let is_update = level.metadata().is_ok_and(|file| file.len() > 0);
    let update = |own: &str, record_file: &mut File| {
        let old = if is_update { Some(last_import(&name, own, &source, options, old, &record_path)?) } else { None };
        let own_names = if is_update { merge::declared(&merge::parsed(&name, own)?) } else { BTreeSet::new() };
        let mut names = Names::new(old.as_ref().map(|old| old.names.clone()).unwrap_or_default(), own_names);
        let draft = Draft::new(&map, &plan, &puzzle, &mapping, &mut names, &mut notes);
        note_simplifications(&draft, &mut notes);
        locks = draft.pieces.keys().filter(|&&piece| puzzle.pieces[piece].is_locked()).count();
        let text = draft.text(&source, &crate::base::name::readable(&files::stem(path)), &mut notes);
        let record = Record::new(names.given, options.mapping.as_deref(), &text);
        record.write(record_file).map_err(|cause| Error::io("write", &record_path, &cause))?;
        match old {
            Some(old) => merge::merged(&name, [&old.text(), &text, own], &mut conflicts),
            None => Ok(text),
        }
    };
    // The level and its record have to agree, so both are on the disk before either takes the place of an old one.
    require_writable(&record_path)?;
    output::replace(&record_path, |record_file| rewrite(level, |own| update(own, record_file)))?;
    warnings.extend(mapping.unused().into_iter().chain(notes.warnings.iter().map(Diagnostic::warning)));
    let (rooms, doors, Notes { guessed, left_out, .. }) = (puzzle.rooms.len(), puzzle.passages.len(), notes);
    Ok(Imported { is_update, rooms, doors, locks, guessed, left_out, conflicts, warnings })
}

/// Chooses the reader by what is in the file, whatever it is called.
fn read(path: &Path, mapping: &Mapping, notes: &mut Notes) -> Result<Map, Error> {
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

fn understand(map: &mut Map, mapping: &Mapping, notes: &mut Notes) -> Result<(Plan, Puzzle), Diagnostic> {
    let (mut pieces, mut budget) = (pieces::recognise(map, mapping, notes), grid::RasterBudget::default());
    let terrains = terrain::read(map, &mut pieces, mapping, &mut budget, notes)?;
    pieces::complete(&mut pieces, mapping)?;
    if !terrains.iter().any(|terrain| terrain.has_walls) && pieces.iter().all(|piece| piece.role != Role::Room) {
        notes.guess("nothing is named as a wall or a room, so all is open: a mapping file can say what the walls are");
    }
    let side_view = view::side_view(map, &terrains, &pieces, mapping);
    if let Some(reason) = &side_view {
        let limit = "jumps and falls are not modelled, so any opening can be passed both ways";
        notes.warn(format!("this looks like a side view ({reason}): {limit}"));
    }
    links::follow(map, &mut pieces, mapping, notes)?;
    channels::connect(map, &mut pieces, mapping, notes);
    locks::fit_keys(map, &mut pieces, mapping, notes)?;
    let plan = Plan::new(map, terrains, &pieces, mapping, side_view.is_some(), &mut budget, notes)?;
    let passages = passages::find(map, &plan, &pieces, notes);
    let mut puzzle = Puzzle::new(map, &plan, pieces, passages, mapping, notes);
    if puzzle.rooms.len() > MAX_ROOMS {
        return Err(map::too_many(MAX_ROOMS, "rooms"));
    }
    let progress = goal::progress(&puzzle, &plan);
    puzzle.goal = goal::choose(&puzzle, &progress);
    match puzzle.rooms.iter().filter(|&&room| progress[room].is_none()).count() {
        0 => {}
        count => notes.warn(format!("{count} of the {} rooms cannot be reached from the start", puzzle.rooms.len())),
    }
    Ok((plan, puzzle))
}

fn note_simplifications(draft: &Draft, notes: &mut Notes) {
    for (role, guess) in [
        (Role::Switch, "a switch works at once, and what it does lasts"),
        (Role::Trigger, "a trigger goes off as the hero enters its room"),
        (Role::Enemy, "enemies can be walked past, or defeated with bare hands"),
    ] {
        draft.has(role).then(|| notes.guess(guess));
    }
}

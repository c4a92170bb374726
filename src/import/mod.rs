//! Makes a level of an LDtk project, a Tiled map or a glTF blockout. It knows the level format only as text.
//!
//! A reader gives a `Map`. The `Mapping` says what its tiles and entities are, which gives `Terrain` and `Piece`s.
//! These are divided into a `Plan` of rooms, joined up as a `Puzzle`, named as a `Draft`, and merged into the level.
//! At each stage, a guess that bears on the verdict goes into the `Notes` as a question.

mod formats;
mod listing;
mod map;
mod mapping;
mod notes;
mod picture;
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
use formats::files::{inside, stem};
use map::Map;
use mapping::{Mapping, Role};
use notes::{Notes, Question};
use plan::tiles::Tiles;
use plan::{Plan, doubts, grid, terrain, view};
use puzzle::Puzzle;
use writing::draft::Draft;
use writing::names::Names;
use writing::record::{Record, last_import};
use writing::{level, merge, record};

const MAX_ROOMS: usize = 5000;

/// Says how to read a map.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ImportOptions {
    /// This file says what the game's own names mean. The level's own mapping file lies on top of it.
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
    /// The level has these open questions. Until they are answered, it neither passes nor fails.
    pub questions: Vec<ImportQuestion>,
    /// This picture shows the map as it was read.
    pub picture: PathBuf,
    /// This mapping file lists all that the map has, and takes the answers.
    pub mapping: PathBuf,
    /// Each line names something that the map does not say outright, and what was taken for it.
    pub guessed: Vec<String>,
    /// Each line names something that the map has and the level does not.
    pub left_out: Vec<String>,
    /// Each line names a place where the map and the designer both changed the level. The designer's version was kept.
    pub conflicts: Vec<String>,
    /// The warnings name the files that could not be read, and what a mapping says that fits nothing.
    pub warnings: Vec<Diagnostic>,
}

/// A guess that bears on the verdict, and how a mapping file can settle it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ImportQuestion {
    /// The level's `open-questions` have it under this id.
    pub id: String,
    /// This is what is asked.
    pub question: String,
    /// The level is written as if this were the answer.
    pub guess: String,
    /// This line of a mapping file accepts the guess.
    pub acceptance: String,
    /// Any one of these lines could answer it otherwise. Words in capitals are to be filled in.
    pub answers: Vec<String>,
}

/// Writes `level` from an LDtk project, a Tiled map or world, or a glTF scene.
///
/// Beside the level go a record of the import, a picture of the map and a mapping file, as `<level>.import.json`,
/// `<level>.import.png` and `<level>.mapping.yaml`. If the level was imported before, it gets the map's changes and
/// keeps the designer's. Any other file at `level` is left as it is, with an error.
pub fn import_map(map: impl AsRef<Path>, level: impl AsRef<Path>, options: &ImportOptions) -> Result<Imported, Error> {
    let (path, level) = (map.as_ref(), level.as_ref());
    let [picture_path, mapping_path] = ["import.png", "mapping.yaml"].map(|ending| level.with_extension(ending));
    let is_own = |given: &&Path| {
        given.canonicalize().is_ok_and(|given| mapping_path.canonicalize().is_ok_and(|own| own == given))
    };
    let shared = options.mapping.as_deref().filter(|given| !is_own(given));
    let files = Vec::from_iter(shared.into_iter().chain(mapping_path.exists().then_some(&*mapping_path)));
    let ((mapping, mut warnings), mut notes) = (Mapping::load(&files)?, Notes::default());
    let mut map = formats::read(path, &mapping, &mut notes)?;
    let (tiles, plan, puzzle) = understand(&mut map, &mapping, &mut notes).map_err(inside(path.display()))?;
    let mut questions =
        Vec::from_iter(notes.questions.iter().filter(|question| !mapping.accepts(&question.id)).cloned());

    let (name, source) = (level.display().to_string(), path.file_name().unwrap_or_default().to_string_lossy());
    let record_path = record::path_for(level);
    let (old, mut conflicts, mut locks, mut picture) = (Record::read(&record_path)?, Vec::new(), 0, Vec::new());
    let is_update = level.metadata().is_ok_and(|file| file.len() > 0);
    let update = |own: &str, record_file: &mut File| {
        let old = if is_update { Some(last_import(&name, own, &source, &files, old, &record_path)?) } else { None };
        let own_names = if is_update { merge::declared(&merge::parsed(&name, own)?) } else { BTreeSet::new() };
        let mut names = Names::new(old.as_ref().map(|old| old.names.clone()).unwrap_or_default(), own_names);
        let draft = Draft::new(&map, &plan, &puzzle, &mapping, &mut names);
        note_simplifications(&draft, &mut notes);
        locks = draft.pieces.keys().filter(|&&piece| puzzle.pieces[piece].is_locked()).count();
        let mut text = level::text(&draft, &source, &crate::base::name::readable(&stem(path)), &questions, &mut notes);
        let record = Record::new(names.given, shared, &text);
        record.write(record_file).map_err(|cause| Error::io("write", &record_path, &cause))?;
        if let Some(old) = old {
            text = merge::merged(&name, [&old.text(), &text, own], &mut conflicts)?;
            questions = level::still_open(&questions, &merge::parsed(&name, &text)?);
        }
        picture = picture::draw(&source, &draft, &questions)?;
        Ok(text)
    };
    // The level and its record have to agree, so both are on the disk before either takes the place of an old one.
    picture::require_replaceable(&picture_path)?;
    [&record_path, &picture_path].into_iter().try_for_each(|path| require_writable(path))?;
    output::replace(&record_path, |record_file| rewrite(level, |own| update(own, record_file)))?;
    output::replace_with_bytes(&picture_path, &picture)?;
    let lines = listing::lines(&source, &map, &tiles, &puzzle.pieces, &questions);
    rewrite(&mapping_path, |own| Ok(listing::refreshed(own, &lines)))?;

    warnings.extend(mapping.unused().chain(notes.warnings));
    let (rooms, doors, questions) =
        (puzzle.rooms.len(), puzzle.passages.len(), questions.iter().map(ImportQuestion::of).collect());
    let (guessed, left_out, picture, mapping) = (notes.guessed, notes.left_out, picture_path, mapping_path);
    Ok(Imported { is_update, rooms, doors, locks, questions, picture, mapping, guessed, left_out, conflicts, warnings })
}

impl ImportQuestion {
    fn of(own: &Question) -> Self {
        let (id, guess, answers) = (own.id.clone(), own.guess.clone(), own.answers.clone());
        Self { id, question: own.text(), guess, acceptance: own.acceptance.clone(), answers }
    }
}

fn understand(map: &mut Map, mapping: &Mapping, notes: &mut Notes) -> Result<(Tiles, Plan, Puzzle), Diagnostic> {
    pieces::choose_levels(map, mapping, notes)?;
    let (mut pieces, mut budget) = (pieces::recognise(map, mapping, notes), grid::RasterBudget::default());
    let tiles = Tiles::read(map, &pieces, mapping);
    let terrains = terrain::read(map, &tiles, &mut pieces, &mut budget)?;
    let is_open =
        |area: usize, point| terrains[area].at(point).is_some_and(|surface| surface != terrain::Surface::Wall);
    let ends = pieces::tie(map, &mut pieces, is_open, mapping, notes)?;
    let is_side_view = view::is_side_view(map, &terrains, &pieces, mapping, notes);
    let plan = Plan::new(map, terrains, &pieces, mapping, is_side_view, &mut budget, notes)?;
    doubts::ask(map, &plan, &pieces, notes);
    let puzzle = Puzzle::new(map, &plan, pieces, &ends, mapping, notes);
    if puzzle.rooms.len() > MAX_ROOMS {
        return Err(map::too_many(MAX_ROOMS, "rooms"));
    }
    Ok((tiles, plan, puzzle))
}

fn note_simplifications(draft: &Draft, notes: &mut Notes) {
    for (role, guess) in [
        (Role::Switch, "a switch works at once, and what it does lasts"),
        (Role::Trigger, "a trigger goes off as the hero enters its room"),
        (Role::Enemy, "enemies can be walked past, or defeated with bare hands"),
    ] {
        draft.has(role).then(|| notes.guess(guess));
    }
    let scenery =
        draft.puzzle.pieces.iter().filter(|piece| piece.role == Role::Unknown).map(|piece| piece.reading.name());
    let scenery = Vec::from_iter(BTreeSet::from_iter(scenery));
    (!scenery.is_empty()).then(|| notes.leave_out(format!("as scenery, `{}`", scenery.join("`, `"))));
}

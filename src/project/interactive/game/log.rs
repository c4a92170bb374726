//! What is kept of a game: its story, and a log of its events and of the player's moves, clicks and changes of camera.

use std::path::PathBuf;

use glam::Vec2;

use super::Game;
use crate::base::diagnostic::Error;
use crate::base::output;
use crate::base::table;
use crate::film::camera::CameraMode;
use crate::film::stage::{Spot, Stage};
use crate::project::Simulation;

const COLUMNS: [&str; 5] = ["seconds", "kind", "what", "x", "y"];
/// A move is logged once it has gone so many metres.
const STRIDE: f32 = 0.5;

/// Reserves a file for a game's story, and returns its name and its path.
pub(super) type NewStoryFile<'f> = &'f dyn Fn() -> Result<(String, PathBuf), Error>;

#[derive(Default)]
pub(super) struct GameLog {
    rows: Vec<Vec<String>>,
    last_place: Option<Spot>,
    /// The game has this name and this file, once it has been saved.
    pub saved: Option<(String, PathBuf)>,
    /// The chronicle had this many entries at the last save.
    saved_entries: usize,
    /// The log had this many rows when it was last written.
    saved_rows: usize,
    has_ending: bool,
    /// The player has been told of this many of the story's events.
    pub told: usize,
}

impl GameLog {
    pub(super) fn new(mode: CameraMode) -> Self {
        let mut log = Self::default();
        log.note(0.0, "camera", mode.name(), None);
        log
    }

    pub(super) fn note(&mut self, time: f32, kind: &str, what: &str, at: Option<Vec2>) {
        let place = [0, 1].map(|axis| at.map(|at| format!("{:.2}", at[axis])).unwrap_or_default());
        self.rows.push([format!("{time:.2}"), kind.to_owned(), what.to_owned()].into_iter().chain(place).collect());
    }

    pub(super) fn note_place(&mut self, time: f32, stage: &Stage, spot: Spot) {
        if self.last_place.is_none_or(|last| last.room != spot.room || last.at.distance(spot.at) >= STRIDE) {
            self.last_place = Some(spot);
            self.note(
                time,
                "move",
                stage.setting.entities.get(spot.room).map_or("", |room| &room.name),
                Some(spot.on_plan()),
            );
        }
    }

    /// Writes the log beside the story, once there is a story.
    fn save_log(&mut self) -> Result<(), Error> {
        let Some((_, story)) = &self.saved else { return Ok(()) };
        self.saved_rows = self.rows.len();
        let rows = [COLUMNS.map(str::to_owned).to_vec()].into_iter().chain(self.rows.iter().cloned());
        output::replace_with_bytes(&story.with_extension("csv"), &table::csv(&Vec::from_iter(rows)))
    }
}

impl Game<'_, '_> {
    /// Saves the game as far as it has got. Saving again replaces its own files.
    pub(super) fn save(&mut self) -> Result<(), Error> {
        // A save that fails is not tried again in every frame.
        self.log.saved_entries = self.run.chronicle.entries.len();
        let mut run = self.run.clone();
        run.stop();
        let story = Simulation::of(&run, self.options)?;
        let (name, path) = self.log.saved.take().map_or_else(self.new_file, Ok)?;
        story.save(&self.log.saved.insert((name, path)).1)?;
        self.log.save_log()
    }

    /// Writes whatever is new, so that a page or a workbench that is closed loses nothing.
    pub(super) fn keep_saved(&mut self) -> Result<(), Error> {
        let has_news = self.run.chronicle.entries[self.log.saved_entries..].iter().any(|entry| entry.end > 0);
        let has_ended = self.run.is_over && !std::mem::replace(&mut self.log.has_ending, true);
        if has_news || has_ended {
            self.save()
        } else if self.log.saved_rows < self.log.rows.len() {
            self.log.save_log()
        } else {
            Ok(())
        }
    }
}

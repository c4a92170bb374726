//! Draws storyboards.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{Limits, Observer, Project, Question, Selection, Solutions};
use crate::board::{self, Job, Paper, Storyline};
use crate::camera::CameraMode;
use crate::diagnostic::{Diagnostic, Error};
use crate::output::Folder;
use crate::story::Story;

/// What to ask of [`Project::board`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct BoardOptions {
    /// The terms on which the level is played.
    pub question: Question,
    /// When to give up searching.
    pub limits: Limits,
    /// Which solutions to draw.
    pub selection: Selection,
    /// How every panel but the first is seen.
    pub camera: CameraMode,
    /// The size of the pages.
    pub paper: Paper,
    /// Gives each panel a second picture, with each subject in a flat colour.
    pub masks: bool,
    /// Folders that hold a `kit`, `panel-templates` or `camera-idioms` of your own. The level's folder always counts.
    pub libraries: Vec<PathBuf>,
}

/// What [`Project::board`] made. It writes nothing if there is nothing to draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Storyboard {
    /// The list that the solutions were chosen from.
    pub listed: Solutions,
    /// The numbers of those drawn, from 1.
    pub drawn: Vec<usize>,
    /// How many panels there are.
    pub panels: usize,
    /// How many pages the PDF has.
    pub pages: usize,
    /// The PDF and `index.html`.
    pub files: Vec<PathBuf>,
    /// Stand-ins, missing letters, and subjects that no camera shows well.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Solves the level, and writes storyboards into `folder`. Only files that levelboard made there are replaced.
    pub fn board(
        &self,
        folder: impl AsRef<Path>,
        options: &BoardOptions,
        observer: &mut dyn Observer,
    ) -> Result<Storyboard, Error> {
        let (studio, mut warnings) = (self.studio(&options.libraries)?, Vec::new());
        let stage = self.stage(&studio, &mut warnings)?;
        let (listed, chosen) = self.select(options.selection, (&options.question, &options.limits), observer)?;
        let drawn = chosen.iter().map(|index| index + 1).collect();
        let mut made = Storyboard { listed, drawn, panels: 0, pages: 0, files: Vec::new(), warnings };
        if chosen.is_empty() {
            return Ok(made);
        }
        let storylines =
            chosen.iter().map(|&index| self.storyline(&made.listed, index)).collect::<Result<Vec<_>, _>>()?;
        let (output, progress) = (Folder::open(folder.as_ref(), "board")?, Mutex::new((observer, 0)));
        let job = Job {
            stage: &stage,
            idioms: &studio.idioms,
            renderer: &studio.renderer,
            folder: &output,
            mode: options.camera,
            paper: options.paper,
            with_masks: options.masks,
            summary: summary(&made.listed, chosen.len()),
            on_panel: &|total| {
                let (observer, done) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                observer.drawing(*done, total);
            },
        };
        let tally = job.run(&storylines)?;
        output.clear_old()?;
        (made.panels, made.pages) = (tally.panels, tally.pages);
        made.files = [board::PDF, board::INDEX].map(|name| folder.as_ref().join(name)).to_vec();
        made.warnings.extend(tally.warnings.into_iter().chain(studio.workshop.typesetter.missing_glyph_warning()));
        Ok(made)
    }

    fn storyline(&self, listed: &Solutions, index: usize) -> Result<Storyline, Error> {
        let solution = &listed.solutions[index];
        let of_all = if listed.complete { format!(" of {}", listed.solutions.len()) } else { String::new() };
        Ok(Storyline {
            id: format!("solution-{:02}", index + 1),
            rank: format!("Solution {}{of_all}", index + 1),
            name: solution.name.clone(),
            cost: solution.plan.cost,
            story: Story::replay(&self.level.rules, &solution.plan.steps, None)?,
        })
    }
}

fn summary(listed: &Solutions, drawn: usize) -> String {
    let count = listed.solutions.len();
    let found = match (listed.complete, count) {
        (true, 1) => "There is one way to beat this level.".to_owned(),
        (true, _) => format!("There are {count} ways to beat this level, and no other."),
        (false, _) => format!("The list of solutions is not complete: it has {count} so far."),
    };
    let shown = if drawn < count { format!(" Drawn here: {drawn}.") } else { String::new() };
    let fastest = listed.fastest.as_ref().map(|plan| format!(" The fastest plan costs {}.", plan.cost));
    format!("{found}{shown}{}", fastest.unwrap_or_default())
}

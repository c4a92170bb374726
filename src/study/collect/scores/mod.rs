//! Makes scored tables, with a row for each participant: from the store, or from answers that were collected elsewhere.

mod cells;
mod columns;
mod marking;
mod sheet;
mod titles;

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use self::sheet::{Response, Status};
use super::participants::{Stage, now};
use super::questionnaire::LEADING_COLUMNS;
use super::{ANSWERS_FILE, Study};
use crate::base::diagnostic::{Diagnostic, Error};
use crate::base::table::{self, DecimalMark, Table};
use crate::base::{output, text_file};

/// Says what [`Study::export`] writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExportOptions {
    /// Adds the answers to the scored questions.
    pub raw: bool,
}

/// Says how [`Study::score`] reads its table, and what it writes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ScoreOptions {
    /// Adds the answers to the scored questions.
    pub raw: bool,
    /// Marks every row as a pilot's.
    pub pilot: bool,
    /// Marks every row as made up.
    pub synthetic: bool,
    /// This sheet of a workbook is read. By default, the fullest is.
    pub sheet: Option<String>,
    /// Settles numbers such as `1,234`.
    pub decimal: Option<DecimalMark>,
}

/// A scored table, ready to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scores {
    /// This many participants finished, without the pilots.
    pub complete: usize,
    /// This many were pilots, whether or not they finished.
    pub pilots: usize,
    /// This many others did not finish.
    pub dropped: usize,
    /// This many of all the rows are made up.
    pub synthetic: usize,
    /// The warnings say what was left out, or may yet change.
    pub warnings: Vec<Diagnostic>,
    rows: Vec<Vec<String>>,
    /// This table was marked, and must not be written over.
    input: Option<PathBuf>,
}

impl Study {
    /// Scores the answers that [`serve`](Study::serve) has stored so far. A server may be running.
    pub fn export(&self, options: &ExportOptions) -> Result<Scores, Error> {
        let store = self.begun_store()?.ok_or_else(|| {
            Diagnostic::error(format!("there are no answers in {}", self.folder.join(ANSWERS_FILE).display()))
                .hint("collect some with `study serve`, or mark a table of them with `study score`")
        })?;
        // One transaction sees one moment of a study that goes on.
        store.execute("BEGIN", [])?;
        let (participants, mut responses) = (store.participants()?, Vec::new());
        for who in &participants {
            let video = self.key.videos.iter().find(|(name, _)| *name == who.video);
            let (_, camera) = video.ok_or_else(|| store.failure(format!("the key has no video {}", who.video)))?;
            responses.push(Response {
                participant: format!("p{:03}", who.id),
                camera: camera.clone(),
                status: Status::of(who.cohort.is_pilot, who.stage == Stage::Complete),
                is_synthetic: who.cohort.is_synthetic,
                answers: store.sent_answers(who)?,
            });
        }
        store.execute("COMMIT", [])?;
        let busy = participants.iter().filter(|who| !who.cohort.is_pilot && who.may_yet_finish(now())).count();
        let warning = Diagnostic::warning(format!("{busy} of those listed as dropped may still be taking part"));
        let warnings = Vec::from_iter((busy > 0).then_some(warning));
        Ok(Scores::new(&responses, sheet::rows(self, &responses, "browser", options.raw), warnings, None))
    }

    /// Scores a table of answers from paper or a survey service. It adds nothing to the store.
    pub fn score(&self, table: impl AsRef<Path>, options: &ScoreOptions) -> Result<Scores, Error> {
        self.begun_store()?;
        let input = table.as_ref();
        let (responses, warnings) = marking::read(self, Table::read(input, options.sheet.as_deref())?, options)?;
        let rows = sheet::rows(self, &responses, "table", options.raw);
        Ok(Scores::new(&responses, rows, warnings, input.canonicalize().ok()))
    }
}

impl Scores {
    fn new(responses: &[Response], rows: Vec<Vec<String>>, warnings: Vec<Diagnostic>, input: Option<PathBuf>) -> Self {
        let count = |status| responses.iter().filter(|response| response.status == status).count();
        let [complete, pilots, dropped] = Status::ALL.map(count);
        let synthetic = responses.iter().filter(|response| response.is_synthetic).count();
        Self { complete, pilots, dropped, synthetic, warnings, rows, input }
    }

    /// Writes CSV in which no text can become a formula. It replaces no file but another scored table.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let obstacle = if self.input.is_some() && path.canonicalize().ok() == self.input {
            Some("holds the answers that are being scored")
        } else {
            let is_free = is_replaceable(path).map_err(|cause| Error::io("write", path, &cause))?;
            (!is_free).then_some("is in the way, and is not a table of scores")
        };
        if let Some(obstacle) = obstacle {
            let error = Diagnostic::conflict(format!("{} {obstacle}", path.display()));
            return Err(error.hint("choose another file with -o").into());
        }
        let bytes = table::csv(&self.rows);
        output::replace_with_bytes(path, &bytes)
    }
}

fn is_replaceable(path: &Path) -> std::io::Result<bool> {
    match path.symlink_metadata() {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(true),
        Ok(entry) if !entry.is_file() => return Ok(false),
        entry => entry?,
    };
    let mut start = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut start)?;
    Ok(text_file::text_of(&start).0.starts_with(&(LEADING_COLUMNS.join(",") + ",")))
}

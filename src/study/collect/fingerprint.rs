//! Records what must stay the same for the answers of all participants to be comparable.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::store::Store;
use super::{ANSWERS_FILE, Study};
use crate::base::diagnostic::{Diagnostic, Error, Report};

const ORDER: &str = "the order of the questions";

/// Holds each subject with its state, both in words, so that an error can say what to put back.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Fingerprint(BTreeMap<String, String>);

impl Fingerprint {
    /// The fingerprint leaves out the right answers, the titles, the texts around the questions, and spacing.
    pub fn of(study: &Study) -> Result<Self, Error> {
        let mut states = BTreeMap::from([("the length of the videos".to_owned(), format!("{} s", study.key.seconds))]);
        for (name, camera) in &study.key.videos {
            let path = study.video_path(name);
            let hash = video_hash(&path).map_err(|cause| Error::io("read", &path, &cause))?;
            states.insert(format!("the video {name}"), format!("SHA-256 {hash}"));
            states.insert(format!("the camera of {name}"), camera.clone());
        }
        let spaced = |text: &String| Vec::from_iter(text.split_whitespace()).join(" ");
        for item in study.questionnaire.items() {
            let options = String::from_iter(item.kind.options().iter().map(|option| format!(" [{}]", spaced(option))));
            let state = format!("{} ({}{options})", spaced(&item.text), item.kind.word());
            states.insert(format!("the question `{}`", item.id), state);
        }
        let parts = study.questionnaire.parts.iter();
        let ids = parts.map(|part| Vec::from_iter(part.questions.iter().map(|item| item.id.as_str())).join(", "));
        states.insert(ORDER.to_owned(), Vec::from_iter(ids).join("; "));
        Ok(Self(states))
    }

    /// Returns `None` until the first participant consents.
    pub fn load(store: &Store) -> Result<Option<Self>, Error> {
        let states = store.rows("SELECT subject, state FROM fingerprint", [], |row| row.try_into())?;
        Ok((!states.is_empty()).then(|| Self(BTreeMap::from_iter(states))))
    }

    pub fn save(&self, store: &Store) -> Result<(), Error> {
        self.0.iter().try_for_each(|row| store.execute("INSERT INTO fingerprint VALUES (?, ?)", row))
    }

    pub fn require_same_as(&self, first: &Self) -> Result<(), Error> {
        let differing = |subject: &&String| self.0.get(*subject) != first.0.get(*subject);
        let mut subjects = Vec::from_iter(self.0.keys().chain(first.0.keys()).filter(differing));
        // The order changes with every question that is added or removed.
        if subjects.iter().any(|subject| subject.starts_with("the question ")) {
            subjects.retain(|subject| *subject != ORDER);
        }
        let mut report = Report::default();
        for subject in subjects {
            let (change, remedy) = match (first.0.get(subject), self.0.contains_key(subject)) {
                (Some(state), true) => ("has changed", format!("it was: {state}. Put it back")),
                (Some(state), false) => ("has been removed", format!("it was: {state}. Put it back")),
                (None, _) => ("has been added", "remove it".to_owned()),
            };
            let error = Diagnostic::conflict(format!("{subject} {change} since the first participant began"));
            report.add(error.hint(format!("{remedy}, or move {ANSWERS_FILE} away to start the study afresh")));
        }
        report.finish().map(drop)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|(subject, state)| writeln!(f, "{subject}: {state}"))
    }
}

fn video_hash(path: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(path)?);
    if reader.fill_buf()?.get(4..8) != Some(b"ftyp") {
        return Err(io::Error::other("it is not an MP4 video"));
    }
    let mut hasher = Sha256::new();
    while let bytes @ [_, ..] = reader.fill_buf()? {
        hasher.update(bytes);
        let length = bytes.len();
        reader.consume(length);
    }
    Ok(hex(&hasher.finalize()))
}

pub(super) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

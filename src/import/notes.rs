//! Collects what the designer is told and asked of an import, each thing once.

use std::collections::BTreeSet;

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::base::diagnostic::{Diagnostic, printable};
use crate::base::yaml::write::scalar;

#[derive(Default)]
pub(crate) struct Notes {
    /// These readings have good evidence, or have no bearing on the verdict.
    pub guessed: Vec<String>,
    pub left_out: Vec<String>,
    pub questions: Vec<Question>,
    /// These are about files that cannot be read, and names in the mapping that fit nothing.
    pub warnings: Vec<Diagnostic>,
    seen: BTreeSet<String>,
    question_indices: FxHashMap<String, usize>,
}

/// A guess that bears on the verdict. It stands for all the places in the map that raise it.
#[derive(Clone)]
pub(crate) struct Question {
    /// The id names no place, so that a mapping can accept the guess for all of a game's maps.
    pub id: String,
    text: String,
    pub guess: String,
    /// This line of a mapping file accepts the guess.
    pub acceptance: String,
    /// Any one of these lines of a mapping file could answer it.
    pub answers: Vec<String>,
    /// Each place is in an area.
    pub places: Vec<(usize, DVec2)>,
}

impl Notes {
    pub fn guess(&mut self, line: impl Into<String>) {
        self.guessed.extend(Some(line.into()).filter(|line| self.seen.insert(line.clone())));
    }

    pub fn leave_out(&mut self, line: String) {
        self.left_out.extend(self.seen.insert(line.clone()).then_some(line));
    }

    /// A question that has been asked under this id keeps its first words.
    pub fn ask(&mut self, id: impl Into<String>, text: impl Into<String>, guess: impl Into<String>) -> &mut Question {
        let id = printable(&id.into());
        let index = *self.question_indices.entry(id.clone()).or_insert(self.questions.len());
        if index == self.questions.len() {
            let (text, guess) = (printable(&text.into()), printable(&guess.into()));
            let acceptance = mapping_line(&format!("accept {id}"), "yes");
            self.questions.push(Question { id, text, guess, acceptance, answers: Vec::new(), places: Vec::new() });
        }
        &mut self.questions[index]
    }
}

impl Question {
    pub fn at(&mut self, place: (usize, DVec2)) -> &mut Self {
        self.places.push(place);
        self
    }

    /// Suggests a line for a mapping file. `value` is YAML.
    pub fn answer(&mut self, key: &str, value: &str) -> &mut Self {
        let line = mapping_line(key, value);
        if self.places.len() <= 1 && !self.answers.contains(&line) {
            self.answers.push(line);
        }
        self
    }

    pub fn text(&self) -> String {
        match self.places.len() {
            0 | 1 => self.text.clone(),
            count => format!("{} The map has {count} such places.", self.text),
        }
    }
}

pub(crate) fn mapping_line(key: &str, value: &str) -> String {
    // A key of a block may have commas, which a text in a list may not.
    let bare = key.replace(',', " ");
    format!("{}: {value}", if scalar(&bare) == bare { key.to_owned() } else { scalar(key) })
}

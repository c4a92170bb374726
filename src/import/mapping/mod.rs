//! Says what a game's names mean, by the designer's mapping files and the built-in vocabulary behind them.

mod answers;
mod names;
mod reading;
mod roles;
mod settings;

use std::path::Path;

use super::words::words;
use crate::base::diagnostic::{Diagnostic, Error, Report, Span};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node, Value};
use answers::{Addition, Answers};
pub(crate) use names::Basis;
use names::Vocabulary;
pub(crate) use reading::{Field, Reading};
pub(crate) use roles::{MEANINGS, Meaning, ROLES, Role};
pub(crate) use settings::{Jump, Scope, Settings, Spot, World};

#[derive(Default)]
pub(crate) struct Mapping {
    pub words: Vocabulary,
    pub settings: Settings,
    answers: Answers,
}

impl Mapping {
    /// A later file overrules an earlier one.
    pub fn load(files: &[&Path]) -> Result<(Self, Vec<Diagnostic>), Error> {
        let (mut mapping, mut report) = (Self::default(), Report::default());
        mapping.add("vocabulary.yaml", include_bytes!("vocabulary.yaml"), false, &mut report);
        for file in files {
            mapping.add(&file.display().to_string(), &text_file::read_file(file)?, true, &mut report);
        }
        Ok((mapping, report.finish()?))
    }

    fn add(&mut self, name: &str, bytes: &[u8], is_own: bool, report: &mut Report) {
        let source = text_file::decode(name, bytes, report);
        // A file whose lines are all still to be filled in says nothing yet.
        if source.text.lines().map(str::trim).all(|line| line.is_empty() || line.starts_with('#')) {
            return;
        }
        let Some(root) = yaml::parse(&source, report) else { return };
        // Two answers may be about one class, so a key may come twice.
        let entries = if let Value::Map(entries) = &root.value {
            entries
        } else {
            report.take(root.entries()).unwrap_or_default()
        };
        let entries = entries.iter();
        let settings = entries.filter(|(key, value)| !self.answers.add(key, value, report)).cloned().collect();
        let settings = Node { value: Value::Map(settings), span: root.span.clone() };
        let top = Fields::read(&settings, "a mapping file", settings::KEYS, report);
        top.value("format", |node| node.require_format(1), report);
        self.words.add(&top, is_own, report);
        self.settings.add(&top, report);
    }

    pub fn additions(&self) -> &[Addition] {
        &self.answers.additions
    }

    /// Returns whether the designer accepts the guess of the question that has this id.
    pub fn accepts(&self, id: &str) -> bool {
        self.answers.accepted.contains(&words(id))
    }

    /// Warns of the designer's names that fit nothing, as one may be a slip that would lose a lock.
    pub fn unused(&self) -> impl Iterator<Item = Diagnostic> {
        let spans = self.words.unused().chain(self.answers.unused());
        spans.map(unknown_name)
    }
}

pub(crate) fn unknown_name(span: &Span) -> Diagnostic {
    Diagnostic::warning(format!("nothing in the map is named `{}`", span.text())).at(span)
}

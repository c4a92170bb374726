//! Collects what the designer is told of an import, each line once.

use std::collections::BTreeSet;

#[derive(Default)]
pub(super) struct Notes {
    pub guessed: Vec<String>,
    pub left_out: Vec<String>,
    pub warnings: Vec<String>,
    seen: BTreeSet<String>,
}

impl Notes {
    pub fn guess(&mut self, line: impl Into<String>) {
        self.guessed.extend(Some(line.into()).filter(|line| self.seen.insert(line.clone())));
    }

    pub fn leave_out(&mut self, line: String) {
        self.left_out.extend(self.seen.insert(line.clone()).then_some(line));
    }

    pub fn warn(&mut self, line: String) {
        self.warnings.extend(self.seen.insert(line.clone()).then_some(line));
    }
}

//! Lets the search for cures read a level again with a changed text.

use crate::level::reader;
use crate::planner::checker::Texts;
use crate::project::{Origin, Project};

impl Project {
    /// Returns the size in bytes of all the files that the level is read from.
    pub(super) fn size_of_files(&self) -> usize {
        match &self.origin {
            Origin::Yaml(document) => document.bytes(),
            Origin::Pddl(given) => given.files.iter().map(|(_, bytes)| bytes.len()).sum(),
        }
    }

    /// Reads the level again with other texts for some of its files. Returns `None` if it then does not load.
    pub(super) fn revised(&self, texts: &Texts) -> Option<Self> {
        match &self.origin {
            Origin::Yaml(document) => {
                Self::of(document.revised(texts, self.folder.as_deref()), self.folder.as_deref()).ok()
            }
            Origin::Pddl(given) => {
                let mut given = given.clone();
                for (name, bytes) in &mut given.files {
                    texts.get(name).into_iter().for_each(|text| *bytes = text.clone().into());
                }
                let (level, _) = reader::read_pddl(&given, &[]).ok()?;
                Some(Self { level, name: self.name.clone(), origin: Origin::Pddl(given), folder: self.folder.clone() })
            }
        }
    }
}

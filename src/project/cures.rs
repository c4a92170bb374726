//! Lets the search for cures read a level again with a changed text.

use super::question::Posed;
use super::{Origin, Project, Question};
use crate::level::reader;
use crate::planner::analysis::{Original, Revised, Texts};

impl Project {
    /// Gives `work` the level as it is written, with the means to read it again on the terms of `question`.
    pub(super) fn with_original<T>(&self, question: &Question, work: impl FnOnce(&Original) -> T) -> T {
        let bytes = match &self.origin {
            Origin::Yaml(document) => document.bytes(),
            Origin::Pddl(given) => given.files.iter().map(|(_, bytes)| bytes.len()).sum(),
        };
        work(&Original { rules: &self.level.rules, bytes, revise: &|texts| self.revised(texts, question) })
    }

    fn revised(&self, texts: &Texts, question: &Question) -> Option<Revised> {
        let project = match &self.origin {
            Origin::Yaml(document) => {
                Self::of(document.revised(texts, self.folder.as_deref()), self.folder.as_deref()).ok()?
            }
            Origin::Pddl(given) => {
                let mut given = given.clone();
                for (name, bytes) in &mut given.files {
                    texts.get(name).into_iter().for_each(|text| *bytes = text.clone().into());
                }
                let (level, _) = reader::read_pddl(&given, &[]).ok()?;
                Self { level, name: self.name.clone(), origin: Origin::Pddl(given), folder: self.folder.clone() }
            }
        };
        let Posed { played, rules } = project.pose(question).ok()?;
        let as_written = (*question != Question::default()).then_some(project.level.rules);
        Some(Revised { played, rules, as_written, intent: project.level.intent })
    }
}

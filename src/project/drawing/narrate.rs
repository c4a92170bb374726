//! Tells a solution or a story in words.

use std::fmt;
use std::path::PathBuf;

use super::subject::Source;
use crate::base::diagnostic::{Diagnostic, Error};
use crate::film::narrator::Narrator;
use crate::project::{GivenPlan, Limits, Observer, Project, Question, Solutions};

/// The options of [`Project::narrate`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct NarrateOptions {
    /// The level is played on these terms.
    pub question: Question,
    /// The searches give up at these limits.
    pub limits: Limits,
    /// The solution with this number, from 1, is told. By default it is the first, or for PDDL the plan that a
    /// storyboard has.
    pub solution: Option<usize>,
    /// This saved story is told in place of a solution.
    pub story: Option<PathBuf>,
    /// The plan in this file is told in place of a solution.
    pub plan: Option<PathBuf>,
    /// These folders may hold a `phrasing` of your own.
    pub libraries: Vec<PathBuf>,
}

/// The words that the narrator of a film would say.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walkthrough {
    /// The solution was chosen from this list. For a story or a given plan, it is empty.
    pub listed: Solutions,
    /// This describes the plan, if one was given.
    pub plan: Option<GivenPlan>,
    /// There are no paragraphs if the solution was not found.
    pub paragraphs: Vec<String>,
    /// These warn of stand-ins for looks and panels, which give the pronouns and moods.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Says what happens, why, and what it changes.
    pub fn narrate(&self, options: &NarrateOptions, observer: &mut dyn Observer) -> Result<Walkthrough, Error> {
        let (assets, mut warnings, mut paragraphs) =
            (self.assets(&options.libraries)?, Vec::new(), Vec::<String>::new());
        let source = Source::of(options.solution, options.story.as_deref(), options.plan.as_deref())?;
        let (listed, subject) = self.subject(source, (&options.question, &options.limits), observer)?;
        let Some(subject) = subject else { return Ok(Walkthrough { listed, plan: None, paragraphs, warnings }) };
        let stage = subject.project(self).stage(&subject.rules, &assets, &mut warnings)?;
        let cues = stage.script(&subject.story);
        for passage in
            Narrator::tell(&stage, &subject.story, &Vec::from_iter(&cues), &assets.phrasing, subject.ending.as_deref())
        {
            let text = Vec::from_iter(passage.utterances.iter().map(|utterance| utterance.written(&stage))).join(" ");
            match paragraphs.last_mut().filter(|_| !passage.starts_paragraph) {
                _ if text.is_empty() => {}
                Some(last) => last.extend([" ", &text]),
                None => paragraphs.push(text),
            }
        }
        Ok(Walkthrough { listed, plan: subject.plan.clone(), paragraphs, warnings })
    }
}

/// Displays as `narrate` prints it.
impl fmt::Display for Walkthrough {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.paragraphs.join("\n\n"))
    }
}

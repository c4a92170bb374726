//! The terms on which a level is played, as a user words them.

use super::Project;
use crate::analysis;
use crate::diagnostic::{Diagnostic, Error};
use crate::name::fold;
use crate::rules::Style;

/// The terms on which the level is played. By default, as it is written.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Question {
    /// The name of one of the level's `styles`.
    pub style: Option<String>,
}

impl Project {
    pub(super) fn pose(&self, question: &Question) -> Result<analysis::Problem<'_>, Error> {
        let style = question.style.as_deref().map(|name| self.style(name)).transpose()?.cloned();
        Ok(analysis::Problem::new(&self.level.rules, analysis::Question { style })?)
    }

    pub(super) fn style(&self, name: &str) -> Result<&Style, Diagnostic> {
        let styles = &self.level.rules.styles;
        styles.iter().find(|style| fold(&style.name) == fold(name)).ok_or_else(|| {
            Diagnostic::error(format!("the level has no style named `{name}`"))
                .hint("declare it under `styles`")
                .suggest(name, styles.iter().map(|style| style.name.as_str()))
        })
    }
}

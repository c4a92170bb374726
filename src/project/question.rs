//! The terms on which a level is played, as a user words them.

use super::Project;
use super::written_steps::readings;
use crate::base::diagnostic::{Diagnostic, Error, Report, Span};
use crate::base::name::fold;
use crate::level::rules::{Pattern, Rules, Scope, State, Style};

/// The terms on which the level is played. By default it is played as it is written.
///
/// `without` and `using` take patterns: an action, reaction or tag, with any of the names in its step
/// (`shoot broker`), or one name alone. A thing's name stands for play relying on that thing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Question {
    /// Play keeps to the style of this name, among the level's `styles`.
    pub style: Option<String>,
    /// Play must do without all that fits these patterns.
    pub without: Vec<String>,
    /// Each of these conditions counts as game over.
    pub never: Vec<String>,
    /// Reaching the goal counts only if play has used something that fits each of these patterns.
    pub using: Vec<String>,
    /// Reaching the goal counts only if a hero has visited each of these rooms.
    pub via: Vec<String>,
    /// These steps have been taken already. The other terms, and all plans and costs, start after them.
    pub after: Vec<String>,
}

/// A level under the terms of a question.
pub(crate) struct Posed {
    /// Plans are replayed by these rules, which are as written but begin at the start that was asked for.
    pub played: Rules,
    /// Searches use these rules, into which the whole question is written.
    pub rules: Rules,
}

impl Project {
    pub(super) fn pose(&self, question: &Question) -> Result<Posed, Error> {
        if !self.level.story_spec.has_goal {
            let error = Diagnostic::error(format!("{} has a story, but no `goal` to win by", self.name));
            return Err(error.hint("run `levelboard simulate` on it, and give `board` or `video` the --story").into());
        }
        let mut played = self.level.rules.clone();
        if !question.after.is_empty() {
            played.start_from(&self.state_after(&question.after)?);
        }
        let (mut rules, mut report) = (played.clone(), Report::default());
        rules.doors.retain(|_| played.semantics.walkable_doors);
        let mut patterns = |option: &str, texts: &[String]| {
            Vec::from_iter(
                texts
                    .iter()
                    .filter_map(|text| report.take(Pattern::parse(&rules, text, &Span::of_words(option, text)))),
            )
        };
        let (without, using, via) = (
            patterns("--without", &question.without),
            patterns("--using", &question.using),
            patterns("--via", &question.via),
        );
        for other in via.iter().filter(|pattern| pattern.visit(&played).is_none()) {
            report.add(
                Diagnostic::bad_option(format!("`{}` is not a room", other.text))
                    .at(&other.span)
                    .hint("use `--using` for it"),
            );
        }
        question.style.iter().filter_map(|name| report.take(self.style(name))).for_each(|style| rules.adopt(style));
        report.finish().map_err(|error| error.map(Diagnostic::in_option))?;
        if !question.never.is_empty() {
            let texts = Vec::from_iter(question.never.iter().map(|text| ("--never", text.as_str())));
            let nevers = self.read_again(&texts, false)?.1;
            rules.fail.extend(nevers.iter().map(|never| played.with_counted_held(never, &Scope::default())));
        }
        without.iter().for_each(|pattern| rules.forbid(pattern));
        rules.require_use(&Vec::from_iter(using.into_iter().chain(via).map(|pattern| vec![pattern])));
        (played.entities, played.facts) = (rules.entities.clone(), rules.facts.clone());
        Ok(Posed { played, rules })
    }

    fn style(&self, name: &str) -> Result<&Style, Diagnostic> {
        let styles = &self.level.rules.styles;
        styles.iter().find(|style| fold(&style.name) == fold(name)).ok_or_else(|| {
            Diagnostic::bad_option(format!("the level has no style named `{name}`"))
                .hint("declare it under `styles`")
                .suggest(name, styles.iter().map(|style| style.name.as_str()))
        })
    }

    fn state_after(&self, texts: &[String]) -> Result<State, Diagnostic> {
        let rules = &self.level.rules;
        let mut state = rules.settled_start()?;
        for (number, text) in (1_usize..).zip(texts) {
            let steps = readings(rules, &state, &Span::of_words("--after", text), None);
            rules.advance(&mut state, &steps.map_err(|refusal| refusal.error(Some(number)).in_option())?[0])?;
        }
        Ok(state)
    }
}

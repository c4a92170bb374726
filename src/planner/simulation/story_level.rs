//! A level as its stories play it, before anything is grounded.

use crate::base::diagnostic::{Diagnostic, Span, Spanned};
use crate::base::name::{EntityId, Sort, readable};
use crate::base::yaml::Node;
use crate::level::rules::{Condition, Fact, Phrase, Rules, State, Step, Term, Test};
use crate::level::setting::{Say, Setting};
use crate::level::story_spec::{Form, Goal, StorySpec, performer};
use crate::level::wording::{captions, listed};

/// The parts of a level that a story needs, and the state that it starts from.
pub(crate) struct StoryLevel<'l> {
    /// These rules include the actions that only stories have.
    pub rules: &'l Rules,
    pub spec: &'l StorySpec,
    pub setting: &'l Setting,
    /// No reaction has fired in this state yet.
    pub start: State,
}

impl<'l> StoryLevel<'l> {
    pub fn new(rules: &'l Rules, spec: &'l StorySpec, setting: &'l Setting) -> Result<Self, Diagnostic> {
        Ok(Self { start: rules.start()?.acted, rules, spec, setting })
    }

    /// Returns how the action of `step` is taken in a story, or `None` for a walk.
    pub fn form_of(&self, step: &Step) -> Option<&'l Form> {
        match *step {
            Step::Walk { .. } => None,
            Step::Act { action, .. } => Some(&self.spec.forms[action]),
        }
    }

    /// `every-step` follows the steps of heroes alone, so that a clock runs as it does in play.
    pub(super) fn ticks(&self, step: &Step) -> bool {
        self.form_of(step).is_none_or(|form| form.base.is_some())
            && self.rules.heroes.contains(&performer(self.rules, step.binding()))
    }

    pub(super) fn is_character(&self, entity: EntityId) -> bool {
        self.rules.entity(entity).sort == Sort::Character
    }

    /// Reads the name of an entity of one `sort`.
    pub(super) fn entity_of(&self, node: &Node, sort: Sort) -> Result<EntityId, Diagnostic> {
        let (word, rules) = (node.text()?, self.rules);
        rules.entity_named(word).filter(|&id| rules.entity(id).sort == sort).ok_or_else(|| {
            let fitting = rules.entities.iter().filter(|entity| entity.sort == sort).map(|entity| entity.name.as_str());
            Diagnostic::error(format!("no {} named `{word}`", sort.word())).at(&node.span).suggest(word, fitting)
        })
    }

    /// Returns the steps that `text` may mean. They may be anyone's, and not only a hero's.
    pub fn steps_written(&self, text: &str, span: &Span) -> Result<Vec<Step>, Diagnostic> {
        let mut rules = self.rules.for_whole_cast();
        rules.actions.truncate(rules.actions.len() - self.spec.actions.len());
        rules.steps_written(text, span)
    }

    pub(super) fn label(&self, entity: EntityId) -> &str {
        &self.setting.entity(entity).label
    }

    pub(super) fn said(&self, pieces: &[Say], binding: &[EntityId]) -> String {
        captions::said(self.setting, pieces, binding)
    }

    /// Words a goal as it reads after "to", such as "stop the wedding".
    pub(super) fn goal_words(&self, goal: usize, binding: &[EntityId]) -> String {
        let goal = &self.spec.goals[goal];
        let by_name = || self.with_objects(&goal.name, binding.get(1..).unwrap_or_default());
        // It goes in the middle of a sentence, so a label that begins it gets no capital.
        let said = |says: &Vec<Say>| {
            self.said(&[&[Say::Text("to ".to_owned())], &says[..]].concat(), binding)["to".len()..].trim().to_owned()
        };
        goal.says.as_ref().map_or_else(by_name, said)
    }

    pub(super) fn with_objects(&self, verb: &str, objects: &[EntityId]) -> String {
        let labels = Vec::from_iter(objects.iter().map(|&object| self.label(object)));
        format!("{} {}", readable(verb), listed(&labels)).trim().to_owned()
    }
}

/// Returns the condition that its owner wants `goal`. A goal that has no fact for that is always wanted.
pub(super) fn is_wanted(goal: &Goal) -> Condition {
    let fact = goal.wanted.map(|relation| Fact::Holds(Phrase { relation, terms: vec![Term::Parameter(0)] }));
    fact.map(|fact| Condition::Test(Spanned { value: Test::Fact(fact), span: goal.span.clone() })).unwrap_or_default()
}

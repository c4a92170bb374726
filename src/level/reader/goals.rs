//! The goals of a story's characters, and the way-points, constraints and inference rules that are written like them.

use super::Reader;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{Sort, fold, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Condition, Domain, Parameter, Sense};
use crate::level::story_spec::Goal;

pub(super) const GOAL_KEYS: &[&str] = &["with", "importance", "when", "once", "until", "fails", "by", "using", "says"];
pub(super) const INFERENCE_KEYS: &[&str] = &["with", "importance", "when", "once", "until", "says"];
pub(super) const LANDMARK_KEYS: &[&str] = &["until", "says"];

pub(super) fn never() -> Condition {
    Condition::Any(Vec::new())
}

/// The relation for `who wants goal`.
pub(super) fn wanting(goal: &str) -> String {
    format!("wants {goal}")
}

impl Reader {
    /// Before any fact that may name one.
    pub(super) fn declare_goals(&mut self, section: Option<&Node>) {
        for (name, ..) in self.section(section) {
            self.relations.declare(&wanting(name), None, Sense::Wanting);
            self.names.goals.push(fold(name));
        }
    }

    pub(super) fn goal_named(&self, word: &str, span: &crate::base::diagnostic::Span) -> Result<usize, Diagnostic> {
        self.names.goals.iter().position(|goal| *goal == fold(word)).ok_or_else(|| {
            let error = Diagnostic::error(format!("no goal named `{word}`")).at(&span.narrow(word));
            error.hint("declare it under `story.goals`").suggest(word, self.names.goals.iter().map(String::as_str))
        })
    }

    /// Each of them is tied to `story.goals` by its place, so these come first.
    pub(super) fn goals(&mut self, section: Option<&Node>) {
        for index in self.goal_section(section, "a goal", GOAL_KEYS) {
            let goal = &mut self.story_spec.goals[index];
            goal.wanted = self.relations.named(&wanting(&goal.name));
            let owners = goal.parameters.first().map_or(&[][..], |first| &first.domain.members);
            if goal.parameters.is_empty() || owners.iter().any(|&id| self.rules.entity(id).sort != Sort::Character) {
                let error = Diagnostic::error(format!("the goal `{}` is nobody's", goal.name)).at(&goal.span);
                self.report.add(error.hint("let its first parameter stand for a character: `with: {who: character}`"));
            }
        }
        let goals = &self.story_spec.goals;
        for (index, goal) in goals.iter().enumerate() {
            if leads_to(goals, index, index, &mut vec![false; goals.len()]) {
                let error =
                    Diagnostic::error(format!("the goal `{}` is refined into itself", goal.name)).at(&goal.span);
                self.report.add(error.hint("take it out of a `by`"));
            }
        }
    }

    /// Gives their places among the goals.
    pub(super) fn goal_section(&mut self, section: Option<&Node>, owner: &str, keys: &[&'static str]) -> Vec<usize> {
        let first = self.story_spec.goals.len();
        for (name, key, value) in self.section(section) {
            let fields = Fields::read(value, owner, keys, &mut self.report);
            if fields.get("until").or(fields.get("by")).or(fields.get("fails")).is_none() && !fields.has_unknown_keys {
                let error = Diagnostic::error(format!("`{name}` does not say when it is reached")).at(&key.span);
                self.report.add(error.hint("add `until: [conditions]`"));
            }
            let (parameters, goal) = self.scoped(fields.get("with"), |reader| reader.goal(name, key, &fields));
            self.story_spec.goals.push(Goal { parameters, ..goal });
        }
        (first..self.story_spec.goals.len()).collect()
    }

    fn goal(&mut self, name: &str, key: &Node, fields: &Fields) -> Goal {
        let by = Vec::from_iter(fields.items("by").iter().map(|node| self.goal_named(name_of(node)?, &node.span)));
        let until = fields.get("until").map_or_else(never, |node| self.all(node.items()));
        let plain = Goal::reaching(&printed(name), until, &key.span);
        Goal {
            importance: fields
                .value("importance", |node| node.whole(1..=10), &mut self.report)
                .unwrap_or(plain.importance),
            when: self.all(fields.items("when")),
            once: self.all(fields.items("once")),
            fails: Condition::Any(self.conditions(fields.items("fails"))),
            by: by.into_iter().filter_map(|goal| self.report.take(goal)).collect(),
            using: fields
                .written("using")
                .map(|node| node.items().iter().flat_map(|word| self.actions_called(word)).collect()),
            says: self.sentence(fields, "says"),
            ..plain
        }
    }

    /// By name or by tag.
    fn actions_called(&mut self, node: &Node) -> Vec<usize> {
        let Some(word) = self.report.take(name_of(node)) else { return Vec::new() };
        let actions = &self.rules.actions;
        let is_called =
            |&index: &usize| fold(&actions[index].name) == fold(word) || actions[index].tags.contains(&fold(word));
        let found = Vec::from_iter((0..actions.len()).filter(is_called));
        if found.is_empty() {
            let known = actions.iter().flat_map(|action| action.tags.iter().chain([&action.name])).map(String::as_str);
            self.report
                .add(Diagnostic::error(format!("no action or tag named `{word}`")).at(&node.span).suggest(word, known));
        }
        found
    }

    /// In a level that gives nobody a goal, its heroes want to win.
    pub(super) fn add_winning(&mut self, root: &Node) {
        let heroes = Domain { members: self.rules.heroes.clone(), outer: Vec::new() };
        let (until, fails) = (self.rules.goal.clone(), Condition::Any(self.rules.fail.clone()));
        // The level's conditions count their own parameters from 0.
        let (until, fails) = (until.nested(1), fails.nested(1));
        let parameters = vec![Parameter { name: "who".to_owned(), domain: heroes }];
        self.story_spec.goals.push(Goal { parameters, fails, ..Goal::reaching("win", until, &root.span) });
    }
}

fn leads_to(goals: &[Goal], from: usize, to: usize, seen: &mut [bool]) -> bool {
    let mut next = goals[from].by.iter().filter(|&&next| next < goals.len());
    next.any(|&next| next == to || !std::mem::replace(&mut seen[next], true) && leads_to(goals, next, to, seen))
}

//! Reads the goals of a story's characters, and the way-points, constraints and inference rules that are written like
//! them.

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{Sort, fold, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::parser::Parser;
use crate::level::reader::language::relations::{Relations, wanting};
use crate::level::reader::values::{name_of, named_entries};
use crate::level::rules::{Action, Condition, Domain, Parameter, Rules, Sense};
use crate::level::story_spec::Goal;

pub(crate) const GOAL_KEYS: &[&str] = &["with", "importance", "when", "once", "until", "fails", "by", "using", "says"];
pub(crate) const INFERENCE_KEYS: &[&str] = &["with", "importance", "when", "once", "until", "says"];
pub(crate) const LANDMARK_KEYS: &[&str] = &["until", "says"];

/// Declares the names of `story.goals`, which must be done before any fact that may name one is read.
pub(super) fn declare(section: Option<&Node>, parser: &mut Parser) {
    for (name, ..) in named_entries(section, &mut parser.report) {
        parser.relations.declare(&wanting(name), None, Sense::Wanting);
        parser.symbols.declare_goal(name);
    }
}

/// Holds all goals of a story. Those of `story.goals` come first, so that their indices are those in the symbol table.
pub(super) struct GoalList {
    pub goals: Vec<Goal>,
}

impl GoalList {
    /// Reads `story.goals`.
    pub fn read(section: Option<&Node>, rules: &Rules, parser: &mut Parser) -> Self {
        let mut list = Self { goals: Vec::new() };
        list.add_section(section, "a goal", GOAL_KEYS, rules, parser);
        for goal in &mut list.goals {
            goal.wanted = parser.relations.named(&wanting(&goal.name));
            let owners = goal.parameters.first().map_or(&[][..], |first| &first.domain.members);
            if goal.parameters.is_empty() || owners.iter().any(|&id| rules.entity(id).sort != Sort::Character) {
                let error = Diagnostic::error(format!("the goal `{}` is nobody's", goal.name)).at(&goal.span);
                parser
                    .report
                    .add(error.hint("let its first parameter stand for a character: `with: {who: character}`"));
            }
        }
        let goals = &list.goals;
        for (index, goal) in goals.iter().enumerate() {
            if leads_to(goals, index, index, &mut vec![false; goals.len()]) {
                let error =
                    Diagnostic::error(format!("the goal `{}` is refined into itself", goal.name)).at(&goal.span);
                parser.report.add(error.hint("take it out of a `by`"));
            }
        }
        list
    }

    /// Adds the goals of a section, and returns their indices. `owner` names one of them in messages.
    pub fn add_section(
        &mut self,
        section: Option<&Node>,
        owner: &str,
        keys: &[&'static str],
        rules: &Rules,
        parser: &mut Parser,
    ) -> Vec<usize> {
        let first = self.goals.len();
        for (name, key, value) in named_entries(section, &mut parser.report) {
            let fields = Fields::read(value, owner, keys, &mut parser.report);
            if fields.get("until").or(fields.get("by")).or(fields.get("fails")).is_none() && !fields.has_unknown_keys {
                let error = Diagnostic::error(format!("`{name}` does not say when it is reached")).at(&key.span);
                parser.report.add(error.hint("add `until: [conditions]`"));
            }
            let (parameters, goal) =
                parser.scoped(fields.get("with"), |parser| read_goal(name, key, &fields, &rules.actions, parser));
            self.goals.push(Goal { parameters, ..goal });
        }
        (first..self.goals.len()).collect()
    }

    /// In a level that gives nobody a goal, its heroes want to win.
    pub fn add_winning(&mut self, root: &Node, rules: &Rules) {
        let heroes = Domain { members: rules.heroes.clone(), outer: Vec::new() };
        let (until, fails) = (rules.goal.clone(), Condition::Any(rules.fail.clone()));
        // The level's conditions count their own parameters from 0.
        let (until, fails) = (until.nested(1), fails.nested(1));
        let parameters = vec![Parameter { name: "who".to_owned(), domain: heroes }];
        self.goals.push(Goal { parameters, fails, ..Goal::reaching("win", until, &root.span) });
    }

    pub fn warn_of_unwanted(&self, relations: &Relations, report: &mut Report) {
        let goals = &self.goals;
        for (index, goal) in goals.iter().enumerate() {
            let is_refinement = goals.iter().any(|other| other.by.contains(&index));
            if goal.wanted.is_some_and(|wanted| !relations.is_set(wanted)) && !is_refinement {
                let warning = Diagnostic::warning(format!("nobody ever wants `{}`", goal.name)).at(&goal.span);
                report.add(
                    warning
                        .hint(format!("put `NAME wants {}` in `facts` or an effect, or the goal in a `by`", goal.name)),
                );
            }
        }
    }
}

fn read_goal(name: &str, key: &Node, fields: &Fields, actions: &[Action], parser: &mut Parser) -> Goal {
    let by =
        Vec::from_iter(fields.items("by").iter().map(|node| parser.symbols.goal_named(name_of(node)?, &node.span)));
    let until = fields.get("until").map_or(Condition::constant(false), |node| parser.all(node.items()));
    let plain = Goal::reaching(&printed(name), until, &key.span);
    Goal {
        importance: fields
            .value("importance", |node| node.whole(1..=10), &mut parser.report)
            .unwrap_or(plain.importance),
        when: parser.all(fields.items("when")),
        once: parser.all(fields.items("once")),
        fails: Condition::Any(parser.conditions(fields.items("fails"))),
        by: by.into_iter().filter_map(|goal| parser.report.take(goal)).collect(),
        using: fields.written("using").map(|node| {
            node.items().iter().flat_map(|word| actions_called(word, actions, &mut parser.report)).collect()
        }),
        says: parser.sentence(fields, "says"),
        ..plain
    }
}

/// Returns the actions that have this name or tag.
fn actions_called(node: &Node, actions: &[Action], report: &mut Report) -> Vec<usize> {
    let Some(word) = report.take(name_of(node)) else { return Vec::new() };
    let is_called =
        |&index: &usize| fold(&actions[index].name) == fold(word) || actions[index].tags.contains(&fold(word));
    let found = Vec::from_iter((0..actions.len()).filter(is_called));
    if found.is_empty() {
        let known = actions.iter().flat_map(|action| action.tags.iter().chain([&action.name])).map(String::as_str);
        report.add(Diagnostic::error(format!("no action or tag named `{word}`")).at(&node.span).suggest(word, known));
    }
    found
}

fn leads_to(goals: &[Goal], from: usize, to: usize, seen: &mut [bool]) -> bool {
    let mut next = goals[from].by.iter().filter(|&&next| next < goals.len());
    next.any(|&next| next == to || !std::mem::replace(&mut seen[next], true) && leads_to(goals, next, to, seen))
}

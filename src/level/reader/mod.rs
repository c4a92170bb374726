//! Reads and checks a level file, giving its `Rules` and its `Setting`. It knows nothing of search.

mod actions;
mod behaviour;
mod counted;
mod document;
mod entailment;
mod film;
mod from_pddl;
mod intent;
mod language;
mod lints;
mod open_questions;
mod pins;
mod schema;
mod story;
mod turns;
mod values;
mod world;

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node};
use crate::level::film_settings::FilmSettings;
use crate::level::pin::Pin;
use crate::level::rules::{Condition, Intent, Rules};
use crate::level::setting::{Setting, Wording};
use crate::level::story_spec::StorySpec;
use actions::ActionTable;
pub(crate) use document::Document;
pub(crate) use from_pddl::{PddlFiles, read_pddl};
use language::parser::Parser;
use lints::{IgnoredFacts, PictureWords};
pub(crate) use schema::{Vocabulary, schema};
use values::folded_names;
use world::{World, patrols};

const FORMAT: i32 = 1;
const KEYS: &[&str] = &[
    "format",
    "title",
    "use",
    "include",
    "hero",
    "kinds",
    "rooms",
    "doors",
    "door-needs",
    "cast",
    "things",
    "numbers",
    "counted",
    "optional",
    "facts",
    "every-step",
    "off-turn",
    "entails",
    "on-patrol",
    "watched",
    "goal",
    "fail",
    "actions",
    "reactions",
    "styles",
    "approaches",
    "expect",
    "open-questions",
    "revision",
    "pins",
    "film",
    "story",
];

#[derive(Default)]
pub(crate) struct Level {
    pub rules: Rules,
    pub intent: Intent,
    pub setting: Setting,
    pub story_spec: StorySpec,
    pub pins: Vec<Pin>,
    pub film_settings: FilmSettings,
    pub warnings: Vec<Diagnostic>,
}

/// Reads a level, and also more `conditions` in its words, each of which comes with what stands for its file in messages.
/// `as_story` gives even a level with no `story` all that one needs.
pub(crate) fn read(
    document: &Document,
    conditions: &[(&str, &str)],
    as_story: bool,
) -> Result<(Level, Vec<Condition>), Error> {
    let mut parser = Parser { report: document.report.clone(), ..Parser::default() };
    let mut parse = |&(name, text): &(&str, &str)| {
        yaml::parse(&text_file::decode(name, text.as_bytes(), &mut parser.report), &mut parser.report)
    };
    let nodes = Vec::from_iter(conditions.iter().filter_map(&mut parse));
    let read = document.root.as_ref().map(|root| read_sections(root, document, &nodes, as_story, &mut parser));
    let (level, conditions) = read.unwrap_or_default();
    Ok((Level { warnings: parser.report.finish()?, ..level }, conditions))
}

#[cfg(test)]
pub(crate) fn read_alone(name: &str, bytes: &[u8]) -> Result<Level, Error> {
    read(&Document::read(name, bytes, None), &[], false).map(|(level, _)| level)
}

/// Reads each section after those that declare what it may name.
fn read_sections(
    root: &Node,
    document: &Document,
    more: &[Node],
    as_story: bool,
    parser: &mut Parser,
) -> (Level, Vec<Condition>) {
    let top = Fields::read(root, "a level", KEYS, &mut parser.report);
    let goal = top.get("goal").filter(|node| !node.is_empty());
    require_hero_and_goal(root, &top, goal, &mut parser.report);
    let (title, revision) = title_and_revision(&top, document, &mut parser.report);

    parser.symbols.kinds.declare(top.get("kinds"), &mut parser.report);
    let story = top.written("story").map(|node| Fields::read(node, "`story`", story::STORY_KEYS, &mut parser.report));
    let story = story.or(as_story.then(Fields::default));
    let mut spec = StorySpec { has_goal: goal.is_some(), ..StorySpec::default() };
    if let Some(story) = &story {
        story::declare_minds(story, &mut spec, parser);
    }
    parser.relations.declare_numbers(top.get("numbers"), &mut parser.report);
    parser.relations.optional = folded_names(top.items("optional"), &mut parser.report);
    let World { mut rules, mut setting, door_seconds, general_needs } =
        World::read(root, &top, story.is_some(), parser);

    rules.facts = parser.effects(top.items("facts"));
    rules.every_step = parser.effects(top.items("every-step"));
    let on_patrol = patrols::on_patrol(top.items("on-patrol"), &setting.patrols, parser);
    rules.every_step.extend(patrols::advance(&setting.patrols, &on_patrol, &mut parser.relations));
    setting.watched = top.get("watched").map(|node| patrols::watched(node, parser));
    rules.goal = goal.map_or(Condition::constant(false), |node| parser.all(node.items()));
    rules.fail = parser.conditions(top.items("fail"));
    let (played, mut actions) = ActionTable::read(top.get("actions"), parser);
    rules.actions = played;
    (rules.reactions, setting.reactions) = behaviour::reactions(top.get("reactions"), parser);
    general_needs.apply(&parser.usage, &mut rules, &mut setting.doors);
    counted::read(top.get("counted"), &mut rules, parser);
    // The reactions that do the counting have no words of their own.
    setting.reactions.resize_with(rules.reactions.len(), Wording::default);
    turns::off_turn(top.get("off-turn"), &mut rules, parser);
    entailment::read(top.get("entails"), &mut rules, &mut parser.relations, &mut parser.report);
    rules.styles = behaviour::styles(top.get("styles"), &rules, parser);

    spec.unseen = std::mem::take(&mut actions.unseen);
    if spec.has_goal {
        spec.left_to_chance = story::left_to_chance(&actions.forms, &rules, &mut parser.report);
    }
    if let Some(story) = &story {
        story::read(root, story, &rules, &mut spec, &mut actions, parser);
    }
    let more = parser.conditions(more);
    parser.relations.check(&parser.symbols, &mut parser.report);
    rules.relations = parser.relations.to_vec();

    let ActionTable { wordings, forms, unplayed, views, .. } = actions;
    let mut level = Level {
        rules,
        setting: Setting { title, revision, actions: wordings, ..setting },
        story_spec: StorySpec { actions: unplayed, forms, views, door_seconds, ..spec },
        ..Level::default()
    };
    // Patterns name actions and doors, so a mistake in those would only be reported twice.
    if !parser.report.has_errors() {
        finish(&mut level, &top, &on_patrol, parser);
    }
    (level, more)
}

/// Runs the checks, and reads the sections, that need finished rules.
fn finish(level: &mut Level, top: &Fields, on_patrol: &Condition, parser: &mut Parser) {
    counted::count_in_endings(&mut level.rules);
    let (rules, Parser { symbols, relations, usage, report }) = (&level.rules, parser);
    PictureWords { rules, symbols, relations, usage, patrols: &level.setting.patrols, on_patrol }.warn(report);
    IgnoredFacts { rules, symbols, relations, usage }.warn(report);
    level.intent = intent::read(top, rules, report);
    level.intent.open_questions = open_questions::read(top.items("open-questions"), report);
    level.pins = pins::read(top.get("pins"), rules, symbols, report);
    level.film_settings = film::read(top.get("film"), symbols, report);
}

/// Only a level with a `story` can do without them.
fn require_hero_and_goal(root: &Node, top: &Fields, goal: Option<&Node>, report: &mut Report) {
    for (key, node, example) in [("hero", top.get("hero"), "hero: agent"), ("goal", goal, "goal: agent in vault")] {
        if node.is_none() && top.written("story").is_none() {
            let error = match top.get(key) {
                Some(empty) => Diagnostic::error(format!("the `{key}` is empty")).at(&empty.span),
                None => Diagnostic::error(format!("the level has no `{key}`")).at(&root.span),
            };
            report.add(error.hint(format!("add a line such as `{example}`")));
        }
    }
}

fn title_and_revision(top: &Fields, document: &Document, report: &mut Report) -> (String, String) {
    let title = match top.value("title", Node::text, report).filter(|title| !title.is_empty()) {
        Some(title) => title.to_owned(),
        None => Path::new(&document.name).file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    let revision = match top.value("revision", Node::text, report) {
        Some(revision) => format!("{revision} ({})", document.fingerprint),
        None => document.fingerprint.clone(),
    };
    match top.items("open-questions").len() {
        0 => (title, revision),
        count => (title, format!("{revision}, with {}", crate::base::name::counted(count, "open question"))),
    }
}

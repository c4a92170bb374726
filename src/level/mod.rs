//! Reads and checks a level file, giving its `Rules` and its `Setting`. Knows nothing of search.

mod behaviour;
mod episodes;
mod facts;
mod film;
mod floor_plan;
mod from_pddl;
mod goals;
mod intent;
mod kinds;
mod logic;
mod manner;
mod names;
mod pins;
mod placing;
mod relations;
mod story;
mod world;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::filming::Filming;
use crate::pin::Pin;
use crate::premise::Premise;
use crate::rules::{Condition, Intent, Rules};
use crate::setting::Setting;
use crate::yaml::{self, Fields, Node};
pub(crate) use from_pddl::{PddlFiles, read_pddl};
use names::Names;
use relations::Relations;

const FORMAT: i32 = 1;
const KEYS: &[&str] = &[
    "format",
    "title",
    "hero",
    "kinds",
    "rooms",
    "doors",
    "cast",
    "things",
    "numbers",
    "facts",
    "every-step",
    "goal",
    "fail",
    "actions",
    "reactions",
    "styles",
    "approaches",
    "expect",
    "revision",
    "pins",
    "film",
    "story",
];

pub(crate) struct Level {
    pub rules: Rules,
    pub intent: Intent,
    pub setting: Setting,
    pub premise: Premise,
    pub pins: Vec<Pin>,
    pub filming: Filming,
    pub warnings: Vec<Diagnostic>,
}

/// What the parts of the reader share while they work through one level.
#[derive(Default)]
struct Reader {
    report: Report,
    names: Names,
    relations: Relations,
    scope: Vec<logic::Declared>,
    rules: Rules,
    intent: Intent,
    setting: Setting,
    premise: Premise,
    /// Whether characters have feelings and goals.
    has_minds: bool,
    pins: Vec<Pin>,
    filming: Filming,
}

/// `name` stands for the file in messages, and gives the title where the level has none.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Level, Error> {
    read_with(name, bytes, &[], false).map(|(level, _)| level)
}

/// Also reads more conditions, in the level's words. Each comes with what stands for its file in messages.
/// `as_story` gives even a level with no `story` all that one needs.
pub(crate) fn read_with(
    name: &str,
    bytes: &[u8],
    conditions: &[(&str, &str)],
    as_story: bool,
) -> Result<(Level, Vec<Condition>), Error> {
    let mut reader = Reader { has_minds: as_story, ..Reader::default() };
    let source = yaml::decode(name, bytes, &mut reader.report);
    let mut parse = |&(name, text): &(&str, &str)| {
        yaml::parse(&yaml::decode(name, text.as_bytes(), &mut reader.report), &mut reader.report)
    };
    let (nodes, mut conditions) = (Vec::from_iter(conditions.iter().filter_map(&mut parse)), Vec::new());
    if let Some(root) = yaml::parse(&source, &mut reader.report) {
        reader.setting.title = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        reader.setting.revision = fingerprint(&source.text);
        conditions = reader.level(&root, &nodes).unwrap_or_default();
    }
    Ok((reader.finish()?, conditions))
}

/// Seven hexadecimal digits of FNV-1a, which are the same whatever the line endings.
fn fingerprint(text: &str) -> String {
    let bytes = text.lines().flat_map(|line| line.trim_end().bytes().chain(*b"\n"));
    format!("{:07x}", bytes.fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)) >> 4)
}

impl Reader {
    fn finish(self) -> Result<Level, Error> {
        let Self { report, rules, intent, setting, premise, pins, filming, .. } = self;
        Ok(Level { warnings: report.finish()?, rules, intent, setting, premise, pins, filming })
    }

    /// Gives the conditions of `more`.
    fn level(&mut self, root: &Node, more: &[Node]) -> Option<Vec<Condition>> {
        if root.entries().is_err() {
            self.report.add(root.expected("a level").hint("a level has keys such as `hero:` and `goal:`"));
            return None;
        }
        let top = Fields::read(root, "a level", KEYS, &mut self.report);
        if let Some(node) = top.get("format")
            && let Some(format) = self.report.take(node.integer())
            && format != FORMAT
        {
            // The other messages would be about a format that we do not know.
            self.report = Report::default();
            let error = Diagnostic::error(format!("this levelboard reads format {FORMAT}, not {format}"));
            self.report.add(error.at(&node.span).hint("write `format: 1`, or update levelboard"));
            return None;
        }
        for (key, example) in [("hero", "hero: agent"), ("goal", "goal: agent in vault")] {
            if top.get(key).is_none() && top.written("story").is_none() {
                let error = Diagnostic::error(format!("the level has no `{key}`")).at(&root.span);
                self.report.add(error.hint(format!("add a line such as `{example}`")));
            }
        }
        if let Some(title) = top.value("title", Node::text, &mut self.report).filter(|title| !title.is_empty()) {
            self.setting.title = title.to_owned();
        }
        if let Some(revision) = top.value("revision", Node::text, &mut self.report) {
            self.setting.revision = format!("{revision} ({})", self.setting.revision);
        }
        self.kinds(top.get("kinds"));
        let story = top.written("story").map(|node| Fields::read(node, "`story`", story::STORY_KEYS, &mut self.report));
        (self.has_minds, self.premise.has_goal) = (self.has_minds || story.is_some(), top.get("goal").is_some());
        let story = story.unwrap_or_default();
        if self.has_minds {
            self.declare_minds(&story);
        }
        self.numbers(top.get("numbers"));
        self.world(root, &top);
        self.rules.facts = self.effects(top.items("facts"));
        self.rules.every_step = self.effects(top.items("every-step"));
        self.rules.goal = top.get("goal").map_or_else(goals::never, |node| self.all(node.items()));
        self.rules.fail = self.conditions(top.items("fail"));
        self.actions(top.get("actions"));
        self.reactions(top.get("reactions"));
        self.styles(top.get("styles"));
        self.warn_of_luck();
        if self.has_minds {
            self.story(root, &story);
        }
        let more = self.conditions(more);
        self.finish_relations();
        // Patterns name actions and doors, so a slip in those would only be reported twice.
        if !self.report.has_errors() {
            self.approaches(top.get("approaches"));
            self.expectations(top.get("expect"));
            self.pins(top.get("pins"));
            self.film(top.get("film"));
        }
        Some(more)
    }

    /// The `name: value` pairs of a section, without those whose key is no name.
    fn section<'a>(&mut self, node: Option<&'a Node>) -> Vec<(&'a str, &'a Node, &'a Node)> {
        let entries = node.and_then(|node| self.report.take(node.entries())).unwrap_or_default();
        entries.iter().filter_map(|(key, value)| Some((self.report.take(names::name_of(key))?, key, value))).collect()
    }
}

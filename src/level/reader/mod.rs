//! Reads and checks a level file, giving its `Rules` and its `Setting`. Knows nothing of search.

mod behaviour;
mod counted;
mod document;
mod doors;
mod entailment;
mod episodes;
mod facts;
mod film;
mod floor_plan;
mod from_pddl;
mod goals;
mod intent;
mod kinds;
mod layers;
mod logic;
mod lookalikes;
mod manner;
mod misfits;
mod names;
mod patrols;
mod pins;
mod placing;
mod relations;
mod schema;
mod slips;
mod story;
mod turns;
mod world;

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::text_file;
use crate::base::yaml::{self, Fields, Node};
use crate::level::film_settings::FilmSettings;
use crate::level::pin::Pin;
use crate::level::rules::{Condition, Intent, Rules};
use crate::level::setting::Setting;
use crate::level::story_spec::StorySpec;
pub(crate) use document::Document;
pub(crate) use from_pddl::{PddlFiles, read_pddl};
use names::Names;
use relations::Relations;
pub(crate) use schema::{Vocabulary, schema};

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
    "revision",
    "pins",
    "film",
    "story",
];

pub(crate) struct Level {
    pub rules: Rules,
    pub intent: Intent,
    pub setting: Setting,
    pub story_spec: StorySpec,
    pub pins: Vec<Pin>,
    pub film_settings: FilmSettings,
    pub warnings: Vec<Diagnostic>,
}

/// What the parts of the reader share while they work through one level.
#[derive(Default)]
struct Reader {
    report: Report,
    names: Names,
    relations: Relations,
    misfits: misfits::Misfits,
    scope: Vec<logic::Declared>,
    /// What `door-needs` asks of every `door`, for each that has a name.
    general_needs: Vec<(crate::base::name::EntityId, Condition)>,
    rules: Rules,
    intent: Intent,
    setting: Setting,
    story_spec: StorySpec,
    /// Whether characters have feelings and goals.
    has_minds: bool,
    pins: Vec<Pin>,
    film_settings: FilmSettings,
}

/// Also reads more conditions, in the level's words. Each comes with what stands for its file in messages.
/// `as_story` gives even a level with no `story` all that one needs.
pub(crate) fn read(
    document: &Document,
    conditions: &[(&str, &str)],
    as_story: bool,
) -> Result<(Level, Vec<Condition>), Error> {
    let mut reader = Reader { has_minds: as_story, report: document.report.clone(), ..Reader::default() };
    let mut parse = |&(name, text): &(&str, &str)| {
        yaml::parse(&text_file::decode(name, text.as_bytes(), &mut reader.report), &mut reader.report)
    };
    let nodes = Vec::from_iter(conditions.iter().filter_map(&mut parse));
    reader.setting.title = Path::new(&document.name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
    reader.setting.revision.clone_from(&document.fingerprint);
    let conditions = document.root.as_ref().map(|root| reader.level(root, &nodes)).unwrap_or_default();
    Ok((reader.finish()?, conditions))
}

#[cfg(test)]
pub(crate) fn read_alone(name: &str, bytes: &[u8]) -> Result<Level, Error> {
    read(&Document::read(name, bytes, None), &[], false).map(|(level, _)| level)
}

impl Reader {
    fn finish(self) -> Result<Level, Error> {
        let Self { report, rules, intent, setting, story_spec, pins, film_settings, .. } = self;
        Ok(Level { warnings: report.finish()?, rules, intent, setting, story_spec, pins, film_settings })
    }

    /// Gives the conditions of `more`.
    fn level(&mut self, root: &Node, more: &[Node]) -> Vec<Condition> {
        let top = Fields::read(root, "a level", KEYS, &mut self.report);
        let goal = top.get("goal").filter(|node| !node.is_empty());
        for (key, node, example) in [("hero", top.get("hero"), "hero: agent"), ("goal", goal, "goal: agent in vault")] {
            if node.is_none() && top.written("story").is_none() {
                let error = match top.get(key) {
                    Some(empty) => Diagnostic::error(format!("the `{key}` is empty")).at(&empty.span),
                    None => Diagnostic::error(format!("the level has no `{key}`")).at(&root.span),
                };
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
        (self.has_minds, self.story_spec.has_goal) = (self.has_minds || story.is_some(), goal.is_some());
        let story = story.unwrap_or_default();
        if self.has_minds {
            self.declare_minds(&story);
        }
        self.numbers(top.get("numbers"));
        self.relations.optional = self.words(top.items("optional"));
        self.world(root, &top);
        self.rules.facts = self.effects(top.items("facts"));
        self.rules.every_step = self.effects(top.items("every-step"));
        let on_patrol = self.walk_patrols(&top);
        self.watched(top.get("watched"));
        self.rules.goal = goal.map_or_else(goals::never, |node| self.all(node.items()));
        self.rules.fail = self.conditions(top.items("fail"));
        self.actions(top.get("actions"));
        self.reactions(top.get("reactions"));
        self.add_general_needs();
        self.counted(top.get("counted"));
        self.off_turn(top.get("off-turn"));
        self.entailments(top.get("entails"));
        self.styles(top.get("styles"));
        self.note_luck();
        if self.has_minds {
            self.story(root, &story);
        }
        let more = self.conditions(more);
        self.finish_relations();
        // Patterns name actions and doors, so a slip in those would only be reported twice.
        if !self.report.has_errors() {
            self.count_in_endings();
            self.warn_of_lookalikes(&on_patrol);
            self.warn_of_misfits();
            self.approaches(top.get("approaches"));
            self.expectations(top.get("expect"));
            self.pins(top.get("pins"));
            self.film(top.get("film"));
        }
        more
    }

    /// The `name: value` pairs of a section, without those whose key is no name.
    fn section<'a>(&mut self, node: Option<&'a Node>) -> Vec<(&'a str, &'a Node, &'a Node)> {
        let entries = node.and_then(|node| self.report.take(node.entries())).unwrap_or_default();
        entries.iter().filter_map(|(key, value)| Some((self.report.take(names::name_of(key))?, key, value))).collect()
    }
}

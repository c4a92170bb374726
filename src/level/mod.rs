//! Reads and checks a level file, giving its `Rules` and its `Setting`. Knows nothing of search.

mod behaviour;
mod facts;
mod kinds;
mod logic;
mod names;
mod relations;
mod world;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Error, Report};
use crate::rules::Rules;
use crate::setting::Setting;
use crate::yaml::{self, Fields, Node};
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
];

pub(crate) struct Level {
    pub rules: Rules,
    pub setting: Setting,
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
    setting: Setting,
}

/// `name` stands for the file in messages, and gives the title where the level has none.
pub(crate) fn read(name: &str, bytes: &[u8]) -> Result<Level, Error> {
    let mut reader = Reader::default();
    let source = yaml::decode(name, bytes, &mut reader.report);
    if let Some(root) = yaml::parse(&source, &mut reader.report) {
        reader.setting.title = Path::new(name).file_stem().unwrap_or_default().to_string_lossy().into_owned();
        reader.level(&root);
    }
    let warnings = reader.report.finish()?;
    Ok(Level { rules: reader.rules, setting: reader.setting, warnings })
}

impl Reader {
    fn level(&mut self, root: &Node) {
        if root.entries().is_err() {
            return self.report.add(root.expected("a level").hint("a level has keys such as `hero:` and `goal:`"));
        }
        let top = Fields::read(root, "a level", KEYS, &mut self.report);
        if let Some(node) = top.get("format")
            && let Some(format) = self.report.take(node.integer())
            && format != FORMAT
        {
            // The other messages would be about a format that we do not know.
            self.report = Report::default();
            let error = Diagnostic::error(format!("this levelboard reads format {FORMAT}, not {format}"));
            return self.report.add(error.at(&node.span).hint("write `format: 1`, or update levelboard"));
        }
        for (key, example) in [("hero", "hero: agent"), ("goal", "goal: agent in vault")] {
            if top.get(key).is_none() {
                let error = Diagnostic::error(format!("the level has no `{key}`")).at(&root.span);
                self.report.add(error.hint(format!("add a line such as `{example}`")));
            }
        }
        if let Some(title) = top.value("title", Node::text, &mut self.report).filter(|title| !title.is_empty()) {
            self.setting.title = title.to_owned();
        }
        self.kinds(top.get("kinds"));
        self.numbers(top.get("numbers"));
        self.world(&top);
        self.rules.facts = self.effects(top.items("facts"));
        self.rules.every_step = self.effects(top.items("every-step"));
        self.rules.goal = self.all(top.items("goal"));
        self.rules.fail = self.conditions(top.items("fail"));
        self.actions(top.get("actions"));
        self.reactions(top.get("reactions"));
        self.styles(top.get("styles"));
        self.finish_relations();
    }

    /// The `name: value` pairs of a section, without those whose key is no name.
    fn section<'a>(&mut self, node: Option<&'a Node>) -> Vec<(&'a str, &'a Node, &'a Node)> {
        let entries = node.and_then(|node| self.report.take(node.entries())).unwrap_or_default();
        entries.iter().filter_map(|(key, value)| Some((self.report.take(names::name_of(key))?, key, value))).collect()
    }
}

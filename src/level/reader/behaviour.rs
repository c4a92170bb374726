//! Actions, reactions and styles.

use super::Reader;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{Sort, fold, is_name, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Action, Reaction, Style, Term};
use crate::level::setting::{Line, Say, Wording, split_sentence};

pub(super) const ACTION_KEYS: &[&str] = &[
    "with",
    "needs",
    "effects",
    "cost",
    "incidental",
    "tags",
    "panel",
    "says",
    "lines",
    "narrates",
    "mood",
    "takes",
    "interprets",
    "variants",
    "outcomes",
    "suggests",
    "thwarted",
];
pub(super) const REACTION_KEYS: &[&str] = &["with", "when", "effects", "panel", "says", "lines", "narrates", "mood"];

impl Reader {
    pub(super) fn actions(&mut self, section: Option<&Node>) {
        let mut read = Vec::new();
        for (name, key, value) in self.section(section) {
            if matches!(fold(name).as_str(), "go" | "cross") {
                let error = Diagnostic::error(format!("an action cannot be named `{name}`")).at(&key.span);
                self.report.add(error.hint("`go` and `cross` are the steps through doors: choose another name"));
            }
            let fields = Fields::read(value, "an action", ACTION_KEYS, &mut self.report);
            let (parameters, (needs, effects, wording, manner)) = self.scoped(fields.get("with"), |reader| {
                let (needs, effects) = (reader.all(fields.items("needs")), reader.effects(fields.items("effects")));
                (needs, effects, reader.wording(&fields), reader.manner(&fields))
            });
            let action = Action {
                name: printed(name),
                parameters,
                needs,
                effects,
                cost: self.cost(&fields),
                charges: Vec::new(),
                incidental: fields.value("incidental", Node::flag, &mut self.report).unwrap_or(false),
                tags: self.words(fields.items("tags")),
                span: key.span.clone(),
            };
            self.add_action(&action, &wording, &manner);
            read.push((action, wording, manner));
        }
        for (base, (action, wording, manner)) in read.iter().enumerate() {
            self.add_other_forms(base, action, wording, manner);
        }
    }

    pub(super) fn reactions(&mut self, section: Option<&Node>) {
        for (name, key, value) in self.section(section) {
            let fields = Fields::read(value, "a reaction", REACTION_KEYS, &mut self.report);
            let (parameters, (when, effects, wording)) = self.scoped(fields.get("with"), |reader| {
                (reader.all(fields.items("when")), reader.effects(fields.items("effects")), reader.wording(&fields))
            });
            let span = key.span.clone();
            self.rules.reactions.push(Reaction { name: printed(name), parameters, when, effects, span });
            self.setting.reactions.push(wording);
        }
    }

    pub(super) fn styles(&mut self, section: Option<&Node>) {
        let mut known: Vec<String> = self.rules.doors.iter().flat_map(|door| door.tags.clone()).collect();
        for action in &self.rules.actions {
            known.extend(action.tags.iter().cloned().chain([fold(&action.name)]));
        }
        for (name, _, value) in self.section(section) {
            let fields = Fields::read(value, "a style", &["never", "without"], &mut self.report);
            // The level may have turned off all that a library's style bans.
            for node in fields.items("without").iter().filter(|node| node.span.inclusion().is_none()) {
                let Some(word) = name_of(node).ok().filter(|word| !known.contains(&fold(word))) else { continue };
                let error = Diagnostic::error(format!("no action or tag named `{word}`")).at(&node.span);
                self.report.add(if self.names.entities.contains_key(&fold(word)) {
                    error.hint("to ban a door, give it `tags`; to ban a thing, use `never`")
                } else {
                    error.hint("give an action or door this tag").suggest(word, known.iter().map(String::as_str))
                });
            }
            let (never, without) = (self.conditions(fields.items("never")), self.words(fields.items("without")));
            self.rules.styles.push(Style { name: printed(name), never, without });
        }
    }

    pub(super) fn cost(&mut self, fields: &Fields) -> u32 {
        let read = |node: &Node| {
            u32::try_from(node.integer()?).map_err(|_| node.expected("a cost of 0 or more").hint("0 makes a step free"))
        };
        fields.value("cost", read, &mut self.report).unwrap_or(1)
    }

    pub(super) fn words(&mut self, nodes: &[Node]) -> Vec<String> {
        nodes.iter().filter_map(|node| self.report.take(name_of(node))).map(fold).collect()
    }

    pub(super) fn wording(&mut self, fields: &Fields) -> Wording {
        Wording {
            says: self.sentence(fields, "says"),
            panel: fields.value("panel", Node::spanned_text, &mut self.report),
            lines: fields.items("lines").iter().flat_map(|node| self.lines(node)).collect(),
            narrates: self.sentence(fields, "narrates"),
            mood: fields.value("mood", Node::read, &mut self.report),
        }
    }

    /// From `speaker: words` pairs.
    fn lines(&mut self, node: &Node) -> Vec<Line> {
        let pairs = self.section(Some(node));
        let line = |(name, key, words): (&str, &Node, &Node)| {
            let speaker =
                self.term(name, &key.span).and_then(|term| match self.sorts_of(term).contains(&Sort::Character) {
                    true => Ok(term),
                    false => {
                        Err(Diagnostic::error(format!("`{name}` is no character, and cannot speak")).at(&key.span))
                    }
                });
            Some(Line { speaker: self.report.take(speaker)?, words: self.words_of(words)?, is_thought: false })
        };
        pairs.into_iter().filter_map(line).collect()
    }

    pub(super) fn sentence(&mut self, fields: &Fields, key: &str) -> Option<Vec<Say>> {
        self.words_of(fields.get(key)?)
    }

    fn words_of(&mut self, node: &Node) -> Option<Vec<Say>> {
        let says = self.report.take(node.spanned_text()).filter(|says| !says.value.is_empty());
        says.map(|says| {
            split_sentence(&says.value, |word| match self.term(word, &says.span) {
                Ok(Term::Parameter(slot)) => Some(Say::Parameter(slot)),
                Ok(Term::Entity(id)) => Some(Say::Entity(id)),
                Err(unknown) => {
                    // Wording never changes the answers, so a slip in it need not stop the work.
                    if is_name(word) {
                        self.report.add(unknown.demoted("it stays in the caption as written"));
                    }
                    None
                }
            })
        })
    }
}

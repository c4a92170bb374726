//! Reads `approaches` and `expect`.

use std::ops::RangeInclusive;

use super::values::{name_of, named_entries};
use crate::base::diagnostic::{Diagnostic, Report, Spanned};
use crate::base::name::{fold, printed};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::{Approach, Expectation, Intent, Pattern, Rules};

pub(super) const EXPECT_KEYS: &[&str] =
    &["solvable", "solutions", "cost", "possible", "impossible", "before", "unskippable", "plays", "soft-locks"];

/// `rules` must be finished and free of errors, as patterns and steps are matched against them.
pub(super) fn read(top: &Fields, rules: &Rules, report: &mut Report) -> Intent {
    let mut reader = IntentReader { intent: Intent::default(), rules, report };
    reader.approaches(top.get("approaches"));
    reader.expectations(top.get("expect"));
    reader.intent
}

struct IntentReader<'a> {
    intent: Intent,
    rules: &'a Rules,
    report: &'a mut Report,
}

impl IntentReader<'_> {
    fn pattern(&mut self, node: &Node) -> Option<Pattern> {
        self.report.take(node.text().and_then(|text| Pattern::parse(self.rules, text, &node.span)))
    }

    fn patterns(&mut self, nodes: &[Node]) -> Vec<Pattern> {
        nodes.iter().filter_map(|node| self.pattern(node)).collect()
    }

    fn approaches(&mut self, section: Option<&Node>) {
        for (name, key, value) in named_entries(section, self.report) {
            if value.items().is_empty() {
                let error = Diagnostic::error(format!("the approach `{name}` uses nothing")).at(&key.span);
                self.report.add(error.hint("list the moves or reactions that make it what it is"));
            }
            if self.rules.styles.iter().any(|style| fold(&style.name) == fold(name)) {
                self.report.add(
                    Diagnostic::error(format!("`{name}` is a style already")).at(&key.span).hint("choose another name"),
                );
            }
            let alternatives = |node: &Node| match node.value {
                Value::Map(_) => {
                    let fields = Fields::read(node, "a choice of moves", &["any"], self.report);
                    if fields.items("any").is_empty() {
                        let warning = Diagnostic::warning("nothing can fit an empty `any`").at(&node.span);
                        self.report.add(warning.hint("list the moves of which one is enough"));
                    }
                    self.patterns(fields.items("any"))
                }
                _ => Vec::from_iter(self.pattern(node)),
            };
            let uses = value.items().iter().map(alternatives).collect();
            self.intent.approaches.push(Approach { name: printed(name), uses });
        }
    }

    fn expectations(&mut self, section: Option<&Node>) {
        let Some(section) = section else { return };
        let fields = Fields::read(section, "`expect`", EXPECT_KEYS, self.report);
        self.intent.accepted = self.patterns(fields.items("soft-locks"));
        let whole =
            ["solvable", "solutions", "cost"].map(|key| (key, fields.get(key).map_or(&[][..], std::slice::from_ref)));
        let lists = ["possible", "impossible", "unskippable", "plays"].map(|key| (key, fields.items(key)));
        // One pair may stand alone.
        let is_one_pair = fields.items("before").iter().any(|node| node.text().is_ok());
        let pairs = fields.get("before").filter(|_| is_one_pair).map_or(fields.items("before"), std::slice::from_ref);
        for (key, nodes) in whole.into_iter().chain(lists).chain([("before", pairs)]) {
            for node in nodes {
                let expectation = self.expectation(key, node).map(|value| Spanned { value, span: node.span.clone() });
                self.intent.expectations.extend(expectation);
            }
        }
    }

    fn expectation(&mut self, key: &str, node: &Node) -> Option<Expectation> {
        match (key, node.items()) {
            ("solvable", _) => self.report.take(node.flag()).map(Expectation::Solvable),
            ("solutions", _) => self.bounds(node).map(Expectation::Solutions),
            ("cost", _) => self.bounds(node).map(Expectation::Cost),
            ("unskippable", _) => self.pattern(node).map(Expectation::Unskippable),
            ("plays", _) => self.play(node),
            ("before", [first, then]) => {
                self.pattern(first).zip(self.pattern(then)).map(|(first, then)| Expectation::Before(first, then))
            }
            ("before", _) => self.report.take(Err(node.expected("a pair").hint("write `[first, then]`"))),
            _ => {
                let way = self.way_of_playing(node, key == "possible");
                self.report.take(way)
            }
        }
    }

    fn play(&mut self, node: &Node) -> Option<Expectation> {
        let fields = Fields::read(node, "a play", &["steps", "ends"], self.report);
        if fields.get("ends").is_none() && !fields.has_unknown_keys {
            let error = Diagnostic::error("a play needs `ends`").at(&node.span);
            self.report.add(error.hint("add `ends:` with won, winnable, stuck or game-over"));
        }
        let step =
            |node: &Node| self.report.take(node.text().and_then(|text| self.rules.steps_written(text, &node.span)));
        let steps = fields.items("steps").iter().filter_map(step).collect();
        Some(Expectation::Play(steps, fields.value("ends", Node::read, self.report)?))
    }

    fn way_of_playing(&self, node: &Node, is_possible: bool) -> Result<Expectation, Diagnostic> {
        let word = name_of(node)?;
        let styles = self
            .rules
            .styles
            .iter()
            .enumerate()
            .map(|(index, one)| (&one.name, Expectation::Style(index, is_possible)));
        let approaches = self.intent.approaches.iter().enumerate();
        let all = styles.chain(approaches.map(|(index, one)| (&one.name, Expectation::Approach(index, is_possible))));
        all.clone().find(|(name, _)| fold(name) == fold(word)).map(|(_, found)| found).ok_or_else(|| {
            let error = Diagnostic::error(format!("no style or approach named `{word}`")).at(&node.span);
            error.hint("declare it under `styles` or `approaches`").suggest(word, all.map(|(name, _)| name.as_str()))
        })
    }

    fn bounds(&mut self, node: &Node) -> Option<RangeInclusive<u64>> {
        let hint = "write a number, or `{at-least: 1, at-most: 5}`";
        let count = |node: &Node| {
            u64::try_from(node.integer().map_err(|error| error.hint(hint))?).map_err(|_| node.expected("0 or more"))
        };
        if !matches!(node.value, Value::Map(_)) {
            return self.report.take(count(node)).map(|exactly| exactly..=exactly);
        }
        let fields = Fields::read(node, "a range", &["at-least", "at-most"], self.report);
        let [least, most] = ["at-least", "at-most"].map(|key| fields.value(key, count, self.report));
        let range = least.unwrap_or(0)..=most.unwrap_or(u64::MAX);
        self.report.take(if range.is_empty() {
            Err(Diagnostic::error("this range is empty").at(&node.span).hint(hint))
        } else {
            Ok(range)
        })
    }
}

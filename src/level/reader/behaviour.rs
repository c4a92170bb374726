//! Reads `reactions` and `styles`.

use super::language::parser::Parser;
use super::values::{folded_names, name_of, named_entries};
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{fold, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Reaction, Rules, Style};
use crate::level::setting::Wording;

pub(super) const REACTION_KEYS: &[&str] = &["with", "when", "effects", "panel", "says", "lines", "narrates", "mood"];

pub(super) fn reactions(section: Option<&Node>, parser: &mut Parser) -> (Vec<Reaction>, Vec<Wording>) {
    let (mut reactions, mut wordings) = (Vec::new(), Vec::new());
    for (name, key, value) in named_entries(section, &mut parser.report) {
        let fields = Fields::read(value, "a reaction", REACTION_KEYS, &mut parser.report);
        let (parameters, (when, effects, wording)) = parser.scoped(fields.get("with"), |parser| {
            (parser.all(fields.items("when")), parser.effects(fields.items("effects")), parser.wording(&fields))
        });
        let span = key.span.clone();
        reactions.push(Reaction { name: printed(name), parameters, when, effects, span });
        wordings.push(wording);
    }
    (reactions, wordings)
}

pub(super) fn styles(section: Option<&Node>, rules: &Rules, parser: &mut Parser) -> Vec<Style> {
    let mut styles = Vec::new();
    let mut known: Vec<String> = rules.doors.iter().flat_map(|door| door.tags.clone()).collect();
    for action in &rules.actions {
        known.extend(action.tags.iter().cloned().chain([fold(&action.name)]));
    }
    for (name, _, value) in named_entries(section, &mut parser.report) {
        let fields = Fields::read(value, "a style", &["never", "without"], &mut parser.report);
        // The level may have turned off all that a library's style bans.
        for node in fields.items("without").iter().filter(|node| node.span.inclusion().is_none()) {
            let Some(word) = name_of(node).ok().filter(|word| !known.contains(&fold(word))) else { continue };
            let error = Diagnostic::error(format!("no action or tag named `{word}`")).at(&node.span);
            parser.report.add(if parser.symbols.entity_named(word).is_some() {
                error.hint("to ban a door, give it `tags`; to ban a thing, use `never`")
            } else {
                error.hint("give an action or door this tag").suggest(word, known.iter().map(String::as_str))
            });
        }
        let never = parser.conditions(fields.items("never"));
        let without = folded_names(fields.items("without"), &mut parser.report);
        styles.push(Style { name: printed(name), never, without });
    }
    styles
}

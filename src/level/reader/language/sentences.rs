//! Reads what a level says about how a step is shown and told. Its sentences may name entities and parameters.

use super::symbols::SymbolTable;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{Sort, is_name};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::values::named_entries;
use crate::level::rules::Term;
use crate::level::setting::{Line, Say, Wording, split_sentence};

pub(crate) fn wording(fields: &Fields, symbols: &SymbolTable, report: &mut Report) -> Wording {
    Wording {
        says: sentence(fields, "says", symbols, report),
        panel: fields.value("panel", Node::spanned_text, report),
        lines: fields.items("lines").iter().flat_map(|node| lines(node, symbols, report)).collect(),
        narrates: sentence(fields, "narrates", symbols, report),
        mood: fields.value("mood", Node::read, report),
    }
}

/// Reads a mapping of `speaker: words`.
fn lines(node: &Node, symbols: &SymbolTable, report: &mut Report) -> Vec<Line> {
    let pairs = named_entries(Some(node), report);
    let line = |(name, key, words): (&str, &Node, &Node)| {
        let speaker = symbols.term(name, &key.span, report).and_then(|term| {
            match symbols.sorts_of(term).contains(&Sort::Character) {
                true => Ok(term),
                false => Err(Diagnostic::error(format!("`{name}` is no character, and cannot speak")).at(&key.span)),
            }
        });
        Some(Line { speaker: report.take(speaker)?, words: words_of(words, symbols, report)?, is_thought: false })
    };
    pairs.into_iter().filter_map(line).collect()
}

pub(crate) fn sentence(fields: &Fields, key: &str, symbols: &SymbolTable, report: &mut Report) -> Option<Vec<Say>> {
    words_of(fields.get(key)?, symbols, report)
}

fn words_of(node: &Node, symbols: &SymbolTable, report: &mut Report) -> Option<Vec<Say>> {
    let says = report.take(node.spanned_text()).filter(|says| !says.value.is_empty());
    says.map(|says| {
        split_sentence(&says.value, |word| match symbols.term(word, &says.span, report) {
            Ok(Term::Parameter(slot)) => Some(Say::Parameter(slot)),
            Ok(Term::Entity(id)) => Some(Say::Entity(id)),
            Err(unknown) => {
                // Wording never changes the answers, so a mistake in it need not stop the work.
                if is_name(word) {
                    report.add(unknown.demoted("it stays in the caption as written"));
                }
                None
            }
        })
    })
}

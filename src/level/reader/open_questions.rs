//! Reads `open-questions`: what the level only guesses about the game.

use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::counted;
use crate::base::yaml::{Fields, Node, Value};
use crate::level::rules::OpenQuestion;

/// The warning makes every command say that its answer rests on guesses.
pub(super) fn read(nodes: &[Node], report: &mut Report) -> Vec<OpenQuestion> {
    if !nodes.is_empty() {
        let count = counted(nodes.len(), "open question");
        let warning = Diagnostic::warning(format!("the level has {count}, so it may not be the game's true puzzle"));
        report.add(warning.hint("`levelboard check` lists them"));
    }
    nodes.iter().filter_map(|node| question(node, report)).collect()
}

fn question(node: &Node, report: &mut Report) -> Option<OpenQuestion> {
    let (line, file) = (node.span.line(), node.span.included_file());
    if !matches!(node.value, Value::Map(_)) {
        let question = report.take(node.text())?.to_owned();
        return Some(OpenQuestion { id: None, question, guess: None, line, file });
    }
    let fields = Fields::read(node, "an open question", &["id", "question", "guess"], report);
    if fields.get("question").is_none() {
        report.add(Diagnostic::error("an open question has no `question`").at(&node.span));
    }
    let [id, question, guess] =
        ["id", "question", "guess"].map(|key| fields.value(key, Node::text, report).map(str::to_owned));
    Some(OpenQuestion { id, question: question?, guess, line, file })
}

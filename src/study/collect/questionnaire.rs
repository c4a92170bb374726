//! Reads and writes `questionnaire.yaml`, which has all that participants read. It holds no answers.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::file::{self, FORMAT, filled_text, list, passage, required, scalar};
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{fold, is_name};
use crate::base::table;
use crate::base::yaml::{Fields, Node, keyword};

/// These are the words for points 1 to 5 of a scale.
pub(crate) const SCALE: [&str; 5] =
    ["Disagree completely", "Disagree", "Neither agree nor disagree", "Agree", "Agree completely"];
/// Every scored table starts with these columns.
pub(super) const LEADING_COLUMNS: [&str; 5] = ["participant", "camera", "status", "source", "synthetic"];
const KINDS: [&str; 5] = ["choice", "choices", "scale", "number", "text"];

const PREFACE: &str = "\
# All that participants read. Reword, add, move or delete questions until the first participant begins.
# A question's kind is choice (one of its options), choices (any of them), scale (1 to 5, from disagree completely
# to agree completely), number or text. `optional: true` lets it be skipped. The right answers are in key.yaml.
";

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Questionnaire {
    pub title: String,
    pub consent: String,
    pub instructions: String,
    pub thanks: String,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// The name is one word, which names the part's column of scores. Participants see only the title.
    pub name: String,
    pub title: String,
    pub questions: Vec<Item>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    /// The id is one word and not a number, as a table may name a question by its id or by its number.
    pub id: String,
    pub text: String,
    pub kind: Kind,
    pub is_optional: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Choice(Vec<String>),
    Choices(Vec<String>),
    /// The answer is one of the five points of `SCALE`.
    Scale,
    Number,
    Text,
}

impl Kind {
    pub fn word(&self) -> &'static str {
        match self {
            Kind::Choice(_) => "choice",
            Kind::Choices(_) => "choices",
            Kind::Scale => "scale",
            Kind::Number => "number",
            Kind::Text => "text",
        }
    }

    pub fn options(&self) -> &[String] {
        match self {
            Kind::Choice(options) | Kind::Choices(options) => options,
            _ => &[],
        }
    }
}

impl Questionnaire {
    /// Returns every question, in the order in which they are numbered from 1.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.parts.iter().flat_map(|part| &part.questions)
    }

    pub fn to_yaml(&self) -> String {
        let mut yaml = format!("{PREFACE}format: {FORMAT}\ntitle: {}\n", scalar(&self.title));
        for (comment, key, text) in [
            ("What participants agree to before anything is stored.", "consent", &self.consent),
            ("Shown with the video.", "instructions", &self.instructions),
            ("Shown at the end.", "thanks", &self.thanks),
        ] {
            yaml += &format!("\n# {comment}\n{key}: {}\n", passage(text));
        }
        yaml += "\n# Each part is one page.\nparts:";
        for part in &self.parts {
            yaml +=
                &format!("\n  - name: {}\n    title: {}\n    questions:\n", scalar(&part.name), scalar(&part.title));
            for Item { id, text, kind, is_optional } in &part.questions {
                yaml += &format!("      - id: {}\n        text: {}\n", scalar(id), scalar(text));
                yaml += &format!("        kind: {}\n", kind.word());
                if !kind.options().is_empty() {
                    yaml += &format!("        options: {}\n", list(kind.options()));
                }
                if *is_optional {
                    yaml += "        optional: true\n";
                }
            }
        }
        yaml
    }

    /// A part whose questions have all been deleted is left out.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let keys = ["format", "title", "consent", "instructions", "thanks", "parts"];
        file::read(path, "a questionnaire", &keys, |root, fields, report| {
            let [title, consent] = ["title", "consent"]
                .map(|key| report.take(required(root, fields, key).and_then(filled_text)).unwrap_or_default());
            let [instructions, thanks] =
                ["instructions", "thanks"].map(|key| fields.value(key, file::text, report).unwrap_or_default());
            let mut reader = Reader { report, columns: FxHashMap::default() };
            let parts = fields.items("parts").iter().filter_map(|node| reader.part(node));
            let parts = Vec::from_iter(parts.filter(|part| !part.questions.is_empty()));
            if parts.is_empty() && !report.has_errors() {
                let error = Diagnostic::error("the questionnaire has no questions").at(&root.span);
                report.add(error.hint("list them under `questions` in one of the `parts`"));
            }
            Self { title, consent, instructions, thanks, parts }
        })
    }
}

struct Reader<'a> {
    report: &'a mut Report,
    /// The names so far may come to stand for these columns of a table. Each comes with the line of its name.
    columns: FxHashMap<String, usize>,
}

impl Reader<'_> {
    fn part(&mut self, node: &Node) -> Option<Part> {
        self.report.take(node.entries())?;
        let fields = Fields::read(node, "a part", &["name", "title", "questions"], self.report);
        let name = required(node, &fields, "name").and_then(|node| self.name(node, |name| [format!("{name}_correct")]));
        let name = self.report.take(name);
        let title = fields.value("title", file::text, self.report).unwrap_or_default();
        let questions = fields.items("questions").iter().filter_map(|node| self.item(node)).collect();
        Some(Part { name: name?, title, questions })
    }

    fn item(&mut self, node: &Node) -> Option<Item> {
        self.report.take(node.entries())?;
        let fields = Fields::read(node, "a question", &["id", "text", "kind", "options", "optional"], self.report);
        let columns = |id: &str| [id.to_owned(), format!("background_{id}")];
        let id = required(node, &fields, "id").and_then(|node| self.name(node, columns));
        let id = self.report.take(id);
        let text = self.report.take(required(node, &fields, "text").and_then(filled_text));
        let kind = self.report.take(kind(node, &fields));
        let is_optional = fields.value("optional", Node::flag, self.report).unwrap_or(false);
        Some(Item { id: id?, text: text?, kind: kind?, is_optional })
    }

    fn name<const N: usize>(&mut self, node: &Node, columns: fn(&str) -> [String; N]) -> Result<String, Diagnostic> {
        let name = node.text()?;
        if !is_name(name) {
            return Err(node.expected("one word").hint("use letters, digits, `_` and `-`"));
        }
        for column in columns(name).map(|column| table::key(&column)) {
            if !column.contains(char::is_alphabetic) {
                return Err(node.expected("a name with a letter in it").hint("numbers stand for questions in order"));
            }
            if LEADING_COLUMNS.contains(&column.as_str()) || column == "video" {
                let error = Diagnostic::error(format!("`{name}` is a column of every table of answers"));
                return Err(error.at(&node.span).hint("choose another id"));
            }
            if let Some(line) = self.columns.insert(column, node.span.line()) {
                let error = Diagnostic::error(format!("duplicate name `{name}`: line {line} names the same column"));
                return Err(error.at(&node.span).hint("rename one of the two"));
            }
        }
        Ok(name.to_owned())
    }
}

fn kind(item: &Node, fields: &Fields) -> Result<Kind, Diagnostic> {
    let node = required(item, fields, "kind")?;
    let word = keyword(node.text()?);
    let kind = match word.as_str() {
        "choice" => return required(item, fields, "options").and_then(options).map(Kind::Choice),
        "choices" => return required(item, fields, "options").and_then(options).map(Kind::Choices),
        "scale" => Kind::Scale,
        "number" => Kind::Number,
        "text" => Kind::Text,
        _ => {
            return Err(Diagnostic::error(format!("no kind of question named `{word}`"))
                .at(&node.span)
                .suggest(&word, KINDS));
        }
    };
    fields.get("options").map_or(Ok(kind), |options| {
        let error = Diagnostic::error(format!("a {word} question has no options")).at(&options.span);
        Err(error.hint("remove them, or write `kind: choice`"))
    })
}

fn options(list: &Node) -> Result<Vec<String>, Diagnostic> {
    if list.items().len() < 2 {
        return Err(Diagnostic::error("a choice needs two options or more").at(&list.span).hint("write `[Yes, No]`"));
    }
    let mut options: Vec<String> = Vec::new();
    for node in list.items() {
        let option = filled_text(node)?;
        if options.iter().any(|other| fold(other) == fold(&option)) {
            return Err(Diagnostic::error(format!("duplicate option `{option}`")).at(&node.span));
        }
        options.push(option);
    }
    Ok(options)
}

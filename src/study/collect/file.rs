//! Holds what the two YAML files of a study share: their version, and text that comes back exactly as it was written.

use std::path::Path;

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::is_name;
use crate::base::text_file;
use crate::base::yaml::write::{needs_escape, quoted};
use crate::base::yaml::{self, Fields, Node, Value};

pub(super) const FORMAT: i32 = 1;

/// Parses the file and checks its version. `fill` reads the rest.
pub(super) fn read<T>(
    path: &Path,
    owner: &str,
    keys: &[&'static str],
    fill: impl FnOnce(&Node, &Fields, &mut Report) -> T,
) -> Result<T, Error> {
    let mut report = Report::default();
    let source = text_file::decode(&path.display().to_string(), &text_file::read_file(path)?, &mut report);
    let value = yaml::parse(&source, &mut report).and_then(|root| {
        report.take(root.entries())?;
        let fields = Fields::read(&root, owner, keys, &mut report);
        report.take(required(&root, &fields, "format").and_then(|node| node.require_format(FORMAT)))?;
        Some(fill(&root, &fields, &mut report))
    });
    report.finish()?;
    value.ok_or_else(|| Diagnostic::error(format!("{} is not {owner}", path.display())).into())
}

pub(super) fn required<'a>(owner: &Node, fields: &Fields<'a>, key: &str) -> Result<&'a Node, Diagnostic> {
    let example = if key == "format" { FORMAT.to_string() } else { "…".to_owned() };
    fields.get(key).ok_or_else(|| {
        Diagnostic::error(format!("`{key}` is missing")).at(&owner.span).hint(format!("add `{key}: {example}`"))
    })
}

/// Reads a text as `Node::text` does, but keeps the spaces at its ends.
pub(super) fn text(node: &Node) -> Result<String, Diagnostic> {
    match &node.value {
        Value::Scalar { text, .. } => Ok(text.to_string()),
        _ => node.text().map(str::to_owned),
    }
}

pub(super) fn filled_text(node: &Node) -> Result<String, Diagnostic> {
    if node.text()?.is_empty() {
        return Err(Diagnostic::error("this text is empty").at(&node.span));
    }
    text(node)
}

/// Writes one line of YAML, in quotes only where some reader would need them.
pub(super) fn scalar(text: &str) -> String {
    const OTHER_TYPES: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", "y", "n"];
    let is_plain = text.starts_with(char::is_alphabetic)
        && !text.ends_with(' ')
        && text.chars().all(|c| c.is_alphanumeric() || " -_.'’()/?!".contains(c))
        && !OTHER_TYPES.contains(&text.to_ascii_lowercase().as_str());
    if is_plain { text.to_owned() } else { quoted(text) }
}

/// Writes a list on one line.
pub(super) fn list(texts: &[String]) -> String {
    let item = |text: &String| if text.split(' ').all(is_name) { scalar(text) } else { quoted(text) };
    format!("[{}]", Vec::from_iter(texts.iter().map(item)).join(", "))
}

/// Writes the value of a top-level key. It is a block if it has several lines and a block can hold them.
pub(super) fn passage(text: &str) -> String {
    let fits = text.contains('\n') && text.trim() == text && text.split('\n').all(|line| line.trim_end() == line);
    if !fits || text.contains(|c| c != '\n' && needs_escape(c)) {
        return scalar(text);
    }
    let line = |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("\n  {line}") };
    format!("|-{}", String::from_iter(text.split('\n').map(line)))
}

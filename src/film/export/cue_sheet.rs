//! Prints engine commands, one to a line: as JSON for a program, and as text to be read.

use std::fmt::Write;

use serde_json::{Value, json};

use super::commands::{Command, CommandList};
use super::rounded;
use crate::base::diagnostic::printable;

/// The text leaves these to the JSON.
const JSON_ONLY: [&str; 4] = ["path", "facing", "relation", "of"];

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

pub(super) fn json(list: &CommandList) -> String {
    let command = |(id, Command { times: [from, to], frame, event, verb, details }): (usize, &Command)| {
        let mut all = json!({"id": id, "time": rounded(*from), "seconds": rounded(to - from), "frame": frame, "event": event, "command": verb});
        fields(details).for_each(|(key, value)| all[key] = value.clone());
        all.to_string()
    };
    let heading = String::from_iter(fields(&list.heading).map(|(key, value)| format!("\"{key}\": {value}, ")));
    let events = Vec::from_iter(list.events.iter().map(Value::to_string)).join(",\n  ");
    let commands = Vec::from_iter(list.commands.iter().enumerate().map(command)).join(",\n  ");
    format!("{{{}\n \"events\": [\n  {events}],\n \"commands\": [\n  {commands}]}}\n", heading.trim_end())
}

pub(super) fn text(list: &CommandList) -> String {
    let (mut text, mut announced) = (String::new(), 0);
    for Command { times: [from, to], event, verb, details, .. } in &list.commands {
        for own in list.events.iter().take(event + 1).skip(announced) {
            let _ = writeln!(text, "\n# {}", plain(&own["caption"]));
        }
        announced = announced.max(event + 1);
        let _ = write!(text, "{from:8.3}  {verb:<10}");
        for (key, value) in fields(details).filter(|(key, _)| !JSON_ONLY.contains(&key.as_str())) {
            let _ = match (key.as_str(), plain(value)) {
                ("text", words) => write!(text, " “{words}”"),
                ("who", _) if value.is_null() => write!(text, " narrator"),
                ("who" | "what" | "fact", name) => write!(text, " {name}"),
                ("value" | "open", word) => write!(text, " {key}={word}"),
                (_, word) if word.is_empty() || *value == false => Ok(()),
                (_, word) => write!(text, " {key}={word}"),
            };
        }
        let _ = if to > from { writeln!(text, " for {:.2} s", to - from) } else { writeln!(text) };
    }
    text.trim_start().to_owned()
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => printable(text),
        Value::Array(items) => Vec::from_iter(items.iter().map(plain)).join(","),
        Value::Object(named) => Vec::from_iter(named.values().map(plain)).join(","),
        other => other.to_string(),
    }
}

//! Finds the maps of a Tiled world: those that it lists, and those beside it whose names fit its patterns.

use std::path::Path;

use glam::DVec2;
use regex_lite::Regex;
use serde_json::Value as Json;

use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::formats::files::{JsonFields, inside, names_beside};

const MAP_ENDINGS: [&str; 4] = [".tmx", ".tmj", ".json", ".xml"];

pub(crate) fn is_world(root: &Json) -> bool {
    root["type"] == "world" || !root["maps"].is_null() || !root["patterns"].is_null()
}

/// Returns each file as seen from the world's folder, with its place in pixels.
pub(super) fn maps(path: &Path, root: &Json, notes: &mut Notes) -> Result<Vec<(String, DVec2)>, Diagnostic> {
    let listed = |entry: &Json| Ok((entry["fileName"].as_str().unwrap_or_default().to_owned(), entry.pair("x", "y")?));
    let mut maps = root.list("maps")?.iter().map(listed).collect::<Result<Vec<_>, Diagnostic>>()?;
    let patterns = root.list("patterns")?;
    let names = if patterns.is_empty() { Vec::new() } else { names_beside(path) };
    for entry in patterns {
        let text = entry["regexp"].as_str().unwrap_or_default();
        let found = fitting(entry, text, &names).map_err(inside(format!("pattern `{text}`")))?;
        if found.is_empty() {
            let question = format!("Are maps missing? None beside the world fits its pattern `{text}`.");
            notes.ask("empty-pattern", question, "The world is whole without them.");
        }
        for (name, at) in found {
            maps.extend(maps.iter().all(|(other, _)| *other != name).then_some((name, at)));
        }
    }
    let none = || {
        Diagnostic::error("the world has no maps")
            .hint("list them under `maps`, or put those that fit its `patterns` beside it")
    };
    if maps.is_empty() { Err(none()) } else { Ok(maps) }
}

fn fitting(entry: &Json, text: &str, names: &[String]) -> Result<Vec<(String, DVec2)>, Diagnostic> {
    let pattern = Regex::new(text).map_err(|cause| Diagnostic::error(cause.to_string()))?;
    // The whole match counts as a group.
    let groups = pattern.captures_len() - 1;
    if groups != 2 {
        return Err(Diagnostic::error(format!("it needs two groups, for x and y, and has {groups}")));
    }
    let scale = DVec2::new(entry.number_or("multiplierX", 1.0)?, entry.number_or("multiplierY", 1.0)?);
    let offset = entry.pair("offsetX", "offsetY")?;
    let placed = |name: &String| {
        // As in Tiled, the pattern may fit any part of the name, and a group that holds no number counts as 0.
        let captures = pattern.captures(name)?;
        let number = |group| captures.get(group).and_then(|held| held.as_str().parse::<i32>().ok()).unwrap_or(0);
        let at = DVec2::new(number(1).into(), number(2).into());
        Some((name.clone(), at * scale + offset))
    };
    let is_map = |name: &&String| MAP_ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending));
    Ok(names.iter().filter(is_map).filter_map(placed).collect())
}

//! Writes the mapping file to fill in: the open questions, and all that the map has, with its count and our reading.

use std::collections::BTreeMap;

use super::map::Map;
use super::mapping::{Basis, MEANINGS, Meaning, ROLES, Reading, Role};
use super::notes::{Question, mapping_line};
use super::pieces::Piece;
use super::plan::tiles::Tiles;
use crate::base::diagnostic::printable;

/// A comment with this in it is ours, and is written anew by each import.
const MARK: &str = "#>";
/// A field is shown with this many of its values.
const MAX_VALUES: usize = 4;
/// The plain tiles of a layer are listed by number if there are at most this many.
const MAX_PLAIN_TILES: usize = 24;

/// Each subject has how often it was given each reading, and some of its values.
#[derive(Default)]
struct Section(BTreeMap<String, (BTreeMap<&'static str, usize>, Vec<String>)>);

impl Section {
    fn count(&mut self, subject: String, reading: &'static str, count: usize) -> &mut Vec<String> {
        let (readings, values) = self.0.entry(subject).or_default();
        *readings.entry(reading).or_default() += count;
        values
    }

    fn count_fields(&mut self, class: &str, reading: &Reading, count: usize) {
        for field in reading.fields.iter().filter(|field| !field.name.is_empty() && !field.is_given) {
            let name = if class.is_empty() { field.name.clone() } else { format!("{class}.{}", field.name) };
            let values = self.count(format!("field {name}"), field.meaning.map_or(UNREAD, Meaning::word), count);
            let value = String::from_iter(field.value.to_string().chars().take(24));
            values.extend((values.len() <= MAX_VALUES && !values.contains(&value)).then_some(value));
        }
    }

    fn lines(&self, heading: &str) -> Vec<String> {
        let line = |(subject, (readings, values)): (&String, &(BTreeMap<&str, usize>, Vec<String>))| {
            let usual = readings.iter().max_by_key(|(_, count)| **count).map_or(UNREAD, |(reading, _)| reading);
            let (reading, doubt) = if usual == UNREAD { ("ignored", ", not understood") } else { (usual, "") };
            let mut shown = values.iter().take(MAX_VALUES).map(|value| format!(" `{value}`")).collect::<String>();
            shown += if values.len() > MAX_VALUES { " and more" } else { "" };
            let count = readings.values().sum::<usize>();
            format!(
                "# {}  {MARK} {count}{doubt}{}{shown}",
                mapping_line(subject, reading),
                if shown.is_empty() { "" } else { ":" }
            )
        };
        let heading = [MARK.to_owned(), format!("{MARK} {heading}")].into_iter().filter(|_| !self.0.is_empty());
        heading.chain(self.0.iter().map(line)).collect()
    }
}

const UNREAD: &str = "";

fn word_for(role: Role) -> &'static str {
    if role == Role::Unknown { UNREAD } else { role.word() }
}

/// Returns our lines of the file.
pub(super) fn lines(source: &str, map: &Map, tiles: &Tiles, pieces: &[Piece], questions: &[Question]) -> Vec<String> {
    let mut lines = vec![
        format!(
            "{MARK} What the names in {source} mean. To give a line, take the `# ` from its start, and import again."
        ),
        format!("{MARK} Each import writes the comments that have this mark anew, and keeps all other lines."),
    ];
    for (number, question) in (1..).zip(questions) {
        lines.extend([MARK.to_owned(), format!("{MARK} Question {number}. {}", question.text())]);
        lines.push(format!("# {}  {MARK} {}", question.acceptance, question.guess));
        lines.extend(question.answers.iter().map(|answer| format!("# {answer}  {MARK}")));
    }
    let (mut classes, mut cells, mut fields) = (Section::default(), Section::default(), Section::default());
    for piece in pieces
        .iter()
        .filter(|piece| !piece.is_tile && !piece.is_added && !piece.is_missing && !piece.entity.id.is_empty())
    {
        let is_changed = piece.part_of.is_some() || piece.reading.role == Role::Exit;
        classes.count(
            piece.reading.subject.clone(),
            word_for(if is_changed { piece.reading.role } else { piece.role }),
            1,
        );
        fields.count_fields(&piece.entity.attributes.class, &piece.reading, 1);
    }
    for (layer, uses) in tiles.layers.values() {
        let (mut uses, mut plain) = (Vec::from_iter(uses), Vec::new());
        uses.sort_by_key(|(number, _)| **number);
        for (&number, own) in uses {
            let (tile, reading) = (&map.tiles[number as usize - 1].attributes, &tiles.readings[number as usize - 1]);
            fields.count_fields(&tile.class, reading, own.count);
            if own.is_value || !reading.subject.starts_with("tile ") || reading.basis == Basis::Told {
                cells.count(reading.subject.clone(), word_for(own.role), own.count);
            } else {
                cells.count(layer.subject.clone(), word_for(own.role), own.count);
                plain.push((reading, own));
            }
        }
        for (reading, own) in plain.iter().filter(|(_, own)| plain.len() <= MAX_PLAIN_TILES && !own.is_art) {
            cells.count(reading.subject.clone(), word_for(own.role), own.count);
        }
        fields.count_fields("", layer, 1);
    }
    let roles = Vec::from_iter(ROLES.iter().map(|(word, _)| *word)).join(", ");
    let meanings = Vec::from_iter(MEANINGS.iter().map(|(word, _)| *word)).join(", ");
    lines.extend(classes.lines("Entities, each with its role and how many there are"));
    lines.extend(cells.lines("Layers, tiles and IntGrid values, each with its role and how many cells it has"));
    lines.extend(fields.lines("Fields and properties, each with its meaning, its count and some of its values"));
    lines.extend([MARK.to_owned(), format!("{MARK} Roles: {roles}"), format!("{MARK} Meanings: {meanings}")]);
    lines.iter().map(|line| printable(line).replace(crate::base::yaml::write::needs_escape, " ")).collect()
}

/// Returns the file with the designer's lines first, and then ours.
pub(super) fn refreshed(file: &str, lines: &[String]) -> String {
    let own = Vec::from_iter(file.lines().filter(|line| !(line.starts_with('#') && line.contains(MARK)))).join("\n");
    let own = if own.trim().is_empty() { "format: 1" } else { own.trim_end() };
    format!("{own}\n\n{}\n", lines.join("\n"))
}

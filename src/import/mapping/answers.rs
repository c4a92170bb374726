//! Reads the lines of a mapping file that each say one thing, such as `class Gate: door`.

use std::cell::Cell;
use std::ops::RangeInclusive;

use glam::DVec2;

use super::names::{Basis, MAX_ENTRIES};
use super::reading::{Field, Reading};
use super::roles::{MEANINGS, Meaning, ROLES, Role};
use crate::base::diagnostic::{Diagnostic, Report, Span};
use crate::base::yaml::{Fields, Node, Value as Yaml, keyword};
use crate::import::map::Value;
use crate::import::words::{stems, words};

/// Picks out tiles or entities. Where several fit, a later variant overrules an earlier one.
pub(super) enum Selector {
    Layer(Vec<String>),
    Class(Vec<String>),
    /// It has the words of a field's name, and those of its value.
    With(Vec<String>, Vec<String>),
    /// It has the words of a tileset or an IntGrid layer, and numbers in that.
    Tile(Vec<String>, Vec<RangeInclusive<u32>>),
    Object(String),
}

pub(super) struct Answer<T> {
    pub value: T,
    pub span: Span,
    pub is_used: Cell<bool>,
}

pub(super) struct ClassAnswer {
    pub selector: Selector,
    pub role: Option<Role>,
    /// What it picks out gets these fields, in place of its own with the same meanings.
    pub fields: Vec<Field>,
}

pub(super) struct FieldAnswer {
    /// This has the words of the field's name, which may follow those of a class.
    pub name: Vec<String>,
    pub meaning: Meaning,
}

/// Something that the game's code puts on the map.
pub(crate) struct Addition {
    /// If no level is named, it is the first.
    pub level: Option<String>,
    pub cells: Vec<DVec2>,
    pub reading: Reading,
    pub span: Span,
}

#[derive(Default)]
pub(super) struct Answers {
    pub classes: Vec<Answer<ClassAnswer>>,
    pub fields: Vec<Answer<FieldAnswer>>,
    pub additions: Vec<Addition>,
    /// These are the words of the ids of questions.
    pub accepted: Vec<Vec<String>>,
}

impl Selector {
    fn rank(&self) -> u8 {
        match self {
            Selector::Layer(_) => 0,
            Selector::Class(_) => 1,
            Selector::With(..) => 2,
            Selector::Tile(..) => 3,
            Selector::Object(_) => 4,
        }
    }
}

impl Answers {
    /// Returns whether the entry is an answer, and not a setting.
    pub fn add(&mut self, key: &Node, value: &Node, report: &mut Report) -> bool {
        let Some((sort, name)) = key.text().unwrap_or_default().split_once(' ') else { return false };
        let selector = match &*keyword(sort) {
            "class" => Ok(Selector::Class(stems(name))),
            "layer" => Ok(Selector::Layer(words(name))),
            "object" => Ok(Selector::Object(name.trim().to_owned())),
            "tile" => tiles(name).ok_or_else(|| key.expected("a name and numbers, as in `tile dungeon 3, 10-20`")),
            "with" => (name.split_once('=').map(|(field, value)| Selector::With(words(field), words(value))))
                .ok_or_else(|| key.expected("a field and its value, as in `with entity=gate`")),
            "field" => {
                let meaning = report.take(word(value, MEANINGS, "meaning"));
                // In `Door.speed, sound`, both fields are the door's.
                let class =
                    name.split(',').next().and_then(|first| first.rsplit_once('.')).map_or("", |(class, _)| class);
                for own in name.split(',').filter(|_| self.fields.len() < MAX_ENTRIES).collect::<Vec<_>>() {
                    let name = if own.contains('.') { words(own) } else { [words(class), words(own)].concat() };
                    self.fields.extend(meaning.map(|meaning| answer(key, FieldAnswer { name, meaning })));
                }
                return true;
            }
            "at" => {
                let ClassAnswer { role, fields, .. } = class_answer(Selector::Object(String::new()), value, report);
                let places = places(name).ok_or_else(|| key.expected("cells, as in `at 3 4, 5 4` or `at Cave 3 4`"));
                let reading = Reading {
                    role: role.unwrap_or_default(),
                    basis: Basis::Told,
                    subject: format!("at {name}"),
                    fields,
                };
                self.additions.extend(report.take(places).map(|(level, cells)| Addition {
                    level,
                    cells,
                    reading,
                    span: key.span.clone(),
                }));
                return true;
            }
            "accept" => {
                self.accepted.extend((report.take(yes(value)) == Some(true)).then(|| words(name)));
                return true;
            }
            _ => return false,
        };
        if self.classes.len() >= MAX_ENTRIES {
            report.add_once(Diagnostic::too_large(format!("a mapping has over {MAX_ENTRIES} answers")));
        } else if let Some(selector) = report.take(selector) {
            let at = self.classes.partition_point(|other| other.value.selector.rank() <= selector.rank());
            self.classes.insert(at, answer(key, class_answer(selector, value, report)));
        }
        true
    }

    pub fn unused(&self) -> impl Iterator<Item = &Span> {
        let classes = self.classes.iter().map(|answer| (&answer.span, &answer.is_used));
        let all = classes.chain(self.fields.iter().map(|answer| (&answer.span, &answer.is_used)));
        all.filter(|(_, is_used)| !is_used.get()).map(|(span, _)| span)
    }
}

fn answer<T>(key: &Node, value: T) -> Answer<T> {
    Answer { value, span: key.span.clone(), is_used: Cell::new(false) }
}

/// Reads a role, or a role under `is` with fields beside it.
fn class_answer(selector: Selector, node: &Node, report: &mut Report) -> ClassAnswer {
    if !matches!(node.value, Yaml::Map(_)) {
        return ClassAnswer { selector, role: report.take(word(node, ROLES, "role")), fields: Vec::new() };
    }
    let keys = Vec::from_iter(["is"].into_iter().chain(MEANINGS.iter().map(|(key, _)| *key)));
    let given = Fields::read(node, "an answer", &keys, report);
    let mut fields = Vec::new();
    for &(key, meaning) in MEANINGS {
        for item in given.items(key) {
            let Some(text) = report.take(item.text()) else { continue };
            let value = yes(item).map_or_else(|_| Value::Text(text.to_owned()), Value::Flag);
            report.take(require_fit(item, meaning));
            fields.push(Field { name: key.to_owned(), value, meaning: Some(meaning), is_told: true, is_given: true });
        }
    }
    ClassAnswer { selector, role: given.value("is", |node| word(node, ROLES, "role"), report), fields }
}

fn require_fit(node: &Node, meaning: Meaning) -> Result<(), Diagnostic> {
    match meaning {
        Meaning::KeyCount if keyword(node.text()?) != "all" => node.whole(1..=100_000).map(drop),
        Meaning::JumpHeight | Meaning::JumpLength => node.whole(0..=100).map(drop),
        Meaning::Switches => word(node, &[("all", ()), ("any", ())], "choice"),
        Meaning::Locked | Meaning::UsesUp | Meaning::StaysOpen | Meaning::Open => yes(node).map(drop),
        _ => Ok(()),
    }
}

/// Reads `dungeon 3, 10-20`. The name may end in a number too, as `Level 2 7` does.
fn tiles(text: &str) -> Option<Selector> {
    let mut parts = text.split(',');
    let (set, first) = parts.next()?.trim().rsplit_once(' ')?;
    let range = |part: &str| {
        let (from, to) = part.split_once('-').unwrap_or((part, part));
        Some(from.trim().parse().ok()?..=to.trim().parse().ok()?)
    };
    Some(Selector::Tile(words(set), [first].into_iter().chain(parts).map(range).collect::<Option<_>>()?))
}

/// Reads `Cave 3 4, 5 4`.
fn places(text: &str) -> Option<(Option<String>, Vec<DVec2>)> {
    let (mut level, mut cells) = (None, Vec::new());
    for part in text.split(',') {
        let [name @ .., x, y] = &Vec::from_iter(part.split_whitespace())[..] else { return None };
        cells.push(DVec2::new(x.parse::<i32>().ok()?.into(), y.parse::<i32>().ok()?.into()));
        if !name.is_empty() {
            (cells.len() == 1).then(|| level = Some(name.join(" ")))?;
        }
    }
    Some((level, cells))
}

/// Reads one of the words of a table.
pub(super) fn word<T: Copy>(node: &Node, table: &[(&'static str, T)], what: &str) -> Result<T, Diagnostic> {
    let written = keyword(node.text()?);
    table.iter().find(|(word, _)| *word == written).map(|(_, value)| *value).ok_or_else(|| {
        let all = Vec::from_iter(table.iter().map(|(word, _)| *word)).join("`, `");
        Diagnostic::error(format!("`{written}` is not a {what} here"))
            .at(&node.span)
            .hint(format!("write one of `{all}`"))
    })
}

pub(super) fn yes(node: &Node) -> Result<bool, Diagnostic> {
    word(node, &[("yes", true), ("no", false), ("true", true), ("false", false)], "choice")
}

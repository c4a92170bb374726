//! Reads `pins`.

use super::language::sentences::sentence;
use super::language::symbols::SymbolTable;
use super::values::name_of;
use crate::base::diagnostic::{Diagnostic, Report};
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::pin::{Pin, PinKey, Pinned, PinnedCamera};
use crate::level::rules::Rules;

pub(super) const PIN_KEYS: &[&str] = &["nth", "panel", "caption", "idiom", "camera", "when", "pose", "face"];

pub(super) fn read(section: Option<&Node>, rules: &Rules, symbols: &SymbolTable, report: &mut Report) -> Vec<Pin> {
    let mut pins = Vec::new();
    for (key, value) in section.and_then(|node| report.take(node.entries())).unwrap_or_default() {
        // A pin never changes the answers, so one that an edit has orphaned need not stop the work.
        let key = PinKey::read(rules, key).map_err(|error| report.add(error.demoted("this pin is left out"))).ok();
        for node in value.items() {
            let fields = Fields::read(node, "a pin", PIN_KEYS, report);
            let count = |node: &Node| {
                let nth = usize::try_from(node.integer()?).ok().filter(|&nth| nth > 0);
                nth.ok_or_else(|| node.expected("1 or more"))
            };
            let (nth, pinned) = (fields.value("nth", count, report), pinned(&fields, symbols, report));
            pins.extend(key.clone().map(|key| Pin { key, nth, pinned }));
        }
    }
    pins
}

fn pinned(fields: &Fields, symbols: &SymbolTable, report: &mut Report) -> Pinned {
    Pinned {
        panel: fields.value("panel", Node::spanned_text, report),
        caption: sentence(fields, "caption", symbols, report),
        idiom: fields.value("idiom", Node::spanned_text, report),
        camera: fields.get("camera").and_then(|node| PinnedCamera::read(node, report)),
        when: fields.value("when", Node::read, report),
        poses: by_character(fields.get("pose"), Node::spanned_text, symbols, report),
        faces: by_character(fields.get("face"), Node::read, symbols, report),
    }
}

/// Reads one value for the actor, or a mapping from the names of characters to values.
fn by_character<T>(
    node: Option<&Node>,
    read: impl Fn(&Node) -> Result<T, Diagnostic>,
    symbols: &SymbolTable,
    report: &mut Report,
) -> Vec<(Option<EntityId>, T)> {
    let Some(node) = node else { return Vec::new() };
    let Value::Map(entries) = &node.value else {
        return Vec::from_iter(report.take(read(node)).map(|value| (None, value)));
    };
    let entry = |(name, value): &(Node, Node)| {
        report.take(name_of(name))?;
        let who = symbols.entity_of(name, &[Sort::Character], report);
        let who = who.map_err(|error| report.add(error.demoted("this part of the pin is left out"))).ok()?;
        Some((Some(who), report.take(read(value))?))
    };
    entries.iter().filter_map(entry).collect()
}

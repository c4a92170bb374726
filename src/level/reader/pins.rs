//! `pins`.

use super::Reader;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::{Fields, Node, Value};
use crate::level::pin::{Pin, PinKey, Pinned, PinnedCamera};

pub(super) const PIN_KEYS: &[&str] = &["nth", "panel", "caption", "idiom", "camera", "when", "pose", "face"];

impl Reader {
    pub(super) fn pins(&mut self, section: Option<&Node>) {
        for (key, value) in section.and_then(|node| self.report.take(node.entries())).unwrap_or_default() {
            // A pin never changes the answers, so one that an edit has orphaned need not stop the work.
            let key = PinKey::read(&self.rules, key)
                .map_err(|error| self.report.add(error.demoted("this pin is left out")))
                .ok();
            for node in value.items() {
                let fields = Fields::read(node, "a pin", PIN_KEYS, &mut self.report);
                let count = |node: &Node| {
                    let nth = usize::try_from(node.integer()?).ok().filter(|&nth| nth > 0);
                    nth.ok_or_else(|| node.expected("1 or more"))
                };
                let (nth, pinned) = (fields.value("nth", count, &mut self.report), self.pinned(&fields));
                self.pins.extend(key.clone().map(|key| Pin { key, nth, pinned }));
            }
        }
    }

    fn pinned(&mut self, fields: &Fields) -> Pinned {
        Pinned {
            panel: fields.value("panel", Node::spanned_text, &mut self.report),
            caption: self.sentence(fields, "caption"),
            idiom: fields.value("idiom", Node::spanned_text, &mut self.report),
            camera: fields.get("camera").and_then(|node| PinnedCamera::read(node, &mut self.report)),
            when: fields.value("when", Node::read, &mut self.report),
            poses: self.by_character(fields.get("pose"), Node::spanned_text),
            faces: self.by_character(fields.get("face"), Node::read),
        }
    }

    /// One value for the actor, or a mapping from names.
    fn by_character<T>(
        &mut self,
        node: Option<&Node>,
        read: impl Fn(&Node) -> Result<T, Diagnostic>,
    ) -> Vec<(Option<EntityId>, T)> {
        let Some(node) = node else { return Vec::new() };
        let Value::Map(entries) = &node.value else {
            return Vec::from_iter(self.report.take(read(node)).map(|value| (None, value)));
        };
        let entry = |(name, value): &(Node, Node)| {
            self.report.take(name_of(name))?;
            let who = self.entity_of(name, &[Sort::Character]);
            let who = who.map_err(|error| self.report.add(error.demoted("this part of the pin is left out"))).ok()?;
            Some((Some(who), self.report.take(read(value))?))
        };
        entries.iter().filter_map(entry).collect()
    }
}

//! `pins`.

use glam::Vec3;

use super::Reader;
use super::names::name_of;
use crate::diagnostic::Diagnostic;
use crate::name::{EntityId, Sort, fold};
use crate::pin::{ESTABLISH, MEANWHILE, Pin, PinKey, Pinned, PinnedCamera};
use crate::rules::Pattern;
use crate::yaml::{Fields, Node, Value};

const PIN_KEYS: &[&str] = &["nth", "panel", "caption", "idiom", "camera", "when", "pose", "face"];
const USUAL_LENS: f32 = 35.0;

impl Reader {
    pub(super) fn pins(&mut self, section: Option<&Node>) {
        for (key, value) in section.and_then(|node| self.report.take(node.entries())).unwrap_or_default() {
            // A pin never changes the answers, so one that an edit has orphaned need not stop the work.
            let key = self.pin_key(key).map_err(|error| self.report.add(error.demoted("this pin is left out"))).ok();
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

    fn pin_key(&self, node: &Node) -> Result<PinKey, Diagnostic> {
        let text = node.text()?;
        let entity = |word: &str, sorts: &[Sort], wanted: &str| {
            let found = self.rules.entity_named(word).filter(|&id| sorts.contains(&self.rules.entity(id).sort));
            found.ok_or_else(|| Diagnostic::error(format!("no {wanted} named `{word}`")).at(&node.span))
        };
        let pattern = Pattern::parse(&self.rules, text, &node.span);
        match (pattern, &Vec::from_iter(fold(text).split_whitespace())[..]) {
            (Ok(pattern), _) if pattern.fitting.is_empty() => {
                Err(Diagnostic::error(format!("no step or reaction can be `{text}`")).at(&node.span))
            }
            (Ok(pattern), _) => Ok(PinKey::Event(pattern)),
            (_, [ESTABLISH]) => Ok(PinKey::Establishing(None)),
            (_, [ESTABLISH, room]) => entity(room, &[Sort::Room], "room").map(Some).map(PinKey::Establishing),
            (_, [MEANWHILE, name]) => {
                entity(name, &[Sort::Character, Sort::Thing, Sort::Door], "character, thing or door")
                    .map(PinKey::Meanwhile)
            }
            (Err(error), _) => Err(error),
        }
    }

    fn pinned(&mut self, fields: &Fields) -> Pinned {
        Pinned {
            panel: fields.value("panel", Node::spanned_text, &mut self.report),
            caption: self.sentence(fields, "caption"),
            idiom: fields.value("idiom", Node::spanned_text, &mut self.report),
            camera: fields.get("camera").and_then(|node| self.camera(node)),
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

    fn camera(&mut self, node: &Node) -> Option<PinnedCamera> {
        let fields = Fields::read(node, "a camera", &["from", "to", "lens", "roll"], &mut self.report);
        let point = |node: &Node| match node.items() {
            [x, y, z] => Ok(Vec3::new(x.within(-1e4..=1e4)?, y.within(-1e4..=1e4)?, z.within(-1e4..=1e4)?)),
            _ => Err(node.expected("three numbers").hint("write `[x, y, z]`, in metres from the room's corner")),
        };
        let [from, to] = ["from", "to"].map(|key| fields.value(key, point, &mut self.report));
        let millimetres =
            fields.value("lens", |node| node.within(10.0..=300.0), &mut self.report).unwrap_or(USUAL_LENS);
        let roll = fields.value("roll", |node| node.within(-180.0..=180.0), &mut self.report).unwrap_or(0.0);
        if ["from", "to"].iter().any(|key| fields.get(key).is_none()) || from.is_some() && from == to {
            let error = Diagnostic::error("a camera needs `from` and `to`, at two different places").at(&node.span);
            self.report.add(error.hint("storyboard.json gives each panel's camera in this form, under `pin`"));
        }
        Some(PinnedCamera { from: from?, to: to?, millimetres, roll })
    }
}

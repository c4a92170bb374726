//! Rooms, cast, things and doors: first their names, then their places and needs.

use super::Reader;
use super::doors::DOOR_KEYS;
use super::kinds::HERO;
use super::names::name_of;
use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort, fold, printed};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Entity, Place};
use crate::level::setting::{Appearance, default_label};

pub(super) const ROOM_KEYS: &[&str] =
    &["kind", "needs", "at", "size", "shape", "holes", "floor", "theme", "label", "model"];
pub(super) const CAST_KEYS: &[&str] = &["kind", "in", "look", "label", "pronoun", "patrol", "at", "facing", "model"];
pub(super) const THING_KEYS: &[&str] = &["kind", "in", "held-by", "look", "label", "at", "facing", "model"];

impl Reader {
    pub(super) fn world(&mut self, root: &Node, top: &Fields) {
        let rooms = self.declare_section(top.get("rooms"), Sort::Room, ROOM_KEYS);
        let mut movables = self.declare_section(top.get("cast"), Sort::Character, CAST_KEYS);
        movables.extend(self.declare_section(top.get("things"), Sort::Thing, THING_KEYS));
        let mut doors = Vec::new();
        for node in top.items("doors") {
            let fields = Fields::read(node, "a door", DOOR_KEYS, &mut self.report);
            let entity = fields.get("name").and_then(|name| self.declare(name, Sort::Door, &fields));
            doors.push((node, entity, fields));
        }
        self.heroes(root, top.get("hero"));
        self.check_names_against_kinds();
        for (id, fields) in &movables {
            self.rules.entities[id.index()].start = self.starting_place(*id, fields).unwrap_or(Place::OffStage);
        }
        for (_, fields) in &rooms {
            self.room(fields);
        }
        self.check_overlaps();
        let by_kind = self.needs_by_kind(top.get("door-needs"));
        for (node, entity, fields) in &doors {
            self.door(node, *entity, fields, &by_kind);
        }
        self.rules.tell_doors_apart();
        for (id, fields) in &movables {
            self.patrol(*id, fields);
        }
    }

    fn declare_section<'a>(
        &mut self,
        section: Option<&'a Node>,
        sort: Sort,
        keys: &[&'static str],
    ) -> Vec<(EntityId, Fields<'a>)> {
        let mut declared = Vec::new();
        for (_, key, value) in self.section(section) {
            let fields = Fields::read(value, &format!("a {}", sort.word()), keys, &mut self.report);
            declared.extend(self.declare(key, sort, &fields).map(|id| (id, fields)));
        }
        declared
    }

    fn declare(&mut self, key: &Node, sort: Sort, fields: &Fields) -> Option<EntityId> {
        let name = self.report.take(name_of(key))?;
        if let Some(&earlier) = self.names.entities.get(&fold(name)) {
            let earlier = self.setting.entity(earlier);
            let message =
                format!("`{name}` is already a {}, at {}", earlier.sort.word(), earlier.span.seen_from(&key.span));
            let hint = "rooms, doors, cast and things share one set of names: rename one of the two";
            self.report.add(Diagnostic::error(message).at(&key.span).hint(hint));
            return None;
        }
        let id = EntityId(self.rules.entities.len() as u32);
        let kinds = self.lineage(fields.get("kind"), sort);
        for kind in &kinds {
            self.names.kinds.entry(kind.clone()).and_modify(|kind| kind.members.push(id));
        }
        let label = fields.value("label", Node::text, &mut self.report).filter(|label| !label.is_empty());
        let look =
            fields.value(if sort == Sort::Room { "theme" } else { "look" }, Node::spanned_text, &mut self.report);
        let placement = if sort.is_movable() { self.placement(fields) } else { None };
        let model = self.model_file(fields, sort);
        self.names.entities.insert(fold(name), id);
        self.rules.entities.push(Entity {
            name: printed(name),
            sort,
            start: Place::OffStage,
            door: None,
            span: key.span.clone(),
        });
        self.setting.entities.push(Appearance {
            name: printed(name),
            label: label.map_or_else(|| default_label(name, sort), str::to_owned),
            pronoun: fields.value("pronoun", Node::read, &mut self.report),
            sort,
            kinds,
            look,
            placement,
            model,
            span: key.span.clone(),
        });
        Some(id)
    }

    fn heroes(&mut self, root: &Node, node: Option<&Node>) {
        // A story that names no hero is about the first of its cast.
        if node.is_none() && self.has_minds {
            self.setting.heroes.extend(self.rules.characters().next());
            if self.setting.heroes.is_empty() {
                self.report
                    .add(Diagnostic::error("a story needs a `cast`").at(&root.span).hint("add `cast: {name: {}}`"));
            }
        }
        if let Some(node) = node.filter(|node| node.items().is_empty()) {
            self.report
                .add(Diagnostic::error("the list of heroes is empty").at(&node.span).hint("name one of the cast"));
        }
        for item in node.map_or(&[][..], Node::items) {
            let hero = self.report.take(self.entity_of(item, &[Sort::Character]));
            self.setting.heroes.extend(hero.filter(|hero| !self.setting.heroes.contains(hero)));
        }
        self.rules.heroes = self.setting.heroes.clone();
        self.rules.heroes.sort_unstable();
        self.names.kinds.entry(HERO.to_owned()).and_modify(|kind| kind.members = self.rules.heroes.clone());
    }

    fn check_names_against_kinds(&mut self) {
        for (word, kind) in &self.names.kinds {
            if let Some(id) = self.names.entities.get(word).filter(|id| !kind.members.contains(id)) {
                let error = Diagnostic::error(format!("`{word}` is spelt like a kind, but is not of that kind"));
                let hint = format!("rename it, or make it a `{word}`");
                self.report.add(error.at(&self.setting.entity(*id).span).hint(hint));
            }
        }
    }

    fn starting_place(&mut self, id: EntityId, fields: &Fields) -> Option<Place> {
        // YAML's `null` is a name like any other if something bears it.
        let given = |key: &str| {
            let is_declared = |node: &&Node| self.names.entities.contains_key(&fold(node.span.text()));
            fields.get(key).or(fields.written(key).filter(is_declared))
        };
        let place = match (given("in"), given("held-by")) {
            (Some(_), Some(holder)) => Err(Diagnostic::error("a thing cannot have both `in` and `held-by`")
                .at(&holder.span)
                .hint("what is held is in no room: keep one of the two")),
            (Some(room), None) => self.entity_of(room, &[Sort::Room]).map(Place::Room),
            (None, Some(node)) => self.entity_of(node, &[Sort::Character, Sort::Thing]).and_then(|holder| {
                let mut holders = std::iter::successors(Some(holder), |&at| match self.rules.entity(at).start {
                    Place::HeldBy(next) => Some(next),
                    _ => None,
                });
                if holders.any(|at| at == id) {
                    return Err(Diagnostic::error("this thing ends up holding itself")
                        .at(&node.span)
                        .hint("put one of the holders `in` a room"));
                }
                Ok(Place::HeldBy(holder))
            }),
            (None, None) => return None,
        };
        self.report.take(place)
    }

    pub(super) fn room(&mut self, fields: &Fields) {
        let needs = self.as_walker(|reader| reader.all(fields.items("needs")));
        self.rules.room_needs.push(needs);
        let place = self.room_place(fields);
        self.setting.rooms.push(place);
    }
}

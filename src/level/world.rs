//! Rooms, cast, things and doors: first their names, then their places and needs.

use super::Reader;
use super::kinds::HERO;
use super::names::name_of;
use crate::diagnostic::Diagnostic;
use crate::name::{EntityId, Sort, fold, printed};
use crate::rules::{Condition, Door, Entity, Place};
use crate::setting::{Appearance, DoorSetting, default_label};
use crate::yaml::{Fields, Node};

pub(super) const ROOM_KEYS: &[&str] =
    &["kind", "needs", "at", "size", "shape", "holes", "floor", "theme", "label", "model"];
pub(super) const CAST_KEYS: &[&str] = &["kind", "in", "look", "label", "pronoun", "patrol", "at", "facing", "model"];
pub(super) const THING_KEYS: &[&str] = &["kind", "in", "held-by", "look", "label", "at", "facing", "model"];
pub(super) const DOOR_KEYS: &[&str] = &[
    "between", "from", "to", "name", "kind", "needs", "effects", "cost", "notable", "tags", "look", "label", "panel",
    "says", "narrates", "mood", "takes", "at",
];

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

    fn needs_by_kind<'a>(&mut self, section: Option<&'a Node>) -> Vec<(String, &'a Node)> {
        let section = self.section(section);
        let entry = |(kind, key, needs): (&str, &Node, &'a Node)| {
            self.lineage(Some(key), Sort::Door);
            if fold(kind) == Sort::Door.word() {
                let error = Diagnostic::error("these needs are for a kind of door of your own").at(&key.span);
                self.report.add(error.hint("declare one under `kinds`, such as `gate: door`"));
            }
            (fold(kind), needs)
        };
        section.into_iter().map(entry).collect()
    }

    /// What `door-needs` asks of a door, which is `this` in it.
    fn inherited_needs(
        &mut self,
        door: Option<EntityId>,
        fields: &Fields,
        by_kind: &[(String, &Node)],
    ) -> Vec<Condition> {
        const THIS: &str = "this";
        let kinds = match door {
            Some(door) => self.setting.entity(door).kinds.clone(),
            None => self.lineage(fields.get("kind"), Sort::Door),
        };
        let needs = by_kind.iter().filter(|(kind, _)| kinds.contains(kind)).flat_map(|(_, needs)| needs.items());
        let needs = Vec::from_iter(needs.cloned());
        let Some(door) = door else {
            if let Some(kind) = fields.get("kind").filter(|_| !needs.is_empty() && fields.get("name").is_none()) {
                let error = Diagnostic::error("a door of this kind needs a name").at(&kind.span);
                self.report.add(error.hint("add `name: …`, so that rules can tell it from the others"));
            }
            return Vec::new();
        };
        let namesake = self.names.entities.insert(THIS.to_owned(), door);
        let needs = self.as_walker(|reader| reader.conditions(&needs));
        self.names.entities.remove(THIS);
        self.names.entities.extend(namesake.map(|id| (THIS.to_owned(), id)));
        needs
    }

    fn door(&mut self, node: &Node, entity: Option<EntityId>, fields: &Fields, by_kind: &[(String, &Node)]) {
        let mut needs = self.inherited_needs(entity, fields, by_kind);
        let (effects, wording) = self.as_walker(|reader| {
            needs.extend(reader.conditions(fields.items("needs")));
            (reader.effects(fields.items("effects")), reader.wording(fields))
        });
        let (guarded, needs) = (!needs.is_empty(), Condition::All(needs));
        let notable = fields.value("notable", Node::flag, &mut self.report).unwrap_or(false);
        if let Some(flag) = fields.get("notable").filter(|_| notable && fields.get("name").is_none()) {
            let error = Diagnostic::error("a notable door needs a name").at(&flag.span);
            self.report.add(error.hint("add `name: …`, which its `cross` step will show"));
        }
        let (cost, tags) = (self.cost(fields), self.words(fields.items("tags")));
        let Some((ends, two_way)) = self.report.take(door_ends(node, fields)) else { return };
        let [Some(from), Some(to)] = ends.map(|end| self.report.take(self.entity_of(end, &[Sort::Room]))) else {
            return;
        };
        if let Some(entity) = entity {
            self.rules.entities[entity.index()].door = Some(self.rules.doors.len());
        }
        self.rules.doors.push(Door {
            entity,
            from,
            to,
            two_way,
            needs,
            effects,
            cost,
            notable,
            tags,
            span: node.span.clone(),
        });
        let seconds = self.duration(fields);
        self.premise.door_seconds.push(seconds);
        let at = self.door_place(fields, [from, to]);
        self.setting.doors.push(DoorSetting {
            entity,
            from,
            to,
            two_way,
            at,
            guarded,
            look: fields.value("look", Node::spanned_text, &mut self.report),
            label: fields.value("label", Node::text, &mut self.report).map(str::to_owned),
            wording,
        });
    }
}

/// A door's two rooms, and whether it leads both ways.
fn door_ends<'a>(door: &Node, fields: &Fields<'a>) -> Result<([&'a Node; 2], bool), Diagnostic> {
    let hint = "write `between: [a, b]`, or `from: a` and `to: b` for one way";
    match (fields.written("between"), fields.written("from"), fields.written("to")) {
        (Some(between), None, None) => match between.items() {
            [a, b] => Ok(([a, b], true)),
            rooms => Err(Diagnostic::error(format!("a door joins two rooms, not {}", rooms.len()))
                .at(&between.span)
                .hint(hint)),
        },
        (None, Some(from), Some(to)) => Ok(([from, to], false)),
        _ => Err(Diagnostic::error("a door needs either `between`, or both `from` and `to`").at(&door.span).hint(hint)),
    }
}

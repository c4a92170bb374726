//! Doors, and what `door-needs` asks of them.

use super::Reader;
use crate::base::diagnostic::{Diagnostic, Spanned};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::{Fields, Node};
use crate::level::rules::{Condition, Door, Fact, Test};
use crate::level::setting::DoorSetting;

pub(super) const DOOR_KEYS: &[&str] = &[
    "between", "from", "to", "name", "kind", "needs", "effects", "cost", "notable", "tags", "look", "label", "panel",
    "says", "narrates", "mood", "takes", "at",
];

impl Reader {
    pub(super) fn needs_by_kind<'a>(&mut self, section: Option<&'a Node>) -> Vec<(String, &'a Node)> {
        let section = self.section(section);
        let entry = |(kind, key, needs): (&str, &Node, &'a Node)| {
            self.lineage(Some(key), Sort::Door);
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
        let of = |is_meant: &dyn Fn(&String) -> bool| {
            Vec::from_iter(
                by_kind.iter().filter(|(kind, _)| is_meant(kind)).flat_map(|(_, needs)| needs.items()).cloned(),
            )
        };
        let is_general = |kind: &String| kind == Sort::Door.word();
        let (general, needs) = (of(&is_general), of(&|kind| !is_general(kind) && kinds.contains(kind)));
        let Some(door) = door else {
            if let Some(kind) = fields.get("kind").filter(|_| !needs.is_empty() && fields.get("name").is_none()) {
                let error = Diagnostic::error("a door of this kind needs a name").at(&kind.span);
                self.report.add(error.hint("add `name: …`, so that rules can tell it from the others"));
            }
            return Vec::new();
        };
        let namesake = self.names.entities.insert(THIS.to_owned(), door);
        let [general, needs] = [general, needs].map(|nodes| self.as_walker(|reader| reader.conditions(&nodes)));
        self.general_needs.extend(general.into_iter().map(|need| (door, need)));
        self.names.entities.remove(THIS);
        self.names.entities.extend(namesake.map(|id| (THIS.to_owned(), id)));
        needs
    }

    /// A need of every `door` is given only to those that the level says something of which the need tests. The others
    /// stay plain doors, for the lints and the pictures.
    pub(super) fn add_general_needs(&mut self) {
        for (door, need) in std::mem::take(&mut self.general_needs) {
            let is_said = |test: &&Spanned<Test>| matches!(&test.value, Test::Fact(Fact::Holds(phrase)) if self.misfits.is_set_of(phrase.relation, door));
            if let Some(index) = self.rules.entity(door).door.filter(|_| need.tests().iter().any(is_said)) {
                let needs = &mut self.rules.doors[index].needs;
                *needs = Condition::All([needs.conjuncts(), &[need]].concat());
                self.setting.doors[index].guarded = true;
            }
        }
    }

    pub(super) fn door(&mut self, node: &Node, entity: Option<EntityId>, fields: &Fields, by_kind: &[(String, &Node)]) {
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
            which: Default::default(),
            tags,
            span: node.span.clone(),
        });
        let seconds = self.duration(fields);
        self.story_spec.door_seconds.push(seconds);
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

//! Reads doors, and what `door-needs` asks of them.

use super::floor_plan::FloorPlan;
use crate::base::diagnostic::{Diagnostic, Spanned};
use crate::base::name::{EntityId, Sort, fold};
use crate::base::yaml::{Fields, Node};
use crate::level::reader::language::parser::Parser;
use crate::level::reader::language::usage::Usage;
use crate::level::reader::values::{cost, duration, folded_names, named_entries};
use crate::level::rules::{Condition, Door, Fact, Rules, Test};
use crate::level::setting::DoorSetting;

pub(crate) const DOOR_KEYS: &[&str] = &[
    "between", "from", "to", "name", "kind", "needs", "effects", "cost", "notable", "tags", "look", "label", "panel",
    "says", "narrates", "mood", "takes", "at",
];

/// Holds the doors that have been read. `doors`, `settings` and `seconds` have one entry for each.
#[derive(Default)]
pub(super) struct Doors<'n> {
    pub doors: Vec<Door>,
    pub settings: Vec<DoorSetting>,
    pub seconds: Vec<u32>,
    pub general_needs: GeneralNeeds,
    /// These are the entries of `door-needs`, each with its folded kind.
    needs_by_kind: Vec<(String, &'n Node)>,
}

/// Holds what `door-needs` asks of every `door`, as it reads for each door that has a name.
#[derive(Default)]
pub(crate) struct GeneralNeeds(Vec<(EntityId, Condition)>);

impl GeneralNeeds {
    /// Gives a need only to the doors of which the level sets a relation that the need tests. The others stay plain
    /// doors, for the lints and the pictures. It is called once the level's own rules have been read.
    pub fn apply(self, usage: &Usage, rules: &mut Rules, settings: &mut [DoorSetting]) {
        for (door, need) in self.0 {
            let is_set = |test: &&Spanned<Test>| match &test.value {
                Test::Fact(Fact::Holds(phrase)) => usage.is_set_of(phrase.relation, door),
                _ => false,
            };
            if let Some(index) = rules.entity(door).door.filter(|_| need.tests().iter().any(is_set)) {
                let needs = &mut rules.doors[index].needs;
                *needs = Condition::All([needs.conjuncts(), &[need]].concat());
                settings[index].guarded = true;
            }
        }
    }
}

/// A door that has a name is an entity, and has these kinds.
type Named<'a> = Option<(EntityId, &'a [String])>;

impl<'n> Doors<'n> {
    pub fn new(door_needs: Option<&'n Node>, parser: &mut Parser) -> Self {
        let mut doors = Self::default();
        for (kind, key, needs) in named_entries(door_needs, &mut parser.report) {
            parser.symbols.kinds.lineage(Some(key), Sort::Door, &mut parser.report);
            doors.needs_by_kind.push((fold(kind), needs));
        }
        doors
    }

    /// Returns what `door-needs` asks of a door's own kinds. The word `this` stands for the door there.
    fn inherited_needs(&mut self, named: Named, fields: &Fields, parser: &mut Parser) -> Vec<Condition> {
        const THIS: &str = "this";
        let kinds = match named {
            Some((_, kinds)) => kinds.to_vec(),
            None => parser.symbols.kinds.lineage(fields.get("kind"), Sort::Door, &mut parser.report),
        };
        let of = |is_meant: &dyn Fn(&String) -> bool| {
            Vec::from_iter(
                self.needs_by_kind
                    .iter()
                    .filter(|(kind, _)| is_meant(kind))
                    .flat_map(|(_, needs)| needs.items())
                    .cloned(),
            )
        };
        let is_general = |kind: &String| kind == Sort::Door.word();
        let (general, needs) = (of(&is_general), of(&|kind| !is_general(kind) && kinds.contains(kind)));
        let Some((door, _)) = named else {
            if let Some(kind) = fields.get("kind").filter(|_| !needs.is_empty() && fields.get("name").is_none()) {
                let error = Diagnostic::error("a door of this kind needs a name").at(&kind.span);
                parser.report.add(error.hint("add `name: …`, so that rules can tell it from the others"));
            }
            return Vec::new();
        };
        let namesake = parser.symbols.rebind(THIS, Some(door));
        let [general, needs] = [general, needs].map(|nodes| parser.as_walker(|parser| parser.conditions(&nodes)));
        self.general_needs.0.extend(general.into_iter().map(|need| (door, need)));
        parser.symbols.rebind(THIS, namesake);
        needs
    }

    pub fn add(&mut self, node: &Node, named: Named, fields: &Fields, plan: &FloorPlan, parser: &mut Parser) {
        let entity = named.map(|(id, _)| id);
        let mut needs = self.inherited_needs(named, fields, parser);
        let (effects, wording) = parser.as_walker(|parser| {
            needs.extend(parser.conditions(fields.items("needs")));
            (parser.effects(fields.items("effects")), parser.wording(fields))
        });
        let (guarded, needs) = (!needs.is_empty(), Condition::All(needs));
        let notable = fields.value("notable", Node::flag, &mut parser.report).unwrap_or(false);
        if let Some(flag) = fields.get("notable").filter(|_| notable && fields.get("name").is_none()) {
            let error = Diagnostic::error("a notable door needs a name").at(&flag.span);
            parser.report.add(error.hint("add `name: …`, which its `cross` step will show"));
        }
        let (cost, tags) = (cost(fields, &mut parser.report), folded_names(fields.items("tags"), &mut parser.report));
        let Some((ends, two_way)) = parser.report.take(door_ends(node, fields)) else { return };
        let [Some(from), Some(to)] = ends.map(|end| parser.report.take(parser.entity_of(end, &[Sort::Room]))) else {
            return;
        };
        self.doors.push(Door {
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
        self.seconds.push(duration(fields, &mut parser.report));
        let at = plan.door_position(fields, [from, to], &parser.symbols, &mut parser.report);
        self.settings.push(DoorSetting {
            entity,
            from,
            to,
            two_way,
            at,
            guarded,
            look: fields.value("look", Node::spanned_text, &mut parser.report),
            label: fields.value("label", Node::text, &mut parser.report).map(str::to_owned),
            wording,
        });
    }
}

/// Returns a door's two rooms, and whether it leads both ways.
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

//! Reads the rooms, cast, things and doors: first their names, and then their places and needs.

pub(super) mod doors;
mod entities;
pub(super) mod floor_plan;
pub(super) mod patrols;
pub(super) mod placement;

use super::language::parser::Parser;
use crate::base::name::Sort;
use crate::base::yaml::{Fields, Node};
use crate::level::rules::Rules;
use crate::level::setting::Setting;
use doors::{DOOR_KEYS, Doors, GeneralNeeds};
use entities::Declarations;
use floor_plan::FloorPlan;

pub(super) const ROOM_KEYS: &[&str] =
    &["kind", "needs", "at", "size", "shape", "holes", "floor", "theme", "label", "model"];
pub(super) const CAST_KEYS: &[&str] = &["kind", "in", "look", "label", "pronoun", "patrol", "at", "facing", "model"];
pub(super) const THING_KEYS: &[&str] = &["kind", "in", "held-by", "look", "label", "at", "facing", "model"];

/// A world is a level before anything can happen in it: its rules and setting have only entities, rooms, doors and
/// patrols.
pub(super) struct World {
    pub rules: Rules,
    pub setting: Setting,
    /// A walk through each door takes this long in a story.
    pub door_seconds: Vec<u32>,
    pub general_needs: GeneralNeeds,
}

impl World {
    pub fn read(root: &Node, top: &Fields, is_story: bool, parser: &mut Parser) -> Self {
        let (mut declared, Parser { symbols, report, .. }) = (Declarations::default(), &mut *parser);
        let rooms = declared.declare_section(top.get("rooms"), Sort::Room, ROOM_KEYS, symbols, report);
        let mut movables = declared.declare_section(top.get("cast"), Sort::Character, CAST_KEYS, symbols, report);
        movables.extend(declared.declare_section(top.get("things"), Sort::Thing, THING_KEYS, symbols, report));
        let mut written_doors = Vec::new();
        for node in top.items("doors") {
            let fields = Fields::read(node, "a door", DOOR_KEYS, report);
            let entity =
                fields.get("name").and_then(|name| declared.declare(name, Sort::Door, &fields, symbols, report));
            written_doors.push((node, entity, fields));
        }
        declared.name_heroes(root, top.get("hero"), is_story, symbols, report);
        declared.check_names_against_kinds(symbols, report);
        for (id, fields) in &movables {
            declared.place(*id, fields, symbols, report);
        }

        let (mut plan, mut room_needs) = (FloorPlan::default(), Vec::new());
        for (_, fields) in &rooms {
            room_needs.push(parser.as_walker(|parser| parser.all(fields.items("needs"))));
            plan.add_room(fields, &mut parser.report);
        }
        plan.check_overlaps(&parser.symbols, &mut parser.report);
        let mut doors = Doors::new(top.get("door-needs"), parser);
        for (node, entity, fields) in &written_doors {
            let named = entity.map(|id| (id, &declared.appearances[id.index()].kinds[..]));
            doors.add(node, named, fields, &plan, parser);
        }

        let heroes = declared.sorted_heroes();
        let mut rules = Rules { entities: declared.entities, heroes, room_needs, ..Rules::default() };
        doors.doors.into_iter().for_each(|door| rules.add_door(door));
        rules.tell_doors_apart();
        let patrols = movables.iter().filter_map(|(id, fields)| patrols::read(*id, fields, &mut rules, parser));
        let setting = Setting {
            entities: declared.appearances,
            heroes: declared.heroes,
            rooms: plan.rooms,
            doors: doors.settings,
            patrols: patrols.collect(),
            ..Setting::default()
        };
        Self { rules, setting, door_seconds: doors.seconds, general_needs: doors.general_needs }
    }
}

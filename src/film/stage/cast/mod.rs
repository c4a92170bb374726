//! Chooses the kit's entry for each room, door, character, thing and relation of a level.

pub(super) mod wardrobe;

use std::collections::BTreeMap;

use crate::base::diagnostic::Diagnostic;
use crate::base::geometry::Color;
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::keyword;
use crate::film::kit::{Costume, DoorLook, Kit, Palette, Prop, RelationLook, Theme};
use crate::film::stage::cast::wardrobe::costumes;
use crate::film::stage::{Stage, Workshop};
use crate::level::pin::Expression;
use crate::level::rules::{Atom, Rules, State};
use crate::level::setting::{Appearance, DoorSetting, Setting};

pub(crate) const HERO_MOVE: Color = Color::hex(0xFF5A26);
pub(crate) const KEY_PROP: Color = Color::hex(0xFFD21F);
const COLOR_WORDS: [&str; 12] =
    ["red", "orange", "yellow", "green", "blue", "purple", "pink", "gold", "silver", "copper", "bronze", "tin"];
const SPARE_COLORS: [&str; 4] = ["orange", "blue", "pink", "purple"];
/// A weaker emotion leaves the face as it is.
const LEAST_SHOWN: i32 = 2;

pub(super) struct Looks<'a> {
    /// By room, with their names.
    pub themes: Vec<(&'a str, &'a Theme)>,
    /// By door.
    pub doors: Vec<&'a DoorLook>,
    pub costumes: BTreeMap<EntityId, Costume<'a>>,
    pub things: BTreeMap<EntityId, ThingLook<'a>>,
    relations: Vec<Option<&'a RelationLook>>,
}

#[derive(Clone)]
pub(super) struct ThingLook<'a> {
    pub name: &'a str,
    pub prop: &'a Prop,
    pub colors: Palette,
    pub scale: f32,
}

pub(super) fn clues(entity: &Appearance) -> impl Iterator<Item = &str> {
    [entity.name.as_str(), entity.short_label()].into_iter().chain(entity.kinds.iter().map(String::as_str))
}

impl<'a> Looks<'a> {
    pub fn new(rules: &Rules, setting: &Setting, workshop: &'a Workshop, warnings: &mut Vec<Diagnostic>) -> Self {
        let kit = &workshop.kit;
        let rooms = setting.entities.iter().filter(|entity| entity.sort == Sort::Room);
        let mut themes: Vec<(&str, &Theme)> =
            rooms.map(|room| kit.choose(room.look.as_ref(), clues(room), "plain", warnings)).collect();
        if themes.is_empty() {
            themes.push(kit.choose(None, [], "plain", warnings));
        }
        Self {
            doors: setting.doors.iter().map(|door| door_look(kit, setting, &themes, door, warnings)).collect(),
            costumes: costumes(workshop, setting, warnings),
            things: things(workshop, setting, warnings),
            relations: rules.relations.iter().map(|relation| Some(kit.find(&relation.name)?.1)).collect(),
            themes,
        }
    }

    pub fn of_relation(&self, key: &Atom) -> Option<&'a RelationLook> {
        self.relations[key.relation.0 as usize]
    }

    /// The facts about `entity` that show.
    pub fn shown<'s>(&self, state: &'s State, entity: EntityId) -> impl Iterator<Item = (&'s Atom, &'a RelationLook)> {
        let about = state.values.keys().filter(move |key| key.entities.first() == Some(&entity));
        about.filter_map(|key| Some((key, self.of_relation(key)?)))
    }

    /// Lying down comes before any other.
    pub fn resting_pose(&self, state: &State, character: EntityId) -> &'a str {
        let poses = self.shown(state, character).filter_map(|(_, look)| Some(look.pose.as_ref()?.value.as_str()));
        poses.max_by_key(|pose| *pose == "lie").unwrap_or("stand")
    }

    /// That of the strongest emotion, with its strength, if it is enough to show.
    pub fn mood(&self, state: &State, character: EntityId) -> Option<(Expression, i32)> {
        let faces = self.shown(state, character).filter_map(|(key, look)| Some((look.face?, state.values[key])));
        faces.filter(|(_, strength)| *strength >= LEAST_SHOWN).max_by_key(|(_, strength)| *strength)
    }

    pub fn is_down(&self, state: &State, character: EntityId) -> bool {
        self.costumes.contains_key(&character) && self.resting_pose(state, character) == "lie"
    }

    pub fn is_open(&self, state: &State, entity: EntityId) -> bool {
        self.shown(state, entity).any(|(key, look)| look.opens && key.entities.len() == 1)
    }

    pub fn has_fallen(&self, state: &State, entity: EntityId) -> bool {
        self.things.contains_key(&entity) && self.shown(state, entity).any(|(_, look)| look.falls)
    }
}

fn door_look<'a>(
    kit: &'a Kit,
    setting: &Setting,
    themes: &[(&str, &Theme)],
    door: &DoorSetting,
    warnings: &mut Vec<Diagnostic>,
) -> &'a DoorLook {
    let [from, to] = [door.from, door.to].map(EntityId::index);
    let theme = if themes[from].1.outdoors { themes[to].1 } else { themes[from].1 };
    let changes_floor = setting.rooms[from].floor.unwrap_or(0) != setting.rooms[to].floor.unwrap_or(0);
    let usual = match door.guarded {
        _ if changes_floor => "stairs",
        true => &theme.locked_door.value,
        false => &theme.door.value,
    };
    // The word "door" in a name says nothing that the theme does not say better.
    let names = door.entity.iter().flat_map(|&entity| clues(setting.entity(entity))).chain(door.label.as_deref());
    let telling = names.filter(|name| !name.ends_with("door"));
    let look: &DoorLook = kit.choose(door.look.as_ref(), telling, usual, warnings).1;
    look.between_floors.as_ref().filter(|_| changes_floor).map_or(look, |other| &kit.doors[&keyword(&other.value)])
}

fn things<'a>(
    Workshop { kit, imports, .. }: &'a Workshop,
    setting: &Setting,
    warnings: &mut Vec<Diagnostic>,
) -> BTreeMap<EntityId, ThingLook<'a>> {
    let mut grades: BTreeMap<&str, f32> = BTreeMap::new();
    let mut sorts: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let look = |id: EntityId| {
        let entity = setting.entity(id);
        let (name, prop): (_, &Prop) = kit.choose(entity.look.as_ref(), clues(entity), "crate", warnings);
        let (name, prop) = imports.props.get(&id).map_or((name, prop), |own| ("", own));
        let words = [&entity.name, &entity.label].into_iter().flat_map(|text| text.split(['-', '_', ' '])).map(keyword);
        let color = words.filter(|word| COLOR_WORDS.contains(&word.as_str())).find_map(|word| kit.colors.get(&word));
        // Two bottles must be told apart, unless they are of one kind, as small keys are.
        let sort = entity.kinds.first().filter(|kind| !["item", "fixture", "thing"].contains(&kind.as_str()));
        let (sort, seen) = (sort.unwrap_or(&entity.name).as_str(), sorts.entry(name).or_default());
        seen.extend((!seen.contains(&sort)).then_some(sort));
        let repeat = seen.iter().position(|other| *other == sort).and_then(|nth| nth.checked_sub(1));
        let color = color.or_else(|| {
            kit.colors
                .get(SPARE_COLORS[repeat.filter(|_| !entity.is_fixture() || prop.grip.is_some())? % SPARE_COLORS.len()])
        });
        let grade = grades.entry(name).and_modify(|grade| *grade += 1.0).or_insert(0.0);
        let scale = if prop.graded { (1.0 + 0.3 * *grade).min(3.0) } else { 1.0 };
        (
            id,
            ThingLook {
                name,
                prop,
                colors: color.map(|&color| ("main".to_owned(), color)).into_iter().collect(),
                scale,
            },
        )
    };
    setting.ids().filter(|&id| setting.entity(id).sort == Sort::Thing).map(look).collect()
}

impl<'a> Stage<'a> {
    /// Two doors that share a passage are both drawn as the first.
    pub(super) fn passage_look(&self, passage: usize) -> &'a DoorLook {
        self.looks.doors[self.layout.passages[passage].doors[0]]
    }

    /// The words that switch the parts of an entity's model: its relations, and the kit's names for them.
    pub(super) fn states_of(&self, state: &State, entity: EntityId) -> Vec<String> {
        let keys = state.values.keys().filter(|key| key.entities[..] == [entity]);
        let names = keys.map(|key| self.rules.relation(key.relation).name.as_str());
        let in_kit = |name: &str| self.workshop.kit.find::<RelationLook>(name).map(|(name, _)| name.to_owned());
        let lying = self.looks.is_down(state, entity).then(|| "down".to_owned());
        names.flat_map(|name| [Some(keyword(name)), in_kit(name)]).chain([lying]).flatten().collect()
    }
}

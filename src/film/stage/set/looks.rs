//! Chooses the kit's entry for each room and door of a level.

use crate::base::diagnostic::Diagnostic;
use crate::base::name::{EntityId, Sort};
use crate::base::yaml::keyword;
use crate::film::kit::{DoorLook, Kit, Theme};
use crate::film::layout::DoorShape;
use crate::film::stage::cast::clues;
use crate::level::setting::{DoorSetting, Setting};

/// A way through that is no hole in the wall, such as a ladder, takes up this much of the wall.
const CLOSED_WAY_WIDTH: f32 = 1.1;

pub(crate) struct SetLooks<'a> {
    /// Each room has a theme, which comes with its name.
    pub themes: Vec<(&'a str, &'a Theme)>,
    pub doors: Vec<&'a DoorLook>,
}

impl<'a> SetLooks<'a> {
    pub fn choose(setting: &Setting, kit: &'a Kit, warnings: &mut Vec<Diagnostic>) -> Self {
        let usual = &kit.defaults.looks.theme.value;
        let rooms = setting.entities.iter().filter(|entity| entity.sort == Sort::Room);
        let mut themes: Vec<(&str, &Theme)> =
            rooms.map(|room| kit.choose(room.look.as_ref(), clues(room), usual, warnings)).collect();
        if themes.is_empty() {
            themes.push(kit.choose(None, [], usual, warnings));
        }
        let doors = setting.doors.iter().map(|door| door_look(kit, setting, &themes, door, warnings)).collect();
        Self { themes, doors }
    }

    pub fn door_shapes(&self) -> Vec<DoorShape> {
        let shape = |look: &&DoorLook| DoorShape {
            width: look.opening.map_or(CLOSED_WAY_WIDTH, |[width, _]| width),
            is_opening: look.opening.is_some(),
        };
        self.doors.iter().map(shape).collect()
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
        _ if changes_floor => &kit.defaults.looks.between_floors,
        true => &theme.locked_door,
        false => &theme.door,
    };
    // The word "door" in a name says nothing that the theme does not say better.
    let names = door.entity.iter().flat_map(|&entity| clues(setting.entity(entity))).chain(door.label.as_deref());
    let telling = names.filter(|name| !name.ends_with(Sort::Door.word()));
    let look: &DoorLook = kit.choose(door.look.as_ref(), telling, &usual.value, warnings).1;
    look.between_floors.as_ref().filter(|_| changes_floor).map_or(look, |other| &kit.doors[&keyword(&other.value)])
}

//! The rooms of the set before they are furnished: where they lie, their themes, and the water between them.

use std::sync::Arc;

use glam::Vec3;

use super::imported::ImportedRoom;
use super::waterways::Waterway;
use crate::base::geometry::{Bounds, Mesh, Rect};
use crate::base::name::EntityId;
use crate::film::kit::{Modeller, Theme};
use crate::film::layout::{Layout, Link, WALL_HEIGHT};
use crate::film::stage::Workshop;
use crate::film::stage::meshes::{MeshCache, MeshKey};
use crate::level::rules::Rules;
use crate::level::setting::Setting;

/// A camera keeps this far from a floor, a ceiling, a room's wall on either side, and a corridor's wall.
const LENS_ABOVE_FLOOR: f32 = 0.2;
const LENS_BELOW_CEILING: f32 = 0.15;
const LENS_INSIDE_WALL: f32 = 0.22;
const LENS_OUTSIDE_WALL: f32 = 0.25;
const LENS_INSIDE_CORRIDOR: f32 = 0.2;
/// A room that is further from a camera than this has no wall in its way.
const LENS_NEIGHBOURHOOD: f32 = 0.3;

pub(crate) struct Rooms<'a> {
    pub waterways: Vec<Waterway<'a>>,
    pub(super) layout: Arc<Layout>,
    pub(super) setting: &'a Setting,
    pub(super) workshop: &'a Workshop,
    pub(super) meshes: Arc<MeshCache<'a>>,
    /// Each room has a theme, which comes with its name.
    pub(super) themes: Vec<(&'a str, &'a Theme)>,
}

impl<'a> Rooms<'a> {
    pub(in crate::film::stage) fn new(
        rules: &Rules,
        setting: &'a Setting,
        workshop: &'a Workshop,
        layout: Arc<Layout>,
        themes: Vec<(&'a str, &'a Theme)>,
        meshes: Arc<MeshCache<'a>>,
    ) -> Self {
        let outdoors = Vec::from_iter((0..layout.rooms.len()).filter(|&room| themes[room].1.outdoors));
        let waterways = Waterway::find_all(rules, &workshop.templates, &layout, &outdoors);
        Self { waterways, layout, setting, workshop, meshes, themes }
    }

    pub fn theme(&self, room: usize) -> &'a Theme {
        self.themes[room].1
    }

    pub fn is_outdoors(&self, room: usize) -> bool {
        self.theme(room).outdoors
    }

    pub(super) fn palette(&self, room: usize) -> Modeller<'a> {
        self.meshes.modeller().with(&self.theme(room).colors)
    }

    /// Returns a prop in the colours of a room.
    pub fn dressing(&self, prop: &'a str, room: usize) -> Arc<Mesh> {
        self.opened_dressing(prop, room, 0.0)
    }

    pub fn opened_dressing(&self, prop: &'a str, room: usize, openness: f32) -> Arc<Mesh> {
        let (look, (theme_name, theme)) = (self.workshop.kit.prop(prop), self.themes[room]);
        let build = |modeller: Modeller| modeller.with(&theme.colors).with(&look.colors).mesh(&look.parts);
        self.meshes.get(MeshKey::Dressing { prop, theme: theme_name }, &[], openness, build)
    }

    /// Returns the name and the bounds of the stand that small things rest on in `room`.
    pub fn stand_of(&self, room: usize) -> (&'a str, Bounds) {
        let stand = self.theme(room).stand.value.as_str();
        (stand, self.dressing(stand, room).bounds)
    }

    pub(super) fn imported(&self, room: usize) -> Option<ImportedRoom<'_>> {
        let mesh = self.workshop.imports.rooms.get(&EntityId(room as u32))?;
        let is_shell = self.setting.entities[room].model.as_ref().is_some_and(|file| file.is_shell);
        Some(ImportedRoom { mesh, plan: &self.layout.rooms[room], is_shell })
    }

    pub(super) fn has_own_shell(&self, room: usize) -> bool {
        self.imported(room).is_some_and(|own| own.is_shell)
    }

    /// Returns whether a camera at `point` is in a room, a corridor or the open air, and clear of their walls.
    pub fn is_open_air(&self, focus: usize, point: Vec3) -> bool {
        let (rooms, on_plan) = (&self.layout.rooms, point.truncate());
        let height = point.z - rooms[focus].elevation();
        let near = || self.layout.rooms_about(rooms[focus].floor, Rect::around([on_plan]).grown(LENS_NEIGHBOURHOOD));
        let indoors = || near().filter(|&room| !self.is_outdoors(room));
        let is_indoors = |margin: f32| indoors().any(|room| rooms[room].outline.grown(margin).contains(on_plan));
        let is_under_ceiling = height < WALL_HEIGHT - LENS_BELOW_CEILING;
        let is_inside = is_under_ceiling && is_indoors(-LENS_INSIDE_WALL);
        let is_outside = !is_indoors(LENS_OUTSIDE_WALL);
        let in_corridor = |&(passage, _): &(usize, usize)| match self.layout.passages[passage].link {
            Link::Corridor(area) => is_under_ceiling && area.grown(-LENS_INSIDE_CORRIDOR).contains(on_plan),
            _ => false,
        };
        let near_air = || near().any(|room| self.is_outdoors(room) && rooms[room].outline.contains(on_plan));
        // Off the edge of an upper floor, a camera would see that the building has no outside.
        let has_ground = self.is_outdoors(focus) && rooms[focus].floor <= 0;
        height > LENS_ABOVE_FLOOR
            && (is_inside
                || is_outside && (has_ground || near_air())
                || self.layout.passages_of(focus).iter().any(in_corridor))
    }
}

//! Acts a story out on a 3D set. It knows nothing of cameras.
//!
//! A stage is a `cast` on a `set`. The `script` cuts a story into cues, one for each panel. `blocking` turns a cue into
//! a beat, which says who goes where and when, and `acting` gives each figure its pose. `scene` builds the meshes for
//! any instant of a beat. A `play` puts the beats on one clock for a film, and `live` does so while a game is played.
//!
//! Lengths are in metres and times are in seconds, unless a name or a comment says otherwise.

mod acting;
mod beat;
mod blocking;
mod cache;
mod cast;
mod clash;
mod cue;
mod imports;
mod instant;
mod live;
mod marks;
mod meshes;
mod open_floor;
mod patrols;
mod placement;
mod play;
mod scene;
mod script;
mod set;
mod track;
mod tuning;

use std::sync::Arc;

use glam::{Vec2, Vec3};

use crate::base::catalog::require;
use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::geometry::{Bounds, Color, Rect, placed};
use crate::base::name::{EntityId, Sort};
use crate::film::kit::{Kit, Modeller};
use crate::film::layout::Layout;
use crate::film::template::Templates;
use crate::graphics::text::Typesetter;
use crate::level::film_settings::FilmSettings;
use crate::level::pin::Pin;
use crate::level::rules::{Place, Rules, State};
use crate::level::setting::Setting;
use crate::level::story::Story;
use crate::level::wording::door_label;
use blocking::Blocker;
use cast::Cast;
use meshes::MeshCache;
use scene::SceneBuilder;
use script::Scriptwriter;
use set::{Doors, Rooms, Set, SetLooks, check_given_places};

pub(crate) use beat::Beat;
pub(crate) use cue::{Cue, Purpose};
pub(crate) use imports::Imports;
pub(crate) use instant::{Body, Detail, Framing, Instant, Presence};
pub(crate) use live::{Doorstep, Live, Steering};
pub(crate) use marks::{HERO_MOVE, KEY_PROP, Mark, move_color, ribbon};
pub(crate) use patrols::{Watch, patrol_lines, patrol_post};
pub(crate) use placement::Placement;
pub(crate) use play::{Deed, Order, Play, Speaking};
pub(crate) use scene::{Article, Figure, Inventory, Owner};
pub(crate) use script::Walk;
pub(crate) use set::Reach;

/// The workshop holds all that a level is drawn with.
pub(crate) struct Workshop {
    pub kit: Kit,
    pub templates: Templates,
    pub typesetter: Typesetter,
    pub imports: Imports,
}

impl Workshop {
    fn modeller(&self) -> Modeller<'_> {
        Modeller::new(&self.kit, &self.typesetter)
    }
}

pub(crate) struct Stage<'a> {
    pub rules: &'a Rules,
    pub setting: &'a Setting,
    pub pins: &'a [Pin],
    pub filming: &'a FilmSettings,
    pub workshop: &'a Workshop,
    pub layout: Arc<Layout>,
    pub cast: Cast<'a>,
    pub set: Set<'a>,
}

/// A participant is whoever or whatever plays a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Participant {
    Entity(EntityId),
    /// A door is known by its index among the level's doors, as it need have no name.
    Door(usize),
}

impl Participant {
    pub fn entity(self) -> Option<EntityId> {
        match self {
            Participant::Entity(entity) => Some(entity),
            Participant::Door(_) => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spot {
    pub room: usize,
    pub at: Vec3,
    pub facing: Vec2,
}

impl Spot {
    fn on_floor(layout: &Layout, room: usize, at: Vec2, facing: Vec2) -> Self {
        Self { room, at: layout.rooms[room].on_floor(at), facing: facing.normalize_or(Vec2::NEG_Y) }
    }

    pub fn on_plan(&self) -> Vec2 {
        self.at.truncate()
    }

    /// Returns the floor that a model with these `bounds` takes up when it stands here.
    fn footprint(&self, bounds: &Bounds) -> Rect {
        bounds.transformed(&placed(self.at, self.facing)).footprint()
    }
}

impl<'a> Stage<'a> {
    pub fn new(
        rules: &'a Rules,
        setting: &'a Setting,
        pins: &'a [Pin],
        filming: &'a FilmSettings,
        workshop: &'a Workshop,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Self, Error> {
        let wordings = setting.actions.iter().chain(&setting.reactions).chain(setting.doors.iter().map(|d| &d.wording));
        let panels = wordings.filter_map(|wording| wording.panel.as_ref());
        let panels = panels.chain(pins.iter().filter_map(|pin| pin.pinned.panel.as_ref()));
        warnings.extend(panels.filter_map(|panel| workshop.templates.warn_if_unknown(panel)));
        let meshes = Arc::new(MeshCache::new(workshop));
        let looks = SetLooks::choose(setting, &workshop.kit, warnings);
        let cast = Cast::new(rules, setting, workshop, &meshes, warnings);
        let layout = Arc::new(Layout::new(setting, &looks.door_shapes(), warnings));
        let start = rules.start()?.acted;
        let mut report = Report::default();
        let poses = pins.iter().flat_map(|pin| &pin.pinned.poses).map(|(_, pose)| pose);
        for pose in poses.filter(|pose| !workshop.imports.has_animation(&pose.value)) {
            require("pose", pose, &workshop.kit.poses, &mut report);
        }
        check_given_places(setting, &layout, &start, &mut report);
        report.finish()?;
        let rooms = Rooms::new(rules, setting, workshop, layout.clone(), looks.themes, meshes);
        let doors = Doors::new(rules, setting, layout.clone(), looks.doors, cast.relations.clone());
        let set = Set::new(rooms, doors, &cast, &start);
        Ok(Self { rules, setting, pins, filming, workshop, layout, cast, set })
    }

    /// Cuts a story into cues. The first one is the opening.
    pub fn script(&self, story: &Story) -> Vec<Cue<'a>> {
        Scriptwriter::new(self, story).write()
    }

    /// A cue can be staged in several ways, for a camera to choose among. `take` counts them from 0, the best.
    pub fn block(&self, cue: &Cue<'a>, before: &Placement, take: usize) -> Beat<'a> {
        Blocker::block(self, cue, before, take)
    }

    /// Builds one instant of one beat alone, as a panel shows it.
    pub fn instant(&self, beat: &Beat<'a>, time: f32, framing: Framing) -> Instant {
        SceneBuilder::of_beat(self, beat, time, framing).finish()
    }

    pub fn participant(&self, entity: EntityId) -> Participant {
        self.rules.entity(entity).door.map_or(Participant::Entity(entity), Participant::Door)
    }

    /// Returns what a participant is called in a sentence.
    pub fn label(&self, participant: Participant) -> &str {
        match participant {
            Participant::Entity(entity) => &self.setting.entity(entity).label,
            Participant::Door(door) => door_label(self.setting, door).unwrap_or("the door"),
        }
    }

    /// Returns a participant's name in the level's file. A door that has none is named after its rooms.
    pub fn name(&self, participant: Participant) -> String {
        let name = |entity: EntityId| &self.rules.entity(entity).name;
        match participant {
            Participant::Entity(entity) => name(entity).clone(),
            Participant::Door(door) => {
                let door = &self.rules.doors[door];
                door.entity.map_or_else(|| format!("{}-{}", name(door.from), name(door.to)), |own| name(own).clone())
            }
        }
    }

    /// The room that a level with no rooms is played in has a name too.
    pub fn room_name(&self, room: usize) -> &str {
        self.rules.entities.get(room).filter(|entity| entity.sort == Sort::Room).map_or("stage", |room| &room.name)
    }

    pub fn is_hero(&self, participant: Participant) -> bool {
        participant.entity().is_some_and(|entity| self.rules.heroes.contains(&entity))
    }

    pub fn is_character(&self, entity: EntityId) -> bool {
        self.cast.characters.contains(entity)
    }

    /// Returns the colour that stands for a character or thing in legends, tags and plans.
    pub fn color_of(&self, entity: EntityId) -> Color {
        self.cast.characters.color_of(entity).unwrap_or(KEY_PROP)
    }

    /// Returns the room that something, or whoever holds it, is in. A door counts as in the room that it leads from.
    pub fn room_of(&self, state: &State, participant: Participant) -> Option<usize> {
        /// Things can hold each other in a ring, so the chain of holders is followed only this far.
        const MAX_HOLDERS: usize = 16;
        let entity = match participant {
            Participant::Door(door) => return Some(self.rules.doors[door].from.index()),
            Participant::Entity(entity) => entity,
        };
        let holder = |id: &EntityId| match state.place(*id) {
            Place::HeldBy(holder) => Some(holder),
            _ => None,
        };
        let outermost = std::iter::successors(Some(entity), holder).take(MAX_HOLDERS).last()?;
        let is_on_bare_stage = self.setting.rooms.is_empty() && self.rules.entity(outermost).sort == Sort::Character;
        state.room_of(outermost).map(EntityId::index).or(is_on_bare_stage.then_some(0))
    }

    /// A door is in both of its rooms.
    fn is_in(&self, state: &State, participant: Participant, room: usize) -> bool {
        match participant {
            Participant::Door(door) => self.layout.mouth_in(door, room).is_some(),
            Participant::Entity(_) => self.room_of(state, participant) == Some(room),
        }
    }

    /// Returns the room that the beat is about at `time`.
    pub fn focus_room(&self, beat: &Beat, time: f32) -> usize {
        let room_of = |participant: Participant| {
            let walking = participant.entity().and_then(|entity| beat.spot_of(entity, time)).map(|spot| spot.room);
            let states = [beat.placement(time), &beat.before, &beat.after].map(|placement| &placement.state);
            walking.or_else(|| states.into_iter().find_map(|state| self.room_of(state, participant)))
        };
        let heroes = self.rules.heroes.iter().copied().map(Participant::Entity);
        beat.cue.actor.into_iter().chain(beat.cue.named.iter().copied()).chain(heroes).find_map(room_of).unwrap_or(0)
    }
}

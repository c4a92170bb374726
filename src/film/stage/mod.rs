//! Acts a story out on a 3D set. Knows nothing of cameras.
//!
//! A story is cut into cues, one for each panel. Blocking turns a cue into a beat, which gives a scene for any instant.
//! A play puts the beats on one clock, for a film.

mod acting;
mod beat;
mod blocking;
mod cache;
mod cast;
mod clash;
mod imports;
mod live;
mod marks;
mod meshes;
mod patrols;
mod placement;
mod play;
mod scene;
mod script;
mod set;
mod track;
mod watch;

use glam::{Vec2, Vec3};

use crate::base::diagnostic::{Diagnostic, Error, Report};
use crate::base::name::{EntityId, Sort};
use crate::film::kit::Kit;
use crate::film::layout::{DoorShape, Layout, Mouth};
use crate::film::template::Templates;
use crate::graphics::text::Typesetter;
use crate::level::film_settings::FilmSettings;
use crate::level::pin::Pin;
use crate::level::rules::Rules;
use crate::level::setting::{Pronoun, Setting};
use crate::level::story::Change;

pub(crate) use beat::Beat;
pub(crate) use cast::{HERO_MOVE, KEY_PROP};
pub(crate) use imports::Imports;
pub(crate) use live::Live;
pub(crate) use live::puppet::{Doorstep, Steering};
pub(crate) use marks::{Mark, ribbon};
pub(crate) use placement::Placement;
pub(crate) use play::orders::{Deed, Order};
pub(crate) use play::{Play, Speaking};
pub(crate) use scene::inventory::{Article, Figure, Owner};
pub(crate) use scene::{Body, Detail, Framing, Instant, Presence};
pub(crate) use script::{Cue, Purpose};
pub(crate) use set::Reach;
pub(crate) use watch::Watch;

use cast::Looks;
use meshes::Models;
use set::furnishing::Furnishing;
use set::{Set, Waterway};

/// All that a level is drawn with.
pub(crate) struct Workshop {
    pub kit: Kit,
    pub templates: Templates,
    pub typesetter: Typesetter,
    pub imports: Imports,
}

pub(crate) struct Stage<'a> {
    pub rules: &'a Rules,
    pub setting: &'a Setting,
    pub pins: &'a [Pin],
    pub filming: &'a FilmSettings,
    pub workshop: &'a Workshop,
    pub layout: Layout,
    looks: Looks<'a>,
    models: Models<'a>,
    waterways: Vec<Waterway<'a>>,
    /// By room.
    furnishings: Vec<Furnishing<'a>>,
    set: Set,
}

/// Whoever or whatever plays a role.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Participant {
    Entity(EntityId),
    /// By its place among the level's doors, as it need have no name.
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
    pub fn on_plan(&self) -> Vec2 {
        self.at.truncate()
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
        let looks = Looks::new(rules, setting, workshop, warnings);
        let shapes = looks.doors.iter().map(|look| DoorShape {
            width: look.opening.map_or(1.1, |[width, _]| width),
            is_opening: look.opening.is_some(),
        });
        let layout = Layout::new(setting, &shapes.collect::<Vec<_>>(), warnings);
        let mut stage = Self {
            set: Set::new(rules, setting, &layout, &looks),
            models: Models::new(workshop),
            waterways: Vec::new(),
            furnishings: Vec::new(),
            rules,
            setting,
            pins,
            filming,
            workshop,
            layout,
            looks,
        };
        stage.waterways = stage.find_waterways();
        let start = rules.start()?.acted;
        let mut report = Report::default();
        let is_animation = |pose: &str| {
            workshop
                .imports
                .characters
                .values()
                .any(|look| look.model.as_ref().is_some_and(|model| model.clip([pose]).is_some()))
        };
        for (_, pose) in pins.iter().flat_map(|pin| &pin.pinned.poses).filter(|(_, pose)| !is_animation(&pose.value)) {
            crate::base::catalog::require("pose", pose, &workshop.kit.poses, &mut report);
        }
        stage.check_placements(&start, &mut report);
        report.finish()?;
        stage.furnishings = (0..stage.layout.rooms.len()).map(|room| stage.furnish(room, &start)).collect();
        Ok(stage)
    }

    pub fn participant(&self, entity: EntityId) -> Participant {
        self.rules.entity(entity).door.map_or(Participant::Entity(entity), Participant::Door)
    }

    /// As used in a sentence.
    pub fn label(&self, participant: Participant) -> &str {
        match participant {
            Participant::Entity(entity) => &self.setting.entity(entity).label,
            Participant::Door(door) => crate::level::wording::door_label(self.setting, door).unwrap_or("the door"),
        }
    }

    /// As in the level's file. A door that has none is named after its rooms.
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

    /// The same, also for the room that a level with none is played in.
    pub fn room_name(&self, room: usize) -> &str {
        self.rules.entities.get(room).filter(|entity| entity.sort == Sort::Room).map_or("stage", |room| &room.name)
    }

    pub fn is_hero(&self, participant: Participant) -> bool {
        participant.entity().is_some_and(|entity| self.rules.heroes.contains(&entity))
    }

    pub fn is_character(&self, entity: EntityId) -> bool {
        self.looks.costumes.contains_key(&entity)
    }

    /// As in its level, or else as its look has it.
    pub fn pronoun(&self, entity: EntityId) -> Option<Pronoun> {
        self.setting.entity(entity).pronoun.or_else(|| self.looks.costumes.get(&entity)?.person.pronoun)
    }

    /// Whether the change itself can be seen.
    pub fn is_visible(&self, change: &Change) -> bool {
        match change {
            Change::Moved { .. } => true,
            Change::Fact { atom, .. } => {
                let (prop, relation) = (self.looks.things.get(&atom.entities[0]), self.rules.relation(atom.relation));
                self.looks.of_relation(atom).is_some()
                    || prop.is_some_and(|look| look.prop.parts.iter().any(|part| part.value.answers_to(&relation.name)))
            }
            Change::Number { .. } => false,
        }
    }

    pub fn is_outdoors(&self, room: usize) -> bool {
        self.looks.themes[room].1.outdoors
    }

    pub fn mouth_in(&self, door: usize, room: usize) -> Option<&Mouth> {
        self.layout.passages[self.layout.passage_of[door]].ends.iter().find(|mouth| mouth.room == room)
    }

    fn spot(&self, room: usize, at: Vec2, facing: Vec2) -> Spot {
        Spot { room, at: self.layout.rooms[room].on_floor(at), facing: facing.normalize_or(Vec2::NEG_Y) }
    }
}

//! The names in a level and its floor plan, from which a front end draws a map and fills its menus.

use std::collections::BTreeSet;

use glam::Vec2;
use serde::Serialize;

use super::{Point, point, rounded};
use crate::base::diagnostic::Error;
use crate::base::geometry::Rect;
use crate::base::name::{EntityId, Sort};
use crate::film::layout::{self, Link};
use crate::film::stage::{Participant, Stage, Watch, patrol_lines};
use crate::level::rules::{Rule, State};
use crate::project::Project;
use crate::project::drawing::assets::Assets;

/// Rooms are referred to by their indices in `rooms`, and lines are those of the level's own file.
#[derive(Serialize)]
pub(crate) struct Outline {
    title: String,
    revision: String,
    has_goal: bool,
    is_plotted: bool,
    has_story: bool,
    styles: Vec<String>,
    /// A question can name any of these actions, tags and reactions.
    verbs: BTreeSet<String>,
    idioms: Vec<Idiom>,
    cast: Vec<Entity>,
    things: Vec<Entity>,
    rooms: Vec<Room>,
    rounds: Vec<PatrolStretch>,
    passages: Vec<Passage>,
}

#[derive(Serialize)]
struct Idiom {
    name: String,
    through_eyes: bool,
}

#[derive(Serialize)]
struct Entity {
    name: String,
    label: String,
    line: usize,
    color: String,
    room: Option<usize>,
    is_hero: bool,
}

#[derive(Serialize)]
struct Room {
    name: String,
    label: String,
    line: Option<usize>,
    floor: i32,
    watch: Watch,
    elevation: f64,
    /// These are two corners of the roomiest rectangle in the room.
    area: [Point; 2],
    rings: Vec<Vec<Point>>,
}

#[derive(Serialize)]
struct PatrolStretch {
    room: usize,
    points: Vec<Point>,
}

#[derive(Serialize)]
struct Passage {
    ends: [Doorway; 2],
    is_guarded: bool,
    is_marked: bool,
    corridor: Option<[Point; 2]>,
    line: usize,
}

#[derive(Serialize)]
struct Doorway {
    room: usize,
    at: Point,
    /// A walk from the middle of the room to the doorway turns at these points.
    turns: Vec<Point>,
    area: [Point; 2],
}

fn points(all: Vec<Vec2>) -> Vec<Point> {
    all.into_iter().map(point).collect()
}

pub(super) fn corners(area: Rect) -> [Point; 2] {
    [point(area.min), point(area.max)]
}

impl Outline {
    pub(super) fn new(project: &Project, stage: &Stage, assets: &Assets) -> Result<Self, Error> {
        let (story_spec, rules, setting) = (&project.level.story_spec, stage.rules, stage.setting);
        let start = rules.settled_start()?;
        let entities = |sort: Sort| {
            let ids = setting.ids().filter(|&id| setting.entity(id).sort == sort);
            ids.map(|id| Entity::new(stage, &start, id)).collect()
        };
        let verbs = rules.actions.iter().flat_map(|action| [&action.name].into_iter().chain(&action.tags));
        let idioms = assets.idioms.all().map(|one| Idiom { name: one.name.clone(), through_eyes: one.through_eyes });
        let rounds = setting.patrols.iter().flat_map(|patrol| patrol_lines(stage, patrol));
        let watches = Watch::of_rooms(stage, &start);
        Ok(Self {
            title: setting.title.clone(),
            revision: setting.revision.clone(),
            has_goal: project.has_goal(),
            is_plotted: story_spec.is_plotted(),
            has_story: !story_spec.goals.is_empty(),
            styles: rules.styles.iter().map(|style| style.name.clone()).collect(),
            verbs: verbs.chain(rules.reactions.iter().map(|reaction| &reaction.name)).cloned().collect(),
            idioms: idioms.collect(),
            cast: entities(Sort::Character),
            things: entities(Sort::Thing),
            rooms: (0..stage.layout.rooms.len()).map(|index| Room::new(stage, index, watches[index])).collect(),
            rounds: rounds.map(|(room, stretch)| PatrolStretch { room, points: points(stretch) }).collect(),
            passages: stage.layout.passages.iter().map(|passage| Passage::new(stage, passage)).collect(),
        })
    }
}

impl Entity {
    fn new(stage: &Stage, start: &State, id: EntityId) -> Self {
        let (own, [red, green, blue]) = (stage.setting.entity(id), stage.color_of(id).0);
        Self {
            name: own.name.clone(),
            label: own.short_label().to_owned(),
            line: own.span.outer_line(),
            color: format!("#{red:02x}{green:02x}{blue:02x}"),
            room: stage.room_of(start, Participant::Entity(id)),
            is_hero: stage.rules.heroes.contains(&id),
        }
    }
}

impl Room {
    /// A level with no rooms is staged in one that has no name.
    fn new(stage: &Stage, index: usize, watch: Watch) -> Self {
        let (room, own) =
            (&stage.layout.rooms[index], stage.setting.entities.get(index).filter(|own| own.sort == Sort::Room));
        Self {
            name: own.map_or("", |own| &own.name).to_owned(),
            label: own.map_or("", |own| own.short_label()).to_owned(),
            line: own.map(|own| own.span.outer_line()),
            floor: room.floor,
            watch,
            elevation: rounded(room.elevation()),
            area: corners(room.outline.body()),
            rings: room.outline.rings().into_iter().map(points).collect(),
        }
    }
}

impl Passage {
    fn new(stage: &Stage, passage: &layout::Passage) -> Self {
        /// A route passes this many metres inside each end.
        const INSET: f32 = 0.6;
        const HALF_THICKNESS: f32 = 0.16;
        Self {
            ends: passage.ends.map(|end| Doorway {
                room: end.room,
                at: point(end.inside(INSET)),
                turns: points(stage.layout.turns_toward(&end, INSET)),
                area: corners(end.apron(-HALF_THICKNESS, HALF_THICKNESS)),
            }),
            is_guarded: passage.doors.iter().any(|&door| stage.setting.doors[door].guarded),
            is_marked: passage.link == Link::Marked,
            corridor: if let Link::Corridor(outline) = passage.link { Some(corners(outline)) } else { None },
            line: stage.rules.span_of(Rule::Door(passage.doors[0])).outer_line(),
        }
    }
}

//! What the page knows of a level: its names, and its floor plan.

use glam::Vec2;
use serde_json::{Value, json};

use super::rounded;
use crate::base::diagnostic::Error;
use crate::base::geometry::Rect;
use crate::base::name::{EntityId, Sort};
use crate::film::layout::{Link, Passage};
use crate::film::stage::{Participant, Stage};
use crate::level::rules::Rule;
use crate::project::{Assets, Project};

pub(super) fn point(at: Vec2) -> [f64; 2] {
    at.to_array().map(rounded)
}

fn points(all: Vec<Vec2>) -> Vec<[f64; 2]> {
    all.into_iter().map(point).collect()
}

fn area(outline: Rect) -> Value {
    json!([point(outline.min), point(outline.max)])
}

pub(super) fn of(project: &Project, stage: &Stage, assets: &Assets) -> Result<Value, Error> {
    let (level, rules, setting) = (&project.level, stage.rules, stage.setting);
    let start = rules.settled_start()?;
    let entity = |id: EntityId| {
        let (own, [red, green, blue]) = (setting.entity(id), stage.color_of(id).0);
        json!({
            "name": own.name,
            "label": own.short_label(),
            "line": own.span.outer_line(),
            "color": format!("#{red:02x}{green:02x}{blue:02x}"),
            "room": stage.room_of(&start, Participant::Entity(id)),
            "is_hero": rules.heroes.contains(&id),
        })
    };
    let all = |sort: Sort| Vec::from_iter(setting.ids().filter(|&id| setting.entity(id).sort == sort).map(entity));
    let watches = stage.watches(&start);
    let rounds = setting.patrols.iter().flat_map(|patrol| stage.round_of(patrol));
    let rounds = rounds.map(|(room, stretch)| json!({"room": room, "points": points(stretch)}));
    let rooms = stage.layout.rooms.iter().enumerate().map(|(index, room)| {
        let own = setting.entities.get(index).filter(|own| own.sort == Sort::Room);
        json!({
            "name": own.map_or("", |own| &own.name),
            "label": own.map_or("", |own| own.short_label()),
            "line": own.map(|own| own.span.outer_line()),
            "floor": room.floor,
            "watch": watches[index],
            "elevation": rounded(room.elevation()),
            "area": area(room.outline.body()),
            "rings": Vec::from_iter(room.outline.rings().into_iter().map(points)),
        })
    });
    let passage = |way: &Passage| {
        let ends = way.ends.map(|end| {
            let (at, turns) = (point(end.inside(0.6)), points(stage.layout.turns_toward(&end, 0.6)));
            json!({"room": end.room, "at": at, "turns": turns, "area": area(end.apron(-0.16, 0.16))})
        });
        json!({
            "ends": ends,
            "is_guarded": way.doors.iter().any(|&door| setting.doors[door].guarded),
            "is_marked": way.link == Link::Marked,
            "corridor": if let Link::Corridor(outline) = way.link { area(outline) } else { Value::Null },
            "line": rules.span_of(Rule::Door(way.doors[0])).outer_line(),
        })
    };
    let verbs = rules.actions.iter().flat_map(|action| [&action.name].into_iter().chain(&action.tags));
    let idioms = assets.idioms.all().map(|idiom| json!({"name": idiom.name, "through_eyes": idiom.through_eyes}));
    Ok(json!({
        "title": setting.title,
        "revision": setting.revision,
        "has_goal": project.has_goal(),
        "is_plotted": level.story_spec.is_plotted(),
        "has_story": !level.story_spec.goals.is_empty(),
        "styles": Vec::from_iter(rules.styles.iter().map(|style| &style.name)),
        "verbs": std::collections::BTreeSet::from_iter(verbs.chain(rules.reactions.iter().map(|reaction| &reaction.name))),
        "idioms": Vec::from_iter(idioms),
        "cast": all(Sort::Character),
        "things": all(Sort::Thing),
        "rooms": Vec::from_iter(rooms),
        "rounds": Vec::from_iter(rounds),
        "passages": Vec::from_iter(stage.layout.passages.iter().map(passage)),
    }))
}

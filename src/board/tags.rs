//! Names and panel numbers over a view from above.

use glam::{Vec2, Vec3};

use super::marks::Overlay;
use super::style::ink_on;
use crate::camera::{Performance, Shot};
use crate::canvas::{Canvas, shape};
use crate::geometry::Color;
use crate::stage::{Instant, Player, Spot};
use crate::text::Type;

const MAX_NAMES: usize = 9;
const ROOM_TAG: Color = Color::hex(0xF7F3EB);

/// The ways that the heroes go before any of them leaves the rooms of `instant`, each with its take.
pub(super) fn opening_trails(performance: &Performance, instant: &Instant) -> Vec<(usize, Vec<Spot>)> {
    let mut trails = Vec::new();
    // In one room, they would only make a tangle.
    if performance.takes.iter().all(|take| take.beat.doors_passed() == 0 && !take.beat.is_voyage()) {
        return trails;
    }
    for (index, take) in performance.takes.iter().enumerate().skip(1) {
        let Some(Player::Entity(hero)) = take.beat.cue.actor.filter(|&actor| performance.stage.is_hero(actor)) else {
            continue;
        };
        for trail in take.beat.trails(hero, 0.0) {
            let shown = trail.iter().take_while(|spot| instant.rooms.contains(&spot.room)).count();
            trails.extend((shown > 0).then(|| (index, trail[..shown].to_vec())));
            if shown < trail.len() {
                return trails;
            }
        }
    }
    trails
}

pub(super) fn drawn(performance: &Performance, index: usize, instant: &Instant, shot: &Shot) -> Canvas {
    let (stage, takes) = (performance.stage, &performance.takes);
    let (typesetter, mut overlay) = (&stage.workshop.typesetter, Overlay::new(instant, shot));
    let walked = match takes[index].beat.cue.actor.and_then(Player::entity) {
        _ if index == 0 => opening_trails(performance, instant),
        actor => {
            actor.iter().flat_map(|&actor| takes[index].beat.trails(actor, 0.0)).map(|trail| (index, trail)).collect()
        }
    };
    let mut numbered: Vec<Vec2> = Vec::new();
    for (take, trail) in walked.iter().filter(|(take, _)| index == 0 && takes[*take].beat.cue.route.is_empty()) {
        let Some(at) = overlay.visible_point(trail[trail.len() - 1].at) else { continue };
        if numbered.iter().all(|other| other.distance(at) > 18.0) {
            overlay.canvas.outlined(shape::circle(at, 8.5), Color::WHITE, Color::INK, 1.4);
            overlay.canvas.centred_text(
                &typesetter.line(&(take + 1).to_string(), Type::bold(11.0), f32::MAX),
                at,
                Color::INK,
            );
            overlay.keep_clear(at, 20.0);
            numbered.push(at);
        }
    }
    let mut tag = |at: Vec3, name: &str, color: Color, is_pinned: bool| {
        let Some(at) = overlay.visible_point(at) else { return };
        let line = typesetter.line(&name.to_uppercase(), Type::bold(if is_pinned { 11.5 } else { 10.0 }), 150.0);
        let area = overlay.claim(at, Vec2::new(line.width + 12.0, line.size + 7.0), if is_pinned { 7.0 } else { -6.0 });
        if is_pinned {
            overlay.canvas.stroke(shape::polyline(&[at, area.centre()]), Color::INK, 1.6);
        }
        overlay.canvas.outlined(shape::rounded(area, 4.0), color, Color::INK, if is_pinned { 1.4 } else { 0.7 });
        overlay.canvas.centred_text(&line, area.centre(), ink_on(color));
    };
    let mut named = Vec::new();
    for found in takes
        .iter()
        .filter(|_| index == 0)
        .flat_map(|take| take.subjects())
        .filter_map(|player| instant.find(stage, player))
    {
        let is_carried = found.body.is_none()
            && instant
                .presences
                .iter()
                .any(|other| other.body.is_some() && other.bounds.distance_to(found.anchor) < 0.1);
        if let Some(id) =
            found.player.entity().filter(|id| !named.contains(id) && named.len() < MAX_NAMES && !is_carried)
        {
            tag(
                found.anchor.with_z(found.bounds.max.z),
                stage.setting.entity(id).short_label(),
                stage.color_of(id),
                true,
            );
            named.push(id);
        }
    }
    let mut rooms = Vec::new();
    for room in walked.iter().flat_map(|(_, trail)| trail).map(|spot| spot.room) {
        if !rooms.contains(&room) && room < stage.setting.rooms.len() {
            let plan = &stage.layout.rooms[room];
            tag(plan.on_floor(plan.outline.centre()), stage.setting.entities[room].short_label(), ROOM_TAG, false);
            rooms.push(room);
        }
    }
    overlay.canvas
}

//! The small floor plan beside a caption: who is where, and where the camera stands.

use std::collections::BTreeSet;

use glam::Vec2;

use super::style::WATCHED;
use crate::base::geometry::{Color, Rect, turned};
use crate::film::camera::{Performance, Shot};
use crate::film::layout::Link;
use crate::film::stage::{HERO_MOVE, Participant, Watch, patrol_lines};
use crate::graphics::canvas::{Brush, Canvas, shape};

pub(super) const PLAN: Vec2 = Vec2::new(164.0, 98.0);
const GROUND: Color = Color::hex(0xECE6D9);
const WALL: Color = Color::hex(0x8F8A9B);
const THIS_ROOM: Color = Color::hex(0xFDEFBD);
/// Only rooms within so many metres of the panel's own are shown.
const NEARBY: f32 = 35.0;
/// With more rooms than this, none could be made out.
const MAX_ROOMS: usize = 30;
/// The reach shrinks by this factor until few enough rooms are within it.
const REACH_SHRINK: f32 = 0.8;

pub(super) fn camera(canvas: &mut Canvas, at: Vec2, way: Vec2) {
    let outline =
        [(-6.0, -3.5), (1.5, -3.5), (1.5, -1.0), (6.0, -3.5), (6.0, 3.5), (1.5, 1.0), (1.5, 3.5), (-6.0, 3.5)];
    canvas.fill(shape::polygon(&outline.map(|(along, across)| at + way * along + way.perp() * across)), Color::INK);
}

pub(super) fn beside_panel(performance: &Performance, take: usize, shot: &Shot) -> Canvas {
    let (stage, beat) = (performance.stage, &performance.takes[take].beat);
    let (layout, room) = (&stage.layout, stage.focus_room(beat, shot.time));
    let reaches = std::iter::successors(Some(NEARBY.next_down()), |metres| {
        Some(metres * REACH_SHRINK).filter(|&less| less > 1.0)
    });
    let nearby = reaches.map(|metres| layout.rooms_within(room, metres)).find(|rooms| rooms.len() <= MAX_ROOMS);
    let nearby = nearby.unwrap_or_else(|| layout.rooms_within(room, 1.0));
    let (is_shown, shown) = (|other: usize| nearby.binary_search(&other).is_ok(), || nearby.iter().copied());
    let (whole, area) = (
        Rect::around(shown().flat_map(|other| layout.rooms[other].outline.bounds.corners())),
        Rect::at(Vec2::ZERO, PLAN),
    );
    let scale = ((PLAN - 16.0) / whole.size()).min_element();
    let on_plan =
        |point: Vec2| area.grown(-3.0).nearest(PLAN / 2.0 + (point - whole.centre()) * Vec2::new(scale, -scale));
    let rectangle = |outline: Rect| shape::polygon(&outline.corners().map(on_plan));
    let walls = |room: usize| shape::outline(&layout.rooms[room].outline, on_plan);
    let mut canvas = Canvas::default();
    canvas.fill(shape::rounded(area, 6.0), GROUND);
    for other in shown() {
        canvas.fill(walls(other), if other == room { THIS_ROOM } else { Color::WHITE });
    }
    for watched in shown().filter(|&other| Watch::is_on(stage, &beat.placement(shot.time).state, other)) {
        canvas.fill(walls(watched), Brush { color: WATCHED, opacity: 0.25 });
    }
    shown().for_each(|other| canvas.stroke(walls(other), WALL, 1.2));
    let passages =
        BTreeSet::from_iter(shown().flat_map(|other| layout.passages_of(other)).map(|&(passage, _)| passage));
    let passages = passages.into_iter().map(|passage| &layout.passages[passage]);
    for passage in passages.filter(|passage| passage.ends.iter().all(|mouth| is_shown(mouth.room))) {
        let way = || shape::polyline(&passage.ends.map(|mouth| on_plan(mouth.inside(1.2 / scale))));
        if let Link::Corridor(outline) = passage.link {
            canvas.stroke(rectangle(outline), WALL, 1.2);
        }
        canvas.stroke(way().filter(|_| passage.link != Link::Marked), Color::WHITE, (scale * 0.9).clamp(1.2, 3.5));
    }
    for patrol in &stage.setting.patrols {
        for (_, stretch) in patrol_lines(stage, patrol).into_iter().filter(|(room, _)| is_shown(*room)) {
            canvas.stroke(
                shape::dashed(&Vec::from_iter(stretch.into_iter().map(on_plan)), 2.0),
                stage.color_of(patrol.who),
                1.0,
            );
        }
    }
    let (eye, ahead) = (shot.view.lens.position.truncate(), shot.view.lens.forward().truncate().normalize_or(Vec2::Y));
    let reach = eye.distance(shot.view.focus.truncate()) * 1.3 + 10.0 / scale;
    let half = libm::atanf(shot.view.lens.spread(performance.aspect).x).to_degrees();
    let rim = (0..=8_u8).map(|step| eye + turned(ahead, half * (f32::from(step) / 4.0 - 1.0)) * reach);
    let wedge: Vec<Vec2> = [eye].into_iter().chain(rim).map(on_plan).collect();
    canvas.fill(shape::polygon(&wedge), Brush { color: HERO_MOVE, opacity: 0.2 });
    canvas.stroke(shape::polyline(&[wedge[1], wedge[0], wedge[9]]), Brush { color: HERO_MOVE, opacity: 0.7 }, 0.9);
    let trails = beat
        .cue
        .actor
        .and_then(Participant::entity)
        .filter(|_| beat.doors_passed() > 0)
        .map(|actor| beat.trails(actor, 0.0));
    for trail in trails.into_iter().flatten().filter(|trail| is_shown(trail[0].room)) {
        canvas.stroke(
            shape::polyline(&Vec::from_iter(trail.iter().map(|spot| on_plan(spot.on_plan())))),
            HERO_MOVE,
            1.5,
        );
    }
    let facing = ahead * Vec2::new(1.0, -1.0);
    camera(&mut canvas, area.grown(-6.0).nearest(wedge[0] - facing * 6.0), facing);
    for id in
        stage.setting.ids().filter(|&id| stage.is_character(id) || beat.cue.named.contains(&Participant::Entity(id)))
    {
        if let Some(spot) = beat.spot_of(id, shot.time).filter(|spot| is_shown(spot.room)) {
            let radius = if stage.is_character(id) { 3.4 } else { 2.4 };
            canvas.outlined(shape::circle(on_plan(spot.on_plan()), radius), stage.color_of(id), Color::INK, 0.6);
        }
    }
    canvas
}

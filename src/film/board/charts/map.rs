//! The floor plans, with each solution's route, and rooms coloured by when they first open.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec2;

use super::chart::Chart;
use super::watch::WatchLayer;
use crate::base::geometry::{Color, Rect};
use crate::film::board::storyline::Storyline;
use crate::film::board::style::{FAINT, MUTED};
use crate::film::layout::{Link, Mouth};
use crate::film::stage::{Stage, Walk, Watch};
use crate::graphics::canvas::{Canvas, shape};
use crate::graphics::text::TextStyle;

const MIN_NAME_SCALE: f32 = 0.6;
const MAX_TEXT_WIDTH: f32 = 380.0;
const PIXELS_PER_METRE: f32 = 26.0;
const MARGIN: f32 = 50.0;
/// Floors are set in rows, which together are about this many times as wide as they are high.
const ASPECT: f32 = 3.0;
const LANE_PITCH: f32 = 3.2;
const ROUTE_WIDTH: f32 = 2.2;
/// A route turns toward a door so many metres inside the room.
const DOOR_APPROACH: f32 = 0.6;
const GUARDED_DOOR: Color = Color::hex(0xC0272D);
/// In a plan that is larger than this, routes and their key grow too, so that they still show when it is seen whole.
const USUAL_SIZE: f32 = 3000.0;
/// The colours run from rooms that are open at the start to those that open last.
const STAGE_COLORS: [Color; 3] = [Color::hex(0xFFFDF5), Color::hex(0xFBE3A4), Color::hex(0xEDB19B)];
const ROUTE_COLORS: [u32; 12] = [
    0xE8491D, 0x1B6FC9, 0x1E9E62, 0x8E44C9, 0xC98A00, 0x00A3B4, 0xD6367F, 0x5B6B1E, 0x7A4A2B, 0x35357A, 0x7F8694,
    0x1D1A2B,
];

struct Map<'m, 'a> {
    stage: &'m Stage<'a>,
    /// Each floor has a place for its north-west corner in the chart, and its bounds on the plan.
    floors: BTreeMap<i32, (Vec2, Rect)>,
    canvas: Canvas,
}

/// `stages` says for each room how long a chain of moves opens it. It is empty if that is not known.
pub(super) fn floor_plans(stage: &Stage, storylines: &[&Storyline], stages: &[Option<u64>]) -> Chart {
    let rooms = &stage.layout.rooms;
    let extent = |floor: i32| {
        Rect::around(rooms.iter().filter(|room| room.floor == floor).flat_map(|room| room.outline.bounds.corners()))
    };
    let floors = BTreeSet::from_iter(rooms.iter().map(|room| room.floor));
    let area: f32 =
        floors.iter().map(|&floor| (extent(floor).size() * PIXELS_PER_METRE + MARGIN).element_product()).sum();
    let (mut map, mut at, mut size) =
        (Map { stage, floors: BTreeMap::new(), canvas: Canvas::default() }, Vec2::splat(MARGIN), Vec2::ZERO);
    for floor in floors {
        let drawn = extent(floor).size() * PIXELS_PER_METRE;
        at = if at.x > MARGIN && at.x + drawn.x > (area * ASPECT).sqrt() {
            Vec2::new(MARGIN, size.y + MARGIN * 1.5)
        } else {
            at
        };
        map.floors.insert(floor, (at, extent(floor)));
        let name = stage.workshop.typesetter.line(&format!("Floor {floor}"), TextStyle::bold(20.0), MAX_TEXT_WIDTH);
        map.canvas.text(&name, at - Vec2::Y * 14.0, Color::INK);
        (size, at.x) = (size.max(at + drawn), at.x + drawn.x + MARGIN);
    }
    let known = BTreeSet::from_iter(stages.iter().flatten().copied());
    let color_of = |stage: Option<u64>| {
        let along = stage.map(|stage| known.range(..stage).count() as f32 / (known.len().max(2) - 1) as f32 * 2.0);
        along.map_or(FAINT, |along| {
            STAGE_COLORS[0].mixed(STAGE_COLORS[1], along.min(1.0)).mixed(STAGE_COLORS[2], (along - 1.0).max(0.0))
        })
    };
    map.rooms(&|room| color_of(stages.get(room).copied().unwrap_or(Some(0))));
    let watches = storylines.first().map(|first| Watch::of_rooms(stage, &first.story.start)).unwrap_or_default();
    let watch_layer = WatchLayer { stage, watches };
    let watched = watch_layer.draw(&|room, at| map.point(room, at));
    map.canvas.place(&watched, Vec2::ZERO);
    let routes = Vec::from_iter(storylines.iter().zip(ROUTE_COLORS.map(Color::hex)));
    let zoom = (size.max_element() / USUAL_SIZE).max(1.0);
    // The lanes of all the routes have to fit through a door.
    let weight = (zoom * zoom).min(ROUTE_COLORS.len() as f32 / 2.0 / routes.len().max(1) as f32).max(1.0);
    for (lane, (storyline, color)) in routes.iter().enumerate() {
        map.route(
            storyline,
            (lane as f32 - (routes.len() - 1) as f32 / 2.0) * LANE_PITCH * weight,
            *color,
            ROUTE_WIDTH * weight,
        );
    }
    map.names(stages);
    let (mut key, mut at, mut widest) = (Canvas::default(), Vec2::new(0.0, 14.0), 0.0_f32);
    for (storyline, color) in routes {
        let name = format!("{}. {}", storyline.number, storyline.name);
        let line = stage.workshop.typesetter.line(&name, TextStyle::regular(15.0), MAX_TEXT_WIDTH);
        key.stroke(shape::polyline(&[at, at + Vec2::X * 30.0]), color, 4.0);
        key.text(&line, at + Vec2::new(40.0, 5.0), Color::INK);
        (widest, at.y) = (widest.max(40.0 + line.width), at.y + 27.0);
    }
    let (key_size, corner) =
        (watch_layer.draw_key(&mut key, at).max(Vec2::X * widest), Vec2::new(size.x + MARGIN, MARGIN));
    map.canvas.place(&key.scaled(zoom), corner);
    Chart {
        file: "charts/floor-plan.svg".to_owned(),
        title: "Floor plan and routes".to_owned(),
        key: "The darker a room, the longer the chain of moves that opens it, each needing the one before. Red doors have needs. A ring marks a door to somewhere else.",
        canvas: map.canvas,
        size: size.max(corner + key_size * zoom) + MARGIN,
        links: Vec::new(),
    }
}

impl Map<'_, '_> {
    fn point(&self, room: usize, on_plan: Vec2) -> Vec2 {
        let (corner, extent) = self.floors[&self.stage.layout.rooms[room].floor];
        corner + Vec2::new(on_plan.x - extent.min.x, extent.max.y - on_plan.y) * PIXELS_PER_METRE
    }

    fn area(&self, room: usize, outline: Rect) -> Rect {
        Rect::around(outline.corners().map(|corner| self.point(room, corner)))
    }

    fn rooms(&mut self, color_of: &dyn Fn(usize) -> Color) {
        let (layout, setting) = (&self.stage.layout, self.stage.setting);
        for (index, room) in layout.rooms.iter().enumerate() {
            let outline = shape::outline(&room.outline, |corner| self.point(index, corner));
            self.canvas.fill(outline.clone(), color_of(index));
            self.canvas.stroke(outline, Color::INK, 2.5);
        }
        for passage in &layout.passages {
            if let Link::Corridor(outline) = passage.link {
                self.canvas.outlined(
                    shape::rectangle(self.area(passage.ends[0].room, outline)),
                    Color::WHITE,
                    Color::INK,
                    1.2,
                );
            }
            let color =
                if passage.doors.iter().any(|&door| setting.doors[door].guarded) { GUARDED_DOOR } else { Color::WHITE };
            for mouth in &passage.ends {
                self.canvas.outlined(
                    shape::rectangle(self.area(mouth.room, mouth.apron(-0.14, 0.14))),
                    color,
                    Color::INK,
                    1.0,
                );
                if passage.link == Link::Marked {
                    self.canvas.outlined(
                        shape::circle(self.point(mouth.room, mouth.inside(0.55)), 7.0),
                        Color::WHITE,
                        Color::INK,
                        1.6,
                    );
                }
            }
        }
    }

    /// Draws a route from door to door, `lane` pixels to one side of the others.
    fn route(&mut self, storyline: &Storyline, lane: f32, color: Color, width: f32) {
        let layout = &self.stage.layout;
        let middle = |room: usize| self.point(room, layout.rooms[room].outline.centre()) + lane;
        let at =
            |mouth: &Mouth, depth: f32| self.point(mouth.room, mouth.inside(depth)) + mouth.inward.perp().abs() * lane;
        let from_middle = |mouth: &Mouth| {
            let turns =
                layout.turns_toward(mouth, DOOR_APPROACH).into_iter().map(|turn| self.point(mouth.room, turn) + lane);
            Vec::from_iter([middle(mouth.room)].into_iter().chain(turns).chain([at(mouth, DOOR_APPROACH)]))
        };
        let (mut lines, mut walked) = (Vec::new(), BTreeSet::new());
        for index in 0..storyline.story.events.len() {
            let Some(Walk { door, from, .. }) = Walk::of(self.stage, &storyline.story, index) else { continue };
            if !walked.insert(layout.passage_of[door]) {
                continue;
            }
            let passage = &layout.passages[layout.passage_of[door]];
            let start = usize::from(passage.ends[0].room != from.index());
            let [near, far] = [start, 1 - start].map(|end| &passage.ends[end]);
            lines.extend([near, far].map(from_middle));
            lines.extend((passage.link != Link::Marked).then(|| vec![at(near, DOOR_APPROACH), at(far, DOOR_APPROACH)]));
        }
        lines.iter().for_each(|line| self.canvas.stroke(shape::polyline(line), color, width));
    }

    fn names(&mut self, stages: &[Option<u64>]) {
        for index in 0..self.stage.setting.rooms.len() {
            let (area, typesetter) =
                (self.area(index, self.stage.layout.rooms[index].outline.body()), &self.stage.workshop.typesetter);
            let when = match stages.get(index) {
                Some(Some(0)) => "open".to_owned(),
                Some(Some(moves)) => format!("after {moves}"),
                Some(None) => "never".to_owned(),
                None => String::new(),
            };
            let name = self.stage.setting.entities[index].short_label();
            for (text, style, color, top) in
                [(name, TextStyle::bold(15.0), Color::INK, 22.0), (&when, TextStyle::regular(13.0), MUTED, 39.0)]
            {
                // In a narrow room, small letters come before a cut name.
                let line = typesetter.line(text, style, (area.size().x - 16.0) / MIN_NAME_SCALE);
                self.canvas.text(
                    &line.scaled(((area.size().x - 16.0) / line.width.max(1.0)).clamp(MIN_NAME_SCALE, 1.0)),
                    area.min + Vec2::new(9.0, top),
                    color,
                );
            }
        }
    }
}

//! Fills what is left of a room with its theme's furniture, hangings and lamps.

use glam::Vec2;

use super::{Furnisher, MAX_WINGS, Piece, clearance, grid};
use crate::base::geometry::{Rect, best};
use crate::film::kit::Name;
use crate::film::layout::HALF_WALL;
use crate::film::stage::set::TALL;
use crate::film::stage::set::spans::{Boundary, Span};
use crate::film::stage::tuning::Capped;

/// These distances lay out the furniture along the walls.
mod furniture {
    /// This much floor stays free between the furniture of opposite walls.
    pub const WALKWAY: f32 = 2.0;
    /// A row starts and ends this far from the ends of its wall.
    pub const START: f32 = 0.25;
    pub const END: f32 = 0.2;
    /// So many pieces are tried at a place, before the place moves on by a step.
    pub const TRIES: usize = 3;
    pub const STEP: f32 = 0.3;
    /// The gap after each piece has a fixed part and a random one, which grows by a metre for so many metres of wall.
    pub const GAP: f32 = 0.25;
    pub const RANDOM_GAP: f32 = 0.5;
    pub const WALL_PER_GAP: f32 = 14.0;
    /// A piece keeps this far from a wall, an open side, floor that is spoken for, and other pieces or hangings.
    pub const FROM_WALL: f32 = 0.04;
    pub const FROM_OPEN_SIDE: f32 = 0.4;
    pub const FROM_TAKEN: f32 = 0.15;
    pub const FROM_PIECES: f32 = 0.1;
}

/// These distances lay out what hangs on the walls.
mod hanging {
    /// A row starts and ends this far from the ends of its wall.
    pub const START: f32 = 0.7;
    pub const END: f32 = 0.4;
    /// A hanging needs a strip of this depth to be free, or else it moves on by a step.
    pub const DEPTH: f32 = 0.2;
    pub const STEP: f32 = 0.25;
    /// The gap after each one grows by a metre for so many metres of wall.
    pub const GAP: f32 = 0.75;
    pub const WALL_PER_GAP: f32 = 30.0;
    pub const USUAL_HEIGHT: f32 = 1.8;
}

/// These distances lay out what stands out on the floor of a large room.
mod island {
    /// A room gets one for each so many square metres, up to a greatest number.
    pub const AREA_EACH: f32 = 32.0;
    pub const MAX_COUNT: f32 = 16.0;
    /// An island must be this far from the walls, and is looked for from a little further in.
    pub const FROM_WALLS: f32 = 1.2;
    pub const SEARCHED_FROM_WALLS: f32 = 1.5;
    pub const FROM_OTHERS: f32 = 1.0;
    /// It is in the way if it comes within half of this width of a walk from just inside a door to the middle.
    pub const LANE_WIDTH: f32 = 0.6;
    pub const INSIDE_DOOR: f32 = 1.0;
    /// A place scores for each metre of clearance, and loses for each door whose way it blocks.
    pub const CLEARANCE: super::Capped = super::Capped { weight: 1.0, up_to: 1.8 };
    pub const BLOCKED_DOOR: f32 = 1.0;
}

/// These distances lay out the lamps on the ceiling.
mod lamp {
    pub const PITCH: f32 = 4.5;
    pub const MAX_IN_ROW: f32 = 8.0;
    /// A lamp keeps this far from a wing that has its lamps already, and from a thing that hangs there.
    pub const FROM_LIT_WINGS: f32 = 1.0;
    pub const FROM_THINGS: f32 = 1.6;
}

impl<'a> Furnisher<'_, 'a> {
    pub(super) fn line_walls(&mut self) {
        let props = &self.rooms.theme(self.index).furniture;
        let mut next = 0;
        for span in self.spans.clone().into_iter().filter(|span| span.boundary != Boundary::Shore) {
            let (edge, mut along) = (span.edge, furniture::START);
            let deepest = (self.room.outline.bounds.size().dot(edge.inward()).abs() - furniture::WALKWAY) / 2.0;
            let random_gap = furniture::RANDOM_GAP + edge.length / furniture::WALL_PER_GAP;
            while along < edge.length && !props.is_empty() {
                let fitted = (0..props.len().min(furniture::TRIES)).find_map(|skip| {
                    let prop = &props[(next + skip) % props.len()];
                    Some((skip, self.fit_to_wall(prop, &span, along, deepest)?))
                });
                next += fitted.map_or(0, |(skip, _)| skip + 1);
                along += fitted
                    .map_or(furniture::STEP, |(_, width)| width + furniture::GAP + self.random.unit() * random_gap);
            }
        }
    }

    /// Adds a piece and returns its width, if it fits.
    fn fit_to_wall(&mut self, prop: &'a Name, span: &Span, along: f32, deepest: f32) -> Option<f32> {
        let (bounds, edge) = (self.bounds_of(&prop.value), span.edge);
        let behind =
            if span.boundary == Boundary::Wall { HALF_WALL + furniture::FROM_WALL } else { furniture::FROM_OPEN_SIDE };
        let spot = self.spot(edge.at(along - bounds.min.x) + edge.inward() * (behind - bounds.min.y), edge.inward());
        let floor = spot.footprint(&bounds);
        let is_free = !self.taken.iter().any(|rect| rect.grown(furniture::FROM_TAKEN).intersects(&floor))
            && !self.done.obstacles.iter().any(|rect| rect.grown(furniture::FROM_PIECES).intersects(&floor));
        // The wall opposite may be nearer than the room is wide.
        let walkway = Rect::around([
            edge.at(along),
            edge.at(along + bounds.size().x) + edge.inward() * (2.0 * bounds.size().y + furniture::WALKWAY),
        ]);
        let is_free = is_free && !self.room.outline.cuts_into(&walkway);
        if !is_free || along + bounds.size().x > edge.length - furniture::END || bounds.size().y > deepest {
            return None;
        }
        let is_tall = bounds.max.z > TALL;
        self.covered.extend(is_tall.then_some(floor.grown(furniture::FROM_PIECES)));
        self.add(&prop.value, spot, is_tall.then_some(span.wall));
        Some(bounds.size().x)
    }

    pub(super) fn hang_walls(&mut self) {
        let rooms = self.rooms;
        let mut props = rooms.theme(self.index).hangings.iter().cycle().peekable();
        let takes_hangings = |span: &Span| span.boundary == Boundary::Wall && span.blind_front(rooms).is_none();
        for Span { edge, wall, .. } in self.spans.clone().into_iter().filter(takes_hangings) {
            let mut along = hanging::START;
            while let Some(prop) = props.peek().copied().filter(|_| along < edge.length) {
                let width = self.bounds_of(&prop.value).size().x;
                let strip = Rect::around([edge.at(along), edge.at(along + width) + edge.inward() * hanging::DEPTH]);
                if along + width > edge.length - hanging::END || self.covered.iter().any(|rect| rect.intersects(&strip))
                {
                    along += hanging::STEP;
                    continue;
                }
                let mut spot = self.spot(edge.at(along + width / 2.0) + edge.inward() * HALF_WALL, edge.inward());
                spot.at.z += rooms.workshop.kit.prop(&prop.value).height.unwrap_or(hanging::USUAL_HEIGHT);
                self.done.pieces.push(Piece { prop: &prop.value, spot, wall: Some(wall) });
                along += width + hanging::GAP + edge.length / hanging::WALL_PER_GAP;
                props.next();
            }
        }
    }

    pub(super) fn add_islands(&mut self) {
        let (outline, rooms) = (&self.room.outline, self.rooms);
        let count = (outline.area() / island::AREA_EACH).min(island::MAX_COUNT) as usize;
        let doors = Vec::from_iter(rooms.layout.mouths_of(self.index).map(|mouth| mouth.inside(island::INSIDE_DOOR)));
        for prop in rooms.theme(self.index).islands.iter().cycle().take(count) {
            let reach = self.bounds_of(&prop.value).size().truncate().max_element() / 2.0;
            let clear = |point: Vec2| clearance(point, self.taken.iter().chain(&self.done.obstacles)) - reach;
            let score = |point: &Vec2| {
                let floor = Rect::centred(*point, Vec2::splat(2.0 * reach + island::LANE_WIDTH));
                let blocked = doors.iter().filter(|door| floor.blocks(**door, outline.centre())).count();
                island::CLEARANCE.of(clear(*point)) - island::BLOCKED_DOOR * blocked as f32
            };
            let from_walls = reach + island::FROM_WALLS;
            let wings =
                outline.wings().iter().take(MAX_WINGS).filter(|wing| wing.size().min_element() > 2.0 * from_walls);
            let places = wings.flat_map(|wing| grid(wing.grown(-reach - island::SEARCHED_FROM_WALLS)));
            let places = places.filter(|point| clear(*point) > island::FROM_OTHERS);
            if let Some(at) = best(places, score).filter(|at| outline.depth_of(*at) > from_walls) {
                self.add(&prop.value, self.spot(at, self.toward_middle(at)), None);
            }
        }
    }

    pub(super) fn light_ceiling(&mut self) {
        let (wings, props) = (self.room.outline.wings(), &self.rooms.theme(self.index).ceiling);
        let places = wings.iter().enumerate().flat_map(|(nth, wing)| {
            let counts = (wing.size() / lamp::PITCH).round().clamp(Vec2::ONE, Vec2::splat(lamp::MAX_IN_ROW));
            let cells =
                (0..counts.y as u8).flat_map(move |y| (0..counts.x as u8).map(move |x| Vec2::new(x.into(), y.into())));
            let places = cells.map(move |cell| wing.min + wing.size() * (cell + 0.5) / counts);
            places.filter(move |&at| clearance(at, &wings[..nth]) > lamp::FROM_LIT_WINGS)
        });
        for (at, prop) in places.zip(props.iter().cycle()) {
            let spot = self.on_ceiling(at);
            if self.done.homes.iter().all(|(_, home)| home.at.distance(spot.at) > lamp::FROM_THINGS) {
                self.done.pieces.push(Piece { prop: &prop.value, spot, wall: None });
            }
        }
    }
}

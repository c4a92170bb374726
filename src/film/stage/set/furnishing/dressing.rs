//! Fills what is left of a room with its theme's furniture, hangings and lamps.

use glam::{Vec2, Vec3};

use super::{Furnisher, MAX_WINGS, Piece, clearance, footprint, grid};
use crate::base::geometry::{Rect, best};
use crate::film::kit::{Front, Name};
use crate::film::layout::{HALF_WALL, WALL_HEIGHT};
use crate::film::stage::Spot;
use crate::film::stage::set::{Boundary, Span};

const WALKWAY: f32 = 2.0;

impl<'a> Furnisher<'_, 'a> {
    pub(super) fn line_walls(&mut self) {
        let furniture = &self.stage.looks.themes[self.index].1.furniture;
        let mut next = 0;
        for span in self.spans.clone().into_iter().filter(|span| span.boundary != Boundary::Shore) {
            let (edge, mut along) = (span.edge, 0.25);
            let deepest = (self.room.outline.bounds.size().dot(edge.inward()).abs() - WALKWAY) / 2.0;
            while along < edge.length && !furniture.is_empty() {
                let fitted = (0..furniture.len().min(3)).find_map(|skip| {
                    let prop = &furniture[(next + skip) % furniture.len()];
                    Some((skip, self.fit_to_wall(prop, &span, along, deepest)?))
                });
                next += fitted.map_or(0, |(skip, _)| skip + 1);
                along +=
                    fitted.map_or(0.3, |(_, width)| width + 0.25 + self.random.unit() * (0.5 + edge.length / 14.0));
            }
        }
    }

    /// Gives its width, if it fits.
    fn fit_to_wall(&mut self, prop: &'a Name, span: &Span, along: f32, deepest: f32) -> Option<f32> {
        let (bounds, edge) = (self.stage.dressing(&prop.value, self.index).bounds, span.edge);
        let behind = if span.boundary == Boundary::Wall { HALF_WALL + 0.04 } else { 0.4 };
        let at = edge.at(along - bounds.min.x) + edge.inward() * (behind - bounds.min.y);
        let spot = self.stage.spot(self.index, at, edge.inward());
        let floor = footprint(&bounds, &spot);
        let is_free = !self.taken.iter().any(|rect| rect.grown(0.15).intersects(&floor))
            && !self.done.obstacles.iter().any(|rect| rect.grown(0.1).intersects(&floor));
        // The wall opposite may be nearer than the room is wide.
        let walkway = Rect::around([
            edge.at(along),
            edge.at(along + bounds.size().x) + edge.inward() * (2.0 * bounds.size().y + WALKWAY),
        ]);
        let is_free = is_free && !self.room.outline.cuts_into(&walkway);
        if !is_free || along + bounds.size().x > edge.length - 0.2 || bounds.size().y > deepest {
            return None;
        }
        let is_tall = bounds.max.z > 1.35;
        self.covered.extend(is_tall.then_some(floor.grown(0.1)));
        self.add(&prop.value, spot, is_tall.then_some(span.wall));
        Some(bounds.size().x)
    }

    pub(super) fn hang_walls(&mut self) {
        let hangings = &self.stage.looks.themes[self.index].1.hangings;
        let mut props = hangings.iter().cycle().peekable();
        let stage = self.stage;
        let is_blind = |span: &Span| stage.front_of(span).is_some_and(|(_, front)| front != Front::House);
        for span in self.spans.clone().into_iter().filter(|span| span.boundary == Boundary::Wall && !is_blind(span)) {
            let mut along = 0.7;
            while let Some(prop) = props.peek().copied().filter(|_| along < span.edge.length) {
                let width = self.stage.dressing(&prop.value, self.index).bounds.size().x;
                let strip = Rect::around([span.edge.at(along), span.edge.at(along + width) + span.edge.inward() * 0.2]);
                if along + width > span.edge.length - 0.4 || self.covered.iter().any(|rect| rect.intersects(&strip)) {
                    along += 0.25;
                    continue;
                }
                let at = span.edge.at(along + width / 2.0) + span.edge.inward() * HALF_WALL;
                let mut spot = self.stage.spot(self.index, at, span.edge.inward());
                spot.at.z += self.stage.workshop.kit.prop(&prop.value).height.unwrap_or(1.8);
                self.done.pieces.push(Piece { prop: &prop.value, spot, wall: Some(span.wall) });
                along += width + 0.75 + span.edge.length / 30.0;
                props.next();
            }
        }
    }

    pub(super) fn add_islands(&mut self) {
        let (outline, stage) = (&self.room.outline, self.stage);
        let most = (outline.area() / 32.0).min(16.0) as usize;
        let doors: Vec<Vec2> = stage.layout.mouths_of(self.index).map(|mouth| mouth.inside(1.0)).collect();
        for prop in stage.looks.themes[self.index].1.islands.iter().cycle().take(most) {
            let bounds = stage.dressing(&prop.value, self.index).bounds;
            let reach = bounds.size().truncate().max_element() / 2.0;
            let clear = |point: Vec2| clearance(point, self.taken.iter().chain(&self.done.obstacles)) - reach;
            let merit = |point: &Vec2| {
                let floor = Rect::centred(*point, Vec2::splat(2.0 * reach + 0.6));
                let in_the_way = doors.iter().filter(|door| floor.blocks(**door, outline.centre())).count();
                clear(*point).min(1.8) - in_the_way as f32
            };
            let wings =
                outline.wings().iter().take(MAX_WINGS).filter(|wing| wing.size().min_element() > 2.0 * (reach + 1.2));
            let places = wings.flat_map(|wing| grid(wing.grown(-reach - 1.5))).filter(|point| clear(*point) > 1.0);
            if let Some(at) = best(places, merit).filter(|at| outline.depth_of(*at) > reach + 1.2) {
                self.add(&prop.value, stage.spot(self.index, at, self.toward_middle(at)), None);
            }
        }
    }

    pub(super) fn light_ceiling(&mut self) {
        let (wings, lamps) = (self.room.outline.wings(), &self.stage.looks.themes[self.index].1.ceiling);
        let places = wings.iter().enumerate().flat_map(|(nth, wing)| {
            let counts = (wing.size() / 4.5).round().clamp(Vec2::ONE, Vec2::splat(8.0));
            let cells =
                (0..counts.y as u8).flat_map(move |y| (0..counts.x as u8).map(move |x| Vec2::new(x.into(), y.into())));
            let places = cells.map(move |cell| wing.min + wing.size() * (cell + 0.5) / counts);
            places.filter(move |&at| clearance(at, &wings[..nth]) > 1.0)
        });
        for (at, lamp) in places.zip(lamps.iter().cycle()) {
            let at = self.room.on_floor(at) + Vec3::Z * WALL_HEIGHT;
            if self.done.homes.iter().all(|(_, home)| home.at.distance(at) > 1.6) {
                let spot = Spot { room: self.index, at, facing: Vec2::NEG_Y };
                self.done.pieces.push(Piece { prop: &lamp.value, spot, wall: None });
            }
        }
    }
}

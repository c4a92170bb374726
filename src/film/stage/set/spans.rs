//! Divides a room's outline by what lies on the other side of it.

use crate::base::geometry::{Outline, Rect};
use crate::film::kit::Front;
use crate::film::layout::{Edge, HALF_WALL, Mouth};
use crate::film::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::film::stage) enum Boundary {
    /// An indoor room's own wall, or the front of a building.
    Wall,
    /// The edge of an outdoor room, with scenery beyond it.
    Open,
    /// Between two outdoor rooms.
    Joined,
    Shore,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::film::stage) struct Span {
    pub edge: Edge,
    /// The whole side of the room that it is part of.
    pub wall: Edge,
    pub boundary: Boundary,
    pub neighbour: Option<usize>,
}

impl Span {
    pub fn has(&self, mouth: &Mouth) -> bool {
        self.edge.has(mouth)
    }

    /// Longer at each corner that juts into the room, where two walls would leave a groove between them.
    pub fn lapped(self, outline: &Outline) -> Self {
        // A little short, so that its end does not flicker with the other wall's face.
        let lap = |beyond: f32| {
            (HALF_WALL - 0.004) * f32::from(outline.contains(self.edge.at(beyond) - self.edge.inward() * 0.04))
        };
        Self { edge: self.edge.part(-lap(-0.04), self.edge.length + lap(self.edge.length + 0.04)), ..self }
    }
}

impl Stage<'_> {
    pub(in crate::film::stage) fn spans(&self, room: usize) -> Vec<Span> {
        let whole = |wall: Edge, boundary: Boundary| Span { edge: wall, wall, boundary, neighbour: None };
        let sides = self.layout.rooms[room].edges().into_iter();
        if !self.is_outdoors(room) {
            return sides.map(|wall| whole(wall, Boundary::Wall)).collect();
        }
        let divide = |wall: Edge| {
            let is_shore = self
                .waterways
                .iter()
                .any(|way| way.outward_from(room).is_some_and(|out| out.dot(wall.inward()) < -0.9));
            let rest = whole(wall, if is_shore { Boundary::Shore } else { Boundary::Open });
            let (mut spans, mut reached) = (Vec::new(), 0.0);
            for (from, to, other) in self.abutting(room, &wall) {
                let boundary = if self.is_outdoors(other) { Boundary::Joined } else { Boundary::Wall };
                spans.push(Span { edge: wall.part(reached, from), ..rest });
                spans.push(Span { edge: wall.part(from.max(reached), to), wall, boundary, neighbour: Some(other) });
                reached = to.max(reached);
            }
            spans.push(Span { edge: wall.part(reached, wall.length), ..rest });
            spans
        };
        sides.flat_map(divide).filter(|span| span.edge.length > 0.05).collect()
    }

    /// For a wall of an outdoor room: the room behind it, and how that looks from outside.
    pub(in crate::film::stage) fn front_of(&self, span: &Span) -> Option<(usize, Front)> {
        span.neighbour.map(|room| (room, self.looks.themes[room].1.front))
    }

    /// The rooms behind `wall`, in order, with the stretch of it that each covers.
    fn abutting(&self, room: usize, wall: &Edge) -> Vec<(f32, f32, usize)> {
        let rooms = &self.layout.rooms;
        let stretch = |other: usize, part: &Rect| {
            let [a, b] = [part.min, part.max].map(|corner| wall.distance_along(corner));
            let (from, to) = (a.min(b).max(0.0), a.max(b).min(wall.length));
            let behind = wall.at(from.midpoint(to)) - wall.inward() * 0.05;
            (to - from > 0.05 && part.contains(behind)).then_some((from, to, other))
        };
        let others = self.layout.rooms_within(room, HALF_WALL).into_iter().filter(|&other| other != room);
        let mut found: Vec<_> = others
            .flat_map(|other| rooms[other].outline.parts().iter().filter_map(move |part| stretch(other, part)))
            .collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        // One room may lie along it in several parts.
        found.dedup_by(|next, last| {
            let goes_on = next.2 == last.2 && next.0 - last.1 < 0.01;
            last.1 = if goes_on { next.1.max(last.1) } else { last.1 };
            goes_on
        });
        found
    }
}

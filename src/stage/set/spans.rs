//! Divides a room's outline by what lies on the other side of it.

use crate::layout::{Edge, Mouth};
use crate::stage::Stage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stage) enum Boundary {
    /// An indoor room's own wall, or the front of a building.
    Wall,
    /// The edge of an outdoor room, with scenery beyond it.
    Open,
    /// Between two outdoor rooms.
    Joined,
    Shore,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::stage) struct Span {
    pub edge: Edge,
    /// The whole side of the room that it is part of.
    pub wall: Edge,
    pub boundary: Boundary,
    pub neighbour: Option<usize>,
}

impl Span {
    pub fn has(&self, mouth: &Mouth) -> bool {
        mouth.inward.dot(self.edge.inward()) > 0.9
            && (0.0..self.edge.length).contains(&self.edge.distance_along(mouth.at))
    }
}

impl Stage<'_> {
    pub(in crate::stage) fn spans(&self, room: usize) -> Vec<Span> {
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

    /// The rooms behind `wall`, in order, with the stretch of it that each covers.
    fn abutting(&self, room: usize, wall: &Edge) -> Vec<(f32, f32, usize)> {
        let rooms = &self.layout.rooms;
        let stretch = |other: usize| {
            let [a, b] = [rooms[other].outline.min, rooms[other].outline.max].map(|corner| wall.distance_along(corner));
            let (from, to) = (a.min(b).max(0.0), a.max(b).min(wall.length));
            let behind = wall.at(from.midpoint(to)) - wall.inward() * 0.05;
            (to - from > 0.05 && rooms[other].outline.contains(behind)).then_some((from, to, other))
        };
        let others = (0..rooms.len()).filter(|&other| other != room && rooms[other].floor == rooms[room].floor);
        let mut found: Vec<_> = others.filter_map(stretch).collect();
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found
    }
}

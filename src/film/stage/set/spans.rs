//! Divides a room's outline by what lies on the other side of it.

use super::rooms::Rooms;
use crate::base::geometry::{Outline, Rect};
use crate::film::kit::Front;
use crate::film::layout::{Edge, HALF_WALL, Layout, Mouth};

/// A shorter stretch of wall is left out, and what lies behind a wall is looked for at this depth.
const TOLERANCE: f32 = 0.05;
/// Two parts of one room that are nearer than this are one stretch.
const SEAM: f32 = 0.01;
/// A side is a shore if the cosine of its angle to the way over the water is at least this.
const SHORE_COSINE: f32 = 0.9;
/// A point this far beyond the end of a wall, and behind it, is on the floor if the corner juts into the room.
const CORNER_PROBE: f32 = 0.04;
/// A lap is a little short, so that its end does not flicker with the other wall's face.
const LAP: f32 = HALF_WALL - 0.004;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Boundary {
    /// It is an indoor room's own wall, or the front of a building.
    Wall,
    /// It is the edge of an outdoor room, with scenery beyond it.
    Open,
    /// It lies between two outdoor rooms.
    Joined,
    Shore,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub edge: Edge,
    /// The span is a part of this whole side of the room.
    pub wall: Edge,
    pub boundary: Boundary,
    pub neighbour: Option<usize>,
}

impl Span {
    pub fn whole(wall: Edge, boundary: Boundary) -> Self {
        Self { edge: wall, wall, boundary, neighbour: None }
    }

    pub fn all_of(rooms: &Rooms, room: usize) -> Vec<Span> {
        let sides = rooms.layout.rooms[room].edges().into_iter();
        if !rooms.is_outdoors(room) {
            return sides.map(|wall| Self::whole(wall, Boundary::Wall)).collect();
        }
        let divide = |wall: Edge| {
            let mut ways_out = rooms.waterways.iter().filter_map(|way| way.outward_from(room));
            let is_shore = ways_out.any(|out| out.dot(wall.inward()) < -SHORE_COSINE);
            let rest = Self::whole(wall, if is_shore { Boundary::Shore } else { Boundary::Open });
            let (mut spans, mut reached) = (Vec::new(), 0.0);
            for (from, to, other) in abutting(&rooms.layout, room, &wall) {
                let boundary = if rooms.is_outdoors(other) { Boundary::Joined } else { Boundary::Wall };
                spans.push(Span { edge: wall.part(reached, from), ..rest });
                spans.push(Span { edge: wall.part(from.max(reached), to), wall, boundary, neighbour: Some(other) });
                reached = to.max(reached);
            }
            spans.push(Span { edge: wall.part(reached, wall.length), ..rest });
            spans
        };
        sides.flat_map(divide).filter(|span| span.edge.length > TOLERANCE).collect()
    }

    pub fn has(&self, mouth: &Mouth) -> bool {
        self.edge.has(mouth)
    }

    /// Returns the room behind a wall of an outdoor room, and how that looks from outside, unless it is a house.
    pub fn blind_front(&self, rooms: &Rooms) -> Option<(usize, Front)> {
        self.neighbour.map(|room| (room, rooms.theme(room).front)).filter(|(_, front)| *front != Front::House)
    }

    /// Lengthens it at each corner that juts into the room, where two walls would leave a groove between them.
    pub fn lapped(self, outline: &Outline) -> Self {
        let edge = self.edge;
        let lap = |beyond: f32| LAP * f32::from(outline.contains(edge.at(beyond) - edge.inward() * CORNER_PROBE));
        Self { edge: edge.part(-lap(-CORNER_PROBE), edge.length + lap(edge.length + CORNER_PROBE)), ..self }
    }
}

/// Lists the rooms behind `wall` in order, each after the start and end of the stretch that it covers.
fn abutting(layout: &Layout, room: usize, wall: &Edge) -> Vec<(f32, f32, usize)> {
    let stretch = |other: usize, part: &Rect| {
        let [a, b] = [part.min, part.max].map(|corner| wall.distance_along(corner));
        let (from, to) = (a.min(b).max(0.0), a.max(b).min(wall.length));
        let behind = wall.at(from.midpoint(to)) - wall.inward() * TOLERANCE;
        (to - from > TOLERANCE && part.contains(behind)).then_some((from, to, other))
    };
    let others = layout.rooms_within(room, HALF_WALL).into_iter().filter(|&other| other != room);
    let mut found: Vec<_> = others
        .flat_map(|other| layout.rooms[other].outline.parts().iter().filter_map(move |part| stretch(other, part)))
        .collect();
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    // One room may lie along it in several parts.
    found.dedup_by(|next, last| {
        let goes_on = next.2 == last.2 && next.0 - last.1 < SEAM;
        last.1 = if goes_on { next.1.max(last.1) } else { last.1 };
        goes_on
    });
    found
}

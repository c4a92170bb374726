//! Which rooms a lens can see into, through one doorway after another.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use crate::base::geometry::{Bounds, Rect};
use crate::film::layout::{Link, WALL_HEIGHT};
use crate::film::stage::Stage;
use crate::graphics::scene::Projector;

const DEEPEST: usize = 5;

impl Stage<'_> {
    /// For a lens on the floor of `focus`. `None` if walls do not bound what it sees, as under the open sky.
    pub(in crate::film::stage) fn rooms_seen(&self, focus: usize, projector: &Projector) -> Option<Vec<usize>> {
        let (rooms, at) = (&self.layout.rooms, projector.position.truncate());
        let near = self.layout.rooms_about(rooms[focus].floor, Rect::around([at]).grown(0.2));
        let round = BTreeSet::from_iter(near.filter(|&room| rooms[room].outline.grown(0.1).contains(at)));
        let mut open = Vec::from_iter(round.into_iter().map(|room| (room, Rect::at(Vec2::ZERO, Vec2::ONE), 0)));
        let mut seen = vec![focus];
        (!open.is_empty()).then_some(())?;
        while let Some((room, window, depth)) = open.pop() {
            (!self.is_outdoors(room) && !self.has_own_shell(room)).then_some(())?;
            seen.push(room);
            for &(passage, end) in self.layout.passages_of(room).iter().filter(|_| depth < DEEPEST) {
                let passage = &self.layout.passages[passage];
                let (mouth, floor) = (&passage.ends[end], rooms[room].elevation());
                let area = mouth.apron(0.0, 0.0).grown(0.15);
                let hole = Bounds { min: area.min.extend(floor), max: area.max.extend(floor + WALL_HEIGHT) };
                let corners: Option<Vec<Vec2>> =
                    hole.corners().into_iter().map(|corner: Vec3| projector.project(corner)).collect();
                let own = corners.map_or(window, Rect::around);
                let faces_lens = (at - mouth.at).dot(mouth.inward) > -0.2;
                if passage.link != Link::Marked
                    && faces_lens
                    && projector.may_see(&hole)
                    && own.overlap(&window).min_element() > 0.0
                {
                    open.push((passage.ends[1 - end].room, own.clipped(&window), depth + 1));
                }
            }
        }
        seen.sort_unstable();
        seen.dedup();
        Some(seen)
    }
}

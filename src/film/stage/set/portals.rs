//! Portal culling finds the rooms that a lens can see into, through one doorway after another.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

use super::rooms::Rooms;
use crate::base::geometry::{Bounds, Rect};
use crate::film::layout::{Link, WALL_HEIGHT};
use crate::graphics::scene::Projector;

const MAX_PORTALS: usize = 5;
/// A lens that is this far outside a room may still see it. Such rooms are looked for within twice that.
const ROOM_MARGIN: f32 = 0.1;
/// A portal is this much wider than its doorway on every side.
const PORTAL_MARGIN: f32 = 0.15;
/// A lens that is this far behind a portal may still see through it.
const BEHIND_PORTAL: f32 = 0.2;

/// The lens is on the floor of `focus`. Returns `None` if walls do not bound what it sees, as under the open sky.
pub(crate) fn rooms_seen(rooms: &Rooms, focus: usize, projector: &Projector) -> Option<Vec<usize>> {
    let (layout, at) = (&rooms.layout, projector.position.truncate());
    let near = layout.rooms_about(layout.rooms[focus].floor, Rect::around([at]).grown(2.0 * ROOM_MARGIN));
    let round = BTreeSet::from_iter(near.filter(|&room| layout.rooms[room].outline.grown(ROOM_MARGIN).contains(at)));
    let mut open = Vec::from_iter(round.into_iter().map(|room| (room, Rect::at(Vec2::ZERO, Vec2::ONE), 0)));
    let mut seen = vec![focus];
    (!open.is_empty()).then_some(())?;
    while let Some((room, window, depth)) = open.pop() {
        (!rooms.is_outdoors(room) && !rooms.has_own_shell(room)).then_some(())?;
        seen.push(room);
        for &(passage, end) in layout.passages_of(room).iter().filter(|_| depth < MAX_PORTALS) {
            let passage = &layout.passages[passage];
            let (mouth, floor) = (&passage.ends[end], layout.rooms[room].elevation());
            let area = mouth.apron(0.0, 0.0).grown(PORTAL_MARGIN);
            let hole = Bounds { min: area.min.extend(floor), max: area.max.extend(floor + WALL_HEIGHT) };
            let corners: Option<Vec<Vec2>> =
                hole.corners().into_iter().map(|corner: Vec3| projector.project(corner)).collect();
            let own = corners.map_or(window, Rect::around);
            let faces_lens = (at - mouth.at).dot(mouth.inward) > -BEHIND_PORTAL;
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

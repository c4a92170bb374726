//! Paints the cells of a map: its walls, its hazards and its rooms.

use glam::Vec2;

use super::layout::Layout;
use crate::base::geometry::Color;
use crate::graphics::render::Frame;
use crate::import::plan::Plan;
use crate::import::plan::grid::{Cell, STEPS};
use crate::import::plan::terrain::Surface;
use crate::import::puzzle::Puzzle;

pub(super) const WALL: Color = Color::hex(0x4A4E5C);
pub(super) const HAZARD: Color = Color::hex(0xE8826B);
pub(super) const TIMBER: Color = Color::hex(0xB98A56);
pub(super) const UNREACHED: Color = Color::hex(0xC4C4C8);
const NO_ROOM: Color = Color::hex(0xEDEDEF);
const ROOMS: [u32; 8] = [0xFCEFC7, 0xD5E9F7, 0xDDF0D2, 0xF6DDE8, 0xE3DFF6, 0xD0F0EA, 0xFADFC8, 0xEBF0C0];

pub(super) fn paint(frame: &mut Frame, layout: &Layout, plan: &Plan, puzzle: &Puzzle) {
    let (mut colours, reached) = (vec![NO_ROOM; plan.rooms.len()], puzzle.reachable(plan, vec![puzzle.start()], false));
    for (nth, &room) in puzzle.rooms.iter().enumerate() {
        // Rooms that touch get different colours, as far as they go.
        let own = &plan.rooms[room];
        let beside = own.cells.iter().flat_map(|&at| STEPS.map(|step| plan.cell(own.area, at + step)));
        let mut taken = [false; ROOMS.len()];
        for other in beside
            .filter_map(|cell| if let Cell::Room(other) = cell { Some(other as usize) } else { None })
            .filter(|&other| other != room)
        {
            ROOMS
                .iter()
                .position(|&hex| Color::hex(hex) == colours[other])
                .into_iter()
                .for_each(|index| taken[index] = true);
        }
        let free = (nth..nth + ROOMS.len()).map(|index| index % ROOMS.len()).find(|&index| !taken[index]);
        colours[room] = if reached[room] { Color::hex(ROOMS[free.unwrap_or(0)]) } else { UNREACHED };
    }
    for (area, own) in plan.areas.iter().enumerate() {
        for at in own.cells.places() {
            let [min, max] = [at, at + 1].map(|corner| layout.point((area, corner.as_dvec2())));
            let (surface, side) = (own.terrain.surfaces[at], layout.scale);
            let colour = match own.cells[at] {
                _ if surface == Surface::Hazard => HAZARD,
                Cell::Wall => WALL,
                Cell::Room(room) => colours[room as usize],
                _ => NO_ROOM,
            };
            fill(frame, min, max, colour);
            match surface {
                Surface::Platform if plan.is_side_view => fill(frame, min, max - Vec2::Y * side * 0.7, TIMBER),
                _ if surface.holds() && plan.is_side_view => {
                    fill(frame, min + Vec2::X * side * 0.3, max - Vec2::X * side * 0.3, TIMBER)
                }
                _ => {}
            }
        }
    }
}

fn fill(frame: &mut Frame, min: Vec2, max: Vec2, Color([red, green, blue]): Color) {
    let ([left, top], [right, bottom]) = (min.round().as_usizevec2().to_array(), max.round().as_usizevec2().to_array());
    for row in frame.rgba.as_chunks_mut::<4>().0.chunks_mut(frame.size[0]).take(bottom).skip(top) {
        row.get_mut(left..right).into_iter().for_each(|pixels| pixels.fill([red, green, blue, 255]));
    }
}

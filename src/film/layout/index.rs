//! A uniform grid over each floor finds the rooms near a place without looking at all of them.

use rustc_hash::FxHashMap;

use super::Room;
use crate::base::geometry::Rect;

/// A cell is so many metres wide, which is about two usual rooms.
const CELL: f32 = 16.0;

/// The index holds each room under a number of the caller's choosing.
#[derive(Clone, Default)]
pub(super) struct RoomIndex {
    cells: FxHashMap<[i32; 3], Vec<usize>>,
}

fn cells(floor: i32, area: Rect) -> impl Iterator<Item = [i32; 3]> {
    let [min, max] = [area.min, area.max].map(|corner| (corner / CELL).floor().as_ivec2());
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| [x, y, floor]))
}

impl RoomIndex {
    pub fn of<'r>(rooms: impl IntoIterator<Item = (usize, &'r Room)>) -> Self {
        let mut index = Self::default();
        rooms.into_iter().for_each(|(number, room)| index.add(number, room));
        index
    }

    pub fn add(&mut self, number: usize, room: &Room) {
        cells(room.floor, room.outline.bounds).for_each(|cell| self.cells.entry(cell).or_default().push(number));
    }

    /// Lists every room whose bounds touch `area`, and some that are only close to it. One may come more than once.
    pub fn candidates(&self, floor: i32, area: Rect) -> impl Iterator<Item = usize> {
        cells(floor, area).filter_map(|cell| self.cells.get(&cell)).flatten().copied()
    }

    /// Lists the candidates in order, each once.
    pub fn sorted(&self, floor: i32, area: Rect) -> Vec<usize> {
        let mut found = Vec::from_iter(self.candidates(floor, area));
        found.sort_unstable();
        found.dedup();
        found
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;
    use crate::base::random::Random;

    #[test]
    fn no_room_that_touches_an_area_is_missed_and_far_ones_are_left_out() {
        let mut random = Random::new("index");
        let mut rect = || {
            let [x, y, width, depth] = [200.0, 200.0, 40.0, 40.0].map(|most| (random.unit() * most).round());
            Rect::at(Vec2::new(x, y) - 100.0, Vec2::new(width, depth))
        };
        let rooms = Vec::from_iter((0..200).map(|number| Room::rectangular(rect(), number % 2)));
        let index = RoomIndex::of(rooms.iter().enumerate());
        for area in std::iter::repeat_with(rect).take(200) {
            let found = index.sorted(0, area);
            for (number, room) in rooms.iter().enumerate() {
                let gap = -room.outline.bounds.overlap(&area).min_element();
                let is_found = found.contains(&number);
                assert!(if is_found { room.floor == 0 && gap < CELL } else { room.floor != 0 || gap > 0.0 });
            }
        }
    }
}

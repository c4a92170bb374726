//! Water lies between two outdoor rooms that an action joins, and no door does.

use glam::Vec2;

use super::HORIZON;
use crate::base::geometry::{Rect, gap_between};
use crate::base::yaml::keyword;
use crate::film::layout::Layout;
use crate::film::template::{Ride, Templates};
use crate::level::rules::Rules;

const NARROWEST_WATER: f32 = 4.0;
/// The middle of a boat lies this far off its shore.
const MOORING_DISTANCE: f32 = 1.4;

pub(crate) struct Waterway<'a> {
    pub rooms: [usize; 2],
    /// Each point is the middle of one room's shore.
    pub shores: [Vec2; 2],
    pub ride: &'a Ride,
}

impl<'a> Waterway<'a> {
    /// `outdoors` lists the rooms that are in the open air.
    pub(super) fn find_all(rules: &Rules, templates: &'a Templates, layout: &Layout, outdoors: &[usize]) -> Vec<Self> {
        let words: Vec<&str> = rules.actions.iter().flat_map(|action| action.name.split(['-', '_'])).collect();
        let mut rides = templates.all().flat_map(|template| &template.rides);
        let Some(ride) = rides.find(|ride| ride.words.iter().any(|word| words.contains(&keyword(word).as_str())))
        else {
            return Vec::new();
        };
        let rooms = &layout.rooms;
        let pairs = outdoors
            .iter()
            .flat_map(|&one| outdoors.iter().filter(move |&&other| other > one).map(move |&other| [one, other]));
        let waterway = |[one, other]: [usize; 2]| {
            let (gap, axis) = gap_between(&rooms[one].outline.body(), &rooms[other].outline.body())?;
            let is_clear = !rooms.iter().any(|room| room.floor == rooms[one].floor && room.outline.intersects(&gap));
            let fits = is_clear && rooms[one].floor == rooms[other].floor && gap.size()[axis] >= NARROWEST_WATER;
            let shores = [one, other].map(|room| rooms[room].outline.body().nearest(gap.centre()));
            (fits && layout.way(one, other).is_none()).then_some(Waterway { rooms: [one, other], shores, ride })
        };
        pairs.filter_map(waterway).collect()
    }

    pub fn outward_from(&self, room: usize) -> Option<Vec2> {
        let side = self.rooms.iter().position(|&other| other == room)?;
        Some((self.shores[1 - side] - self.shores[side]).normalize_or(Vec2::X))
    }

    /// Returns where the middle of the boat lies at one side.
    pub fn mooring(&self, side: usize) -> Vec2 {
        self.shores[side].move_towards(self.shores[1 - side], MOORING_DISTANCE)
    }

    /// The water runs on to the horizon, both ways.
    pub(super) fn water(&self) -> Rect {
        let aside = (self.shores[1] - self.shores[0]).normalize_or(Vec2::X).perp() * HORIZON;
        Rect::around([self.shores[0] - aside, self.shores[1] + aside])
    }
}

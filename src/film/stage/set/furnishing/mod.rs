//! Gives everyone and everything that starts in a room a place, and then furnishes what is left.

mod dressing;
mod homes;

use glam::{Vec2, Vec3};

use super::imported::ImportedRoom;
use super::rooms::Rooms;
use super::spans::Span;
use crate::base::geometry::{Bounds, Rect};
use crate::base::name::EntityId;
use crate::base::random::Random;
use crate::film::layout::{Edge, Room, WALL_HEIGHT};
use crate::film::stage::Spot;
use crate::film::stage::cast::Cast;
use crate::level::rules::State;

pub(crate) use homes::check_given_places;

/// Only so many wings of a bent room are searched for a place.
const MAX_WINGS: usize = 6;
/// Each door keeps an apron of floor of this depth clear, with a margin round it.
const DOOR_APRON: f32 = 1.7;
const DOOR_APRON_MARGIN: f32 = 0.2;
/// It also keeps the wall beside it bare, which is noted as a strip of floor with a margin round it.
const DOOR_STRIP: f32 = 0.1;
const DOOR_STRIP_MARGIN: f32 = 0.35;
/// A piece is an obstacle if it starts below the first height and is thicker than the second, unlike a lamp or a mat.
const MAX_OBSTACLE_BASE: f32 = 1.0;
const MIN_OBSTACLE_HEIGHT: f32 = 0.1;
/// This bias settles which way something faces where two ways are as good.
const TIE_BREAK: f32 = 0.01;
/// Places are tried on a grid of about this pitch, with no more than so many steps to a side.
const GRID_PITCH: f32 = 0.5;
const MAX_GRID_STEPS: f32 = 48.0;

#[derive(Default)]
pub(crate) struct Furnishing<'a> {
    /// Each character and thing that starts in the room has a spot there.
    pub homes: Vec<(EntityId, Spot)>,
    pub pieces: Vec<Piece<'a>>,
    /// The pieces take up this floor.
    pub obstacles: Vec<Rect>,
}

pub(crate) struct Piece<'a> {
    pub prop: &'a str,
    pub spot: Spot,
    /// The piece goes with this wall in a cutaway.
    pub wall: Option<Edge>,
}

/// A furnisher fills one room, and keeps track of the floor and the wall that are left.
struct Furnisher<'s, 'a> {
    rooms: &'s Rooms<'a>,
    cast: &'s Cast<'a>,
    index: usize,
    room: &'s Room,
    spans: Vec<Span>,
    random: Random,
    /// This floor is spoken for, as it lies before a door or under what has a home.
    taken: Vec<Rect>,
    /// The wall along these strips of floor is spoken for.
    covered: Vec<Rect>,
    done: Furnishing<'a>,
}

/// Lists the points of a grid over `area`, to be tried as places.
pub(crate) fn grid(area: Rect) -> impl Iterator<Item = Vec2> {
    let steps = (area.size() / GRID_PITCH).ceil().clamp(Vec2::ONE, Vec2::splat(MAX_GRID_STEPS));
    let point = move |x: u32, y: u32| area.min + area.size() * Vec2::new(x as f32, y as f32) / steps;
    (0..=steps.y as u32).flat_map(move |y| (0..=steps.x as u32).map(move |x| point(x, y)))
}

/// Returns the distance from `point` to the nearest of the rectangles.
pub(crate) fn clearance<'r>(point: Vec2, from: impl IntoIterator<Item = &'r Rect>) -> f32 {
    from.into_iter().map(|rect| rect.distance_to(point)).fold(f32::INFINITY, f32::min)
}

impl<'a> Furnishing<'a> {
    pub fn new(rooms: &Rooms<'a>, cast: &Cast<'a>, index: usize, start: &State) -> Self {
        let (mouths, imported) = (|| rooms.layout.mouths_of(index), rooms.imported(index));
        let obstacles = imported.as_ref().map(ImportedRoom::obstacles).unwrap_or_default();
        let aprons = mouths().map(|mouth| mouth.apron(0.0, DOOR_APRON).grown(DOOR_APRON_MARGIN));
        let mut furnisher = Furnisher {
            rooms,
            cast,
            index,
            room: &rooms.layout.rooms[index],
            spans: Span::all_of(rooms, index),
            random: Random::new(rooms.setting.entities.get(index).map_or("", |room| &room.name)),
            taken: aprons.chain(obstacles.iter().copied()).collect(),
            covered: mouths().map(|mouth| mouth.apron(0.0, DOOR_STRIP).grown(DOOR_STRIP_MARGIN)).collect(),
            done: Furnishing { obstacles, ..Furnishing::default() },
        };
        furnisher.house_cast(start);
        if imported.is_none() {
            furnisher.line_walls();
            furnisher.hang_walls();
            furnisher.add_islands();
            furnisher.light_ceiling();
        }
        furnisher.done
    }
}

impl<'a> Furnisher<'_, 'a> {
    fn spot(&self, at: Vec2, facing: Vec2) -> Spot {
        Spot::on_floor(&self.rooms.layout, self.index, at, facing)
    }

    fn on_ceiling(&self, at: Vec2) -> Spot {
        Spot { room: self.index, at: self.room.on_floor(at) + Vec3::Z * WALL_HEIGHT, facing: Vec2::NEG_Y }
    }

    fn bounds_of(&self, prop: &'a str) -> Bounds {
        self.rooms.dressing(prop, self.index).bounds
    }

    /// Returns the direction along an axis that points most nearly to the middle of the room.
    fn toward_middle(&self, from: Vec2) -> Vec2 {
        let way = self.room.outline.space_at(from).centre() - from;
        match way.x.abs() > way.y.abs() + TIE_BREAK {
            true => Vec2::X * way.x.signum(),
            false => Vec2::Y * (way.y - TIE_BREAK).signum(),
        }
    }

    fn add(&mut self, prop: &'a str, spot: Spot, wall: Option<Edge>) {
        let bounds = self.bounds_of(prop);
        let is_in_the_way = spot.at.z + bounds.min.z < self.room.elevation() + MAX_OBSTACLE_BASE
            && bounds.size().z > MIN_OBSTACLE_HEIGHT;
        self.done.obstacles.extend(is_in_the_way.then(|| spot.footprint(&bounds)));
        self.done.pieces.push(Piece { prop, spot, wall });
    }
}

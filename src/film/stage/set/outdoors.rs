//! The open sides of outdoor rooms, and the land, water and skyline round them.

use glam::{Affine3A, Vec2, Vec3};

use super::walls::solid_parts;
use super::{Boundary, Span, line_of, patch, shell};
use crate::base::geometry::{MeshBuilder, Rect, facing, gap_between, turned};
use crate::base::random::Random;
use crate::base::yaml::keyword;
use crate::film::stage::Stage;
use crate::film::template::Ride;
use crate::graphics::scene::{Cut, Layer, Object};

const EDGE_PIECE: f32 = 2.0;
const HORIZON: f32 = 150.0;
const NARROWEST_WATER: f32 = 4.0;

/// What lies between two outdoor rooms that an action joins, and no door does.
pub(in crate::film::stage) struct Waterway<'a> {
    pub rooms: [usize; 2],
    /// The middle of each room's shore.
    pub shores: [Vec2; 2],
    pub ride: &'a Ride,
}

impl Waterway<'_> {
    pub fn outward_from(&self, room: usize) -> Option<Vec2> {
        let side = self.rooms.iter().position(|&other| other == room)?;
        Some((self.shores[1 - side] - self.shores[side]).normalize_or(Vec2::X))
    }

    /// Where the middle of the boat lies at one side.
    pub fn mooring(&self, side: usize) -> Vec2 {
        self.shores[side].move_towards(self.shores[1 - side], 1.4)
    }
}

impl<'a> Stage<'a> {
    pub(in crate::film::stage) fn find_waterways(&self) -> Vec<Waterway<'a>> {
        let words: Vec<&str> = self.rules.actions.iter().flat_map(|action| action.name.split(['-', '_'])).collect();
        let mut rides = self.workshop.templates.all().flat_map(|template| &template.rides);
        let Some(ride) = rides.find(|ride| ride.words.iter().any(|word| words.contains(&keyword(word).as_str())))
        else {
            return Vec::new();
        };
        let rooms = &self.layout.rooms;
        let outdoors: Vec<usize> = (0..rooms.len()).filter(|&room| self.is_outdoors(room)).collect();
        let pairs = outdoors
            .iter()
            .flat_map(|&one| outdoors.iter().filter(move |&&other| other > one).map(move |&other| [one, other]));
        let waterway = |[one, other]: [usize; 2]| {
            let (gap, axis) = gap_between(&rooms[one].outline.body(), &rooms[other].outline.body())?;
            let is_clear = !rooms.iter().any(|room| room.floor == rooms[one].floor && room.outline.intersects(&gap));
            let fits = is_clear && rooms[one].floor == rooms[other].floor && gap.size()[axis] >= NARROWEST_WATER;
            let shores = [one, other].map(|room| rooms[room].outline.body().nearest(gap.centre()));
            (fits && self.layout.way(one, other).is_none()).then_some(Waterway { rooms: [one, other], shores, ride })
        };
        pairs.filter_map(waterway).collect()
    }

    fn water(&self, way: &Waterway) -> Rect {
        let aside = (way.shores[1] - way.shores[0]).normalize_or(Vec2::X).perp() * HORIZON;
        Rect::around([way.shores[0] - aside, way.shores[1] + aside])
    }

    /// A fence or hedge with gaps for the doors, and the scenery behind it.
    pub(super) fn open_side(&self, room: usize, span: &Span) -> Vec<Object> {
        let (theme, plan, edge) = (self.looks.themes[room].1, &self.layout.rooms[room], span.edge);
        let mut objects = Vec::new();
        // Of two rooms that could fence the same stretch, the first does.
        let is_its_own = span.neighbour.is_none_or(|other| other > room || self.looks.themes[other].1.edge.is_none());
        if let Some(prop) = theme.edge.as_ref().filter(|_| is_its_own) {
            let mesh = self.dressing(&prop.value, room);
            let cut = if mesh.bounds.max.z > 1.35 { Cut::With(line_of(&span.wall)) } else { Cut::Never };
            let gaps = self
                .holes(room, span)
                .into_iter()
                .map(|hole| Rect { min: hole.min.with_y(0.0), max: hole.max.with_y(1.0) });
            for run in solid_parts(edge.length, 1.0, &gaps.collect::<Vec<_>>()) {
                let count = (run.size().x / EDGE_PIECE).round().max(1.0);
                let size = Vec3::new(run.size().x / count / EDGE_PIECE, 1.0, 1.0);
                objects.extend((0..count as u16).map(|nth| {
                    let at = plan.on_floor(edge.at(run.min.x + run.size().x * (f32::from(nth) + 0.5) / count));
                    let frame = Affine3A::from_scale_rotation_translation(size, facing(edge.inward()), at);
                    Object::new(mesh.clone(), frame, Layer::Furniture).with_cut(cut)
                }));
            }
        }
        if span.boundary == Boundary::Open && plan.floor <= 0 {
            objects.extend(self.scenery(room, span));
        }
        objects
    }

    fn scenery(&self, room: usize, span: &Span) -> Vec<Object> {
        let (plan, edge) = (&self.layout.rooms[room], span.edge);
        let mut random = Random::new(&format!("{}", edge.start));
        let props = &self.looks.themes[room].1.scenery;
        let (mut objects, mut along) = (Vec::new(), -1.0);
        for prop in props.iter().cycle().skip(random.below(props.len())) {
            let mesh = self.dressing(&prop.value, room);
            let Vec3 { x: width, .. } = mesh.bounds.size();
            if along > edge.length {
                break;
            }
            let at =
                edge.at(along - mesh.bounds.min.x) - edge.inward() * (1.4 + mesh.bounds.max.y + 1.5 * random.unit());
            let object =
                Object::new(mesh, crate::base::geometry::placed(plan.on_floor(at), edge.inward()), Layer::Furniture);
            let ground = object.bounds.footprint();
            let mut rooms = self
                .layout
                .rooms
                .iter()
                .filter(|other| other.floor == plan.floor)
                .flat_map(|other| other.outline.parts())
                .copied();
            let mut doors = self.layout.mouths_of(room).map(|mouth| mouth.apron(0.0, -8.0));
            let mut waters = self.waterways.iter().map(|way| self.water(way));
            let is_under = |area: Rect| area.intersects(&ground);
            if !(rooms.any(is_under) || doors.any(is_under) || waters.any(is_under)) {
                objects.push(object.with_cut(Cut::With(line_of(&span.wall))));
            }
            along += width + 0.3 + random.unit() * (1.0 + edge.length / 20.0);
        }
        objects
    }

    /// The ground out to the horizon, or from an upper floor, the roofs of a town.
    pub(super) fn surroundings(&self, room: usize) -> Vec<Object> {
        let (plan, palette) = (&self.layout.rooms[room], self.palette(room));
        let (centre, level) = (plan.outline.bounds.centre(), plan.elevation().min(0.0));
        let land = |builder: &mut MeshBuilder| {
            patch(builder.part(palette.color("ground")), plan.outline.bounds.grown(HORIZON), level - 0.06);
            for way in self.waterways.iter().filter(|way| self.layout.rooms[way.rooms[0]].floor == plan.floor) {
                let (water, mut random) = (self.water(way), Random::new("ripples"));
                patch(builder.part(way.ride.over), water, plan.elevation() - 0.04);
                builder.pattern(way.ride.over.scaled(1.14));
                let across = (way.shores[1] - way.shores[0]).normalize_or(Vec2::X).abs();
                for _ in 0..160 {
                    let at =
                        way.shores[0].lerp(way.shores[1], random.unit()) + across.perp() * (random.unit() - 0.5) * 44.0;
                    let size = across * 0.09 + across.perp().abs() * (0.5 + random.unit());
                    patch(builder, Rect::centred(at, size), plan.elevation() - 0.03);
                }
            }
        };
        let town = |builder: &mut MeshBuilder| {
            let mut random = Random::new("town");
            for nth in 0..40_u8 {
                let distance = plan.outline.bounds.size().length() + 30.0 + 25.0 * random.unit();
                let block = Rect::centred(
                    centre + turned(Vec2::X, 9.0 * f32::from(nth)) * distance,
                    Vec2::splat(6.0 + 5.0 * random.unit()),
                );
                builder.part(palette.color("facade").mixed(palette.color("sky"), 0.35 + 0.3 * random.unit()));
                builder.cuboid(block.min.extend(0.0), block.max.extend(plan.elevation() + 11.0 * random.unit() - 2.0));
            }
        };
        let town = (plan.floor > 0).then(|| shell(town, Affine3A::IDENTITY).with_cut(Cut::Overhead));
        [shell(land, Affine3A::IDENTITY)].into_iter().chain(town).collect()
    }
}

//! Gives each door a way through: a shared wall, a straight corridor, or a pair of marked doorways.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Room, RoomIndex, SHARED_WALL_GAP};
use crate::base::geometry::{Gap, Rect, best};
use crate::level::setting::{DoorSetting, Setting};

/// This much wall is left on each side of an opening.
const JAMB: f32 = 0.25;
/// This much is left beside a door that the designer has placed, which is made narrower if it must be.
const LEAST_JAMB: f32 = 0.12;
/// This much wall is left between two doors that are placed for the designer.
const BETWEEN_DOORS: f32 = 0.7;
/// A door is tried at steps of this length along a wall. One that the designer has placed slides over this stretch.
const SLIDE_STEP: f32 = 0.25;
const SLIDE_STRETCH: f32 = 6.0;
/// A landing or a lift needs the space between these depths behind its wall, and a margin round that.
const ALCOVE: [f32; 2] = [0.4, 2.0];
const ALCOVE_MARGIN: f32 = 0.35;
/// A marked door leaves this much of its wall to the two corners, and wants floor of this depth before it.
const CORNER_ROOM: f32 = 1.4;
const APRON: f32 = 1.4;
/// It is tried twice a metre along a wall, but no more often than along one of so many metres.
const MAX_SLACK: usize = 12;

/// These terms score a place for a marked door.
mod weight {
    /// This is for each metre of wall to the next door, until there is enough.
    pub const CLEARANCE: f32 = 20.0;
    pub const ENOUGH_CLEARANCE: f32 = 1.0;
    pub const FITS: f32 = 30.0;
    pub const HAS_ALCOVE: f32 = 8.0;
    /// This is for the distance from the side of the far room, in diagonals of its own room.
    pub const AWAY_FROM_FAR_ROOM: f32 = 4.0;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct DoorShape {
    pub width: f32,
    /// An opening is a hole in the wall, unlike a ladder or a hatch.
    pub is_opening: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Passage {
    /// A passage has one door, or two one-way doors that run against each other.
    pub doors: Vec<usize>,
    pub ends: [Mouth; 2],
    /// This says whether a door leads in at each end.
    pub enters: [bool; 2],
    pub link: Link,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    SharedWall,
    Corridor(Rect),
    /// Nothing joins the ends in space: a sign on each names the other.
    Marked,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mouth {
    pub room: usize,
    /// This point is on the room's outline.
    pub at: Vec2,
    pub inward: Vec2,
    pub width: f32,
    /// If this is set, there is space behind it for a landing.
    pub has_alcove: bool,
}

impl Mouth {
    pub fn inside(&self, distance: f32) -> Vec2 {
        self.at + self.inward * distance
    }

    /// Returns the floor across its width, from one distance inside to another.
    pub fn apron(&self, from: f32, to: f32) -> Rect {
        let aside = self.inward.perp() * self.width / 2.0;
        Rect::around([self.inside(from) - aside, self.inside(to) + aside])
    }
}

/// Returns the passages, and the passage of each door.
pub(super) fn connect(setting: &Setting, rooms: &[Room], shapes: &[DoorShape]) -> (Vec<Passage>, Vec<usize>) {
    let (groups, passage_of) = pair_up(&setting.doors);
    let mut builder = Builder {
        rooms,
        mouths: vec![Vec::new(); rooms.len()],
        taken: rooms.to_vec(),
        index: RoomIndex::of(rooms.iter().enumerate()),
    };
    let sides = |group: &[usize]| [setting.doors[group[0]].from.index(), setting.doors[group[0]].to.index()];
    let place = |group: &[usize]| group.iter().find_map(|&door| setting.doors[door].at);
    // Those with less choice of place go first: the designer's, and then the other direct ways.
    let placed = |group: &Vec<usize>| builder.placed(sides(group), shapes[group[0]], place(group)?);
    let mut direct = Vec::from_iter(groups.iter().map(placed));
    for (group, way) in groups.iter().zip(&mut direct).filter(|(_, way)| way.is_none()) {
        *way = builder.direct(sides(group), shapes[group[0]]);
    }
    let passages = groups.into_iter().zip(direct).map(|(doors, direct)| {
        let ([from, to], shape) = (sides(&doors), shapes[doors[0]]);
        let (ends, link) = direct
            .unwrap_or_else(|| ([builder.marked(from, to, shape), builder.marked(to, from, shape)], Link::Marked));
        Passage { enters: [true, doors.len() > 1 || setting.doors[doors[0]].two_way], doors, ends, link }
    });
    (passages.collect(), passage_of)
}

/// Groups the doors that share an opening. The one with a look or a name comes first.
fn pair_up(doors: &[DoorSetting]) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut groups, mut passage_of): (Vec<Vec<usize>>, Vec<usize>) = Default::default();
    // The groups that a door has started are kept by the rooms that it leads from and to.
    let mut started: FxHashMap<_, Vec<usize>> = FxHashMap::default();
    for (index, door) in doors.iter().enumerate() {
        let partner = started.get(&(door.to, door.from)).into_iter().flatten().copied().find(|&group| {
            let other = &doors[groups[group][0]];
            let looks_agree = door.look.iter().zip(&other.look).all(|(one, other)| one.value == other.value);
            groups[group].len() == 1 && !other.two_way && !door.two_way && looks_agree
        });
        let passage = partner.unwrap_or(groups.len());
        if partner.is_none() {
            groups.push(Vec::new());
            started.entry((door.from, door.to)).or_default().push(passage);
        }
        groups[passage].push(index);
        groups[passage]
            .sort_by_key(|&door| (doors[door].look.is_none(), doors[door].entity.is_none(), !doors[door].guarded));
        passage_of.push(passage);
    }
    (groups, passage_of)
}

/// Lists offsets from the middle of a stretch that is `length` long to its two ends, by turns.
fn offsets(length: f32) -> impl Iterator<Item = f32> {
    (0..=(length / (2.0 * SLIDE_STEP)) as usize)
        .flat_map(|step| [SLIDE_STEP, -SLIDE_STEP].map(|unit| unit * step as f32))
}

struct Builder<'a> {
    rooms: &'a [Room],
    mouths: Vec<Vec<Mouth>>,
    /// This lists the rooms, and then the corridors and alcoves.
    taken: Vec<Room>,
    index: RoomIndex,
}

impl Builder<'_> {
    fn is_free(&self, space: &Room) -> bool {
        !self.index.candidates(space.floor, space.outline.bounds).any(|other| self.taken[other].overlaps(space))
    }

    fn take(&mut self, space: Room) {
        self.index.add(self.taken.len(), &space);
        self.taken.push(space);
    }

    /// Returns how much wall is left between `mouth` and the nearest one in its room.
    fn clearance(&self, mouth: &Mouth) -> f32 {
        let gap = |other: &Mouth| other.at.distance(mouth.at) - other.width.midpoint(mouth.width);
        self.mouths[mouth.room].iter().map(gap).fold(f32::INFINITY, f32::min)
    }

    fn placed(&mut self, sides: [usize; 2], shape: DoorShape, at: Vec2) -> Option<([Mouth; 2], Link)> {
        let gap = self.rooms[sides[0]].outline.way_to(&self.rooms[sides[1]].outline, at)?;
        let shape = DoorShape { width: shape.width.min(gap.width() - 2.0 * LEAST_JAMB), ..shape };
        let jamb = JAMB.min((gap.width() - shape.width) / 2.0);
        let middle = |offset: f32| gap.middle_near(at + gap.onward.perp() * offset, shape.width / 2.0 + jamb);
        self.open(sides, shape, &gap, offsets(SLIDE_STRETCH).map(middle), [jamb, LEAST_JAMB])
    }

    fn direct(&mut self, sides: [usize; 2], shape: DoorShape) -> Option<([Mouth; 2], Link)> {
        let [from, to] = sides.map(|room| &self.rooms[room]);
        let mut gaps =
            if from.floor == to.floor && sides[0] != sides[1] { from.outline.gaps_to(&to.outline) } else { Vec::new() };
        gaps.sort_by(|one, other| one.depth().total_cmp(&other.depth()).then(other.width().total_cmp(&one.width())));
        gaps.iter().find_map(|gap| {
            let slack = Some(gap.width() - shape.width - 2.0 * JAMB).filter(|slack| *slack >= 0.0)?;
            let middles = offsets(slack).map(|offset| gap.area.centre() + gap.onward.perp() * offset);
            self.open(sides, shape, gap, middles, [JAMB, BETWEEN_DOORS])
        })
    }

    /// Opens a way across `gap`, at the first of `middles` that is free and leaves `apart` metres to the other mouths.
    fn open(
        &mut self,
        sides: [usize; 2],
        shape: DoorShape,
        gap: &Gap,
        middles: impl Iterator<Item = Vec2>,
        [jamb, apart]: [f32; 2],
    ) -> Option<([Mouth; 2], Link)> {
        let (onward, is_shared, floor) = (gap.onward, gap.depth() < SHARED_WALL_GAP, self.rooms[sides[0]].floor);
        (is_shared || shape.is_opening).then_some(())?;
        let mut places = middles.map(|middle| {
            let ends = [(sides[0], -onward), (sides[1], onward)].map(|(room, inward)| Mouth {
                room,
                at: middle + inward * gap.depth() / 2.0,
                inward,
                width: shape.width,
                has_alcove: false,
            });
            let aside = onward.perp() * (shape.width / 2.0 + jamb);
            (ends, Room::rectangular(Rect::around([ends[0].at - aside, ends[1].at + aside]), floor))
        });
        let (ends, space) =
            places.find(|(ends, space)| ends.iter().all(|end| self.clearance(end) > apart) && self.is_free(space))?;
        ends.iter().for_each(|&end| self.mouths[end.room].push(end));
        let link = if is_shared { Link::SharedWall } else { Link::Corridor(space.outline.bounds) };
        self.take(space);
        Some((ends, if shape.is_opening { link } else { Link::Marked }))
    }

    /// Opens a mouth in `room`, on an outer wall if it needs one, and on the side toward `far_room`.
    fn marked(&mut self, room: usize, far_room: usize, shape: DoorShape) -> Mouth {
        let Room { floor, ref outline } = self.rooms[room];
        let alcove = |mouth: &Mouth| Room::rectangular(mouth.apron(-ALCOVE[0], -ALCOVE[1]).grown(ALCOVE_MARGIN), floor);
        let places = self.rooms[room].edges().into_iter().flat_map(|edge| {
            let slack = (edge.length - shape.width - CORNER_ROOM).max(0.0);
            let steps = (slack as usize).min(MAX_SLACK) * 2;
            (0..=steps).map(move |step| {
                let at = edge.at((edge.length - slack) / 2.0 + slack * step as f32 / steps.max(1) as f32);
                let fits = edge.length >= shape.width + 2.0 * JAMB;
                let mouth = Mouth { room, at, inward: edge.inward(), width: shape.width, has_alcove: false };
                (mouth, fits && !outline.cuts_into(&mouth.apron(0.0, APRON)))
            })
        });
        let places = places.map(|(mouth, fits)| (Mouth { has_alcove: self.is_free(&alcove(&mouth)), ..mouth }, fits));
        let toward = outline.nearest(self.rooms[far_room].outline.centre());
        let score = |(mouth, fits): &(Mouth, bool)| {
            weight::CLEARANCE * self.clearance(mouth).min(weight::ENOUGH_CLEARANCE)
                + weight::FITS * f32::from(*fits)
                + weight::HAS_ALCOVE * f32::from(mouth.has_alcove && shape.is_opening)
                - weight::AWAY_FROM_FAR_ROOM * mouth.at.distance(toward) / outline.bounds.size().length()
        };
        let (mouth, _) = best(places, score).expect("every edge offers a place");
        self.mouths[room].push(mouth);
        if mouth.has_alcove && shape.is_opening {
            self.take(alcove(&mouth));
        }
        mouth
    }
}

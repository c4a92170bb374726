//! Divides a side view into rooms. A room is all the ledges of a level between which the hero can come and go, so a
//! ledge that cannot be regained is left by a one-way door.

mod flight;
mod footing;
mod reach;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use glam::IVec2;
use pathfinding::directed::strongly_connected_components::strongly_connected_components;

use super::Plan;
use super::grid::{Cell, RasterBudget, STEPS, middle};
use super::passages::Passage;
use super::rooms::Room;
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::mapping::{Jump, Mapping, Role};
use crate::import::pieces::Piece;
use footing::{Footing, Ledge};
use reach::{Abilities, Jumps, OWN_JUMP, Reach};

const USUAL_JUMP: Jump = Jump { height: 3, length: 4 };
/// This many doors in a row are followed.
const MAX_DOORS_IN_A_ROW: usize = 8;
/// The search for components recurses, by at most this many bytes for each ledge.
const STACK_PER_LEDGE: usize = 1024;

/// Gives the plan its rooms, its jumps and the rooms from which its pieces are touched. If `keys_stay` in their
/// level, so do the items that extend the jump.
pub(super) fn divide(
    plan: &mut Plan,
    pieces: &[Piece],
    mapping: &Mapping,
    keys_stay: bool,
    budget: &mut RasterBudget,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let jump = mapping.settings.jump.unwrap_or_else(|| {
        let Jump { height, length } = USUAL_JUMP;
        let guess = format!("It reaches a ledge {height} cells up, and clears a gap of {length}.");
        notes
            .ask("jump", "How high and how far does the hero jump?", guess)
            .answer("jump", &format!("{{height: {height}, length: {length}}}"));
        USUAL_JUMP
    });
    let items = Vec::from_iter(pieces.iter().enumerate().filter(|(_, piece)| piece.role.is_item()));
    let abilities = match keys_stay {
        true => {
            let of_area = |area| Abilities::new(items.iter().copied().filter(|(_, item)| item.area == area), jump);
            (0..plan.areas.len()).map(of_area).collect::<Result<_, _>>()?
        }
        false => vec![Abilities::new(items.into_iter(), jump)?; plan.areas.len()],
    };
    let footing = Footing::new(plan, &mapping.settings);
    let touches = reach::touches(&footing, pieces, budget)?;
    let reaches = (0..footing.ledges.len()).map(|ledge| {
        reach::of_ledge(ledge, &footing, (pieces, &touches), &abilities[footing.ledges[ledge].area], budget)
    });
    let reaches = reaches.collect::<Result<Vec<_>, _>>()?;
    let mut resting = BTreeMap::<usize, BTreeSet<usize>>::new();
    for (&(area, at), own) in &touches {
        let ledge = footing.stances[area]
            .get(at)
            .and_then(|stance| stance.ledge())
            .filter(|&own| footing.ledges[own].door.is_none());
        ledge
            .into_iter()
            .for_each(|ledge| own.iter().for_each(|&piece| _ = resting.entry(piece).or_default().insert(ledge)));
    }
    let Footing { ledges, .. } = footing;
    let mut side = SideView { rooms: vec![usize::MAX; ledges.len()], ledges, reaches, abilities };
    side.make_rooms(plan);
    plan.jumps = side.passages(&plan.rooms);
    side.place(pieces, &resting, plan);
    for area in &plan.areas {
        for at in area.cells.places() {
            if let Cell::Room(room) = area.cells[at] {
                plan.rooms[room as usize].cells.push(at);
            }
        }
    }
    Ok(())
}

struct SideView {
    ledges: Vec<Ledge>,
    reaches: Vec<Reach>,
    /// Each area has the jumps that can be had in it.
    abilities: Vec<Abilities>,
    /// Each ledge that is no door is in a room.
    rooms: Vec<usize>,
}

impl SideView {
    fn is_door(&self, ledge: usize) -> bool {
        self.ledges[ledge].door.is_some()
    }

    fn make_rooms(&mut self, plan: &mut Plan) {
        let onward = |&ledge: &usize| {
            let is_free = |&(&other, &(jumps, _)): &(&usize, &(Jumps, IVec2))| {
                jumps & OWN_JUMP != 0 && !self.is_door(other) && self.ledges[other].area == self.ledges[ledge].area
            };
            Vec::from_iter(self.reaches[ledge].ledges.iter().filter(is_free).map(|(&other, _)| other))
        };
        let plain = Vec::from_iter((0..self.ledges.len()).filter(|&ledge| !self.is_door(ledge)));
        let mut groups =
            stacker::grow(STACK_PER_LEDGE * (plain.len() + 256), || strongly_connected_components(&plain, onward));
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups.sort_unstable();
        for group in groups {
            group.iter().for_each(|&ledge| self.rooms[ledge] = plan.rooms.len());
            let has_hazard = group.iter().any(|&ledge| self.reaches[ledge].has_hazard);
            plan.rooms.push(Room { area: self.ledges[group[0]].area, has_hazard, ..Room::default() });
        }
        // A ledge has the air above it, so that whatever is dropped there is in its room. The rest goes to the nearest.
        let mut edge = VecDeque::new();
        let mut claim = |area: usize, at: IVec2, room: usize| {
            let is_free = plan.areas[area].cells.get(at) == Some(Cell::Open);
            is_free.then(|| plan.areas[area].cells[at] = Cell::Room(room as u32)).map(|()| (area, at, room))
        };
        for (&Ledge { area, ref cells, .. }, room) in
            plain.iter().map(|&ledge| (&self.ledges[ledge], self.rooms[ledge]))
        {
            for &at in cells {
                edge.extend((0..).map_while(|height| claim(area, at - IVec2::Y * height, room)));
            }
        }
        while let Some((area, at, room)) = edge.pop_front() {
            edge.extend(STEPS.into_iter().filter_map(|step| claim(area, at + step, room)));
        }
    }

    fn passages(&self, rooms: &[Room]) -> Vec<Passage> {
        // A way is known by its two rooms and the doors between them.
        let mut ways = BTreeMap::<([usize; 2], Vec<usize>), (Jumps, IVec2, IVec2)>::new();
        for from in (0..self.ledges.len()).filter(|&ledge| !self.is_door(ledge)) {
            let (mut stack, mut seen) = (vec![(from, Vec::new(), Jumps::MAX)], BTreeSet::new());
            while let Some((ledge, doors, possible)) = stack.pop() {
                for (&to, &(jumps, at)) in self.reaches[ledge].ledges.iter().filter(|(_, own)| own.0 & possible != 0) {
                    match self.ledges[to].door {
                        Some(door) if doors.len() < MAX_DOORS_IN_A_ROW && seen.insert(to) => {
                            stack.push((to, [&doors[..], &[door]].concat(), jumps & possible))
                        }
                        None if self.rooms[to] != self.rooms[from] => {
                            let (mut doors, at) =
                                (doors.clone(), if doors.is_empty() { at } else { self.ledges[ledge].cells[0] });
                            doors.sort_unstable();
                            let onward = (self.ledges[to].cells[0] - self.ledges[from].cells[0]).signum();
                            ways.entry(([self.rooms[from], self.rooms[to]], doors)).or_insert((0, at, onward)).0 |=
                                jumps & possible;
                        }
                        _ => {}
                    }
                }
            }
        }
        let is_free = |ends: [usize; 2]| ways.get(&(ends, Vec::new())).is_some_and(|way| way.0 & OWN_JUMP != 0);
        let mut passages = Vec::new();
        for ((ends @ [from, to], doors), &(jumps, at, onward)) in &ways {
            let mut nexts =
                ways.range(([*from, 0], Vec::new())..([from + 1, 0], Vec::new())).map(|(([_, next], _), _)| *next);
            // Free ways within a level never lead round in a circle, so one that two others give can be left out.
            let is_step = |next: usize| {
                [next, *to].iter().all(|&room| rooms[room].area == rooms[*from].area)
                    && is_free([*from, next])
                    && is_free([next, *to])
            };
            let is_needless = if doors.is_empty() { nexts.any(is_step) } else { is_free(*ends) };
            let needs = self.abilities[rooms[*from].area].needs(jumps);
            let is_mutual = ways
                .get(&([*to, *from], doors.clone()))
                .is_some_and(|back| self.abilities[rooms[*to].area].needs(back.0) == needs)
                && (doors.is_empty() || !is_free([*to, *from]));
            if !is_needless && (!is_mutual || from < to) {
                let (piece, behind) = (doors.first().copied(), doors.iter().skip(1).copied().collect());
                passages.push(Passage {
                    ends: *ends,
                    is_one_way: !is_mutual,
                    piece,
                    behind,
                    needs,
                    onward,
                    at: Some(middle(at)),
                    ..Passage::default()
                });
            }
        }
        // The first passage of a door bears its name, and should be the one that leads straight through.
        passages.sort_by_key(|passage| passage.is_one_way);
        passages
    }

    /// A piece that takes a better jump, or that no jump reaches, gets a room of its own.
    fn place(&self, pieces: &[Piece], resting: &BTreeMap<usize, BTreeSet<usize>>, plan: &mut Plan) {
        let mut touchers = BTreeMap::<usize, BTreeMap<usize, Jumps>>::new();
        for (reach, &room) in self.reaches.iter().zip(&self.rooms).filter(|(_, room)| **room != usize::MAX) {
            reach
                .pieces
                .iter()
                .for_each(|(&piece, jumps)| *touchers.entry(piece).or_default().entry(room).or_default() |= jumps);
        }
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.stands() && piece.role != Role::Start)
        {
            let own = touchers.remove(&index).unwrap_or_default();
            let below = plan.rooms_near(piece.area, piece.entity.at).first().copied();
            let mut rooms =
                Vec::from_iter(own.iter().filter(|(_, jumps)| *jumps & OWN_JUMP != 0).map(|(&room, _)| room));
            if let Some(ledges) = resting.get(&index) {
                rooms = BTreeSet::from_iter(ledges.iter().map(|&ledge| self.rooms[ledge])).into_iter().collect();
            }
            rooms.sort_by_key(|&room| Some(room) != below);
            // A character falls to the ground, or comes to the hero.
            if rooms.is_empty() && !matches!(piece.role, Role::Enemy | Role::Person | Role::Block) {
                let (perch, cells) = (plan.rooms.len(), &mut plan.areas[piece.area].cells);
                let at = cells.within([piece.entity.at; 2])[0].min(cells.origin + cells.size - 1);
                plan.rooms.push(Room { area: piece.area, cells: vec![at], ..Room::default() });
                let way = |(&room, &jumps): (&usize, &Jumps)| Passage {
                    ends: [room, perch],
                    needs: self.abilities[piece.area].needs(jumps),
                    ..Passage::default()
                };
                plan.jumps.extend(own.iter().map(way));
                rooms.push(perch);
            }
            plan.touched_from.extend((!rooms.is_empty()).then_some((index, rooms)));
        }
    }
}

//! Titles each room so that a designer can place it: by its region, its contents or where it lies in its level.

use std::collections::BTreeMap;

use super::names::stem;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role};
use crate::import::pieces::Piece;
use crate::import::plan::Plan;
use crate::import::puzzle::Puzzle;
use crate::import::words::{is_number, words};

/// A room is called after the first of these that it has.
#[rustfmt::skip]
const LANDMARKS: [Role; 11] = [
    Role::Start, Role::Exit, Role::Key, Role::Switch, Role::Plate, Role::Chest, Role::Stairs, Role::Teleporter,
    Role::Person, Role::Enemy, Role::Item,
];

pub(super) struct RoomTitle {
    pub stem: String,
    /// In a map of several levels, captions say which of them the room is in.
    pub label: Option<String>,
}

/// Returns a title for each room of the puzzle, in their order.
pub(super) fn titles(map: &Map, plan: &Plan, puzzle: &Puzzle, mapping: &Mapping) -> Vec<RoomTitle> {
    let mut landmarks = BTreeMap::<usize, (usize, String)>::new();
    let counts = |(index, piece): &(usize, &Piece)| {
        piece.role != Role::Start
            || *index == puzzle.hero
            || map.is_in_turn && puzzle.starts[piece.area] == Some(*index)
    };
    for (piece, room) in
        puzzle.pieces.iter().enumerate().filter(counts).filter_map(|(_, piece)| Some((piece, piece.room?)))
    {
        let role = if piece.reading.role == Role::Exit { Role::Exit } else { piece.role };
        let Some(rank) = LANDMARKS.iter().position(|&own| own == role) else { continue };
        if landmarks.get(&room).is_none_or(|(other, _)| rank < *other) {
            let own = Vec::from_iter(words(&piece.title).into_iter().filter(|word| !is_number(word)).take(3));
            landmarks.insert(
                room,
                (rank, if matches!(role, Role::Start | Role::Exit) { role.word().to_owned() } else { own.join(" ") }),
            );
        }
    }
    let (mut sizes, mut namesakes) = (vec![0; map.areas.len()], BTreeMap::<_, usize>::new());
    for &room in &puzzle.rooms {
        sizes[plan.rooms[room].area] += 1;
        *namesakes.entry((plan.rooms[room].area, landmarks.get(&room).map(|own| &own.1))).or_default() += 1;
    }
    let title = |&room: &usize| {
        let (own, level) = (&plan.rooms[room], &map.areas[plan.rooms[room].area].name);
        let region =
            own.region.map(|region| mapping.words.qualifiers(&puzzle.pieces[region].title, Role::Room).join(" "));
        if let Some(region) = region.filter(|region| region.contains(char::is_alphabetic)) {
            return RoomTitle { stem: stem(&region, "room"), label: None };
        }
        if let Some(region) =
            own.region.map(|region| &puzzle.pieces[region].title).filter(|title| title.contains(char::is_numeric))
        {
            return RoomTitle { stem: stem(region, "room"), label: None };
        }
        let landmark = landmarks.get(&room).map(|own| &own.1);
        let bearing = (landmark.is_none() || namesakes[&(own.area, landmark)] > 1).then(|| bearing(map, plan, room));
        let noun = if plan.is_side_view { "ledge" } else { "room" };
        let local = Vec::from_iter(bearing.iter().chain(landmark).map(String::as_str).chain([noun])).join(" ");
        let spoken = level.replace('_', " ");
        match (map.areas.len(), sizes[own.area]) {
            (1, _) => RoomTitle { stem: stem(&local, "room"), label: None },
            (_, 1) => RoomTitle { stem: stem(level, "level"), label: Some(spoken) },
            _ => RoomTitle {
                stem: format!("{}-{}", stem(level, "level"), stem(&local, "room")),
                label: Some(format!("the {local} of {spoken}")),
            },
        }
    };
    puzzle.rooms.iter().map(title).collect()
}

/// Says in which ninth of its level a room lies.
fn bearing(map: &Map, plan: &Plan, room: usize) -> String {
    let (area, at) = plan.rooms[room].heart();
    let ninth = ((at - map.areas[area].origin.as_dvec2()) / map.areas[area].size.as_dvec2() * 3.0)
        .as_usizevec2()
        .min(glam::USizeVec2::splat(2));
    let [rows, columns] = match plan.is_side_view {
        true => [["top", "", "bottom"], ["left", "", "right"]],
        false => [["north", "", "south"], ["west", "", "east"]],
    };
    Some(format!("{} {}", rows[ninth.y], columns[ninth.x]).trim().to_owned())
        .filter(|own| !own.is_empty())
        .unwrap_or("middle".to_owned())
}

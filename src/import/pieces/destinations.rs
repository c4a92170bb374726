//! Works out where doors, teleporters and exits lead.

use glam::DVec2;

use super::directory::Directory;
use super::links::Links;
use super::{Destination, Piece};
use crate::import::Notes;
use crate::import::map::{Map, Value};
use crate::import::mapping::{Field, Meaning, Role};
use crate::import::words::words;

pub(super) fn lead(
    index: usize,
    map: &Map,
    pieces: &mut [Piece],
    links: &Links,
    directory: &Directory,
    notes: &mut Notes,
) {
    let piece = &pieces[index];
    if !piece.role.is_way() && piece.role != Role::Exit {
        return;
    }
    let is_place = |&&(meaning, target): &&(Option<Meaning>, usize)| {
        let (other, is_door) = (&pieces[target], piece.role == Role::Door);
        // The two leaves of a door may refer to each other.
        let is_beside = is_door && other.area == piece.area && other.entity.at.distance(piece.entity.at) < 2.0;
        let is_marker = matches!(other.role, Role::Unknown | Role::Start) && meaning == Some(Meaning::Targets);
        let is_bare =
            is_marker || !is_door && !other.role.is_cause() && !other.role.is_item() && other.role != Role::Relay;
        // A door that names the room behind it still stands in a wall.
        let is_behind = is_door && other.role == Role::Room;
        !is_beside && !is_behind && (meaning == Some(Meaning::Destination) || other.role.is_way() || is_bare)
    };
    let texts =
        || [Meaning::Destination, Meaning::Targets].into_iter().flat_map(|meaning| piece.reading.texts(meaning));
    let area = texts().find_map(|name| map.area_named(name));
    let is_elsewhere = area.is_none() && piece.reading.texts(Meaning::Destination).next().is_some();
    let far_area = area.unwrap_or(piece.area);
    let names = || {
        [Meaning::Arrival, Meaning::Destination, Meaning::Targets].into_iter().flat_map(|own| piece.reading.texts(own))
    };
    let named = area
        .and_then(|area| names().find_map(|name| directory.names.get(&(Some(area), words(name)))?.first().copied()));
    let linked = named.or(links[index].iter().find(is_place).map(|&(_, target)| target)).map(Destination::Piece);
    let is_aim = |field: &Field| {
        matches!(field.value, Value::Point(_))
            && field
                .meaning
                .map_or(piece.role != Role::Door, |own| own == Meaning::Destination || own == Meaning::Targets)
    };
    let aim = piece.reading.fields.iter().position(is_aim);
    let point = match aim.map(|field| &piece.reading.fields[field].value) {
        Some(Value::Point(point)) => {
            Some(*point - (map.areas[piece.area].origin - map.areas[far_area].origin).as_dvec2())
        }
        _ => arrival_point(piece, far_area, map).filter(|_| !is_elsewhere),
    };
    let point = point.map(|point| Destination::Point(far_area, point));
    if is_elsewhere && linked.or(point).is_none() && piece.role == Role::Door {
        // It leads off the map, and so parts no two rooms of it.
        pieces[index].role = Role::Teleporter;
    }
    let Some(destination) = linked.or(point).or(area.map(Destination::Area)) else { return };
    if pieces[index].role == Role::Exit {
        notes.guess(format!("an exit `{}` that leads elsewhere in the map is a door", pieces[index].reading.name()));
        pieces[index].role = Role::Door;
    }
    aim.into_iter().for_each(|field| pieces[index].reading.fields[field].meaning = Some(Meaning::Destination));
    pieces[index].leads_to = Some(destination);
}

/// Coordinates are in cells, unless they would then lie outside the area.
fn arrival_point(piece: &Piece, area: usize, map: &Map) -> Option<DVec2> {
    let parts =
        piece.reading.values(Meaning::Arrival).filter_map(Value::written).flat_map(|text| text.split([',', ' ']));
    let pair = <[f64; 2]>::try_from(Vec::from_iter(
        parts.filter_map(|part| part.parse().ok().filter(|own: &f64| own.is_finite())),
    ));
    let apart = || Some([piece.reading.number(Meaning::ArrivalX)?, piece.reading.number(Meaning::ArrivalY)?]);
    let (area, given) = (&map.areas[area], DVec2::from(pair.ok().or_else(apart)?));
    let is_in_cells = given.cmplt(area.size.as_dvec2()).all();
    Some(area.origin.as_dvec2() + if is_in_cells { given + 0.5 } else { given / area.cell_pixels.max(DVec2::ONE) })
}

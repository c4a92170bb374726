//! Follows references and names between pieces: where ways lead, who holds what, and what opens what.

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::signals::Signal;
use super::{Destination, Piece, ask_what_it_is};
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Map, Value, too_many};
use crate::import::mapping::{Basis, Field, Mapping, Meaning, Role, Scope};
use crate::import::words::{stems, words};

const MAX_LINKS: usize = 1_000_000;

/// Lists for each piece what it refers to, and by what sort of field.
type Links = Vec<Vec<(Option<Meaning>, usize)>>;

pub(super) fn follow(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) -> Result<(), Diagnostic> {
    let directory = Directory::of(pieces);
    let links = resolved(map, pieces, &directory, mapping, notes)?;
    adopt_unknown(map, pieces, &links, mapping, notes);
    for index in 0..pieces.len() {
        lead(index, map, pieces, &links, &directory, notes);
    }
    let mut count = 0;
    for index in 0..pieces.len() {
        if pieces[index].role.is_cause() {
            let reached = reached_by(index, pieces, &links, mapping);
            count += reached.len();
            reached.into_iter().for_each(|(target, signal)| pieces[target].receive(index, signal));
        }
        if count > MAX_LINKS {
            return Err(too_many(MAX_LINKS, "links"));
        }
        links[index]
            .iter()
            .for_each(|&(meaning, target)| relate([index, target], meaning, map, pieces, mapping, notes));
    }
    Ok(())
}

/// Finds pieces by what they are called. Each name is listed for its area, and under `None` for the whole map.
#[derive(Default)]
struct Directory {
    ids: FxHashMap<String, usize>,
    names: FxHashMap<(Option<usize>, Vec<String>), Vec<usize>>,
    classes: FxHashMap<(Option<usize>, Vec<String>), Vec<usize>>,
}

impl Directory {
    fn of(pieces: &[Piece]) -> Self {
        let mut directory = Self::default();
        for (index, piece) in pieces.iter().enumerate() {
            directory.ids.insert(piece.entity.id.clone(), index);
            let classes = piece.class_names();
            for area in [Some(piece.area), None] {
                piece.own_names().for_each(|name| directory.names.entry((area, name)).or_default().push(index));
                classes.iter().for_each(|name| directory.classes.entry((area, name.clone())).or_default().push(index));
            }
        }
        directory
    }

    /// The same area comes first. A class stands for its pieces in that area, unless channels reach the whole map.
    fn find(&self, name: &str, area: usize, scope: Option<Scope>) -> Option<&[usize]> {
        let by_name = |area| self.names.get(&(area, words(name))).map(Vec::as_slice);
        let by_class = |area| self.classes.get(&(area, stems(name))).map(Vec::as_slice);
        let near = Some(area).filter(|_| scope != Some(Scope::Map));
        (by_name(near).or_else(|| by_class(near)))
            .or_else(|| by_name(None).filter(|_| scope.is_none_or(|scope| scope == Scope::Map)))
            .or_else(|| self.ids.get(name).map(std::slice::from_ref))
    }
}

fn resolved(
    map: &Map,
    pieces: &[Piece],
    directory: &Directory,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Links, Diagnostic> {
    let (mut links, mut count) = (Vec::new(), 0);
    for (index, piece) in pieces.iter().enumerate() {
        let mut own = Vec::new();
        for field in piece.reading.fields.iter().filter(|field| field.meaning != Some(Meaning::Ignored)) {
            let names = match (&field.value, field.meaning) {
                (Value::Reference(id), _) => vec![(&**id, directory.ids.get(id).map(std::slice::from_ref))],
                // `open: true` says how a door starts, but `opens: gate` names one.
                (
                    value,
                    Some(Meaning::Targets | Meaning::Open | Meaning::Shuts | Meaning::Toggles | Meaning::Destination),
                ) => {
                    let scope = mapping.settings.channel_scope.filter(|_| field.meaning != Some(Meaning::Destination));
                    let names = value.text().into_iter().flat_map(|text| text.split([',', ';'])).map(str::trim);
                    let is_piece = |name: &&str| piece.role.is_cause() || map.area_named(name).is_none();
                    names.filter(is_piece).map(|name| (name, directory.find(name, piece.area, scope))).collect()
                }
                _ => Vec::new(),
            };
            for (name, found) in names {
                own.extend(found.unwrap_or_default().iter().map(|&target| (field.meaning, target)));
                // A mapping speaks of all levels, and some may lack what it names.
                if found.is_none() && !(field.is_given && directory.classes.contains_key(&(None, stems(name)))) {
                    ask_about_lost(piece, field, name, map, notes);
                }
            }
            if count + own.len() > MAX_LINKS {
                return Err(too_many(MAX_LINKS, "links"));
            }
        }
        own.retain(|&(_, target)| target != index && piece.role != Role::Ignored);
        count += own.len();
        links.push(own);
    }
    Ok(links)
}

/// A way whose destination is lost is asked about later, as one that leads nowhere.
fn ask_about_lost(piece: &Piece, field: &Field, name: &str, map: &Map, notes: &mut Notes) {
    let leads_out = piece.role == Role::Exit || field.meaning == Some(Meaning::Destination);
    if !leads_out && piece.role != Role::Ignored && !piece.role.is_terrain() {
        let (own, field) = (piece.described(map), format!("{}.{}", piece.reading.name(), field.name));
        let question = format!("What is `{name}`, to which {own} refers? It is not in the map.");
        notes.ask(format!("lost {field}"), question, "It has no bearing on play.").at(piece.place());
    }
}

/// Gives a role to the unknown pieces that links lead from or to.
fn adopt_unknown(map: &Map, pieces: &mut [Piece], links: &Links, mapping: &Mapping, notes: &mut Notes) {
    let pairs = FxHashSet::from_iter(
        links.iter().enumerate().flat_map(|(from, own)| own.iter().map(move |link| (from, link.1))),
    );
    let is_free =
        |piece: &Piece| piece.role == Role::Unknown || piece.role == Role::Start && piece.reading.basis == Basis::Vague;
    for index in 0..pieces.len() {
        let is_other_end = |&(_, other): &(_, usize)| {
            pairs.contains(&(other, index))
                && (is_free(&pieces[other]) || pieces[other].role.is_way() || pieces[other].role == Role::Exit)
        };
        let piece = &pieces[index];
        if is_free(piece) && links[index].iter().any(is_other_end) {
            notes.guess(format!("pieces of `{}` that refer to each other lead to each other", piece.reading.name()));
            pieces[index].role = Role::Teleporter;
        } else if (is_free(piece) || piece.role == Role::Ladder)
            && piece.reading.values(Meaning::Destination).any(Value::is_set)
        {
            ask_what_it_is(piece, "has a destination", Role::Teleporter, map, notes);
            pieces[index].role = Role::Teleporter;
        }
    }
    let targets = FxHashSet::from_iter(pairs.iter().map(|&(_, target)| target));
    let senders =
        Vec::from_iter((0..pieces.len()).filter(|&at| pieces[at].role == Role::Unknown && !links[at].is_empty()));
    senders.iter().for_each(|&index| pieces[index].role = Role::Relay);
    for index in 0..pieces.len() {
        for &(meaning, target) in &links[index] {
            let (role, other) = (pieces[index].role, &pieces[target]);
            let signals = role.is_switch() || role == Role::Relay && pieces[index].reading.role == Role::Relay;
            if signals && other.role == Role::Wall {
                notes.guess(format!("{} is the target of a signal, so it is a door", other.described(map)));
                pieces[target].role = Role::Door;
            } else if signals && other.role == Role::Unknown {
                ask_what_it_is(other, "is the target of a switch", Role::Door, map, notes);
                pieces[target].role = Role::Door;
            } else if role.can_be_locked() && other.role == Role::Unknown && meaning == Some(Meaning::Key) {
                pieces[target].role = Role::Key;
            }
        }
    }
    for index in 0..pieces.len() {
        if pieces[index].role != Role::Relay {
            continue;
        }
        let opens = !reached_by(index, pieces, links, mapping).is_empty();
        let role = if opens && !targets.contains(&index) {
            Role::Switch
        } else if opens {
            Role::Relay
        } else {
            Role::Unknown
        };
        if pieces[index].reading.role != Role::Relay || role == Role::Switch {
            ask_what_it_is(&pieces[index], "refers to something", role, map, notes);
            pieces[index].role = role;
        }
    }
}

/// Applies a link that is neither a destination nor a signal to a lock.
fn relate(
    [from, to]: [usize; 2],
    meaning: Option<Meaning>,
    map: &Map,
    pieces: &mut [Piece],
    mapping: &Mapping,
    notes: &mut Notes,
) {
    let (role, other) = (pieces[from].role, pieces[to].role);
    let (is_need, signals) =
        (matches!(meaning, Some(Meaning::Key | Meaning::Locked)), role.is_cause() || role == Role::Relay);
    let is_read = match signals {
        true => other.can_be_locked() || other == Role::Relay || role == Role::Enemy && !other.is_item(),
        false => {
            pieces[from].leads_to == Some(Destination::Piece(to))
                || role == Role::Door && matches!(other, Role::Door | Role::Room)
        }
    };
    let matters = |role: Role| role.can_be_locked() || role.is_switch() || role == Role::Key;
    if role.can_hold() && other.is_item() && !is_need {
        pieces[to].holder = Some(from);
    } else if role.can_be_locked() && other.is_item() && (is_need || !signals) {
        pieces[from].linked_keys.push(to);
    } else if role.is_item() && other.can_be_locked() {
        pieces[to].linked_keys.push(from);
    } else if role.can_be_locked() && !signals && other.is_cause() {
        let signal = Signal::of_field(meaning).or(Signal::sent_by(&pieces[to], mapping));
        pieces[from].receive(to, signal);
    } else if signals && other == Role::Ignored {
        pieces[from].works_scenery = true;
    } else if !is_read && role != Role::Unknown && (matters(role) || matters(other) || signals) {
        let [one, other] = [from, to].map(|piece| &pieces[piece]);
        let id = format!("{} {}", one.question_id("link"), other.reading.name());
        let question = format!("Why does {} refer to {}?", one.described(map), other.described(map));
        notes.ask(id, question, "It has no bearing on play.").at(one.place());
    }
}

fn lead(index: usize, map: &Map, pieces: &mut [Piece], links: &Links, directory: &Directory, notes: &mut Notes) {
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

/// Returns what a signal from `cause` gets to through any relays, and what it does there if anything on the way says
/// so.
fn reached_by(cause: usize, pieces: &[Piece], links: &Links, mapping: &Mapping) -> Vec<(usize, Option<Signal>)> {
    let (mut stack, mut seen, mut reached) = (vec![(cause, None)], FxHashSet::default(), Vec::new());
    while let Some((at, incoming)) = stack.pop() {
        let usual = Signal::sent_by(&pieces[at], mapping).or(incoming);
        for &(field, target) in links[at].iter().filter(|(_, target)| *target != cause) {
            let signal = Signal::of_field(field).or(usual);
            match pieces[target].role {
                _ if !seen.insert((target, signal)) => {}
                Role::Relay => stack.push((target, signal)),
                role if role.can_be_locked() => reached.push((target, signal)),
                _ => {}
            }
        }
    }
    reached
}

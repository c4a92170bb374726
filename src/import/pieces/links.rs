//! Follows references and names between pieces: where ways lead, who holds what, and what opens what.

use rustc_hash::{FxHashMap, FxHashSet};

use super::signals::Signal;
use super::{Destination, Piece};
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Map, Value, too_many};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::{Meaning, Role};
use crate::import::words::words;

const MAX_LINKS: usize = 1_000_000;

/// Lists for each piece what it refers to, and by what sort of field.
type Links = Vec<Vec<(Option<Meaning>, usize)>>;

pub(crate) fn follow(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) -> Result<(), Diagnostic> {
    let links = resolved(map, pieces, mapping, notes)?;
    let is_target = FxHashSet::from_iter(links.iter().flatten().map(|&(_, target)| target));
    for (index, own) in links.iter().enumerate() {
        let signals = matches!(pieces[index].role, Role::Switch | Role::Trigger | Role::Relay);
        for &(_, target) in own {
            if signals && pieces[target].role == Role::Wall {
                notes.guess(format!("{} is the target of a signal, so it is a door", pieces[target].described(map)));
                pieces[target].role = Role::Door;
            }
        }
    }
    for index in 0..pieces.len() {
        lead(index, map, pieces, &links, mapping, notes);
        if pieces[index].role == Role::Relay
            && !is_target.contains(&index)
            && !reached_by(index, pieces, &links, mapping).is_empty()
        {
            notes.guess(format!(
                "{} opens something and nothing sets it off, so it is a switch",
                pieces[index].described(map)
            ));
            pieces[index].role = Role::Switch;
        }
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
    let is_unknown =
        other == Role::Ignored && mapping.role_of(&pieces[to].entity.attributes, &pieces[to].entity.layer).is_none();
    let matters = match signals {
        true => other.is_item() || is_unknown && role != Role::Enemy,
        false => other.can_be_locked() || role.can_be_locked() && other == Role::Relay,
    };
    if role.can_hold() && other.is_item() && !is_need {
        pieces[to].holder = Some(from);
    } else if role.can_be_locked() && other.is_item() && (is_need || !signals) {
        pieces[from].keys.push(to);
    } else if role.is_item() && other.can_be_locked() {
        pieces[to].keys.push(from);
    } else if role.can_be_locked() && !signals && other.is_cause() {
        let signal = Signal::of_field(meaning).or(Signal::sent_by(&pieces[to], mapping));
        pieces[from].receive(to, signal);
    } else if matters && pieces[from].leads_to != Some(Destination::Piece(to)) {
        let [from, to] = [from, to].map(|piece| pieces[piece].described(map));
        notes.warn(format!("{from} is linked to {to} in a way that is not modelled, and may be a lock"));
    }
}

fn resolved(map: &Map, pieces: &[Piece], mapping: &Mapping, notes: &mut Notes) -> Result<Links, Diagnostic> {
    let by_id = FxHashMap::from_iter(pieces.iter().enumerate().map(|(index, piece)| (&*piece.entity.id, index)));
    let mut by_name: FxHashMap<Vec<String>, Vec<usize>> = FxHashMap::default();
    for (index, Piece { entity, .. }) in pieces.iter().enumerate() {
        let names = mapping.texts(&entity.attributes, Meaning::Name).into_iter().chain([&*entity.attributes.name]);
        names.map(words).filter(|name| !name.is_empty()).for_each(|name| by_name.entry(name).or_default().push(index));
    }
    let (mut links, mut count) = (Vec::new(), 0);
    for (index, piece) in pieces.iter().enumerate() {
        let (mut own, mut lost) = (Vec::new(), Vec::new());
        for (meaning, id) in piece.references(mapping) {
            by_id.get(id).map_or_else(|| lost.push(id), |&target| own.push((meaning, target)));
        }
        // `open: true` says how a door starts, but `opens: gate` names one.
        for meaning in [Meaning::Targets, Meaning::Open, Meaning::Shuts, Meaning::Toggles, Meaning::Destination] {
            let texts = mapping.texts(&piece.entity.attributes, meaning).into_iter();
            for name in texts.flat_map(|text| text.split([',', ';'])).map(str::trim) {
                let named = by_name.get(&words(name)).map(Vec::as_slice).or(by_id.get(name).map(std::slice::from_ref));
                own.extend(named.unwrap_or_default().iter().map(|&target| (Some(meaning), target)));
                lost.extend((named.is_none() && area_named(map, name).is_none()).then_some(name));
            }
        }
        for name in lost.into_iter().filter(|_| !matches!(piece.role, Role::Ignored | Role::Exit)) {
            notes.warn(format!("{} refers to `{name}`, which is not in the map", piece.described(map)));
        }
        count += own.len();
        if count > MAX_LINKS {
            return Err(too_many(MAX_LINKS, "links"));
        }
        own.retain(|&(_, target)| target != index);
        links.push(own);
    }
    Ok(links)
}

fn area_named(map: &Map, name: &str) -> Option<usize> {
    let name = words(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    map.areas.iter().position(|area| words(&area.name) == name)
}

fn lead(index: usize, map: &Map, pieces: &mut [Piece], links: &Links, mapping: &Mapping, notes: &mut Notes) {
    let (piece, attributes) = (&pieces[index], &pieces[index].entity.attributes);
    if !piece.role.is_way() && piece.role != Role::Exit {
        return;
    }
    let is_place = |&&(meaning, target): &&(Option<Meaning>, usize)| {
        let (other, is_door) = (&pieces[target], piece.role == Role::Door);
        // The two leaves of a door may refer to each other.
        let is_beside = is_door && other.area == piece.area && other.entity.at.distance(piece.entity.at) < 2.0;
        let is_bare = !is_door && !other.role.is_cause() && !other.role.is_item() && other.role != Role::Relay;
        // A door that names the room behind it still stands in a wall.
        let is_behind = is_door && other.role == Role::Room;
        !is_beside && !is_behind && (meaning == Some(Meaning::Destination) || other.role.is_way() || is_bare)
    };
    let linked = links[index].iter().find(is_place).map(|&(_, target)| Destination::Piece(target));
    let point = attributes.fields.iter().find_map(|(field, value)| match value {
        Value::Point(point) if piece.role != Role::Door || mapping.meaning(field) == Some(Meaning::Destination) => {
            Some(*point)
        }
        _ => None,
    });
    let mut texts =
        [Meaning::Destination, Meaning::Targets].into_iter().flat_map(|meaning| mapping.texts(attributes, meaning));
    let area = texts.find_map(|name| area_named(map, name)).map(Destination::Area);
    let Some(destination) = linked.or(area).or(point.map(Destination::Point)) else { return };
    if piece.role == Role::Exit {
        notes.guess(format!("{} leads elsewhere in the map, so it is a door", piece.described(map)));
        pieces[index].role = Role::Door;
    }
    pieces[index].leads_to = Some(destination);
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

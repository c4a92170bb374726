//! Follows references and names between pieces: where ways lead, who holds what, and what opens what.

use rustc_hash::FxHashSet;

use super::directory::Directory;
use super::signals::Signal;
use super::{Destination, Piece, destinations, unknown};
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Map, Value, too_many};
use crate::import::mapping::{Field, Mapping, Meaning, Role};
use crate::import::words::stems;

const MAX_LINKS: usize = 1_000_000;

/// Lists for each piece what it refers to, and by what sort of field.
pub(super) type Links = Vec<Vec<(Option<Meaning>, usize)>>;

pub(super) fn follow(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) -> Result<(), Diagnostic> {
    let directory = Directory::of(pieces);
    let links = resolved(map, pieces, &directory, mapping, notes)?;
    unknown::adopt(map, pieces, &links, mapping, notes);
    for index in 0..pieces.len() {
        destinations::lead(index, map, pieces, &links, &directory, notes);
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

/// Returns what a signal from `cause` gets to through any relays, and what it does there if anything on the way says
/// so.
pub(super) fn reached_by(
    cause: usize,
    pieces: &[Piece],
    links: &Links,
    mapping: &Mapping,
) -> Vec<(usize, Option<Signal>)> {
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

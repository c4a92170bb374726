//! Guesses what unknown pieces are, by the links that lead from or to them.

use rustc_hash::FxHashSet;

use super::links::{Links, reached_by};
use super::{Piece, ask_what_it_is};
use crate::import::Notes;
use crate::import::map::{Map, Value};
use crate::import::mapping::{Basis, Mapping, Meaning, Role};

pub(super) fn adopt(map: &Map, pieces: &mut [Piece], links: &Links, mapping: &Mapping, notes: &mut Notes) {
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

//! Links pieces that refer to nothing, by a colour, a channel or a word that they share.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::signals::Signal;
use super::{Destination, Piece};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Role, Scope};
use crate::import::words::is_number;

/// A word that more switches share is a style, and not a circuit.
const MAX_SWITCHES: usize = 64;

/// A switch opens the locks of its colour or channel, and two teleporters of one channel or name are a pair.
pub(super) fn connect(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) {
    let is_cause = FxHashSet::from_iter(pieces.iter().flat_map(Piece::senders));
    let is_arrival = FxHashSet::from_iter(pieces.iter().filter_map(Piece::arrival));
    let (mut circuits, mut ends) = (BTreeMap::<_, Vec<usize>>::new(), BTreeMap::<_, Vec<usize>>::new());
    for (index, piece) in
        pieces.iter().enumerate().filter(|(_, piece)| piece.role.is_switch() || piece.role.can_be_locked())
    {
        let (given, name) = (Vec::from_iter(piece.channels()), mapping.words.qualifiers(&piece.title, piece.role));
        if matches!(piece.role, Role::Teleporter | Role::Stairs)
            && piece.leads_to.is_none()
            && !is_arrival.contains(&index)
        {
            ends.entry((piece.role, given.first().unwrap_or(&name).clone())).or_default().push(index);
        }
        let goes_by_name = given.is_empty() && (piece.role.is_switch() || piece.role == Role::Door);
        let name = Some(name).filter(|name| goes_by_name && name.iter().any(|word| !is_number(word)));
        for channel in given.into_iter().chain(name).filter(|_| !is_cause.contains(&index)) {
            circuits.entry(channel).or_default().push(index);
        }
    }
    for (channel, members) in circuits {
        for circuit in circuits_of(&channel, members, map, pieces, mapping, notes) {
            let (causes, locks): (Vec<_>, Vec<_>) = circuit.into_iter().partition(|&at| pieces[at].role.is_switch());
            let signals = Vec::from_iter(causes.iter().map(|&cause| (cause, Signal::sent_by(&pieces[cause], mapping))));
            for lock in locks.into_iter().filter(|_| (1..=MAX_SWITCHES).contains(&causes.len())) {
                signals.iter().for_each(|&(cause, signal)| pieces[lock].receive(cause, signal));
            }
        }
    }
    for members in ends.into_values() {
        let groups = if members.len() == 2 && !map.is_in_turn { vec![members] } else { by_area(members, pieces) };
        groups
            .into_iter()
            .filter_map(|pair| <[usize; 2]>::try_from(pair).ok())
            .for_each(|ends| pair(ends, map, pieces, mapping, notes));
    }
}

fn by_area(mut members: Vec<usize>, pieces: &[Piece]) -> Vec<Vec<usize>> {
    members.sort_by_key(|&member| pieces[member].area);
    members.chunk_by(|&one, &other| pieces[one].area == pieces[other].area).map(<[usize]>::to_vec).collect()
}

/// A channel that has both switches and locks in several levels is taken to be a circuit in each.
fn circuits_of(
    channel: &[String],
    members: Vec<usize>,
    map: &Map,
    pieces: &[Piece],
    mapping: &Mapping,
    notes: &mut Notes,
) -> Vec<Vec<usize>> {
    let apart = by_area(members.clone(), pieces);
    let is_whole =
        |part: &&Vec<usize>| [true, false].iter().all(|&is| part.iter().any(|&at| pieces[at].role.is_switch() == is));
    let whole = Vec::from_iter(apart.iter().filter(is_whole));
    let scope = mapping.settings.channel_scope.or(map.is_in_turn.then_some(Scope::Level));
    if scope.is_none() && whole.len() > 1 {
        let question = format!(
            "Does a switch work the locks of its channel in other levels? Several levels use `{}`.",
            channel.join(" ")
        );
        let asked = notes.ask("channel-scope", question, "It works only those in its own level.");
        asked.at(pieces[whole[1][0]].place()).answer("channel-scope", "map");
    }
    if scope.map_or(whole.len() > 1, |scope| scope != Scope::Map) { apart } else { vec![members] }
}

fn pair(mut ends: [usize; 2], map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) {
    ends.sort_by_key(|&end| !pieces[end].is_one_way(mapping));
    let ([one, other], [from, to]) = (ends, ends.map(|end| pieces[end].described(map)));
    pieces[one].leads_to = Some(Destination::Piece(other));
    if pieces[one].is_one_way(mapping) {
        notes.guess(format!("{from} leads to {to}, and not back"));
    } else {
        notes.guess(format!("{from} and {to} lead to each other"));
        pieces[other].leads_to = Some(Destination::Piece(one));
    }
}

//! Links pieces that refer to nothing, by a colour, a channel or a word that they share.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::signals::Signal;
use super::{Destination, Piece};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::{Meaning, Role};
use crate::import::words::{is_number, words};

/// A word that more switches share is a style, and not a circuit.
const MAX_SWITCHES: usize = 64;

/// A switch opens the doors of its colour or channel, and two teleporters of one channel or name are a pair.
pub(crate) fn connect(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) {
    let is_cause = FxHashSet::from_iter(pieces.iter().flat_map(Piece::senders));
    let is_arrival = FxHashSet::from_iter(pieces.iter().filter_map(Piece::arrival));
    let mut channels = BTreeMap::<Vec<String>, Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        let is_free = match piece.role {
            Role::Switch | Role::Trigger => !is_cause.contains(&index),
            Role::Teleporter | Role::Stairs => piece.leads_to.is_none() && !is_arrival.contains(&index),
            role => role == Role::Door,
        };
        let given = mapping.texts(&piece.entity.attributes, Meaning::Channel).first().map(|channel| words(channel));
        if is_free {
            channels
                .entry(given.unwrap_or_else(|| mapping.qualifiers(&piece.title, piece.role)))
                .or_default()
                .push(index);
        }
    }
    for (channel, members) in channels {
        let of = |wanted: &dyn Fn(Role) -> bool| {
            Vec::from_iter(members.iter().copied().filter(|&at| wanted(pieces[at].role)))
        };
        let (causes, doors) = (of(&Role::is_cause), of(&|role| role == Role::Door));
        let is_given = |at: &usize| !mapping.texts(&pieces[*at].entity.attributes, Meaning::Channel).is_empty();
        let is_telling = members.iter().any(is_given) || channel.iter().any(|word| !is_number(word));
        let pairs = [Role::Teleporter, Role::Stairs].map(|wanted| of(&|role| role == wanted));
        let signals = Vec::from_iter(causes.iter().map(|&cause| (cause, Signal::sent_by(&pieces[cause], mapping))));
        for door in doors.into_iter().filter(|_| is_telling && (1..=MAX_SWITCHES).contains(&causes.len())) {
            notes.guess(format!(
                "{} is worked by the switches that share `{}`",
                pieces[door].described(map),
                channel.join(" ")
            ));
            signals.iter().for_each(|&(cause, signal)| pieces[door].receive(cause, signal));
        }
        for mut pair in pairs.into_iter().filter_map(|pair| <[usize; 2]>::try_from(pair).ok()) {
            pair.sort_by_key(|&end| !pieces[end].is_one_way(mapping));
            let ([one, other], [from, to]) = (pair, pair.map(|end| pieces[end].described(map)));
            pieces[one].leads_to = Some(Destination::Piece(other));
            if pieces[one].is_one_way(mapping) {
                notes.guess(format!("{from} leads to {to}, and not back"));
            } else {
                notes.guess(format!("{from} and {to} lead to each other"));
                pieces[other].leads_to = Some(Destination::Piece(one));
            }
        }
    }
}

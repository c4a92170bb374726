//! Tells from the numbers of keys and locks whether keys are used up, and asks where the numbers leave it open.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Piece;
use crate::base::name::counted;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Meaning, Role};

pub(super) fn settle(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) {
    // Each set of keys has the locks that take it, with the index of the need.
    let mut takers = BTreeMap::<Rc<[usize]>, Vec<(usize, usize)>>::new();
    for (lock, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.role.can_be_locked()) {
        (0..piece.keys.len())
            .for_each(|need| takers.entry(piece.keys[need].among.clone()).or_default().push((lock, need)));
    }
    let mut sets_of_key = FxHashMap::<usize, usize>::default();
    takers.keys().flat_map(|keys| keys.iter()).for_each(|&key| *sets_of_key.entry(key).or_default() += 1);
    for (keys, locks) in takers {
        let (key, lock) = (&pieces[keys[0]], &pieces[locks[0].0]);
        let of_keys = key.reading.flag(Meaning::UsesUp).or(mapping.settings.uses_keys_up);
        let told =
            Vec::from_iter(locks.iter().map(|&(lock, _)| pieces[lock].reading.flag(Meaning::UsesUp).or(of_keys)));
        let counts = Vec::from_iter(locks.iter().map(|&(lock, need)| pieces[lock].keys[need].count));
        let (supply, demand) = (lock.keys[locks[0].1].supply(pieces), counts.iter().sum::<usize>());
        let is_one_each = counts.iter().all(|&count| count == 1);
        let is_used_up = locks.len() > 1 && supply > 1 && is_one_each && key.role == Role::Key;
        if locks.len() > 1 && told.contains(&None) && !key.is_missing && !(is_used_up && supply >= demand) {
            let question = format!(
                "Is {} used up? The map has {supply} for {}.",
                key.described(map),
                counted(locks.len(), "lock")
            );
            let asked =
                notes.ask(key.question_id("used-up"), question, if is_used_up { "It is." } else { "It is kept." });
            asked
                .at(key.place())
                .answer(&key.reading.subject, if is_used_up { "{uses-up: no}" } else { "{uses-up: yes}" });
        }
        let is_counted = lock.reading.values(Meaning::KeyCount).next().is_some() || mapping.settings.takes_any_key;
        if locks.len() == 1 && demand == 1 && keys.len() > 1 && !is_counted {
            let question = format!("How many keys does {} need? It alone takes any of {supply}.", lock.described(map));
            let asked = notes.ask(lock.question_id("key-count"), question, "One is enough.");
            asked.at(lock.place()).answer(&lock.reading.subject, "{key-count: all}");
        }
        let is_ever_used_up = told.iter().any(|told| told.unwrap_or(is_used_up));
        if is_ever_used_up && keys.iter().any(|key| sets_of_key[key] > 1) {
            let question = format!(
                "Does {} still open other locks once it is used up? It fits locks of several sorts.",
                key.described(map)
            );
            notes
                .ask(key.question_id("shared-key"), question, "It counts for each sort of lock apart.")
                .at(key.place());
        }
        for (&(lock, need), told) in locks.iter().zip(told) {
            pieces[lock].keys[need].is_used_up = told.unwrap_or(is_used_up);
        }
    }
}

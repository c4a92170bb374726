//! Settles which plates work only while they are weighed down, and which blocks are there to do it.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Ends, Need, Piece};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Basis, Role};

/// A block stays in its level, and can weigh down any plate there. One that has no plate is scenery.
pub(super) fn settle(map: &Map, pieces: &mut [Piece], ends: &Ends, notes: &mut Notes) {
    let is_wired =
        FxHashSet::from_iter(pieces.iter().flat_map(Piece::senders).chain(ends.goal_pieces().iter().copied()));
    let mut blocks = BTreeMap::<usize, Vec<usize>>::new();
    for (index, block) in pieces.iter().enumerate().filter(|(_, piece)| piece.role == Role::Block) {
        blocks.entry(block.area).or_default().push(index);
    }
    let blocks = BTreeMap::from_iter(blocks.into_iter().map(|(area, own)| (area, Rc::<[usize]>::from(own))));
    let mut has_plates = vec![false; map.areas.len()];
    for (index, plate) in pieces.iter_mut().enumerate().filter(|(_, piece)| piece.role == Role::Plate) {
        let (own, is_told) = (blocks.get(&plate.area), plate.reading.basis == Basis::Told);
        if !is_wired.contains(&index) {
            plate.role = if plate.reading.basis == Basis::Vague { Role::Unknown } else { Role::Switch };
            continue;
        }
        if !is_told {
            let question = format!("Does {} work only while it is weighed down?", plate.described(map));
            let guess = "It does in a level that has blocks. Elsewhere, what it does lasts.";
            let asked = notes.ask(plate.question_id("plate"), question, guess).at(plate.place());
            asked.answer(&plate.reading.subject, "plate").answer(&plate.reading.subject, "switch");
        }
        if is_told || own.is_some() {
            plate.keys.extend(own.map(|own| Need { is_used_up: true, ..Need::any(own.clone()) }));
            has_plates[plate.area] = true;
        } else {
            plate.role = Role::Switch;
        }
    }
    for block in pieces.iter_mut().filter(|piece| piece.role == Role::Block) {
        if has_plates[block.area] {
            let question =
                format!("Can {} be pushed to any plate of its level, and off it again?", block.described(map));
            notes.ask(block.question_id("pushing"), question, "It can go wherever the hero can.").at(block.place());
        } else {
            block.role = if block.reading.basis == Basis::Told { Role::Ignored } else { Role::Unknown };
        }
    }
}

//! Recognises a map's entities, and works out how they are tied to each other, before any room is known.

mod channels;
mod destinations;
mod directory;
mod ends;
mod evidence;
mod leaves;
mod links;
mod locks;
mod piece;
mod plates;
mod questions;
mod recognition;
mod signals;
mod spending;
mod unknown;

use super::Notes;
use super::map::Map;
use super::mapping::Mapping;
use crate::base::diagnostic::Diagnostic;
pub(crate) use ends::{Ends, ToldGoal, choose_levels};
pub(crate) use piece::{Destination, Need, Piece, needed};
pub(crate) use questions::ask_what_it_is;
pub(crate) use recognition::recognise;

/// Ties the pieces together. `is_open` says whether a point of an area is clear of walls.
pub(crate) fn tie(
    map: &mut Map,
    pieces: &mut Vec<Piece>,
    is_open: impl Fn(usize, glam::DVec2) -> bool,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<Ends, Diagnostic> {
    let ends = Ends::told(map, pieces, mapping, notes);
    recognition::complete(pieces, mapping)?;
    evidence::read_unread_fields(map, pieces, notes);
    links::follow(map, pieces, mapping, notes)?;
    map.is_in_turn = ends::is_in_turn(map, pieces, mapping);
    leaves::pair_free_standing(pieces, &is_open, mapping);
    channels::connect(map, pieces, mapping, notes);
    leaves::join(pieces, is_open, mapping);
    plates::settle(map, pieces, &ends, notes);
    signals::settle(map, pieces, mapping, notes);
    locks::fit_keys(map, pieces, mapping, notes)?;
    leaves::bar_what_lies_under(pieces);
    questions::ask(map, pieces, &ends, mapping, notes);
    Ok(ends)
}

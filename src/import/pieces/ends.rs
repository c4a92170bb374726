//! Applies what a mapping says of the levels, the start and the goal, and tells whether levels are played in turn.

use std::collections::BTreeSet;

use super::Piece;
use crate::base::diagnostic::{Diagnostic, Spanned};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Basis, Mapping, Meaning, Role, Spot, World, unknown_name};
use crate::import::words::{stems, words};

/// Holds what the mapping says of the start and the goal, beyond the roles of pieces.
#[derive(Default)]
pub(crate) struct Ends {
    pub start_area: Option<usize>,
    pub goal: Option<ToldGoal>,
}

pub(crate) enum ToldGoal {
    Exits(Vec<usize>),
    /// One of the pieces must be taken, defeated or worked, or all of them.
    Pieces {
        pieces: Vec<usize>,
        needs_all: bool,
    },
    Area(usize),
}

/// Leaves the map with the levels that are played, in their order. A name may end in `*`.
pub(crate) fn choose_levels(map: &mut Map, mapping: &Mapping, notes: &mut Notes) -> Result<(), Diagnostic> {
    let mut named = |name: &Spanned<String>| {
        let wanted = words(&name.value);
        let fits = |own: &[String]| if name.value.ends_with('*') { own.starts_with(&wanted) } else { own == wanted };
        let found = Vec::from_iter((0..map.areas.len()).filter(|&area| fits(&map.areas[area].words)));
        notes.warnings.extend(found.is_empty().then(|| unknown_name(&name.span)));
        found
    };
    let skipped = BTreeSet::from_iter(mapping.settings.skipped_levels.iter().flat_map(&mut named));
    let listed = Vec::from_iter(mapping.settings.levels.iter().flat_map(&mut named));
    let order = if listed.is_empty() { (0..map.areas.len()).collect() } else { listed };
    let mut areas = Vec::from_iter(std::mem::take(&mut map.areas).into_iter().map(Some));
    map.areas =
        order.into_iter().filter(|area| !skipped.contains(area)).filter_map(|area| areas[area].take()).collect();
    if map.areas.is_empty() { Err(Diagnostic::error("the mapping skips all of its levels")) } else { Ok(()) }
}

impl Ends {
    pub(super) fn told(map: &Map, pieces: &mut Vec<Piece>, mapping: &Mapping, notes: &mut Notes) -> Self {
        let mut ends = Self::default();
        if let Some(Spanned { value: spot, span }) = &mapping.settings.start {
            let found = find(spot, map, pieces);
            ends.start_area = area_of(spot, map).or(found.first().map(|&first| pieces[first].area));
            notes.warnings.extend(ends.start_area.is_none().then(|| unknown_name(span)));
            found.into_iter().for_each(|piece| _ = make(piece, Role::Start, pieces));
        }
        if let Some(Spanned { value: spot, span }) = &mapping.settings.goal {
            let all = if let Spot::Named(name) = spot { name.strip_prefix("all ") } else { None };
            let found = find(&all.map_or(spot.clone(), |name| Spot::Named(name.to_owned())), map, pieces);
            for &index in found.iter().filter(|_| all.is_some()) {
                if matches!(pieces[index].role, Role::Unknown | Role::Ignored | Role::Exit) {
                    pieces[index].role = Role::Item;
                }
            }
            let has_state = |role: Role| role.is_item() || role.is_cause() || role == Role::Chest;
            ends.goal = match found.first() {
                None => area_of(spot, map).map(ToldGoal::Area),
                Some(_) if found.iter().all(|&index| has_state(pieces[index].role)) => {
                    Some(ToldGoal::Pieces { pieces: found, needs_all: all.is_some() })
                }
                Some(_) => {
                    Some(ToldGoal::Exits(found.into_iter().map(|piece| make(piece, Role::Exit, pieces)).collect()))
                }
            };
            notes.warnings.extend(ends.goal.is_none().then(|| unknown_name(span)));
        }
        ends
    }

    pub fn goal_pieces(&self) -> &[usize] {
        if let Some(ToldGoal::Pieces { pieces, .. }) = &self.goal { pieces } else { &[] }
    }
}

fn area_of(spot: &Spot, map: &Map) -> Option<usize> {
    if let Spot::Named(name) = spot { map.area_named(name) } else { None }
}

/// Returns the pieces that a spot names. A cell gets a new piece.
fn find(spot: &Spot, map: &Map, pieces: &mut Vec<Piece>) -> Vec<usize> {
    match spot {
        Spot::Named(name) => {
            let (own, class) = (words(name), stems(name));
            let fits = |piece: &Piece| {
                piece.entity.id == *name
                    || piece.own_names().any(|name| name == own)
                    || piece.class_names().contains(&class)
            };
            (0..pieces.len()).filter(|&index| fits(&pieces[index])).collect()
        }
        Spot::At { level, cell } => {
            let Some(area) = level.as_ref().map_or(Some(0), |level| map.area_named(level)) else { return Vec::new() };
            let mut piece = Piece::made(area, format!("at {cell}"), "", Role::Unknown);
            piece.entity.at = map.point_of(area, *cell);
            pieces.push(piece);
            vec![pieces.len() - 1]
        }
    }
}

/// Gives a piece the role, or puts a new piece in its place if it must keep its own.
fn make(mut index: usize, role: Role, pieces: &mut Vec<Piece>) -> usize {
    let own = pieces[index].role;
    if own != role && !matches!(own, Role::Unknown | Role::Ignored) && !(role == Role::Exit && own.is_way()) {
        let mut twin =
            Piece::made(pieces[index].area, format!("{} {}", pieces[index].entity.id, role.word()), role.word(), role);
        twin.entity.at = pieces[index].entity.at;
        index = pieces.len();
        pieces.push(twin);
    }
    (pieces[index].role, pieces[index].reading.basis) = (role, Basis::Told);
    pieces[index].reading.fields.retain(|field| field.meaning != Some(Meaning::Destination));
    index
}

/// Levels are played in turn if the format says so or each has a start and an exit, unless a way leads back.
pub(super) fn is_in_turn(map: &Map, pieces: &[Piece], mapping: &Mapping) -> bool {
    let areas_with = |role| BTreeSet::from_iter(pieces.iter().filter(|own| own.role == role).map(|own| own.area));
    let leads_back = pieces.iter().any(|piece| piece.destination_area(pieces).is_some_and(|area| area < piece.area));
    let whole_levels = areas_with(Role::Start).intersection(&areas_with(Role::Exit)).count();
    let seems_so = map.metres.is_none() && !leads_back && (map.is_in_turn || whole_levels > 1);
    map.areas.len() > 1 && mapping.settings.world.map_or(seems_so, |world| world == World::InTurn)
}

//! Asks about the cells and the unknown pieces that decide where the hero can go. The rest is scenery.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec2;

use super::grid::{Cell, Grid, STEPS, block, middle};
use super::rooms::find_root;
use super::{AreaPlan, Plan};
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::Role;
use crate::import::pieces::{Piece, ask_what_it_is};

/// What is broader than this many metres both ways marks out a zone, and stands in no doorway.
const MAX_OBSTACLE_SIDE: f64 = 3.0;
/// Each doubt of an area has a bit of its own, as far as they go. These two mark a cell that is shut, and one that is
/// spent.
const SHUT: u64 = 1 << 62;
const SPENT: u64 = 1 << 63;

struct Doubt<'d> {
    subject: &'d str,
    role: Role,
    /// The doubt is about these unknown pieces, or else about tiles.
    pieces: Vec<&'d Piece>,
    cells: Vec<IVec2>,
}

pub(crate) fn ask(map: &Map, plan: &Plan, pieces: &[Piece], notes: &mut Notes) {
    let mut by_area = vec![Vec::new(); map.areas.len()];
    pieces.iter().for_each(|piece| by_area[piece.area].push(piece));
    for (area, (own, pieces)) in plan.areas.iter().zip(by_area).enumerate() {
        let doubts = doubts_of(own, &pieces, plan);
        let mut network = None;
        for (index, doubt) in doubts.iter().enumerate() {
            let in_doorway = doubt.cells.iter().copied().find(|&at| own.doorways[at] && !doubt.pieces.is_empty());
            let place = match plan.is_side_view && doubt.pieces.is_empty() {
                // A jump may turn on any cell.
                true => doubt.cells.first().copied().filter(|_| doubt.role != Role::Hazard),
                false => in_doorway.or_else(|| {
                    network.get_or_insert_with(|| Network::new(own, &doubts, &pieces)).bearing(index, doubt)
                }),
            };
            let Some(at) = place.map(middle) else { continue };
            if let Some(piece) = doubt.pieces.iter().min_by_key(|piece| piece.entity.at.distance(at) as u64) {
                ask_what_it_is(piece, "stands in a doorway", Role::Unknown, map, notes);
                continue;
            }
            let name = doubt.subject.strip_prefix("class ").unwrap_or(doubt.subject);
            let question = format!("Can the hero cross cells of `{name}`, as at {}?", map.place((area, at)));
            let (guess, other) =
                if doubt.is_shut() { ("They cannot be crossed.", "open") } else { ("They can be crossed.", "wall") };
            notes.ask(format!("cells {name}"), question, guess).at((area, at)).answer(doubt.subject, other);
        }
    }
}

impl Doubt<'_> {
    fn is_shut(&self) -> bool {
        matches!(self.role, Role::Wall | Role::Hazard)
    }
}

fn doubts_of<'d>(area: &'d AreaPlan, pieces: &[&'d Piece], plan: &Plan) -> Vec<Doubt<'d>> {
    let of_tiles = area.terrain.doubts.iter().map(|((subject, role), cells)| Doubt {
        subject,
        role: *role,
        pieces: Vec::new(),
        cells: cells.clone(),
    });
    let mut unknown = BTreeMap::<&str, Doubt>::new();
    for &piece in pieces.iter().filter(|piece| piece.role == Role::Unknown) {
        let [min, max] = piece.entity.bounds();
        if (max - min).min_element() * plan.metres <= MAX_OBSTACLE_SIDE {
            let (subject, [min, end]) = (&*piece.reading.subject, area.cells.within([min, max]));
            let doubt = unknown.entry(subject).or_insert(Doubt {
                subject,
                role: Role::Unknown,
                pieces: Vec::new(),
                cells: Vec::new(),
            });
            doubt.pieces.push(piece);
            doubt.cells.extend(block(min, end).take(1024));
        }
    }
    // Where nothing is a wall yet, one question stands for all the layers.
    let of_tiles = of_tiles.filter(|doubt| area.has_walls || !doubt.subject.starts_with("layer "));
    unknown.into_values().chain(of_tiles).collect()
}

/// An area as patches of cells that have the same doubts, so that each doubt can be tried out quickly.
struct Network {
    /// Each patch has its marks, and one of its cells.
    patches: Vec<(u64, IVec2)>,
    borders: BTreeSet<(usize, usize)>,
    /// These patches have a piece or lead on, so it matters which of them are joined.
    anchors: BTreeSet<usize>,
}

fn bit(doubt: usize) -> u64 {
    1 << doubt.min(61)
}

impl Network {
    fn new(area: &AreaPlan, doubts: &[Doubt], pieces: &[&Piece]) -> Self {
        let mut marks = area.cells.map(|cell| if matches!(cell, Cell::Room(_)) { 0 } else { SHUT });
        for (index, doubt) in doubts.iter().enumerate() {
            let is_as_guessed = |at: &&IVec2| {
                if doubt.is_shut() { area.cells[**at] == Cell::Wall } else { matches!(area.cells[**at], Cell::Room(_)) }
            };
            doubt.cells.iter().filter(is_as_guessed).for_each(|&at| marks[at] |= bit(index));
        }
        let (mut owners, mut patches): (Grid<u32>, _) = (marks.like(0), Vec::new());
        for (own, cells) in marks.into_components(SPENT) {
            cells.iter().for_each(|&at| owners[at] = patches.len() as u32);
            patches.push((own, cells[cells.len() / 2]));
        }
        let (mut borders, mut anchors) = (BTreeSet::new(), BTreeSet::new());
        for (at, step) in owners.places().flat_map(|at| STEPS.map(|step| (at, step))) {
            match owners.get(at + step) {
                Some(other) if other > owners[at] => _ = borders.insert((owners[at] as usize, other as usize)),
                None if !area.beside.is_empty() => _ = anchors.insert(owners[at] as usize),
                _ => {}
            }
            if matches!(area.cells.get(at + step), Some(Cell::Door(_))) {
                anchors.insert(owners[at] as usize);
            }
        }
        let places = pieces.iter().filter(|piece| piece.stands()).map(|piece| owners.within([piece.entity.at; 2])[0]);
        anchors.extend(places.filter_map(|at| owners.get(at)).map(|patch| patch as usize));
        Self { patches, borders, anchors }
    }

    /// Returns a cell at which the doubt decides whether two anchors are joined.
    fn bearing(&self, index: usize, doubt: &Doubt) -> Option<IVec2> {
        let (is_own, is_open) =
            (|patch: usize| self.patches[patch].0 & bit(index) != 0, |patch: usize| self.patches[patch].0 & SHUT == 0);
        let mut parents = Vec::from_iter(0..self.patches.len());
        let is_sure = |patch: usize| is_open(patch) && !is_own(patch);
        for &(one, other) in self.borders.iter().filter(|(one, other)| is_sure(*one) && is_sure(*other)) {
            let roots = [one, other].map(|patch| find_root(&mut parents, patch));
            parents[roots[0]] = roots[1];
        }
        let mut is_anchored = vec![false; parents.len()];
        // A piece that stands on a hazard is out of reach, but one on a doubtful floor is evidence for it.
        for &anchor in
            self.anchors.iter().filter(|&&anchor| is_sure(anchor) || is_own(anchor) && doubt.role == Role::Hazard)
        {
            is_anchored[find_root(&mut parents, anchor)] = true;
        }
        let may_pass = |patch: usize| is_open(patch) || is_own(patch);
        for &(one, other) in self.borders.iter().filter(|&&(one, other)| may_pass(one) && may_pass(other)) {
            let roots = [one, other].map(|patch| find_root(&mut parents, patch));
            if roots[0] != roots[1] && is_anchored[roots[0]] && is_anchored[roots[1]] {
                return Some(self.patches[if is_own(one) { one } else { other }].1);
            }
            parents[roots[0]] = roots[1];
            is_anchored[roots[1]] |= is_anchored[roots[0]];
        }
        None
    }
}

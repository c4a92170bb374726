//! Finds doors that act as one with another piece: two leaves, the two ends of a way, or a lock on a way out.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::Piece;
use crate::import::map::bounds;
use crate::import::mapping::{Mapping, Meaning, Role};
use crate::import::words::is_number;

/// Leaves touch if they are at most this many cells apart.
const MAX_GAP: f64 = 0.3;
/// The rectangle round a door's leaves may be this many times as large as they are.
const MAX_SLACK: f64 = 1.25;
/// Doors are listed by square buckets with sides of this many cells.
const BUCKET: f64 = 8.0;
/// A door is compared with at most this many others in a bucket.
const MAX_NEIGHBOURS: usize = 80;

#[derive(Default)]
struct Doors(FxHashMap<(usize, IVec2), Vec<usize>>);

impl Doors {
    fn of(pieces: &[Piece]) -> Self {
        let mut doors = Self::default();
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.is_barrier()) {
            doors.0.entry((piece.area, bucket(piece.entity.at))).or_default().push(index);
        }
        doors
    }

    fn near(&self, piece: &Piece) -> Vec<usize> {
        let steps = (-1..=1).flat_map(|y| (-1..=1).map(move |x| IVec2::new(x, y)));
        let buckets = steps.filter_map(|step| self.0.get(&(piece.area, bucket(piece.entity.at) + step)));
        buckets.flat_map(|doors| doors.iter().take(MAX_NEIGHBOURS)).copied().collect()
    }
}

fn bucket(at: DVec2) -> IVec2 {
    (at / BUCKET).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_ivec2()
}

/// Like doors that touch side by side are the leaves of one. Doors in a row along a passage stay apart.
pub(super) fn join(pieces: &mut [Piece], is_open: impl Fn(usize, DVec2) -> bool, mapping: &Mapping) {
    let doors = Doors::of(pieces);
    for first in 0..pieces.len() {
        if !pieces[first].is_barrier() {
            continue;
        }
        let (mut leaves, mut done) = (vec![first], 0);
        while let Some(&leaf) = leaves.get(done) {
            done += 1;
            for other in doors.near(&pieces[leaf]) {
                let pair = [&pieces[leaf], &pieces[other]];
                if other > first
                    && pair[1].part_of.is_none()
                    && are_side_by_side(pair, &is_open)
                    && are_alike(pair, mapping)
                {
                    pieces[other].part_of = Some(first);
                    leaves.push(other);
                }
            }
        }
        // A door is a rectangle, and one that was bent round a corner would cover the room.
        let whole = bounds(leaves.iter().flat_map(|&leaf| pieces[leaf].entity.bounds())).unwrap_or_default();
        let is_bent =
            area_of(whole) > MAX_SLACK * leaves.iter().map(|&leaf| area_of(pieces[leaf].entity.bounds())).sum::<f64>();
        for &leaf in &leaves[1..] {
            if is_bent {
                pieces[leaf].part_of = None;
                continue;
            }
            let shapes = pieces[leaf].entity.shapes.clone();
            (pieces[first].entity.at, pieces[leaf].role) = (whole[0].midpoint(whole[1]), Role::Ignored);
            pieces[first].entity.shapes.extend(shapes);
            take_lock(pieces, first, leaf);
        }
    }
}

fn area_of([min, max]: [DVec2; 2]) -> f64 {
    (max - min).max(DVec2::splat(0.1)).element_product()
}

fn are_side_by_side([one, other]: [&Piece; 2], is_open: impl Fn(usize, DVec2) -> bool) -> bool {
    let ([min, max], [other_min, other_max]) = (one.entity.bounds(), other.entity.bounds());
    let overlap = max.min(other_max) - min.max(other_min);
    let across = if overlap.x < overlap.y { DVec2::Y } else { DVec2::X };
    let reach = across * ((max - min) / 2.0 + 0.5);
    let is_in_passage =
        |door: &Piece| !is_open(door.area, door.entity.at + reach) && !is_open(door.area, door.entity.at - reach);
    overlap.min_element() >= -MAX_GAP && overlap.max_element() > 0.0 && !(is_in_passage(one) && is_in_passage(other))
}

/// The names of two leaves may differ in a number or a side.
fn are_alike([one, other]: [&Piece; 2], mapping: &Mapping) -> bool {
    let name = |piece: &Piece| {
        let mut own = mapping.words.qualifiers(&piece.title, Role::Door);
        own.retain(|word| !is_number(word) && !["left", "right", "top", "bottom", "l", "r"].contains(&word.as_str()));
        own
    };
    let is_same = |meaning: Meaning| one.reading.values(meaning).eq(other.reading.values(meaning));
    one.claims_lock(mapping) == other.claims_lock(mapping)
        && [Meaning::Key, Meaning::Open, Meaning::OneWay].into_iter().all(is_same)
        && one.channels().eq(other.channels())
        && name(one) == name(other)
}

fn take_lock(pieces: &mut [Piece], to: usize, from: usize) {
    let Ok([own, other]) = pieces.get_disjoint_mut([to, from]) else { return };
    own.linked_keys.append(&mut other.linked_keys);
    own.keys.append(&mut other.keys);
    own.causes.append(&mut other.causes);
    own.closers.append(&mut other.closers);
    own.needs_all_causes |= other.needs_all_causes;
    own.starts_open |= other.starts_open;
}

/// A locked door that lies on an exit, a teleporter or stairs bars it.
pub(super) fn bar_what_lies_under(pieces: &mut [Piece]) {
    let doors = Doors::of(pieces);
    for way in 0..pieces.len() {
        let own = &pieces[way];
        if !own.stands() || !own.role.is_way() && own.role != Role::Exit || own.is_locked() {
            continue;
        }
        let covers = |&door: &usize| {
            let [min, max] = pieces[door].entity.bounds();
            pieces[door].has_opener()
                && (min - 0.25).cmple(own.entity.at).all()
                && own.entity.at.cmple(max + 0.25).all()
        };
        if let Some(door) = doors.near(own).into_iter().find(covers) {
            take_lock(pieces, way, door);
            (pieces[door].role, pieces[door].part_of) = (Role::Ignored, Some(way));
        }
    }
}

/// Two plain doors that alone have a letter, as `doorA` does, and stand in no opening, are the two ends of one way.
pub(super) fn pair_free_standing(pieces: &mut [Piece], is_open: impl Fn(usize, DVec2) -> bool, mapping: &Mapping) {
    let mut namesakes = FxHashMap::<Vec<String>, Vec<usize>>::default();
    for (index, door) in pieces
        .iter()
        .enumerate()
        .filter(|(_, piece)| piece.is_barrier() || piece.role.is_switch() || piece.role == Role::Key)
    {
        namesakes.entry(mapping.words.qualifiers(&door.title, door.role)).or_default().push(index);
    }
    for (name, doors) in namesakes {
        let is_end = |&index: &usize| {
            let door = &pieces[index];
            door.is_barrier() && !door.is_locked() && !door.claims_lock(mapping) && !door.stands_in_opening(&is_open)
        };
        let is_apart = |&[one, other]: &[usize; 2]| {
            pieces[one].area != pieces[other].area
                || pieces[one].entity.at.distance(pieces[other].entity.at) > BUCKET / 2.0
        };
        let is_mark = name.iter().any(|word| word.chars().count() == 1 && !is_number(word));
        if is_mark && doors.iter().all(is_end) && doors[..].try_into().is_ok_and(is_apart) {
            doors.into_iter().for_each(|door| pieces[door].role = Role::Teleporter);
        }
    }
}

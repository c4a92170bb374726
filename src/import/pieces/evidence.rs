//! Reads fields that have no known name by what their values are: the name of another piece, or a value that pieces
//! share.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::Piece;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Field, Meaning, Role};
use crate::import::words::{is_number, words};

/// Fields of different names are compared only if there are at most so many pairs of them.
const MAX_PAIRS: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Side {
    Opener,
    Lock,
}

type Roles = FxHashMap<Vec<String>, BTreeSet<Role>>;

pub(super) fn read_unread_fields(map: &Map, pieces: &mut [Piece], notes: &mut Notes) {
    let mut roles = Roles::default();
    for piece in pieces.iter() {
        piece.own_names().for_each(|name| _ = roles.entry(name).or_default().insert(piece.role));
    }
    for piece in pieces.iter_mut() {
        let (role, class) = (piece.role, piece.reading.name().to_owned());
        // A key is not locked, so its `lock` may name one.
        let is_unread =
            |field: &&mut Field| field.meaning.is_none() || role == Role::Key && field.meaning == Some(Meaning::Locked);
        for field in piece.reading.fields.iter_mut().filter(is_unread) {
            if let Some(meaning) = field.value.text().and_then(|text| meaning_by_value(text, role, &roles, map)) {
                field.meaning = Some(meaning);
                notes.guess(format!(
                    "the field `{}` of `{class}` is read as `{}`, by its value",
                    field.name,
                    meaning.word()
                ));
            }
        }
    }
    share_channels(pieces, &roles, notes);
}

fn meaning_by_value(text: &str, role: Role, roles: &Roles, map: &Map) -> Option<Meaning> {
    let name = words(text);
    // Numbers agree by chance too easily.
    let named = roles.get(&name).filter(|_| !name.iter().all(|word| is_number(word)));
    let names = |is_wanted: fn(Role) -> bool| named.is_some_and(|roles| roles.iter().copied().any(is_wanted));
    let leads = role.is_way() || matches!(role, Role::Exit | Role::Unknown);
    match &*text.to_lowercase() {
        "and" | "all" | "or" | "any" if role.can_be_locked() => Some(Meaning::Switches),
        _ if leads && map.areas.len() > 1 && map.area_named(text).is_some() => Some(Meaning::Destination),
        _ if role.can_be_locked() && names(Role::is_item) => Some(Meaning::Key),
        _ if (role.is_switch() || role == Role::Key) && names(Role::can_be_locked) => Some(Meaning::Targets),
        _ if role.can_be_locked() && names(Role::is_cause) => Some(Meaning::Targets),
        _ => None,
    }
}

fn side_of(role: Role) -> Option<Side> {
    match role {
        _ if role.is_switch() || role == Role::Key => Some(Side::Opener),
        _ => role.can_be_locked().then_some(Side::Lock),
    }
}

/// A field is a channel if a lock and its opener have one value in it, or if two fields have just the same values.
fn share_channels(pieces: &mut [Piece], roles: &Roles, notes: &mut Notes) {
    let value_of = |field: &Field| {
        let value = words(field.value.token()?);
        let is_free = match field.meaning {
            None => true,
            Some(Meaning::Name) => !field.is_told,
            Some(Meaning::Targets) => !field.is_told && !roles.contains_key(&value),
            _ => false,
        };
        is_free.then_some(value)
    };
    let (mut values, mut unread, mut ends) =
        (BTreeMap::<_, BTreeSet<_>>::new(), BTreeSet::new(), BTreeMap::<_, usize>::new());
    for (piece, side) in pieces.iter().filter_map(|piece| Some((piece, side_of(piece.role)?))) {
        for (field, value) in piece.reading.fields.iter().filter_map(|field| Some((field, value_of(field)?))) {
            unread.extend(field.meaning.is_none().then_some((side, &*field.name)));
            if matches!(piece.role, Role::Teleporter | Role::Stairs) {
                *ends.entry((&*field.name, value.clone())).or_default() += 1;
            }
            values.entry((side, &*field.name)).or_default().insert(value);
        }
    }
    let is_shared = |name: &&str| {
        let [openers, locks] = [Side::Opener, Side::Lock].map(|side| values.get(&(side, *name)));
        openers.zip(locks).is_some_and(|(openers, locks)| !openers.is_disjoint(locks))
    };
    let mut channels = BTreeSet::from_iter(values.keys().map(|(_, name)| *name).filter(is_shared));
    let unpaired = BTreeSet::from_iter(ends.iter().filter(|(_, count)| **count != 2).map(|((name, _), _)| *name));
    channels.extend(ends.keys().map(|(name, _)| *name).filter(|name| !unpaired.contains(name)));
    let (openers, locks): (Vec<_>, Vec<_>) = values.iter().partition(|((side, _), _)| *side == Side::Opener);
    for (one, other) in openers.iter().flat_map(|one| locks.iter().map(move |other| (one, other))).take(MAX_PAIRS) {
        let is_telling = one.1.len() > 1 || one.1.iter().flatten().any(|word| !is_number(word));
        if one.1 == other.1 && is_telling && (unread.contains(one.0) || unread.contains(other.0)) {
            channels.extend([one.0.1, other.0.1]);
        }
    }
    // What the hero has too is a matter of looks.
    let of_starts = pieces.iter().filter(|piece| piece.role == Role::Start).flat_map(|start| &start.reading.fields);
    of_starts
        .filter(|field| field.meaning.is_none() && field.value.is_set())
        .for_each(|field| _ = channels.remove(&*field.name));
    let channels = BTreeSet::from_iter(channels.into_iter().map(str::to_owned));
    channels
        .iter()
        .for_each(|name| notes.guess(format!("the field `{name}` is a channel, as pieces share its values")));
    for piece in pieces.iter_mut().filter(|piece| side_of(piece.role).is_some()) {
        let fields = &mut piece.reading.fields;
        for index in 0..fields.len() {
            if channels.contains(&fields[index].name) && value_of(&fields[index]).is_some() {
                // A name stays one, as other pieces may refer to it.
                fields.extend((fields[index].meaning == Some(Meaning::Name)).then(|| fields[index].clone()));
                fields[index].meaning = Some(Meaning::Channel);
            }
        }
    }
}

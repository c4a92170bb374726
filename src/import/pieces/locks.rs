//! Matches locks with keys. A lock that nothing opens stays locked, and one that cannot be modelled is reported.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Piece;
use super::key_requirement::KeyRequirement;
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{Map, Value, too_many};
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::{Meaning, Role};
use crate::import::words::{is_number, position, words};

/// Every lock is tried with every key, here and when the level is solved.
const MAX_PAIRS: usize = 400_000;

struct Item {
    index: usize,
    is_key: bool,
    /// Each name of the item gives one list, and that of its title comes first.
    qualifiers: Vec<Vec<String>>,
}

pub(crate) fn fit_keys(
    map: &Map,
    pieces: &mut Vec<Piece>,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let items = Vec::from_iter(
        (0..pieces.len()).filter(|&at| pieces[at].role.is_item()).map(|at| item(at, &pieces[at], mapping)),
    );
    let keys = Vec::from_iter(items.iter().filter(|item| item.is_key));
    let (mut plain_locks, mut requirements, mut pairs) = (Vec::new(), Vec::new(), 0);
    for index in 0..pieces.len() {
        let piece = &pieces[index];
        let is_locked = piece.entity.attributes.claims_lock(mapping);
        if !piece.role.can_be_locked() {
            if is_locked && !piece.role.is_item() {
                notes.warn(format!(
                    "{} has a lock that is not modelled: say in a mapping file what it is",
                    piece.described(map)
                ));
            }
            continue;
        }
        pairs += keys.len();
        if pairs > MAX_PAIRS {
            return Err(too_many(MAX_PAIRS, "pairs of a door and a key"));
        }
        let name = piece.described(map);
        note_unread_fields(piece, &name, mapping, notes);
        if !pieces[index].settle_start(&name, mapping, notes) {
            continue;
        }
        let (piece, attributes) = (&pieces[index], &pieces[index].entity.attributes);
        let requirement = KeyRequirement::of(attributes, mapping);
        let wanted = if is_locked { requirement.names.clone() } else { Vec::new() };
        requirements.push((index, name.clone(), requirement));
        let own = mapping.qualifiers(&piece.title, piece.role);
        let is_namesake = |key: &&&Item| {
            let qualifiers = &key.qualifiers[0];
            let is_said = is_locked && position(&own, qualifiers).is_some();
            let is_denied = mapping.values(attributes, Meaning::Locked).contains(&&Value::Flag(false));
            qualifiers.iter().any(|word| !is_number(word)) && (is_said || own == *qualifiers && !is_denied)
        };
        let namesakes = Vec::from_iter(keys.iter().filter(is_namesake).map(|key| key.index));
        if wanted.is_empty() && !piece.is_locked() && !namesakes.is_empty() {
            notes.guess(format!("{name} opens with `{}`, as their names agree", pieces[namesakes[0]].title));
            pieces[index].keys = namesakes;
        }
        // 0 means "no key", unless a key bears it.
        let has_zero = |piece: &Piece| {
            let values = [Meaning::Key, Meaning::Name].map(|meaning| mapping.values(&piece.entity.attributes, meaning));
            values.concat().contains(&&Value::Text("0".to_owned()))
        };
        if has_zero(&pieces[index]) {
            let fitting = Vec::from_iter(keys.iter().map(|key| key.index).filter(|&key| has_zero(&pieces[key])));
            pieces[index].keys.extend(fitting);
        }
        let asks_for_key = mapping.values(&pieces[index].entity.attributes, Meaning::Key).contains(&&Value::Flag(true));
        if is_locked
            && wanted.is_empty()
            && (!pieces[index].has_opener() || asks_for_key && pieces[index].keys.is_empty())
        {
            plain_locks.push(index);
        }
        for wanted in &wanted {
            let qualifiers = mapping.qualifiers(wanted, Role::Key);
            let mut fitting = Vec::from_iter(
                items.iter().filter(|item| item.qualifiers.contains(&qualifiers)).map(|item| item.index),
            );
            if fitting.is_empty() {
                fitting.extend(keys.iter().map(|key| key.index).filter(|&key| pieces[key].entity.id == *wanted));
            }
            if qualifiers.is_empty() {
                plain_locks.push(index);
            } else if fitting.is_empty() {
                add_missing_key(index, wanted, map, pieces, notes);
            } else {
                pieces[index].keys.extend(fitting);
            }
        }
    }
    fit_plain_keys(&plain_locks, &keys, map, pieces, mapping, notes);
    for piece in pieces.iter_mut() {
        for openers in [&mut piece.keys, &mut piece.causes, &mut piece.closers] {
            openers.sort_unstable();
            openers.dedup();
        }
        if piece.causes.len() + usize::from(!piece.keys.is_empty()) > 1 {
            notes.guess(format!("{} can be opened in several ways, and one is enough", piece.described(map)));
        }
    }
    for (index, name, requirement) in requirements {
        let names = |&key: &usize| (key, (pieces[key].entity.id.clone(), item(key, &pieces[key], mapping).qualifiers));
        let names = FxHashMap::from_iter(pieces[index].keys.iter().filter(|_| requirement.is_list()).map(names));
        let is_named = |key: usize, wanted: &str| {
            names.get(&key).is_some_and(|(id, qualifiers)| {
                id == wanted || qualifiers.contains(&mapping.qualifiers(wanted, Role::Key))
            })
        };
        requirement.apply(&mut pieces[index], &name, is_named, mapping, notes);
    }
    Ok(())
}

fn item(index: usize, piece: &Piece, mapping: &Mapping) -> Item {
    let (attributes, is_key) = (&piece.entity.attributes, piece.role == Role::Key);
    let fields = [Meaning::Type, Meaning::Name, Meaning::Channel, Meaning::Key]
        .map(|meaning| mapping.texts(attributes, meaning));
    let names = [&*piece.title, &attributes.class].into_iter().chain(fields.concat());
    Item { index, is_key, qualifiers: names.map(|name| mapping.qualifiers(name, Role::Key)).collect() }
}

/// A lock that names no key takes a key that has no name, or else any that no other lock names.
fn fit_plain_keys(
    locks: &[usize],
    keys: &[&Item],
    map: &Map,
    pieces: &mut Vec<Piece>,
    mapping: &Mapping,
    notes: &mut Notes,
) {
    let claimed = FxHashSet::from_iter(pieces.iter().flat_map(|piece| piece.keys.iter().copied()));
    let mut spare = Vec::from_iter(keys.iter().filter(|key| !claimed.contains(&key.index)));
    let is_plain = |key: &&&Item| key.qualifiers[0].iter().all(|word| is_number(word));
    if spare.iter().any(is_plain) {
        spare.retain(is_plain);
    }
    for &lock in locks {
        pieces[lock].keys.extend(spare.iter().map(|key| key.index));
        if spare.is_empty() {
            add_missing_key(lock, "key", map, pieces, notes);
        }
    }
    if let (Some(key), false) = (spare.first(), locks.is_empty()) {
        let fate = if mapping.uses_keys_up == Some(false) { "is kept" } else { "is used up" };
        notes.guess(format!("a key such as `{}` opens any lock that names none, and {fate}", pieces[key.index].title));
        spare.iter().for_each(|key| pieces[key.index].is_used_up = mapping.uses_keys_up.unwrap_or(true));
    }
    claimed.into_iter().for_each(|key| pieces[key].is_used_up = mapping.uses_keys_up.unwrap_or(false));
}

fn add_missing_key(lock: usize, wanted: &str, map: &Map, pieces: &mut Vec<Piece>, notes: &mut Notes) {
    let (name, id) = (pieces[lock].described(map), format!("missing {}", words(wanted).join(" ")));
    notes.warn(format!("{name} needs `{wanted}`, which is not in the map: it stays locked until you place that key"));
    let made = pieces.iter().rev().take_while(|piece| piece.is_missing).position(|piece| piece.entity.id == id);
    if made.is_none() {
        pieces.push(Piece { is_missing: true, ..Piece::item(pieces[lock].area, id, wanted, Role::Key) });
    }
    let key = pieces.len() - 1 - made.unwrap_or(0);
    pieces[lock].keys.push(key);
}

/// A field that is not understood may be a lock by another name.
fn note_unread_fields(piece: &Piece, name: &str, mapping: &Mapping, notes: &mut Notes) {
    let is_unread = |(field, value): &&(String, Value)| {
        value.is_set()
            && !matches!(value, Value::Reference(_))
            && matches!(mapping.meaning(field), None | Some(Meaning::Effect))
            && mapping.role_named(field) != Some(piece.role)
    };
    for (field, _) in piece.entity.attributes.fields.iter().filter(is_unread).filter(|_| piece.role != Role::Switch) {
        notes.leave_out(format!("the field `{field}` of {name}"));
    }
}

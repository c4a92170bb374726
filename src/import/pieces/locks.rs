//! Matches locks with keys. A lock that nothing opens stays locked, and raises a question.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Need, Piece, needed};
use crate::base::diagnostic::Diagnostic;
use crate::import::Notes;
use crate::import::map::{MAX_ENTITIES, Map, Value, too_many};
use crate::import::mapping::{Field, Mapping, Meaning, Role};
use crate::import::words::{is_number, stems, words};

/// Each lock is compared with the others by the keys that fit it.
const MAX_PAIRS: usize = 64_000_000;

/// Says by what a lock may ask for an item.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Label {
    Name(Vec<String>),
    /// This is the title of a key, without the word for a key.
    Title(Vec<String>),
    Channel(Vec<String>),
    /// The name of a piece that is not known to be an item counts only if no item has it.
    Unknown(Vec<String>),
}

struct Locksmith<'l> {
    map: &'l Map,
    pieces: &'l mut Vec<Piece>,
    mapping: &'l Mapping,
    notes: &'l mut Notes,
    /// Items are listed by their area, if keys stay in their level.
    items: FxHashMap<(Option<usize>, Label), Rc<[usize]>>,
    missing: FxHashMap<String, usize>,
    /// A lock asks for one of these keys, and so they are no plain ones.
    claimed: FxHashSet<usize>,
}

pub(super) fn fit_keys(
    map: &Map,
    pieces: &mut Vec<Piece>,
    mapping: &Mapping,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    let is_ever_shut = |piece: &Piece| !piece.starts_open || !piece.closers.is_empty();
    let may_need = |piece: &Piece| {
        piece.role.can_be_locked() && is_ever_shut(piece) || piece.role == Role::Room && piece.claims_lock(mapping)
    };
    let locks = Vec::from_iter((0..pieces.len()).filter(|&index| may_need(&pieces[index])));
    pieces.iter_mut().filter(|piece| !is_ever_shut(piece)).for_each(|piece| piece.linked_keys.clear());
    let (items, missing, claimed) = Default::default();
    let mut locksmith = Locksmith { map, pieces, mapping, notes, items, missing, claimed };
    locksmith.list_items();
    locks.iter().for_each(|&lock| locksmith.fit_named(lock));
    locksmith.claim();
    locks.iter().for_each(|&lock| locksmith.fit_alike(lock));
    locksmith.claim();
    locksmith.fit_plain(&locks);
    if locksmith.pieces.iter().flat_map(|piece| &piece.keys).map(|need| need.among.len()).sum::<usize>() > MAX_PAIRS {
        return Err(too_many(MAX_PAIRS, "pairs of a lock and a key"));
    }
    locks.iter().for_each(|&lock| locksmith.count(lock));
    super::spending::settle(map, pieces, mapping, notes);
    Ok(())
}

impl Locksmith<'_> {
    fn scope_of(&self, piece: usize) -> Option<usize> {
        let stays = self.mapping.settings.keeps_keys_in_level(self.map.is_in_turn);
        stays.then_some(self.pieces[piece].area)
    }

    fn qualifiers(&self, name: &str) -> Vec<String> {
        stems(&self.mapping.words.qualifiers(name, Role::Key).join(" "))
    }

    fn list_items(&mut self) {
        let mut items = FxHashMap::<_, BTreeSet<usize>>::default();
        for (index, piece) in
            self.pieces.iter().enumerate().filter(|(_, piece)| piece.role.is_item() || piece.role == Role::Unknown)
        {
            let fields = [Meaning::Type, Meaning::Name, Meaning::Channel, Meaning::Key].into_iter();
            let fields = fields.flat_map(|meaning| piece.reading.values(meaning)).filter_map(Value::written);
            let names = [
                &*piece.title,
                &piece.entity.attributes.name,
                &piece.entity.attributes.class,
                &piece.entity.id,
                piece.reading.name(),
            ];
            let names = names.into_iter().chain(fields).map(|name| self.qualifiers(name));
            let mut labels =
                Vec::from_iter(names.map(if piece.role == Role::Unknown { Label::Unknown } else { Label::Name }));
            if piece.role == Role::Key {
                labels
                    .extend(piece.channels().map(Label::Channel).chain([Label::Title(self.qualifiers(&piece.title))]));
            }
            labels
                .into_iter()
                .for_each(|label| _ = items.entry((self.scope_of(index), label)).or_default().insert(index));
        }
        self.items = items.into_iter().map(|(label, members)| (label, members.into_iter().collect())).collect();
    }

    fn labelled(&self, lock: usize, label: Label) -> Option<Rc<[usize]>> {
        self.items.get(&(self.scope_of(lock), label)).cloned()
    }

    fn claim(&mut self) {
        self.claimed = needed(self.pieces.iter().flat_map(|piece| &piece.keys));
    }

    /// Gives a lock the keys that it refers to or names. It needs all of a list.
    fn fit_named(&mut self, lock: usize) {
        let piece = &self.pieces[lock];
        let is_denied = piece.reading.flag(Meaning::Locked) == Some(false);
        let fields =
            piece.reading.fields.iter().filter(|field| matches!(field.meaning, Some(Meaning::Key | Meaning::Locked)));
        let (mut wanted, mut lists) = (Vec::new(), BTreeSet::new());
        for field in fields.filter(|field| !is_denied && count_in(field, piece).is_none()) {
            // 0 means "no key", unless a key bears it.
            let zero = field
                .value
                .written()
                .filter(|&text| text == "0" && self.labelled(lock, Label::Name(words(text))).is_some());
            let text = field
                .value
                .text()
                .or(zero)
                .filter(|text| field.meaning == Some(Meaning::Key) || !["1", "yes"].contains(text));
            let names = text.into_iter().flat_map(|text| text.split([',', ';', '+', '&', '\n'])).map(str::trim);
            wanted.extend(names.filter(|name| !self.qualifiers(name).is_empty()).map(str::to_owned));
            lists.extend(text.map(|_| Vec::from_iter(stems(&field.name).into_iter().filter(|word| !is_number(word)))));
        }
        if lists.len() > 1 && wanted.len() > 1 {
            let question = format!(
                "Does {} need all of `{}`, which are in different fields?",
                piece.described(self.map),
                wanted.join("`, `")
            );
            self.notes.ask(piece.question_id("key-fields"), question, "It needs them all.").at(piece.place());
        }
        let linked = std::mem::take(&mut self.pieces[lock].linked_keys);
        let is_listed = self.pieces[lock].reading.fields.iter().any(|field| matches!(field.value, Value::Reference(_)));
        // Keys that each refer to the lock are alike, but those that it refers to are a list.
        let mut sorts = Vec::from_iter(linked.chunks(if is_listed { 1 } else { linked.len().max(1) }).map(Rc::from));
        sorts.extend(wanted.iter().filter_map(|name| self.named(lock, name)));
        if self.mapping.settings.takes_any_key && sorts.len() > 1 {
            sorts = vec![BTreeSet::from_iter(sorts.iter().flat_map(|keys| keys.iter().copied())).into_iter().collect()];
        }
        let mut counts = BTreeMap::<Rc<[usize]>, usize>::new();
        sorts.into_iter().for_each(|keys| *counts.entry(keys).or_default() += 1);
        self.pieces[lock].keys = counts.into_iter().map(|(keys, count)| Need { count, ..Need::any(keys) }).collect();
    }

    fn named(&mut self, lock: usize, name: &str) -> Option<Rc<[usize]>> {
        let unknown = || self.labelled(lock, Label::Unknown(self.qualifiers(name)));
        let Some(found) = self.labelled(lock, Label::Name(self.qualifiers(name))).or_else(unknown) else {
            return self.missing_key(lock, name);
        };
        if self.pieces[found[0]].role == Role::Unknown {
            self.notes.guess(format!("a lock needs `{name}`, so it is a key"));
            found.iter().for_each(|&key| self.pieces[key].role = Role::Key);
        }
        Some(found)
    }

    /// Gives a lock that names no key those of its channel, or of its own name.
    fn fit_alike(&mut self, lock: usize) {
        let piece = &self.pieces[lock];
        if !piece.keys.is_empty() || piece.reading.flag(Meaning::Locked) == Some(false) {
            return;
        }
        let by_channel = piece.channels().find_map(|channel| self.labelled(lock, Label::Channel(channel)));
        let own = stems(&self.mapping.words.qualifiers(&piece.title, piece.role).join(" "));
        // A lock that says that it is one may have more words than its key.
        let shortest = if piece.claims_lock(self.mapping) { 1 } else { own.len().max(1) };
        let parts = (shortest..=own.len().min(6)).rev().flat_map(|length| own.windows(length));
        let mut parts = parts.filter(|part| piece.causes.is_empty() && part.iter().any(|word| !is_number(word)));
        let by_name = || parts.find_map(|part| self.labelled(lock, Label::Title(part.to_vec())));
        let is_numbered = |keys: &Rc<[usize]>| {
            self.claimed.contains(&keys[0]) && piece.channels().flatten().all(|word| is_number(&word))
        };
        if let Some(keys) = by_channel.filter(|keys| !is_numbered(keys)).or_else(by_name) {
            self.pieces[lock].keys.push(Need::any(keys));
        }
    }

    /// A lock that names no key takes a key that has no name, or else any that no other lock names.
    fn fit_plain(&mut self, locks: &[usize]) {
        let mut spares = BTreeMap::<_, [Vec<usize>; 2]>::new();
        for key in
            (0..self.pieces.len()).filter(|key| self.pieces[*key].role == Role::Key && !self.claimed.contains(key))
        {
            let is_named = self.qualifiers(&self.pieces[key].title).iter().any(|word| !is_number(word));
            spares.entry(self.scope_of(key)).or_default()[usize::from(is_named)].push(key);
        }
        let plainest =
            |[plain, named]: [Vec<usize>; 2]| Rc::<[usize]>::from(if plain.is_empty() { named } else { plain });
        let spares = BTreeMap::from_iter(spares.into_iter().map(|(scope, keys)| (scope, plainest(keys))));
        for &lock in locks {
            let piece = &self.pieces[lock];
            let is_bare = |value: &Value| {
                *value == Value::Flag(true) || value.text().is_some_and(|name| self.qualifiers(name).is_empty())
            };
            let asks_for_key = piece.reading.values(Meaning::Key).any(is_bare);
            let names_none = piece.reading.texts(Meaning::Key).next().is_none() || !self.needs_all(lock);
            let has_no_other = !piece.has_opener() && names_none;
            let is_told_of_openers =
                piece.reading.fields.iter().any(|field| field.is_given && field.meaning == Some(Meaning::Targets));
            if piece.claims_lock(self.mapping) && (asks_for_key || has_no_other && !is_told_of_openers) {
                let keys = spares.get(&self.scope_of(lock)).cloned().or_else(|| self.missing_key(lock, "key"));
                self.pieces[lock].keys.extend(keys.map(Need::any));
            }
        }
    }

    fn needs_all(&self, lock: usize) -> bool {
        self.pieces[lock].reading.texts(Meaning::KeyCount).any(|text| text.eq_ignore_ascii_case("all"))
    }

    fn count_of(&self, lock: usize) -> Option<usize> {
        let piece = &self.pieces[lock];
        let own = piece
            .reading
            .number(Meaning::KeyCount)
            .filter(|_| piece.role != Role::Chest || piece.reading.texts(Meaning::Contents).next().is_none());
        let count = own.or_else(|| piece.reading.fields.iter().find_map(|field| count_in(field, piece)))?;
        Some((count as usize).clamp(1, MAX_ENTITIES))
    }

    /// Applies the number of keys that a lock asks for.
    fn count(&mut self, lock: usize) {
        let (needs_all, count, mut needs) =
            (self.needs_all(lock), self.count_of(lock), std::mem::take(&mut self.pieces[lock].keys));
        let (piece, is_only) = (&self.pieces[lock], needs.len() == 1);
        for need in &mut needs {
            need.count =
                if needs_all { need.supply(self.pieces) } else { count.filter(|_| is_only).unwrap_or(need.count) };
            if need.count > 1 && need.count > need.supply(self.pieces) {
                let (name, supply) = (piece.described(self.map), need.supply(self.pieces));
                let question =
                    format!("Where are the other keys of {name}? It needs {}, and the map has {supply}.", need.count);
                self.notes.ask(piece.question_id("no-key"), question, "It stays locked.").at(piece.place());
            }
        }
        if !needs.is_empty() && !piece.causes.is_empty() {
            let question = format!("Does {} need both its key and its switch?", piece.described(self.map));
            self.notes.ask(piece.question_id("key-or-switch"), question, "Either opens it.").at(piece.place());
        }
        self.pieces[lock].keys = needs;
    }

    /// Puts the key off stage, for the designer to place. To need all of what a level lacks is to need nothing.
    fn missing_key(&mut self, lock: usize, name: &str) -> Option<Rc<[usize]>> {
        if self.needs_all(lock) {
            return None;
        }
        let (piece, id) = (&self.pieces[lock], format!("missing {}", words(name).join(" ")));
        let question = format!(
            "What opens {}? It needs `{name}`, which is not in its reach on the map.",
            piece.described(self.map)
        );
        let asked = self.notes.ask(piece.question_id("no-key"), question, "It stays locked.").at(piece.place());
        asked.answer(&piece.reading.subject, "{key: CLASS}").answer(&piece.reading.subject, "{opened-by: CLASS}");
        let key = *self.missing.entry(id.clone()).or_insert(self.pieces.len());
        if key == self.pieces.len() {
            self.pieces.push(Piece { is_missing: true, ..Piece::made(self.pieces[lock].area, id, name, Role::Key) });
        }
        Some(Rc::new([key]))
    }
}

/// `keys: 3` is a count, where `keys: [3, 4]` and `key: 3` would be names.
fn count_in(field: &Field, piece: &Piece) -> Option<f64> {
    let count = field.value.text().filter(|_| field.meaning == Some(Meaning::Key))?.parse().ok()?;
    let is_alone = piece.reading.fields.iter().filter(|other| other.name == field.name).count() == 1;
    (is_alone && words(&field.name).iter().any(|word| word == "keys")).then_some(count)
}

//! Writes the rules of an imported level, and only those that its pieces need.

mod actions;
mod reactions;

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde_json::{Value as Json, json};

use super::draft::Draft;
use crate::import::mapping::Role;
use crate::import::pieces::{Need, Piece, needed};

pub(super) struct Rules<'r> {
    draft: &'r Draft<'r>,
    locks: Vec<(&'r Piece, &'r str)>,
    /// These items open something.
    keys: FxHashSet<usize>,
    /// These pieces are within reach of more rooms than `near` would say.
    far_rooms: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'r> Rules<'r> {
    pub fn new(draft: &'r Draft<'r>) -> Self {
        let pieces = &draft.puzzle.pieces;
        let locks = draft.of(Role::can_be_locked).map(|(index, name)| (&pieces[index], name));
        let locks = Vec::from_iter(locks.filter(|(piece, _)| piece.is_locked()));
        let keys = needed(locks.iter().flat_map(|(lock, _)| &lock.keys));
        let standing = draft
            .of(|role| !role.is_way())
            .map(|(index, _)| (index, BTreeSet::from_iter(pieces[index].other_rooms.iter().copied())));
        let (mut far_rooms, mut firsts) = (BTreeMap::from_iter(standing), BTreeMap::new());
        for (passage, door) in draft
            .puzzle
            .passages
            .iter()
            .flat_map(|own| own.piece.iter().chain(&own.behind).map(move |&door| (own, door)))
        {
            let first =
                if passage.piece == Some(door) { *firsts.entry(door).or_insert(passage.ends) } else { [usize::MAX; 2] };
            // In a side view, a door behind another has no passage of its own.
            let is_far = |room: &&usize| {
                !first.contains(room)
                    && !pieces[door].keys.is_empty()
                    && (passage.piece == Some(door) || draft.plan.is_side_view)
            };
            far_rooms
                .entry(door)
                .or_default()
                .extend(passage.ends[..if passage.is_one_way { 1 } else { 2 }].iter().filter(is_far));
        }
        far_rooms.retain(|piece, rooms| !rooms.is_empty() && draft.pieces.contains_key(piece));
        Self { draft, keys, locks, far_rooms }
    }

    fn piece(&self, index: usize) -> &'r Piece {
        &self.draft.puzzle.pieces[index]
    }

    /// Returns a piece's kind and the kind's parent, unless it is a plain `door`, `item` or `character`.
    pub fn kind(&self, index: usize) -> Option<(&'static str, &'static str)> {
        match self.piece(index).role {
            role if role.is_way() => (!self.piece(index).keys.is_empty()).then_some(("lock", "door")),
            role if role == Role::Key || self.keys.contains(&index) => Some(("key", "item")),
            role @ (Role::Chest | Role::Switch | Role::Plate | Role::Trigger | Role::Exit) => {
                Some((role.word(), "fixture"))
            }
            Role::Enemy => Some(("monster", "character")),
            Role::Person => Some(("person", "character")),
            _ => None,
        }
    }

    /// Returns the key of a lock that takes just one, which is not counted.
    fn only_key(&self, lock: &'r Piece) -> Option<&'r Need> {
        lock.keys.first().filter(|need| lock.keys.len() == 1 && !self.draft.tallies.numbers.contains_key(&need.among))
    }

    fn is_signalled(&self, lock: &Piece) -> bool {
        !lock.follows_causes(&self.draft.puzzle.pieces)
    }

    pub fn numbers(&self) -> Json {
        let tallies = &self.draft.tallies;
        let most = |items: &[usize]| items.iter().map(|&item| self.piece(item).worth()).sum::<usize>();
        let mut demands = BTreeMap::<&[usize], usize>::new();
        self.draft.puzzle.needs().for_each(|need| {
            _ = demands.entry(&need.among).and_modify(|own| *own = need.count.max(*own)).or_insert(need.count)
        });
        let numbers = tallies
            .numbers
            .iter()
            .map(|(items, name)| (name.clone(), json!([0, most(items).max(demands[&items[..]])])));
        let worth = tallies
            .worths
            .values()
            .max()
            .filter(|_| tallies.has_piles())
            .map(|max| ("worth".to_owned(), json!([0, max])));
        numbers.chain(worth).collect()
    }

    /// Lists the relations that are tested although nothing in the map can make them true.
    pub fn optional(&self) -> Vec<&'static str> {
        let has_bare_plate =
            self.draft.of(|role| role == Role::Plate).any(|(plate, _)| self.piece(plate).keys.is_empty());
        let has_sealed_lock = self.locks.iter().any(|(lock, _)| !lock.has_opener() && !lock.starts_open);
        [(has_bare_plate, "pressed"), (has_sealed_lock, "open")]
            .into_iter()
            .filter_map(|(is_so, word)| is_so.then_some(word))
            .collect()
    }

    pub fn facts(&self) -> Vec<String> {
        let (names, tallies, mut facts) = (&self.draft.pieces, &self.draft.tallies, Vec::new());
        for &(lock, name) in &self.locks {
            facts.extend((!lock.role.is_way()).then(|| format!("{name} is locked")));
            facts.extend(lock.starts_open.then(|| format!("{name} is open")));
            for need in self.only_key(lock).into_iter() {
                facts.push(format!("{} fits {name}", names[&need.among[0]]));
                facts.extend(need.is_used_up.then(|| format!("{name} keeps {}", names[&need.among[0]])));
            }
            facts.extend(
                lock.causes
                    .iter()
                    .filter(|_| self.is_signalled(lock))
                    .map(|cause| format!("{} opens {name}", names[cause])),
            );
            facts.extend(lock.closers.iter().map(|cause| format!("{} shuts {name}", names[cause])));
        }
        for (items, number) in &tallies.numbers {
            facts.extend(
                items.iter().filter_map(|item| names.get(item)).map(|name| format!("{name} is one-of-{number}")),
            );
            let is_held = |item: &&usize| self.piece(**item).holder == Some(self.draft.puzzle.hero);
            let held = items.iter().filter(is_held).map(|&item| self.piece(item).worth()).sum::<usize>();
            facts.extend((held > 0).then(|| format!("{} {number} = {held}", names[&self.draft.puzzle.hero])));
        }
        let piles = tallies.worths.iter().filter(|_| tallies.has_piles());
        facts.extend(piles.filter_map(|(item, worth)| Some(format!("{} worth = {worth}", names.get(item)?))));
        for (piece, rooms) in &self.far_rooms {
            facts.extend(
                rooms.iter().map(|room| format!("{} is reached-from {}", names[piece], self.draft.rooms[room])),
            );
        }
        facts
    }

    /// Returns the kinds of the locked pieces that are `wanted`.
    fn kinds_of_locks(&self, door: &'static str, wanted: impl Fn(&'r Piece) -> bool) -> Json {
        let kind = |(lock, _): &(&Piece, &str)| if lock.role.is_way() { door } else { lock.role.word() };
        one_or_list(
            BTreeSet::from_iter(self.locks.iter().filter(|(lock, _)| wanted(lock)).map(kind)).into_iter().collect(),
        )
    }

    /// Returns the kinds of what the pieces of `role` open, and of what they shut.
    fn worked_by(&self, role: Role) -> [Json; 2] {
        let has_role = |senders: &[usize]| senders.iter().any(|&sender| self.piece(sender).role == role);
        [
            self.kinds_of_locks("door", |lock| has_role(&lock.causes) && self.is_signalled(lock)),
            self.kinds_of_locks("door", |lock| has_role(&lock.closers)),
        ]
    }

    /// Returns the effect `first`, and those that open and shut all that `what` is linked to.
    fn setting_off(&self, role: Role, first: Option<&str>) -> Vec<Json> {
        let [opened, shut] = self.worked_by(role);
        // What is both opened and shut is toggled, as each test reads the state before the step.
        let opens =
            Vec::from_iter(["what opens target"].into_iter().chain((!shut.is_null()).then_some("target is not open")));
        let signals = [
            (opened, opens, "target is open"),
            (shut, vec!["what shuts target", "target is open"], "target is not open"),
        ];
        let effect = |(kinds, tests, result): (Json, Vec<&str>, &str)| {
            (!kinds.is_null()).then(|| json!({"each": {"target": kinds}, "if": tests, "then": [result]}))
        };
        first.map(Json::from).into_iter().chain(signals.into_iter().filter_map(effect)).collect()
    }

    fn is_ever_far(&self, is_wanted: impl Fn(Role) -> bool) -> bool {
        self.far_rooms.keys().any(|&piece| is_wanted(self.piece(piece).role))
    }

    /// Returns the condition that the hero can reach `target`, which is a piece of a wanted role.
    fn near(&self, target: &str, is_wanted: impl Fn(Role) -> bool) -> Json {
        let far =
            json!({"some": {"place": "room"}, "where": ["who in place", format!("{target} is reached-from place")]});
        let near = json!(format!("who near {target}"));
        if self.is_ever_far(is_wanted) { json!({"any": [near, far]}) } else { near }
    }
}

/// Returns the parameters of an action that the hero does to one thing.
fn on(what: impl Into<Json>) -> Json {
    json!({"who": "hero", "what": what.into()})
}

fn one_or_list(names: Vec<&str>) -> Json {
    if names.len() > 1 { names.into() } else { names.first().copied().into() }
}

//! Writes the kinds, facts, actions and reactions of an imported level, and only those that its pieces need.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::conditions::any_of;
use super::draft::Draft;
use crate::import::mapping::{Meaning, Role};
use crate::import::pieces::{Need, Piece};

pub(super) struct Rules<'r> {
    draft: &'r Draft<'r>,
    locks: Vec<(&'r Piece, &'r str)>,
    /// These items open something.
    keys: BTreeSet<usize>,
    /// These pieces are within reach of more rooms than `near` would say.
    far_rooms: BTreeMap<usize, BTreeSet<usize>>,
}

impl<'r> Rules<'r> {
    pub fn new(draft: &'r Draft<'r>) -> Self {
        let pieces = &draft.puzzle.pieces;
        let locks = draft.of(Role::can_be_locked).map(|(index, name)| (&pieces[index], name));
        let locks = Vec::from_iter(locks.filter(|(piece, _)| piece.is_locked()));
        let sets = BTreeSet::from_iter(locks.iter().flat_map(|(lock, _)| &lock.keys).map(|need| &need.among));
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
        Self { draft, keys: sets.into_iter().flat_map(|keys| keys.iter().copied()).collect(), locks, far_rooms }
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

    fn unlocked_and_near(&self, role: Role) -> Vec<Json> {
        let is_free = json!({"any": ["what is not locked", "what is open"]});
        let has_locks = self.locks.iter().any(|(lock, _)| lock.role == role);
        [self.near("what", |own| own == role)].into_iter().chain(has_locks.then_some(is_free)).collect()
    }

    pub fn actions(&self) -> Json {
        let mut actions = Actions(json!({}));
        self.add_unlocking(&mut actions);
        self.add_taking(&mut actions);
        self.add_weighing(&mut actions);
        let has = |role| self.draft.has(role);
        if has(Role::Switch) {
            let effects = self.setting_off(Role::Switch, Some("what is pulled"));
            actions.add(
                "press",
                on("switch"),
                self.unlocked_and_near(Role::Switch),
                effects,
                ["operate", "{who} works {what}."],
            );
        }
        if has(Role::Chest) {
            let has_locks = self.locks.iter().any(|(lock, _)| lock.role == Role::Chest);
            let mut needs = vec![self.near("what", |role| role == Role::Chest), json!("what is not open")];
            needs.extend(has_locks.then(|| json!("what is not locked")));
            actions.add("open", on("chest"), needs, vec![json!("what is open")], ["open", "{who} opens {what}."]);
        }
        if has(Role::Enemy) {
            let needs = vec![self.near("what", |role| role == Role::Enemy), json!("what is not down")];
            let effects = self.setting_off(Role::Enemy, Some("what is down"));
            actions.add("defeat", on("monster"), needs, effects, ["strike", "{who} defeats {what}."]);
        }
        self.add_looting(&mut actions);
        if has(Role::Exit) {
            let effects = vec![json!("who is out")];
            actions.add(
                "reach",
                on("exit"),
                self.unlocked_and_near(Role::Exit),
                effects,
                ["rejoice", "{who} reaches {what}."],
            );
        }
        actions.0
    }

    /// Locks that take several keys, or counted ones, share an action if they have the same needs.
    fn add_unlocking(&self, actions: &mut Actions) {
        let at_lock = [self.near("what", Role::can_be_locked), json!("what is not open")];
        let kinds = self.kinds_of_locks("lock", |lock| self.only_key(lock).is_some());
        if !kinds.is_null() {
            let needs = [&at_lock[..], &[json!("who has tool"), json!("tool fits what")]].concat();
            let spends = self.locks.iter().any(|(lock, _)| self.only_key(lock).is_some_and(|need| need.is_used_up));
            let mut effects = vec![json!("what is open")];
            effects.extend(spends.then(|| json!({"if": ["what keeps tool"], "then": ["not who has tool"]})));
            let with = json!({"who": "hero", "what": kinds, "tool": "key"});
            actions.add("unlock", with, needs, effects, ["unlock", "{who} unlocks {what} with {tool}."]);
        }
        let mut groups = BTreeMap::<&[Need], Vec<&str>>::new();
        for &(lock, name) in
            self.locks.iter().filter(|(lock, _)| !lock.keys.is_empty() && self.only_key(lock).is_none())
        {
            groups.entry(&lock.keys).or_default().push(name);
        }
        for (keys, locks) in groups {
            let name = match (keys, self.draft.tallies.numbers.get(&keys[0].among)) {
                ([Need { count: 1, .. }], Some(number)) => format!("use-{number}"),
                _ => format!("unlock-{}", locks[0]),
            };
            let name = if actions.0[&name].is_null() { name } else { format!("unlock-{}", locks[0]) };
            let needs = [&at_lock[..], &self.draft.conditions(keys, "who")].concat();
            let effects = [vec![json!("what is open")], self.draft.spending(keys)].concat();
            actions.add(&name, on(one_or_list(locks)), needs, effects, ["unlock", "{who} unlocks {what}."]);
        }
    }

    /// Returns the effects of getting `what`.
    fn getting(&self) -> Vec<Json> {
        let amount = if self.draft.tallies.has_piles() { "what worth" } else { "1" };
        let counting = |number: &String| json!({"if": [format!("what is one-of-{number}")], "then": [format!("who {number} += {amount}")]});
        [json!("who has what")].into_iter().chain(self.draft.tallies.numbers.values().map(counting)).collect()
    }

    fn add_taking(&self, actions: &mut Actions) {
        if self.draft.of(Role::is_item).any(|(item, _)| self.piece(item).holder.is_none()) {
            let (mut needs, mut effects) = (vec![self.near("what", Role::is_item)], self.getting());
            if self.is_ever_far(Role::is_item) {
                needs.push(json!("what is not taken"));
                effects.push(json!("what is taken"));
            }
            actions.add("take", on("item"), needs, effects, ["take", "{who} takes {what}."]);
        }
    }

    fn add_looting(&self, actions: &mut Actions) {
        let holders =
            self.draft.of(Role::is_item).filter_map(|(item, _)| Some(self.piece(self.piece(item).holder?).role));
        let holders = BTreeSet::from_iter(holders);
        for (role, kind, name, state, wording) in [
            (Role::Chest, "chest", "loot", Some("holder is open"), ["take", "{who} takes {what} from {holder}."]),
            (Role::Enemy, "monster", "search", Some("holder is down"), ["search", "{who} finds {what} on {holder}."]),
            (Role::Person, "person", "ask", None, ["talk", "{who} gets {what} from {holder}."]),
        ] {
            if holders.contains(&role) {
                let needs = [self.near("holder", |own| own == role), json!("holder has what")]
                    .into_iter()
                    .chain(state.map(Json::from));
                actions.add(
                    name,
                    json!({"who": "hero", "holder": kind, "what": "item"}),
                    needs.collect(),
                    self.getting(),
                    wording,
                );
            }
        }
    }

    /// The hero brings along the blocks that they have come to, as a number.
    fn add_weighing(&self, actions: &mut Actions) {
        let mut groups = BTreeMap::<&String, Vec<&str>>::new();
        for (plate, name) in self.draft.of(|role| role == Role::Plate) {
            let numbers = self.piece(plate).keys.iter().map(|need| &self.draft.tallies.numbers[&need.among]);
            numbers.for_each(|number| groups.entry(number).or_default().push(name));
        }
        for (number, plates) in groups {
            let (with, near) = (on(one_or_list(plates)), self.near("what", |role| role == Role::Plate));
            let needs = vec![near.clone(), json!("what is not pressed"), json!(format!("who {number} >= 1"))];
            let effects =
                [self.setting_off(Role::Plate, Some("what is pressed")), vec![json!(format!("who {number} -= 1"))]]
                    .concat();
            actions.add(
                &format!("put-{number}"),
                with.clone(),
                needs,
                effects,
                ["operate", "{who} weighs {what} down."],
            );
            let effects = vec![json!("what is not pressed"), json!(format!("who {number} += 1"))];
            actions.add(
                &format!("remove-{number}"),
                with,
                vec![near, json!("what is pressed")],
                effects,
                ["operate", "{who} clears {what}."],
            );
        }
    }

    pub fn reactions(&self) -> Json {
        let mut reactions = json!({});
        if self.draft.has(Role::Trigger) {
            let is_tested = |(lock, _): &(&Piece, &str)| {
                !self.is_signalled(lock) && lock.causes.iter().any(|&own| self.piece(own).role == Role::Trigger)
            };
            let is_needed = self.draft.puzzle.needs().any(|need| self.piece(need.among[0]).role == Role::Trigger);
            // Otherwise a trigger that toggles would never stop.
            let is_once = !self.worked_by(Role::Trigger)[1].is_null() || self.locks.iter().any(is_tested) || is_needed;
            let when = [self.near("what", |role| role == Role::Trigger)]
                .into_iter()
                .chain(is_once.then(|| json!("what is not tripped")));
            let says = if is_once { "{who} sets off {what}." } else { "{who} sets off {what}, and a way opens." };
            reactions["trip"] = json!({"with": on("trigger"), "when": Json::from_iter(when), "effects": self.setting_off(Role::Trigger, is_once.then_some("what is tripped")), "panel": "swing-open", "says": says});
        }
        for &(lock, name) in self.locks.iter().filter(|(lock, _)| !self.is_signalled(lock)) {
            let states = |prefix: &str| {
                Vec::from_iter(
                    lock.causes.iter().map(|&cause| vec![json!(format!("{prefix}{}", self.draft.done(cause, "")))]),
                )
            };
            let [holds, fails] = if lock.needs_all_causes {
                [states("").concat(), any_of(states("not "))]
            } else {
                [any_of(states("")), states("not ").concat()]
            };
            let reaction = |when: Vec<Json>, effect: &str, says: &str| json!({"with": {"what": name}, "when": when, "effects": [effect], "panel": "swing-open", "says": says});
            reactions[format!("{name}-opens")] = reaction(holds, "what is open", "{what} opens.");
            let stays_open = lock.reading.flag(Meaning::StaysOpen) == Some(true)
                || !lock.keys.is_empty()
                || lock.role == Role::Chest;
            if !stays_open && lock.causes.iter().any(|&cause| self.piece(cause).role == Role::Plate) {
                reactions[format!("{name}-shuts")] = reaction(fails, "what is not open", "{what} shuts.");
            }
        }
        reactions
    }
}

struct Actions(Json);

impl Actions {
    fn add(&mut self, name: &str, with: Json, needs: Vec<Json>, effects: Vec<Json>, [panel, says]: [&str; 2]) {
        self.0[name] = json!({"with": with, "needs": needs, "effects": effects, "panel": panel, "says": says});
    }
}

/// Returns the parameters of an action that the hero does to one thing.
fn on(what: impl Into<Json>) -> Json {
    json!({"who": "hero", "what": what.into()})
}

fn one_or_list(names: Vec<&str>) -> Json {
    if names.len() > 1 { names.into() } else { names.first().copied().into() }
}

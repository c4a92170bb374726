//! Writes what the hero of an imported level can do.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value as Json, json};

use super::{Rules, on, one_or_list};
use crate::import::mapping::Role;
use crate::import::pieces::Need;

impl Rules<'_> {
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
}

struct Actions(Json);

impl Actions {
    fn add(&mut self, name: &str, with: Json, needs: Vec<Json>, effects: Vec<Json>, [panel, says]: [&str; 2]) {
        self.0[name] = json!({"with": with, "needs": needs, "effects": effects, "panel": panel, "says": says});
    }
}

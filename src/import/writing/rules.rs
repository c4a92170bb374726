//! Writes the kinds, facts, actions and reactions of an imported level, and only those that its pieces need.

use std::collections::BTreeSet;

use serde_json::{Value as Json, json};

use super::draft::Draft;
use crate::import::mapping::roles::Role;
use crate::import::pieces::Piece;

impl Draft<'_> {
    fn locks(&self) -> impl Iterator<Item = (&Piece, &str)> {
        self.of(Role::can_be_locked)
            .map(|(index, name)| (&self.puzzle.pieces[index], name))
            .filter(|(piece, _)| piece.is_locked())
    }

    /// Returns a piece's kind and the kind's parent, unless it is a plain `door`, `item` or `character`.
    pub fn kind(&self, index: usize, keys: &BTreeSet<usize>) -> Option<(&'static str, &'static str)> {
        match self.puzzle.pieces[index].role {
            role if role.is_way() => (!self.puzzle.pieces[index].keys.is_empty()).then_some(("lock", "door")),
            role if role == Role::Key || keys.contains(&index) => Some(("key", "item")),
            role @ (Role::Chest | Role::Switch | Role::Trigger | Role::Exit) => Some((role.word(), "fixture")),
            Role::Enemy => Some(("monster", "character")),
            Role::Person => Some(("person", "character")),
            _ => None,
        }
    }

    /// Returns the items that open something.
    pub fn keys(&self) -> BTreeSet<usize> {
        self.locks().flat_map(|(lock, _)| lock.keys.iter().copied()).collect()
    }

    pub fn numbers(&self) -> Json {
        let max = self.locks().map(|(lock, _)| lock.keys_needed).max().filter(|&max| max > 1);
        max.map_or(json!({}), |max| json!({"keyholes": [0, max]}))
    }

    pub fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        for (lock, name) in self.locks() {
            facts.extend((!lock.role.is_way()).then(|| format!("{name} is locked")));
            facts.extend(lock.starts_open.then(|| format!("{name} is open")));
            facts.extend((lock.keys_needed > 1).then(|| format!("{name} keyholes = {}", lock.keys_needed)));
            let fits = if lock.keys_needed > 1 { "counts-for" } else { "fits" };
            facts.extend(lock.keys.iter().map(|key| format!("{} {fits} {name}", self.pieces[key])));
            for (keys, key) in lock.spares.iter().flat_map(|keys| keys.iter().map(move |key| (keys, key))) {
                let others = keys.iter().filter(|&other| other != key);
                facts.extend(
                    others.map(|other| format!("{} stands-in-for {} {name}", self.pieces[key], self.pieces[other])),
                );
            }
            facts.extend(lock.causes.iter().map(|cause| format!("{} opens {name}", self.pieces[cause])));
            facts.extend(lock.closers.iter().map(|cause| format!("{} shuts {name}", self.pieces[cause])));
        }
        let keys = self.keys();
        let used_up = Vec::from_iter(keys.iter().filter(|&&key| self.puzzle.pieces[key].is_used_up));
        facts.extend(
            used_up
                .iter()
                .filter(|_| used_up.len() < keys.len())
                .map(|key| format!("{} is single-use", self.pieces[key])),
        );
        facts
    }

    /// Returns the kinds of the locked pieces that are `wanted`.
    fn kinds_of_locks(&self, door: &'static str, wanted: impl Fn(&Piece) -> bool) -> Json {
        let kind = |(lock, _): (&Piece, &str)| if lock.role.is_way() { door } else { lock.role.word() };
        one_or_list(BTreeSet::from_iter(self.locks().filter(|(lock, _)| wanted(lock)).map(kind)))
    }

    /// Returns the kinds of what the pieces of `role` open, and of what they shut.
    fn worked_by(&self, role: Role) -> [Json; 2] {
        let has_role = |senders: &[usize]| senders.iter().any(|&sender| self.puzzle.pieces[sender].role == role);
        [
            self.kinds_of_locks("door", |lock| has_role(&lock.causes)),
            self.kinds_of_locks("door", |lock| has_role(&lock.closers)),
        ]
    }

    /// Returns the effect `first`, and those that open and shut all that `what` is linked to.
    fn setting_off(&self, role: Role, first: Option<&str>) -> Json {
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

    /// Returns the action for locks that take one key, or for those that take several.
    fn unlocking(&self, takes_several: bool) -> Option<Json> {
        let is_wanted = |lock: &Piece| !lock.keys.is_empty() && (lock.keys_needed > 1) == takes_several;
        let (keys, locks) =
            (self.keys(), Some(self.kinds_of_locks("lock", is_wanted)).filter(|kinds| !kinds.is_null())?);
        let (fits, says, mut effects) = match takes_several {
            false => ("tool fits what", "{who} unlocks {what} with {tool}.", vec![json!("what is open")]),
            true => {
                let last = json!({"if": ["what keyholes <= 1"], "then": ["what is open"]});
                let effects = vec![json!("not tool counts-for what"), json!("what keyholes -= 1"), last];
                ("tool counts-for what", "{who} turns {tool} in {what}.", effects)
            }
        };
        if takes_several && self.locks().any(|(lock, _)| !lock.spares.is_empty()) {
            effects.push(json!({"each": {"spare": "key"}, "if": ["spare stands-in-for tool what"], "then": ["not spare counts-for what"]}));
        }
        match keys.iter().filter(|&&key| self.puzzle.pieces[key].is_used_up).count() {
            0 => {}
            all if all == keys.len() => effects.push(json!("not who has tool")),
            _ => effects.push(json!({"if": ["tool is single-use"], "then": ["not who has tool"]})),
        }
        Some(json!({"with": {"who": "hero", "what": locks, "tool": "key"},
                    "needs": ["who near what", "what is not open", "who has tool", fits],
                    "effects": effects, "panel": "unlock", "says": says}))
    }

    fn within_reach(&self, role: Role) -> Vec<Json> {
        let is_free = json!({"any": ["what is not locked", "what is open"]});
        [json!("who near what")]
            .into_iter()
            .chain(self.locks().any(|(lock, _)| lock.role == role).then_some(is_free))
            .collect()
    }

    pub fn actions(&self) -> Json {
        let mut actions = json!({});
        for (name, takes_several) in [("unlock", false), ("turn-key", true)] {
            self.unlocking(takes_several).into_iter().for_each(|action| actions[name] = action);
        }
        let mut add = |name: &str, with: Json, needs: Json, effects: Json, panel: &str, says: &str| {
            actions[name] = json!({"with": with, "needs": needs, "effects": effects, "panel": panel, "says": says});
        };
        let on = |kind: &str| json!({"who": "hero", "what": kind});
        let items = Vec::from_iter(self.of(Role::is_item).map(|(index, _)| &self.puzzle.pieces[index]));
        let holders = BTreeSet::from_iter(items.iter().filter_map(|item| Some(self.puzzle.pieces[item.holder?].role)));
        if items.iter().any(|item| item.holder.is_none()) {
            add("take", on("item"), json!(["who near what"]), json!(["who has what"]), "take", "{who} takes {what}.");
        }
        if self.has(Role::Switch) {
            let effects = self.setting_off(Role::Switch, Some("what is pulled"));
            add(
                "press",
                on("switch"),
                self.within_reach(Role::Switch).into(),
                effects,
                "operate",
                "{who} works {what}.",
            );
        }
        if self.has(Role::Chest) {
            let has_locks = self.locks().any(|(lock, _)| lock.role == Role::Chest);
            let needs =
                ["who near what", "what is not open"].into_iter().chain(has_locks.then_some("what is not locked"));
            add("open", on("chest"), needs.collect(), json!(["what is open"]), "open", "{who} opens {what}.");
        }
        if self.has(Role::Enemy) {
            let effects = self.setting_off(Role::Enemy, Some("what is down"));
            add(
                "defeat",
                on("monster"),
                json!(["who near what", "what is not down"]),
                effects,
                "strike",
                "{who} defeats {what}.",
            );
        }
        for (role, kind, name, state, panel, says) in [
            (Role::Chest, "chest", "loot", Some("holder is open"), "take", "{who} takes {what} from {holder}."),
            (Role::Enemy, "monster", "search", Some("holder is down"), "search", "{who} finds {what} on {holder}."),
            (Role::Person, "person", "ask", None, "talk", "{who} gets {what} from {holder}."),
        ] {
            if holders.contains(&role) {
                let needs = ["who near holder", "holder has what"].into_iter().chain(state).collect();
                add(
                    name,
                    json!({"who": "hero", "holder": kind, "what": "item"}),
                    needs,
                    json!(["who has what"]),
                    panel,
                    says,
                );
            }
        }
        if self.has(Role::Exit) {
            add(
                "reach",
                on("exit"),
                self.within_reach(Role::Exit).into(),
                json!(["who is out"]),
                "rejoice",
                "{who} reaches {what}.",
            );
        }
        actions
    }

    pub fn reactions(&self) -> Json {
        let (when, first, says) = match self.worked_by(Role::Trigger) {
            [Json::Null, Json::Null] => return json!({}),
            [_, Json::Null] => (json!(["who near what"]), None, "{who} sets off {what}, and a way opens."),
            // Otherwise a trigger that toggles would never stop.
            _ => (json!(["who near what", "what is not tripped"]), Some("what is tripped"), "{who} sets off {what}."),
        };
        json!({"trip": {"with": {"who": "hero", "what": "trigger"}, "when": when,
                        "effects": self.setting_off(Role::Trigger, first), "panel": "swing-open", "says": says}})
    }
}

fn one_or_list(kinds: BTreeSet<&str>) -> Json {
    if kinds.len() > 1 { kinds.into_iter().collect() } else { kinds.first().copied().into() }
}

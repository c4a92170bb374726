//! The kinds, facts, actions and reactions of an imported level: only those that its pieces need.

use std::collections::BTreeSet;

use serde_json::{Value as Plain, json};

use super::draft::Draft;
use super::pieces::Piece;
use super::roles::Role;

impl Draft<'_> {
    fn locks(&self) -> impl Iterator<Item = (&Piece, &str)> {
        self.of(Role::can_be_locked)
            .map(|(index, name)| (&self.puzzle.pieces[index], name))
            .filter(|(piece, _)| piece.is_locked())
    }

    /// Those that are spelt out in the level: all but `door`, `item` and `character`.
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

    /// The items that open something.
    pub fn keys(&self) -> BTreeSet<usize> {
        self.locks().flat_map(|(lock, _)| lock.keys.iter().copied()).collect()
    }

    pub fn facts(&self) -> Vec<String> {
        let mut facts = Vec::new();
        for (lock, name) in self.locks() {
            facts.extend((!lock.role.is_way()).then(|| format!("{name} is locked")));
            facts.extend(lock.keys.iter().map(|key| format!("{} fits {name}", self.pieces[key])));
            facts.extend(lock.causes.iter().map(|cause| format!("{} opens {name}", self.pieces[cause])));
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

    /// The kinds of the locked pieces that are `wanted`.
    fn kinds_of_locks(&self, door: &'static str, wanted: impl Fn(&Piece) -> bool) -> Plain {
        let kind = |(lock, _): (&Piece, &str)| if lock.role.is_way() { door } else { lock.role.word() };
        one_or_list(BTreeSet::from_iter(self.locks().filter(|(lock, _)| wanted(lock)).map(kind)))
    }

    /// `first`, and the opening of all that `what` opens.
    fn setting_off(&self, role: Role, first: Option<&str>) -> Plain {
        let kinds =
            self.kinds_of_locks("door", |lock| lock.causes.iter().any(|&cause| self.puzzle.pieces[cause].role == role));
        let opening = (!kinds.is_null())
            .then(|| json!({"each": {"target": kinds}, "if": ["what opens target"], "then": ["target is open"]}));
        first.map(Plain::from).into_iter().chain(opening).collect()
    }

    fn within_reach(&self, role: Role) -> Vec<Plain> {
        let is_free = json!({"any": ["what is not locked", "what is open"]});
        [json!("who near what")]
            .into_iter()
            .chain(self.locks().any(|(lock, _)| lock.role == role).then_some(is_free))
            .collect()
    }

    pub fn actions(&self) -> Plain {
        let mut actions = json!({});
        let mut add = |name: &str, with: Plain, needs: Plain, effects: Plain, panel: &str, says: &str| {
            actions[name] = json!({"with": with, "needs": needs, "effects": effects, "panel": panel, "says": says});
        };
        let on = |kind: &str| json!({"who": "hero", "what": kind});
        let items = Vec::from_iter(self.of(Role::is_item).map(|(index, _)| &self.puzzle.pieces[index]));
        let holders = BTreeSet::from_iter(items.iter().filter_map(|item| Some(self.puzzle.pieces[item.holder?].role)));
        if items.iter().any(|item| item.holder.is_none()) {
            add("take", on("item"), json!(["who near what"]), json!(["who has what"]), "take", "{who} takes {what}.");
        }
        let (keys, locks) = (self.keys(), self.kinds_of_locks("lock", |lock| !lock.keys.is_empty()));
        if !keys.is_empty() {
            let effects = match keys.iter().filter(|&&key| self.puzzle.pieces[key].is_used_up).count() {
                0 => json!(["what is open"]),
                all if all == keys.len() => json!(["what is open", "not who has tool"]),
                _ => json!(["what is open", {"if": ["tool is single-use"], "then": ["not who has tool"]}]),
            };
            let needs = json!(["who near what", "what is not open", "who has tool", "tool fits what"]);
            add(
                "unlock",
                json!({"who": "hero", "what": locks, "tool": "key"}),
                needs,
                effects,
                "unlock",
                "{who} unlocks {what} with {tool}.",
            );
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

    pub fn reactions(&self) -> Plain {
        let effects = self.setting_off(Role::Trigger, None);
        let trip = json!({"with": {"who": "hero", "what": "trigger"}, "when": ["who near what"], "effects": effects,
                          "panel": "swing-open", "says": "{who} sets off {what}, and a way opens."});
        if effects == json!([]) { json!({}) } else { json!({"trip": trip}) }
    }
}

fn one_or_list(kinds: BTreeSet<&str>) -> Plain {
    if kinds.len() > 1 { kinds.into_iter().collect() } else { kinds.first().copied().into() }
}

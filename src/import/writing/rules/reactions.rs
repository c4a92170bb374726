//! Writes what happens by itself in an imported level: triggers go off, and locks follow their plates and switches.

use serde_json::{Value as Json, json};

use super::{Rules, on};
use crate::import::mapping::{Meaning, Role};
use crate::import::pieces::Piece;
use crate::import::writing::conditions::any_of;

impl Rules<'_> {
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
            let effects = self.setting_off(Role::Trigger, is_once.then_some("what is tripped"));
            reactions["trip"] = reaction(on("trigger"), when.collect(), effects, says);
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
            let change = |when, effect: &str, says| reaction(json!({"what": name}), when, vec![json!(effect)], says);
            reactions[format!("{name}-opens")] = change(holds, "what is open", "{what} opens.");
            let stays_open = lock.reading.flag(Meaning::StaysOpen) == Some(true)
                || !lock.keys.is_empty()
                || lock.role == Role::Chest;
            if !stays_open && lock.causes.iter().any(|&cause| self.piece(cause).role == Role::Plate) {
                reactions[format!("{name}-shuts")] = change(fails, "what is not open", "{what} shuts.");
            }
        }
        reactions
    }
}

fn reaction(with: Json, when: Vec<Json>, effects: Vec<Json>, says: &str) -> Json {
    json!({"with": with, "when": when, "effects": effects, "panel": "swing-open", "says": says})
}

//! Works out what a switch, a trigger or an enemy's defeat does to the things that it is linked to.

use super::Piece;
use crate::import::Notes;
use crate::import::map::Value;
use crate::import::mapping::Mapping;
use crate::import::mapping::roles::{Meaning, Role};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Signal {
    Open,
    Shut,
    Toggle,
}

const SIGNALS: [(Meaning, Signal); 2] = [(Meaning::Toggles, Signal::Toggle), (Meaning::Shuts, Signal::Shut)];

impl Signal {
    /// Reads the signal from the field that holds a link.
    pub fn of_field(field: Option<Meaning>) -> Option<Self> {
        SIGNALS.into_iter().find(|(meaning, _)| field == Some(*meaning)).map(|(_, signal)| signal)
    }

    /// Reads the signal from what `sender` says of itself: `toggle: true`, `action: close`, or a name such as
    /// `ToggleSwitch`.
    pub fn sent_by(sender: &Piece, mapping: &Mapping) -> Option<Self> {
        let attributes = &sender.entity.attributes;
        let is_said = |meaning: Meaning| {
            let mut names =
                mapping.texts(attributes, Meaning::Effect).into_iter().chain([&*attributes.class, &*sender.title]);
            mapping.values(attributes, meaning).contains(&&Value::Flag(true))
                || names.any(|name| mapping.mentions(name, meaning))
        };
        SIGNALS.into_iter().find(|(meaning, _)| is_said(*meaning)).map(|(_, signal)| signal)
    }
}

impl Piece {
    pub fn receive(&mut self, cause: usize, signal: Option<Signal>) {
        let signal = signal.unwrap_or(Signal::Open);
        self.causes.extend((signal != Signal::Shut).then_some(cause));
        self.closers.extend((signal != Signal::Open).then_some(cause));
    }

    /// Settles whether the piece starts open, and returns whether it is ever shut.
    pub fn settle_start(&mut self, name: &str, mapping: &Mapping, notes: &mut Notes) -> bool {
        let claims_lock = self.entity.attributes.claims_lock(mapping);
        let is_open =
            mapping.values(&self.entity.attributes, Meaning::Open).contains(&&Value::Flag(true)) && !claims_lock;
        if self.role == Role::Chest {
            if !self.closers.is_empty() || is_open && self.is_locked() {
                notes.warn(format!("{name} is shut by something, which is not modelled for a chest"));
            }
            self.closers.clear();
        } else if is_open && self.closers.is_empty() && !self.causes.is_empty() {
            notes.guess(format!("{name} starts open, so what is linked to it shuts it"));
            self.closers = std::mem::take(&mut self.causes);
        } else if !is_open && !self.closers.is_empty() && !self.has_opener() && !claims_lock {
            notes.guess(format!("{name} is shut by something and opened by nothing, so it starts open"));
            self.starts_open = true;
        }
        if is_open && self.closers.is_empty() {
            (self.keys, self.causes) = (Vec::new(), Vec::new());
            return false;
        }
        self.starts_open |= is_open;
        true
    }
}

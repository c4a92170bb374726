//! Works out what a switch, a trigger or an enemy's defeat does to the things that it is linked to.

use super::Piece;
use crate::import::Notes;
use crate::import::map::Map;
use crate::import::mapping::{Mapping, Meaning, Role};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Signal {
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
        let is_said = |meaning: Meaning| {
            let mut names =
                sender.reading.texts(Meaning::Effect).chain([&*sender.entity.attributes.class, &*sender.title]);
            sender.reading.flag(meaning).unwrap_or_else(|| names.any(|name| mapping.words.mentions(name, meaning)))
        };
        SIGNALS.into_iter().find(|(meaning, _)| is_said(*meaning)).map(|(_, signal)| signal)
    }
}

/// Settles how each lock starts, and whether it needs all of its switches.
pub(super) fn settle(map: &Map, pieces: &mut [Piece], mapping: &Mapping, notes: &mut Notes) {
    for index in 0..pieces.len() {
        let piece = &mut pieces[index];
        if !piece.role.can_be_locked() {
            continue;
        }
        for senders in [&mut piece.linked_keys, &mut piece.causes, &mut piece.closers] {
            senders.sort_unstable();
            senders.dedup();
        }
        piece.settle_start(map, mapping, notes);
        piece.settle_switches(map, mapping, notes);
        if !pieces[index].closers.is_empty()
            && (pieces[index].role == Role::Chest || pieces[index].follows_causes(pieces))
        {
            let piece = &mut pieces[index];
            let question =
                format!("Is {} ever shut again? That is not modelled for a lock of its sort.", piece.described(map));
            notes.ask(piece.question_id("shut-again"), question, "No switch shuts it.").at(piece.place());
            piece.closers.clear();
        }
    }
}

impl Piece {
    pub(super) fn receive(&mut self, cause: usize, signal: Option<Signal>) {
        let signal = signal.unwrap_or(Signal::Open);
        self.causes.extend((signal != Signal::Shut).then_some(cause));
        self.closers.extend((signal != Signal::Open).then_some(cause));
    }

    /// Returns whether the lock goes by the state of its causes, and not by a signal from any one of them.
    pub fn follows_causes(&self, pieces: &[Piece]) -> bool {
        self.needs_all_causes || self.causes.iter().any(|&cause| pieces[cause].role == Role::Plate)
    }

    fn settle_start(&mut self, map: &Map, mapping: &Mapping, notes: &mut Notes) {
        let (claims_lock, said) = (self.claims_lock(mapping), self.reading.flag(Meaning::Open));
        self.starts_open = said == Some(true) && !claims_lock;
        if self.starts_open && self.closers.is_empty() && !self.causes.is_empty() {
            let question = format!("What do the switches of {} do, as it starts open?", self.described(map));
            notes.ask(self.question_id("starts-open"), question, "They shut it for good.").at(self.place());
            self.closers = std::mem::take(&mut self.causes);
        } else if said.is_none() && !self.closers.is_empty() && !self.has_opener() && !claims_lock {
            notes.guess(format!(
                "{} is shut by something and opened by nothing, so it starts open",
                self.described(map)
            ));
            self.starts_open = true;
        }
    }

    fn settle_switches(&mut self, map: &Map, mapping: &Mapping, notes: &mut Notes) {
        if self.causes.len() < 2 {
            return;
        }
        let own =
            self.reading.texts(Meaning::Switches).next().map(|word| ["all", "and"].contains(&&*word.to_lowercase()));
        let said = own.or(self.reading.flag(Meaning::Switches)).or(mapping.settings.needs_all_switches);
        self.needs_all_causes = said.unwrap_or(false);
        // Switches that toggle it work one at a time.
        if said.is_none() && self.causes != self.closers {
            let question = format!("Does {} need all of its {} switches?", self.described(map), self.causes.len());
            let asked = notes.ask(self.question_id("switches"), question, "Any one of them opens it.").at(self.place());
            asked.answer(&self.reading.subject, "{switches: all}");
        }
    }
}

//! What one character believes, intends and is doing.

use std::collections::VecDeque;

use super::beliefs::Beliefs;
use crate::base::name::EntityId;

#[derive(Clone)]
pub(super) struct Mind {
    pub beliefs: Beliefs,
    pub intention: Option<Intention>,
    pub activity: Option<Activity>,
    /// Something other than their beliefs has changed since they last deliberated.
    pub is_stale: bool,
    /// Their next step is with someone who is busy.
    pub is_waiting: bool,
    /// These goals have just failed, and each is left alone until a time.
    pub set_aside: Vec<(usize, u32)>,
}

/// A plan that a character has settled on.
#[derive(Clone)]
pub(super) struct Intention {
    /// The plan serves these goals, from the ultimate one to the concrete one.
    pub goals: Vec<usize>,
    pub plan: VecDeque<usize>,
}

/// A step that has been begun, and takes effect at its end.
#[derive(Clone)]
pub(super) struct Activity {
    pub operator: usize,
    pub goals: Vec<usize>,
    pub start: u32,
    pub end: u32,
    /// The step names these things and characters at hand, so nobody else can use them meanwhile.
    pub claims: Vec<EntityId>,
}

impl Mind {
    pub fn new(owner: EntityId, believed: Vec<u64>) -> Self {
        let (intention, activity, set_aside) = Default::default();
        Self {
            beliefs: Beliefs::new(owner, believed),
            intention,
            activity,
            is_stale: true,
            is_waiting: false,
            set_aside,
        }
    }

    pub fn has_reason_to_deliberate(&self) -> bool {
        self.activity.is_none() && (self.is_stale || self.beliefs.have_changed)
    }

    /// Takes on what deliberation has come to.
    pub fn commit_to(&mut self, intention: Option<Intention>) {
        self.intention = intention;
        (self.is_stale, self.beliefs.have_changed, self.is_waiting) = (false, false, false);
    }

    /// Returns the times at which the character has something to do.
    pub fn alarms(&self) -> impl Iterator<Item = u32> {
        self.activity.iter().map(|activity| activity.end).chain(self.set_aside.iter().map(|(_, until)| *until))
    }

    /// Takes up again the goals that were set aside until `now`.
    pub fn wake(&mut self, now: u32) {
        self.is_stale |= self.set_aside.extract_if(.., |(_, until)| *until <= now).count() > 0;
    }
}

//! The limits on a search: time, memory, an interruption, and the effort that one attempt may take.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::diagnostic::Diagnostic;
use crate::task::Looping;

/// Why a search ended without its answer.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// This attempt has had its share. Effort is counted, not timed, so it ends at the same point on every run.
    Effort,
    /// This engine cannot do this task.
    Unsuited,
    Time,
    Memory,
    Interrupted,
    Looping(Looping),
    /// Not a limit, but an error.
    Fault(Box<Diagnostic>),
}

impl From<Diagnostic> for Halt {
    fn from(error: Diagnostic) -> Self {
        Halt::Fault(Box::new(error))
    }
}

impl From<Looping> for Halt {
    fn from(looping: Looping) -> Self {
        Halt::Looping(looping)
    }
}

/// One unit of effort is about that of following one edge.
pub(crate) struct Budget<'a> {
    deadline: Option<Instant>,
    memory: usize,
    interrupted: &'a AtomicBool,
    /// Called now and then while a search runs.
    pulse: &'a dyn Fn(),
    spent: Cell<u64>,
    allowed: Cell<u64>,
    next_look: Cell<u64>,
}

impl<'a> Budget<'a> {
    /// `memory` is in bytes.
    pub fn new(deadline: Option<Instant>, memory: usize, interrupted: &'a AtomicBool, pulse: &'a dyn Fn()) -> Self {
        let (spent, allowed, next_look) = (Cell::new(0), Cell::new(u64::MAX), Cell::new(0));
        Self { deadline, memory, interrupted, pulse, spent, allowed, next_look }
    }

    #[inline]
    pub fn spend(&self, effort: usize) -> Result<(), Halt> {
        self.spent.set(self.spent.get() + effort as u64);
        if self.spent.get() < self.next_look.get() { Ok(()) } else { self.look() }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    fn look(&self) -> Result<(), Halt> {
        const BETWEEN_LOOKS: u64 = 1 << 14;
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Halt::Interrupted);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Halt::Time);
        }
        if self.spent.get() > self.allowed.get() {
            return Err(Halt::Effort);
        }
        (self.pulse)();
        self.next_look.set(self.allowed.get().min(self.spent.get() + BETWEEN_LOOKS));
        Ok(())
    }

    /// Fails if a search may not hold this many bytes.
    pub fn hold(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.memory { Err(Halt::Memory) } else { Ok(()) }
    }

    /// Runs `attempt` with at most `effort`. Gives `None` if that was too little, but more is left.
    pub fn attempt<T>(&self, effort: u64, attempt: impl FnOnce() -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        let outer = self.allowed.get();
        self.allowed.set(outer.min(self.spent.get().saturating_add(effort)));
        self.next_look.set(0);
        let result = attempt();
        self.allowed.set(outer);
        match result {
            Err(Halt::Effort) if self.spent.get() <= outer => Ok(None),
            result => result.map(Some),
        }
    }
}

//! The limits on a search: time, memory, an interruption, and the effort that one attempt may take.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::base::diagnostic::Diagnostic;
use crate::planner::task::Looping;

/// Why a search ended without its answer.
#[derive(Clone, Debug)]
pub(crate) enum Halt {
    /// The search, or this attempt, has spent its effort. Effort is counted, not timed, so it ends at the same point on
    /// every run.
    Effort,
    /// This engine cannot do this task.
    Unsuited,
    Time,
    Memory,
    Interrupted,
    Looping(Looping),
    /// This is an error, and not a limit.
    Fault(Box<Diagnostic>),
}

impl Halt {
    pub fn is_limit(&self) -> bool {
        !matches!(self, Halt::Looping(_) | Halt::Fault(_))
    }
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
    deadline: Cell<Option<Instant>>,
    /// This deadline is never divided among attempts, so it changes nothing until it comes.
    backstop: Option<Instant>,
    memory: usize,
    /// This is the sum of the bytes of all reservations.
    held: Rc<Cell<usize>>,
    interrupted: &'a AtomicBool,
    /// This is called now and then while a search runs.
    pulse: &'a dyn Fn(),
    spent: Cell<u64>,
    allowed: Cell<u64>,
    next_look: Cell<u64>,
}

/// The memory that a search keeps between its turns, which others cannot use until it is dropped.
pub(crate) struct Reservation {
    bytes: Cell<usize>,
    held: Rc<Cell<usize>>,
    memory: usize,
}

impl Reservation {
    /// Fails if all the searches together would then hold too much.
    #[inline]
    pub fn resize(&self, bytes: usize) -> Result<(), Halt> {
        self.held.set(self.held.get() - self.bytes.replace(bytes) + bytes);
        if self.held.get() > self.memory { Err(Halt::Memory) } else { Ok(()) }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.held.set(self.held.get() - self.bytes.get());
    }
}

impl<'a> Budget<'a> {
    /// `memory` is in bytes.
    pub fn new(deadline: Option<Instant>, memory: usize, interrupted: &'a AtomicBool, pulse: &'a dyn Fn()) -> Self {
        let (deadline, allowed) = (Cell::new(deadline), Cell::new(u64::MAX));
        let (backstop, held, spent, next_look) = Default::default();
        Self { deadline, backstop, memory, held, interrupted, pulse, spent, allowed, next_look }
    }

    /// Limits the whole search to `effort`, and to the `backstop` in case its effort takes far longer than is usual.
    pub fn with_effort(self, effort: u64, backstop: Option<Instant>) -> Self {
        Self { allowed: Cell::new(effort), backstop, ..self }
    }

    #[inline]
    pub fn spend(&self, effort: usize) -> Result<(), Halt> {
        self.spent.set(self.spent.get() + effort as u64);
        if self.spent.get() < self.next_look.get() { Ok(()) } else { self.look() }
    }

    pub fn spent(&self) -> u64 {
        self.spent.get()
    }

    fn is_late(&self) -> bool {
        [self.deadline.get(), self.backstop].into_iter().flatten().min().is_some_and(|end| Instant::now() >= end)
    }

    fn look(&self) -> Result<(), Halt> {
        const BETWEEN_LOOKS: u64 = 1 << 14;
        // A limit that has been met stays met, so the next call must look again.
        self.next_look.set(0);
        if self.interrupted.load(Ordering::Relaxed) {
            return Err(Halt::Interrupted);
        }
        if self.is_late() {
            return Err(Halt::Time);
        }
        if self.spent.get() > self.allowed.get() {
            return Err(Halt::Effort);
        }
        (self.pulse)();
        self.next_look.set(self.allowed.get().min(self.spent.get() + BETWEEN_LOOKS));
        Ok(())
    }

    /// Fails if a search may not hold this many bytes for the rest of its turn.
    pub fn hold(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.free_memory() { Err(Halt::Memory) } else { Ok(()) }
    }

    pub fn free_memory(&self) -> usize {
        self.memory.saturating_sub(self.held.get())
    }

    pub fn reserve(&self) -> Reservation {
        Reservation { bytes: Cell::new(0), held: self.held.clone(), memory: self.memory }
    }

    /// Runs `work` with at most `effort`, and at most one of so many equal `parts` of the effort and time that are
    /// left.
    pub fn limited<T>(&self, parts: u32, effort: u64, work: impl FnOnce() -> T) -> T {
        let (spent, allowed, deadline) = (self.spent.get(), self.allowed.get(), self.deadline.get());
        self.allowed.set(allowed.min(spent + effort.min(allowed.saturating_sub(spent) / u64::from(parts))));
        if let Some(deadline) = deadline.filter(|_| parts > 1) {
            let now = Instant::now();
            self.deadline.set(Some(now + deadline.saturating_duration_since(now) / parts));
        }
        self.next_look.set(0);
        let result = work();
        self.allowed.set(allowed);
        self.deadline.set(deadline);
        result
    }

    /// Runs `attempt` as [`Self::limited`] does. Returns `None` if that was too little, but more is left.
    pub fn attempt_fraction<T>(
        &self,
        parts: u32,
        effort: u64,
        attempt: impl FnOnce() -> Result<T, Halt>,
    ) -> Result<Option<T>, Halt> {
        match self.limited(parts, effort, attempt) {
            Err(Halt::Effort | Halt::Time) => self.look().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Runs `attempt` with at most `effort`. Returns `None` if that was too little, but more is left.
    pub fn attempt<T>(&self, effort: u64, attempt: impl FnOnce() -> Result<T, Halt>) -> Result<Option<T>, Halt> {
        self.attempt_fraction(1, effort, attempt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spend_all(budget: &Budget) -> Result<(), Halt> {
        std::iter::repeat(1).try_for_each(|effort| budget.spend(effort))
    }

    #[test]
    fn an_attempt_gets_a_fraction_of_what_is_left_and_only_the_whole_limit_is_a_halt() {
        let flag = AtomicBool::new(false);
        let budget = Budget::new(None, 0, &flag, &|| {}).with_effort(1000, None);
        assert!(matches!(budget.attempt_fraction(4, u64::MAX, || spend_all(&budget)), Ok(None)));
        assert_eq!(budget.spent(), 251);
        assert!(matches!(budget.attempt_fraction(2, 100, || spend_all(&budget)), Ok(None)));
        assert_eq!(budget.spent(), 352);
        assert!(matches!(budget.attempt(5000, || spend_all(&budget)), Err(Halt::Effort)));
    }

    #[test]
    fn searches_share_one_memory_limit() {
        let flag = AtomicBool::new(false);
        let budget = Budget::new(None, 100, &flag, &|| {});
        let (one, other) = (budget.reserve(), budget.reserve());
        assert!(one.resize(60).is_ok() && budget.hold(50).is_err() && other.resize(50).is_err());
        drop(one);
        assert!(other.resize(50).is_ok() && budget.hold(50).is_ok());
    }
}
